"""Which records make an event for teams, and all such events' rankings."""

from collections.abc import Iterable

from msgspec import Struct

from pbnkit.model.record import Record
from pbnkit.scoring.fields import Field, Sitting
from pbnkit.scoring.methods import words_of
from pbnkit.scoring.remarks import boards_named
from pbnkit.scoring.sheet import Fixture, TeamStanding
from pbnkit.scoring.stated_teams import StatedTeam, stated_fixtures, stated_teams
from pbnkit.scoring.team_travellers import Comparison, compare_tables, is_teams_traveller
from pbnkit.scoring.teams import TeamRanking

_Occasion = tuple[str | None, str | None]  # an event's name, and its day where that tells it from others


class TeamResults(Struct):
    ranking: list[TeamStanding] = []
    fixtures: list[Fixture] = []
    remarks: list[str] = []


class TeamEvents:
    def __init__(self) -> None:
        self.stated: list[tuple[Sitting, list[StatedTeam], list[Fixture]]] = []
        self.boards: list[Comparison] = []
        self.by_points: set[Sitting] = set()
        self.remarks: list[str] = []

    def note(self, record: Record, sitting: Sitting) -> None:
        if record.tables:
            teams, fixtures = stated_teams(record), stated_fixtures(record)
            has_figures = fixtures or any(team.vp or team.imps for team in teams)
            is_repeated = (sitting, teams, fixtures) in self.stated[-1:]
            if (has_figures or (teams and is_teams_traveller(record))) and not is_repeated:
                self.stated.append((sitting, teams, fixtures))
        if record.results and words_of(record.scoring or "") & {"swiss_teams", "vp", "vps"}:
            self.by_points.add(sitting)

    def compare(self, fields: list[Field]) -> bool:
        """False if no two lines belong together, as where the numbers are the pairs' and not the teams'."""
        self.boards = [board for field in fields for board in compare_tables(field)]
        alone = [f.board for f in fields for line in f.lines if line.imps is None and not line.unscored]
        if alone and self.boards:
            self.remarks.append(
                f"A result with none from the other table is left out on {boards_named(alone)}."
            )
        return bool(self.boards)

    def results(self, matches: Iterable[Fixture]) -> TeamResults:
        """`matches` are those that were played in two rooms. It takes three teams to need a ranking."""
        in_rooms: dict[str | None, list[Fixture]] = {}
        for match in matches:
            in_rooms.setdefault(match.event, []).append(match)

        def occasion(sitting: Sitting) -> _Occasion:
            return sitting.event, None if sitting.session or sitting.event in in_rooms else sitting.date

        occasions = [occasion(sitting) for sitting, *_ in self.stated]
        occasions += [occasion(board.field.sitting) for board in self.boards]
        for name, own in in_rooms.items():
            if len({team for match in own for team in (match.home, match.visitors)}) > 2:
                occasions.append((name, None))
        distinct = dict.fromkeys(occasions)
        events = {
            each: TeamRanking(", ".join(filter(None, each)) if len(distinct) > 1 else None)
            for each in distinct
        }
        for sitting, teams, fixtures in self.stated:
            events[occasion(sitting)].state(teams, fixtures)
        for board in self.boards:
            event = events[occasion(board.field.sitting)]
            event.add_board(board)
            event.expects_points |= board.field.sitting in self.by_points
        results = TeamResults(remarks=self.remarks)
        for (name, _), event in events.items():
            for match in in_rooms.get(name, ()):
                event.add_match(match)
            if not (ranking := event.ranking()):
                continue
            results.ranking += ranking
            results.fixtures += event.matches()
            results.remarks += [f"{event.name}: {each}" if event.name else each for each in event.remarks]
        return results
