"""A teacher's changes to a dealt set: a board dropped for another, and a note on a board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from pbnkit.dealer.lessons.boards import BoardSet
from pbnkit.dealer.lessons.kept_boards import Kept, KeptBoard
from pbnkit.dealer.sampler.sampler import Spread
from pbnkit.model.card_question import CASE_TAG
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import naming
from pbnkit.model.record import Comment, Record


def check_numbers(boards: BoardSet, numbers: Iterable[int], option: str) -> None:
    for number in numbers:
        if number not in range(boards.first_board, boards.first_board + boards.count):
            raise PbnkitError(option, f": the set has no board {number}")


def revised(
    boards: BoardSet, drop: Iterable[int], kept: Kept | None, spread: Spread = map
) -> Iterator[Record]:
    """A dropped board gives way to another of its case, so the quotas hold and no other board changes."""
    times, spares = Counter(drop), dict[tuple[str, int], Iterator[Record]]()
    records = (_put_anew(boards, *each) for each in kept.boards.items()) if kept else boards.records(spread)
    for number, record in enumerate(records, boards.first_board):
        if kept.boards[number].is_dropped if kept else times[number]:
            kind = record.tags.get(CASE_TAG, ""), times[number]
            if kind not in spares:
                spares[kind] = _spare_set(boards, *kind).records(spread)
            record = next(spare for spare in spares[kind] if spare.board == str(number))
        yield record


def with_notes(notes: Mapping[int, str], first_board: int, records: Iterable[Record]) -> Iterator[Record]:
    for number, record in enumerate(records, first_board):
        note = notes.get(number, "").strip()
        yield replace(record, comments=(*record.comments, Comment(note))) if note else record


def _put_anew(boards: BoardSet, number: int, kept: KeptBoard) -> Record:
    assert kept.record.deal
    deal, name = kept.record.deal.turned(-kept.turns % 4), kept.record.tags.get(CASE_TAG, "")
    record = boards.with_deal(number - boards.first_board, deal, name)
    if record is None:
        raise PbnkitError(
            f"the saved board {number} no longer fits its lesson, so the set can only be opened as it was, ",
            naming("or with {fresh}"),
        )
    return record


def _spare_set(boards: BoardSet, case: str, attempt: int) -> BoardSet:
    """Other deals for every board, all of one case."""
    lesson = replace(boards.lesson, cases=tuple(each for each in boards.lesson.cases if each.name == case))
    return replace(boards, lesson=lesson, seed=f"{boards.seed}\0spare {attempt}")
