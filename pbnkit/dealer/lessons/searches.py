"""The search for each case's boards. A case takes its deals in order, so no sharing of work changes a set."""

from __future__ import annotations

import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import Condition
from pbnkit.dealer.lessons.fitting import as_case, makes, objections_to
from pbnkit.dealer.lessons.lesson import Case
from pbnkit.dealer.sampler.sampler import Sampler, Spread
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.fields import amended
from pbnkit.model.message import Advice, Argument
from pbnkit.model.record import Record

_MOST_MISSES = 20_000  # deals in a row that are bid in some other way
_MOST_OFF_THEME = 5_000  # each of which may have been solved
_MOST_FAILURES = 200  # contracts in a row that the solver beats
_MOST_UNFIT = 60  # boards in a row, after which the case itself must force their usual fault
_MOST_REFUSALS = 1_000_000  # deals in a row that a user's function turns down
_PROVED_AT_ONCE = 8  # deals; most are turned down sooner than a task is sent


class Shortfall(PbnkitError):
    """Raised after the last board that was found. It says why there are no more."""


class Trial(Struct, frozen=True):
    """Some deals to try for one board. It may go to another process."""

    blank: Record  # the board without its deal
    case: Case
    deals: list[Deal]
    answers: bool

    def run(self) -> list[Record | None]:
        """What each deal makes of the board, up to the first that suits it."""
        turns = self.case.turns_to(self.blank.dealer)
        seated, tried = self.case.for_dealer(self.blank.dealer), []
        for deal in self.deals:
            board = amended(self.blank, deal=deal.turned(turns) if turns else deal)
            tried.append(as_case(board, seated, self.answers))
            if tried[-1]:
                break
        return tried


class Search:
    """For one case's boards, one after another."""

    def __init__(
        self, case: Case, sampler: Sampler, answers: bool, accepts: Callable[[Deal], object] | None
    ) -> None:
        self._case, self._answers, self._accepts = replace(case, condition=Condition()), answers, accepts
        self._sampler, self._deals = sampler, sampler.deals(None)
        self._drawn: deque[Deal] = deque()  # and not yet judged
        self._sent = 0  # of those, in trials that count
        self._misses = self._failures = self._refusals = 0
        self._unfit: list[Record] = []  # since a board last passed
        self._waived: set[str] = set()  # objections
        self.wanted: deque[tuple[int, Record]] = deque()  # places, each with its blank board
        self.attempt = 0  # trials that were sent in an earlier one count for nothing
        self.shortfall: Shortfall | None = None

    def trial(self) -> Trial | None:
        """The next deals for the first board that is wanted. None while every deal is out on trial."""
        end = self._sent + (_PROVED_AT_ONCE if self._case.has_theme else 1)
        self._drawn.extend(islice(self._deals, max(end - len(self._drawn), 0)))
        if not self._drawn:
            self._give_up(too_rare(self._case, self._sampler))
        deals = list(islice(self._drawn, self._sent, end))
        self._sent += len(deals)
        return Trial(self.wanted[0][1], self._case, deals, self._answers) if deals else None

    def judge(self, tried: Sequence[Record | None]) -> dict[int, Record]:
        """The board by its place, if the trial found one that will do."""
        for record in tried:
            self._drawn.popleft()
            self._sent -= 1
            if record:  # the trial stopped here, so the deals after it must go out again
                self._sent, self.attempt = 0, self.attempt + 1
            if self._is_kept(record) and record:
                return {self.wanted.popleft()[0]: record}
            if shortfall := self._at_a_limit():
                self._give_up(shortfall)
                break
        return {}

    def _is_kept(self, record: Record | None) -> bool:
        case = self._case
        if record is None:
            self._misses += 1
        elif case.vetted and not self._passes(record):
            self._misses = 0
        elif case.makes and not makes(record, case.for_dealer(record.dealer)):
            self._misses, self._failures = 0, self._failures + 1
        elif self._accepts and record.deal and not self._accepts(record.deal):
            self._misses, self._failures, self._refusals = 0, 0, self._refusals + 1
        else:
            self._misses = self._failures = self._refusals = 0
            return True
        return False

    def _passes(self, record: Record) -> bool:
        """Some conditions allow no quiet board, and a teacher who set them still wants the boards."""
        if not any(self._objections(record)):
            self._unfit.clear()
            return True
        self._unfit.append(record)
        if len(self._unfit) == _MOST_UNFIT:
            self._waive_the_usual()
        return False

    def _objections(self, record: Record) -> Iterator[str]:
        found = objections_to(record, self._case.for_dealer(record.dealer))
        return (each for each in found if each not in self._waived)

    def _waive_the_usual(self) -> None:
        counts = Counter(each for record in self._unfit for each in dict.fromkeys(self._objections(record)))
        usual = counts.most_common(1)[0][0]
        self._waived.add(usual)
        self._unfit.clear()
        remark = f"with {self._case.words}, {_MOST_UNFIT} boards in a row were unfit"
        warnings.warn(f"{remark}, so the vetting now allows those where {usual}", stacklevel=1)

    def _at_a_limit(self) -> Shortfall | None:
        case, misses = self._case, self._misses
        if self._failures == _MOST_FAILURES:
            return Shortfall(f"with {case.words}, the contract failed on {self._failures} deals in a row")
        if misses == _MOST_OFF_THEME and case.has_theme:
            return Shortfall(f"with {case.words}, {misses:,} deals in a row did not turn on the theme")
        if misses == _MOST_MISSES and case.play:
            return Shortfall(f"the play seldom or never reaches the turn of {case.words} with such hands")
        if misses == _MOST_MISSES:
            return _never_bid(case)
        if self._refusals == _MOST_REFUSALS:
            return Shortfall(f"the function given as `where` turned down {self._refusals:,} deals in a row")
        return None

    def _give_up(self, shortfall: Shortfall) -> None:
        self.shortfall, self.attempt = shortfall, self.attempt + 1
        self.wanted.clear()


def side_by_side(searches: Sequence[Search], spread: Spread) -> dict[int, Record]:
    """The boards that are wanted, by their places, but for those of a search that falls short.

    The searches take turns. One runs ahead of its own results only when cores would otherwise be idle.
    """
    found: dict[int, Record] = {}
    senders: deque[tuple[Search, int]] = deque()

    def trials() -> Iterator[Trial]:
        while True:
            out = [search for search, attempt in senders if attempt == search.attempt]
            for search in sorted((each for each in searches if each.wanted), key=out.count):
                if trial := search.trial():
                    senders.append((search, search.attempt))
                    yield trial
                    break
            else:
                return

    while any(search.wanted for search in searches):
        for tried in spread(Trial.run, trials()):
            search, attempt = senders.popleft()
            if attempt == search.attempt:
                found |= search.judge(tried)
    return found


def _never_bid(case: Case) -> Shortfall:
    from pbnkit.dealer.lessons.answers import NOT_MODERN

    bidder, hint = (case.start.system.name, "") if case.start else ("the book", f". {NOT_MODERN}")
    return Shortfall(f"{bidder} seldom or never bids the auction of {case.words} with such hands{hint}")


def too_rare(case: Case, sampler: Sampler) -> Shortfall:
    return Shortfall(
        f"{case.words} was too rare for {sampler.tries:,} tries; loosen it",
        Advice(", or raise ", Argument("max_tries")),
    )
