"""The cards that nobody would argue with. A lesson's question may follow only these.

Where a good player would have to think, there are none, and the board is not used.
"""

from __future__ import annotations

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import best_cards, seen_from, system_card
from pbnkit.systems.play.methods import holds
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.counting import Combination, count, is_master
from pbnkit.systems.themes.lines import (
    ACE,
    JACK,
    NINE,
    QUEEN,
    TEN,
    declarers_turn,
    equals,
    suit_in_hand,
    trump_of,
)

# What draws a player to a suit, in the standard play's terms. A line counts only if no earlier one does.
_AGAINST_NO_TRUMP = (
    "partners_suit({x}) or (free({x}), (5+ {x}, top({x}) >= queen) or (sequence({x}), top({x}) >= jack))",
    "free({x}), 5+ {x}",
    "free({x}), 4 {x}",
)
_AGAINST_A_SUIT = (
    "partners_suit({x}) or stops_ruffs({x}) or (side({x}), headed({x}, AK/KQ/QJT/QJ9/JT9) or 1 {x})",
    "2+ {x}, small({x}) or (free({x}), 3+ {x}, top({x}) < ace)",
)


def suits_to_lead(start: Position, system: Systems) -> list[Strain]:
    """Those from which a teacher would choose the opening lead."""
    view = seen_from(start, system)
    for draws in _AGAINST_NO_TRUMP if trump_of(start) is Strain.NT else _AGAINST_A_SUIT:
        assert start.turn
        if suits := [each for each in SUITS if holds(system.of(start.turn), draws.format(x=each.word), view)]:
            return suits
    return []


def natural_cards(position: Position, system: Systems) -> list[Card]:
    """From the lowest up."""
    if not position.cards:
        card = system_card(system, position).card
        is_bare_honour = card.rank >= QUEEN and len(suit_in_hand(position, card.suit)) == 1
        return [card] if card.suit in suits_to_lead(position, system) and not is_bare_honour else []
    if not position.trick:
        return _declarers_leads(position) if declarers_turn(position) else _defenders_leads(position)
    trick = [*position.trick.values()]
    own = suit_in_hand(position, trick[0].suit)
    if not own:  # the only ruff is the one that a singleton was led for
        is_ruff_given = len(trick) == 2 and trick[0].suit is position.cards[0].suit is trick[1].suit
        return suit_in_hand(position, trump_of(position))[:1] if is_ruff_given else []
    if len(own) == 1 or any(card.suit is not trick[0].suit for card in trick):
        return own[:1]
    return (_declarer_follows if declarers_turn(position) else _defender_follows)(position, trick, own)


def after_natural(position: Position | None, system: Systems, cards: int = 1) -> Position | None:
    """After so many more cards: a defender's is the system's, and declarer's is the lowest that will do."""
    for _ in range(cards):
        if not (position and (natural := natural_cards(position, system))):
            return None
        is_chosen = position.cards and not declarers_turn(position)
        card = system_card(system, position).card if is_chosen else natural[0]
        position = position.after(card) if card in natural else None
    return position


def is_reached_naturally(start: Position, asked: Position, system: Systems) -> bool:
    """Every card so far is natural, and none of declarer's or dummy's costs a trick double dummy."""
    played, position = [], start
    for card in asked.cards:
        if card not in natural_cards(position, system):
            return False
        played.append((position, card))
        position = position.after(card)
    return all(card in best_cards(before) for before, card in played if declarers_turn(before))


def _declarers_leads(position: Position) -> list[Card]:
    """A top card, the top of a sequence, low with no card to run, or a low trump to a top one."""
    leads = []
    for own in filter(None, (suit_in_hand(position, suit) for suit in SUITS)):
        top = own[-1]
        if len(own) == 1 or is_master(position, top) or (top.rank >= JACK and len(equals(position, top)) > 1):
            leads.append(top)
        elif top.rank < NINE:
            leads.append(own[0])
    trump = trump_of(position)
    if trump is not Strain.NT and any(is_master(position, card) for card in suit_in_hand(position, trump, 2)):
        leads += suit_in_hand(position, trump)[:1]
    return leads


def _defenders_leads(position: Position) -> list[Card]:
    """The suit of the opening lead goes on: with a small card for a ruff, or the higher of two."""
    own = suit_in_hand(position, position.cards[0].suit)
    if trump_of(position) is not Strain.NT:
        return [card for card in own if card.rank < TEN]
    return own[-1:] if len(own) <= 2 else []


