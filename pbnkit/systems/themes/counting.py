"""Declarer's count of tricks, from the two hands and the tricks that are over. It takes no finesse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.solver.position import Position
from pbnkit.systems.play.view import cards_in
from pbnkit.systems.themes.lines import TEN, taken, trump_of

Break = Callable[[int], int]  # from the cards that the defenders have, the length of the longer holding


def even(out: int) -> int:
    return (out + 1) // 2


def normal(out: int) -> int:
    """The likeliest: 3-2, 3-1 or 4-2."""
    return out // 2 + 1


def worst(out: int) -> int:
    return out


class Combination:
    """One suit, as it was when this trick began. Cards run from the highest down."""

    def __init__(self, position: Position, suit: Strain) -> None:
        assert position.declarer
        gone = Hand.of(position.cards[: 4 * len(position.winners)]).bits
        hands = (position.deal[position.declarer.after(turns)] or Hand() for turns in range(4))
        own, left, dummy, right = (cards_in(Hand(hand.bits & ~gone), suit) for hand in hands)
        self.shorter, self.rounds = sorted((len(own), len(dummy)))
        self.ours: list[Card] = sorted(own + dummy, reverse=True)[: self.rounds]
        self.theirs: list[Card] = sorted(left + right, reverse=True)
        self._honours = [card for card in self.ours if card.rank >= TEN]

    def is_master(self, card: Card) -> bool:
        return all(card > each for each in self.theirs)

    @property
    def top_tricks(self) -> int:
        """Those that can be taken without losing the lead, however the suit breaks."""
        tops = sum(map(self.is_master, self.ours))
        return self.rounds if tops >= len(self.theirs) else tops

    @property
    def honour_tricks(self) -> int:
        """Those that honours take once the higher ones are driven out."""
        if self.shorter < 2:  # there is no time, and no small card to lead to them
            return self.top_tricks
        return max(self.top_tricks, len(self._honours) - _beaten(self._honours, self.theirs))

    def finesse_gain(self, losers: int) -> int:
        """The extra tricks if the best card that can be finessed lies well, for at most so many losers."""
        caught = [card for card in self.theirs if self._honours and card < self._honours[0]][:1]
        lost = _beaten(self._honours, [card for card in self.theirs if card not in caught])
        return max(len(self._honours) - lost - self.top_tricks, 0) if lost <= losers else 0

    def losers(self, split: Break) -> int:
        """If the longer holding has all the defenders' best cards, and they lie badly."""
        return _beaten(self.ours, self.theirs[: split(len(self.theirs))])

    def tricks(self, split: Break) -> int:
        """Once the losers are given up."""
        return self.rounds - self.losers(split)

    def gain(self, split: Break) -> int:
        return self.tricks(split) - self.top_tricks


def _beaten(ours: list[Card], theirs: list[Card]) -> int:
    lost = 0
    for card in ours[: len(theirs)]:
        lost += theirs[lost] > card
    return lost


def is_master(position: Position, card: Card) -> bool:
    """Whether no defender can beat this card of declarer's side in its suit."""
    return Combination(position, card.suit).is_master(card)


def count(position: Position, split: Break | None = None) -> Counter[Strain]:
    """By suit, with the tricks already won: the top tricks, or all that can be set up on such a break."""
    tricks = Counter(trick.card.suit for trick in taken(position, True))
    for suit in SUITS:
        held = Combination(position, suit)
        tricks[suit] += held.tricks(split) if split else held.top_tricks
    return tricks


def likely(position: Position) -> Counter[Strain]:
    """At a suit contract there is seldom time for long cards, unless they are trumps or cost no trick."""
    tricks = count(position)
    for suit in SUITS:
        held = Combination(position, suit)
        runs = suit is trump_of(position) or not held.losers(normal)
        tricks[suit] += held.gain(normal) if runs else held.honour_tricks - held.top_tricks
    return tricks


def is_borne_out(counted: Counter[Strain], end: Position) -> bool:
    """Whether the line takes all these tricks. A ruff in dummy is an extra one, so it is left out."""
    tricks = [each for each in taken(end, True) if not each.is_ruff or each.winner is end.declarer]
    return counted <= Counter(trick.card.suit for trick in tricks)
