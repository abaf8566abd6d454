"""An event's results as people are shown them: summaries, scorecards and boards that lead to each other."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.model.message import Message
from pbnkit.model.record import Record
from pbnkit.model.seats import Vulnerable
from pbnkit.publish.prose import day_in_words, joined, one_line
from pbnkit.publish.results.boards import BoardLink, ShownBoard, board_links, distinct, shown_boards
from pbnkit.publish.results.layout import Layout, PlayedTable
from pbnkit.publish.results.scorecards import ShownPair, scorecards
from pbnkit.publish.results.summaries import (
    summaries,
)
from pbnkit.publish.results.tables import (
    ShownTable,
)
from pbnkit.scoring.sheet import ScoreSheet
from pbnkit.scoring.standings import Scorecard

_METHODS = {"matchpoints": "Matchpoints", "imps": "IMPs", "butler": "Butler IMPs"}
_GAMES = {"rubber": "Rubber bridge", "auction1922": "Auction Bridge"}


class Results(Struct):
    title: str
    occasion: str
    summaries: list[ShownTable]
    pairs: list[ShownPair]
    index: list[BoardLink]
    boards: Iterable[ShownBoard]  # one for each of `index`, made as it is needed
    remarks: list[str]
    played: list[PlayedTable]


def as_shown(record: Record) -> Record:
    """Without the analysis and commentary, which take most of a record's memory."""
    return replace(record, header=(), card_tricks=(), comments=(), trailer=(), tables={})


def results_of(sheet: ScoreSheet, records: list[Record], cards: list[Scorecard], title: str) -> Results:
    """`records` are those that the sheet was made from."""
    layout = Layout(sheet, _with_games_won(sheet, records) if sheet.rubbers else records, cards)
    events = distinct([record.event for record in records])
    title = one_line(title) or (events[0] if len(events) == 1 else "Results")
    days = distinct([day_in_words(record.date) for record in records])
    facts = [events, distinct([record.site for record in records]), days]
    shared = [values[0] for values in facts if len(values) == 1 and values[0] != title]
    method = "Cross-IMPs" if sheet.compare == "imps" and sheet.ranking else _METHODS.get(sheet.compare or "")
    occasion = joined(*shared, _GAMES.get(sheet.scoring) or method)
    # Advice on options is for the director, and not for the players.
    remarks = [one_line(Message(remark).advising_only(())) for remark in sheet.remarks]
    front = summaries(sheet, layout.anchors)
    index, boards, played = board_links(layout), shown_boards(layout), list(layout.played.values())
    return Results(title, occasion, front, scorecards(layout), index, boards, remarks, played)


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
