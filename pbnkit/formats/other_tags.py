"""A record's `tags`, which keep PBN's names in every format, and how they turn with the board."""

import re
from collections.abc import Mapping

from pbnkit.formats.cells import column_names, rewritten_cells
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat

# The PBN tags that are read into a field of another name.
FIELD_OF_TAG = {
    "Result": "tricks",
    "Auction": "calls",
    "Play": "cards",
    "Note": "notes",
    "ScoreTable": "results",
    "OptimumResultTable": "double_dummy",
    "DoubleDummyTricks": "double_dummy",
    "OptimumScore": "par",
    "ParContract": "par",
    "CalledCards": "called_cards",
    "PartialHands": "partial",
    "VugraphResult": "summary",
}
# The standard's other tags. None has text under it.
SUPPLEMENTAL = frozenset(
    """Annotator AnnotatorNA Application BidSystemEW BidSystemNS Competition DealId Description EastNA
    EastType EventDate EventSponsor FrenchMP Generator Hidden Mode NorthNA NorthType PairEW PairNS Round
    ScoreIMP ScoreMP ScorePercentage ScoreRubber ScoreRubberHistory Section SouthNA SouthType Stage Table
    Termination Time TimeCall TimeCard TimeControl UTCDate UTCTime WestNA WestType""".split()
)
_WORD = "North|East|South|West"
_IN_NAME = rf"^(?:{_WORD})(?=[A-Z])|(?<=[a-z])(?:NS|EW)$"
_IN_COLUMN = rf"(?i)(?<=_)(?:NS|EW|{_WORD})\b"
_IN_CELL = rf"(?i)\b(?:N-?S|E-?W|{_WORD}|[NESW])\b"
_SEAT_COLUMNS = ("declarer", "direction", "player")
_DOUBLE_DUMMY_ORDER = "NSEW"


def tags_for(field: str) -> list[str]:
    """Those that this field of a record may have been read from."""
    return [*(name for name, held in FIELD_OF_TAG.items() if held == field), field.title().replace("_", "")]


def turned_tags(record: Record, turns: int) -> dict[str, str]:
    """Such as NorthType, PairNS, ScoreIMP and a table's columns."""
    tags = {}
    for name, value in record.tags.items():
        if name in ("Hidden", "AuctionTimeTable", "PlayTimeTable") and re.fullmatch("[NESW, ]*", value):
            value = _moved("[NESW]", value, turns)
        elif name in record.tables or name.endswith("Table"):
            value = _moved(_IN_COLUMN, value, turns)
        elif name == "DoubleDummyTricks" and len(value) == 20:
            starts = [5 * _DOUBLE_DUMMY_ORDER.index(Seat(seat).after(-turns)) for seat in _DOUBLE_DUMMY_ORDER]
            value = "".join(value[start : start + 5] for start in starts)
        elif name.startswith(("Score", "OptimumScore", "Par")):
            value = _moved(r"\b(?:NS|EW)\b", value, turns)
        tags[name if name in record.tables else _moved(_IN_NAME, name, turns)] = value
    return tags


def turned_tables(record: Record, turns: int) -> Mapping[str, tuple[str, ...]]:
    """A side's figures move with the name of their column, so only cells that name a seat change."""

    def cell(column: str, text: str) -> str:
        return _moved(_IN_CELL, text, turns) if column.lower() in _SEAT_COLUMNS else text

    tables = {}
    for name, lines in record.tables.items():
        heading = record.tags.get(name, "")
        columns, rows = column_names(heading), list(rewritten_cells(heading, lines, cell))
        if name == "OptimumResultTable" and all(len(row.split()) == len(columns) for row in rows):
            rows.sort(key=lambda row: _DOUBLE_DUMMY_ORDER.find(row.lstrip()[:1]))  # some programs count rows
        tables[name] = tuple(rows)
    return tables


def _moved(pattern: str, text: str, turns: int) -> str:
    """Each seat or side that the pattern finds, in the spelling that it had."""

    def spelt(match: re.Match[str]) -> str:
        new = Seat(match[0][0]).after(turns)
        return {1: str(new), 2: new.side, 3: "-".join(new.side)}.get(len(match[0]), new.word)

    return re.sub(pattern, spelt, text)
