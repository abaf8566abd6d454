"""The ways to count a hand that `dealer` scripts can name."""

from __future__ import annotations

from functools import partial

from pbnkit.conditions.measures import (
    CONTROLS,
    HCP,
    LENGTH,
    LOSERS,
    Formula,
    Measure,
    cards_among,
    point_count,
)
from pbnkit.conditions.tree import Node, all_of, any_of, choose, equal, held
from pbnkit.model.cards import SUITS
from pbnkit.model.seats import Seat

_UNITS = {"A": 4, "K": 3, "Q": 2, "J": 1}
_OTHER_COUNTS = ("tens", "jacks", "queens", "kings", "aces", "top2", "top3", "top4", "top5", "c13")
_RANKS_COUNTED = ("T", "J", "Q", "K", "A", "AK", "AKQ", "AKQJ", "AKQJT")

# `pointcount` and `altcount` replace entries of this table.
COUNTS: dict[str, Measure] = {"hcp": HCP, "controls": CONTROLS, "losers": LOSERS}
COUNTS |= {f"pt{number}": cards_among(ranks) for number, ranks in enumerate(_RANKS_COUNTED)}
COUNTS["pt9"] = point_count({"A": 6, "K": 4, "Q": 2, "J": 1})

# Each word for a count, with its key in that table.
COUNT_WORDS = {key: key for key in COUNTS} | {word: f"pt{n}" for n, word in enumerate(_OTHER_COUNTS)}
COUNT_WORDS |= {word.removesuffix("s"): key for word, key in COUNT_WORDS.items()} | {"hcps": "hcp"}


def _quality(cards: str, later: bool = False) -> int:
    """Kaplan and Rubens's worth of a suit, in hundredths. The `later` reading is DealerV2's."""
    honours = sum(rank in cards for rank in _UNITS)
    halves = 2 * sum(_UNITS.get(rank, 0) for rank in cards)
    if len(cards) > 6:
        halves += 2 * min(len(cards) - 6, 2 * ("Q" not in cards) + ("J" not in cards))
        halves += later and "T" in cards
    else:
        if "T" in cards:
            halves += 2 if "J" in cards or honours >= 2 else 1
        halves += "9" in cards and ("T" in cards or "8" in cards or honours == 2)
    return 5 * len(cards) * halves


def _suit_cccc(cards: str, later: bool = False) -> int:
    length, above_jack = len(cards), sum(rank in cards for rank in "AKQ")
    honours = above_jack + ("J" in cards)
    worth = _quality(cards, later) + 100 * max(0, 3 - length) + 300 * ("A" in cards)
    if "K" in cards:
        worth += 200 if length > 1 else 50
    if "Q" in cards:
        worth += {1: 25, 2: 50 if later else 75}.get(length, 100) - 25 * (above_jack == 1)
    if "J" in cards:
        worth += {1: 25, 2: 50}.get(above_jack, 0)
    return worth + 25 * ("T" in cards and (honours == 2 or (honours == 1 and "9" in cards)))


def _modern_losers(cards: str) -> int:
    """DealerV2's `ltc`: losers in hundredths, with halves for honours that may or may not win."""
    top = "".join(rank if rank in "AKQJT" else "x" for rank in cards[:3])
    if top in ("K", "AQ", "AKJ", "AQJ", "AJT", "KJT"):
        return 150 if top.endswith("T") else 50
    return 250 if top in ("Qxx", "QTx") else 100 * LOSERS.rule(cards)


LTC = Formula(_modern_losers)
QUALITY = Formula(_quality)
LATER_QUALITY = Formula(partial(_quality, later=True))
_SUIT_CCCC = Formula(_suit_cccc)
_LATER_SUIT_CCCC = Formula(partial(_suit_cccc, later=True))


def cccc(seat: Seat) -> Node:
    """Kaplan and Rubens's worth of a hand, in hundredths."""
    short_suit = any_of(held(seat, LENGTH, suit) < 3 for suit in SUITS)
    return held(seat, _SUIT_CCCC) - choose(short_suit, 100, 50)


def later_cccc(seat: Seat) -> Node:
    """DealerV2's, which takes the point off only where there is a doubleton."""
    lengths = [held(seat, LENGTH, suit) for suit in SUITS]
    doubleton, flat = any_of(equal(each, 2) for each in lengths), all_of(each > 2 for each in lengths)
    return held(seat, _LATER_SUIT_CCCC) - choose(doubleton, 100, choose(flat, 50, 0))
