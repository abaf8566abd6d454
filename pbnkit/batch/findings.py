"""The job of validating: each record where it is parsed, and then records against each other."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import tee
from typing import Any

from msgspec.structs import replace

from pbnkit.batch.parts import Part
from pbnkit.batch.pipeline import Pipeline, Stream
from pbnkit.batch.summary import Summary
from pbnkit.batch.workers import Workers
from pbnkit.formats.registry import FORMATS
from pbnkit.laws.replay import Replay
from pbnkit.model.deal import Deal
from pbnkit.model.finding import Fault, Finding
from pbnkit.validation.across import Earlier, Trace, trace
from pbnkit.validation.checks import Checks, replay_faults


class Solvers(Workers, frozen=True):
    """Workers that only solve, so that a deal is solved once however many tables played it."""

    def map(self, work: Callable[[Any], Any], tasks: Iterable[Any], *, slow: bool = True) -> Iterator[Any]:
        from pbnkit.solver.double_dummy import keep_table, solvable_deal

        seen: set[Deal | None] = set()

        def new_deals(task: list[Part]) -> list[Deal]:
            stated = {solvable_deal(each) for part in task for each in part.records() if each.double_dummy}
            new = stated - seen
            seen.update(new)
            return list(filter(None, new))

        waiting, sent = tee(tasks)
        with self.for_solving() as spread:
            for tables, task in zip(spread(_tables, map(new_deals, sent)), waiting, strict=True):
                for deal, packed in tables:
                    keep_table(deal, packed)
                yield work(task)


def _tables(deals: list[Deal]) -> list[tuple[Deal, bytes]]:
    from pbnkit.solver.double_dummy import packed_table

    return [(deal, packed_table(deal)) for deal in deals]


def findings_of(pipeline: Pipeline, checks: Checks, places: bool) -> Stream[Finding]:
    """The findings in order. The summary counts only those that are shown."""
    errors = warnings = invalid = 0

    def shown() -> Iterator[Finding]:
        nonlocal errors, warnings, invalid
        file, earlier = None, Earlier("")
        for done in pipeline.run(_traces, partial(_faults, checks), places):
            if done.file != file:
                file, earlier = done.file, Earlier(done.file.name)
            across = earlier.findings(done.made, done.before + 1)
            findings = list(filter(checks.shows, _interleaved(done.findings, across)))
            faulty = [finding.record for finding in findings if finding.severity == "error"]
            errors += len(faulty)
            warnings += len(findings) - len(faulty)
            invalid += len(set(faulty) - {None})
            yield from findings

    def summary() -> Summary:
        return replace(pipeline.summary, errors=errors, warnings=warnings, invalid=invalid)

    return Stream(shown(), summary)


def _traces(part: Part) -> list[Trace]:
    return [trace(parsed.record, parsed.line, parsed.column) for parsed in part.parsed() if parsed.record]


def _faults(checks: Checks, part: Part) -> Iterator[Sequence[Fault]]:
    """All are replayed before any is judged, which is a sixth faster than one by one."""
    replays = [Replay(p.record, p.auction, p.play) if p.record else None for p in part.parsed()]
    strict = FORMATS[part.format].strict_faults if checks.wants_export_form and part.format else None
    for parsed, replay in zip(part.parsed(), replays):
        if replay is None:
            yield parsed.faults
        else:
            faults = replay_faults(replay, checks, parsed.faults)
            yield [*faults, *strict(parsed)] if strict else faults


def _interleaved(own: list[Finding], across: Iterable[Finding]) -> list[Finding]:
    """What comparing finds comes after a record's own findings, wherever the file was cut."""
    waiting, findings = deque(across), []
    for finding in own:
        while waiting and _is_past(finding, waiting[0]):
            findings.append(waiting.popleft())
        findings.append(finding)
    return [*findings, *waiting]


def _is_past(finding: Finding, other: Finding) -> bool:
    if finding.record and other.record:
        return finding.record > other.record
    return (finding.line, finding.column) > (other.line, other.column)
