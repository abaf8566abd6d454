"""The auction in rows and the play in tricks, each with its footnotes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.glyphs import glyph_text
from pbnkit.laws.replay import Replay
from pbnkit.model.calls import Call
from pbnkit.model.cards import CARDS
from pbnkit.model.lost_tricks import lost_tricks
from pbnkit.model.record import Note, Period, Record
from pbnkit.model.seats import SEATS, Seat
from pbnkit.publish.prose import prose

_HEADS = [seat.word for seat in (Seat.W, Seat.N, Seat.E, Seat.S)]
_IRREGULARITIES = {
    "insufficient-bid": "Insufficient bid",
    "skipped-turn": "Called out of turn",
    "revoke": "Revoke",
    "lead-out-of-turn": "Led out of turn",
    "declarer-swapped": "Declarer and dummy changed places",
}


class ShownTurn(Struct, frozen=True, cache_hash=True):
    """A call or card as it is shown, or an empty place."""

    text: str = ""
    alert: bool = False
    note: int | None = None  # the number of its footnote
    seat: Seat | None = None  # who played a card, where the replay knows
    meaning: str = ""  # what its footnote says
    letter: str = ""  # of the commentary on a call
    lost: int = 0  # the tricks that a card gave away, double dummy
    slip: str = ""  # the same in a sentence, with the cards that would have kept them
    choices: str = ""  # each legal card's tricks, such as "♠A=9! ♠4=8"; the best have the mark

    @property
    def mark(self) -> str:
        """A star for an alert, and the footnote's number."""
        star = "*" if self.alert else ""
        return f"{star}{self.note or ''}"


_EMPTY, _SKIPPED = ShownTurn(), ShownTurn("–")
_CALLS = {call: ShownTurn(call.pretty) for call in Call}
_CARDS = {
    seat: {card: ShownTurn(card.pretty if card else "?", seat=seat) for card in (*CARDS, None)}
    for seat in (*SEATS, None)
}


class Footnote(Struct, frozen=True):
    number: int
    text: str


class ShownAuction(Struct, frozen=True):
    heads: list[str]
    rows: list[list[ShownTurn]]  # of four
    notes: list[Footnote]


class ShownTrick(Struct, frozen=True):
    cards: list[ShownTurn]  # in the order played; where that is not known, each names its player
    leader: Seat | None = None
    winner: Seat | None = None


class ShownPlay(Struct, frozen=True):
    tricks: list[ShownTrick]
    notes: list[Footnote]
    slips: list[str]  # a sentence for each card that gave away a trick


def bidding(replay: Replay, asked: Seat | None, letters: Mapping[int, str]) -> ShownAuction:
    """The calls under West, North, East and South, and a question mark for the seat that is asked to call."""
    record = replay.record
    turns, notes = _annotated(record, "auction", [_CALLS[call] for call in record.calls])
    for index, letter in letters.items():
        turns[index] = replace(turns[index], letter=letter)
    if not (record.dealer or record.first_caller):
        return ShownAuction(["1st", "2nd", "3rd", "4th"], _in_rows(turns), notes)
    cells: list[ShownTurn] = []
    seats = replay.callers
    if asked:
        seats, turns = [*seats, asked], [*turns, ShownTurn("?")]
    for index, seat in enumerate(seats):
        if gaps := (seat.number + 1 - len(cells)) % 4:
            cells += [_SKIPPED if cells else _EMPTY] * gaps
        cells.append(turns[index])
    return ShownAuction(list(_HEADS), _in_rows(cells), notes)


def tricks(replay: Replay) -> ShownPlay:
    record, play = replay.record, replay.play
    cards, winners = record.cards, play.winners
    seats: list[Seat | None] = [*play.seats]
    seats += [None] * (len(cards) - len(seats))
    turns = [_CARDS[seats[index]][card] for index, card in enumerate(cards)]
    turns, notes = _annotated(record, "play", turns)
    slips = []
    if record.card_tricks:
        turns = list(_solved(record, turns))
        slips = [f"Trick {index // 4 + 1}: {turn.slip}" for index, turn in enumerate(turns) if turn.slip]
    found = [
        ShownTrick(turns[at : at + 4], seats[at], winners[at // 4] if at // 4 < len(winners) else None)
        for at in range(0, len(turns), 4)
    ]
    for row in zip_longest(*record.cards_by_seat.values()):
        played = zip(record.cards_by_seat, row, strict=True)
        if known := [ShownTurn(f"{seat}:{card.pretty}") for seat, card in played if card]:
            found.append(ShownTrick(known))
    return ShownPlay(found, notes, slips)


def _solved(record: Record, turns: list[ShownTurn]) -> Iterator[ShownTurn]:
    lost, stale = lost_tricks(record), False
    for index, (turn, card) in enumerate(zip(turns, record.cards, strict=True)):
        worth = record.card_tricks[index] if index < len(record.card_tricks) else {}
        stale |= card not in worth  # the play was changed after it was solved
        if card and not stale:
            most = max(worth.values())
            choices = [f"{each.pretty}={won}{'!' * (won == most)}" for each, won in worth.items()]
            turn = replace(turn, choices=" ".join(choices))
            if loss := lost.get(index):
                whose = f"{turn.seat.word}'s " if turn.seat else ""
                turn = replace(turn, lost=loss.count, slip=f"{whose}{card.pretty} {loss.words}.")
        yield turn


def _in_rows(cells: list[ShownTurn]) -> list[list[ShownTurn]]:
    cells = cells + [_EMPTY] * (-len(cells) % 4)
    return [cells[start : start + 4] for start in range(0, len(cells), 4)]


def _annotated(
    record: Record, period: Period, plain: list[ShownTurn]
) -> tuple[list[ShownTurn], list[Footnote]]:
    """Footnotes are numbered afresh. Those that belong to no call or card come last."""
    if not (record.irregularities or record.notes):
        return plain, []
    marks = [Note(m.period, m.index, text=_IRREGULARITIES[m.kind]) for m in record.irregularities]
    notes_at: defaultdict[int, list[Note]] = defaultdict(list)
    for note in [*marks, *record.notes]:
        if note.period == period:
            notes_at[len(plain) if note.index is None else min(note.index, len(plain))].append(note)
    turns = list(plain)
    footnotes: list[Footnote] = []
    for index, notes in sorted(notes_at.items()):
        said = [text for note in notes if (text := prose(note.text))]
        if index == len(plain):
            footnotes += [Footnote(number, text) for number, text in enumerate(said, len(footnotes) + 1)]
            continue
        turn = plain[index]
        if said:
            footnotes.append(Footnote(len(footnotes) + 1, f"{turn.text}: {'; '.join(said)}"))
        glyphs = "".join(glyph_text(glyph) for note in notes for glyph in note.glyphs)
        alert = any(note.alert for note in notes)
        number = len(footnotes) if said else None
        turns[index] = ShownTurn(turn.text + glyphs, alert, number, turn.seat, "; ".join(said))
    return turns, footnotes
