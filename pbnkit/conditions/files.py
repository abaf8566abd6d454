"""Reading a script or lesson file, however an editor saved it."""

from __future__ import annotations

import codecs
import sys
from os import PathLike, fspath
from pathlib import Path

from pbnkit.conditions.condition import LONGEST_TEXT, ConditionError


def source_name(path: str | PathLike[str]) -> str:
    return "standard input" if fspath(path) == "-" else fspath(path)


def read_text(path: str | PathLike[str]) -> str:
    """The text with LF line ends. `-` is standard input."""
    try:
        if fspath(path) == "-":
            data = sys.stdin.buffer.read(LONGEST_TEXT + 1)
        else:
            with Path(path).open("rb") as stream:
                data = stream.read(LONGEST_TEXT + 1)
    except OSError as error:
        raise ConditionError(f"cannot read {source_name(path)}: {error.strerror}") from None
    if len(data) > LONGEST_TEXT:
        raise ConditionError(f"{source_name(path)} is longer than the limit of 1 MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        text = data.decode("cp1252", "replace")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
