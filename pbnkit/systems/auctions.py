"""From the calls of an auction to what each hand must hold for a system to make them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import Clause, Condition
from pbnkit.conditions.tree import FALSE, all_of, any_of
from pbnkit.conditions.turning import AtSeat
from pbnkit.laws.arguments import legal_auction
from pbnkit.model.calls import PASS, Call
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.model.wording import in_a_list
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import Said
from pbnkit.systems.outlines import EVERY_HAND
from pbnkit.systems.patterns import (
    ANY_CALL,
    Allowed,
    Match,
    Pattern,
    Progress,
    allowed_by,
    first_calls,
    read_pattern,
)
from pbnkit.systems.sides import Systems
from pbnkit.systems.turns import Turn

Marking = tuple[Seat, Vulnerable]  # a board's dealer and vulnerability

_MOST_TURNS = 5000  # that the `*`s of one auction may lead to
_TURNS_WORTH_FOLLOWING = 500  # beyond this, it is quicker to bid each deal and see


class Start(Struct, frozen=True):
    """How a system must begin the auction, from the dealer on."""

    system: Systems
    calls: tuple[Allowed, ...]  # up to the first `...`
    patterns: tuple[Pattern, ...] = ()  # those that say more than `calls`, by a letter, a mark or `...`
    text: str = ""  # of those patterns

    def __str__(self) -> str:
        return self.text or " ".join(map(written, self.calls))

    @property
    def has_gap(self) -> bool:
        return any(any(pattern[len(first_calls(pattern)) :]) for pattern in self.patterns)

    def __and__(self, other: Start) -> Start:
        """Raises PbnkitError if no auction starts both ways."""
        both = tuple(one & two for one, two in zip_longest(self.calls, other.calls, fillvalue=ANY_CALL))
        if not all(both):
            raise PbnkitError(f"an auction cannot start with both {self} and {other}")
        patterns = self.patterns + other.patterns
        return Start(self.system, both, patterns, f"{self} and {other}" if patterns else "")

    def turned(self, turns: int) -> Start:
        return replace(self, system=self.system.turned(turns))

    def exact_condition(self, marking: Marking) -> Condition:
        """Raises PbnkitError if the system cannot bid so, or if the `*`s lead too many ways."""
        if self.has_gap:
            raise PbnkitError(f"the auction {self} can go too many ways; name the calls in place of ...")
        return self._condition([marking], _MOST_TURNS)

    def condition(self, markings: Sequence[Marking]) -> Condition:
        """One that every deal meets if it `is_bid` under any of the markings, and few others do.

        Raises PbnkitError if the system cannot bid so under one of them.
        """
        try:
            return self._condition(markings, _TURNS_WORTH_FOLLOWING)
        except _TooManyWays:
            last_choice = max(place for place, allowed in enumerate(self.calls) if len(allowed) > 1)
            return Start(self.system, self.calls[:last_choice]).condition(markings)

    def _condition(self, markings: Sequence[Marking], most_turns: int) -> Condition:
        searches = [_Search(self, marking, most_turns) for marking in markings]
        if failed := [search for search in searches if search.clauses is None]:
            raise PbnkitError(failed[0].refusal(always=len(failed) == len(searches)))
        found = [search.clauses or [] for search in searches]
        if len({tuple(clause.text for clause in clauses) for clauses in found}) > 1:
            either = any_of(all_of(clause.node for clause in clauses) for clauses in found)
            return Condition((Clause(either, f"the auction {self}"),))
        return Condition(
            tuple(Clause(any_of(each.node for each in same), same[0].text) for same in zip(*found))
        )

    def calls_for(self, deal: Deal, marking: Marking) -> list[Call]:
        """The system's first calls on this deal, up to the first that is not the one wanted."""
        calls = []
        for wanted, said in zip(self.calls, self._bidding(deal, marking)):
            calls.append(said.call)
            if said.call not in wanted:
                break
        return calls

    def is_bid(self, deal: Deal, marking: Marking) -> bool:
        progress = list(map(Progress.of, self.patterns))
        for place, said in enumerate(self._bidding(deal, marking)):
            progress = [each.after(said.call, said.marks.labels) for each in progress]
            if place < len(self.calls) and said.call not in self.calls[place]:
                break
            if place + 1 >= len(self.calls) and all(each.is_whole for each in progress):
                return True
        return False

    def places_given(self, deal: Deal, marking: Marking) -> set[int]:
        """Of the calls that are written, and not left to `...`, on a deal that `is_bid`."""
        places = set(range(len(self.calls)))
        if self.has_gap:
            bidding = list(self._bidding(deal, marking))
            places.update(*(_places_written(pattern, bidding) for pattern in self.patterns))
        return places

    def _bidding(self, deal: Deal, marking: Marking) -> Iterator[Said]:
        turn, seat = turn_after(self.system, (), *marking), marking[0]
        while not turn.has_ended:
            offer = turn.offer_for(deal[seat] or Hand())
            turn, seat = turn.after(offer.call if offer else PASS), seat.after()
            yield turn.history.said[-1]


