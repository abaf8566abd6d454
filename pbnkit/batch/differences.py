"""The job of comparing two sets of records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

import msgspec

from pbnkit.batch.changes import Change, changes_between, facts_of
from pbnkit.batch.pipeline import OnFinding, Pipeline
from pbnkit.batch.steps.selection import Selection, chosen_in
from pbnkit.batch.summary import Summary
from pbnkit.formats.files.shelf import Shelf, open_shelf
from pbnkit.formats.writer import is_only_text
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS
from pbnkit.validation.sameness import digest

_SORTED = msgspec.json.Encoder(order="sorted")
_NEAR = 8  # cards that may change hands, in what is still a version of one deal


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One record, with its number from 1 in each set that has it. `source` is its latest file and line."""

    old: int | None = None
    new: int | None = None
    event: str | None = None
    board: str | None = None
    room: str | None = None
    deal: str | None = None
    changes: tuple[Change, ...] = ()
    source: str | None = None


class Diff(msgspec.Struct, frozen=True):
    """How one set of records differs from another. It is true if they differ at all."""

    added: list[Entry]
    removed: list[Entry]
    changed: list[Entry]
    unchanged: int
    summary: Summary = Summary()

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        del data["summary"]
        return data


class _Shelved(msgspec.Struct, gc=False):
    place: int
    board: int  # the same for one deal, board and room
    table: int  # and for the same players too


def placed(pipeline: Pipeline, on_finding: OnFinding) -> Iterator[Record]:
    """The records, each with its file and line as its source."""
    for _, records in pipeline.made(partial(chosen_in, Selection(), True), on_finding):
        yield from records


def differences(old: Iterable[Record], new: Iterable[Record]) -> Diff:
    """Where a board has several tables, equal records pair off first, then those of the same players."""
    with open_shelf() as shelf:
        olds, news = (_shelved(side, shelf) for side in (old, new))

        def paired(key: Callable[[_Shelved], int | None], compared: bool = True) -> Iterator[Entry]:
            waiting: dict[int | None, list[int]] = {}
            for number, each in reversed(olds.items()):
                waiting.setdefault(key(each), []).append(number)
            waiting.pop(None, None)
            for number in list(news):
                if twins := waiting.get(key(news[number])):
                    twin = twins.pop()
                    before, record = shelf.get(olds.pop(twin).place), shelf.get(news.pop(number).place)
                    yield _entry(twin, number, record, changes_between(before, record) if compared else ())

        # Equal records are of one board, so they need be sought only where a board has several tables.
        tables = (Counter(each.board for each in side.values()) for side in (olds, news))
        shared = {board for side in tables for board, count in side.items() if count > 1}
        equal = paired(lambda each: _whole(shelf.get(each.place)) if each.board in shared else None, False)
        unchanged = sum(1 for _ in equal)
        pairs = [*paired(attrgetter("table")), *paired(attrgetter("board"))]
        pairs.sort(key=attrgetter("new"))
        changed = [entry for entry in pairs if entry.changes]
        removed = [_entry(number, None, shelf.get(each.place)) for number, each in olds.items()]
        replaced = {_sitting(shelf.get(each.place)): each.place for each in olds.values()}

        def newcomer(number: int, record: Record) -> Entry:
            """A corrected card makes another deal, so say what differs from the one that it stands for."""
            place = replaced.get(_sitting(record))
            before = None if place is None else shelf.get(place)
            changes = changes_between(before, record) if before and _is_near(before, record) else ()
            return _entry(None, number, record, changes)

        added = [newcomer(number, shelf.get(each.place)) for number, each in news.items()]
    return Diff(added, removed, changed, unchanged + len(pairs) - len(changed))


def _shelved(records: Iterable[Record], shelf: Shelf) -> dict[int, _Shelved]:
    """By their numbers. Each is taken out once it is paired."""
    found = {}
    for number, record in enumerate(records, 1):
        if not is_only_text(record):
            board = digest(record.deal, *_board_and_room(record))
            table = digest(board.to_bytes(16), *map(record.players.get, SEATS))
            found[number] = _Shelved(shelf.put(record), board, table)
    return found


def _whole(record: Record) -> int:
    return digest(_SORTED.encode(facts_of(record)))


def _sitting(record: Record) -> int:
    return digest(*_board_and_room(record), *map(record.players.get, SEATS))


def _board_and_room(record: Record) -> tuple[str, str]:
    """LIN cannot tell the open room from none."""
    board = record.number or " ".join((record.board or "").split())
    return str(board), " ".join((record.room or "").lower().split()) or "open"


def _is_near(old: Record, new: Record) -> bool:
    if not (old.deal and new.deal):
        return bool(old.board) and old.event == new.event
    moved = 0
    for before, after in zip(old.deal.hands, new.deal.hands, strict=True):
        moved += (before.bits & ~after.bits).bit_count() if before and after else 0
    return moved <= _NEAR


def _entry(old: int | None, new: int | None, record: Record, changes: Iterable[Change] = ()) -> Entry:
    deal = None if record.deal is None else str(record.deal)
    return Entry(old, new, record.event, record.board, record.room, deal, tuple(changes), record.source)
