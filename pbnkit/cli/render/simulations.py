"""A simulation as a ranked table with bars, and what it shows in words."""

from collections.abc import Mapping, Sequence

from pbnkit.cli.render.tables import bar, coloured, columns
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.cards import Card
from pbnkit.model.deal import Hand
from pbnkit.solver.choices import FEWEST_TO_TELL
from pbnkit.solver.simulation import Simulation

_BAR, _ENDS = 12, 2
_METHODS = {"imps": "IMPs", "matchpoints": "matchpoints"}


def simulation_text(found: Simulation) -> str:
    if found.contract and found.declarer:
        leader = found.declarer.after()
        title = f"{leader.word}'s lead against {found.contract.pretty} by {found.declarer.word}"
        names = _sequences([lead.card for lead in found.leads])
        table = _leads(found, names)
    elif found.caller:
        title = f"{found.caller.word}'s call, scored for {'-'.join(found.caller.side)}"
        names = {row.call: row.call.pretty for row in found.calls}
        table = _calls(found)
    else:
        title = f"Contracts, scored for {'-'.join(found.contracts[0].declarer.side)}"
        names = {f"{c.contract}{c.declarer}": f"{c.contract.pretty} by {c.declarer}" for c in found.contracts}
        table = _contracts(found, names)
    blocks = [
        [title, f"{found.deals:,} deals, double dummy · Vul {found.vulnerable}"],
        table,
        [*_verdicts(found, names), "Brackets and ± give 95% intervals.", f"Seed {found.seed}"],
    ]
    return coloured("\n\n".join("\n".join(block) for block in blocks))


def _sequences(cards: Sequence[Card]) -> dict[str, str]:
    """Each card's name together with those that touch it, such as ♥J10."""
    runs: list[list[Card]] = []
    for card in Hand.of(cards):
        if runs and (runs[-1][-1].suit, runs[-1][-1].rank) == (card.suit, card.rank + 1):
            runs[-1].append(card)
        else:
            runs.append([card])
    return {card: card.suit.symbol + "".join(each.pretty[1:] for each in run) for run in runs for card in run}


def _leads(found: Simulation, names: Mapping[str, str]) -> list[str]:
    rows = [["Lead", "Sets", "", "", "Tricks", "IMPs", "MPs"]]
    for name, lead in {names[lead.card]: lead for lead in found.leads}.items():
        tricks = _mean(lead.tricks, lead.intervals["tricks"], ".2f")
        against = _against_others(lead.imps, lead.matchpoints, lead.intervals)
        rows.append(
            [name, *_share(lead.sets, lead.intervals["sets"], found.leads[0].sets or 1), tricks, *against]
        )
    return columns(rows, "-r--rrr")


def _contracts(found: Simulation, names: Mapping[str, str]) -> list[str]:
    rows = [["Contract", "Makes", "", "", "Tricks", "Score", "IMPs", "MPs"]]
    for name, row in sorted(zip(names.values(), found.contracts), key=lambda named: -(named[1].imps or 0)):
        tricks = _mean(row.tricks, row.intervals["tricks"], ".1f")
        score = _mean(row.score, row.intervals["score"], "+z.0f")
        against = _against_others(row.imps, row.matchpoints, row.intervals)
        rows.append([name, *_share(row.makes, row.intervals["makes"]), tricks, score, *against])
    return columns(rows, "-r--rrrr")


def _calls(found: Simulation) -> list[str]:
    rows = [["Call", "Score", "IMPs", "MPs", "Ends in"]]
    for row in sorted(found.calls, key=lambda row: -(row.imps or 0)):
        ends = [f"{_contract(name)} {share:.0%}" for name, share in row.contracts.items()]
        shown = ", ".join(ends[:_ENDS]) + ", ..." * (len(ends) > _ENDS)
        score = _mean(row.score, row.intervals["score"], "+z.0f")
        rows.append(
            [row.call.pretty, score, *_against_others(row.imps, row.matchpoints, row.intervals), shown]
        )
    return columns(rows, "-rrr-")


def _contract(name: str) -> str:
    return "passed out" if name == PASSED_OUT else f"{Contract(name[:-1]).pretty} by {name[-1]}"


def _share(share: float, interval: tuple[float, float], full_bar: float = 1) -> list[str]:
    return [f"{share:.0%}", f"({100 * interval[0]:.0f}–{100 * interval[1]:.0f})", bar(share / full_bar, _BAR)]


def _mean(mean: float, interval: tuple[float, float], form: str) -> str:
    reach = max(mean - interval[0], interval[1] - mean)
    return f"{mean:{form}} ±{reach:{form.lstrip('+')}}"


def _against_others(
    imps: float | None, matchpoints: float | None, intervals: Mapping[str, tuple[float, float]]
) -> list[str]:
    if imps is None or matchpoints is None:
        return ["", ""]
    return [_mean(imps, intervals["imps"], "+z.1f"), _mean(matchpoints, intervals["matchpoints"], ".0%")]


def _verdicts(found: Simulation, names: Mapping[str, str]) -> list[str]:
    if found.deals < FEWEST_TO_TELL:
        return [f"With fewer than {FEWEST_TO_TELL} deals nothing can be told apart; raise -n."]
    lines = []
    for method, best in found.best.items():
        *others, last = dict.fromkeys(names[name] for name in best)
        verdict = f"{', '.join(others)} and {last} cannot be told apart" if others else f"{last} is best"
        lines.append(f"At {_METHODS[method]}, {verdict}.")
    return lines
