"""A JSON key or PBN tag as a user names it, to read from a record or to set."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from pbnkit.batch.steps.dates import parse_day, stored_day
from pbnkit.batch.steps.tally import Tally
from pbnkit.formats.comment_forms import without_names
from pbnkit.formats.other_tags import FIELD_OF_TAG, SUPPLEMENTAL, tags_for
from pbnkit.formats.writer import is_only_text
from pbnkit.model.errors import BadValue, PbnkitError, require_type
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Record, Result, Teams
from pbnkit.model.seats import SEATS, Seat
from pbnkit.model.wording import did_you_mean

_PRIVATE_TAG = re.compile("[A-Z][A-Za-z0-9_]*")
_PERIODS = {"calls": "auction", "cards": "play"}


class Key(msgspec.Struct, frozen=True):
    field: str
    part: Any = None  # a seat of `players`, a side of `teams`, or the name of one of the `tags`

    def of(self, record: Record) -> Any:
        value = getattr(record, self.field)
        if self.part is None or value is None:
            return value
        return getattr(value, self.part) if isinstance(value, Teams) else value.get(self.part)

    def put(self, record: Record, value: Any) -> Record:
        """None removes it."""
        if self.field == "players":
            record = _unlisted(record, [self.part] if self.part else SEATS)
        if self.field == "teams" and self.part:
            teams = replace(record.teams or Teams(), **{self.part: value})
            return replace(record, teams=None if teams == Teams() else teams)
        if self.part and value is not None:
            return replace(record, **{self.field: {**getattr(record, self.field), self.part: value}})
        if self.field == "players" and self.part:
            return replace(record, players=_without(record.players, [self.part]))
        # The text that a field was read from would contradict its new value.
        gone = [self.part] if self.part else tags_for(self.field)
        record = replace(record, tags=_without(record.tags, gone), tables=_without(record.tables, gone))
        if period := _PERIODS.get(self.field):
            notes = tuple(note for note in record.notes if note.period != period)
            marks = tuple(mark for mark in record.irregularities if mark.period != period)
            record = replace(record, notes=notes, irregularities=marks, card_tricks=())
        if value is None and self.field in _AT_EACH_TABLE:
            record = replace(record, results=tuple(map(self._taken_from, record.results)))
        return record if self.part else record.replace(**{self.field: value})

    def _taken_from(self, line: Result) -> Result:
        notes = tuple(note for note in line.notes if note.period != _PERIODS.get(self.field))
        return replace(line, **{"notes": notes, self.field: getattr(Result(), self.field)})


_AT_EACH_TABLE = ("players", "calls", "cards", "notes", "comments")  # a traveller's lines may have their own
_KEYS = {
    **{name: Key(name) for name in Record.__struct_fields__ if name != "unknown"},
    **{name.lower(): Key(field) for name, field in FIELD_OF_TAG.items()},
    **{name.lower(): Key("tags", name) for name in (*SUPPLEMENTAL, "Session")},
    **{name.lower(): Key("players", seat) for seat in SEATS for name in (seat.word, f"players.{seat}")},
    **{name: Key("teams", "home") for name in ("hometeam", "teams.home")},
    **{name: Key("teams", "visitors") for name in ("visitteam", "teams.visitors")},
}


def is_key(name: str) -> bool:
    return name.strip().lower() in _KEYS or bool(_PRIVATE_TAG.fullmatch(name.strip()))


def key_named(name: str, option: str) -> Key:
    """A name of no meaning here is a private tag if it starts with a capital, and otherwise a slip."""
    require_type(name, str, option, "the name of a JSON key or PBN tag")
    name = name.strip()
    if key := _KEYS.get(name.lower()):
        return key
    if _PRIVATE_TAG.fullmatch(name):
        return Key("tags", name)
    advice = did_you_mean(name.lower(), _KEYS, "a tag of your own starts with a capital letter")
    raise PbnkitError(option, f": {name!r} is no JSON key or PBN tag; {advice}")


def with_values(records: Iterable[Record], values: Mapping[str, object], tally: Tally) -> Iterator[Record]:
    """A bad key or value is refused at once."""
    names = {key_named(name, Argument("set")): name for name in values}
    if len(names) < len(values):
        raise PbnkitError(Argument("set"), ": give each key only once")
    settings = {key: _value(key, name, values[name]) for key, name in names.items()}

    def changed() -> Iterator[Record]:
        absent = [key for key, value in settings.items() if value is None]
        for record in records:
            for key, value in settings.items():
                if value is None or not is_only_text(record):
                    old, record = record, key.put(record, value)
                    if key in absent and record != old:
                        absent.remove(key)
            yield record
        tally.warnings += [Message(Argument("set"), f": no record has {names[key]}") for key in absent]

    return changed()


def _value(key: Key, name: str, given: object) -> Any:
    value: Any = (given.strip() or None) if isinstance(given, str) else given
    if value is None or key.part:
        return None if value is None else str(value)
    if key.field == "date":
        return stored_day(parse_day(str(value).replace(".??", ""), "set"))
    if key.field == "called_cards" and isinstance(value, str):
        value = _as_in_pbn(value).called_cards or value
    try:
        return key.of(key.put(Record(), value))
    except BadValue as refusal:
        try:  # a number, a list and the like are typed as in JSON
            return key.of(key.put(Record(), msgspec.json.decode(str(value))))
        except msgspec.DecodeError:
            raise PbnkitError(Argument("set"), f" {name}: ", refusal) from None
        except BadValue as typed_refusal:
            raise PbnkitError(Argument("set"), f" {name}: ", typed_refusal) from None


def _as_in_pbn(called_cards: str) -> Record:
    from pbnkit.batch.parts import Parts
    from pbnkit.formats.files.inputs import Inputs, bytes_input

    game = bytes_input(f'[CalledCards "{called_cards}"]'.encode(errors="replace"))
    return next((record for part in Parts(Inputs((game,), "pbn")) for record in part.records()), Record())


def _unlisted(record: Record, seats: Sequence[Seat]) -> Record:
    """A name that is taken out must not come back from a LIN header's list of players."""
    texts = {
        field: tuple(without_names(comment, seats) for comment in getattr(record, field))
        for field in ("header", "comments", "trailer")
    }
    return replace(record, **texts)


def _without(mapping: Mapping[Any, Any], keys: list[Any]) -> dict[Any, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}
