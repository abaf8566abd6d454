"""The duplicate score of one board (Law 77), by the table of its day."""

from functools import lru_cache

from pbnkit.model.calls import Contract
from pbnkit.model.dates import day_in
from pbnkit.model.lazy_pattern import lazy_pattern
from pbnkit.model.record import Record, Result
from pbnkit.model.seats import Seat, Vulnerable

Month = tuple[int, int]  # a year and its month; the month is 0 where it is not known

FIRST_YEAR = 1926  # there was no contract bridge before, so an earlier date stands for none
PRESENT_TABLE_FROM = 1987  # the year
_UNSET_CLOCKS = ((1970, 1, 1), (1969, 12, 31), (1980, 1, 1))
_OLD_METHODS = lazy_pattern("oldmp|imp_1948|imp_1961")
_YEAR_IN_TITLE = lazy_pattern(r"(?<![\w#])(?:19|20)[0-9]{2}(?!\w)")  # an online tournament is #1975


def month_played(record: Record) -> Month | None:
    """From the date. A vugraph has none, so a match goes by the last year in its title."""
    match = record.event if record.teams or record.room else None
    return _month_in(record.date, record.tags.get("EventDate"), match)


@lru_cache(maxsize=64)  # a file's boards mostly share them
def _month_in(date: str | None, event_date: str | None, title: str | None) -> Month | None:
    for text in (date, event_date):
        day = day_in(text) if text else ()
        if day and day[0] >= FIRST_YEAR and day not in _UNSET_CLOCKS:
            return day[0], day[1] if day[1:] else 0
    year = max(map(int, _YEAR_IN_TITLE.findall(title or "")), default=0)
    return (year, 0) if year >= FIRST_YEAR else None


def is_before_1987(record: Record) -> bool:
    """Whether the board is scored by the older table, for its date or because its method says so."""
    if record.scoring and _OLD_METHODS.search(record.scoring.lower()):
        return True
    month = month_played(record)
    return month is not None and month[0] < PRESENT_TABLE_FROM


def trick_points(contract: Contract) -> int:
    """What the tricks bid are worth: the points that count towards game."""
    points = contract.level * _trick_value(contract)
    if contract.strain == "NT":
        points += 10
    return points << contract.doubled


def overtrick_points(contract: Contract, vulnerable: bool, overtricks: int) -> int:
    if not contract.doubled:
        return overtricks * _trick_value(contract)
    return overtricks * (200 if vulnerable else 100) * contract.doubled


def slam_bonus(contract: Contract, vulnerable: bool) -> int:
    return {6: (500, 750), 7: (1000, 1500)}.get(contract.level, (0, 0))[vulnerable]


def undertrick_points(contract: Contract, vulnerable: bool, down: int, *, before_1987: bool = False) -> int:
    """What the defenders score. Until 1987 the fourth and later undertricks cost no more than the second."""
    if not contract.doubled:
        return down * (100 if vulnerable else 50)
    if vulnerable:
        return (300 * down - 100) * contract.doubled
    surcharge = 0 if before_1987 else 100 * max(0, down - 3)
    return (200 * down - 100 + surcharge) * contract.doubled


def declarer_score(contract: Contract, vulnerable: bool, tricks: int, *, before_1987: bool = False) -> int:
    """The score for declarer's side: negative when the contract fails."""
    over = tricks - contract.tricks_needed
    if over < 0:
        return -undertrick_points(contract, vulnerable, -over, before_1987=before_1987)
    points = trick_points(contract)
    game = 500 if vulnerable else 300
    bonus = game if points >= 100 else 50
    bonus += slam_bonus(contract, vulnerable)
    insult = 50 * (min(contract.doubled, 1) if before_1987 else contract.doubled)
    return points + bonus + insult + overtrick_points(contract, vulnerable, over)


@lru_cache(maxsize=8192)
def north_south_score(
    contract: Contract | None,
    declarer: Seat | None,
    vulnerable: Vulnerable | None,
    tricks: int | None,
    *,
    before_1987: bool = False,
) -> int | None:
    """North-South's score, or None where something that it needs is unknown."""
    if contract == "Pass":
        return 0
    if contract is None or not contract.level or declarer is None or vulnerable is None or tricks is None:
        return None
    score = declarer_score(contract, vulnerable.covers(declarer), tricks, before_1987=before_1987)
    return score if declarer.side == "NS" else -score


def board_score(record: Record, result: Record | Result) -> int | None:
    """North-South's score for a result on the record's board, by the table of the board's day."""
    return north_south_score(
        result.contract, result.declarer, record.vulnerable, result.tricks, before_1987=is_before_1987(record)
    )


def _trick_value(contract: Contract) -> int:
    return 20 if contract.strain in ("C", "D") else 30
