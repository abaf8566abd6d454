"""Bo Haglund's DDS, called with pbnkit's values.

Only its one-position call is used: that starts no threads, so a caller gets one core, and several threads
can call it at once.
"""

import ctypes
from collections.abc import Sequence
from ctypes import Structure, byref, c_char, c_int

from pbnkit.model.cards import STRAINS, SUITS, Card, Strain
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import DoubleDummy
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.solver.loading import borrowed_workspace, library

_VULNERABLE = (Vulnerable.NONE, Vulnerable.ALL, Vulnerable.NS, Vulnerable.EW)
_BEST_CARD, _BEST_CARDS, _EVERY_CARD = 1, 2, 3
_MOST_TRICKS = -1  # as a target
_EVEN_IF_FORCED = 1  # the mode that searches where only one card can be played, too


class _Position(Structure):
    """DDS numbers the ranks from 2 to 14, and a holding has those bits."""

    _fields_ = (
        ("trump", c_int),
        ("leader", c_int),
        ("trick_suits", c_int * 3),
        ("trick_ranks", c_int * 3),
        ("holdings", c_int * 16),
    )


class _Solution(Structure):
    _fields_ = (
        ("nodes", c_int),
        ("count", c_int),
        ("suits", c_int * 13),
        ("ranks", c_int * 13),
        ("equals", c_int * 13),  # the lower cards of the same sequence
        ("tricks", c_int * 13),
    )


class _Par(Structure):
    _fields_ = (("count", c_int), ("score", c_int), ("contracts", c_char * 10 * 10))


def solve(deal: Deal, declarers: Sequence[Seat], strain: Strain) -> list[int]:
    """Each declarer's tricks. Asking for several together shares the search."""
    _require_full(deal)
    found: list[int] = []
    with borrowed_workspace() as workspace:
        for declarer in declarers:
            guess = 7
            if found:  # the lead seldom makes a difference
                guess = found[0] if declarer.side == declarers[0].side else 13 - found[0]
            opening = _position(deal, strain, declarer.after())
            found.append(13 - _most_tricks(opening, 13 - guess, workspace))
    return found


def makes(deal: Deal, declarer: Seat, strain: Strain, tricks: int) -> bool:
    """Whether declarer takes at least so many tricks, from 1 to 13. It is quicker than counting them."""
    _require_full(deal)
    return not reaches(deal, strain, declarer.after(), (), 14 - tricks)


def reaches(hands: Deal, trump: Strain, leader: Seat, trick: Sequence[Card], target: int) -> bool:
    """Whether the side to play takes so many of the two or more tricks left. See `tricks_by_card`."""
    with borrowed_workspace() as workspace:
        return _reaches(_position(hands, trump, leader, trick), target, workspace)


def tricks_by_card(hands: Deal, trump: Strain, leader: Seat, trick: Sequence[Card]) -> dict[Card, int]:
    """For each card that can be played next, its side's tricks from this one on.

    `trick` has the cards on the table, which are no longer in `hands`. The caller answers for the
    position: given an impossible one, DDS writes dump.txt in the working directory. DDS keeps its
    transposition table while the hands change little, so the positions of a play are best asked in order.
    """
    return _scored(_position(hands, trump, leader, trick), _EVERY_CARD)


def best_cards(hands: Deal, trump: Strain, leader: Seat, trick: Sequence[Card]) -> Hand:
    """Those with the most in `tricks_by_card`. It is quicker, since the others are not counted."""
    return Hand.of(_scored(_position(hands, trump, leader, trick), _BEST_CARDS))


def _scored(position: _Position, wanted: int) -> dict[Card, int]:
    with borrowed_workspace() as workspace:
        solution = _search(position, _MOST_TRICKS, wanted, workspace)
    solved: dict[Card, int] = {}
    for index in range(solution.count):
        holding = (1 << solution.ranks[index] | solution.equals[index]) >> 2
        solved |= dict.fromkeys(Hand(holding << 13 * solution.suits[index]), solution.tricks[index])
    return solved


def _require_full(deal: Deal) -> None:
    if not deal.is_full:
        raise PbnkitError("double-dummy analysis needs four hands of thirteen different cards")


def _most_tricks(position: _Position, guess: int, workspace: int) -> int:
    """The tricks of the side to play. A right guess takes two searches."""
    least, most = 0, 13
    while least < most:
        target = min(max(guess, least + 1), most)
        if _reaches(position, target, workspace):
            least = target
        else:
            most = target - 1
    return least


def _reaches(position: _Position, target: int, workspace: int) -> bool:
    return bool(_search(position, target, _BEST_CARD, workspace).count)


def _position(hands: Deal, trump: Strain, leader: Seat, trick: Sequence[Card] = ()) -> _Position:
    position = _Position(trump.number, leader.number)
    position.holdings[:] = [(hand or Hand()).holding(suit) << 2 for hand in hands for suit in SUITS]
    for place, card in enumerate(trick):
        position.trick_suits[place], position.trick_ranks[place] = card.suit.number, card.rank + 2
    return position


def _search(position: _Position, target: int, wanted: int, workspace: int) -> _Solution:
    solution = _Solution()
    _check(library().SolveBoard(position, target, wanted, _EVEN_IF_FORCED, byref(solution), workspace))
    return solution


def dealer_par(table: DoubleDummy, dealer: Seat, vulnerable: Vulnerable) -> tuple[int, list[str]]:
    """North-South's par score, and its contracts in DDS's words: `3N-NS+1`, `5D*-E-2` or `pass`."""
    tricks, par = (c_int * 20)(*[table[seat][strain] for strain in STRAINS for seat in SEATS]), _Par()
    _check(library().DealerPar(tricks, byref(par), dealer.number, _VULNERABLE.index(vulnerable)))
    return par.score, [contract.value.decode() for contract in par.contracts[: par.count]]


def _check(status: int) -> None:
    if status != 1:
        message = ctypes.create_string_buffer(80)
        library().ErrorMessage(status, message)
        raise PbnkitError(f"the double-dummy solver failed: {message.value.decode()}")
