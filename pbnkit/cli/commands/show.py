"""`pbnkit show`."""

import shutil
import sys
from typing import Any

import click

from pbnkit.api.showing import chosen_records
from pbnkit.batch.steps.selection import Selecting
from pbnkit.cli import options
from pbnkit.cli.render.diagrams import record_text
from pbnkit.cli.render.messages import Messages, say_summary
from pbnkit.cli.render.tables import coloured


@click.command("show", short_help="Print records as compass diagrams.")
@options.inputs
@options.declared(Selecting)
@options.double_dummy_option
@options.workers
def command(**choices: Any) -> int:
    """Print each record's diagram, with its auction, play and result. High-card points are in brackets.

    \b
    Examples:
      pbnkit show match.lin
      pbnkit show match.lin --board 3 --double-dummy
      pbnkit deal -n 1 | pbnkit show -
    """
    width, shown = min(shutil.get_terminal_size().columns, 100), 0
    in_colour = sys.stdout.isatty()  # or click would only take it out again, which is slow
    with Messages() as messages:
        records = chosen_records(on_finding=messages.on_finding, **choices)
        for record in records:
            if text := record_text(record, width):
                text = coloured(text) if in_colour else text
                click.echo(f"\n{'─' * min(width, 60)}\n{text}" if shown else text, color=in_colour)
                shown += 1
    say_summary(records.summary)
    return int(not records.summary.ok)
