"""Themes on the defenders' signals. Each is asked of the player who gives it, or of the one who reads it.

The signal is the system's card, and what it asks for is proved: the contract fails if partner heeds it.
"""

from msgspec.structs import replace

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import model_line, system_card
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes import proofs
from pbnkit.systems.themes.defence import beaten, going_on, lead_from, third_to_play
from pbnkit.systems.themes.lines import (
    ACE,
    KING,
    QUEEN,
    SEVEN,
    TEN,
    declarers_turn,
    equals,
    has_side_entry,
    playable,
    suit_in_hand,
    taken,
    tricks_of,
    trump_of,
)
from pbnkit.systems.themes.natural import after_natural, is_reached_naturally
from pbnkit.systems.themes.proofs import Point, only
from pbnkit.systems.themes.teaching import Teaching, choices, number, one, some


def attitude(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Third hand's attitude to a lead that holds decides the leader's next card, and that the contract."""
    third = third_to_play(start, suit, system)
    heeded = third and _heeded(start, third, system)
    if not (third and heeded):
        return None
    next_card = heeded.end.cards[4]
    if next_card.suit is suit:
        then, otherwise = f"goes on with the {next_card.pretty}", "asks for a switch, and any switch"
    else:
        then = f"switches to the {next_card.pretty}"
        otherwise = f"asks for another {one(suit)}, and the {heeded.point.wrong.pretty}"
    why = f"{system_card(system, third).reason} Partner then {then}."
    return _given(start, third, heeded, why, f"{otherwise} lets the contract make.", system)


def read_attitude(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """The same boards, but the question is the leader's at the second trick."""
    third = third_to_play(start, suit, system)
    return _heeded(start, third, system) if third else None


def _heeded(start: Position, third: Position, system: Systems) -> Teaching | None:
    suit = third.cards[0].suit
    own = suit_in_hand(third, suit)
    signalled = system_card(system, third).card
    has_queen = own[-1].rank == QUEEN
    wants_more = has_queen or (len(own) == 2 and trump_of(start) is not Strain.NT)
    if signalled.rank >= TEN or not _can_signal(own):
        return None
    if not (point := proofs.signal_heeded(start.after(third.cards[0]), wants_more, system)):
        return None
    again, size = point.position, "high" if signalled.rank >= SEVEN else "low"
    if wants_more:
        card = point.right[0]
        point = replace(point, right=equals(again, card))
        why = (
            f"Go on with the {card.pretty}. Partner's {size} {signalled.pretty} encourages: it shows "
            f"{_encouraged_with(start, suit)}."
        )
        mistake = f"Any switch lets the contract make. Suppose that you try the {point.wrong.pretty}."
    else:
        others = [each for each in playable(again) if each.suit is not suit]
        card = system_card(system, again, Hand.of(others)).card
        # The point is to switch, so the choice of suit should be no guess.
        holdings = filter(None, (suit_in_hand(again, each) for each in SUITS if each is not suit))
        safe = [lead_from(cards, again, system) for cards in holdings if cards[-1].rank < QUEEN]
        if not {card, *safe} <= set(point.right) or 2 * len(point.right) < len(others):
            return None
        why = (
            f"Switch to the {card.pretty}. Partner's {size} {signalled.pretty} discourages: it shows "
            "neither the queen nor a doubleton."
        )
        if len(point.right) > 1:
            why += f" As the cards lie, {choices(again, point.right)} will do."
        mistake = f"The {point.wrong.pretty} sets up declarer's queen."
        if not any(each.rank == QUEEN for each in suit_in_hand(third, suit, 1)):
            return None
    end = model_line(again.after(card), system, going_on(suit) if wants_more else None)
    first = [trick for trick in [*tricks_of(end)][:3] if trick.suit is suit and trick in taken(end, False)]
    if wants_more and len(first) < 3:
        return None
    return beaten(point, end, why, mistake)


def _encouraged_with(start: Position, suit: Strain) -> str:
    """As far as the leader can tell."""
    if trump_of(start) is Strain.NT:
        return "the queen"
    if any(card.rank == QUEEN for turns in (0, 1) for card in suit_in_hand(start, suit, turns)):
        return "a doubleton, since you can see the queen, so partner can ruff the third round"
    return "the queen or a doubleton"


def count(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Partner has the ace of dummy's long suit, and needs the count to know when to take it."""
    if not (read := read_count(start, suit, system)):
        return None
    asked = start.after(*read.end.cards[:7])
    held, is_taken = len(suit_in_hand(start, suit, 2)), read.point.right[0].rank == ACE
    why = (
        f"{system_card(system, asked).reason} You have {some(held, suit)}. Dummy has no entry outside the "
        "suit, so partner, who may have the ace, needs to know how many declarer has. Partner then "
        f"takes it on the {'second' if is_taken else 'third'} round, with declarer's last one."
    )
    slip = "holds up once too often" if is_taken else "takes the ace too soon"
    return _given(
        start, asked, read, why, f"gives the wrong count. Partner {slip}, and the contract makes.", system
    )


def read_count(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """The leader has the ace of dummy's long suit, and must take it with declarer's last card there."""
    own, dummys, partners, declarers = (suit_in_hand(start, suit, turns) for turns in range(4))
    if not (len(own) == 3 and own[-1].rank == ACE and len(dummys) == 5 and 2 <= len(declarers) <= 3):
        return None
    if has_side_entry(start, suit) or not _can_signal(partners):
        return None
    won = after_natural(start, system, 4)
    if not (won and won.turn is won.declarer and won.cards[0].suit is not suit):
        return None
    ducked = after_natural(won.after(declarers[0]), system, 3)
    if not (ducked and declarers_turn(ducked) and len(equals(ducked, dummys[-2])) > 1):
        return None
    asked = after_natural(ducked.after(dummys[-2]), system, 2)
    if not asked:
        return None
    low, ace = suit_in_hand(asked, suit)
    is_last = len(declarers) == 2
    if not (point := only(asked, [ace if is_last else low], [low if is_last else ace])):
        return None
    first, second = asked.cards[7], asked.cards[9]
    shown = (
        f"Partner's {first.pretty} and then {second.pretty} show an {'odd' if is_last else 'even'} number of "
        f"{suit.word}, so partner began with {number(len(partners))} and declarer with "
        f"{number(len(declarers))}."
    )
    if is_last:
        why = f"Take the {ace.pretty}. {shown} Declarer has none left, and dummy has no other entry."
        mistake = "If you hold up again, you give declarer a trick for nothing."
    else:
        why = f"Play low again. {shown} Take your ace on the third round, and dummy is cut off."
        mistake = f"If you take the {ace.pretty} now, declarer still has a {one(suit)} to lead to dummy."
    end = model_line(asked.after(point.right[0]), system)
    return beaten(point, end, why, mistake)


def preference(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Third hand gives partner a ruff, with the card that shows the way back for another."""
    if not (read := read_preference(start, suit, system)):
        return None
    asked, entry = start.after(*read.end.cards[:4]), read.point.right[0].suit
    why = (
        f"{system_card(system, asked).reason} Partner ruffs and leads to your "
        f"{suit_in_hand(asked, entry)[-1].pretty}, and you give a second ruff."
    )
    mistake = f"asks for {read.point.wrong.suit.word}, and then there is no second ruff: the contract makes."
    return _given(start, asked, read, why, mistake, system)


def read_preference(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """The leader has ruffed partner's return, and that card tells in which suit partner has an ace."""
    trump, partners = trump_of(start), suit_in_hand(start, suit, 2)
    if trump in (Strain.NT, suit) or len(suit_in_hand(start, suit)) != 1 or not _can_signal(partners):
        return None
    higher, lower = (each for each in SUITS if each not in (suit, trump))
    tops = {
        each: max((card.rank for card in suit_in_hand(start, each, 2)), default=0) for each in (higher, lower)
    }
    entry, other = sorted(tops, key=tops.__getitem__, reverse=True)
    asked = after_natural(start, system, 8) if tops[entry] == ACE and tops[other] < KING else None
    if not (asked and asked.turn is start.turn and asked.cards[0].suit is suit is asked.cards[4].suit):
        return None
    signalled, spots = asked.cards[4], [card for card in partners if card.rank < TEN]
    back, wrong = suit_in_hand(asked, entry), suit_in_hand(asked, other)
    if not (back and wrong and signalled is spots[-1 if entry is higher else 0]):
        return None
    if not (point := only(asked, back, [lead_from(wrong, asked, system), *wrong])):
        return None
    card = lead_from([*point.right], asked, system)
    end = model_line(asked.after(card), system, going_on(suit))
    ruffers = [trick.winner if trick.is_ruff else None for trick in tricks_of(end)]
    if ruffers[:4] != [None, start.turn] * 2:
        return None
    size, which = ("high", "higher") if entry is higher else ("low", "lower")
    why = (
        f"Lead a {one(entry)}. Partner gave you the ruff with a {size} card, the {signalled.pretty}. "
        f"That is suit preference, and asks for the {which} of the other two side suits. Partner wins, and "
        "gives you a second ruff."
    )
    mistake = f"A {one(other)}, such as the {point.wrong.pretty}, lets declarer in to draw trumps."
    return beaten(point, end, why, mistake) if len(point.right) == len(back) else None


def _can_signal(cards: list[Card]) -> bool:
    """With a card that looks high and one that looks low. A signal that cannot be read teaches nothing."""
    spots = [card for card in cards if card.rank < TEN]
    return bool(spots) and spots[0].rank < SEVEN - 2 and spots[-1].rank >= SEVEN


def _given(
    start: Position, asked: Position, read: Teaching, why: str, mistake: str, system: Systems
) -> Teaching | None:
    """The board of one who reads a signal, with the question put to the one who gives it."""
    card = read.end.cards[len(asked.cards)]
    spots = [each for each in suit_in_hand(asked, card.suit) if each.rank < TEN]
    is_high = card.rank >= SEVEN
    right = [
        each
        for each in spots
        if (each.rank >= SEVEN if is_high else each in equals(asked, card) and each.rank < SEVEN - 2)
    ]
    wrong = spots[0 if is_high else -1]
    if card not in right or not is_reached_naturally(start, read.point.position, system):
        return None
    verb = "Play" if asked.trick else "Lead"
    return Teaching(
        Point(asked, right, asked.after(wrong)),
        read.end,
        f"{verb} the {card.pretty}. {why}",
        f"The {wrong.pretty} {mistake}",
    )
