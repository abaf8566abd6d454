"""Today's ways to describe a hand."""

from __future__ import annotations

from functools import partial

from pbnkit.conditions import measures
from pbnkit.conditions.condition import Kind
from pbnkit.conditions.names import Group, Method, Suit
from pbnkit.conditions.shapes import Shape, has_shape, of_shape, shapes_like
from pbnkit.conditions.tree import Node, all_of, double_dummy_tricks, equal, held, total
from pbnkit.model.cards import MAJORS, SUITS, Strain
from pbnkit.model.seats import Seat
from pbnkit.solver.library import require_solver

MODERN = Group("Modern hand qualities")
_POINTS_BY_LENGTH: dict[Method, dict[int, int]] = {
    "long_123": {5: 1, 6: 2} | dict.fromkeys(range(7, 14), 3),
    "long_12": {5: 1} | dict.fromkeys(range(6, 14), 2),
    "short_531": {0: 5, 1: 3, 2: 1},
    "short_321": {0: 3, 1: 2, 2: 1},
    "none": {},
}


def _worth(method: Method, holding: str) -> int:
    return _POINTS_BY_LENGTH[method].get(len(holding), 0)


_DISTRIBUTION = {method: measures.Formula(partial(_worth, method)) for method in _POINTS_BY_LENGTH}


def _by_length(hand: Seat, place: int, suits: tuple[Suit, ...] = SUITS) -> Node:
    """The suit at this place when they are sorted by length, the higher rank first among equals."""

    def suit_at(shape: Shape) -> int:
        return sorted((suit.number for suit in suits), key=lambda suit: -shape[suit])[place]

    return of_shape(hand, suit_at)


@MODERN.measure("", "Cards held in s.")
def length(hand: Seat, s: Suit) -> Node:
    return held(hand, measures.LENGTH, s)


@MODERN.measure("", "High-card points: ace 4, king 3, queen 2, jack 1.")
def hcp(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.HCP, s)


@MODERN.measure("", "The length of the spade suit.")
def spades(hand: Seat) -> Node:
    return length(hand, Strain.S)


@MODERN.measure("", "The length of the heart suit.")
def hearts(hand: Seat) -> Node:
    return length(hand, Strain.H)


@MODERN.measure("", "The length of the diamond suit.")
def diamonds(hand: Seat) -> Node:
    return length(hand, Strain.D)


@MODERN.measure("", "The length of the club suit.")
def clubs(hand: Seat) -> Node:
    return length(hand, Strain.C)


@MODERN.measure("", "How many aces.")
def aces(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.cards_among("A"), s)


@MODERN.measure("", "How many kings.")
def kings(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.cards_among("K"), s)


@MODERN.measure("", "How many queens.")
def queens(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.cards_among("Q"), s)


@MODERN.measure("", "How many jacks.")
def jacks(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.cards_among("J"), s)


@MODERN.measure("", "How many tens.")
def tens(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.cards_among("T"), s)


@MODERN.measure("", "The four aces and the king of s, the trump suit.")
def keycards(hand: Seat, s: Suit) -> Node:
    return aces(hand) + kings(hand, s)


@MODERN.measure("", "2 for an ace and 1 for a king.")
def controls(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.CONTROLS, s)


@MODERN.measure(
    "", "The losing-trick count: cards missing from AKQ, from AK in a doubleton, from A in a singleton."
)
def losers(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.LOSERS, s)


@MODERN.measure(
    "",
    "By long_123 (5 cards 1, 6 cards 2, longer 3), long_12 (5 cards 1, longer 2), "
    "short_531 (void 5, singleton 3, doubleton 1), short_321 (3, 2, 1) or none.",
)
def distribution_points(hand: Seat, method: Method) -> Node:
    return held(hand, _DISTRIBUTION[method])


@MODERN.measure("", "hcp and distribution points; hcp alone when no method is given.")
def points(hand: Seat, method: Method = "none") -> Node:
    return hcp(hand) + distribution_points(hand, method)


@MODERN.measure(
    "", "The four lengths, longest first, such as 5-4-3-1. Test it with shape(any 5431).", Kind.PATTERN
)
def pattern(hand: Seat) -> Node:
    return of_shape(hand, lambda shape: sum(cards << 4 * place for place, cards in enumerate(sorted(shape))))


@MODERN.criterion("", "The pattern is 4-3-3-3, 4-4-3-2 or 5-3-3-2.")
def balanced(hand: Seat) -> Node:
    patterns = ("4333", "4432", "5332")
    return has_shape(hand, (shape for each in patterns for shape in shapes_like(each, any_order=True)))


