"""A system's card for a player: that of the first rule that holds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import ConditionError
from pbnkit.model.cards import RANKS, SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.model.wording import did_you_mean
from pbnkit.systems.card_rules import BY, HIGHEST, KEEP, LOWEST, PLACES, PLAY_SUITS, CardRule
from pbnkit.systems.demands import Terms, between_commas
from pbnkit.systems.patterns import LETTERS, Suits, ways_to_read
from pbnkit.systems.play.clauses import Clause, read_clause
from pbnkit.systems.play.view import View, cards_in
from pbnkit.systems.rules import RuleTable

_SUIT_NAME = re.compile(rf"(?<![\w.])(?:{'|'.join([*LETTERS, *PLAY_SUITS])})(?![\w.])")
_IN_BRACES = re.compile(r"\{([^{}]*)\}")
_DEEPEST = 4  # tables that hand on to one another


class CardAdvice(Struct, frozen=True):
    """A system's card. `rule` is its place in the system's file."""

    card: Card
    reason: str
    page: str | None = None  # of the book or notes
    also: tuple[Card, ...] = ()  # others that are as good
    rule: str | None = None


class _Condition:
    """A rule's or table's text with a suit for each name. A part is parsed when it is first reached."""

    def __init__(self, text: str, suits: Mapping[str, Strain], place: str, is_truth: bool = True) -> None:
        self._texts = list(between_commas(_SUIT_NAME.sub(lambda name: suits[name[0]].word, text)))
        self._clauses: list[Clause] = []
        self._place, self._is_truth = place, is_truth

    def __iter__(self) -> Iterator[Clause]:
        if len(self._clauses) == len(self._texts):
            return iter(self._clauses)
        return self._parsed()

    def _parsed(self) -> Iterator[Clause]:
        clauses = []
        for text in self._texts:
            clauses.append(read_clause(text, self._place, self._is_truth))
            yield clauses[-1]
        self._clauses = clauses

    def first_of(self, cards: Iterable[Card], view: View) -> Card | None:
        """The first of these for which it holds."""
        for card in cards:
            for clause in self:
                if not clause(view, card):
                    if clause.asks_card:
                        break
                    return None
            else:
                return card
        return None


class _Reading(NamedTuple):
    """A rule with a suit for each of its letters and names."""

    rule: CardRule
    suit: Strain
    condition: _Condition
    prefer: _Condition
    says: str


class _Table:
    """Rules for the play, with the terms in which they are written."""

    def __init__(self, written: RuleTable, terms: Terms) -> None:
        self.written, self._written_out = written, terms.written_out
        self._guards: dict[Suits, _Condition | None] = {}
        self._readings: dict[tuple[CardRule, Suits], list[_Reading]] = {}

    def guard(self, known: Suits) -> _Condition | None:
        """Its `when`, if that needs no suit that differs from rule to rule."""
        if known not in self._guards:
            text, suits = self._written_out(self.written.when, self.written.place), dict(known)
            is_settled = suits.keys() >= set(_SUIT_NAME.findall(text))
            self._guards[known] = _Condition(text, suits, self.written.place) if is_settled else None
        return self._guards[known]

    def readings(self, rule: CardRule, known: Suits) -> list[_Reading]:
        found = self._readings.get((rule, known))
        if found is None:
            found = self._readings[rule, known] = list(self._read(rule, known))
        return found

    def _read(self, rule: CardRule, known: Suits) -> Iterator[_Reading]:
        when = "" if self.guard(known) else self.written.when
        text = self._written_out(", ".join(filter(None, [when, rule.condition])), rule.place)
        prefer = self._written_out(rule.prefer, rule.place)
        names = _SUIT_NAME.findall(" ".join([rule.suit, text, prefer, *_IN_BRACES.findall(rule.says)]))
        for way in ways_to_read(dict.fromkeys(names), tuple(each for each in known if each[0] in LETTERS)):
            suits = dict(known + way)
            if suits.keys() >= set(names):
                words = {name: suit.word for name, suit in suits.items()}
                yield _Reading(
                    rule,
                    suits[rule.suit],
                    _Condition(text, suits, rule.place),
                    _Condition(prefer, suits, rule.place, is_truth=False),
                    _filled(rule.says, words),
                )


def _filled(text: str, words: Mapping[str, str]) -> str:
    return _IN_BRACES.sub(lambda name: words.get(name[1], name[0]), text)


class Player:
    """A system's tables for the play, in order. One with a name is reached only by a rule's `by`."""

    def __init__(self, tables: Iterable[tuple[RuleTable, Terms]]) -> None:
        self._tables: dict[str, list[_Table]] = {"": []}
        for table, terms in tables:
            self._tables.setdefault(table.name, []).append(_Table(table, terms))

    def advice(self, view: View, among: Hand | None = None) -> CardAdvice:
        """The card of the first rule that gives a legal one, or one `among` these."""
        choice = _Choice(self._tables, view, among or view.legal)
        lowest = min(choice.allowed, key=lambda card: (card.suit is view.trump, card.rank))
        return choice.by("", ()) or CardAdvice(lowest, "The system has no rule for this card.")

    def check(self, own: Iterable[RuleTable]) -> None:
        """Parse each rule of these tables once, with any suits. Raises ConditionError."""
        own, known = set(own), tuple((name, Strain.S) for name in PLAY_SUITS)
        for table in (each for tables in self._tables.values() for each in tables if each.written in own):
            if any(clause.asks_card for clause in table.guard(known) or ()):
                raise ConditionError(f"{table.written.place}: only a rule can ask about its card, not `when`")
            for rule in table.written.cards:
                self._check_chain(rule, 0)
                for reading in table.readings(rule, known)[:1]:
                    _check(reading)

    def _check_chain(self, rule: CardRule, depth: int) -> None:
        if rule.which != BY:
            return
        if rule.table not in self._tables:
            hint = did_you_mean(
                rule.table, self._tables, f"there are: {', '.join(filter(None, self._tables))}"
            )
            raise ConditionError(f"{rule.place}: no table has the name {rule.table!r}; {hint}")
        if depth == _DEEPEST:
            raise ConditionError(f"{rule.place}: tables hand on in a circle, or more than {_DEEPEST} times")
        later = {each.table: each for table in self._tables[rule.table] for each in table.written.cards}
        for each in later.values():
            self._check_chain(each, depth + 1)


def _check(reading: _Reading) -> None:
    rule = reading.rule
    if left := _IN_BRACES.search(_filled(reading.says, {"card": ""})):
        raise ConditionError(f"{rule.place}: {left[0]} names no suit, as {{x}} or {{suit_led}} does")
    asks_card = [clause.asks_card for clause in reading.condition]
    if any(clause.asks_card for clause in reading.prefer) or (any(asks_card) and rule.which in (BY, KEEP)):
        raise ConditionError(f"{rule.place}: this chooses a suit, so it cannot ask about one card")


class _Choice:
    """One player's search through the tables."""

    def __init__(self, tables: Mapping[str, list[_Table]], view: View, allowed: Hand) -> None:
        self._tables, self._view, self.allowed = tables, view, allowed
        self._cards = {suit: cards_in(view.hand, suit) for suit in SUITS if allowed.length(suit)}
        named = {"suit_led": view.lead and view.lead.suit, "trump": view.trump}
        self._named = tuple((name, suit) for name, suit in named.items() if suit and suit is not Strain.NT)
        self._tried: dict[tuple[str, Suits], CardAdvice | None] = {}

    def by(self, name: str, letters: Suits) -> CardAdvice | None:
        if (name, letters) not in self._tried:
            self._tried[name, letters] = None
            known = self._named + letters
            found = (self._of_table(table, known) for table in self._tables.get(name, ()))
            self._tried[name, letters] = next(filter(None, found), None)
        return self._tried[name, letters]

    def _of_table(self, table: _Table, known: Suits) -> CardAdvice | None:
        if not all(clause(self._view, None) for clause in table.guard(known) or ()):
            return None
        kept: dict[Strain, _Reading] = {}
        others: dict[Card, str] = {}
        suits = list(self._cards)
        for rule in table.written.cards:
            for reading, card in self._fitting(table.readings(rule, known), suits):
                if rule.which == KEEP:
                    kept.setdefault(reading.suit, reading)
                elif rule.is_also:
                    others[card] = reading.says
                elif advice := self._advice(reading, card, table.written.page):
                    dearer = [kept[suit].says for suit in SUITS if suit in kept and suit not in suits]
                    return _explained(advice, reading, dearer, others)
            if rule.which == KEEP:
                worth = {suit: kept[suit].rule.worth if suit in kept else 0 for suit in self._cards}
                suits = [suit for suit in worth if worth[suit] == min(worth.values())]
        return None

    def _fitting(self, readings: list[_Reading], suits: list[Strain]) -> list[tuple[_Reading, Card]]:
        """Those that hold, each with its card, and the best suit first."""
        fitting = []
        for reading in readings:
            if reading.suit in (self._cards if reading.rule.which == KEEP else suits):
                cards = _candidates(reading.rule.which, self._cards[reading.suit], self.allowed)
                if card := reading.condition.first_of(cards, self._view):
                    fitting.append((reading, card))
        if len(fitting) > 1:
            fitting.sort(key=lambda each: self._merit(each[0]), reverse=True)
        return fitting

    def _merit(self, reading: _Reading) -> list[int]:
        """What the rule prefers; then the longest suit, the most points and the highest in rank."""
        cards = self._cards[reading.suit]
        preferred = [clause(self._view, None) for clause in reading.prefer]
        return [*preferred, len(cards), Hand.of(cards).hcp, -reading.suit.number]

    def _advice(self, reading: _Reading, card: Card, page: str | None) -> CardAdvice | None:
        """Without the rule's own words."""
        if reading.rule.which != BY:
            return CardAdvice(card, "", page, rule=reading.rule.place)
        advice = self.by(reading.rule.table, (("x", reading.suit),))
        return advice and replace(advice, page=advice.page or page, rule=reading.rule.place)


def _candidates(which: str, cards: list[Card], allowed: Hand) -> list[Card]:
    """In the order in which they are tried. `cards` run from the lowest up."""
    if which == HIGHEST:
        cards = cards[::-1]
    elif which in PLACES:
        cards = cards[::-1][PLACES.index(which) + 1 :][:1]
    elif which not in (LOWEST, BY, KEEP):
        cards = [card for card in cards if RANKS[card.rank] == which]
    return [card for card in cards if card.bit & allowed.bits]


def _explained(advice: CardAdvice, reading: _Reading, kept: list[str], others: dict[Card, str]) -> CardAdvice:
    """With why other suits are kept, why this card is played, and what else would do."""
    others.pop(advice.card, None)
    words = [*kept, "" if reading.rule.is_by_default else reading.says, advice.reason]
    words = [*(words if any(words) else [reading.says]), *dict.fromkeys(others.values())]
    reason = _filled(" ".join(filter(None, words)), {"card": advice.card.pretty})
    return replace(advice, reason=reason, also=(*advice.also, *sorted(others, reverse=True)))
