"""What a `dealer` script prints: its deals, and its actions on them."""

from __future__ import annotations

import secrets
import time
from array import array
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from pbnkit.conditions.bulk import Program
from pbnkit.conditions.condition import MAX_TRIES, Condition
from pbnkit.conditions.script.actions import Action, Column
from pbnkit.conditions.script.functions import DEAL_NUMBER
from pbnkit.conditions.script.statements import Script
from pbnkit.conditions.tree import SOLVER, Node
from pbnkit.dealer.sampler.sampler import Sampler
from pbnkit.dealer.sampler.stream import SeededStream
from pbnkit.dealer.script import layouts
from pbnkit.dealer.script.tallies import TALLIED, Tally
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.options import refuse_empty_seed
from pbnkit.model.seats import SEATS, Vulnerable, standard_dealer, standard_vulnerable
from pbnkit.solver.questions import ParScore

Numbers = NDArray[np.int64]

_GENERATE = 10_000_000
_PRODUCE = 40
_HEADED = ("printall", "printew", "printside")  # by the title
_PRINTED_AT_ONCE = 4096
_SOLVED_AT_ONCE = 8  # so that the output keeps coming
# Whose hand each seat gets, in each of the deals that one shuffle gives.
_SWAPS = {
    0: [(0, 1, 2, 3)],
    2: [(0, 1, 2, 3), (0, 3, 2, 1)],
    3: [(0, 1, 2, 3), (0, 3, 2, 1), (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1), (0, 2, 1, 3)],
}


