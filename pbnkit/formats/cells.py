"""The columns and cells of a record's `tables`, which keep PBN's syntax in every format.

The cells are tokens, so a row may run over lines or share one.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from operator import attrgetter
from typing import Any

from msgspec import Struct

from pbnkit.model.lazy_pattern import lazy_pattern
from pbnkit.model.lookup import Remembered
from pbnkit.model.wording import counted

Table = tuple[str, tuple[str, ...]]  # the columns, and the rows
# By a column's name in lower case, the function that reads a cell or raises ValueError.
Readers = Mapping[str, Callable[[str], Any]]

# A string has at most 255 characters. One that is longer, or ends in a lone backslash, has no escapes.
STRING = r'"[^"\\\n]*+"|"(?:[^"\\\n]|\\.){0,255}+"|"[^"\n]*+"'
_ESCAPE = lazy_pattern(r'\\(["\\])')
CELL = lazy_pattern(rf"{STRING}|\S+")
_WIDTH = lazy_pattern(r"[\\\x00-\x08].*")  # one program writes \2 as a control character
_UNKNOWN = frozenset(["", "-", "--", "?"])


class TableRow(Struct, frozen=True, eq=False, gc=False):
    """Lines that are alike share one row."""

    cells: dict[str, str]  # those that are known, by the column's name in lower case
    miscount: str | None  # what is wrong with the number of cells
    unread: dict[str, str]  # the cells that cannot be read, by the column's name as written


@lru_cache(maxsize=8)
def column_names(columns: str) -> Sequence[str]:
    """Without the marks for order and width. Some programs part the names by spaces."""
    names = columns.strip("; ").split(";" if ";" in columns else None)
    return [_WIDTH.sub("", name).strip().lstrip("+-").strip() for name in names]


def are_rows(columns: str, words: str) -> bool:
    """Whether each line has a cell for each column. Unlike prose, a row has a figure or a capital."""
    width, lines = len(column_names(columns)), words.split("\n")
    return all(len(CELL.findall(line)) == width and re.search(r"\d|\b[A-Z]\b", line) for line in lines)


def rows_of(columns: str, lines: Sequence[str], readers: Readers) -> Sequence[TableRow]:
    return rows_and_lines(columns, lines, readers)[0]


def rows_and_lines(
    columns: str, lines: Sequence[str], readers: Readers
) -> tuple[Sequence[TableRow], Sequence[int]]:
    """The rows, and the number of the line that each starts on.

    Where a cell is lost, each line is taken for a row, so that the rows after it are not shifted.
    """
    return _read_table(columns, tuple(lines), *readers.items())


@lru_cache(maxsize=2)  # a game's tables are read for their faults, and then for their meaning
def _read_table(
    columns: str, lines: tuple[str, ...], *by_name: tuple[str, Callable[[str], Any]]
) -> tuple[Sequence[TableRow], Sequence[int]]:
    by_line = list(map(_rows_by_line(columns, *by_name).__getitem__, lines))
    names, readers = column_names(columns), dict(by_name)
    if (width := len(names)) and any(map(attrgetter("miscount"), by_line)):
        cells = [(cell, number) for number, line in enumerate(lines) for cell in _cells(line)]
        if not len(cells) % width:
            texts, numbers = zip(*cells) if cells else ((), ())
            rows = [_row(names, texts[at : at + width], readers) for at in range(0, len(cells), width)]
            if 2 * sum(bool(row.unread) for row in rows) <= len(rows):
                return rows, numbers[::width]
    return by_line, range(len(lines))


@lru_cache(maxsize=8)
def _rows_by_line(columns: str, *readers: tuple[str, Callable[[str], Any]]) -> Remembered[TableRow]:
    names, by_name = column_names(columns), dict(readers)
    return Remembered(lambda line: _row(names, _cells(line), by_name))


def rewritten_cells(columns: str, lines: Sequence[str], change: Callable[[str, str], str]) -> tuple[str, ...]:
    """The lines, each cell changed by a function of its column's name and its text. The layout stays."""

    def cell(match: re.Match[str]) -> str:
        old = _text(match[0])
        new = change(next(turns), old)
        if new == old:
            return match[0]
        is_bare = old == match[0] and re.fullmatch(r"[-^\w]+", new)
        return new if is_bare else quoted(new)

    names = column_names(columns) or [""]
    is_whole = sum(len(CELL.findall(line)) for line in lines) % len(names) == 0
    rows, turns = [], cycle(names)
    for line in lines:
        if not is_whole:  # a cell is lost, so each line is taken for a row
            turns = cycle(names)
        rows.append(CELL.sub(cell, line))
    return tuple(rows)


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unescaped(value: str) -> str:
    """A backslash before anything but a quote or a backslash stands for itself."""
    return _ESCAPE.sub(r"\1", value) if "\\\\" in value or '\\"' in value else value


def _text(cell: str) -> str:
    is_string = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return unescaped(cell[1:-1]).strip() if is_string else cell


def _cells(line: str) -> list[str]:
    return [_text(cell) if cell[0] == '"' else cell for cell in CELL.findall(line)]


def _row(names: Sequence[str], cells: Sequence[str], readers: Readers) -> TableRow:
    known, unread = {}, {}
    for name, cell in zip(names, cells):
        if cell in _UNKNOWN:
            continue
        try:
            if (column := name.lower()) in readers:
                readers[column](cell)
            known[column] = cell
        except ValueError:
            unread[name] = cell
    if len(cells) == len(names):
        return TableRow(known, None, unread)
    # With a cell that cannot be read as well, the rest are in the wrong columns.
    return TableRow(
        {} if unread else known, f"{counted(len(cells), 'cell')} for {len(names)} columns", unread
    )
