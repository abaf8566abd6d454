"""Standard American when the opponents open: overcalls, doubles, two-suiters, balancing and the answers."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: a hand, its call, and the auction so far.
CALLS = """\
K4.Q73.962.AQ742  P   after 1D
876532.AK.5.JT42  P   after 1D
KJ5.Q42.AJ62.K42  P   after 1S
KJ97.AQ73.AQT62.  X   after 1C
A6.AQ72.A9.Q9862  1NT after 1H
KQT87.J.Q4.Q9863  1S  after 1H
AKJT84.A3.962.42  2S  after 1D P 1S
AQJ84.73.K96.742  2S  after 1H P 2H
A2.J97653.KQ4.K3  P   after 2S
AQ4.AQ3.KQJ2.KJ4  X   after 2H
KJ4.A73.KQ62.J42  2NT after 2S P P
AQJ84.KQJ73.6.A2  4D  after 3D
4.3.AKJ962.AQJ42  4NT after 2H
4.AKJ73.AQJ962.2  4NT after 4S
8432.73.J96.Q742  5C  after 4S 4NT P
4.AKJ73.AQJ962.2  5D  after 4S 4NT P 5C P
4.KJ97532.962.42  5H  after 4S X P
AKQJT4.73.962.42  X   after 1NT P 3NT
AQJ842.73.K62.42  2S  after 1NT 2C 2H P P
73.KQ972.532.853  2H  after 1D 1NT X
K4.AJ73.QT2.KJ42  X   after 1D 1S 1NT
K4.AJ73.Q62.KJ42  XX  after 1D 1S X
A4.J73.AK62.Q742  3C  after 1C 1S 2H
K9732.94.AQT.J82  1S  after 1C 1D P
A52.K7.J9.AQJ865  3NT after 1S 2C P 3C P
KQ84.AQJ73.96.42  2S  after 1C 1H P 2C P
KQT8.A73.962.J42  X   after 1D X 1S
842.732.963.9742  P   after 1H X XX
KQ63.KQ.Q954.J53  2D  after 1D X P
KQ84.73.AJ96.A42  3S  after 1H X P 2S P
QJ96.K986.975.A6  1S  after 1H P P X P
K843.A4.K32.QJ62  3S  after 1C P P 1S P
AQ84.732.A62.K42  2S  after 1H P 2H P P X P
Q.KJT6.KJ73.KT54  2H  after 1C 2C P
842.K3.AJ62.9742  5D  after 1C 2NT P 3D P 4D P
8432.73.J96.Q742  P   after 1C 2NT P 3D P 4D P
2.KJ986.KJ984.93  4D  after 1S 2S 3S 4C P
KJT84.QJT73.6.K2  2H  after 1D 2D X P P
J742.AT763.A8.KT  P   after 1NT
K42.732.96.KJ742  4S  after 1H X P 2C P 2S P
QT542.A54.3.K865  1NT after 1S X P
J8.3.AQ987.JT982  2D  after 1H X P
KJ84.73.A962.742  3S  after 1NT 2D 3C
"""


@pytest.mark.parametrize("line", CALLS.splitlines())
def test_a_call_after_their_opening(line):
    hand, made, *auction = line.replace("after", "").split()
    assert pbnkit.bid(hand, " ".join(auction)).call == Call(made)


def test_a_pass_with_opening_values_says_why():
    assert "wrong shape" in pbnkit.bid("K4.Q73.AJ96.K742", "1H").reason
