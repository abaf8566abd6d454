"""Writing the Auction and Play sections."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from operator import add, call
from typing import Any

from pbnkit.formats.pbn.notation import MARKS, index_of
from pbnkit.laws.auction import closing_passes, is_marked
from pbnkit.laws.play import holder, opening_leader, replay_play, tricks_in_deal
from pbnkit.laws.tricks import FROM_COLUMN, FROM_LEADER
from pbnkit.model.lookup import looked_up
from pbnkit.model.record import Comment, Period, Record
from pbnkit.model.seats import Seat

_LETTERS = {kind: letter for letter, kind in MARKS.items()}
_INTO_COLUMNS = [{lead: FROM_COLUMN[first - lead] for lead in range(4)} for first in range(4)]


def comment_text(comment: Comment) -> str:
    """Whole lines end in a line end; a comment in braces can stand anywhere."""
    text = comment.text.replace("\r\n", "\n").replace("\r", "\n")
    if comment.form in ("%", "text"):
        mark = "%" if comment.form == "%" else "% "
    elif comment.form == ";" or "}" in text or "{" in text:
        mark = ";"
    else:
        return "{" + text + "}"
    return "".join([f"{mark}{line}".rstrip() + "\n" for line in text.split("\n")])


class Notes:
    """The notes of one period, numbered, and what is written beside each call or card."""

    def __init__(self, record: Record, period: Period, comments: Iterable[Comment] = ()) -> None:
        self.texts: dict[int, str] = {}
        self.before: dict[int, list[str]] = defaultdict(list)
        self.after: dict[int, list[str]] = defaultdict(list)
        notes = [note for note in record.notes if note.period == period]
        taken = {note.number for note in notes}
        numbers: dict[str, int] = {}
        free = 1
        for note in notes:
            text, number = note.text, note.number
            if note.alert:
                text = f"Alert: {text}" if text else "Alert"
            if text is not None:
                if number is None or self.texts.get(number, text) != text:
                    while free in taken or free in self.texts:
                        free += 1
                    number = numbers.setdefault(text, free)
                self.texts[number] = text
            if number is not None and note.index is not None:
                self.after[note.index].append(f"={number}=")
        for note in notes:
            if note.glyphs and note.index is not None:
                self.after[note.index] += [f"${glyph}" for glyph in sorted(note.glyphs)]
        for comment in comments:
            self.after[comment.index or 0].append(comment_text(comment))
        for mark in record.irregularities:
            if mark.period == period and mark.kind in _LETTERS:
                self.before[mark.index].append("^" + _LETTERS[mark.kind])

    def __bool__(self) -> bool:
        return bool(self.before or self.after)

    def rows(self, words: Sequence[str], indexes: Iterable[int]) -> str:
        """Four to a row. What belongs to no slot comes last, so that no text is lost."""
        cells, before, after = [], self.before, self.after
        for word, index in zip(words, indexes, strict=True):
            if index in after:
                word = _in_a_row([word, *after.pop(index)])
            if index in before:
                marks = before.pop(index)
                cells += [mark for mark in marks if mark == "^S"]
                word = _in_a_row([*(mark for mark in marks if mark != "^S"), word])
            cells.append(word)
        if before or after:
            cells += [mark for marks in before.values() for mark in marks if mark == "^S"]
            left = [text for texts in after.values() for text in texts if text[0] in "{;%"]
            if cells:
                cells[-1] = _in_a_row([cells[-1], *left])
            elif left:
                cells = ["".join([text.removesuffix("\n") + "\n" for text in left])]
        rows = [_in_a_row(cells[start : start + 4]) for start in range(0, len(cells), 4)]
        return "".join([row if row[-1] == "\n" else row + "\n" for row in rows])


def _in_a_row(words: list[str]) -> str:
    """Comments may end a line, and one that starts with % must start one."""
    row = " ".join(words)
    if "\n" not in row:
        return row
    gaps = ["" if word[-1] == "\n" else "\n" if later[0] == "%" else " " for word, later in pairwise(words)]
    return "".join(map(add, words, [*gaps, ""]))


def _four_to_a_row(words: Sequence[str]) -> str:
    each, spare = iter(words), len(words) % 4
    rows = map(" ".join, zip(each, each, each, each))
    return "\n".join([*rows, " ".join(words[-spare:]), ""] if spare else [*rows, ""])


def auction_text(record: Record, notes: Notes | None) -> str:
    calls = record.calls
    rows = notes.rows(calls, range(len(calls))) if notes else _four_to_a_row(calls)
    if "auction" in record.unfinished:
        return rows + "+\n"
    return rows + "*\n" if closing_passes(calls) else rows


def first_leader(record: Record) -> Seat | None:
    """Where no leader is stated, the card itself tells who led it, in turn or not."""
    marked = record.irregularities and is_marked(record, "lead-out-of-turn", 0)
    led = holder(record, record.cards[0]) if record.cards and not (record.leader or marked) else None
    return led or opening_leader(record) or next(iter(record.cards_by_seat), None)


def play_text(record: Record, first: Seat, notes: Notes | None) -> tuple[str, bool]:
    """The tricks in fixed columns from `first`, and whether their order can be read back."""
    cards, play, into_columns = record.cards, replay_play(record, leader=first), _INTO_COLUMNS[first.number]
    leads = list(play.leads)
    while 4 * len(leads) < len(cards) and (seat := holder(record, cards[4 * len(leads)])):
        leads.append(seat.number)
    shown: list[Any] = list(cards) if all(cards) else [card or "-" for card in cards]
    unfinished = "play" in record.unfinished
    if unfinished and not record.cards_by_seat:
        # The + stands for the next card, in the column of the player whose turn it is.
        if len(cards) % 4:
            shown.append("+")
        elif len(cards) == 4 * len(play.winners) < 4 * tricks_in_deal(record):
            leads.append((play.winners[-1] if cards else first).number)
            shown.append("+")
    shown += ["-"] * (-len(shown) % 4)
    played = iter(shown)
    rows = list(map(call, looked_up(into_columns, leads), zip(played, played, played, played)))
    if record.cards_by_seat:
        columns = [record.cards_by_seat.get(seat, ()) for seat in FROM_LEADER[first.number]]
        rows += [tuple(card or "-" for card in row) for row in zip_longest(*columns)]
    if notes:
        indexes = (index_of(leads, first.number, slot) for slot in range(4 * len(rows)))
        text = notes.rows([word for row in rows for word in row], indexes)
    else:
        text = "\n".join([*map(" ".join, rows), ""])
    if unfinished:
        text += "" if any("+" in row for row in rows) else "+\n"
    elif len(rows) != tricks_in_deal(record) or "-" in rows[-1]:
        text += "*\n"
    return text, not play.loses_track
