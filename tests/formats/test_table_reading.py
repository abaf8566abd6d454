"""CSV and Parquet read back, and results as people type them and programs export them."""

import datetime
import io
import json
import random
from pathlib import Path
from urllib.parse import quote

import pytest

import pbnkit
from pbnkit import Record, Result
from tests.games import random_games
from tests.promises import read
from tests.samples import CORPORA, DEAL

GAMES = read("".join(game.pbn() for game in random_games(20, 3)))[0]
NIGHT = list(pbnkit.read(CORPORA / "club-night.pbn"))
HELD = "board dealer vulnerable deal players calls cards contract declarer tricks".split()
HEAD = "Board,NS,EW,Contract,Declarer,Tricks\n"


def held(records, names=HELD):
    return [[getattr(record, name) for name in names] for record in records]


def written(records, form, **options):
    if form == "parquet":
        pytest.importorskip("pyarrow")
    file = io.BytesIO()
    pbnkit.write(records, file, format=form, **options)
    return file.getvalue()


def lines(text):
    records, findings = read(text)
    assert not findings
    return [(r.board, x.ns, x.ew, x.contract, x.declarer, x.tricks) for r in records for x in r.results]


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_both_layouts_read_back(form):
    records, findings = read(written(GAMES, form))
    assert held(records) == held(GAMES) and not findings
    records, findings = read(written(NIGHT, form, layout="travellers"))
    names = ["event", "date", "board", "dealer", "vulnerable", "deal", "results", "scoring"]
    assert held(records, names) == held(NIGHT, names) and not findings


@pytest.mark.parametrize("form", ["csv", "parquet"])
@pytest.mark.parametrize(
    "text", ["=1+1", "'t Hart", "''", "1-1", "007", "1.0", 'a,"b"\nc', "-", "\t=x", "TRUE"]
)
def test_guarded_text_comes_back_as_it_was(form, text):
    record = Record(event=text, board=text, players={"N": text}, deal=DEAL)
    assert read(written([record], form)) == ([record], [])


@pytest.mark.parametrize("saved", ["csv", "parquet"])
@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_a_selection_made_in_pandas(form, saved):
    pandas = pytest.importorskip("pandas")
    games = [game.replace(board=None) if place == 1 else game for place, game in enumerate(GAMES)]
    frame = getattr(pandas, f"read_{form}")(io.BytesIO(written(games, form)))
    chosen = frame.iloc[::-1, ::-1].drop(columns=["west_hand", "tricks"])
    getattr(chosen, f"to_{saved}")(file := io.BytesIO())
    records, findings = read(file.getvalue())
    assert held(records) == held(games[::-1]) and not findings
    assert "None" in {game.vulnerable for game in games}


def test_the_typed_columns():
    pytest.importorskip("pyarrow")
    solved = [{"H2": 3, "S2": 4}, {"H3": 9, "H4": 9}, {"H5": 2, "H6": 3}, {"H7": 8, "H8": 10}]
    played = {"contract": "4SX", "declarer": "S", "cards": "H2 H3 H5 H7", "card_tricks": solved}
    first = Record(date="2027.03.09", board="07", vulnerable="EW", deal=DEAL, **played)
    others = [Record(date="2027.??.??", board="1-1", deal=DEAL), Record(deal=first.deal.turned(1))]
    rows = pbnkit.to_arrow([first, *others]).to_pylist()
    names = "day number level strain ns_vulnerable ew_vulnerable lost_lead lost_defence lost_declarer".split()
    assert [rows[0][name] for name in names] == [datetime.date(2027, 3, 9), 7, 4, "S", 0, 1, 1, 1, 2]
    assert {rows[1][name] for name in names} == {None}
    assert rows[0]["deal_id"] == rows[1]["deal_id"] != rows[2]["deal_id"]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1,1,4,4S,N,11\n1,2,5,3NTX,E,7\n",
        "Club night\n\nbd;N-S;E-W;bid;by;tks\n1;1;4;4♠;north;11\n;2;5;3nt x;e;7\n;;;;;\n",
        "sep=\t\nEW Pair\tNS Pair\tBoard No.\tContract\n4\t1\t1\t4SN+1\n5\t2\t1\t3NTX by E -2\n",
        "Board,NS,EW,Contract,By,Result\n1,1,4,4S,N,1\n1,2,5,3NX,E,-2\n",  # as Excel saves +1
        "Board,NS,EW,Contract,By,Result\n1,1,4,4S,N,11\n1,2,5,3NX,E,7\n",
        "Board,NS,EW,Contract,By,+/-\n1.0,1.0,4.0,4S,N,1.0\n1.0,2.0,5.0,3NX,E,-2.0\n",
        "NS,EW,Contract,By,Tricks\nBoard 1\n1,4,4S,N,+1\n2,5,3NX,E,-2\n",
        HEAD + "1,1,4,4S,N,11\n" + HEAD + "1,2,5,3NTX,E,7",
    ],
)
def test_results_as_they_are_typed(text):
    assert lines(text) == [("1", "1", "4", "4S", "N", 11), ("1", "2", "5", "3NTX", "E", 7)]


