"""A system's way of playing: its own rules for the cards, and then the standard ones."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

from pbnkit.conditions.sources import SourceText
from pbnkit.systems.blanks import Blanks
from pbnkit.systems.demands import Terms
from pbnkit.systems.file_keys import file_keys, rule_tables
from pbnkit.systems.play.clauses import read_clause
from pbnkit.systems.play.player import Player
from pbnkit.systems.play.view import View
from pbnkit.systems.rules import RuleTable
from pbnkit.systems.system import System

STANDARD_PLAY = "standard-play"
_FILE = Path(__file__).parents[1] / "shipped" / "play" / f"{STANDARD_PLAY}.toml"


@cache
def standard_source() -> SourceText:
    return SourceText(_FILE.read_text("utf-8"), STANDARD_PLAY, STANDARD_PLAY)


@cache
def standard_tables() -> list[RuleTable]:
    return list(rule_tables(standard_source(), Blanks({}, {}, STANDARD_PLAY)))


@lru_cache(maxsize=16)
def system_terms(system: System) -> Terms:
    return Terms({**file_keys(standard_source()).terms, **system.terms})


@lru_cache(maxsize=16)
def player_of(system: System) -> Player:
    """The standard rules keep their own terms, so that a file's words for its calls cannot change them."""
    own_terms, standard_terms = system_terms(system), Terms(file_keys(standard_source()).terms)
    own = [table for table in system.tables if table.cards or table.name]
    replaced = {table.name for table in own} - {""}
    tables = [(table, own_terms) for table in own]
    return Player(
        tables + [(table, standard_terms) for table in standard_tables() if table.name not in replaced]
    )


def leads_fourth_best(system: System) -> bool:
    return all(table.cards for table in system.tables if table.name == "eleven")


def holds(system: System, condition: str, view: View) -> bool:
    """Whether a condition in the system's own terms is true for this player."""
    text = system_terms(system).written_out(condition, system.name)
    return bool(read_clause(text, system.name)(view, None))
