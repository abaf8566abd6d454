"""What a job tells the page: one line of JSON for each message, with its kind and its value."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from pbnkit.model.errors import PbnkitError
from pbnkit.model.finding import Finding
from pbnkit.model.message import Argument, Function, Message
from pbnkit.model.seats import SEATS
from pbnkit.web import limits
from pbnkit.web.jobs.form import Mistake

if TYPE_CHECKING:
    from pbnkit.api.records import OnProgress, Summary

_PROGRESS_EVERY = 0.1  # seconds
# The page's names for arguments, and for some of their values. Advice on any other is left out.
_FIELDS: dict[str | None, str] = {
    "answers": "“Add a question and its answer”",
    "bid": "“Add the whole auction”",
    "compare": "“Scoring”",
    "count": "“Boards”",
    "dealer": "“Dealer”",
    "fresh": "“Deal again”",
    "hands": "the deals’ file",
    "layout": "the layout",
    "lead": "“Add the opening lead”",
    "makes": "“Only contracts that make”",
    "play": "“Add the model play”",
    "rotate": "“Seats”",
    "seed": "“Seed”",
    "to": "the format",
    "uncontested": "“Uncontested”",
    "vetted": "“Only clear auctions”",
    "vulnerable": "“Vulnerable”",
    "where": "“The hands together”",
    **{seat.word.lower(): seat.word for seat in SEATS},
}
_CHOICES = {
    ("compare", "butler"): "“Butler” under “Scoring”",
    ("compare", "imps"): "“IMPs” under “Scoring”",
    ("layout", "handout"): "a handout",
    ("rotate", "dealer"): "“Turn to each board’s dealer”",
    ("to", "lin"): "under “Convert”",
}
_JOBS = {
    ("convert", ""): "“Convert”",
    ("deal", ""): "“Deal”",
    ("fix", ""): "A mended copy from “Check”",
    ("fix", "unsafe_fixes"): "With “Also correct” ticked in “Check”, a mended copy",
    ("list_criteria", ""): "“Words you can use”",
    ("list_scenarios", ""): "“Pick a scenario”",
}


class Page:
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write, self._due = write, 0.0

    def send(self, kind: str, value: object) -> None:
        self._write(_line(kind, value))

    def progress(self, label: str) -> OnProgress:
        """Say what has begun. The function that it gives says how far that has come."""

        def report(done: int, total: int | None) -> None:
            if time.monotonic() >= self._due:
                self._due = time.monotonic() + _PROGRESS_EVERY
                self.send("progress", {"label": label, "share": done / total if total else None})

        self.send("progress", {"label": label, "share": None})
        return report

    def remark(self, text: str | BaseException) -> None:
        self.send("remark", _sentence(text))

    def summarise(self, summary: Summary) -> None:
        """All that was skipped, lost or left out."""
        for name in summary.strangers:
            self.remark(f"skipped {name}: it does not look like hand records")
        if summary.skipped:
            self.remark(f"files skipped as hidden, backups or not hand records: {summary.skipped:,}")
        for remark in summary.remarks:
            first, space, rest = (remark := in_page_words(remark)).partition(" ")
            self.remark(first.upper() + space + rest if first == summary.format else remark)
        unwritten = {in_page_words(reason): count for reason, count in summary.unwritten.items()}
        self.send("losses", {"lost": summary.lost, "unwritten": unwritten})

    def file(self, name: str, data: bytes) -> None:
        if len(data) > limits.DOWNLOAD_BYTES:
            raise PbnkitError(
                f"{name} would pass the limit of {limits.DOWNLOAD_BYTES >> 20} MB; give fewer files"
            )
        self.send("file", {"name": name, "data": data})

    def refuse(self, error: PbnkitError) -> None:
        """The page marks the field that has the argument's name, if one is in sight."""
        marked = error.marked if isinstance(error, Mistake) else None
        self.send("refusal", {"message": _sentence(error), "field": error.argument, "marked": marked})


def refusal(message: str) -> bytes:
    """The server's own last word on a job."""
    return _line("refusal", {"message": message}) + _line("end", None)


def _line(kind: str, value: object) -> bytes:
    return msgspec.json.encode([kind, value]) + b"\n"


def in_page_words(message: str | BaseException) -> str:
    return Message(message).advising_only(_FIELDS).worded(_on_page)


def _on_page(part: Argument | Function) -> str:
    if isinstance(part, Function):
        command = f"pbnkit {part.name} {part.switch and '--'}{part.switch.replace('_', '-')}".rstrip()
        return _JOBS.get((part.name, part.switch), f"The command “{command}”")
    setting = _FIELDS.get(part.name) or f"the {part.name.replace('_', ' ')}"
    return _CHOICES.get((part.name, part.value)) or (f"{setting} “{part.value}”" if part.value else setting)


def with_quotes(message: str | BaseException) -> str:
    """Examples stand in quotation marks, where a terminal has backticks."""
    return re.sub(r"`([^`\n]+)`", r"“\1”", in_page_words(message))


def reworded(finding: Finding) -> Finding:
    return replace(finding, message=in_page_words(finding.message))


def _sentence(message: str | BaseException) -> str:
    text = with_quotes(message)
    if re.match(r"(?!pbnkit)[a-z]+[ ,]", text):  # and not a file's name
        text = text[0].upper() + text[1:]
    return text if "\n" in text or text.endswith((".", "?")) else f"{text}."
