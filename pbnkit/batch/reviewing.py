"""The job of reviewing a player's boards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain

from pbnkit.batch.appearances import Appearance
from pbnkit.batch.documents import write_parts
from pbnkit.batch.output import Output
from pbnkit.batch.pipeline import OnProgress
from pbnkit.batch.workers import Workers
from pbnkit.formats.files.shelf import open_shelf
from pbnkit.model.wording import counted
from pbnkit.scoring.review import Review, ReviewedBoard, judged, review_of
from pbnkit.solver.double_dummy import analysed
from pbnkit.solver.sparing_par import sparingly_analysed


def reviewed(
    player: str,
    found: list[Appearance],
    remarks: list[str],
    workers: Workers,
    on_progress: OnProgress | None,
    page: Output | None,
) -> Review:
    """The solved records wait on disk for the `page`, since the worst are known only at the end."""
    boards: list[ReviewedBoard] = []
    places: dict[int, int] = {}
    with open_shelf() as shelf:
        for board, table in _solved(found, workers, whole=page is not None):
            boards.append(board)
            if page:
                places[id(board)] = shelf.put(table)
            if on_progress:
                on_progress(len(boards), len(found))
        boards.sort(key=lambda board: board.record)
        review = review_of(player, boards, remarks + _unjudged(boards))
        if page:
            from pbnkit.publish.review_page import review_page

            write_parts(review_page(review, (shelf.get(places[id(board)]) for board in review.boards)), page)
    return review


def _solved(found: list[Appearance], workers: Workers, whole: bool) -> Iterator[Appearance]:
    """The tables of one deal go to one worker, which remembers the deal's tricks."""
    by_deal = defaultdict[object, list[Appearance]](list)
    for each in found:
        by_deal[each.table.deal].append(each)
    with workers.for_solving() as spread:
        yield from chain.from_iterable(
            (spread if len(by_deal) > 1 else map)(partial(_judged, whole), by_deal.values())
        )


def _judged(whole: bool, same_deal: list[Appearance]) -> list[Appearance]:
    """Only a page shows the `whole` table of tricks."""
    played = [each.table for each in same_deal]
    tables = analysed(played) if whole else sparingly_analysed(played)
    return [
        Appearance(judged(each.board, table), table) for each, table in zip(same_deal, tables, strict=True)
    ]


def _unjudged(boards: list[ReviewedBoard]) -> list[str]:
    reasons = Counter(board.remark for board in boards if board.remark)
    if unseated := sum(not board.seats for board in boards):
        reasons["only the pair is named, so no card is counted as the player's own"] = unseated
    return [f"On {counted(count, 'board')}, {reason}." for reason, count in reasons.items()]
