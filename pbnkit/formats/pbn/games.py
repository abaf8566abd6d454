"""Finding the games in PBN text, also where blank lines are missing or surplus."""

import re
from collections.abc import Iterator

from msgspec import Struct

from pbnkit.formats.pbn.lexing import Match, body_start, is_tag, tags_and_gaps, value_of
from pbnkit.formats.pbn.names import KNOWN, MANDATORY, SECTIONS, TABLES, proper_name

_PLAIN_TAG = re.compile(r'\[([A-Za-z]++) "([^"\\\n]*+)"\](?:\n(?!\s)|\Z)')
_SOMETHING = re.compile(r"\S")
_MOST_TAGS = 99  # of a game that blank lines have parted
_USUAL_SIZE = 4096
_ONLY_MOVES = re.compile(
    r"(?i)(?:\s*+(?:pass|ap|xx?|[1-7](?:[shdc]|nt?)|[shdc][2-9tjqka]|=\d+=|[-*])(?!\w))++\s*+"
)
_LATER_PARTS = frozenset([*SECTIONS, *TABLES, "Note"])


class Game(Struct, gc=False):
    """Tags, each with the text that follows it. The text from `start` begins with `lead`."""

    start: int
    end: int
    lead: str
    names: list[str]
    values: list[str]
    bodies: list[str]
    run_on: bool = False  # no blank line came before it
    tail: str = ""


def find_games(text: str, at: int = 0) -> Iterator[Game]:
    """Text between games goes with the next one. Text with no tags at all is one game."""
    game, spaced = None, False
    for block in _blocks(text, at):
        if game and _continues(game, block, text, spaced):
            game.bodies[-1] += text[game.end : block.start] + block.lead
            game.names += block.names
            game.values += block.values
            game.bodies += block.bodies
            at = game.end = block.end
        elif block.names:
            if game:
                yield game
            if block.start != at and (between := text[at : block.start].lstrip()):
                block.start, block.lead = block.start - len(between), between + block.lead
            game, at, spaced = block, block.end, len(block.names) == 1
    game = game or Game(at, at, "", [], [], [])
    if text[at:].strip():
        game.tail, game.end = text[at:], len(text)
    yield game


def _continues(game: Game, block: Game, text: str, spaced: bool) -> bool:
    """Whether a blank line was only spacing: within a section, before one, or after every line."""
    next_to_it = not _SOMETHING.search(text, game.end, block.start)
    if not block.names:
        return (
            next_to_it
            and game.names[-1] in SECTIONS
            and len(game.bodies[-1]) < _USUAL_SIZE
            and bool(_ONLY_MOVES.fullmatch(block.lead))
        )
    first = block.names[0]
    if len(game.names) > _MOST_TAGS:
        return False
    if first in _LATER_PARTS:
        repeats = any(name in game.names for name in block.names if name != "Note")
        return "Deal" in game.names and not repeats and not {"Board", "Deal"} & set(block.names)
    return (
        spaced and next_to_it and not block.lead.strip() and len(block.names) == 1 and first not in game.names
    )


def _blocks(text: str, at: int) -> Iterator[Game]:
    """The stretches between blank lines."""
    last_brace = text.rfind("}")
    while at < len(text):
        end = text.find("\n\n", at, at + _USUAL_SIZE)
        if end > at and (block := _plain_block(text, at, end)):
            yield block
            at = end + 2
            continue
        tags: list[Match] = []
        start, end, at = at, len(text), len(text)
        for match in tags_and_gaps(text, start, last_brace):
            if not is_tag(match):
                end, at = match.span()
                break
            tags.append(match)
        yield from _tag_by_tag(text, start, end, tags)


def _plain_block(text: str, start: int, end: int) -> Game | None:
    """The short way, for one game that has no comments."""
    parts = _PLAIN_TAG.split(text[start:end])
    names, bodies = parts[1::3], parts[3::3]
    if parts[0] or names.count("Deal") != 1 or not _is_plain("".join(bodies)):
        return None
    if not KNOWN.issuperset(names):
        names = list(map(proper_name, names))
    return Game(start, end, "", names, parts[2::3], bodies)


def _is_plain(text: str) -> bool:
    """No comment, no odd tag, and no line that may be blank."""
    odd = "[" in text or "{" in text or ";" in text or "%" in text or '"' in text
    return not odd and all(map(str.strip, text.splitlines()))


def _tag_by_tag(text: str, start: int, end: int, tags: list[Match]) -> Iterator[Game]:
    names = [proper_name(tag[1]) for tag in tags]
    ends = [tag.start() for tag in tags] + [end]
    key = "Deal" if "Deal" in names else "Board"
    keys_to_come = names.count(key)
    game, seen = Game(start, end, text[start : ends[0]], [], [], []), set[str]()
    for name, tag, body_end in zip(names, tags, ends[1:], strict=True):
        if keys_to_come and key in seen and name in seen and (name in MANDATORY or name == game.names[0]):
            game.end = tag.start()
            yield game
            game, seen = Game(tag.start(), end, "", [], [], [], run_on=True), set()
        keys_to_come -= name == key
        seen.add(name)
        game.names.append(name)
        game.values.append(value_of(tag))
        game.bodies.append(text[body_start(tag) : body_end])
    yield game
