"""Themes for a defender. The card is the system's, so the answers follow its methods.

Each is given the position when the auction ends, and the suit that the lesson is about.
"""

from pbnkit.model.cards import SUITS, Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.solver.position import Position
from pbnkit.systems.card_play import Plan, model_line, system_card
from pbnkit.systems.play.view import cards_in
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.lines import NINE, TEN, declarers_turn, equals, suit_in_hand, taken, trump_of
from pbnkit.systems.themes.natural import after_natural, suits_to_lead
from pbnkit.systems.themes.proofs import Point, only
from pbnkit.systems.themes.teaching import Teaching, after_slip, margin, ranks

_MOST_DOWN = 2  # or the contract was not worth bidding


def lead(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """The system's lead in this suit beats the contract, and its lead in any other suit does not.

    From a long sequence against no trump the point is the card, so a low one and one other suit must fail.
    """
    advice = system_card(system, start)
    if advice.card.suit is not suit or suits_to_lead(start, system) != [suit]:
        return None
    held = list(filter(None, (suit_in_hand(start, each) for each in SUITS if each is not suit)))
    second_choice = lead_from([card for cards in held for card in cards], start, system)
    own = suit_in_hand(start, suit)
    is_no_trump = trump_of(start) is Strain.NT
    low = own[-4:-3] if is_no_trump and advice.card.rank >= TEN else []
    wrong = [*low, second_choice, *(lead_from(cards, start, system) for cards in held if not low)]
    if not (point := only(start, [advice.card], wrong)):
        return None
    end = model_line(start.after(advice.card), system, going_on(suit))
    # The suit that is led must be what beats the contract.
    won = [trick for trick in taken(end, False) if trick.suit is suit]
    if suit is not trump_of(start) and len(won) < (3 if is_no_trump else 1):
        return None
    if is_no_trump and _is_discarded(end, own):
        return None
    if len(own) == 1 and not (end.cards[4].suit is suit and end.winners[1] is start.turn):
        return None  # partner should give the ruff at once
    slip = "A low card from the same suit" if low else "The usual card from any other suit"
    mistake = f"{slip} lets the contract make. Suppose that you lead the {point.wrong.pretty}."
    return beaten(point, end, f"Lead the {advice.card.pretty}. {advice.reason}", mistake)


def _is_discarded(end: Position, cards: list[Card]) -> bool:
    """A line that throws away the suit which it set up teaches nothing."""
    return any(
        card in cards and card.suit is not end.cards[at - at % 4].suit for at, card in enumerate(end.cards)
    )


def lead_from(cards: list[Card], start: Position, system: Systems) -> Card:
    return system_card(system, start, Hand.of(cards)).card


def third_hand(start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """Dummy has played low. The system's honour beats the contract, and no higher or lower card does."""
    if not (third := third_to_play(start, suit, system)):
        return None
    advice, own = system_card(system, third), suit_in_hand(third, suit)
    card, alike = advice.card, equals(third, advice.card)
    wrong = [each for each in (own[-1], *own[:-1]) if each not in alike]
    is_over_dummy = any(each.rank >= TEN and each < card for each in suit_in_hand(third, suit, 3))
    if is_over_dummy and card is own[-1] and len(own) > 1 and own[-2].rank >= NINE:
        return None  # many would put in the lower card
    if card.rank < TEN or not (point := only(third, [card], wrong)):
        return None
    end = model_line(third.after(card), system, going_on(suit))
    if sum(trick.suit is suit for trick in taken(end, False)) < 3:
        return None
    why = f"Play the {card.pretty}. {advice.reason}"
    if card < alike[-1]:
        why += (
            f" The {alike[-1].pretty} would do the same work, but would tell partner that you lack "
            f"the {alike[-2].pretty}."
        )
    mistake = (
        f"Declarer holds {ranks(suit_in_hand(third, suit, 1))}, and the {point.wrong.pretty} lets "
        "the contract make."
    )
    return beaten(point, end, why, mistake)


def third_to_play(start: Position, suit: Strain, system: Systems) -> Position | None:
    """None unless the system leads this suit, dummy plays low, and both other hands can follow."""
    third = after_natural(start, system, 2)
    if not (
        third and third.cards[0].suit is suit and all(suit_in_hand(start, suit, each) for each in range(4))
    ):
        return None
    return third if third.cards[1] is suit_in_hand(start, suit, 1)[0] else None


def going_on(suit: Strain) -> Plan:
    def plan(position: Position) -> list[Card]:
        return [] if position.trick or declarers_turn(position) else suit_in_hand(position, suit)

    return plan


def beaten(point: Point, end: Position, why: str, mistake: str) -> Teaching | None:
    if margin(end) < -_MOST_DOWN or _returns_low_from_two(end):
        return None
    return Teaching(point, end, why, f"{mistake} {after_slip(point.slip)}")


def _returns_low_from_two(end: Position) -> bool:
    """The leader's partner does, at trick two. It may be right double dummy, but is not what is taught."""
    lead, back = end.cards[0], end.cards[4]
    if not end.declarer or end.winners[0] is not end.declarer.after(3) or back.suit is not lead.suit:
        return False
    left = [
        card for card in cards_in(end.deal[end.winners[0]] or Hand(), lead.suit) if card is not end.cards[2]
    ]
    return trump_of(end) is Strain.NT and len(left) == 2 and back is left[0]
