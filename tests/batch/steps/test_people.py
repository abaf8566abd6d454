import re

import pytest

from pbnkit import Comment, PbnkitError, Record, dumps, loads
from pbnkit.api.edits import anonymise, rename_players
from pbnkit.model.record import Note

pytestmark = pytest.mark.filterwarnings("ignore:`anonymise`")

NIGHT = r"""% Saved as C:\Users\quentin\OkaforCup.pbn by scorer@club.example
[Event "Okafor v Lindqvist"]
[Board "1"]
[North "Rose Okafor"]
[South "Zoë Brandt#39415"]
[East "King"]
[West "Dummy"]
[HomeTeam "Lindqvist"]
[VisitTeam "Italy"]
[NorthNA "rose.o@mail.example"]
[Annotator "Ilse Marchetti"]
{kibbie77: well led by OKAFOR, says zoe; ring +44 20 7946 0958 or see www.club.example/rose}
{Later Tamsin Quill^*N and ^*BQuill's partner, member no. 448812, won the king for +620 100 140}
[ScoreTable "PairId_NS;Names_NS\20L;Contract;Declarer;Result"]
1 "Tamsin Quill - Rose Okafor" 3NT N 9
[TotalScoreTable "PairId;Names;MemberID1;Email;Total"]
1 "Ulric Dane;Tamsin Quill" "448812" "u@x.example" 61.5
"""
PRIVATE = "quentin okafor lindqvist rose brandt zoe zoë 39415 example ilse marchetti kibbie 7946 tamsin quill"


def comment(text, *names):
    """The text, anonymised, as said at a table that the names sit down at only afterwards."""
    later = [Record(players={"N": name}) for name in names]
    return next(anonymise([Record(comments=[{"text": text}]), *later])).comments[0].text


@pytest.mark.parametrize("form", ["pbn", "json", "lin", "csv"])
def test_nobody_is_left_in_any_format(form):
    (night,) = loads(NIGHT)
    night = night.replace(source="/home/x/Okafor.pbn:1", unknown={"mine": {"by": ["Ulric Dane"], "phone": 1}})
    text = dumps(anonymise([night]), form).lower()
    assert not [word for word in [*PRIVATE.split(), "448812", "ulric", "phone", "/x/"] if word in text]


@pytest.mark.parametrize(
    "text",
    [
        '[PairNS "Okafor - Hilda Brightwell"]',
        '[PairEW "Brightwell/Hilda"]',
        '[TournamentDirector "Hilda Brightwell"]',
        '[ScoredBy "Hilda Brightwell"]',
        '[TotalScoreTable "Rank;FirstName;Surname"]\n1 Hilda Brightwell',
        '[TotalScoreTable "Rank;Player1"]\n1 "Hilda Brightwell"',
        '[TotalScoreTable "Rank;Pair"]\n1 "Hilda Brightwell & Rose Okafor"',
        '[TotalScoreTable "Rank;Spieler;Team"]\n1 Hilda Brightwell',
        '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\nHilda Brightwell 50',
        '[ScoreTable "Names_NS;Names_EW;Score_NS"]\n"A Bo - C Do" "Hilda Brightwell - E Fo" 50',
        '[ScoreTable "PairId_NS;Score_NS;Substitute"]\n1 50 "Hilda Brightwell"',
        "% Scored by Hilda Brightwell on Monday",
        "{Director: Hilda Brightwell}",
    ],
)
def test_people_who_are_not_at_the_table(text):
    (night,) = anonymise(loads(f'[North "Rose Okafor"]\n[Round "Okafor"]\n{text}\n[Table "4"]\n[Board "1"]'))
    assert not re.search("Hilda|Brightwell|Okafor", dumps([night], "json"))
    assert night.tags["Round"] == night.players["N"]


def test_a_pair_whose_names_are_words_is_two_people():
    (hidden,) = anonymise([Record(tags={"PairNS": "Long - Little"})])
    assert hidden.tags == {"PairNS": "Player1 - Player2"}


def test_a_pairs_number_and_a_programs_credit_are_nobody():
    records = loads('% Prepared by Deal Master\n[PairNS "12"]\n[PairEW "N3"]\n[Board "1"]')
    assert list(anonymise(records)) == list(records)


