"""One record to and from JSON text. A value that cannot be read costs no other."""

import json
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from pbnkit.formats.json.keys import WatchfulDecoder, may_repeat_a_key, mistyped_keys
from pbnkit.formats.json.places import locate
from pbnkit.formats.reader import MOST_FAULTS, NESTING_LIMIT, TOO_DEEP, Parsed
from pbnkit.formats.written_hands import deal_of, dotted_cards
from pbnkit.laws.outcome import settled
from pbnkit.model.data import ENCODER, VERSION, newer_version
from pbnkit.model.fields import BadField, from_data, hand_hook
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS

DOCUMENT = "$document"  # the key under which a record carries the document's own unknown keys
_EXAMPLES = {"dealer": '"N"', "declarer": '"N"', "leader": '"N"', "vulnerable": '"NS"', "board": '"7"'}
_EXAMPLES |= {
    "contract": '"4HX"',
    "tricks": "9",
    "score": "-420",
    "calls": '["1NT", "Pass"]',
    "cards": '["SA"]',
}
_DECODER = msgspec.json.Decoder(Record, dec_hook=hand_hook)


def decode(text: str, line: int, column: int = 1) -> Parsed:
    faults: list[Fault] = []
    try:
        record: Record | None = _DECODER.decode(text)
        if record and record.unknown:
            raise ValueError
        if record and may_repeat_a_key(text, record):
            watchful = WatchfulDecoder()
            watchful.decode(text)
            faults = watchful.faults
    except (ValueError, RecursionError, msgspec.MsgspecError):
        record = _loosely(text, faults)
    if record and record.deal and (whole := record.deal.completed()) is not record.deal:
        record = replace(record, deal=whole)
    return Parsed(record and settled(record), faults, line, text, column, locate)


def encode(record: Record) -> bytes:
    return ENCODER.encode(record.to_dict() if record.unknown or record.card_tricks else record)


def _loosely(text: str, faults: list[Fault]) -> Record | None:
    """The long way, for a record with anything unusual about it."""
    watchful = WatchfulDecoder()
    try:
        given = watchful.decode(text)
        if is_too_deep(given):
            raise RecursionError
        given = storable(given)
    except RecursionError:
        faults.append(Fault("limit", TOO_DEEP))
        return None
    except ValueError as error:
        why = getattr(error, "msg", "a number is too long").removesuffix(" at")
        faults.append(Fault("syntax", f"This is not JSON: {why}", ("offset", getattr(error, "pos", 0))))
        return None
    if not isinstance(given, dict):
        faults.append(Fault("syntax", "A record is an object in braces"))
        return None
    if refusal := newer_version(given.pop("version", VERSION)):
        faults.append(Fault("newer-version", refusal))
        return None
    faults += [*watchful.faults, *islice(mistyped_keys(given), MOST_FAULTS)]
    while True:
        try:
            return Record.from_dict(given)
        except BadField as bad:
            faults += _set_aside(given, bad)


def _set_aside(given: dict[str, Any], bad: BadField) -> list[Fault]:
    """Leave as much of a bad value as can be read, and keep the whole of it under another key."""
    key = bad.args[0]
    value = given.pop(key)
    if key == "deal":
        try:
            given |= _odd_deal(value)
            return []
        except ValueError as error:
            bad = BadField(key, str(error)[:200])
    if key in ("calls", "cards") and isinstance(value, list):
        given[key] = _sound_start(key, value)
    given[f"$unread_{key}"] = value
    advice = f"write it like {_EXAMPLES[key]}" if key in _EXAMPLES else "correct it, or remove the key"
    return [Fault("syntax", f"{bad}; {advice}", (key, -1))]


def _odd_deal(value: Any) -> dict[str, Any]:
    """The keys for a deal with a card twice in one hand, or a dash for a hand that is not known."""
    if not isinstance(value, dict) or not all(isinstance(value.get(seat), str | None) for seat in SEATS):
        raise ValueError('a deal is like {"N": "AQ72.AK3.A943.92", "E": null, ...}')
    texts = [value.get(seat) for seat in SEATS]
    deal, repeated = deal_of([None if text in (None, "", "-") else dotted_cards(text) for text in texts])
    if not any(deal) and value.keys() - set(SEATS):
        raise ValueError("its keys are N, E, S and W")
    hands = value | dict(zip(SEATS, deal))
    return {"deal": hands, "repeated": repeated} if repeated else {"deal": hands}


def _sound_start(key: str, items: list[Any]) -> list[Any]:
    for count, item in enumerate(items):
        try:
            from_data(Record, key, [item])
        except BadField:
            return items[:count]
    return items


def storable(value: Any) -> Any:
    """JSON can spell half a character, which UTF-8 cannot hold."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(NESTING_LIMIT):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(inner, dict | list) for inner in level)
