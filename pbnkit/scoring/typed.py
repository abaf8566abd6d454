"""A result and its honours as they are typed on the command line."""

import re

from pbnkit.laws.rubber import Split
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.cards import Strain, plain_spelling
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import Result
from pbnkit.model.seats import Seat

_RESULT = re.compile(r"([1-7](?:[SHDC]|NT?))(X{0,2})(?:BY)?([NESW]?)(X{0,2})(=|[-+](?:[0-9]{1,2}|T))?")


def is_result(text: str) -> bool:
    return bool(_RESULT.fullmatch(_plain(text))) or _plain(text) == "PASS"


def _plain(text: str) -> str:
    return plain_spelling(text).replace(" ", "").replace("−", "-")


def read_result(text: str, tricks: int | None) -> Result:
    """`4HX+1`, or `3NTW=` with its declarer. Otherwise South declares."""
    match = _RESULT.fullmatch(_plain(text))
    if match is None:
        return Result(contract=PASSED_OUT)
    if len(match[2] + match[4]) > 2:
        raise PbnkitError(f"{text}: a contract is doubled with X and redoubled with XX")
    contract = Contract(match[1] + match[2] + match[4])
    if (match[5] is None) == (tricks is None):
        raise PbnkitError(f"give the tricks once: as in {contract}= or {contract}-1, or with --tricks")
    if tricks is None:
        tricks = 6 + contract.level + int(match[5].replace("=", "0").replace("T", "10"))
    if not 0 <= tricks <= 13:
        raise PbnkitError(f"{text} would be {tricks} tricks")
    return Result(contract=contract, declarer=Seat(match[3] or "S"), tricks=tricks)


def read_honours(ours: str | None, theirs: str | None, strain: Strain | None) -> list[Split]:
    """`3+1` is three in one hand and one in the other."""
    splits = []
    for text in (ours, theirs):
        if not (match := re.fullmatch(r"\s*([0-5])(?: *[-+] *([0-5]))?\s*", text or "0")):
            raise PbnkitError(f"honours are given for each of a side's two hands, as in 3+1, not {text!r}")
        splits.append((int(match[1]), int(match[2] or 0)))
    most = 4 if strain is Strain.NT else 5
    if sum(map(sum, splits)) > most:
        raise PbnkitError(f"there are only {most} honours in this contract")
    return splits
