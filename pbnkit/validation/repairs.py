"""What can be mended in a record, as new values for its parts. No call or card is ever invented."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.laws.auction import replay_auction
from pbnkit.laws.play import FROM_LEADER, POWER, holder, replay_play, strongest, trump_of
from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.cards import Card
from pbnkit.model.finding import Place
from pbnkit.model.record import Record
from pbnkit.validation.auction import surplus_passes
from pbnkit.validation.rules import check, replay
from pbnkit.validation.scores import duplicate_score, is_rubber


class Repair(Struct, frozen=True):
    """Changes that are made together or not at all. A value of None removes the part."""

    code: str
    changes: list[tuple[Place, Any]]
    mended: Record  # with this and the earlier repairs


def repairs(record: Record, unsafe: bool) -> Iterator[Repair]:
    """Each repair builds on those before it, so stop at the first that cannot be made."""
    for find in (_passes, _columns, _stated) if unsafe else (_passes, _columns):
        if repair := find(record):
            record = repair.mended
            yield repair


def _passes(record: Record) -> Repair | None:
    surplus = surplus_passes(record, replay_auction(record))
    said = [note.index for note in record.notes if note.period == "auction"]
    if not surplus or any(index in surplus for index in said):
        return None
    changes: list[tuple[Place, Any]] = [(("calls", index), None) for index in surplus]
    return Repair("call-after-end", changes, replace(record, calls=record.calls[: surplus.start]))


def _columns(record: Record) -> Repair | None:
    """Give each card of a trick to the seat that holds it, if the whole play is then legal."""
    trump, leader = trump_of(record), record.leader
    if not (trump and leader) or record.irregularities or any(note.period == "play" for note in record.notes):
        return None
    seats = replay_play(record).seats
    changes: list[tuple[Place, Any]] = []
    cards: list[Card | None] = []
    for start in range(0, len(record.cards), 4):
        trick = record.cards[start : start + 4]
        held = {seat: card for card in trick if card and (seat := holder(record, card))}
        if len(held) != len(list(filter(None, trick))) or len(seats) < start + len(trick):
            return None
        order = FROM_LEADER[leader.number]
        if len(held) < 4:  # the last trick of a claim is left as it is written
            cards += [held.get(seat) for seat in order[: len(held)]]
            if any(card and held.get(seats[index]) is not card for index, card in enumerate(trick, start)):
                return None
            break
        changes += [
            (("cards", i), held[seats[i]])
            for i, card in enumerate(trick, start)
            if held[seats[i]] is not card
        ]
        cards += [held[seat] for seat in order]
        leader = order[strongest(POWER[trump][held[leader]], *[held[seat] for seat in order])]
    mended = replace(record, cards=tuple(cards))
    if not changes or any(fault.at[0] in ("cards", "leader") for fault in replay(mended).faults):
        return None
    return Repair("card-not-held", changes, mended)


def _stated(record: Record) -> Repair | None:
    replayed = replay(record)
    true = replayed.result
    errors = [fault.code for fault in check(record) if fault.severity == "error"]
    if not replayed.legal or not errors or record.adjusted or record.irregularities:
        return None
    if PASSED_OUT in (true.contract, record.contract) and true.contract is not record.contract:
        return None  # the tricks would have to be invented or thrown away
    values: dict[str, Any] = {"contract": true.contract, "declarer": true.declarer, "tricks": true.tricks}
    values = {field: value for field, value in values.items() if value != getattr(record, field)}
    score = duplicate_score(true, record.vulnerable)
    if None not in (score, record.score) and score != record.score and not is_rubber(record):
        old_table = record.score == duplicate_score(true, record.vulnerable, before_1987=True)
        if not old_table:
            values["score"] = score
    changes: list[tuple[Place, Any]] = [((field, 0), value) for field, value in values.items()]
    return Repair(errors[0], changes, replace(record, **values)) if changes else None
