"""A teams event's own ranking and matches, as the tables that PBN has for them."""

from pbnkit.formats.cells import Table
from pbnkit.formats.new_tables import table_of
from pbnkit.formats.usebio.elements import Element, enclosing, figure_of, text_of
from pbnkit.formats.usebio.event import Event, team_number

_SCORES = ("TEAM_SCORE", "OPPOSING_TEAM_SCORE")


def team_tables(root: Element, event: Event) -> dict[str, Table]:
    teams = root.findall(".//PARTICIPANTS/TEAM")
    # Where a session lists its teams again, the event's own list has the totals.
    teams = [team for team in teams if enclosing(team, "SESSION") not in event.sessions] or teams
    matches = [match for match in root.iter("MATCH") if text_of(match, "TEAM")]
    unit = _unit(root, teams, matches)
    ranking = [
        {
            "Rank": (text_of(team, "PLACE") or "").strip("="),
            "TeamId": event.label(team, team.get("TEAM_ID", "").strip() or text_of(team, "TEAM_NUMBER")),
            "TeamName": team.get("TEAM_NAME") or text_of(team, "TEAM_NAME"),
            "Section": event.tags(team).get("Section"),
            f"TotalScore{unit}": text_of(team, "TOTAL_SCORE") if event.has_one_total(team) else None,
            "Names": " & ".join(filter(None, (text_of(each, "PLAYER_NAME") for each in team.iter("PLAYER")))),
        }
        for team in teams
    ]
    fixtures = [
        {
            "Round": ".".join(
                filter(None, [event.tags(match).get("Session"), text_of(match, "ROUND_NUMBER")])
            ),
            "TeamId_Home": event.label(match, text_of(match, "TEAM")),
            "TeamId_Away": event.label(match, text_of(match, "OPPOSING_TEAM")),
            "FirstBoard": text_of(match, "START_BOARD_NUMBER"),
            "LastBoard": text_of(match, "END_BOARD_NUMBER"),
            f"{unit}_Home": text_of(match, _SCORES[0]),
            f"{unit}_Away": text_of(match, _SCORES[1]),
        }
        for match in matches
    ]
    tables = {"TotalScoreTable": table_of(ranking), "MatchTable": table_of(fixtures)}
    return {name: table for name, table in tables.items() if table[0]}


def once_each(lines: list[Element]) -> list[Element]:
    """A file may list a match twice, once for each team."""
    kept: dict[object, Element] = {}
    for line in lines:
        match, teams = enclosing(line, "MATCH"), (team_number(line, "NS"), team_number(line, "EW"))
        key = text_of(match, "ROUND_NUMBER"), teams, *(text_of(line, name) for name in ("CONTRACT", "SCORE"))
        kept.setdefault(key if match is not None and all(teams) else line, line)
    return list(kept.values())


def _unit(root: Element, teams: list[Element], matches: list[Element]) -> str:
    """Where the file does not say, its figures do: victory points share out a fixed sum."""
    if method := (text_of(root, "EVENT/MATCH_SCORING_METHOD") or "").upper():
        return "VP" if method.startswith("V") else "IMP" if method.startswith("IMP") else method.title()[:20]
    sums = [sum(figure_of(match, name) or 0 for name in _SCORES) for match in matches]
    if any((figure_of(team, "TOTAL_SCORE") or 0) < 0 for team in teams):
        return "IMP"
    return "VP" if not any(sums) or 2 * sum(round(each) in (20, 30) for each in sums) > len(sums) else "IMP"
