"""A rule's condition: from its text, to what it demands of the hand at one turn."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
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
from pbnkit.systems.qualities import CALL_LEVEL, QUALITIES, TERMS, Facts, Quality, key_of

RULE_NAMES = {**CARD_NAMES, **QUALITIES}
_TERM = re.compile(r"([A-Za-z_]\w+)(?:\(([\w\s,]*)\))?")
_SIGN, _DEPTHS = re.compile("[(),]"), {"(": 1, ")": -1}
_DEEPEST_TERMS = 20
_LONGEST_CONDITION = 20_000  # characters, with its terms written out
_MOST_KEPT = 4000  # outcomes of one clause
_HELD, _WITHIN, _ALL, _ANY = Op.HELD, Op.WITHIN, Op.ALL, Op.ANY  # Python 3.11 is slow to look them up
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
        self.written_out = cache(self._written_out)

    def _written_out(self, text: str) -> str:
        """Raises ValueError with the cause."""
        for _ in range(_DEEPEST_TERMS):
            text, uses = self._use.subn(self._meaning, text)
            if not uses:
                return text
            if len(text) > _LONGEST_CONDITION:
                break
        raise ValueError("a term here is defined by itself, or is too long when written out")

    def _meaning(self, use: re.Match[str]) -> str:
        letters, text = self._terms[use[1]]
        given = [each.strip() for each in use[2].split(",")] if use[2] else []
        if len(given) != len(letters):
            usage = f"{use[1]}({', '.join(letters)})" if letters else use[1]
            raise ValueError(f"{use[0]} must be written as {usage}")
        meant = dict(zip(letters, given, strict=True))
        return "(" + re.sub(r"(?<![\w.])\w+(?![\w.])", lambda word: meant.get(word[0], word[0]), text) + ")"


class Demand:
    """A truth about North's hand, with its outline, and the `counts` and `lacks` of each half of that."""

    __slots__ = (
        "_is_any",
        "_parts",
        "_test",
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
        self._test: Callable[[Sequence[int]], int] | None = None

    def is_met(self, held: Held) -> bool:
        """The cards are looked at only where the shape and points leave it open."""
        if not held.count & self.may_counts or held.traits & self.may_lacks:
            return False
        if held.count & self.must_counts and not held.traits & self.must_lacks and held.bit & self.must:
            return True
        if self.must is self.may or not held.bit & self.may:
            return False
        if self._parts is None:
            is_joined = self._is_any or self.node.op is _ALL
            self._test = None if is_joined else compiled(self.node)
            self._parts = list(map(demand, self.node.args)) if is_joined else []
        if self._test is not None:
            return bool(self._test(held.seats))
        for part in self._parts:
            if part.is_met(held) == self._is_any:
                return self._is_any
        return not self._is_any


demand = lru_cache(maxsize=8192)(Demand)
ALWAYS = demand(tree.TRUE)


class DemandPart:
    """A part of a condition, which may ask about the auction as well as the hand.

    It remembers what it has come to, by the facts that it asks about. So do its parts, which ask fewer.
    """

    def __init__(self, node: Node) -> None:
        self.node = node
        self._parts = list(map(_clause, node.args))
        self.qualities: frozenset[Quality] = frozenset().union(*(part.qualities for part in self._parts))
        self.needs_hand: bool = any(part.needs_hand for part in self._parts)
        if node.op is Op.HELD and isinstance(node.data[2], Quality):
            self.qualities = frozenset([node.data[2]])
        elif node.op is Op.HELD:
            self.needs_hand = True
        self.asks_call_level = CALL_LEVEL in self.qualities
        self._place = next(iter(self.qualities)).place if len(self.qualities) == 1 else -1
        self._several = key_of(self.qualities)
        self._known: dict[object, Demand] = {}
        self._by_number: list[Demand | None] = []
        self._nodes: dict[object, Node] = {}
        self._latest: tuple[Facts | None, Demand] = None, ALWAYS  # many of one turn's rules ask the same

    def at(self, facts: Facts) -> Demand:
        if self._place < 0:
            turn, found = self._latest
            if turn is not facts or self.asks_call_level:
                key = self._several(facts)
                found = self._known.get(key) or kept(self._known, key, demand(self._worked_out(facts)))
                self._latest = facts, found
            return found
        number = facts[self._place]  # most ask one small number, and a list is the quickest to look in
        while number >= len(self._by_number):
            self._by_number.append(None)
        known = self._by_number[number]
        if known is None:
            known = self._by_number[number] = demand(self._worked_out(facts))
        return known

    def with_facts(self, facts: Facts) -> Node:
        if not self.qualities:
            return self.node
        key = facts[self._place] if self._place >= 0 else self._several(facts)
        found = self._nodes.get(key)
        return kept(self._nodes, key, self._worked_out(facts)) if found is None else found

    def _worked_out(self, facts: Facts) -> Node:
        node, op = self.node, self.node.op
        if not self.qualities:
            return node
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


def all_hold(clauses: list[DemandPart], facts: Facts) -> bool:
    """Of clauses about the auction alone."""
    for clause in clauses:  # noqa: SIM110 (a compiled function can hold no generator)
        if not clause.at(facts).may_counts:
            return False
    return True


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
_within = lru_cache(maxsize=8192)(tree.within)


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
    if len(_operands) >= _MOST_KEPT:
        _operands.clear()
    node = Parser(text, RULE_NAMES, Seat.N, "", known=_operands).condition().node
    if node.seats - {Seat.N.number} or node.needs & tree.SOLVER:
        raise ConditionError("a rule sees only its own hand; use words such as partner_min for the others")
    return [_clause(part) for part in tree.split(node, Op.ALL)]


_clause = lru_cache(maxsize=1 << 14)(DemandPart)
