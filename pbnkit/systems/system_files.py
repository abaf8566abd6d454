"""From a system's files to the system: their tables of rules, merged and checked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from pbnkit.conditions.names import Method
from pbnkit.conditions.sources import SourceText
from pbnkit.model.cards import Strain
from pbnkit.model.errors import PbnkitError
from pbnkit.model.wording import did_you_mean
from pbnkit.systems.blanks import Blanks
from pbnkit.systems.conventions import NO_TRUMP
from pbnkit.systems.file_keys import file_keys, rule_tables
from pbnkit.systems.layers import Layer, blanks_of, layers_of, lent_keys, objection, still_on
from pbnkit.systems.qualities import TERMS
from pbnkit.systems.rules import RuleTable
from pbnkit.systems.system import System
from pbnkit.systems.system_names import USUAL_SYSTEM, shipped_source

BOOK = "holzman"
_KEPT = 16  # systems, so that a loop over hands reads its system once


class _Built(System):
    """It goes to a worker as the call that made it, and each worker makes it once."""

    made_by: tuple[Callable[..., System], tuple[object, ...]]

    def __reduce__(self) -> tuple[Callable[..., System], tuple[object, ...]]:
        return self.made_by


@cache
def shipped_system(name: str = USUAL_SYSTEM) -> System:
    return parse_system(shipped_source(name))


def chosen_system(source: SourceText | None) -> System:
    return parse_system(source) if source else shipped_system()


def parse_system(source: SourceText) -> System:
    return _built(Layer(source), tuple(layers_of(source)))


@lru_cache(maxsize=_KEPT)
def facing(system: System, opponents: System) -> System:
    """The system with the defences to its opponents' conventions, where it has none of its own."""
    defended = {table.convention for table in system.tables if table.is_defence}
    defences = [table for table in opponents.tables if table.is_defence and table.convention not in defended]
    if not defences:
        return system
    terms = _laid_over(opponents.terms, system.terms)
    defending = _Built(system.name, [*defences, *system.tables], [], terms, system.count, system.is_book)
    defending.made_by = facing, (system, opponents)
    return defending


@lru_cache(maxsize=_KEPT)
def _built(top: Layer, every_layer: tuple[Layer, ...]) -> System:
    name, layers = top.source.name, list(still_on(every_layer))
    blanks, is_book = blanks_of(layers, name), layers[0].source.path == BOOK
    if not file_keys(layers[0].source).rules:
        raise PbnkitError(f"{layers[0].source.name}: a system needs [[rules]], or another that it extends")
    tables: list[RuleTable] = []
    own: list[RuleTable] = []
    terms = {heading: text for heading, text in lent_keys(layers).terms.items() if heading not in TERMS}
    count: Method = "none"
    for place, layer in enumerate(layers):
        file = file_keys(layer.source)
        if layer.switch and (reason := objection(layer.source, blanks, is_book)):
            raise PbnkitError(f"{name}: {reason}")
        new = list(rule_tables(layer.source, blanks, Path(layer.source.name).stem if layer.switch else ""))
        if not layer.switch:  # a convention may put out one that this system never had
            _check_off(layer.source, [*new, *tables], every_layer)
        tables = _merged(new, tables, [] if layer.is_borrowed else file.off, file.ahead_of)
        if place >= layers.index(top) or not layer.is_shipped:
            own += new
        terms = _laid_over(terms, file.terms)
        count = file.count or count
    terms = {heading: blanks.filled(text) for heading, text in terms.items()}
    if any(layer.switch.startswith(NO_TRUMP) for layer in layers):
        _check_no_trump(tables, blanks, name)
    try:
        system = _Built(name, tables, own, terms, count, is_book)
    except ValueError as fault:
        raise PbnkitError(f"{name}: ", fault) from None
    if not all(layer.is_shipped for layer in layers):  # those are checked by the tests, and must load quickly
        _check_with_switches(system, layers)
    system.made_by = _built, (top, every_layer)
    return system


def _laid_over(base: Mapping[str, str], own: Mapping[str, str]) -> dict[str, str]:
    """Of two terms with one name the later stands, and `good(x)` may be given again as `good(y)`."""
    return {heading: text for heading, text in base.items() if heading not in own} | dict(own)


def _check_with_switches(system: System, layers: list[Layer]) -> None:
    try:
        check_rules(system)
    except PbnkitError as fault:
        for layer in layers:
            if layer.switch and layer.is_shipped and str(fault).startswith(f"{layer.source.name}, "):
                raise PbnkitError(
                    f"{system.name}: {layer.switch} needs numbers that this system lacks; "
                    f"it suits a file that extends {USUAL_SYSTEM}, or a fresh copy of that"
                ) from None
        raise


def check_rules(system: System) -> None:
    """Parse each of the file's own rules, for calls and for cards. Raises ConditionError."""
    system.check()
    if any(table.cards for table in system.own_tables):
        from pbnkit.systems.play.methods import player_of

        player_of(system).check(system.own_tables)


def _check_no_trump(tables: list[RuleTable], blanks: Blanks, name: str) -> None:
    openings = [rule for table in tables if () in table.after for rule in table.rules]
    no_trump = [rule for rule in openings if (rule.form.level, rule.form.strain) == (1, Strain.NT)]
    if not no_trump or blanks.filled("{nt_min}-{nt_max}") not in no_trump[0].condition:
        raise PbnkitError(
            f"{name}: the range cannot be set, because the rule for 1NT does not use {{nt_min}}-{{nt_max}}"
        )


def _check_off(source: SourceText, tables: list[RuleTable], layers: tuple[Layer, ...]) -> None:
    known = ({table.convention for table in tables} | {layer.switch for layer in layers}) - {""}
    known |= {name for layer in layers if layer.switch for name in file_keys(layer.source).off}
    for convention in file_keys(source).off:
        if convention.lower() not in known:
            hint = did_you_mean(convention.lower(), known, f"there are: {', '.join(sorted(known)) or 'none'}")
            raise PbnkitError(f"{source.name}, off: there is no convention {convention!r}; {hint}")


def _merged(own: list[RuleTable], base: list[RuleTable], off: list[str], ahead_of: str) -> list[RuleTable]:
    """The file's new tables, then the base's, where a convention that the file has too gives way."""
    replaced = ({table.convention for table in base} - {""}) & {table.convention for table in own}
    new, waiting = [table for table in own if table.convention not in replaced], set(replaced)
    before = next((table for table in base if table.convention == ahead_of), None) if ahead_of else None
    tables = [] if before else new
    for table in base:
        if table is before:
            tables += new
        if table.convention not in replaced:
            tables.append(table)
        elif table.convention in waiting:
            waiting.remove(table.convention)
            tables += [mine for mine in own if mine.convention == table.convention]
    left_out = {convention.lower() for convention in off}
    return [table for table in tables if table.convention not in left_out]
