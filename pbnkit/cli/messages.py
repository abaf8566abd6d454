"""What a command says on standard error: faults in the input, progress and losses."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from pbnkit.batch.report import Report
from pbnkit.model.finding import Finding

if TYPE_CHECKING:
    from rich.progress import Progress

_WARNINGS_SHOWN = 3  # of each code; `validate` lists them all


def say(message: str) -> None:
    click.echo(f"pbnkit: {message}", err=True)


def counted(count: int, noun: str) -> str:
    """`1 record`, `2,000 records`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


class ProgressBar:
    """Shows only on a terminal, and only once the run has taken a second."""

    def __init__(self, label: str, total: Callable[[], int | None], quiet: bool = False) -> None:
        self.label, self.total, self.done = label, total, 0
        self.due = time.monotonic() + 1 if sys.stderr.isatty() and not quiet else float("inf")
        self.bar: Progress | None = None
        self.size: int | None = None

    def advance(self, amount: int) -> None:
        self.done += amount
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + 0.1
        if self.bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self.bar = Progress(
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self.bar.add_task(self.label, total=self.total() or None)
        self.bar.start()
        self.bar.update(self.bar.task_ids[0], completed=self.done, refresh=True)

    def hide(self) -> None:
        """Clear the bar so that text can be printed. It comes back with the next advance."""
        if self.bar and self.bar.live.is_started:
            self.bar.stop()


@contextmanager
def reporting(bar: ProgressBar | None = None, format: str = "") -> Iterator[Report]:
    """A report that prints faults as they come and, at the end, what `format` could not hold."""
    warnings: Counter[str] = Counter()
    bar = bar or ProgressBar("", lambda: None, quiet=True)

    def print_finding(finding: Finding) -> None:
        warnings[finding.code] += finding.severity == "warning"
        if finding.severity == "error" or warnings[finding.code] <= _WARNINGS_SHOWN:
            bar.hide()
            click.echo(str(finding), err=True)

    report = Report(print_finding, bar.advance)
    try:
        yield report
    finally:
        bar.hide()
    for code, count in warnings.items():
        if count > _WARNINGS_SHOWN:
            say(f"{counted(count - _WARNINGS_SHOWN, 'more warning')} [{code}]; `pbnkit validate` lists them")
    if report.skipped:
        say(f"skipped {counted(report.skipped, 'file')}: hidden, backups, or not hand records")
    for kind, count in sorted(report.lost.items()):
        say(f"{format} cannot hold {kind} ({counted(count, 'record')})")
    for warning in dict.fromkeys(report.warnings):
        say(warning)
    for reason, count in sorted(report.unwritten.items()):
        say(f"{counted(count, 'record')} not written: {reason}")
