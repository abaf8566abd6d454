"""Every result counts once, and the remarks name what is left out or in doubt."""

import io
import random

import pytest

import pbnkit
from pbnkit import Record, Teams
from pbnkit.scoring.names import number_key, players_in, with_section
from pbnkit.scoring.remarks import boards_named
from tests.samples import CORPORA, DEAL, MATCH

OTHER_DEAL = "E" + DEAL[1:]
HANDS = "3SAKJ752HQ62DK6CQ2,SQ963HJ874DA7CJ74,STHA95DQJT82CT853,S84HKT3D9543CAK96"
NUMBERS = "PairId_NS;PairId_EW;Score_NS"
NAMED = f"{NUMBERS};Names_NS"
PLAYED = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS"


def sheet(*texts, **options):
    return pbnkit.score_sheet(pbnkit.read([text.encode() for text in texts], on_finding=id), **options)


def board(number, *rows, columns=NUMBERS, totals=(), **tags):
    vulnerable = ["None", "NS", "EW", "All"][number - 1]
    tags = {"Board": number, "Vulnerable": vulnerable, "Scoring": "MP"} | tags
    lines = [f'[{name} "{value}"]' for name, value in tags.items()] + [f'[ScoreTable "{columns}"]', *rows]
    if totals:
        lines += [f'[TotalScoreTable "{totals[0]}"]', *totals[1:]]
    return "\n".join(lines) + "\n\n"


def pairs(scored, *keys):
    return sorted((tuple(getattr(row, key) for key in keys) for row in scored.ranking), key=str)


def match(scored):
    (only,) = scored.matches
    return only.home_imps, only.visitors_imps, only.boards


def vugraph(results, *boards, kind="I", first=1, more=""):
    header = f"vg|Cup,Final,{kind},{first},{first + 3},Alder,0,Birch,0|\nrs|{results}|\n{more}"
    return header + "pn|a,b,c,d,e,f,g,h|pg||\n" + "".join(boards)


def played(mark, tricks=9, vulnerable="o", heading=""):
    claim = "" if tricks is None else f"mc|{tricks}|"
    return f"qx|{mark}|{heading}md|{HANDS}|sv|{vulnerable}|mb|3N|mb|p|mb|p|mb|p|{claim}pg||\n"


def room(name, score, number=1, deal=DEAL, **more):
    fields = {"board": number, "room": name, "score": score, "deal": deal, "teams": Teams("Alder", "Birch")}
    return Record().replace(**fields | more)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ("7 7", "board 7"),
        ("1 2", "boards 1, 2"),
        ("1 2 3 5 4 9 10 11 12", "boards 1 to 3, 5, 4, 9 to 12"),
        ("1 2 #3 #4 #5 1a 1b", "boards 1, 2, #3 to #5, 1a, 1b"),
    ],
)
def test_boards_are_named_in_runs(labels, words):
    assert boards_named(labels.split()) == words


def test_a_board_that_is_only_listed_counts_in_its_turn_by_its_own_vulnerability():
    boards = [played("o1"), played("c1"), played("o3", 9, "e"), played("c3", 8, "e")]
    scored = sheet(vugraph("3NN=,3NN=,4SN=,2SN+2,3NN=,3NN-1,,", *boards))
    assert [board.own.score for board in scored.boards] == [400, 400, 400, -50, 620, 170]
    swings = [(each.open_record, each.closed_record, each.home_imps) for each in scored.matches[0].swings]
    assert swings == [(1, 2, 0), (5, 6, 10), (3, 4, 20)]
    assert scored.remarks == ["The list of results stands in for the play on board 2."]
    assert scored.boards[5].to_dict() == {"record": 6, "board": "2", "room": "Closed"} | {
        "ns_names": "e & g",
        "ew_names": "f & h",
        "contract": "2S",
        "declarer": "N",
        "tricks": 10,
        "NS": 170,
        "imps": -10,
        "listed": True,
    }


def test_a_room_that_is_only_listed_has_the_other_rooms_board():
    scored = sheet(vugraph("3NN=,PASS", played("o1", 9, "b", "ah|Board 20|")))
    assert (match(scored), scored.boards[1].board) == ((12, 0, 1), "20")
    assert match(sheet(vugraph("3NN+1,3NN=", played("c7", 9, "b"), first=7))) == (1, 0, 1)


