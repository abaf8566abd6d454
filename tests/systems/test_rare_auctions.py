"""Standard American after calls that are seldom made, or that it would not make itself."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: a hand, its call, and the auction so far.
CALLS = """\
K7.AQ75.KJ753.75  3D  after 1D P 1H P 2NT P
KQ7.A7.AK75.Q753  3NT after 1D P 1H P 2NT P 3D P
K7.75.K75.AQJ753  3NT after 1C P 1H P 2C P 3D P
K75.Q75.A75.KJ75  3H  after 1C P 1H P 1NT P 2S P
75.AK753.KQ75.J7  4H  after 1H P 1S P 2D P 4C P
K75.A75.J753.753  4S  after 1S P 2S P 4D P
K753.7.A753.7532  4S  after 1S P 2S P 3NT P
AQ7.KJ7.KQ75.753  4H  after 1NT P 2C P 2D P 4C P
75.7.Q75.KQJ7532  4D  after 3C P 3D P
7.AKJ7532.75.753  6H  after 3H P 5H P
KQT7.7.AK75.Q753  X   after 2H P P X P 2S
75.AQ75.K75.K753  X   after 1D P 1H 1S P P
KQT7.AQ753.K7.75  X   after 1H P 2C 2S
AQ75.7.KJ75.Q753  X   after 1H X P P 1S
AQ7.KJ7.A75.KQT7  X   after 1NT X P P 2C
KQ753.AJ75.7.753  3C  after 1NT 2D P 2NT P
7.KJ753.KJ753.75  4D  after 1S 2S P 3S P
75.7.KJ753.KQ753  2NT after 1S P 2S P P
KJ75.75.A753.753  3C  after 2H 2NT P
KQ75.75.753.A753  P   after 1H 2D X P 3C P
QJT7.AK75.753.75  X   after 1S P 2S P 3S P 4S
753.AKJT9.75.A75  X   after 1C P 1H P 1NT P 3NT
7.AQJ753.K75.K75  4H  after 3S P P
AQ75.7.KQ75.AQ75  X   after 2H P 2NT
AQT753.KJ75.K7.7  P   after 1C 1S
AKQJ.75.73.KJ753  1S  after 1H
Q7.KQT75.KQ7.AJ7  1H  after 1D
75.AJ75.K753.Q75  2NT after 1NT 2H P
AKQ.KJ7532.AKQ.A  5H  after 2C P 2NT P 3H P 4H P
KJ75.A7..9765432  X   after 1H P 3H P 4NT P 5D
KQ75.75.AJ75.Q75  4S  after 1D P 1S P 2S P 3NT P
KQ75.75.AQ75.K75  4S  after 1D P 1S P 2S P 3D P
AQ753.75.K75.KJ7  3D  after 1S P 2D P 2S P 3C P
KQJ753.75.75.Q75  4C  after 1D 2S P 3C P
K75.75.AQ753.Q75  2S  after 1C 1D 1H 1S P
AQ7.AKJ7.KQ75.75  X   after 1C X P 1S 2C
7.AKJ753.AK7.KQ7  4H  after 3S X P 4C P
"""


@pytest.mark.parametrize("line", CALLS.splitlines())
def test_a_call_in_a_rare_auction(line):
    hand, made, *auction = line.replace("after", "").split()
    assert pbnkit.bid(hand, " ".join(auction)).call == Call(made)
