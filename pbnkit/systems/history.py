"""An auction so far, with what its calls have shown, as the player whose turn it is sees it."""

from __future__ import annotations

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.auction import Auction, replay_calls
from pbnkit.model.calls import BIDS, PASS, Call
from pbnkit.model.cards import Strain
from pbnkit.model.seats import SEATS, Seat
from pbnkit.systems.outlines import Shown
from pbnkit.systems.rules import MARKED_SUITS, Marks

SELF, LEFT, PARTNER, RIGHT = range(4)  # turns clockwise from the player who is advised
WE, THEY = (SELF, PARTNER), (LEFT, RIGHT)
GAME_LEVELS = {Strain.NT: 3, Strain.S: 4, Strain.H: 4, Strain.D: 5, Strain.C: 5}
BID_AT = {(bid.level, bid.strain): bid for bid in BIDS}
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


class LastBid(Struct, frozen=True, gc=False):
    """What would be played if all passed."""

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


@cache
def _from_the_left(last: LastBid) -> LastBid:
    if last.bidder is None or last.declarer is None:
        return last
    return replace(last, bidder=(last.bidder - 1) % 4, declarer=(last.declarer - 1) % 4)


class Player(Struct, frozen=True, gc=False):
    """What one player's side has done, as that player sees it."""

    shown: Shown
    is_vulnerable: bool
    actions: int = 0  # calls other than Pass
    passed_first: bool = False  # before anybody bid
    passed_later: bool = False  # since this side first called
    last_bid: Call | None = None  # of either partner
    natural: NaturalBids = ()
    marked: MarkedSuits = ()
    game_forcing: bool = False
    controls: frozenset[Strain] = frozenset()  # that this player has shown
    stopped: frozenset[Strain] = frozenset()  # the opponents' suits when this player last bid no trump

    def after(self, said: Said, caller: int, shown: Shown) -> Player:
        """`caller` is SELF or PARTNER. Of the suits that partner names, only trumps are shared."""
        call, flags, natural, marked = said.call, said.marks.flags, self.natural, self.marked
        if call is PASS and shown is self.shown and not (flags or said.suits):
            return self
        if call.strain and "artificial" not in flags:
            natural += ((caller, call.strain),)
        if said.suits:
            marked += tuple(each for each in said.suits if caller == SELF or each[0] == MARKED_SUITS[0])
        return Player(
            shown,
            self.is_vulnerable,
            self.actions + (caller == SELF and call is not PASS),
            self.passed_first,
            self.passed_later,
            call if call.rank else self.last_bid,
            natural,
            marked,
            self.game_forcing or "game forcing" in flags,
            self.controls,
            self.stopped,
        )


class History(Struct, frozen=True, eq=False, gc=False):
    """Players are counted clockwise from the one whose turn it is. Each call adds to what is known."""

    players: tuple[Player, Player, Player, Player]
    part_score: bool = False
    said: tuple[Said, ...] = ()
    calls: tuple[Call, ...] = ()
    last: LastBid = LastBid()
    opening: int | None = None  # its place among the calls
    strains_bid: frozenset[Strain] = frozenset()  # naturally, by anybody

    def after(self, said: Said, shown: Shown) -> History:
        (me, left, partner, right), call, place = self.players, said.call, len(self.calls)
        calls, last, opening, strains = (*self.calls, call), self.last, self.opening, self.strains_bid
        me, partner = me.after(said, SELF, shown), partner.after(said, PARTNER, partner.shown)
        if call is not PASS:
            auction = replay_calls((*calls, PASS, PASS, PASS), SEATS[-place % 4])  # so that SELF is seat 0
            bidder, is_artificial = last.bidder, last.is_artificial
            if call.strain:
                bidder, is_artificial = SELF, "artificial" in said.marks.flags
                opening = place if opening is None else opening
                strains = strains if is_artificial else strains | {call.strain}
                if "control" in said.marks.flags:
                    me = replace(me, controls=me.controls | {call.strain})
                if call.strain is Strain.NT and not is_artificial:
                    me = replace(me, stopped=frozenset(strain for _, strain in left.natural))
            assert auction.declarer
            last = LastBid(auction.bid, auction.doubled, bidder, auction.declarer.number, is_artificial)
        elif opening is None:
            me = replace(me, passed_first=True)
        elif (me.actions or partner.actions) and not me.passed_later:
            me = replace(me, passed_later=True)
        players, last = (left, partner, right, me), _from_the_left(last)
        return History(players, self.part_score, (*self.said, said), calls, last, opening, strains)

    @property
    def shown(self) -> list[Shown]:
        return [player.shown for player in self.players]

    @property
    def auction(self) -> Auction:
        """With North as dealer."""
        return replay_calls(self.calls, Seat.N)

    @property
    def opener(self) -> int | None:
        return None if self.opening is None else (self.opening - len(self.calls)) % 4

    def passed_first(self, player: int) -> bool:
        return self.players[player].passed_first

    @property
    def forcing(self) -> bool:
        if len(self.said) >= 2 and self.calls[-1] is PASS and "forcing" in self.said[-2].marks.flags:
            return True
        me = self.players[SELF]
        if not me.game_forcing:
            return False
        defending_doubled = self.last.bidder in THEY and self.last.doubled
        return not (defending_doubled or is_game(me.last_bid))
