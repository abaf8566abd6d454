"""What declarer's themes share.

The contract must follow from a count that a player could make at the table, and the line must bear it out.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import Plan, best_cards, model_card, system_card
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.counting import (
    Break,
    Combination,
    count,
    even,
    is_borne_out,
    is_master,
    likely,
    normal,
    worst,
)
from pbnkit.systems.themes.lines import declarers_turn, playable, suit_in_hand, trump_of
from pbnkit.systems.themes.natural import after_natural, natural_cards
from pbnkit.systems.themes.proofs import Point, works
from pbnkit.systems.themes.teaching import Teaching, after_slip, by_suit, margin, number, others_that_work

_MOST_OVER = 1  # or the contract was hardly in danger


def on_lead(
    start: Position, unplayed: Strain | None, system: Systems, seat: Seat | None = None
) -> Position | None:
    """Declarer's side has won the first trick, in this seat if one is given. It was not in `unplayed`."""
    led = after_natural(start, system)
    if not led or led.cards[0].suit is unplayed:
        return None
    dummys = natural_cards(led, system)[: 2 if seat else 1]  # a top card only for the sake of the entry
    ways = (after_natural(led.after(card), system, 2) for card in dummys)
    return next((won for won in ways if won and declarers_turn(won) and seat in (None, won.turn)), None)


def has_another_way(won: Position, suit: Strain) -> bool:
    """The other suits might give enough, by force or by running on an even break."""
    others, time = [Combination(won, each) for each in SUITS if each is not suit], _time(won)
    gains = (each.gain(normal if each.losers(even) else even) for each in others if each.losers(even) <= time)
    return count(won).total() + sum(gains) >= needed(won)


def has_another_finesse(won: Position, suit: Strain) -> bool:
    """One that would give enough. It is as good a chance as a finesse or an even break in this suit."""
    gains = (Combination(won, each).finesse_gain(_time(won)) for each in SUITS if each is not suit)
    return count(won).total() + max(gains) >= needed(won)


def _time(won: Position) -> int:
    """How often the lead can be lost."""
    return Combination(won, won.cards[0].suit).tricks(worst) if trump_of(won) is Strain.NT else 1


def line(position: Position, system: Systems, plan: Plan) -> Position:
    """A model line, but declarer neither leaves the plan nor risks the contract for an overtrick."""
    while not position.over:
        card = model_card(position, system, plan)
        cards = plan(position) if declarers_turn(position) else []
        if _can_cash_out(position):
            cards = cards or _sure_winners(position) or playable(position)
        if cards:
            plain = system_card(system, position, Hand.of(cards)).card
            card = plain if plain is card or works(position, plain) else card
        position = position.after(card)
    return position


def _sure_winners(position: Position) -> list[Card]:
    """Second hand's, if the other hand has none."""
    if len(position.trick) != 1:
        return []
    own, opposite = (suit_in_hand(position, position.cards[-1].suit, turns) for turns in (0, 2))
    if any(is_master(position, card) for card in opposite):
        return []
    return [card for card in own if is_master(position, card)]


def _can_cash_out(position: Position) -> bool:
    trump, tricks = trump_of(position), position.tricks or 0
    if not declarers_turn(position) or (trump is not Strain.NT and cards_out(position, trump)):
        return False
    return tricks < needed(position) <= count(position).total()


def at_no_cost(point: Point | None) -> Point | None:
    """With only those of its right cards that cost no trick."""
    best = best_cards(point.position) if point else []
    right = [card for card in point.right if card in best] if point else []
    return replace(point, right=right) if point and right else None


def chosen(point: Point, system: Systems) -> Card:
    return system_card(system, point.position, Hand.of(point.right)).card


def leading(suit: Strain) -> Plan:
    def plan(position: Position) -> list[Card]:
        return suit_in_hand(position, suit) if declarers_turn(position) and not position.trick else []

    return plan


def drawing(position: Position) -> Sequence[Card]:
    trump = trump_of(position)
    return leading(trump)(position) if cards_out(position, trump) else []


def made(point: Point, end: Position, counted: Counter[Strain], why: str, mistake: str) -> Teaching | None:
    if margin(end) > _MOST_OVER or not is_borne_out(counted, end):
        return None
    return Teaching(point, end, why, f"{mistake} {after_slip(point.slip)}\n{others_that_work(point)}")


def top_tricks_told(position: Position) -> str:
    tricks, counting = count(position), "Counting the first trick, you" if position.tricks else "You"
    return f"{counting} have {number(tricks.total())} top tricks: {by_suit(tricks)}."


def likely_tricks_told(position: Position) -> str:
    tricks = likely(position)
    breaks = "" if tricks <= count(position, worst) else " on normal breaks"
    suits = (Combination(position, suit) for suit in SUITS)
    to_set_up = any(each.losers(normal) and each.honour_tricks > each.top_tricks for each in suits)
    included = " and those that you can set up" if to_set_up else ""
    won = "the first trick" if position.tricks == 1 else "the tricks that you have won"
    return f"With {won}{included}, you can count {number(tricks.total())} tricks{breaks}: {by_suit(tricks)}."


def gain_told(position: Position, suit: Strain, split: Break = normal) -> str:
    held = Combination(position, suit)
    out, gain = len(held.theirs), held.gain(split)
    breaks = "" if gain == held.gain(worst) else f", if they break {split(out)}-{out - split(out)}"
    breaks += " or better" if breaks and split(out) > even(out) else ""
    return f"{suit.word.capitalize()} will give {number(gain)} more{breaks}."


def needed(position: Position) -> int:
    assert position.contract
    return position.contract.tricks_needed


def declarer_of(position: Position) -> Seat:
    assert position.declarer
    return position.declarer


def held_by(position: Position, seat: Seat, suit: Strain) -> int:
    return (position.hands[seat] or Hand()).length(suit)


def cards_out(position: Position, suit: Strain) -> int:
    return sum(held_by(position, declarer_of(position).after(turns), suit) for turns in (1, 3))