def test_a_list_with_no_play_is_a_match():
    scored = sheet(vugraph("3NN=,P,-,--,4SE=,4SE+1", more="bn|2,3|"))
    assert [(board.board, board.own.score) for board in scored.boards[1:]] == [
        ("2", 600),
        ("2", 0),
        ("3", -620),
        ("3", -650),
    ]
    assert scored.remarks == ["The list of results stands in for the play on boards 2, 3."]


def test_the_list_stands_in_for_play_that_has_no_result():
    scored = sheet(vugraph("4SE-1,3NN=", played("o1", None), played("c1")))
    assert match(scored) == (0, 8, 1)
    assert scored.remarks[0] == "The list of results stands in for the play on board 1."


def test_a_listed_result_that_cannot_be_read_is_named():
    assert sheet(vugraph("3NN=,3NN=,A6040,3NN=", played("o1"), played("c1"))).remarks == [
        "Unscored: 1 board (2) where the contract is not known.",
        "The list of results stands in for the play on board 2.",
        "The match leaves out the only result on board 2, from the closed room.",
    ]


def test_a_list_for_other_boards_is_left_out():
    scored = sheet(vugraph("3NN=,3NN-1,P,P", played("o1"), played("c1", 8), first=17))
    assert match(scored) == (10, 0, 1)
    assert scored.remarks == [
        "The list of results is left out: it is for boards 17 to 18, and the play is not."
    ]


MISSED = vugraph("3NN=,3NN=,4SN=,2SN+2,3NN=,3NN-1,,", played("o1"), played("c1"))
MISSED += played("o3", 9, "e") + played("c3", 8, "e")


def converted(to, **changes):
    file = io.BytesIO()
    summary = pbnkit.convert(MISSED.encode(), file, to=to, **changes)
    return sheet(file.getvalue().decode()), summary.remarks


@pytest.mark.parametrize(
    ("to", "changes"),
    [(to, changes) for to in ("pbn", "rbn", "json") for changes in ({}, {"set": {"event": "Plate"}})],
)
def test_a_converted_match_keeps_what_was_only_listed(to, changes):
    scored, _ = converted(to, **changes)
    assert scored.matches[0].swings == sheet(MISSED).matches[0].swings
    assert scored.remarks == ["The list of results stands in for the play on board 2."]


def test_a_board_that_differs_from_the_list_counts_once_in_rbn():
    records = pbnkit.loads(MISSED.replace("mc|8|", "mc|7|"))
    assert match(sheet(pbnkit.dumps(records, "rbn"))) == match(pbnkit.score_sheet(records))
    assert len(sheet(pbnkit.dumps(records, "rbn")).boards) == 6


@pytest.mark.parametrize("changes", [{}, {"sort": "room"}])
@pytest.mark.parametrize(("to", "count"), [("csv", 2), ("pbn", None), ("rbn", None), ("lin", None)])
def test_a_conversion_counts_the_boards_that_go_with_the_list(to, count, changes):
    whole = vugraph("3NN=,-", played("o1"))
    lost = pbnkit.convert((MISSED + whole).encode(), io.BytesIO(), to=to, **changes).lost
    assert lost.get("boards that are only in a vugraph's list of results") == count


@pytest.mark.parametrize("to", ["pbn", "rbn", "json"])
@pytest.mark.parametrize("changes", [{"rotate": 1}, {"first_board": 2}])
def test_a_list_that_an_edit_has_outdated_is_left_out(to, changes):
    scored, _ = converted(to, **changes)
    assert match(scored) == (10, 0, 2)
    assert scored.remarks[0] == "The list of results is left out: it does not fit the boards that are shown."


@pytest.mark.filterwarnings("ignore:A list of results")
def test_lin_says_when_an_edit_costs_it_the_listed_results():
    assert converted("lin")[1] == ()
    (remark,) = converted("lin", rotate=2)[1]
    assert remark.endswith("results that only it gave were left out")


def test_the_list_of_a_pairs_event_makes_no_match():
    scored = sheet(vugraph("3NN=,3NN-1,P,", played("o1"), kind="P"))
    assert not scored.matches
    assert [(board.room, board.own.score) for board in scored.boards] == [
        ("Open", 400),
        (None, -50),
        ("Open", 0),
    ]


