"""The words by which a rule's condition asks about the auction.

Each depends on one aspect of the auction, such as the last bid. An aspect has few values, so its
qualities are worked out once for each, and a turn's facts are only put together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from operator import getitem, itemgetter
from typing import Any, Generic, TypeVar

from pbnkit.conditions.names import Words
from pbnkit.conditions.tree import Node, held
from pbnkit.model.calls import DOUBLE, PASS, REDOUBLE
from pbnkit.model.cards import MAJORS, STRAINS, SUITS, Strain
from pbnkit.model.seats import Seat
from pbnkit.systems.history import (
    PARTNER,
    SELF,
    THEY,
    WE,
    History,
    LastBid,
    MarkedSuits,
    NaturalBids,
    is_game,
)
from pbnkit.systems.outlines import Given
from pbnkit.systems.rules import MARKED_SUITS

Facts = bytearray  # the value of each quality at one turn, at its `place`
_Value = TypeVar("_Value")

_TRUTH, _COUNT = 1, 255  # the most that a quality can be; a side has at most 105 calls that are not passes
_MOST_KEPT = 2000  # values of one aspect
NO_SUIT = Strain.NT.number  # the value of a named suit that there is not

_WORDS = Words("The auction")
QUALITIES = _WORDS.names
# Words that join the hand to the auction are terms, as a file's own are.
TERMS = {
    "partnership_min": "points + partner_min",
    "partnership_max": "points + partner_max",
    "fit(x)": "length(x) + partner_length(x)",
    "unbid_stopped": ", ".join(f"stopper({suit}) or not unbid({suit})" for suit in SUITS),
    "theirs_stopped": ", ".join(f"stopper({suit}) or not they_bid({suit})" for suit in SUITS),
}


class Quality(Given):
    def __init__(self, most: int, place: int) -> None:
        super().__init__(most)
        self.place = place

    @property
    def node(self) -> Node:
        return held(Seat.N, self, Strain.S)


def key_of(qualities: Iterable[Quality]) -> Callable[[Facts], object]:
    """What these qualities are at a turn, to remember by it whatever depends on them alone."""
    places = sorted({quality.place for quality in qualities})
    return itemgetter(*places) if places else len


_ASPECTS: list[_Aspect[Any]] = []


class _Aspect(dict[_Value, bytes], Generic[_Value]):
    """Gives its qualities for each of its values. They are declared before the next aspect is."""

    def __init__(self) -> None:
        self._reads: list[Callable[[_Value], int]] = []
        _ASPECTS.append(self)

    def __missing__(self, value: _Value) -> bytes:
        if len(self) >= _MOST_KEPT:
            self.clear()
        facts = self[value] = bytes([read(value) for read in self._reads])
        return facts

    def unnamed(self, most: int, read: Callable[[_Value], int]) -> Quality:
        assert self is _ASPECTS[-1]
        self._reads.append(read)
        return Quality(most, sum(len(aspect._reads) for aspect in _ASPECTS) - 1)

    def plain(self, word: str, most: int, read: Callable[[_Value], int]) -> Quality:
        quality = self.unnamed(most, read)
        _WORDS.plain(word, most, lambda hand: quality.node)
        return quality

    def of_strain(
        self, word: str, most: int, read: Callable[[Strain, _Value], int], takes: str = "Strain"
    ) -> dict[Strain, Quality]:
        strains = STRAINS if takes == "Strain" else SUITS
        qualities = {strain: self.unnamed(most, partial(read, strain)) for strain in strains}
        _WORDS.of_strain(word, most, lambda s: qualities[s].node, takes)
        return qualities

    def suit(self, name: str, read: Callable[[_Value], Strain | None]) -> None:
        NAMED[name] = self.unnamed(NO_SUIT, lambda value: (read(value) or Strain.NT).number)


def facts_of(history: History) -> Facts:
    me, left, partner, right = history.players
    calls, opening = history.calls, history.opening
    values = (  # in the order of the aspects below, after the four for what is shown
        history.last,
        me.natural,
        left.natural,
        history.strains_bid,
        me.controls,
        partner.controls,
        partner.stopped,
        me.marked,
        (history.opener, opening is not None and "artificial" in history.said[opening].marks.flags),
        (me.actions, partner.actions, left.actions + right.actions),
        (history.forcing, me.game_forcing, opening is not None and calls[-2:] == (PASS, PASS)),
        (len(calls) % 4, me.passed_first, partner.passed_first, me.passed_later, partner.passed_later),
        (me.is_vulnerable, left.is_vulnerable, history.part_score),
    )
    shown = me.shown.figures, left.shown.figures, partner.shown.figures, right.shown.figures
    return bytearray().join((*shown, *map(getitem, _LOOKED_UP, values)))


def _shown_by(whose: str) -> None:
    aspect = _Aspect[bytes]()
    for place, word in enumerate(("min", "max", "min_hcp", "max_hcp")):
        aspect.plain(f"{whose}_{word}", _COUNT, itemgetter(place))
    aspect.plain(f"{whose}_balanced", _TRUTH, itemgetter(4))
    aspect.of_strain(f"{whose}_length", _COUNT, lambda s, figures: figures[5 + s.number], "Suit")
    aspect.of_strain(f"{whose}_max_length", _COUNT, lambda s, figures: figures[9 + s.number], "Suit")


def _strain(last: LastBid) -> Strain | None:
    return last.bid.strain if last.bid else None


def _suits_bid(aspect: _Aspect[NaturalBids], name: str, *players: int) -> None:
    def first(bids: Iterable[tuple[int, Strain]]) -> Strain | None:
        return next((strain for who, strain in bids if who in players and strain in SUITS), None)

    aspect.suit(name, lambda bids: first(reversed(bids)))
    aspect.suit(f"{name}_first", first)


def _order_shown(player: int, suit: Strain, bids: NaturalBids) -> int:
    """The suit's place, from 1, among those that this player was the first of our side to bid; or 0."""
    if (player, suit) not in bids:
        return 0
    first_bidder: dict[Strain, int] = {}
    for bidder, strain in bids:
        if strain is not Strain.NT:
            first_bidder.setdefault(strain, bidder)
    own = [each for each, bidder in first_bidder.items() if bidder == player]
    return own.index(suit) + 1 if suit in own else 0


