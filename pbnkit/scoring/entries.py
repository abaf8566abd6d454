"""What a score sheet keeps of each record."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.record import Record, Result


def lacking(result: Result) -> str | None:
    """Why no scoring can be applied to this result."""
    if result.contract is PASSED_OUT:
        return None
    if result.contract is None:
        return "the contract is not known"
    if not result.contract.level:
        return "it is an end position"
    if result.declarer is None:
        return "declarer is not known"
    return "the number of tricks is not known" if result.tricks is None else None


class Numbered(Struct):
    number: int  # among all the records, from 1
    record: Record

    @property
    def is_only_traveller(self) -> bool:
        record = self.record
        return bool(record.results) and record.contract is None and record.score is None


def numbered(records: Iterable[Record]) -> Iterator[Numbered]:
    return (Numbered(number, record) for number, record in enumerate(records, 1))