def test_a_claim_that_differs_from_the_list_is_remarked_on():
    assert sheet(vugraph("3NN=,3NN-1", played("o1"), played("c1"))).remarks == [
        "Board 1, closed room: The list of results has 3NN-1, but the board gives 3NT by North, made; "
        "the board's own result comes first."
    ]


def test_a_contract_that_is_not_the_auctions_is_remarked_on_in_a_rubber_too():
    record = Record().replace(dealer="N", calls="3NT P P P", contract="2NT", declarer="N", tricks=9)
    for scoring in ("duplicate", "rubber"):
        (remark,) = pbnkit.score_sheet([record.replace(vulnerable="None")], scoring=scoring).remarks
        assert remark.startswith("Board #1: ") and remark.endswith("; the stated contract counts.")


@pytest.mark.parametrize(
    ("date", "score", "severities"),
    [
        ("1986.12.09", -900, []),
        ("1986.12.09", -1100, ["error"]),
        ("1987.01.01", -900, ["error"]),
        ("1987.01.01", -1100, []),
        (None, -900, ["warning"]),
        (None, -800, ["error"]),
    ],
)
def test_score_and_validate_go_by_the_table_of_the_date(date, score, severities):
    fields = {"contract": "7NTX", "declarer": "N", "tricks": 8, "dealer": "N", "vulnerable": "None"}
    record = Record(board="1", date=date, score=score).replace(deal=DEAL, **fields)
    found = [
        each for each in pbnkit.validate(pbnkit.dumps([record]).encode()) if each.code == "score-mismatch"
    ]
    assert [each.severity for each in found] == severities
    assert [each for each in pbnkit.score_sheet([record]).remarks if "given as" in each] == [
        f"Board 1: {each.message}; the result counts, not the stated score." for each in found
    ]
    assert ("given as" in str(pbnkit.score_sheet([record], year=1980).remarks)) == (score != -900)


def test_a_remark_names_its_night_where_there_are_several():
    nights = [board(1, "- - 3NT N 9 50", columns=PLAYED, Event="Cup", Session=session) for session in (1, 2)]
    assert [remark.split(":")[0] for remark in sheet(*nights).remarks] == [
        "Session 1, Board 1, line 1",
        "Session 2, Board 1, line 1",
    ]


def test_a_row_that_cannot_be_read_is_remarked_on():
    rows = ["1 4 3NT N 9 400", "2 5 3NT N 9 400", "3 3NT N 9 400", "7 8 3NT N x 400"]
    assert sheet(board(1, *rows, columns=PLAYED)).remarks == [
        "Board 1: Line 3 has 5 cells for 6 columns, and is left out.",
        "Board 1: The Result of line 4 cannot be read.",
    ]


@pytest.mark.parametrize(
    ("row", "shares"),
    [
        ("A A A -", (50, 50)),
        ("AVE - - 0", (50, 50)),
        ("Average - - -", (50, 50)),
        ("- - A+ -", (60, 40)),
        ("3NT N A- -", (40, 60)),
        ("A+/A+ - - -", (60, 60)),
        ("- - - a", (50, 50)),
    ],
)
def test_an_average_may_stand_in_any_column(row, shares):
    scored = sheet(board(1, "1 4 3NT N 9 400", f"2 5 {row}", "3 6 3NT N 10 430", columns=PLAYED))
    assert (scored.boards[0].traveller[1].worths, scored.remarks) == (shares, [])


def test_rooms_that_differ_in_their_cards_or_marking_count_with_a_remark():
    first = [room("Open", 50, vulnerable="None"), room("Closed", 0, deal=None)]
    scored = pbnkit.score_sheet([*first, room("Closed", 100, 2), room("Open", 0, 2, OTHER_DEAL)])
    assert match(scored) == (2, 3, 2)
    assert scored.remarks == [
        "The rooms differ in vulnerability on board 1; each is scored by its own.",
        "The rooms do not show the same cards on boards 1, 2, but both results count.",
    ]


