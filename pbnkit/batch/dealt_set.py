"""A set of boards as it is dealt: turned, noted with how it was made, and written."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbnkit.batch.documents import save_records, solved, summary_of, write_document, write_parts
from pbnkit.batch.output import Output, Target, choose_output
from pbnkit.batch.safeguard import Safeguard, files_named
from pbnkit.batch.steps.rotation import rotated, turns_for
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.summary import Summary
from pbnkit.batch.workers import Spread, Workers
from pbnkit.conditions.bulk import deals_in
from pbnkit.dealer.lessons.commands import how_made
from pbnkit.dealer.lessons.request import Request
from pbnkit.dealer.lessons.searches import Shortfall
from pbnkit.dealer.revisions import check_numbers, revised, with_notes
from pbnkit.dealer.stencil import Stencil, stencil_of
from pbnkit.formats.typed_seeds import GUESSABLE, MACHINES, names_typed_seed
from pbnkit.formats.writer import made_header
from pbnkit.model.card_question import CASE_TAG
from pbnkit.model.deal import Deal
from pbnkit.model.errors import GuessableBoards
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.record import Record
from pbnkit.model.seats import standard_vulnerable
from pbnkit.model.wording import counted, encodable

if TYPE_CHECKING:
    from pbnkit.batch.pipeline import OnProgress

_Edit = Callable[[Iterator[Record]], Iterator[Record]]

_FEW = 64  # boards; these are written sooner than a stencil is made
_AT_ONCE = 4096  # boards; their text stays in the processor's cache


class DealtSet(Iterator[Record]):
    """An iterator of boards, which can also write them all as `pbnkit deal` does."""

    def __init__(
        self, request: Request, notes: Mapping[int, str], double_dummy: bool, workers: Workers
    ) -> None:
        self.request, self._double_dummy, self._workers = request, double_dummy, workers
        how = request.rotate
        self.board_set = request.board_set(
            (lambda board, place: turns_for(board, how, place)) if how else None
        )
        self.notes = {number: encodable(text) for number, text in notes.items()}
        check_numbers(self.board_set, request.drop, Argument("drop"))
        check_numbers(self.board_set, notes, Argument("note"))
        self._note, lines = how_made(request, self.board_set)
        self._header = made_header(self._note, lines)
        self._tally = Tally()
        self._unread = self._read()

    def __next__(self) -> Record:
        return next(self._unread)

    def close(self) -> None:
        self._unread.close()

    def write(
        self,
        output: Target,
        *,
        to: str | None = None,
        output_encoding: str = "utf-8",
        layout: str | None = None,
        paper: str | None = None,
        on_progress: OnProgress | None = None,
    ) -> Summary:
        """Write the whole set. If too few boards are found, the summary says why and is not `ok`.

        A path that ends in `.toml` gets the `saved_text`.
        """
        request, boards = self.request, self.board_set
        out = choose_output(
            output,
            to,
            encoding=output_encoding,
            double_dummy=self._double_dummy,
            layout=layout,
            paper=paper,
            title=request.title,
        )
        # A set with no recorded seed can never be dealt again, so the old file is always kept.
        out = out.guarded(Safeguard((files_named(*request.paths),), keep_old=True))
        if out.odd_extension.lower() == ".toml":
            return self._save(out)
        progress = _BoardCount(boards.count, on_progress)
        is_bare = boards.is_plain and not (request.drop or out.double_dummy or self._edits(self.notes))
        if is_bare and boards.count > _FEW and (stencilled := self._stencilled(out, progress)):
            summary = replace(write_document(stencilled, out), written=progress.dealt)
        else:
            records = (out.format.fitted(record, self._note) for record in self._records(progress))
            summary = save_records(records, out, self._workers)
        summary += summary_of(self._tally)
        summary += Summary(remarks=out.unheeded(None, paper))  # a title is always the event
        if not (out.format.made_in or request.is_secret or request.required.seed):
            summary += Summary(remarks=(f"{out.format.name} cannot record the seed. {self._note}",))
        if out.format.name in MACHINES and names_typed_seed(self._note):
            summary += Summary(remarks=(GUESSABLE,))
            warnings.warn(GUESSABLE, GuessableBoards, stacklevel=2)
        if out.format.advice and {"auctions", "comments"} & set(summary.lost):
            summary += Summary(remarks=(out.format.advice,))
        if request.has_idle_system:
            summary += Summary(
                remarks=(naming("the system has nothing to do here; add {bid} to see its auctions"),)
            )
        if progress.shortfall:
            wanted = counted(boards.count, "board")
            remark = Message(f"found only {summary.written:,} of {wanted}: ", progress.shortfall)
            summary += Summary(errors=1, remarks=(remark,))
        return summary

    def saved_text(self, file_names: Mapping[str, str] | None = None) -> str:
        """The text of a lesson file that `deal` opens as this very set, in any later release too."""
        from pbnkit.dealer.saved_sets import check_room, saved_text

        check_room(self.board_set.count)
        request, how = self.request, self.request.rotate
        if request.kept and request.kept.is_whole:
            dealt, turns = [], [board.turns for board in request.kept.boards.values()]
        else:
            dealt = list(self._unturned())
            turns = [turns_for(record, how, place) if how else 0 for place, record in enumerate(dealt)]
        boards = zip(self._finished(iter(dealt), {}), turns, strict=True)
        return saved_text(request, self.board_set.seed, boards, self.notes, file_names or {})

    def _save(self, out: Output) -> Summary:
        remarks = write_parts([self.saved_text().encode()], out)
        if self._double_dummy:
            remarks.append(naming("a saved set holds no analysis; give {double_dummy} when you open it"))
        return Summary(written=self.board_set.count, remarks=tuple(remarks))

    def _read(self) -> Generator[Record]:
        progress = _BoardCount(self.board_set.count, None)
        records = self._records(progress)
        yield from solved(records, self._workers, Tally()) if self._double_dummy else records
        if progress.shortfall:
            raise progress.shortfall

    def _records(self, progress: _BoardCount) -> Iterator[Record]:
        with self._dealing(progress) as spread:
            for record in self._finished(self._unturned(spread), self.notes):
                yield record if progress.dealt else replace(record, header=self._header)
                progress.add(1)

    def _unturned(self, spread: Spread = map) -> Iterator[Record]:
        """Boards are played before they are turned, so that each side keeps its system."""
        records = revised(self.board_set, self.request.drop, self.request.kept, spread)
        return self._with_plays(records) if self.request.plays else records

    def _finished(self, records: Iterator[Record], notes: Mapping[int, str]) -> Iterator[Record]:
        for edit in self._edits(notes):
            records = edit(records)
        return records

    def _edits(self, notes: Mapping[int, str]) -> list[_Edit]:
        """All that is done to the finished boards. A set that needs any of it takes no stencil."""
        how, kept, boards = self.request.rotate, self.request.kept, self.board_set
        edits: list[_Edit] = []
        if how:
            edits.append(lambda records: map(self._as_marked, rotated(records, how)))
        if kept:  # where a saved board still stands, it comes just as it was saved
            edits.append(lambda records: kept.over(records, boards.lesson))
        if notes:
            edits.append(partial(with_notes, notes, boards.first_board))
        return edits

    def _with_plays(self, records: Iterable[Record]) -> Iterator[Record]:
        from pbnkit.batch.steps.plays import with_plays
        from pbnkit.systems.sides import Systems

        cases = {case.name: case for case in self.board_set.lesson.cases}

        def player(record: Record) -> Systems:
            case = cases[record.tags.get(CASE_TAG, "")]
            systems = case.for_dealer(record.dealer).player
            assert systems
            return systems

        self._tally = Tally()
        return with_plays(records, player, self.request.options.play, self._tally, self._workers)

    @contextmanager
    def _dealing(self, progress: _BoardCount) -> Iterator[Spread]:
        """One pass over the set. The workers start only if a condition or a theme asks the solver."""
        with self._workers.for_solving() as spread:
            for sampler in self.board_set.samplers:
                sampler.spread = spread
            try:
                yield partial(spread, ahead=1)  # a trial that is sent early may be wasted
            except Shortfall as shortfall:
                progress.shortfall = shortfall

    def _as_marked(self, turned: Record) -> Record:
        """A fixed vulnerability turns with the hands, but the standard cycle stays with the boards."""
        if self.board_set.lesson.vulnerable or self.board_set.turns:
            return turned
        return replace(turned, vulnerable=standard_vulnerable(int(turned.board or 1)))

    def _stencilled(self, out: Output, progress: _BoardCount) -> Iterator[object] | None:
        """The writer's pieces, but with many boards in each. None if no stencil can give them."""
        boards, writer = self.board_set, out.new_writer()
        if out.format.binary or out.format.lessons != "whole" or out.style.encoding != "utf-8":
            return None

        def text(place: int, number: int, deal: Deal) -> bytes:
            return joint + _as_bytes(writer.piece(replace(boards.board(place, deal), board=str(number))))

        def pieces(stencil: Stencil) -> Iterator[object]:
            with self._dealing(progress):
                for batch in boards.batches():
                    if not progress.dealt:
                        first = boards.board(0, deals_in(batch[:, :1])[0])
                        yield writer.piece(replace(first, header=self._header))
                        batch = batch[:, 1:]
                        progress.add(1)
                    for start in range(0, batch.shape[1], _AT_ONCE):
                        hands, place = batch[:, start : start + _AT_ONCE], progress.dealt
                        yield stencil.boards(hands, place, boards.first_board + place).removeprefix(joint)
                        progress.add(hands.shape[1])

        piece = writer.piece(Record(board="1"))
        if not isinstance(piece, str | bytes):
            return None
        joint = b"".join(map(_as_bytes, out.new_writer().document([piece, piece]))).split(_as_bytes(piece))[1]
        stencil = stencil_of(text)
        return pieces(stencil) if stencil and not writer.lost else None


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


class _BoardCount:
    """How far one pass has come. A shortfall waits here, so that the boards before it are kept."""

    def __init__(self, wanted: int, on_progress: OnProgress | None) -> None:
        self.dealt, self._wanted, self._on_progress = 0, wanted, on_progress
        self.shortfall: Shortfall | None = None

    def add(self, boards: int) -> None:
        self.dealt += boards
        if self._on_progress:
            self._on_progress(self.dealt, self._wanted)
