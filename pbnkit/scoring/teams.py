"""The teams' ranking. No file names its scale, so its own victory points for each match count."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from pbnkit.laws.victory_points import victory_points
from pbnkit.model.wording import counted
from pbnkit.scoring.names import number_key
from pbnkit.scoring.official import stated_total
from pbnkit.scoring.sheet import Fixture, TeamStanding
from pbnkit.scoring.stated_teams import StatedTeam
from pbnkit.scoring.team_travellers import Comparison

_ROUNDING = 0.015  # of one match's victory points
_WBF = "the WBF's continuous scale"


class TeamRanking:
    """Of one event. What its file states is entered first, and then what its boards show."""

    def __init__(self, name: str | None) -> None:
        self.name = name
        self.teams: dict[str | None, StatedTeam] = {}
        self.fixtures: list[Fixture] = []
        self.between = defaultdict[frozenset[str | None], list[Fixture]](list)
        self.played: dict[object, tuple[Fixture | None, Fixture]] = {}  # as stated, and by the boards
        self.expects_points = False  # where the file states no figures
        self.remarks: list[str] = []

    def state(self, teams: list[StatedTeam], fixtures: list[Fixture]) -> None:
        self.teams |= {number_key(team.team): team for team in teams}
        for fixture in fixtures:
            same = self.between[_key(fixture.home, fixture.visitors)]
            if not any(fixture in (each, each.turned()) or _is_again(fixture, each) for each in same):
                same.append(fixture)
                self.fixtures.append(fixture)

    def add_board(self, board: Comparison) -> None:
        label, teams = number_key(board.field.board) or "", _key(board.home, board.visitors)
        stated = self.between[teams]
        fitting = [each for each in stated if label in each.boards] if len(stated) > 1 else stated
        if stated and len(fitting) != 1:  # they met twice, and the file does not say on which boards
            return
        key = id(fitting[0]) if fitting else (teams, board.field.sitting.session)
        new = Fixture(board.home, board.visitors, home_imps=0, visitors_imps=0)
        _, own = self.played.setdefault(key, (fitting[0] if fitting else None, new))
        gains = board.home_gain, board.visitors_gain
        home, visitors = gains if number_key(own.home) == number_key(board.home) else gains[::-1]
        own.home_imps = (own.home_imps or 0) + max(home, 0)
        own.visitors_imps = (own.visitors_imps or 0) + max(visitors, 0)
        own.boards.append(board.field.board)

    def add_match(self, own: Fixture) -> None:
        """One that was played in two rooms, where teams go by name."""
        numbers = {team.name: team.team for team in self.teams.values()}
        own.home, own.visitors = numbers.get(own.home, own.home), numbers.get(own.visitors, own.visitors)
        stated = self.between[_key(own.home, own.visitors)]
        fitting = [each for each in stated if each.round == own.round] or stated
        if not stated or len(fitting) == 1:
            self.played[id(fitting[0] if fitting else own)] = fitting[0] if fitting else None, own
        self.expects_points = True

    def ranking(self) -> list[TeamStanding]:
        self._join()
        if not (self.fixtures or any(team.vp or team.imps for team in self.teams.values())):
            return []
        stated_points = any(
            each.home_vp is not None or each.visitors_vp is not None for each in self.fixtures
        )
        by_points = stated_points or any(team.vp for team in self.teams.values())
        if not (by_points or any(team.imps for team in self.teams.values())):
            by_points = self.expects_points
            unit = f"victory points on {_WBF}" if by_points else "net IMPs"
            self.remarks.append(f"The file states no totals for its teams, so they are ranked by {unit}.")
        if stated_points:
            self._check_scale()
        elif by_points:
            for fixture in self.fixtures:
                fixture.home_vp, fixture.visitors_vp = _on_wbf_scale(fixture) or (None, None)
        rows = self._totals(by_points)
        self._check_totals(rows, by_points, is_own_scale=stated_points or not by_points)
        return self._placed(rows)

    def _called(self, team: str | None) -> str:
        stated = self.teams.get(number_key(team))
        return (stated and stated.name) or (f"team {team}" if (team or "").isdecimal() else team) or "nobody"

    def _named(self, fixture: Fixture) -> str:
        return f"{self._called(fixture.home)} v {self._called(fixture.visitors)}"

    def _join(self) -> None:
        """A match's IMPs are those of its boards, where the file has all of them."""
        unlike = []
        for stated, own in self.played.values():
            if stated is None:
                self.fixtures.append(own)
                continue
            same_way = own if number_key(own.home) == number_key(stated.home) else own.turned()
            if stated.margin is not None and stated.margin != same_way.margin:
                unlike.append(
                    f"{self._named(stated)} is {stated.margin:+g} there and {same_way.margin:+g} here"
                )
            if len(own.boards) >= len(stated.boards):
                stated.home_imps, stated.visitors_imps = same_way.home_imps, same_way.visitors_imps
                stated.boards = own.boards
        if unlike:
            self.remarks.append(f"The file's own IMPs differ from its boards': {'; '.join(unlike)}.")
        figures = ("home_imps", "home_vp", "visitors_vp")
        self.fixtures = [each for each in self.fixtures if any(getattr(each, f) is not None for f in figures)]

    def _check_scale(self) -> None:
        """On any scale a greater margin earns no less. A match without points gets those of its margin."""
        known = [each for each in self.fixtures if each.margin is not None and each.home_vp is not None]
        known = [each if (each.margin or 0) >= 0 else each.turned() for each in known]
        scale = {(len(each.boards), each.margin): (each.home_vp, each.visitors_vp) for each in known}
        odd = [each for each in known if not _fits_wbf_scale(each)]
        is_wbf = 2 * len(odd) < len(known)
        if not is_wbf:
            known.sort(key=lambda each: (len(each.boards), each.margin, each.home_vp))
            odd = [each for low, high in pairwise(known) if _are_at_odds(low, high) for each in (low, high)]
        if odd:
            named = "; ".join(
                dict.fromkeys(f"{self._named(e)} has {e.home_vp} for {e.margin:+g} IMPs" for e in odd)
            )
            self.remarks.append(f"The file's victory points count, but do not all fit one scale: {named}.")
        for fixture in self.fixtures:
            if fixture.home_vp is None and fixture.visitors_vp is None:
                points = scale.get((len(fixture.boards), abs(fixture.margin or 0)))
                points = points if not points or (fixture.margin or 0) >= 0 else points[::-1]
                points = _on_wbf_scale(fixture) if is_wbf else points
                fixture.home_vp, fixture.visitors_vp = points or (None, None)
                then = "it gets those of its margin" if points else "it is left out"
                self.remarks.append(f"The file has no victory points for {self._named(fixture)}, so {then}.")

    def _totals(self, by_points: bool) -> list[TeamStanding]:
        rows = {
            key: TeamStanding(0, team.team, self.name, team.section, team.name, team.names)
            for key, team in self.teams.items()
        }
        for fixture in self.fixtures:
            for side in (fixture, fixture.turned()):
                if side.home:
                    row = rows.setdefault(number_key(side.home), TeamStanding(0, side.home, self.name))
                    row.matches = (row.matches or 0) + 1
                    if side.margin is not None:
                        row.imps = (row.imps or 0) + side.margin
                    if by_points and side.home_vp is not None:
                        row.vp = round((row.vp or 0) + side.home_vp, 6)
        return list(rows.values())

    def _check_totals(self, rows: list[TeamStanding], by_points: bool, is_own_scale: bool) -> None:
        unit, unlike, totals = "vp" if by_points else "imps", [], []
        for row in rows:
            text = getattr(self.teams.get(number_key(row.team)), unit, None)
            if stated := stated_total(text):
                totals.append((row, stated[0]))
                here = getattr(row, unit) or 0
                if abs(stated[0] - here) > (_ROUNDING * (row.matches or 1) if stated[1] < 0.5 else 0.5):
                    unlike.append(f"{self._called(row.team)} has {text} there and {here:g} here")
        if not self.fixtures:
            self.remarks.append(
                "The file has no results of matches, so the teams' totals are as it states them."
            )
        elif not is_own_scale and 2 * len(unlike) > len(rows):
            self.remarks.append(
                f"The file's scale is not {_WBF}, and it has no victory points for each match, "
                "so the teams' totals are as it states them."
            )
            for fixture in self.fixtures:
                fixture.home_vp = fixture.visitors_vp = None
        else:
            if unlike:
                differ = f"{len(unlike)} of {counted(len(rows), 'team')}"
                self.remarks.append(f"The file's own totals differ for {differ}: {'; '.join(unlike)}.")
            return
        for row in rows:
            setattr(row, unit, None)
        for row, total in totals:
            setattr(row, unit, total)

    def _placed(self, rows: list[TeamStanding]) -> list[TeamStanding]:
        """Equal teams share a place, unless the file has split their tie."""
        unit = "vp" if any(row.vp is not None for row in rows) else "imps"

        def order(row: TeamStanding) -> tuple[str, bool, float, float]:
            stated, total = self.teams.get(number_key(row.team)), getattr(row, unit)
            place = stated_total(stated.rank if stated else None)
            return row.section or "", total is None, -(total or 0), place[0] if place else 0

        rows, places, counts = sorted(rows, key=order), dict[object, int](), Counter[str | None]()
        for row in rows:
            counts[row.section] += 1
            row.rank = places.setdefault(order(row), counts[row.section])
        return rows

    def matches(self) -> Iterator[Fixture]:
        return (replace(fixture, event=self.name) for fixture in self.fixtures)


def _key(*teams: str | None) -> frozenset[str | None]:
    return frozenset(map(number_key, teams))


def _is_again(fixture: Fixture, earlier: Fixture) -> bool:
    """Two teams meet once in a round, though they may play it in halves."""
    return bool(fixture.round) and (fixture.round, fixture.boards) == (earlier.round, earlier.boards)


def _on_wbf_scale(fixture: Fixture) -> tuple[float, float] | None:
    if fixture.margin is None or not fixture.boards:
        return None
    return victory_points(round(fixture.margin), len(fixture.boards))


def _fits_wbf_scale(fixture: Fixture) -> bool:
    points = _on_wbf_scale(fixture)
    return points is not None and abs(points[0] - (fixture.home_vp or 0)) < _ROUNDING


def _are_at_odds(low: Fixture, high: Fixture) -> bool:
    if len(low.boards) != len(high.boards) or low.home_vp == high.home_vp:
        return False
    return low.margin == high.margin or (low.home_vp or 0) > (high.home_vp or 0)
