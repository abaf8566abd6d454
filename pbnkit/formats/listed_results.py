"""The results that a vugraph gives only in its list, because the operator missed those boards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.lin.boards import BOOKMARK
from pbnkit.formats.lin.match import TAG_PLACES, Facts, Vugraph
from pbnkit.formats.summaries import read_summary, summary_of
from pbnkit.model.record import Comment, Record
from pbnkit.model.seats import standard_dealer, standard_vulnerable

_OTHER_ROOM = {"Open": "Closed", "Closed": "Open"}
_LISTED = Comment("", form="rs")  # marks a record that was made here
_AS_TEXT = re.compile(r" ?Vugraph results from board ([0-9]{1,9}): (.*)")


class _List(Struct):
    vugraph: Vugraph
    boards: list[str]  # by `bn`, where the boards have other numbers than their places in the list
    source: str | None
    is_text: bool = False


def is_from_list(record: Record) -> bool:
    return record.comments == (_LISTED,)


def with_lists_as_text(record: Record) -> Record:
    """For PBN and RBN, which have no place for a list of results."""

    def as_text(texts: tuple[Comment, ...]) -> Iterator[Comment]:
        yield from texts
        for listed in _lists_in(texts, None):
            first, results = listed.vugraph.first, ",".join(listed.vugraph.results)
            if not listed.is_text and results.strip(",-"):
                yield Comment(f" Vugraph results from board {first}: {' '.join(results.split())}", form="%")

    return replace(record, header=tuple(as_text(record.header)), trailer=tuple(as_text(record.trailer)))


def _lists_in(texts: tuple[Comment, ...], source: str | None) -> list[_List]:
    vugraph, found = Vugraph(), list[_List]()
    for text in texts:
        if text.form in ("vg", "rs", "pn"):
            vugraph = vugraph.after(text.form, text.text)
        if text.form == "rs":
            found.append(_List(vugraph, [], source))
        elif text.form == "%" and (line := _AS_TEXT.fullmatch(text.text)):
            found.append(_List(Vugraph(first=int(line[1])).after("rs", line[2]), [], source, is_text=True))
        elif found and text.form == "pn" and vugraph.results:
            found[-1].vugraph = vugraph
        elif found and text.form == "bn":
            found[-1].boards = [board.strip() for board in text.text.split(",")]
    return found


class ResultLists:
    """The records go through `completed`, which adds one for each result that is only listed."""

    def __init__(self) -> None:
        self.remarks: list[str] = []
        self._lists: list[_List] = []
        self._given = set[object]()
        self._boards = defaultdict[object, dict[tuple[int, str], Record]](dict)  # by segment

    def completed(self, records: Iterable[Record]) -> Iterator[Record]:
        """The additions come last, so that every record keeps its number."""
        for record in records:
            if record.header and (found := _lists_in(record.header, record.source)):
                self._lists += found
                if record.room:  # its event or teams may have been changed since the list was made
                    found[-1].vugraph = replace(found[-1].vugraph, facts=_facts(record))
            if self._lists and self._lists[-1].is_text and record.room and not record.summary:
                record = replace(record, summary=summary_of(record))  # PBN has it only where it differs
            if record.summary or (self._lists and record.room):
                self._note(record)
            if record.trailer:
                self._lists += _lists_in(record.trailer, record.source)
            yield record
        for listed in self._lists:
            yield from self._missing(listed)

    def _note(self, record: Record) -> None:
        marks = (BOOKMARK.match(each.text) for each in record.comments if each.form == "qx")
        number = next((int(mark[2]) for mark in marks if mark), record.number or 0)
        segment, room = _segment(record), record.room or "Open"
        self._given.add((segment, number, room, record.summary))
        dealt = Record(
            board=record.board, dealer=record.dealer, vulnerable=record.vulnerable, deal=record.deal
        )
        self._boards[segment, record.source].setdefault((number, room), dealt)

    def _missing(self, listed: _List) -> Iterator[Record]:
        vugraph, facts = listed.vugraph, listed.vugraph.facts
        match = Record(event=facts.event, teams=facts.teams, scoring=facts.scoring, tags=dict(facts.tags))
        segment = _segment(match)
        boards = self._boards[segment, listed.source]
        numbers = range(vugraph.first, vugraph.first + (len(vugraph.results) + 1) // 2)
        if boards and any(vugraph.results) and not any(number in numbers for number, _ in boards):
            span = f"boards {numbers[0]} to {numbers[-1]}"
            self.remarks.append(f"The list of results is left out: it is for {span}, and the play is not.")
            return
        fits = [
            (segment, number, room, summary) in self._given
            for number, room in boards
            if (summary := vugraph.summary(number, room == "Closed"))
        ]
        if fits and 2 * sum(fits) <= len(fits):
            self.remarks.append("The list of results is left out: it does not fit the boards that are shown.")
            return
        # A pairs event's list may have a second table's results, which make no match.
        is_match = facts.scoring or any(room == "Closed" for _, room in boards)
        for place, number in enumerate(numbers):
            label = listed.boards[place] if place < len(listed.boards) else ""
            for room, other in _OTHER_ROOM.items():
                summary = vugraph.summary(number, room == "Closed")
                if not summary or not summary.strip("-") or (segment, number, room, summary) in self._given:
                    continue
                if listed.is_text and (number, room) in boards:  # RBN keeps no summary that differs
                    continue
                self._given.add((segment, number, room, summary))
                dealt = boards.get((number, other)) or _by_number(label or str(number))
                yield replace(
                    _with_result(match, summary),
                    board=dealt.board,
                    dealer=dealt.dealer,
                    vulnerable=dealt.vulnerable,
                    deal=dealt.deal,
                    room=room if is_match or (vugraph.has_rooms and room == "Open") else None,
                    players=vugraph.players(room == "Closed"),
                    source=listed.source,
                )


def _facts(record: Record) -> Facts:
    tags = tuple((name, record.tags[name]) for name in TAG_PLACES if name in record.tags)
    return Facts(record.event, record.teams, record.scoring, tags)


def _segment(record: Record) -> object:
    return record.event, record.teams, record.tags.get("Stage")


def _by_number(board: str) -> Record:
    number = Record(board=board).number
    if number is None:
        return Record(board=board)
    return Record(board=board, dealer=standard_dealer(number), vulnerable=standard_vulnerable(number))


def _with_result(match: Record, summary: str) -> Record:
    record = replace(match, summary=summary, comments=(_LISTED,))
    if result := read_summary(summary):
        return replace(record, contract=result.contract, declarer=result.declarer, tricks=result.tricks)
    return record
