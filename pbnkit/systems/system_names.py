"""What a system's name stands for: a shipped file or the user's, perhaps with `+convention` after it."""

from __future__ import annotations

import json
import os
from functools import cache
from pathlib import Path

from pbnkit.conditions.sources import PathName, SourceText, source_text
from pbnkit.model.errors import PbnkitError
from pbnkit.systems.conventions import convention_names, shipped_convention

USUAL_SYSTEM = "sayc"
_FOLDER = Path(__file__).with_name("shipped")


@cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def shipped_source(name: str) -> SourceText:
    """With any shipped conventions, as in `sayc+rkcb`. It never reads a user's file."""
    system, *switches = _parts(name.lower())
    if system in convention_names():
        raise PbnkitError(
            f"{system} is a convention; add it to a system, as in {USUAL_SYSTEM}+{system}", argument="system"
        )
    if system not in shipped_names():
        raise PbnkitError(
            f"there is no system {system!r}; give a file, or one of {', '.join(shipped_names())}",
            argument="system",
        )
    if not switches:
        return SourceText(_shipped_text(system), system, system)
    try:
        switches = [shipped_convention(each).name for each in switches]
    except ValueError as fault:
        raise PbnkitError(fault, argument="system") from None
    return _with_switches(system, switches, "+".join([system, *switches]))


def _shipped_text(system: str) -> str:
    """A long system keeps its rules in a folder, a chapter to a file. Users see them as one file."""
    files = [_FOLDER / f"{system}.toml", *sorted((_FOLDER / system).glob("*.toml"))]
    return "\n".join(file.read_text("utf-8") for file in files)


def _parts(name: str) -> list[str]:
    return [part.strip() for part in name.split("+")]


def is_shipped_name(name: str) -> bool:
    system, *switches = _parts(name.lower())
    return system in shipped_names() and not any("." in each for each in switches)


def _with_switches(system: str, switches: list[str], name: str) -> SourceText:
    """The file that `system+switch` stands for."""
    quoted = (json.dumps(each, ensure_ascii=False) for each in (system, switches))
    return SourceText("extends = {}\non = {}\n".format(*quoted), name, name)


def system_source(system: PathName | None, text: str | None = None) -> SourceText | None:
    """A shipped system by its name, a file, or a text. A name or a file may have `+convention` after it."""
    if not isinstance(system, str) or text is not None:
        return source_text("system", system, text)
    # A bare word that names no file is taken for a shipped system's name, to say what those are.
    word = _parts(system)[0].lower()
    is_word = (word.isalnum() or word in convention_names()) and not (is_file(word) or is_file(system))
    return named_system(system, Path()) or (
        shipped_source(system) if is_word else source_text("system", system)
    )


def named_system(name: str, folder: Path | None) -> SourceText | None:
    """None if it is neither shipped nor a file in the folder. With no folder, no file is read."""
    if is_shipped_name(name):
        return shipped_source(name)
    if folder is None:
        return None
    path = str(folder / name) if folder.parts else name
    if is_file(path):
        return source_text("system", path)

    def located(part: str) -> str:
        return str((folder / part).absolute()) if is_file(folder / part) else part

    system, *switches = _parts(name)
    if switches and (system.lower() in shipped_names() or is_file(folder / system)):
        system = system if system.lower() in shipped_names() else located(system)
        switches = [each if each.lower() in convention_names() else located(each) for each in switches]
        return _with_switches(system, switches, name)
    return None


def is_file(path: PathName) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (is_file raises on a long name)


def folder_of(source: SourceText) -> Path | None:
    """Where the files that it names are. A text that came from no file can name none."""
    return None if source.path == "-" else Path(source.path).absolute().parent
