"""Each board of the results, with its traveller."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.model.record import Note, Record, Result
from pbnkit.publish.prose import day_in_words, joined, one_line
from pbnkit.publish.results.layout import Layout, against_par, ruling_of
from pbnkit.publish.results.tables import (
    Row,
    ShownTable,
    Words,
    cell,
    contract_of,
    figure,
    table,
)
from pbnkit.publish.view import BoardView, Grid, view_of
from pbnkit.scoring.sheet import SIDES, SheetLine


class BoardLink(Struct):
    anchor: str
    label: str
    sitting: str  # where the boards are of more than one


class ShownBoard(Struct):
    tables: list[BoardView]  # one for each record; the first gives the diagram
    makeable: Grid
    par: str
    traveller: ShownTable


def board_links(layout: Layout) -> list[BoardLink]:
    sittings = _sittings(layout.records)
    return [
        BoardLink(anchor, one_line(first.label), sittings[first.record - 1])
        for anchor, (first, *_) in layout.groups.items()
    ]


def shown_boards(layout: Layout) -> Iterator[ShownBoard]:
    for group in layout.groups.values():
        records = [layout.records[board.record - 1] for board in group]
        views = [view_of(replace(record, cards=(), notes=_on_calls(record))) for record in records]
        # The traveller names the players, who differ from table to table.
        first = views[0] = replace(views[0], seats=[replace(seat, player="") for seat in views[0].seats])
        par = "" if layout.sheet.rubbers else joined(first.par_score, first.par_contracts)
        traveller = _traveller(layout, [line for board in group for line in board.counted])
        yield ShownBoard(views, _makeable(first), par, traveller)


def _traveller(layout: Layout, lines: list[SheetLine]) -> ShownTable:
    lines = [line for line in lines if line.result != Result()]  # a bare hand record has no line
    if not layout.sheet.matches:
        lines = sorted(lines, key=lambda line: (line.score is None, -(line.score or 0)))
    columns = [("Pairs", "name"), ("Contract", "text"), ("N-S", "figure score"), ("v par", "figure par")]
    columns += [("MPs", "figure mps"), layout.unit()]
    datum = next((f"Datum: N-S {figure(line.datum)}" for line in lines if line.datum is not None), "")
    return table("traveller", "", columns, [_line(layout, line) for line in lines], datum)


def _line(layout: Layout, line: SheetLine) -> Row:
    place = layout.places[id(line)]
    pairs = [layout.pair(line, side) for side in SIDES]
    game, under = layout.played.get(id(line)), joined(place.board.room, _lead(line), ruling_of(line))
    played = cell(contract_of(line) or "–", under, game.anchor) if game else cell(contract_of(line), under)
    matchpoints = [*map(Words, line.both_matchpoints)]
    scores = [cell(figure(line.score)), cell(against_par(line.score, place.par, "NS"))]
    return Row(
        [pairs, played, *scores, matchpoints, [layout.worth(line, side) for side in SIDES]], place.anchor
    )


def _on_calls(record: Record) -> tuple[Note, ...]:
    return tuple(note for note in record.notes if note.period == "auction")


def _lead(line: SheetLine) -> str:
    return f"{line.result.lead.pretty} led" if line.result.lead else ""


def _makeable(board: BoardView) -> Grid:
    """The highest level that each seat makes in each strain."""

    def level(tricks: str) -> str:
        if not tricks.isdigit():
            return tricks
        return str(int(tricks) - 6) if int(tricks) > 6 else "–"

    return [[level(text) for text in row] for row in board.double_dummy]


def _sittings(records: list[Record]) -> list[str]:
    """For each record, what tells its session from the others'."""
    facts = [[record.event for record in records], [day_in_words(each.date) or None for each in records]]
    for tag in ("Session", "Section"):
        facts.append([record.tags.get(tag) and f"{tag} {record.tags[tag]}" for record in records])
    telling = [values for values in facts if len(distinct(values)) > 1]
    return [joined(*(values[index] for values in telling)) for index in range(len(records))]


def distinct(texts: list[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, texts))))
