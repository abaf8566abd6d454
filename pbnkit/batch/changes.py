"""What differs between two records of one board, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from pbnkit.batch.steps.dates import day_played, day_text
from pbnkit.formats.cells import CELL
from pbnkit.formats.comment_forms import is_commentary
from pbnkit.formats.writer import kind_of
from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.deal import Deal
from pbnkit.model.record import Comment, Note, Record
from pbnkit.model.seats import SEATS, Seat
from pbnkit.model.wording import shortened

Facts = dict[str, Any]  # by JSON key, or `players.N` and the like

# These tell how a file was laid out or what is worked out from the rest, and differ between formats.
_UNCOMPARED = frozenset(
    "header trailer source claimed partial card_tricks lost_tricks summary leader".split()
)
_LISTS = {"comments": "comment line", "notes": "note", "results": "traveller line"}
_SHOWN, _WIDTH = 6, 70  # items of a list, and characters of a text


class Change(Struct, frozen=True):
    """`old` and `new` are None where the record has no such thing. Comments and notes are lists of text."""

    key: str
    old: Any
    new: Any
    message: str


def facts_of(record: Record) -> Facts:
    """Equal for two records that say the same, whatever their formats."""
    facts = record.to_dict()
    for key in _UNCOMPARED.intersection(facts):
        del facts[key]
    for key in ("players", "teams", "tags", "tables"):
        if key in facts:
            for name, value in facts.pop(key).items():
                facts[f"{key}.{name}"] = value
    for name, lines in record.tables.items():
        facts[f"tables.{name}"] = [" ".join(CELL.findall(line)) for line in lines]
    if record.number:
        facts["board"] = str(record.number)
    if len(day := day_played(record)) == 3:
        facts["date"] = day_text(day)
    if record.leader and record.declarer and record.leader is not record.declarer.after():
        facts["leader"] = str(record.leader)
    if record.contract is PASSED_OUT and not record.score:
        facts.pop("score", None)
    facts["comments"] = sorted(_lines(record.comments)) if record.comments else []
    facts["notes"] = sorted(map(_note, record.notes))
    return {
        key: value
        for key, given in facts.items()
        if (value := " ".join(given.split()) if type(given) is str else given) or value not in ([], "")
    }


def changes_between(old: Record, new: Record) -> Iterator[Change]:
    was, now = facts_of(old), facts_of(new)
    for key in was | now:
        before, after = was.get(key), now.get(key)
        if before != after and not (key == "comments" and _says_all(old, new) and _says_all(new, old)):
            told = "; ".join(_hands(old.deal, new.deal)) if key == "deal" else _message(key, before, after)
            yield Change(key, before, after, told)


def _says_all(record: Record, other: Record) -> bool:
    """Whether it has the other's commentary. A format may rewrap lines, or put some above the game."""
    said = _lines(other.comments)
    if Counter(said) <= Counter(_lines((*record.header, *record.comments, *record.trailer))):
        return True
    return " ".join(said) == " ".join(_lines(record.comments))


def _lines(comments: Iterable[Comment]) -> list[str]:
    said = "\n".join(comment.text for comment in comments if is_commentary(comment))
    return [" ".join(line.split()) for line in said.splitlines() if line.strip()]


def _message(key: str, old: Any, new: Any) -> str:
    kind, _, name = key.partition(".")
    if key in ("calls", "cards"):
        old, new = old or [], new or []
        at = next(at for at, pair in enumerate(zip_longest(old, new, fillvalue="")) if pair[0] != pair[1])
        where = f"auction, from call {at + 1}" if key == "calls" else f"play, from trick {at // 4 + 1}"
        at -= at % 4 if key == "cards" else 0
        return f"{where}: {_moves(old[at:])} → {_moves(new[at:])}"
    if key in _LISTS or kind == "tables":
        return _items(_LISTS.get(key, f"{name} row"), old or [], new or [])
    if isinstance(old or new, dict | list):
        return f"{kind_of(key)} {'added' if old is None else 'removed' if new is None else 'changed'}"
    label = Seat(name).word if kind == "players" else f"{name} team" if kind == "teams" else name or key
    return f"{label}: {_text(old)} → {_text(new)}"


def _hands(old: Deal | None, new: Deal | None) -> Iterator[str]:
    for seat in SEATS:
        before, after = (list((deal and deal[seat]) or ()) for deal in (old, new))
        if before != after:
            gone = [card for card in before if card not in after]
            come = [card for card in after if card not in before]
            yield f"{seat.word}'s cards: {_moves(gone)} → {_moves(come)}"


def _moves(moves: Sequence[str | None]) -> str:
    shown = " ".join(move or "?" for move in moves[:_SHOWN])
    return (shown or "(none)") + " …" * (len(moves) > _SHOWN)


def _items(noun: str, old: Sequence[Any], new: Sequence[Any]) -> str:
    before, after = (Counter(map(_item, items)) for items in (old, new))
    said = []
    for verb, items in (("removed", before - after), ("added", after - before)):
        if items.total() == 1:
            said.append(f"{noun} {verb}: {_text(*items)}")
        elif items:
            said.append(f"{items.total():,} {noun}s {verb}")
    return "; ".join(said) or f"{noun}s are in another order"


def _item(item: Any) -> str:
    return ", ".join(f"{key} {value}" for key, value in item.items()) if isinstance(item, dict) else str(item)


def _note(note: Note) -> str:
    text = " ".join((note.text or "").split())
    said = [
        "alert" * note.alert,
        "alert" if text.lower() == "alert" else text,
        *(f"${n}" for n in note.glyphs),
    ]
    move = "call" if note.period == "auction" else "card"
    place = "" if note.index is None else f" ({move} {note.index + 1})"
    return ", ".join(dict.fromkeys(filter(None, said))) + place


def _text(value: Any) -> str:
    return "(none)" if value is None else shortened(" ".join(str(value).split()), _WIDTH)
