"""Tables of plain text and links, which the page and the sheet lay out."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.model.wording import signed
from pbnkit.publish.prose import brief
from pbnkit.scoring.sheet import SheetLine, Standing, TeamStanding


class Words(Struct, frozen=True):
    """One line of a cell."""

    text: str
    link: str = ""  # the anchor that it leads to
    label: str = ""  # stands before it, such as N-S
    soft: bool = False
    worth: float | None = None  # from -1 for a bottom to 1 for a top


Cell = list[Words]


class Row(Struct):
    cells: list[Cell]
    anchor: str = ""
    heading: Words | None = None  # stands over this row and those that follow
    marked: bool = False


class ShownTable(Struct):
    kind: str
    title: str
    heads: list[str]
    aligns: list[str]  # name, text or figure, and then any word that a phone's layout goes by
    rows: list[Row]
    foot: str = ""


def table(
    kind: str, title: str, columns: list[tuple[str, str]], rows: list[Row], foot: str = ""
) -> ShownTable:
    """With only the columns that hold something."""
    kept = [n for n in range(len(columns)) if any(words.text for row in rows for words in row.cells[n])]
    rows = [replace(row, cells=[row.cells[n] for n in kept]) for row in rows]
    return ShownTable(kind, title, [columns[n][0] for n in kept], [columns[n][1] for n in kept], rows, foot)


def cell(text: object, under: str = "", link: str = "") -> Cell:
    first = Words("" if text is None else str(text), link)
    return [first, Words(under, soft=True)] if under else [first]


def places(ranking: Sequence[Standing | TeamStanding]) -> list[str]:
    """`3=` is a place that is shared."""
    sharing = Counter((row.among, row.rank) for row in ranking)
    return [f"{row.rank}=" if sharing[row.among, row.rank] > 1 else str(row.rank) for row in ranking]


def figure(value: float | None) -> str:
    return signed(value).replace("-", "−")


def contract_of(line: SheetLine) -> str:
    return brief(line.result.contract, line.result.declarer, line.result.tricks)
