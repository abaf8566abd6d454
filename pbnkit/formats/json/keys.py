"""Keys and values that a JSON parser would lose without a word, and keys that seem mistyped."""

import json
from collections.abc import Collection, Iterator
from math import isfinite
from typing import Any

from msgspec.structs import astuple

from pbnkit.formats.reader import MOST_FAULTS
from pbnkit.model.finding import Fault, Place
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS
from pbnkit.model.wording import one_slip_from

# The keys of a record or a traveller's line whose loss changes the game, or turns a check off.
_OF_THE_GAME = (
    *("board", "dealer", "vulnerable", "deal", "calls", "cards", "cards_by_seat", "leader", "first_caller"),
    *("contract", "declarer", "tricks", "score", "results", "irregularities", "unfinished", "adjusted"),
)
_OF_A_LINE = ("contract", "declarer", "lead", "tricks", "score", "adjusted")
_COUNTED = tuple(f'"{key}"' for key in ("deal", "calls", "cards", "contract", "declarer", "tricks", "score"))


def _warning(message: str, at: Place = ("offset", 0)) -> Fault:
    return Fault("unread-key", message, at, "warning")


def repeated_key(key: str) -> Fault:
    return _warning(f"The key {key[:20]!r} comes twice, and only its last value was read")


class WatchfulDecoder(json.JSONDecoder):
    """Notes a key that comes twice, and a number that JSON cannot hold, which is read as null."""

    def __init__(self) -> None:
        super().__init__(
            strict=False,
            object_pairs_hook=self._object,
            parse_constant=self._number,
            parse_float=self._number,
        )
        self.faults: list[Fault] = []

    def _note(self, fault: Fault) -> None:
        if len(self.faults) < MOST_FAULTS and fault not in self.faults:
            self.faults.append(fault)

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for key, value in pairs:
            if key in keys and keys[key] != value:
                self._note(repeated_key(key))
            keys[key] = value
        return keys

    def _number(self, text: str) -> float | None:
        if isfinite(number := float(text)):
            return number
        self._note(_warning(f"{text[:20]} is not a number that JSON can hold, so it was read as null"))
        return None


def may_repeat_a_key(text: str, record: Record) -> bool:
    """A quick look, since watching every record would slow the reading."""
    if record.deal and not record.deal.is_full:  # one seat may stand for another
        return True
    keys_read = len([*filter(None, astuple(record))]) + len(record.players) + (4 if record.deal else 0)
    return text.count(":") > keys_read and max(map(text.count, _COUNTED)) > 1


def mistyped_keys(given: dict[str, Any]) -> Iterator[Fault]:
    """Unknown keys are allowed, but not unremarked where one seems to stand for a missing key of the game."""
    for key, meant in _slips(given, Record.__struct_fields__, _OF_THE_GAME):
        yield _warning(f"The key {key!r} is not known, and was not read; did you mean {meant!r}?", (key, -1))
    deal, lines = given.get("deal"), given.get("results")
    if isinstance(deal, dict):
        extra, missing = [key for key in deal if key not in SEATS], [s for s in SEATS if s not in deal]
        if extra and missing:
            message = f"The deal has no {missing[0].value!r}, and its key {extra[0][:20]!r} was not read"
            yield _warning(message, ("deal", -1))
    for index, line in enumerate(lines if isinstance(lines, list) else ()):
        for key, meant in _slips(line, _OF_A_LINE, _OF_A_LINE) if isinstance(line, dict) else ():
            message = f"The key {key!r} is not known, and was not read; did you mean {meant!r}?"
            yield _warning(message, ("results", index))


def _slips(
    given: dict[str, Any], known: Collection[str], wanted: tuple[str, ...]
) -> Iterator[tuple[str, str]]:
    for key in given:
        if key not in known and len(key) < 20:
            meant = [name for name in one_slip_from(key.lower(), wanted) if name not in given]
            if meant:
                yield key, meant[0]
