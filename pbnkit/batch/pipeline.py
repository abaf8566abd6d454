"""The pipeline: a step on every part of the inputs, with the results in order and the faults placed.

A job is one function from a `Part` to what it makes of it:

>>> from pbnkit.formats.files.inputs import bytes_input
>>> def boards(part: Part) -> list[str | None]:
...     return [record.board for record in part.records()]
>>> [done.made for done in Pipeline(Inputs((bytes_input(b'[Board "7"]'),))).run(boards)]
[['7']]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.batch.parts import File, Part, Parts
from pbnkit.batch.safeguard import is_board
from pbnkit.batch.summary import Summary
from pbnkit.batch.workers import SOLVED_AT_ONCE, Workers
from pbnkit.formats.files.inputs import Inputs, total_size
from pbnkit.formats.places import place_fault, unplaced
from pbnkit.formats.reader import CHUNK_SIZE, Parsed
from pbnkit.model.finding import Fault, Finding
from pbnkit.model.record import Record

Made = TypeVar("Made")
Item = TypeVar("Item")
OnFinding = Callable[[Finding], None]
OnProgress = Callable[[int, int | None], None]  # how much is done, and of how much if that is known
Judge = Callable[[Part], Iterable[Sequence[Fault]]]

_NO_BOARD = Fault("empty-file", "This holds no boards", severity="warning")


class Done(Struct, Generic[Made]):
    """What a step made of one part."""

    file: File
    made: Made
    records: int
    findings: list[Finding]
    accounted: bool  # the part has a board, or a finding that says why it has none
    before: int = 0  # the records in the file's earlier parts


class Stream(Iterator[Item]):
    """An iterator that also has the `summary` of what it has met so far."""

    def __init__(self, items: Iterable[Item], summary: Callable[[], Summary]) -> None:
        self._items, self._summary = (item for item in items), summary

    def __next__(self) -> Item:
        return next(self._items)

    def close(self) -> None:
        self._items.close()

    @property
    def summary(self) -> Summary:
        return self._summary()


class RecordStream(Stream[Record]):
    """Records as they are read, from a pipeline that knows which file each is from."""

    def __init__(self, pipeline: "Pipeline", on_finding: OnFinding) -> None:
        super().__init__(pipeline.records(on_finding), lambda: pipeline.summary)
        self._pipeline = pipeline

    def by_input(self) -> Iterator[Record]:
        """Each with its file's number as its `source`, since one file may be named twice."""
        return (replace(record, source=f"#{self._pipeline.file_number}") for record in self)


def _reading_faults(part: Part) -> list[Sequence[Fault]]:
    return [parsed.faults for parsed in part.parsed()]


class Pipeline:
    """One pass over the inputs. A `slow` one takes long over each record, so they go a few at a time."""

    def __init__(
        self,
        inputs: Inputs,
        workers: Workers | None = None,
        on_progress: OnProgress | None = None,
        slow: bool = False,
    ) -> None:
        self._workers, self._slow, self._on_progress = workers or Workers(), slow, on_progress
        self._parts = Parts(inputs) if slow else Parts(inputs, self._advance)
        self._records = self._errors = self._warnings = self._progress = 0
        self.file_number = 0  # of the record that was given last
        self._total = _amount_of_work(inputs, slow) if on_progress else None

    @property
    def summary(self) -> Summary:
        return replace(
            self._parts.summary, records=self._records, errors=self._errors, warnings=self._warnings
        )

    def run(
        self, step: Callable[[Part], Made], judge: Judge = _reading_faults, places: bool = True
    ) -> Iterator[Done[Made]]:
        """`judge` gives the faults to report of each record. Both may run in other processes."""
        work = partial(_run_task, step, judge, places)
        tasks = _small_tasks(self._parts) if self._slow else _tasks(self._parts)
        results = chain.from_iterable(self._workers.map(work, tasks, slow=self._slow))
        for file, its_results in groupby(results, lambda done: done.file):
            before, accounted = 0, False
            for done in its_results:
                yield self._counted(done, before)
                before += done.records
                accounted = accounted or done.accounted
            if not accounted:
                (done,) = work([Part(file, None, [Parsed(None, [_NO_BOARD])])])
                yield self._counted(done, before)

    def made(self, step: Callable[[Part], Made], on_finding: OnFinding) -> Iterator[tuple[File, Made]]:
        """What a step makes of each part, once the faults in reading that part have been told."""
        for done in self.run(step):
            for finding in done.findings:
                on_finding(finding)
            yield done.file, done.made

    def records(self, on_finding: OnFinding) -> Iterator[Record]:
        """The job of reading, and no more. A record comes just after its findings."""
        for done in self.run(Part.parsed):
            findings, self.file_number = iter(done.findings), done.file.number
            for parsed in done.made:
                for finding in islice(findings, len(parsed.faults)):
                    on_finding(finding)
                if parsed.record:
                    yield parsed.record

    def _counted(self, done: Done[Made], before: int) -> Done[Made]:
        """A worker numbers records from the start of its part."""
        findings = [replace(f, record=f.record + before) if f.record else f for f in done.findings]
        errors = sum(finding.severity == "error" for finding in findings)
        self._records += done.records
        self._errors += errors
        self._warnings += len(findings) - errors
        if self._slow:
            self._advance(done.records)
        return replace(done, findings=findings, before=before)

    def _advance(self, amount: int) -> None:
        self._progress += amount
        if self._on_progress:
            self._on_progress(self._progress, self._total)


def _amount_of_work(inputs: Inputs, slow: bool) -> int | None:
    """In bytes or, where each takes a while, in records."""
    if not slow:
        return total_size(inputs) or None
    return sum(len(part.records()) for part in Parts(inputs)) if inputs.can_be_read_twice else None


def _run_task(step: Callable[[Part], Made], judge: Judge, places: bool, task: list[Part]) -> list[Done[Made]]:
    results, finding = [], place_fault if places else unplaced
    for part in task:
        records, findings = 0, []
        for parsed, faults in zip(part.parsed(), judge(part), strict=True):
            records += parsed.record is not None
            for fault in faults:
                findings.append(finding(fault, parsed, part.file.name, records))
        accounted = any(map(_accounts_for_file, part.parsed()))
        results.append(Done(part.file, step(part), records, findings, accounted))
    return results


def _accounts_for_file(parsed: Parsed) -> bool:
    if parsed.record and is_board(parsed.record):
        return True
    return any(fault.severity == "error" or fault.code == _NO_BOARD.code for fault in parsed.faults)


def _small_tasks(parts: Iterable[Part]) -> Iterator[list[Part]]:
    for part in parts:
        parsed = part.parsed()
        for start in range(0, len(parsed) or 1, SOLVED_AT_ONCE):
            yield [Part(part.file, part.format, parsed[start : start + SOLVED_AT_ONCE])]


def _tasks(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """Small files travel together, so that sending them costs little."""
    task: list[Part] = []
    weight = 0
    for part in parts:
        task.append(part)
        weight += part.weight
        if weight >= CHUNK_SIZE // 2:
            yield task
            task, weight = [], 0
    if task:
        yield task
