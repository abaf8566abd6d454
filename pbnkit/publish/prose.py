"""Users' text, days and results, made fit to show."""

import re
from collections import defaultdict
from datetime import date
from functools import cache, lru_cache
from html import unescape
from html.entities import html5

from pbnkit.model.calls import Contract
from pbnkit.model.cards import Strain
from pbnkit.model.seats import Seat

# A mark counts only where a holding or nothing follows it, so "Wow!Such luck" keeps its S.
# Nor is the @ of an address one.
_SUIT_MARK = re.compile(
    r"(?i:(?:[!\\]|@(?![\w-]{1,63}\.[a-z]{2,3}\b))([SHDC])(?=(?:A?K?Q?J?T?[\dX]*+|s)(?![^\W\d_])))"
    r"|@([SHDC])(?=[A-Z][a-z])"
)
_LIN_STYLE = re.compile(r"(?i)\^\*[binu]")
# Controls would steer a terminal, and direction overrides would turn round the cards next to them.
_UNPRINTABLE = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_EMOJI_FORM = re.compile("(?<=[♠♥♦♣])[\ufe0e\ufe0f]")
# The HTML that PBN editors put in their text, such as <b>...</b> and &amp;. Pages show only its words.
_TAG = re.compile(
    r"(?i)<(?P<closing>/?)(?P<name>b|i|u|em|strong|big|small|sub|sup|font|span|center|div|p|h[1-6]|br)"
    r"""(?:\s++[-\w]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>"']++))*+\s*+/?>"""
)
# Only with its semicolon: a browser would also find one in "pass&notify".
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
_BLOCKS = {"center", "div", "p", "h1", "h2", "h3", "h4", "h5", "h6"}


@lru_cache(maxsize=1024)  # names and headings come again on every board
def one_line(text: str | None) -> str:
    """A name or label, as it was written."""
    return " ".join(printable(text).split()) if text else ""


def printable(text: str) -> str:
    return text if text.isascii() and text.isprintable() else _UNPRINTABLE.sub(" ", text)


def prose(text: str | None) -> str:
    """A note or comment, with symbols for its suit marks and at most one empty line in a row."""
    text = _EMOJI_FORM.sub("", _ENTITY.sub(_character, _without_tags(text or "")))
    text = _SUIT_MARK.sub(lambda mark: Strain(mark[1] or mark[2]).symbol, _LIN_STYLE.sub("", text))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.split("\n")))).strip()


@lru_cache(maxsize=1024)
def joined(*parts: str | None) -> str:
    """The parts that there are, on one line."""
    return " · ".join(filter(None, map(one_line, parts)))


@lru_cache(maxsize=64)
def day_in_words(text: str | None) -> str:
    """Where there is no doubt which is the month. Any other date is as it was written."""
    text = (text or "").rstrip("?.")
    try:
        day = date.fromisoformat(text.replace(".", "-"))
    except ValueError:
        return text
    return f"{day:%A} {day.day} {day:%B %Y}"


@cache
def brief(contract: Contract | None, declarer: Seat | None, tricks: int | None) -> str:
    """`4♥X-1 E`."""
    if contract is None:
        return ""
    made = contract.margin(tricks) if contract.level and tricks is not None else ""
    return f"{contract.pretty}{made} {declarer or ''}".strip()


def _character(entity: re.Match[str]) -> str:
    if entity[1].startswith("#"):
        return unescape(entity[0])
    return html5.get(entity[1], entity[0])


def _without_tags(text: str) -> str:
    """A tag with no partner may be the writer's own words, and so it stays."""
    if "<" not in text:
        return text
    found: list[re.Match[str]] = []
    opened: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        name = tag["name"].lower()
        if name == "br":
            found.append(tag)
        elif not tag["closing"]:
            opened[name].append(tag)
        elif opened[name]:
            found += [opened[name].pop(), tag]
    parts, start = [], 0
    for tag in sorted(found, key=re.Match.start):
        parts.append(text[start : tag.start()])
        name = tag["name"].lower()
        if name == "br" or name in _BLOCKS:
            parts.append("\n")
        start = tag.end()
    return "".join([*parts, text[start:]])
