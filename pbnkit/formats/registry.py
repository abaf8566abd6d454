"""The table of formats that programs exchange. A format's code is imported when it is first used."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats import tables
from pbnkit.formats.reader import Chunk, Parsed
from pbnkit.formats.writer import Style, Writer
from pbnkit.model.card_question import lesson_tags
from pbnkit.model.errors import PbnkitError, require_extra
from pbnkit.model.finding import Fault
from pbnkit.model.message import naming
from pbnkit.model.record import Record


class Format(Struct, frozen=True):
    """All that the rest of pbnkit knows of a format. Its code is named as `module` or `module:name`."""

    name: str
    extensions: tuple[str, ...] = ()
    reader: str | None = None  # a module that is a TextReader or a StreamReader
    writer: str | None = None  # a Writer, which declares the fields that it holds
    embeds: str | None = (
        None  # a text format that its files quote; `reader` is then a class, given `read_text`
    )
    # Found near the start of such a file, taken as text. Of several formats, the earliest match wins.
    sign: str | None = None
    quoted_after: str | None = None  # a sign that comes after a match of this is only being quoted
    charset: bytes | None = None  # finds the name of an encoding, where a file may declare one
    binary: bool = False  # written as bytes, and never to a terminal
    layouts: tuple[str, ...] = ()
    choices: tuple[Literal["encoding", "title", "paper"], ...] = ()  # the rest of a Style that it heeds
    editor: str | None = None  # a module whose `edit` changes a record's text in place
    strict: str | None = None  # a function that gives a record's departures from the strictest form
    lists_as_text: bool = False  # whether a vugraph's list of results goes in a `%` line
    made_in: Literal["header", "source"] | None = None  # the field that says how a set was dealt
    lessons: Literal["whole", "questions"] | None = None  # how much of a dealt lesson it keeps
    advice: str | None = None  # for a teacher whose dealt auctions or notes it has lost
    extra: tuple[str, str] | None = None  # the extra that writing needs, and a module that it installs

    def load_reader(self) -> Any:
        reader = _load(self.reader)
        return reader(FORMATS[self.embeds].read_text) if self.embeds else reader

    def read_text(self, text: str) -> Iterator[Parsed]:
        """The records in some text of this format, which another format's file has quoted."""
        reader = self.load_reader()
        for item in reader.split(iter([text])):
            yield from reader.parse(item) if isinstance(item, Chunk) else [item]

    def load_editor(self) -> Any:
        return _load(self.editor)

    def strict_faults(self, parsed: Parsed) -> list[Fault]:
        return list(_load(self.strict)(parsed)) if self.strict else []

    def new_writer(self, style: Style) -> Writer[Any]:
        if self.writer is None:
            raise PbnkitError(f"{self.name} can be read but not written")
        if self.extra:
            require_extra(*self.extra, f"Writing {self.name}")
        writer: Writer[Any] = _load(self.writer)(style)
        return writer

    def fitted(self, dealt: Record, made: str) -> Record:
        """A dealt board with only those of the dealer's notes that fit. `made` says how its set was dealt.

        Nobody asked for these notes, so a format that cannot hold them has lost nothing.
        """
        if self.lessons == "whole":
            return dealt
        return replace(
            dealt,
            header=dealt.header[:1] if self.made_in == "header" else (),
            source=made if self.made_in == "source" else None,
            unfinished=dealt.unfinished if self.lessons else (),
            tags=lesson_tags(dealt) if self.lessons else {},
        )


def _load(code: str | None) -> Any:
    if code is None:
        return None
    path, _, name = code.partition(":")
    module = import_module(path if path.startswith("pbnkit.") else f"pbnkit.formats.{path}")
    return getattr(module, name) if name else module


_LIN_SIGN = r"""(?imx)
    ^[^\S\n]*+ (?:\w\w\|[^|\n]*+\|[^\S\n]*+){0,20}?  # a line of commands, among them
    (?: md\|\s*+(?:[0-4]|[SHDC,][\w,]*+\|\s*+(?:\w\w\||\Z))  # a deal
      | (?:pn|vg|qx|st|nt|mn|bt|at|ah|rh|sv|pg)\|[^|]*+\|\s*+\w\w\| )  # or a common one, and one more
    | \|md\|[1-4]S[2-9TJQKA]*+H[2-9TJQKA]*+D[2-9TJQKA]*+C  # or, after other words, a whole hand
"""
_JSONL_SIGN = r"""(?x)
    \A\s*+\{\s*+(?=").*
    (?: "(?:board|deal|dealer|vulnerable|calls|header|contract|declarer|double_dummy)"\s*+:
      | "players"\s*+:\s*+\{\s*+"[NESW]"  # other programs have these keys too, but not these values
      | "(?:comments|trailer)"\s*+:\s*+\[\s*+\{\s*+"text"
      | "results"\s*+:\s*+\[\s*+\{\s*+"(?:ns|ew)(?:_names)?" )
"""
_HAND = r"[-0-9AKQJTX]{0,14}+(?:\.[-0-9AKQJTX]{0,14}+){3}"
_RBX_SIGN = rf"""(?imx)
    ^[^\S\n]*+ (?:[%\w]?\{{[^{{}}\n]*+\}}[^\S\n]*+){{0,30}}?
    (?: %\{{RBX\b | H\{{[NESW][:;]++{_HAND}[:;}}] | A\{{[NESW][ZNEB]:[1-7PA] )
"""
# A code block, a code mark on its line, or the rule under a table's head: LIN after these is only quoted.
MARKDOWN = r"(?m)^```|`[^\n]*+\Z|^[ :|]*+-++[ :]*+\|[ :|-]*+$"

