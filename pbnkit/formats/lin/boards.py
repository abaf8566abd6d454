"""Where one board's pairs end and the next one's begin. Lines mean nothing in LIN."""

import re
from collections.abc import Iterator

from pbnkit.formats.lin.commands import BREAK, CALL_RUN, CARD_RUN, MOVIE, Pair
from pbnkit.model.lazy_pattern import lazy_pattern

BOOKMARK = lazy_pattern(r"(?i)\s*+([oc])([0-9]{1,9})\s*+(?:,|\Z)")  # room and number
PAGE_MARK = lazy_pattern(r"\s*+[A-Z][0-9]")  # a movie may letter its pages, and then C21 is no room
_HEADING = lazy_pattern(
    r"(?i)\s*+(?:board\s*+(\S*\d\S*?)[,:.]?(?:\s.*)?|[^\W\d]++ ([0-9]{1,9}))\s*+", re.DOTALL
)
_MOVES = frozenset([CALL_RUN, CARD_RUN, "mb", "pc", "mc", "an", "up", "ub", "jp"])
_LANDMARKS = frozenset(["md", "qx", "vg", "rs", "pn", "sv", "ah", BREAK[0]])


def board_named(heading: str) -> str | None:
    """The board in `Board 9`, in any language."""
    if heading.startswith("Board ") and heading[6:].isdigit():
        return heading[6:]
    match = _HEADING.fullmatch(heading[:200])
    return (match[1] or match[2]) if match else None


def shapes_boards(command: str | None) -> bool:
    """Whether this command has a say in where boards start."""
    return command in _LANDMARKS or command in _MOVES


def adds_to_deal(value: str) -> bool:
    """Whether this `md` adds cards to the deal on show, and begins no new one."""
    return value.lstrip().startswith("0")


def is_rewind(board: list[Pair], later: list[Pair]) -> bool:
    """Whether the later pairs only show a numbered board again from its deal, and stop before its end.

    A vugraph's operator does that to go back to the opening lead.
    """
    if later[0][0] != "md" or not any(pair[0] == "qx" and BOOKMARK.match(pair[1]) for pair in board):
        return False
    shown, again = ([pair[:2] for pair in pairs] for pairs in (board, later))
    from_deal = shown[shown.index(again[0]) :] if again[0] in shown else []
    return from_deal[: len(again)] == again and any(pair[0] in _MOVES for pair in from_deal[len(again) :])


def board_starts(pairs: list[Pair]) -> Iterator[int]:
    """The index of each board's first pair. No board's end depends on the boards before it."""
    start = 0
    while start < len(pairs):
        yield start
        start = _next_start(pairs, start)


def _next_start(pairs: list[Pair], first: int) -> int:
    """A second deal or another numbered `qx` shows a new board. It starts with the commands that lead up."""
    end = opening = len(pairs)  # `opening` is where the commands began that may lead up to the next board
    since: dict[str, int] = {}  # where each of the commands that a board has once first came
    dealt = moved = movie = False
    bookmark, bookmark_at = "", -2  # the first one's room and number, and the last one's place
    for index in range(first, end):
        command, value, _ = pairs[index]
        if command in _MOVES:
            moved, opening = True, end
        elif command not in _LANDMARKS:
            movie = movie or command in MOVIE
        elif command == "md":
            if dealt and not adds_to_deal(value):
                return min(opening, index)
            dealt, opening = True, end
        elif command in ("sv", "ah"):
            if (command == "sv" or board_named(value)) and since.setdefault(command, index) < index:
                opening = min(opening, index)
        elif command == "pn":
            if opening == end and (moved or command in since):
                opening = index
            # Names straight after a numbered `qx` are how a board with no deal is written.
            if since.setdefault(command, index) < opening == bookmark_at == index - 1:
                return opening
        elif command == "qx":
            opening = min(opening, index)
            if (numbered := BOOKMARK.match(value)) and not (movie and PAGE_MARK.match(value)):
                mark = numbered[0].lower().strip(", ")
                bookmark, bookmark_at = bookmark or mark, index
                if since.setdefault(command, index) < opening:
                    if mark != bookmark:
                        return opening
                elif not dealt:
                    opening = end
        elif command in ("vg", "rs"):
            opening = min(opening, index)
        elif (command, value) == BREAK and index > first:
            return index
    return end
