"""Slips of the pen that leave a game as valid PBN, but take cards, calls or a result out of it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from pbnkit.formats.cells import column_names, rows_and_lines
from pbnkit.formats.other_tags import SUPPLEMENTAL
from pbnkit.formats.pbn.games import Game
from pbnkit.formats.pbn.notation import KNOWN, SECTIONS, is_table, proper_name
from pbnkit.formats.pbn.sections import lost_tag, section_for
from pbnkit.formats.pbn.tables import READERS, scores_disagree
from pbnkit.formats.pbn.tokens import pieces, words_of
from pbnkit.formats.pbn.values import read_deal
from pbnkit.model.finding import Fault

SPELT_RIGHT = KNOWN | SUPPLEMENTAL | {"ParScore", "TotalScoreTable", "OptimumPlayTable", "Scorer"}
_BY_LOWER_CASE = {name.lower(): name for name in sorted(KNOWN | {"Hidden"})}
_OF_THE_GAME = "Dealer Vulnerable Deal Declarer Contract Result Score Auction Play ScoreTable".split()
_ALIKE = 0.75  # one letter in four is wrong
_LONGEST = 40
_RESULT_COLUMNS = "Contract Declarer Result Lead Score_NS Score_EW PairId_NS PairId_EW Multiplicity".split()
_AS_WRITTEN = {name.lower(): name for name in [*_RESULT_COLUMNS, "Denomination"]}
_COLUMNS = {
    "ScoreTable": {name.lower() for name in _RESULT_COLUMNS},
    "OptimumResultTable": {"declarer", "denomination", "result"},
}
_LAST_TAG = r'\b(\w++) *+"[^"]*+"\]$'


def misspelt_tags(game: Game, given: Collection[str]) -> list[tuple[int, str]]:
    """The place of each unknown tag that seems meant for one that is not `given`, and that one's name."""
    found = []
    for place, tag in enumerate(game.tags):
        if tag.name not in SPELT_RIGHT:
            for meant in _meant_by(tag.name, tag.value, tag.body):
                if meant not in given or (meant == "Note" and tag.value[:1].isdigit()):
                    found.append((place, meant))
                    break
    return found


def _meant_by(name: str, value: str, body: str) -> tuple[str, ...]:
    if name.lower() == "hidden" or len(name) > _LONGEST:
        return ()
    if '"' in value and (rest := re.match(r'(\w*+) "', value)):
        name += rest[1][:_LONGEST]  # a quote within the name
    return _by_content(value, body) + _spelt_like(name.lower())


@lru_cache(maxsize=256)
def _spelt_like(name: str) -> tuple[str, ...]:
    if name.startswith("vul"):
        return ("Vulnerable",)
    return tuple(_BY_LOWER_CASE[each] for each in _near(name, _BY_LOWER_CASE))


def _near(name: str, names: Iterable[str]) -> list[str]:
    """The names that a slip of the pen would turn into this one, likeliest first."""
    from difflib import get_close_matches  # few files have a name that needs it

    as_long = [each for each in names if abs(len(each) - len(name)) <= 1 + len(each) // 10]
    return get_close_matches(name, as_long, cutoff=_ALIKE)


def _by_content(value: str, body: str) -> tuple[str, ...]:
    if len(value) == 1 and (section := section_for(words_of(body))):
        return (section,)
    if value[1:2] == ":":
        with suppress(ValueError):
            read_deal(value)
            return ("Deal",)
    return ()


def commented_out(game: Game, stops_short: Callable[[str], bool]) -> list[tuple[int, int, str]]:
    """What a stray `;` or `%` may hide: the tag it follows (-1 for none), its offset there, and its name.

    `stops_short` says of a section whether it fails to reach its end.
    """
    names, found = game.named, []
    for place, body in enumerate([game.lead, *[each.body for each in game.tags]], -1):
        if not body or (";" not in body and "%" not in body):
            continue
        after = game.tags[place].name if place >= 0 else None
        for kind, text, at in pieces(body):
            if kind not in ("semicolon", "percent"):
                continue
            tag = text.endswith('"]') and re.search(_LAST_TAG, text)
            if tag and (name := proper_name(tag[1])) in _OF_THE_GAME and name not in names:
                found.append((place, at, f"the {name} tag"))
            elif after and after in SECTIONS and _holds_moves(text, after):
                is_whole_row = len(text.split()) > 2 and body[at - 1 : at] in "\n"
                is_glued = len(text.split()) > 1 and not text[0].isspace()
                if is_whole_row or is_glued or stops_short(after):
                    found.append((place, at, "calls" if after == "Auction" else "cards"))
    return found


def _holds_moves(text: str, section: str) -> bool:
    """The mark may have taken the place of a call's or card's first character."""
    return section in (section_for(text), section_for(text[2:]))


def table_faults(name: str, columns: str, lines: Sequence[str]) -> Iterator[tuple[int, Fault]]:
    """What is wrong with the lines under a tag, each with the number of its line."""
    if name in READERS:
        yield from _row_faults(name, columns, lines)
    elif name == "Play":
        message = "These cards are kept but not read, since nothing tells who led"
        yield 0, Fault("unread-tag", message, severity="warning")
    elif len(columns) != 1 and not is_table(name) and (section := section_for(" ".join(lines))):
        yield 0, Fault("syntax", lost_tag(section))
    elif name in SUPPLEMENTAL:
        message = f"This text is kept but not read, since {name} has no table"
        yield 0, Fault("stray-text", message, severity="warning")


def _row_faults(name: str, columns: str, lines: Sequence[str]) -> Iterator[tuple[int, Fault]]:
    """A traveller's results are the file's own word. Leads and double-dummy tables are an extra."""
    for column, meant in _misspelt_columns(name, columns):
        message = f"The column {column} is kept but not read; is it meant to be {meant}?"
        yield 0, Fault("misspelt-tag", message, severity="warning")
    for row, line in zip(*rows_and_lines(columns, lines, READERS[name])):
        if row.miscount:
            message = f"This row of the {name} has {row.miscount}"
        elif row.unread:
            column, cell = next(iter(row.unread.items()))
            message = f"{cell[:20]} cannot be read as the {column} of this row of the {name}"
        elif name == "ScoreTable" and scores_disagree(row.cells):
            message = "Score_EW is not the opposite of Score_NS in this row, so only Score_NS was read"
        else:
            continue
        if name == "ScoreTable" and (row.miscount or set(map(str.lower, row.unread)) - {"lead"}):
            yield line, Fault("syntax", message)
        else:
            yield line, Fault("unread-tag", message, severity="warning")


@lru_cache(maxsize=16)
def _misspelt_columns(name: str, columns: str) -> list[tuple[str, str]]:
    names = {column.lower(): column for column in column_names(columns)}
    lacking = _COLUMNS[name] - names.keys()
    return [
        (column, _AS_WRITTEN[meant])
        for lower, column in names.items()
        if lower not in _COLUMNS[name]
        for meant in _near(lower, lacking)[:1]
    ]
