"""The book's measures of a hand. Its thresholds in points are model-labelled readings."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from pbnkit.conditions import measures
from pbnkit.conditions.measures import Formula, guarded
from pbnkit.conditions.modern import hcp, length
from pbnkit.conditions.names import Group, Suit
from pbnkit.conditions.shapes import has_cards
from pbnkit.conditions.tree import Node, held, total
from pbnkit.conditions.values import value
from pbnkit.model.cards import MAJORS, SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat


def _certain_tricks(holding: str) -> int:
    return ("A" in holding) + ("KQ" in holding)


def _probable_tricks(holding: str) -> int:
    return guarded(holding, "AKQ")


def _guarded_tops(holding: str) -> int:
    return guarded(holding, "AK")


def _losing_tricks(holding: str) -> int:
    needed = {0: "", 1: "A", 3: "AKQ", 4: "AKQJ", 5: "AKQ"}.get(len(holding), "AK")
    return sum(rank not in holding for rank in needed)


CERTAIN_TRICKS = Formula(_certain_tricks)
PROBABLE_TRICKS = Formula(_probable_tricks)
GUARDED_TOPS = Formula(_guarded_tops)
LOSING_TRICKS = Formula(_losing_tricks)

MEASURES = Group("The book's measures")


def is_major(s: Strain) -> bool:
    return s in MAJORS


def other_than(s: Strain) -> list[Suit]:
    return [suit for suit in SUITS if suit != s]


def has(hand: Seat, s: Suit, ranks: str) -> Node:
    return has_cards(hand, [Card(s + rank) for rank in ranks])


@MEASURES.measure("6", "How many of the ace, king, queen, jack and ten.")
def honours(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, measures.HONOURS, s)


@MEASURES.measure("9-10", "1 for the ace, and 1 for the king and queen together.")
def certain_tricks(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, CERTAIN_TRICKS, s)


@MEASURES.measure("10, 12, 15", "1 each for the ace, the king in 2+ cards and the queen in 3+.")
def probable_tricks(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, PROBABLE_TRICKS, s)


@MEASURES.measure("9, 12", "Certain tricks in the three suits other than s.")
def outside_certain(hand: Seat, s: Suit) -> Node:
    return certain_tricks(hand) - certain_tricks(hand, s)


@MEASURES.measure("9, 12", "Probable tricks in the three suits other than s.")
def outside_probable(hand: Seat, s: Suit) -> Node:
    return probable_tricks(hand) - probable_tricks(hand, s)


@MEASURES.criterion("15, 63, 109", "The ace, the king in 2+ cards, the queen in 3+ or the jack in 4+.")
def protected(hand: Seat, s: Suit) -> Node:
    return held(hand, measures.PROTECTED, s)


@MEASURES.measure("9", "How many suits are protected.")
def protected_suits(hand: Seat) -> Node:
    return total(protected(hand, s) for s in SUITS)


@MEASURES.measure(
    "28", "Cards missing from AKQJ with 4 cards, from AKQ with 3 or 5, from AK with 2 or 6+, from A with 1."
)
def losing_tricks(hand: Seat, s: Suit | None = None) -> Node:
    return held(hand, LOSING_TRICKS, s)


@MEASURES.criterion("8, 28", "13 less the losing tricks, and 2 from partner, make game with s as trumps.")
def game_chance(hand: Seat, s: Suit) -> Node:
    return 13 - losing_tricks(hand) + 2 >= (10 if is_major(s) else 11)


@MEASURES.criterion("21, 37", "At most 6 hcp.")
def very_weak(hand: Seat) -> Node:
    return hcp(hand) <= 6


@MEASURES.criterion("20", "10+ hcp: an average hand.")
def fair_hand(hand: Seat) -> Node:
    return hcp(hand) >= 10


@MEASURES.criterion("9", "13+ hcp: a king over average.")
def above_average(hand: Seat) -> Node:
    return hcp(hand) >= 13


@MEASURES.criterion("19, 36", "15+ hcp.")
def very_strong(hand: Seat) -> Node:
    return hcp(hand) >= 15


@MEASURES.criterion("12, 20", "5+ cards with the ace or 2+ honours.")
def fair_suit(hand: Seat, s: Suit) -> Node:
    return (length(hand, s) >= 5) & (has(hand, s, "A") | (honours(hand, s) >= 2))


@MEASURES.criterion("12, 40", "5+ cards with a certain trick, and AK or 3+ honours.")
def strong_suit(hand: Seat, s: Suit) -> Node:
    good_top = has(hand, s, "AK") | (honours(hand, s) >= 3)
    return (length(hand, s) >= 5) & (certain_tricks(hand, s) >= 1) & good_top


@MEASURES.criterion("11, 17", "6+ cards with AKQ.")
def solid_suit(hand: Seat, s: Suit) -> Node:
    return (length(hand, s) >= 6) & has(hand, s, "AKQ")


@cache
def _node(rule: Callable[..., Node], *arguments: object) -> Node:
    return rule(Seat.N, *arguments)


def measured(hand: Hand, rule: Callable[..., Node], *arguments: object) -> int:
    """The value of a measure or criterion for this hand."""
    return value(_node(rule, *arguments), hand)