def test_rooms_of_two_segments_are_not_one_board():
    first, second = {"tags": {"Stage": "1"}}, {"tags": {"Stage": "2"}}
    strays = [room("Open", 50, 2, **first), room("Closed", 0, 2, OTHER_DEAL, **second)]
    bare = [
        room(name, 50 * (name == "Open"), deal=None, **each)
        for each in (first, second)
        for name in ("Open", "Closed")
    ]
    scored = pbnkit.score_sheet(bare + strays)
    assert match(scored) == (4, 0, 2)
    assert scored.remarks == [
        "The match leaves out the only result on board 2, from the open room.",
        "The match leaves out the only result on board 2, from the closed room.",
    ]


def test_a_rooms_first_result_counts():
    scored = pbnkit.score_sheet([room("Open", None), room("Open", 50), room("Open", 400), room("Closed", 0)])
    assert match(scored) == (2, 0, 1)
    assert scored.remarks[1:] == ["The match leaves out a second result on board 1, from the open room."]


def test_two_tables_of_a_match_with_no_rooms_go_by_their_order():
    scored = pbnkit.score_sheet([room(None, 0), room(None, 50)])
    assert match(scored) == (0, 2, 1)
    assert scored.remarks == [
        "No rooms are named on board 1, so the home team is North-South at the first table."
    ]


def test_teams_that_change_rooms_play_one_match():
    def scored(**more):
        changed = [
            room(*each, 2, teams=Teams("Birch", "Alder"), **more) for each in (("Open", 90), ("Closed", 0))
        ]
        return pbnkit.score_sheet([room("Open", 50), room("Closed", 0), *changed])

    assert match(scored()) == (2, 3, 2)
    assert scored().remarks == ["The visitors are North-South in the open room on board 2."]
    assert [len(scored(**other).matches) for other in ({"event": "Return"}, {"date": "2027.03.09"})] == [2, 2]


def test_travellers_beside_a_match_are_said_to_be_unranked():
    assert sheet(pbnkit.dumps([room("Open", 50), room("Closed", 0)]), night(Scoring="IMP")).remarks == [
        "Pairs are not ranked beside a match; score the travellers by themselves."
    ]


def test_a_travellers_line_with_no_score_is_named_by_its_board():
    assert sheet(board(2, "1 4 50", "2 5 0", "3 6 -")).remarks == [
        "Unscored: 1 result (board 2) where the contract is not known."
    ]


def test_a_travellers_line_follows_the_game_that_is_asked_for():
    record = Record().replace(results=[{"contract": "1H", "declarer": "N", "tricks": 8}])
    assert pbnkit.score_sheet([record], scoring="auction1922").boards[0].traveller[0].points["NS"].below == 16


def test_what_the_ranking_leaves_out_is_named():
    assert sheet(board(1, "1 3 50", "2 - 0") + board(2, "1 4 50")).remarks == [
        "The ranking leaves out board 2, with nothing to compare.",
        "A pair with no number or names is not ranked on board 1.",
    ]


@pytest.mark.parametrize(
    "names",
    [
        "José Lee & Ann",
        "ANN / jose lee",
        "Lee, José - Ann",
        "Ann and Jose Lee",
        "Ann;Jose Lee",
        "Ann, Jose Lee",
    ],
)
def test_players_are_the_same_however_they_are_typed(names):
    assert players_in(names) == {frozenset(["ann"]), frozenset(["jose", "lee"])}


def test_numbers_are_the_same_however_they_are_typed():
    assert [number_key(each) for each in ("01 ns", "100", "0", " ", None)] == ["1NS", "100", "0", None, None]
    assert [with_section(*each) for each in (("A", "1"), ("A2", "1"), ("A", None))] == ["A1", "A2:1", None]


@pytest.mark.parametrize(
    ("number", "names", "remarks"),
    [
        ("1", "-", []),
        ("01", '"Bob & Ann"', []),
        ("1", '"Anne & Bob"', []),
        ("-", '"bob - ann"', []),
        ("1", '"Eve & Fay"', ["Board 1: pair 1 is Eve & Fay there, but is ranked as Ann & Bob."]),
    ],
)
def test_a_pair_is_one_whatever_a_line_calls_it(number, names, remarks):
    rows = [f"{number} 3 50 {names}", '1 3 50 "Ann & Bob"', '1 3 50 "Ann & Bob"']
    scored = sheet("".join(board(n, row, "2 4 0 -", columns=NAMED) for n, row in enumerate(rows, 1)))
    assert [(row.names, row.boards) for row in scored.ranking if row.percent] == [("Ann & Bob", 3), (None, 3)]
    assert scored.remarks == remarks


