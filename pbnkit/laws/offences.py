"""Cards that the Laws do not allow (Laws 44, 53 and 61)."""

from collections.abc import Sequence
from itertools import chain, count, cycle
from typing import Literal

from msgspec import Struct

from pbnkit.laws.play import FROM_LEADER, SUIT_BITS, holder, unseen_cards
from pbnkit.model.cards import CARDS, Card
from pbnkit.model.deal import FULL_PACK, Deal
from pbnkit.model.lookup import looked_up
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat

_BITS: dict[Card | None, tuple[int, int]] = {card: (card.bit, SUIT_BITS[card.suit]) for card in CARDS}
_BITS[None] = (0, 0)
_LEADS = (True, False, False, False)


class Offence(Struct, frozen=True):
    kind: Literal["card-not-held", "lead-out-of-turn", "revoke"]
    index: int
    seat: Seat  # whose turn it was
    card: Card
    could_play: Card | None = None  # for a revoke: a card of the suit led


def offences(record: Record, seats: Sequence[Seat]) -> list[Offence]:
    """Every revoke, up to the first card that its player cannot have had. `seats` is from the replay."""
    shown = [0 if hand is None else hand.bits for hand in record.deal or Deal()]
    whole = not record.partial and sum(shown) == FULL_PACK
    possible = dict(zip(SEATS, shown if whole else unseen_cards(record, ())))
    cards = record.cards[: len(seats)]
    found: list[Offence] = []
    if record.cards_by_seat and record.leader and len(cards) == len(record.cards):
        # Where the order of play is not known, a card can still be one that its player never had.
        order = FROM_LEADER[record.leader.number]
        tricks = list(zip(*[record.cards_by_seat.get(seat, ()) for seat in order]))
        cards, seats = (*cards, *chain(*tricks)), [*seats, *order * len(tricks)]
    unplayed, led = FULL_PACK, 0
    for index, seat, (bit, suit), leads in zip(count(), seats, looked_up(_BITS, cards), cycle(_LEADS)):
        hand = possible[seat] & unplayed
        if hand & bit != bit:
            return [*found, _not_held(record, index, seat, cards)]
        unplayed -= bit
        if leads:
            led = suit
        elif (
            suit != led
            and hand & led
            and (revoke := _revoke(record, index, seats, shown[seat.number] & hand & led))
        ):
            found.append(revoke)
    return found


def _not_held(record: Record, index: int, seat: Seat, cards: Sequence[Card | None]) -> Offence:
    """PBN states the leader and gives each seat a column, so there a wrong lead is only a wrong card."""
    card = cards[index]
    assert card is not None
    stolen = not index & 3 and card not in cards[:index] and record.leader is None and holder(record, card)
    return Offence("lead-out-of-turn" if stolen else "card-not-held", index, seat, card)


def _revoke(record: Record, index: int, seats: Sequence[Seat], left: int) -> Offence | None:
    """`left` is the suit as far as it is shown. Each unknown card played may have been one of it."""
    seat, card = seats[index], record.cards[index] if index < len(record.cards) else None
    unknown = sum(who is seat and what is None for who, what in zip(seats, record.cards[:index]))
    if card is None or left.bit_count() <= unknown:
        return None
    return Offence("revoke", index, seat, card, CARDS[left.bit_length() - 1])
