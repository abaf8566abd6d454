"""A rule's condition: from its text, to what it demands of the hand at one turn."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import accumulate, starmap
from typing import TypeVar

from pbnkit.conditions import tree
from pbnkit.conditions.condition import ConditionError, Expression
from pbnkit.conditions.language.parser import Parser
from pbnkit.conditions.tree import Node, Op
from pbnkit.conditions.values import compiled
from pbnkit.holzman.names import CARD_NAMES
from pbnkit.model.message import Message
from pbnkit.model.seats import Seat
from pbnkit.systems.outlines import Held, extents
from pbnkit.systems.qualities import CALL_LEVEL, QUALITIES, TERMS, Facts, Quality

RULE_NAMES = {**CARD_NAMES, **QUALITIES}
_TERM = re.compile(r"([A-Za-z_]\w+)(?:\(([\w\s,]*)\))?")
_SIGN, _DEPTHS = re.compile("[(),]"), {"(": 1, ")": -1}
_WORD = re.compile(r"(?<![\w.])\w+(?![\w.])")
_ENDLESS = "a term here is defined by itself, or is too long when written out"
_DEEPEST_TERMS = 20
_LONGEST_CONDITION = 20_000  # characters, with its terms written out
_MOST_KEPT = 4000  # outcomes of one clause
_MOST_OPERANDS = 20_000
_MOST_LISTED, _WIDEST_KEY = 256, sys.maxsize.bit_length() - 1  # the second in bits
# Python 3.11 is slow to look up an enum's member.
_HELD, _WITHIN, _NOT, _ALL, _ANY = Op.HELD, Op.WITHIN, Op.NOT, Op.ALL, Op.ANY
_Key = TypeVar("_Key")
_Kept = TypeVar("_Kept")


class Terms:
    """A system's own words, each with the letters that it takes and what it stands for."""

    def __init__(self, written: Mapping[str, str]) -> None:
        """Raises ValueError for a name that cannot be a term's."""
        self._terms: dict[str, tuple[list[str], str]] = {}
        for heading, text in {**TERMS, **written}.items():
            if not (match := _TERM.fullmatch(heading.strip())):
                raise ValueError(f'{heading!r} cannot name a term: write it as in strong or "good(x)"')
            self._terms[match[1]] = (re.findall(r"\w+", match[2] or ""), text)
        self._use = re.compile(rf"\b({'|'.join(self._terms)})\b(?:\(([^()]*)\))?")
        self._known: dict[str, str] = {}

    def written_out(self, text: str, place: str) -> str:
        try:
            return self._expanded(text, 0)
        except ValueError as fault:
            raise ConditionError(f"{place}: ", fault) from None

    def _expanded(self, text: str, depth: int) -> str:
        found = self._known.get(text)
        if found is None:
            found, uses = self._use.subn(partial(self._meaning, depth), text)
            if uses and len(found) > _LONGEST_CONDITION:
                raise ValueError(_ENDLESS)
            self._known[text] = found
        return found

    def _meaning(self, depth: int, use: re.Match[str]) -> str:
        if found := self._known.get(use[0]):
            return found
        if depth == _DEEPEST_TERMS - 1:
            raise ValueError(_ENDLESS)
        letters, text = self._terms[use[1]]
        given = [each.strip() for each in use[2].split(",")] if use[2] else []
        if len(given) != len(letters):
            usage = f"{use[1]}({', '.join(letters)})" if letters else use[1]
            raise ValueError(f"{use[0]} must be written as {usage}")
        meant = dict(zip(letters, given, strict=True))
        text = _WORD.sub(lambda word: meant.get(word[0], word[0]), text) if meant else text
        found = self._known[use[0]] = f"({self._expanded(text, depth + 1)})"
        return found


class Demand:
    """A truth about North's hand, with its outline, and the `counts` and `lacks` of each half of that."""

    __slots__ = (
        "_is_any",
        "_parts",
        "may",
        "may_counts",
        "may_lacks",
        "must",
        "must_counts",
        "must_lacks",
        "node",
    )

    def __init__(self, node: Node) -> None:
        self.node, self._is_any = node, node.op is _ANY
        may, must = extents(node)
        self.may, self.may_counts, self.may_lacks = may.hands, may.counts, may.lacks
        self.must, self.must_counts, self.must_lacks = must.hands, must.counts, must.lacks
        self._parts: list[Demand] | None = None

    def is_met(self, held: Held) -> bool:
        """The cards are looked at only where the shape and points leave it open."""
        if not held.counts & self.may_counts or held.traits & self.may_lacks:
            return False
        if held.counts & self.must_counts and not held.traits & self.must_lacks and held.bit & self.must:
            return True
        if self.must is self.may or not held.bit & self.may:
            return False
        if self.node.op is _WITHIN:  # many differ only in their limits, and are slow to compile
            least, most = self.node.data
            return bool(least <= _value(self.node.args[0], held.seats) <= most)
        if not (self._is_any or self.node.op is _ALL):
            return bool(_value(self.node, held.seats))
        if self._parts is None:
            self._parts = list(map(demand, self.node.args))
        for part in self._parts:
            if part.is_met(held) == self._is_any:
                return self._is_any
        return not self._is_any


