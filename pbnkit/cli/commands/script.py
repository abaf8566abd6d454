"""`pbnkit script`: a stand-in for Hans van Staveren's `dealer`."""

import re
import sys
import time
from itertools import islice
from pathlib import Path
from typing import Any, TextIO, cast

import click

from pbnkit.api.deals import run_script
from pbnkit.cli.help import Whole
from pbnkit.cli.render.messages import Messages, say
from pbnkit.model.errors import PbnkitError
from pbnkit.model.version import VERSION

_COUNT = Whole(0, 10**18)
_PAR_VULNERABLE = {"0": "none", "1": "ns", "2": "ew", "3": "both"}


class _Command(click.Command):
    """To `dealer`, -0, -2 and -3 stand alone. To DealerV2, -0 to -9 each take a script variable's text."""

    def make_parser(self, ctx: click.Context) -> Any:
        parser = super().make_parser(ctx)
        plainly = parser.parse_args
        parser.parse_args = lambda args: plainly(args if self._is_classic(ctx, args) else _spelt_out(args))  # type: ignore[method-assign]
        return parser

    def _is_classic(self, ctx: click.Context, args: list[str]) -> bool:
        """Whether `dealer`'s reading leaves no word over."""
        try:
            return not super().make_parser(click.Context(self, ctx.parent)).parse_args(list(args))[1]
        except click.UsageError:
            return False


def _spelt_out(args: list[str]) -> list[str]:
    spelt, words = [], iter(args)
    for word in words:
        if found := re.fullmatch(r"(?s)-([0-9])(.*)", word):
            spelt += ["--var", found[1], *([found[2]] if found[2] else islice(words, 1))]
        else:
            spelt.append(word)
    return spelt


def _opened(path: str | None, mode: str, script: str) -> TextIO | None:
    """The file is touched only once there is a line to write."""
    if path is None:
        return None
    if Path(path).exists() and Path(script).exists() and Path(path).samefile(script):
        raise PbnkitError(f"{path} is the script itself")
    stream = click.open_file(path, mode, encoding="utf-8", lazy=True)
    return cast(TextIO, click.get_current_context().with_resource(stream))


@click.command("script", cls=_Command, short_help="Run a dealer script.")
@click.argument("file", default="-", type=click.Path(readable=False, allow_dash=True))
@click.option("-p", "produce", type=_COUNT, metavar="N", help="Most deals to keep, in place of produce.")
@click.option("-g", "generate", type=_COUNT, metavar="N", help="Most shuffles, in place of generate.")
@click.option("-s", "--seed", metavar="TEXT", help="The same seed gives the same result again.")
@click.option("-v", "toggles", count=True, help="Leave out the closing lines.")
@click.option("-q", "no_pbn", is_flag=True, help="Leave out what printpbn prints.")
@click.option("-m", "meter", is_flag=True, help="Show progress on a terminal.")
@click.option("-u", is_flag=True, expose_value=False, help="Honours in capitals, as they always are.")
@click.option("-0", "swapping", flag_value="0", help="Shuffle afresh for each deal (the default).")
@click.option("-2", "swapping", flag_value="2", help="Also try each deal with East and West swapped.")
@click.option("-3", "swapping", flag_value="3", help="Also try East, South and West in every order.")
@click.option(
    "-x", "exchange", type=click.Choice(["0", "2", "3"]), help="DealerV2's way to say -0, -2 or -3."
)
@click.option(
    "--var",
    "variables",
    type=(Whole(0, 9), str),
    multiple=True,
    metavar="N TEXT",
    help="The text of $N. DealerV2's -0 TEXT to -9 TEXT work too.",
)
@click.option("-N", "north", metavar="CARDS", help="North's predeal, as in SAK,HQ2. Likewise -E, -S and -W.")
@click.option("-E", "east", hidden=True)
@click.option("-S", "south", hidden=True)
@click.option("-W", "west", hidden=True)
@click.option(
    "-P",
    "par_vulnerable",
    default="none",
    metavar="WHO",
    help="Who is vulnerable for par: none, ns, ew or both, or 0 to 3.",
)
@click.option("-T", "title", metavar="TEXT", help="In place of title.")
@click.option("-C", "csv", metavar="FILE", help="Add csvrpt's lines to this file; w:FILE replaces it.")
@click.option("-X", "export", metavar="FILE", help="Write export's lines to this file.")
@click.option(
    "-M", "-R", "-D", "-O", multiple=True, hidden=True, expose_value=False
)  # these change no result
@click.option("-U", "server", hidden=True)
@click.option("-e", "exhaustive", is_flag=True, hidden=True)
@click.option("-l", "-L", "library", hidden=True)
@click.version_option(VERSION, "-V", prog_name="pbnkit")
def command(
    file: str,
    produce: int | None,
    generate: int | None,
    seed: str | None,
    toggles: int,
    no_pbn: bool,
    meter: bool,
    swapping: str | None,
    exchange: str | None,
    variables: tuple[tuple[int, str], ...],
    par_vulnerable: str,
    title: str | None,
    csv: str | None,
    export: str | None,
    server: str | None,
    exhaustive: bool,
    library: str | None,
    **predeal: str | None,
) -> None:
    """Run a script written for Hans van Staveren's dealer, or for DealerV2.

    The options, actions and layouts are dealer's. With no FILE, the script is read from standard input.

    \b
    Examples:
      pbnkit script stayman.dlr
      pbnkit script -p 100 -s 7 stayman.dlr
      pbnkit deal --script stayman.dlr -o stayman.pdf    (for any other format)
    """
    started = time.monotonic()
    if exhaustive:
        raise PbnkitError("-e (exhaust mode) is not supported; `pbnkit odds --script` gives the odds")
    if library is not None:
        raise PbnkitError("-l or -L (a library of solved deals) is not supported; each deal is solved afresh")
    if server is not None:
        raise PbnkitError("-U (a server for usereval) is not supported")
    if len(dict(variables)) < len(variables):
        raise click.UsageError("each script variable can be given only once")
    printout = run_script(
        file,
        produce=produce,
        generate=generate,
        seed=seed,
        swapping=int(exchange or swapping or 0),
        no_pbn=no_pbn,
        variables=dict(variables),
        predeal={seat: cards for seat, cards in predeal.items() if cards is not None},
        par_vulnerable=_PAR_VULNERABLE.get(par_vulnerable, par_vulnerable),
        title=title,
        csv_stream=_opened(csv and csv.removeprefix("w:"), "w" if csv and csv[:2] == "w:" else "a", file),
        export_stream=_opened(export, "w", file),
        on_remark=say,
    )
    with Messages("Dealing", quiet=not meter) as messages:
        for text in printout:
            if text and sys.stdout.isatty():
                messages.hide()
            sys.stdout.write(text)
            if messages.on_progress:
                messages.on_progress(printout.produced, printout.produce)
    if toggles % 2 == 0:
        stream = sys.stderr if printout.prints_pbn else sys.stdout
        stream.write(printout.closing_lines(time.monotonic() - started))