def test_rows_in_any_order_make_the_same_travellers():
    head, *rows = written(NIGHT, "csv", layout="travellers").decode().splitlines()
    random.Random(1).shuffle(rows)
    records = read("\n".join([head, *rows]))[0]
    assert {r.board: set(r.results) for r in records} == {r.board: set(r.results) for r in NIGHT}


def test_scores_averages_and_pass_outs():
    text = (
        "Board,NS,EW,Contract,NS+,NS-\n2,1,2,,620,\n2,3,4,,,100\n2,5,6,Pass\n2,7,8,,60%,40%\n2,9,10,Ave,,\n"
    )
    ((record,), findings) = read(text)
    stated = [(620, None), (-100, None), (None, None), (None, "60%/40%"), (None, "Ave")]
    assert [(line.score, line.adjusted) for line in record.results] == stated and not findings
    assert (record.dealer, record.vulnerable, record.results[2].contract) == ("E", "NS", "Pass")


@pytest.mark.parametrize(
    ("row", "column", "words", "kept"),
    [
        ("1,2,5,4S,N,14", 12, "Row 3, column Tricks: 14 is not", 3),
        ("1,2,5,4S,N,+4", 12, "Row 3, column Tricks: +4 is not possible in 4S", 3),
        ("1,2,5,8S,N,10", 7, "Row 3, column Contract: 8S is not", 3),
        ('1,"2,b",5,4S,Q,10', 14, "Row 3, column Declarer: Q is not", 3),
        ("one,2,5,4S,N,10", 1, "Row 3, column Board: one is not", 2),
        ("1,2,5,4S,N,10,7", 1, "Row 3 has 7 cells for 6 columns", 2),
        ('1,"2,5,4S,N,10', 1, "Row 3 has a quote that is not closed", 2),
    ],
)
def test_a_bad_row_is_placed_and_the_others_are_kept(row, column, words, kept):
    (record,), (finding,) = read(f"{HEAD}1,1,4,4S,N,10\n{row}\n1,3,6,3NT,S,10\n")
    assert (finding.line, finding.column, finding.severity) == (
        3,
        column,
        "error",
    ) and words in finding.message
    assert len(record.results) == kept and record.results[-1].tricks == 10


def test_a_figure_that_may_be_overtricks_is_not_guessed():
    (record,), (finding,) = read("Board,NS,EW,Contract,By,Result\n1,1,4,2S,N,2\n")
    assert record.results[0].tricks is None and "may be overtricks" in finding.message


def test_a_column_that_is_not_read_is_named():
    (finding,) = read(HEAD.replace("\n", ",Notes,NS MPs\n") + "1,1,4,2S,N,8,late,2\n")[1]
    assert (finding.severity, finding.message) == ("warning", "These columns are not read: Notes")


