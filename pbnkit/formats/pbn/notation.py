"""What reading and writing agree on: the names of tags, the marks, and the columns of the play."""

from collections.abc import Sequence
from functools import lru_cache

MANDATORY = ["Event", "Site", "Date", "Board", "West", "North", "East", "South", "Dealer", "Vulnerable"]
MANDATORY += ["Deal", "Scoring", "Declarer", "Contract", "Result"]
# The second row are private tags, for what PBN has no tag for.
OPTIONAL = ["HomeTeam", "VisitTeam", "Room", "Score", "DoubleDummyTricks", "OptimumScore", "ParContract"]
OPTIONAL += ["CalledCards", "PartialHands", "Source", "VugraphResult"]
SECTIONS = ["Auction", "Play"]
TABLES = ["OptimumResultTable", "ScoreTable"]

PLAIN = frozenset([*MANDATORY, *OPTIONAL, "Note"])  # nothing but comments may follow these
KNOWN = PLAIN | {*SECTIONS, *TABLES}
MARKS = {"I": "insufficient-bid", "S": "skipped-turn", "R": "revoke", "L": "lead-out-of-turn"}
_BY_LOWER_CASE = {name.lower(): name for name in KNOWN}


def is_table(name: str) -> bool:
    return name.endswith("Table") and name != "Table"


@lru_cache(maxsize=256)  # a file has few different names
def proper_name(name: str) -> str:
    return _BY_LOWER_CASE.get(name.lower(), name)


def index_of(leads: Sequence[int], first: int, slot: int) -> int:
    """A slot's place in the order of play, where the columns begin with the seat numbered `first`.

    Past the tricks that are in order, it is its own number.
    """
    row, column = divmod(slot, 4)
    return 4 * row + (first + column - leads[row]) % 4 if 0 <= row < len(leads) else slot
