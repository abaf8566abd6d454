"""A result, or a director's award, as a scorer types it."""

import re

from pbnkit.model.cards import plain_spelling

# Of `squeezed` text: the bid, a double, declarer, a double in its other place, and the margin.
RESULT = re.compile(r"([1-7](?:[SHDC]|NT?))(X{0,2})(?:BY)?([NESW]?)(X{0,2})(=|[-+](?:[0-9]{1,2}|T))?")
_PERCENTAGES = re.compile(r"(?i)A([0-9]{2})([0-9]{2})")  # as in A6040
_SHARE = r"(?:[0-9.]+ *%|A(?:VE?|VG)?[-+=]?)"
_AWARD = re.compile(rf"(?i){_SHARE}(?: */ *{_SHARE})?|[0-9]{{1,3}}/[0-9]{{1,3}}")


def squeezed(text: str) -> str:
    return plain_spelling(text).replace(" ", "").replace("−", "-")


def award_in(text: str | None) -> str | None:
    award = _PERCENTAGES.sub(r"\1%/\2%", text or "")
    return award if _AWARD.fullmatch(award) else None


def count_of_tricks(text: str) -> int:
    if not 0 <= int(text) <= 13:
        raise ValueError(text)
    return int(text)