def _places_written(pattern: Pattern, bidding: Sequence[Said]) -> tuple[int, ...]:
    """By the first way in which the pattern fits."""
    ways: dict[Match, tuple[int, ...]] = {Match(pattern): ()}
    for place, said in enumerate(bidding):
        if any(match.is_whole for match in ways):
            break
        ways = {
            later: (*places, place) if sum(map(bool, later.rest)) < sum(map(bool, match.rest)) else places
            for match, places in ways.items()
            for later in match.after(said.call, said.marks.labels)
        }
    return next(places for match, places in ways.items() if match.is_whole)


class _TooManyWays(PbnkitError):
    pass


def _in_order(calls: Iterable[Call]) -> list[Call]:
    return sorted(calls, key=lambda call: (call.rank, call))


def written(allowed: Allowed) -> str:
    return "*" if allowed == ANY_CALL else "/".join(_in_order(allowed))


def either_of(calls: Iterable[Call]) -> str:
    return in_a_list(_in_order(calls), "or")


def read_start(system: Systems, text: str, place: str = Argument("auction")) -> Start:
    """An error begins with `place`."""
    pattern = read_pattern(text, place)
    if not pattern:
        raise PbnkitError(place, ' is empty; give the calls from the dealer on, such as "1NT Pass 2C"')
    calls = first_calls(pattern)
    legal_auction([call for (call,) in takewhile(lambda allowed: len(allowed) == 1, calls)])
    start = Start(system, calls, (pattern,), " ".join(text.split()))
    says_more = start.has_gap or any(form.letter or form.label for step in pattern for form in step)
    return start if says_more else Start(system, calls)


def doubts_about(text: str) -> tuple[str, ...]:
    """Players write `1NT 2C 2H` for one side's bids, and put the other side's in brackets."""
    steps = list(map(allowed_by, read_pattern(text)))
    if "(" in text or len(steps) < 2 or not all(step and min(step).rank for step in steps):
        return ()
    return (
        f"in {text.strip()!r}, the second bid is taken as an opponent's. Write the passes, as in "
        "1NT Pass 2C, or put the opponents' bids in brackets, as in 1NT (2C)",
    )


def clauses_of_calls(system: Systems, calls: Sequence[Call], marking: Marking) -> Iterator[Clause | None]:
    """What each call asks of its player's hand. None for one that the system never makes there."""
    turn, hands = turn_after(system, (), *marking), dict.fromkeys(SEATS, EVERY_HAND)
    for place, call in enumerate(calls):
        seat = marking[0].after(place)
        if makers := turn.makers(call, hands[seat]):
            yield _clause(AtSeat(seat), seat, turn, call, hands[seat])
            hands[seat] = makers
        else:
            yield None
        turn = turn.after(call)


def _clause(at_seat: AtSeat, seat: Seat, turn: Turn, call: Call, hands: int) -> Clause:
    words = f"{seat.word}'s {call} (call {len(turn.history.said) + 1} in {turn.system.name})"
    return Clause(at_seat(turn.condition(call, hands)), words)


