"""Declarer's themes at no trump, and the finesse. Each is given the start of the play, and its suit."""

from collections.abc import Sequence

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.seats import Seat
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import Plan
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes import proofs
from pbnkit.systems.themes.counting import Combination, count, is_master, likely, normal, worst
from pbnkit.systems.themes.lines import (
    QUEEN,
    TEN,
    crossed,
    declarers_turn,
    plain_suits,
    playable,
    suit_in_hand,
    taken,
    top_trick_taken,
    tricks_of,
    trump_of,
)
from pbnkit.systems.themes.natural import after_natural, natural_cards
from pbnkit.systems.themes.plans import (
    at_no_cost,
    chosen,
    declarer_of,
    drawing,
    gain_told,
    has_another_finesse,
    has_another_way,
    held_by,
    leading,
    line,
    made,
    needed,
    on_lead,
    top_tricks_told,
)
from pbnkit.systems.themes.proofs import lead_comes_first, only
from pbnkit.systems.themes.teaching import ROUNDS, Teaching, named, number, one, some


def hold_up(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Declarer must not take the first trick that can be won in the leader's long suit."""
    last = after_natural(start, system, 3)
    if last and not any(declarers_turn(last.after(card)) for card in playable(last)):
        last = after_natural(last, system, 2)  # the defenders have won, and lead again
    if not last or last.turn is not start.declarer or any(card.suit is not suit for card in last.cards):
        return None
    long, short, tops = len(suit_in_hand(start, suit)), len(suit_in_hand(start, suit, 2)), count(last)
    suits, stoppers = [Combination(last, each) for each in SUITS], tops[suit]
    gain = sum(each.gain(normal) for each in suits if each.losers(normal) <= stoppers)
    if not (2 <= short <= 3 < long and 0 < needed(last) - tops.total() <= gain):
        return None
    if not (point := proofs.hold_up(last)):
        return None

    def plan(position: Position) -> list[Card]:
        cards = suit_in_hand(position, suit)
        if position.turn is start.declarer and len(position.winners) < short - 1:
            return cards[:1]
        return [] if declarers_turn(position) or position.trick else cards

    end = line(last.after(point.right[0]), system, plan)
    tricks, declarer = [*tricks_of(end)], declarer_of(end)
    ducked = [(trick.suit, trick.winner is declarer) for trick in tricks[:short]]
    next_in = [trick.winner for trick in tricks[short:9] if trick.winner.side != declarer.side][:1]
    if ducked != [*[(suit, False)] * (short - 1), (suit, True)] or next_in != [declarer.after(3)]:
        return None
    if _finesses_into_leader(start, end):
        return None
    why = (
        f"Play low, and do not win until the {ROUNDS[short - 1]} round. {top_tricks_told(last)} "
        f"To set up more, you must lose the lead. If the opening leader has {some(long, suit)}, as here, "
        f"the other defender has {number(short)}, and will have none left to lead on getting in."
    )
    mistake = f"If you win now with the {point.wrong.pretty}, that defender still has a {one(suit)} to lead."
    return made(point, end, tops, why, mistake)


def _finesses_into_leader(position: Position, end: Position) -> bool:
    """With the contract not yet safe, declarer risks a trick to the defender whose suit is set up."""
    dummy = declarer_of(end).after(2)
    for at in range(0, 52, 4):
        lead, _, third, fourth = trick = end.cards[at : at + 4]
        if position.turn is dummy and fourth.suit is lead.suit and count(position).total() < needed(end):
            has_top = any(is_master(position, card) for card in suit_in_hand(position, lead.suit, 2))
            is_run = lead.rank >= TEN or not is_master(position, third)
            if has_top and is_run and not is_master(position, lead):
                return True
        position = position.after(*trick)
    return False


def finesse(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Only the finesse makes the contract, and nothing would if it lost. The first trick is the entry."""
    own, dummys = suit_in_hand(start, suit, 3), suit_in_hand(start, suit, 1)
    if not (own and dummys):
        return None
    leader = declarer_of(start).after(2 if own[-1] > dummys[-1] else 0)
    won = on_lead(start, suit, system, leader)
    if not won or has_another_way(won, suit) or has_another_finesse(won, suit):
        return None
    is_queen_out = [card.rank for card in Combination(won, suit).theirs[:1]] == [QUEEN]
    # A top card is cashed first, in case the queen is bare.
    ready = top_trick_taken(won, [suit], system) if is_queen_out else won
    if ready and ready.turn is not leader:  # it was the tenace's, so declarer must come back
        ways = {card.suit for card in natural_cards(ready, system)}
        ready = crossed(ready, [each for each in plain_suits(ready) if each in ways - {suit}], system)
    if not ready:
        return None
    leads = [card for card in natural_cards(ready, system) if card.suit is suit]
    third = after_natural(ready.after(leads[0]), system) if leads else None
    if not (third and third.cards[-1].rank < TEN and suit_in_hand(third, suit, 1)):
        return None
    counted = count(won) if trump_of(won) is Strain.NT else likely(won)
    if counted.total() + Combination(won, suit).rounds - counted[suit] < needed(won):
        return None
    right = proofs.finesse_cards(third)
    point = only(third, right, [card for card in playable(third)[::-1] if card not in right])
    if not (point and point.wrong > point.right[-1] and suit_in_hand(third, suit, 1)[0].rank < TEN):
        return None
    if not proofs.fails_offside(won, leader.after(2), suit):
        return None
    lead, card = leads[0], point.right[0]
    missing = [each for each in suit_in_hand(third, suit, 3) if each > max(lead, card)]
    end = line(third.after(card), system, _finessing(suit, leader, missing[-1]))
    if counted.total() + _won_in(end, suit) - counted[suit] < needed(won) or _drops(end, leader, missing):
        return None
    if any(trick.card.suit is suit is trump_of(end) for trick in taken(end, False)):
        return None  # the finesse could not be repeated
    play = f"Play low, and let the {lead.pretty} run" if card < lead else f"Finesse {named(point.right)}"
    honours = " and ".join(each.pretty for each in missing[::-1])
    it, lies = ("they", "lie") if len(missing) > 1 else ("it", "lies")
    tricks = f" {top_tricks_told(won)}" if trump_of(won) is Strain.NT else ""
    why = (
        f"{play}.{tricks} The finesse wins when the {honours} {lies} with the defender who has just played. "
        f"On this deal, nothing would make the contract if {it} lay on the other side."
    )
    mistake = f"The {point.wrong.pretty} drops no honour, and leaves you short of tricks."
    return made(point, end, count(won), why, mistake)


def _finessing(suit: Strain, leader: Seat, honour: Card) -> Plan:
    """While the honour is out, declarer goes back to lead the suit again."""

    def plan(position: Position) -> Sequence[Card]:
        if honour in position.cards or not declarers_turn(position) or not held_by(position, leader, suit):
            return drawing(position) if suit is trump_of(position) else []
        if position.trick:
            cards = [card for card in playable(position) if card.suit is position.cards[-1].suit]
            if position.turn is leader:
                return [card for card in cards if is_master(position, card)][:1]
            return cards[:1] if position.cards[-1].suit is not suit else []
        if position.turn is leader:
            return suit_in_hand(position, suit)
        ways = (suit_in_hand(position, each, 2) for each in SUITS if each is not suit)
        entries = [cards[-1] for cards in ways if cards and is_master(position, cards[-1])]
        return [card for top in entries for card in suit_in_hand(position, top.suit)[:1] if card < top]

    return plan


def _drops(end: Position, leader: Seat, honours: Sequence[Card]) -> bool:
    """An honour falls to a lead from the tenace, as if declarer had seen it."""
    places = (end.cards.index(card) // 4 for card in honours)
    return any(end.winners[at - 1] is end.winners[at] is leader.after(2) for at in places if at < 9)


def _won_in(end: Position, suit: Strain) -> int:
    return sum(trick.card.suit is suit for trick in taken(end, True))


def establish(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Declarer must give up a trick in this suit before taking the other top tricks."""
    won = on_lead(start, suit, system)
    if not (won and trump_of(start) is Strain.NT) or has_another_way(won, suit):
        return None
    held, counted = Combination(won, suit), count(won)
    counted[suit] += held.gain(normal)
    stoppers = Combination(won, won.cards[0].suit).tricks(worst)
    if counted.total() < needed(won) or not 0 < held.losers(normal) <= stoppers:
        return None
    others = [each for each in SUITS if each is not suit]
    if not (point := at_no_cost(lead_comes_first(won, suit, others, system))):
        return None
    card = chosen(point, system)
    end = line(won.after(card), system, leading(suit))
    if not any(trick.suit is suit for trick in taken(end, False)):
        return None
    why = (
        f"Play {suit.word} at once, starting with the {card.pretty}. {top_tricks_told(won)} "
        f"{gain_told(won, suit)} Lose what you must in the suit while you still have your high cards "
        "in the others."
    )
    mistake = "If you take your other top tricks first, you set up the defenders' cards before your own."
    return made(point, end, counted, why, mistake)
