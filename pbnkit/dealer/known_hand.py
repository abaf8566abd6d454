"""What one player knew of a board: their own hand, and the auction."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from pbnkit.conditions.condition import Condition
from pbnkit.conditions.values import value
from pbnkit.model.calls import Call
from pbnkit.model.deal import Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat, Vulnerable, typed_seat
from pbnkit.solver.declared import Declared

if TYPE_CHECKING:
    from pbnkit.dealer.lessons.lesson import Lesson
    from pbnkit.dealer.requirements import Requirements


class KnownHand(Struct, frozen=True):
    seat: Seat
    hand: Hand
    calls: tuple[Call, ...]
    dealer: Seat | None
    vulnerable: Vulnerable | None
    contract: Declared | None


def known_from(
    records: Iterable[Record], board: str | int | None, seat: str | None, on_remark: Callable[[str], object]
) -> KnownHand:
    """With no `seat`, the opening leader's."""
    record, contract = _chosen(records, board, on_remark), None
    if record.contract and record.contract.level and record.declarer:
        contract = Declared(record.contract, record.declarer)
    if seat is not None:
        player = typed_seat(seat, "seat")
    elif contract:
        player = contract.declarer.after()
    else:
        raise PbnkitError(naming("{from_board}: nobody is on lead on that board, so give {seat}"))
    hand = record.deal[player] if record.deal else None
    if hand is None or len(hand) != 13:
        raise PbnkitError(Argument("from_board"), f": that board does not give {player.word} thirteen cards")
    dealer = record.first_caller or record.dealer
    if not record.calls:
        on_remark("that board has no auction, so only your conditions limit the other hands")
    elif dealer is None:
        raise PbnkitError(Argument("from_board"), ": that board does not say who made the first call")
    return KnownHand(player, hand, tuple(record.calls), dealer, record.vulnerable, contract)


def whole_hands(required: Requirements) -> dict[Seat, Hand]:
    """Those that are given card by card."""
    hands = {}
    for seat in SEATS:
        with suppress(ValueError):  # it is a condition
            if len(hand := Hand.parse(required.texts.get(seat.word.lower(), ""))) == 13:
                hands[seat] = hand
    return hands


def others_calls(
    required: Requirements, lesson: Lesson, on_remark: Callable[[str], object]
) -> Condition | None:
    """What the auction asks of the unseen hands, if a hand that is given whole was not bid by the system.

    The player who holds it knows it, whatever they called.
    """
    assert required.start and lesson.dealer
    try:
        clauses = required.start.condition([(lesson.dealer, lesson.vulnerable or Vulnerable.NONE)]).clauses
    except PbnkitError as refusal:
        hint = naming(
            "Give {auction} only the calls before that one, and conditions for what the rest showed"
        )
        raise PbnkitError(refusal, ". ", hint) from None
    misbid = [
        clause
        for seat, hand in whole_hands(required).items()
        for clause in clauses
        if clause.node.seats == {seat.number} and not value(clause.node, hand)
    ]
    if not misbid:
        return None
    on_remark(f"{misbid[0].text} does not fit that hand, so only the other calls limit the deals")
    return Condition(tuple(clause for clause in clauses if clause not in misbid))


def _chosen(records: Iterable[Record], board: str | int | None, on_remark: Callable[[str], object]) -> Record:
    """The records are read to their end."""
    found = (record for record in records if record.deal)
    if board is not None:
        found = (record for record in found if str(board) in (record.board, str(record.number)))
    first = next(found, None)
    if first is None:
        raise PbnkitError(
            Argument("from_board"), f": there is no {'deal' if board is None else f'board {board}'}"
        )
    tables = 1
    for other in found:
        if other.deal != first.deal and board is None:
            raise PbnkitError(naming("{from_board}: there are several boards, so choose one with {board}"))
        tables += 1
    if tables > 1:
        room = f", from the {first.room} room" if first.room else ""
        on_remark(f"there are {tables:,} records of that board, and the first is used{room}")
    return first
