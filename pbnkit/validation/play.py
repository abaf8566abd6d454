"""Rules on the cards played, and on the tricks that are stated."""

from pbnkit.laws.offences import Offence, offences
from pbnkit.laws.outcome import read_summary
from pbnkit.laws.play import Play, holder, tricks_in_deal
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat


def opening_lead_fault(record: Record, declarer: Seat | None) -> Fault | None:
    """`declarer` is the auction's. A leader who fits the stated declarer instead is no second fault."""
    leader, declarer = record.leader, declarer or record.declarer
    if leader is None or declarer is None or leader.after(-1) in (declarer, record.declarer):
        return None
    if record.partial or tricks_in_deal(record) < 13 or _is_marked(record, "lead-out-of-turn", 0):
        return None
    why = f"{declarer.word} is declarer, so the lead is {declarer.after().word}'s"
    return Fault("lead-out-of-turn", f"{leader.word} made the opening lead, but {why}", ("leader", 0))


def card_faults(record: Record, play: Play) -> list[Fault]:
    """One revoke for each player; a mistyped card also looks like a revoke, and is reported once."""
    faults, revoked = [], dict[Seat, Offence]()
    for offence in offences(record, play.seats):
        if offence.kind == "revoke":
            if offence.seat in revoked or _is_marked(record, "revoke", offence.index):
                continue
            revoked[offence.seat] = offence
        elif revoked and (offence.kind == "lead-out-of-turn" or offence.seat in revoked):
            break
        faults.append(Fault(offence.kind, _in_words(offence, record), ("cards", offence.index)))
    return faults


def _is_marked(record: Record, kind: str, index: int) -> bool:
    return any(mark.kind == kind and mark.index == index for mark in record.irregularities)


def _in_words(offence: Offence, record: Record) -> str:
    who, card, index = offence.seat.word, offence.card, offence.index
    trick, owner = index // 4 + 1, holder(record, card)
    played = f"the {card.pretty} to trick {trick}"
    if offence.could_play:
        return f"{who} played {played} while holding the {offence.could_play.pretty}"
    if offence.kind == "lead-out-of-turn" and owner:
        why = f"{who} won trick {trick - 1}" if index else f"the opening lead is {who}'s"
        return f"{owner.word} led {played}, but {why}"
    if card in record.cards[:index]:
        return (
            f"{who} played {played}, but it was already played to trick {record.cards.index(card) // 4 + 1}"
        )
    owners = {holder(record, each) for each in record.cards[index & ~3 : (index & ~3) + 4]} - {None}
    hint = "; the trick seems to be written in the wrong columns" * (len(owners) == 4 and bool(record.leader))
    why = f"it is {owner.word}'s card" if owner else "was not dealt it"
    return f"{who} played {played}, but {why}{hint}"


def tricks_fault(record: Record, play: Play, declarer: Seat) -> Fault | None:
    """The stated tricks against a legal play."""
    tricks = record.tricks
    if tricks is None or record.adjusted or "play" in record.unfinished:
        return None
    if any(mark.kind == "revoke" for mark in record.irregularities):  # tricks may have been transferred
        return None
    won, left = play.won_by(declarer), 13 - len(play.winners)
    if won <= tricks <= won + left:
        return None
    given, at = f"{tricks} trick{'s' * (tricks != 1)}", ("tricks", 0)
    if not left:
        return Fault(
            "result-mismatch", f"The result is given as {given}, but in the play declarer won {won}", at
        )
    why = f"had already won {won}" if tricks < won else f"had won {won} with only {left} left to play"
    listed = read_summary(record.summary)
    if listed and listed.tricks == tricks and not record.claimed:
        return Fault(
            "summary-mismatch",
            f"The list of results gives {given}, but declarer {why}",
            ("summary", 0),
            "warning",
        )
    return Fault(
        "impossible-claim",
        f"The {'claim' if record.claimed else 'result'} is {given}, but declarer {why}",
        at,
    )
