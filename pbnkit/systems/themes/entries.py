"""Declarer's themes on reaching dummy's long suit. Each is given the start of the play, and that suit."""

from collections import Counter

from pbnkit.model.cards import Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.solver.position import Position
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes import proofs
from pbnkit.systems.themes.counting import Combination, count, even, normal
from pbnkit.systems.themes.lines import ACE, KING, TEN, has_side_entry, suit_in_hand, trump_of
from pbnkit.systems.themes.natural import after_natural
from pbnkit.systems.themes.plans import (
    declarer_of,
    gain_told,
    has_another_finesse,
    has_another_way,
    leading,
    line,
    made,
    needed,
    on_lead,
    top_tricks_told,
)
from pbnkit.systems.themes.proofs import Point, makes, only
from pbnkit.systems.themes.teaching import Teaching, named, one


def duck(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Dummy has no entry outside its long suit, so the first round must be given up."""
    won = on_lead(start, suit, system, start.declarer)
    if not won or has_another_way(won, suit) or has_another_finesse(won, suit):
        return None
    held, counted = Combination(won, suit), count(won)
    counted[suit] += held.gain(even)
    if counted.total() < needed(won) or held.losers(even) != 1:
        return None
    if not ((point := proofs.duck(won, suit, system)) and point.wrong.rank == ACE):
        return None
    why = (
        f"Play low from dummy. {top_tricks_told(won)} {gain_told(won, suit, even)} You must lose one "
        "anyway, so lose "
        f"it now, while you still have a {one(suit)} to lead. Dummy has no entry outside the suit."
    )
    mistake = f"If you take the {point.wrong.pretty} now, you can set up the suit but never reach it."
    return _suit_run(point, point.right[0], counted, why, mistake, system)


def unblock(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """The high cards of the shorter hand must go first."""
    won = on_lead(start, suit, system, start.declarer)
    if not (won and (own := suit_in_hand(won, suit))):
        return None
    counted, high = count(won), [card for card in own if card.rank >= TEN]
    counted[suit] += Combination(won, suit).gain(normal)
    if counted.total() < needed(won) or Combination(won, suit).losers(normal):
        return None
    if not (point := only(won, high, [card for card in own if card not in high])):
        return None
    why = (
        f"Lead {named(point.right)}: play the high cards from the shorter hand first. You need dummy's long "
        f"{suit.word}, and dummy has no other entry, so keep the {point.wrong.pretty} to cross to them."
    )
    mistake = (
        f"If you start with the {point.wrong.pretty} to a high card in dummy, your own high cards are in the "
        "way later: the suit is blocked."
    )
    return _suit_run(point, point.right[-1], counted, why, mistake, system)


def overtake(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Declarer's last card in dummy's long suit is a winner, and dummy must beat it."""
    position = on_lead(start, suit, system, start.declarer)
    if not position or (counted := count(position)).total() < needed(position):
        return None
    while position and position.turn is position.declarer and (own := suit_in_hand(position, suit)):
        position = after_natural(position.after(own[-1]), system, 3 if own[1:] else 1)
        if own[1:] or not position:
            continue
        cards = suit_in_hand(position, suit)
        over = [card for card in cards if card > own[0]]
        if not (point := only(position, over, [card for card in cards if card not in over])):
            return None
        why = (
            f"Overtake with {named(point.right)}. The {own[0].pretty} is your last {one(suit)}, and "
            "dummy has no entry outside the suit, so this is your only way to the rest of it."
        )
        mistake = f"If you play low, the {own[0].pretty} wins and you are in the wrong hand."
        return _suit_run(point, point.right[0], counted, why, mistake, system)
    return None


def keep_entry(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Either hand can win the lead, and dummy's high card is the only way to its long suit."""
    if not (led := after_natural(start, system)):
        return None
    dummys, _, own = (suit_in_hand(led, led.cards[0].suit, turns) for turns in range(3))
    if not (dummys[1:] and own and {dummys[-1].rank, own[-1].rank} == {ACE, KING}) or own[0].suit is suit:
        return None
    held, counted = Combination(led, suit), count(led)
    counted[suit] += held.gain(normal)
    if not (held.losers(normal) == 1 and held.theirs[0].rank == ACE and trump_of(led) is Strain.NT):
        return None
    if counted.total() < needed(led) or has_another_way(led, suit) or dummys[-2].rank >= TEN:
        return None
    won = after_natural(led.after(dummys[0]), system, 2)
    if not (
        won and won.cards[-1] is own[-1] and (point := only(led, dummys[:-1], dummys[-1:])) and makes(won)
    ):
        return None
    why = (
        f"Play low from dummy, and win in hand with the {own[-1].pretty}. {top_tricks_told(led)} "
        f"{gain_told(led, suit)} The {point.wrong.pretty} is your way to them once the ace is gone."
    )
    mistake = (
        f"If you use the {point.wrong.pretty} now, a defender holds up in {suit.word} until you "
        "have none left, and dummy is cut off."
    )
    return made(point, line(won, system, leading(suit)), counted, why, mistake)


def _suit_run(
    point: Point, card: Card, counted: Counter[Strain], why: str, mistake: str, system: Systems
) -> Teaching | None:
    """None unless this card's suit is a long one in dummy, which has no other entry."""
    dummy = point.position.deal[declarer_of(point.position).after(2)] or Hand()
    if dummy.length(card.suit) < 5 or has_side_entry(point.position, card.suit):
        return None
    end = line(point.position.after(card), system, leading(card.suit))
    return made(point, end, counted, why, mistake)
