"""Calls on which a club teacher would insist. The hands are model-labelled."""

import pytest

import pbnkit


@pytest.mark.parametrize(
    ("system", "hand", "auction", "call"),
    [
        ("sayc", "AJ62.J5.96.AJT64", "1H P 1S P 2H P", "3H"),  # two trumps and 11 points only invite
        ("sayc", "AQ98.T9.Q83.T876", "1H P 1S P 2C P", "2H"),  # false preference keeps game in view
        ("sayc", "AKQ2.8.742.AQT64", "1C 1H 1NT P", "Pass"),
        ("sayc", "QJ9863.T7.QT.984", "1D 1H", "Pass"),
        ("sayc", "AKJT8.AK.AKJ4.63", "2C P 2D P 2S P 3D P", "4D"),
        ("sayc", "AKJ85.4.AQ72.K93", "1H 1S 2H 3H P", "4S"),
        ("sayc", "K4.72.3.AKQ98652", "1C P 2NT P 3C P 3NT P", "4C"),
        ("sayc", "KQJ3.52.AKT43.KJ", "1D 1S X P", "2NT"),
        ("sayc", "AQ2.K9.KT52.QJ43", "3D P", "3NT"),
        ("sayc", "Q8.A87.JT832.A96", "1S 2S 3S", "4H"),
        ("acol", "Q54.T4.J8743.AQ7", "1H P", "1NT"),
        ("sayc", "7.85.JT84.KQJ873", "2S 2NT P", "3NT"),
        ("sayc+drury", "AQ7542.T87..A643", "P P 1S P 2C P", "2D"),
        ("acol", "JT.8752.AQ3.AJ72", "1S P 2C P 2D P", "2NT"),
        ("acol", "K4.K854.AKT96.K2", "2S P", "2NT"),
        ("acol", "A.AK863.AT4.KJ93", "1H P 1S P 3C P 3H P", "4H"),
    ],
)
def test_the_call_is_the_one_that_is_taught(system, hand, auction, call):
    assert pbnkit.bid(hand, auction, system=system).call == call


def test_declining_an_invitation_to_slam_is_explained():
    north, south = "15 hcp, shape(any 4333)", "16 hcp"
    (board,) = pbnkit.deal(1, north=north, south=south, auction="1NT Pass 4NT Pass Pass", bid=True, seed=1)
    assert "decline the invitation" in {note.index: note.text for note in board.notes}[4]
