"""Leads, contracts or calls, each tried double dummy on the same deals and compared with the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from pbnkit.model.calls import PASSED_OUT, Call, Contract
from pbnkit.model.cards import Card
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.solver import dds
from pbnkit.solver.choices import Choices
from pbnkit.solver.declared import Declared
from pbnkit.solver.intervals import (
    Interval,
    mean_of,
    share_of,
)
from pbnkit.solver.position import Position


class SimulatedLead(Struct, frozen=True):
    """`tricks` are the defenders', and `sets` is the share of deals on which the contract fails."""

    card: Card
    sets: float
    tricks: float
    imps: float
    matchpoints: float
    intervals: Mapping[str, Interval]


class SimulatedContract(Struct, frozen=True, kw_only=True):
    """`tricks` are declarer's. A lone contract has no `imps` or `matchpoints`."""

    contract: Contract
    declarer: Seat
    makes: float
    tricks: float
    score: float
    imps: float | None = None
    matchpoints: float | None = None
    intervals: Mapping[str, Interval]


class SimulatedCall(Struct, frozen=True, kw_only=True):
    """`score` is for the caller's side. `contracts` has the share of deals that end in each, such as 3NTN."""

    call: Call
    score: float
    imps: float | None = None
    matchpoints: float | None = None
    contracts: Mapping[str, float]
    intervals: Mapping[str, Interval]


class Simulation(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The means over so many `deals`, each with its 95% interval.

    `imps` and `matchpoints` are against the other choices, and `matchpoints` is a share of a top. Under
    each of those two names, `best` has the leading choice and then all that cannot be told from it.
    """

    deals: int
    seed: str
    vulnerable: Vulnerable
    contract: Contract | None = None  # that the leads are against
    declarer: Seat | None = None
    leads: tuple[SimulatedLead, ...] = ()
    contracts: tuple[SimulatedContract, ...] = ()
    caller: Seat | None = None  # whose choice the calls are
    calls: tuple[SimulatedCall, ...] = ()
    best: Mapping[str, tuple[str, ...]]
    clear: bool = False  # more deals would hardly change `best`


def tricks_after_leads(against: Declared, deal: Deal) -> list[int]:
    """Declarer's tricks after each of the leader's cards, in the order of the hand."""
    opening = Position(deal, contract=against.contract, declarer=against.declarer)
    return [13 - tricks for tricks in opening.solve().values()]


def tricks_in_contracts(contracts: Sequence[Declared], deal: Deal) -> list[int]:
    """Contracts in one strain share the search."""
    tricks = {}
    for strain in dict.fromkeys(each.contract.strain for each in contracts):
        assert strain
        declarers = [*dict.fromkeys(each.declarer for each in contracts if each.contract.strain is strain)]
        tricks[strain] = dict(zip(declarers, dds.solve(deal, declarers, strain), strict=True))
    return [tricks[strain][each.declarer] for each in contracts if (strain := each.contract.strain)]


Outcome = tuple[Declared | None, int]  # a contract, unless passed out, and declarer's tricks


def outcomes(board: tuple[Deal, Sequence[Declared | None]]) -> list[Outcome]:
    deal, contracts = board
    played = list(filter(None, contracts))
    tricks = dict(zip(played, tricks_in_contracts(played, deal), strict=True))
    return [(each, tricks[each] if each else 0) for each in contracts]


def leads_compared(
    against: Declared, hand: Hand, solved: Sequence[Sequence[int]], vulnerable: Vulnerable, seed: str
) -> Simulation:
    """`solved` has `tricks_after_leads` for each deal. The lead that sets most often comes first."""
    taken = dict(zip(hand, zip(*solved, strict=True), strict=True))
    side = against.declarer.after().side
    choices = Choices({card: [against.score(t, vulnerable, side) for t in taken[card]] for card in taken})
    leads = []
    for card, tricks in taken.items():
        sets = share_of([count < against.contract.tricks_needed for count in tricks])
        won = mean_of([13 - count for count in tricks], 0, 13)
        leads.append(SimulatedLead(card, **choices.row(card, sets=sets, tricks=won)))
    leads.sort(key=lambda lead: (lead.sets, lead.imps), reverse=True)
    return _simulation(choices, len(solved), vulnerable, seed, leads=tuple(leads), **against._asdict())


def contracts_compared(
    contracts: Sequence[Declared], solved: Sequence[Sequence[int]], vulnerable: Vulnerable, seed: str
) -> Simulation:
    """Every score is for the side that declares the first, so that a sacrifice can be weighed."""
    taken = dict(zip(contracts, zip(*solved, strict=True), strict=True))
    side = contracts[0].declarer.side
    scores = {str(each): [each.score(t, vulnerable, side) for t in taken[each]] for each in contracts}
    choices, rows = Choices(scores), []
    for each, tricks in taken.items():
        makes = share_of([count >= each.contract.tricks_needed for count in tricks])
        row = choices.row(
            str(each), makes=makes, tricks=mean_of(tricks, 0, 13), score=mean_of(scores[str(each)])
        )
        rows.append(SimulatedContract(contract=each.contract, declarer=each.declarer, **row))
    return _simulation(choices, len(solved), vulnerable, seed, contracts=tuple(rows))


def calls_compared(
    calls: Sequence[Call],
    caller: Seat,
    solved: Sequence[Sequence[Outcome]],
    vulnerable: Vulnerable,
    seed: str,
) -> Simulation:
    """`solved` has the `outcomes` of the calls on each deal."""
    ends = dict(zip(calls, zip(*solved, strict=True), strict=True))
    scores = {
        str(call): [each.score(tricks, vulnerable, caller.side) if each else 0 for each, tricks in ends[call]]
        for call in calls
    }
    choices, rows = Choices(scores), []
    for call in calls:
        reached = Counter(str(each or PASSED_OUT) for each, _ in ends[call]).most_common()
        shares = {contract: deals / len(solved) for contract, deals in reached}
        row = choices.row(call, score=mean_of(scores[call]))
        rows.append(SimulatedCall(call=call, contracts=shares, **row))
    return _simulation(choices, len(solved), vulnerable, seed, caller=caller, calls=tuple(rows))


def _simulation(choices: Choices, deals: int, vulnerable: Vulnerable, seed: str, **rows: Any) -> Simulation:
    best, clear = choices.best(), choices.is_clear()
    return Simulation(deals=deals, seed=seed, vulnerable=vulnerable, best=best, clear=clear, **rows)
