"""The expression tree that every condition is compiled to.

Every value is a whole number, and a truth is 0 or 1. Equal expressions are one object, so a tree is
really a graph, and a script's variable costs nothing to mention twice. Nothing here recurses: a
script may stack thousands of variables.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from itertools import count
from math import gcd
from operator import attrgetter, ge, gt, le, lt
from typing import Any
from weakref import WeakValueDictionary

from pbnkit.conditions.measures import Measure
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.seats import Seat
from pbnkit.solver.questions import Makes, Question, Tricks

# `Node.needs` has a bit for each suit of each seat, at 4 * seat + suit, and these two.
ALL_CARDS, CHANCE, SOLVER = 0xFFFF, 1 << 16, 1 << 17
LARGEST = 1 << 62  # bulk evaluation is in 64 bits
_WIDEST = 64  # merging longer lists into their parent would make a long chain quadratic


class Op(IntEnum):  # an Enum is slow to hash
    """What a node does, and what its `data` holds."""

    NUMBER = auto()
    HELD = auto()  # seat number, suit number, measure
    SUM = auto()  # a factor for each argument, and a number to add
    PRODUCT = auto()
    QUOTIENT = auto()
    REMAINDER = auto()
    WRAP = auto()
    CLAMP = auto()  # least, most
    LOOKUP = auto()  # a table that starts at the argument's least value
    WITHIN = auto()  # least, most
    NOT = auto()
    ALL = auto()
    ANY = auto()
    CHOOSE = auto()
    RANDOM = auto()  # a mark that keeps one draw apart from the next
    SOLVED = auto()  # a question about the whole deal
    STATED = auto()  # the name of a record's fact


# Python 3.11 is slow to look up an enum's member.
_NUMBER, _HELD, _SUM, _WITHIN, _NOT, _ALL, _ANY = (
    Op.NUMBER,
    Op.HELD,
    Op.SUM,
    Op.WITHIN,
    Op.NOT,
    Op.ALL,
    Op.ANY,
)


class Node:
    """An expression. Build one with the functions of this module, or with `+ - * < <= > >= & | ~`.

    `==` is identity; `equal` compares values.
    """

    __slots__ = ("__weakref__", "args", "data", "high", "is_truth", "low", "needs", "op", "serial")
    op: Op
    args: tuple[Node, ...]
    data: Any
    low: int  # bounds that hold for any cards at all, not only for thirteen
    high: int
    is_truth: bool
    needs: int
    serial: int  # an argument is always older than its parent

    @property
    def seats(self) -> frozenset[int]:
        """The numbers of the seats whose cards matter."""
        return frozenset(seat for seat in range(4) if self.needs >> 4 * seat & 15)

    def __add__(self, other: Value) -> Node:
        return total([self, other])

    def __sub__(self, other: Value) -> Node:
        return weighted([(1, self), (-1, other)])

    def __rsub__(self, other: Value) -> Node:
        return weighted([(-1, self), (1, other)])

    def __mul__(self, other: Value) -> Node:
        return product(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __ge__(self, other: Value) -> Node:
        return within(self - other, 0, None)

    def __gt__(self, other: Value) -> Node:
        return within(self - other, 1, None)

    def __le__(self, other: Value) -> Node:
        return within(self - other, None, 0)

    def __lt__(self, other: Value) -> Node:
        return within(self - other, None, -1)

    def __and__(self, other: Value) -> Node:
        return all_of([self, other])

    def __or__(self, other: Value) -> Node:
        return any_of([self, other])

    def __invert__(self) -> Node:
        return negation(self)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth until there are cards: use & | ~ for and, or, not")

    def __reduce__(self) -> tuple[Any, ...]:
        place = {node: index for index, node in enumerate(walk([self]))}
        steps = [(n.op, [place[arg] for arg in n.args], n.data, n.low, n.high, n.needs) for n in place]
        return _unpickled, (steps,)


Value = Node | int
_known: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()
_serials = count()
_AGE = attrgetter("serial")


def _node(op: Op, args: tuple[Node, ...], data: Any, low: int, high: int, needs: int = 0) -> Node:
    if high > LARGEST or -low > LARGEST:
        raise OverflowError("the number can grow too large")
    if low == high:
        op, args, data, needs = _NUMBER, (), low, 0
    node = _known.get(key := (op, args, data))
    if node is None:
        node = Node()
        for arg in args:
            needs |= arg.needs
        node.op, node.args, node.data, node.low, node.high = op, args, data, low, high
        node.is_truth, node.needs, node.serial = low >= 0 and high <= 1, needs, next(_serials)
        _known[key] = node
    return node


def _unpickled(steps: list[Any]) -> Node:
    nodes: list[Node] = []
    for op, places, *rest in steps:
        nodes.append(_node(op, tuple(nodes[place] for place in places), *rest))
    return nodes[-1]


def walk(roots: Iterable[Node], stop: Callable[[Node], bool] | None = None) -> list[Node]:
    """Each node under the roots once, arguments first. It does not look below a node that `stop` picks."""
    seen = set(roots)
    waiting = list(seen)
    while waiting:
        node = waiting.pop()
        if not (stop and stop(node)):
            fresh = [arg for arg in node.args if arg not in seen]
            seen.update(fresh)
            waiting += fresh
    return sorted(seen, key=_AGE)


def number(value: Value) -> Node:
    return value if isinstance(value, Node) else _whole_number(int(value))


@lru_cache(maxsize=1024)
def _whole_number(value: int) -> Node:
    return _node(_NUMBER, (), None, value, value)


TRUE, FALSE = number(1), number(0)


@lru_cache(maxsize=1024)
def held(seat: Seat, measure: Measure, suit: Strain | None = None) -> Node:
    """A measure of one suit of a hand, or its sum over all four."""
    if suit is None:
        return total(held(seat, measure, each) for each in SUITS)
    place = 1 << 4 * seat.number + suit.number
    return _node(_HELD, (), (seat.number, suit.number, measure), *measure.bounds, place)


def solved(question: Question, least: int = 0, most: int = 1) -> Node:
    """The answer to a slow question about the whole deal. The dealer asks it last, and on every core."""
    return _node(Op.SOLVED, (), question, least, most, ALL_CARDS | SOLVER)


def stated(name: str, least: int, most: int) -> Node:
    """A fact of a record, such as its tricks. It is `replaced` by a number before any cards are judged."""
    return _node(Op.STATED, (), name, least, most)


def double_dummy_tricks(declarer: Seat, strain: Strain) -> Node:
    return solved(Tricks(declarer, strain), 0, 13)


def random_below(limit: Value) -> Node:
    """A new draw from 0 to `limit` - 1, made once for each deal; 0 where the limit is below 1."""
    limit = number(limit)
    return _node(Op.RANDOM, (limit,), next(_serials), 0, max(limit.high - 1, 0), CHANCE)


def redrawn(root: Node) -> Node:
    """The same expression with draws of its own, for another mention of a script's variable."""
    new: dict[Node, Node] = {}
    for node in walk([root], stop=lambda node: not node.needs & CHANCE):
        if node.needs & CHANCE:
            data = next(_serials) if node.op is Op.RANDOM else node.data
            args = tuple(new.get(arg, arg) for arg in node.args)
            new[node] = _node(node.op, args, data, node.low, node.high, node.needs)
    return new.get(root, root)


