"""A saved set: a lesson file with what was asked for, and the very boards that came of it.

The boards are stored whole, since a later release may deal or bid otherwise from the same seed.
"""

from __future__ import annotations

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, json, to_builtins
from msgspec.structs import asdict, replace

from pbnkit.conditions.condition import LONGEST_TEXT
from pbnkit.conditions.sources import SourceText, toml_table
from pbnkit.dealer.lessons.kept_boards import Kept, KeptBoard
from pbnkit.dealer.lessons.request import Request
from pbnkit.dealer.options import SHOWING, DealOptions
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.options import defaults_of
from pbnkit.model.record import Record
from pbnkit.model.seats import SEAT_WORDS
from pbnkit.model.version import VERSION
from pbnkit.systems.system_names import folder_of, named_system

_SHORTEST_BOARD = 150  # bytes
_TOO_LONG = "this set would pass the limit of 1 MiB for a lesson file; save fewer boards"
_HEADING = """\
# A saved set of boards. Open it on the Deal page of `pbnkit web`, or give it to `pbnkit deal --lesson`.
# Add --fresh for other boards of the same kinds.
"""
_CONDITIONS = (*SEAT_WORDS, "where")
_SYSTEMS = ("system", "ns_system", "ew_system")
_LABELS = ("title", "date", "drop")  # these leave the other boards as they are