def _declarer_follows(position: Position, trick: list[Card], own: list[Card]) -> list[Card]:
    best = max(trick)
    winners = [card for card in own if card > best]
    if not winners:
        return own[:1]
    if len(trick) == 1:
        return _declarer_second(position, best, own)
    if best is trick[-2] and (len(trick) == 3 or is_master(position, best)):
        return own[:1]
    if len(trick) == 2:  # one of a sequence, or a top card that gives up no finesse
        is_solid = own[-1].rank >= JACK and len(equals(position, own[-1])) > 2
        is_top = is_master(position, own[-1]) and (own[-2].rank < TEN or is_master(position, own[-2]))
        return own[-1:] if is_solid or is_top else []
    return [] if _might_hold_up(position, winners[0]) else winners[:1]


def _declarer_second(position: Position, lead: Card, own: list[Card]) -> list[Card]:
    """Low, or a top card if that gives up no free finesse."""
    opposite = suit_in_hand(position, lead.suit, 2)
    mine, others = ([card for card in cards if card.rank >= TEN and card > lead] for cards in (own, opposite))
    tops = [card for card in mine if is_master(position, card)]
    only_tops_opposite = all(is_master(position, card) for card in others)
    if not mine or (mine == own[-1:] and mine[0].rank == TEN and lead.rank < NINE):
        return own[:1]
    if tops == mine:
        low = own[:1] if others and (others[-1].rank >= QUEEN or only_tops_opposite) else []
        return low + (tops[:1] if only_tops_opposite and not _might_hold_up(position, tops[0]) else [])
    if len(own) >= 3 and others and others[-1].rank >= QUEEN and lead.rank < NINE and not only_tops_opposite:
        return own[:1]  # the lead runs round to the other hand's honour
    # One guarded honour can wait, unless this is its only chance to win.
    higher = [card for card in Combination(position, lead.suit).theirs if card > mine[0]]
    is_last_chance = only_tops_opposite and len(higher) == 1
    can_wait = len(mine) == 1 and len(own) >= 3 and others and others[-1].rank >= JACK and lead.rank < NINE
    return own[:1] if can_wait and not is_last_chance else []


def _might_hold_up(position: Position, card: Card) -> bool:
    """In no trump, this is the only top card in the suit, and the contract is not there for the taking."""
    assert position.contract
    return (
        trump_of(position) is Strain.NT
        and is_master(position, card)
        and Combination(position, card.suit).top_tricks == 1
        and count(position).total() < position.contract.tricks_needed
    )


def _defender_follows(position: Position, trick: list[Card], own: list[Card]) -> list[Card]:
    """Any small card may be a signal."""
    low, best = [card for card in own if card.rank < TEN] or own[:1], max(trick)
    if len(trick) == 2:
        return _third_hand(position, trick, own, low)
    if own[-1] < best:
        return low
    if len(trick) == 3:
        return low if best is trick[1] else [card for card in own if card > best][:1]
    if best.rank < TEN:  # touching honours might be split
        return [] if own[-2].rank >= TEN and own[-2].rank + 1 == own[-1].rank else low
    # An honour is covered, unless dummy is seen to have the next one too.
    is_dummys = position.turn and position.turn.after() is position.declarer
    has_next = any(card.rank + 1 == best.rank for card in suit_in_hand(position, best.suit, 3))
    return low if is_dummys and has_next and len(own) > 2 else []


def _third_hand(position: Position, trick: list[Card], own: list[Card], low: list[Card]) -> list[Card]:
    (lead, second), top = trick, own[-1]
    if lead.rank >= TEN and (own[-2].rank >= TEN or (len(own) == 2 and top.rank >= TEN)):
        return []  # it may be right to overtake or unblock
    if top < max(trick) or (lead.rank >= TEN and lead > second and top.rank <= lead.rank + 1):
        return low
    if second.rank >= JACK and second > lead:
        return [card for card in own if card > second][:1]
    is_over_dummy = any(
        card.rank >= TEN and lead < card < top for card in suit_in_hand(position, lead.suit, 3)
    )
    if is_over_dummy and (lead.rank >= NINE or own[-2].rank >= NINE):
        return []  # it may be right to keep the top card
    if (top.rank, own[-2].rank) == (ACE, QUEEN):
        return []
    return equals(position, top)[:1]
