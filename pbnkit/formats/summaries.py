"""A result as a vugraph lists it, such as `3NWx-1`. LIN has it, PBN keeps it, and validation compares it."""

from collections.abc import Iterable

from pbnkit.laws.outcome import final_tricks, settled
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.fields import amended
from pbnkit.model.lazy_pattern import lazy_pattern
from pbnkit.model.lookup import Remembered
from pbnkit.model.record import Record, Result
from pbnkit.model.seats import Seat

_SUMMARY = lazy_pattern(r"([1-7][SHDCN])T?([NESW])(X{0,2})(=|[-+][0-9]{1,2})?")


def summary_of(record: Record) -> str | None:
    contract = record.contract
    if contract is PASSED_OUT:
        return "PASS"
    if not (contract and contract.level and record.declarer):
        return None
    tricks = final_tricks(record)
    made = "" if tricks is None else contract.margin(tricks)
    return f"{contract[:2]}{record.declarer}{'x' * contract.doubled}{made}"


def read_summary(summary: str | None) -> Result | None:
    """What a vugraph's summary says, or None if it says nothing that can be read."""
    return _RESULTS[summary or ""]


def count_listed(slots: Iterable[str]) -> int:
    """The results in a list. A board that was not played has a blank or dashes."""
    return sum(bool(slot.strip().strip("-")) for slot in slots)


def only_listed(record: Record) -> int:
    """The results in its lists, less its own. Over a file, that leaves those which have no record."""
    lists = [text.text for text in record.header + record.trailer if text.form == "rs"]
    return count_listed(",".join(lists).split(",")) - count_listed([record.summary or ""])


def with_summary(record: Record) -> Record:
    """The summary supplies only what the board itself does not."""
    if record.contract and record.tricks is not None:
        return record
    listed = read_summary(record.summary)
    if listed is None or listed.contract is None:
        return record
    if record.contract is None:
        if listed.contract is PASSED_OUT and any(call.rank for call in record.calls):
            return record
        record = settled(amended(record, contract=listed.contract, declarer=listed.declarer))
    if record.tricks is not None or not (record.contract and record.declarer and listed.declarer):
        return record
    agree = (record.contract.strain, record.declarer.side) == (listed.contract.strain, listed.declarer.side)
    return amended(record, tricks=listed.tricks) if agree else record


def _result_in(summary: str) -> Result | None:
    text = summary.replace(" ", "").upper()
    if Contract._missing_(text) is PASSED_OUT:
        return Result(contract=PASSED_OUT)
    if not (match := _SUMMARY.fullmatch(text)):
        return None
    contract = Contract(match[1] + match[3])
    try:
        tricks = contract.tricks_for(match[4]) if match[4] else None
    except ValueError:
        return None
    return Result(contract=contract, declarer=Seat(match[2]), tricks=tricks)


_RESULTS = Remembered(_result_in)  # the same few results come again and again
