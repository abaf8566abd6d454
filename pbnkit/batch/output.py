"""Where records are written, and in what form."""

import os
from os import PathLike
from pathlib import Path
from typing import IO, Any

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.batch.all_formats import WRITABLE, format_named, format_of_name
from pbnkit.batch.safeguard import Safeguard
from pbnkit.formats.files.streams import is_text
from pbnkit.formats.ranked_events import RankedEvent
from pbnkit.formats.registry import DEFAULT, Format
from pbnkit.formats.writer import PAPERS, Style, Writer
from pbnkit.model.errors import PbnkitError, about
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Record
from pbnkit.model.text import known_encoding
from pbnkit.model.wording import encodable

Target = str | PathLike[str] | IO[str] | IO[bytes]


class Output(Struct, frozen=True):
    target: Path | IO[Any] | None  # None until a file is chosen, and in other processes
    format: Format
    style: Style = Style()
    double_dummy: bool = False
    plain: bool = False  # only what every other program reads
    safeguard: Safeguard = Safeguard()
    odd_extension: str = ""  # one that was left to choose the format, and names none

    @property
    def path(self) -> Path | None:
        return self.target if isinstance(self.target, Path) else None

    @property
    def label(self) -> str:
        return f"plain {self.format.name}" if self.plain else self.format.name

    def new_writer(self) -> Writer[Any]:
        return self.format.new_writer(self.style)

    def guarded(self, safeguard: Safeguard) -> "Output":
        """Raises at once if the target may not be written."""
        if self.target is not None:
            safeguard.check(self.target)
        return replace(self, safeguard=safeguard)

    def unheeded(self, title: str | None, paper: str | None) -> tuple[str, ...]:
        """A remark for each of these, and for the file's extension, if it means nothing to the format."""
        given = [name for name, value in (("title", title), ("paper", paper)) if value]
        unused = [name for name in given if name not in self.format.choices]
        remarks = [Message(f"{self.format.name} has no use for ", Argument(name)) for name in unused]
        if self.odd_extension:
            taken = f"no format has the extension {self.odd_extension}, so the file is {self.format.name}; "
            remarks.append(Message(taken, Argument("to"), " chooses another"))
        return tuple(remarks)


def choose_output(
    target: Target | None,
    to: str | None,
    *,
    encoding: str = "utf-8",
    double_dummy: bool = False,
    layout: str | None = None,
    paper: str | None = None,
    title: str | None = None,
    plain: bool = False,
) -> Output:
    """The format is `to`, else that of the file's extension, else the default."""
    place = Path(target) if isinstance(target, str | PathLike) else target
    if not (place is None or isinstance(place, Path) or hasattr(place, "write")):
        raise TypeError(f"the output is a path or an open file, not {type(place).__name__}")
    name = str(getattr(place, "name", ""))
    with about("to"):
        format = format_named(to, WRITABLE) if to else format_of_name(name) or DEFAULT
    if layout and layout not in format.layouts:
        choices = f"choose from {', '.join(format.layouts)}" if format.layouts else "it has only one"
        raise PbnkitError(f"{format.name} has no layout {layout!r}: {choices}", argument="layout")
    with about("output_encoding"):
        encoding = known_encoding(encoding)
    if encoding != "utf-8" and "encoding" not in format.choices:
        raise PbnkitError(f"the encoding of {format.name} cannot be chosen", argument="output_encoding")
    if isinstance(place, Path):
        if os.path.isdir(place):  # noqa: PTH112 - Path raises on long names
            raise PbnkitError(f"cannot write {place}: it is a folder")
        if place.suffix.lower() in (".zip", ".gz"):
            raise PbnkitError(f"{place}: archives are read but not written; name a plain file")
    elif place is not None:
        encoding = _encoding_in(place, format, encoding)
    if paper and paper not in PAPERS:
        raise PbnkitError(f"{paper!r} is not a paper size: choose from {', '.join(PAPERS)}", argument="paper")
    style = Style(encoding, layout, paper or PAPERS[0], title and encodable(title), _scored, _ranked)
    odd = place.suffix if isinstance(place, Path) and not (to or format_of_name(name)) else ""
    output = Output(place, format, style, double_dummy, plain, odd_extension=odd)
    output.new_writer()  # a missing extra should stop the job before it starts
    return output


def _scored(record: Record) -> dict[str, list[str]]:
    from pbnkit.scoring.travellers import scored_columns

    return scored_columns(record)


def _ranked(records: list[Record]) -> RankedEvent:
    from pbnkit.scoring.ranked_event import ranked_by_own_method

    return ranked_by_own_method(records)


def _encoding_in(file: IO[Any], format: Format, asked: str) -> str:
    """A text file does its own encoding, and what is written must not claim another."""
    if not is_text(file):
        if format.binary and file.isatty():
            raise PbnkitError(f"{format.name} is not text: name a file with ", Argument("output"))
        return asked
    if format.binary:
        raise PbnkitError(f"{format.name} is not text: write it to a path or a binary file")
    own = known_encoding(getattr(file, "encoding", None) or asked).removesuffix("-sig")
    if asked not in ("utf-8", own):
        raise PbnkitError(f"the file is open in {own}, not {asked}")
    if own != "utf-8" and "encoding" not in format.choices:
        raise PbnkitError(f"{format.name} is always UTF-8, but the file is open in {own}")
    return own
