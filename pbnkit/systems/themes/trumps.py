"""Declarer's themes on when to draw trumps. Each is given the start of the play, and a side suit."""

from collections.abc import Sequence
from itertools import islice, pairwise

from pbnkit.model.cards import Card, Strain
from pbnkit.solver.position import Position
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.counting import Combination, is_master, likely
from pbnkit.systems.themes.lines import suit_in_hand, taken, tricks_of, trump_of
from pbnkit.systems.themes.natural import after_natural
from pbnkit.systems.themes.plans import (
    at_no_cost,
    cards_out,
    chosen,
    declarer_of,
    drawing,
    held_by,
    leading,
    likely_tricks_told,
    line,
    made,
    needed,
    on_lead,
)
from pbnkit.systems.themes.proofs import lead_comes_first, only
from pbnkit.systems.themes.teaching import ROUNDS, Teaching, number, one, some


def ruff(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Declarer must play on dummy's short suit now: one more round of trumps is too many."""
    won, trump, dummy = on_lead(start, suit, system), trump_of(start), declarer_of(start).after(2)
    if trump in (Strain.NT, suit) or not won:
        return None
    counted, long, short = likely(won), held_by(won, declarer_of(won), suit), held_by(won, dummy, suit)
    wanted = needed(won) - counted.total()
    held = Combination(won, suit)
    if not 0 < wanted <= (losers := long - max(short, held.honour_tricks)):
        return None
    # If the lead need not be lost, the rounds that dummy can spare are as good now as later.
    asked = _spare_trumps_drawn(won, wanted, system) if held.top_tricks >= short else won
    if not (asked and (trumps := suit_in_hand(asked, trump)) and cards_out(asked, trump)):
        return None
    if not (point := at_no_cost(only(asked, suit_in_hand(asked, suit), trumps[::-1]))):
        return None

    def plan(position: Position) -> Sequence[Card]:
        return leading(suit)(position) if _ruffs(position, suit) < wanted else drawing(position)

    card = chosen(point, system)
    end = line(asked.after(card), system, plan)
    if _ruffs(end, suit) < wanted or any(trick.is_ruff for trick in taken(end, False)):
        return None
    if _wanders(asked, end, suit):
        return None
    enough = ", which is all that you need" if wanted < losers else ""
    why = (
        f"Leave trumps for now, and play on {suit.word}, starting with the {card.pretty}. "
        f"{likely_tricks_told(asked)} You have {some(long, suit)} and dummy "
        f"{number(short) if short else 'none'}, so ruffing in dummy will give {number(wanted)} more{enough}."
    )
    if held_by(asked, dummy, trump) == wanted:
        mistake = (
            f"Another round of trumps, with the {point.wrong.pretty}, takes a trump that dummy needs "
            "for ruffing."
        )
    else:
        mistake = (
            f"If you lead the {point.wrong.pretty} first, the defenders can go on with trumps when "
            "they get in, and you lose your ruff."
        )
    return made(point, end, counted, why, mistake)


def _spare_trumps_drawn(won: Position, kept: int, system: Systems) -> Position | None:
    """With declarer's top trumps, until dummy has so many left. Dummy keeps its highest for the ruff."""
    position: Position | None = won
    trump, dummy = trump_of(won), declarer_of(won).after(2)
    while position and held_by(position, dummy, trump) > kept:
        own = suit_in_hand(position, trump)
        cards = own[:1] if position.turn is dummy else [card for card in own if is_master(position, card)]
        position = after_natural(position.after(cards[-1]), system, 3) if cards else None
    return position


def _wanders(asked: Position, end: Position, suit: Strain) -> bool:
    """Declarer gives up a trick in another suit before dummy's first ruff."""
    side = declarer_of(end).side
    for before, trick in islice(pairwise(tricks_of(end)), len(asked.winners) - 1, None):
        if trick.is_ruff and trick.suit is suit:
            break
        if trick.suit is not suit and before.winner.side == side != trick.winner.side:
            return True
    return False


def _ruffs(position: Position, suit: Strain) -> int:
    """Dummy's, in this suit."""
    tricks = (trick for trick in tricks_of(position) if trick.is_ruff and trick.suit is suit)
    return sum(trick.winner is declarer_of(position).after(2) for trick in tricks)


def draw_trumps(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Declarer has tricks enough, and must draw trumps before taking the winners in this side suit."""
    won, trump = on_lead(start, None, system), trump_of(start)
    if trump in (Strain.NT, suit) or not won:
        return None
    if (counted := likely(won)).total() < needed(won):
        return None
    if not (point := at_no_cost(lead_comes_first(won, trump, [suit], system))):
        return None
    *_, lost = tricks_of(point.slip)
    if not lost.is_ruff or cards_out(won, trump) < 3:
        return None
    card, out = chosen(point, system), cards_out(won, trump)
    end = line(won.after(card), system, drawing)
    rounds = max(len(suit_in_hand(won, trump, turns)) for turns in (1, 3))
    side = declarer_of(end).side
    declarers_leads = [card.suit for card, seat in zip(end.cards[4::4], end.winners) if seat.side == side]
    if any(trick.is_ruff for trick in taken(end, False)) or set(declarers_leads[:rounds]) != {trump}:
        return None
    left, more = (" left", " more") if won.cards[0].suit is trump else ("", "")
    why = (
        f"Draw trumps, starting with the {card.pretty}. {likely_tricks_told(won)} "
        f"So you need no ruff in dummy. The defenders have {number(out)} trumps{left}: count them as they "
        f"fall, which takes {number(rounds)}{more} round{'s' * (rounds > 1)} here. "
        f"Then your {one(suit)} winners are safe."
    )
    ruffed = sum(trick.suit is suit for trick in tricks_of(point.slip))
    mistake = f"If you take your top {suit.word} first, a defender ruffs the {ROUNDS[ruffed - 1]} round."
    return made(point, end, counted, why, mistake)
