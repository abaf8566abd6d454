"""Choosing the records that the terminal shows."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pbnkit.api.records import (
    OnFinding,
    Source,
    Stream,
    inputs_of,
)
from pbnkit.batch.documents import solved, summary_of
from pbnkit.batch.pipeline import Pipeline
from pbnkit.batch.steps.selection import (
    Selecting,
    chosen_in,
    in_board_order,
    none_selected,
    selection,
)
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.workers import Workers
from pbnkit.model.record import Record


def chosen_records(
    source: Source,
    *,
    format: str | None,
    encoding: str | None,
    double_dummy: bool,
    jobs: int | None,
    scheduler: str | None,
    on_finding: OnFinding,
    **choices: Any,
) -> Stream[Record]:
    """The records that `pbnkit show` prints. The `choices` are those of `select`."""
    pipeline, tally = Pipeline(inputs_of(source, format, encoding)), Tally()
    given = Selecting(**choices)
    wanted = selection(given)

    def chosen() -> Iterator[Record]:
        count = 0
        for _, records in pipeline.made(partial(chosen_in, wanted, False), on_finding):
            count += len(records)
            yield from records
        if not count:
            tally.warnings += none_selected(given)

    records = in_board_order(chosen(), wanted, tally)
    if double_dummy:
        records = solved(records, Workers(jobs, scheduler), tally)
    return Stream(records, lambda: pipeline.summary + summary_of(tally))
