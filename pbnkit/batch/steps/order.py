"""Sorting, shuffling and splitting. The records wait on disk, and only their keys are held."""

import os
import re
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pbnkit.batch.steps.dates import day_played, day_text
from pbnkit.batch.steps.keys import Key, key_named
from pbnkit.batch.steps.numbers import with_places
from pbnkit.batch.steps.selection import listed
from pbnkit.batch.steps.tally import Tally
from pbnkit.formats.files.shelf import open_shelf
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, Message
from pbnkit.model.named import Named
from pbnkit.model.record import Record
from pbnkit.model.wording import folded
from pbnkit.validation.sameness import digest

SINGLE_KEYS = (
    "event site date board room dealer vulnerable scoring contract declarer leader tricks score source"
)


def sorted_by(records: Iterable[Record], keys: str | Iterable[str], tally: Tally) -> Iterator[Record]:
    """Ties keep their order, and a record that lacks a key comes last. A bad key is refused at once."""
    names = listed(keys, Argument("sort"))
    columns = [(single_key(name.removeprefix("-"), Argument("sort")), list[Any]()) for name in names]

    def in_order() -> Iterator[Record]:
        places = array("Q")
        with open_shelf() as shelf:
            for record in records:
                places.append(shelf.put(record))
                for key, ranks in columns:
                    ranks.append(rank_of(key.field, value_of(key, record)))
            order = list(range(len(places)))
            for name, (_, ranks) in zip(reversed(names), reversed(columns), strict=True):
                known = [index for index in order if ranks[index] is not None]
                if lacking := len(order) - len(known):
                    tally.done[
                        Message(Argument("sort"), f" put last what has no {name.removeprefix('-')}")
                    ] += lacking
                known.sort(key=ranks.__getitem__, reverse=name.startswith("-"))
                order = known + [index for index in order if ranks[index] is None]
            yield from (shelf.get(places[index]) for index in order)

    return in_order()


def shuffled(records: Iterable[Record], seed: str | int | None) -> Iterator[Record]:
    """A board's tables stay together where they follow each other."""
    secret = os.urandom(32).hex() if seed is None else str(seed)
    with open_shelf() as shelf:
        lots = [(digest(secret, place), shelf.put(record)) for place, record in with_places(records)]
        lots.sort()
        yield from (shelf.get(place) for _, place in lots)


def split(records: Iterable[Record], name: str) -> Iterator[tuple[str | None, Iterator[Record]]]:
    """Each value of the key, as first met, with its records. Take those before asking for the next."""
    key = single_key(name, Argument("split_by"))

    def groups() -> Iterator[tuple[str | None, Iterator[Record]]]:
        places: dict[str | None, array[int]] = {}
        with open_shelf() as shelf:
            for record in records:
                value = value_of(key, record)
                text = None if value is None else " ".join(str(value).split())
                places.setdefault(text, array("Q")).append(shelf.put(record))
            yield from ((value, map(shelf.get, own)) for value, own in places.items())

    return groups()


def single_key(name: str, option: str) -> Key:
    key = key_named(name, option)
    if not key.part and key.field not in SINGLE_KEYS.split():
        choices = SINGLE_KEYS.replace(" ", ", ")
        raise PbnkitError(option, f" cannot go by {name}; choose from {choices}, or a PBN tag such as North")
    return key


def value_of(key: Key, record: Record) -> Any:
    value = day_text(day_played(record)) if key.field == "date" else key.of(record)
    return None if value == "" else value


@lru_cache(maxsize=4096)  # so that equal values share one rank in memory
def rank_of(field: str, value: Any) -> Any:
    """Seats and contracts go in their own order, and a number within text goes by its size."""
    if isinstance(value, Named):
        return list(type(value)).index(value)
    if not isinstance(value, str):
        return value
    if field == "room" and value == "Open":
        return ""
    return re.sub("0*([0-9]+)", lambda number: f"{len(number[1]):03}{number[1]}", folded(value))
