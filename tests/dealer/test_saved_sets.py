from collections import Counter

import pytest
from msgspec.structs import replace

import pbnkit
from pbnkit.dealer.options import DealOptions
from pbnkit.dealer.saved_sets import _Asked

LESSON = (
    'case = [{name = "Weak", count = 3, north = "0-7 hcp"}, {name = "Strong", count = 1, north = "18+ hcp"}]'
)
ASKED = {
    "lesson_text": LESSON,
    "south": "balanced",
    "seed": "a",
    "drop": [2],
    "note": {1: 'A "b"\x7f', 3: "c"},
}


def deals(boards):
    return [board.deal for board in boards]


def bare(boards):
    return [replace(board, header=()) for board in boards]


def saved(**asked):
    """As a later release would find it: its seed deals other cards."""
    return pbnkit.deal(**asked).saved_text().replace('seed = "a"', 'seed = "b"')


@pytest.mark.parametrize(
    "asked",
    [
        ASKED | {"title": "Week 3", "date": "2027-03-09"},
        {"scenario": ["stayman", "weak-twos"], "count": 3, "dealer": "E", "rotate": "each", "answers": True},
        {"system_text": 'extends = "acol"', "auction": "1NT", "count": 2, "lead": True, "first_board": 7},
        {"script_text": "hcp(north) > 19", "count": 70},
    ],
)
def test_a_saved_set_gives_its_very_boards_from_python_and_the_command(run, file, asked):
    asked = asked | {"seed": "a"}
    path = file("set.toml", saved(**asked))
    assert bare(pbnkit.deal(lesson=path)) == bare(pbnkit.deal(**asked))
    assert deals(pbnkit.loads(run("deal", "--lesson", path).out)) == deals(pbnkit.deal(**asked))
    fresh = deals(pbnkit.loads(run("deal", "--lesson", path, "--fresh").out))
    assert len(fresh) == len(deals(pbnkit.deal(**asked))) and not set(fresh) & set(
        deals(pbnkit.deal(**asked))
    )


def test_it_opens_when_its_scenario_is_gone_and_its_system_bids_otherwise():
    asked = {"scenario": "stayman", "count": 2, "bid": True, "seed": "a"}
    text = saved(**asked).replace('"stayman",', '"gone",').replace("[set]\n", '[set]\nsystem = "acol"\n')
    assert "gone" in text and bare(pbnkit.deal(lesson_text=text)) == bare(pbnkit.deal(**asked))


def test_the_stored_sample_keeps_opening(request):
    boards = list(pbnkit.deal(lesson=request.config.rootpath / "tests/stored/saved-set.toml"))
    assert [(board.board, board.calls[0], board.comments[-1].text) for board in boards[1:]] == [
        ("2", "1NT", "Count your tricks")
    ]


def test_fresh_boards_are_of_the_same_kinds_without_the_notes():
    boards = list(pbnkit.deal(8, lesson_text=saved(**ASKED), fresh=True, south="5 clubs"))
    assert Counter(board.tags["HandType"] for board in boards) == {"Weak": 6, "Strong": 2}
    assert all(
        pbnkit.evaluate("balanced, 5 clubs", board.deal.south) and not board.comments for board in boards
    )


def test_its_deals_can_be_bid_turned_and_dropped():
    text = saved(**ASKED, rotate="each")
    assert bare(pbnkit.deal(lesson_text=text, bid=True, rotate=1)) == bare(
        pbnkit.deal(**ASKED, bid=True, rotate=1)
    )
    before, after = (list(pbnkit.deal(lesson_text=text, drop=drop)) for drop in ([], [3]))
    assert [old == new for old, new in zip(bare(before), bare(after), strict=True)] == [
        True,
        True,
        False,
        True,
    ]
    assert after[2].tags == before[2].tags and not after[2].comments


@pytest.mark.parametrize("words", [("-n", 2), ("--seed", 1), ("--north", "5 hcp"), ("--dealer", "W")])
def test_what_would_need_other_deals_is_refused(run, file, words):
    done = run("deal", "--lesson", file("set.toml", saved(**ASKED)), *words)
    assert (done.status, done.out) == (2, "") and "add --fresh" in done.err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[set]\n", '[set]\nscript = "a.dlr"\n', "no key `script`"),
        ("[set]\n", '[set]\new_system = "mine.toml"\n', "no system 'mine.toml'"),
        ('record = "{', 'record = "{{', "board 1 is damaged"),
        (r"\"board\":\"2\"", r"\"board\":\"3\"", "board 2 is missing"),
    ],
)
def test_a_damaged_file_is_refused_and_a_text_names_no_file(file, monkeypatch, old, new, words):
    monkeypatch.chdir(file("mine.toml", 'extends = "sayc"').parent)
    with pytest.raises(pbnkit.PbnkitError, match=words):
        pbnkit.deal(lesson_text=saved(**ASKED).replace(old, new))


def test_every_option_that_shapes_a_set_is_saved():
    files, own_place = {"lesson", "script"}, {"note"}
    of_the_run = {"fresh", "show_seed", "max_tries", "on_remark", "double_dummy", "jobs", "scheduler"}
    assert (
        set(DealOptions.__struct_fields__) - set(_Asked.__struct_fields__) == files | own_place | of_the_run
    )


def test_the_command_saves_a_set_in_a_toml_file_and_opens_it_again(run):
    assert run("deal", "-n", "3", "--seed", "a", "--note", "2=Look", "-o", "week.toml").status == 0
    opened = pbnkit.loads(run("deal", "--lesson", "week.toml").out)
    assert bare(opened) == bare(pbnkit.deal(3, seed="a", note={2: "Look"}))
    assert "is also an input" in run("deal", "--lesson", "week.toml", "-o", "week.toml").err
    assert "give --double-dummy when" in run("deal", "--double-dummy", "-o", "solved.toml").err


def test_far_too_many_boards_are_refused_before_they_are_dealt(run):
    assert "save fewer boards" in run("deal", "-n", "1000000000", "-o", "week.toml").err
