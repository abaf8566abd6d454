"""Parquet, written a row group at a time. Only the process that writes the file loads pyarrow."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from pbnkit.formats.tables.columns import Row, Table
from pbnkit.formats.writing import Style, Writer
from pbnkit.model.record import Record

_BATCH = 512  # rows held as Python values
_BATCHES_IN_GROUP = 16


class _Sink(io.RawIOBase):
    """Holds what pyarrow has written until it is taken, so that the output can be a pipe."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.parts.append(bytes(data))
        return len(self.parts[-1])

    def take(self) -> list[bytes]:
        parts, self.parts = self.parts, []
        return parts


class ParquetWriter(Writer[list[Row]]):
    def __init__(self, style: Style) -> None:
        super().__init__(style)
        self.table = Table(style.layout)

    def piece(self, record: Record) -> list[Row]:
        self.lose(record, self.table.lost(record))
        return self.table.rows(record)

    def document(self, pieces: Iterable[list[Row]]) -> Iterator[bytes]:
        import pyarrow as pa
        from pyarrow import parquet

        # Counts are wider than they need be, so that sums and products in a query do not overflow.
        types = {
            "text": pa.string(),
            "count": pa.int32(),
            "points": pa.int64(),
            "list": pa.list_(pa.string()),
        }
        schema = pa.schema([(name, types[kind]) for name, kind in self.table.kinds.items()])
        rows = chain.from_iterable(pieces)
        batches = (
            pa.record_batch(list(zip(*batch, strict=True)), schema=schema)
            for batch in iter(lambda: list(islice(rows, _BATCH)), [])
        )
        sink = _Sink()
        with parquet.ParquetWriter(sink, schema, compression="zstd") as writer:
            while group := list(islice(batches, _BATCHES_IN_GROUP)):
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
                yield from sink.take()
        yield from sink.take()