@lru_cache(maxsize=64)  # the rules of one board ask a hand the same few things
def _value(node: Node, seats: tuple[int, ...]) -> int:
    return compiled(node)(seats)


demand = lru_cache(maxsize=1 << 14)(Demand)
ALWAYS = demand(tree.TRUE)


class _Grading:
    """Tells a quality's values apart only at these steps, as `level >= 4` does at 4."""

    __slots__ = ("bits", "grades", "place")

    def __init__(self, quality: Quality, steps: frozenset[int]) -> None:
        self.place, self.bits = quality.place, len(steps).bit_length()
        self.grades = bytes(accumulate(number in steps for number in range(quality.bounds[1] + 1)))


_grading = lru_cache(maxsize=4096)(_Grading)


@cache
def _every_step(most: int) -> frozenset[int]:
    return frozenset(range(1, most + 1))


class DemandPart:
    """A part of a condition, which may ask about the auction as well as the hand.

    It remembers what it has come to, by the grades of the facts that it asks about. So do its parts.
    """

    __slots__ = (
        "_by_number",
        "_gradings",
        "_known",
        "_nodes",
        "_parts",
        "_place",
        "asks_call_level",
        "needs_hand",
        "node",
        "qualities",
    )

    def __init__(self, node: Node) -> None:
        self.node, self._parts = node, tuple(map(_clause, node.args))
        self.qualities: dict[Quality, frozenset[int]] = {}  # each with the values at which it may change
        self.needs_hand: bool = node.op is _HELD and not isinstance(node.data[2], Quality)
        if node.op is _HELD and not self.needs_hand:
            self.qualities[node.data[2]] = _every_step(node.high)
        for part in self._parts:
            self.needs_hand |= part.needs_hand
            for quality, steps in part.qualities.items():
                if node.op is _WITHIN and part.node.op is _HELD:
                    steps = steps.intersection((node.data[0], node.data[1] + 1))
                others = self.qualities.get(quality, steps)
                self.qualities[quality] = steps if others is steps or others <= steps else others | steps
        self.asks_call_level = CALL_LEVEL in self.qualities
        self._place = next(iter(self.qualities)).place if len(self.qualities) == 1 else -1
        gradings = tuple(starmap(_grading, self.qualities.items()))
        self._gradings = gradings if sum([each.bits for each in gradings]) <= _WIDEST_KEY else None
        self._known: dict[int, Demand] = {}
        self._by_number: list[Demand | None] = []
        self._nodes: dict[int, Node] = {}

    def _key(self, facts: Facts) -> int:
        assert self._gradings is not None
        key = 0
        for each in self._gradings:
            key = key << each.bits | each.grades[facts[each.place]]
        return key

    def at(self, facts: Facts) -> Demand:
        # Most keys are small numbers, and a list is the quickest to look in.
        if self._place >= 0:
            key = facts[self._place]
        elif self._gradings is None:
            return demand(self._worked_out(facts))
        elif (key := self._key(facts)) >= _MOST_LISTED:
            found = self._known.get(key)
            return kept(self._known, key, demand(self._worked_out(facts))) if found is None else found
        while key >= len(self._by_number):
            self._by_number.append(None)
        found = self._by_number[key]
        if found is None:
            found = self._by_number[key] = demand(self._worked_out(facts))
        return found

    def with_facts(self, facts: Facts) -> Node:
        if not self._gradings:
            return self._worked_out(facts)
        key = self._key(facts)
        found = self._nodes.get(key)
        return kept(self._nodes, key, self._worked_out(facts)) if found is None else found

    def _worked_out(self, facts: Facts) -> Node:
        if not self.qualities:
            return self.node
        node, op = self.node, self.node.op
        if op is _HELD:
            return _number(facts[self._place])
        if op is _WITHIN and (divided := _divided(node.args[0])):
            rest, given = divided
            shift = 0
            for factor, part in given:
                shift += factor * part.with_facts(facts).low
            return _within(rest.with_facts(facts), node.data[0] - shift, node.data[1] - shift)
        decisive, args = tree.FALSE if op is _ALL else tree.TRUE if op is _ANY else None, []
        for part in self._parts:
            if (arg := part.with_facts(facts)) is decisive:
                return arg
            args.append(arg)
        return _rebuilt(node, *args)


