"""The places in a record that name people, and renaming them there."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from pbnkit.batch.steps.mentions import CODE, Phrase, is_ordinary, phrase_of, replaced
from pbnkit.batch.steps.tally import Tally
from pbnkit.formats.cells import rewritten_cells
from pbnkit.formats.comment_forms import lists_names
from pbnkit.model.errors import PbnkitError
from pbnkit.model.fields import amended, fields_naming
from pbnkit.model.frozen import FrozenDict, frozen
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Comment, Record, Result, Teams
from pbnkit.scoring.names import BETWEEN_PLAYERS

OFFICES = "annotator|author|director|scorer|captain|teacher|commentator|organi[sz]er|editor"
CREDITS = "scored|written|annotated|prepared|edited|directed|compiled|presented|analy[sz]ed|submitted"
_NAME_KEY = re.compile(
    r"(?i)(?:(?:first|last|given|family|full|sur|fore|nick|user|player)?_?names?|roster|player|partner"
    rf"|contact|\w*(?:{OFFICES})s?|(?:{CREDITS})_?by)"
    r"(?:_?(?:[0-9]|ns|ew|north|east|south|west|home|away))?|(?:north|east|south|west)_?name"
)
_TEAM_KEY = re.compile(r"(?i)(?:home|away|visit)?_?team_?(?:name)?(?:_?(?:[0-9]|ns|ew|home|away))?")
_BRIDGE_COLUMN = re.compile(
    r"(?i)contract|de[ac]l|denomination|lead$|call|card|auction|result|score|imp|mp|percent|vul|direction|country"
)
_CONTACT_KEY = re.compile(
    r"(?i:mail|phone|mobile|address|member|^(?:player|north|east|south|west|national|ebu|acbl|abf|wbf)"
    r"_?(?:id|no|nr|number))|[a-z]NA$"
)
_CODED = ("date", "scoring", "summary")  # text in a set form, which names nobody
_ROOMS = ("Open", "Closed")  # a match is scored by these, whatever anybody is called
# Chat has the speaker's name first, and perhaps who is spoken to.
_SPEAKER = re.compile(
    rf"""(?mx) ^ ((?:{CODE}|[ ])*+) (?=\S{{0,19}}[^\W\d_]) ([\w~][\w~.-]{{0,19}}? (?:[ ][\w.]{{1,12}})?)
    (?= [ ]? (?:\(.{{1,20}}\)|(?:->|→).{{1,20}})? : (?:[ ]|\^) )"""
)


class Rewriter:
    """Goes through all of a record's text. As it stands, it changes nothing."""

    def person(self, name: str) -> str:
        return name

    def speaker(self, name: str, comment: Comment) -> str:
        """What stands before a colon in a comment, and so may be a person."""
        return name

    def team(self, name: str) -> str:
        return self.text(name)

    def text(self, text: str) -> str:
        return text

    def alert(self, text: str) -> str:
        """The explanation of a call or card."""
        return self.text(text)

    def cell(self, text: str) -> str:
        """From a column that may or may not hold names."""
        return self.text(text)

    def contact(self, detail: Any) -> Any:
        """A membership number, address or the like. None drops it."""
        return detail

    def record(self, record: Record) -> Record:
        changes = self._parts_changed(record)
        for name in _text_fields(type(record)):
            if (text := getattr(record, name)) and isinstance(text, str) and text not in _ROOMS:
                changes[name] = self.text(text)
        return amended(record, **changes)

    def _parts_changed(self, record: Record) -> dict[str, Any]:
        """People and teams get their labels in this order. Most records have few of these parts."""
        changes: dict[str, Any] = {}
        if teams := record.teams:
            changes["teams"] = Teams(*(name and self.team(name) for name in (teams.home, teams.visitors)))
        changes |= self._at_table(record)
        if record.results:
            changes["results"] = tuple(map(self._result, record.results))
        if record.tags:
            changes["tags"] = frozen(self._values(record.tags, record.tables))
        if record.tables:
            changes["tables"] = FrozenDict(
                (name, rewritten_cells(record.tags.get(name, ""), lines, self._cell))
                for name, lines in record.tables.items()
            )
        if record.header or record.trailer:
            changes["header"] = tuple(map(self._comment, record.header))
            changes["trailer"] = tuple(map(self._comment, record.trailer))
        if record.unknown:
            changes["unknown"] = frozen(self._values(record.unknown))
        return changes

    def _at_table(self, table: Record | Result) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        if players := table.players:
            changes["players"] = FrozenDict(zip(players, map(self.person, players.values()), strict=True))
        if table.comments:
            changes["comments"] = tuple(map(self._comment, table.comments))
        if table.notes:
            changes["notes"] = tuple(
                amended(note, text=note.text and self.alert(note.text)) for note in table.notes
            )
        return changes

    def _people(self, names: str, between: re.Pattern[str] = BETWEEN_PLAYERS) -> str:
        parts = between.split(names)
        parts[::2] = [
            part.replace(name, self.person(name)) if (name := part.strip()) else part for part in parts[::2]
        ]
        return "".join(parts)

    def _result(self, result: Result) -> Result:
        return amended(
            result,
            ns=result.ns and self.cell(result.ns),
            ew=result.ew and self.cell(result.ew),
            ns_names=result.ns_names and self._people(result.ns_names),
            ew_names=result.ew_names and self._people(result.ew_names),
            **self._at_table(result),
        )

    def _comment(self, comment: Comment) -> Comment:
        if lists_names(comment):
            return amended(comment, text=self._people(comment.text, re.compile("(,)")))
        if not comment.is_prose:
            return amended(comment, text=self.text(comment.text))
        first, *rest = _SPEAKER.split(comment.text)
        lines = [self.text(first)]
        for indent, name, said in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            lines += [indent, self.speaker(name, comment), self.text(said)]
        return amended(comment, text="".join(lines))

    def _cell(self, column: str, cell: str) -> str:
        if not (_CONTACT_KEY.search(column) or _NAME_KEY.fullmatch(column) or _TEAM_KEY.fullmatch(column)):
            return self.text(cell) if _BRIDGE_COLUMN.match(column) else self.cell(cell)
        new = self._value(column, cell)
        return "-" if new is None else new

    def _values(self, values: Mapping[str, Any], spared: Iterable[str] = ()) -> dict[str, Any]:
        new = {key: value if key in spared else self._value(key, value) for key, value in values.items()}
        return {key: value for key, value in new.items() if value is not None or values[key] is None}

    def _value(self, key: str, value: Any) -> Any:
        if _CONTACT_KEY.search(key):
            return self.contact(value)
        if isinstance(value, str) and _TEAM_KEY.fullmatch(key):
            return self.team(value)
        if isinstance(value, str):
            return self._people(value) if _NAME_KEY.fullmatch(key) else self.text(value)
        if isinstance(value, list):
            return [self._value(key, item) for item in value]
        return self._values(value) if isinstance(value, Mapping) else value