class _Way(Struct, frozen=True):
    """One call that the auction may take, and the ways on from it."""

    turn: Turn
    call: Call
    hands: int  # that its player may hold beforehand
    onward: list[_Way]


class _Search:
    """Follows the auction, and each call that a `*` may be. `clauses` is None if no way leads to its end."""

    def __init__(self, start: Start, marking: Marking, most_turns: int) -> None:
        self._start, self._marking, self._turns_left = start, marking, most_turns
        self._furthest: list[tuple[Turn, int]] = []  # with the hands that its player may hold
        self._at = {seat: AtSeat(seat) for seat in SEATS}
        # Conditions are slow to build, so they wait until the ways are known not to be too many.
        progress = list(map(Progress.of, start.patterns))
        ways = self._ways(turn_after(start.system, (), *marking), (EVERY_HAND,) * 4, progress)
        self.clauses = None if ways is None else self._any_of(ways)

    def _ways(self, turn: Turn, hands: tuple[int, ...], progress: list[Progress]) -> list[_Way] | None:
        """Empty if no more is asked, and None if no way leads to the end.

        `hands` outlines each player's, from the one whose turn it is, and assumes nothing.
        """
        place = len(turn.history.said)
        if place == len(self._start.calls):
            return []
        self._reach(turn, hands[0])
        if turn.has_ended:
            return None
        if self._start.calls[place:] == (ANY_CALL,) and not progress:
            return []
        ways, allowed = [], self._start.calls[place]
        for call in allowed if len(allowed) == 1 else filter(allowed.__contains__, turn.calls):
            if makers := turn.makers(call, hands[0]):
                after = turn.after(call)
                further = [each.after(call, after.history.said[-1].marks.labels) for each in progress]
                if not all(each.matches for each in further):
                    continue
                onward = self._ways(after, (*hands[1:], makers), further)
                if onward is not None:
                    ways.append(_Way(turn, call, hands[0], onward))
        return ways or None

    def _any_of(self, ways: list[_Way]) -> list[Clause] | None:
        if not ways:
            return []
        place = len(ways[0].turn.history.said)
        if len(self._start.calls[place]) == 1:
            return self._by(ways[0])
        each = (clauses for clauses in map(self._by, ways) if clauses is not None)
        either = any_of(all_of(clause.node for clause in clauses) for clauses in each)
        return None if either is FALSE else [Clause(either, f"the auction from call {place + 1} on")]

    def _by(self, way: _Way) -> list[Clause] | None:
        rest = self._any_of(way.onward)
        if rest is None:
            return None
        seat = self._marking[0].after(len(way.turn.history.said))
        return [_clause(self._at[seat], seat, way.turn, way.call, way.hands), *rest]

    def _reach(self, turn: Turn, hands: int) -> None:
        self._turns_left -= 1
        if self._turns_left < 0:
            raise _TooManyWays(f"the auction {self._start} can go too many ways; name a call in place of a *")
        further = len(turn.history.said) - len(self._furthest[0][0].history.said) if self._furthest else 1
        if further >= 0:
            self._furthest = [*([] if further else self._furthest), (turn, hands)]

    def refusal(self, always: bool) -> str:
        start, (dealer, vulnerable) = self._start, self._marking
        place = len(self._furthest[0][0].history.said)
        before, call = Start(start.system, start.calls[:place]), written(start.calls[place])
        going_on = [(turn, hands) for turn, hands in self._furthest if not turn.has_ended]
        if not going_on:
            return f"call {place + 1} of the auction, {call}, comes after its end"
        if start.patterns:
            return f"in {start.system.name}, the auction never starts with {start}"
        seat = dealer.after(place)
        calls = either_of({each for turn, hands in going_on for each in turn.possible_calls(hands)})
        where = f"after {before}" if place else "as dealer"
        when = (
            "" if always else Message(f" with vulnerability {vulnerable}", naming(" ({vulnerable} fixes it)"))
        )
        return Message(
            f"in {start.system.of(seat).name}, {seat.word} never calls {call} {where}",
            when,
            f": call {place + 1} can be {calls}",
        )
