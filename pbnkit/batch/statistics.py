"""The job of summing up an archive."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from pbnkit.batch.fairness import Shuffle, shuffle_of, signature
from pbnkit.batch.groups import Group, Grouping, Totals
from pbnkit.batch.parts import Part
from pbnkit.batch.pipeline import OnFinding, Pipeline
from pbnkit.batch.steps.dates import day_played, day_text
from pbnkit.batch.steps.mentions import is_person
from pbnkit.batch.steps.selection import Selection, chosen_in
from pbnkit.batch.summary import Summary
from pbnkit.laws.outcome import final_tricks
from pbnkit.model.record import Record, Result
from pbnkit.scoring.names import each_player
from pbnkit.validation.sameness import deal_identity

_PARTS = ("deal", "auction", "play", "result", "players", "event", "date", "double_dummy")


class Stats(msgspec.Struct, frozen=True):
    """What an archive holds. Counts are of records, but those of contracts are of tables."""

    files: int
    records: int
    complete: dict[str, int]  # the records that have each part
    events: dict[str, int]
    dates: dict[str, int]
    players: dict[str, int]
    contracts: dict[str, int]
    made: dict[str, int]
    failed: dict[str, int]
    shuffle: Shuffle
    summary: Summary
    by: str | None = None
    groups: list[Group] = []

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        for key in ("summary",) if self.by else ("summary", "by", "groups"):
            del data[key]
        return data


def stats_of(pipeline: Pipeline, on_finding: OnFinding, wanted: Selection, by: str | None) -> Stats:
    grouping, totals = None if by is None else Grouping(by), Totals()
    counts: dict[str, Counter[str]] = defaultdict(Counter)

    def new_deals() -> Iterator[tuple[int, ...]]:
        met: set[int] = set()
        for _, (facts, deals, grouped) in pipeline.made(partial(_count, wanted, grouping), on_finding):
            totals.update(grouped)
            for (kind, name), count in facts.items():
                counts[kind][name] += count
            yield from (own for cards, own in deals.items() if cards not in met)
            met.update(deals)

    shuffle, summary = shuffle_of(new_deals()), pipeline.summary
    ranked = {
        kind: dict(sorted(counts[kind].items(), key=lambda item: (-item[1], item[0])))
        for kind in ("events", "players", "contracts", "made", "failed")
    }
    return Stats(
        files=summary.files,
        records=counts["records"][""],
        complete={part: counts["complete"][part] for part in _PARTS},
        dates=dict(sorted(counts["dates"].items())),
        shuffle=shuffle,
        summary=summary,
        by=by,
        groups=grouping.groups(totals) if grouping else [],
        **ranked,
    )


def _count(
    wanted: Selection, grouping: Grouping | None, part: Part
) -> tuple[Counter[tuple[str, str]], dict[int, tuple[int, ...]], Totals]:
    records = chosen_in(wanted, False, part)
    facts, deals = Counter[tuple[str, str]](), dict[int, tuple[int, ...]]()
    for record in records:
        facts.update(_facts(record))
        if record.deal and record.deal.is_full and (cards := deal_identity(record)):
            deals.setdefault(cards, signature(record.deal))
    return facts, deals, grouping.totals(records) if grouping else Totals()


def _facts(record: Record) -> Iterator[tuple[str, str]]:
    yield "records", ""
    pairs = [names for line in record.results for names in (line.ns_names, line.ew_names) if names]
    named = {*record.players.values(), *(name for names in pairs for name in each_player(names))}
    players = list(filter(is_person, named))
    yield from (("players", name) for name in players)
    if record.event:
        yield "events", record.event
    if day := day_played(record):
        yield "dates", day_text(day)
    # A traveller takes in the record's own table.
    tables = [line for line in record.results if line.contract]
    tables = tables or [Result(contract=record.contract, tricks=final_tricks(record), score=record.score)]
    for table in tables:
        if table.contract:
            yield "contracts", str(table.contract)
        if table.contract and table.contract.level and table.tricks is not None:
            yield "made" if table.tricks >= table.contract.tricks_needed else "failed", str(table.contract)
    has_result = any(
        line.tricks is not None or line.score is not None or line.contract == "Pass"
        for line in (*tables, *record.results)
    )
    is_full, has_play = record.deal and record.deal.is_full, record.cards or record.cards_by_seat
    parts = is_full, record.calls, has_play, has_result, players, record.event, day, record.double_dummy
    yield from (("complete", part) for part, has in zip(_PARTS, parts, strict=True) if has)