def replaced(root: Node, known: Mapping[Node, Node]) -> Node:
    """The expression with these parts exchanged for others, and simplified."""
    new = {old: other for old, other in known.items() if other is not old}
    for node in walk([root]):
        if not new.keys().isdisjoint(node.args):
            new[node] = rebuilt(node, [new.get(arg, arg) for arg in node.args])
    return new.get(root, root)


def rebuilt(node: Node, args: list[Node]) -> Node:
    """The same operation on these arguments, simplified."""
    if node.op is _ALL or node.op is _ANY:
        return _joined(node.op, args)
    match node.op:
        case Op.SUM:
            return weighted([*zip(node.data[0], args, strict=True), (1, node.data[1])])
        case Op.NOT:
            return negation(args[0])
        case Op.WITHIN:
            return within(args[0], *node.data)
        case Op.PRODUCT:
            return product(*args)
        case Op.CHOOSE:
            return choose(*args)
        case Op.LOOKUP if (args[0].low, args[0].high) != (node.args[0].low, node.args[0].high):
            return lookup(lambda index: node.data[index - node.args[0].low], args[0])
    return _node(node.op, tuple(args), node.data, node.low, node.high)


def terms(node: Node) -> tuple[list[tuple[int, Node]], int]:
    """Any expression as a sum: each factor with its term, and a number to add."""
    if node.op is _SUM:
        return list(zip(node.data[0], node.args, strict=True)), node.data[1]
    return ([], node.low) if node.op is _NUMBER else ([(1, node)], 0)