def test_one_person_has_one_label_and_the_bridge_stays():
    (night,) = loads(dumps(anonymise(loads(NIGHT))))
    rose = night.players["N"]
    assert len(set(night.players.values())) == 4 and re.fullmatch(r"Player\d", night.players["E"])
    assert (night.players["W"], night.teams.visitors) == ("Dummy", "Italy")
    assert night.event == f"{rose} v {night.teams.home}"
    assert night.results[0].ns_names.endswith(f" - {rose}") and night.results[0].contract == "3NT"
    assert night.tables["TotalScoreTable"][0].endswith('"-" "-" 61.5')
    assert "won the king for +620 100 140" in night.comments[-1].text


@pytest.mark.parametrize(
    ("text", "names", "left"),
    [
        ("Garozzos lead, by garozzo", ["Benito Garozzo"], "Player1 lead, by Player1"),
        ("wd rose, as Rose did", ["Albert Rose"], "wd Player1, as Player1 did"),
        ("a Jacoby transfer by Jim Jacoby", ["Jim Jacoby"], "a Jacoby transfer by Player1"),
        ("Jack King led the jack, king", ["Jack King"], "Player1 led the jack, king"),
        (
            "Mrs Long had a long suit; LITTLE won",
            ["Mary Long", "Al Little"],
            "Mrs Player1 had a long suit; Player2 won",
        ),
        ("Eszter and eszter", ["Eszter5"], "Player1 and Player1"),
        ("Smith, John", ["JohnSmith77"], "Player1, Player1"),
        ("Nagy", ["eszter_nagy"], "Player1"),
        ("nagy77, ENagy, enagy, eszternagy, nagye", ["Eszter Nagy"], ", ".join(["Player1"] * 5)),
        ("garozzofan, mrgarozzo", ["Benito Garozzo"], "Player1, Player1"),
        ("the Longs held kings", ["Mary Long", "Jo King"], "the Player1 held kings"),
        ("Katja and Wu", ["Katja Wu"], "Player1 and Player1"),
        ("He led to West", ["He Wei", "Mae West"], "He led to West"),
        ("see ^*Hwww.club.example/al/card.png", [], "see ^*H[removed]"),
        ("Bob again", ["Bob Ray", "Bob Fay"], "Player again"),
        ("Count winners: S2 and AKQ", ["S2", "akq"], "Count winners: S2 and AKQ"),
        ("^B@2^*Bhondo7: ^*Nhi", [], "^B@2^*BPlayer1: ^*Nhi"),
        ("ACBL #1607 Pairs, ACBL no. 7654321", [], "ACBL #1607 Pairs, [removed]"),
        ("pn%7Cwacky1%2C", ["wacky1"], "pn%7CPlayer1%2C"),
        ("好的王小明出牌", ["王小明"], "好的Player1出牌"),
    ],
)
def test_names_in_text(text, names, left):
    assert comment(text, *names) == left


@pytest.mark.parametrize(
    ("text", "name", "left"),
    [
        ("long has a long suit", "Mary Long", "Player1 has a long suit"),
        ("He led, and he won", "He Wei", "Player1 led, and he won"),
        ("West led", "Mae West", "Player1 led"),
        ("Eszter or Nagy", "eszternagy", "Player1 or Player1"),
        ("Good again", "Good", "Player1 again"),
    ],
)
def test_at_a_players_own_table_any_doubt_goes_against_the_word(text, name, left):
    (hidden,) = anonymise([Record(players={"N": name}, comments=[{"text": text}])])
    assert hidden.comments[0].text == left


def test_the_other_room_is_of_the_same_company_and_another_events_alert_is_not():
    said = {"comments": [{"text": "little is thinking"}], "calls": "2C"}
    said["notes"] = [Note("auction", 0, text="Stayman")]
    seated = Record(event="Final", players={"N": "Peter Little", "S": "Sam Stayman"})
    _, same, other = anonymise([seated, Record(event="Final", **said), Record(event="Club", **said)])
    assert (same.comments[0].text, same.notes[0].text) == ("Player1 is thinking", "Player2")
    assert (other.comments[0].text, other.notes[0].text) == ("little is thinking", "Stayman")


def test_a_team_keeps_only_a_name_that_is_nobodys():
    names = [("Long", "Little"), ("New Zealand", "Team A"), ("Israel", "USA 2")]
    records = [Record(teams={"home": home, "visitors": away}) for home, away in names]
    *hidden, _ = anonymise([*records, Record(players={"N": "Jo Israel"})])
    assert [(each.teams.home, each.teams.visitors) for each in hidden] == [
        ("Team1", "Team2"),
        ("New Zealand", "Team A"),
        ("Player1", "USA 2"),
    ]


