"""Reading a lesson's TOML file, and the ready scenarios, which are such files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from pbnkit.conditions.condition import Condition
from pbnkit.conditions.sources import SourceText, toml_table
from pbnkit.dealer.lessons.answers import NOT_MODERN, read_answer, read_question
from pbnkit.dealer.lessons.lesson import Case, Lesson, mixed
from pbnkit.dealer.lessons.plays import PlayQuestion, read_play
from pbnkit.laws.arguments import legal_auction
from pbnkit.laws.auction import replay_auction
from pbnkit.model.calls import Call, parse_calls
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import naming
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.model.wording import did_you_mean
from pbnkit.systems.auctions import Start, doubts_about, read_start
from pbnkit.systems.openings import opening
from pbnkit.systems.sides import Systems, systems_in
from pbnkit.systems.system_files import shipped_system
from pbnkit.systems.system_names import folder_of, named_system, shipped_names
from pbnkit.systems.vocabulary import parse_condition, table_condition

if TYPE_CHECKING:
    from pbnkit.dealer.lessons.themed import ThemeQuestion

_SCENARIOS = Path(__file__).with_name("scenarios")
_GROUPS = {"beginners": -1, "acol": 1, "book": 2}  # where they are listed, before or after the others
_OTHER_SIDE = {"system": "system", "ns_system": "ew_system", "ew_system": "ns_system"}

Chosen = Mapping[str, SourceText]  # systems, by the keys above
_NONE_CHOSEN: Chosen = {}


class Scenario(msgspec.Struct, frozen=True):
    name: str
    about: str
    text: str  # of its lesson file


class _Table(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    north: str | None = None
    east: str | None = None
    south: str | None = None
    west: str | None = None
    where: str | None = None
    system: str | None = None
    ns_system: str | None = None
    ew_system: str | None = None
    makes: bool | None = None
    vetted: bool | None = None
    start: str | None = None
    ask: Annotated[int, msgspec.Meta(ge=1)] | None = None
    uncontested: bool | None = None
    calls: str | None = None
    note: str | None = None
    auction: str | None = None
    answer: str | None = None
    contract: str | None = None
    turn: str | None = None
    advice: str | None = None
    theme: str | None = None
    suit: str | None = None
    count: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] | None = None

    def condition(self, source: str, system: Systems | None) -> Condition:
        return table_condition(msgspec.structs.asdict(self), f"{source}, ", partial(opening, system=system))


class _CaseTable(_Table):
    name: str


class _LessonTable(_Table):
    title: str | None = None
    about: str = ""
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None
    case: list[_CaseTable] = []


def parse_lesson(given: SourceText, chosen: Chosen = _NONE_CHOSEN, dealer: Seat | None = None) -> Lesson:
    """The `chosen` systems take the place of the lesson's. They are for its hands as turned to `dealer`."""
    source, file = given.name, _decoded(given)
    if len({case.name.lower() for case in file.case}) < len(file.case):
        raise PbnkitError(f"{source}: two cases have the same name")
    if dealer and file.dealer and dealer.side != file.dealer.side:
        chosen = {_OTHER_SIDE[key]: each for key, each in chosen.items()}
    cases, named = [], list[SourceText]()
    for case in file.case or [_CaseTable(name="", count=file.count or 16)]:
        names = {} if "system" in chosen else {key: _own_or_common(key, case, file) for key in _OTHER_SIDE}
        own = {key: _system_source(name, given) for key, name in names.items() if name}
        named += own.values()
        sources = {**own, **chosen}
        cases.append(
            _case(file, case, source, systems_in(*map(sources.get, _OTHER_SIDE)) if sources else None)
        )
    if not any(case.count for case in cases):
        raise PbnkitError(f"{source}: every case has a count of 0")
    if any(case.question for case in cases) and file.dealer is None:
        raise PbnkitError(f'{source}: an auction needs a dealer, as in dealer = "N". {NOT_MODERN}')
    paths = tuple(dict.fromkeys(each.path for each in named))
    return Lesson(tuple(cases), file.title, file.dealer, file.vulnerable, given.text, paths=paths)


def _case(file: _LessonTable, case: _CaseTable, source: str, system: Systems | None) -> Case:
    place = f"{source}, case {case.name!r}" if case.name else source
    keys = _Table(**{key: _own_or_common(key, case, file) for key in _Table.__struct_fields__})
    if keys.auction is not None and (
        keys.start or keys.calls or keys.ask or keys.system or keys.ns_system or keys.ew_system
    ):
        raise PbnkitError(f"{place}: `auction` cannot go with system, start, calls or ask. {NOT_MODERN}")
    start, ask = _start(keys, system, place)
    calls, play = _calls(keys.calls or "", f"{place}, calls"), _play(keys, place)
    if play and calls:
        _check_contract(calls, file.dealer or Seat.N, play, place)
    condition = (
        file.condition(source, system) & case.condition(place, system) & Condition(doubts=_doubts(keys))
    )
    theme = _theme(keys, [table.suit for table in (file, case) if table.suit], system, place)
    return Case(
        case.name,
        condition & theme.condition if theme else condition,
        (file.count or 4) if case.count is None else case.count,
        None if keys.auction is None else read_question(keys.auction, keys.answer, place),
        start,
        play=theme or (play and play.proved_by(condition)),
        dealer=file.dealer or (Seat.N if play and calls else None),
        system=system,
        calls=calls,
        ask=ask,
        uncontested=bool(keys.uncontested),
        makes=bool(keys.makes),
        vetted=bool(keys.vetted),
        notes=tuple(note for table in (file, case) if (note := (table.note or "").strip())),
    )


