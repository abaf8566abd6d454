"""The score sheet: what every way of scoring gives, and every way of showing results takes."""

from typing import Any

from msgspec import Struct, to_builtins

from pbnkit.laws.outcome import result_in_words
from pbnkit.laws.rubber import Points
from pbnkit.model.record import Result
from pbnkit.model.wording import counted

SIDES = ("NS", "EW")
SIDE_NAMES = {"NS": "North-South", "EW": "East-West"}
_RESULT_KEYS = ("ns", "ew", "ns_names", "ew_names", "contract", "declarer", "tricks", "adjusted")
_LINE_KEYS = ("unscored", "imps", "datum", "matchpoints", "percent", "game", "remark", "listed", "repeats")


class SheetPart(Struct, omit_defaults=True, repr_omit_defaults=True):
    """Printed, and written as JSON, without what it lacks."""


class SheetLine(SheetPart):
    """One table's result and its worth. `score`, `imps`, `matchpoints` and `percent` are North-South's."""

    result: Result
    score: int | None = None
    points: dict[str, Points] | None = None  # by side, in rubber bridge and Auction Bridge
    unscored: str | None = None  # why it has neither
    award: tuple[float, float] | None = None  # a director's percentages for North-South and East-West
    east_west_score: int | None = None  # their own, where a director split the score
    imps: float | None = None
    datum: int | None = None
    matchpoints: int | None = None
    percent: float | None = None
    east_west: float | None = None  # their IMPs or percentage, where it may not mirror North-South's
    game: str | None = None  # the side that this deal took to game
    remark: str | None = None
    listed: bool | None = None  # the result is from a vugraph's list, for want of the play
    repeats: int | None = None  # the record of an earlier input that has this result, which counts instead
    top: int = 0  # the most matchpoints that the board offers

    @property
    def worths(self) -> tuple[float, float] | None:
        """What North-South and East-West earn, as IMPs or percentages."""
        if self.imps is not None:
            ours, mirror = self.imps, -self.imps
        elif self.percent is not None:
            ours, mirror = self.percent, 100 - self.percent
        else:
            return None
        return ours, mirror if self.east_west is None else self.east_west

    def score_for(self, side: str) -> int | None:
        if side == "NS" or self.score is None:
            return self.score
        return -self.score if self.east_west_score is None else self.east_west_score

    @property
    def both_matchpoints(self) -> tuple[str, ...]:
        """North-South's, and East-West's where they are the rest of the top."""
        if self.matchpoints is None:
            return ()
        return str(self.matchpoints), str(self.top - self.matchpoints) if self.east_west is None else ""

    @property
    def in_words(self) -> str:
        return result_in_words(self.result.contract, self.result.declarer, self.result.tricks)

    def to_dict(self) -> dict[str, Any]:
        result = {key: getattr(self.result, key) for key in _RESULT_KEYS}
        scores: dict[str, Any] = self.points or {"NS": self.score}
        return _known(result | scores | {key: getattr(self, key) for key in _LINE_KEYS})


class SheetBoard(SheetPart):
    record: int  # its place in the input, from 1
    board: str | None = None
    room: str | None = None
    own: SheetLine | None = None  # None where the record is only a traveller
    traveller: list[SheetLine] = []

    @property
    def label(self) -> str:
        return self.board or f"#{self.record}"

    @property
    def lines(self) -> list[SheetLine]:
        return [self.own, *self.traveller] if self.own else self.traveller

    @property
    def counted(self) -> list[SheetLine]:
        """Without the lines that repeat another input's."""
        return [line for line in self.lines if not line.repeats]

    def to_dict(self) -> dict[str, Any]:
        data = _known({"record": self.record, "board": self.board, "room": self.room})
        if self.own:
            data |= self.own.to_dict()
        if self.traveller:
            data["results"] = [line.to_dict() for line in self.traveller]
        return data


class Swing(SheetPart):
    """One board of a match. `imps` is the home team's gain, and the other two are the totals so far."""

    open_record: int
    closed_record: int
    imps: int
    home_imps: int
    visitors_imps: int


