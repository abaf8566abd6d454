"""An event's results as people are shown them: summaries, scorecards and boards that lead to each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.outcome import table_record
from pbnkit.model.message import Message
from pbnkit.model.record import Note, Record, Result
from pbnkit.model.seats import Vulnerable
from pbnkit.publish.prose import day_in_words, joined, one_line
from pbnkit.publish.results.summaries import (
    SHORT_SIDES,
    Anchors,
    name_of,
    pair_anchor,
    points_of,
    summaries,
    totals,
)
from pbnkit.publish.results.tables import (
    Row,
    ShownTable,
    Words,
    cell,
    contract_of,
    figure,
    places,
    table,
)
from pbnkit.publish.view import BoardView, Grid, view_of
from pbnkit.scoring.duplicate import board_key
from pbnkit.scoring.pairs import Outing
from pbnkit.scoring.sheet import SIDES, ScoreSheet, SheetBoard, SheetLine
from pbnkit.scoring.standings import Scorecard

_METHODS = {"matchpoints": "Matchpoints", "imps": "IMPs", "butler": "Butler IMPs"}
_GAMES = {"rubber": "Rubber bridge", "auction1922": "Auction Bridge"}
_OTHER = {"NS": "EW", "EW": "NS"}
_BIG_SWING = 12  # IMPs, which are shaded as a top is


class BoardLink(Struct):
    anchor: str
    label: str
    sitting: str  # where the boards are of more than one


class ShownBoard(Struct):
    tables: list[BoardView]  # one for each record; the first gives the diagram
    makeable: Grid
    par: str
    traveller: ShownTable


class ShownPair(Struct):
    anchor: str
    name: str
    total: str
    about: str
    scorecard: ShownTable


class PlayedTable(Struct):
    """A line that can be played through."""

    anchor: str
    line_anchor: str
    record: Record
    other_room: str = ""  # its anchor, in a match


class Results(Struct):
    title: str
    occasion: str
    summaries: list[ShownTable]
    pairs: list[ShownPair]
    index: list[BoardLink]
    boards: Iterable[ShownBoard]  # one for each of `index`, made as it is needed
    remarks: list[str]
    played: list[PlayedTable]


class _Place(Struct):
    """Where a line stands."""

    board: SheetBoard
    anchor: str
    par: int | None


def as_shown(record: Record) -> Record:
    """Without the analysis and commentary, which take most of a record's memory."""
    return replace(record, header=(), card_tricks=(), comments=(), trailer=(), tables={})


def results_of(sheet: ScoreSheet, records: list[Record], cards: list[Scorecard], title: str) -> Results:
    """`records` are those that the sheet was made from."""
    layout = _Layout(sheet, _with_games_won(sheet, records) if sheet.rubbers else records, cards)
    events = _distinct([record.event for record in records])
    title = one_line(title) or (events[0] if len(events) == 1 else "Results")
    days = _distinct([day_in_words(record.date) for record in records])
    facts = [events, _distinct([record.site for record in records]), days]
    shared = [values[0] for values in facts if len(values) == 1 and values[0] != title]
    method = "Cross-IMPs" if sheet.compare == "imps" and sheet.ranking else _METHODS.get(sheet.compare or "")
    occasion = joined(*shared, _GAMES.get(sheet.scoring) or method)
    # Advice on options is for the director, and not for the players.
    remarks = [one_line(Message(remark).advising_only(())) for remark in sheet.remarks]
    front = summaries(sheet, layout.anchors)
    played = list(layout.played.values())
    return Results(title, occasion, front, layout.pairs(), layout.index(), layout.boards(), remarks, played)


def _with_games_won(sheet: ScoreSheet, records: list[Record]) -> list[Record]:
    """In a rubber, a side is vulnerable once it has a game. Auction Bridge has no vulnerability."""
    marked = []
    for rubber in sheet.rubbers:
        games = set[str]()
        for board in sheet.boards[rubber.first_record - 1 : rubber.last_record]:
            sides = Vulnerable("All" if len(games) == 2 else "".join(games) or "None")
            marked.append(
                replace(records[board.record - 1], vulnerable=sides if sheet.scoring == "rubber" else None)
            )
            if board.own and board.own.game:
                games.add(board.own.game)
    return marked


