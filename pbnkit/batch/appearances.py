"""The tables at which one player sat, each with its score and what that was worth."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from pbnkit.formats.listed_results import ResultLists
from pbnkit.laws.outcome import final_tricks, table_record
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import Record, Result
from pbnkit.model.seats import Seat
from pbnkit.model.wording import counted, folded, in_a_list, printable
from pbnkit.scoring.duplicate import Scorer
from pbnkit.scoring.names import each_player
from pbnkit.scoring.review import ReviewedBoard
from pbnkit.scoring.sheet import SheetBoard, SheetLine

_MOST_NAMED = 5
_STATED = re.compile(r"(?i)(NS|EW)?\s*([-+]?[0-9]{1,5}(?:[.,][0-9]{1,9})?)")


class Appearance(NamedTuple):
    board: ReviewedBoard  # not yet judged
    table: Record


class Sitter(NamedTuple):
    name: str
    side: str
    seat: Seat | None  # a traveller may name only the pair


class Appearances:
    """Every record is scored, since the other tables give the comparison. Only the player's are kept."""

    def __init__(self, typed: Sequence[str]) -> None:
        self._typed = {_plain(name): name for name in typed}
        self._met: dict[str, str] = {}  # every name, by its plain form
        self._kept: dict[int, Record] = {}
        self.player = ""
        self.remarks: list[str] = []

    def among(self, records: Iterable[Record]) -> list[Appearance]:
        sheet = Scorer(None, None).sheet(self._passing(ResultLists().completed(records)))
        names = dict.fromkeys(map(self._meant, self._typed))
        self.player = " / ".join(self._met[name] for name in names)
        found, both_ways, repeated = [], 0, 0
        for place, record in self._kept.items():
            for table, line, sitters in _tables(record, sheet.boards[place], set(names)):
                if len({sitter.side for sitter in sitters}) > 1:
                    both_ways += 1
                elif line.repeats:
                    repeated += 1
                elif table.calls or table.contract or line.score is not None or line.worths:
                    found.append(Appearance(_board(place + 1, table, line, sitters), table))
        if not (found or both_ways):
            self.remarks.append("None of that player's boards has an auction or a result.")
        if both_ways:
            self.remarks.append(f"Left out: {counted(both_ways, 'board')} with that name on both sides.")
        if repeated:
            self.remarks.append(f"Counted once: {counted(repeated, 'board')} that another input repeats.")
        return found

    def _passing(self, records: Iterable[Record]) -> Iterator[Record]:
        for place, record in enumerate(records):
            sitters = chain(_sitters(record), *map(_sitters, record.results))
            for name in {sitter.name for sitter in sitters}:
                plain = _plain(name)
                self._met[plain] = min(name, self._met.get(plain, name))
                if any(part in plain for part in self._typed):
                    self._kept[place] = record
            yield record

    def _meant(self, typed: str) -> str:
        """A whole name, or whole words of just one name. Anything less might be somebody else."""
        if typed in self._met:
            return typed
        within = sorted(name for name in self._met if typed in name)
        by_words = [name for name in within if re.search(rf"(?<!\w){re.escape(typed)}(?!\w)", name)]
        if len(by_words) == 1:
            return by_words[0]
        problem = f"{'several players are' if by_words else 'no player is'} called {self._typed[typed]!r}"
        if not self._met:
            raise PbnkitError(f"{problem}: these records name nobody", argument="player")
        near = by_words or within or get_close_matches(typed[:80], self._met, _MOST_NAMED, 0.6)
        near = near or get_close_matches(typed[:80], self._met, _MOST_NAMED, 0)
        names = in_a_list([printable(self._met[name]) for name in near[:_MOST_NAMED]], "or")
        raise PbnkitError(f"{problem}; did you mean {names}?", argument="player")


def _plain(name: str) -> str:
    return " ".join(folded(name).split())


def _sitters(table: Record | Result) -> list[Sitter]:
    seated = [Sitter(name, seat.side, seat) for seat, name in table.players.items() if name.strip()]
    if seated or isinstance(table, Record):
        return seated
    pairs = ("NS", table.ns_names), ("EW", table.ew_names)
    return [Sitter(name, side, None) for side, names in pairs for name in each_player(names)]


def _tables(
    record: Record, scored: SheetBoard, names: set[str]
) -> Iterator[tuple[Record, SheetLine, list[Sitter]]]:
    """A traveller takes in the record's own table, so that one has the worth of its line there."""

    def theirs(table: Record | Result) -> list[Sitter]:
        return [sitter for sitter in _sitters(table) if _plain(sitter.name) in names]

    if (own := scored.own) and (sitters := theirs(record)):
        if same := [line for line in scored.traveller if line.worths and line.score == own.score is not None]:
            own = replace(same[0], repeats=own.repeats)
        yield replace(record, source=None), own, sitters
        return
    for line in scored.traveller:
        if sitters := theirs(line.result):
            table = table_record(record, line.result)
            lead = (line.result.lead,) if line.result.lead else ()
            yield replace(table, cards=table.cards or lead), line, sitters


def _board(number: int, table: Record, line: SheetLine, sitters: list[Sitter]) -> ReviewedBoard:
    side = sitters[0].side
    percent, imps = _stated(table, "ScorePercentage", side, 100), _stated(table, "ScoreIMP", side, 0)
    if percent is None and imps is None and line.worths:
        worth = round(line.worths[side == "EW"], 2)
        percent, imps = (worth, None) if line.imps is None else (None, worth)
    return ReviewedBoard(
        record=number,
        board=table.board,
        event=table.event,
        date=table.date,
        side=side,
        seats=tuple(sitter.seat for sitter in sitters if sitter.seat),
        contract=table.contract,
        declarer=table.declarer,
        tricks=final_tricks(table),
        score=line.score_for(side),
        percent=percent,
        imps=imps,
    )


def _stated(table: Record, tag: str, side: str, both: int) -> float | None:
    """A figure with no side is declarer's. The two sides' figures add up to `both`."""
    figures = {
        whose.upper() or (table.declarer and table.declarer.side): float(figure.replace(",", "."))
        for whose, figure in _STATED.findall(table.tags.get(tag, ""))
    }
    if side in figures:
        return figures[side]
    other = figures.get("EW" if side == "NS" else "NS")
    return None if other is None else round(both - other, 2)
