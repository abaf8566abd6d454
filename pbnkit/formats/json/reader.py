"""Reading a JSON document as a stream: its records are found one by one, and never all held."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from pbnkit.formats.chunks import Cursor
from pbnkit.formats.json.keys import WatchfulDecoder, repeated_key
from pbnkit.formats.json.records import DOCUMENT, decode, is_too_deep, storable
from pbnkit.formats.reader import (
    CHUNK_SIZE,
    MOST_FAULTS,
    RECORD_LIMIT,
    TOO_DEEP,
    TOO_LARGE,
    Chunk,
    Parsed,
    Unreadable,
)
from pbnkit.model.data import newer_version
from pbnkit.model.finding import Fault

_DECODER = json.JSONDecoder(strict=False)
_NO_RECORDS = 'This JSON has no list of "records"'
_SPACE = re.compile(r"\s*+")
_DEEPEST_INDENT = 16  # a record that starts further along shares its line
_MOST_HELD = 8 << 20  # characters of records that wait for a version that comes after them
_MARGIN = 100  # characters read past a value or a fault, so that where a block ends makes no difference


def split(blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
    stream = _Stream(blocks)
    if not stream.peek():
        raise Unreadable(_NO_RECORDS, "unknown-format")
    while start := stream.peek():  # files may have been joined
        yield from _records(stream) if start == "[" else _document(stream)


def parse(chunk: Chunk) -> Iterator[Parsed]:
    (spans, unknown), cursor, at = chunk.context, Cursor(chunk.line, chunk.column), 0
    for start, end in spans:
        cursor.advance(chunk.text, at, start)
        at, parsed = start, decode(chunk.text[start:end], cursor.line, cursor.column)
        if unknown and end == spans[-1][1]:
            if parsed.record:
                parsed.record = replace(parsed.record, unknown={**parsed.record.unknown, DOCUMENT: unknown})
            else:
                parsed.faults = [*parsed.faults, _not_kept(unknown)]
        yield parsed


def _document(stream: "_Stream") -> Iterator[Chunk | Parsed]:
    """The last record is held back to carry the document's keys, and the first ones until its version."""
    keys: dict[str, Any] = {}
    held: deque[Chunk | Parsed] = deque()
    warnings: list[Parsed] = []
    start = stream.offset()
    try:
        for item in _members(stream, keys, warnings):
            held.append(item)
            while len(held) > 1 and ("version" in keys or stream.offset() - start > _MOST_HELD):
                yield held.popleft()
    except Unreadable as error:
        if error.code != "newer-version" or stream.offset() - start > _MOST_HELD:
            yield from held
        raise
    if unknown := storable({key: value for key, value in keys.items() if key not in ("format", "version")}):
        if held and isinstance(last := held[-1], Chunk):
            last.context = last.context[0], unknown
        else:
            warnings.append(Parsed(None, [_not_kept(unknown)], stream.line()))
    yield from held
    yield from warnings


def _not_kept(keys: dict[str, Any]) -> Fault:
    names = ", ".join(repr(key[:20]) for key in islice(keys, 5))
    message = f"The file's own keys are not kept, since no record at its end can carry them: {names}"
    return Fault("unread-key", message, severity="warning")


def _members(stream: "_Stream", keys: dict[str, Any], warnings: list[Parsed]) -> Iterator[Chunk | Parsed]:
    found = False
    stream.seen_outside = 0
    stream.expect("{")
    while stream.peek() != "}":
        key = str(stream.value()[0])
        stream.expect(":")
        if key == "records" and stream.peek() == "[":
            found = True
            yield from _records(stream)
        else:
            value, faults = stream.value()
            if key in keys and keys[key] != value:
                faults.append(repeated_key(key))
            keys[key] = value
            _check(key, keys, stream)
            if faults and len(warnings) < MOST_FAULTS:
                warnings.append(Parsed(None, faults, stream.line()))
        if stream.peek() != "}":
            stream.expect(",")
    stream.expect("}")
    if not found:
        raise Unreadable(_NO_RECORDS, "unknown-format", stream.line())
    if "records" in keys:
        raise Unreadable('This JSON has "records" that are not a list', line=stream.line())


def _check(key: str, keys: dict[str, Any], stream: "_Stream") -> None:
    if key == "version" and (refusal := newer_version(keys[key])):
        raise Unreadable(refusal, "newer-version", stream.line())
    if key == "format" and keys[key] != "pbnkit":
        raise Unreadable("This JSON is another program's", "unknown-format", stream.line())
    if is_too_deep([keys[key]]):
        raise Unreadable(TOO_DEEP, "limit", stream.line())
    if stream.seen_outside > RECORD_LIMIT:
        raise Unreadable("The keys outside the records are past the limit of 4 MiB", "limit", stream.line())


