"""Choosing records by their cards, board, players, contract, auction, event, date or soundness."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from pbnkit.batch.parts import Part
from pbnkit.batch.steps.tally import Tally
from pbnkit.model.calls import Call, Contract
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.fields import amended
from pbnkit.model.finding import Fault
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.options import Option, VariablesOption
from pbnkit.model.record import Record
from pbnkit.model.wording import folded

if TYPE_CHECKING:
    from pbnkit.conditions.sources import SourceText

Texts = str | Iterable[str] | None
Choices = str | int | Iterable[str | int] | None
Dates = str | datetime.date | Iterable[str | datetime.date] | None
RecordTest = Callable[[Record], bool]


class Boards(Struct, frozen=True):
    """One item of a list of boards. `1-2` is a range, and also the name that some files give a board."""

    name: str
    numbers: range = range(0)

    def has(self, record: Record) -> bool:
        return record.board == self.name or (record.number or -1) in self.numbers

    @property
    def is_backwards(self) -> bool:
        return self.numbers.stop <= self.numbers.start != 0

    @property
    def unmatched(self) -> str:
        advice = "; a range goes from the lower number to the higher" if self.is_backwards else ""
        return Message(Argument("board"), f" {self.name} selects nothing{advice}")


class Selection(Struct, frozen=True):
    """A record must meet each kind of choice that is given, and any one choice of that kind."""

    fits: tuple[RecordTest, ...] = ()
    boards: tuple[Boards, ...] = ()
    players: tuple[str, ...] = ()
    contracts: frozenset[Contract] = frozenset()
    auctions: tuple[RecordTest, ...] = ()
    events: tuple[str, ...] = ()
    dates: tuple[RecordTest, ...] = ()
    valid: bool | None = None
    slow: bool = False  # the condition needs the solver

    def __bool__(self) -> bool:
        return self != Selection()

    def __call__(self, record: Record, read: Sequence[Fault] = ()) -> bool:
        """`read` has the faults met in reading it."""
        return (
            (not self.boards or any(board.has(record) for board in self.boards))
            and (not self.contracts or record.contract in self.contracts)
            and (not self.players or any(part in name for name in _names(record) for part in self.players))
            and (not self.auctions or any(test(record) for test in self.auctions))
            and (not self.events or any(part in folded(record.event or "") for part in self.events))
            and (not self.dates or any(test(record) for test in self.dates))
            and (self.valid is None or self.valid is _is_valid(record, read))
            and all(test(record) for test in self.fits)
        )


def _only(help: str, metavar: str) -> Option:
    return Option(f"Only {help}.", metavar, many=True)


class Selecting(Struct, frozen=True, kw_only=True):
    """The options that choose records, in `convert`, `select`, `show`, `stats` and `review`."""

    where: Annotated[
        Texts, _only('records that fit, such as "declarer.hcp >= 15, not made"', "CONDITION")
    ] = None
    script: Annotated[
        str | PathLike[str] | None, Option("Only deals that fit this dealer script.", "FILE")
    ] = None
    variables: VariablesOption = None
    board: Annotated[Choices, _only("these boards, such as 1-8,12", "LIST")] = None
    player: Annotated[Texts, _only("records with this in a player's name", "NAME")] = None
    contract: Annotated[Choices, _only("these contracts, such as 3NT,4HX or 6,7 or NT", "LIST")] = None
    auction: Annotated[
        Texts, _only('auctions that start so, such as "1NT Pass 2C" or "... 4NT"; * is any call', "CALLS")
    ] = None
    event: Annotated[Texts, _only("events with this in their name", "TEXT")] = None
    date: Annotated[Dates, _only("these days, such as 2025-03-01..2025-06, 2025.. or 2025", "FROM..TO")] = (
        None
    )
    valid: Annotated[bool, Option("Only records in which `validate` finds no error.")] = False
    invalid: Annotated[bool, Option("Only records with an error.")] = False


def selection(given: Selecting, *systems: "SourceText | None") -> Selection:
    """`systems` are for both sides, for North-South and for East-West."""
    if given.valid and given.invalid:
        raise PbnkitError(naming("give {valid} or {invalid}, not both"))
    fits, slow = _conditions(given, *systems)
    return Selection(
        fits,
        tuple(map(_boards, listed(given.board, Argument("board")))),
        tuple(map(folded, texts_of(given.player))),
        frozenset(each for text in listed(given.contract, Argument("contract")) for each in _contracts(text)),
        tuple(map(_auction_test, _auctions(given.auction))),
        tuple(map(folded, texts_of(given.event))),
        tuple(map(_date_test, texts_of(given.date))),
        given.valid if given.valid or given.invalid else None,
        slow,
    )


def none_selected(given: Selecting) -> tuple[Message, ...]:
    """What to say when no record is left: nothing, unless some choice was made."""
    values = {name: getattr(given, name) for name in Selecting.__struct_fields__}
    chosen = [Argument(name) for name, value in values.items() if value is not None and value is not False]
    parts = [part for argument in chosen for part in (" and ", argument)]
    return (Message("no record fits ", *parts[1:]),) if chosen else ()


def _conditions(given: Selecting, *systems: "SourceText | None") -> tuple[tuple[RecordTest, ...], bool]:
    """The tests, with any that needs the solver last, and whether one does."""
    where = texts_of(given.where)
    if not (where or given.script or given.variables):
        return (), False
    from pbnkit.conditions.sources import source_text
    from pbnkit.conditions.tree import SOLVER
    from pbnkit.conditions.values import Matcher
    from pbnkit.dealer.options import Wanted
    from pbnkit.dealer.requirements import Requirements
    from pbnkit.systems.record_questions import RecordMatcher

    required = Requirements(Wanted(variables=given.variables), source_text("script", given.script), *systems)
    is_slow: dict[RecordTest, bool] = {}
    if where:
        typed = RecordMatcher(", ".join(where), Argument("where"), required.opening)
        is_slow[typed] = typed.needs_solver
    if required.script:
        is_slow[partial(_deal_fits, Matcher(required.condition))] = bool(
            required.condition.node.needs & SOLVER
        )
    return tuple(sorted(is_slow, key=is_slow.__getitem__)), any(is_slow.values())


def _deal_fits(test: Callable[[Deal | None], bool], record: Record) -> bool:
    return test(record.deal)


def chosen_in(selection: Selection, note_source: bool, part: Part) -> list[Record]:
    if not (selection or note_source):
        return part.records()
    return [
        amended(parsed.record, source=f"{part.file.name}:{parsed.line}") if note_source else parsed.record
        for parsed in part.parsed()
        if parsed.record and selection(parsed.record, parsed.faults)
    ]


def selected(records: Iterable[Record], wanted: Selection, tally: Tally) -> Iterator[Record]:
    return in_board_order(filter(wanted, records), wanted, tally)


def in_board_order(records: Iterable[Record], wanted: Selection, tally: Tally) -> Iterator[Record]:
    order = BoardOrder(wanted.boards)
    yield from order(records)
    tally.warnings += order.warnings()


class BoardOrder:
    """Puts selected records in the order of a list of boards, and notes the items that select nothing."""

    def __init__(self, boards: Sequence[Boards]) -> None:
        self.boards, self.unmatched = boards, list(dict.fromkeys(boards))

    def __call__(self, records: Iterable[Record]) -> Iterator[Record]:
        """A list that counts upwards only selects, so that files and sessions stay together."""
        starts = [item.numbers.start for item in self.boards]
        if len(starts) < 2 or (starts == sorted(starts) and all(item.numbers for item in self.boards)):
            yield from map(self._noted, records)
            return
        from pbnkit.formats.files.shelf import open_shelf  # pickle is slow to load

        places: list[list[int]] = [[] for _ in self.boards]
        with open_shelf() as shelf:
            for record in map(self._noted, records):
                rank = next(rank for rank, item in enumerate(self.boards) if item.has(record))
                places[rank].append(shelf.put(record))
            for own in places:
                yield from map(shelf.get, own)

    def _noted(self, record: Record) -> Record:
        if self.unmatched:
            self.unmatched = [item for item in self.unmatched if not item.has(record)]
        return record

    def warnings(self) -> list[str]:
        return [item.unmatched for item in self.unmatched]


def texts_of(choices: Choices | Dates) -> list[str]:
    if choices is None:
        return []
    if isinstance(choices, str | int | datetime.date):
        return [str(choices)]
    require_type(choices, Iterable, "a choice or a key", "text or a list of texts")
    texts = [str(choice) for choice in choices]
    if not texts:  # it would otherwise choose everything
        raise PbnkitError("a list of choices is empty")
    return texts


def _auctions(given: Choices) -> list[str]:
    """A record's own calls are one auction, and not a choice of first calls."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = list(given)
        if {*map(type, given)} == {Call}:
            return [" ".join(map(str, given))]
    return texts_of(given)


