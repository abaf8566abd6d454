"""Reading USEBIO club results: the hand set and the travellers, joined by board number.

The hands come after the travellers, so a file is read whole. One file is one event, and is small.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import BinaryIO

from msgspec.structs import replace

from pbnkit.formats.reader import MOST_FAULTS, Parsed, Span
from pbnkit.formats.table_games import ReadLin, by_deal, usual, usual_game
from pbnkit.formats.usebio.board_values import Stretch
from pbnkit.formats.usebio.damage import damage
from pbnkit.formats.usebio.elements import Element, text_of
from pbnkit.formats.usebio.event import Event, board_number
from pbnkit.formats.usebio.lin_data import PlayedLine, read_table
from pbnkit.formats.usebio.source import Source
from pbnkit.formats.usebio.teams import once_each, team_tables
from pbnkit.formats.usebio.traveller import read_traveller
from pbnkit.formats.usebio.tree import read_tree
from pbnkit.model.finding import Fault, Place
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat, Vulnerable, standard_dealer, standard_vulnerable


class UsebioReader:
    """A stream reader. It is handed the way to read LIN, which is another family's format."""

    def __init__(self, read_lin: ReadLin) -> None:
        self.read_lin = read_lin

    def read(self, stream: BinaryIO, encoding: str | None = None) -> Iterator[Parsed]:
        tree = read_tree(stream, encoding)
        yield from tree.problems
        root = tree.root
        if root is None:
            return
        source = Source(root, tree.text)
        for element, message in islice(_damage(root), MOST_FAULTS):
            yield source.told(element, Fault("syntax", message))
        file = _Results(root, source)
        dealt = {board_number(board) for board in root.iter("BOARD") if board.find("HAND") is not None}
        joined = list(_joined(root, file.event))
        undealt = [board for board, _ in joined if dealt and board_number(board) not in dealt]
        for board in undealt[:1]:
            message = f"The hand set has no board {board_number(board)[:20]}, which has results"
            if len(undealt) > 1:
                message += f"; {len(undealt)} boards are like this"
            yield source.told(board, Fault("unread-tag", message, severity="warning"))
        for board, travellers in joined:
            lines = [line for traveller in travellers for line in traveller.iter("TRAVELLER_LINE")]
            yield from file.records(board, [read_table(line, self.read_lin) for line in once_each(lines)])
        yield from file.rest()


def _damage(root: Element) -> Iterator[tuple[Element, str]]:
    try:
        yield from damage(root)
    except UnicodeError:  # recovery can leave bytes that are no text; that damage is told already
        return


def _joined(root: Element, event: Event) -> Iterator[tuple[Element, list[Element]]]:
    """Each record's board with the hands, if there is one, and its boards with traveller lines."""
    travellers = defaultdict[tuple[Element | None, Element | None, str], list[Element]](list)
    hands: dict[tuple[Element | None, str], Element] = {}
    for board in root.iter("BOARD"):
        if board.find(".//TRAVELLER_LINE") is not None:
            travellers[*event.sitting(board), board_number(board)].append(board)
        if board.find("HAND") is not None:
            scope = next(board.iterancestors("SECTION", "SESSION"), None)
            hands.setdefault((scope, board_number(board)), board)
    sessions = Counter(number for _, number in {(session, number) for session, _, number in travellers})
    dealt = defaultdict[Element, list[list[Element]]](list)
    for (_, _, number), boards in travellers.items():
        scopes: list[Element | None] = [*boards[0].iterancestors("SECTION", "SESSION")]
        if sessions[number] == 1:  # otherwise the event's hand set does not say which session it is for
            scopes.append(None)
        dealt[next((hands[scope, number] for scope in scopes if (scope, number) in hands), boards[0])].append(
            boards
        )
    for board in root.iter("BOARD"):
        if board in dealt:
            yield from ((board, boards) for boards in dealt[board])
        elif board.find("HAND") is not None:
            yield board, []


class _Results:
    """Makes the records of one file."""

    def __init__(self, root: Element, source: Source) -> None:
        self.source = source
        self.event = Event(root)
        ranking = self.event.ranking()
        # These go with the first traveller.
        self.tables = ({"TotalScoreTable": ranking} if ranking else {}) | team_tables(root, self.event)

    def rest(self) -> Iterator[Parsed]:
        """A teams event may have its matches' scores and no traveller."""
        if "MatchTable" in self.tables or "TeamId" in self.tables.get("TotalScoreTable", ("",))[0]:
            event, (tags, rows) = self.event, self._taken_tables()
            facts = Record(event=event.name, site=event.site, date=event.date_of(None), scoring=event.scoring)
            yield Parsed(replace(facts, tags=tags, tables=rows))

    def _taken_tables(self) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
        tables, self.tables = self.tables, {}
        return {name: table[0] for name, table in tables.items()}, {
            n: table[1] for n, table in tables.items()
        }

    def records(self, board: Element, tables: list[PlayedLine]) -> Iterator[Parsed]:
        """One record, unless LIN_DATA shows that the tables did not all hold the same cards."""
        stretch = Stretch(self.source, [board, *(table.line for table in tables)])
        if board.find("HAND") is not None:
            deal, repeated = stretch.deal(board)
            dealt = Record(deal=deal, repeated=repeated)
        else:
            dealt = usual_game(tables)
        for deal_played, places in by_deal(tables, dealt.deal).items():
            played = [tables[place] for place in places]
            if deal_played == dealt.deal:
                yield self._record(board, played, dealt, stretch)
            else:
                own = Stretch(self.source, [board, *(table.line for table in played)])
                yield self._record(board, played, played[0].game, own)

    def _record(self, board: Element, tables: list[PlayedLine], dealt: Record, stretch: Stretch) -> Parsed:
        event, played = self.event, tables[0].line if tables else board
        name = text_of(board, "BOARD_NUMBER")
        number = Record(board=name).number
        if name and not number:
            message = f"BOARD_NUMBER is {name[:20]}, which does not give a dealer or vulnerability"
            stretch.fault(board, "BOARD_NUMBER", "unread-tag", message, "warning")
        dealer = stretch.value(board, "DEALER", Seat) or usual(table.game.dealer for table in tables)
        vulnerable = stretch.value(board, "VULNERABILITY", Vulnerable)
        vulnerable = vulnerable or usual(table.game.vulnerable for table in tables)
        for table in tables:
            if table.game.dealer not in (None, dealer) or table.game.vulnerable not in (None, vulnerable):
                table.warn(
                    "This LIN_DATA has another dealer or vulnerability than its board, whose own count"
                )
        tags, rows = self._taken_tables() if tables else ({}, {})
        tags = event.tags(played) | tags if tables else {}
        record = Record(
            event=event.name,
            site=event.site,
            date=event.date_of(played),
            board=name,
            dealer=dealer or (standard_dealer(number) if number else None),
            vulnerable=vulnerable or (standard_vulnerable(number) if number else None),
            deal=dealt.deal,
            repeated=dealt.repeated,
            scoring=event.scoring,
            results=read_traveller(tables, event, stretch),
            tags=tags,
            tables=rows,
        )
        places = {("results", index): stretch.span(table.line, "SCORE") for index, table in enumerate(tables)}
        places["deal", 0] = stretch.span(board, "BOARD_NUMBER")
        line, column = self.source.position(stretch.start)
        return Parsed(
            record, stretch.faults[:MOST_FAULTS], line, stretch.text, column, partial(_locate, places)
        )


def _locate(places: dict[Place, Span], _: Parsed, at: Place) -> Span:
    return places.get(at, places["deal", 0])