def _doubts(keys: _Table) -> tuple[str, ...]:
    if keys.auction and not keys.answer and not keys.auction.endswith("..."):
        return (NOT_MODERN,)
    if keys.answer and keys.auction is None and keys.start is None:
        return (
            '`answer` does nothing without `start`; to ask for an opening, write start = "1NT" and ask = 1',
        )
    return doubts_about(keys.start or "") + doubts_about(keys.calls or "")


def _own_or_common(key: str, case: _CaseTable, file: _LessonTable) -> Any:
    return getattr(file if getattr(case, key) is None else case, key)


def _system_source(name: str, lesson: SourceText) -> SourceText:
    """A shipped system, or a file beside the lesson. A lesson that came from no file can name no file."""
    found = named_system(name, folder_of(lesson))
    if found is None:
        beside = "" if lesson.path == "-" else "a file beside the lesson, or "
        names = ", ".join(shipped_names())
        raise PbnkitError(f"{lesson.name}: there is no system {name!r}; give {beside}one of {names}")
    return found


def _start(keys: _Table, system: Systems | None, place: str) -> tuple[Start | None, int | None]:
    """With the place of the call that is asked for. An `answer` is one more call that the deals must fit."""
    ask = keys.ask and keys.ask - 1
    if keys.start is None and keys.uncontested:
        raise PbnkitError(f'{place}: uncontested goes with a start, such as start = "1NT"')
    if keys.start is None:
        return None, ask
    system = system or shipped_system()
    start = read_start(system, keys.start, f"{place}, start")
    if not keys.answer:
        return start, ask
    if keys.ask:
        raise PbnkitError(f"{place}: give ask or answer, but not both")
    if start.has_gap:
        raise PbnkitError(f"{place}: with an answer, give each call before it, with no ...")
    return start & Start(system, (*start.calls, read_answer(keys.answer, place))), len(start.calls)


def _calls(text: str, place: str) -> tuple[Call, ...]:
    calls = parse_calls(text, place)
    try:
        legal_auction(calls)
    except PbnkitError as fault:
        raise PbnkitError(f"{place}: ", fault) from None
    return calls


def _check_contract(calls: tuple[Call, ...], dealer: Seat, play: PlayQuestion, place: str) -> None:
    auction = replay_auction(Record(dealer=dealer, calls=calls))
    if (auction.contract, auction.declarer) != play.declared:
        contract, declarer = play.declared
        raise PbnkitError(
            f"{place}: with {dealer.word} as dealer, the calls do not end in {contract} by {declarer.word}"
        )


def _play(table: _Table, place: str) -> PlayQuestion | None:
    keys = table.contract, table.turn, None if table.theme else table.advice
    if any(keys) and (table.auction is not None or table.ask):
        raise PbnkitError(f"{place}: ask about the auction or about the play, but not both")
    return read_play(*keys, place) if any(keys) else None


def _theme(keys: _Table, suit: list[str], system: Systems | None, place: str) -> ThemeQuestion | None:
    if keys.theme is None:
        if suit:
            raise PbnkitError(f'{place}: suit goes with a theme, such as theme = "finesse"')
        return None
    if keys.contract or keys.turn or keys.auction is not None or keys.ask or keys.answer:
        raise PbnkitError(
            f"{place}: a theme finds its own question, so leave out contract, turn, auction, ask and answer"
        )
    if not (keys.start or keys.calls):
        raise PbnkitError(f'{place}: a theme needs an auction, such as start = "1NT Pass 3NT"')
    from pbnkit.dealer.lessons.themed import read_theme

    parse = partial(parse_condition, source=f"{place}, suit", opening=partial(opening, system=system))
    return read_theme(keys.theme, suit, parse, system or shipped_system(), keys.advice or "", place)


def _decoded(source: SourceText) -> _LessonTable:
    return toml_table(
        source, _LessonTable, f"{', '.join(_LessonTable.__struct_fields__)} and, in a case, name"
    )


def _scenario_paths() -> dict[str, Path]:
    paths = {path.stem: path for path in _SCENARIOS.glob("*.toml")}
    names = sorted(paths, key=lambda name: (_GROUPS.get(name.split("-")[0], 0), name))
    return {name: paths[name] for name in names}


def scenario_source(name: str) -> SourceText:
    paths = _scenario_paths()
    if name.lower() not in paths:
        hint = did_you_mean(name.lower(), paths, naming("{list_scenarios()} lists them"))
        raise PbnkitError(f"there is no scenario {name!r}; ", hint, argument="scenario")
    path = str(paths[name.lower()])
    return SourceText(Path(path).read_text("utf-8"), path, path)


def scenario_lesson(
    names: Sequence[str], chosen: Chosen = _NONE_CHOSEN, dealer: Seat | None = None
) -> Lesson:
    """One scenario, or several mixed."""
    lessons = {name.lower(): parse_lesson(scenario_source(name), chosen, dealer) for name in names}
    if len(lessons) < len(names):
        raise PbnkitError("give each scenario only once")
    return mixed(lessons) if len(lessons) > 1 else lessons.popitem()[1]


def scenarios(names: Sequence[str]) -> Iterator[Scenario]:
    """These, or else all of them."""
    for name in names or _scenario_paths():
        source = scenario_source(name)
        yield Scenario(name.lower(), _decoded(source).about, source.text)