def listed(choices: Choices, option: str) -> list[str]:
    texts = texts_of(choices)
    items = [item.strip() for text in texts for item in text.split(",") if item.strip()]
    if texts and not items:
        raise PbnkitError(option, " is empty")
    return items


def _boards(text: str) -> Boards:
    match = re.fullmatch(r"([0-9]{1,18})(?: *- *([0-9]{1,18}))?", text)
    return Boards(text, range(int(match[1]), int(match[2] or match[1]) + 1)) if match else Boards(text)


def _contracts(text: str) -> list[Contract]:
    """`4H` takes in `4HX`; a level or a strain alone takes in all of its contracts."""
    if text in list("1234567"):
        return [contract for contract in Contract if contract.level == int(text)]
    try:
        wanted = Contract(text)
    except ValueError:
        raise PbnkitError(
            Argument("contract"), f": {text!r} is not like 3NT, 4HX, Pass, a level or a strain"
        ) from None
    if wanted.doubled or wanted.strain is None:
        return [wanted]
    return [each for each in Contract if each.strain is wanted.strain and wanted.level in (0, each.level)]


def _names(record: Record) -> list[str]:
    pairs = [name for result in record.results for name in (result.ns_names, result.ew_names) if name]
    seated = [*record.players.values(), *(name for line in record.results for name in line.players.values())]
    return [folded(name) for name in (*seated, *pairs)]


def _is_valid(record: Record, read: Sequence[Fault]) -> bool:
    from pbnkit.validation.checks import Checks, faults_in

    return not any(fault.severity == "error" for fault in faults_in(record, Checks(), read))


def _date_test(text: str) -> RecordTest:
    from pbnkit.batch.steps.dates import is_within, parse_span

    return partial(is_within, span=parse_span(text))


def _auction_test(text: str) -> RecordTest:
    from pbnkit.batch.steps.openings import has_start
    from pbnkit.systems.patterns import read_pattern

    return partial(has_start, start=read_pattern(text, with_marks=False))