def weighted(parts: Iterable[tuple[int, Value]]) -> Node:
    """The sum of each value times its factor."""
    factors: dict[Node, int] = {}
    extra = 0
    for factor, value in parts:
        if not isinstance(value, Node):
            extra += factor * value
        elif value.op is _NUMBER:
            extra += factor * value.low
        elif value.op is _SUM and len(value.args) <= _WIDEST:
            extra += factor * value.data[1]
            for times, term in zip(value.data[0], value.args):
                factors[term] = factors.get(term, 0) + factor * times
        else:
            factors[value] = factors.get(value, 0) + factor
    args = tuple(sorted(filter(factors.get, factors), key=_AGE))
    if len(args) == 1 and factors[args[0]] == 1 and not extra:
        return args[0]
    low, high, reach = extra, extra, abs(extra)
    for arg in args:
        least, most = factors[arg] * arg.low, factors[arg] * arg.high
        if least > most:
            least, most = most, least
        low, high, reach = low + least, high + most, reach + (most if most > -least else -least)
    if reach > LARGEST:
        raise OverflowError("the number can grow too large")
    return _node(_SUM, args, (tuple(map(factors.get, args)), extra), low, high)


def total(values: Iterable[Value]) -> Node:
    return weighted((1, value) for value in values)


def product(left: Value, right: Value) -> Node:
    left, right = number(left), number(right)
    for factor, other in ((left, right), (right, left)):
        if factor.op is _NUMBER:
            return other if factor.low == 1 else weighted([(factor.low, other)])
    if left.is_truth and right.is_truth:
        return left & right
    corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    return _node(Op.PRODUCT, (left, right), None, min(corners), max(corners))


def divide(top: int, bottom: int) -> int:
    """Division as C does it, cutting toward zero; dividing by zero gives 0."""
    if not bottom:
        return 0
    return abs(top) // abs(bottom) * (1 if (top < 0) == (bottom < 0) else -1)


def quotient(top: Value, bottom: Value) -> Node:
    """See `divide`."""
    top, bottom = number(top), number(bottom)
    divisors = [each for each in (bottom.low, bottom.high, -1, 0, 1) if bottom.low <= each <= bottom.high]
    corners = [divide(end, divisor) for end in (top.low, top.high) for divisor in divisors]
    return _node(Op.QUOTIENT, (top, bottom), None, min(corners), max(corners))


def remainder(top: Value, bottom: Value) -> Node:
    """What `quotient` leaves, with the sign of `top`."""
    top, bottom = number(top), number(bottom)
    if top.op is bottom.op is _NUMBER:
        return number(top.low - divide(top.low, bottom.low) * bottom.low)
    most = LARGEST if bottom.low <= 0 <= bottom.high else max(-bottom.low, bottom.high) - 1
    low, high = max(min(top.low, 0), -most), min(max(top.high, 0), most)
    return _node(Op.REMAINDER, (top, bottom), None, low, high)


def wrap(value: int) -> int:
    return (value + (1 << 31)) % (1 << 32) - (1 << 31)


def in_32_bits(value: Value) -> Node:
    """The value as a 32-bit integer holds it; the same node unless it can overflow."""
    if not isinstance(value, Node) or value.op is _NUMBER:
        return number(wrap(value.low if isinstance(value, Node) else value))
    if value.low >= -(1 << 31) and value.high < 1 << 31:
        return value
    return _node(Op.WRAP, (value,), None, -(1 << 31), (1 << 31) - 1)


def lookup(function: Callable[[int], int], index: Node) -> Node:
    """Any function of one number, as a table over all its values: `clamp` a wide one first."""
    table = tuple(int(function(value)) for value in range(index.low, index.high + 1))
    return _node(Op.LOOKUP, (index,), table, min(table), max(table))


