"""What a page leaves out of a record."""

from typing import Any

from pbnkit.formats.writing import Writer
from pbnkit.model.record import Record

_NEVER_SHOWN = ("summary", "tags", "tables", "unknown")


def lose_unshown(writer: Writer[Any], record: Record, *fields: str) -> None:
    """Count what no page shows, and these fields too."""
    writer.lose(record, [*_NEVER_SHOWN, *fields])
    comments = (*record.header, *record.comments, *record.trailer)
    if "comments" not in fields and not all(
        comment.is_prose or comment.says_how_made for comment in comments
    ):
        writer.lost["lines meant for other programs"] += 1