class _Layout:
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

    def pairs(self) -> list[ShownPair]:
        columns = [("Bd", "text"), ("Contract", "text"), ("Lead", "text lead"), ("Score", "figure")]
        columns += [("v par", "figure par"), self._unit()]
        ranking, shown = self.sheet.ranking, []
        for index, (card, place, total) in enumerate(zip(self.cards, places(ranking), totals(ranking))):
            pair = card.standing
            outings = sorted(card.outings, key=lambda outing: self.places[id(outing.line)].board.record)
            scorecard = table("scorecard", "", columns, list(self._rounds(outings)))
            about = joined(f"Place {place}", pair.among, pair.names and pair.pair and f"Pair {pair.pair}")
            total += "" if pair.imps is None else " IMPs"
            shown.append(ShownPair(pair_anchor(index), name_of(pair), total, about, scorecard))
        return shown

    def _rounds(self, outings: list[Outing]) -> Iterator[Row]:
        """The opponents are named once, over the boards played against them."""
        last = None
        for outing in outings:
            opponents = self._pair(outing.line, _OTHER[outing.side])
            heading = replace(
                opponents, label=SHORT_SIDES[outing.side] + (" against" if opponents.text else "")
            )
            yield replace(self._outing(outing), heading=None if heading == last else heading)
            last = heading

    def _outing(self, outing: Outing) -> Row:
        line, side, place = outing.line, outing.side, self.places[id(outing.line)]
        lead = line.result.lead
        played = cell(contract_of(line) or "–", _ruling(line), place.anchor)
        score = line.score_for(side)
        figures = [cell(figure(score)), cell(_against_par(score, place.par, side)), [self._worth(line, side)]]
        return Row(
            [
                cell(one_line(place.board.label), link=place.anchor),
                played,
                cell(lead and lead.pretty),
                *figures,
            ]
        )

    def index(self) -> list[BoardLink]:
        sittings = _sittings(self.records)
        return [
            BoardLink(anchor, one_line(first.label), sittings[first.record - 1])
            for anchor, (first, *_) in self.groups.items()
        ]

    def boards(self) -> Iterator[ShownBoard]:
        for group in self.groups.values():
            records = [self.records[board.record - 1] for board in group]
            views = [view_of(replace(record, cards=(), notes=_on_calls(record))) for record in records]
            # The traveller names the players, who differ from table to table.
            first = views[0] = replace(views[0], seats=[replace(seat, player="") for seat in views[0].seats])
            par = "" if self.sheet.rubbers else joined(first.par_score, first.par_contracts)
            traveller = self._traveller([line for board in group for line in board.counted])
            yield ShownBoard(views, _makeable(first), par, traveller)

    def _traveller(self, lines: list[SheetLine]) -> ShownTable:
        lines = [line for line in lines if line.result != Result()]  # a bare hand record has no line
        if not self.sheet.matches:
            lines = sorted(lines, key=lambda line: (line.score is None, -(line.score or 0)))
        columns = [("Pairs", "name"), ("Contract", "text"), ("N-S", "figure score"), ("v par", "figure par")]
        columns += [("MPs", "figure mps"), self._unit()]
        datum = next((f"Datum: N-S {figure(line.datum)}" for line in lines if line.datum is not None), "")
        return table("traveller", "", columns, [self._line(line) for line in lines], datum)

    def _line(self, line: SheetLine) -> Row:
        place = self.places[id(line)]
        pairs = [self._pair(line, side) for side in SIDES]
        game, under = self.played.get(id(line)), joined(place.board.room, _lead(line), _ruling(line))
        played = (
            cell(contract_of(line) or "–", under, game.anchor) if game else cell(contract_of(line), under)
        )
        matchpoints = [*map(Words, line.both_matchpoints)]
        scores = [cell(figure(line.score)), cell(_against_par(line.score, place.par, "NS"))]
        return Row(
            [pairs, played, *scores, matchpoints, [self._worth(line, side) for side in SIDES]], place.anchor
        )

    def _pair(self, line: SheetLine, side: str) -> Words:
        index = self.seated.get((id(line), side))
        if index is not None:
            return Words(name_of(self.cards[index].standing), pair_anchor(index), SHORT_SIDES[side])
        result = line.result
        number, names = (result.ns, result.ns_names) if side == "NS" else (result.ew, result.ew_names)
        unnamed = number and f"{'Team' if self.sheet.teams else 'Pair'} {number}"
        return Words(one_line(names or self.team_names.get(number) or unnamed), label=SHORT_SIDES[side])

    def _worth(self, line: SheetLine, side: str) -> Words:
        if not line.worths:
            return Words(", ".join(points_of(line, side)))
        worth = line.worths[side == "EW"]
        if line.imps is None:
            return Words(f"{worth:.1f}", worth=worth / 50 - 1)
        shown = float(worth) if self.has_fractions else worth
        return Words(figure(shown), worth=max(-1, min(1, worth / _BIG_SWING)))

    def _unit(self) -> tuple[str, str]:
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


def _against_par(score: int | None, par: int | None, side: str) -> str:
    if score is None or par is None:
        return ""
    return figure(score - par if side == "NS" else score + par)


def _on_calls(record: Record) -> tuple[Note, ...]:
    return tuple(note for note in record.notes if note.period == "auction")


def _lead(line: SheetLine) -> str:
    return f"{line.result.lead.pretty} led" if line.result.lead else ""


def _ruling(line: SheetLine) -> str:
    return (
        "unscored" if line.unscored else one_line(line.result.adjusted and f"ruling: {line.result.adjusted}")
    )


def _makeable(board: BoardView) -> Grid:
    """The highest level that each seat makes in each strain."""

    def level(tricks: str) -> str:
        if not tricks.isdigit():
            return tricks
        return str(int(tricks) - 6) if int(tricks) > 6 else "–"

    return [[level(text) for text in row] for row in board.double_dummy]


def _distinct(texts: list[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, texts))))


def _sittings(records: list[Record]) -> list[str]:
    """For each record, what tells its session from the others'."""
    facts = [[record.event for record in records], [day_in_words(each.date) or None for each in records]]
    for tag in ("Session", "Section"):
        facts.append([record.tags.get(tag) and f"{tag} {record.tags[tag]}" for record in records])
    telling = [values for values in facts if len(_distinct(values)) > 1]
    return [joined(*(values[index] for values in telling)) for index in range(len(records))]
