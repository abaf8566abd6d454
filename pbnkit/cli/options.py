"""Options that several commands share. Each gives a plain value, under the name of the API's argument."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import click
from msgspec import Struct

from pbnkit.batch.all_formats import ALL_FORMATS, WRITABLE
from pbnkit.cli.help import Whole
from pbnkit.formats.registry import READABLE
from pbnkit.formats.writer import PAPERS
from pbnkit.model.options import Option, defaults_of, options_of

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_PATHS = {
    "FILE": click.Path(readable=False, allow_dash=True),
    "FOLDER": click.Path(file_okay=False, path_type=Path),
}


def together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def declared(kind: type[Struct], **readers: Callable[[tuple[str, ...]], object]) -> Decorator:
    """A flag for each option that the API declares. `readers` make the values of some from their texts."""
    usual = defaults_of(kind)
    return together(
        *(_flag(name, option, usual[name], readers.get(name)) for name, option in options_of(kind).items())
    )


def _flag(name: str, option: Option, usual: object, reader: Callable[[Any], object] | None) -> Decorator:
    flags = ["-n"] * (name == "count") + [f"--{name.replace('_', '-')}"]
    if not option.metavar:
        return click.option(*flags, is_flag=True, help=option.help)

    def value(_: click.Context, __: click.Parameter, given: Any) -> object:
        if given is None or given == ():
            return usual
        if option.metavar == "CONDITION":
            return ", ".join(given)  # a comma binds last, so an option given twice asks for both
        if name == "variables":
            return pairs("([0-9])=(.*)", "DIGIT=TEXT, such as 0=west", int)(given)
        return reader(given) if reader else given

    return click.option(
        *flags,
        type=_type(option),
        metavar=option.metavar,
        multiple=option.many,
        callback=value,
        help=option.help,
    )


def pairs(
    pattern: str, form: str, key: Callable[[str], Any] = str, value: Callable[[str], Any] = str
) -> Callable[[tuple[str, ...]], dict[Any, Any]]:
    """A reader of texts such as NAME=VALUE, whose two parts are the pattern's groups."""

    def read(texts: tuple[str, ...]) -> dict[Any, Any]:
        found = [match for text in texts if (match := re.fullmatch(pattern, text, re.DOTALL))]
        if len(found) < len(texts):
            raise click.BadParameter(f"write it as {form}")
        values = {key(match[1]): value(match[2]) for match in found}
        if len({str(each).casefold() for each in values}) < len(texts):
            raise click.BadParameter(f"give each {form.partition('=')[0]} only once")
        return values

    return read


def _type(option: Option) -> Any:
    if option.choices:
        return click.Choice(option.choices, case_sensitive=False)
    return _PATHS.get(option.metavar) if option.least is None else Whole(option.least, option.most)


def _target(_: click.Context, __: click.Parameter, path: Path | None) -> Path | IO[bytes]:
    return sys.stdout.buffer if path is None or str(path) == "-" else path


def report_format(*choices: str) -> Decorator:
    """`--format`, for commands that print a report and not records."""
    choice = click.Choice(["text", *choices])
    return click.option("--format", "form", type=choice, default="text", help="How to print the report.")


inputs = together(
    click.argument("source", metavar="INPUT...", nargs=-1, required=True, type=click.Path(readable=False)),
    click.option(
        "--from",
        "format",
        type=click.Choice(READABLE, case_sensitive=False),
        metavar="FORMAT",
        help=f"The inputs' format, if it is not recognised: {', '.join(READABLE)}.",
    ),
    click.option(
        "--encoding", metavar="NAME", help="The inputs' encoding, such as cp1250, if names look wrong."
    ),
)
double_dummy_option = click.option(
    "--double-dummy", is_flag=True, help="Add each deal's makeable contracts and par."
)
paper_option = click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), help="The paper size of a pdf."
)

_LAYOUTS = "; for ".join(f"{f.name}: {', '.join(f.layouts)}" for f in ALL_FORMATS.values() if f.layouts)
output = together(
    click.option(
        "-o",
        "--output",
        callback=_target,
        type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
        help="Write to this file, not to standard output.",
    ),
    click.option(
        "--to",
        type=click.Choice(WRITABLE, case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(WRITABLE)}. Otherwise the extension of -o decides, or else it is pbn.",
    ),
    click.option(
        "--output-encoding",
        metavar="NAME",
        default="utf-8",
        help="For old programs; latin-1 also gives CRLF.",
    ),
    double_dummy_option,
    click.option("--layout", metavar="NAME", help=f"For {_LAYOUTS}. The first is the default."),
    paper_option,
    click.option(
        "--title", metavar="TEXT", help="The heading of an html or pdf page; also the event of dealt boards."
    ),
)
workers = together(
    click.option("--jobs", type=Whole(1), metavar="N", help="Cores to use. Large work takes all by default."),
    click.option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster."),
)
