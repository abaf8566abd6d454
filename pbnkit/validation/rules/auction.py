"""Rules on the calls, and on the contract and declarer that are stated."""

from collections.abc import Iterator

from pbnkit.laws.play import holder
from pbnkit.laws.replay import Replay
from pbnkit.model.calls import PASSED_OUT, Call
from pbnkit.validation.rule import Flaw, rule


@rule("call-out-of-turn", "error", "Laws 17 and 29", about="record.first_caller")
def call_out_of_turn(replay: Replay) -> Iterator[Flaw]:
    """The first call is not the dealer's.

    Correct the dealer, or the seat that the auction starts from.
    """
    record = replay.record
    if record.first_caller and record.dealer and record.first_caller is not record.dealer and record.calls:
        message = f"{record.first_caller.word} made the first call, but {record.dealer.word} is the dealer"
        yield Flaw(message, ("first_caller", 0))


@rule("insufficient-bid", "error", "Laws 18 and 27", about="auction.faults")
def insufficient_bid(replay: Replay) -> list[Flaw]:
    """A bid is not higher than the last one.

    Correct this bid or the one before. If it was really made, PBN marks it with `^I`.
    """
    return _illegal_calls(replay, "insufficient-bid")


@rule("illegal-double", "error", "Laws 19A and 36", about="auction.faults")
def illegal_double(replay: Replay) -> list[Flaw]:
    """Only an opponent's undoubled bid may be doubled.

    Correct this call, or look for a pass that is missing or surplus before it.
    """
    return _illegal_calls(replay, "illegal-double")


@rule("illegal-redouble", "error", "Laws 19B and 36", about="auction.faults")
def illegal_redouble(replay: Replay) -> list[Flaw]:
    """Only an opponent's double may be redoubled.

    Correct this call, or look for a pass that is missing or surplus before it.
    """
    return _illegal_calls(replay, "illegal-redouble")


@rule("call-after-end", "error", "Laws 22 and 39", about="auction.faults")
def call_after_end(replay: Replay) -> list[Flaw]:
    """A call follows the passes that ended the auction.

    Remove the calls from here on, or a surplus pass before them. {fix()} mends a surplus pass.
    """
    flaws = _illegal_calls(replay, "call-after-end")
    later = replay.record.calls[replay.auction.end :] if flaws else ()
    if len(later) > 3 and any(call.rank for call in later):
        return [
            Flaw(f"{flaws[0].message}; the {len(later)} calls from here may be a second auction", flaws[0].at)
        ]
    return flaws


def _illegal_calls(replay: Replay, code: str) -> list[Flaw]:
    return [Flaw(fault.message, fault.at) for fault in replay.auction.faults if fault.code == code]


@rule("contract-mismatch", "error", "Law 22A", about="record.calls")
def contract_mismatch(replay: Replay) -> Iterator[Flaw]:
    """The stated contract is not the auction's.

    Change the contract to the auction's, or correct the calls.
    {fix(unsafe_fixes)} corrects it, if the auction and play are legal.
    """
    stated, bid = replay.record.contract, replay.auction.contract
    if stated is None or stated is bid:
        return
    if bid is None:  # however a legal auction goes on, it cannot end below its last bid
        last = next((call for call in reversed(replay.record.calls) if call.rank), None)
        if last is None or (stated is not PASSED_OUT and not stated.level):
            return
        if stated.level and Call(f"{stated.level}{stated.strain}").rank >= last.rank:
            return
        truth = f"has reached {last.pretty}"
    elif not stated.level and stated.strain is bid.strain:  # only the strain is stated
        return
    else:
        truth = "was passed out" if bid is PASSED_OUT else f"ends in {bid.pretty}"
    yield Flaw(f"The contract is given as {stated.pretty}, but the auction {truth}", ("contract", 0))


@rule("declarer-mismatch", "error", "the Definitions", about="record.calls")
def declarer_mismatch(replay: Replay) -> Iterator[Flaw]:
    """The stated declarer is not the player who first bid the contract's strain for the side.

    Change declarer to the auction's, or correct the calls or who made the first.
    {fix(unsafe_fixes)} corrects it, if the auction and play are legal.
    """
    auction = replay.auction
    stated, true = replay.record.declarer, auction.declarer
    if stated is true or not (stated and true and auction.contract and auction.contract.strain):
        return
    swapped = any(mark.kind == "declarer-swapped" for mark in replay.record.irregularities)
    if not (swapped and stated.side == true.side):
        why = f"{true.word} first bid {auction.contract.strain.word} for the side that won the auction"
        record = replay.record
        first = record.first_caller or record.dealer
        if (
            first
            and record.cards
            and holder(record, record.cards[0]) is stated.after()
            and true.side != stated.side
        ):
            start = first.after(stated.number - true.number)
            why += f"; the lead fits {stated.word}, so perhaps {start.word} called first, not {first.word}"
        yield Flaw(f"Declarer is given as {stated.word}, but {why}", ("declarer", 0))
