"""Rows become records again: one for each row, or one for all the lines of a traveller."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.reader import Chunk, Parsed, Span
from pbnkit.formats.table_games import ReadLin, TableGame, by_deal, usual_game, with_game
from pbnkit.formats.tables.headers import DOUBLE_DUMMY, HANDS, Header
from pbnkit.formats.tables.outcomes import outcome_in, points
from pbnkit.formats.tables.preamble import Preamble
from pbnkit.formats.tables.rows import Cells, Row
from pbnkit.formats.typed_results import count_of_tricks
from pbnkit.formats.written_hands import deal_of, dotted_cards
from pbnkit.laws.duplicate import board_score
from pbnkit.laws.outcome import settled
from pbnkit.model.calls import Call
from pbnkit.model.cards import Card, Strain
from pbnkit.model.deal import Deal
from pbnkit.model.fields import amended
from pbnkit.model.finding import Place
from pbnkit.model.frozen import FrozenDict
from pbnkit.model.lookup import Remembered
from pbnkit.model.record import Par, Record, Result, Teams
from pbnkit.model.seats import SEAT_WORDS, SEATS, Seat, Vulnerable, standard_dealer, standard_vulnerable

# pandas writes a list as Python shows it, with brackets and quotes.
_WORD = re.compile(r"""[^\s,'"\[\]]+""")
_CALLS = Remembered(Call)
_CARDS = Remembered(lambda word: None if word in ("?", "None") else Card(word))
_BLANK = Record()
_SIDES = {"00": Vulnerable.NONE, "10": Vulnerable.NS, "01": Vulnerable.EW, "11": Vulnerable.ALL}


class Batch(Struct):
    """A chunk's context: the rows of each of its records, and what the whole table says."""

    header: Header
    groups: list[list[Row]]
    preamble: Preamble
    signs: frozenset[str] = frozenset()
    is_first: bool = False  # the first record takes the file's own ranking


class TableReader:
    """It is handed the way to read LIN, in which BBO Extractor keeps each table's game."""

    def __init__(self, read_lin: ReadLin) -> None:
        self.read_lin = read_lin

    def parse(self, chunk: Chunk) -> Iterator[Parsed]:
        batch: Batch = chunk.context
        for rows in batch.groups:
            lines = [Cells(batch.header, row) for row in rows]
            games = [self._game(cells) for cells in lines]
            is_first = batch.is_first and rows is batch.groups[0]
            board = _board(lines[0], usual_game(games), batch.preamble, is_first)
            if batch.header.by_line:
                yield from _travellers(board, lines, games, batch)
            else:
                yield _parsed(_own_table(board, lines[0], _line(lines[0], games[0], batch)), lines)

    def _game(self, cells: Cells) -> TableGame:
        game = TableGame("LIN")
        game.read(cells.known("lin"), self.read_lin)
        return game


def _board(cells: Cells, game: Record, preamble: Preamble, is_first: bool) -> Record:
    """What is the same at every table."""
    text, header = cells.text, cells.header
    name = text("board") or text("number") or cells.row.board or game.board
    deal, repeated = deal_of(
        [cells.value(hand, dotted_cards, "a hand such as AQ72.AK3.A943.92") for hand in HANDS]
    )
    if deal == Deal():
        stated = cells.value("deal", Deal.parse, "a deal such as N:AQ72.AK3.A943.92 ...")
        dealt, repeated = stated or game.deal, {} if stated else dict(game.repeated)
    else:
        dealt = deal
    # People leave out what the board's number says. pbnkit leaves a cell empty only where it does not know.
    number = amended(_BLANK, board=name).number
    follows = number and not (header.is_ours and "vulnerable" in header.places)
    dealer = cells.value("dealer", Seat, "N, E, S or W") or game.dealer
    if number and not (dealer or cells.known("dealer") or (header.is_ours and "dealer" in header.places)):
        dealer = standard_dealer(number)
    vulnerable = _vulnerable(cells, number) or game.vulnerable
    if number and follows and not (vulnerable or cells.known("vulnerable")):
        vulnerable = standard_vulnerable(number)
    par = cells.value("par", points, "a score")
    tags = {tag: value for tag in ("Session", "Section") if (value := text(tag.lower()))}
    if "lin" in header.places:
        tags.pop("Section", None)  # BBO scores its sections as one field
    return Record(
        event=text("event") or preamble.event,
        site=text("site"),
        date=text("date") or (text("day") or "")[:10].replace("-", ".") or preamble.date,
        board=name,
        dealer=dealer,
        vulnerable=vulnerable,
        deal=dealt,
        repeated=repeated,
        scoring=text("scoring") or preamble.scoring,
        double_dummy=_double_dummy(cells),
        par=None if par is None else Par(par),
        source=text("source"),
        tags=tags | preamble.tags(is_first),
        tables=preamble.tables(is_first),
    )


def _vulnerable(cells: Cells, number: int | None) -> Vulnerable | None:
    """pandas takes `None` for a missing value, and writes an empty cell."""
    if cells.text("vulnerable") == "-":
        return Vulnerable.NONE
    if cells.known("vulnerable"):
        return cells.value("vulnerable", Vulnerable, "None, NS, EW or All")
    if "ns_vulnerable" in cells.header.places:
        return _SIDES.get(f"{cells.text('ns_vulnerable')}{cells.text('ew_vulnerable')}")
    if not (cells.header.is_ours and "vulnerable" in cells.header.places):
        return None
    if number and standard_vulnerable(number) is Vulnerable.NONE:
        return Vulnerable.NONE
    if cells.known("score"):
        cells.fault(
            "vulnerable", "it is empty, perhaps because pandas dropped a None", "unread-tag", "warning"
        )
    return None


def _double_dummy(cells: Cells) -> dict[Seat, dict[Strain, int]]:
    table: dict[Seat, dict[Strain, int]] = {}
    for column in filter(cells.header.places.__contains__, DOUBLE_DUMMY):
        seat, strain = DOUBLE_DUMMY[column]
        if (tricks := cells.value(column, count_of_tricks, "a number of tricks")) is not None:
            table.setdefault(seat, {})[strain] = tricks
    return table


def _moves(cells: Cells, column: str, known: Remembered[Call] | Remembered[Card | None]) -> list[object]:
    """As far as they can be read."""
    moves: list[object] = []
    for word in _WORD.findall(cells.text(column) or ""):
        try:
            moves.append(known[word])
        except ValueError:
            cells.fault(column, f"{word[:40]} is not a {column.removesuffix('s')}")
            break
    return moves


def _line(cells: Cells, game: TableGame, batch: Batch) -> Result:
    text, preamble = cells.text, batch.preamble
    players = {seat: name for seat, word in zip(SEATS, SEAT_WORDS, strict=True) if (name := text(word))}
    pairs: dict[str, str | None] = {}
    for side in ("ns", "ew") if cells.header.by_line else ():
        pairs[side] = number = preamble.number(text(side))
        seated = " & ".join(players[seat] for seat in SEATS if seat in players and seat.side == side.upper())
        pairs[f"{side}_names"] = text(f"{side}_names") or seated or preamble.names(number, side.upper())
    moves = {"calls": tuple(_moves(cells, "calls", _CALLS)), "cards": tuple(_moves(cells, "cards", _CARDS))}
    line = with_game(amended(outcome_in(cells, batch.signs), **pairs, **moves), game)
    for fault in game.faults:
        cells.fault("lin", fault.message, fault.code, fault.severity)
    return amended(line, players=FrozenDict(players)) if players else line


def _own_table(board: Record, cells: Cells, line: Result) -> Record:
    home, visitors = cells.text("home"), cells.text("visitors")
    return settled(
        amended(
            board,
            room=cells.text("room"),
            teams=Teams(home, visitors) if home or visitors else None,
            players=line.players,
            calls=line.calls,
            cards=line.cards or ((line.lead,) if line.lead else ()),
            notes=line.notes,
            comments=line.comments,
            contract=line.contract,
            declarer=line.declarer,
            tricks=line.tricks,
            # A table has a score wherever one can be worked out, so only another is a statement.
            score=None if line.score == board_score(board, line) else line.score,
            tags=FrozenDict(board.tags, Adjusted=line.adjusted) if line.adjusted else board.tags,
        )
    )


def _travellers(board: Record, lines: list[Cells], games: list[TableGame], batch: Batch) -> Iterator[Parsed]:
    for deal, places in by_deal(games, board.deal).items():
        if not places:
            continue
        results = [_line(lines[place], games[place], batch) for place in places]
        traveller = tuple(result for result in results if result != Result())
        own_lines = [lines[place] for place in places]
        # Each row has faults at its own line, since a traveller's rows need not be together.
        yield from (Parsed(None, c.faults, c.row.line, c.row.text) for c in own_lines[1:] if c.faults)
        yield _parsed(replace(board, deal=deal, results=traveller), own_lines)


def _parsed(record: Record, lines: list[Cells]) -> Parsed:
    rows = [cells.row for cells in lines]
    if any(above.line + above.text.count("\n") + 1 != row.line for above, row in pairwise(rows)):
        lines, rows = lines[:1], rows[:1]
    text = "\n".join(row.text for row in rows)
    return Parsed(record, lines[0].faults, rows[0].line, text, locate=partial(_locate, lines))


def _locate(lines: list[Cells], _: Parsed, at: Place) -> Span:
    field, index = at
    if field != "results" or index >= len(lines):
        return lines[0].span(HANDS[0] if field == "deal" else field)
    above = sum(len(cells.row.text) + 1 for cells in lines[:index])
    start, end = lines[index].span("score")
    return above + start, above + end
