"""Totals over a duplicate sheet: each match's IMPs, and the pairs' ranking."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from pbnkit.laws.imps import imps
from pbnkit.model.record import Teams
from pbnkit.scoring.duplicate import Line, Sheet


class Match(Struct, omit_defaults=True):
    """The home team sits North-South in the open room."""

    home: str
    visitors: str
    home_imps: int
    visitors_imps: int
    boards: int
    carry_over: tuple[str, str] | None = None  # as the first board's file gives it; no part of the IMPs


class Standing(Struct, omit_defaults=True):
    rank: int
    boards: int
    pair: str | None = None
    direction: str | None = None  # where each direction has its own numbers, and so its own ranking
    names: str | None = None
    percent: float | None = None
    imps: float | None = None


def matches(sheet: Sheet) -> list[Match]:
    found: dict[Teams, Match] = {}
    for opened, closed in sheet.pairs if sheet.compare == "imps" else ():
        if opened.own and closed.own and opened.own.score is not None and closed.own.score is not None:
            teams = opened.teams or Teams()
            home, visitors = opened.carry_over
            carried = (home or "0", visitors or "0") if home or visitors else None
            new = Match(teams.home or "Home", teams.visitors or "Visitors", 0, 0, 0, carried)
            match = found.setdefault(teams, new)
            swing = imps(opened.own.score - closed.own.score)
            match.home_imps += max(swing, 0)
            match.visitors_imps += max(-swing, 0)
            match.boards += 1
    return list(found.values())


def ranking(sheet: Sheet) -> list[Standing]:
    """By mean percentage, or by total IMPs. Pairs with equal results share a place."""
    if sheet.pairs and sheet.compare == "imps":
        return []
    two_winners = any(
        {line.result.ns for line in field} & {line.result.ew for line in field} - {None}
        for field in sheet.fields
    )
    earned = defaultdict[tuple[str | None, str | None, str | None], list[float]](list)
    for line in (line for field in sheet.fields for line in field):
        for side, pair, names, worth in _sides(line):
            if pair or names:
                earned[side if two_winners else None, pair, names].append(worth)
    by_imps = sheet.compare == "imps"
    totals = {key: round(sum(worths) if by_imps else fmean(worths), 9) for key, worths in earned.items()}
    standings: list[Standing] = []
    place, last = 0, None
    for key in sorted(totals, key=lambda key: (key[0] == "EW", -totals[key])):
        direction, pair, names = key
        place = place + 1 if last and last[0] == direction else 1
        rank = standings[-1].rank if last == (direction, totals[key]) else place
        last = direction, totals[key]
        percent, total = (None, totals[key]) if by_imps else (totals[key], None)
        standings.append(Standing(rank, len(earned[key]), pair, direction, names, percent, total))
    return standings


def _sides(line: Line) -> Iterator[tuple[str, str | None, str | None, float]]:
    if line.imps is not None:
        ns, ew = line.award_imps if line.award else (line.imps, -line.imps)
    elif line.percent is not None:
        ns, ew = line.award or (line.percent, 100 - line.percent)
    else:
        return
    yield "NS", line.result.ns, line.result.ns_names, ns
    yield "EW", line.result.ew, line.result.ew_names, ew
