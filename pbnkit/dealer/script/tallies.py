"""The actions of a script that add up its deals, and print once at the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from pbnkit.conditions.bulk import Array
from pbnkit.conditions.script.actions import Action
from pbnkit.dealer.script import layouts
from pbnkit.laws.duplicate import declarer_score
from pbnkit.laws.imps import imps
from pbnkit.model.calls import Contract

TALLIED = ("average", "bktfreq", "evalcontract", "frequency")
_GAME_LEVELS = (4, 4, 5, 5, 3)  # by strain


class Tally:
    """The running figures of one action."""

    def __init__(self, action: Action) -> None:
        self.action, self.total = action, 0
        self.counts = np.zeros([len(each) + 2 for each in action.ranges], np.int64)

    def add(self, values: list[Array]) -> None:
        if not self.action.ranges:
            self.total += int(values[0].sum())
            return
        pairs = zip(values, self.action.ranges, strict=True)
        cells = [np.clip((each - span.start) // span.step + 1, 0, len(span) + 1) for each, span in pairs]
        places = np.ravel_multi_index(cells, self.counts.shape)
        self.counts += np.bincount(places, minlength=self.counts.size).reshape(self.counts.shape)

    def text(self, produced: int) -> str:
        label, ranges, counts = self.action.label, self.action.ranges, self.counts.tolist()
        if not ranges:
            mean = f"{self.total / produced:g}" if produced else "-nan"
            return f"{mean}\n" if label is None else f"{label}: {mean}\n"
        if self.action.contract:
            return _contract_results(self.action, self.action.contract, counts[1:-1])
        buckets = self.action.name == "bktfreq"
        if len(ranges) == 1:
            table = (layouts.bucket_list if buckets else layouts.frequency_list)(ranges[0], counts)
        else:
            table = layouts.frequency_grid(ranges[0], ranges[1], counts, 8 if buckets else 6)
        return f"\nDescription: {label or ''}\n{table}" if buckets else f"Frequency {label or ''}:\n{table}"


def _contract_results(action: Action, contract: Contract, deals_by_tricks: Sequence[int]) -> str:
    """How the contract fares, and what it costs to stay out of the games and slams that make."""
    assert contract.strain
    strain, game = contract.strain, _GAME_LEVELS[contract.strain.number]

    def mean(of_tricks: Callable[[int], int]) -> float:
        total = sum(deals * of_tricks(tricks) for tricks, deals in enumerate(deals_by_tricks) if deals)
        return total / max(sum(deals_by_tricks), 1)

    def missed(least: int, level_for: Callable[[int], int]) -> tuple[float, float]:
        def score(level: int, tricks: int) -> int:
            return declarer_score(Contract(f"{level}{strain}"), action.vulnerable, tricks)

        def is_missed(tricks: int) -> bool:
            return contract.level < least <= tricks - 6

        cost = mean(lambda n: is_missed(n) and imps(score(level_for(n), n) - score(contract.level, n)))
        return 100 * mean(is_missed), cost

    average = mean(lambda tricks: declarer_score(contract, action.vulnerable, tricks))
    made = 100 * mean(lambda tricks: tricks >= contract.tricks_needed)
    failed = 100 * mean(lambda tricks: tricks < contract.tricks_needed)
    (games, game_imps), (slams, slam_imps) = missed(game, lambda _: game), missed(6, lambda n: n - 6)
    name = f"{contract.level}{strain[0]}{'x' * contract.doubled:1} {'V' * action.vulnerable:1}"
    return (
        f"\nContract {name:>6} by {action.seats[0].side:>3} Average Result = {average: 8.2f}, "
        f"Made pct= {made: 7.2f}, Fail pct= {failed: 7.2f}\n"
        f"Missed Game_pct= {games: 7.2f}, Missed Slam_pct={slams: 7.2f}, "
        f"Missed Game Imps/board={game_imps: 7.2f}, Missed Slam Imps/board={slam_imps: 7.2f}\n"
    )