def _partner_raised(bids: NaturalBids) -> bool:
    return any(who == PARTNER and (SELF, strain) in bids[:at] for at, (who, strain) in enumerate(bids))


def _marked_suit(name: str, marked: MarkedSuits) -> Strain | None:
    return dict(marked).get(name)


def _as_given(most: int, *words: str) -> None:
    aspect = _Aspect[tuple[int, ...]]()
    for place, word in enumerate(words):
        aspect.plain(word, most, itemgetter(place))


NAMED: dict[str, Quality] = {}  # the number of each named suit

for _whose in ("my", "lho", "partner", "rho"):
    _shown_by(_whose)

_last = _Aspect[LastBid]()
CALL_LEVEL = _last.plain("call_level", _COUNT, lambda last: 0)  # each rule puts in its own
CHEAPEST = _last.of_strain("cheapest", _COUNT, lambda s, last: last.cheapest(s))
IS_LEGAL = {call: _last.unnamed(_TRUTH, partial(LastBid.allows, call=call)) for call in (DOUBLE, REDOUBLE)}
_last.plain("our_contract", _TRUTH, lambda last: last.bidder in WE)
_last.plain("their_contract", _TRUTH, lambda last: last.bidder in THEY)
_last.plain("i_bid_last", _TRUTH, lambda last: last.bidder == SELF)
_last.plain("partner_bid_last", _TRUTH, lambda last: last.bidder == PARTNER)
_last.plain("i_declare", _TRUTH, lambda last: last.declarer == SELF)
_last.plain("partner_declares", _TRUTH, lambda last: last.declarer == PARTNER)
_last.plain("level", _COUNT, lambda last: last.bid.level if last.bid else 0)
_last.plain("in_no_trump", _TRUTH, lambda last: _strain(last) is Strain.NT)
_last.plain("game_reached", _TRUTH, lambda last: is_game(last.bid))
_last.plain("doubled", _TRUTH, lambda last: last.doubled > 0)
_last.plain("their_artificial", _TRUTH, lambda last: last.is_artificial and last.bidder in THEY)
_last.of_strain("in_suit", _TRUTH, lambda s, last: _strain(last) is s)
_last.suit("last_suit", _strain)

