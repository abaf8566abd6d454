"""A traveller line's own game, which online platforms keep beside it as LIN."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.link_finding import decoded
from pbnkit.formats.reader import Parsed
from pbnkit.laws.outcome import result_in_words
from pbnkit.model.deal import Deal
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record, Result

Said = TypeVar("Said")
ReadLin = Callable[[str], Iterator[Parsed]]

_LINK = re.compile(r"(?i)(?:https?://|www\.)[^|]*?[?&]lin=")
_NO_GAME = Record()


class TableGame(Struct):
    label: str  # what the file calls the LIN
    game: Record = _NO_GAME
    faults: list[Fault] = []

    def warn(self, message: str) -> None:
        self.faults.append(Fault("unread-tag", message, severity="warning"))

    def read(self, text: str | None, read_lin: ReadLin) -> None:
        if not text:
            return
        read = list(read_lin(_unpacked(text)))
        for parsed in read:
            self.faults += [
                replace(each, message=f"In {self.label}: {each.message}") for each in parsed.faults
            ]
        games = [parsed.record for parsed in read if parsed.record]
        boards = [game for game in games if game.deal or game.calls or game.cards]
        self.game = next(iter(boards or games), self.game)
        if len(boards) > 1:
            self.warn(f"This {self.label} has {len(boards)} boards, and only the first is read")
        elif "|" not in decoded(text) and not self.faults:
            self.warn(f"This {self.label} is not LIN, and is not read")


def _unpacked(text: str) -> str:
    """It is escaped as in a link: value by value, or else whole."""
    if link := _LINK.match(text):
        text = text[link.end() :]
    if "|" not in text:
        return decoded(text)
    return "|".join(decoded(value).replace("|", "/") for value in text.split("|"))


def usual(values: Iterable[Said | None]) -> Said | None:
    """What most of the tables say."""
    return next((value for value, _ in Counter(values).most_common() if value is not None), None)


def usual_game(tables: Sequence[TableGame]) -> Record:
    """One with the cards that most of the tables held."""
    games = [table.game for table in tables if table.game.deal and any(table.game.deal)]
    deal = usual(game.deal for game in games if _is_full(game.deal))
    return next((game for game in games if deal in (None, game.deal)), _NO_GAME)


def by_deal(tables: Sequence[TableGame], dealt: Deal | None) -> dict[Deal | None, list[int]]:
    """The places of the tables that held each deal, the board's own first.

    Only results on the same cards may be compared (Law 87). A faulty deal is taken for a slip.
    """
    groups: dict[Deal | None, list[int]] = {dealt: []}
    for place, table in enumerate(tables):
        own, other = table.game.deal, f"This {table.label} has other cards than its board"
        if not (own and any(own)) or own == dealt:
            own = dealt
        elif not (_is_full(own) and _is_full(dealt)):
            table.warn(f"{other}, and they are not read: {own}")
            own = dealt
        elif own not in groups:
            table.warn(f"{other}, so the line has a record of its own")
        groups.setdefault(own, []).append(place)
    return groups


def _is_full(deal: Deal | None) -> bool:
    return deal is not None and deal.is_full


def with_game(stated: Result, table: TableGame) -> Result:
    """The line with its game. What the line itself states stands, and a difference is told."""
    game = table.game
    if game == _NO_GAME:
        return stated
    line = replace(
        stated,
        players=game.players or stated.players,
        calls=game.calls,
        cards=game.cards,
        notes=game.notes,
        comments=tuple(
            comment for comment in (*game.header, *game.comments, *game.trailer) if comment.is_prose
        ),
    )
    if stated.adjusted:  # the director's score stands in place of the table's
        return line
    played = {"contract": game.contract, "declarer": game.declarer, "tricks": game.tricks}
    if any(
        None not in (own := getattr(stated, name), value) and own != value for name, value in played.items()
    ):
        words = result_in_words(game.contract, game.declarer, game.tricks)
        table.warn(f"{table.label} has {words}, but the line's own result is another, and counts")
        return line
    unstated = {name: value for name, value in played.items() if getattr(stated, name) is None}
    return replace(line, **unstated, lead=stated.lead or next(iter(game.cards), None))
