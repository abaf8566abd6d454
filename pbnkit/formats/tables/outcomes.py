"""A row's contract, tricks and score, in whichever columns its table has them."""

import re
from collections.abc import Iterable

from pbnkit.formats.tables.rows import Cells
from pbnkit.formats.typed_results import RESULT, award_in, count_of_tricks, squeezed
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.cards import Card
from pbnkit.model.record import Result
from pbnkit.model.seats import Seat

COUNTS = ("tricks", "result")
_MARGIN = re.compile(r"=|[-+][0-9]{1,2}")
_MOST_OVER = 6


def signs_in(cells: Cells) -> Iterable[str]:
    """What this row shows of its columns. A spreadsheet saves +1 as 1, so one cell alone does not say."""
    for column in COUNTS:
        text = _margin_text(cells.known(column) or "")
        if _MARGIN.fullmatch(text):
            yield f"{column} has margins"
        elif text.isdecimal() and len(text) < 3 and int(text) > _MOST_OVER:
            yield f"{column} has totals"


def outcome_in(cells: Cells, signs: frozenset[str]) -> Result:
    """`signs` are those of the whole table."""
    awards = {column: _award(cells, column) for column in ("score", "ew_score", "contract", *COUNTS)}
    shares = [award for column in ("score", "ew_score") if (award := awards[column])]
    lead = "/" if awards["ew_score"] and not awards["score"] and "/" not in shares[0] else ""
    award = cells.text("adjusted") or lead + "/".join(shares) or next(filter(None, awards.values()), None)
    played = None if awards["contract"] else cells.value("contract", _played, "a contract such as 4SX")
    # BBO's result repeats the contract, as in 4SN=.
    whole = None if award else _whole_result(cells.known("result") or "")
    played = played or whole or Result()
    score = None if shares else _score(cells)
    if played.contract is PASSED_OUT:
        return Result(contract=PASSED_OUT, score=score, adjusted=award)
    tricks = None
    for column in (*COUNTS, "margin"):
        is_other = awards.get(column) or (column == "result" and (whole or (award and not played.contract)))
        if cells.known(column) and not is_other:
            tricks = _tricks(cells, column, played.contract, signs)
            break
    else:
        tricks = (whole or played).tricks
    return Result(
        contract=played.contract,
        declarer=cells.value("declarer", Seat, "N, E, S or W")
        or played.declarer
        or (whole or played).declarer,
        lead=cells.value("lead", Card, "a card such as SK"),
        tricks=tricks,
        score=score,
        adjusted=award,
    )


def _award(cells: Cells, column: str) -> str | None:
    return award_in(text) if (text := cells.known(column)) else None


def _played(text: str) -> Result:
    """A contract, perhaps with its declarer and margin."""
    if contract := Contract._missing_(text):
        return Result(contract=contract)
    if not (match := RESULT.fullmatch(squeezed(text).replace("*", "X"))):
        raise ValueError(text)
    contract = Contract(match[1] + match[2] + match[4])
    tricks = contract.tricks_for(match[5].replace("T", "10")) if match[5] else None
    return Result(contract=contract, declarer=Seat(match[3]) if match[3] else None, tricks=tricks)


def _whole_result(text: str) -> Result | None:
    try:
        return _played(text) if text and not text.lstrip("+-").isdecimal() else None
    except ValueError:
        return None


def _margin_text(text: str) -> str:
    return text.replace("−", "-").replace("–", "-").replace(" ", "")


def _tricks(cells: Cells, column: str, contract: Contract | None, signs: frozenset[str]) -> int | None:
    text = _margin_text(cells.known(column) or "")
    margins, totals = f"{column} has margins" in signs, f"{column} has totals" in signs
    if text.isdecimal() and len(text) < 3 and int(text) <= _MOST_OVER:
        if column == "margin" or (cells.header.is_ours and column == "result") or (margins and not totals):
            text = "+" + text
        elif (margins and totals) or (column == "result" and not totals):
            advice = f"write +{text} for overtricks, or put every total in a column called Tricks"
            cells.fault(column, f"{text} may be overtricks or all the tricks; {advice}")
            return None
    if not _MARGIN.fullmatch(text):
        return cells.value(column, count_of_tricks, "a number of tricks, or a margin such as =, +1 or -2")
    if contract is None:
        return None
    return cells.value(column, lambda _: contract.tricks_for(text), f"possible in {contract}")


def points(text: str) -> int:
    """A spreadsheet may set the thousands apart."""
    figure = re.sub(r"(?<=[0-9])[,.'\s](?=[0-9]{3}\Z)", "", text.replace("−", "-"))
    if not re.fullmatch("[-+]?[0-9]{1,9}", figure):
        raise ValueError(text)
    return int(figure)


def _score(cells: Cells) -> int | None:
    """North-South's. Where each side has a column, the other's is empty, zero or the opposite."""
    ours, theirs = (cells.value(column, _points_or_pass, "a score") for column in ("score", "ew_score"))
    if ours and theirs and ours != -theirs:
        cells.fault("ew_score", f"{theirs} does not go with North-South's {ours}")
    if ours or theirs is None:
        return ours
    is_minus = cells.header.names[cells.header.places["ew_score"]].lower().endswith(("-", "minus"))
    return -abs(theirs) if is_minus else -theirs


def _points_or_pass(text: str) -> int:
    return 0 if Contract._missing_(text) is PASSED_OUT else points(text)
