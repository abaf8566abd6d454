"""A cursor over the words and signs of a condition."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pbnkit.conditions.condition import LONGEST_TEXT, ConditionError, Token
from pbnkit.model.lazy_pattern import lazy_pattern
from pbnkit.model.seats import SEATS, Seat

# Neither this grammar nor that of scripts nests, so `regex` would add to start-up and make them no plainer.
_TOKEN = re.compile(
    r"""\s*+
    (?: (?P<number> [0-9]++ (?:\.[0-9]++)? | \.[0-9]++ )
      | (?P<word> [^\W\d]\w*+ | [♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]? )
      | (?P<sign> [<>=!]= | =[<>] | <> | && | \|\| | . )
      | (?P<end> \Z ) )""",
    re.VERBOSE,
)
_COMPARISON = lazy_pattern(
    r"(?:[^(),\s]++|\([^()]*+\)|\s++(?!(?:and|or)\b|[),]|\Z))++(?=\s*+(?:and\b|or\b|[),]|\Z))"
)
_GOES_ON = lazy_pattern(r"\s*[.(]")
_SPELLINGS = {"–": "-", "−": "-", "≥": ">=", "≤": "<=", "≠": "!="}
Owners = Mapping[str, tuple[Seat, ...]]
OWNERS: dict[str, tuple[Seat, ...]] = {seat.word.lower(): (seat,) for seat in SEATS}
OWNERS |= {"ns": (Seat.N, Seat.S), "ew": (Seat.E, Seat.W)}


class Tokens:
    """`next` is the token in view, and `last` the one before it. Their text is in lower case."""

    def __init__(self, text: str, source: str, owners: Owners = OWNERS) -> None:
        if len(text.encode(errors="replace")) > LONGEST_TEXT:
            raise ConditionError(f"{source or 'the condition'} is longer than the limit of 1 MiB")
        self.text, self.source, self.owners = text, source, owners
        self.last = Token("end", "", 0, 0)
        self.next = self.after(0)

    def after(self, place: int) -> Token:
        match = _TOKEN.match(self.text, place)
        kind = match and match.lastgroup
        assert match and kind
        start, end = match.span(kind)
        text = self.text[start:end].lower()
        return Token(kind, _SPELLINGS.get(text, text), start, end)

    def take(self) -> Token:
        self.last, self.next = self.next, self.after(self.next.end)
        return self.last

    def skip(self, text: str) -> bool:
        """Take the next token if it is this one."""
        found = self.next.text == text
        if found:
            self.take()
        return found

    def take_to(self, end: int) -> None:
        """Pass over text that has been read in another way."""
        self.last = Token("word", self.text[self.next.start : end].lower(), self.next.start, end)
        self.next = self.after(end)

    def end_of_operand(self) -> int:
        """Where the next word ends, with any brackets just after it, or else the next brackets; or 0."""
        text, is_word = self.text, self.next.kind == "word"
        start = self.next.end if is_word else self.next.start
        if not text.startswith("(", start):
            return start if is_word and not _GOES_ON.match(text, start) else 0
        depth = 0
        while end := text.find(")", start) + 1:
            depth += text.count("(", start, end) - 1
            if not depth:
                break
            start = end
        return end

    def end_of_comparison(self) -> int:
        """Where the next `and`, `or`, comma or closing bracket comes; 0 if nested brackets come first."""
        match = _COMPARISON.match(self.text, self.next.start)
        return match.end() if match else 0

    def bracketed(self, example: str) -> tuple[int, int]:
        """Take a pair of brackets unread, and return where their inside starts and ends."""
        if self.next.text != "(":
            raise self.error(f"{self.last.text} needs brackets, as in {example}", self.last)
        start, end = self.next.end, self.text.find(")", self.next.end)
        if end < 0:
            raise self.error("this bracket is never closed", self.next)
        if not self.text[start:end].strip():
            raise self.error_at(f"the brackets are empty: write it as in {example}", start - 1, end + 1)
        self.next = self.after(end)
        self.take()
        return start, end

    def error(self, problem: str, token: Token) -> ConditionError:
        return self.error_at(problem, token.start, token.end)

    def error_at(self, problem: str, start: int, end: int) -> ConditionError:
        return ConditionError.at(problem, self.text, start, end, self.source)


class PlainForm(Tokens):
    """What a player's words stand for. Its faults are shown at those words."""

    def __init__(self, plain: str, typed: Tokens, start: int, end: int) -> None:
        super().__init__(plain, typed.source, typed.owners)
        self._typed, self._span = typed, (start, end)

    def error_at(self, problem: str, start: int, end: int) -> ConditionError:
        return self._typed.error_at(problem, *self._span)
