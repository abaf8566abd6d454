"""What every reader gives: chunks that can be parsed anywhere, and records with their faults."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, Protocol

from msgspec import Struct

from pbnkit.formats.files.streams import Unreadable as Unreadable
from pbnkit.laws.auction import Auction
from pbnkit.laws.tricks import Play
from pbnkit.model.finding import Fault, Place
from pbnkit.model.record import Record

RECORD_LIMIT = 4 << 20
NESTING_LIMIT = 100
CHUNK_SIZE = 1 << 18
TOO_LARGE = Fault("limit", "This record is past the limit of 4 MiB for one record, and was skipped")

TOO_DEEP = f"This is nested past the limit of {NESTING_LIMIT} levels"
MOST_FAULTS = 20  # for one record; past this, more would tell nothing

Span = tuple[int, int]  # where some text starts and ends
Edit = tuple[int, int, str]  # a span, and the text to put in its place


class Parsed(Struct, gc=False):
    """A record and where it came from. With no record, the faults are about the file."""

    record: Record | None
    faults: Sequence[Fault] = ()
    line: int = 1  # where `text` starts
    text: str = ""
    column: int = 1
    # Finds a part of the record in `text`. It is only called when a finding needs it.
    locate: Callable[["Parsed", Place], Span | None] | None = None
    # The replay of this very record's calls and cards, where the reader had to make it.
    auction: Auction | None = None
    play: Play | None = None


class Chunk(Struct):
    """Whole records of a text, and whatever they need to know of the text before them."""

    text: str
    line: int = 1
    column: int = 1
    context: Any = None


class TextReader(Protocol):
    """A module that reads a text format. Bad content gives faults; only `Unreadable` is raised."""

    def split(self, blocks: Iterator[str]) -> Iterator[Chunk | Parsed]:
        """Cut decoded text, with LF line ends, into chunks. This runs in order, so it does little."""

    def parse(self, chunk: Chunk) -> Iterator[Parsed]:
        """Read one chunk, in any process."""


class StreamReader(Protocol):
    """A module that reads a format from its bytes, in order. `encoding` is the user's, if one was given."""

    def read(self, stream: BinaryIO, encoding: str | None = None) -> Iterator[Parsed]: ...
