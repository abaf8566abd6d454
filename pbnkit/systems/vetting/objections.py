"""Why a teacher would not hand out a board as it is bid."""

from __future__ import annotations

from collections.abc import Iterator

from pbnkit.model.calls import PASS
from pbnkit.model.deal import Hand
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import RIGHT
from pbnkit.systems.outlines import held_of
from pbnkit.systems.sides import Systems
from pbnkit.systems.vetting.contracts import contract_objections
from pbnkit.systems.vetting.partnership import Partnership

_LONGEST_CONTEST = 4  # calls other than Pass, after those that the lesson gives


def objections(board: Record, system: Systems, given: int) -> Iterator[str]:
    """The board has its whole auction. The first `given` calls are the lesson's own, and are not judged."""
    deal, declarer, contract = board.deal, board.declarer, board.contract
    if not (deal and declarer and contract):
        yield "the board is passed out"
        return
    hands = [deal[declarer.after(turns)] or Hand() for turns in range(len(SEATS))]
    if any(_is_freak(hand) for hand in hands):
        yield "a hand is a freak"
    acts = [place for place, call in enumerate(board.calls) if call is not PASS]
    later = [place for place in acts if place >= given]
    is_contested = later and len({place % 2 for place in acts}) == 2
    if is_contested and (len(later) > _LONGEST_CONTEST or contract.level == 5 or contract.doubled):
        yield "the contest goes on too long"
    if later or not contract.doubled:
        yield from contract_objections(
            contract, Partnership(*hands[::2]), Partnership(*hands[1::2]), not later
        )
    yield from _call_objections(board, system, given)


def _is_freak(hand: Hand) -> bool:
    *_, second, longest = sorted(hand.shape)
    return longest >= 8 or longest + second >= 12


def _call_objections(board: Record, system: Systems, given: int) -> Iterator[str]:
    assert board.deal and board.dealer and board.vulnerable
    turn = turn_after(system, (), board.dealer, board.vulnerable)
    for place, call in enumerate(board.calls[:-1]):
        hand = board.deal[board.dealer.after(place)] or Hand()
        turn = turn.after(call)
        if place >= given and not turn.history.shown[RIGHT].hands & held_of(hand).bit:
            yield "a call misleads partner"
        is_silent = place >= given and all(each is PASS for each in board.calls[place % 4 :: 4])
        if is_silent and hand.hcp + 2 * max(hand.shape) >= 23:
            yield "a good hand never bids"
