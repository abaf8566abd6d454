"""Reading LIN: single hands, sets of deals, vugraph matches and teaching movies."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from pbnkit.formats.cutting import Cursor, cut_into_chunks
from pbnkit.formats.lin.boards import BOOKMARK, board_starts
from pbnkit.formats.lin.building import build
from pbnkit.formats.lin.commands import read_pairs
from pbnkit.formats.lin.locating import locate
from pbnkit.formats.lin.match import Match
from pbnkit.formats.reading import RECORD_LIMIT, TOO_LARGE, Chunk, Parsed

_NEXT_BOARD = re.compile(r"(?i)[|\n](?=(?:qx|pn|vg|md)\|)")
_EIGHT_NAMES = re.compile(r"pn\|(?:[^|,]*+,){7}")
_TAIL = 8192  # characters; enough for a few boards


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    return cut_into_chunks(blocks, _cut, Match(), _NEXT_BOARD)


def parse(chunk: Chunk) -> Iterator[Parsed]:
    text, pairs, match = chunk.text, read_pairs(chunk.text), chunk.context
    cursor, start = Cursor(chunk.line, chunk.column), len(text) - len(text.lstrip())
    cursor.advance(text, 0, start)
    for first, last in pairwise([*board_starts(pairs), len(pairs.commands)]):
        end = pairs.start(last, text) if last < len(pairs.commands) else len(text)
        if end - start > RECORD_LIMIT:
            yield Parsed(None, [TOO_LARGE], cursor.line, text[start : start + 80], cursor.column)
        else:
            record, faults, match = build(pairs.between(first, last), pairs.commands[first:last], match)
            if faults:
                faults = [replace(fault, at=("offset", max(0, fault.at[1] - start))) for fault in faults]
            yield Parsed(record, faults, cursor.line, text[start:end], cursor.column, locate)
        cursor.advance(text, start, end)
        start = end


def _cut(text: str, match: Match) -> tuple[int, Match]:
    """Only the tail is looked at, unless a header or a name from further back may still count."""
    start = max(0, text.rfind("\npn|", 0, len(text) - _TAIL))
    lower = text.lower()
    if (
        match.closed_names
        or "vg|" in lower
        or "rs|" in lower
        or "qx|c" in lower
        or _EIGHT_NAMES.search(lower)
    ):
        start = 0
    cut, later = _cut_from(text[start:], match)
    return (start + cut, later) if cut else _cut_from(text, match) if start else (0, match)


def _cut_from(text: str, match: Match) -> tuple[int, Match]:
    """The last board may be cut short, and so not be what it seems; the one before it is sure."""
    pairs = read_pairs(text[: text.rfind("|") + 1])
    starts = list(board_starts(pairs))
    if len(text) <= RECORD_LIMIT:
        starts.pop()
    for first, last in pairwise(starts):
        names, room = None, None
        for command, value, _ in pairs.between(first, last):
            if command in ("vg", "rs") or (command == "pn" and value.count(",") >= 7):
                match = match.after(command, value)
            elif command == "pn" and names is None:
                names = value
            elif command == "qx":
                room = room or BOOKMARK.match(value)
        if names is not None:
            match = match.after("pn", names, bool(room and room[1] in "cC"))
    return (pairs.start(starts[-1], text), match) if len(starts) > 1 else (0, match)
