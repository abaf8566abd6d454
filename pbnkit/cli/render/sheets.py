"""Score sheets as text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from pbnkit.cli.render.arguments import with_flags
from pbnkit.cli.render.tables import coloured, columns
from pbnkit.model.seats import Vulnerable
from pbnkit.model.wording import signed
from pbnkit.publish.prose import brief, one_line
from pbnkit.publish.results.teams import team_tables
from pbnkit.scoring.sheet import SIDE_NAMES, ScoreSheet, SheetBoard, SheetLine, Standing, TeamMatch

_HEADS = ["Board", "Room", "N-S", "E-W", "Contract", "By"]


def sheet_text(sheet: ScoreSheet) -> str:
    if not sheet.boards:
        return "There are no records to score."
    lines = list(_rubbers(sheet, sheet.total) if sheet.total else _duplicate(sheet))
    if sheet.remarks:
        lines += ["", *(one_line(with_flags(remark)) for remark in sheet.remarks)]
    return coloured("\n".join(lines).lstrip("\n"))


def line_text(line: SheetLine, vulnerable: Vulnerable | None) -> str:
    words = line.in_words
    if line.result.declarer and vulnerable:
        words += ", vulnerable" if vulnerable.covers(line.result.declarer) else ", not vulnerable"
    if line.points:
        for side, points in line.points.items():
            words += f"\n{SIDE_NAMES[side] + ':':<13}{points.below} below the line, {points.above} above"
            if line.game == side:
                words += "; game"
    elif line.score:
        words += f": {abs(line.score)} to {SIDE_NAMES['NS' if line.score > 0 else 'EW']}"
    else:
        words += ": 0"
    return coloured(words)


def _lines(boards: list[SheetBoard]) -> Iterator[tuple[list[str], SheetLine]]:
    """Each line, with its cells under `_HEADS`. A board's name heads only its first."""
    for board in boards:
        if all(line.unscored for line in board.counted):
            continue  # it is counted at the foot
        heading = [board.label, board.room]
        for line in board.counted:
            result = line.result
            played = brief(result.contract, None, result.tricks)
            yield [*map(one_line, [*heading, result.ns, result.ew]), played, result.declarer or ""], line
            heading = [None, None]


def _figure(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)


def _remark(line: SheetLine) -> str:
    if line.listed:
        return "from the list of results"
    return one_line(f"unscored: {line.unscored}" if line.unscored else line.result.adjusted or line.remark)


def _duplicate(sheet: ScoreSheet) -> Iterator[str]:
    rows = [[*_HEADS, "N-S score", "Datum", "IMPs", "MPs", "%", ""]]
    for cells, line in _lines(sheet.boards):
        cells += map(signed, (line.score, line.datum, line.imps))
        rows.append([*cells, _figure(line.matchpoints, "d"), _figure(line.percent, ".1f"), _remark(line)])
    if len(rows) > 1:
        yield from columns(rows, "r-rr--rrrrr")
    for match in sheet.matches:
        yield from _match(match, sheet.boards)
    for among, pairs in groupby(sheet.ranking, lambda pair: one_line(pair.among)):
        yield f"\n{among}" if among else ""
        yield from _ranking(list(pairs))
    for shown in team_tables(sheet):
        texts = [[each[0].text for each in row.cells] for row in shown.rows]
        aligns = "".join("r" if align.startswith("figure") else "-" for align in shown.aligns)
        yield from [f"\n{shown.title}", *columns([shown.heads, *texts], aligns)]


def _match(match: TeamMatch, boards: list[SheetBoard]) -> Iterator[str]:
    home, visitors = one_line(match.home), one_line(match.visitors)
    rows = [["Board", home, visitors, "Total"]]
    for swing in match.swings:
        gains = [str(gain) if gain > 0 else "·" for gain in (swing.imps, -swing.imps)]
        label = one_line(boards[swing.open_record - 1].label)
        rows.append([label, *gains, f"{swing.home_imps}-{swing.visitors_imps}"])
    yield from ["", *columns(rows, "rrrr")]
    yield f"\n{home} {match.home_imps}, {visitors} {match.visitors_imps} (IMPs over {one_line(match.length)})"
    if match.home_vp is not None:
        yield f"{home} {match.home_vp:.2f}, {visitors} {match.visitors_vp:.2f} (victory points)"


def _ranking(pairs: list[Standing]) -> Iterable[str]:
    sharing = Counter(pair.rank for pair in pairs)
    rows = [["Rank", "Pair", "Names", "Boards", "%", "IMPs"]]
    for pair in pairs:
        rank = f"{pair.rank}=" if sharing[pair.rank] > 1 else f"{pair.rank} "
        totals = _figure(pair.percent, ".2f"), _figure(pair.imps, "+.2f")
        rows.append([rank, one_line(pair.pair), one_line(pair.names), str(pair.boards), *totals])
    return columns(rows, "rr-rrr")


def _rubbers(sheet: ScoreSheet, total: Mapping[str, int]) -> Iterator[str]:
    for number, rubber in enumerate(sheet.rubbers, 1):
        rows = [[*_HEADS, "N-S below", "above", "E-W below", "above", ""]]
        for cells, line in _lines(sheet.boards[rubber.first_record - 1 : rubber.last_record]):
            figures = ["", "", "", ""]
            if line.points:
                figures = [
                    str(part or "·") for own in line.points.values() for part in (own.below, own.above)
                ]
            game = line.game and f"game to {SIDE_NAMES[line.game]}"
            rows.append([*cells, *figures, "; ".join(filter(None, [game, _remark(line)]))])
        yield f"Rubber {number}" if rubber.finished else f"Rubber {number} (unfinished)"
        yield from columns(rows, "r-rr--rrrr")
        yield f"Bonus: {_both(rubber.bonus)}\nTotal: {_both(rubber.total)}\n"
    yield f"All rubbers: {_both(total)}"


def _both(points: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {points[side]:,}" for side, name in SIDE_NAMES.items())
