"""Another format's rankings and matches, kept in a record's `tables` as PBN would have them."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from pbnkit.formats.cells import Table, quoted


def table_of(rows: Iterable[Mapping[str, str | None]]) -> Table:
    """With only the columns that hold something."""
    rows = list(rows)
    names = [name for name in dict.fromkeys(chain(*rows)) if any(row.get(name) for row in rows)]
    return ";".join(names), tuple(" ".join(_cell(row.get(name) or "-") for name in names) for row in rows)


def _cell(text: str) -> str:
    text = " ".join(text.split())
    return text if re.fullmatch(r"[-+.0-9]+", text) else quoted(text)
