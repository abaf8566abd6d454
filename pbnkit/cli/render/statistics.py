"""An archive's figures as tables with bars, and what the test of its shuffle shows."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from textwrap import wrap

from pbnkit.batch.fairness import FEWEST_DEALS, Shuffle
from pbnkit.batch.statistics import Stats
from pbnkit.cli.render.tables import bar, coloured, columns
from pbnkit.model.calls import Contract
from pbnkit.model.seats import Seat
from pbnkit.model.wording import counted, printable, shortened

_ROWS, _NAME, _BAR, _WIDTH = 10, 44, 20, 80


def stats_text(found: Stats) -> str:
    heading = f"{counted(found.records, 'record')} in {counted(found.files, 'file')}"
    if days := list(found.dates):
        heading += f", played {' to '.join(dict.fromkeys([days[0], days[-1]]))}"
    if found.by is not None:
        return coloured("\n".join([heading, "", *_groups(found)]).strip())
    blocks = [
        [heading],
        _completeness(found),
        _ranking("Event", found.events),
        _ranking("Played", _periods(found.dates)),
        _ranking("Player", found.players),
        _contracts(found),
        *_shuffle(found.shuffle),
    ]
    return coloured("\n\n".join("\n".join(block) for block in blocks if block))


def _groups(found: Stats) -> list[str]:
    rows = [[printable(found.by or ""), "Records", "Results", "Made", "", "Tricks"]]
    for group in found.groups:
        words: dict[object, str] = {None: "(none)"} | (
            {True: "yes", False: "no"} if type(group.value) is bool else {}
        )
        results = group.made + group.failed
        made = (
            [f"{results:,}", f"{group.made / results:.0%}", bar(group.made / results, _BAR)]
            if results
            else [""] * 3
        )
        tricks = "" if group.mean_tricks is None else f"{group.mean_tricks:.1f}"
        rows.append([_cut(words.get(group.value, str(group.value))), f"{group.records:,}", *made, tricks])
    return columns(rows, "-rrr-r")


def _cut(name: str) -> str:
    return printable(shortened(name, _NAME))


def _completeness(found: Stats) -> list[str]:
    if not found.records:
        return []
    rows = [["Have", "Records", "", ""]]
    for part, count in found.complete.items():
        name = {"deal": "All 52 cards", "double_dummy": "Double dummy"}.get(part, part.capitalize())
        # Rounded down, so that 100% means every record.
        rows.append(
            [name, f"{count:,}", f"{100 * count // found.records}%", bar(count / found.records, _BAR)]
        )
    return columns(rows, "-rr")


def _periods(dates: Mapping[str, int]) -> dict[str, int]:
    """Days, months, years or decades: the finest that fit."""
    for width in (10, 7, 4, 3):
        periods = Counter[str]()
        for day, count in dates.items():
            periods[day[:width] + "0s" * (width == 3)] += count
        if len(periods) <= _ROWS:
            break
    return periods


def _ranking(noun: str, counts: Mapping[str, int]) -> list[str]:
    if not counts:
        return []
    rows, most = [[noun, "Records", ""]], max(counts.values())
    for name, count in islice(counts.items(), _ROWS):
        rows.append([_cut(name), f"{count:,}", bar(count / most, _BAR)])
    return [*columns(rows, "-r"), *_more(len(counts))]


def _contracts(found: Stats) -> list[str]:
    def making(made: int, failed: int) -> str:
        return f"{made / (made + failed):.0%}" if made + failed else ""

    if not found.contracts:
        return []
    rows, most = [["Contract", "Tables", "Made", ""]], max(found.contracts.values())
    for name, count in islice(found.contracts.items(), _ROWS):
        rate = making(found.made.get(name, 0), found.failed.get(name, 0))
        rows.append([Contract(name).pretty, f"{count:,}", rate, bar(count / most, _BAR)])
    rate = making(sum(found.made.values()), sum(found.failed.values()))
    rows.append([f"All {len(found.contracts)}", f"{sum(found.contracts.values()):,}", rate, ""])
    return columns(rows, "-rr")


def _more(count: int) -> list[str]:
    return [f"and {count - _ROWS:,} more"] if count > _ROWS else []


def _shuffle(found: Shuffle) -> list[list[str]]:
    deals = counted(found.deals, "different deal")
    if found.p_value is None:
        return [
            wrap(f"The shuffle is not tested: that needs {FEWEST_DEALS} deals, and here are {deals}.", _WIDTH)
        ]
    blocks = []
    for noun, shares in (("Shape", found.shapes), ("Points", found.points)):
        most = max(share.hands for share in shares)
        rows = [[s.name, f"{s.hands:,}", f"{s.expected:,.0f}", bar(s.hands / most, _BAR)] for s in shares]
        blocks.append(columns([[noun, "Hands", "Expected", ""], *rows], "-rr"))
    means = ", ".join(f"{Seat(seat).word} {mean:.1f}" for seat, mean in found.mean_points.items())
    chance = f"p = {found.p_value:.2g}" if found.p_value >= 1e-6 else "p < 0.000001"
    if found.fair:
        verdict = (
            f"The {deals} look fairly shuffled ({chance}). That is no proof: a slight bias takes thousands "
            "of deals to show, and only shapes and points are tested, not finesses, breaks or secrecy."
        )
    else:
        worst = min(found.tests, key=found.tests.__getitem__)
        verdict = (
            f"The {deals} do not look fairly shuffled ({chance}): {worst} are furthest from the odds. "
            "This does not say why. Deals chosen for a lesson or a book do it, as can shuffling by hand, "
            "and so does about one fair set in a hundred."
        )
    return [*blocks, [f"Mean points: {means}"], wrap(verdict, _WIDTH)]
