"""Joining a set of deals to records that have only results."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pbnkit.batch.steps.tally import Tally
from pbnkit.formats.writer import is_only_text
from pbnkit.laws.play import holder
from pbnkit.model.dates import are_other_days, day_of
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Record


class Hands:
    """The deals of a file, by board."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._boards: dict[str, dict[object, Record]] = {}
        for record in filter(_has_cards, records):
            copies = self._boards.setdefault(_board(record), {})
            copies.setdefault((record.deal, record.date), record)
        self._boards.pop("", None)
        if not self._boards:
            raise PbnkitError(Argument("hands"), ": the file has no deal with a board number")

    def of(self, record: Record) -> list[Record]:
        """One for each deal that may be the record's. Between sessions, the date decides."""
        copies = self._boards.get(_board(record), {}).values()
        same_day = [copy for copy in copies if record.date and day_of(copy.date) == day_of(record.date)]
        return list({copy.deal: copy for copy in same_day or copies}.values())


def with_hands(records: Iterable[Record], hands: Hands, tally: Tally) -> Iterator[Record]:
    """What a record states is kept."""
    from pbnkit.scoring.remarks import boards_named

    doubts: dict[str, dict[str, None]] = {}

    def doubt(what: str, record: Record) -> None:
        doubts.setdefault(what, {})[_board(record) or "with no number"] = None

    for record in records:
        found = hands.of(record)
        if _has_cards(record) or is_only_text(record):
            if found and all(dealt.deal != record.deal for dealt in found):
                doubt("differs from the record's own deal, which is kept,", record)
            yield record
            continue
        if len(found) != 1:
            doubt("has several deals, so none is given," if found else "has no deal", record)
            yield record
            continue
        if record.vulnerable and found[0].vulnerable not in (None, record.vulnerable):
            doubt("has another vulnerability", record)
        if are_other_days(record.date, found[0].date):
            doubt(f"is dated {found[0].date}, but the results {record.date},", record)
        if _leads_misfit(record, found[0]):
            doubt("does not fit most of the opening leads", record)
        yield _joined(record, found[0])
    for what, boards in doubts.items():
        tally.warnings.append(Message(Argument("hands"), f" {what} for {boards_named(boards)}"))


def _leads_misfit(record: Record, dealt: Record) -> bool:
    """A lead or two is often entered wrongly. Most of them point to another night's deals."""
    leads = [(line.lead, line.declarer.after()) for line in record.results if line.lead and line.declarer]
    wrong = sum(holder(dealt, lead) not in (None, leader) for lead, leader in leads)
    return wrong > max(1, len(leads) / 2)


def _joined(record: Record, dealt: Record) -> Record:
    return replace(
        record,
        deal=dealt.deal,
        partial=dealt.partial,
        repeated=dealt.repeated,
        dealer=record.dealer or dealt.dealer,
        vulnerable=record.vulnerable or dealt.vulnerable,
        double_dummy=record.double_dummy or dealt.double_dummy,
        par=record.par or dealt.par,
    )


def _has_cards(record: Record) -> bool:
    return record.deal is not None and any(record.deal)


def _board(record: Record) -> str:
    return str(record.number or record.board or "")