@cache
def _text_fields(kind: type[Record]) -> list[str]:
    return [name for name in fields_naming(kind, str) if name not in _CODED]


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """The same for one name in any case or spacing."""
    return " ".join(name.casefold().split())


class _Renamer(Rewriter):
    def __init__(self, names: Mapping[str, str]) -> None:
        self.new = {identity(old): new.strip() for old, new in names.items()}
        if len(self.new) < len(names) or not all([*self.new, *self.new.values()]):
            raise PbnkitError(
                Argument("rename_player"), " takes OLD=NEW, with both names, and each OLD only once"
            )
        self.unmet = {identity(old): old for old in names}
        self.phrases: dict[Phrase, str | None] = {phrase_of(new): None for new in names.values()}
        self.phrases |= {phrase_of(old): new for old, new in self.new.items()}
        self.at_table: dict[Phrase, str | None] = {}

    def record(self, record: Record) -> Record:
        # Renaming Roth must leave Al Roth alone.
        self.at_table = dict.fromkeys(map(phrase_of, record.players.values()))
        return super().record(record)

    def person(self, name: str) -> str:
        self.unmet.pop(identity(name), None)
        return self.new.get(identity(name), name)

    def speaker(self, name: str, comment: Comment) -> str:
        return name if is_ordinary(phrase_of(name)) else self.person(name)

    def text(self, text: str) -> str:
        present = {word for phrase in self.at_table for word in phrase}
        return replaced(text, ChainMap(self.phrases, self.at_table), present)


def renamed(records: Iterable[Record], names: Mapping[str, str], tally: Tally) -> Iterator[Record]:
    """All at once, so that two names can be swapped."""
    renamer = _Renamer(names)

    def changed() -> Iterator[Record]:
        yield from map(renamer.record, records)
        for old in renamer.unmet.values():
            tally.warnings.append(Message(Argument("rename_player"), f": no player's whole name is {old!r}"))

    return changed()
