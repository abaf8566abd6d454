"""The themes, by the names that a lesson file gives them."""

from collections.abc import Callable

from pbnkit.model.cards import Strain
from pbnkit.solver.position import Position
from pbnkit.systems.sides import Systems
from pbnkit.systems.themes import declarer, defence, entries, signals, trumps
from pbnkit.systems.themes.natural import is_reached_naturally
from pbnkit.systems.themes.teaching import Teaching

Theme = Callable[[Position, Strain, Systems], Teaching | None]

THEMES: dict[str, Theme] = {
    "lead": defence.lead,
    "third hand": defence.third_hand,
    "signal": signals.attitude,
    "read signal": signals.read_attitude,
    "count": signals.count,
    "read count": signals.read_count,
    "suit preference": signals.preference,
    "read suit preference": signals.read_preference,
    "hold up": declarer.hold_up,
    "finesse": declarer.finesse,
    "ruff": trumps.ruff,
    "draw trumps": trumps.draw_trumps,
    "establish": declarer.establish,
    "duck": entries.duck,
    "unblock": entries.unblock,
    "overtake": entries.overtake,
    "keep entry": entries.keep_entry,
}


def taught(theme: str, start: Position, suit: Strain, system: Systems) -> Teaching | None:
    """None unless the board turns on this theme, and every card before the question is beyond dispute."""
    found = THEMES[theme](start, suit, system)
    return found if found and is_reached_naturally(start, found.point.position, system) else None
