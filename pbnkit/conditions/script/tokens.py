"""The words of `dealer` scripts, and a cursor over them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from pbnkit.conditions.condition import ConditionError, Token
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.model.wording import nearest

Meaning = TypeVar("Meaning")

SEAT_WORDS = {seat.word.lower(): seat for seat in SEATS}
SUIT_WORDS = {word: suit for suit in SUITS for word in (suit.word, suit.word.removesuffix("s"))}
STRAIN_WORDS = SUIT_WORDS | {"notrump": Strain.NT, "notrumps": Strain.NT}
VULNERABLE_WORDS = {word: Vulnerable(word) for word in ("none", "ns", "NS", "ew", "EW", "all")}
SIDE_WORDS = {"NS": (Seat.N, Seat.S), "EW": (Seat.E, Seat.W)}
_STATEMENTS = "action altcount condition dealer generate pointcount predeal produce vulnerable"
_ACTIONS = "average evalcontract frequency print printall printcompact printes printew printoneline printpbn"
NUMBER_KINDS = ("number", "decimal")
ACTION_WORDS = _ACTIONS.split()
KEYWORDS = [*_STATEMENTS.split(), *ACTION_WORDS, *SEAT_WORDS, *STRAIN_WORDS, *VULNERABLE_WORDS]
KEYWORDS += ["and", "any", "not", "nv", "or", "vul"]
# DealerV2's words are no keywords, since older scripts have variables of the same names.
VULNERABLE_WORDS |= {"both": Vulnerable("all")}
LATER_ACTION_WORDS = ("bktfreq", "csvrpt", "export", "printns", "printrpt", "printside")
LATER_STATEMENT_WORDS = ("opener", "seed", "startboard", "title")

_WHOLE = "(?![A-Za-z0-9_])"  # the longest match wins, so `S2H` is a name
_TOKEN = re.compile(
    rf"""(?: (?:^|(?<=`))\#.* | //.* | /\*[\s\S]*?\*/ | \s )*+
    (?: (?P<card> [2-9][SHDC] | [AKQJT][SHDC]{_WHOLE} )
      | (?P<holding> [SHDC]A?K?Q?J?T?9?8?7?6?5?4?3?2?{_WHOLE} )
      | (?P<contract> x[1-7][SHDCN]{_WHOLE} )
      | (?P<shape> (?=[0-9]{{1,3}}x)[0-9x]{{4}} | x[0-9x]{{3}}{_WHOLE} )
      | (?P<decimal> [0-9]+\.[0-9]* | \.[0-9]+ )
      | (?P<number> [0-9]+ )
      | (?P<parameter> \$[0-9] )
      | (?P<braces> \{{[^{{}}]*\}} )
      | (?P<open_title> title\s+"[^"\n]*$ )
      | (?P<word> [A-Za-z][A-Za-z0-9_]* )
      | (?P<string> "[^"]*" )
      | (?P<sign> [<>=!]= | && | \|\| | \\n | /\* | . )
      | (?P<end> \Z ) )""",
    re.MULTILINE | re.VERBOSE,
)
_STRAYS = {
    "/*": "this comment is never closed with */",
    '"': "this text is never closed with a quote",
    "#": "# opens a comment only at the very start of a line; write // here",
    "$": "the script variables are $0 to $9",
    "{": "this list is never closed with }",
    "&": "write && or 'and'",
    "|": "write || or 'or'",
    **dict.fromkeys("“”„", 'write a plain quote, ", in place of this one'),
    **dict.fromkeys("–—−", "write a plain minus sign, -, in place of this dash"),
}
_MOST_DIGITS = 18
_WRAPPER = re.compile(r"""setDealerCode\(\s*`(?P<script>[^`]*)(?:`\s*,\s*["'](?P<dealer>[NESW]))?""")


def _tokens_in(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end):
        assert match.lastgroup is not None
        yield Token(match.lastgroup, match[match.lastgroup], *match.span(match.lastgroup))


class ScriptTokens:
    """`next` is the token in view, and `last` the one before it. `parameters` has the texts of $0 to $9."""

    def __init__(self, text: str, source: str, parameters: Mapping[int, str] | None = None) -> None:
        self.text, self.source, self._parameters = text, source, parameters or {}
        self._tokens = [Token("start", "", 0, 0)]
        self._place = 1
        wrapper = self._wrapper()
        self.wrapper_dealer = Seat(wrapper["dealer"] or "S") if wrapper else None
        for written in _tokens_in(text, *(wrapper.span("script") if wrapper else (0, len(text)))):
            for token in self._filled_in(written):
                if token.text in _STRAYS:
                    raise self.error(_STRAYS[token.text], token)
                self._tokens.append(token)

    def _wrapper(self) -> re.Match[str] | None:
        """BBOalert's call that holds the script, if there is one outside the comments."""
        for token in _tokens_in(self.text, 0, len(self.text)) if "setDealerCode" in self.text else ():
            if token.text == "/*":
                break
            if wrapper := _WRAPPER.match(self.text, token.start):
                if other := _WRAPPER.search(self.text, wrapper.end()):
                    second = Token("word", "", other.start(), other.start("script"))
                    raise self.error("a second script starts here; give one at a time", second)
                return wrapper
        return None

    def _filled_in(self, token: Token) -> list[Token]:
        """What a script variable stands for takes its place in messages too."""
        if token.kind not in ("parameter", "braces") or "$" not in token.text:
            return [token]

        def given(name: re.Match[str]) -> str:
            if int(name[1]) not in self._parameters:
                advice = "write one in its place, or give it among the variables"
                raise self.error(f"the script variable {name[0]} has no value: {advice}", token)
            if "$" in (meant := self._parameters[int(name[1])]):
                raise self.error(f"the value of {name[0]} cannot hold another script variable", token)
            return meant

        text = re.sub(r"\$([0-9])", given, token.text)
        found = _tokens_in(text, 0, len(text))
        return [Token(each.kind, each.text, token.start, token.end) for each in found if each.kind != "end"]

    @property
    def next(self) -> Token:
        return self._tokens[self._place]

    @property
    def last(self) -> Token:
        return self._tokens[self._place - 1]

    @property
    def words(self) -> set[str]:
        return {"title" if each.kind == "open_title" else each.text for each in self._tokens}

    def ahead(self, steps: int) -> Token:
        return self._tokens[min(self._place + steps, len(self._tokens) - 1)]

    def take(self) -> Token:
        token = self.next
        self._place += token.kind != "end"
        return token

    def skip(self, *texts: str) -> bool:
        """Take the next token if it is one of these."""
        return self.next.text in texts and bool(self.take())

    def expect(self, sign: str) -> None:
        if not self.skip(sign):
            raise self.missing(f"'{sign}'")

    def of_kind(self, kind: str, wanted: str) -> str:
        if self.next.kind != kind:
            raise self.missing(wanted)
        return self.take().text

    def choice(self, words: Mapping[str, Meaning], wanted: str) -> Meaning:
        if self.next.text not in words:
            guess = nearest(self.next.text.lower(), words)
            raise self.missing(wanted, f"; did you mean {guess}?" if guess else "")
        return words[self.take().text]

    def integer(self, *, signed: bool = True, decimals: bool = True) -> int:
        """A number with a decimal point is read in hundredths."""
        sign = -1 if signed and self.skip("-") else 1
        if self.next.kind == "decimal" and decimals:
            whole, hundredths = self.take().text.split(".")
            if len(hundredths) > 2:
                raise self.error("a number has at most two decimal places", self.last)
            digits = whole + hundredths.ljust(2, "0")
        else:
            digits = self.of_kind("number", "a number" if decimals else "a whole number")
        if len(digits) > _MOST_DIGITS:
            raise self.error(f"a number has at most {_MOST_DIGITS} digits", self.last)
        return sign * int(digits)

    def line(self, token: Token) -> int:
        return self.text.count("\n", 0, token.start) + 1

    def missing(self, wanted: str, advice: str = "") -> ConditionError:
        if self.next.kind == "end":
            return self.error(f"the script ends where {wanted} should follow", self.last)
        return self.error(f"{wanted} belongs here, not {self.next.text[:40]!r}{advice}", self.next)

    def error(self, problem: str, token: Token) -> ConditionError:
        # The line end makes even a script of one line name its line.
        return ConditionError.at(problem, self.text + "\n", token.start, token.end, self.source)
