"""What the player whose turn it is can see. A rule is given nothing else, so it cannot use a hidden hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from pbnkit.laws.offences import playable
from pbnkit.laws.tricks import POWER
from pbnkit.model.calls import Contract
from pbnkit.model.cards import Card, Strain
from pbnkit.model.deal import FULL_PACK, Hand
from pbnkit.solver.position import Position
from pbnkit.systems.history import PARTNER, RIGHT, SELF, History
from pbnkit.systems.qualities import Facts, facts_of

Played = tuple[int, Card]  # by a player, counted clockwise from the one whose turn it is
NO_CARDS = Hand()


def cards_in(hand: Hand | None, suit: Strain) -> list[Card]:
    """From the lowest up."""
    return [*_cards_of(hand.holding(suit), suit)] if hand else []


@cache
def _cards_of(holding: int, suit: Strain) -> tuple[Card, ...]:
    return tuple(Hand(holding << 13 * suit.number))[::-1]


class View:
    """The hands have only the cards that are left. With just a `hand`, it is to make the opening lead."""

    def __init__(
        self,
        hand: Hand,
        contract: Contract,
        history: Callable[[], History],
        declarer: int = RIGHT,
        played: Sequence[Played] = (),
        dummy: Hand = NO_CARDS,
        opposite: Hand = NO_CARDS,
        tricks_won: int = 0,
    ) -> None:
        assert contract.strain
        self.hand, self.contract, self.trump, self._history = hand, contract, contract.strain, history
        self.declarer, self.played, self.tricks_won = declarer, played, tricks_won
        self.dummy, self.opposite = dummy, opposite  # only declarer's side sees the hand opposite
        self.dummys_place = (declarer + 2) % 4
        self.is_declaring = declarer in (SELF, PARTNER)
        self.trick = played[len(played) - len(played) % 4 :]
        self.lead = self.trick[0][1] if self.trick else None
        self.legal = Hand(playable(hand.bits, self.lead))

    @cached_property
    def history(self) -> History:
        """The auction, which is read only if a rule asks about it."""
        return self._history()

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.history)

    @cached_property
    def unseen(self) -> Hand:
        gone = sum(card.bit for _, card in self.played)
        return Hand(FULL_PACK & ~(self.hand.bits | self.dummy.bits | self.opposite.bits | gone))

    @cached_property
    def tricks(self) -> list[Sequence[Played]]:
        """The one in progress included."""
        return [self.played[start : start + 4] for start in range(0, len(self.played), 4)]

    @cached_property
    def winning(self) -> Played | None:
        if self.lead is None:
            return None
        power = POWER[self.trump][self.lead.suit]
        return max(self.trick, key=lambda played: power[played[1]])

    def wins(self, card: Card) -> bool:
        """Whether it beats the best card of the trick so far."""
        if self.lead is None or self.winning is None:
            return True
        power = POWER[self.trump][self.lead.suit]
        return power[card] > power[self.winning[1]]

    def winners(self, hand: Hand) -> list[Card]:
        """Its cards in the suit led that beat the best so far, from the lowest up."""
        return [card for card in cards_in(hand, self.lead.suit) if self.wins(card)] if self.lead else []

    def is_to_play(self, player: int) -> bool:
        return player != SELF and all(each != player for each, _ in self.trick)

    def played_by(self, player: int, suit: Strain) -> int:
        return sum(each == player and card.suit is suit for each, card in self.played)

    def leads(self, suit: Strain, *players: int) -> int:
        return sum(each in players and card.suit is suit for each, card in self.played[::4])

    def has_shown_out(self, player: int, suit: Strain) -> bool:
        return any(
            trick[0][1].suit is suit and each == player and card.suit is not suit
            for trick in self.tricks
            for each, card in trick
        )

    def discards(self, player: int) -> list[Card]:
        return [
            card
            for trick in self.tricks
            for each, card in trick
            if each == player and card.suit not in (trick[0][1].suit, self.trump)
        ]

    def partners_signal(self, suit: Strain) -> Card | None:
        """Partner's first card in the suit, if it was a discard or a free card on this player's lead."""
        for trick in self.tricks:
            leader, lead = trick[0]
            for place, (player, card) in enumerate(trick):
                if player == PARTNER and card.suit is suit:
                    power = POWER[self.trump][lead.suit]
                    is_beaten = any(power[earlier] > power[card] for _, earlier in trick[:place])
                    return card if is_beaten and (leader == SELF or lead.suit is not suit) else None
        return None


def view_of(position: Position, history: Callable[[], History]) -> View:
    """The position must have a declarer, and a known hand whose turn it is to play."""
    seat, declarer, contract = position.turn, position.declarer, position.contract
    assert seat and declarer and contract
    hands, cards, leaders = position.hands, position.cards, (declarer.after(), *position.winners)
    played = [((leaders[at // 4].number + at - seat.number) % 4, card) for at, card in enumerate(cards)]
    return View(
        hands[seat] or NO_CARDS,
        contract,
        history,
        (declarer.number - seat.number) % 4,
        played,
        dummy=(cards and hands[declarer.after(2)]) or NO_CARDS,
        opposite=(seat.side == declarer.side and hands[seat.after(2)]) or NO_CARDS,
        tricks_won=sum(winner.side == seat.side for winner in position.winners),
    )