def _records(stream: "_Stream") -> Iterator[Chunk | Parsed]:
    stream.expect("[")
    outside = stream.seen_outside
    try:
        while (next_char := stream.peek()) != "]":
            if not next_char:
                raise Unreadable(
                    "The file ends before its list of records does; copy it again, or close it with ]}",
                    line=stream.line(),
                )
            if next_char == ",":
                stream.at += 1
            elif fault := stream.mark_record():
                yield from stream.flush()
                yield fault
                stream.skip_record()
            if stream.at > CHUNK_SIZE // 2:
                yield from stream.flush()
    except Unreadable:
        yield from stream.flush()
        raise
    yield from stream.flush()
    stream.at, stream.seen_outside = stream.at + 1, outside


class _Stream:
    """A window on the text. `cursor` is where the window starts, and `at` is how far it has been read."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks, self.text, self.at, self.cursor = blocks, "", 0, Cursor()
        self.spans: list[tuple[int, int]] = []
        self.seen_outside = self.dropped = 0
        self.indent = 0  # what stands before the broken record on its line

    def line(self) -> int:
        return self.cursor.line + self.text.count("\n", 0, self.at)

    def offset(self) -> int:
        return self.dropped + self.at

    def peek(self) -> str:
        while (space := _SPACE.match(self.text, self.at)) and space.end() == len(self.text):
            self.at = len(self.text)
            if not self.spans:
                self._drop()
            elif self.at > RECORD_LIMIT:
                return " "
            if not self._more():
                return ""
        self.at = space.end() if space else self.at
        return self.text[self.at]

    def expect(self, char: str) -> None:
        if self.peek() != char:
            raise Unreadable(f"This is not JSON: a {char} is missing", line=self.line())
        self.at += 1

    def value(self) -> tuple[Any, list[Fault]]:
        """The next value outside the records, and what was lost in reading it."""
        self.peek()
        watchful = WatchfulDecoder()
        try:
            value, end = self._decode(watchful)
        except _Broken as broken:
            raise Unreadable(broken.fault.message, broken.fault.code, self.line()) from None
        self.seen_outside += end - self.at
        self.at = end
        return value, watchful.faults

    def mark_record(self) -> Parsed | None:
        """Note where the next record is, or give its fault."""
        if self.text[self.at : self.at + 1] in " \n":
            return None
        try:
            end = self._decode(_DECODER)[1]
        except _Broken as broken:
            cursor = Cursor(self.cursor.line, self.cursor.column)
            cursor.advance(self.text, 0, self.at)
            self.indent = cursor.column - 1
            text = self.text[self.at : self.at + broken.fault.at[1] + 80]
            return Parsed(None, [broken.fault], cursor.line, text, cursor.column)
        self.spans.append((self.at, end))
        self.at = end
        return None

    def skip_record(self) -> None:
        """Go on at the next record, known by its column or else by its first key."""
        if self.indent > _DEEPEST_INDENT:
            restart = re.compile(r',(?=\s*+\{\s*+"(?:board|header|event|deal|dealer|players|calls)")')
        else:
            restart = re.compile(rf"\n[ \t]{{{self.indent}}}(?=\{{)|\n\](?=\s*\}})")
        while not (match := restart.search(self.text, self.at)):
            self.at = max(self.at, len(self.text) - 200)
            self._drop()
            if not self._more():
                raise Unreadable(
                    "The rest of the file could not be read; mend the fault above", line=self.line()
                )
        self.at = match.start() + 1

    def flush(self) -> Iterator[Chunk]:
        if self.spans:
            yield Chunk(self.text[: self.at], self.cursor.line, self.cursor.column, (self.spans, None))
        self._drop()

    def _drop(self) -> None:
        self.cursor.advance(self.text, 0, self.at)
        self.dropped += self.at
        self.text, self.at, self.spans = self.text[self.at :], 0, []

    def _more(self) -> bool:
        block = next(filter(None, self.blocks), "")
        self.text += block
        return bool(block)

    def _decode(self, decoder: json.JSONDecoder) -> tuple[Any, int]:
        while True:
            fault = None
            try:
                value, end = decoder.raw_decode(self.text, self.at)
            except RecursionError:
                raise _Broken(Fault("limit", TOO_DEEP)) from None
            except json.JSONDecodeError as error:
                end = len(self.text) if error.msg.startswith("Unterminated") else error.pos
                why = error.msg.removesuffix(" at")
                fault = Fault("syntax", f"This is not JSON: {why}", ("offset", error.pos - self.at))
            except ValueError:
                raise _Broken(Fault("syntax", "This has a number that is too long")) from None
            if end - self.at > RECORD_LIMIT:
                raise _Broken(TOO_LARGE)
            if not (end > len(self.text) - _MARGIN and self._more()):
                if fault:
                    raise _Broken(fault)
                return value, end


class _Broken(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault
