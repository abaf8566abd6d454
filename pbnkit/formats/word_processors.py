"""Files that a word processor saved. They are not read, but are known, so that the message can say why."""

import re
from codecs import BOM_UTF8

from pbnkit.model.lazy_pattern import lazy_pattern


def _zip_with(member: bytes) -> bytes:
    """A name stands 30 bytes into its member's head. The first tells a document from a zip that holds one."""
    first = rb"PK\x03\x04.{26}(?:\[Content_Types\]|_rels/|docProps/|word/|Index/|Data/)"
    return rb"(?s)(?=%b).*?PK\x03\x04.{26}%b" % (first, member)


_OPEN_DOCUMENT = rb"(?s)PK\x03\x04.{26}mimetype.{0,40}application/vnd\.oasis\.opendocument\.text"
# How each kind opens and, where that is not enough to tell, a pattern for the rest.
_SIGNS = {
    "a Word document": (b"PK", _zip_with(rb"word/document\.xml")),
    "an OpenDocument text": (b"PK", _OPEN_DOCUMENT),
    "a Pages document": (b"PK", _zip_with(rb"Index/Document\.iwa")),
    "Rich Text (RTF)": (rb"{\rtf", b""),
    "a Word or other Office document": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b""),
    "a WordPerfect document": (b"\xffWPC", b""),
}
_RECORDS = lazy_pattern(rb"\[(?:Deal|Board) |\bmd\|[1-4]")


def document_refusal(start: bytes) -> str | None:
    """What to tell someone who saved records so."""
    head = start.removeprefix(BOM_UTF8).lstrip()
    for kind, (opening, pattern) in _SIGNS.items():
        if head.startswith(opening) and re.match(pattern, start):
            return f"This was saved as {kind}, which is not read; open it, and save it again as plain text"
    return None


def shows_records(start: bytes) -> bool:
    """Whether a document that is only met in a folder is worth a message."""
    return start.startswith(b"{") and bool(_RECORDS.search(start))