_ours = _Aspect[NaturalBids]()
_ours.plain("partner_raised", _TRUTH, _partner_raised)
_ours.of_strain("i_bid", _TRUTH, lambda s, bids: (SELF, s) in bids)
_ours.of_strain("partner_bid", _TRUTH, lambda s, bids: (PARTNER, s) in bids)
_ours.of_strain("my_order", _COUNT, partial(_order_shown, SELF), "Suit")
_ours.of_strain("partner_order", _COUNT, partial(_order_shown, PARTNER), "Suit")
_suits_bid(_ours, "mine", SELF)
_suits_bid(_ours, "partners", PARTNER)

_theirs = _Aspect[NaturalBids]()  # as the next player sees them
_theirs.of_strain("they_bid", _TRUTH, lambda s, bids: (SELF, s) in bids or (PARTNER, s) in bids)
_suits_bid(_theirs, "theirs", *WE)

_strains = _Aspect[frozenset[Strain]]()
_strains.of_strain("unbid", _TRUTH, lambda s, strains: s not in strains)
_strains.of_strain("rank", _COUNT, lambda s, strains: 4 - s.number, "Suit")
_strains.of_strain("major_suit", _TRUTH, lambda s, strains: s in MAJORS, "Suit")

for _word in ("my_control", "partner_control", "partner_stopped"):
    _Aspect[frozenset[Strain]]().of_strain(_word, _TRUTH, lambda s, suits: s in suits, "Suit")

_marked = _Aspect[MarkedSuits]()
_marked.plain("trump_agreed", _TRUTH, lambda marked: "trump" in dict(marked))
_marked.of_strain("agreed", _TRUTH, lambda s, marked: _marked_suit("trump", marked) is s, "Suit")
for _name in MARKED_SUITS:
    _marked.suit(_name, partial(_marked_suit, _name))

_opening = _Aspect[tuple[int | None, bool]]()  # who made it, and whether it was artificial
_opening.plain("i_opened", _TRUTH, lambda opening: opening[0] == SELF)
_opening.plain("partner_opened", _TRUTH, lambda opening: opening[0] == PARTNER)
_opening.plain("they_opened", _TRUTH, lambda opening: opening[0] in THEY)
_opening.plain("they_opened_artificially", _TRUTH, lambda opening: opening[0] in THEY and opening[1])

_as_given(_COUNT, "my_calls", "partner_calls", "their_calls")
_as_given(_TRUTH, "forcing", "game_forcing", "balancing")

_seat = _Aspect[tuple[int, bool, bool, bool, bool]]()
_seat.plain("seat", _COUNT, lambda seat: seat[0] + 1)
_seat.plain("passed_hand", _TRUTH, itemgetter(1))
_seat.plain("partner_passed_hand", _TRUTH, itemgetter(2))
_seat.plain("i_passed", _TRUTH, itemgetter(3))
_seat.plain("partner_passed", _TRUTH, itemgetter(4))

_as_given(_TRUTH, "vulnerable", "they_vulnerable", "part_score")

_LOOKED_UP = _ASPECTS[4:]  # what is shown has its figures ready, in order
