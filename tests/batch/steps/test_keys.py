import pytest

from pbnkit import PbnkitError, Record, set_values, shuffle, sort, split_by
from pbnkit.model.record import Note

TAGS = {
    "Result": "tricks",
    "Auction": "calls",
    "Play": "cards",
    "Note": "notes",
    "ScoreTable": "results",
    "OptimumResultTable": "double_dummy",
    "DoubleDummyTricks": "double_dummy",
    "OptimumScore": "par",
    "ParContract": "par",
    "CalledCards": "called_cards",
    "PartialHands": "partial",
    "VugraphResult": "summary",
    "Dealer": "dealer",
}


@pytest.mark.parametrize(("tag", "field"), TAGS.items())
def test_unread_text_goes_with_its_field_by_either_name(tag, field):
    record = Record(board="1", tags={tag: "junk", "Round": "1"}, tables={tag: ("junk",)})
    for name in (tag, field):
        assert list(set_values([record], {name: " "})) == [Record(board="1", tags={"Round": "1"})]


@pytest.mark.parametrize(
    ("name", "value", "fields"),
    [
        ("HomeTeam", "A", {"teams": {"home": "A"}}),
        ("teams.home", "A", {"teams": {"home": "A"}}),
        ("VisitTeam", "A", {"teams": {"visitors": "A"}}),
        ("teams.visitors", "A", {"teams": {"visitors": "A"}}),
        ("north", " Ann ", {"players": {"N": "Ann"}}),
        ("players.W", "Ann", {"players": {"W": "Ann"}}),
        ("session", 2, {"tags": {"Session": "2"}}),
        (" My_Tag2", "x", {"tags": {"My_Tag2": "x"}}),
        ("date", "2027.03.??", {"date": "2027.03.??"}),
        ("date", "2027", {"date": "2027.??.??"}),
        ("Result", "9", {"tricks": 9}),
        ("CalledCards", "2 E lowest", {"called_cards": [{"trick": 2, "seat": "E", "kind": "lowest"}]}),
    ],
)
def test_what_is_set_can_be_removed(name, value, fields):
    (record,) = set_values([Record(board="1")], {name: value})
    assert record == Record(board="1", **fields)
    assert list(set_values([record], {name: None})) == [Record(board="1")]


@pytest.mark.parametrize(("field", "left"), [("calls", "play"), ("cards", "auction")])
def test_notes_go_with_the_calls_or_cards(field, left):
    record = Record(calls=["1S"], cards=["S2"], notes=[Note("auction", 0, True), Note("play", 0, True)])
    assert [note.period for note in next(set_values([record], {field: None})).notes] == [left]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"evnt": "x"}, "^`set`: 'evnt' is no JSON key.*event"),
        ({"unknown": "x"}, "a tag of your own starts with a capital letter$"),
        ({"Result": 1, "tricks": 2}, "^`set`: give each key only once$"),
        ({"tricks": "14"}, "^`set` tricks: .*13"),
        ({"CalledCards": "2 Q lowest"}, "^`set` CalledCards: "),
        ({"dealer": "Q"}, "^`set` dealer: .*Q"),
    ],
)
def test_a_bad_setting_is_refused(values, words):
    with pytest.raises(PbnkitError, match=words):
        list(set_values([], values))


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("room", ["Open", "Closed"]),
        ("event", ["Final", "Open", "round 02", "Round 10"]),
        ("dealer", list("NESW")),
        ("tricks", [0, 9, 10]),
        ("date", ["9 March 2027", "2027.10.01"]),
    ],
)
def test_each_key_has_its_own_order_and_the_unknown_comes_last(key, values):
    records, blank = [Record(**{key: value}) for value in values], Record(board="1")
    with pytest.warns(UserWarning, match=f"`sort` put last what has no {key}"):
        assert list(sort([blank, *records[::-1]], key)) == [*records, blank]
    with pytest.warns(UserWarning, match=f"has no {key}"):
        assert list(sort([blank, *records], f"-{key}")) == [*records[::-1], blank]


def test_only_a_single_value_can_order_or_split():
    with pytest.raises(PbnkitError, match=r"^`sort` cannot go by calls; choose from event, site, date"):
        list(sort([], "calls"))
    with pytest.raises(PbnkitError, match=r"^`split_by`: 'evnt'"):
        list(split_by([], "evnt"))
    assert list(dict(split_by([Record(event="A  B"), Record(event="A B")], "event"))) == ["A B"]


def test_mere_text_is_given_no_value_but_can_lose_one():
    text = Record(trailer=[{"text": "Welcome"}])
    assert list(set_values([text], {"event": "Final"})) == [text]
    assert list(set_values([text], {"trailer": None})) == [Record()]


def test_only_a_seed_repeats_a_shuffle():
    boards = [Record(board=number) for number in range(1, 21)]
    orders = [tuple(each.board for each in shuffle(boards, seed)) for seed in (None, None, 1, "1", 2)]
    assert orders[2] == orders[3] and len(set(orders)) == 4
