"""Short stretches of natural play, which lead up to a lesson's point or follow its usual slip."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pbnkit.model.cards import RANKS, SUITS, Card, Strain
from pbnkit.model.seats import Seat
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import system_card
from pbnkit.systems.play.view import cards_in
from pbnkit.systems.sides import Systems

SEVEN, NINE, TEN, JACK, QUEEN, KING, ACE = map(RANKS.index, "79TJQKA")


class Trick(NamedTuple):
    suit: Strain  # that was led
    winner: Seat
    card: Card  # that won it

    @property
    def is_ruff(self) -> bool:
        return self.card.suit is not self.suit


def tricks_of(position: Position) -> Iterator[Trick]:
    assert position.declarer
    cards, leader = position.cards, position.declarer.after()
    for start, winner in zip(range(0, 52, 4), position.winners):
        yield Trick(cards[start].suit, winner, cards[start + (winner.number - leader.number) % 4])
        leader = winner


def taken(position: Position, by_declarer: bool) -> list[Trick]:
    assert position.declarer
    side = position.declarer.side
    return [trick for trick in tricks_of(position) if (trick.winner.side == side) == by_declarer]


def after_card(position: Position, system: Systems) -> Position:
    return position.after(system_card(system, position).card)


def declarers_turn(position: Position) -> bool:
    """Or dummy's."""
    return bool(position.turn and position.declarer and position.turn.side == position.declarer.side)


def playable(position: Position) -> list[Card]:
    """From the lowest up, with trumps last."""
    assert position.contract
    trump = position.contract.strain
    cards = [card for card in position.legal if isinstance(card, Card)]
    return sorted(cards, key=lambda card: (card.suit is trump, card.rank))


def suit_in_hand(position: Position, suit: Strain, turns: int = 0) -> list[Card]:
    """What is left of it, from the lowest up, in the hand so many turns after the one to play."""
    assert position.turn
    return cards_in(position.hands[position.turn.after(turns)], suit)


def has_side_entry(position: Position, suit: Strain) -> bool:
    """Whether dummy was dealt a queen or better outside this suit."""
    assert position.declarer
    dummy = position.deal[position.declarer.after(2)] or ()
    return any(card.rank >= QUEEN and card.suit is not suit for card in dummy)


def plain_suits(position: Position) -> list[Strain]:
    """Neither trumps nor the suit of the opening lead."""
    assert position.contract
    return [suit for suit in SUITS if suit not in (position.contract.strain, position.cards[0].suit)]


def first_trick_won(led: Position, system: Systems) -> Position | None:
    """Declarer's side has won it as cheaply as it could, with dummy's lowest card or else its highest."""
    dummys = playable(led)
    for second in (dummys[0], dummys[-1]):
        last = after_card(led.after(second), system)
        for fourth in playable(last):
            if declarers_turn(won := last.after(fourth)):
                return won
    return None


def cashing(position: Position, suits: Sequence[Strain], system: Systems) -> Iterator[Position]:
    """Each position as declarer takes the top tricks in these suits, against the system's defence.

    A suit is left once either hand, or both defenders, would show out.
    """
    yield position
    while declarers_turn(position):
        cards = next(filter(None, (_top_trick(position, suit) for suit in suits)), ())
        if not cards:
            return
        for card in cards:
            position = position.after(card)
            yield position
            position = after_card(position, system)
            yield position


def _top_trick(position: Position, suit: Strain) -> tuple[Card, ...]:
    """The leader's card and partner's. The high cards go from the shorter hand first."""
    own, left, partners, right = (suit_in_hand(position, suit, turns) for turns in range(4))
    if not (own and partners and left + right):
        return ()
    ways = [(own[-1], partners[0]), (own[0], partners[-1])]
    if len(own) > len(partners):
        ways.reverse()
    return next((cards for cards in ways if max(cards) > max(left + right)), ())


def third_hand_to_play(led: Position) -> Position:
    """Dummy has played low."""
    return led.after(playable(led)[0])


def trump_of(position: Position) -> Strain:
    assert position.contract and position.contract.strain
    return position.contract.strain


def equals(position: Position, card: Card) -> list[Card]:
    """The card, and those in its hand that touch it once the cards of earlier tricks are gone."""
    others = [each for turns in (1, 2, 3) for each in suit_in_hand(position, card.suit, turns)]
    others += [each for each in position.trick.values() if each.suit is card.suit]
    own = suit_in_hand(position, card.suit)
    return [each for each in own if all((other < each) == (other < card) for other in others)]


def top_trick_taken(position: Position, suits: Sequence[Strain], system: Systems) -> Position | None:
    """Declarer has taken one top trick in the first of these suits that has one, and all have followed."""
    _, *cards = islice(cashing(position, suits, system), 5)
    if cards and len({card.suit for card in cards[-1].cards[-4:]}) == 1:
        return cards[-1]
    return None


def crossed(position: Position, suits: Sequence[Strain], system: Systems) -> Position | None:
    """Declarer has gone over to the other hand, with a top trick in one of these suits."""
    taken = (top_trick_taken(position, [suit], system) for suit in suits)
    return next((each for each in taken if each and each.turn is not position.turn), None)
