"""The job of converting the inputs into one output, a tree of files like theirs, or a file for each value."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.batch.documents import Pieces, make_pieces, save_pieces, save_records, summary_of
from pbnkit.batch.output import Output
from pbnkit.batch.parts import File, Part
from pbnkit.batch.pipeline import OnFinding, OnProgress, Pipeline
from pbnkit.batch.safeguard import IsInput, Safeguard
from pbnkit.batch.steps.selection import BoardOrder, Selection, chosen_in
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.summary import Summary, total
from pbnkit.batch.workers import Workers
from pbnkit.formats.files.inputs import Inputs
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Record

Made = TypeVar("Made", list[Record], Pieces)
Transform = Callable[[Iterable[Record]], Iterator[Record]]
Sink = Callable[[Iterable[Made], Output], Summary]


class Changes(Struct, frozen=True):
    selection: Selection = Selection()
    note_source: bool = False
    drop_duplicates: bool = False  # among all the inputs
    edits: tuple[Transform, ...] = ()  # each is given all the records, and gives one for one, in order
    split_by: str | None = None  # a key, each of whose values gets a file
    transforms: tuple[Transform, ...] = ()  # each is given all the records of one output file
    by_deal: bool = False  # records of one deal are duplicates


class Conversion(Struct, frozen=True):
    inputs: Inputs
    output: Output
    changes: Changes
    workers: Workers
    on_finding: OnFinding
    on_progress: OnProgress | None = None
    folder: Path | None = None  # in place of the output's own file

    def run(self) -> Summary:
        selection, solving = self.changes.selection, self.output.double_dummy
        # The solver should have every core, and reading takes next to nothing beside it.
        readers = Workers() if solving and not selection.slow else self.workers
        pipeline = Pipeline(self.inputs, readers, self.on_progress, slow=solving or selection.slow)
        chosen = partial(chosen_in, selection, self.changes.note_source)
        if self._needs_records_in_order():
            saved = self._in_order(pipeline.made(chosen, self.on_finding))
        else:  # a record goes from text to text in one process, which is much quicker
            step = partial(_pieces, chosen, replace(self.output, target=None, safeguard=Safeguard()))
            saved = self._save(pipeline.made(step, self.on_finding), save_pieces)
        return total([pipeline.summary, saved, Summary(format=self.output.label)])

    def _needs_records_in_order(self) -> bool:
        changes, boards = self.changes, self.changes.selection.boards
        listed = len(boards) > 1 or any(item.is_backwards for item in boards)
        changed = changes.drop_duplicates or changes.edits or changes.split_by or changes.transforms
        return bool(changed or self.output.double_dummy or listed)

    def _in_order(self, made: Iterator[tuple[File, list[Record]]]) -> Summary:
        order, tally = BoardOrder(self.changes.selection.boards), Tally()
        if self.changes.drop_duplicates:
            from pbnkit.batch.steps.duplicates import richest_copies

            labelled = ((file, record) for file, records in made for record in records)
            kept = richest_copies(labelled, tally, self.changes.by_deal)
            made = ((file, [record]) for file, record in kept)
        for edit in self.changes.edits:
            made = _edited(made, edit)
        if key := self.changes.split_by:
            made = _split(made, key, tally)

        def save(groups: Iterable[list[Record]], output: Output) -> Summary:
            records = order(chain.from_iterable(groups))
            for transform in self.changes.transforms:
                records = transform(records)
            return save_records(records, output, self.workers)

        saved = self._save(made, save)
        return total([summary_of(tally), saved, Summary(remarks=tuple(order.warnings()))])

    def _save(self, made: Iterator[tuple[File, Made]], sink: Sink[Made]) -> Summary:
        if self.folder is None:
            return sink((group for _, group in made), self.output)
        return total(self._save_each(made, sink, self.folder))

    def _save_each(
        self, made: Iterator[tuple[File, Made]], sink: Sink[Made], folder: Path
    ) -> Iterator[Summary]:
        taken: set[str] = set()
        filled = (pair for pair in made if pair[1])
        for file, its_own in groupby(filled, lambda pair: pair[0]):
            path = _mirrored(file, folder, self.output.format.extensions[0], taken)
            output, groups = replace(self.output, target=path), (group for _, group in its_own)
            try:
                output.safeguard.check(path)
            except PbnkitError as refusal:
                why = "would replace an input" if isinstance(refusal, IsInput) else "file cannot be written"
                unwritten = {f"the output {why}": sum(map(len, groups))}
                yield Summary(remarks=(Message(refusal),), unwritten=unwritten)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                yield sink(groups, output)


def _edited(
    made: Iterable[tuple[File, list[Record]]], edit: Transform
) -> Iterator[tuple[File, list[Record]]]:
    """Each record stays with its file, however far ahead the edit reads."""
    files: deque[File] = deque()

    def records() -> Iterator[Record]:
        for file, group in made:
            files.extend([file] * len(group))
            yield from group

    return ((files.popleft(), [record]) for record in edit(records()))


def _split(
    made: Iterable[tuple[File, list[Record]]], key: str, tally: Tally
) -> Iterator[tuple[File, list[Record]]]:
    """As if each value's records had come from a file of that name."""
    from pbnkit.batch.steps.order import split

    groups = split((record for _, group in made for record in group), key)
    for number, (value, records) in enumerate(groups):
        name = _safe_name(re.sub("^-(?=[0-9])", "minus ", value or f"no {key}"))
        file = File(name, f"{name}.pbn", number)
        for record in records:
            if value is None:
                tally.done[Message(Argument("split_by"), f" put apart what has no {key}")] += 1
            yield file, [record]


def _safe_name(text: str) -> str:
    """One that any system takes, that is not hidden, and that stays in its folder."""
    letters = unicodedata.normalize("NFC", text)
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    name = "-".join(kept.split())[:60].strip("-") or "unnamed"
    return f"{name}-" if re.fullmatch("(?i)con|prn|aux|nul|(com|lpt)[0-9]", name) else name


def _mirrored(file: File, folder: Path, extension: str, taken: set[str]) -> Path:
    """Inputs that differ only in extension or origin must not land on one file."""
    within = Path(file.within)
    path, number = folder / within.with_suffix(extension), 1
    while str(path).lower() in taken:
        number += 1
        path = folder / within.with_name(f"{within.stem}-{number}{extension}")
    taken.add(str(path).lower())
    return path


def _pieces(chosen: Callable[[Part], list[Record]], output: Output, part: Part) -> Pieces:
    return make_pieces(output, chosen(part))
