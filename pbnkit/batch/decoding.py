"""From bytes to text with LF line ends, telling the encoding from the bytes."""

import codecs
import re
from collections.abc import Iterable, Iterator

from pbnkit.model.finding import Fault

LINE_END = re.compile(r"\r\r?\n|\r|\n")  # a second CR comes of sending a Windows file as text
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CHARSET = re.compile(rb'(?i)%[ \t]*content-type:[^\r\n]*charset *= *"?([-\w]+)')
_BYTE_LINES = re.compile(rb"[^\r\n]*[\r\n]*")
# Windows-1252 leaves five bytes undefined. They keep their own numbers, so that nothing is lost.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


class Decoder:
    """Text is taken as UTF-8 where it can be, line by line, because old archives join unlike files."""

    def __init__(self, start: bytes, encoding: str | None = None) -> None:
        self.whole = _wide_encoding(start, encoding) or encoding  # one encoding for every line
        self.declared = None if self.whole else _declared_encoding(start)
        self.faults: list[tuple[int, Fault]] = []  # each with its line
        self._line = 1
        self._complained = False

    def text(self, blocks: Iterable[bytes]) -> Iterator[str]:
        """Blocks of text. Byte-order marks and DOS end marks are no part of it."""
        held = ""
        for block in self._decode_whole(blocks, self.whole) if self.whole else self._decode_mixed(blocks):
            text = held + block
            held = ""
            if "\r" in text:
                body = text.removesuffix("\r").removesuffix("\r")  # their LF may be in the next block
                held = text[len(body) :]
                text = body.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
            self._line += text.count("\n")
            yield text.replace("\ufeff", "").replace("\x1a", " ")
        yield "\n" * len(held)

    def line_encoding(self, line: bytes) -> str:
        """The encoding of one line of a file that has no single one."""
        try:
            line.decode()
        except UnicodeError:
            return self.declared or "cp1252"
        return "utf-8"

    def _decode_whole(self, blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        for block in blocks:
            yield self._checked(decoder.decode(block), encoding)
        yield self._checked(decoder.decode(b"", True), encoding)

    def _checked(self, text: str, encoding: str) -> str:
        if "\ufffd" in text:
            fault = Fault("syntax", f"Some bytes are not {encoding}, and were read as \ufffd; try --encoding")
            self._complain(text[: text.index("\ufffd")].count("\n"), fault)
        return text

    def _decode_mixed(self, blocks: Iterable[bytes]) -> Iterator[str]:
        held = b""
        for block in blocks:
            data = held + block
            # Cut at a line end, or failing that after a byte which cannot be part of a longer character.
            cut = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 or len(data.rstrip(bytes(range(0x40, 0x100))))
            cut = cut or len(data)
            held = data[cut:]
            yield self._decode_lines(data[:cut])
        yield self._decode_lines(held)

    def _decode_lines(self, data: bytes) -> str:
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            lines = len(LINE_END.findall(data[: error.start].decode()))
        if not self.declared:
            advice = "This is not UTF-8, so it was read as Windows-1252; if names look wrong, give --encoding"
            self._complain(lines, Fault("encoding", advice, severity="warning"))
        return "".join([self.decode_line(line) for line in _BYTE_LINES.findall(data)])

    def decode_line(self, line: bytes) -> str:
        encoding = self.line_encoding(line)
        if encoding == "cp1252":
            return codecs.charmap_decode(line, "strict", _WINDOWS)[0]
        return (
            self._checked(line.decode(encoding, "replace"), encoding)
            if encoding != "utf-8"
            else line.decode()
        )

    def _complain(self, lines: int, fault: Fault) -> None:
        if not self._complained:
            self._complained = True
            self.faults.append((self._line + lines, fault))


def _wide_encoding(start: bytes, given: str | None) -> str | None:
    if given and given not in ("utf-16", "utf-32"):
        return None
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[:64:2], start[1:64:2]
    if 0 not in even and odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    if 0 not in odd and even.count(0) > len(even) / 2 and odd:
        return "utf-16-be"
    return given and f"{given}-le"


def _declared_encoding(start: bytes) -> str | None:
    """The encoding that a PBN file names for itself, which is used for lines that are not UTF-8."""
    if match := _CHARSET.search(start, 0, 8192):
        try:
            name = codecs.lookup(match[1].decode()).name
            if b"[a]\xff".decode(name, "replace").startswith("[a]") and not name.startswith(("utf", "ascii")):
                return "cp1252" if name == "iso8859-1" else name
        except (LookupError, ValueError):
            pass  # as if none were named, so the warning about Windows-1252 follows
    return None
