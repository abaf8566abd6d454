"""A saved page of BBO's hand records. Each row has its board as LIN, so nothing is fetched."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import chain, pairwise

from msgspec.structs import replace

from pbnkit.formats.chunks import Cursor, cut_into_chunks
from pbnkit.formats.lin.links import read_line
from pbnkit.formats.link_finding import decoded
from pbnkit.formats.reader import Chunk, Parsed
from pbnkit.formats.strays import stray_deal
from pbnkit.formats.summaries import with_summary
from pbnkit.laws.outcome import score_of
from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.cards import plain_spelling
from pbnkit.model.finding import Fault
from pbnkit.model.message import naming
from pbnkit.model.record import Record

_ROW = re.compile(r"(?i)(?=<tr[\s>]|</table)")
_QUOTE = r"(?:'|&#0?39;|&#x27;|&apos;|&quot;)"
_MOVIE = re.compile(rf"(?i)hv_popuplin\({_QUOTE}((?:(?!hv_pop)[^\"<>])*?){_QUOTE}\)|[?&;]lin=([^\"<>&\n]++)")
_OF_A_BOARD = re.compile(r"""(?i)class=["']?(?:movie|result)\b|hv_popuplin\(['&]""")
_DATE = re.compile(r"(?i)<t([dh])\b[^<>]*+>\s*+([0-9]{4})-([0-9]{2})-([0-9]{2})\b")
_RESULT_CELL = re.compile(r"""(?is)class=["']?result\b[^<>]{0,99}+>(.{0,200}?)</td""")
_RESULT = re.compile(r"([1-7][SHDCN])T?(X{0,2})([NESW])(X{0,2})(=|[-+][0-9]{1,2})")
_FIGURES = re.compile(
    r"""(?i)class=["']?(?:neg)?score\b[^<>]{0,99}+>\s*+([-+]?[0-9]{1,5}(?:\.[0-9]{1,4})?)(%?)\s*+<"""
)
_NO_BOARD = "This row's board is missing or cut short, and is never fetched; save the page again"
_PACKED = re.compile(r"(?im)^Content-Transfer-Encoding: *+quoted-printable")
_SINGLE_FILE = naming(
    "This page was saved as a single file (MHTML); leave out {format}, or give {format=mail}"
)


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    first = next(blocks, "")
    if _PACKED.search(first):
        yield Parsed(None, [Fault("syntax", _SINGLE_FILE)], 1)
    else:
        yield from cut_into_chunks(chain([first], blocks), _cut, None, _ROW)


def _cut(text: str, day: str | None) -> tuple[int, str | None]:
    cut = max((row.start() for row in _ROW.finditer(text)), default=0)
    return cut, _day_after(text[:cut], day)


def _day_after(text: str, day: str | None) -> str | None:
    """A player's list has a heading for each day, where a traveller has the date in each row."""
    days = [".".join(date) for cell, *date in _DATE.findall(text) if cell in "hH"]
    return days[-1] if days else day


def parse(chunk: Chunk) -> Iterator[Parsed]:
    text, day, cursor = chunk.text, chunk.context, Cursor(chunk.line, chunk.column)
    for start, end in pairwise([0, *(row.start() for row in _ROW.finditer(text)), len(text)]):
        yield from _boards(text[start:end], cursor.line, day)
        day = _day_after(text[start:end], day)
        cursor.advance(text, start, end)


def _boards(row: str, line: int, day: str | None) -> Iterator[Parsed]:
    movies = list(_MOVIE.finditer(row))
    if not movies and (sign := _OF_A_BOARD.search(row)):
        yield Parsed(None, [Fault("syntax", _NO_BOARD, ("offset", sign.start()))], line, row)
    elif stray := stray_deal(_MOVIE.sub(lambda movie: " " * len(movie[0]), row)):
        yield Parsed(None, [stray], line, row)
    if date := _DATE.search(row):
        day = ".".join(date.groups()[1:])
    stated, cursor, done = _stated_result(row), Cursor(line), 0
    # A row may give its board twice, as a link and as a script.
    for movie in [movie for movie in movies if movie[1]] or movies:
        cursor.advance(row, done, done := movie.start())
        lin = decoded(unescape(movie[1] or movie[2] or "").replace("\\'", "'"))
        for parsed in read_line(lin, cursor.line):
            record = parsed.record and replace(parsed.record, date=day)
            record = _with_result(record, stated) if record and stated else record
            yield replace(parsed, record=record and _with_worth(record, row, is_traveller=bool(date)))


def _with_worth(record: Record, row: str, is_traveller: bool) -> Record:
    """The row's percentage or IMPs. They are for the same side as its points, whose sign tells which."""
    figures, score = _FIGURES.findall(row), score_of(record)
    if len(figures) != 2 or score is None:
        return record
    (points, _), (worth, percent) = figures
    if abs(float(points)) != abs(score) or not (score or is_traveller):
        return record
    side = "NS" if float(points) == score else "EW"
    return replace(
        record, tags={**record.tags, "ScorePercentage" if percent else "ScoreIMP": f"{side} {worth}"}
    )


def _stated_result(row: str) -> re.Match[str] | None:
    cell = _RESULT_CELL.search(row)
    text = unescape(re.sub(r"<[^<>]*+>|\s", "", cell[1])) if cell else ""
    return _RESULT.fullmatch(plain_spelling(text).replace("-T", "-10"))


def _with_result(record: Record, stated: re.Match[str]) -> Record:
    """The row's own result is kept where the movie has none or another, as a vugraph's summary is."""
    bid, before, declarer, after, margin = stated.groups()
    contract, risk = record.contract, before + after
    if contract and contract is not PASSED_OUT and record.tricks is not None:
        played = (contract[:2], contract.doubled, record.declarer, contract.margin(record.tricks))
        if played == (bid, len(risk), declarer, margin):
            return record
    return with_summary(replace(record, summary=f"{bid}{declarer}{risk.lower()}{margin}"))
