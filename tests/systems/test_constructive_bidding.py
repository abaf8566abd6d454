"""Openings, and the auctions after one of a suit when the opponents keep out."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: a hand, its call, and our side's calls so far.
SAYC = """\
AKQT9752.AK3.4.2  2C
Q.QJ7652.62.KQ43  P
94.AKJ87.KJ5.AJ5  2H  after 1S
8762.Q.Q8.JT8763  P   after 1H
AQ84.7.K3.AKJ962  2C  after 1H
K84.A73.Q62.Q983  1NT after 1C
84.KJ73.AQ.K9832  1NT after 1C 1S
AQ6432.AT62.K5.A  2H  after 1S 1NT
K98432.K.KJ75.AJ  2D  after 1S 1NT
AKJ84.A3.KJ62.J3  3D  after 1S 2S
AT743.5.AKJ3.K64  3C  after 1S 2S
T42.T95.K4.AQ843  3S  after 1S 2S 3H
95.J432.K4.AJT42  P   after 1C 1H 2H
AQ84.K73.62.Q983  2NT after 1D 1S 2S
KQJ5.T97.A4.Q754  4H  after 1H 1S 2D
AQ84.Q3.K962.983  3H  after 1H 1S 2H
3.KQJ98743.3.K96  4H  after 1D 1H 1S
Q4.Q8732.K.76532  1NT after 1D 1H 1S
AQJ842.K3.96.J83  3S  after 1D 1S 1NT
AKJ654.AT62.K9.3  2H  after 1D 1S 2D
84.AK3.962.AKJ83  3H  after 1S 2C 3C
Q3.QJ3.J962.J832  P   after 1S 1NT 3S
83.K73.QJ62.9832  P   after 1S 1NT 2NT
A5.KJT98.8.AKQT5  3S  after 1H 1S 2C 2S
QJ9542.3.A6.QJ95  3S  after 1S 2C 2S 2NT
A7.T87.KT87.A842  P   after 1S 2C 2S 2NT 3S
84.AK6.AK763.KQT  3H  after 1D 1H 2NT 3D
KT.A4.AQJT976.K4  4S  after 1D 1S 3D 3S
AJ76.95.AKQ2.T64  3NT after 1D 1H 1S 2C 2D 3D
AQJT93.A5.K43.J4  3S  after 1C 1S 2C 2D 2NT
KJ985.JT73.K.KT5  P   after 1D 1S 2D 2H 2S
KJ9532.J92.94.J2  P   after 1D 1S 2H 2S 3D
AQJT.AT85.AK.962  4H  after 1C 1H
"""
ACOL = """\
AQJT97642.2.4.AQ  4S  after 1S 1NT
AQT864.74.T.J753  2S  after 1H 1S 1NT
96.K94.QJ52.A873  3H  after 1H 2C 2H
K7.Q86.T92.KJ875  3H  after 1H 2C 3C
T8.K64.8752.QJT3  P   after 1H 2H 2NT
543.K964.T5.KT75  4H  after 1H 2H 3NT
QJ964.K72.K53.Q8  3D  after 1C 1S 2H
KQ3.AT5.QT982.J3  P   after 1NT 2NT
AT54.KQJ.7.T8763  3H  after 1H 1S 1NT
QT854.AQ7.QT95.K  3NT after 1C 1S 2C 2D 2NT
A.K75.T.AQJT9763  4C  after 1D 2C 2D
K7.6.J4.AKQJ8532  3C  after 1NT
"""
CALLS = [(system, line) for system, lines in (("sayc", SAYC), ("acol", ACOL)) for line in lines.splitlines()]


@pytest.mark.parametrize(("system", "line"), CALLS)
def test_a_textbook_call(system, line):
    hand, made, *ours = line.replace("after", "").split()
    assert pbnkit.bid(hand, " ".join(f"{call} P" for call in ours), system=system).call == Call(made)


@pytest.mark.parametrize("system", ["sayc", "acol"])
def test_a_two_in_fourth_seat_is_sound_and_its_raise_invites(system):
    hand = "KQJ973.A4.Q82.73"
    assert [pbnkit.bid(hand, passes, system=system).call for passes in ("", "P P P")] == ["1S", "2S"]
    answers = [pbnkit.bid(h, "P P P 2S P", system=system) for h in ("A84.KJ73.K96.832", "842.KJ73.Q96.J83")]
    assert [answer.call for answer in answers] == ["3S", "Pass"]


def test_a_light_opening_in_third_seat_needs_a_suit_worth_leading():
    assert [pbnkit.bid(hand, "P P").call for hand in ("J32.QJ8.T87.AKT9", "A.Q86.JT75.QJ974")] == [
        "1C",
        "Pass",
    ]


def test_a_pre_empt_needs_a_better_suit_when_vulnerable():
    assert [pbnkit.bid("KJ97652.83.Q7.62", vulnerable=who).call for who in ("None", "NS")] == ["3S", "2S"]


def test_acol_gives_the_true_reason_for_a_major_before_a_longer_minor():
    assert "before supporting a minor" in pbnkit.bid("KJ84.73.96.KJ832", "1C P", system="acol").reason


def test_without_weak_twos_fourth_seat_still_opens():
    text = 'extends = "sayc"\noff = ["weak-twos"]'
    assert pbnkit.bid("KQJ973.A4.Q82.73", "P P P", system_text=text).call == "1S"


@pytest.mark.parametrize("system", ["sayc", "acol"])
def test_the_rule_of_20_comes_before_a_weak_two(system):
    assert pbnkit.bid("AQJ973.4.K982.73", system=system).call == "1S"


def test_acol_raises_the_second_suit_with_four_rather_than_the_first_with_three():
    assert pbnkit.bid("J65.AT65.K5.QT73", "1S P 2C P 2H P", system="acol").call == "3H"
