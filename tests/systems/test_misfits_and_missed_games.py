"""Hands from random boards that need care to find their fit or their game. They are model-labelled."""

import pytest

import pbnkit
from pbnkit.systems.system_files import shipped_system
from tests.systems.bidding_faults import calls_made
from tests.systems.explanations import untruths

CALLS = """\
sayc .A54.QJT.AJT8763      3C   1S P 2C P 2S P
sayc K865..8532.AQJ97      1S   1C 1H P
sayc T9632.J7.A3.Q532      3S   1C 2D X P 3H P
sayc 942.865.J2.J9865      3S   1D 2D 3D P P X P
sayc A5.Q.AQT64.AQ653      4C   1D 2H P 3H
sayc A32.6.KT7.KJT872      3NT  2D P 3D 3H P
sayc .A2.KQ8765432.A7      5D   1D P 1S P 3D P 3H P
sayc 7.843.432.KJT632      4D   1D 1H P 3H 3S P
sayc 6.Q3.AQ75.QJT873      3D   1S 2C 2S X P
sayc A7.AKT87.AKQ64.6      4H   3C X 4C P P
sayc .AJ8.K982.QT8654      2C   1C X 1S X
sayc AKQ63.A.AT.KT765      3NT  2C P 2D P 2S P 3C X
sayc KT842.AJ974.J75.      2H   1C P 1S P 2C P
sayc A92.2.AK65.AK653      3NT  1S 2C P 2H P
sayc K965.K852.A3.T82      4H   1S P P X 2C 2H P 3H P
sayc KQ3.AKQJ76.K82.Q      4H   1H 3S P P
sayc AKT.73.AQ9543.T7      5D   2H X 3H
sayc AKQJ83.AQT5.A72.      X    3C 4S 5C P P
sayc AJ.AKJ7.KJ854.K4      3NT  1D 3C P P X P 3S P
sayc J.AJ5.A2.AKQ9873      4C   2S X P 3D P
sayc AT64.A.J9.AKQJ75      X    1C 3H P 4H
sayc 6.AQ4.AKQJ5.KJT8      X    1D P 1NT 3S
sayc 3.AQT82.Q93.AK76      X    1C 4S
sayc T75.AK52.52.AQ64      X    1C 2S X 3S P P
sayc AKQ63..A2.AKQJT5      X    3D
sayc KJ4.K3.8752.AQ75      3D   2D 2H P
sayc 8.KJ98762.Q93.A3      3H   1D 2S
sayc 93.AQ92.9876.AT6      4H   1S 3D P P X P
sayc 4.9.AKJ63.AQJ952      2D   1C 1H P 1S
sayc AT9765.A54..AQ86      4S   1S 3D 3NT P
sayc 73..AT86432.AJ32      5D   1NT P
sayc .KJT73.KQ854.AKQ      4H   1C 3S
sayc AQ3.AK9.4.AKJ843      5C   3S X P 4D P
sayc AQT75.K943.Q98.3      3D   1D P 1S P 2C P 2H X 3C P
acol 83.T52.AKQT764.7      3NT  1NT P
acol .Q974.AQ96543.82      2S   1NT P
acol T.Q3.932.AQJT764      3C   1NT 2S P
acol 6543.K3.KT42.JT6      2D   1D X 1S X P P
acol AQJ.A.K42.AQ8532      2D   1C 1D 1H P
"""


@pytest.mark.parametrize("line", CALLS.splitlines())
def test_the_hand_finds_its_fit_or_its_game(line):
    system, hand, call, *auction = line.split()
    assert pbnkit.bid(hand, " ".join(auction), system=system).call == call


@pytest.mark.parametrize(
    ("system", "auction"),
    [("sayc", "Pass Pass Pass 2S Pass Pass"), ("sayc", "1S 1NT Pass"), ("acol", "1S (2S) 4S")],
)
def test_the_explanations_are_true(system, auction):
    for board in pbnkit.deal(8, auction=auction, bid=True, system=system, seed=1):
        assert not [lie for made in calls_made(shipped_system(system), board) for lie in untruths(made)]
