"""Where each line of the results stands, and the words that scorecards and travellers share."""

import re
from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.outcome import table_record
from pbnkit.model.record import Record
from pbnkit.publish.prose import one_line
from pbnkit.publish.results.summaries import (
    SHORT_SIDES,
    Anchors,
    name_of,
    pair_anchor,
    points_of,
)
from pbnkit.publish.results.tables import (
    Words,
    figure,
)
from pbnkit.scoring.duplicate import board_key
from pbnkit.scoring.sheet import ScoreSheet, SheetBoard, SheetLine
from pbnkit.scoring.standings import Scorecard

_BIG_SWING = 12  # IMPs, which are shaded as a top is


class PlayedTable(Struct):
    """A line that can be played through."""

    anchor: str
    line_anchor: str
    record: Record
    other_room: str = ""  # its anchor, in a match


class _Place(Struct):
    """Where a line stands."""

    board: SheetBoard
    anchor: str
    par: int | None


class Layout:
    """Lines are told apart by identity, since two tables may have the very same result."""

    def __init__(self, sheet: ScoreSheet, records: list[Record], cards: list[Scorecard]) -> None:
        self.sheet, self.records, self.cards = sheet, records, cards
        same = defaultdict[object, list[SheetBoard]](list)
        for board, record in zip(sheet.boards, records, strict=True):
            if not board.counted:
                continue
            alone = sheet.rubbers or record.results or not (record.deal or record.board)
            same[board.record if alone else board_key(record)].append(board)
        self.groups = dict(zip(_anchors([group[0].label for group in same.values()]), same.values()))
        boards = {board.record: anchor for anchor, group in self.groups.items() for board in group}
        self.anchors = Anchors(boards, {})
        self.places: dict[int, _Place] = {}
        self.played: dict[int, PlayedTable] = {}
        for anchor, group in self.groups.items():
            lines = [(board, line) for board in group for line in board.counted]
            for number, (board, line) in enumerate(lines, 1):
                par = records[board.record - 1].par
                self.places[id(line)] = _Place(board, f"{anchor}-{number}", par.score if par else None)
                if game := _game_of(records[board.record - 1], board, line):
                    self.played[id(line)] = PlayedTable(f"{anchor}-{number}-play", f"{anchor}-{number}", game)
                    if line is board.own:
                        self.anchors.plays[board.record] = self.played[id(line)].anchor
            rooms = [self.played[id(board.own)] for board in group if id(board.own) in self.played]
            if sheet.matches and len(rooms) == 2:
                rooms[0].other_room, rooms[1].other_room = rooms[1].anchor, rooms[0].anchor
        is_one_event = not any(team.event for team in sheet.teams)
        self.team_names: dict[str | None, str] = {
            each.team: each.called for each in sheet.teams if is_one_event
        }
        self.has_fractions = any((line.imps or 0) % 1 for board in sheet.boards for line in board.lines)
        self.seated = {
            (id(outing.line), outing.side): index
            for index, card in enumerate(cards)
            for outing in card.outings
        }

    def pair(self, line: SheetLine, side: str) -> Words:
        index = self.seated.get((id(line), side))
        if index is not None:
            return Words(name_of(self.cards[index].standing), pair_anchor(index), SHORT_SIDES[side])
        result = line.result
        number, names = (result.ns, result.ns_names) if side == "NS" else (result.ew, result.ew_names)
        unnamed = number and f"{'Team' if self.sheet.teams else 'Pair'} {number}"
        return Words(one_line(names or self.team_names.get(number) or unnamed), label=SHORT_SIDES[side])

    def worth(self, line: SheetLine, side: str) -> Words:
        if not line.worths:
            return Words(", ".join(points_of(line, side)))
        worth = line.worths[side == "EW"]
        if line.imps is None:
            return Words(f"{worth:.1f}", worth=worth / 50 - 1)
        shown = float(worth) if self.has_fractions else worth
        return Words(figure(shown), worth=max(-1, min(1, worth / _BIG_SWING)))

    def unit(self) -> tuple[str, str]:
        if self.sheet.compare == "matchpoints":
            return "%", "figure percent"
        if self.sheet.rubbers:
            return "Points", "figure"
        return ("IMPs", "figure imps") if self.sheet.compare else ("% or IMPs", "figure")


def _anchors(labels: list[str]) -> list[str]:
    """`board-8` is the first board 8. One that has only its place in the file, `#8`, gives way to it."""
    anchors, seen = [""] * len(labels), Counter[str]()
    for place, label in sorted(enumerate(labels), key=lambda each: each[1].startswith("#")):
        name = "board-" + ".".join(re.findall("[a-z0-9]+", label.lower()))[:40]
        seen[name] += 1
        anchors[place] = name if seen[name] == 1 else f"{name}_{seen[name]}"
    return anchors


def _game_of(record: Record, board: SheetBoard, line: SheetLine) -> Record | None:
    """A record's own auction stands under its traveller, so only its play needs a view."""
    if line is board.own:
        return replace(record, results=()) if record.cards else None
    return table_record(record, line.result) if line.result.calls or line.result.cards else None


def against_par(score: int | None, par: int | None, side: str) -> str:
    if score is None or par is None:
        return ""
    return figure(score - par if side == "NS" else score + par)


def ruling_of(line: SheetLine) -> str:
    return (
        "unscored" if line.unscored else one_line(line.result.adjusted and f"ruling: {line.result.adjusted}")
    )