def test_one_number_is_two_pairs_where_both_play_a_board():
    rows = ['1 3 50 "Ann & Bob"', '1 4 0 "Cy & Di"']
    scored = sheet(board(1, *rows, columns=NAMED) + board(2, rows[0], "1 4 0 -", columns=NAMED))
    assert pairs(scored, "pair", "names", "boards")[:2] == [("1", "Ann & Bob", 2), ("1", "Cy & Di", 2)]


def test_a_slip_in_one_number_does_not_split_every_pair():
    boards = [board(1, "1 2 50", "3 4 0"), board(2, "2 3 50", "4 1 0")] * 2 + [board(3, "1 3 50", "2 1 0")]
    scored = sheet("".join(boards))
    assert pairs(scored, "pair", "boards") == [("1", 6), ("2", 5), ("3", 5), ("4", 4)]
    assert scored.remarks == ["Board 3: pair 1 is both North-South and East-West; both results count."]
    assert len(sheet("".join(boards[1:])).ranking) == 8


@pytest.mark.parametrize(("names", "count"), [("efgh", 8), ("cdab", 4), ("e---", 4)])
def test_names_show_that_each_direction_has_its_own_numbers(names, count):
    columns = f"{NAMED};Names_EW"
    text = board(1, "1 3 50 a c", "2 4 0 b d", columns=columns)
    text += board(2, "3 1 50 {0} {2}".format(*names), "4 2 0 {1} {3}".format(*names), columns=columns)
    assert len(sheet(text).ranking) == count


def test_a_pair_twice_in_one_section_is_remarked_on():
    scored = sheet(board(1, "A 1 3 50", "B 1 3 0", "B 1 4 0", columns=f"Section;{NUMBERS}"))
    assert scored.remarks == ["Board 1: Pair 1 plays this board twice as North-South; both results count."]


def test_a_pair_is_followed_through_sessions_by_its_names_or_else_its_number():
    text = board(1, '1 3 50 "Ann & Bob"', "2 4 0 -", columns=NAMED, Session=1)
    text += board(2, '7 3 50 "bob and ann"', "02 4 0 -", columns=NAMED, Session=2)
    text += board(3, "1 3 50", "2 4 0", Session=3)
    assert pairs(sheet(text), "pair", "boards") == [("1", 3), ("2", 3), ("3", 3), ("4", 3)]


def test_an_event_and_day_that_are_named_once_hold_for_the_later_boards():
    text = board(1, '1 3 50 "Ann & Bob"', "2 4 0 -", columns=NAMED, Event="Cup", Date="2027.03.09")
    text += board(2, '1 3 50 "Anne & Bob"', "2 4 0 -", columns=NAMED)
    assert {row.boards for row in sheet(text).ranking} == {2}


def test_a_section_column_tells_pairs_apart():
    rows, columns = ["A 1 3 50", "A 2 4 0", "B 1 3 -50"], f"Section;{NUMBERS}"
    totals = ["Section;PairId;TotalPercentage", "A 1 100", "B 1 10"]
    scored = sheet(board(1, *rows, columns=columns, totals=totals))
    assert pairs(scored, "pair", "percent")[::4] == [("A1", 100), ("B1", 0)]
    assert scored.remarks == [
        "The file's own totals differ for 1 of 6 pairs: pair B1 has 10 there and 0.00 here."
    ]
    assert pairs(sheet(board(1, *rows[:2], columns=columns)), "pair") == [("1",), ("2",), ("3",), ("4",)]


def test_section_tags_tell_pairs_apart_and_each_has_its_own_totals():
    text = "".join(
        board(1, f"1 3 {score}", "2 4 0", Section=name, totals=["PairId;TotalPercentage", f"1 {total}"])
        for name, score, total in [("A", 50, "100%"), ("B", -50, "100,0")]
    )
    scored = sheet(text)
    assert {("A", "1", 100), ("B", "1", 0)} < set(pairs(scored, "section", "pair", "percent"))
    assert scored.remarks == [
        "The file's own totals differ for 1 of 8 pairs: pair 1 of section B has 100,0 there and 0.00 here."
    ]


