"""Whether two records are of one game."""

import re
from functools import lru_cache
from hashlib import blake2b
from operator import attrgetter
from sys import intern

from msgspec import msgpack

from pbnkit.model.deal import Deal
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS

Particulars = tuple[str, ...]  # empty text is what a record does not say

_ENCODER = msgpack.Encoder(enc_hook=attrgetter("bits"))
_WHERE_AND_WHEN = ("Stage", "Round", "Session", "Section", "Table", "Time", "PairNS", "PairEW")
_PUNCTUATION = re.compile(r"[\s.,;:|/?]+")  # formats differ in what they can hold of it
_MOST_COMPARED = 50  # look-alike games; a later one is matched only by a copy that says just the same


def digest(*values: object) -> int:
    """The same in every process, unlike `hash`."""
    return int.from_bytes(blake2b(_ENCODER.encode(values), digest_size=16).digest())


def identity(record: Record) -> int | None:
    """Equal for two records of one game, whatever their format and commentary. None if there is no game.

    Two tables with no names may share it, so use `Games` before anything is dropped.
    """
    hands = _bits_of(record.deal)
    if not (record.calls or any(hands)):
        return None
    try:
        cards = "".join(record.cards)  # type: ignore[arg-type]
    except TypeError:
        cards = "".join([card or "--" for card in record.cards])
    table = record.board, record.room, *map(record.players.get, SEATS), record.dealer, record.vulnerable
    outcome = record.contract, record.declarer, record.tricks, record.results
    rarer = None
    if record.cards_by_seat or record.repeated or record.first_caller:
        by_seat = [(record.cards_by_seat.get(seat), record.repeated.get(seat)) for seat in SEATS]
        rarer = record.first_caller, by_seat
    return digest(table, hands, " ".join(record.calls), cards, outcome, rarer)


def deal_identity(record: Record) -> int | None:
    """Equal for the same hands at any table, however they are turned. None if no card is known."""
    hands = [bits or 0 for bits in _bits_of(record.deal)]
    return digest(min(hands[turn:] + hands[:turn] for turn in range(4))) if any(hands) else None


def _bits_of(deal: Deal | None) -> list[int | None]:
    return [] if deal is None else [None if hand is None else hand.bits for hand in deal.hands]


class Games:
    """The games seen so far."""

    def __init__(self) -> None:
        self.alike: dict[int, list[Particulars]] = {}

    def key(self, record: Record) -> int | None:
        """Equal for records with one identity, unless they differ in something that both state."""
        game = identity(record)
        if game is None:
            return None
        own, others = _particulars(record), self.alike.setdefault(game, [])
        for number, other in enumerate(others):
            if all(ours == theirs for ours, theirs in zip(own, other, strict=True) if ours and theirs):
                others[number] = tuple(ours or theirs for ours, theirs in zip(own, other, strict=True))
                return game + number
        if len(others) == _MOST_COMPARED:
            return digest(str(game), own)
        others.append(own)
        return game + len(others) - 1


def _particulars(record: Record) -> Particulars:
    """What tells two games apart, but may be missing from a copy in another format."""
    teams = (record.teams.home, record.teams.visitors) if record.teams else (None, None)
    occasion = record.event, record.site, record.date, *teams, *map(record.tags.get, _WHERE_AND_WHEN)
    marks = " ".join(f"{mark.kind} {mark.index}" for mark in record.irregularities)
    score = None if record.score is None else str(record.score)
    game = record.leader and record.leader.word, score, record.summary, marks
    return tuple(map(_plain, (*occasion, *game)))


@lru_cache(maxsize=1024)
def _plain(text: str | None) -> str:
    return intern(_PUNCTUATION.sub(" ", text).strip().casefold()) if text else ""
