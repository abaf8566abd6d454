"""Close decisions that turn on aces and short suits."""

import pytest

import pbnkit
from pbnkit import Call


# Model-labelled.
@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [
        pytest.param("A874.A62.A32.A52", "1C 1NT 2D 2NT P", "3NT", id="aces accept"),
        pytest.param(".KJT764.A95.K963", "1H 1S 2H 4S", "5H", id="a void bids on"),
        pytest.param("A873..A94.AQT654", "1H 2C 2H 3C 3H", "5C", id="a void makes a minor game"),
        pytest.param("AT.Q942.4.AK6532", "1D P 2C P 4C P 4S P 5C P", "6C", id="a singleton makes a slam"),
        pytest.param("J76.J7.AT83.AQ94", "1H 1S 4H", "4S", id="support over their game"),
        pytest.param("KQT98.A975.AQ.K6", "1S P 1NT 3C", "3NT", id="no room to invite"),
        pytest.param("AJ732.J8.K93.AK9", "1NT 2C P 2D", "2S", id="a fifth spade after 1NT"),
        pytest.param("AKJT652.KQ4.65.5", "P 1D", "4S", id="game opposite a passed hand"),
    ],
)
def test_a_close_decision(hand, auction, call):
    assert pbnkit.bid(hand, auction).call == Call(call)
