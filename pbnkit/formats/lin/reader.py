"""Reading LIN: single hands, sets of deals, vugraph matches and teaching movies."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from msgspec.structs import replace

from pbnkit.formats.chunks import Cursor, cut_into_chunks
from pbnkit.formats.lin.boards import adds_to_deal, board_starts, is_rewind
from pbnkit.formats.lin.commands import DAMAGE, DOUBT, Pair, read_pairs, start_of
from pbnkit.formats.lin.match import Vugraph
from pbnkit.formats.lin.places import locate
from pbnkit.formats.lin.record import BoardReader, read_board
from pbnkit.formats.reader import RECORD_LIMIT, TOO_LARGE, Chunk, Parsed
from pbnkit.formats.summaries import with_summary
from pbnkit.laws.auction import replay_calls
from pbnkit.laws.outcome import deciding_play, with_tricks_of

_NEXT_BOARD = re.compile(r"(?i)[|\n](?=(?:qx|pn|vg|md)\|)")
# What holds for later boards: a header, eight names, or another room. Apart, they are found sooner.
_LASTING = [re.compile(each) for each in (r"vg\|", r"rs\|", r"pn\|(?:[^|,]*+,){7}", r"qx\|\s*+[a-np-z]")]
# A line that begins so is a board, which takes nothing from the lines before it.
_OWN_LINE = r"(?:qx\|o[0-9]++\|)?pn\|[^|]*+\|(?:st\|\|)?md\|[1-4]"
_FIRST_LINE = re.compile(_OWN_LINE)
_LATER_LINE = re.compile(rf"\|(?:pg\|\||mc\|[0-9]++\||pc\|..\|)\n++(?={_OWN_LINE})")
_LATER_MATCH = re.compile(
    r"\|(?:mc\|[0-9]++|pc\|..)\|pg\|\|\n++(?=vg\|)"
)  # takes nothing from those before it
_REWOUND = "The board is shown again from here with nothing new, so it was read once"
_MOST_TRIES = 8  # places to cut; after these, more text is waited for
_TAIL = 6000  # characters; enough for a few boards


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    return cut_into_chunks(blocks, _cut, Vugraph(), _NEXT_BOARD)


def parse(chunk: Chunk) -> Iterator[Parsed]:
    """Each step is taken for all the boards before the next, which is a fifth faster than board by board."""
    text, cursor = chunk.text, Cursor(chunk.line, chunk.column)
    pairs = read_pairs(text)
    boards = _boards(pairs)
    matches = list(accumulate(boards, Vugraph.at_board, initial=chunk.context))
    readers = [read_board(board, text, match) for board, match in zip(boards, matches[1:])]
    auctions = [replay_calls(reader.calls, reader.drawn.dealer) for reader in readers]
    records = list(map(BoardReader.record, readers, auctions))
    plays = list(map(deciding_play, records))
    records = [with_summary(each) if each.summary else each for each in map(with_tricks_of, records, plays)]
    start = len(text) - len(text.lstrip())
    cursor.advance(text, 0, start)
    ends = [start_of(board[0], text) for board in boards[1:]]
    for reader, record, auction, play, end in zip(readers, records, auctions, plays, [*ends, len(text)]):
        if end - start > RECORD_LIMIT:
            yield Parsed(None, [TOO_LARGE], cursor.line, text[start : start + 80], cursor.column)
        else:
            faults = reader.faults
            if faults:
                faults = [replace(fault, at=("offset", max(0, fault.at[1] - start))) for fault in faults]
            yield Parsed(record, faults, cursor.line, text[start:end], cursor.column, locate, auction, play)
        cursor.advance(text, start, end)
        start = end


def _boards(pairs: list[Pair]) -> list[list[Pair]]:
    parts = [pairs[first:last] for first, last in pairwise([*board_starts(pairs), len(pairs)])]
    boards = parts[:1]
    for before, part in pairwise(parts):
        if is_rewind(before, part):
            boards[-1] = [*before, (DOUBT, _REWOUND, part[0][2])]
        else:
            boards.append(part)
    return boards


def _cut(text: str, match: Vugraph) -> tuple[int, Vugraph]:
    if start := _tail(text, match):
        cut, later = _cut_from(text[start:], match)
        if cut:
            return start + cut, later
    return _cut_from(text, match)


def _tail(text: str, match: Vugraph) -> int:
    """A board's start near the end, or 0 if a header or a name from further back may still count."""
    line = _FIRST_LINE.match(text) and _LATER_LINE.search(text, max(0, len(text) - _TAIL))
    if not line or match.closed_names:
        header = text.rfind("\nvg|", 0, max(0, len(text) - _TAIL))
        later = _LATER_MATCH.search(text, max(0, header - 20), header + 4)
        return later.end() if later else 0
    lower = text.lower()
    return 0 if any(pattern.search(lower) for pattern in _LASTING) else line.end()


def _cut_from(text: str, match: Vugraph) -> tuple[int, Vugraph]:
    """The last board may be cut short, and so not be what it seems; the one before it is sure."""
    pairs = read_pairs(text[: text.rfind("|") + 1])[:-1]
    starts = list(board_starts(pairs))
    if len(text) <= RECORD_LIMIT:
        del starts[-1:]
    for _ in range(_MOST_TRIES):
        if len(starts) < 2:
            break
        if _is_clean(pairs, starts[-1], text) and _stays_apart(pairs, starts):
            for first, last in pairwise(starts):
                match = match.at_board(pairs[first:last])
            return start_of(pairs[starts[-1]], text), match
        starts.pop()
    return 0, match


def _stays_apart(pairs: list[Pair], starts: list[int]) -> bool:
    """A board with no deal may be told from the one before it only by what follows the cut."""
    board = pairs[starts[-2] : starts[-1]]
    if is_rewind(board, [pairs[starts[-1]]]):
        return False
    if any(command == "md" and not adds_to_deal(value) for command, value, _ in board):
        return True
    return list(board_starts(pairs[: starts[-1]])) == starts[:-1]


def _is_clean(pairs: list[Pair], index: int, text: str) -> bool:
    """Damage is understood from both its sides, so no cut is made beside it."""
    near = [command for command, _, _ in pairs[max(0, index - 2) : index + 2]]
    return DAMAGE not in near and not text[start_of(pairs[index], text) - 1].isalnum()
