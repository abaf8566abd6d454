"""95% intervals for what a sample of deals shows."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev

Interval = tuple[float, float]
Figure = tuple[float, Interval]

_Z, _EARLY_Z = 1.959964, 3.290527


def share_interval(hits: int, tries: int) -> Interval:
    """Wilson's, which holds for rare events too."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0.0, middle - reach) if hits else 0.0, min(1.0, middle + reach)


def is_surely_positive(values: Sequence[float]) -> bool:
    """Whether the mean is, at 99.9%: strict enough that a few early looks add little to the 5% of error."""
    return fmean(values) > _EARLY_Z * stdev(values) / sqrt(len(values))


def mean_interval(values: Sequence[float], least: float = -inf, most: float = inf) -> Interval:
    """By the normal curve, for two values or more. It stays within what a value can be."""
    mean, reach = fmean(values), _Z * stdev(values) / sqrt(len(values))
    return max(least, mean - reach), min(most, mean + reach)


def share_of(happened: Sequence[bool]) -> Figure:
    return fmean(happened), share_interval(sum(happened), len(happened))


def mean_of(values: Sequence[float], *limits: float) -> Figure:
    return fmean(values), mean_interval(values, *limits)
