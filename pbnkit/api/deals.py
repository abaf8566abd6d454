"""Dealing boards, the odds of a condition, and running a `dealer` script."""

from __future__ import annotations

import datetime
import warnings
from collections.abc import Callable, Mapping, Sequence
from operator import index
from typing import TYPE_CHECKING, Annotated, Any, TextIO

from msgspec.structs import replace

from pbnkit.conditions.sources import PathName, SourceText, source_text
from pbnkit.dealer.options import WHERE, DealOptions, OnRemark, Wanted
from pbnkit.dealer.requirements import Requirements
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.named import spelt
from pbnkit.model.options import Option, keywords
from pbnkit.model.seats import Vulnerable, typed_seat, typed_vulnerable

if TYPE_CHECKING:
    from pbnkit.batch.dealt_set import DealtSet
    from pbnkit.conditions.condition import Condition
    from pbnkit.dealer.lessons.files import Scenario
    from pbnkit.dealer.lessons.request import Request
    from pbnkit.dealer.odds import Odds
    from pbnkit.dealer.saved_sets import SavedSet
    from pbnkit.dealer.script.printout import Printout
    from pbnkit.systems.auctions import Start


@keywords(DealOptions)
def deal(options: DealOptions) -> DealtSet:
    """Numbered boards, the same as `pbnkit deal` gives. Every deal that fits is equally likely.

    Iterate over them, or call their `write`, which takes the command's options for its output.
    With `auction`, they are deals that the `system` (sayc) bids so; `bid` adds its whole auction.
    A function given as `where` is asked last, and sees the hands before `rotate` turns them.
    A bad or impossible condition raises PbnkitError at once, and one that is too rare after the last
    board found.
    A `lesson` that is a saved set gives its very boards, with their notes, unless `fresh` is set.

    >>> boards = deal(2, north="15-17 hcp", where=lambda deal: "SA" in deal.south, seed=1)
    >>> [(board.board, 15 <= board.deal.north.hcp <= 17, "SA" in board.deal.south) for board in boards]
    [('1', True, True), ('2', True, True)]
    """
    lesson = source_text("lesson", options.lesson, options.lesson_text)
    if lesson is None:
        return _dealt(options, None, None)
    from pbnkit.dealer.saved_sets import read_saved

    saved = read_saved(lesson)
    if saved is None:
        return _dealt(options, lesson, None)
    return _dealt(saved.options_with(options), saved.lesson, None if options.fresh else saved)


def saved_set(text: str, name: str) -> SavedSet | None:
    """The saved set in a lesson file's text, with the `options` that it had. None for any other text."""
    from pbnkit.dealer.saved_sets import read_saved

    source = source_text("lesson", None, text)
    return read_saved(replace(source, name=name)) if source else None


def deal_saved(saved: SavedSet, **options: Any) -> DealtSet:
    """Its very deals, with these options in place of its own. `deal` can only add to those."""
    return _dealt(replace(saved.options, **options), saved.lesson, saved)


def _dealt(options: DealOptions, lesson: SourceText | None, saved: SavedSet | None) -> DealtSet:
    from pbnkit.batch.dealt_set import DealtSet
    from pbnkit.batch.steps.rotation import known_rotation
    from pbnkit.batch.workers import Workers
    from pbnkit.dealer.lessons.request import Request

    if index(options.count or 0) < 0:
        raise PbnkitError("the count of boards cannot be negative", argument="count")
    if index(options.first_board) < 1:
        raise PbnkitError("board numbers start from 1", argument="first_board")
    request = Request(
        options=options,
        required=Requirements.of(options),
        lesson=lesson,
        rotate=None if options.rotate is None else known_rotation(options.rotate),
        date=_day(options.date),
        drop=tuple(sorted(map(index, options.drop))),
        kept=saved.kept_for(options) if saved else None,
    )
    for doubt in request.doubts:
        options.on_remark(doubt)
    notes = {index(board): text for board, text in dict(options.note or {}).items()}
    return DealtSet(request, notes, options.double_dummy, Workers(options.jobs, options.scheduler))


class OddsOptions(Wanted, frozen=True, kw_only=True):
    where: Annotated[str | None, WHERE] = None
    dealer: Annotated[str | None, Option("Who starts the auction. The default is N.", "SEAT")] = None
    vulnerable: Annotated[
        str | None, Option("For the auction: None (the default), NS, EW or All.", "WHO")
    ] = None
    of: Annotated[
        str | None, Option("Also give this measure's mean and histogram, such as ns.spades.", "EXPRESSION")
    ] = None
    on_progress: Callable[[int, int | None], None] | None = None


@keywords(OddsOptions)
def odds(options: OddsOptions) -> Odds:
    """The chance that a deal fits and, with `of`, how a measure is spread among the deals that do.

    An `auction` is bid with North as `dealer` and nobody `vulnerable`, unless those are given.

    >>> round(odds(north="15-17 hcp, balanced").probability, 4)
    0.0487
    """
    from pbnkit.dealer.odds import is_wide, odds_of
    from pbnkit.systems.vocabulary import parse_expression

    if callable(options.where):
        raise TypeError("odds takes `where` as text; only deal takes a function")
    require_type(options.of, str | None, "of", "a measure as text")
    required = Requirements.of(options)
    condition = required.condition
    for doubt in condition.doubts:
        options.on_remark(doubt)
    if required.start:
        condition &= _on_one_board(required.start, options.dealer, options.vulnerable)
    elif options.dealer or options.vulnerable:
        raise PbnkitError(naming("{dealer} and {vulnerable} change the odds only with {auction}"))
    measure = (
        None
        if options.of is None
        else parse_expression(options.of, source=Argument("of"), opening=required.opening)
    )
    found = odds_of(condition, measure, required.seed, required.max_tries, options.on_progress)
    if is_wide(found):
        options.on_remark(
            Message(
                f"the interval is still wide after {required.max_tries:,} tries; raise ",
                Argument("max_tries"),
            )
        )
    return found


