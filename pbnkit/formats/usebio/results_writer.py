"""Writing a USEBIO event: its places, its matches and its travellers."""

from collections import Counter, defaultdict
from collections.abc import Callable
from urllib.parse import quote

from lxml import etree

from pbnkit.formats.ranked_events import Entrant, Meeting, RankedBoard, RankedEvent, RankedLine
from pbnkit.formats.usebio.elements import Element, add
from pbnkit.formats.usebio.hand_sets import hand_set_board
from pbnkit.laws.outcome import table_record
from pbnkit.model.calls import PASSED_OUT
from pbnkit.model.dates import day_in
from pbnkit.model.record import Record
from pbnkit.model.version import VERSION

# The kind of event, its boards' method, and what a line's points are called.
_METHODS = {
    "matchpoints": ("MP_PAIRS", "MATCH_POINTS", "MATCH_POINTS"),
    "butler": ("BUTLER_PAIRS", "BUTLER_IMPS", "BUTLER_POINTS"),
    "imps": ("CROSS_IMP", "CROSS_IMPS", "CROSS_IMP_POINTS"),
    "vps": ("SWISS_TEAMS", "IMPS", ""),
    "teams": ("TEAMS", "IMPS", ""),
}


def session_of(record: Record) -> str | None:
    return record.tags.get("Session") or record.date


