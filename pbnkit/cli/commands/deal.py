"""`pbnkit deal`."""

import gc
import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from pbnkit.api.deals import deal, list_scenarios
from pbnkit.cli import options
from pbnkit.cli.help import ByJob
from pbnkit.cli.render.messages import Messages, say, say_summary
from pbnkit.dealer.options import DealOptions
from pbnkit.model.wording import counted

_KEPT_BY_BIDDING = 1_500_000  # objects, about; to look among them for cycles is a tenth of the work
_JOBS = {
    "--north": "Which deals",
    "--scenario": "Lessons",
    "--dealer": "Seats and markings",
    "--list": "Lessons",
    "--uncontested": "Bidding and play",
    "--drop": "Touching up a set",
    "--output": "Writing",
    "--jobs": "Other",
}
_counts = options.pairs(r"(.+)=\s*(\d{1,7})\s*", "NAME=COUNT, such as Stayman=8", str.strip, int)
_notes = options.pairs(r"\s*(\d{1,15})\s*=(\s*\S.*)", 'BOARD=TEXT, such as "3=Count your tricks"', int)


@click.command("deal", cls=ByJob, jobs=_JOBS, short_help="Deal boards that meet a condition.")
@options.declared(DealOptions, case=_counts, note=_notes)
@click.option(
    "--list", "listing", is_flag=True, help="List the scenarios or, with --scenario, print its file."
)
@options.output
@options.workers
def command(
    listing: bool,
    output: Path | BinaryIO,
    to: str | None,
    output_encoding: str,
    layout: str | None,
    paper: str | None,
    **choices: Any,
) -> int:
    """Deal numbered boards. Every deal that meets the condition is equally likely.

    `pbnkit criteria` lists the phrases and names that a condition can use.

    \b
    Examples:
      pbnkit deal -n 32 -o tuesday.pbn
      pbnkit deal --north "15-17 hcp, balanced" --south "4 spades or 4 hearts"
      pbnkit deal --where "ns.hcp >= 33" --seed slams --to bbo
      pbnkit deal --auction "1NT Pass 2C Pass 2H" --bid -o stayman.html
      pbnkit deal --scenario stayman --rotate dealer -o lesson.html
      pbnkit deal --scenario transfers --answers --layout handout -o quiz.pdf
      pbnkit deal --scenario stayman -o week1.toml    (a saved set, for --lesson)
    """
    if listing:
        _list(choices["scenario"] or ())
        return 0
    if choices["bid"]:
        gc.set_threshold(_KEPT_BY_BIDDING)
    boards = deal(**choices, on_remark=say)
    with Messages("Dealing", quiet=not isinstance(output, Path) and sys.stdout.isatty()) as messages:
        summary = boards.write(
            output,
            to=to,
            output_encoding=output_encoding,
            layout=layout,
            paper=paper,
            on_progress=messages.on_progress,
        )
    say_summary(summary)
    if isinstance(output, Path) and not summary.errors:
        say(f"wrote {counted(summary.written, 'board')} to {output}")
    return int(not summary.ok)


def _list(names: tuple[str, ...]) -> None:
    if len(names) > 1:
        raise click.UsageError("--list prints one scenario's file, so give --scenario only once")
    if names:
        click.echo(list_scenarios(*names)[0].text, nl=False)
        return
    for scenario in list_scenarios():
        click.echo(f"{scenario.name:<26}{scenario.about}")