_TABLE = (
    Format(
        "pbn",
        (".pbn",),
        "pbn.reader",
        "pbn.writer:PbnWriter",
        editor="pbn.places",
        lists_as_text=True,
        strict="pbn.export_form:export_faults",
        charset=rb'(?i)%[ \t]*content-type:[^\r\n]*charset *= *"?([-\w]+)',
        choices=("encoding",),
        made_in="header",
        lessons="whole",
        sign=r'(?m)^(?:% *PBN\b|[^\S\n]*+\[\s*+\w++\s*+["“”„].*["“”]\s*+\])',
    ),
    Format(
        "lin",
        (".lin",),
        "lin.reader",
        "lin.writer:LinWriter",
        editor="lin.places",
        sign=_LIN_SIGN,
        quoted_after=MARKDOWN,
        choices=("encoding",),
        made_in="header",
    ),
    Format(
        "bbo",
        (".bbo",),
        writer="lin.upload:UploadWriter",
        choices=("encoding",),
        advice=naming("to take the auctions and notes to BBO, write LIN ({to=lin})"),
    ),
    Format(
        "json",
        (".json",),
        "json.reader",
        "json.writer:JsonWriter",
        editor="json.places",
        made_in="header",
        lessons="whole",
        sign=r'\A\s*+\{(?=[\s\S]*"(?:format"\s*+:\s*+"pbnkit"|records"\s*+:\s*+\[))',
    ),
    Format(
        "jsonl",
        (".jsonl", ".ndjson"),
        "json.json_lines",
        "json.writer:JsonLinesWriter",
        editor="json.places",
        made_in="header",
        lessons="whole",
        sign=_JSONL_SIGN,
    ),
    Format(
        "url",
        (".url",),
        "lin.links",
        "lin.links:LinkWriter",
        sign=r"(?im)^[^\S\n]*+(?:URL=|<)?(?:https?://|www\.)\S*?(?:handviewer\.html\?|[?&;]lin=)",
    ),
    Format(
        "usebio",
        (".xml", ".usebio"),
        "usebio.reader:UsebioReader",
        "usebio.writer:UsebioWriter",
        embeds="lin",
        sign=r"<(?:!DOCTYPE +)?USEBIO\b",
    ),
    Format(
        "dup",
        (".dup",),
        "machines.dup",
        "machines.dup:DupWriter",
        sign=r"\A[0-9]{78}(?:\x06| {68})",
        binary=True,
    ),
    Format("bri", (".bri",), "machines.bri", "machines.bri:BriWriter", sign=r"\A[0-9]{78}[ \0]", binary=True),
    Format(
        "dge",
        (".dge",),
        "machines.dge",
        "machines.dge:DgeWriter",
        sign=r"\A\x06\w*+\x03\w*+\x04",
        binary=True,
    ),
    Format(
        "dlm", (".dlm",), "machines.dlm", "machines.dlm:DlmWriter", sign=r"(?im)^\[Document\]\s*+^\w++ ?\w*+="
    ),
    Format(
        "rbn",
        (".rbn",),
        "rbn.reader:RBN",
        "rbn.writer:RbnWriter",
        lists_as_text=True,
        sign=rf"(?im)^[^\S\n]*+(?:% *RBN[ 0-9.]*+$|H ++[NESW][:;]++{_HAND}[:;\n]|A ++[NESW][ZNEB]:[1-7P])",
        quoted_after=MARKDOWN,
        choices=("encoding",),
        made_in="header",
    ),
    Format("rbx", (".rbx",), "rbn.reader:RBX", sign=_RBX_SIGN, quoted_after=MARKDOWN),
    Format(
        "gib",
        (".gib",),
        "gib.deals",
        "gib.deals:GibWriter",
        sign=rf"(?im)^[^\S\n]*+(?:{_HAND}[ \t]*+){{4}}: *+[-0-9A-D]{{20}}",
        quoted_after=MARKDOWN,
    ),
    Format(
        "myhands",
        reader="lin.myhands",
        sign=r"(?i)<title>Bridge Base Online - Myhands|onclick=.hv_popuplin\(",
        quoted_after=MARKDOWN,
    ),
    Format("text", reader="text.reader"),
    Format("mail", reader="mail.reader"),
    Format(
        "csv",
        (".csv",),
        "tables.csv_reader:CsvReader",
        "tables.csv:CsvWriter",
        embeds="lin",
        layouts=tables.LAYOUTS,
        choices=("encoding",),
        made_in="source",
    ),
    Format(
        "parquet",
        (".parquet",),
        "tables.parquet_reader:ParquetReader",
        "tables.parquet:ParquetWriter",
        embeds="lin",
        sign=r"\APAR1[\0-\x1f]",
        binary=True,
        layouts=tables.LAYOUTS,
        made_in="source",
        extra=("parquet", "pyarrow"),
    ),
)
FORMATS = {format.name: format for format in _TABLE}
DEFAULT = FORMATS["pbn"]  # where neither the user nor a file says
READABLE = [format.name for format in _TABLE if format.reader]