@pytest.mark.parametrize(
    "totals",
    [
        ["PairId;TotalPercentage", '"1 NS" 100', '"1 EW" 100', '"9 EW" 5'],
        ["PairId;Direction;TotalPercentage", '1 "N-S" 100', "1 ew 100", '"9 EW" - 5'],
    ],
)
def test_totals_are_checked_where_each_direction_has_its_own_numbers(totals):
    assert sheet(board(1, "1 1 50", "2 2 0", totals=totals)).remarks == [
        "The file's own totals differ for 1 of 4 pairs: pair 1 EW has 100 there and 0.00 here.",
        "The file's own ranking has a total but no results for pair 9 EW.",
    ]


def test_a_pair_with_two_totals_is_held_to_either():
    assert sheet(board(1, "1 3 50", "2 4 0", totals=["PairId;Percentage", "1 5", "1 6"])).remarks == [
        "The file's own totals differ for 1 of 4 pairs: pair 1 has 5 or 6 there and 100.00 here."
    ]


def test_sections_that_are_ranked_together_keep_their_pairs_apart():
    text = board(1, "1 - 50 Ann", "2 - 0 Bob", columns=NAMED, Session=1, Section="A")
    text += board(1, "1 - 50 Cy", "2 - 0 Di", columns=NAMED, Session=1, Section="B")
    text += board(2, "1 - 50 Ann", "2 - 0 Cy", columns=NAMED, Session=2, Section="B")
    assert pairs(sheet(text), "pair", "boards") == [("A1", 2), ("A2", 1), ("B1", 2), ("B2", 1)]


def night(scores=(50, 0, 100, 110), **tags):
    rows = [[f"{n} {n + 4} {score + number}" for n, score in enumerate(scores, 1)] for number in (0, 10)]
    return board(1, *rows[0], **tags) + board(2, *rows[1], **tags)


@pytest.mark.parametrize("path", [CORPORA / "club-night.pbn", CORPORA / "match.lin"])
@pytest.mark.parametrize("form", ["pbn", "json"])
def test_an_event_that_is_given_twice_counts_once(path, form):
    once = pbnkit.score_sheet(pbnkit.read(path))
    copy = pbnkit.dumps(pbnkit.read(path), form).encode()
    twice = pbnkit.write_results(pbnkit.read([path, copy, path]), io.BytesIO(), to="html")
    assert (twice.ranking, twice.matches) == (once.ranking, once.matches)
    assert twice.boards[-1].lines[0].repeats == len(once.boards)
    assert [each[:13] for each in twice.remarks if each not in once.remarks] == ["Counted once:"]


def test_a_night_that_is_twice_in_a_plain_list_counts_once():
    once, other = pbnkit.loads(night()), pbnkit.loads(night((0, 50, 110, 100)))
    with pytest.warns(UserWarning, match="Counted once: 8 results"):
        assert pbnkit.standings(once + once) == pbnkit.standings(once)
    assert {row.boards for row in pbnkit.score_sheet(once + other).ranking} == {4}


def test_repeats_within_a_file_are_separate_tables():
    assert {row.boards for row in sheet(night() * 2).ranking} == {4}
    assert match(sheet(MATCH, MATCH)) == match(sheet(MATCH))
    table = pbnkit.dumps([room(None, 50, teams=None)])
    scored = sheet(table * 2, table * 3, compare="imps")
    assert [board.own.repeats for board in scored.boards] == [None, None, 1, 2, None]


