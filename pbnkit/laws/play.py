"""Replay of the play: who played each card, and who won each trick (Law 44)."""

from collections.abc import Sequence

from msgspec import Struct

from pbnkit.laws.auction import replay_auction
from pbnkit.model.cards import CARDS, STRAINS, SUITS, Card, Strain
from pbnkit.model.deal import FULL_PACK, FULL_SUIT
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat

SUIT_BITS = {suit: FULL_SUIT << 13 * suit.number for suit in SUITS}
# FROM_LEADER[n] is the four seats in turn, from the seat numbered n.
FROM_LEADER = tuple(SEATS[number:] + SEATS[:number] for number in range(4))
# POWER[trump][led][card]: the card with the highest power wins the trick.
POWER = {
    trump: {
        led: {card: (card.rank + 1) * (14 if card.suit is trump else card.suit is led) for card in CARDS}
        for led in SUITS
    }
    for trump in STRAINS
}


class Play(Struct, frozen=True):
    """The lists stop early where an unknown card hides who won a trick."""

    seats: Sequence[Seat] = ()  # who played each card
    winners: Sequence[Seat] = ()  # who won each complete trick

    def won_by(self, seat: Seat) -> int:
        """The tricks won by this seat's side."""
        return self.winners.count(seat) + self.winners.count(seat.after(2))


def winning_place(trick: Sequence[Card], trump: Strain) -> int:
    """Which of four cards, given in the order played, wins."""
    power = POWER[trump][trick[0].suit]
    powers = [power[trick[0]], power[trick[1]], power[trick[2]], power[trick[3]]]
    return powers.index(max(powers))


def winner(trick: Sequence[Card | None], leader: Seat, trump: Strain, unseen: Sequence[int]) -> Seat | None:
    """Who wins a trick with unknown cards, or None if that depends on them.

    `unseen` has, for each seat from North, the bits of the cards that it might have played.
    """
    lead = trick[0]
    if lead is None:
        return None
    power = POWER[trump][lead.suit]
    best, place = max((power[card], place) for place, card in enumerate(trick) if card)
    better = sum(card.bit for card in CARDS if power[card] > best)
    for seat, card in zip(FROM_LEADER[leader.number], trick, strict=True):
        if card is None and unseen[seat.number] & better:
            return None
    return leader.after(place)


def unseen_cards(record: Record, shown: Sequence[Card | None]) -> list[int]:
    """For each seat, the cards that it might hold and that the play does not show."""
    played = sum(card.bit for card in set(shown) if card)
    hands = record.deal.hands if record.deal else (None,) * 4
    placed = 0
    for hand in hands:
        placed |= hand.bits if hand else 0
    loose = FULL_PACK & ~placed
    return [
        ((hand.bits if hand else 0) | (loose if hand is None or seat in record.partial else 0)) & ~played
        for seat, hand in zip(SEATS, hands, strict=True)
    ]


def opening_leader(record: Record) -> Seat | None:
    """The stated leader, or else declarer's left-hand opponent."""
    return record.leader or (record.declarer.after() if record.declarer else None)


def trump_of(record: Record) -> Strain | None:
    """The strain that the cards were played in: a legal auction's, or else the stated contract's."""
    stated = record.contract.strain if record.contract else None
    for call in reversed(record.calls):
        if call.rank:
            if call.strain is not stated and (auction := replay_auction(record)).contract:
                return stated if auction.faults and stated else call.strain
            break
    return stated


def holder(record: Record, card: Card | None) -> Seat | None:
    """The seat that was dealt this card, as far as is known."""
    if record.deal and card:
        for seat, hand in zip(SEATS, record.deal.hands, strict=True):
            if hand and hand.bits & card.bit:
                return seat
    return None


def replay_play(record: Record, trump: Strain | None = None, leader: Seat | None = None) -> Play:
    """Follow the lead from trick to trick. Trump and leader are the record's own unless given."""
    trump = trump or trump_of(record)
    leader = leader or opening_leader(record)
    cards = record.cards
    led_by = {m.index: m.seat for m in record.irregularities if m.kind == "lead-out-of-turn" and m.seat}
    seats: list[Seat] = []
    winners: list[Seat] = []
    unseen = unseen_cards(record, cards_shown(record)) if None in cards else None
    for start in range(0, len(cards), 4):
        if led_by:
            leader = led_by.get(start, leader)
        if leader is None:
            break
        order = FROM_LEADER[leader.number]
        seats += order
        trick = cards[start : start + 4]
        if trump is None or len(trick) < 4:
            break
        if unseen is None:
            leader = order[winning_place(trick, trump)]  # type: ignore[arg-type]  # no card is unknown
        else:
            leader = winner(trick, leader, trump, unseen)
        if leader is None:
            break
        winners.append(leader)
    return Play(seats[: len(cards)], winners)


def cards_shown(record: Record) -> list[Card | None]:
    """Every card of the play, whether or not its order is known."""
    return [*record.cards, *(card for cards in record.cards_by_seat.values() for card in cards)]


def tricks_in_deal(record: Record) -> int:
    """Thirteen, or fewer in an end position."""
    deal = record.deal
    if deal is None or record.partial:
        return 13
    return min(13, max((len(hand) for hand in deal.hands if hand), default=13))
