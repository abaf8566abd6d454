"""Reading PBN in its import form, and as people type it."""

import re
from collections.abc import Iterator

from pbnkit.formats.cutting import Cursor, cut_into_chunks
from pbnkit.formats.pbn.building import Builder
from pbnkit.formats.pbn.games import Game, find_games
from pbnkit.formats.pbn.inheritance import Earlier
from pbnkit.formats.pbn.lexing import pieces
from pbnkit.formats.pbn.locating import locate
from pbnkit.formats.pbn.plain import plain_record
from pbnkit.formats.reading import RECORD_LIMIT, TOO_LARGE, Chunk, Parsed

_NEXT_GAME = re.compile(r'\n[^\S\n]*+\n(?=\s*+[\[%])|\n(?=\[Event ")')
_TAIL = 8192  # characters; enough for a few games


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    return cut_into_chunks(blocks, _cut, Earlier(), _NEXT_GAME)


def parse(chunk: Chunk) -> Iterator[Parsed]:
    earlier, cursor, at = chunk.context.copy(), Cursor(chunk.line, chunk.column), 0
    for game in find_games(chunk.text):
        if earlier.run_on:
            game.run_on, earlier.run_on = True, False
        cursor.advance(chunk.text, at, game.start)
        at, text = game.start, chunk.text[game.start : game.end]
        if len(text) > RECORD_LIMIT:
            yield Parsed(None, [TOO_LARGE], cursor.line, text[:80], cursor.column)
            continue
        tags = earlier.tags_of(game, marked := "#" in text)
        if not marked and (record := plain_record(game, tags)):
            yield Parsed(record, (), cursor.line, text, cursor.column, locate)
            continue
        builder = Builder(game, tags, text)
        record = builder.record()
        if game.names or record.trailer:
            yield Parsed(record, builder.remarks.faults, cursor.line, text, cursor.column, locate)


def _cut(text: str, earlier: Earlier) -> tuple[int, Earlier]:
    """Unless this text inherits values, only its first and last games are read, and tags known to be rare."""
    start = 0 if '"#' in text else max(0, text.rfind("\n\n[", 0, len(text) - _TAIL))
    last_brace = text.rfind("}")
    if text.rfind("{", 0, start) > text.rfind("}", 0, start) or text.find("{", last_brace + 1, start) >= 0:
        start = 0  # it may be within a comment
    games = list(find_games(text, start))
    if start and len(games) < 3:
        start, games = 0, list(find_games(text))
    for number, game in enumerate(games):
        if len(text) - game.start <= RECORD_LIMIT and _may_close_later(game, text, last_brace):
            del games[number + 1 :]
            break
    # The last game may be cut short, and so not be what it seems. The one before it is sure.
    kept = 2 if len(text) <= RECORD_LIMIT else 1
    if len(games) <= kept:
        return 0, earlier
    later = earlier.copy()
    if start:
        later.tags_of(next(find_games(text)), marked=True)
        for name in later.latest.keys() - games[0].names:
            if (at := text.rfind(f"[{name} ", 0, start)) >= 0:
                later.tags_of(next(find_games(text[at : text.find("\n", at)])), marked=True)
    for game in games[:-kept]:
        later.tags_of(game, marked=True)
    later.run_on = games[-kept].run_on
    return games[-kept].start, later


def _may_close_later(game: Game, text: str, last_brace: int) -> bool:
    if text.find("{", max(game.start, last_brace), game.end) < 0:
        return False
    return any(kind == "open" for part in (game.lead, *game.bodies, game.tail) for kind, _, _ in pieces(part))
