"""Deals that meet a condition, each as likely as any other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count as counting
from itertools import tee
from math import factorial, log1p, prod
from typing import Any

import numpy as np
from msgspec import Struct

from pbnkit.conditions.bulk import Array, Hands, Program, deals_in
from pbnkit.conditions.condition import MAX_TRIES, Condition
from pbnkit.conditions.implications import loosened_to_places
from pbnkit.conditions.tree import ALL_CARDS, CHANCE, SOLVER, Node, Op, all_of, any_of, split
from pbnkit.dealer.sampler.clashes import Clash, explained
from pbnkit.dealer.sampler.planner import EFFORTS, Effort, Planner, succeeds_often
from pbnkit.dealer.sampler.plans import Cases, Plan
from pbnkit.dealer.sampler.stream import SeededStream
from pbnkit.model.deal import Deal

_FIRST_BATCH, _FULL_BATCH = 250, 16_000  # tries; a full batch's arrays stay in the processor's cache
_SOLVED_AT_ONCE = 32  # where the solver's part has a random draw, and so cannot be sent away

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # like `map`, perhaps over many cores


class _Found(Struct):
    """Some deals of one batch."""

    hands: Hands
    numbers: Array  # of their tries in the batch
    tries_before: int
    shuffles: Array  # by each try of the batch

    def one_by_one(self) -> Iterator[_Found]:
        for place in range(len(self.numbers)):
            one = slice(place, place + 1)
            yield _Found(self.hands[:, one], self.numbers[one], self.tries_before, self.shuffles)


def all_deals(predealt: tuple[int, ...]) -> int:
    sizes = [13 - cards.bit_count() for cards in predealt]
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


def _plan_with(planner: Planner, condition: Node, predealt: Sequence[int]) -> Plan:
    """Random draws and double-dummy results are left out, to be tested after all else."""
    planner.pools.budget.steps = planner.effort.steps
    return planner.plan(loosened_to_places(condition, ALL_CARDS), predealt)


def _plan_by_ways(condition: Condition, ways: Sequence[Node]) -> Plan | None:
    """A quick plan for each way, without the deals of those before it. None if no deal fits any."""
    planner, plans, either = Planner(EFFORTS[0]), [], any_of(ways)
    rest = all_of(part for part in split(condition.node, Op.ALL) if part is not either)
    for place, way in enumerate(ways):
        alone = rest & way & ~any_of(ways[:place])
        with suppress(Clash):
            plans.append(_plan_with(planner, alone, condition.predealt))
    return Cases(plans) if plans else None


def _best_plan(condition: Condition, efforts: Sequence[Effort]) -> Plan:
    plans = []
    for effort in efforts:
        planner = Planner(effort)

        def plan(whole: Condition, planner: Planner = planner) -> Plan:
            return _plan_with(planner, whole.node, whole.predealt)

        try:
            plans.append(plan(condition))
        except Clash as clash:
            raise explained(condition, clash, plan) from None
        if succeeds_often(plans[-1], effort):
            break
    return min(plans, key=lambda plan: plan.outcomes)


class Sampler:
    """One run of the dealer. Making it plans the work, and raises Impossible if no deal can fit.

    With `max_shuffles` in place of `max_tries`, the run ends where so many plain shuffles would have.
    If the condition asks for any of some `ways`, each is planned quickly and by itself. That suits a caller
    that spends more on a deal than finding it takes.
    """

    def __init__(
        self,
        condition: Condition,
        seed: str,
        *,
        max_tries: int = MAX_TRIES,
        max_shuffles: int | None = None,
        ways: Sequence[Node] = (),
        efforts: Sequence[Effort] = EFFORTS,
    ) -> None:
        self._plan = (ways and _plan_by_ways(condition, ways)) or _best_plan(condition, efforts)
        self._seed = seed
        self._max_tries, self._max_shuffles = max_tries, max_shuffles
        late = [part for part in split(condition.node, Op.ALL) if part.needs & (CHANCE | SOLVER)]
        self.uses_solver = any(part.needs & SOLVER for part in late)
        # Parts may share a draw, so those that have one are tested together.
        drawing = all_of(part for part in late if part.needs & CHANCE)
        self._drawing = Program([drawing]) if drawing.needs else None
        self._asked = all_of(part for part in late if not part.needs & CHANCE)
        self.spread: Spread = map
        """How the solver's work is shared out. It makes no difference to the deals."""
        self.never_fails = self._plan.never_fails and not late
        self.coverage = self._plan.outcomes / all_deals(condition.predealt)
        """The chance of the condition is this times the chance that a try succeeds."""
        self.produced = self.tries = self.shuffles = self._all_tries = 0

    def deals(self, count: int | None) -> Iterator[Deal]:
        for hands in self.batches(count):
            for start in range(0, hands.shape[1], _FIRST_BATCH):
                yield from deals_in(hands[:, start : start + _FIRST_BATCH])

    def batches(self, count: int | None = None) -> Iterator[Hands]:
        """So many deals, or all that the tries allow; always the start of one list."""
        self.produced = self.tries = self.shuffles = 0
        if count == 0:
            return
        candidates = self._candidates()
        for found in self._solved(candidates) if self._asked.needs else candidates:
            wanted = len(found.numbers) if count is None else min(len(found.numbers), count - self.produced)
            if wanted:
                last = found.numbers[wanted - 1]
                self.produced, self.tries = self.produced + wanted, found.tries_before + int(last) + 1
                self.shuffles = int(found.shuffles[last])
                yield found.hands[:, :wanted]
            if self.produced == count:
                return
        self.tries, self.shuffles = self._all_tries, self._max_shuffles or 0

    def _candidates(self) -> Iterator[_Found]:
        """The deals that pass every test but the solver's, until the tries run out."""
        tries = shuffled = 0
        for batch in counting():
            stream = SeededStream(self._seed, "deals", batch)
            size = min(_FIRST_BATCH << 2 * min(batch, 8), _FULL_BATCH)
            numbers, hands = self._plan.attempt(stream, size)
            shuffles = self._shuffles_by(batch, size, shuffled)
            if self._max_shuffles is None:
                allowed = min(size, self._max_tries - tries)
            else:
                allowed = int(np.searchsorted(shuffles, self._max_shuffles, side="right"))
            for kept, dealt in self._drawn(numbers, hands, allowed, stream):
                yield _Found(dealt, kept, tries, shuffles)
            tries, shuffled = tries + allowed, int(shuffles[-1])
            if allowed < size:
                self._all_tries = tries
                return

    def _solved(self, candidates: Iterator[_Found]) -> Iterator[_Found]:
        """One deal at a time, so that none is solved beyond those needed or under way on other cores."""
        from pbnkit.conditions.values import holds

        waiting, sent = tee(one for found in candidates for one in found.one_by_one())
        answers = self.spread(partial(holds, self._asked), (one.hands[:, 0].tolist() for one in sent))
        return (one for fits, one in zip(answers, waiting) if fits)

    def _shuffles_by(self, batch: int, size: int, before: int) -> Array:
        """The plain shuffles that it would have taken to reach each try: a geometric number for each."""
        if self._max_shuffles is None:
            return np.zeros(size)
        if self.coverage >= 1:
            return before + np.arange(1.0, size + 1)
        chances = SeededStream(self._seed, "shuffles", batch).fractions(size)
        gaps: Array = np.floor(np.log(chances) / log1p(-self.coverage)) + 1
        totals: Array = float(before) + np.cumsum(gaps)
        return totals

    def _drawn(
        self, numbers: Array, hands: Hands, allowed: int, stream: SeededStream
    ) -> Iterator[tuple[Array, Hands]]:
        """The tries that are allowed, and that pass the tests with a random draw."""
        end = int(np.searchsorted(numbers, allowed))
        step = _SOLVED_AT_ONCE if self.uses_solver else _FULL_BATCH
        for start in range(0, end, step):
            kept, dealt = numbers[start : start + step], hands[:, start : start + step]
            if self._drawing:
                passing = self._drawing(dealt, stream.each_below)[0]
                kept, dealt = kept[passing], dealt[:, passing]
            count = kept.searchsorted(allowed)
            yield kept[:count], dealt[:, :count]