class AuctionTest:
    """Clauses about the auction alone. One that only limits a fact is three bytes: place, least, most."""

    __slots__ = ("_limits", "_others")

    def __init__(self, *clauses: DemandPart) -> None:
        limits = {clause: _limits(clause.node) for clause in clauses}
        self._limits = b"".join(limits.values())
        self._others = tuple([clause for clause in clauses if not limits[clause]])

    def holds(self, facts: Facts) -> bool:
        limits = self._limits
        for at in range(0, len(limits), 3):
            if not limits[at + 1] <= facts[limits[at]] <= limits[at + 2]:
                return False
        for clause in self._others:  # noqa: SIM110 (a compiled function can hold no generator)
            if not clause.at(facts).may_counts:
                return False
        return True


auction_test = lru_cache(maxsize=4096)(AuctionTest)


def _limits(truth: Node) -> bytes:
    fact = truth.args[0] if truth.op is _WITHIN or truth.op is _NOT else truth
    if fact.op is not _HELD:
        return b""
    least, most = truth.data if truth.op is _WITHIN else (0, 0) if truth.op is _NOT else (1, 1)
    return bytes((fact.data[2].place, least, most))


def kept(known: dict[_Key, _Kept], key: _Key, found: _Kept) -> _Kept:
    """Remember it, among a limited number."""
    if len(known) >= _MOST_KEPT:
        known.clear()
    known[key] = found
    return found


@lru_cache(maxsize=2048)
def _divided(whole: Node) -> tuple[DemandPart, list[tuple[int, DemandPart]]] | None:
    """A sum's terms that need the hand, and any others, which only move its limits."""
    terms, extra = tree.terms(whole)
    given = [(factor, _clause(term)) for factor, term in terms if not _clause(term).needs_hand]
    rest = tree.weighted([*(each for each in terms if _clause(each[1]).needs_hand), (1, extra)])
    return (_clause(rest), given) if given else None


_number = lru_cache(maxsize=None)(tree.number)
_within = lru_cache(maxsize=1 << 14)(tree.within)


@lru_cache(maxsize=1 << 14)
def _rebuilt(node: Node, *args: Node) -> Node:
    return tree.rebuilt(node, list(args))


def read_clauses(part: str, place: str) -> list[DemandPart]:
    """Of one part of a condition, as it stands between commas."""
    try:
        return _clauses(part.strip())
    except ConditionError as fault:
        raise placed(fault, place) from None


def read_number(text: str, place: str) -> DemandPart:
    """A whole number that the auction alone decides."""
    try:
        number = Parser(text, RULE_NAMES, Seat.N, "").expression()
    except ConditionError as fault:
        raise placed(fault, place) from None
    clause = _clause(number.node)
    if clause.needs_hand or clause.asks_call_level or number.scale != 1:
        raise ConditionError(f"{place}: braces in a condition take a whole number that the auction decides")
    return clause


def placed(fault: ConditionError, place: str) -> ConditionError:
    first, *rest = Message(fault).parts
    return ConditionError(f"{place}: ", re.sub(r"^column \d+: ", "", first), *rest)


@lru_cache(maxsize=4096)
def between_commas(text: str) -> list[str]:
    """Rules share most of their parts, so each is parsed only once."""
    parts, start, depth = [], 0, 0
    for sign in _SIGN.finditer(text):
        depth += _DEPTHS.get(sign[0], 0)
        if sign[0] == "," and not depth:
            parts.append(text[start : sign.start()])
            start = sign.end()
    return [*parts, text[start:]] if text.strip() else []


_operands: dict[str, Expression] = {}


@lru_cache(maxsize=8192)
def _clauses(text: str) -> list[DemandPart]:
    if len(_operands) >= _MOST_OPERANDS:
        _operands.clear()
    node = Parser(text, RULE_NAMES, Seat.N, "", known=_operands).condition().node
    if node.seats - {Seat.N.number} or node.needs & tree.SOLVER:
        raise ConditionError("a rule sees only its own hand; use words such as partner_min for the others")
    return [_clause(part) for part in tree.split(node, Op.ALL)]


_clause = lru_cache(maxsize=1 << 14)(DemandPart)
