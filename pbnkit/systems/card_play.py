"""A system's card in a position, and a model line: natural cards that give nothing away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pbnkit.model.calls import PASS, Call
from pbnkit.model.cards import Card
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.solver import dds
from pbnkit.solver.position import Position
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import SELF, History, Said
from pbnkit.systems.play.methods import player_of
from pbnkit.systems.play.player import CardAdvice
from pbnkit.systems.play.view import View, view_of
from pbnkit.systems.sides import Systems

Plan = Callable[[Position], Sequence[Card]]  # the cards that the player to play has in mind


def history_for(
    system: Systems, calls: Sequence[Call], dealer: Seat, vulnerable: Vulnerable, seat: Seat
) -> History:
    """What the calls have shown, as the player in this seat sees it."""
    history = turn_after(system, calls, dealer, vulnerable).history
    for _ in range((seat.number - dealer.number - len(calls)) % 4):
        history = history.after(Said(PASS), history.shown[SELF])
    return history


def seen_from(position: Position, system: Systems) -> View:
    """By the player whose turn it is."""
    assert position.turn
    who = position.dealer or Seat.N, position.vulnerable or Vulnerable.NONE, position.turn
    return view_of(position, partial(history_for, system, position.calls, *who))


def system_card(system: Systems, position: Position, among: Hand | None = None) -> CardAdvice:
    """The card of the player whose turn it is, once there is a contract and a declarer."""
    assert position.turn
    return player_of(system.of(position.turn)).advice(seen_from(position, system), among)


def model_line(position: Position, system: Systems, plan: Plan | None = None) -> Position:
    """The end of the play, where each player takes the system's card unless it costs a trick double dummy.

    In its place comes the system's choice among the cards that cost nothing. Any of those that are in
    the `plan` come before the rest. All four hands must be known.
    """
    while not position.over:
        position = position.after(model_card(position, system, plan))
    return position


def model_card(position: Position, system: Systems, plan: Plan | None) -> Card:
    """The next of a `model_line`."""
    best = best_cards(position)
    cards = [each for each in (plan(position) if plan else ()) if each in best] or best
    if len(cards) == 1:
        return cards[0]
    card = system_card(system, position).card
    return card if card in cards else system_card(system, position, Hand.of(cards)).card


def best_cards(position: Position) -> list[Card]:
    """Those that cost nothing, double dummy."""
    contract, turn, trick = position.contract, position.turn, [*position.trick.values()]
    assert contract and contract.strain and turn
    if len(legal := [card for card in position.legal if isinstance(card, Card)]) == 1:
        return legal
    return list(dds.best_cards(position.hands, contract.strain, turn.after(-len(trick)), trick))
