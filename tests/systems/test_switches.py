"""Switching conventions on, and setting the no-trump range."""

import re

import pytest

import pbnkit

DRURY = ("K83.A752.QJ72.82", "P P 1S P")
FLAT = "AQ7.K83.A943.J92"  # 14 points


def call(hand, auction="", system="sayc", **more):
    return pbnkit.bid(hand, auction, system, **more).call


def refusal(system):
    with pytest.raises(pbnkit.PbnkitError) as caught:
        pbnkit.check_system(system)
    return str(caught.value)


def test_every_way_to_switch_one_on(file):
    ours, on = file("ours.toml", 'extends = "sayc"'), file("on.toml", 'extends = "sayc"\non = ["Drury"]')
    copy = next(each.text for each in pbnkit.list_conventions() if each.name == "drury")
    mine = file("mine.toml", copy)
    assert call(*DRURY) != "2C"
    for system in (
        "sayc+drury",
        "SAYC + rkcb + Drury",
        f"{ours}+drury",
        on,
        f"{ours}+{mine}",
        f"sayc+{mine}",
    ):
        assert call(*DRURY, system) == "2C", system
    assert call(*DRURY, system_text='extends = "sayc+drury"') == "2C"


def test_a_text_names_no_file(file):
    mine = file("mine.toml", 'about = "Nothing."')
    with pytest.raises(pbnkit.PbnkitError, match="no convention"):
        pbnkit.check_system(system_text=f"extends = 'sayc'\non = ['{mine}']")


def test_a_file_with_a_plus_in_its_name_is_that_file(file):
    assert call(*DRURY, str(file("ours+rkcb.toml", 'extends = "sayc+drury"'))) == "2C"


def test_a_lesson_names_conventions():
    lesson = 'system = "sayc+texas"\nstart = "1NT Pass 4D"'
    assert all(board.deal["S"].length("H") >= 6 for board in pbnkit.deal(2, lesson_text=lesson, seed=1))


def test_off_takes_out_a_convention_with_its_words():
    advice = pbnkit.bid(
        "K983.A75.QT72.82", "1S P 3S P 4NT P", system_text='extends = "two-over-one"\noff = ["rkcb"]'
    )
    assert (advice.call, advice.reason) == ("5D", "One ace.")


def test_an_added_convention_takes_the_place_of_the_systems_own():
    asking = ("AQ983.K75.Q72.82", "1C P 1S P 1NT P")
    assert [call(*asking, name) for name in ("two-over-one", "two-over-one+checkback")] == ["2D", "2C"]


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("acol+multi+benjamin", "benjamin and multi both want the 2D opening"),
        ("sayc+rkcb+rkcb-3014", "rkcb and rkcb-3014 both want"),
        ("sayc+1nt=12-14+1nt=14-16", "both want the 1NT opening"),
        ("acol+bergen", "bergen needs five-card majors"),
        ("holzman+landy", "1922"),
        ("sayc+drewry", "did you mean drury?"),
        ("drury", "as in sayc+drury"),
        ("sayc+1nt=strong", "write it as 1nt=14-16"),
        ("sayc+1nt=17-15", "lowest first"),
        ("sayc+1nt=10-18", "two to four points"),
    ],
)
def test_refusals(system, words):
    assert words in refusal(system)


def test_a_range_is_refused_where_the_opening_would_ignore_it(file):
    own = 'extends = "sayc"\n[[rules]]\nafter = ""\ncalls = "1NT | 16-18 hcp, balanced"'
    assert "the range cannot be set" in refusal(f"{file('ours.toml', own)}+1nt=14-16")


def test_a_system_of_ones_own_is_lent_the_terms_and_words_of_a_convention_but_no_numbers(file):
    bare = file("bare.toml", '[[rules]]\nafter = ""\ncalls = "1NT | 12-14 hcp, balanced | Weak. | @1nt"')
    assert call("KQ8752.K5.AJ2.82", "1NT P", f"{bare}+texas+rkcb+splinters") == "4H"
    assert "checkback needs numbers that this system lacks" in refusal(f"{bare}+checkback")


def test_the_opponents_term_never_replaces_ours_whatever_its_letter(file):
    theirs = file("theirs.toml", 'extends = "sayc"\non = ["multi"]\n[terms]\n"fair(y)" = "13 y"')
    assert call("KJ8752.85.Q72.82", ew_system=theirs) == "2S"


def test_the_card_lists_clashes_and_systems(run):
    card = {each.name: each for each in pbnkit.list_conventions()}
    assert card["multi"].clashes == ("benjamin", "strong-twos")
    assert "acol" in card["multi"].systems and "acol" not in card["drury"].systems
    assert all(each.title and each.about in run("systems").out for each in card.values())
    assert run("systems", "drury").out == card["drury"].text
    systems = {each.name: each for each in pbnkit.list_systems()}
    assert "rkcb" in systems["two-over-one"].conventions and systems["acol"].no_trump == "12-14"


@pytest.mark.parametrize(
    "switches",
    [
        "bergen+checkback+drury+inverted-minors+landy+lebensohl+multi+rkcb-3014+smolen+support-doubles+texas",
        "benjamin+splinters",
    ],
)
def test_every_rule_reads(switches):
    from pbnkit.systems.system_files import shipped_system

    system = shipped_system(f"sayc+{switches}")
    system.check()
    assert all(rule.says.endswith(".") for table in system.own_tables for rule in table.rules)


@pytest.mark.parametrize("system", ["sayc+1nt=14-16", "sayc+1nt=12-14", "acol+1nt=15-17", "acol+1nt=10-12"])
def test_balanced_hands_are_told_their_own_range(system):
    low, high = map(int, system[-5:].split("-"))
    for points in range(12, 20):
        (board,) = pbnkit.deal(1, north=f"{points} hcp, shape(3343)", seed=points)
        advice = pbnkit.bid(board.deal["N"], "", system)
        assert (advice.call == "1NT") == (low <= points <= high)
        if advice.call == "1D":
            advice = pbnkit.bid(board.deal["N"], "1D P 1S P", system)
        if advice.call != "Pass":
            ends = [int(each) for each in re.findall(r"\b1\d\b", advice.reason)]
            assert advice.call.endswith("NT") and ends[0] <= points <= ends[-1], advice


def test_responses_follow_the_range():
    ten = "K83.Q72.KJ94.J82"
    assert [call(ten, "1NT P", f"sayc+1nt={each}") for each in ("12-14", "14-16", "16-18")] == [
        "Pass",
        "2NT",
        "3NT",
    ]
    assert call(ten, "1D P 1H P 1NT P", "sayc+1nt=12-14") == "3NT"
    assert call(FLAT, system_text='extends = "sayc"\n[numbers]\nnt_min = 14\nnt_max = 16') == "1NT"
