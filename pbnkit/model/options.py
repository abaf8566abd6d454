"""A job's options, declared once as the fields of a Struct.

The function's keywords, the command's flags and the help of both are made from those fields.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache, wraps
from os import PathLike
from typing import Annotated, Any, ParamSpec, TypeVar

from msgspec import Struct

from pbnkit.model.errors import PbnkitError
from pbnkit.model.fields import types_of
from pbnkit.model.message import naming

_Keywords = ParamSpec("_Keywords")
_Options = TypeVar("_Options", bound=Struct)
_Result = TypeVar("_Result")

MOST_BOARDS = 10**15
ROTATIONS = ("1", "2", "3", "each", "dealer", "south")


class Option(Struct, frozen=True):
    """Marks a field that the command takes too. With no `metavar` it is a switch."""

    help: str
    metavar: str = ""
    many: bool = False  # the command takes it more than once
    choices: tuple[str, ...] = ()
    least: int | None = None  # it is a whole number
    most: int | None = None
    on_page: bool = False  # the local page passes on its field of this name; never for a file's name
    recorded: bool = True  # it belongs in the command that deals a set again


SystemOption = Annotated[
    str | PathLike[str] | None,
    Option("One of `pbnkit systems`, or your own file. The default is sayc.", "NAME_OR_FILE"),
]
NsSystemOption = Annotated[
    str | PathLike[str] | None, Option("A system for North and South alone.", "NAME_OR_FILE")
]
EwSystemOption = Annotated[
    str | PathLike[str] | None, Option("A system for East and West alone.", "NAME_OR_FILE")
]
RotateOption = Annotated[
    int | str | None,
    Option(
        "Turn the hands. 1, 2 or 3: that many seats clockwise. each: one seat further on each board. "
        "dealer: to suit the board's usual dealer. south: so that declarer, or else the dealer, is South.",
        "HOW",
        choices=ROTATIONS,
        on_page=True,
    ),
]
VariablesOption = Annotated[
    Mapping[int, str | int] | None,
    Option("The text of a script's variable, such as 0=west for $0.", "N=TEXT", many=True),
]
FIRST_BOARD = Option("Number the boards from N.", "N", least=1, most=MOST_BOARDS)


def refuse_empty_seed(seed: str | int | None) -> None:
    """It is most often a variable that was never set, and whoever gave it expects to repeat the job."""
    if seed == "":
        raise PbnkitError(naming("the seed is empty: give some text, or leave {seed} out"))


@cache
def options_of(kind: type[Struct]) -> dict[str, Option]:
    """The fields that are marked, in the order of their declaration."""
    return {name: mark for name, hint in types_of(kind).items() for mark in getattr(hint, "__metadata__", ())}


@cache
def _parameters(kind: type) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(kind).parameters


def defaults_of(kind: type[Struct]) -> dict[str, Any]:
    return {name: each.default for name, each in _parameters(kind).items()}


def keywords(
    kind: Callable[_Keywords, _Options],
) -> Callable[[Callable[[_Options], _Result]], Callable[_Keywords, _Result]]:
    """Make a function of one Struct take that Struct's fields, also for type checkers and `help`."""

    def decorate(job: Callable[[_Options], _Result]) -> Callable[_Keywords, _Result]:
        @wraps(job)
        def called(*given: _Keywords.args, **named: _Keywords.kwargs) -> _Result:
            try:
                options = kind(*given, **named)
            except TypeError as error:
                raise TypeError(f"{job.__name__}(): {error}") from None
            return job(options)

        assert isinstance(kind, type)
        marked, gives = types_of(kind), job.__annotations__["return"]
        hints = {name: hint.__origin__ if name in options_of(kind) else hint for name, hint in marked.items()}
        fields = [each.replace(annotation=hints[name]) for name, each in _parameters(kind).items()]
        vars(called)["__signature__"] = inspect.Signature(fields, return_annotation=gives)
        called.__annotations__ = hints | {"return": gives}
        called.__doc__ = "\n".join([inspect.cleandoc(job.__doc__ or ""), "", *_described(kind)])
        return called

    return decorate


def _described(kind: type[Struct]) -> Iterator[str]:
    for name, option in options_of(kind).items():
        yield f":param {name}: {option.help}"
