"""The duplicate score sheet: each result, and how it compares with the other tables."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from pbnkit.laws.duplicate import north_south_score
from pbnkit.laws.imps import imps
from pbnkit.laws.outcome import own_result
from pbnkit.model.record import Record, Result, Teams
from pbnkit.scoring.entries import is_only_traveller, lacking

_AVERAGES = {"": 50.0, "=": 50.0, "+": 60.0, "-": 40.0}
_AWARD = re.compile(r"(?i)\s*(?:A(?:VE?|VG)?([-+=]?)|([0-9]{1,3}(?:\.[0-9]+)?) *%?)\s*")
_IMPS_FOR_AVERAGE_PLUS = 3  # Law 12C2(b)


class Line(Struct):
    """One table's result. Scores, IMPs and matchpoints are North-South's."""

    result: Result
    score: int | None = None
    unscored: str | None = None
    award: tuple[float, float] | None = None  # a director's percentages for North-South and East-West
    imps: float | None = None
    matchpoints: int | None = None
    percent: float | None = None

    @property
    def award_imps(self) -> tuple[float, float]:
        ns, ew = (_IMPS_FOR_AVERAGE_PLUS * ((share > 50) - (share < 50)) for share in self.award or (50, 50))
        return ns, ew


class Board(Struct):
    number: int
    board: str | None
    room: str | None
    teams: Teams | None
    own: Line | None  # None where the record is only a traveller
    traveller: list[Line]
    carry_over: tuple[str | None, str | None]  # the home team's and the visitors'


class Sheet(Struct):
    boards: list[Board]
    compare: str | None
    fields: list[list[Line]]  # the lines that are set against each other
    pairs: list[tuple[Board, Board]]  # the open and closed rooms of a match


def duplicate_sheet(records: Iterable[Record], compare: str | None) -> Sheet:
    """With no method given, matches are compared by IMPs and travellers as their file says."""
    boards, tables, by_imps = [], defaultdict[object, list[Board]](list), False
    for number, record in enumerate(records, 1):
        own = None if is_only_traveller(record) else _line(own_result(record), record, record.adjusted)
        traveller = [_line(result, record, bool(result.adjusted)) for result in record.results]
        carry_over = record.tags.get("HomeCarryOver"), record.tags.get("VisitCarryOver")
        boards.append(Board(number, record.board, record.room, record.teams, own, traveller, carry_over))
        if own and (record.deal or record.board):
            tables[record.number or record.board, record.deal or record.event].append(boards[-1])
        by_imps |= bool(traveller) and bool(re.search("(?i)imp|butler", record.scoring or ""))
    pairs = [pair for same in tables.values() for pair in _rooms(same)]
    if compare is None:
        compare = "imps" if pairs or by_imps else "matchpoints" if any(b.traveller for b in boards) else None
    fields = [[board.own for board in same if board.own] for same in tables.values()]
    fields += [board.traveller for board in boards if board.traveller]
    most = max((sum(line.unscored is None for line in field) for field in fields), default=0)
    for field in fields if compare else ():
        _by_imps(field) if compare == "imps" else _by_matchpoints(field, most)
    return Sheet(boards, compare, fields, pairs)


def _line(result: Result, record: Record, adjusted: bool) -> Line:
    """The score is worked out, unless the file's own was adjusted or is all that there is."""
    score = north_south_score(result.contract, result.declarer, record.vulnerable, result.tricks)
    if result.score is not None and (adjusted or score is None):
        return Line(result, result.score)
    if award := _award(result.adjusted):
        return Line(result, award=award)
    if result.adjusted:
        return Line(result, unscored=f"the adjusted score {result.adjusted} cannot be read")
    return Line(
        result, score, None if score is not None else lacking(result) or "the vulnerability is not known"
    )


def _award(text: str | None) -> tuple[float, float] | None:
    """`60%/40%`, `A+/A-`, or North-South's share alone."""
    matches = [_AWARD.fullmatch(part) for part in (text or "").split("/")]
    shares = [float(match[2]) if match[2] else _AVERAGES[match[1]] for match in matches if match]
    if len(shares) != len(matches) or len(shares) > 2 or max(shares) > 100:
        return None
    return shares[0], shares[1] if len(shares) == 2 else 100 - shares[0]


def _rooms(tables: list[Board]) -> list[tuple[Board, Board]]:
    matches = defaultdict[Teams | None, dict[str, Board]](dict)
    for table in tables:
        matches[table.teams].setdefault((table.room or "").lower(), table)
    return [
        (rooms["open"], rooms["closed"]) for rooms in matches.values() if {"open", "closed"} <= rooms.keys()
    ]


def _by_imps(field: list[Line]) -> None:
    scores = Counter(line.score for line in field if line.score is not None)
    for line in field:
        if line.award:
            line.imps = line.award_imps[0]
        elif line.score is not None and (others := scores.total() - 1):
            total = sum(imps(line.score - score) * count for score, count in scores.items())
            line.imps = total / others if total % others else total // others


def _by_matchpoints(field: list[Line], most: int) -> None:
    """Neuberg's formula scales a board that has fewer results up to the one that has most."""
    scores = sorted(line.score for line in field if line.score is not None)
    for line in field:
        if line.award:
            line.percent = line.award[0]
        elif line.score is not None and len(scores) > 1:
            line.matchpoints = bisect_left(scores, line.score) + bisect_right(scores, line.score) - 1
            line.percent = 100 * ((line.matchpoints + 1) * most / len(scores) - 1) / (2 * most - 2)
