"""A bidding system: its tables, and each rule as it reads once its letters are suits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice
from operator import itemgetter

from msgspec import Struct

from pbnkit.conditions.condition import ConditionError
from pbnkit.conditions.names import Method, Name
from pbnkit.holzman.names import CARD_NAMES
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.seats import Seat
from pbnkit.systems.demands import DemandPart, Terms, between_commas, read_clauses, read_number
from pbnkit.systems.patterns import ANY_CALLS, Match, Suits, ways_to_read
from pbnkit.systems.qualities import NAMED, NO_SUIT, QUALITIES, Facts
from pbnkit.systems.rules import HELD_SUITS, NAMED_SUITS, SUIT_NAME, BiddingRule, RuleTable

_BARE_POINTS = re.compile(r"\bpoints\b(?!\s*\()", re.IGNORECASE)
_AT_SUIT_NAMES = re.compile(f"({SUIT_NAME.pattern})")
_IN_BRACES = re.compile(r"\{([^{}]+)\}")
_WORD = re.compile(  # with any suit that it is about
    rf"([^\d\s()<>=!+*,-]+)(?:\((?:{SUIT_NAME.pattern}|[SHDC]|NT|spades|hearts|diamonds|clubs)\))?"
)
_OF_AUCTION = {*QUALITIES, "and", "or", "not"}
_MEANING = "meaning"
_MEANINGS_SUIT = re.compile(r"(?<![\w'])[stpo]\b")  # as in "s is the longest suit other than o"


class _Part:
    """What stands between two commas of a condition, with its letters and names of suits still open."""

    def __init__(self, text: str) -> None:
        self._pieces = _AT_SUIT_NAMES.split(text)
        self.names = list(dict.fromkeys(self._pieces[1::2]))
        self._suits_in = itemgetter(*self.names) if self.names else type
        self._has_points = "points" in text.lower()
        self._known: dict[tuple[Method | None, object], list[DemandPart]] = {}
        # A guess from its words, which decides only how soon it is parsed.
        self.is_of_auction = all(word[1] in _OF_AUCTION for word in _WORD.finditer(text))

    def clauses(self, suits: Mapping[str, Strain], count: Method, place: str) -> list[DemandPart]:
        key = count if self._has_points else None, self._suits_in(suits)
        found = self._known.get(key)
        if found is None:
            pieces = self._pieces.copy()
            pieces[1::2] = [suits[name].word for name in pieces[1::2]]
            text = "".join(pieces)
            if self._has_points:
                text = _BARE_POINTS.sub(f"points({count})", text)
            found = self._known[key] = read_clauses(text, place)
        return found


_part = lru_cache(maxsize=8192)(_Part)
_ways_to_read = lru_cache(maxsize=4096)(ways_to_read)
_Parts = list[tuple[_Part, str]]  # each with its place, for messages


@lru_cache(maxsize=4096)
def _parts(text: str, place: str) -> _Parts:
    return [(_part(each), place) for each in between_commas(text)]


def _clauses(parts: _Parts, suits: Mapping[str, Strain], count: Method) -> list[DemandPart]:
    return [clause for part, place in parts for clause in part.clauses(suits, count, place)]


class Reading(Struct, frozen=True, eq=False, dict=True):
    """A rule with a suit for each of its letters and names."""

    table: RuleTable
    rule: BiddingRule
    suits: Mapping[str, Strain]
    strain: Strain | None  # of its call
    count: Method
    condition: str  # the rule's own, with its terms and numbers written out
    parts: _Parts  # of that, and of its table's `when`
    shown_parts: _Parts

    @cached_property
    def clauses(self) -> list[DemandPart]:
        """Those about the auction alone come first."""
        return sorted(_clauses(self.parts, self.suits, self.count), key=lambda clause: clause.needs_hand)

    def of_auction(self) -> list[DemandPart]:
        """Those that plainly ask about the auction alone. They rule out most, so the rest can wait."""
        likely = _clauses([each for each in self.parts if each[0].is_of_auction], self.suits, self.count)
        return [clause for clause in likely if not clause.needs_hand]

    @cached_property
    def shows(self) -> list[DemandPart]:
        return _clauses(self.shown_parts, self.suits, self.count)

    @property
    def criterion(self) -> tuple[Name, list[str]] | None:
        """The one whose meaning the rule quotes, with its arguments."""
        if _MEANING not in _IN_BRACES.findall(self.rule.says):
            return None
        word, *arguments = re.findall(r"\w+", next(iter(between_commas(self.condition)), "")) or [""]
        if word not in CARD_NAMES:
            raise ConditionError(f"{self.rule.place}: for {{meaning}}, start the condition with a criterion")
        return CARD_NAMES[word], [str(self.suits.get(each, each)) for each in arguments]

    @cached_property
    def says(self) -> str:
        words = {name: suit.word for name, suit in self.suits.items()}
        if criterion := self.criterion:
            words[_MEANING] = _meaning(*criterion)
        return _IN_BRACES.sub(lambda name: words.get(name[1], name[0]), self.rule.says)

    @cached_property
    def marked_suits(self) -> tuple[tuple[str, Strain], ...]:
        return tuple((name, self.suits.get(suit) or Strain(suit)) for name, suit in self.rule.marks.suits)


def _meaning(name: Name, arguments: list[str]) -> str:
    strains = zip(name.slots, map(Strain._missing_, arguments))
    words = {slot.name: strain.word for slot, strain in strains if strain}
    meaning = _MEANINGS_SUIT.sub(lambda letter: words.get(letter[0], letter[0]), name.meaning)
    meaning = meaning.replace(" (which may be NT)", "").replace(" other than no trump", "")
    return meaning[0].upper() + meaning[1:]


class System:
    """Conditions are parsed when an auction first needs them, so that loading is quick."""

    def __init__(
        self,
        name: str,
        tables: Sequence[RuleTable],
        own: Sequence[RuleTable],
        terms: Mapping[str, str],
        count: Method,
        is_book: bool = False,
    ) -> None:
        self.is_book = is_book  # the 1922 book's, or built on it
        self.name, self.tables, self.terms, self.count = name, tables, terms, count
        self.own_tables = frozenset(own)  # the others come from a system that it extends
        patterns = [(index, pattern) for index, table in enumerate(tables) for pattern in table.after]
        self.table_of = [index for index, _ in patterns]  # by a match's number
        self.matches = [
            Match(pattern, number=number, is_general=ANY_CALLS in pattern)
            for number, (_, pattern) in enumerate(patterns)
        ]
        self._written_out, self._suit_names = Terms(terms).written_out, cache(self._find_suit_names)
        self._needs: dict[BiddingRule, tuple[list[str], dict[str, DemandPart]]] = {}
        self._readings: dict[tuple[object, ...], list[Reading]] = {}
        self._guards: dict[tuple[RuleTable, Suits], list[DemandPart]] = {}

    def of(self, seat: Seat) -> System:
        """The system that this player uses. With `turned`, it lets one system stand where two can."""
        return self

    def turned(self, turns: int) -> System:
        return self

    def guard(self, table: RuleTable, letters: Suits) -> list[DemandPart]:
        """What the table's `when` asks of the auction alone, which can rule out all its rules at once."""
        found = self._guards.get((table, letters))
        if found is None:
            text, suits = self._written_out(table.when, table.place), dict(letters)
            # A suit that is not known yet differs from rule to rule, so its clauses must wait.
            unknown = [
                name for part, _ in _parts(text, table.place) for name in part.names if name not in suits
            ]
            trials = [suits | dict.fromkeys(unknown, suit) for suit in SUITS[: 2 if unknown else 1]]
            clauses, *others = (_clauses(_parts(text, table.place), each, self.count) for each in trials)
            found = self._guards[table, letters] = [
                clause
                for clause in clauses
                if not clause.needs_hand
                and not clause.asks_call_level
                and all(clause in other for other in others)
            ]
        return found

    def check(self) -> None:
        """Parse each of the file's own rules once, with any suits and numbers. Raises ConditionError."""
        for table in self.tables:
            for rule in table.rules if table in self.own_tables else ():
                names, numbers = self.needs_of(table, rule)
                readings = self._read(
                    table, rule, (), dict.fromkeys(names, Strain.S), dict.fromkeys(numbers, 1)
                )
                for reading in islice(readings, 1):
                    _clauses([*reading.parts, *reading.shown_parts], reading.suits, reading.count)
                    if left := _IN_BRACES.search(reading.says):
                        raise ConditionError(
                            f"{rule.place}: {left[0]} names no suit, as {{x}} or {{trump}} does"
                        )

    def readings(
        self, table: RuleTable, rule: BiddingRule, letters: Suits, facts: Facts | None
    ) -> list[Reading]:
        """One for each way to give suits to the letters that the auction has left open."""
        names, clauses = self.needs_of(table, rule)
        named, numbers = {}, {}
        if names or clauses:
            if facts is None or any(facts[NAMED[name].place] == NO_SUIT for name in names):
                return []
            named = {name: SUITS[facts[NAMED[name].place]] for name in names}
            numbers = {text: clause.with_facts(facts).low for text, clause in clauses.items()}
        key = (rule, letters, *named.values(), *numbers.values())
        found = self._readings.get(key)
        if found is None:
            found = self._readings[key] = list(self._read(table, rule, letters, named, numbers))
        return found

    def needs_of(self, table: RuleTable, rule: BiddingRule) -> tuple[list[str], dict[str, DemandPart]]:
        """The named suits and the numbers in braces that the auction must give to a rule."""
        if rule not in self._needs:
            names = [name for name in self._suit_names(table, rule) if name in NAMED_SUITS]
            texts = _IN_BRACES.findall(self._written_out(rule.condition, rule.place))
            self._needs[rule] = names, {text: read_number(text, rule.place) for text in texts}
        return self._needs[rule]

    def _find_suit_names(self, table: RuleTable, rule: BiddingRule) -> tuple[str, ...]:
        texts = [rule.form.strain, *(suit for _, suit in rule.marks.suits), *_IN_BRACES.findall(rule.says)]
        names = SUIT_NAME.findall(" ".join(texts))
        for text in (table.when, rule.condition, rule.marks.shows):
            for each in between_commas(self._written_out(text, rule.place)):
                names += _part(each).names
        return tuple(dict.fromkeys(names))

    def _read(
        self,
        table: RuleTable,
        rule: BiddingRule,
        letters: Suits,
        named: dict[str, Strain],
        numbers: dict[str, int],
    ) -> Iterator[Reading]:
        count, name = rule.marks.count or table.count or self.count, rule.form.strain
        text = self._written_out(rule.condition, rule.place)
        if numbers:
            text = _IN_BRACES.sub(lambda each: str(numbers[each[1]]), text)
        parts = _parts(self._written_out(table.when, table.place), table.place) + _parts(text, rule.place)
        shows = _parts(self._written_out(rule.marks.shows, rule.place), rule.place)
        for way in _ways_to_read(self._suit_names(table, rule), letters):
            suits = named | dict(way)
            if name in HELD_SUITS:
                for suit in SUITS:
                    is_it = _parts(f"{name} == {suit}", rule.place)
                    yield Reading(table, rule, suits | {name: suit}, suit, count, text, parts + is_it, shows)
            else:
                strain = name if isinstance(name, Strain) else suits.get(name)
                yield Reading(table, rule, suits, strain, count, text, parts, shows)
