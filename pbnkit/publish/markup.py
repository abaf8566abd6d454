"""Markup, made quickly: most of a board's words, cards, calls and cells have been drawn before."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape

Macro = Callable[..., Markup]

_MOST = 4096  # drawings that are remembered in one table
_escaped_text = lru_cache(maxsize=8192)(escape)  # room for every holding
_new = str.__new__


def joined_markup(pieces: list[Markup]) -> Markup:
    """`Markup.join` would escape each piece again."""
    return _new(Markup, "".join(pieces))


def escaped(value: object) -> Markup:
    """MarkupSafe would copy what is markup already, and escape the same few words on every board."""
    if type(value) is Markup:
        return value
    return _escaped_text(value) if type(value) is str else escape(value)


def as_macro(body: Callable[..., str], missing: tuple[object, ...]) -> Macro:
    """From a template's function. `missing` has what stands for each argument that is left out."""
    return lambda *given: _new(Markup, body(*given, *missing[len(given) :]))


class _Drawings(dict[Hashable, Markup]):
    def __init__(self, draw: Macro, arguments: tuple[Hashable, ...]) -> None:
        self._draw, self._arguments = draw, arguments

    def __missing__(self, value: Hashable) -> Markup:
        if len(self) >= _MOST:
            self.clear()
        drawing = self[value] = self._draw(value, *self._arguments)
        return drawing


@cache
def drawings(draw: Macro, *arguments: Hashable) -> dict[Any, Markup]:
    """What a macro makes of any value, and these few further arguments."""
    return _Drawings(draw, arguments)


def each(values: Iterable[Hashable], draw: Macro, *arguments: Hashable) -> Markup:
    known = drawings(draw, *arguments)
    return joined_markup([known[value] for value in values])


@lru_cache(maxsize=_MOST)
def drawn(value: Hashable, draw: Macro, *arguments: Hashable) -> Markup:
    return draw(value, *arguments)
