"""Printing findings and their summary."""

import os
import shutil
import sys
from collections import deque
from collections.abc import Iterable
from functools import cache
from tempfile import SpooledTemporaryFile

import click
import msgspec

from pbnkit.api.records import Stream
from pbnkit.api.reports import Counts, Repeats, folded, totals_text
from pbnkit.api.validation import explain
from pbnkit.cli.render.arguments import with_flags
from pbnkit.cli.render.messages import Messages
from pbnkit.model.finding import Finding
from pbnkit.model.wording import counted, printable

_COLOURS = {"error": "red", "warning": "yellow"}
_HELD = 1 << 20  # characters of warnings, before they go to disk
_KEYS = ("file", "line", "column", "record", "board", "code", "severity", "message")


def print_text(findings: Stream[Finding], messages: Messages, each: bool) -> None:
    """The errors and then the warnings, which wait on disk. Repeats are folded, unless `each` is set."""
    counts, on_screen = Counts(), sys.stdout.isatty()
    colour = on_screen and not os.environ.get("NO_COLOR")
    with SpooledTemporaryFile(_HELD, "w+", encoding="utf-8", errors="surrogateescape") as warnings:
        seen, advised = counts.of(findings), {"encoding"}  # its message is its advice
        for repeats in (Repeats(finding) for finding in seen) if each else folded(seen):
            if repeats.first.severity == "warning":
                warnings.write(_snippet(repeats, colour, advise=repeats.first.code not in advised))
                advised.add(repeats.first.code)
                continue
            if on_screen:
                messages.hide()
            sys.stdout.write(_snippet(repeats, colour, advise=True))
        messages.hide()
        warnings.seek(0)
        shutil.copyfileobj(warnings, sys.stdout)
    sys.stdout.write(_by_code(counts) + totals_text(findings.summary) + "\n")


def print_statistics(findings: Stream[Finding], messages: Messages, as_json: bool) -> None:
    counts = Counts()
    deque(counts.of(findings), maxlen=0)
    messages.hide()
    summary = findings.summary
    if as_json:
        totals = {"files": summary.files, "records": summary.records, "invalid": summary.invalid}
        sys.stdout.write(
            msgspec.json.encode(totals | {"codes": counts.codes, "worst": counts.worst}).decode() + "\n"
        )
        return
    rows = "".join(
        f"{file.errors:>8,}  {file.warnings:>8,}  {printable(file.file)}\n" for file in counts.worst
    )
    worst = f"  errors  warnings  worst files\n{rows}\n" if rows else ""
    sys.stdout.write(_by_code(counts) + worst + totals_text(summary) + "\n")


def _by_code(counts: Counts) -> str:
    several = len(counts.worst) > 1
    rows = [
        f"{code.count:>8,}  {code.severity:<8} "
        + (f"{code.code:<23} in {counted(code.files, 'file')}" if several else code.code)
        for code in counts.codes
    ]
    return "\n".join(rows) + "\n\n" if rows else ""


def _snippet(repeats: Repeats, colour: bool, advise: bool) -> str:
    finding = repeats.first

    def styled(text: str) -> str:
        return click.style(text, fg=_COLOURS[finding.severity], bold=True) if colour else text

    board = f" board {printable(finding.board)}:" if finding.board else ""
    head = f"{printable(finding.file)}:{finding.line}:{finding.column}:{board}"
    text = f"{head} {styled(finding.severity)} [{finding.code}]\n    {with_flags(finding.message)}\n"
    if finding.excerpt and finding.mark and (finding.severity == "error" or not repeats.more):
        start, end = finding.mark
        under = " " * _width(finding.excerpt[:start]) + styled(
            "^" * max(1, _width(finding.excerpt[start:end]))
        )
        text += f"    | {finding.excerpt}\n    | {under}\n"
    if repeats.more:
        text += f"    {repeats.others}\n"
    if advise and (advice := _advice(finding.code)):
        text += f"    {advice}\n"
    return text + "\n"


@cache
def _advice(code: str) -> str | None:
    return with_flags(explain(code).advice)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _encoded(finding: Finding) -> str:
    known = {key: value for key in _KEYS if (value := getattr(finding, key)) is not None}
    return msgspec.json.encode(known | {"message": with_flags(finding.message)}).decode()


def print_json_lines(findings: Iterable[Finding]) -> None:
    sys.stdout.writelines(_encoded(finding) + "\n" for finding in findings)


def print_json(findings: Stream[Finding]) -> None:
    """The totals come last, so that the findings need not be held."""
    sys.stdout.write('{"findings": [')
    before = "\n"
    for finding in findings:
        sys.stdout.write(before + _encoded(finding))
        before = ",\n"
    summary = findings.summary
    totals = f'"files": {summary.files}, "records": {summary.records}, "invalid": {summary.invalid}'
    sys.stdout.write(f"\n], {totals}}}\n")
