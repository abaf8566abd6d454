"""A system's call for a hand, and its whole auction for a board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.arguments import check_hand, legal_auction
from pbnkit.laws.auction import replay_calls
from pbnkit.model.calls import PASS, Call
from pbnkit.model.deal import Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.fields import amended, trusted
from pbnkit.model.record import Note, Record
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.systems.history import History, is_game
from pbnkit.systems.outlines import Held
from pbnkit.systems.sides import Systems
from pbnkit.systems.system import Reading
from pbnkit.systems.turns import Turn, first_turn

_trusted_note = trusted(Note)


class Advice(Struct, frozen=True):
    """A system's call. `rule` is its place in the system's file; a pass for want of a rule has none."""

    call: Call
    reason: str
    alert: bool = False
    rule: str | None = None
    position: str | None = None  # the title of the rule's table
    page: str | None = None
    criterion: str | None = None  # the one that the reason quotes, as written in a condition


def turn_after(
    system: Systems, calls: Sequence[Call], dealer: Seat, vulnerable: Vulnerable, part_score: bool = False
) -> Turn:
    """The calls must be legal."""
    seats = dealer, dealer.after()
    systems, who = (
        (system.of(seats[0]), system.of(seats[1])),
        (vulnerable.covers(seats[0]), vulnerable.covers(seats[1])),
    )
    turn = first_turn(systems, who, part_score)
    for call in calls:
        turn = turn.after(call)
    return turn


def system_call(
    system: Systems,
    hand: Hand,
    calls: Sequence[Call],
    dealer: Seat,
    vulnerable: Vulnerable,
    part_score: bool = False,
) -> Advice:
    """The call of the player whose turn it is after `calls`, which start with the dealer's."""
    check_hand(hand)
    if legal_auction(calls).contract:
        raise PbnkitError("the auction has ended, so there is no call to make")
    offer = turn_after(system, calls, dealer, vulnerable, part_score).offer_for(hand)
    if offer is None:
        return Advice(PASS, "The system has no other call for this hand.")
    reading, rule, table = offer.reading, offer.reading.rule, offer.reading.table
    reason = reading.says or rule.condition or "No earlier rule suits this hand."
    advice = Advice(offer.call, reason, rule.is_alerted, rule.place, table.title, table.page)
    if reading.criterion is None:
        return advice
    name, arguments = reading.criterion
    written = f"{name.word}({', '.join(arguments)})" if arguments else name.word
    return replace(advice, page=name.page, criterion=written)


def with_auction(record: Record, system: Systems, every_pass: bool = False) -> Record:
    """The board as the system bids it, with each call's meaning. It needs a dealer and four whole hands.

    Any calls that it has stand, and get a meaning only where the system agrees with them. Without
    `every_pass`, a pass gets one only if it is alerted or turns down partner's call short of game, or 4NT.
    """
    assert record.deal is not None and record.dealer is not None
    turn = turn_after(system, (), record.dealer, record.vulnerable or Vulnerable.NONE)
    hands = [Held(Hand() if hand is None else hand) for hand in record.deal.hands]
    first, given = record.dealer.number, record.calls
    calls, notes = list[Call](), []
    while True:
        index = len(calls)
        offer = turn.offer_to(hands[(first + index) % 4])
        call = given[index] if index < len(given) else offer.call if offer else PASS
        note = _note(offer.reading, index) if offer and offer.call is call else None
        if note and (every_pass or call is not PASS or note.alert or _stops_low(turn.history)):
            notes.append(note)
        calls.append(call)
        if call is PASS and turn.passes_left == 1:
            break
        turn = turn.after(call)
    auction = replay_calls(calls, record.first_caller or record.dealer, record.irregularities)
    notes += record.notes
    return amended(
        record, calls=tuple(calls), notes=tuple(notes), contract=auction.contract, declarer=auction.declarer
    )


def _stops_low(history: History) -> bool:
    """Whether a pass now would answer a call of partner's, below game or inviting slam."""
    bid = history.last.bid
    return history.calls[-2:-1] not in ((), (PASS,)) and (not is_game(bid) or bid == "4NT")


@lru_cache(maxsize=8192)
def _note(reading: Reading, index: int) -> Note | None:
    text, alert = reading.says, reading.rule.is_alerted
    return _trusted_note("auction", index, alert, text or None) if text or alert else None
