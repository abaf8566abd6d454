"""One deal as a board of one case: bid, led and answered as the case asks, or else turned down."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from pbnkit.dealer.lessons.lesson import Case
from pbnkit.laws.auction import replay_auction
from pbnkit.model.calls import PASS
from pbnkit.model.card_question import CASE_TAG
from pbnkit.model.record import Comment, Record
from pbnkit.solver.questions import Makes


def as_case(record: Record, case: Case, answers: bool) -> Record | None:
    """None if these hands would not be bid as the case asks."""
    if not _is_bid(record, case):
        return None
    if case.name:
        record = replace(record, tags={CASE_TAG: case.name})
    if case.calls or case.notes:
        record = _as_taught(record, case)
    if case.play:
        return case.play.put(record, answers)
    if case.question is None:
        return _with_system(record, case, answers)
    from pbnkit.dealer.lessons.answers import answered

    with_answer = answered(record, case.question)
    if with_answer is None or answers:
        return with_answer
    return record


def _with_system(record: Record, case: Case, answers: bool) -> Record:
    if answers:
        from pbnkit.dealer.lessons.explanations import explained

        assert case.system and case.ask is not None
        return explained(record, case.system, case.ask, whole=case.bidder is not None)
    if case.bidder and not case.calls:
        from pbnkit.systems.bidder import with_auction

        return with_auction(record, case.bidder)
    return record


def makes(record: Record, case: Case) -> bool:
    """A board that is passed out has no contract to make."""
    record = _bid_out(record, case)
    contract = record.contract
    if not (record.deal and record.declarer and contract and contract.strain):
        return False
    return Makes(record.declarer, contract.strain, contract.tricks_needed)(record.deal)


def objections_to(record: Record, case: Case) -> Iterator[str]:
    """Those that a teacher would have. Each is looked for only when it is asked for."""
    from pbnkit.systems.vetting.objections import objections

    assert case.system and record.deal and record.dealer and record.vulnerable
    given = set(range(len(case.calls)))
    if case.start:
        given |= case.start.places_given(record.deal, (record.dealer, record.vulnerable))
    return objections(_bid_out(record, case), case.system, given)


def _bid_out(record: Record, case: Case) -> Record:
    """Where the board does not show its contract, the system bids on."""
    if record.contract is not None:
        return record
    from pbnkit.systems.bidder import with_auction

    assert case.system
    return with_auction(record, case.system)


def _is_bid(record: Record, case: Case) -> bool:
    """One sampler serves all the boards, so a deal may suit only another board's vulnerability."""
    if case.start is None:
        return True
    assert record.deal and record.dealer and record.vulnerable
    if not case.start.is_bid(record.deal, (record.dealer, record.vulnerable)):
        return False
    if not case.uncontested:
        return True
    from pbnkit.systems.bidder import with_auction

    calls = with_auction(record, case.start.system).calls
    return len({index % 2 for index, call in enumerate(calls) if call is not PASS}) < 2


def _as_taught(record: Record, case: Case) -> Record:
    """With the teacher's calls and notes."""
    record = replace(record, calls=case.calls, comments=tuple(map(Comment, case.notes)))
    auction = replay_auction(record)
    unfinished = ("auction",) if case.calls and not auction.contract else ()
    return replace(record, contract=auction.contract, declarer=auction.declarer, unfinished=unfinished)
