"""The duplicate score of one board (Law 77)."""

from functools import lru_cache

from pbnkit.model.calls import Contract
from pbnkit.model.seats import Seat, Vulnerable


def trick_points(contract: Contract) -> int:
    """What the tricks bid are worth: the points that count towards game."""
    return (contract.level * _trick_value(contract) + 10 * (contract.strain == "NT")) << contract.doubled


def overtrick_points(contract: Contract, vulnerable: bool, overtricks: int) -> int:
    return overtricks * ((200 if vulnerable else 100) * contract.doubled or _trick_value(contract))


def slam_bonus(contract: Contract, vulnerable: bool) -> int:
    return {6: (500, 750), 7: (1000, 1500)}.get(contract.level, (0, 0))[vulnerable]


def undertrick_points(contract: Contract, vulnerable: bool, down: int, *, before_1987: bool = False) -> int:
    """What the defenders score. Until 1987 the fourth and later undertricks cost no more than the second."""
    if not contract.doubled:
        return down * (100 if vulnerable else 50)
    if vulnerable:
        return (300 * down - 100) * contract.doubled
    return (200 * down - 100 + (0 if before_1987 else 100 * max(0, down - 3))) * contract.doubled


@lru_cache(maxsize=4096)
def declarer_score(contract: Contract, vulnerable: bool, tricks: int, *, before_1987: bool = False) -> int:
    """The score for declarer's side: negative when the contract fails."""
    over = tricks - 6 - contract.level
    if over < 0:
        return -undertrick_points(contract, vulnerable, -over, before_1987=before_1987)
    points = trick_points(contract)
    game = (500 if vulnerable else 300) if points >= 100 else 50
    insult = 50 * (min(contract.doubled, 1) if before_1987 else contract.doubled)
    return (
        points
        + game
        + insult
        + slam_bonus(contract, vulnerable)
        + overtrick_points(contract, vulnerable, over)
    )


def north_south_score(
    contract: Contract | None,
    declarer: Seat | None,
    vulnerable: Vulnerable | None,
    tricks: int | None,
    *,
    before_1987: bool = False,
) -> int | None:
    """North-South's score, or None where something that it needs is unknown."""
    if contract == "Pass":
        return 0
    if contract is None or not contract.level or declarer is None or vulnerable is None or tricks is None:
        return None
    score = declarer_score(contract, vulnerable.covers(declarer), tricks, before_1987=before_1987)
    return score if declarer.side == "NS" else -score


def _trick_value(contract: Contract) -> int:
    return 20 if contract.strain in ("C", "D") else 30