def list_scenarios(*names: str) -> list[Scenario]:
    """These ready lessons, or all of them, each with its `name`, what it is `about`, and its `text`.

    >>> [scenario.name for scenario in list_scenarios("Stayman")]
    ['stayman']
    """
    from pbnkit.dealer.lessons.files import scenarios

    for name in names:
        require_type(name, str, "list_scenarios", "each name as an argument of its own")
    return list(scenarios(names))


def run_script(
    script: PathName | None = None,
    *,
    script_text: str | None = None,
    produce: int | None = None,
    generate: int | None = None,
    seed: str | int | None = None,
    swapping: int = 0,
    no_pbn: bool = False,
    variables: Mapping[int, str | int] | None = None,
    predeal: Mapping[str, str] | None = None,
    par_vulnerable: str = "None",
    title: str | None = None,
    csv_stream: TextIO | None = None,
    export_stream: TextIO | None = None,
    on_remark: OnRemark = warnings.warn,
) -> Printout:
    r"""What Hans van Staveren's `dealer` would print for a script, a piece at a time.

    `swapping` is its option -0, -2 or -3. The result counts the deals `generated` and `produced`.
    DealerV2's options follow it: `variables` has $0 to $9 by number, `predeal` has holdings by seat, as
    in `{"N": "SAK,HQ2"}`, and the streams take the lines of `csvrpt` and `export`.

    >>> "".join(run_script(script_text='hcp(north) == 20 action average "HCP" hcp(north)', produce=5))
    'HCP: 20\n'
    """
    from pbnkit.conditions.script.statements import Given, parameters_in, parse_script
    from pbnkit.dealer.script.printout import Printout

    source = source_text("script", script, script_text)
    if source is None:
        raise PbnkitError("give script or script_text")
    require_type(predeal, Mapping | None, "predeal", "a dict")
    given = Given(
        parameters_in(variables),
        {typed_seat(seat, "predeal"): str(holdings) for seat, holdings in (predeal or {}).items()},
        spelt(Vulnerable, par_vulnerable, "a vulnerability; give None, NS, EW or All", "par_vulnerable"),
    )
    read = parse_script(source.text, source.name, given)
    read.title = title or read.title
    for warning in read.warnings:
        on_remark(warning)
    streams = {"csvrpt": csv_stream, "export": export_stream}
    return Printout(
        read, None if seed is None else str(seed), produce or 0, generate or 0, swapping, no_pbn, streams
    )


def lesson_cases(scenarios: Sequence[str], lesson_text: str | None) -> dict[str, int]:
    """How many boards a lesson gives to each of its cases, by the names that `deal` takes in `case`.

    >>> lesson_cases([], 'case = [{name = "Weak", count = 3, north = "0-7 hcp"}]')
    {'Weak': 3}
    """
    from pbnkit.dealer.lessons.files import parse_lesson, scenario_lesson
    from pbnkit.dealer.lessons.lesson import Lesson

    source = source_text("lesson", None, lesson_text)
    lesson = scenario_lesson(scenarios) if scenarios else parse_lesson(source) if source else Lesson()
    return {case.name: case.count for case in lesson.cases if case.name}


def command_for(dealt: DealtSet, file_names: Mapping[str, str]) -> str:
    """The command that deals the same boards, quoted for a POSIX shell.

    A `lesson`, `system` or `saved` set that came as text is called by its entry in `file_names`.

    >>> import pbnkit
    >>> print(command_for(pbnkit.deal(2, north="5+ spades", note={2: "$5 says so"}, seed="a"), {}))
    pbnkit deal --north '5+ spades' -n 2 --seed a --note '2=$5 says so'
    """
    from pbnkit.dealer.lessons.commands import command, reopening

    request = _with_names(dealt.request, file_names)
    if request.kept:
        return reopening(request, file_names.get("saved", request.kept.path), dealt.notes)
    words = ["--title", request.title] if request.title else []
    words += [word for number, text in sorted(dealt.notes.items()) for word in ("--note", f"{number}={text}")]
    return command(request, dealt.board_set, *words)


def odds_for(dealt: DealtSet, max_tries: int) -> Odds | None:
    """The chance that a shuffled deal suits any case of the set.

    None where a case also asks something of the book's bidding or play, which is no condition.
    """
    from pbnkit.dealer.lessons.chances import lesson_odds

    return lesson_odds(dealt.board_set.lesson, max_tries)


def _with_names(request: Request, file_names: Mapping[str, str]) -> Request:
    def named(source: SourceText | None, kind: str) -> SourceText | None:
        return replace(source, path=file_names[kind]) if source and kind in file_names else source

    required = replace(request.required, system_source=named(request.required.system_source, "system"))
    return replace(request, required=required, lesson=named(request.lesson, "lesson"))


def _day(date: str | datetime.date | None) -> str | None:
    if date is None:
        return None
    from pbnkit.batch.steps.dates import day_of_play

    return day_of_play(date)


def _on_one_board(start: Start, dealer: str | None, vulnerable: str | None) -> Condition:
    seat = typed_seat(dealer or "N", "dealer")
    return start.exact_condition((seat, typed_vulnerable(vulnerable or "None")))
