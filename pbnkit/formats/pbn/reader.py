"""Reading PBN in its import form, and as people type it."""

import re
from collections.abc import Iterator

from pbnkit.formats.chunks import Cursor, cut_into_chunks
from pbnkit.formats.pbn.games import Game, find_games, sure_games
from pbnkit.formats.pbn.inheritance import Inherited
from pbnkit.formats.pbn.places import locate
from pbnkit.formats.pbn.record import GameReader
from pbnkit.formats.pbn.tokens import Tag, pieces
from pbnkit.formats.reader import RECORD_LIMIT, TOO_LARGE, Chunk, Parsed
from pbnkit.model.lazy_pattern import lazy_pattern

_NEXT_GAME = lazy_pattern(r'\n[^\S\n]*+\n(?=\s*+[\[%])|\n(?=\[Event ")')
_INHERITS = lazy_pattern('#(?<=["“”„]#)[#"“”]')
_TAIL = 6000  # characters; enough for a few games


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    return cut_into_chunks(blocks, _cut, Inherited(), _NEXT_GAME)


def parse(chunk: Chunk) -> Iterator[Parsed]:
    cursor, at, earlier = Cursor(chunk.line, chunk.column), 0, chunk.context
    # Each step is taken for all the games before the next, which is quicker than game by game.
    games = earlier.games or [*earlier.copy().hand_down(find_games(chunk.text), _inherits(chunk.text))]
    for game, tags in games:
        cursor.advance(chunk.text, at, game.start)
        at = game.start
        if parsed := _read(game, tags, chunk.text[at : game.end], cursor):
            yield parsed


def _read(game: Game, tags: dict[str, Tag], text: str, cursor: Cursor) -> Parsed | None:
    if len(text) > RECORD_LIMIT:
        return Parsed(None, [TOO_LARGE], cursor.line, text[:80], cursor.column)
    reader = GameReader(game, text)
    record = reader.record(tags)
    if not (game.tags or record.trailer):
        return None
    play = None if record.partial else reader.play
    return Parsed(record, reader.faults, cursor.line, text, cursor.column, locate, None, play)


def _inherits(text: str) -> bool:
    return "#" in text and bool(_INHERITS.search(text))


def _cut(text: str, earlier: Inherited) -> tuple[int, Inherited]:
    """Where the text can be cut with no change to what is read, and what later games inherit."""
    marked = _inherits(text)
    tail = None if marked else _telling_tail(text, earlier)
    games = tail or find_games(text)
    if not (passed := _games_before_cut(games, text)):
        return 0, earlier
    later = earlier.copy()
    gone_by = list(later.hand_down(games[:passed], marked))
    earlier.games, later.run_on = None if tail else gone_by, games[passed].run_on
    return games[passed].start, later


def _telling_tail(text: str, earlier: Inherited) -> list[Game] | None:
    """Cutting is not shared between cores, so it reads only the last games where they tell all.

    They do if nothing inherits, and if they give a new value to every tag that came before them.
    """
    at = text.rfind("\n\n[", 0, max(0, len(text) - _TAIL))
    may_be_in_comment = text.rfind("{", 0, at) > text.rfind("}", 0, at)
    if at < 0 or may_be_in_comment or not (games := sure_games(text, at + 2)):
        return None
    names = {name for game in games[: _games_before_cut(games, text)] for name in game.named}
    tells_all = (
        names and earlier.has_room_for(names) and not _other_tag(names).search(text, 0, games[0].start)
    )
    return games if tells_all else None


def _other_tag(names: set[str]) -> re.Pattern[str]:
    return re.compile(rf'\[(?!(?:{"|".join(sorted(names))}) ")')


def _games_before_cut(games: list[Game], text: str) -> int:
    """The last game may be cut short, and so not be what it seems. The one before it is sure."""
    last, last_brace = len(games) - 1, text.rfind("}")
    for number, game in enumerate(games if text.rfind("{") > last_brace else ()):
        if len(text) - game.start <= RECORD_LIMIT and _may_close_later(game, text, last_brace):
            last = number
            break
    if len(text) > RECORD_LIMIT:
        return last
    for number in range(last - 1, 0, -1):
        # With no blank line between them, games are told apart by their deals.
        game = games[number]
        if not game.run_on or ("Deal" in game.named and "Deal" in games[number - 1].named):
            return number
    return 0


def _may_close_later(game: Game, text: str, last_brace: int) -> bool:
    if text.find("{", max(game.start, last_brace), game.end) < 0:
        return False
    parts = (game.lead, *(tag.body for tag in game.tags), game.tail)
    return any(kind == "open" for part in parts for kind, _, _ in pieces(part))
