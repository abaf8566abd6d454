"""From what a teacher asks for to a set of boards, and the command that makes it again."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.sources import SourceText
from pbnkit.dealer.lessons.boards import BoardSet
from pbnkit.dealer.lessons.kept_boards import Kept
from pbnkit.dealer.lessons.lesson import Case, Lesson, hand_types
from pbnkit.dealer.options import SHOWING, DealOptions
from pbnkit.dealer.requirements import Requirements
from pbnkit.dealer.sampler.stream import fresh_seed
from pbnkit.model.calls import PASS
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.options import defaults_of, options_of
from pbnkit.model.record import MADE_BY, Record
from pbnkit.model.seats import SEATS, Seat, Vulnerable, read_marking
from pbnkit.model.version import VERSION
from pbnkit.model.wording import encodable

_LONGEST_RECORDED = 20_000  # characters of a script or lesson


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
    def bids(self) -> bool:
        return self.options.bid or self.plays

    @property
    def has_idle_system(self) -> bool:
        """Whether a system is named, and nothing asks for it."""
        options = self.options
        asked = (
            self.bids or options.answers or options.makes or options.vetted or self.lesson or self.scenarios
        )
        return bool(self.required.system_sources) and not (asked or self.required.needs_system)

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

    def how_made(self, boards: BoardSet) -> tuple[str, list[str]]:
        """A line with the release and the command, and the lines of the script or lesson that it names."""
        if self.is_secret:
            return MADE_BY + VERSION, []
        release = self.kept.release if self.kept else VERSION  # the one whose seed dealt them
        note, text = f"{MADE_BY}{release}: {self.command(boards)}", boards.lesson.text
        if self.options.scenario or len(text) > _LONGEST_RECORDED:
            return note, []
        return note, [line.rstrip() for line in text.splitlines() if line.strip()]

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
        cases = tuple(self._asking(self._bidding(case)) for case in lesson.cases if case.count)
        return replace(lesson, cases=cases).meeting(self.required.condition, self._fixed_dealer)

    @property
    def scenarios(self) -> list[str]:
        named = self.options.scenario
        return [named] if isinstance(named, str) else list(named or ())

    def _read_lesson(self) -> Lesson:
        from pbnkit.dealer.lessons.files import parse_lesson, scenario_lesson

        how = self.required.system_sources, self._fixed_dealer
        return parse_lesson(self.lesson, *how) if self.lesson else scenario_lesson(self.scenarios, *how)

    def _bidding(self, case: Case) -> Case:
        required = self.required
        if case.play and not case.has_theme and self.options.bid:
            raise PbnkitError("this lesson gives the contract, so leave out ", Argument("bid"))
        if case.question and (self.options.bid or required.auction is not None):
            given = Argument("bid" if self.options.bid else "auction")
            raise PbnkitError(given, " cannot go with the book's auctions")
        if self.options.makes or case.makes:
            from pbnkit.solver.library import require_solver

            require_solver()
            if case.question:
                raise PbnkitError(naming("{makes} cannot go with the book's auctions"))
            case = replace(case, makes=True, system=case.system or required.system)
        if self.options.vetted or case.vetted:
            if case.question or (case.play and not case.has_theme):
                raise PbnkitError(naming("{vetted} cannot go with the book's auctions or a given contract"))
            case = replace(case, vetted=True, system=case.system or required.system)
        if required.auction is not None:
            from pbnkit.systems.auctions import read_start

            start = read_start(case.system or required.system, required.auction)
            case = replace(case, start=start & case.start if case.start else start)
        if self.options.uncontested:
            case = _uncontested(case)
        if self.plays:
            from pbnkit.systems.system_files import BOOK, shipped_system

            player = shipped_system(BOOK) if case.question else case.system or required.system
            case = replace(case, player=player)
        is_bid = self.bids and not (case.play or case.question)
        return replace(case, bidder=(case.system or required.system) if is_bid else None)

    def _asking(self, case: Case) -> Case:
        """Unless the lesson says otherwise, the question is the first call that is not given."""
        if case.question or case.play or not self.options.answers:
            return case
        system = case.system or self.required.system
        if system.name == "holzman" and not (self.lesson or self.scenarios or case.start or case.bidder):
            from pbnkit.dealer.lessons.answers import BookQuestion

            return replace(case, question=BookQuestion())  # whose answer cites its page
        given = case.calls or (case.start.calls if case.start else ())
        return replace(case, system=system, ask=len(given) if case.ask is None else case.ask)

    def command(self, boards: BoardSet, *more: str) -> str:
        """The one that gives the same deals, with `more` words."""
        required, usual = self.required, defaults_of(DealOptions)
        sources = {"script": required.script_source, **required.system_sources, "lesson": self.lesson}
        values = {
            name: getattr(self.options, name)
            for name, each in options_of(DealOptions).items()
            if each.recorded
        }
        values |= {name: source and source.path for name, source in sources.items()}
        values |= {name: " ".join(text.split()) for name, text in required.texts.items()}
        values |= {
            "dealer": self.dealer,
            "vulnerable": self.vulnerable,
            "rotate": self.rotate,
            "drop": self.drop,
        }
        values |= {"scenario": self.scenarios, "count": None, "seed": None}  # those two come last
        if self.accepts:
            del values["where"]
        words = [
            word for name, value in values.items() if value != usual[name] for word in _words(name, value)
        ]
        words += ["-n", str(boards.count), "--seed", boards.seed]
        command = encodable(shlex.join(["pbnkit", "deal", *words, *more]))
        return f"{command} # and a Python function as where" if self.accepts else command

    def reopening(self, path: str, notes: Mapping[int, str]) -> str:
        """The command that gives these kept boards from their saved set."""
        assert self.kept
        saved = self.kept.options
        changed = [name for name in SHOWING if getattr(self.options, name) != getattr(saved, name)]
        words = [word for name in changed for word in _words(name, getattr(self.options, name))]
        words += _words("drop", [*(Counter(self.drop) - Counter(saved.drop)).elements()])
        words += ["--title", self.title] if self.title and self.title != saved.title else []
        words += _words("note", dict(sorted(notes.items() - (saved.note or {}).items())))
        return encodable(shlex.join(["pbnkit", "deal", "--lesson", path, *words]))


def _uncontested(case: Case) -> Case:
    if case.start is None:
        raise PbnkitError(naming("{uncontested} goes with {auction}, or a lesson that has a `start`"))
    if len({place % 2 for place, allowed in enumerate(case.start.calls) if PASS not in allowed}) > 1:
        raise PbnkitError(
            f"both sides bid in the auction {case.start}; write the passes, or leave out ",
            Argument("uncontested"),
        )
    return replace(case, uncontested=True)


def _words(name: str, value: object) -> Iterator[str]:
    """An option as the command takes it."""
    flag = "--" + name.replace("_", "-")
    if isinstance(value, Mapping):
        value = [f"{key}={each}" for key, each in value.items()]
    for each in value if isinstance(value, list | tuple) else [value]:
        if each:
            yield from (flag, str(each)) if options_of(DealOptions)[name].metavar else (flag,)
