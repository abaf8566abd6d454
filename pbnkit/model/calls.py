"""Calls and contracts."""

from __future__ import annotations

import re
from enum import StrEnum

from pbnkit.model.cards import STRAINS, Strain, plain_spelling

_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]
_WORDS = {
    word: name
    for name, words in {
        "Pass": "P PASS NB NOBID",
        "X": "D DB DBL DBLE DOUBLE",
        "XX": "R RD RDB RDBL REDBL REDBLE REDOUBLE",
    }.items()
    for word in words.split()
}
_CONTRACT = re.compile(r"([1-7]?(?:[SHDC]|NT?))(.*)")


class Call(StrEnum):
    """A bid, `Pass`, `X` or `XX`, equal to that text. `Call("3n")` and `Call("Dbl")` work."""

    vars().update({name: name for name in ["Pass", "X", "XX", *_BIDS]})

    level: int  # 0 unless it is a bid
    strain: Strain | None
    rank: int  # 1 for 1C up to 35 for 7NT; 0 unless it is a bid
    pretty: str

    def __init__(self, name: str) -> None:
        self.rank = _BIDS.index(name) + 1 if name in _BIDS else 0
        self.level = int(name[0]) if self.rank else 0
        self.strain = Strain(name[1:]) if self.rank else None
        self.pretty = f"{self.level}{self.strain.symbol}" if self.strain else name

    @classmethod
    def _missing_(cls, value: object) -> Call | None:
        text = plain_spelling(str(value))
        return cls.__members__.get(_WORDS.get(text, text)) or cls.__members__.get(text + "T")


class Contract(StrEnum):
    """`4HX` and the like, `Pass` when passed out, or a bare strain for an end position."""

    vars().update({name: name for name in [bid + risk for bid in _BIDS for risk in ("", "X", "XX")]})
    vars().update({name: str(name) for name in ["Pass", *map(str, STRAINS)]})

    level: int  # 0 when passed out, and for a bare strain
    strain: Strain | None  # None when passed out
    doubled: int  # 1 doubled, 2 redoubled
    pretty: str

    def __init__(self, name: str) -> None:
        self.level = int(name[0]) if name[0].isdigit() else 0
        self.doubled = name.count("X")
        self.strain = None if name == "Pass" else Strain(name.strip("1234567X"))
        self.pretty = f"{self.level or ''}{self.strain.symbol}{'X' * self.doubled}" if self.strain else name

    @classmethod
    def _missing_(cls, value: object) -> Contract | None:
        text = plain_spelling(str(value)).replace(" ", "").replace("*", "X")
        if text in ("P", "PASS", "PASSED", "PASSEDOUT", "PASSOUT", "ALLPASS", "AP"):
            return cls("Pass")
        if match := _CONTRACT.fullmatch(text):
            bid, risk = match.groups()
            return cls.__members__.get(bid + "T" * bid.endswith("N") + _WORDS.get(risk, risk))
        return None


PASS, DOUBLE, REDOUBLE = Call("Pass"), Call("X"), Call("XX")
BIDS: tuple[Call, ...] = tuple(map(Call, _BIDS))  # lowest first
PASSED_OUT = Contract("Pass")