@MODERN.criterion("", "Balanced, or 5-4-2-2 or 6-3-2-2: no singleton, void or seven-card suit.")
def semi_balanced(hand: Seat) -> Node:
    return of_shape(hand, lambda shape: min(shape) >= 2 and max(shape) <= 6)


@MODERN.criterion("", "Any pattern that is not balanced.")
def unbalanced(hand: Seat) -> Node:
    return ~balanced(hand)


@MODERN.criterion(
    "",
    "Would pass throughout: at most 11 hcp, under 20 with the two longest suits added, no six-card suit, "
    "no two of five, and no five-card suit with 8+ hcp in the hand and 4+ in the suit.",
)
def quiet(hand: Seat) -> Node:
    two_longest = of_shape(hand, lambda shape: sum(sorted(shape)[2:]))
    flat = of_shape(hand, lambda shape: max(shape) < 6 and sum(sorted(shape)[2:]) < 10)
    no_suit = all_of((length(hand, s) < 5) | (hcp(hand, s) < 4) for s in SUITS)
    return (hcp(hand) <= 11) & (hcp(hand) + two_longest < 20) & flat & (no_suit | (hcp(hand) < 8))


@MODERN.measure("", "AK 2, AQ 1.5, A 1, KQ 1, and 0.5 for the king in 2+ cards.", scale=2)
def quick_tricks(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.HALF_QUICK_TRICKS, s)


@MODERN.criterion("", "5+ cards, or 4 cards with 4+ hcp in them.")
def biddable(hand: Seat, s: Suit) -> Node:
    return (length(hand, s) >= 5) | (equal(length(hand, s), 4) & (hcp(hand, s) >= 4))


@MODERN.measure("", "How many suits are biddable.")
def biddable_suits(hand: Seat) -> Node:
    return total(biddable(hand, s) for s in SUITS)


@MODERN.criterion("", "Exactly one biddable suit.")
def one_suiter(hand: Seat) -> Node:
    return equal(biddable_suits(hand), 1)


@MODERN.criterion("", "Exactly two biddable suits. Not the book's two_suits.")
def two_suiter(hand: Seat) -> Node:
    return equal(biddable_suits(hand), 2)


@MODERN.criterion("", "Three biddable suits.")
def three_suiter(hand: Seat) -> Node:
    return equal(biddable_suits(hand), 3)


@MODERN.criterion("", "The ace, the king in 2+ cards, the queen in 3+ or the jack in 4+.")
def stopper(hand: Seat, s: Suit) -> Node:
    return held(hand, measures.PROTECTED, s)


@MODERN.criterion("", "A stopper in every suit but those listed.")
def stoppers_in_unbid(hand: Seat, *bid: Strain) -> Node:
    return all_of(stopper(hand, s) for s in SUITS if s not in bid)


@MODERN.measure("", "The longest suit; of equals, the highest in rank.", Kind.SUIT)
def longest_suit(hand: Seat) -> Node:
    return _by_length(hand, 0)


@MODERN.measure("", "The second suit in that order.", Kind.SUIT)
def second_longest_suit(hand: Seat) -> Node:
    return _by_length(hand, 1)


@MODERN.measure("", "The third suit in that order.", Kind.SUIT)
def third_longest_suit(hand: Seat) -> Node:
    return _by_length(hand, 2)


@MODERN.measure("", "The shortest suit; of equals, the lowest in rank.", Kind.SUIT)
def shortest_suit(hand: Seat) -> Node:
    return _by_length(hand, 3)


@MODERN.measure("", "The longer major; spades on a tie.", Kind.SUIT)
def longer_major(hand: Seat) -> Node:
    return _by_length(hand, 0, MAJORS)


@MODERN.measure("", "The shorter major; hearts on a tie.", Kind.SUIT)
def shorter_major(hand: Seat) -> Node:
    return _by_length(hand, 1, MAJORS)


@MODERN.measure("", "The longer minor; diamonds on a tie.", Kind.SUIT)
def longer_minor(hand: Seat) -> Node:
    return _by_length(hand, 0, SUITS[2:])


@MODERN.measure("", "The shorter minor; clubs on a tie.", Kind.SUIT)
def shorter_minor(hand: Seat) -> Node:
    return _by_length(hand, 1, SUITS[2:])


@MODERN.measure(
    "", "The tricks that this seat takes as declarer, double dummy. It needs the solver and a whole deal."
)
def dd_tricks(hand: Seat, strain: Strain) -> Node:
    require_solver("dd_tricks")
    return double_dummy_tricks(hand, strain)
