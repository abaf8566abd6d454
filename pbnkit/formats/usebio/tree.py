"""A file's bytes as a tree of elements. Entities stay unexpanded, and nothing is fetched."""

import re
from functools import partial
from typing import BinaryIO

from lxml import etree
from msgspec import Struct

from pbnkit.formats.files.decoder import Decoder
from pbnkit.formats.reader import NESTING_LIMIT, TOO_DEEP, Parsed, Unreadable
from pbnkit.formats.usebio.elements import Element
from pbnkit.model.finding import Fault

_LARGEST = 8 << 20


class Tree(Struct):
    root: Element | None  # None if nothing can be recovered
    text: str  # with LF line ends
    problems: list[Parsed]


def read_tree(stream: BinaryIO, encoding: str | None) -> Tree:
    data = stream.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise Unreadable("This is past the limit of 8 MiB for one USEBIO file", "limit")
    problems = []
    if encoding or b"encoding" not in data[:200]:  # otherwise lxml follows the file's own declaration
        decoder = Decoder(data, encoding)
        data, encoding = "".join(decoder.text([data])).encode(errors="replace"), "utf-8"
        problems += [Parsed(None, [fault], line) for line, fault in decoder.faults]
    body = data.lstrip().rstrip(b"\x1a")  # XML allows nothing before its declaration
    blank = data[: len(data) - len(data.lstrip())]
    root, damage = _root(body, encoding, len(re.findall(rb"\r\n?|\n", blank)))
    if root is not None and root.xpath("boolean(" + "/*" * (NESTING_LIMIT + 1) + ")"):
        raise Unreadable(TOO_DEEP, "limit")
    if root is not None and root.tag != "USEBIO":
        raise Unreadable("This XML is not USEBIO", "unknown-format")
    return Tree(root, _text(data, root, encoding), problems + damage)


def _text(data: bytes, root: Element | None, encoding: str | None) -> str:
    """As lxml has read it, for the places of findings."""
    declared = None if root is None else root.getroottree().docinfo.encoding
    try:
        text = data.decode(encoding or declared or "utf-8", "replace")
    except LookupError:  # lxml knows more encodings than Python does
        text = data.decode("latin-1")
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def _root(data: bytes, encoding: str | None, blank_lines: int) -> tuple[Element | None, list[Parsed]]:
    """A damaged file gives what can be recovered, and what is wrong with it."""
    parser = partial(
        etree.XMLParser, resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True
    )
    try:
        return etree.fromstring(data, parser(encoding=encoding)), []
    except etree.XMLSyntaxError as error:
        if "depth" in str(error).lower():
            raise Unreadable(TOO_DEEP, "limit") from None
        damage = [
            Parsed(
                None,
                [Fault("syntax", f"This XML is damaged: {error.msg}; correct it, or export the file again")],
                blank_lines + (error.lineno or 1),
                column=max(1, error.position[1]),
            )
        ]
    try:
        return etree.fromstring(data, parser(encoding=encoding, recover=True)), damage
    except etree.XMLSyntaxError:
        return None, damage
