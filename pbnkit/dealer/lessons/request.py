"""From what a teacher asks for to a set of boards."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.sources import SourceText
from pbnkit.dealer.lessons.boards import BoardSet
from pbnkit.dealer.lessons.case_options import with_options
from pbnkit.dealer.lessons.kept_boards import Kept
from pbnkit.dealer.lessons.lesson import Lesson, hand_types
from pbnkit.dealer.options import DealOptions
from pbnkit.dealer.requirements import Requirements
from pbnkit.dealer.sampler.stream import fresh_seed
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat, Vulnerable, read_marking
from pbnkit.model.wording import encodable


class Request(Struct, frozen=True, kw_only=True, dict=True):
    """The options, with their files read. None leaves a choice to the lesson or script; `cycle` overrules."""

    options: DealOptions
    required: Requirements
    lesson: SourceText | None
    rotate: str | None  # the caller turns the boards, but this bears on how they are marked
    date: str | None
    drop: tuple[int, ...]  # boards that the caller deals again, once for each mention
    kept: Kept | None  # of a saved set

    @property
    def accepts(self) -> Callable[[Deal], object] | None:
        return self.options.where if callable(self.options.where) else None

    @property
    def dealer(self) -> Seat | Literal["cycle"] | None:
        return read_marking(Seat, Argument("dealer"), self.options.dealer or None)

    @property
    def _fixed_dealer(self) -> Seat | None:
        return self.dealer if isinstance(self.dealer, Seat) else None

    @property
    def vulnerable(self) -> Vulnerable | Literal["cycle"] | None:
        return read_marking(Vulnerable, Argument("vulnerable"), self.options.vulnerable or None)

    @property
    def title(self) -> str | None:
        return self.options.title and encodable(self.options.title)

    @property
    def plays(self) -> bool:
        return self.options.lead or self.options.play

    @property
    def has_idle_system(self) -> bool:
        """Whether a system is named, and nothing asks for it."""
        options = self.options
        asked = options.bid or options.answers or options.makes or options.vetted or self.plays
        is_used = asked or self.lesson or self.scenarios
        return bool(self.required.system_sources) and not (is_used or self.required.needs_system)

    def board_set(self, turns: Callable[[Record, int], int] | None) -> BoardSet:
        """Raises PbnkitError for a bad or impossible condition."""
        required, lesson = self.required, self._lesson
        lesson = replace(
            lesson,
            title=self.title or lesson.title,
            date=self.date,
            dealer=self._dealer(lesson),
            dealer_by_case=lesson.dealer_by_case and not self.dealer,
            vulnerable=self._vulnerable(lesson),
            vulnerable_turns=not self.vulnerable,
        )
        seed = required.seed or fresh_seed()
        count = self._count(lesson)
        if not any(
            case.start or case.bidder or case.needs_contract or case.ask is not None for case in lesson.cases
        ):
            turns = None
        boards = BoardSet(
            lesson,
            required.max_tries,
            seed,
            count,
            self.options.first_board,
            self.options.answers,
            self.accepts,
            turns,
        )
        _ = boards.samplers  # planned now, so that a clash is told before anything is written
        return boards

    @property
    def doubts(self) -> list[str]:
        """About what the user wrote, so not about a scenario's own text."""
        conditions = (
            [case.condition for case in self._lesson.cases] if self.lesson else [self.required.condition]
        )
        return list(dict.fromkeys(doubt for each in conditions for doubt in each.doubts))

    @property
    def is_secret(self) -> bool:
        """A set with no condition and no seed is for real play, and its seed would give it away."""
        required = self.required
        chosen = required.texts or required.script or self.lesson or self.options.scenario or self.accepts
        return not (chosen or required.seed or self.options.show_seed)

    @property
    def paths(self) -> list[str]:
        """The files that it reads."""
        sources = (self.required.script_source, *self.required.system_sources.values(), self.lesson)
        paths = [*(each.path for each in sources if each), *([self.kept.path] if self.kept else [])]
        return [*(path for path in paths if path != "-"), *self._lesson.paths]

    def _count(self, lesson: Lesson) -> int:
        if self.kept:
            return len(self.kept.boards)
        if self.options.count is not None:
            return self.options.count
        if self.required.script and not self.options.case:
            return self.required.script.produce or 16
        return lesson.count

    def _dealer(self, lesson: Lesson) -> Seat | None:
        dealer = None if self.dealer == "cycle" else self.dealer or lesson.dealer
        if dealer is None and self.dealer is None and any(case.start or case.calls for case in lesson.cases):
            return Seat.N
        if dealer is None and self.rotate in ("each", "dealer", "south"):
            # The dealer must be one of the hands that are turned: the first that has a condition.
            return SEATS[min(lesson.cases[0].condition.node.seats, default=0)]
        return dealer

    def _vulnerable(self, lesson: Lesson) -> Vulnerable | None:
        if self.vulnerable == "cycle":
            return None
        if self.rotate != "dealer":
            return self.vulnerable or lesson.vulnerable
        if self.vulnerable:
            raise PbnkitError(
                naming(
                    "{rotate=dealer} keeps the vulnerability marked on the boards, so leave out {vulnerable}"
                )
            )
        return None

    @property
    def _lesson(self) -> Lesson:
        if not (self.kept and self.kept.is_whole):
            return self.asked_lesson
        source = self.lesson or self.required.script_source
        first = self.kept.boards[self.options.first_board].record
        return Lesson(title=first.event, text=source.text if source else "")

    @cached_property
    def asked_lesson(self) -> Lesson:
        script, lesson = self.required.script, Lesson()
        if sum(map(bool, (script, self.lesson, self.scenarios))) > 1:
            raise PbnkitError(naming("give only one of {script}, {lesson} and {scenario}"))
        if self.lesson or self.scenarios:
            lesson = self._read_lesson()
        elif script:
            cases = hand_types(script) if self.options.hand_types or self.options.case else lesson.cases
            lesson = Lesson(cases, script.title, script.dealer, script.vulnerable, script.text)
        if self.options.hand_types and not script:
            raise PbnkitError(naming("{hand_types} goes with {script}"))
        if self.options.case:
            lesson = lesson.with_counts(self.options.case)
        is_written = bool(self.lesson or self.scenarios)
        cases = tuple(
            with_options(case, self.options, self.required, is_written) for case in lesson.cases if case.count
        )
        return replace(lesson, cases=cases).meeting(self.required.condition, self._fixed_dealer)

    @property
    def scenarios(self) -> list[str]:
        named = self.options.scenario
        return [named] if isinstance(named, str) else list(named or ())

    def _read_lesson(self) -> Lesson:
        from pbnkit.dealer.lessons.files import parse_lesson, scenario_lesson

        how = self.required.system_sources, self._fixed_dealer
        return parse_lesson(self.lesson, *how) if self.lesson else scenario_lesson(self.scenarios, *how)
