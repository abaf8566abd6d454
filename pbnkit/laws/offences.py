"""Cards that the Laws do not allow (Laws 44, 53 and 61)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from pbnkit.laws.play import FROM_LEADER, SUIT_BITS, holder, unseen_cards
from pbnkit.model.cards import CARDS, Card
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat


class Offence(Struct, frozen=True):
    kind: Literal["card-not-held", "lead-out-of-turn", "revoke"]
    index: int
    seat: Seat  # whose turn it was
    card: Card
    could_play: Card | None = None  # for a revoke: a card of the suit led


def offences(record: Record, seats: Sequence[Seat]) -> Iterator[Offence]:
    """Every revoke, up to the first card that its player cannot have had. `seats` is from the replay."""
    shown = [hand.bits if hand else 0 for hand in record.deal.hands] if record.deal else [0] * 4
    possible = unseen_cards(record, ())
    unknown = [0, 0, 0, 0]  # cards played that the record does not show
    played = led = 0
    for index, (seat, card) in enumerate(zip(seats, record.cards, strict=False)):
        number = seat.number
        if card is None:
            unknown[number] += 1
            led = led if index & 3 else 0
            continue
        bit = card.bit
        if not possible[number] & bit or played & bit:
            # PBN states the leader and gives each seat a column, so there a wrong card is only that.
            in_time_order = not index & 3 and not played & bit and record.leader is None
            stolen = in_time_order and holder(record, card)
            yield Offence("lead-out-of-turn" if stolen else "card-not-held", index, seat, card)
            return
        played |= bit
        if not index & 3:
            led = SUIT_BITS[card.suit]
        elif not led & bit and (left := shown[number] & led & ~played) and left.bit_count() > unknown[number]:
            yield Offence("revoke", index, seat, card, CARDS[left.bit_length() - 1])
    yield from _not_held_later(record, possible, played)


def _not_held_later(record: Record, possible: list[int], played: int) -> Iterator[Offence]:
    """Where the order of play is not known, a card can still be one that its player never had."""
    if record.cards_by_seat and record.leader:
        columns = [record.cards_by_seat.get(seat, ()) for seat in FROM_LEADER[record.leader.number]]
        for row, trick in enumerate(zip(*columns, strict=False)):
            for column, card in enumerate(trick):
                seat = record.leader.after(column)
                if card and (not possible[seat.number] & card.bit or played & card.bit):
                    yield Offence("card-not-held", len(record.cards) + 4 * row + column, seat, card)
                    return
                played |= card.bit if card else 0
