"""Our side's calls when they come in, and after partner's pre-empt."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: a hand, its call, and the auction so far.
CALLS = {
    "a limited hand stays limited": """
        K986.AKT63.Q973.  P   1D 2C 2H 3C P P 3D P P 4C P P 4D P
        7.KJ832.Q8432.73  P   1H 1S 4H 4S P P
        QJ.KJT6.KT6.6543  P   1C 1D 1H 2C 2H P P 3D 3H P P 4D P P
        T963.3.J7.KQ8752  P   1H 1S 2D 3S P P 4H
        KT86.K9.K83.T952  P   1C P 1S P 2S P P X P 3H
    """,
    "a competing bid is not raised": """
        A63.J7.54.A98732  P   1C 1D 2C P P 2D 3C 3D 4C P
    """,
    "a big fit goes on": """
        983.72.KJ843.Q73  3D  1D 1S P 2S P P
        KJ8..KJ98642.AJ4  5D  1H 2D P 3D 3H
        3.A972.K843.9732  5D  3D 3S
        J32.AKQJ9654.3.8  3H  1H P 1S 3C
        AQT98.3.AKJT98.3  3S  1D 1H 2C 3H
        32.AKJ942.6.A976  3H  1C P 1H 1S P P
    """,
    "good trumps double": """
        QJT8.7.AK84.A973  X   3H 4S
        KQT83.A72.4.KJ73  X   1D 1S P P X 2C
        KT973.K742.Q84.K  X   1C 2C X 2S P P
    """,
    "the negative double": """
        KJ3.72.Q843.K973  1NT 1H 1S
        3.AKJ72.AQJ84.Q3  3D  1H 1S X P
        832.AQT.KQ4.AQJ3  2S  1C 1S X P
        KJ83.72.Q843.Q73  P   1C 1H X P 1S P
        KJ83.72.A843.Q73  2S  1C 1H X P 1S P
        AQ92.T98.K743.T2  2S  1D 1H X P 1S 2C
        983.K2.AQ84.KJ73  3D  1C 1S X 2S P P X P
    """,
    "the reopening double": """
        KQJ2.KQ.AQ843.A9  1NT 1D P P 1S
        3.AQ72.AKJ84.KQ3  3H  1D 1S P P X P 2H P
        K7.7643.AKJ.AQJT  P   1C X P 1S X P 2H P
    """,
    "over their double": """
        K83.KQ2.AJ84.973  XX  1H X
        K83.KQ2.J984.Q73  2H  1H X XX 1S P P
        K83.K972.A843.73  P   1H X 2NT P 3H P
    """,
    "opposite a pre-empt": """
        K83.KQJ972.84.73  3S  2H P 2NT X
        QJ6.Q.KQT865.975  3NT 2D P 2NT P
        AKQ974.5.AK4.973  3S  3H P
        6.743.AKJ973.J96  3H  2D P 2H 3C
        A83.A72.A8432.K3  3NT 3C P
    """,
}


@pytest.mark.parametrize(
    "line",
    [
        pytest.param(line, id=f"{principle}: {line.strip()}")
        for principle, lines in CALLS.items()
        for line in lines.strip().splitlines()
    ],
)
def test_a_call_in_competition(line):
    hand, made, *auction = line.split()
    assert pbnkit.bid(hand, " ".join(auction)).call == Call(made)


@pytest.mark.parametrize(
    ("auction", "call"),
    [("1C 1H 1S 2H", "Pass"), ("P P 1C 1H 1S 2H", "Pass"), ("1C 1H 1S 2H P P 2S 3H", "X")],
)
def test_a_rule_can_ask_whether_i_have_passed_since_our_side_came_in(auction, call):
    text = 'title = "t"\n[[rules]]\nafter = "..."\ncalls = "X | i_passed, not partner_passed | Passed."'
    assert pbnkit.bid("A32.K32.Q32.K432", auction, system_text=text).call == Call(call)
