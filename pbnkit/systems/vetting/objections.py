"""Why a teacher would not hand out a board as it is bid."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from pbnkit.model.calls import PASS, Call, Contract
from pbnkit.model.cards import MAJORS, SUITS, Strain
from pbnkit.model.deal import Hand
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import RIGHT, is_game
from pbnkit.systems.outlines import held_of
from pbnkit.systems.sides import Systems
from pbnkit.systems.vetting.contracts import contract_objections
from pbnkit.systems.vetting.partnership import Partnership

# Calls other than Pass, after those that the lesson gives.
_LONGEST_CONTEST = 3
_LONGEST_AUCTION = 6
_SLAM_TRIES = {"@control": 29, "@blackwood": 30}  # high-card points between the hands
_FREE_BID = 5  # high-card points


def objections(board: Record, system: Systems, given: Container[int]) -> Iterator[str]:
    """The board has its whole auction. The lesson's own calls, at the places `given`, are not judged."""
    deal, dealer, declarer, contract = board.deal, board.dealer, board.declarer, board.contract
    if not (deal and dealer and declarer and contract):
        yield "the board is passed out"
        return
    hands = {seat: deal[seat] or Hand() for seat in SEATS}
    acts = [place for place, call in enumerate(board.calls) if call is not PASS]
    later = [place for place in acts if place not in given]
    if any(map(_is_freak, hands.values())):
        yield "a hand is a freak"
    opening = board.calls[acts[0]]
    if acts[0] < 2 and opening.level == 1 and _is_borderline(hands[dealer.after(acts[0])]):
        yield "the opening is borderline"
    bidders = {dealer.after(place) for place in acts}
    if any(_is_worth_a_bid(hands[seat], opening) for seat in SEATS if seat not in bidders):
        yield "a good hand never bids"
    is_given = acts[-1] in given
    is_contested = len({seat.side for seat in bidders}) == 2
    dummy = declarer.after(2)
    if is_contested and dummy not in bidders and _is_worth_a_raise(hands[dummy], contract):
        yield "a fit is never shown"
    if is_contested and not is_given and _is_hard_fought(contract, len(later)):
        yield "the contest goes on too long"
    if len(later) > _LONGEST_AUCTION:
        yield "the auction goes on too long"
    if not (is_given and contract.doubled):  # a lesson on doubling needs a bad contract
        we, they = (Partnership(hands[seat], hands[seat.after(2)]) for seat in (declarer, declarer.after()))
        yield from contract_objections(contract, we, they, is_given=is_given)
    yield from _call_objections(board, system, given)


def _is_freak(hand: Hand) -> bool:
    *_, second, longest = sorted(hand.shape)
    return longest >= 8 or longest + second >= 11


def _is_borderline(opener: Hand) -> bool:
    """Teachers differ over ten points, and over a minimum with a singleton honour or a poor long suit."""
    bare = sum(opener.ranks(suit) in ("K", "Q", "J") for suit in SUITS)
    is_poor = not opener.ranks(max(SUITS, key=opener.length)).startswith(("A", "K"))
    return opener.hcp - 2 * bare - is_poor < 11


def _is_worth_a_bid(hand: Hand, opening: Call) -> bool:
    """Over a one-bid, twelve points with a five-card suit, and two fewer for each further long card."""
    return hand.hcp + 2 * sum(max(length - 4, 0) for length in hand.shape) >= 13 + opening.level


def _is_worth_a_raise(dummy: Hand, contract: Contract) -> bool:
    return contract.strain in MAJORS and dummy.length(contract.strain) >= 3 and dummy.hcp >= 7


def _is_hard_fought(contract: Contract, calls: int) -> bool:
    is_sacrifice = contract.level == 5 or (contract.level == 4 and contract.strain in ("C", "D"))
    return calls > _LONGEST_CONTEST or is_sacrifice or contract.doubled > 0


def _call_objections(board: Record, system: Systems, given: Container[int]) -> Iterator[str]:
    assert board.deal and board.dealer and board.vulnerable and board.contract
    turn = turn_after(system, (), board.dealer, board.vulnerable)
    for place, call in enumerate(board.calls[:-1]):
        if place in given:
            turn = turn.after(call)
            continue
        hand, partner = (board.deal[board.dealer.after(place + turns)] or Hand() for turns in (0, 2))
        offer = turn.offer_for(hand)
        labels = offer.reading.rule.marks.labels if offer else frozenset()
        if "@last-resort" in labels:
            yield "a call is a last resort"
        if any(hand.hcp + partner.hcp < _SLAM_TRIES.get(label, 0) for label in labels):
            yield "a slam try is too hopeful"
        if call.level and place and board.calls[place - 1].level and hand.hcp < _FREE_BID:
            yield "a very weak hand bids freely"
        if call == "2NT" and _is_a_raised_major(board.calls[:place]):
            yield "a player bids no trump with a known fit"
        turn = turn.after(call)
        history = turn.history
        if not history.shown[RIGHT].hands & held_of(hand).bit:
            yield "a call misleads partner"
        marks = history.said[-1].marks
        is_sign_off = is_game(call) and not marks.flags and set(marks.labels) <= {"@final"}
        if is_sign_off and board.contract.level >= 6 > call.level:
            yield "a player goes on to slam after partner has stopped"
        if call.level >= 6 and _is_a_guess(call, board.calls[place - 2]):
            yield "a suit slam is a guess"


def _is_a_raised_major(before: Sequence[Call]) -> bool:
    """The player's own last bid, and partner's."""
    return len(before) >= 4 and before[-4].strain in MAJORS and before[-4].strain is before[-2].strain


def _is_a_guess(slam: Call, partners: Call) -> bool:
    """Partner has not just answered Blackwood, nor gone past game."""
    return slam.strain is not Strain.NT and partners.level < 5