@pytest.mark.parametrize(
    ("ours", "theirs", "repeats"),
    [
        ({"date": "2027.03.09"}, {}, 1),
        ({"date": "2027.03.09"}, {"date": "2027-03-09"}, 1),
        ({"date": "2027.03.09"}, {"date": "2027.03.10"}, None),
        ({"players": {"N": "a"}}, {"players": {"N": "b"}}, None),
        ({"players": {"E": "a"}}, {"players": {"E": "b"}}, None),
        ({"calls": "1S"}, {"calls": "2S"}, None),
        ({"room": "Open"}, {"room": "Closed"}, None),
        ({"tags": {"Table": "1"}}, {"tags": {"Table": "2"}}, None),
        ({"event": "Cup"}, {"event": "Plate"}, None),
        ({"event": "A", "players": {"N": "a", "E": "b"}}, {"event": "B", "players": {"N": "A", "E": "b"}}, 1),
        ({}, {"deal": OTHER_DEAL}, None),
    ],
)
def test_a_table_repeats_another_unless_a_fact_tells_them_apart(ours, theirs, repeats):
    texts = [pbnkit.dumps([room(None, 50).replace(**each)], "json") for each in (ours, theirs)]
    assert sheet(*texts).boards[1].own.repeats == repeats


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"Date": "2027.03.09"}, {"Date": "2027.03.16"}),
        ({"Section": "A"}, {"Section": "B"}),
        ({"Session": "1"}, {"Session": "2"}),
        ({"Event": "Cup"}, {"Event": "Plate"}),
        ({"Deal": DEAL}, {"Deal": OTHER_DEAL}),
        ({}, {"scores": (50, 0, 140, 170)}),
    ],
)
def test_another_night_with_the_same_numbers_is_no_repeat(ours, theirs):
    assert not any(
        line.repeats for each in sheet(night(**ours), night(**theirs)).boards for line in each.lines
    )


def test_the_same_cards_make_one_night_under_two_names():
    assert {
        row.boards for row in sheet(night(Event="Cup", Deal=DEAL), night(Event="Tue", Deal=DEAL)).ranking
    } == {2}


def test_other_players_make_another_night():
    def named(names):
        return board(1, f"1 3 50 {names}", f"2 4 0 {names}x", columns=NAMED)

    assert [bool(sheet(named("Ann"), named(names)).boards[1].counted) for names in ("Bob", "ann")] == [
        True,
        False,
    ]


def test_a_corrected_copy_counts_once_and_its_further_results_are_added():
    copy = night((50, 0, 100, 140, 170)).replace("\n5 9", "\n0 9")
    scored = sheet(night(), copy + board(3, "1 5 50", "2 6 0"))
    assert [line.matchpoints for line in scored.boards[0].traveller] == [2, 0, 4, 6]
    assert dict(pairs(scored, "pair", "boards")) == dict(zip("0123456789", [2, 3, 3, 2, 2, 3, 3, 2, 2, 2]))
    assert scored.remarks[:2] == [
        "Counted once: 8 results on boards 1, 2, which another input repeats.",
        "Board 1: the inputs differ on pair 4 against pair 8; the first counts.",
    ]


def test_a_later_copy_supplies_a_result_that_the_first_lacks():
    scored = sheet(night().replace("4 8 110", "4 8 -"), night())
    assert scored.ranking == sheet(night()).ranking


def test_no_order_or_share_of_a_copy_changes_the_ranking():
    chance = random.Random(1)
    for _ in range(20):
        rows = [[f"{n} {n + 5} {chance.choice([0, 50, 90])}" for n in range(1, 6)] for _ in range(4)]
        whole = "".join(board(n, *each) for n, each in enumerate(rows, 1))
        part = "".join(board(n, *chance.sample(rows[n - 1], 3)) for n in chance.sample(range(1, 5), 3))
        wanted = pairs(sheet(whole), "pair", "boards", "percent")
        for texts in ((whole, part), (part, whole)):
            assert pairs(sheet(*texts), "pair", "boards", "percent") == wanted


@pytest.mark.parametrize(
    ("date", "is_other"),
    [("2027.03.02", True), ("20270302", True), ("2026.??.??", True)]
    + [(same, False) for same in ("2027-03-09", "09/03/2027", "20270309", "2027.??.??", None)],
)
def test_hands_of_another_date_are_remarked_on(date, is_other):
    hands = [Record(date=date).replace(board=number, deal=DEAL) for number in (1, 2)]
    remark = f"The hand record is dated {date}, but the results 2027.03.09, for boards 1, 2."
    assert sheet(night(Date="2027.03.09"), hands=hands).remarks == [remark] * is_other


def test_the_remarks_are_on_the_terminal_and_the_page(run, tmp_path):
    (tmp_path / "match.lin").write_text(vugraph("3NN=,3NN-1,P,3NN=", played("o1"), played("c1")))
    run("score", tmp_path / "match.lin", "-o", tmp_path / "match.html")
    text = run("score", tmp_path / "match.lin").out
    for shown in (text, (tmp_path / "match.html").read_text("utf-8")):
        assert "stands in for the play on board 2." in shown and "has 3NN-1, but" in shown
    assert text.count("from the list of results") == 2
