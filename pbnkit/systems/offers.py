"""The calls that one rule offers at a turn, each with what it demands of the hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from operator import attrgetter

from pbnkit.conditions.modern import hcp, length
from pbnkit.conditions.tree import Node, all_of, equal
from pbnkit.model.calls import PASS, Call
from pbnkit.model.cards import Strain
from pbnkit.model.seats import Seat
from pbnkit.systems.demands import ALWAYS, Demand, DemandPart, auction_test, demand
from pbnkit.systems.history import BID_AT, GAME_LEVELS, is_game
from pbnkit.systems.outlines import ANY_HAND, EVERY_COUNT, Held, Traits
from pbnkit.systems.patterns import Suits
from pbnkit.systems.qualities import CALL_LEVEL, CHEAPEST, IS_LEGAL, NAMED, Facts, Quality, key_of
from pbnkit.systems.rules import BiddingRule, RuleTable
from pbnkit.systems.system import Reading, System

_CALL_LEVEL = CALL_LEVEL.place
_RANK = attrgetter("call.rank")


class Offer:
    """A call that a rule makes at this turn, for a hand that meets the demands and has no better suit.

    Its counts and lacks are as a demand's.
    """

    __slots__ = (
        "call",
        "demands",
        "may_counts",
        "may_lacks",
        "move",
        "must_counts",
        "must_lacks",
        "reading",
        "rivals",
    )
    call: Call
    move: Move
    reading: Reading
    demands: tuple[Demand, ...]
    rivals: tuple[tuple[Demand, Offer], ...]  # for each other suit: that it is better, and its offer
    may_counts: int
    may_lacks: int
    must_counts: int
    must_lacks: int

    @property
    def node(self) -> Node:
        beaten = (all_of(each.node for each in (better, *rival.demands)) for better, rival in self.rivals)
        return all_of([*(each.node for each in self.demands), *(~each for each in beaten)])

    def may(self, hands: int) -> int:
        """Those of these hands that may take it."""
        for each in self.demands:
            hands &= each.may
        for better, rival in self.rivals:
            if hands and rival.must_counts:
                beaten = hands & better.must
                for each in rival.demands:
                    beaten &= each.must
                hands ^= beaten
        return hands

    def must(self, hands: int) -> int:
        for each in self.demands:
            hands &= each.must
            if not hands:
                return 0
        for better, rival in self.rivals:
            if rival.may_counts & self.must_counts:
                beaten = hands & better.may
                for each in rival.demands:
                    if not self._demands(each):
                        beaten &= each.may
                if beaten:
                    hands ^= beaten
        return hands

    def _demands(self, demand: Demand) -> bool:
        for each in self.demands:  # noqa: SIM110
            if each is demand:
                return True
        return False

    def is_met(self, hand: Held) -> bool:
        if not self._suits(hand):
            return False
        for better, rival in self.rivals:  # noqa: SIM110 (a compiled method can hold no generator)
            if rival._suits(hand) and better.is_met(hand):
                return False
        return True

    def _suits(self, hand: Held) -> bool:
        if not hand.counts & self.may_counts or hand.traits & self.may_lacks:
            return False
        for each in self.demands:  # noqa: SIM110
            if not each.is_met(hand):
                return False
        return True


class Move:
    """A call, with its bit in a set of calls."""

    __slots__ = ("bit", "call", "defined", "level", "strain")

    def __init__(self, call: Call, bit: int) -> None:
        self.call, self.level, self.strain = call, call.level, call.strain
        self.bit = 0 if call is PASS else bit  # a pass is never closed
        self.defined = 0 if is_game(call) else self.bit  # what a natural use closes to general tables


MOVES = {call: Move(call, 1 << place) for place, call in enumerate(Call)}


class RuleOffers:
    """A rule, after an auction that has given suits to some letters.

    It is asked only where the clauses in `given` hold.
    """

    __slots__ = (
        "_by_strength",
        "_given",
        "_key",
        "_only",
        "_readings",
        "_up_the_line",
        "_variants",
        "is_artificial",
    )

    def __init__(
        self, system: System, table: RuleTable, rule: BiddingRule, letters: Suits, given: Sequence[DemandPart]
    ) -> None:
        names, numbers = system.needs_of(table, rule)
        deciding = [NAMED[name] for name in names] + [q for each in numbers.values() for q in each.qualities]
        self._readings, self._given = partial(system.readings, table, rule, letters), given
        self._key = key_of(deciding)
        self._only = None if deciding else _Variant(self._readings(None), given)
        self._variants: dict[object, _Variant] = {}  # the auction may decide how the rule reads
        self._up_the_line = "up the line" in rule.marks.flags
        self._by_strength = "strongest" in rule.marks.flags
        self.is_artificial = rule.is_artificial

    def add(self, offers: list[Offer], facts: Facts, closed: int, among: Traits) -> None:
        """Add its offers, in order, but for the closed calls and those that plainly suit no such hand."""
        variant = self._only
        if variant is None:
            variant = self._variants.get(key := self._key(facts))
            if variant is None:
                variant = self._variants[key] = _Variant(self._readings(facts), self._given)
        if not variant.shared.holds(facts):
            return
        start = len(offers)
        for candidate in variant.candidates:
            move = candidate.moves[facts[candidate.deciding]]
            if move is not None and not move.bit & closed:
                offer = candidate.offer(move, facts, among)
                if offer is not None:
                    offers.append(offer)
        if len(offers) > start + 1:
            self._rank(offers, start)

    def _rank(self, offers: list[Offer], start: int) -> None:
        """Of one rule's offers in several suits, each gives way to a later one in a longer suit."""
        if self._up_the_line:
            offers[start:] = sorted(offers[start:], key=_RANK)
        for place in range(start, len(offers)):
            offer = offers[place]
            for later in range(place + 1, len(offers)):
                rival = offers[later]
                theirs, mine = rival.move.strain, offer.move.strain
                if mine is not None and theirs is not None and theirs is not mine:
                    offer.rivals += ((_better(theirs, mine, self._by_strength), rival),)


