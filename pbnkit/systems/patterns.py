"""Auction patterns, such as `1NT P 2D/2H`, `1M (X)` or `... @blackwood P`.

This is their one grammar: for dealing, for selecting records, for lessons and for a system's tables.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from msgspec import Struct

from pbnkit.model.calls import BIDS, PASS, Call, typed_call, typed_words
from pbnkit.model.cards import MAJORS, STRAINS, SUITS, Strain
from pbnkit.model.errors import BadValue
from pbnkit.model.message import Argument

Suits = tuple[tuple[str, Strain], ...]  # each letter with its suit

_MINORS = SUITS[2:]
LETTERS = {"M": MAJORS, "oM": MAJORS, "m": _MINORS, "om": _MINORS, "x": SUITS, "y": SUITS, "z": SUITS}
_OTHERS = {"oM": "M", "om": "m"}
_BID = re.compile(r"(?:\?|([1-7])(?:-([1-7]))?)(.+)")
_ANY_STRAIN = {"?": STRAINS, "suit": SUITS}


class PatternCall(NamedTuple):
    """One way to make a call of a pattern."""

    calls: frozenset[Call]
    letter: str = ""
    label: str = ""


Step = tuple[PatternCall, ...]
Pattern = tuple[Step, ...]
ANY_CALLS: Step = ()
Allowed = frozenset[Call]  # what one call may be
ANY_CALL: Allowed = frozenset(Call)


def with_suit(suits: Suits, letter: str, suit: Strain) -> Suits | None:
    """The letters with this one added, or None if it cannot stand for this suit."""
    if (letter, suit) in suits:
        return suits
    if suit not in LETTERS[letter]:
        return None
    for other, taken in suits:
        if other == letter or (taken is suit and _must_differ(letter, other)):
            return None
    return (*suits, (letter, suit))


def ways_to_read(names: Iterable[str], fixed: Suits) -> list[Suits]:
    """Each way to give suits to those of these names that are letters."""
    ways = [fixed]
    for letter in names:
        if letter in LETTERS:
            ways = [more for way in ways for suit in SUITS if (more := with_suit(way, letter, suit))]
    return ways


def _must_differ(one: str, other: str) -> bool:
    if one in _OTHERS or other in _OTHERS:
        return _OTHERS.get(one, one) == _OTHERS.get(other, other)
    return True


def read_pattern(text: str, place: str = Argument("auction"), *, with_marks: bool = True) -> Pattern:
    """An error begins with `place`. Only the calls that a system makes have marks."""
    try:
        pattern = tuple(map(_step, typed_words(text)))
    except ValueError as fault:
        raise BadValue(place, f": {fault}") from None
    if not with_marks and (marks := [form.label for step in pattern for form in step if form.label]):
        raise BadValue(place, f": {marks[0]} is the mark of a system's rule; write the call itself here")
    return pattern


@cache
def _step(word: str) -> Step:
    return ANY_CALLS if word == "..." else tuple(map(_form, word.split("/")))


def _form(word: str) -> PatternCall:
    if not word:
        raise ValueError("put a call on each side of /, as in 2D/2H")
    if call := typed_call(word):
        return PatternCall(frozenset([call]))
    if word == "*":
        return PatternCall(ANY_CALL)
    if word == "bid":
        return PatternCall(frozenset(BIDS))
    if word.startswith("@"):
        return PatternCall(ANY_CALL, label=word)
    if match := _BID.fullmatch(word):
        levels = range(int(match[1] or 1), int(match[2] or match[1] or 7) + 1)
        name = match[3]
        strains = LETTERS.get(name) or _ANY_STRAIN.get(name) or [Strain._missing_(name)]
        if calls := frozenset(bid for bid in BIDS if bid.level in levels and bid.strain in strains):
            return PatternCall(calls, name if name in LETTERS else "")
    raise ValueError(f"{word!r} is not a call; write them like 1NT Pass 2C X, or 2D/2H, 2M, ?H, * or ...")


def allowed_by(step: Step) -> Allowed:
    return frozenset(call for form in step for call in form.calls)


def first_calls(pattern: Pattern) -> tuple[Allowed, ...]:
    """What each call may be, up to the first `...`."""
    return tuple(map(allowed_by, takewhile(bool, pattern)))


def plain_calls(pattern: Pattern) -> tuple[Call, ...] | None:
    """None if the pattern leaves any call open."""
    choices = list(map(allowed_by, pattern))
    return tuple(map(min, choices)) if all(len(each) == 1 for each in choices) else None


def starts_with(calls: Sequence[Call], pattern: Pattern) -> bool:
    """Whether these calls, or the first of them, fit the pattern."""
    progress = Progress.of(pattern)
    for call in calls:
        if progress.is_whole or not progress.matches:
            break
        progress = progress.after(call)
    return progress.is_whole


def from_the_opening(calls: Sequence[Call]) -> list[Call]:
    return list(dropwhile(lambda call: call is PASS, calls))


class Match(Struct, frozen=True, cache_hash=True):
    """One way in which a pattern fits the auction so far, with what is left of the pattern."""

    rest: Pattern
    suits: Suits = ()
    number: int = 0  # among a system's patterns
    is_general: bool = False

    @property
    def is_whole(self) -> bool:
        return not any(self.rest)

    def after(self, call: Call, labels: frozenset[str]) -> Iterator[Match]:
        for place, step in enumerate(self.rest):
            if not step:
                yield Match(self.rest[place:], self.suits, self.number, self.is_general)
                continue
            for form in step:
                if call in form.calls and (not form.label or form.label in labels):
                    suits: Suits | None = self.suits
                    if form.letter and call.strain:
                        suits = with_suit(self.suits, form.letter, call.strain)
                    if suits is not None:
                        yield Match(self.rest[place + 1 :], suits, self.number, self.is_general)
            return


class Progress(Struct, frozen=True):
    """Every way in which a pattern fits the start of an auction. Once it is whole, later calls are free."""

    matches: frozenset[Match]

    @classmethod
    def of(cls, pattern: Pattern) -> Progress:
        return cls(frozenset([Match(pattern)]))

    @property
    def is_whole(self) -> bool:
        return any(match.is_whole for match in self.matches)

    def after(self, call: Call, labels: frozenset[str] = frozenset()) -> Progress:
        if self.is_whole:
            return self
        return Progress(frozenset(later for match in self.matches for later in match.after(call, labels)))
