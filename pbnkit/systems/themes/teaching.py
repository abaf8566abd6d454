"""A theme's answer for one board, and the sentences that are read off the cards.

No sentence names a seat, so each stays true when the board is turned.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.seats import Seat
from pbnkit.model.wording import in_a_list
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import model_line
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.lines import Trick, declarers_turn, playable, suit_in_hand, taken, trump_of
from pbnkit.systems.themes.proofs import Point, works

ROUNDS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"


class Teaching(Struct, frozen=True):
    point: Point
    end: Position  # of the lesson's line
    why: str  # the right card is right
    mistake: str  # how the usual slip fails


def margin(end: Position) -> int:
    """Declarer's tricks above the contract."""
    assert end.contract and end.tricks is not None
    return end.tricks - end.contract.tricks_needed


def number(count: int) -> str:
    return _NUMBERS.split()[count]


def one(suit: Strain) -> str:
    """`spade`."""
    return suit.word.removesuffix("s")


def some(count: int, suit: Strain) -> str:
    """`one spade`, `two spades`."""
    return f"{number(count)} {one(suit) if count == 1 else suit.word}"


def named(cards: Iterable[Card]) -> str:
    """`the ♠5 or ♠3`."""
    return "the " + in_a_list([card.pretty for card in sorted(cards, reverse=True)], "or")


def ranks(cards: Sequence[Card]) -> str:
    """`♠K-Q-10`."""
    return cards[0].suit.symbol + "-".join(card.pretty[1:] for card in sorted(cards, reverse=True))


def by_suit(tricks: Counter[Strain], ruffs: int = 0) -> str:
    """`two spades, one club and one ruff`."""
    parts = [some(tricks[suit], suit) for suit in SUITS if tricks[suit]]
    return in_a_list([*parts, *([f"{number(ruffs)} ruff{'s' * (ruffs > 1)}"] if ruffs else [])], "and")


def _listed(tricks: Sequence[Trick], long_trumps: Seat | None) -> str:
    """A ruff in the hand with the long trumps counts as one of its trumps."""
    suits = Counter(trick.card.suit for trick in tricks if not trick.is_ruff or trick.winner is long_trumps)
    return by_suit(suits, len(tricks) - suits.total())


def outcome(end: Position) -> str:
    """The tricks of the side that succeeds, suit by suit."""
    if margin(end) < 0:
        return f"the defenders take {_listed(taken(end, False), None)}: {number(-margin(end))} down"
    tricks = taken(end, True)
    return f"declarer makes {number(len(tricks))} tricks: {_listed(tricks, end.declarer)}"


def after_slip(slip: Position) -> str:
    assert slip.contract and slip.tricks is not None
    best = max(slip.solve().values())
    tricks = slip.tricks + (best if declarers_turn(slip) else 13 - len(slip.winners) - best)
    down = slip.contract.tricks_needed - tricks
    result = f"the contract is {number(down)} down" if down > 0 else f"declarer makes {number(tricks)} tricks"
    return f"With best play from there, {result}."


def the_slip(point: Point, system: Systems) -> str:
    if len(point.slip.cards) == len(point.position.cards) + 1:
        slip = f"The {point.wrong.pretty}"
    elif point.wrong.suit is trump_of(point.slip):
        slip = "Drawing trumps first"
    else:
        slip = "Taking the other top tricks first"
    return f"{slip} fails. With best play from there, {outcome(model_line(point.slip, system))}."


def choices(position: Position, cards: Sequence[Card]) -> str:
    """`any trump, the ♦K or the ♦5`."""
    parts = []
    for suit in SUITS:
        held, chosen = suit_in_hand(position, suit), sorted(card for card in cards if card.suit is suit)
        if len(held) > 1 and chosen == held:
            parts.append("any trump" if suit is trump_of(position) else f"any {one(suit)}")
        else:
            parts += [f"the {card.pretty}" for card in chosen[::-1]]
    return in_a_list(parts, "or")


def others_that_work(point: Point) -> str:
    """So that nobody is told that a card fails when it does not. Empty if there is none."""
    position = point.position
    cards = [card for card in playable(position) if card not in point.right and works(position, card)]
    if not cards:
        return ""
    if position.trick:
        return f"As the cards lie, {choices(position, cards)} would also succeed."
    return (
        f"As the cards lie, just one round first, with {choices(position, cards)}, would not yet lose the "
        "contract. But there is no reason to wait."
    )
