"""How a board ended."""

from functools import cache

from pbnkit.laws.auction import replay_auction
from pbnkit.laws.duplicate import board_score
from pbnkit.laws.play import replay_play, tricks_in_deal
from pbnkit.laws.tricks import Play
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.fields import amended
from pbnkit.model.record import Record, Result
from pbnkit.model.seats import SEATS, Seat
from pbnkit.model.wording import counted


def with_contract(record: Record) -> Record:
    """Fill in contract and declarer where the file is silent and the auction settles them."""
    if not record.calls or record.contract is PASSED_OUT or (record.contract and record.declarer):
        return record
    auction = replay_auction(record)
    if auction.contract is None or _unread(record, "Contract") or _unread(record, "Declarer"):
        return record
    return amended(
        record, contract=record.contract or auction.contract, declarer=record.declarer or auction.declarer
    )


def _unread(record: Record, tag: str) -> bool:
    """A value that could not be read is still a stated value."""
    return tag in record.tags


def deciding_play(record: Record) -> Play | None:
    """The replay of a full play, where the file is silent on the tricks and that settles them."""
    if record.tricks is not None or not record.cards or record.declarer is None:
        return None
    total = tricks_in_deal(record)
    if len(record.cards) != 4 * total or _unread(record, "Result"):
        return None
    play = replay_play(record)
    return play if len(play.winners) == total else None


def with_tricks_of(record: Record, play: Play | None) -> Record:
    """Fill in the tricks from its `deciding_play`."""
    return amended(record, tricks=play.won_by(record.declarer)) if play and record.declarer else record


def with_tricks(record: Record) -> Record:
    return with_tricks_of(record, deciding_play(record))


def settled(record: Record) -> Record:
    """Fill in what the replay settles. A stated value is never replaced."""
    return with_tricks(with_contract(record))


def final_tricks(record: Record) -> int | None:
    """While the play is marked as unfinished, the stated tricks are only those so far (PBN 3.4.15)."""
    return None if "play" in record.unfinished else record.tricks


def score_of(record: Record) -> int | None:
    """North-South's stated score, or else the duplicate score of the result."""
    if record.score is not None:
        return record.score
    result = Result(contract=record.contract, declarer=record.declarer, tricks=final_tricks(record))
    return board_score(record, result)


def own_result(record: Record) -> Result:
    """The record's own table, as a line of a traveller. A pair has one name whoever sits North."""
    ns, ew = (
        sorted(record.players[seat] for seat in side if seat in record.players)
        for side in (SEATS[::2], SEATS[1::2])
    )
    return Result(
        ns_names=" & ".join(ns) or None,
        ew_names=" & ".join(ew) or None,
        contract=record.contract,
        declarer=record.declarer,
        lead=record.cards[0] if record.cards else None,
        tricks=record.tricks,
        score=record.score,
    )


def table_record(record: Record, line: Result) -> Record:
    """A line of the record's traveller as a record of its own, which can be played through."""
    board = "event site date board dealer vulnerable deal partial repeated scoring".split()
    table = "players calls cards notes comments contract declarer tricks score".split()
    fields = {name: getattr(record, name) for name in board} | {name: getattr(line, name) for name in table}
    return with_contract(Record(**fields, adjusted=bool(line.adjusted)))


@cache
def result_in_words(contract: Contract | None, declarer: Seat | None, tricks: int | None) -> str:
    """`4♥X by East, down 1`, or as much of that as is known."""
    if contract is PASSED_OUT:
        return "Passed out"
    parts = [" by ".join(filter(None, [contract and contract.pretty, declarer and declarer.word]))]
    if contract is None and declarer:
        parts = [f"{declarer.word} declares"]
    if tricks is not None and contract and contract.level:
        over = tricks - contract.tricks_needed
        made = f"made +{over}" if over else "made"
        parts.append(f"down {-over}" if over < 0 else made)
    elif tricks is not None:
        parts.append(counted(tricks, "trick"))
    return ", ".join(filter(None, parts))
