"""Choices that were tried on the same deals, set against each other."""

from collections.abc import Mapping, Sequence
from operator import sub
from statistics import fmean
from typing import Any

from pbnkit.laws.imps import imps
from pbnkit.solver.intervals import Figure, is_surely_positive, mean_interval, mean_of

FEWEST_TO_TELL = 30  # deals; with fewer, the normal curve is no guide
# A small sample may lack the disaster that outweighs many overtricks: one loses 13 IMPs, the other wins them.
_DISASTERS = {"imps": -26, "matchpoints": -1}


def _matchpoints(difference: int) -> float:
    return 0.5 if difference == 0 else float(difference > 0)


class Choices:
    """Each choice as one table of an event, with its result against the other tables on every deal."""

    def __init__(self, scores: Mapping[str, Sequence[int]]) -> None:
        self._results: dict[str, dict[str, list[float]]] = {}
        if len(scores) < 2:
            return
        for method, worth in (("imps", imps), ("matchpoints", _matchpoints)):
            self._results[method] = {}
            for name, own in scores.items():
                others = zip(*(scores[other] for other in scores if other != name), strict=True)
                self._results[method][name] = [
                    fmean([worth(ours - score) for score in theirs])
                    for ours, theirs in zip(own, others, strict=True)
                ]

    def row(self, name: str, **own: Figure) -> dict[str, Any]:
        """The fields of one choice's row: its `own` means, those against the others, and their intervals."""
        limits = {"imps": (-24, 24), "matchpoints": (0, 1)}
        own |= {method: mean_of(results[name], *limits[method]) for method, results in self._results.items()}
        intervals = {key: interval for key, (_, interval) in own.items()}
        return {key: mean for key, (mean, _) in own.items()} | {"intervals": intervals}

    def best(self) -> dict[str, tuple[str, ...]]:
        best = {}
        for method, results in self._results.items():
            ranked = sorted(results, key=lambda name: -fmean(results[name]))
            best[method] = tuple(name for name in ranked if not _beats(results[ranked[0]], results[name]))
        return best

    def is_clear(self) -> bool:
        """Whether at each method the top choice surely beats all that have ever scored differently."""
        for method, results in self._results.items():
            top = max(results.values(), key=fmean)
            gains = [
                [*map(sub, top, other), _DISASTERS[method]] for other in results.values() if other != top
            ]
            if len(top) < FEWEST_TO_TELL or not gains or not all(map(is_surely_positive, gains)):
                return False
        return bool(self._results)


def _beats(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    """Deal by deal, which tells two choices apart far sooner than their own intervals would."""
    gains = [mine - other for mine, other in zip(ours, theirs, strict=True)]
    return len(gains) >= FEWEST_TO_TELL and mean_interval(gains)[0] > 0