class _Variant:
    """A rule's readings, one for each suit that it may be about, and what they all ask of the auction."""

    __slots__ = ("candidates", "shared")

    def __init__(self, readings: Sequence[Reading], given: Sequence[DemandPart]) -> None:
        asked = [[each for each in reading.of_auction() if each not in given] for reading in readings]
        shared = [each for each in asked[0] if not each.asks_call_level] if asked else []
        for clauses in asked[1:]:
            shared = [each for each in shared if each in clauses]
        self.shared, settled = auction_test(*shared), (*given, *shared)
        self.candidates = tuple([_Candidate(*each, settled) for each in zip(readings, asked)])


class _Candidate:
    """A reading. What it asks of the hand is read only when the auction first suits it."""

    __slots__ = (
        "_fixed",
        "_may_counts",
        "_may_lacks",
        "_must_counts",
        "_must_lacks",
        "_of_auction",
        "_of_both",
        "_settled",
        "deciding",
        "moves",
        "reading",
    )

    def __init__(
        self, reading: Reading, of_auction: list[DemandPart], settled: tuple[DemandPart, ...]
    ) -> None:
        deciding, self.moves = _moves_of(reading)
        self.reading, self.deciding = reading, deciding.place
        own = [clause for clause in of_auction if clause not in settled]
        self._of_auction, self._settled = auction_test(*own), (*settled, *own)
        self._of_both: tuple[DemandPart, ...] | None = None
        self._fixed: tuple[Demand, ...] | None = None
        self._may_counts = self._must_counts = EVERY_COUNT  # of the fixed demands
        self._may_lacks = self._must_lacks = 0

    def offer(self, move: Move, facts: Facts, among: Traits) -> Offer | None:
        """None if a clause rules out all these hands."""
        facts[_CALL_LEVEL] = move.level
        if not self._of_auction.holds(facts):
            return None
        clauses = self._read() if self._of_both is None else self._of_both
        demands, counts, traits = self._fixed, among.counts, among.traits
        may_counts, may_lacks, is_any = self._may_counts, self._may_lacks, among is ANY_HAND
        if demands is None or not (is_any or may_counts & counts) or may_lacks & traits:
            return None
        must_counts, must_lacks = self._must_counts, self._must_lacks
        for clause in clauses:
            each = clause.at(facts)
            if each is not ALWAYS:
                may_counts &= each.may_counts
                may_lacks |= each.may_lacks
                if not (each.may_counts if is_any else may_counts & counts) or may_lacks & traits:
                    return None
                demands += (each,)
                must_counts &= each.must_counts
                must_lacks |= each.must_lacks
        offer = Offer()
        offer.move, offer.call, offer.reading = move, move.call, self.reading
        offer.demands, offer.rivals = demands, ()
        offer.may_counts, offer.may_lacks = may_counts, may_lacks
        offer.must_counts, offer.must_lacks = must_counts, must_lacks
        return offer

    def _read(self) -> tuple[DemandPart, ...]:
        clauses = [each for each in self.reading.clauses if each not in self._settled]
        fixed = tuple(demand(each.node) for each in clauses if each.needs_hand and not each.qualities)
        self._fixed = fixed if all(each.may for each in fixed) else None
        for each in fixed:
            self._may_counts &= each.may_counts
            self._may_lacks |= each.may_lacks
            self._must_counts &= each.must_counts
            self._must_lacks |= each.must_lacks
        # Those that ask the fewest facts are the quickest, and may spare the others.
        varying = [each for each in clauses if each.qualities or not each.needs_hand]
        self._of_both = tuple(sorted(varying, key=lambda each: (each.needs_hand, len(each.qualities))))
        return self._of_both


def _moves_of(reading: Reading) -> tuple[Quality, tuple[Move | None, ...]]:
    """The quality that decides its call, and the call for each value at which it is legal."""
    form, strain = reading.rule.form, reading.strain
    if strain is not None:
        return CHEAPEST[strain], _bids(strain, form.level or GAME_LEVELS[strain], form.jump)
    assert form.call is not None
    if form.call is PASS:
        return CHEAPEST[Strain.NT], (MOVES[PASS],) * 9
    return IS_LEGAL[form.call], (None, MOVES[form.call])


@cache
def _bids(strain: Strain, level: int, jump: int | None) -> tuple[Move | None, ...]:
    levels = [(cheapest, level if jump is None else cheapest + jump) for cheapest in range(9)]
    return tuple(MOVES[BID_AT[at, strain]] if 0 < cheapest <= at <= 7 else None for cheapest, at in levels)


@cache
def _better(rival: Strain, suit: Strain, by_strength: bool) -> Demand:
    mine, other = length(Seat.N, suit), length(Seat.N, rival)
    better = other > mine
    if by_strength:
        better |= equal(other, mine) & (hcp(Seat.N, rival) > hcp(Seat.N, suit))
    return demand(better)
