"""Dates as files write them, made fit to compare."""

import datetime
import re
from functools import lru_cache

from pbnkit.model.lazy_pattern import lazy_pattern

Day = tuple[int, ...]  # a year, month and day, cut short at the first that is not known

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
YEAR_FIRST = lazy_pattern(r"([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?|([0-9]{2})([0-9]{2}))?")


@lru_cache
def day_of(date: str | None) -> tuple[int, ...]:
    """To tell two days apart. Where `day_in` cannot be sure, the day is taken to come before the month.

    >>> day_of("2027.03.09") == day_of("9/3/2027") == day_of("9 March 2027"), day_of("2027.??.??")
    (True, (2027,))
    """
    date = (date or "").strip()
    if len(day := day_in(date)) > 1 or YEAR_FIRST.match(date):
        return day
    parts = re.findall("[0-9]{1,4}", date)[:3]
    return tuple(map(int, parts[::-1] if parts and len(parts[-1]) == 4 else parts))


def year_first(british: str) -> str:
    """Scoring programs write 09/03/2027 for 2027.03.09."""
    return re.sub(r"^([0-9]{2})/([0-9]{2})/([0-9]{4})$", r"\3.\2.\1", british)


def are_other_days(ours: str | None, theirs: str | None) -> bool:
    return any(one != other for one, other in zip(day_of(ours), day_of(theirs)))


@lru_cache(maxsize=1024)
def day_in(text: str) -> Day:
    """Where day and month could be either way round, only the year is known."""
    day: Day = ()
    if match := YEAR_FIRST.match(text.strip()):
        day = tuple(int(part) for part in match.groups() if part)
    elif year := re.search(r"\b[0-9]{4}\b", text):
        numbers = sorted(map(int, re.findall("[0-9]+", text[: year.start()][:30])))
        months = [number for number, name in enumerate(_MONTHS, 1) if name in text.lower()]
        is_clear = len(numbers) == 2 and (numbers[1] > 12 or numbers[0] == numbers[1])
        day = (int(year[0]), *months[:1], *(numbers if months or is_clear else ()))[:3]
    while day and not is_real(day):
        day = day[:-1]
    return day if day > (1900,) and day < (2200,) else ()


def is_real(day: Day) -> bool:
    try:
        datetime.date(*(*day, 1, 1, 1)[:3])
    except (ValueError, OverflowError):
        return False
    return bool(day)
