"""Sets of hands, told apart only by shape and high-card points.

A set is a whole number with a bit for each shape at each count of points, so that "this rule and not
the earlier ones" takes microseconds.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import and_, or_

from pbnkit.conditions.measures import HCP, LENGTH, Measure
from pbnkit.conditions.modern import balanced, distribution_points
from pbnkit.conditions.names import Method
from pbnkit.conditions.shapes import SHAPES
from pbnkit.conditions.tree import Node, Op, held, terms
from pbnkit.model.cards import SUITS
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat

Span = tuple[int, int]  # least and most
_ByShape = dict[int, int]  # a number that the shape decides: each of its values, with a set of shapes

_MOST_HCP = 37
_ROW = len(SHAPES)
_EVERY_SHAPE = (1 << _ROW) - 1
_PLACES: dict[tuple[int, ...], int] = {shape: place for place, shape in enumerate(SHAPES)}
_FOLDS = [(_ROW * rows, (1 << _ROW * rows) - 1) for rows in (19, 10, 5, 3, 2, 1)]
_UP_TO = [(1 << _ROW * (points + 1)) - 1 for points in range(_MOST_HCP + 1)]
_HCP_BY_SUIT = [held(Seat.N, HCP, suit) for suit in SUITS]
EVERY_HAND = (1 << _ROW * (_MOST_HCP + 1)) - 1
EVERY_COUNT = (1 << _MOST_HCP + 1) - 1
_WITHIN, _NOT, _ALL, _ANY = Op.WITHIN, Op.NOT, Op.ALL, Op.ANY  # Python 3.11 is slow to look them up
_LONG = 7  # no trait tells longer suits apart
_NO_MORE = sum((1 << _LONG) - 1 << 2 * _LONG * suit for suit in range(4))  # the traits that limit a suit


class Given(Measure):
    """A number that the cards do not decide. It stands in a condition until the auction gives its value."""

    def __init__(self, most: int) -> None:
        self.bounds = (0, most)


class Traits:
    """Two small numbers about some hands, which spare most of the work on whole sets.

    `counts` has a bit for each count of points, from the least that they have to the most. A trait is such
    as "five or more spades", and `traits` has a bit for those that they all have.
    """

    __slots__ = ("counts", "traits")
    counts: int
    traits: int


class Extent(Traits):
    """A set of hands. `lacks` has a bit for the traits that none of them has.

    Two sets have no hand in common if their counts do not meet, or if one lacks a trait of the other.
    """

    __slots__ = ("hands", "hcp", "lacks", "of_shape")

    def __init__(self, hands: int, least: int = 0) -> None:
        """None of them has fewer points than `least`."""
        most = (hands.bit_length() - 1) // _ROW
        if hands and not hands & _UP_TO[least]:
            least = bisect(_UP_TO, 0, least + 1, most, key=hands.__and__)
        self.hands, self.hcp = hands, (least, most)
        self.counts = (2 << most) - (1 << least) if hands else 0
        self.of_shape, self.traits, self.lacks = _lengths(
            shapes_in(hands >> _ROW * least if least else hands) or 1
        )


_extent = lru_cache(maxsize=8192)(Extent)  # a set takes three kilobytes, and many truths have the same one


class Held(Traits):
    """One hand, with its bit in a set of hands, and its cards at every seat."""

    __slots__ = ("bit", "seats")

    def __init__(self, hand: Hand) -> None:
        points, (place, self.traits) = hand.hcp, _of_shape(hand.shape)
        self.seats, self.counts, self.bit = (hand.bits,) * 4, 1 << points, 1 << _ROW * points + place


held_of = lru_cache(maxsize=64)(Held)  # a hand is asked at each of its turns


@cache
def _of_shape(shape: tuple[int, ...]) -> tuple[int, int]:
    return _PLACES[shape], _lengths(1 << _PLACES[shape])[1]


def outline(node: Node) -> tuple[int, int]:
    """The hands for which a truth about North may hold, and those for which it must."""
    may, must = extents(node)
    return may.hands, must.hands


@lru_cache(maxsize=1 << 14)
def extents(node: Node) -> tuple[Extent, Extent]:
    """Of its outline."""
    may, must = _outline(node)
    widest = _extent(may)
    return widest, widest if must == may else _extent(must)


def _outline(node: Node) -> tuple[int, int]:
    if node.op is _NOT:
        may, must = outline(node.args[0])
        return EVERY_HAND ^ must, EVERY_HAND ^ may
    if node.op is _ALL or node.op is _ANY:
        join = and_ if node.op is _ALL else or_
        mays, musts = zip(*map(outline, node.args))
        may = reduce(join, mays)
        return may, may if mays == musts else reduce(join, musts)
    value, (least, most) = (node.args[0], node.data) if node.op is _WITHIN else (node, (1, 1))
    factor, lows, highs = _hcp_and_rest(value)
    if lows is highs:
        may = _between(lows, factor, least, most)
        return may, may
    may = must = EVERY_HAND
    if least > value.low:
        may, must = _between(highs, factor, least, value.high), _between(lows, factor, least, value.high)
    if most < value.high:
        may &= _between(lows, factor, value.low, most)
        must &= _between(highs, factor, value.low, most)
    return may, must


def _between(rests: _ByShape, factor: int, least: int, most: int) -> int:
    """The hands for which this multiple of the points, with the rest, comes within these limits."""
    if not factor:
        return _hands_with(sum([shapes for rest, shapes in rests.items() if least <= rest <= most]))
    found = 0
    for rest, shapes in rests.items():
        if rows := _rows(factor, least - rest, most - rest):
            found |= _hands_with(shapes) & rows
    return found


def _rows(factor: int, least: int, most: int) -> int:
    """The hands whose points have a multiple in this range."""
    if factor < 0:
        factor, least, most = -factor, -most, -least
    first, last = max(-(-least // factor), 0), min(most // factor, _MOST_HCP)
    return _rows_from(first, last + 1 - first) if first <= last else 0


@cache
def _rows_from(points: int, rows: int) -> int:
    return (1 << _ROW * rows) - 1 << _ROW * points


@lru_cache(maxsize=2048)
def _hands_with(shapes: int) -> int:
    for width, _ in reversed(_FOLDS):
        shapes |= shapes << width
    return shapes & EVERY_HAND


@lru_cache(maxsize=4096)
def _hcp_and_rest(value: Node) -> tuple[int, _ByShape, _ByShape]:
    """A number as a multiple of the hand's hcp and a rest, with the least rest and the most."""
    parts, extra = terms(value)
    factors = {term: factor for factor, term in parts}
    in_suits = {factors.get(node, 0) for node in _HCP_BY_SUIT}
    factor = in_suits.pop() if len(in_suits) == 1 else 0
    rest = [each for each in parts if each[1] not in _HCP_BY_SUIT] if factor else parts
    return factor, *_spans_of_sum(tuple(rest), extra)