class TeamMatch(SheetPart):
    """The home team sits North-South in the open room."""

    home: str
    visitors: str
    home_imps: int
    visitors_imps: int
    boards: int
    carry_over: tuple[str, str] | None = None  # as the first board's file gives it; no part of the IMPs
    home_vp: float | None = None  # None where the IMPs are on an old scale
    visitors_vp: float | None = None
    swings: list[Swing] = []

    @property
    def length(self) -> str:
        """`16 boards`, and any carry-over."""
        carried = self.carry_over and ", not counting the carry-over of {} to {}".format(*self.carry_over)
        return counted(self.boards, "board") + (carried or "")


class Standing(SheetPart):
    """One pair's row in a ranking. Its `rank` is within its `event`, `section` and `direction`."""

    rank: int
    boards: int
    pair: str | None = None
    event: str | None = None  # where there are several
    section: str | None = None  # where each section has its own ranking
    direction: str | None = None  # where there are two winners
    names: str | None = None
    percent: float | None = None
    imps: float | None = None

    @property
    def among(self) -> str:
        """Whom the pair is ranked among, such as `Section A, North-South`. Empty where that is everyone."""
        parts = [self.event, self.section and f"Section {self.section}", SIDE_NAMES.get(self.direction or "")]
        return ", ".join(filter(None, parts))


class Fixture(SheetPart):
    """One match of a teams event. A team that sits a round out has no opponents."""

    home: str | None
    visitors: str | None
    round: str | None = None
    boards: list[str] = []
    home_imps: float | None = None
    visitors_imps: float | None = None
    home_vp: float | None = None
    visitors_vp: float | None = None
    event: str | None = None  # where there are several

    @property
    def margin(self) -> float | None:
        """Some files give each team's gains, and others each team's net IMPs."""
        if self.home_imps is None or self.visitors_imps is None:
            return None
        if min(self.home_imps, self.visitors_imps) < 0 and self.home_imps == -self.visitors_imps:
            return self.home_imps
        return self.home_imps - self.visitors_imps

    def turned(self) -> "Fixture":
        """As the visitors see it."""
        figures = self.visitors_imps, self.home_imps, self.visitors_vp, self.home_vp
        return Fixture(self.visitors, self.home, self.round, self.boards, *figures, self.event)


class TeamStanding(SheetPart):
    """One team's row in a ranking. It is ranked by `vp`, or without that by its net `imps`."""

    rank: int
    team: str  # as the file numbers it, or else its name
    event: str | None = None  # where there are several
    section: str | None = None
    name: str | None = None
    names: str | None = None  # of its players
    matches: int | None = None
    imps: float | None = None
    vp: float | None = None

    @property
    def among(self) -> str:
        return ", ".join(filter(None, [self.event, self.section and f"Section {self.section}"]))

    @property
    def called(self) -> str:
        return self.name or (f"Team {self.team}" if self.team[-1].isdigit() else self.team)


class RubberTotal(SheetPart):
    first_record: int
    last_record: int
    finished: bool
    games: dict[str, int]
    bonus: dict[str, int]
    total: dict[str, int]


class ScoreSheet(SheetPart):
    """Every board's lines, then `matches`, `ranking` and `teams`, or else `rubbers` and `total`."""

    scoring: str
    boards: list[SheetBoard]
    compare: str | None = None  # the method, where all the boards have the same
    matches: list[TeamMatch] = []
    ranking: list[Standing] = []
    rubbers: list[RubberTotal] = []
    total: dict[str, int] | None = None
    remarks: list[str] = []  # what a reader must know to trust the figures
    teams: list[TeamStanding] = []
    fixtures: list[Fixture] = []

    def to_dict(self) -> dict[str, Any]:
        """What `pbnkit score --format json` prints."""
        data = _known({"scoring": self.scoring, "compare": self.compare})
        data["boards"] = [board.to_dict() for board in self.boards]
        if self.total:
            data |= _known({"rubbers": self.rubbers, "total": self.total})
        lists: dict[str, Any] = {"matches": self.matches, "ranking": self.ranking, "teams": self.teams}
        lists |= {"fixtures": self.fixtures, "remarks": [*map(str, self.remarks)]}
        return data | _known({key: each or None for key, each in lists.items()})


def _known(values: dict[str, Any]) -> dict[str, Any]:
    return {key: to_builtins(value) for key, value in values.items() if value is not None}
