"""Where a game turns on one of the book's plays. Each proof starts after the book's opening lead."""

from collections.abc import Callable

from msgspec import Struct

from pbnkit.model.calls import Contract
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.seats import Seat
from pbnkit.solver.position import Position
from pbnkit.systems.book.first_cards import (
    after_lead,
    book,
    book_card,
    book_view,
    first_discard,
    long_suit,
    second_hand_to_play,
    wants_more,
)
from pbnkit.systems.history import GAME_BIDS
from pbnkit.systems.play.eleven import rule_of_eleven
from pbnkit.systems.themes import proofs
from pbnkit.systems.themes.lines import (
    SEVEN,
    after_card,
    cashing,
    first_trick_won,
    plain_suits,
    playable,
    suit_in_hand,
    third_hand_to_play,
    trump_of,
)
from pbnkit.systems.themes.proofs import Point, lead_comes_first, makes, only


class GameTurnsOn(Struct, frozen=True):
    """A question for the solver."""

    proof: Callable[..., Point | bool | None]
    declarer: Seat
    strain: Strain
    arguments: tuple[object, ...]  # of the proof, after the position

    @property
    def declared(self) -> tuple[Contract, Seat]:
        return Contract(GAME_BIDS[self.strain]), self.declarer

    def __call__(self, deal: Deal) -> bool:
        return bool(self._proved(deal))

    def point(self, deal: Deal) -> Point | None:
        """None also where the proof names no single card."""
        proved = self._proved(deal)
        return proved if isinstance(proved, Point) else None

    def _proved(self, deal: Deal) -> Point | bool | None:
        return self.proof(after_lead(deal, *self.declared), *self.arguments)


def hold_up(led: Position) -> Point | None:
    return proofs.hold_up(after_card(third_hand_to_play(led), book()))


def establish_first(led: Position) -> Point | None:
    if not (won := first_trick_won(led, book())):
        return None
    suit = long_suit(won)
    others = [each for each in (*plain_suits(won), led.cards[0].suit) if each is not suit]
    return lead_comes_first(won, suit, others, book())


def duck_first(led: Position) -> Point | None:
    won = first_trick_won(led, book())
    return proofs.duck(won, long_suit(won), book()) if won else None


def draw_trumps_first(led: Position) -> Point | None:
    if not (won := first_trick_won(led, book())):
        return None
    *_, drawn = cashing(won, [trump_of(led)], book())
    point = lead_comes_first(won, trump_of(led), plain_suits(won), book())
    return point if point and makes(drawn) else None


def ruff_first(led: Position) -> Point | None:
    assert led.declarer
    if not (won := first_trick_won(led, book())):
        return None
    trump, dummy = trump_of(led), won.hands[led.declarer.after(2)] or Hand()
    short = min((suit for suit in SUITS if suit is not trump), key=dummy.length)
    return lead_comes_first(won, short, [trump], book())


def finesse(led: Position, holder: Seat, suit: Strain) -> Point | bool:
    if led.cards[0].suit is suit or not (proofs.fails_offside(led, holder, suit) and makes(led)):
        return False
    won = first_trick_won(led, book())
    third = won and proofs.towards_tenace(won, holder, suit, book())
    if third and (right := [card for card in proofs.finesse_cards(third) if proofs.works(third, card)]):
        return Point(third, right, third.after(playable(third)[-1]))
    return True


def _book_card_sets(position: Position) -> Point | None:
    """The book's card beats the contract, and a card from one end or the other of the suit does not."""
    right, cards = book_card(position).card, playable(position)
    points = (only(position, [right], [wrong]) for wrong in (cards[0], cards[-1]) if wrong is not right)
    return next(filter(None, points), None)


def second_hand(led: Position) -> Point | None:
    position = second_hand_to_play(led)
    if not (position and suit_in_hand(position, position.cards[-1].suit)):
        return None
    return _book_card_sets(position)


def third_hand(led: Position) -> Point | None:
    position = third_hand_to_play(led)
    return _book_card_sets(position) if suit_in_hand(position, led.cards[0].suit) else None


def eleven(led: Position) -> Point | None:
    position = third_hand_to_play(led)
    count, cards = rule_of_eleven(book_view(position)), suit_in_hand(position, led.cards[0].suit)
    if not (count and count.declarer == 0 and cards):
        return None
    return only(position, {book_card(position).card} - {cards[-1]}, cards[-1:])


def signal(led: Position) -> Point | None:
    third = third_hand_to_play(led)
    wanted = wants_more(third)
    if (book_card(third).card.rank >= SEVEN) != wanted:
        return None
    return proofs.signal_heeded(led, wanted, book())


def discard(led: Position) -> bool:
    position = first_discard(led)
    if position is None:
        return False
    right = book_card(position).card
    lowest = {card.suit: card for card in reversed(playable(position)) if card.suit is not right.suit}
    small = [card for card in lowest.values() if card.rank < SEVEN]
    return any(makes(position.after(card)) for card in small) and not makes(position.after(right))
