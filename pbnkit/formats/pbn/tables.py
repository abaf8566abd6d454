"""Travellers, double-dummy tables and par: to and from their tags."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from pbnkit.formats.cells import Readers, Table, TableRow, column_names, quoted, rows_and_lines, rows_of
from pbnkit.formats.pbn.values import (
    TRICKS,
    net_score,
    read_contract,
    read_score,
    read_seat,
    read_tricks,
    says_passed_out,
)
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.cards import STRAINS, Card, Strain
from pbnkit.model.fields import trusted
from pbnkit.model.frozen import FrozenDict
from pbnkit.model.lazy_pattern import lazy_pattern
from pbnkit.model.lookup import Remembered
from pbnkit.model.record import DoubleDummy, Par, Result
from pbnkit.model.seats import SEATS, Seat

_MOST_TABLES = 20_000  # past this, a row counts once whatever its Multiplicity
_SHARE = "(?:[0-9.]+ *%|A(?:VE?|VG|VERAGE)? *[-+=]?)"
_AWARD = lazy_pattern(f"(?i){_SHARE}(?: */ *{_SHARE})?")
_ARTIFICIAL = "artificial"  # what a caret says of a score
# A written traveller's columns, and the field of a result that each holds.
_COLUMNS = {"PairId_NS": "ns", "PairId_EW": "ew", "Contract": "contract", "Declarer": "declarer"}
_COLUMNS |= {"Result": "tricks", "Lead": "lead", "Score_NS": "score", "Adjusted": "adjusted"}
_COLUMNS |= {"Names_NS": "ns_names", "Names_EW": "ew_names"}
_SEAT_ORDER = [Seat(letter) for letter in "NSEW"]
_STRAIN_ORDER = [STRAINS[4], *STRAINS[:4]]
_DIGIT_PLACES = [5 * seat.number + strain.number for seat in _SEAT_ORDER for strain in _STRAIN_ORDER]
_DIGITS = {digit: int(digit, 16) for digit in "0123456789abcdABCD"} | {"F": None}
_HONEST_LOW_COUNTS = frozenset(range(2, 7))
_result: type[Result] = trusted(Result)
_par: type[Par] = trusted(Par)


def _or_award(read: Callable[[str], object]) -> Callable[[str], object]:
    """Programs put a director's award, or a pass-out, in any of the result's columns."""
    return Remembered(
        lambda cell: _AWARD.fullmatch(cell.lstrip("^")) or says_passed_out(cell) or read(cell.lstrip("^"))
    ).__getitem__


def _read_bid_contract(cell: str) -> Contract:
    """A bare strain is only for an end position."""
    contract = read_contract(cell)
    if contract.strain and not contract.level:
        raise ValueError(cell)
    return contract


def _read_count(cell: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,2}", cell):
        raise ValueError(cell)
    return int(cell)


_TRICKS = _or_award(lambda cell: read_tricks(cell, None, None, 13))
_SCORE = _or_award(lambda cell: read_score(cell, Seat.N))
READERS: dict[str, Readers] = {
    "ScoreTable": {
        "contract": _or_award(_read_bid_contract),
        "declarer": _or_award(read_seat),
        "result": _TRICKS,
        "lead": Remembered(lambda cell: says_passed_out(cell) or Card(cell)).__getitem__,
        "score_ns": _SCORE,
        "score_ew": _SCORE,
        "multiplicity": _read_count,
    },
    "OptimumResultTable": {
        "declarer": Seat,
        "denomination": Strain,
        "suit": Strain,
        "result": _TRICKS,
        "tricks": _TRICKS,
    },
}


@lru_cache(maxsize=2048)
def _maybe(read: Callable[..., Any], text: str | None, *known: Any) -> Any:
    """A cell that cannot be read is unknown; the table's own text still has it."""
    try:
        return read(text, *known) if text else None
    except ValueError:
        return None


def read_traveller(columns: str, rows: Sequence[str]) -> tuple[Result, ...]:
    """A result for each row. A row that stands for several tables is repeated."""
    return tuple(map(_result_in, traveller_cells(columns, rows)))


