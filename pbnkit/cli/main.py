"""The `pbnkit` command. A subcommand's module is imported only when it runs, to start quickly."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from pbnkit.model.errors import PbnkitError
from pbnkit.model.version import VERSION

COMMANDS = ["convert", "validate", "explain", "show", "deal", "odds", "script", "criteria", "hand", "score"]


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"pbnkit.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            return 0  # click would make it status 1


@click.group(
    cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(VERSION, prog_name="pbnkit")
def pbnkit() -> None:
    """Convert, deal and validate contract-bridge hand records.

    \b
    Examples:
      pbnkit convert match.lin -o match.pbn
      pbnkit validate archive/
      pbnkit deal --north "15-17 hcp, balanced" -o lesson.pbn
      pbnkit show lesson.pbn

    Exit status: 0 done; 1 done, but some input was faulty; 2 could not run.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command and give its exit status. Nothing that a user can cause ends in a traceback."""
    try:
        status = pbnkit.main(arguments, prog_name="pbnkit", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        return 0
    except PbnkitError as error:
        click.echo(f"pbnkit: {error}", err=True)
        return 2
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        click.echo(f"pbnkit: {place}{error.strerror or error}", err=True)
        return 2
    return status if isinstance(status, int) else 0


def _go_lightly() -> None:
    """Settings that suit the command, and that the library must not force on a program."""
    gc.set_threshold(100_000)  # records hold no cycles, and looking for them is a tenth of the work
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy starts sooner, and its threads are never used
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # pyarrow's own holds on to 25 MiB more


def main() -> None:
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase) and not sys.stdout.isatty():
        # PYTHONUNBUFFERED would cost a system call for each record.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False), 1 << 16))
    # Suit symbols must not stop a run whose output goes to a file in some older encoding.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no temporary file is left
    _go_lightly()
    status = run()
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it ends, and would complain of the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    gc.freeze()  # the last collection would only delay the end
    sys.exit(status)
