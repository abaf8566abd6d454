"""An auction so far, with what its calls have shown, as the player whose turn it is sees it."""

from __future__ import annotations

from functools import cache

from msgspec import Struct

from pbnkit.laws.auction import Auction, replay_calls
from pbnkit.model.calls import BIDS, PASS, Call
from pbnkit.model.cards import Strain
from pbnkit.model.seats import SEATS
from pbnkit.systems.outlines import Shown
from pbnkit.systems.rules import MARKED_SUITS, Marks

SELF, LEFT, PARTNER, RIGHT = range(4)  # turns clockwise from the player who is advised
WE, THEY = (SELF, PARTNER), (LEFT, RIGHT)
GAME_LEVELS = {Strain.NT: 3, Strain.S: 4, Strain.H: 4, Strain.D: 5, Strain.C: 5}
BID_AT = {(bid.level, bid.strain): bid for bid in BIDS}
GAME_BIDS = {strain: BID_AT[level, strain] for strain, level in GAME_LEVELS.items()}
_ALL_PASS, _NO_TRUMP = (PASS, PASS, PASS), Strain.NT
_GAMES = frozenset(bid for bid in BIDS if bid.strain and bid.level >= GAME_LEVELS[bid.strain])

NaturalBids = tuple[tuple[int, Strain], ...]  # one side's, each with SELF or PARTNER
MarkedSuits = tuple[tuple[str, Strain], ...]  # of two with one name, the later stands


def is_game(call: Call | None) -> bool:
    return call in _GAMES


class Said(Struct, frozen=True, gc=False):
    """A call, as the others understand it."""

    call: Call
    marks: Marks = Marks()
    suits: MarkedSuits = ()


class LastBid(Struct, frozen=True, eq=False, gc=False):
    """What would be played if all passed. Equal ones are one object."""

    bid: Call | None = None
    doubled: int = 0
    bidder: int | None = None
    declarer: int | None = None
    is_artificial: bool = False

    def allows(self, call: Call) -> bool:
        side = None if self.bidder is None else SEATS[self.bidder].side
        return not Auction(bid=self.bid, side=side, doubled=self.doubled).objection(SEATS[SELF], call)

    def cheapest(self, strain: Strain) -> int:
        """The lowest level at which it can be bid. It may be eight."""
        return self.bid.level + (BID_AT[self.bid.level, strain].rank <= self.bid.rank) if self.bid else 1


_last_bid = cache(LastBid)
_NO_BID = LastBid()
_NO_SUITS = frozenset[Strain]()


@cache
def _from_the_left(last: LastBid) -> LastBid:
    if last.bidder is None or last.declarer is None:
        return last
    return _last_bid(
        last.bid, last.doubled, (last.bidder - 1) % 4, (last.declarer - 1) % 4, last.is_artificial
    )


class Player:
    """What one player's side has done, as that player sees it. It is not changed once it is in a history."""

    def __init__(self, shown: Shown, is_vulnerable: bool) -> None:
        self.shown, self.is_vulnerable = shown, is_vulnerable
        self.actions = 0  # calls other than Pass
        self.passed_first = False  # before anybody bid
        self.passed_later = False  # since this side first called
        self.last_bid: Call | None = None  # of either partner
        self.natural: NaturalBids = ()
        self.marked: MarkedSuits = ()
        self.game_forcing = False
        self.controls = _NO_SUITS  # that this player has shown
        self.stopped = _NO_SUITS  # the opponents' suits when this player last bid no trump

    def after(self, said: Said, caller: int, shown: Shown) -> Player:
        """A new one. `caller` is SELF or PARTNER. Of the suits that partner names, only trumps are shared."""
        later, call, flags = Player(shown, self.is_vulnerable), said.call, said.marks.flags
        later.actions, later.last_bid = self.actions, self.last_bid
        later.passed_first, later.passed_later = self.passed_first, self.passed_later
        later.natural, later.marked = self.natural, self.marked
        later.controls, later.stopped = self.controls, self.stopped
        later.game_forcing = self.game_forcing or "game forcing" in flags
        if call is not PASS:
            later.actions += caller == SELF
            if call.strain:
                later.last_bid = call
                if "artificial" not in flags:
                    later.natural += ((caller, call.strain),)
        for each in said.suits:
            if caller == SELF or each[0] == MARKED_SUITS[0]:
                later.marked += (each,)
        return later


class History:
    """Players are counted clockwise from the one whose turn it is. Each call adds to what is known."""

    def __init__(self, players: tuple[Player, Player, Player, Player], part_score: bool) -> None:
        self.players, self.part_score = players, part_score
        self.said: tuple[Said, ...] = ()
        self.calls: tuple[Call, ...] = ()
        self.last = _NO_BID
        self.opening: int | None = None  # its place among the calls
        self.strains_bid = _NO_SUITS  # naturally, by anybody

    def after(self, said: Said, shown: Shown) -> History:
        me, left, partner, right = self.players
        call, place, flags = said.call, len(self.calls), said.marks.flags
        me = me.after(said, SELF, shown)
        if call is not PASS or flags or said.suits:
            partner = partner.after(said, PARTNER, partner.shown)
        later, last = History((left, partner, right, me), self.part_score), self.last
        later.said, later.calls = self.said + (said,), self.calls + (call,)  # noqa: RUF005 (it is quicker)
        later.opening, later.strains_bid = self.opening, self.strains_bid
        if call is not PASS:
            auction = replay_calls(later.calls + _ALL_PASS, SEATS[-place % 4])  # so that SELF is seat 0
            bidder, is_artificial, strain = last.bidder, last.is_artificial, call.strain
            if strain:
                bidder, is_artificial = SELF, "artificial" in flags
                later.opening = place if self.opening is None else self.opening
                if not is_artificial:
                    later.strains_bid |= {strain}
                if "control" in flags:
                    me.controls |= {strain}
                if strain is _NO_TRUMP and not is_artificial:
                    me.stopped = frozenset([theirs for _, theirs in left.natural])
            assert auction.declarer
            last = _last_bid(auction.bid, auction.doubled, bidder, auction.declarer.number, is_artificial)
        elif self.opening is None:
            me.passed_first = True
        elif me.actions or partner.actions:
            me.passed_later = True
        later.last = _from_the_left(last)
        return later

    @property
    def shown(self) -> list[Shown]:
        return [player.shown for player in self.players]

    @property
    def opener(self) -> int | None:
        return None if self.opening is None else (self.opening - len(self.calls)) % 4

    @property
    def forcing(self) -> bool:
        if len(self.said) >= 2 and self.calls[-1] is PASS and "forcing" in self.said[-2].marks.flags:
            return True
        me = self.players[SELF]
        if not me.game_forcing:
            return False
        defending_doubled = self.last.bidder in THEY and self.last.doubled
        return not (defending_doubled or is_game(me.last_bid))