def test_a_line_with_other_cards_is_told():
    usual, other = (pbnkit.dumps([game], "lin").strip() for game in GAMES[:2])
    links = [other, usual, usual, "md|1SAKHDC,,,|"]
    rows = [f'1,{pair},{pair},50,"{lin}"\n' for pair, lin in enumerate(links, 1)]
    records, findings = read("Board,NS,EW,Score,LIN\n" + "".join(rows))
    parted = [(record.deal, [line.ns for line in record.results]) for record in records]
    assert parted == [(GAMES[0].deal, ["2", "3", "4"]), (GAMES[1].deal, ["1"])]
    assert sorted(finding.line for finding in findings if "other cards" in finding.message) == [2, 5]


def test_bbo_extractor():
    game = GAMES[0]
    lin = quote(pbnkit.dumps([game], "lin").strip(), safe="|")
    (record,), findings = read(
        "#ProgramName,BBO Extractor\n#Title,Owls\n#Tournament,1-2,https://example.org/t\n#Date,2026-09-16,Date:\n"
        "#ScoringType,CROSS_IMPS\n#Ranking,All,0,Both\n#Rank,Name,Score,pair\n1,a+b,3.00,1\n#TravellerLines\n"
        "#Board,North,South,East,West,Result,Contract,Declarer,Tricks,Lead,Score,Percent,nsPair,ewPair,section,playdata\n"
        f'{game.board},a,b,c,d,,,,,,,50%,1,2,1,"{lin}"\n{game.board},e,f,g,h,A+-,,,,,A6040,60%,3,4,2,\n'
        "\n#Substitutions\n#Pair,Name1,Name2,Played\n1,a,b,3\n,a,z,1\n"
    )
    assert (record.event, record.date, record.scoring, record.deal) == (
        "Owls",
        "2026.09.16",
        "IMP;Cross2",
        game.deal,
    )
    first, second = record.results
    assert held([first], HELD[5:]) == held([game], HELD[5:]) and first.ns_names == "a & b" and not findings
    assert (second.adjusted, record.tables["TotalScoreTable"]) == ("60%/40%", ("1 1 3.00",))


def test_bridgewebs():
    (record,), findings = read(
        "#Version,x\n#Date,09/03/2027\n#Title,Monday\n#Winners,2\n#Scores\nPosition,Pair,Name1,Name2,Percent\n"
        "1,1,Ann,Bob,50\n#Scores\nPosition,Pair,Name1,Name2,Percent\n1,1,Cy,Di,50\n#Travellers\n"
        "NS Pair,EW Pair,Contract,By,Tricks,NS Score,EW Score\n#Board,3\n1,1,4H,W,=,,620\n"
    )
    played = {"contract": "4H", "declarer": "W", "tricks": 10, "score": -620}
    assert record.results == (Result(ns="1", ew="1", ns_names="Ann & Bob", ew_names="Cy & Di", **played),)
    assert (record.board, record.date, record.tags["Winners"], findings) == ("3", "2027.03.09", "2", [])


def test_other_tables_and_earlier_output_do_not_spoil_a_folder(run):
    Path("club").mkdir()
    pbnkit.write(NIGHT, "club/night.pbn")
    before = run("score", "club", "--format", "json").out
    Path("club/firm.csv").write_text('Board,Contract,Dealer,Deal\n"x,y\n')
    Path("club/book.csv").write_bytes(b"PK\x03\x04 not a zip")
    Path("club/other.parquet").write_bytes(b"PAR1\x15")
    for _ in range(2):
        assert run("convert", "club", "-o", "club/lines.csv", "--layout", "travellers").status == 0
        assert run("score", "club", "-o", "club/ranking.csv").status == 0
    done = run("score", "club", "--format", "json")
    assert (done.status, done.out) == (0, before) and "lines.csv: a table made from records" in done.err
    assert (
        json.loads(run("score", "club/lines.csv", "--format", "json").out)["ranking"]
        == json.loads(before)["ranking"]
    )
