"""What the results open with: the rankings, a match's swings, or the rubbers."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.rubber import Points
from pbnkit.publish.prose import one_line
from pbnkit.publish.results.tables import (
    Cell,
    Row,
    ShownTable,
    Words,
    cell,
    contract_of,
    figure,
    places,
    table,
)
from pbnkit.publish.results.teams import team_tables
from pbnkit.scoring.sheet import SIDE_NAMES, SIDES, ScoreSheet, SheetBoard, SheetLine, Standing, TeamMatch

SHORT_SIDES = {"NS": "N-S", "EW": "E-W"}
_LARGE_SWING = 430  # 10 IMPs today; in points, since older scales gave fewer


class Anchors(Struct):
    """Where each record is on the page, by its number."""

    boards: dict[int, str]
    plays: dict[int, str]  # of those that can be played through


def summaries(sheet: ScoreSheet, anchors: Anchors) -> list[ShownTable]:
    tables = [*team_tables(sheet), *_rankings(sheet.ranking), *_rubbers(sheet, anchors)]
    for match in sheet.matches:
        swings = _swings(match, sheet.boards, anchors)
        if sheet.teams:  # their table of matches has the results
            tables.append(replace(swings, title=one_line(f"{match.home} v {match.visitors}")))
        else:
            tables += [_scoreboard(match), swings]
    return [each for each in tables or [_scores(sheet, anchors)] if each.rows]


def pair_anchor(index: int) -> str:
    return f"pair-{index + 1}"


def name_of(pair: Standing) -> str:
    return one_line(pair.names or f"Pair {pair.pair}")


def totals(ranking: list[Standing]) -> list[str]:
    """IMPs have decimals only where some pair's need them."""
    number = int if all((pair.imps or 0) % 1 == 0 for pair in ranking) else float
    return [f"{pair.percent:.2f}%" if pair.imps is None else figure(number(pair.imps)) for pair in ranking]


def _rankings(ranking: list[Standing]) -> Iterator[ShownTable]:
    placed, total = places(ranking), totals(ranking)
    for among, group in groupby(enumerate(ranking), lambda entry: entry[1].among):
        rows = []
        for index, pair in group:
            name, number = cell(name_of(pair), link=pair_anchor(index)), pair.names and one_line(pair.pair)
            cells = [cell(placed[index]), name, cell(number), cell(pair.boards), cell(total[index])]
            rows.append(Row(cells))
        columns = [("", "text"), ("Pair", "name"), ("No.", "figure minor"), ("Boards", "figure minor")]
        columns.append(("Score" if pair.imps is None else "IMPs", "figure"))
        yield table("ranking", one_line(among) or "Ranking", columns, rows)


def _scoreboard(match: TeamMatch) -> ShownTable:
    teams = [(match.home, match.home_imps, match.home_vp)]
    teams.append((match.visitors, match.visitors_imps, match.visitors_vp))
    rows = [
        Row([cell(one_line(name)), cell(imps), cell("" if points is None else f"{points:.2f}")])
        for name, imps, points in teams
    ]
    columns = [("Team", "name"), ("IMPs", "figure"), ("VPs", "figure")]
    return table("scoreboard", "Result", columns, rows, f"Over {one_line(match.length)}.")


def _swings(match: TeamMatch, boards: list[SheetBoard], anchors: Anchors) -> ShownTable:
    home, visitors = one_line(match.home), one_line(match.visitors)
    rows = []
    for swing in match.swings:
        rooms = boards[swing.open_record - 1], boards[swing.closed_record - 1]
        played = [
            cell(contract_of(room.own), figure(room.own.score), anchors.plays.get(room.record, ""))
            for room in rooms
            if room.own
        ]
        gain = cell(abs(swing.imps), home if swing.imps > 0 else visitors) if swing.imps else cell("–")
        total = cell(f"{swing.home_imps}–{swing.visitors_imps}")
        scores = [room.own.score for room in rooms if room.own and room.own.score is not None]
        is_large = len(scores) == 2 and abs(scores[0] - scores[1]) >= _LARGE_SWING
        rows.append(Row([_board(rooms[0], anchors), *played, gain, total], marked=is_large))
    columns = [("Board", "text"), ("Open", "text"), ("Closed", "text"), ("Swing", "name")]
    foot = f"Scores are North-South's. {home} sit North-South in the open room, and come first in the total."
    if any(row.marked for row in rows):
        foot += f" Swings of {_LARGE_SWING} points or more are shaded."
    return table("swings", "Swings", [*columns, ("Total", "figure")], rows, foot)


def _rubbers(sheet: ScoreSheet, anchors: Anchors) -> Iterator[ShownTable]:
    if sheet.total and len(sheet.rubbers) > 1:
        rows = [Row([cell(SIDE_NAMES[side]), cell(f"{sheet.total[side]:,}")]) for side in SIDES]
        yield table("scoreboard", "All rubbers", [("Side", "name"), ("Points", "figure")], rows)
    columns = [("Deal", "text"), ("Contract", "name"), ("N-S", "figure"), ("E-W", "figure")]
    for number, rubber in enumerate(sheet.rubbers, 1):
        rows = []
        for board in sheet.boards[rubber.first_record - 1 : rubber.last_record]:
            if (line := board.own) and line.points:
                game = line.game and f"game to {SHORT_SIDES[line.game]}"
                played = cell(contract_of(line), "; ".join(filter(None, [game, line.remark])))
                points = [[Words(text) for text in points_of(line, side)] for side in SIDES]
                rows.append(Row([_board(board, anchors), played, *points]))
        for name, figures in (("Bonus", rubber.bonus), ("Total", rubber.total)):
            rows.append(Row([[], cell(name), *(cell(f"{figures[side]:,}") for side in SIDES)]))
        title = f"Rubber {number}" if rubber.finished else f"Rubber {number} (unfinished)"
        yield table("rubber", title, columns, rows)


def points_of(line: SheetLine, side: str) -> list[str]:
    """What a side writes on a rubber's score pad."""
    own = line.points[side] if line.points else Points()
    return [f"{points} {where}" for points, where in ((own.above, "above"), (own.below, "below")) if points]


def _scores(sheet: ScoreSheet, anchors: Anchors) -> ShownTable:
    """For boards that are neither ranked nor a match."""
    rows = [
        Row([_board(board, anchors), cell(contract_of(line), one_line(board.room)), cell(figure(line.score))])
        for board in sheet.boards
        if (line := board.own) and not (line.unscored or line.repeats)
    ]
    return table("scores", "Scores", [("Board", "text"), ("Contract", "name"), ("N-S", "figure")], rows)


def _board(board: SheetBoard, anchors: Anchors) -> Cell:
    return cell(one_line(board.label), link=anchors.boards[board.record])