def clamp(value: Node, least: int, most: int) -> Node:
    """The value, or the nearer end of this range."""
    low, high = (min(max(end, least), most) for end in (value.low, value.high))
    return _node(Op.CLAMP, (value,), (low, high), low, high)


def within(value: Value, least: int | None, most: int | None) -> Node:
    """Whether the value is in this range, ends included; None is no limit."""
    value = number(value)
    low = value.low if least is None else max(least, value.low)
    high = value.high if most is None else min(most, value.high)
    if low > high or (low, high) == (value.low, value.high):
        return number(low <= high)
    if value.op is _SUM:  # one form for `a > b + 1` and `2 * b < 2 * a - 2`, so that limits meet
        parts, extra = terms(value)
        unit = gcd(*value.data[0]) * (1 if parts[0][0] > 0 else -1)
        if extra or unit != 1:
            low, high = (low - extra, high - extra) if unit > 0 else (high - extra, low - extra)
            return within(weighted((f // unit, term) for f, term in parts), -(-low // unit), high // unit)
    if isinstance(value.data, Tricks):
        return _tricks_within(value.data, low, high)
    if value.is_truth:
        return value if low else negation(value)
    return _node(_WITHIN, (value,), (low, high), 0, 1)


def _tricks_within(asked: Tricks, least: int, most: int) -> Node:
    """The solver says whether a target is reached sooner than it counts the tricks."""

    def makes(tricks: int) -> Node:
        if not 1 <= tricks <= 13:
            return number(tricks < 1)
        return solved(Makes(asked.declarer, asked.strain, tricks))

    return makes(least) & ~makes(most + 1)


def equal(left: Value, right: Value) -> Node:
    return within(number(left) - right, 0, 0)


COMPARISONS: dict[str, Callable[[Node, Node], Node]] = {
    "<": lt,
    "<=": le,
    ">": gt,
    ">=": ge,
    "==": equal,
    "!=": lambda left, right: ~equal(left, right),
}


def truth(value: Value) -> Node:
    """1 where the value is not 0."""
    value = number(value)
    return value if value.is_truth else negation(within(value, 0, 0))


def negation(value: Value) -> Node:
    """1 where the value is 0."""
    node = truth(value)
    if node.op is _NOT:
        return node.args[0]
    if node.op is _WITHIN:
        (inner,), (least, most) = node.args, node.data
        if least == inner.low:
            return within(inner, most + 1, None)
        if most == inner.high:
            return within(inner, None, least - 1)
    return _node(_NOT, (node,), None, 1 - node.high, 1 - node.low)


def _joined(op: Op, values: Iterable[Value]) -> Node:
    neutral, decisive = (TRUE, FALSE) if op is _ALL else (FALSE, TRUE)
    args: dict[Node, None] = {}
    for value in values:
        node = value if isinstance(value, Node) and value.is_truth else truth(value)
        if node.op is op and len(node.args) <= _WIDEST:
            for arg in node.args:
                args[arg] = None
        elif node is not neutral:
            args[node] = None
    for node in args:
        if node is decisive or (node.op is _NOT and node.args[0] in args):
            return decisive
    return _node(op, tuple(args), None, 0, 1) if len(args) > 1 else next(iter(args), neutral)


def all_of(values: Iterable[Value]) -> Node:
    return _joined(_ALL, values)


def any_of(values: Iterable[Value]) -> Node:
    return _joined(_ANY, values)


def choose(test: Value, yes: Value, no: Value) -> Node:
    """`test ? yes : no`."""
    test, yes, no = truth(test), number(yes), number(no)
    if test.op is _NUMBER or yes is no:
        return yes if test.low else no
    if yes.is_truth and no.is_truth:
        return (test & yes) | (~test & no)
    return _node(Op.CHOOSE, (test, yes, no), None, min(yes.low, no.low), max(yes.high, no.high))


def split(root: Node, op: Op) -> list[Node]:
    """The parts of a truth joined by `Op.ALL` or by `Op.ANY`, in order, with `not` moved inward."""
    parts, waiting, seen = [], [root], {TRUE if op is _ALL else FALSE}
    while waiting:
        node = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        if node.op is op:
            waiting += reversed(node.args)
        elif node.op is _NOT and node.args[0].op is (_ANY if op is _ALL else _ALL):
            waiting += map(negation, reversed(node.args[0].args))
        else:
            parts.append(node)
    return parts
