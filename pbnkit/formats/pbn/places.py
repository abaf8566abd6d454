"""Finding a part of a record in its PBN text, and changing it there."""

import re
from collections.abc import Iterator
from typing import Any

from pbnkit.formats.other_tags import tags_for
from pbnkit.formats.pbn.sections import read_section
from pbnkit.formats.pbn.tables import traveller_lines
from pbnkit.formats.pbn.tokens import body_start, tag_at, tags_in
from pbnkit.formats.reader import Edit, Parsed, Span
from pbnkit.laws.play import tricks_in_deal
from pbnkit.laws.replay import Replay
from pbnkit.model.finding import Place
from pbnkit.model.record import Record

_SECTION_OF = {"first_caller": "calls", "leader": "cards"}  # such a seat is the value of a section's tag


def locate(parsed: Parsed, at: Place) -> Span | None:
    field, index = at
    found = _first_of(tags_for(_SECTION_OF.get(field, field)), parsed.text)
    if found is None or parsed.record is None:
        return None
    tag, later = found
    start, end = tag.span("value")
    if field == "deal":
        return _hand(parsed.text, start, end, index)
    if field in ("calls", "cards", "results"):
        body = parsed.text[body_start(tag) : next((offset for _, offset in later), None)]
        if span := _in_body(parsed.record, tag, body, field, index):
            return body_start(tag) + span[0], body_start(tag) + span[1]
    return start, end


def _first_of(names: list[str], text: str) -> tuple[re.Match[str], Iterator[tuple[str, int]]] | None:
    """The tag with the first of these names that the text has, and the tags after it."""
    for wanted in names:
        for name, offset in (tags := tags_in(text)):
            if name == wanted:
                return tag_at(text, offset), tags
    return None


def _hand(text: str, start: int, end: int, seat: int) -> Span:
    first = "NESW".find(text[start:end].lstrip()[:1].upper())
    hands = list(re.compile(r"[^\s:]++(?!:)").finditer(text, start, end))
    return hands[(seat - first) % 4].span() if len(hands) == 4 and seat >= 0 else (start, end)


def _in_body(record: Record, tag: re.Match[str], body: str, field: str, index: int) -> Span | None:
    if field == "results":
        spans = [row.span(1) for row in re.finditer(r"(?m)^\s*+([^%;{].*)", body)]
        rows = traveller_lines(tag["value"], [body[start:end] for start, end in spans])
        return spans[rows[index][1]] if index < len(rows) else None
    spans = read_section(body, auction=field == "calls").spans()
    if field == "cards" and record.leader and index < len(seats := Replay(record).play.seats):
        index = (index & ~3) + (seats[index].number - record.leader.number) % 4
    return spans[index] if index < len(spans) else None


def edit(parsed: Parsed, at: Place, value: Any, mended: Record) -> Edit | None:
    """The change that gives this part of the record a new value, in the file's own style. None removes it."""
    span, record, text = locate(parsed, at), mended, parsed.text
    if span is None:
        return None
    start, end = span
    old = text[start:end]
    if old.startswith("#"):
        return None
    if at[0] == "calls":
        last = locate(parsed, ("calls", len(parsed.record.calls) - 1)) if parsed.record else None
        return _without(text, start, end, last) if old.upper() in ("P", "PASS") and last else None
    if at[0] == "tricks":
        side = record.declarer.side if record.declarer else "NS"
        return start, end, _by_side(old, side, value, tricks_in_deal(record) - value) or str(value)
    if at[0] == "score":
        own = -value if record.declarer and record.declarer.side == "EW" else value
        return start, end, _by_side(old, "NS", value, -value) or str(own)
    return start, end, str(value)


def _by_side(old: str, side: str, ours: int, theirs: int) -> str | None:
    """`NS 9` and the like with new figures, where that is how the old value is written."""
    new, count = re.subn(
        r"(?i)(NS|EW)( *:? *)[-+]?[0-9]+",
        lambda m: f"{m[1]}{m[2]}{ours if m[1].upper() == side else theirs}",
        old,
    )
    return new if count else None


def _without(text: str, start: int, end: int, last: Span) -> Edit:
    """The passes after this one go too. So does a line that is left empty, since it would end the game."""
    if re.fullmatch(r"(?i)(?:\s*+p(?:ass)?\b)*+", text[start : last[1]]):
        end = last[1]
    before = len(text[:start].rstrip(" \t"))
    after = len(text) - len(text[end:].lstrip(" \t"))
    if text[before - 1 : before] == "\n":
        return (before - 1, after, "") if text[after : after + 1] in ("\n", "") else (start, after, "")
    return before, end, ""
