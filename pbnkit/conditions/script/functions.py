"""The functions of `dealer` scripts. Each reads what stands between its brackets."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct, field

from pbnkit.conditions import tree
from pbnkit.conditions.measures import LENGTH, Measure
from pbnkit.conditions.script.measures import (
    COUNT_WORDS,
    COUNTS,
    LATER_QUALITY,
    LTC,
    QUALITY,
    cccc,
    later_cccc,
)
from pbnkit.conditions.script.tokens import (
    SEAT_WORDS,
    SIDE_WORDS,
    STRAIN_WORDS,
    SUIT_WORDS,
    VULNERABLE_WORDS,
    ScriptTokens,
)
from pbnkit.conditions.shapes import Shape, has_cards, has_shape, shapes_like
from pbnkit.conditions.tree import Node
from pbnkit.laws.duplicate import declarer_score
from pbnkit.laws.imps import IMP_STEPS, imps
from pbnkit.model.calls import Contract
from pbnkit.model.cards import Card, Strain
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.solver.library import require_solver
from pbnkit.solver.questions import ParScore

LATER_FUNCTIONS = ("dds", "ltc", "par")  # DealerV2's, which give way to variables
DEAL_NUMBER = 1 << 31  # a draw below this, which no script can write, stands for the deal's number
_MOST_POINTS = 7600
_MOST_TRICKS = 50  # `dealer` scores any number of tricks, and scripts do add to thirteen


class Meanings(Struct, frozen=True):
    """What the functions mean, throughout one script."""

    counts: Mapping[str, Measure] = field(default_factory=lambda: COUNTS)
    par_vulnerable: Vulnerable = Vulnerable.NONE
    later: bool = False  # the script is for DealerV2


def read_seat(tokens: ScriptTokens) -> Seat:
    return tokens.choice(SEAT_WORDS, "a seat (north, east, south or west)")


def read_side(tokens: ScriptTokens) -> tuple[Seat, Seat]:
    return tokens.choice(SIDE_WORDS, "a side (NS or EW)")


def read_vulnerable(tokens: ScriptTokens) -> Vulnerable:
    word = tokens.next.text  # in any case, as in DealerV2
    if word.lower() not in VULNERABLE_WORDS:
        raise tokens.missing("none, ns, ew or all")
    return VULNERABLE_WORDS[tokens.take().text.lower()]


def read_if_vulnerable(tokens: ScriptTokens) -> bool:
    return tokens.choice({"nv": False, "vul": True}, "nv or vul")


def read_contract(tokens: ScriptTokens) -> Contract:
    if not re.fullmatch("[xz][1-7][SHDCN]x{0,2}", tokens.next.text):
        raise tokens.missing("a contract such as x4S, x3N or x4Hx")
    return Contract(tokens.take().text[1:].upper())


class Functions:
    """`readers` has each function by its word. `value` reads an argument that is an expression."""

    def __init__(self, tokens: ScriptTokens, meanings: Meanings, value: Callable[[], Node]) -> None:
        self._tokens, self._value, self._meanings = tokens, value, meanings
        self.assumes_vulnerable = False
        worth, quality = (later_cccc, LATER_QUALITY) if meanings.later else (cccc, QUALITY)
        self.readers: dict[str, Callable[[], Node]] = {
            **{word: partial(self._length, suit) for word, suit in SUIT_WORDS.items()},
            **{word: partial(self._count, meanings.counts[key]) for word, key in COUNT_WORDS.items()},
            **dict.fromkeys(("tricks", "trick", "dds"), self._tricks),
            **dict.fromkeys(("imps", "imp"), self._imps),
            "cccc": lambda: worth(read_seat(tokens)),
            "hascard": self._hascard,
            "ltc": partial(self._count, LTC),
            "par": self._par,
            "quality": lambda: tree.held(self._seat_and_comma(), quality, self._suit()),
            "rnd": self._rnd,
            "score": self._score,
            "shape": self._shape,
        }

    def _seat_and_comma(self) -> Seat:
        seat = read_seat(self._tokens)
        self._tokens.expect(",")
        return seat

    def _suit(self) -> Strain:
        return self._tokens.choice(SUIT_WORDS, "a suit (spades, hearts, diamonds or clubs)")

    def _length(self, suit: Strain) -> Node:
        return tree.held(read_seat(self._tokens), LENGTH, suit)

    def _count(self, measure: Measure) -> Node:
        seat = read_seat(self._tokens)
        return tree.in_32_bits(tree.held(seat, measure, self._suit() if self._tokens.skip(",") else None))

    def _hascard(self) -> Node:
        seat = self._seat_and_comma()
        return has_cards(seat, [Card(self._tokens.of_kind("card", "a card, rank first as in AS or TC,"))])

    def _tricks(self) -> Node:
        require_solver(f"{self._tokens.ahead(-2).text}()")
        seat = self._seat_and_comma()
        return tree.double_dummy_tricks(seat, self._tokens.choice(STRAIN_WORDS, "a suit or notrump"))

    def _par(self) -> Node:
        require_solver("par()")
        tokens = self._tokens
        sign = 1 if Seat.N in read_side(tokens) else -1
        vulnerable = read_vulnerable(tokens) if tokens.skip(",") else self.par_vulnerable()
        return sign * tree.solved(ParScore(vulnerable), -_MOST_POINTS, _MOST_POINTS)

    def par_vulnerable(self) -> Vulnerable:
        """For a par that names none."""
        self.assumes_vulnerable = True
        return self._meanings.par_vulnerable

    def _rnd(self) -> Node:
        limit = self._value()
        return tree.random_below(DEAL_NUMBER if self._meanings.later and limit is tree.FALSE else limit)

    def _imps(self) -> Node:
        return tree.lookup(imps, tree.clamp(self._value(), -IMP_STEPS[-1], IMP_STEPS[-1]))

    def _score(self) -> Node:
        tokens = self._tokens
        vulnerable = read_if_vulnerable(tokens)
        tokens.expect(",")
        contract = read_contract(tokens)
        tokens.expect(",")
        tricks = tree.clamp(self._value(), -_MOST_TRICKS, _MOST_TRICKS)
        return tree.lookup(partial(declarer_score, contract, vulnerable), tricks)

    def _shape(self) -> Node:
        tokens, seat = self._tokens, self._seat_and_comma()
        shapes: set[Shape] = set()
        while True:
            removes = tokens.skip("+", "-") and tokens.last.text == "-"
            any_order = tokens.skip("any")
            if tokens.next.kind not in ("shape", "number"):
                raise tokens.missing("a pattern such as 4432 or any 5xxx")
            try:
                named = shapes_like(tokens.take().text, any_order=any_order)
            except ValueError as fault:
                raise tokens.error(str(fault), tokens.last) from None
            shapes = shapes - named if removes else shapes | named
            if not tokens.skip(",") and (tokens.next.text == ")" or tokens.next.kind == "end"):
                return has_shape(seat, shapes)
