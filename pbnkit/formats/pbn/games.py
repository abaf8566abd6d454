"""Finding the games in PBN text, also where blank lines are missing or surplus."""

import re
from itertools import pairwise

from pbnkit.formats.cells import are_rows
from pbnkit.formats.pbn.notation import KNOWN, MANDATORY, SECTIONS, is_table
from pbnkit.formats.pbn.sections import are_moves
from pbnkit.formats.pbn.tokens import GAP, Tag, lengthened, pieces, tags_and_gaps, words_of

_BLANK_LINES = re.compile(r"\A\s*\n")
_MOST_TAGS = 99  # of a game that blank lines have parted
_END = Tag("\n\n", "", "", "")
_LATER_PARTS = frozenset([*SECTIONS, "Note"])


class Game:
    """The text from `start` to `end` is the `lead`, each tag's, and the `tail`."""

    def __init__(self, start: int, end: int, lead: str, tags: list[Tag], named: dict[str, Tag]) -> None:
        self.start, self.end, self.lead, self.tags = start, end, lead, tags
        self.named = named  # the first of each name
        self.run_on = False  # no blank line came before it
        self.tail = ""
        self.spacing = 0  # the blank lines after each line, where it is double-spaced
        self.gaps: tuple[int, ...] = ()  # the offsets of stray blank lines within it


def find_games(text: str) -> list[Game]:
    """Text between games goes with the next one. Text with no tags at all is one game."""
    return _games_in(_blocks(text, 0), text, 0)


def _games_in(blocks: list[Game], text: str, at: int) -> list[Game]:
    games = []
    game: Game | None = None
    body_end = at  # how much of the game's text is in its bodies
    after_words = False  # whether text that is no comment has come since the game's end
    for block in blocks:
        if not block.tags:
            if game and not after_words and _goes_on(game, words_of(block.lead)):
                at = game.end = block.end
            else:
                after_words = after_words or bool(words_of(block.lead))
            continue
        if game and _is_rest_of(game, block, text):
            game.tags[-1] = lengthened(game.tags[-1], text[body_end : block.start] + block.lead)
            _join(game, block)
        else:
            if game:
                if body_end < game.end:
                    game.tags[-1] = lengthened(game.tags[-1], text[body_end : game.end])
                games.append(game)
            if (between := text[at : block.start]).strip():
                between = _BLANK_LINES.sub("", between)
                block.start, block.lead = block.start - len(between), between + block.lead
            game = block
            if len(block.tags) == 1:
                game.spacing = _blank_lines(text, block.end)
        at = body_end = block.end
        after_words = False
    if game:
        game.tags[-1] = lengthened(game.tags[-1], text[body_end : game.end])
    game = game or Game(at, at, "", [], {})
    if text[at:].strip():
        game.tail, game.end = text[at:], len(text)
    return [*games, game]


def sure_games(text: str, at: int) -> list[Game]:
    """Those that start whatever came before `at`, which is a tag after a blank line and in no comment."""
    blocks = _blocks(text, at)
    for place, (before, block) in enumerate(pairwise(blocks), 1):
        if "Deal" in before.named and "Deal" in block.named and not block.run_on:
            return _games_in(blocks[place:], text, block.start)
    return []


def _goes_on(game: Game, words: str) -> bool:
    """Whether these words, after a blank line, are more of the game's last section or table."""
    last = game.tags[-1]
    if last.name in SECTIONS:
        return are_moves(words)
    return is_table(last.name) and are_rows(last.value, words)


def _is_rest_of(game: Game, block: Game, text: str) -> bool:
    """Whether the tags after a blank line belong to the game before it. No game has a tag twice."""
    first = block.tags[0].name
    if first == game.tags[0].name != "Note" or len(game.tags) > _MOST_TAGS:
        return False
    if (game.named.keys() & block.named.keys()) - {"Note"}:
        return False
    if first in KNOWN and _is_later_part(game, block):
        return True
    is_double_spaced = game.spacing and len(block.tags) == 1
    between = text[game.end : block.start] + block.lead
    if not (is_double_spaced and len(game.tags) > 1) and _parts_games(between):
        return False
    if is_double_spaced:
        return "Deal" not in game.named or _blank_lines(text, game.end) <= game.spacing
    is_header = "Deal" not in game.named and any(tag.value.startswith("##") for tag in game.tags)
    starts_anew = first == "Event" and "Deal" in game.named
    return not (is_header or starts_anew or block.run_on)


def _parts_games(between: str) -> bool:
    """A heading, or a line for programs, shows that a blank line was meant."""
    return any(
        kind == "percent" or (kind == "words" and not are_moves(text)) for kind, text, _ in pieces(between)
    )


def _is_later_part(game: Game, block: Game) -> bool:
    is_later = block.tags[0].name in _LATER_PARTS or is_table(block.tags[0].name)
    return is_later and "Deal" in game.named and "Board" not in block.named


def _join(game: Game, block: Game) -> None:
    """A blank line before a section, or after every line, is only spacing. Any other is in doubt."""
    if len(block.tags) > 1:
        game.spacing = 0
    if not game.spacing and not _is_later_part(game, block):
        game.gaps += (game.end + 1 - game.start,)
    game.tags += block.tags
    game.named |= {name: tag for name, tag in block.named.items() if name not in game.named}
    game.end = block.end


def _blank_lines(text: str, at: int) -> int:
    gap = GAP.match(text, at)
    return gap[0].count("\n") - 1 if gap else 0


def _blocks(text: str, at: int) -> list[Game]:
    """The stretches between blank lines."""
    start, lead = at, ""
    blocks: list[Game] = []
    tags: list[Tag] = []
    named: dict[str, Tag] = {}
    for tag in [*tags_and_gaps(text[at:]), _END]:
        if name := tag.name:
            tags.append(tag)
            named.setdefault(name, tag)
        elif tag.body == tag.text:  # with no blank line before it
            if tags:
                tags[-1] = lengthened(tags[-1], tag.text)
            else:
                lead += tag.text
        else:
            if len(named) < len(tags):
                blocks += _parted(Game(start, at, lead, tags, named))
            elif tags or lead:
                blocks.append(Game(start, at, lead, tags, named))
            start, lead, tags, named = at + len(tag.text) - len(tag.body), tag.body, [], {}
        at += len(tag.text)
    return blocks


def _parted(block: Game) -> list[Game]:
    """Games with no blank line between them are told apart by their deals, or else their boards."""
    key = "Deal" if "Deal" in block.named else "Board"
    keys_to_come = [tag.name for tag in block.tags].count(key)
    if keys_to_come < 2:
        return [block]
    game, at = Game(block.start, block.end, block.lead, [], {}), block.start + len(block.lead)
    games = [game]
    for tag in block.tags:
        name, seen = tag.name, game.named
        if keys_to_come and key in seen and name in seen and (name in MANDATORY or name == game.tags[0].name):
            game.end = at
            game = Game(at, block.end, "", [], {})
            game.run_on = True
            games.append(game)
        keys_to_come -= name == key
        game.tags.append(tag)
        game.named.setdefault(name, tag)
        at += len(tag.text)
    return games
