"""A pair's number and names, without the differences that come only from how they were typed."""

import re
from functools import lru_cache

from pbnkit.model.wording import folded

Players = frozenset[frozenset[str]]  # each player is the words of a name, in any order

BETWEEN_PLAYERS = re.compile(r"(\s?[&/;+]\s?|\s(?:[-–]|and)\s)")
_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")


@lru_cache(maxsize=4096)
def number_key(number: str | None) -> str | None:
    """The same for `1 NS`, `1ns` and `01NS`."""
    return _LEADING_ZEROS.sub("", "".join((number or "").split()).upper()) or None


@lru_cache(maxsize=4096)
def players_in(names: str | None) -> Players:
    """The same for `Ann Lee & José` and `jose - Lee, Ann`."""
    plain = folded(names or "")
    players = BETWEEN_PLAYERS.split(plain)[::2]
    if len(players) == 1 and plain.count(",") == 1:
        players = plain.split(",")
    return frozenset(filter(None, (frozenset(re.findall(r"\w+", player)) for player in players)))


def each_player(names: str | None) -> list[str]:
    return [name for part in BETWEEN_PLAYERS.split(names or "")[::2] if (name := part.strip())]


def share_a_word(ours: Players, theirs: Players) -> bool:
    return not frozenset[str]().union(*ours).isdisjoint(frozenset[str]().union(*theirs))


def with_section(section: str | None, number: str | None) -> str | None:
    """`A1`, or `2:1` where the section is a number too."""
    if not (section and number):
        return number
    return f"{section}:{number}" if section[-1].isdigit() else section + number
