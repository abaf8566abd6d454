"""Slam bidding, and what follows no trump, the strong openings and the conventions."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: the system, a hand, its call, and the auction so far.
CALLS = """\
sayc  KQJ9742.K5.K2.K3   6S  1NT P 4C P 4NT P
sayc  KQ98765.93.KQ4.K   5C  2NT P 4C P 4D P
sayc  QJT43...AKQJT987   5NT 1S P
sayc  KQ842.A5.K42.963   5D  1D P 1S P 4S P
sayc  KT63.KT85.AT3.T3   6H  1H P 3H P 4C P 4D P 5D P
sayc  QJT543.7.AQT52.K   P   1S P 2NT P 4D P 4S P
sayc  6.QT97.AT852.Q64   P   1H P 2H P 4H P
sayc  KT65.A.AQ9842.J5   4D  1D P 3NT P
sayc  Q8.K84.KJT5.AKJ7   4H  1NT P 2C P 2D P 3D P 3NT P 4D P
sayc  K943.AK72.AQ8.A8   6H  2NT P 3D P 3H P 4NT P
sayc  KQJ7.53.KT3.AQ76   3H  1NT P 2C P 2S P
sayc  J752.AJ8.96.KQ97   4H  2NT P 3C P 3S P
sayc  KQ3.7.K83.QJ6532   4C  2NT P 3C P 3S P
sayc  A84.KJ.AJ43.Q652   4S  1NT P 2H P 2S P 4H P
sayc  A7.K85.AQ65.Q963   3H  1NT P 2D P 2H P 2NT P
sayc  KJ742.Q853.K4.96   2S  1NT P 2C P 2D P
sayc  KJ74.AQ85.Q432.6   4C  1NT 3C
sayc  KJ742.A85.K43.96   X   1NT P 2H 3C P P
sayc  984.87.6432.9632   3C  2C P 2D P 2H P
sayc  84.87.96432.9632   3S  2C P 2D P 2S P 3C P 3H P
sayc  T742.T82.T932.63   P   2C P 2D P 3NT P
acol+strong-twos  AK763.AKQ975.8.5  4NT 2H P 3H P
acol+benjamin     AQ.KJ6.AKQ.KQ754  4NT 2D P 3H P
acol+benjamin     83.J74.KQJ952.62  P
acol+multi        K853.Q972.5.J852  4H  2D P
acol+multi        KQJ842.85.943.62  2S  2D X P P
sayc+rkcb         KQ.KQJ74.AKQ2.K3  5H  1H P 3H P 4NT P 5D P
sayc+bergen       AJ642..A8763.AQ7  4S  1S P 3S P
sayc+support-doubles  K.AKT.KJ952.A754  X  1D P 1H 1S X 2S P P
acol  T762.AJ.AJ85.QT8   4S  1H P 1S P 3S P
two-over-one      6..AQT543.AKQJT5  3C  1H P 2D P 2S P
"""


@pytest.mark.parametrize("line", CALLS.splitlines())
def test_a_call(line):
    system, hand, made, *auction = line.split()
    assert pbnkit.bid(hand, " ".join(auction), system=system).call == Call(made)