@lru_cache(maxsize=1024)
def _spans_of_sum(parts: tuple[tuple[int, Node], ...], extra: int) -> tuple[_ByShape, _ByShape]:
    lows = highs = {extra: _EVERY_SHAPE}
    for factor, term in parts:
        low, high = _spans(term) if factor > 0 else _spans(term)[::-1]
        is_exact = lows is highs and low is high
        lows = _added(lows, factor, low)
        highs = lows if is_exact else _added(highs, factor, high)
    return lows, highs


@lru_cache(maxsize=1024)
def _spans(node: Node) -> tuple[_ByShape, _ByShape]:
    """The least that a number can be with each shape, and the most. They are one object where they agree."""
    if node.op is Op.HELD and not isinstance(node.data[2], Given):
        return _apart(zip(_by_length(node.data[2]), _shapes_by_length(node.data[1]), strict=True))
    if node.op is Op.SUM:
        parts, extra = terms(node)
        return _spans_of_sum(tuple(parts), extra)
    if node.op is Op.LOOKUP:
        start, spans = node.args[0].low, _together(node.args[0])
        values = [(node.data[low - start : high - start + 1], shapes) for (low, high), shapes in spans]
        return _apart([((min(each), max(each)), shapes) for each, shapes in values])
    if node.op is Op.CHOOSE:  # as in length(longest_suit)
        (tests, yes, no), found = map(_together, node.args), []
        for (always, sometimes), tested in tests:
            for one, these in yes:
                for other, those in no if tested & these else ():
                    either = min(one[0], other[0]), max(one[1], other[1])
                    found.append((one if always else either if sometimes else other, tested & these & those))
        return _apart(found)
    if node.op in (_WITHIN, _NOT, _ALL, _ANY):
        may, must = outline(node)
        sometimes, not_always = shapes_in(may), shapes_in(EVERY_HAND ^ must)
        unsure = sometimes & not_always
        return _apart([((0, 0), not_always ^ unsure), ((0, 1), unsure), ((1, 1), sometimes ^ unsure)])
    return _apart([((node.low, node.high), _EVERY_SHAPE)])