def test_both_sides_of_a_traveller_are_labelled_and_its_figures_stay():
    line = {"ns": "1", "ew": "A2", "ns_names": "Ann Ash & Bo Birch", "ew_names": "Cy Cedar & Di Dunn"}
    (hidden,) = anonymise([Record(results=[line])])
    labels = {"ns_names": "Player1 & Player2", "ew_names": "Player3 & Player4"}
    assert hidden == Record(results=[line | labels])
    table = loads('[TotalScoreTable "Rank;Section;Award;Remark;Nation"]\n1= A AVE+ "late play" Italy')
    assert list(anonymise(table)) == table


def test_a_travellers_own_players_and_chat_are_labelled():
    line = {"players": {"N": "Ann Ash"}, "comments": [{"text": "wd Ann"}], "calls": ["2C"]}
    (hidden,) = anonymise([Record(results=[line | {"notes": [Note("auction", 0, text="ask Ash")]}])])
    (table,) = hidden.results
    assert (table.players["N"], table.comments[0].text) == ("Player1", "wd Player1")
    assert table.notes[0].text == "ask Player1"


def test_a_captain_is_found_in_a_teams_longer_name():
    (hidden,) = anonymise(
        [Record(event="Nickell v Italy", teams={"home": "Team Nickell", "visitors": "Italy"})]
    )
    assert hidden.event == "Team1 v Italy"


def test_labels_hold_across_the_files_of_a_tree(run, file, tmp_path):
    file("in/a.lin", "pn|ann1,bea2,cat3,dot4|md|1|nt|ask eve5|")
    file("in/b.lin", "pn|eve5,ann1,cat3,dot4|md|1|")
    assert "does not rename files" in run("convert", "in", "--anonymise", "--out-dir", "out").err
    (a,), (b,) = (loads((tmp_path / f"out/{name}.pbn").read_text()) for name in "ab")
    assert (a.players["S"], a.comments[0].text) == (b.players["W"], f"ask {b.players['S']}")


def test_renaming_reaches_tables_and_text_and_can_swap():
    swap = {"rose  OKAFOR": "Tamsin Quill", "Tamsin Quill": 'Rose "Ro" Okafor'}
    (night,) = loads(dumps(rename_players(loads(NIGHT), swap)))
    assert night.players["N"] == "Tamsin Quill"
    assert night.results[0].ns_names == 'Rose "Ro" Okafor - Tamsin Quill'
    assert night.comments[-1].text.startswith('Later Rose "Ro" Okafor^')
    assert night.tags["NorthNA"] == "rose.o@mail.example"


def test_renaming_spares_a_longer_name_and_tells_of_one_not_met():
    table = Record(players={"N": "Roth", "S": "Jo Roth"}, comments=[{"text": "Roth, Al Roth and Jo Roth"}])
    with pytest.warns(UserWarning, match="whole name is 'Jo'"):
        (new,) = rename_players([table], {"Roth": "Al Roth", "Jo": "Josephine"})
    assert (new.players["S"], new.comments[0].text) == ("Jo Roth", "Al Roth, Al Roth and Jo Roth")
    with pytest.raises(PbnkitError, match="only once"):
        rename_players([], {"Ann": "A", "ann": "B"})


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        (Comment("Rose Okafor,tlee", form="pw"), "Player2,Player3"),
        (Comment("Rose Okafor,tlee", form="pn"), "Player2,Player3"),
        (Comment("Okafor: well played"), "Player2: well played"),
        (Comment("Okafor: well played", form=";"), "Okafor: well played"),  # a heading, for all we know
    ],
)
def test_strangers_are_found_in_lists_of_names_and_in_chat(comment, left):
    (hidden,) = anonymise([Record(board="1", players={"N": "x12"}, comments=(comment,))])
    assert hidden.comments[0].text == left


def test_one_name_is_counted_in_the_singular():
    with pytest.warns(UserWarning, match=r"replaced 1 name\."):
        list(anonymise([Record(players={"N": "Rose Okafor"})]))


