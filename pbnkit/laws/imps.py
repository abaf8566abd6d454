"""International match points (Law 78B)."""

from bisect import bisect_right

# The least difference in score that is worth 1 IMP, 2 IMPs and so on.
IMP_STEPS = [20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600]
IMP_STEPS += [750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000]


def imps(difference: int) -> int:
    """The IMPs for a difference in score, with its sign."""
    worth = bisect_right(IMP_STEPS, abs(difference))
    return worth if difference >= 0 else -worth
