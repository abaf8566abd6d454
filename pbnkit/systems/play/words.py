"""The words by which a rule's condition asks about the play. Ranks run from 2 to 14, and 0 is none."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import Any

from pbnkit.conditions.measures import Measure, point_count
from pbnkit.conditions.names import Group, Suit, Words
from pbnkit.conditions.tree import Node, held, number
from pbnkit.model.calls import DOUBLE
from pbnkit.model.cards import RANKS, Card, Strain
from pbnkit.model.deal import FULL_SUIT, Hand
from pbnkit.model.seats import Seat
from pbnkit.systems.history import LEFT, PARTNER, RIGHT, SELF, THEY, WE
from pbnkit.systems.outlines import Given
from pbnkit.systems.play.eleven import rule_of_eleven
from pbnkit.systems.play.view import View, cards_in

_TRUTH, _COUNT = 1, 52  # the most that a word can be
_HELD = Group("The play")
_WORDS = Words("The play")
PLAY_WORDS = _WORDS.names


class Seen(Given):
    """A number that the player can see. One `of_card` is about the card that a rule would play."""

    def __init__(self, most: int, read: Callable[..., object], of_card: bool = False) -> None:
        super().__init__(most)
        self.read, self.of_card = read, of_card


class _Rank(Measure):
    def __init__(self, of_bits: Callable[[int], int]) -> None:
        self._of_bits, self.bounds = of_bits, (0, 14)

    @cached_property
    def table(self) -> list[int]:
        return list(map(self._of_bits, range(FULL_SUIT + 1)))


def _top(bits: int) -> int:
    return bits and bits.bit_length() + 1


_TOP, _BOTTOM = _Rank(_top), _Rank(lambda bits: _top(bits & -bits))
_NEXT_TOP = _Rank(lambda bits: bits and _top(bits ^ 1 << bits.bit_length() - 1))
_STRENGTH = point_count({rank: 1 << place for place, rank in enumerate(RANKS)})


@_HELD.measure("", "The rank of the highest card.")
def top(hand: Seat, s: Suit) -> Node:
    return held(hand, _TOP, s)


@_HELD.measure("", "The rank of the second highest card.")
def next_top(hand: Seat, s: Suit) -> Node:
    return held(hand, _NEXT_TOP, s)


@_HELD.measure("", "The rank of the lowest card.")
def bottom(hand: Seat, s: Suit) -> Node:
    return held(hand, _BOTTOM, s)


@_HELD.measure("", "A number that orders holdings by their highest cards.")
def strength(hand: Seat, s: Suit) -> Node:
    return held(hand, _STRENGTH, s)


def _plain(word: str, most: int, read: Callable[..., object], of_card: bool = False) -> None:
    seen = Seen(most, read, of_card)
    _WORDS.plain(word, most, lambda hand: held(Seat.N, seen, Strain.S))


def _of_suit(word: str, most: int, read: Callable[[Strain, View], object], takes: str = "Suit") -> None:
    seen = cache(lambda suit: Seen(most, partial(read, suit)))
    _WORDS.of_strain(word, most, lambda s: held(Seat.N, seen(s), Strain.S), takes)


def _constant(word: str, value: int) -> None:
    _WORDS.plain(word, _COUNT, lambda hand: number(value))


def _rank(card: Card | None) -> int:
    return card.rank + 2 if card else 0


def _above(hand: Hand, card: Card) -> int:
    return (hand.holding(card.suit) >> card.rank + 1).bit_count()


def _between(hand: Hand, view: View, card: Card) -> int:
    """How many of the hand's cards lie between this one and the player's highest."""
    below_top = (1 << view.hand.holding(card.suit).bit_length()) - 1
    return ((hand.holding(card.suit) & below_top) >> card.rank + 1).bit_count()


def _to_beat(hand: Hand, view: View) -> int:
    """How many of the hand's cards beat the best so far, but not the player's highest."""
    return _between(hand, view, view.winning[1]) if view.winning and view.winners(view.hand) else 0


def _opposed(view: View) -> Hand:
    """The cards that the opponents may hold."""
    return view.unseen if view.is_declaring else Hand(view.unseen.bits | view.dummy.bits)


def _to_come(view: View) -> Hand:
    """The cards that an opponent may still play to this trick."""
    waiting = [player for player in THEY if view.is_to_play(player)]
    hands = {(view.dummy if player == view.dummys_place else view.unseen).bits for player in waiting}
    return Hand(sum(hands))


def _masters(suit: Strain, view: View) -> int:
    return (view.hand.holding(suit) >> _opposed(view).holding(suit).bit_length()).bit_count()


def _winners(suit: Strain, view: View) -> int:
    """The top tricks of this hand and the one opposite, however the other cards lie."""
    own, opposite, theirs = (hand.holding(suit) for hand in (view.hand, view.opposite, _opposed(view)))
    tops, longer = (
        ((own | opposite) >> theirs.bit_length()).bit_count(),
        max(own.bit_count(), opposite.bit_count()),
    )
    return longer if tops >= theirs.bit_count() else min(tops, longer)


def _partner_doubled(suit: Strain, view: View) -> bool:
    """Whether partner doubled an artificial bid of the suit, which asks for its lead."""
    backwards = view.history.said[::-1]
    return any(
        partners.call is DOUBLE and bid.call.strain is suit and "artificial" in bid.marks.flags
        for partners, bid in zip(backwards[1::4], backwards[2::4])
    )


def _dummy_under_lead(view: View) -> int:
    if view.lead is None:
        return 0
    holding = view.dummy.holding(view.lead.suit)
    return len(list(takewhile(lambda rank: holding >> rank & 1, reversed(range(view.lead.rank)))))


def _eleven_leaves_none(view: View) -> bool:
    count = rule_of_eleven(view)
    return count is not None and count.declarer == 0


def _is_winning(player: int, view: View) -> bool:
    return view.winning is not None and view.winning[0] == player


def _tricks_needed(view: View) -> int:
    target = view.contract.tricks_needed
    return max(0, (target if view.is_declaring else 14 - target) - view.tricks_won)


def _has_shown_out(player: int, suit: Strain, view: View) -> bool:
    return view.has_shown_out(player, suit)


def _partner_lead(suit: Strain, view: View) -> int:
    leads = (card for player, card in view.played[::4] if player == PARTNER and card.suit is suit)
    return _rank(next(leads, None))


PLAY_WORDS |= {name.word: name for name in _HELD.names}
for _value, _word in enumerate(("ten", "jack", "queen", "king", "ace"), 10):
    _constant(_word, _value)

# The contract. These take the place of the auction's words, since there may be no auction.
_plain("level", _COUNT, lambda v: v.contract.level)
_plain("doubled", _TRUTH, lambda v: v.contract.doubled > 0)
_plain("in_no_trump", _TRUTH, lambda v: v.trump is Strain.NT)
_of_suit("in_suit", _TRUTH, lambda s, v: v.trump is s, "Strain")
_plain("i_declare", _TRUTH, lambda v: v.declarer == SELF)
_plain("partner_declares", _TRUTH, lambda v: v.declarer == PARTNER)
_plain("declaring", _TRUTH, lambda v: v.is_declaring)
_plain("dummy_on_left", _TRUTH, lambda v: v.declarer == RIGHT)
_plain("dummy_on_right", _TRUTH, lambda v: v.declarer == LEFT)
_plain("trumps", _COUNT, lambda v: sum(card.suit is v.trump for card in v.hand))
_plain("dummy_trumps", _COUNT, lambda v: sum(card.suit is v.trump for card in v.dummy))
_plain("tricks_needed", _COUNT, _tricks_needed)

# This trick.
_plain("trick", _COUNT, lambda v: len(v.played) // 4 + 1)
_plain("playing_order", _COUNT, lambda v: len(v.trick) + 1)
_plain("opening_lead", _TRUTH, lambda v: not v.played)
_plain("following", _TRUTH, lambda v: v.lead is not None and v.hand.length(v.lead.suit) > 0)
_plain("lead_rank", _COUNT, lambda v: _rank(v.lead))
_plain("winning_rank", _COUNT, lambda v: _rank(v.winning and v.winning[1]))
_plain("ruffed", _TRUTH, lambda v: bool(v.lead) and v.winning[1].suit is not v.lead.suit)
_plain("dummy_to_play", _TRUTH, lambda v: v.is_to_play(v.dummys_place))
_plain("cheapest_winner", _COUNT, lambda v: _rank(next(iter(v.winners(v.hand)), None)))
_plain("beatable", _TRUTH, lambda v: bool(v.winners(_to_come(v))))
_plain("dummy_to_beat", _COUNT, lambda v: _to_beat(v.dummy, v))
_plain("unseen_to_beat", _COUNT, lambda v: _to_beat(v.unseen, v))
_plain("dummy_under_lead", _COUNT, _dummy_under_lead)
_plain("eleven_leaves_none", _TRUTH, _eleven_leaves_none)
for _whose, _player in {"lho": LEFT, "partner": PARTNER, "rho": RIGHT}.items():
    _plain(f"{_whose}_winning", _TRUTH, partial(_is_winning, _player))
    _of_suit(f"{_whose}_void", _TRUTH, partial(_has_shown_out, _player))

# The cards so far.
_of_suit("first_led", _TRUTH, lambda s, v: bool(v.played) and v.played[0][1].suit is s)
_of_suit("rounds", _COUNT, lambda s, v: v.leads(s, *WE, *THEY))
_of_suit("my_leads", _COUNT, lambda s, v: v.leads(s, SELF))
_of_suit("their_leads", _COUNT, lambda s, v: v.leads(s, *THEY))
_of_suit("partner_lead", _COUNT, _partner_lead)
_of_suit("partner_signal", _COUNT, lambda s, v: _rank(v.partners_signal(s)))
_plain("my_discards", _COUNT, lambda v: len(v.discards(SELF)))
_of_suit("dealt", _COUNT, lambda s, v: v.hand.length(s) + v.played_by(SELF, s))
_of_suit("dummy_dealt", _COUNT, lambda s, v: v.dummy.length(s) + v.played_by(v.dummys_place, s))
_of_suit("unseen", _COUNT, lambda s, v: v.unseen.length(s))
_of_suit("unseen_top", _COUNT, lambda s, v: _top(v.unseen.holding(s)))
_of_suit("masters", _COUNT, _masters)
_of_suit("winners", _COUNT, _winners)
_of_suit("partner_doubled", _TRUTH, _partner_doubled)

# The card that a rule would play.
_of_card: Callable[[str, int, Callable[[View, Card], Any]], None] = partial(_plain, of_card=True)
_of_card("card", _COUNT, lambda v, c: _rank(c))
_of_card("wins", _TRUTH, View.wins)
_of_card("holds_trick", _TRUTH, lambda v, c: v.wins(c) and not _above(_to_come(v), c))
_of_card("touches_higher", _TRUTH, lambda v, c: v.hand.holding(c.suit) >> c.rank + 1 & 1)
_of_card("own_above", _COUNT, lambda v, c: _above(v.hand, c))
_of_card("own_below", _COUNT, lambda v, c: cards_in(v.hand, c.suit).index(c))
_of_card("dummy_above", _COUNT, lambda v, c: _above(v.dummy, c))
_of_card("unseen_above", _COUNT, lambda v, c: _above(v.unseen, c))
_of_card("dummy_between", _COUNT, lambda v, c: _between(v.dummy, v, c))
_of_card("unseen_between", _COUNT, lambda v, c: _between(v.unseen, v, c))
