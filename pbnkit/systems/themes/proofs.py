"""Whether a contract turns on one play: the solver shows that it works, and that the usual slip fails.

The book's lessons and the modern ones share these. Each asks the solver only if the cards allow the play.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from msgspec import Struct

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.seats import SEATS, Seat
from pbnkit.solver import dds
from pbnkit.solver.position import Position
from pbnkit.systems.play.view import cards_in
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.lines import (
    JACK,
    KING,
    TEN,
    after_card,
    cashing,
    crossed,
    declarers_turn,
    equals,
    playable,
    suit_in_hand,
    third_hand_to_play,
)


class Point(Struct, frozen=True):
    """Where a board is won or lost."""

    position: Position
    right: Sequence[Card]
    slip: Position  # after the usual mistake

    @property
    def wrong(self) -> Card:
        return self.slip.cards[len(self.position.cards)]


def makes(position: Position) -> bool:
    """With best play by all four from here."""
    contract, turn, trick = position.contract, position.turn, [*position.trick.values()]
    assert contract and contract.strain and turn and position.tricks is not None
    needed, left = contract.tricks_needed - position.tricks, 13 - len(position.winners)
    if not 0 < needed <= left:
        return needed <= 0
    ours = declarers_turn(position)
    target = needed if ours else left - needed + 1
    return dds.reaches(position.hands, contract.strain, turn.after(-len(trick)), trick, target) == ours


def works(position: Position, card: Card) -> bool:
    """Whether it gets the player what their side wants."""
    return makes(position.after(card)) == declarers_turn(position)


def only(position: Position, right: Iterable[Card], wrong: Iterable[Card]) -> Point | None:
    """Some right card works, and no wrong one does. The first of those is the usual slip."""
    right, wrong = list(right), list(wrong)
    if not (right and wrong):
        return None
    # On most deals either every card works or none does, so a lone right card is the quickest test.
    lowest_works = cache(partial(works, position))

    def succeeds(card: Card) -> bool:
        return lowest_works(equals(position, card)[0])

    if len(right) == 1 and not succeeds(right[0]):
        return None
    if any(map(succeeds, wrong)) or not (right := list(filter(succeeds, right))):
        return None
    return Point(position, right, position.after(wrong[0]))


def lead_comes_first(won: Position, suit: Strain, cashed: Sequence[Strain], system: Systems) -> Point | None:
    """Leading this suit now makes, and taking the top tricks in those first fails."""
    *earlier, last = cashing(won, cashed, system)
    cards = suit_in_hand(won, suit)
    if not (earlier and cards) or makes(last):
        return None
    right = [card for card in cards if works(won, card)]
    return Point(won, right, last) if right else None


def hold_up(position: Position) -> Point | None:
    """Declarer can win this trick in the suit of the opening lead, and must not."""
    cards = suit_in_hand(position, position.cards[0].suit)
    winning = [card for card in cards if _holds_trick(position.after(card))]
    return only(position, [card for card in cards if card not in winning], winning)


def _holds_trick(position: Position) -> bool:
    """For declarer's side, which plays low from here while the defenders play high."""
    while position.trick:
        position = position.after(playable(position)[0 if declarers_turn(position) else -1])
    return declarers_turn(position)


def duck(won: Position, suit: Strain, system: Systems) -> Point | None:
    """Declarer leads low, and dummy must keep its ace and king."""
    if not (won.turn is won.declarer and (own := suit_in_hand(won, suit))):
        return None
    dummy = after_card(won.after(own[0]), system)
    cards = suit_in_hand(dummy, suit)
    return only(
        dummy,
        [card for card in cards if card.rank < KING],
        [card for card in cards[::-1] if card.rank >= KING],
    )


def fails_offside(position: Position, holder: Seat, suit: Strain) -> bool:
    """The deal is tried again with the same lengths, but the defenders' high cards behind `holder`."""
    hands = {seat: set(position.deal[seat] or ()) for seat in SEATS}
    before, behind = holder.after(3), holder.after()
    fronts, backs = (cards_in(position.hands[seat], suit) for seat in (before, behind))
    theirs = sorted(fronts + backs)
    hands[before] = hands[before].difference(theirs).union(theirs[: len(fronts)])
    hands[behind] = hands[behind].difference(theirs).union(theirs[len(fronts) :])
    deal = Deal(*map(Hand.of, hands.values()))
    return not makes(
        Position(deal, contract=position.contract, declarer=position.declarer).after(*position.cards)
    )


def towards_tenace(won: Position, holder: Seat, suit: Strain, system: Systems) -> Position | None:
    """Declarer has crossed if need be, and led the suit towards `holder`. Second hand has played low."""
    start = (
        won if won.turn is not holder else crossed(won, [each for each in SUITS if each is not suit], system)
    )
    if not (start and (own := suit_in_hand(start, suit))):
        return None
    runs = own[-1].rank >= JACK and len(equals(start, own[-1])) > 1
    third = after_card(start.after(own[-1] if runs else own[0]), system)
    return third if third.cards[-1].suit is suit and third.cards[-1].rank < TEN else None


def finesse_cards(third: Position) -> list[Card]:
    """The cheapest that win the trick, unless they are as good as the top cards that second hand kept."""
    lead = third.cards[-2]
    own, fourth, _, second = (suit_in_hand(third, lead.suit, turns) for turns in range(4))
    winning = [
        card for card in own if max(card, lead).rank >= TEN and all(max(card, lead) > each for each in fourth)
    ]
    if not (winning and fourth and second and winning[0] < second[-1] > lead):
        return []
    return [card for card in own if card < lead] if winning[0] < lead else equals(third, winning[0])


def signal_heeded(led: Position, wants_more: bool, system: Systems) -> Point | None:
    """The lead holds, and the leader must go on or switch, as partner's signal asks."""
    lead, third = led.cards[0], third_hand_to_play(led)
    dummy, own, declarers = (suit_in_hand(led, lead.suit, turns) for turns in range(3))
    if not (dummy and declarers and len(own) >= 2 and lead is max([lead, *dummy, *own, *declarers])):
        return None
    again = after_card(third, system).after(declarers[0])
    go_on = suit_in_hand(again, lead.suit)[-1:]
    switch = [each for each in playable(again) if each.suit is not lead.suit]
    return only(again, go_on, switch) if wants_more else only(again, switch, go_on)
