"""A modern lesson on the play: the system bids the board, and a theme finds and answers its question."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import Clause, Condition
from pbnkit.conditions.tree import FALSE, TRUE, Node, all_of, any_of
from pbnkit.conditions.values import value
from pbnkit.dealer.lessons.plays import with_line
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import Record
from pbnkit.model.wording import did_you_mean
from pbnkit.solver.library import require_solver
from pbnkit.solver.position import Position
from pbnkit.systems.bidder import with_auction
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes.catalogue import THEMES, taught

_LETTER = re.compile(r"(?<![\w.])x(?![\w.])")


class ThemeQuestion(Struct, frozen=True):
    theme: str
    suits: tuple[Node, ...]  # whether each suit may be the theme's, before the hands are turned
    system: Systems
    advice: str
    turns: int = 0

    @property
    def condition(self) -> Condition:
        return Condition((Clause(any_of(self.suits), "the theme's suit"),))

    def turned(self, turns: int) -> ThemeQuestion:
        return replace(self, system=self.system.turned(turns), turns=self.turns + turns)

    def put(self, record: Record, with_answer: bool) -> Record | None:
        """The board with its auction and lead, or its whole line. None unless it turns on the theme."""
        require_solver("A lesson on the play")
        record = with_auction(record, self.system)
        assert record.deal and record.dealer and record.vulnerable
        if record.declarer is None:
            return None
        start = Position(record.deal, record.dealer, record.vulnerable).after(*record.calls)
        dealt = record.deal.turned(-self.turns % 4)
        suits = (suit for suit, fits in zip(SUITS, self.suits) if value(fits, dealt))
        found = next(filter(None, (taught(self.theme, start, suit, self.system) for suit in suits)), None)
        if found is None:
            return None
        point = found.point
        if not with_answer:
            return replace(record, cards=point.position.cards[:1], unfinished=("play",))
        answer = [f"{found.why} {self.advice}", found.mistake]
        return with_line(record, point.position, point.right, found.end, answer)


def read_theme(
    name: str,
    suit: Sequence[str],
    parse: Callable[[str], Condition],
    system: Systems,
    advice: str,
    place: str,
) -> ThemeQuestion:
    """Each text in `suit` names the suit that the theme is about, or is a condition in which that is `x`."""
    theme = " ".join(name.lower().replace("-", " ").split())
    if theme not in THEMES:
        hint = did_you_mean(theme, THEMES, f"the themes are: {', '.join(THEMES)}")
        raise PbnkitError(f"{place}: there is no theme {name!r}; {hint}")

    def asks(text: str, of: Strain) -> Node:
        if (word := text.strip().lower()) in (each.word for each in SUITS):
            return TRUE if word == of.word else FALSE
        return parse(_LETTER.sub(of.word, text)).node

    suits = (all_of(asks(text, each) for text in suit) for each in SUITS)
    return ThemeQuestion(theme, tuple(suits), system, " ".join(advice.split()))