def traveller_cells(columns: str, rows: Sequence[str]) -> list[TableRow]:
    """The row of each result."""
    return [row for row, _ in traveller_lines(columns, rows)]


def traveller_lines(columns: str, rows: Sequence[str]) -> list[tuple[TableRow, int]]:
    """The row of each result, and the line that it starts on."""
    found: list[tuple[TableRow, int]] = []
    for row, line in zip(*rows_and_lines(columns, rows, READERS["ScoreTable"])):
        if row.cells or not row.miscount:
            copies = int(row.cells.get("multiplicity", 1)) if len(found) < _MOST_TABLES else 1
            found += [(row, line)] * copies
    return found


def _result_in(row: TableRow) -> Result:
    cell = row.cells.get
    scores = cell("score_ns", ""), cell("score_ew", "")
    contract, declarer, tricks, mark = _outcome(
        cell("contract", ""), cell("declarer", ""), cell("result", "")
    )
    if contract is None and any(map(says_passed_out, scores)):
        contract, declarer, tricks = PASSED_OUT, None, None
    score, award = _score_and_award(*scores)
    if not award and ((mark and not score) or (score is None and contract is None)):
        shares = [cell(name, "").lstrip("^") for name in ("percentage_ns", "percentage_ew")]
        score, award = None, _award(*[share.rstrip("%") + "%" if share else "" for share in shares]) or mark
    return _result(
        ns=cell("pairid_ns") or cell("teamid_ns"),
        ew=cell("pairid_ew") or cell("teamid_ew"),
        ns_names=cell("names_ns"),
        ew_names=cell("names_ew"),
        contract=contract,
        declarer=declarer,
        lead=_maybe(Card, cell("lead")),
        tricks=tricks,
        score=score,
        adjusted=cell("adjusted") or award or None,
    )


@lru_cache(maxsize=4096)
def _outcome(*cells: str) -> tuple[Contract | None, Seat | None, int | None, str]:
    """What the cells for contract, declarer and result say, and any director's award among them."""
    mark = next(filter(_AWARD.fullmatch, [cell.lstrip("^") for cell in cells]), "")
    contract, result = _maybe(read_contract, cells[0]), cells[2].lstrip("^")
    if contract is PASSED_OUT or (contract is None and says_passed_out(result)):
        return PASSED_OUT, None, None, mark
    declarer = _maybe(read_seat, cells[1])
    return contract, declarer, _maybe(read_tricks, result, contract, declarer, 13), mark


def _own_scores(north_south: str, east_west: str) -> tuple[int | None, int | None]:
    """North-South's figure, and East-West's own."""
    against = _maybe(read_score, east_west.lstrip("^"), Seat.E)
    return _maybe(read_score, north_south.lstrip("^"), Seat.N), against and -against


def _is_artificial(cells: Iterable[str]) -> bool:
    return any(cell.startswith("^") for cell in cells)


def scores_disagree(cells: Mapping[str, str]) -> bool:
    """Only a director's score, which has a caret, may differ between the sides."""
    if "score_ew" not in cells or "score_ns" not in cells:
        return False
    north_south, east_west = _own_scores(*(texts := (cells["score_ns"], cells["score_ew"])))
    return net_score(north_south or 0, east_west or 0) is None and not _is_artificial(texts)


@lru_cache(maxsize=1024)
def _score_and_award(*cells: str) -> tuple[int | None, str]:
    """Of the cells for North-South's score and East-West's."""
    north_south, east_west = _own_scores(*cells)
    texts = [cell.lstrip("^") for cell in cells]
    award = _award(*[text if _AWARD.fullmatch(text) else "" for text in texts])
    if north_south is None and east_west is None:
        return None, award
    score = net_score(north_south or 0, east_west or 0)
    if not _is_artificial(cells):
        return north_south if score is None else score, award
    if north_south is None or east_west is None or north_south == -east_west:
        return score, _ARTIFICIAL
    return north_south, f"NS {north_south}/EW {east_west}"


