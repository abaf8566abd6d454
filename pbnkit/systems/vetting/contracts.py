"""Objections to a contract, from one who sees all the cards but not how the finesses lie."""

from __future__ import annotations

from collections.abc import Iterator

from pbnkit.model.calls import Contract
from pbnkit.model.cards import MAJORS, SUITS, Strain
from pbnkit.systems.history import BID_AT, GAME_LEVELS, LastBid
from pbnkit.systems.vetting.partnership import Partnership


def contract_objections(
    contract: Contract, declaring: Partnership, defending: Partnership, *, is_given: bool
) -> Iterator[str]:
    """A contract that the lesson itself gives, such as a pre-empt, may be a little too high."""
    strain = contract.strain
    assert strain
    if strain not in declaring.tricks or _is_wrong_strain(contract, declaring):
        yield "the contract is in the wrong strain"
        return
    is_game = contract.level >= GAME_LEVELS[strain]
    shortfall = contract.tricks_needed - declaring.tricks[strain]
    if shortfall > (1.8 if is_given or contract.level == 1 else 0.5 if is_game else 1):
        yield "the contract is too high"
    if contract.level >= 6 and declaring.quick_losers(strain) > 7 - contract.level:
        yield "the slam is off two top tricks"
    elif contract.level >= 6 and _needs_luck(contract, declaring):
        yield "the slam needs too much luck"
    if is_game and not is_given and contract.level < 6 and _is_off_the_top(contract, declaring):
        yield "the game is off too many top tricks"
    if _misses_slam(contract, declaring):
        yield "a slam is missed"
    if _has_game(defending) or (_has_game(declaring) and not is_game):
        yield "a game is missed"
    if any(_could_outbid(defending, suit, contract) for suit in SUITS):
        yield "the defenders sell out"


def _is_wrong_strain(contract: Contract, side: Partnership) -> bool:
    strain, level = contract.strain, contract.level
    assert strain
    has_major_fit = any(side.fit(major) >= 8 for major in MAJORS)
    lost = max(side.tricks.values()) - side.tricks[strain]
    if strain is Strain.NT:
        is_open = not all(
            side.is_stopped(suit) and side.fit(suit) > 4 and side.shorter(suit) for suit in SUITS
        )
        return lost > 2.2 or (level >= 2 and is_open) or (2 <= level <= 5 and has_major_fit)
    if side.fit(strain) == 7 and (level >= 4 or (level == 3 and side.longer(strain) < 6)):
        return True
    suits_no_trump = side.tricks[Strain.NT] >= 9 or side.has_every_suit_stopped
    if level == 5 and (strain in MAJORS or has_major_fit or suits_no_trump):
        return strain not in MAJORS or side.quick_losers(strain) < 2
    return lost > 1


def _is_off_the_top(contract: Contract, side: Partnership) -> bool:
    assert contract.strain
    return contract.strain is not Strain.NT and side.quick_losers(contract.strain) > 7 - contract.level


def _needs_luck(slam: Contract, side: Partnership) -> bool:
    assert slam.strain
    if slam.level == 7 and any(side.shorter(suit) > 1 and "K" not in side.ranks(suit) for suit in SUITS):
        return True
    return slam.strain is not Strain.NT and side.slam_losers(slam.strain) > 7 - slam.level


def _misses_slam(contract: Contract, side: Partnership) -> bool:
    most = max(side.tricks.values())
    losers = min((side.slam_losers(suit) for suit in SUITS if side.fit(suit) >= 8), default=2)
    if contract.level >= 6:
        return contract.level == 6 and (most >= 13.1 or (side.hcp >= 32 and not losers))
    if contract.level > GAME_LEVELS[contract.strain or Strain.NT]:  # they have looked for one
        return most >= 12
    return most >= 11.3 or (side.hcp >= 29 and losers <= 1)


def _has_game(side: Partnership) -> bool:
    has_nine_trumps = any(side.fit(major) >= 9 for major in MAJORS)
    if side.hcp + has_nine_trumps >= 25 or (side.top_tricks >= 9 and side.has_every_suit_stopped):
        return True
    return any(tricks >= GAME_LEVELS[strain] + 5.8 for strain, tricks in side.tricks.items())


def _could_outbid(side: Partnership, suit: Strain, contract: Contract) -> bool:
    assert contract.strain
    level = LastBid(BID_AT[contract.level, contract.strain]).cheapest(suit)
    if side.fit(suit) >= max(level + 6, 9) and side.hcp >= 18:  # as many trumps as they need tricks
        return True
    return side.fit(suit) >= 8 and side.hcp >= 19 and side.tricks[suit] >= level + 6.3
