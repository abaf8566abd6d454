"""Tag values that a game takes from earlier ones."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from pbnkit.formats.pbn.games import Game
from pbnkit.formats.pbn.tokens import Tag, tag_of

_OF_THE_BOARD = ("Board", "Dealer", "Vulnerable", "Deal")
_MOST_TAGS = 1000  # so that memory stays flat whatever tags a file makes up


class Inherited(Struct):
    latest: dict[str, Tag] = {}  # what `#` stands for
    standing: dict[str, Tag] = {}  # given with `##`, for every later game until it is given again
    board: bool = False  # whether the last game had a deal
    run_on: bool = False  # whether the next game follows it with no blank line
    # The games of the chunk that inherits this, if cutting had to go through them all.
    games: list[tuple[Game, dict[str, Tag]]] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process finds the games sooner than it could be sent them."""
        return Inherited, (self.latest, self.standing, self.board, self.run_on)

    def copy(self) -> "Inherited":
        return Inherited(dict(self.latest), dict(self.standing), self.board, self.run_on)

    def hand_down(self, games: Iterable[Game], marked: bool) -> Iterator[tuple[Game, dict[str, Tag]]]:
        """Each game, and its own and inherited tags. `marked` says that a value may start with #."""
        latest, standing = self.latest, self.standing
        for game in games:
            tags = _resolved(game.named, latest, standing) if marked else game.named
            if self.run_on:
                game.run_on, self.run_on = True, False
            if standing and tags:
                tags = standing | tags
                for name in standing:
                    standing[name] = tags[name]
            if "Deal" not in tags and self.board and is_second_table(game):
                tags = tags | {name: latest[name] for name in _OF_THE_BOARD if name in latest}
            self.board = "Deal" in tags
            if len(latest) > _MOST_TAGS:
                latest.clear()
            latest.update(tags)
            yield game, tags

    def has_room_for(self, names: set[str]) -> bool:
        return len(self.latest) + len(names) < _MOST_TAGS


def _resolved(named: dict[str, Tag], latest: dict[str, Tag], standing: dict[str, Tag]) -> dict[str, Tag]:
    tags = named
    for tag in named.values():
        if "#" in tag.value:
            name, tags = tag.name, named.copy() if tags is named else tags
            if tag.value == "#":
                tags[name] = latest.get(name, tag)
            elif tag.value.startswith("##") and (name in standing or len(standing) < _MOST_TAGS):
                tags[name] = standing[name] = tag_of(name, tag.value[2:])
    return tags


def is_second_table(game: Game) -> bool:
    """Some match files give the board once, and then only the other table's names and calls."""
    names = game.named
    return "Auction" in names and "North" in names and not any(name in names for name in _OF_THE_BOARD)
