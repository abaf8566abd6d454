"""A numbered set of boards: each case dealt fairly and in exact numbers, and all shuffled together."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.bulk import Hands
from pbnkit.dealer.lessons.fitting import as_case
from pbnkit.dealer.lessons.lesson import Case, Lesson, shared_out
from pbnkit.dealer.lessons.searches import Search, side_by_side, too_rare
from pbnkit.dealer.sampler.clashes import Impossible
from pbnkit.dealer.sampler.planner import EFFORTS, EFFORTS_BEFORE_BIDDING
from pbnkit.dealer.sampler.sampler import Sampler, Spread
from pbnkit.dealer.sampler.stream import SeededStream
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import Record
from pbnkit.model.seats import standard_dealer, standard_vulnerable

if TYPE_CHECKING:
    from pbnkit.systems.auctions import Marking

_CYCLE = 16
_SIDE_BY_SIDE = 16  # boards of a lesson with themes


class BoardSet(Struct, frozen=True, dict=True):
    """Where the lesson has no dealer or vulnerability, the boards follow the standard cycle."""

    lesson: Lesson
    max_tries: int
    seed: str
    count: int
    first_board: int
    answers: bool
    accepts: Callable[[Deal], object] | None
    turns: Callable[[Record, int], int] | None  # how far the board at a place will be turned, if that matters

    @cached_property
    def samplers(self) -> list[Sampler]:
        """One for each case. Raises PbnkitError if no deal fits one."""
        return list(map(self._sampler, self.lesson.cases))

    def _sampler(self, case: Case) -> Sampler:
        # A whole cycle whatever the count, so that a larger count extends the same list.
        markings = list(
            dict.fromkeys(_before_turning(case, self._marking(place, case)) for place in range(_CYCLE))
        )
        seed = f"{self.seed}\0{case.name}" if case.name else self.seed
        try:
            if case.question and case.dealer:
                from pbnkit.dealer.lessons.answers import check_question

                check_question(case.question, case.dealer)
            condition = case.condition & case.start.condition(markings) if case.start else case.condition
            efforts = EFFORTS_BEFORE_BIDDING if case.start else EFFORTS
            return Sampler(condition, seed, max_tries=self.max_tries, ways=case.theme_suits, efforts=efforts)
        except PbnkitError as clash:
            message = f"case {case.name!r}: {clash}" if case.name else str(clash)
            if case.start and isinstance(clash, Impossible):
                from pbnkit.dealer.auction_clashes import other_calls

                message += other_calls(case.start, case.condition, markings[0])
            raise type(clash)(message) from None

    @property
    def is_plain(self) -> bool:
        """Whether each board is just the next deal of one case, with nothing added."""
        case, *others = self.lesson.cases
        added = case.name, case.question, case.start, case.bidder, case.play, case.calls, case.notes
        is_turned = case.dealer and case.dealer is not self.lesson.dealer
        return not any((others, *added, case.needs_contract, is_turned, self.answers, self.accepts))

    def board(self, place: int, deal: Deal | None, case: Case | None = None) -> Record:
        dealer, vulnerable = self._marking(place, case or self.lesson.cases[0])
        return Record(
            event=self.lesson.title,
            date=self.lesson.date,
            board=str(self.first_board + place),
            dealer=dealer,
            vulnerable=vulnerable,
            deal=deal,
        )

    def with_deal(self, place: int, deal: Deal, case_name: str) -> Record | None:
        """A board whose deal is settled, however it is bid now. None if its case can make nothing of it."""
        case = next((each for each in self.lesson.cases if each.name == case_name), None)
        if case is None:
            return None
        seated = case.for_dealer(self._marking(place, case)[0])
        return as_case(self.board(place, deal, case), replace(seated, start=None), self.answers)

    def _marking(self, place: int, case: Case) -> Marking:
        """The vulnerability is turned back, so that hands are bid at the one that they end up with."""
        number = self.first_board + place
        dealer = (case.dealer if self.lesson.dealer_by_case else self.lesson.dealer) or standard_dealer(
            number
        )
        turns = self.turns(Record(board=str(number), dealer=dealer), place) if self.turns else 0
        vulnerable = self.lesson.vulnerable
        if vulnerable and self.lesson.vulnerable_turns:
            vulnerable = vulnerable.turned(case.turns_to(dealer))
        return dealer, vulnerable or standard_vulnerable(number).turned(-turns % 4)

    def batches(self) -> Iterator[Hands]:
        """The deals of a plain set, as arrays."""
        sampler = self.samplers[0]
        yield from sampler.batches(self.count)
        if sampler.produced < self.count:
            raise too_rare(self.lesson.cases[0], sampler)

    def records(self, spread: Spread = map) -> Iterator[Record]:
        """When one case runs out, the others go on. Only a theme's proofs are worth the `spread`."""
        cases, order, place = self.lesson.cases, self._order(), 0
        searches = [Search(*each, self.answers, self.accepts) for each in zip(cases, self.samplers)]
        at_once, spread = (_SIDE_BY_SIDE, spread) if any(case.has_theme for case in cases) else (1, map)
        waiting, shortfall = list[int](), None
        while not all(search.shortfall for search in searches):
            waiting += islice((i for i in order if not searches[i].shortfall), at_once - len(waiting))
            if not waiting:
                break
            for later, index in enumerate(waiting, place):
                searches[index].wanted.append((later, self.board(later, None, cases[index])))
            found = side_by_side([searches[index] for index in dict.fromkeys(waiting)], spread)
            while place in found:
                yield found[place]
                place += 1
                del waiting[0]
            # After a gap the boards move up to other markings, and so must be found again.
            shortfall = searches[waiting[0]].shortfall if waiting else shortfall
            waiting = [index for index in waiting if not searches[index].shortfall]
        if shortfall:
            raise shortfall

    def _order(self) -> Iterator[int]:
        """Each round has the lesson's own numbers, and a last, short round has their proportions."""
        counts = [case.count for case in self.lesson.cases]
        for round, start in enumerate(range(0, self.count, self.lesson.count)):
            size = min(self.lesson.count, self.count - start)
            order = [index for index, count in enumerate(shared_out(size, counts)) for _ in range(count)]
            if len(counts) > 1:
                picks = SeededStream(self.seed, "order", round).each_below(np.arange(1, size + 1))
                for place, other in enumerate(picks.tolist()):
                    order[place], order[other] = order[other], order[place]
            yield from order


def _before_turning(case: Case, marking: Marking) -> Marking:
    """A lesson's hands are dealt for its own dealer, and then turned to the one that is marked."""
    return case.dealer or marking[0], marking[1].turned(case.turns_to(marking[0]))
