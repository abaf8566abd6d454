"""The viewer: one page that reads without its script, which adds stepping and the quiz."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.outcome import table_record
from pbnkit.model.record import Record
from pbnkit.publish.markup import drawings, drawn, joined_markup
from pbnkit.publish.movie_article import movie_article
from pbnkit.publish.movies.cues import begins_movie, has_pauses, is_movie
from pbnkit.publish.movies.projector import Projector
from pbnkit.publish.page_writer import PageWriter
from pbnkit.publish.prose import joined, one_line
from pbnkit.publish.templating import Attributes, macro, page
from pbnkit.publish.turns import ShownTrick
from pbnkit.publish.view import BoardView, whole_view

_WORD = re.compile("[a-z0-9]+")
_MOST_SETS = 100  # whose making is told at the foot of the page


class Article(Struct):
    event: str = ""
    occasion: str = ""
    name: str = ""  # for links, such as board-5-open
    attributes: Attributes = ()  # of its element, for the style and the script
    markup: Markup | None = None  # within its element
    made: str = ""
    title: str = ""  # of a movie
    reel: Record | None = None  # of a movie, whose pages depend on the records before it
    tables: dict[int, "Article"] = {}  # the lines of its traveller that can be played through, by number


class HtmlWriter(PageWriter[Article]):
    def piece(self, record: Record) -> Article:
        self.lose_unshown(replace(record, results=()) if record.results else record)  # all of them are shown
        reel = record if has_pauses(record) else None
        if is_movie(record):
            if not (record.double_dummy or record.results):
                return Article(reel=record)
            reel, record = record, replace(record, header=(), comments=(), trailer=())
        tables = {
            number: board_article(_table_view(record, number))
            for number, line in enumerate(record.results, 1)
            if line.calls or line.cards
        }
        return board_article(whole_view(record, self.style.scored), reel, tables)

    def document(self, pieces: Iterable[Article]) -> Iterator[str]:
        articles = _with_movies(pieces)
        first = list(islice(articles, 1))
        own_title = first[0].event or first[0].title if first else ""
        title = one_line(self.style.title) or own_title or "Hand records"
        made: list[str] = []  # is filled as the boards go by
        listed = _listed(chain(first, articles), title, made)
        yield from page("viewer.html", title=title, articles=listed, made=made)


def _table_view(record: Record, number: int) -> BoardView:
    line = record.results[number - 1]
    pairs = f"{line.ns} v {line.ew}" if line.ns and line.ew else f"Table {number}"
    return replace(whole_view(table_record(record, line)), room=one_line(pairs))


def board_article(
    board: BoardView, reel: Record | None = None, tables: dict[int, Article] | None = None
) -> Article:
    """A lesson's board is a quiz as it stands, so that no answer shows before the script runs."""
    words = _WORD.findall(f"{board.title} {board.room.removesuffix('room')}".lower())
    name = "-".join(words)[:40] or "text"
    attributes = (
        ("class", "board quiz" if board.answers else "board"),
        ("data-declarer", board.declarer),
        ("data-dummy", board.declarer and board.declarer.after(2)),
        ("data-leader", board.leader),
        ("data-asked", board.asked or None),
        ("data-opens", board.asked_after),
    )
    covered = board.answers or any(holder.hidden for holder in board.seats)
    heading, tricks = joined(board.title, board.room), _trick_rows(board.play.tricks)
    markup = macro("board.html", "article")(board, heading, covered, tricks, tables or ())
    return Article(
        board.event, board.occasion, name, attributes, markup, board.made, reel=reel, tables=tables or {}
    )


def board_articles(boards: Iterable[BoardView], title: str) -> Iterator[Article]:
    """For a page that builds on the viewer, and links to its boards by their names."""
    return _listed(map(board_article, boards), title, [])


def _trick_rows(tricks: list[ShownTrick]) -> Markup:
    """Most of a page is these. The same loop takes twice as long in a template."""
    start, card = macro("board.html", "trick_start"), macro("board.html", "card_cell")
    cells = []
    for number, trick in enumerate(tricks, 1):
        cells.append(drawn(number, start, trick.leader, trick.winner))
        known = drawings(card, trick.winner)
        for turn in trick.cards:
            cells.append(known[turn])
    return joined_markup(cells)


def _listed(articles: Iterable[Article], title: str, made: list[str]) -> Iterator[Article]:
    """Each with a name of its own, and with its event and occasion only where they change."""
    event, occasion, names = title, "", Counter[str]()
    for each in articles:
        is_new_event = each.event != event and bool(each.event or names)
        is_new_occasion = is_new_event or each.occasion != occasion
        event, occasion = each.event, each.occasion
        names[each.name] += 1
        yield from _with_tables(
            replace(
                each,
                name=each.name if names[each.name] == 1 else f"{each.name}_{names[each.name]}",
                event=(event or "Other boards") if is_new_event else "",
                occasion=occasion if is_new_occasion else "",
            )
        )
        if each.made and len(made) < _MOST_SETS:
            made.append(each.made)


def _with_tables(board: Article) -> Iterator[Article]:
    """A board's name is known only now. Users' text cannot look like a link, as quotes are escaped."""
    if board.tables:
        board.markup = Markup(str(board.markup).replace('href="#-table-', f'href="#{board.name}-table-'))
    yield board
    for number, table in board.tables.items():
        yield replace(table, name=f"{board.name}-table-{number}", event="", occasion="")


def _with_movies(pieces: Iterable[Article]) -> Iterator[Article]:
    """Each run of a movie's records becomes one article. A board with analysis follows it, by itself."""
    movie, boards = None, list[Article]()
    for piece in pieces:
        reel = piece.reel
        if movie and (not reel or begins_movie(reel)):
            yield from _ended(movie, boards)
            movie, boards = None, []
        if reel and (movie or is_movie(reel)):
            movie = movie or Projector()
            movie.run(reel)
            boards += [piece] if reel.double_dummy or reel.results else []
        else:
            yield piece
    if movie:
        yield from _ended(movie, boards)


def _ended(movie: Projector, boards: list[Article]) -> Iterator[Article]:
    movie.finish()
    if movie.scenes:
        attributes = (("class", "board movie"), ("data-pages", movie.page - 1))
        yield Article(name="movie", attributes=attributes, markup=movie_article(movie), title=movie.title)
    yield from boards