@pytest.mark.parametrize(
    ("old", "text", "elsewhere", "at_the_table"),
    [
        ("Hamman", "Hammans lead, HammanRule", "Ns lead, NRule", "Ns lead, NRule"),
        ("Michael", "Michaels by michael", "Michaels by N", "Michaels by N"),
        ("Jacoby", "a Jacoby transfer", "a Jacoby transfer", "a N transfer"),
        ("Rose", "Rose rose, Roses", "N rose, Roses", "N N, Roses"),
        ("Wu", "Wu", "Wu", "N"),
        ("Bob", "Bob", "N", "N"),
        ("Grant", "grant, Grants", "N, Ns", "N, Ns"),
        ("King", "King: the King", "King: the King", "King: the King"),
        ("Jack King", "Jack King, jack king", "N, jack king", "N, jack king"),
        ("A King", "A King", "A King", "A King"),
        ("Al Roth", "Al - Roth, Al\nRoth, Al -- Roth", "N, Al\nRoth, Al -- Roth", "N, Al\nRoth, Al -- Roth"),
    ],
)
def test_renaming_changes_a_word_only_where_it_is_surely_the_name(old, text, elsewhere, at_the_table):
    records = [Record(players=players, comments=[{"text": text}]) for players in ({}, {"S": old})]
    assert [each.comments[0].text for each in rename_players(records, {old: "N"})] == [
        elsewhere,
        at_the_table,
    ]


@pytest.mark.parametrize(
    ("word", "label"),
    [
        ("Long77", "Player1"),
        ("MrsLong", "Player1"),
        ("longmary", "Player1"),
        ("lmary", "Player1"),
        ("Marys", "Player1"),
        ("along", "along"),
        ("summary", "summary"),
        ("fanofgerard", "Player2"),
        ("gerardine", "Player2"),
        ("Michaels", "Michaels"),
        ("Van", "Player2"),
        ("van", "van"),
        ("The", "The"),
        ("J", "J"),
        ("Dax", "Dax"),
        ("West7", "West7"),
        ("Michael West", "Player3"),
        ("west, michael", "west, Player3"),
    ],
)
def test_words_that_hold_a_name_and_words_that_do_not(word, label):
    assert comment(word, "Mary Long", "Gerard van Dax", "Michael West", "J the Fox") == label


def test_a_source_loses_its_folders_and_an_empty_archive_gets_no_warning(recwarn):
    assert list(anonymise([])) == [] and not recwarn
    records = [Record(source=r"C:\Ann\a.pbn:1"), Record(source="ann/b.pbn")]
    assert [each.source for each in anonymise(records)] == ["a.pbn:1", "b.pbn"]


def test_all_of_a_records_text_is_searched():
    text = "by Okafor"
    fields = dict.fromkeys(("event", "site", "room"), text) | {
        "tags": {"Info": text},
        "unknown": {"a": [text]},
    }
    fields |= {name: [{"text": text, "form": "%"}] for name in ("header", "comments", "trailer")}
    (hidden,) = anonymise(
        [Record(players={"N": "Okafor"}, tables={"T": (f'"{text}, for the lead"',)}, **fields)]
    )
    assert dumps([hidden], "json").count("by Player1") == 9


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Count winners: nine", "Count winners: nine"),
        ("Answer: no", "Answer: no"),
        ("Gavin: hi\nGavin: bye", "Gavin: hi\nGavin: bye"),
        ("GAVIN: hi", "Player2: hi"),
        ("Gavin W: hi Gavin", "Player2: hi Gavin"),
        ("gavin: hi Gavin", "Player2: hi Player2"),
    ],
)
def test_a_speaker_is_told_from_a_heading(said, left):
    (hidden,) = anonymise([Record(players={"N": "x12"}, comments=[{"text": said}])])
    assert hidden.comments[0].text == left


def test_only_a_part_of_three_letters_or_more_is_a_name_in_a_handle():
    assert comment("ok, akq, Tom", "TomOk7akq") == "ok, akq, Player1"


def test_a_match_keeps_its_rooms_whatever_anybody_is_called():
    tables = [Record(room=room, players={"N": f"Ann {room}"}) for room in ("Open", "Closed", "Ann's")]
    assert [each.room for each in anonymise(tables)] == ["Open", "Closed", "Player's"]


def test_a_bridge_term_inside_a_handle_names_nobody():
    said = "Open a notrump, or splinter over it, says "
    handles = "open1nt", "k7notrump", "splinter06", "Eszter2over1"
    assert comment(f"{said}open1nt to Eszter", *handles) == f"{said}Player1 to Player4"
