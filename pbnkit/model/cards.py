"""Strains and the 52 cards."""

from __future__ import annotations

from pbnkit.model.named import Named, Ranked

RANKS = "23456789TJQKA"  # a rank's number is its place here
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def plain_spelling(text: str) -> str:
    """Capitals, letters for suit symbols, and T for ten."""
    text = text.strip().upper()
    return (text if text.isascii() else text.translate(_SUIT_LETTERS)).replace("10", "T")


class Strain(Named):
    """A suit, or no trump."""

    S = "S"
    H = "H"
    D = "D"
    C = "C"
    NT = "NT"

    number: int  # 0 to 4, in the order above
    symbol: str
    word: str

    def __init__(self, letters: str) -> None:
        self.number = "SHDCN".index(letters[0])
        self.symbol = ("♠", "♥", "♦", "♣", "NT")[self.number]
        self.word = ("spades", "hearts", "diamonds", "clubs", "no trump")[self.number]

    @classmethod
    def _missing_(cls, value: object) -> Strain | None:
        text = plain_spelling(str(value))
        return cls.__members__.get("NT" if text == "N" else text)


STRAINS: tuple[Strain, ...] = tuple(Strain)
SUITS: tuple[Strain, ...] = STRAINS[:4]
MAJORS = SUITS[:2]


class Card(Ranked):
    """A card, equal to its name with the suit first. Cards sort by suit from clubs up, and then by rank.

    >>> Card("A♠") == "SA", Card("SA") > Card("SK") > Card("s10")
    (True, True)
    """

    vars().update({suit + rank: suit + rank for suit in SUITS for rank in RANKS})

    suit: Strain
    rank: int  # 0 for the two, 12 for the ace
    number: int  # 13 * suit.number + rank
    bit: int  # its place in a hand's bit set
    pretty: str

    def __init__(self, name: str) -> None:
        self.suit = Strain(name[0])
        self.rank = RANKS.index(name[1])
        self.number = 13 * self.suit.number + self.rank
        self._order = (-self.suit.number, self.rank)
        self.bit = 1 << self.number
        self.pretty = self.suit.symbol + name[1].replace("T", "10")

    @classmethod
    def _missing_(cls, value: object) -> Card | None:
        text = plain_spelling(str(value))
        return cls.__members__.get(text) or cls.__members__.get(text[::-1])


CARDS: tuple[Card, ...] = tuple(Card)  # by number
