"""A USEBIO event: its method, its sessions and sections, and its pairs."""

import re
from collections import defaultdict

from pbnkit.formats.cells import Table, quoted
from pbnkit.formats.usebio.elements import FIGURE, Element, enclosing, figure_of, text_of
from pbnkit.model.dates import year_first
from pbnkit.model.seats import SEATS, Seat

# USEBIO's words for a method, and those of PBN's Scoring tag.
_METHODS = {
    "MP_PAIRS": "MP",
    "MATCH_POINTS": "MP",
    "MP": "MP",
    "BUTLER_PAIRS": "IMP;Butler-2",
    "BUTLER": "IMP;Butler-2",
    "BUTLER_IMPS": "IMP;Butler-2",
    "CROSS_IMP": "IMP;Cross2",
    "CROSS_IMPS": "IMP;Cross2",
    "CROSS_IMP_PAIRS": "IMP;Cross2",
    "IMPS": "IMP",
}
_POINTS = {"MATCH_POINTS": "MP", "BUTLER_POINTS": "IMP;Butler-2", "CROSS_IMP_POINTS": "IMP;Cross2"}
_METHOD_ELEMENTS = ("PAIRWISE_SCORING_METHOD", "BOARD_SCORING_METHOD", "SCORING_METHOD")


def board_number(board: Element) -> str:
    return (text_of(board, "BOARD_NUMBER") or "").lstrip("0")


class Event:
    def __init__(self, root: Element) -> None:
        event = root.find("EVENT")
        self.name = text_of(event, "EVENT_DESCRIPTION") or text_of(event, "TITLE")
        self.site = text_of(event, "VENUE") or text_of(root, "CLUB/CLUB_NAME")
        self.date = text_of(event, "DATE")
        self.winners = text_of(event, "WINNER_TYPE")
        self.scoring = None if event is None else _scoring(event)
        self.sessions = _labels([list(root.iter("SESSION"))], "SESSION_ID")
        by_session = defaultdict[Element | None, list[Element]](list)
        for section in root.iter("SECTION"):
            by_session[enclosing(section, "SESSION")].append(section)
        self.sections = _labels(list(by_session.values()), "SECTION_ID")
        self.pooled = {session for session, sections in by_session.items() if _is_one_field(sections)}
        self.prefixed = any(map(_share_numbers, by_session.values()))
        self.pairs = root.findall(".//PARTICIPANTS/PAIR")
        self.session_dates = {session: text_of(session, "DATE") for session in self.sessions}
        self._names: dict[tuple[Element | None, str | None, str | None], str] = {}
        for pair in root.iterfind(".//PARTICIPANTS//PAIR"):  # a team's pairs too
            names = [name for player in pair.iter("PLAYER") if (name := text_of(player, "PLAYER_NAME"))]
            scope = next(pair.iterancestors("SECTION", "SESSION"), None)
            key = scope, text_of(pair, "PAIR_NUMBER"), _side(pair)
            is_shared = key in self._names and enclosing(pair, "TEAM") is not None  # as each team's pair 1 is
            self._names[key] = "" if is_shared else " & ".join(names)
        self._players = {
            (next(player.iterancestors("SECTION", "SESSION"), None), number): text_of(player, "PLAYER_NAME")
            for player in root.iterfind(".//PARTICIPANTS//PLAYER")
            if (number := text_of(player, "PLAYER_NUMBER"))
        }
        self._teams = {
            team.get("TEAM_ID", "").strip(): team.get("TEAM_NAME", "").strip()
            for team in root.iterfind(".//PARTICIPANTS/TEAM")
        }

    def sitting(self, element: Element) -> tuple[Element | None, Element | None]:
        """The session and the section in which a board's results are compared, where there are several."""
        session, section = enclosing(element, "SESSION"), enclosing(element, "SECTION")
        apart = section in self.sections and session not in self.pooled
        return session if session in self.sessions else None, section if apart else None

    def tags(self, board: Element) -> dict[str, str]:
        session, section = self.sitting(board)
        tags = {}
        if session is not None:
            tags["Session"] = self.sessions[session]
        if section is not None:
            tags["Section"] = self.sections[section]
        if self.winners in ("1", "2"):
            tags["Winners"] = self.winners
        return tags

    def date_of(self, board: Element | None) -> str | None:
        session = None if board is None else enclosing(board, "SESSION")
        date = (None if session is None else self.session_dates.get(session)) or self.date
        return date and year_first(date)

    def label(self, element: Element, number: str | None) -> str | None:
        """Where the sections use the same numbers, a pair's has its section before it."""
        section = enclosing(element, "SECTION")
        if number and self.prefixed and section is not None and section in self.sections:
            return self.sections[section] + number
        return number

    def names(self, line: Element, number: str | None, side: str) -> str | None:
        """From the nearest list of pairs. None is a pair that no list has."""
        for scope in (*line.iterancestors("SECTION", "SESSION"), None):
            for listed_as in (side, None, "EW" if side == "NS" else "NS"):
                if (scope, number, listed_as) in self._names:
                    return self._names[scope, number, listed_as]
        return None

    def players(self, line: Element) -> dict[Seat, str]:
        """Who sat where, in an individual event."""
        players = {}
        for seat in SEATS if self._players else ():
            scopes = (*line.iterancestors("SECTION", "SESSION"), None)
            listed = (self._players.get((scope, _player_number(line, seat) or "")) for scope in scopes)
            if name := next(filter(None, listed), None):
                players[seat] = name
        return players

    def team(self, line: Element, side: str) -> str | None:
        """The name of the team that sat there."""
        number = team_number(line, side)
        return number and (self._teams.get(number) or f"Team {number}")

    def has_one_total(self, team: Element) -> bool:
        """A session's total is only a part of the event's."""
        return enclosing(team, "SESSION") not in self.sessions

    def ranking(self) -> Table | None:
        """The event's own places and totals, as the columns and rows of PBN's TotalScoreTable."""
        overall = [pair for pair in self.pairs if enclosing(pair, "SESSION") not in self.sessions]
        by_percent = any(text_of(pair, "PERCENTAGE") for pair in overall)
        if not by_percent and not (self.scoring or "").startswith("IMP"):
            return None
        numbers = {self.label(pair, text_of(pair, "PAIR_NUMBER")) for pair in overall}
        rows, by_side = [], len(numbers) < len(overall)  # each direction numbers its own pairs
        for pair in overall:
            number = self.label(pair, text_of(pair, "PAIR_NUMBER")) or ""
            place = (text_of(pair, "PLACE") or "").strip("=")
            total = text_of(pair, "PERCENTAGE" if by_percent else "TOTAL_SCORE") or ""
            total = total.rstrip("% ")
            if FIGURE.fullmatch(total) and number:
                cells = [place if FIGURE.fullmatch(place) else "-", quoted(number), total]
                rows.append(" ".join([*cells, _side(pair) or "-"] if by_side else cells))
        columns = (
            "Rank;PairId;" + ("TotalPercentage" if by_percent else "TotalScoreIMP") + ";Direction" * by_side
        )
        return (columns, tuple(rows)) if rows else None