class _Asked(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Options of `deal`. None of them is a file's name, but for a system beside the saved set."""

    title: str | None = None
    date: str | None = None
    seed: str
    count: int | None = None
    first_board: int = 1
    scenario: list[str] = []
    case: dict[str, int] = {}
    north: str | None = None
    east: str | None = None
    south: str | None = None
    west: str | None = None
    where: str | None = None
    auction: str | None = None
    uncontested: bool = False
    makes: bool = False
    vetted: bool = False
    system: str | None = None
    ns_system: str | None = None
    ew_system: str | None = None
    dealer: str | None = None
    vulnerable: str | None = None
    rotate: str | None = None
    bid: bool = False
    answers: bool = False
    lead: bool = False
    play: bool = False
    drop: list[int] = []
    hand_types: bool = False
    lesson_text: str | None = None
    system_text: str | None = None
    script_text: str | None = None
    variables: dict[str, str] = {}


class _Board(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    note: str = ""
    turns: int = 0  # by which `rotate` moved the hands
    record: str  # as JSON


class _File(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    release: str
    set: _Asked
    opened: dict[str, str] = {}  # the names of the files that the texts came from
    board: Annotated[list[_Board], Meta(min_length=1)]


class SavedSet(Struct, frozen=True):
    source: SourceText
    file: _File

    @property
    def options(self) -> DealOptions:
        """As they were when it was saved."""
        asked: dict[str, Any] = asdict(self.file.set)
        asked |= {name: self._system(asked[name]) for name in _SYSTEMS if asked[name]}
        notes = {number: board.note for number, board in self._numbered.items() if board.note}
        del asked["lesson_text"]
        return DealOptions(**{name: each for name, each in asked.items() if each}, note=notes)

    @property
    def lesson(self) -> SourceText | None:
        text = self.file.set.lesson_text
        return SourceText(text, f"{self.source.name}, lesson_text", "-") if text else None

    @property
    def file_names(self) -> dict[str, str]:
        return self.file.opened

    def options_with(self, given: DealOptions) -> DealOptions:
        """What is given comes on top. Only `fresh` boards can be other deals."""
        saved, usual = self.options, defaults_of(DealOptions)
        changes = {name: each for name, each in asdict(given).items() if each != usual[name]}
        changes.pop("lesson", None)
        changes.pop("lesson_text", None)
        if given.fresh:
            return _afresh(saved, changes)
        if too_late := {*_Asked.__struct_fields__, "script"}.difference(SHOWING, _LABELS) & set(changes):
            raise PbnkitError(
                f"{self.source.name} is a saved set, whose boards are dealt already; leave out ",
                Argument(min(too_late)),
                naming(", or add {fresh} for other boards"),
            )
        drop = tuple(given.drop)
        notes = {number: text for number, text in (saved.note or {}).items() if number not in drop}
        return replace(
            saved, **changes | {"drop": (*saved.drop, *drop), "note": notes | {**(given.note or {})}}
        )

    def kept_for(self, options: DealOptions) -> Kept:
        """Every board, and what these options leave of it."""
        asked, now = self.file.set, Counter(options.drop)
        is_as_saved = all(getattr(options, name) == getattr(asked, name) for name in SHOWING)
        is_as_saved &= bool(options.title or not asked.title)
        boards = {
            number: KeptBoard(
                self._record(number, board),
                board.turns,
                is_dropped=now[number] != asked.drop.count(number),
                is_as_saved=is_as_saved,
            )
            for number, board in self._numbered.items()
        }
        return Kept(boards, self.options, self.file.release, self.source.path)

    @property
    def _numbered(self) -> dict[int, _Board]:
        return dict(enumerate(self.file.board, self.file.set.first_board))

    def _record(self, number: int, board: _Board) -> Record:
        try:
            record = Record.from_dict(json.decode(board.record, type=dict[str, Any]))
        except (ValueError, RecursionError) as fault:
            raise PbnkitError(
                f"{self.source.name}: the record of board {number} is damaged: ", fault
            ) from None
        if record.number != number or not (record.deal and record.deal.is_full):
            raise PbnkitError(f"{self.source.name}: board {number} is missing, or is not a whole deal")
        return record

    def _system(self, name: str) -> str:
        found = named_system(name, folder_of(self.source))
        if found is None:
            raise PbnkitError(f"{self.source.name}: there is no system {name!r}")
        return found.path


def _afresh(saved: DealOptions, changes: dict[str, Any]) -> DealOptions:
    """As with any lesson, a condition is added to the set's own. A comma binds last, so it asks for both."""
    for name in _CONDITIONS:
        if name in changes and (own := getattr(saved, name)):
            if callable(changes[name]):
                raise PbnkitError("this saved set has a `where` of its own, so give yours as text")
            changes[name] = f"{changes[name]}, {own}"
    gone = ["seed", "drop", "note"]
    gone += ["count"] if "case" in changes else []
    gone += [*_SYSTEMS, "system_text"] if {"system", "system_text"} & set(changes) else []
    return replace(saved, **{name: defaults_of(DealOptions)[name] for name in gone} | changes)


def read_saved(source: SourceText) -> SavedSet | None:
    """None if it is an ordinary lesson, whose own reader tells of any fault."""
    try:
        if "set" not in tomllib.loads(source.text):
            return None
    except (ValueError, RecursionError):
        return None
    return SavedSet(source, toml_table(source, _File, ", ".join(_Asked.__struct_fields__)))


def saved_text(
    request: Request,
    seed: str,
    boards: Iterable[tuple[Record, int]],
    notes: Mapping[int, str],
    file_names: Mapping[str, str],
) -> str:
    """`boards` has each finished board without its note, and how far it was turned."""
    import tomli_w

    if request.accepts:
        raise PbnkitError("a saved set cannot hold a Python function")
    stored = [
        _Board(note=notes.get(number, ""), turns=turns % 4, record=json.encode(record.to_dict()).decode())
        for number, (record, turns) in enumerate(boards, request.options.first_board)
    ]
    opened = {kind: name for kind, name in file_names.items() if kind != "saved"}
    keys = to_builtins(_File(release=VERSION, set=_asked(request, seed), opened=opened, board=stored))
    # Given a list of short tables, tomli-w would put them all on one line.
    tables = ["\n[[board]]\n" + tomli_w.dumps(board) for board in keys.pop("board")]
    text = "".join([_HEADING, tomli_w.dumps(keys), *tables])
    if len(text.encode()) > LONGEST_TEXT:
        raise PbnkitError(_TOO_LONG)
    return text


def check_room(count: int) -> None:
    """Refuse, before any is dealt, more boards than could ever fit."""
    if count * _SHORTEST_BOARD > LONGEST_TEXT:
        raise PbnkitError(_TOO_LONG)


def _asked(request: Request, seed: str) -> _Asked:
    required = request.required
    keys = {name: getattr(request.options, name) for name in _Asked.__struct_fields__}
    sources = {"lesson": request.lesson, "system": required.system_source, "script": required.script_source}
    if required.system_source and named_system(required.system_source.path, None):
        del sources["system"]
    else:
        del keys["system"]
    keys |= {f"{kind}_text": source and source.text for kind, source in sources.items()}
    keys |= {name: str(keys[name]) for name in ("ns_system", "ew_system") if keys[name]}
    keys |= required.texts | {"seed": seed, "scenario": request.scenarios, "date": request.date}
    keys |= {"title": request.title, "rotate": request.rotate, "drop": list(request.drop)}
    keys["variables"] = {str(number): str(text) for number, text in (keys["variables"] or {}).items()}
    return _Asked(**{name: each for name, each in keys.items() if each})