def _award(north_south: str, east_west: str) -> str:
    """One cell may hold both shares. East-West's alone follows a slash, as in `/A+`."""
    if "/" in north_south + east_west or not east_west:
        return north_south or east_west
    return f"{north_south}/{east_west}"


def is_usual_traveller(table: Table, results: Sequence[Result]) -> bool:
    """Whether writing these results would give this very text."""
    return _COLUMNS.keys() >= set(column_names(table[0])) and table == traveller_table(results)


def traveller_table(results: Sequence[Result]) -> Table:
    columns = {name: [getattr(result, field) for result in results] for name, field in _COLUMNS.items()}
    cells = {
        name: list(map(_cell, values))
        for name, values in columns.items()
        if name == "Contract" or any(value is not None for value in values)
    }
    widths = {name: max(map(len, column)) for name, column in cells.items()}
    rows = zip(*([cell.rjust(widths[name]) for cell in column] for name, column in cells.items()))
    return ";".join(f"{name}\\{width}R" for name, width in widths.items()), tuple(map(" ".join, rows))


def _cell(value: object) -> str:
    text = "-" if value is None else " ".join(str(value).split())
    return text if re.fullmatch(r"[-\w]+", text) else quoted(text)


def read_double_dummy(tags: Mapping[str, str], tables: Mapping[str, Sequence[str]]) -> DoubleDummy:
    counts: list[int | None] = [None] * 20  # five strains for each seat
    if len(digits := tags.get("DoubleDummyTricks", "")) == 20 and _DIGITS.keys() >= set(digits):
        for place, digit in zip(_DIGIT_PLACES, digits):
            counts[place] = _DIGITS[digit]
    if lines := tables.get(name := "OptimumResultTable"):
        for place, tricks in filter(None, map(_count_in, rows_of(tags.get(name, ""), lines, READERS[name]))):
            counts[place] = tricks
    if _hides_low_counts(counts):
        counts = [tricks if tricks and tricks > 6 else None for tricks in counts]
    each = iter(counts)
    return {seat: row for seat, row in zip(SEATS, map(_by_strain, each, each, each, each, each)) if row}


@lru_cache(maxsize=1024)
def _count_in(row: TableRow) -> tuple[int, int] | None:
    """Its place among the twenty, and its tricks."""
    cell = row.cells.get
    seat, strain = _maybe(Seat, cell("declarer")), _maybe(Strain, cell("denomination") or cell("suit"))
    tricks = TRICKS.get(cell("result") or cell("tricks") or "")
    return (5 * seat.number + strain.number, tricks) if seat and strain and tricks is not None else None


@lru_cache(maxsize=16)  # partners mostly take the same tricks
def _by_strain(*counts: int | None) -> Mapping[Strain, int]:
    return FrozenDict({strain: tricks for strain, tricks in zip(STRAINS, counts) if tricks is not None})


def _hides_low_counts(counts: Sequence[int | None]) -> bool:
    """Some programs write 0 or 1 for any count below seven, which leaves tricks that nobody wins."""
    if not _HONEST_LOW_COUNTS.isdisjoint(counts) or set(counts) - {None} == {0, 13}:
        return False
    opponents = [*counts[5:], *counts[:5]]
    return any(own in (0, 1) and other is not None and other < 10 for own, other in zip(counts, opponents))


def double_dummy_table(table: DoubleDummy) -> Table:
    rows = [
        _count_row(seat, strain, own[strain])
        for seat in _SEAT_ORDER
        if (own := table.get(seat))
        for strain in _STRAIN_ORDER
        if strain in own
    ]
    return "Declarer;Denomination\\2R;Result\\2R", tuple(rows)


@cache
def _count_row(seat: Seat, strain: Strain, tricks: int) -> str:
    return f"{seat} {strain:>2} {tricks:2}"


def read_par(tags: Mapping[str, str]) -> Par | None:
    score = _maybe(read_score, tags.get("OptimumScore", "").strip(), None)
    contracts = tuple(filter(None, map(str.strip, tags.get("ParContract", "").split(";"))))
    return None if score is None else _par(score, contracts)