def team_number(line: Element, side: str) -> str | None:
    """A line's DIRECTION is that of its match's first team."""
    direction = _side(line)
    in_match = text_of(enclosing(line, "MATCH"), "TEAM" if direction == side else "OPPOSING_TEAM")
    return text_of(line, f"{side}_TEAM_NUMBER") or (in_match if direction else None)


def pair_number(line: Element, side: str) -> str | None:
    """In a Swiss event the match has the numbers. In an individual, a pair is its two players, as in 1+2."""
    name = f"{side}_PAIR_NUMBER"
    if number := text_of(line, name) or text_of(enclosing(line, "MATCH"), name):
        return number
    players = [_player_number(line, Seat(seat)) for seat in side]
    return "+".join(number or "?" for number in players) if any(players) else None


def _player_number(line: Element, seat: Seat) -> str | None:
    return text_of(line, f"{seat}_PLAYER_NUMBER") or text_of(line, f"{seat.word.upper()}_PLAYER_NUMBER")


def _side(pair: Element) -> str | None:
    side = re.sub(r"[\W_]", "", text_of(pair, "DIRECTION") or "").upper()
    return side if side in ("NS", "EW") else None


def _scoring(event: Element) -> str | None:
    """A kind of event or method that PBN has no word for keeps its own, so that it is taken for no other."""
    kind = event.get("EVENT_TYPE", "").strip().upper()
    stated = [word.upper() for name in _METHOD_ELEMENTS if (word := text_of(event, name))]
    if "TEAMS" in kind and not stated:
        stated = ["IMPS"]
    words = [word for word in (*stated, kind) if word not in ("", "PAIRS")]
    methods = [_METHODS[word] for word in words if word in _METHODS]
    if set(methods) <= {"IMP"} and "TEAMS" not in kind:  # which kind of IMPs, the lines show
        methods += [method for name, method in _POINTS.items() if event.find(f".//NS_{name}") is not None][:1]
    method = next((method for method in methods if method != "IMP"), "IMP" if methods else None)
    if method is None and not words:
        method = "MP" if kind else None
    others = [word.title() for word in words if word not in _METHODS]
    return ";".join(filter(None, dict.fromkeys([method, *others]))) or None


def _labels(groups: list[list[Element]], attribute: str) -> dict[Element, str]:
    """Names for sessions or sections that are one of several."""
    labels: dict[Element, str] = {}
    for group in groups:
        names = [element.get(attribute, "").strip() for element in group]
        if "" in names or len(set(names)) < len(names):
            names = [
                f"{place}:" if attribute == "SECTION_ID" else str(place) for place in range(1, len(group) + 1)
            ]
        if len(group) > 1:
            labels.update(zip(group, names, strict=True))
    return labels


def _share_numbers(sections: list[Element]) -> bool:
    names = (
        "TEAM",
        "OPPOSING_TEAM",
        "PAIR_NUMBER",
        "NS_PAIR_NUMBER",
        "EW_PAIR_NUMBER",
        *(f"{seat}_PLAYER_NUMBER" for seat in SEATS),
    )
    numbers = [
        {text_of(number, ".") for number in section.iter(*names) if not len(number)} - {None}
        for section in sections
    ]
    return sum(map(len, numbers)) > len(set().union(*numbers))


def _is_one_field(sections: list[Element]) -> bool:
    """Whether the sections were scored against each other. USEBIO does not say, but its figures show it.

    Then a board has one Butler datum in all of them. And within a section that is scored alone,
    the two directions' matchpoints or cross-IMPs on a board come to the same.
    """
    if len(sections) < 2:
        return False
    boards = [board for section in sections for board in section.iter("BOARD")]
    datums = defaultdict[str, list[str]](list)
    for board in boards:
        if datum := text_of(board, "BOARD_AVERAGE"):
            datums[board_number(board)].append(datum)
    if shared := [listed for listed in datums.values() if len(listed) > 1]:
        return all(len(set(listed)) == 1 for listed in shared)
    sums = [(_points(board, "NS"), _points(board, "EW")) for board in boards]
    uneven = [abs(ns - ew) > 0.5 for ns, ew in sums if ns or ew]
    return sum(uneven) > len(boards) / 2


def _points(board: Element, side: str) -> float:
    points = board.iter(f"{side}_MATCH_POINTS", f"{side}_CROSS_IMP_POINTS")
    return sum(figure_of(each, ".") or 0 for each in points)
