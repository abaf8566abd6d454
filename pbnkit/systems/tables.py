"""The tables of a system that fit an auction, and the calls that they offer together."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter

from pbnkit.model.calls import Call
from pbnkit.systems.demands import auction_test
from pbnkit.systems.offers import MOVES, Offer, RuleOffers
from pbnkit.systems.outlines import ANY_HAND, Held, Traits
from pbnkit.systems.patterns import ANY_CALLS, Match, Step, Suits
from pbnkit.systems.qualities import Facts
from pbnkit.systems.system import System

_ORDER = attrgetter("number")


class _Table:
    """A table, after an auction that has given suits to some letters."""

    def __init__(self, system: System, number: int, letters: Suits) -> None:
        self._system, self._table, self._letters = system, system.tables[number], letters
        self._guard = auction_test(*system.guard(self._table, letters))
        self._rules: tuple[RuleOffers, ...] | None = None

    def rules_at(self, facts: Facts) -> tuple[RuleOffers, ...] | None:
        """None if its `when` rules the table out."""
        if not self._guard.holds(facts):
            return None
        if self._rules is None:  # they are read only now, since most tables never apply
            system, table, letters = self._system, self._table, self._letters
            given = system.guard(table, letters)
            self._rules = tuple([RuleOffers(system, table, rule, letters, given) for rule in table.rules])
        return self._rules


_table = lru_cache(maxsize=8192)(_Table)


class _Fit:
    """A match, with what it comes to. Equal matches have one, so that places are quick to compare."""

    def __init__(self, system: System, match: Match) -> None:
        self._system, self._match, self.number = system, match, match.number
        self.is_general, self.is_whole = match.is_general, match.is_whole
        self.is_standing = match.rest[:1] == (ANY_CALLS,)  # it may begin at any call
        self._cues = _cues(next(filter(None, match.rest), ()))
        self._later: dict[tuple[Call, frozenset[str]], list[_Fit]] = {}
        self._table: _Table | None = None

    def after(self, call: Call, labels: frozenset[str]) -> list[_Fit] | None:
        """None if the call plainly does not fit its next step."""
        if call not in self._cues and (not labels or self._cues.isdisjoint(labels)):
            return None
        later = self._later.get((call, labels))
        if later is None:
            matches = self._match.after(call, labels)
            later = self._later[call, labels] = [_fit(self._system, each) for each in matches]
        return later

    def table(self) -> _Table:
        if self._table is None:
            self._table = _table(self._system, self._system.table_of[self.number], self._match.suits)
        return self._table


_fit = lru_cache(maxsize=1 << 15)(_Fit)


@lru_cache(maxsize=1024)
def _cues(step: Step) -> frozenset[str]:
    """The calls and labels that may fit."""
    return frozenset(cue for form in step for cue in ([form.label] if form.label else form.calls))


class Place:
    """Where an auction has got to in each of a system's patterns. Many auctions share one place.

    `fits` leaves out those that start with `...`, which every place has.
    """

    def __init__(self, system: System, fits: tuple[_Fit, ...], is_open: bool = True) -> None:
        self.system, self._fits = system, fits
        whole = [fit for fit in fits if fit.is_whole]
        if is_open:
            whole = sorted([*_always_whole(system), *whole], key=_ORDER)
        general: dict[_Table, bool] = {}
        for fit in whole:
            general.setdefault(fit.table(), fit.is_general)
        tables = tuple(general.items())
        end = max([place + 1 for place, each in enumerate(tables) if not each[1]], default=0)
        self.first_tables, self.last_tables = tables[:end], tables[end:]  # the last are all general

    def after(self, call: Call, labels: frozenset[str]) -> Place:
        return _after(self, call, labels)


class Offers:
    """A turn's offers, in order, up to the first that suits every hand.

    Some that suit none of the hands `among` are left out. The last, general tables are read only if needed.
    """

    __slots__ = ("_among", "_artificial", "_facts", "_first", "_last_tables", "_reserved", "_whole")

    def __init__(self, place: Place, facts: Facts, among: Traits) -> None:
        self._facts, self._among, self._last_tables = facts, among, place.last_tables
        self._first: list[Offer] = []
        is_whole, self._artificial, self._reserved = self._add(self._first, place.first_tables, 0, 0)
        self._whole = self._first if is_whole else None

    def whole(self) -> list[Offer]:
        if self._whole is None:
            offers = self._first.copy()
            self._add(offers, self._last_tables, self._artificial, self._reserved)
            self._whole = offers
        return self._whole

    def up_to(self, call: Call) -> list[Offer]:
        """At least as far as the last for this call; all of them for a pass."""
        move = MOVES[call]
        return self._first if move.bit & self._reserved else self.whole()

    def first_for(self, held: Held) -> Offer | None:
        return _first_for(held, self._first, 0) or _first_for(held, self.whole(), len(self._first))

    def _add(
        self, offers: list[Offer], tables: tuple[tuple[_Table, bool], ...], artificial: int, reserved: int
    ) -> tuple[bool, int, int]:
        """Whether the last suits every hand; the calls closed to later tables, and to later general ones."""
        facts = self._facts.copy()  # each rule puts in its own level
        for table, is_general in tables:
            rules = table.rules_at(facts)
            if rules is None:
                continue
            closed = reserved if is_general else artificial
            for rule in rules:
                start = len(offers)
                # An offer that closes its call does so whoever can take it.
                rule.add(
                    offers, facts, closed, self._among if is_general and not rule.is_artificial else ANY_HAND
                )
                for place in range(start, len(offers)):
                    offer = offers[place]
                    if not (offer.demands or offer.rivals):
                        del offers[place + 1 :]
                        return True, artificial, reserved
                    if rule.is_artificial:
                        artificial |= offer.move.bit
                        reserved |= offer.move.bit
                    elif not is_general:
                        reserved |= offer.move.defined
        return False, artificial, reserved


def _first_for(held: Held, offers: list[Offer], start: int) -> Offer | None:
    for place in range(start, len(offers)):
        offer = offers[place]
        if offer.may_counts & held.counts and not offer.may_lacks & held.traits and offer.is_met(held):
            return offer
    return None


@lru_cache(maxsize=64)
def opening_place(system: System) -> Place:
    fits = (_fit(system, match) for match in system.matches)
    return Place(system, tuple(fit for fit in fits if not fit.is_standing), is_open=False)


def nowhere(system: System) -> Place:
    """Once the auction has ended."""
    return Place(system, (), is_open=False)


_place = lru_cache(maxsize=4096)(Place)


def _moved_on(place: Place, call: Call, labels: frozenset[str]) -> Place:
    fits = _begun(place.system, call, labels).copy()
    for fit in place._fits:
        if (later := fit.after(call, labels)) is not None:
            fits += later
        elif fit.is_standing:
            fits.append(fit)
    fits.sort(key=_ORDER)
    return _place(place.system, tuple(dict.fromkeys(fits)))


_after = lru_cache(maxsize=1 << 14)(_moved_on)


@lru_cache(maxsize=64)
def _standing(system: System) -> tuple[_Fit, ...]:
    return tuple(fit for fit in (_fit(system, match) for match in system.matches) if fit.is_standing)


@lru_cache(maxsize=64)
def _always_whole(system: System) -> list[_Fit]:
    return [fit for fit in _standing(system) if fit.is_whole]


@lru_cache(maxsize=1024)
def _begun(system: System, call: Call, labels: frozenset[str]) -> list[_Fit]:
    """What this call makes of the patterns that start with `...`."""
    return [later for fit in _standing(system) for later in fit.after(call, labels) or () if later is not fit]
