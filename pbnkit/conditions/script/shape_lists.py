"""François Dellacherie's lists of shapes, as in DealerV2's `shape{north, 5M(332) + 4+s4+h(xx):d>c}`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from pbnkit.conditions.measures import LENGTH
from pbnkit.conditions.shapes import SHAPES, Shape
from pbnkit.conditions.tree import Node, held
from pbnkit.conditions.values import value
from pbnkit.model.cards import SUITS
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat

Formula = Callable[[str, Mapping[str, Node]], Node]  # reads an expression that has these variables

_SUITS_OF = {"s": (0,), "h": (1,), "d": (2,), "c": (3,), "M": (0, 1), "m": (2, 3)}
_LONGEST = 2000  # DealerV2 reads about 250 characters
_LENGTH = r"(?:[0-9][+-]?|x|\[(?:[0-9](?:-[0-9])?)++\])"
_PART = rf"(?:[0-9][shdcMm][+-]|{_LENGTH}[shdcMm]?)"  # 4M+ is 4+M
_PATTERN = rf"(?:\(?{_PART}\)?){{4}}"
_NEXT = rf"(?=\s*+(?:\Z|[+-]\s*+{_PATTERN}))"
_LIMIT = r"(?:or|and|[shdcMm0-9+*/%<>=!?:(),&|-]|\s++)+?"
_ENTRY = re.compile(rf"\s*+([+-]?)\s*+({_PATTERN})(?:\s*+:({_LIMIT}))?{_NEXT}\s*")


class _Suit(NamedTuple):
    """One of a pattern's four parts."""

    lengths: set[int]
    letter: str
    group: int  # shared by the parts in one pair of brackets


def listed_shapes(text: str, formula: Formula) -> set[Shape]:
    """Raises ValueError with the cause."""
    if len(text) > _LONGEST:
        raise ValueError(f"a list of shapes has at most {_LONGEST:,} characters")
    shapes: set[Shape] = set()
    place = 0
    while not place or place < len(text):
        if not (entry := _ENTRY.match(text, place)):
            found = repr(text[place:].strip()[:40])
            raise ValueError(f"patterns of four lengths, such as 5M(332) + 4+s4+h(xx), belong here: {found}")
        named = _fitting(entry[2], entry[3], formula)
        shapes, place = shapes - named if entry[1] == "-" else shapes | named, entry.end()
    return shapes


def _fitting(pattern: str, limit: str | None, formula: Formula) -> set[Shape]:
    @cache
    def test(major: int, minor: int) -> Node:
        suits = zip("shdcMm", (0, 1, 2, 3, major, minor), strict=True)
        lengths = {letter: held(Seat.N, LENGTH, SUITS[suit]) for letter, suit in suits}
        return formula((limit or "1").replace(",", " and "), lengths)

    parts, by_test = _parts(pattern), defaultdict[Node, set[Shape]](set)
    if not sum(min(part.lengths) for part in parts) <= 13 <= sum(max(part.lengths) for part in parts):
        raise ValueError(f"the shape {pattern} cannot have 13 cards")
    orders = list(_orders(parts))
    if not orders:
        raise ValueError(f"the shape {pattern} names a suit twice")
    for order in orders:
        fitting = SHAPES
        for part, suit in zip(parts, order, strict=True):
            fitting = [shape for shape in fitting if shape[suit] in part.lengths]
        # In a limit, M and m are the suits that the pattern calls so, or else either one.
        meant = [[s for p, s in zip(parts, order) if p.letter == each] or _SUITS_OF[each] for each in "Mm"]
        for suits in product(*meant):
            by_test[test(*suits)].update(fitting)
    return {
        shape for node, each in by_test.items() for shape in each if not limit or value(node, _hand(shape))
    }


@cache
def _hand(shape: Shape) -> Hand:
    return Hand(sum((1 << length) - 1 << 13 * suit for suit, length in enumerate(shape)))


def _parts(pattern: str) -> list[_Suit]:
    if not re.fullmatch(r"(?:[^()]|\([^()]*\))*", pattern):
        raise ValueError(f"the brackets of {pattern} do not match")
    pattern = re.sub(r"([shdcMm])([+-])", r"\2\1", pattern)
    return [
        _Suit(_lengths(length), letter, group)
        for group, text in enumerate(re.findall(rf"\(.*?\)|{_LENGTH}[shdcMm]?", pattern))
        for length, letter in re.findall(rf"({_LENGTH})([shdcMm]?)", text)
    ]


def _lengths(text: str) -> set[int]:
    if text == "x":
        return set(range(14))
    if text[-1] in "+-":
        return set(range(int(text[0]), 14) if text[-1] == "+" else range(int(text[0]) + 1))
    runs = [range(int(low), int(high or low) + 1) for low, high in re.findall(r"(\d)(?:-(\d))?", text)]
    if not all(runs):
        raise ValueError(f"a range runs from the lower number up, unlike {text}")
    return set().union(*runs)


def _orders(parts: list[_Suit]) -> Iterator[tuple[int, ...]]:
    """Each way to give the parts their suits. Those with no letter take the rest, from spades down."""
    for order in permutations(range(4)):
        pairs = list(zip(parts, order, strict=True))
        rest = [suit for _, suit in sorted((part.group, suit) for part, suit in pairs if not part.letter)]
        if rest == sorted(rest) and all(suit in _SUITS_OF[p.letter] for p, suit in pairs if p.letter):
            yield order
