"""A record against its replay. What merely follows from an earlier fault is not reported."""

from msgspec import Struct

from pbnkit.laws.auction import Auction, replay_auction
from pbnkit.laws.play import opening_leader, replay_play, trump_of
from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record, Result
from pbnkit.validation.auction import call_faults, is_sound, stated_faults
from pbnkit.validation.board import deal_fault, marking_faults
from pbnkit.validation.play import card_faults, opening_lead_fault, tricks_fault
from pbnkit.validation.scores import is_rubber, score_faults, summary_faults


class Replay(Struct):
    faults: list[Fault]
    result: Result  # the record's own, but for what the replay contradicts
    legal: bool  # whether the auction and play can be believed over what is stated


def check(record: Record) -> list[Fault]:
    """Every fault under the Laws of Duplicate Bridge."""
    replayed = replay(record)
    faults = replayed.faults
    if record.summary and not faults:
        faults += summary_faults(record)
    if record.score is not None or record.results:
        faults += score_faults(record, replayed.result)
    faults += [fault for fault in marking_faults(record) if not is_rubber(record)]
    return faults


def replay(record: Record) -> Replay:
    """The faults in the deal, the calls, the cards and the stated result."""
    misdeal = deal_fault(record)
    auction = replay_auction(record)
    faults = [misdeal] if misdeal else []
    if auction.faults or record.first_caller:
        faults += call_faults(record, auction)
    contract, declarer, tricks = record.contract, record.declarer, record.tricks
    sound = is_sound(record, auction)
    if sound and (contract is not auction.contract or declarer is not auction.declarer):
        if wrong := list(stated_faults(record, auction)):
            faults += wrong
            contract, declarer = auction.contract, auction.declarer or declarer
    legal = not misdeal and (sound or not faults)
    if record.cards and contract is PASSED_OUT:
        legal = False
        if not faults:
            faults.append(
                Fault("play-without-contract", "The board was passed out, but cards are played", ("cards", 0))
            )
    elif record.cards and not misdeal and (legal or _play_stands_alone(record, auction)):
        play = replay_play(record, trump_of(record), record.leader or (declarer and declarer.after()))
        lead = opening_lead_fault(record, declarer) if legal else None
        wrong = [lead] if lead else card_faults(record, play)
        if contract and record.contract and contract.strain is not record.contract.strain and wrong:
            return Replay(faults, Result(), False)  # the auction may be what is mistyped
        faults += wrong
        legal &= not wrong and not (
            declarer is not record.declarer and declarer and opening_leader(record) is not declarer.after()
        )
        if declarer and not wrong and (fault := tricks_fault(record, play, declarer)):
            tricks = play.won_by(declarer) if fault.code == "result-mismatch" else tricks
            if not (record.declarer and record.declarer.side != declarer.side):
                faults.append(fault)
            legal &= fault.code == "result-mismatch"
    return Replay(faults, Result(contract=contract, declarer=declarer, tricks=tricks), legal)


def _play_stands_alone(record: Record, auction: Auction) -> bool:
    """After a faulty auction, the play can be judged only if leader and trumps do not depend on it."""
    stated, bid = record.contract, auction.contract
    return bool(record.leader and stated and (bid is None or bid.strain is stated.strain))