class Printout:
    """Iterate once for the text, a piece at a time. `generated` and `produced` count as it goes."""

    def __init__(
        self,
        script: Script,
        seed: str | None,
        produce: int,
        generate: int,
        swapping: int,
        no_pbn: bool,
        diverted: Mapping[str, TextIO | None],
    ) -> None:
        """These are `dealer`'s options. A count of 0 is left to the script.

        `diverted` has the streams that take an action's lines in place of the printout, by its name.
        """
        if swapping not in _SWAPS or min(produce, generate) < 0:
            raise PbnkitError("swapping is 0, 2 or 3, and produce and generate cannot be negative")
        refuse_empty_seed(seed)
        self.script, self._swapping, self._diverted = script, swapping, diverted
        # A number, because programs that read the closing lines expect one.
        self.seed = seed or script.seed or str(secrets.randbits(63))
        prints = any(action.name not in TALLIED for action in script.actions)
        self.generate = generate or script.generate or _GENERATE
        self.produce = produce or script.produce or (_PRODUCE if prints else self.generate)
        self.actions = [each for each in script.actions if not (no_pbn and each.name == "printpbn")]
        self.prints_pbn = any(action.name == "printpbn" for action in self.actions)
        self.generated = self.produced = 0
        self._draw = SeededStream(self.seed, "actions").each_below

    def __iter__(self) -> Iterator[str]:
        program = Program([value for action in self.actions for value in action.values])
        tallies = {place: Tally(each) for place, each in enumerate(self.actions) if each.name in TALLIED}
        kept = {seat: array("q") for each in self.actions if each.name == "print" for seat in each.seats}
        title = self.script.title or ""
        if title and any(action.name in _HEADED for action in self.actions):
            yield f"{'':18}[{title}]\n"
        for hands in self._batches():
            found = iter(program(hands, draw=self._draw_or_number))
            printed = []
            for place, action in enumerate(self.actions):
                values = [np.asarray(next(found), np.int64) for _ in action.values]
                if place in tallies:
                    tallies[place].add(values)
                elif stream := self._diverted.get(action.name):
                    stream.writelines(self._printed(action, hands, values))
                elif action.name != "print":
                    printed.append(self._printed(action, hands, values))
            for seat, cards in kept.items():
                cards.extend(hands[seat.number].tolist())
            self.produced += hands.shape[1]
            yield "".join(chain.from_iterable(zip(*printed, strict=True)))
        for place, action in enumerate(self.actions):
            if place in tallies:
                yield tallies[place].text(self.produced)
            for seat in action.seats if action.name == "print" else ():
                yield from layouts.seat_section(seat, kept[seat], title, self.script.first_board)

    def closing_lines(self, seconds: float) -> str:
        title = f"{self.script.title}\n" if self.script.title else ""
        return (
            f"{title}Generated {self.generated} hands\nProduced {self.produced} hands\n"
            f"Initial random seed {self.seed}\nTime needed {seconds:8.3f} sec\n"
        )

    def _draw_or_number(self, limits: Numbers) -> Numbers:
        if np.any(limits == DEAL_NUMBER):
            return np.arange(len(limits)) + self.produced + 1
        return self._draw(limits)

    def _batches(self) -> Iterator[Numbers]:
        solves = any(value.needs & SOLVER for action in self.actions for value in action.values)
        step = _SOLVED_AT_ONCE if solves else _PRINTED_AT_ONCE
        return _in_steps(self._sifted() if self._swapping or self.script.lengths else self._dealt(), step)

    def _dealt(self) -> Iterator[Numbers]:
        sampler = Sampler(self.script.condition, self.seed, max_shuffles=self.generate)
        yield from sampler.batches(self.produce)
        self.generated = sampler.shuffles

    def _sifted(self) -> Iterator[Numbers]:
        """Shuffles, tested one by one: each comes in every order, or else has the predealt lengths."""
        condition, orders = self.script.condition, _SWAPS[self._swapping]
        for seat in SEATS:
            if condition.predealt[seat.number] and any(order[seat.number] != seat.number for order in orders):
                raise PbnkitError(f"-{self._swapping} would take {seat.word}'s predealt cards away")
        if not self._swapping:
            Sampler(condition, self.seed)  # to refuse parts that clash
        shuffles = -(-self.generate // len(orders))
        given = Condition(() if self._swapping else self.script.lengths, condition.predealt)
        plain = Sampler(given, self.seed, max_tries=max(shuffles, MAX_TRIES))
        test, wanted = Program([condition.node]), self.produce
        step = _SOLVED_AT_ONCE if condition.node.needs & SOLVER else _PRINTED_AT_ONCE
        for shuffled in _in_steps(plain.batches(shuffles), step):
            hands = shuffled[orders].transpose(1, 2, 0).reshape(4, -1)[:, : self.generate - self.generated]
            fitting = np.flatnonzero(test(hands, draw=self._draw)[0])[:wanted]
            wanted -= len(fitting)
            self.generated += hands.shape[1] if wanted else int(fitting[-1]) + 1
            yield hands[:, fitting]
            if not wanted:
                return

    def _printed(self, action: Action, hands: Numbers, values: list[Numbers]) -> list[str]:
        """What the action prints for each deal."""
        deals: list[list[int]] = hands.T.tolist()
        numbered = enumerate(deals, self.produced + self.script.first_board)
        if action.name == "printall":
            return [f"{number:4}.\n{layouts.side_by_side(deal)}" for number, deal in numbered]
        if action.name == "printew":
            return [layouts.side_by_side([west, east]) for _, east, _, west in deals]
        if action.name == "printside":
            return [layouts.partnership(number, deal, action.seats) for number, deal in numbered]
        if action.name == "export":
            return [layouts.exported(deal, action.seats) for deal in deals]
        if action.name == "printpbn":
            event, date = self._event(), time.strftime("%Y.%m.%d")
            dealer, vulnerable = self.script.dealer, self.script.vulnerable
            return [
                layouts.pbn_game(
                    deal, event, date, n, dealer or standard_dealer(n), vulnerable or standard_vulnerable(n)
                )
                for n, deal in numbered
            ]
        rows = np.transpose(values).tolist() if values else [[]] * len(deals)
        if action.columns:
            return [_report_line(action, deal, iter(row)) for deal, row in zip(deals, rows, strict=True)]
        if action.name == "printes":
            form = "%d".join(text.replace("%", "%%") for text in action.texts)
            return [form % tuple(row) for row in rows]
        ending, form = (" ", "\n") if action.name == "printoneline" else ("\n", "")
        if values:
            form = "%d\n"
        return [
            layouts.lettered(deal, ending) + form % tuple(row) for deal, row in zip(deals, rows, strict=True)
        ]

    def _event(self) -> str:
        script = self.script
        event = script.title or f"Hand simulated by dealer with file {script.source}, seed {self.seed}"
        return " ".join(event.splitlines()).replace("\\", "\\\\").replace('"', '\\"')


def _in_steps(batches: Iterator[Numbers], step: int) -> Iterator[Numbers]:
    for hands in batches:
        for start in range(0, hands.shape[1], step):
            yield hands[:, start : start + step]


def _report_line(action: Action, hands: list[int], values: Iterator[int]) -> str:
    def cell(column: Column) -> str:
        if isinstance(column, Node):
            return str(next(values))
        if isinstance(column, tuple):
            return layouts.lettered(hands, " ", column)
        if isinstance(column, Vulnerable):
            column = "; ".join(ParScore(column).par(Deal(*map(Hand, hands))).contracts)
        return "'" + column.replace("'", "''") + "'"

    return f" {','.join(map(cell, action.columns))}\n"
