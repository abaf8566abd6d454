"""`pbnkit convert`."""

import sys
from pathlib import Path
from typing import IO, Any

import click

from pbnkit.api.conversion import ConvertOptions, convert, selects
from pbnkit.cli import options
from pbnkit.cli.help import ByJob
from pbnkit.cli.render.messages import Messages, say, say_summary
from pbnkit.model.wording import counted

_JOBS = {
    "--from": "Reading",
    "--output": "Writing",
    "--where": "Selecting",
    "--plain": "Writing",
    "--hands": "Editing",
    "--shuffle": "Ordering and arranging",
    "--jobs": "Other",
}
_NAMED = r"(\s*[^=\s][^=]*)=(.*)"


@click.command("convert", cls=ByJob, jobs=_JOBS, short_help="Convert, merge, select and edit records.")
@options.inputs
@options.output
@options.declared(
    ConvertOptions, set=options.pairs(_NAMED, "KEY=VALUE"), rename_player=options.pairs(_NAMED, "OLD=NEW")
)
@options.workers
def command(output: Path | IO[bytes], out_dir: Path | None, **choices: Any) -> int:
    """Convert records from any format to another, and report what the new one cannot hold.

    An INPUT is a file, a folder, a .zip or .gz, a BBO handviewer link, or - for standard input.

    \b
    Examples:
      pbnkit convert match.lin -o match.pbn
      pbnkit convert archive/ --out-dir json/ --to json
      pbnkit convert archive/ --where "ns.hcp >= 33" --renumber -o slams.pbn
      pbnkit convert archive/ --anonymise --split-by event --out-dir events/
      pbnkit convert evening.pbn --double-dummy -o evening.pdf
    """
    path = output if isinstance(output, Path) else None
    place = out_dir or path
    with Messages("Converting", quiet=not place and sys.stdout.isatty()) as messages:
        summary = convert(
            output=path if out_dir else output,
            out_dir=out_dir,
            on_finding=messages.on_finding,
            on_progress=messages.on_progress,
            **choices,
        )
    say_summary(summary)
    if summary.duplicates:
        say(f"dropped {counted(summary.duplicates, 'duplicate')}")
    if summary.records and (summary.written or summary.ok) and (place or selects(choices)):
        written = counted(summary.records, "record")
        if summary.written != summary.records:
            written = f"{summary.written:,} of {written}"
        say(f"wrote {written} to {place}" if place else f"wrote {written}")
    return int(not summary.ok)
