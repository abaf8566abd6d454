"""Double-dummy tables, par and each card's tricks, added to the records that have a full deal."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, starmap

from msgspec.structs import replace

from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.workers import Spread
from pbnkit.formats.writer import is_only_text
from pbnkit.model.deal import Deal
from pbnkit.model.record import Record
from pbnkit.solver.library import require_solver

Asked = tuple[Record, bool]  # and whether it is the first with its deal


def with_double_dummy(
    records: Iterable[Record], tally: Tally, spread: Spread = map, at_once: int = 1, with_play: bool = True
) -> Iterator[Record]:
    """A deal is solved once, however many tables played it and whichever core gets them."""
    require_solver()
    from pbnkit.solver.double_dummy import keep_table, kept_table, solvable_deal, unpacked_table, with_table

    tables: dict[Deal, bytes] = {}  # empty while it is being solved

    def asked(record: Record) -> Asked:
        deal = solvable_deal(record)
        if deal is None or deal in tables:
            return record, False
        tables[deal] = kept_table(deal)  # an earlier file may have had it
        return record, not tables[deal]

    def finished(record: Record, table: bytes) -> Record:
        if deal := solvable_deal(record):
            tables[deal] = table or tables[deal]
            keep_table(deal, tables[deal])
            return with_table(record, unpacked_table(tables[deal]))
        return record

    waiting = map(asked, _noting_unsolvable(records, tally))
    groups = iter(lambda: list(islice(waiting, at_once)), [])
    return starmap(finished, chain.from_iterable(spread(partial(_solved, with_play), groups)))


def _solved(with_play: bool, group: list[Asked]) -> list[tuple[Record, bytes]]:
    from pbnkit.solver.double_dummy import card_tricks, packed_table, solvable_deal

    done = []
    for record, is_first in group:
        deal = solvable_deal(record)
        table = packed_table(deal) if deal and is_first else b""
        done.append(
            (replace(record, card_tricks=card_tricks(record)) if deal and with_play else record, table)
        )
    return done


def _noting_unsolvable(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    from pbnkit.solver.double_dummy import solvable_deal

    skipped = 0
    for record in records:
        if not (solvable_deal(record) or is_only_text(record)):
            skipped += 1
        yield record
    if skipped:
        tally.warnings.append(
            f"double-dummy analysis skipped {skipped:,} of the records: "
            "it needs four hands of thirteen different cards"
        )