class EventWriter:
    def __init__(self, ranked: RankedEvent, write_lin: Callable[[Record], str], lost: Counter[str]) -> None:
        self.ranked, self.write_lin, self.lost = ranked, write_lin, lost
        self.is_teams = ranked.method in ("vps", "teams")
        self.points = ""
        self.has_sessions = not self.is_teams and len({session_of(each.record) for each in ranked.boards}) > 1

    def elements(self, records: list[Record]) -> list[Element]:
        """The club, where it is known, and the event. Only sessions hold their own hand sets."""
        ranked, site = self.ranked, next(filter(None, (record.site for record in records)), None)
        stated = next(filter(None, (record.scoring for record in records)), "").upper().split(";")
        kind, method, self.points = _METHODS.get(ranked.method or "", ("PAIRS", stated[-1], ""))
        club, event = etree.Element("CLUB"), etree.Element("EVENT", EVENT_TYPE=kind)
        add(club, "CLUB_NAME", site)
        add(event, "EVENT_DESCRIPTION", next(filter(None, (record.event for record in records)), None))
        add(event, "PROGRAM_NAME", "pbnkit")
        add(event, "PROGRAM_VERSION", VERSION)
        add(event, "DATE", _date(next(filter(None, (record.date for record in records)), "")))
        add(event, "BOARD_SCORING_METHOD", method)
        if self.is_teams:
            add(event, "MATCH_SCORING_METHOD", "VPS" if ranked.method == "vps" else "IMPS")
            self._participants(event, ranked.entrants)
            for meeting in ranked.meetings:
                self._match(event, meeting)
            self._boards(event, ranked.boards)
        else:
            add(event, "WINNER_TYPE", 2 if any(each.direction for each in ranked.entrants) else 1)
            self._sittings(event)
        return [club, event] if site else [event]

    def _sittings(self, event: Element) -> None:
        sessions = defaultdict[str | None, dict[str | None, list[RankedBoard]]](dict)
        for board in self.ranked.boards:
            sessions[session_of(board.record)].setdefault(board.record.tags.get("Section"), []).append(board)
        most = max(map(len, sessions.values()), default=1)
        add(event, "SESSION_COUNT", len(sessions))
        add(event, "SECTION_COUNT", most)
        entrants = self.ranked.entrants
        self._participants(event, [each for each in entrants if not each.section])
        if len(sessions) == most == 1:
            self._boards(event, self.ranked.boards)
            return
        for place, sections in enumerate(sessions.values(), 1):
            boards = [board for own in sections.values() for board in own]
            session = etree.SubElement(event, "SESSION", SESSION_ID=str(place))
            add(session, "DATE", _date(boards[0].record.date or ""))
            for name, own in sections.items():
                section = add(session, "SECTION", SECTION_ID=name or "A")
                self._participants(section, [each for each in entrants if name and each.section == name])
                self._boards(section, own)
            dealt = {board.record.number: board.record for board in boards if board.record.deal}
            if self.has_sessions and dealt:
                hands = etree.SubElement(session, "HANDSET")
                hands.extend([hand_set_board(record, number) for number, record in dealt.items() if number])

    def _participants(self, parent: Element, entrants: list[Entrant]) -> None:
        if not entrants:
            return
        listed = etree.SubElement(parent, "PARTICIPANTS")
        for each in entrants:
            if self.is_teams:
                entrant = add(listed, "TEAM", TEAM_ID=each.number, TEAM_NAME=each.name or "")
            else:
                entrant = etree.SubElement(listed, "PAIR")
                add(entrant, "PAIR_NUMBER", each.number)
                add(entrant, "DIRECTION", each.direction)
            add(entrant, "TOTAL_SCORE", f"{each.total:z.2f}")
            add(entrant, "PERCENTAGE", None if each.percent is None else f"{each.percent:.2f}")
            add(entrant, "PLACE", each.place)
            for name in each.players:
                add(etree.SubElement(entrant, "PLAYER"), "PLAYER_NAME", name)

    def _match(self, event: Element, meeting: Meeting) -> None:
        match = etree.SubElement(event, "MATCH")
        numbers = [number for board in meeting.boards if (number := board.record.number)]
        add(match, "ROUND_NUMBER", meeting.round)
        add(match, "TEAM", meeting.teams[0] or meeting.teams[1])
        add(match, "OPPOSING_TEAM", meeting.teams[0] and meeting.teams[1])
        add(match, "START_BOARD_NUMBER", min(numbers, default=None))
        add(match, "END_BOARD_NUMBER", max(numbers, default=None))
        scores = meeting.scores if meeting.teams[0] else meeting.scores[::-1]
        for name, score in zip(("TEAM_SCORE", "OPPOSING_TEAM_SCORE"), scores, strict=True):
            add(match, name, _figure(score))
        self._boards(match, meeting.boards, meeting.teams[0])

    def _boards(self, parent: Element, boards: list[RankedBoard], team: str | None = None) -> None:
        """`team` is the first of a match."""
        for board in (board for board in boards if board.lines):
            element = etree.SubElement(parent, "BOARD")
            add(element, "BOARD_NUMBER", board.record.number or board.record.board)
            add(element, "BOARD_AVERAGE", board.datum)
            if team and (points := (first := board.lines[0]).points):
                add(element, "IMPS", _figure(points[first.result.ns != team]))
            for line in board.lines:
                self._line(etree.SubElement(element, "TRAVELLER_LINE"), board.record, line, team)

    def _line(self, element: Element, record: Record, line: RankedLine, team: str | None) -> None:
        result = line.result
        if team:
            add(element, "DIRECTION", "NS" if result.ns == team else "EW")
        else:
            add(element, "NS_PAIR_NUMBER", result.ns)
            add(element, "EW_PAIR_NUMBER", result.ew)
        # USEBIO has no mark for a director's score, so a contract beside one would be scored in its place.
        if not (result.adjusted and result.score is not None):
            add(element, "CONTRACT", "PASS" if result.contract is PASSED_OUT else result.contract)
            add(element, "PLAYED_BY", result.declarer)
            add(element, "LEAD", result.lead and result.lead[::-1])
            add(element, "TRICKS", result.tricks)
        else:
            self.lost["the contract or East-West's own score, where a director gave a score"] += 1
        add(
            element,
            "SCORE",
            _award(line.award) if line.award else result.adjusted if result.score is None else result.score,
        )
        for side, points in zip(("NS", "EW"), line.points or ()) if self.points else ():
            add(element, f"{side}_{self.points}", _figure(points))
        if result.calls or result.cards:
            add(element, "LIN_DATA", quote(self.write_lin(table_record(record, result)), safe="|"))


def _award(shares: tuple[float, float]) -> str:
    if all(share % 1 == 0 and share < 100 for share in shares):
        return "A{:02.0f}{:02.0f}".format(*shares)
    return "{:g}%/{:g}%".format(*shares)


def _figure(value: float | None) -> str | None:
    return None if value is None else f"{round(value, 2):zg}"


def _date(date: str) -> str:
    day = day_in(date)
    return f"{day[2]:02}/{day[1]:02}/{day[0]}" if len(day) == 3 else date
