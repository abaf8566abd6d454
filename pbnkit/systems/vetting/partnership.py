"""Two hands seen together, and the tricks that they are likely to take."""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from pbnkit.conditions.measures import HCP, PROTECTED
from pbnkit.model.cards import STRAINS, SUITS, Strain
from pbnkit.model.deal import Hand


class Partnership(Struct, frozen=True, dict=True):
    one: Hand
    other: Hand

    @property
    def hcp(self) -> int:
        return self.one.hcp + self.other.hcp

    def fit(self, suit: Strain) -> int:
        return self.one.length(suit) + self.other.length(suit)

    def longer(self, suit: Strain) -> int:
        return max(self.one.length(suit), self.other.length(suit))

    def shorter(self, suit: Strain) -> int:
        return self.fit(suit) - self.longer(suit)

    def ranks(self, suit: Strain) -> str:
        return self.one.ranks(suit) + self.other.ranks(suit)

    def count(self, rank: str) -> int:
        return sum(rank in self.ranks(suit) for suit in SUITS)

    def is_stopped(self, suit: Strain) -> bool:
        return any(PROTECTED.rule(hand.ranks(suit)) for hand in (self.one, self.other))

    @property
    def has_every_suit_stopped(self) -> bool:
        return all(map(self.is_stopped, SUITS))

    @property
    def top_tricks(self) -> int:
        return sum(map(self._top_tricks, SUITS))

    def _top_tricks(self, suit: Strain) -> int:
        """The long cards count if the top ones draw a suit that breaks evenly."""
        tops = len(list(takewhile(self.ranks(suit).__contains__, "AKQJT")))
        return self.longer(suit) if 2 * tops >= 13 - self.fit(suit) else min(tops, self.longer(suit))

    def quick_losers(self, strain: Strain) -> int:
        """The aces, and kings and queens beside them, that the defence can cash."""
        return sum(
            self._quick_losers(suit, self.longer(suit) if strain in (suit, Strain.NT) else self.shorter(suit))
            for suit in SUITS
        )

    def slam_losers(self, trumps: Strain) -> int:
        """The top honours that are missed, less those that can be thrown on a long side suit."""
        others = [suit for suit in SUITS if suit is not trumps]
        missed = sum(self._missed(suit, self.shorter(suit)) for suit in others)
        discards = sum(max(self._winners(suit) - self.shorter(suit), 0) for suit in others)
        at_once = sum(self._quick_losers(suit, self.shorter(suit)) for suit in others)
        return self._trump_losers(trumps) + max(at_once, missed - discards)

    def _trump_losers(self, trumps: Strain) -> int:
        """With ten the queen should fall. With eight and no jack, a missing honour may cost two tricks."""
        missed = self._missed(trumps, 3 if self.fit(trumps) < 10 else 2)
        return missed + (missed > 0 and self.fit(trumps) <= 8 and "J" not in self.ranks(trumps))

    def _missed(self, suit: Strain, rounds: int) -> int:
        return sum(rank not in self.ranks(suit) for rank in "AKQ"[:rounds])

    def _quick_losers(self, suit: Strain, rounds: int) -> int:
        held = self.ranks(suit)
        return min(0 if "A" in held else 1 if "K" in held else 2 if "Q" in held else 3, rounds)

    def _winners(self, suit: Strain) -> int:
        """From the top, once the ace has gone."""
        held = self.ranks(suit)
        below_ace = len(list(takewhile(held.__contains__, "KQJT")))
        return min(1 + below_ace, self.longer(suit))

    @cached_property
    def tricks(self) -> dict[Strain, float]:
        """In no trump, and in each suit of seven cards or more.

        The weights were fitted to the double-dummy tables of 4,900 deals. They miss by about a trick, which
        is mostly the lie of the other cards.
        """
        return {
            strain: self._in_no_trump() if strain is Strain.NT else self._in_suit(strain)
            for strain in STRAINS
            if strain is Strain.NT or self.fit(strain) >= 7
        }

    def _in_no_trump(self) -> float:
        weak_spots = sum(2 * (not self.is_stopped(suit)) + (self.fit(suit) <= 4) for suit in SUITS)
        return 0.41 * (self.hcp + self.count("A") + self.count("T") / 2 - weak_spots) - 3

    def _in_suit(self, trumps: Strain) -> float:
        points = self.hcp + (self.count("A") + self.count("T")) / 2 + 2 * min(self.fit(trumps), 10)
        for suit in SUITS:
            if suit is not trumps:
                points += {0: 4.5, 1: 3, 2: 0.5}.get(self.shorter(suit), 0) - 0.6 * self._wasted(suit)
        return 0.36 * points - 6.6

    def _wasted(self, suit: Strain) -> int:
        """The points, but for the ace, in a suit where one hand is short."""
        points = HCP.table[self.one.holding(suit) | self.other.holding(suit)] - 4 * ("A" in self.ranks(suit))
        return points if self.shorter(suit) <= 1 else 0
