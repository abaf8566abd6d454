"""One board's results set against each other: matchpoints, cross-IMPs and Butler."""

from bisect import bisect_left, bisect_right
from collections import Counter
from math import copysign
from statistics import fmean, median

from pbnkit.laws.imps import imps
from pbnkit.scoring.methods import ScoringMethod
from pbnkit.scoring.sheet import SheetLine

_IMPS_FOR_AVERAGE_PLUS = 3  # Law 12C2(b)


def compare_lines(lines: list[SheetLine], method: ScoringMethod, most: int) -> None:
    """`most` is the greatest number of results on any board of the session."""
    _compare_scores(lines, method, most)
    if any(line.east_west_score is not None for line in lines):
        _compare_east_west(lines, method, most)
    for line in lines:
        if line.award and method.name == "matchpoints":
            line.percent, line.east_west = line.award
        elif line.award:
            line.imps, line.east_west = map(award_imps, line.award)


def _compare_east_west(lines: list[SheetLine], method: ScoringMethod, most: int) -> None:
    """Where a score is split, East-West are set against each other by their own scores."""
    theirs = [SheetLine(line.result, line.score_for("EW")) for line in lines]
    _compare_scores(theirs, method, most)
    for line, own in zip(lines, theirs, strict=True):
        line.east_west = own.percent if own.imps is None else own.imps


def _compare_scores(lines: list[SheetLine], method: ScoringMethod, most: int) -> None:
    scores = sorted(line.score for line in lines if line.score is not None)
    if len(scores) < 2:
        return
    if method.name == "matchpoints":
        _by_matchpoints(lines, scores, most)
    elif method.name == "butler":
        _by_butler(lines, scores, method)
    else:
        _by_cross_imps(lines, scores, method)


def award_imps(share: float) -> int:
    return _IMPS_FOR_AVERAGE_PLUS * ((share > 50) - (share < 50))


def _by_matchpoints(lines: list[SheetLine], scores: list[int], most: int) -> None:
    """Neuberg's formula scales a board that has fewer results up to the one that has most."""
    for line in lines:
        if line.score is not None:
            line.matchpoints = bisect_left(scores, line.score) + bisect_right(scores, line.score) - 1
            line.top = 2 * len(scores) - 2
            line.percent = 100 * ((line.matchpoints + 1) * most / len(scores) - 1) / (2 * most - 2)


def _by_cross_imps(lines: list[SheetLine], scores: list[int], method: ScoringMethod) -> None:
    divisor = {"comparisons": len(scores) - 1, "scores": len(scores), "none": 1}[method.divisor]
    counts = Counter(scores)
    totals = {
        own: sum(imps(own - other, method.scale) * count for other, count in counts.items()) for own in counts
    }
    for line in lines:
        if line.score is not None:
            total = totals[line.score]
            line.imps = total / divisor if total % divisor else total // divisor


def _by_butler(lines: list[SheetLine], scores: list[int], method: ScoringMethod) -> None:
    if method.datum == "trimmed" and len(scores) > 2:
        scores = scores[1:-1]
    middle = median(scores) if method.datum == "median" else fmean(scores)
    datum = int(copysign((abs(middle) + 5) // 10 * 10, middle))  # halves go away from zero
    for line in lines:
        if line.score is not None:
            line.datum, line.imps = datum, imps(line.score - datum, method.scale)
