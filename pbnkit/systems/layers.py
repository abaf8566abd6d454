"""The files that make up a system, in order: those that it extends, and the conventions that are on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pbnkit.conditions.sources import SourceText, source_text
from pbnkit.model.errors import PbnkitError
from pbnkit.systems.blanks import Blanks, with_ends
from pbnkit.systems.conventions import clash, convention_names, refuse_clashes, shipped_convention
from pbnkit.systems.file_keys import FileKeys, file_keys
from pbnkit.systems.system_names import (
    USUAL_SYSTEM,
    folder_of,
    is_file,
    is_shipped_name,
    named_system,
    shipped_source,
)

_LONGEST_CHAIN = 10  # files that extend one another


class Layer(NamedTuple):
    """One of a system's files. Each is laid over those before it."""

    source: SourceText
    switch: str = ""  # its name, if it is a convention
    is_borrowed: bool = False  # the convention extends this file, and has its rules but not its `off`

    @property
    def is_shipped(self) -> bool:
        path = self.source.path
        return self.is_borrowed or path == self.switch or is_shipped_name(path)


def layers_of(source: SourceText, depth: int = 0) -> list[Layer]:
    """A convention that the extended system plays gives way to one that wants its call."""
    if depth == _LONGEST_CHAIN:
        raise PbnkitError(f"{source.name}: the files extend one another in a circle")
    file = file_keys(source)
    below = [] if file.extends is None else layers_of(_base(file.extends, source), depth + 1)
    # In order of name, so that a+b and b+a are one system.
    switches = dict(sorted({(each := _switch(name, source)).switch: each for name in file.on}.items()))
    refuse_clashes([each.source for each in switches.values()], source.name)
    displaced = {
        layer.switch
        for layer in below
        if layer.switch in switches or any(clash(layer.source, each.source) for each in switches.values())
    }
    kept = [layer for layer in below if not layer.switch or layer.switch not in displaced]
    return [*kept, Layer(source), *(layer for each in switches.values() for layer in _with_its_base(each))]


def _with_its_base(switch: Layer) -> list[Layer]:
    """A convention may extend a shipped one."""
    extends = file_keys(switch.source).extends
    if extends is None:
        return [switch]
    try:
        base = Layer(shipped_convention(extends.lower()), switch.switch, is_borrowed=True)
    except ValueError as fault:
        raise PbnkitError(f"{switch.source.name}, extends: ", fault) from None
    return [*_with_its_base(base), switch]


def _base(name: str, source: SourceText) -> SourceText:
    try:
        return named_system(name, folder_of(source)) or shipped_source(name)
    except PbnkitError as fault:
        raise PbnkitError(f"{source.name}, extends: ", fault) from None


def _switch(name: str, source: SourceText) -> Layer:
    folder, word = folder_of(source), "".join(name.lower().split())
    if word not in convention_names() and folder and is_file(folder / name):
        found = source_text("system", folder / name)
        assert found
        return Layer(found, Path(name).stem.lower())
    try:
        shipped = shipped_convention(word)
    except ValueError as fault:
        raise PbnkitError(f"{source.name}: ", fault) from None
    return Layer(shipped, shipped.name)


def still_on(layers: tuple[Layer, ...]) -> Iterator[Layer]:
    for place, layer in enumerate(layers):
        later = [each for each in layers[place + 1 :] if not each.switch]
        off = {name.lower() for each in later for name in file_keys(each.source).off}
        if not layer.switch or layer.switch not in off:
            yield layer


def lent_keys(layers: list[Layer]) -> FileKeys:
    """Conventions use the usual system's terms and words, which a system that is not built on it may lack.

    Its numbers are not lent, since they say what a pair plays.
    """
    needs_none = layers[0].is_shipped or not any(layer.switch for layer in layers)
    return FileKeys() if needs_none else file_keys(shipped_source(USUAL_SYSTEM))


def blanks_of(layers: list[Layer], name: str) -> Blanks:
    files = [file_keys(layer.source) for layer in layers]
    numbers = {key: number for file in files for key, number in with_ends(file.numbers)}
    words = {key: word for file in (lent_keys(layers), *files) for key, word in file.words.items()}
    return Blanks(numbers, words, f"{name}, numbers")


def objection(convention: SourceText, blanks: Blanks, is_book: bool) -> str | None:
    """Why a system with these numbers cannot play the convention."""
    file = file_keys(convention)
    if is_book and (file.rules or file.numbers):
        return f"{convention.name} is for a modern system, and does not fit the 1922 book's"
    for need, test in file.needs.items():
        # A system that does not give the number is taken on trust.
        if test.split()[0] in blanks.numbers and not blanks.value(test, f"{convention.name}, needs"):
            return f"{convention.name} needs {need}, which this system does not play"
    return None
