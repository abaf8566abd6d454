"""Why a teacher would not hand out a board as it is bid."""

from __future__ import annotations

from collections.abc import Iterator

from pbnkit.model.calls import PASS, Contract
from pbnkit.model.deal import Hand
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import RIGHT, is_game
from pbnkit.systems.outlines import held_of
from pbnkit.systems.sides import Systems
from pbnkit.systems.vetting.contracts import contract_objections
from pbnkit.systems.vetting.partnership import Partnership

_LONGEST_CONTEST = 4  # calls other than Pass, after those that the lesson gives


def objections(board: Record, system: Systems, given: int) -> Iterator[str]:
    """The board has its whole auction. The first `given` calls are the lesson's own, and are not judged."""
    deal, dealer, declarer, contract = board.deal, board.dealer, board.declarer, board.contract
    if not (deal and dealer and declarer and contract):
        yield "the board is passed out"
        return
    hands = {seat: deal[seat] or Hand() for seat in SEATS}
    acts = [place for place, call in enumerate(board.calls) if call is not PASS]
    later = [place for place in acts if place >= given]
    if any(map(_is_freak, hands.values())):
        yield "a hand is a freak"
    bidders = {dealer.after(place) for place in acts}
    if any(_is_worth_a_bid(hands[seat]) for seat in SEATS if seat not in bidders):
        yield "a good hand never bids"
    if later and len({seat.side for seat in bidders}) == 2 and _is_hard_fought(contract, len(later)):
        yield "the contest goes on too long"
    if later or not contract.doubled:  # a lesson on doubling needs a bad contract
        we, they = (Partnership(hands[seat], hands[seat.after(2)]) for seat in (declarer, declarer.after()))
        yield from contract_objections(contract, we, they, is_given=not later)
    yield from _call_objections(board, system, given)


def _is_freak(hand: Hand) -> bool:
    *_, second, longest = sorted(hand.shape)
    return longest >= 8 or longest + second >= 12


def _is_worth_a_bid(hand: Hand) -> bool:
    """Thirteen points with a five-card suit, and two fewer for each card more."""
    return hand.hcp + 2 * max(hand.shape) >= 23


def _is_hard_fought(contract: Contract, calls: int) -> bool:
    is_sacrifice = contract.level == 5 or (contract.level == 4 and contract.strain in ("C", "D"))
    return calls > _LONGEST_CONTEST or is_sacrifice or contract.doubled > 0


def _call_objections(board: Record, system: Systems, given: int) -> Iterator[str]:
    assert board.deal and board.dealer and board.vulnerable and board.contract
    turn = turn_after(system, board.calls[:given], board.dealer, board.vulnerable)
    for place, call in enumerate(board.calls[given:-1], given):
        turn = turn.after(call)
        history, hand = turn.history, board.deal[board.dealer.after(place)] or Hand()
        if not history.shown[RIGHT].hands & held_of(hand).bit:
            yield "a call misleads partner"
        marks = history.said[-1].marks
        is_sign_off = is_game(call) and not marks.flags and set(marks.labels) <= {"@final"}
        if is_sign_off and board.contract.level >= 6 > call.level:
            yield "a player goes on to slam after partner has stopped"