def _apart(spans: Iterable[tuple[Span, int]]) -> tuple[_ByShape, _ByShape]:
    """Each span comes with its shapes."""
    lows: _ByShape = {}
    highs: _ByShape = {}
    for (low, high), shapes in spans:
        if shapes:
            lows[low], highs[high] = lows.get(low, 0) | shapes, highs.get(high, 0) | shapes
    return lows, lows if lows == highs else highs


def _together(node: Node) -> list[tuple[Span, int]]:
    """Each span that a number can have, with its shapes."""
    lows, highs = _spans(node)
    if lows is highs:
        return [((value, value), shapes) for value, shapes in lows.items()]
    return [((low, high), both) for low in lows for high in highs if (both := lows[low] & highs[high])]


def _added(numbers: _ByShape, factor: int, others: _ByShape) -> _ByShape:
    sums: _ByShape = {}
    for other, those in others.items():
        for number, these in numbers.items():
            if both := these & those:
                total = number + factor * other
                sums[total] = sums.get(total, 0) | both
    return sums


@cache
def _by_length(measure: Measure) -> list[Span]:
    values: list[set[int]] = [set() for _ in range(14)]
    for length, value in set(zip(LENGTH.table, measure.table, strict=True)):
        values[length].add(value)
    return [(min(each), max(each)) for each in values]


def shapes_in(hands: int) -> int:
    """All the rows laid over one another."""
    for width, first_rows in _FOLDS:
        if hands > first_rows:
            hands = hands >> width | hands & first_rows
    return hands


@cache
def _shapes_by_length(suit: int) -> list[int]:
    return [sum(1 << _PLACES[shape] for shape in SHAPES if shape[suit] == length) for length in range(14)]


@cache
def _hands_by_points(count: Method) -> tuple[dict[int, int], int, int]:
    """The hands with each number of points, and the least and most that distribution adds."""
    extras = _hcp_and_rest(distribution_points(Seat.N, count))[1]
    by_points: dict[int, int] = defaultdict(int)
    for extra, shapes in extras.items():
        for points in range(_MOST_HCP + 1):
            by_points[points + extra] |= shapes << _ROW * points
    return by_points, min(extras), max(extras)


@cache
def _unbalanced_shapes() -> int:
    return _spans(balanced(Seat.N))[1][0]


class Shown(Extent):
    """The hands that a player can still hold, and the count by which that player last bid.

    `figures` are the least and most points, the same of hcp, whether it is balanced, the least of each
    suit, and the most.
    """

    __slots__ = ("count", "figures", "points")
    count: Method
    points: Span

    def __init__(self, hands: int, count: Method, wider: Shown | None = None) -> None:
        """`wider` has all these hands, and saves looking."""
        Extent.__init__(self, hands, wider.hcp[0] if wider else 0)
        by_points, least, most = _hands_by_points(count)
        least, most = least + self.hcp[0], most + self.hcp[1]
        if wider and wider.count == count:
            least, most = max(least, wider.points[0]), min(most, wider.points[1])
        while not hands & by_points[least]:
            least += 1
        while not hands & by_points[most]:
            most -= 1
        self.count, self.points = count, (least, most)
        self.figures = bytes(self.points + self.hcp) + self.of_shape

    @property
    def lengths(self) -> list[Span]:
        return list(zip(self.of_shape[1:5], self.of_shape[5:]))


def _figures(shapes: int) -> tuple[bytes, int, int]:
    """The figures of these shapes, and the traits of all of them and of none."""
    figures, traits, lacks = bytearray(9), 0, 0
    figures[0] = not shapes & _unbalanced_shapes()
    for suit in range(4):
        by_length, least, most = _shapes_by_length(suit), 0, 13
        while not shapes & by_length[least]:
            least += 1
        while not shapes & by_length[most]:
            most -= 1
        figures[1 + suit], figures[5 + suit] = least, most
        # Bit n of these says that the suit has more than n cards, and that it has no more.
        more, no_more = (1 << min(least, _LONG)) - 1, (1 << _LONG) - (1 << min(most, _LONG))
        traits = (traits << _LONG | more) << _LONG | no_more
        lacks = (lacks << _LONG | no_more) << _LONG | more
    return bytes(figures), traits, lacks


def counts_up_to(hands: int) -> int:
    """Every count of points, as far as the most that they have."""
    return (1 << (hands.bit_length() + _ROW - 1) // _ROW) - 1


def opposites(traits: int) -> int:
    """A hand that lacks any of these traits has its opposite."""
    return (traits & _NO_MORE) << _LONG | traits >> _LONG & _NO_MORE


_lengths = lru_cache(maxsize=8192)(_figures)


ANY_HAND = Extent(EVERY_HAND)
