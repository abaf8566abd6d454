"""Trying leads, contracts or calls on many deals, double dummy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Annotated, NamedTuple, TypeVar

from msgspec.structs import replace

from pbnkit.api.deals import deal
from pbnkit.api.records import OnProgress, Source, read
from pbnkit.batch.workers import Workers
from pbnkit.conditions.condition import Condition
from pbnkit.dealer.heard_calls import heard
from pbnkit.dealer.known_hand import known_from, others_calls, whole_hands
from pbnkit.dealer.next_calls import NextCalls, calls_before, read_choices, turn_of_choice
from pbnkit.dealer.options import OnRemark, Wanted
from pbnkit.dealer.requirements import Requirements
from pbnkit.laws.auction import replay_calls
from pbnkit.model.calls import Call, moves_text, parse_calls
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.finding import Finding
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.options import Option, keywords
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat, Vulnerable, typed_vulnerable
from pbnkit.solver import simulation
from pbnkit.solver.declared import Declared
from pbnkit.solver.library import require_solver
from pbnkit.solver.simulation import Simulation
from pbnkit.systems.patterns import plain_calls, read_pattern

USUAL_DEALS, _MOST_DEALS = 200, 100_000
_LOOKS = (50, 100, 150)  # deals after which a clear answer ends the job; few, as each look may mislead
_Job = TypeVar("_Job")
_Found = TypeVar("_Found")


class _Counted(Wanted, frozen=True):
    count: Annotated[
        int | None,
        Option("How many deals. The default is 200, or fewer once the answer is clear.", "N", least=0),
    ] = None


class SimulateOptions(_Counted, frozen=True, kw_only=True):
    dealer: Annotated[str | None, Option("Who starts the auction. The default is N.", "SEAT")] = None
    vulnerable: Annotated[str | None, Option("None (the default), NS, EW or All.", "WHO")] = None
    lead: Annotated[
        str | None, Option("Try each opening lead against this contract, such as 3NTS.", "CONTRACT")
    ] = None
    contracts: Annotated[
        str | Iterable[str] | None, Option("Compare these contracts, such as 3NTS,4SS.", "LIST")
    ] = None
    calls: Annotated[
        str | Iterable[str] | None,
        Option("Compare these next calls, such as Pass,2NT,3NT. The systems finish the auction.", "LIST"),
    ] = None
    from_board: Annotated[
        Source | None,
        Option(
            "Take one hand, the auction, the contract and the vulnerability from this file or link.", "FILE"
        ),
    ] = None
    board: Annotated[str | int | None, Option("Which board of that file.", "N")] = None
    seat: Annotated[
        str | None, Option("Whose hand to take. The default is the opening leader's.", "SEAT")
    ] = None
    jobs: int | None = 1
    scheduler: str | None = None
    on_progress: OnProgress | None = None


@keywords(SimulateOptions)
def simulate(options: SimulateOptions) -> Simulation:
    """Each opening `lead` against a contract, or some `contracts` or next `calls`, on the deals of `deal`.

    A contract is written with its declarer. `from_board` is anything that `read` takes: its `board` gives
    the hand of `seat`, and whatever else is not given here. Needs the solver.

    >>> found = simulate(4, south="AKQJT98765.A.A.2", west="has(CA)", contracts="6SS,7NTS", seed=1)
    >>> [(str(row.contract), row.makes) for row in found.contracts]
    [('6S', 1.0), ('7NT', 0.0)]
    """
    require_solver()
    if options.count is not None and not 2 <= options.count <= _MOST_DEALS:
        raise PbnkitError(f"a simulation takes from 2 to {_MOST_DEALS:,} deals", argument="count")
    options = replace(
        options,
        auction=None if options.auction is None else moves_text(options.auction),
        calls=None if options.calls is None else read_choices(options.calls),
    )
    is_heard = options.from_board is not None and options.auction is None
    if options.from_board is not None:
        options = _with_board(options, _read(options.from_board, options.on_remark))
    elif options.board is not None or options.seat is not None:
        raise PbnkitError(naming("{board} and {seat} go with {from_board}"))
    if sum(each is not None for each in (options.lead, options.contracts, options.calls)) != 1:
        raise PbnkitError(
            naming(
                "give either {lead}, such as 3NTS, or {contracts}, such as 3NTS,4SS, "
                "or {calls}, such as Pass,2NT"
            )
        )
    if options.lead is not None:
        return _leads(options, Declared.parse(options.lead, Argument("lead")), is_heard)
    if options.calls is not None:
        return _calls(options, read_choices(options.calls), is_heard)
    assert options.contracts is not None
    rivals = _contracts(options.contracts)
    sample = _sample(options, is_heard)
    compared = partial(simulation.contracts_compared, rivals, vulnerable=sample.vulnerable, seed=sample.seed)
    return _solved(options, partial(simulation.tricks_in_contracts, rivals), sample.deals, compared)


class _Sample(NamedTuple):
    first: Record
    deals: Iterator[Deal]  # the first's too
    required: Requirements
    vulnerable: Vulnerable
    seed: str


def _leads(options: SimulateOptions, against: Declared, is_heard: bool) -> Simulation:
    sample, leader = _sample(options, is_heard), against.declarer.after()
    assert sample.first.deal
    _remark_on_other_contract(against, sample.first, moves_text(options.auction or ""), options.on_remark)
    deals = _with_one_hand(sample.deals, sample.first.deal, leader)
    hand = sample.first.deal[leader]
    assert hand
    compared = partial(
        simulation.leads_compared, against, hand, vulnerable=sample.vulnerable, seed=sample.seed
    )
    return _solved(options, partial(simulation.tricks_after_leads, against), deals, compared)


def _calls(options: SimulateOptions, choices: tuple[Call, ...], is_heard: bool) -> Simulation:
    before = calls_before(moves_text(options.auction or ""), choices)
    sample = _sample(options, is_heard)
    dealer = sample.first.dealer or Seat.N
    question = NextCalls(before, choices, dealer, sample.vulnerable, sample.required.system)
    if (given := whole_hands(sample.required)) and question.caller not in given:
        options.on_remark(
            Message(
                f"with {dealer.word} as ",
                Argument("dealer"),
                f", it is {question.caller.word}'s turn to call, but the hand given is {min(given).word}'s",
            )
        )
    compared = partial(
        simulation.calls_compared, choices, question.caller, vulnerable=sample.vulnerable, seed=sample.seed
    )
    boards = ((each, question.contracts(each)) for each in sample.deals)
    return _solved(options, simulation.outcomes, boards, compared)


def _with_board(options: SimulateOptions, records: Iterable[Record]) -> SimulateOptions:
    """With what the board says, wherever the options are silent."""
    known = known_from(records, options.board, options.seat, options.on_remark)
    name, calls = known.seat.word.lower(), known.calls
    if getattr(options, name) is not None:
        raise PbnkitError(
            Argument("from_board"), f" gives {known.seat.word}'s hand, so leave out ", Argument(name)
        )
    if options.calls is not None and options.auction is None:
        first = (known.seat.number - (known.dealer or Seat.N).number) % 4
        calls = calls[: turn_of_choice(calls, first, read_choices(options.calls))]
        options.on_remark(f"the choice is {known.seat.word}'s, after {' '.join(calls) or 'no other call'}")
    if known.contract and options.lead is None and options.contracts is None and options.calls is None:
        options = replace(options, lead=f"{known.contract.contract} {known.contract.declarer}")
    return replace(
        options,
        **{name: known.hand},
        auction=" ".join(calls) if options.auction is None else options.auction,
        dealer=options.dealer or known.dealer,
        vulnerable=options.vulnerable or known.vulnerable,
    )


def _sample(options: SimulateOptions, is_heard: bool) -> _Sample:
    """An auction that `is_heard` at a real table loses the calls that the system cannot follow."""
    on_remark, auction = options.on_remark, moves_text(options.auction or "")
    vulnerable = options.vulnerable and typed_vulnerable(options.vulnerable)
    dealing = partial(
        deal,
        options.count or USUAL_DEALS,
        **{name: getattr(options, name) for name in Wanted.__struct_fields__ if name != "auction"},
        dealer=options.dealer,
        vulnerable=vulnerable,
        jobs=options.jobs,
        scheduler=options.scheduler,
    )
    dealt = dealing()
    planned, required = dealt.board_set, dealt.request.required
    boards: Iterator[Record] = dealt
    lesson = replace(planned.lesson, dealer=planned.lesson.dealer or Seat.N)
    marked = lesson.vulnerable or Vulnerable.NONE
    if auction:
        required = replace(required, wanted=replace(required.wanted, auction=auction))
        others: Condition | None
        if is_heard:
            marking = lesson.dealer or Seat.N, marked
            given, seen = required.condition, whole_hands(required)
            others = heard(required.system, parse_calls(auction), marking, given, seen, on_remark)
        else:
            others = others_calls(required, lesson, on_remark)
        if others:
            boards = replace(planned, lesson=lesson.meeting(others)).records()
        else:
            boards = dealing(auction=auction, seed=planned.seed, on_remark=lambda repeated: None)
            if not lesson.vulnerable:
                on_remark(
                    Message(
                        "the deals are bid at each vulnerability in turn, "
                        "and scored with nobody vulnerable; ",
                        Argument("vulnerable"),
                        " fixes one for both",
                    )
                )
    first, second = next(boards), next(boards)  # with fewer there is no interval, so a shortfall is an error
    deals = _deals(chain([first, second], boards), options.count or USUAL_DEALS, on_remark)
    return _Sample(first, deals, required, marked, planned.seed)


def _solved(
    options: SimulateOptions,
    work: Callable[[_Job], _Found],
    jobs: Iterable[_Job],
    compared: Callable[[list[_Found]], Simulation],
) -> Simulation:
    solved = []
    with Workers(options.jobs, options.scheduler).for_solving() as spread:
        for found in spread(work, jobs):
            solved.append(found)
            if options.on_progress:
                options.on_progress(len(solved), options.count or USUAL_DEALS)
            if options.count is None and len(solved) in _LOOKS and (so_far := compared(solved)).clear:
                return so_far
    return compared(solved)


def _read(source: Source, on_remark: OnRemark) -> Iterator[Record]:
    """A fault in another board is only remarked on."""

    def remark_on_error(finding: Finding) -> None:
        if finding.severity == "error":
            on_remark(str(finding))

    return read(source, on_finding=remark_on_error)


def _contracts(given: str | Iterable[str]) -> list[Declared]:
    texts = given.split(",") if isinstance(given, str) else given
    contracts = [Declared.parse(text, Argument("contracts")) for text in texts]
    if len(set(contracts)) < len(contracts):
        raise PbnkitError(Argument("contracts"), ": give each contract only once")
    return contracts


def _deals(boards: Iterable[Record], count: int, on_remark: OnRemark) -> Iterator[Deal]:
    """If the dealer runs short, the deals that it found are still worth solving."""
    from pbnkit.dealer.lessons.searches import Shortfall

    found = 0
    try:
        for board in boards:
            assert board.deal
            yield board.deal
            found += 1
    except Shortfall as shortfall:
        on_remark(Message(f"found only {found:,} of {count:,} deals: ", shortfall))


def _with_one_hand(deals: Iterable[Deal], first: Deal, leader: Seat) -> Iterator[Deal]:
    for each in deals:
        if each[leader] != first[leader]:
            raise PbnkitError(
                f"{leader.word} is on lead, so give that whole hand, such as ",
                Argument(leader.word.lower(), "Q7.JT842.K63.954"),
            )
        yield each


def _remark_on_other_contract(against: Declared, board: Record, auction: str, on_remark: OnRemark) -> None:
    """The usual cause is a forgotten `dealer`, which puts every call in the wrong hand."""
    calls = plain_calls(read_pattern(auction))
    if calls is None:
        return
    bid = replay_calls(calls, board.dealer)
    if board.dealer and bid.contract and bid.declarer and (bid.contract, bid.declarer) != against:
        on_remark(
            Message(
                f"with {board.dealer.word} as ",
                Argument("dealer"),
                f", the auction ends in {bid.contract} by {bid.declarer.word}, "
                f"but the lead is against {against.contract} by {against.declarer.word}",
            )
        )
