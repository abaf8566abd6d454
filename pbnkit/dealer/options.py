"""The options of `deal`, and those that it shares with `odds` and `simulate`."""

import datetime
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Struct

from pbnkit.conditions.sources import PathName
from pbnkit.model.calls import Moves
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.options import (
    FIRST_BOARD,
    MOST_BOARDS,
    EwSystemOption,
    NsSystemOption,
    Option,
    RotateOption,
    SystemOption,
    VariablesOption,
)

OnRemark = Callable[[str], object]
SHOWING = ("bid", "answers", "lead", "play", "rotate")  # these can be changed for deals that are settled


def _condition(help: str) -> Option:
    return Option(help, "CONDITION", many=True, on_page=True)


WHERE = _condition('A condition on the deal, such as "ns.hcp >= 33".')


class Wanted(Struct, frozen=True, kw_only=True):
    """Which deals are wanted."""

    north: Annotated[Hand | str | None, _condition("What North must hold.")] = None
    east: Annotated[Hand | str | None, _condition("What East must hold.")] = None
    south: Annotated[Hand | str | None, _condition("What South must hold.")] = None
    west: Annotated[Hand | str | None, _condition("What West must hold.")] = None
    where: Annotated[str | Callable[[Deal], object] | None, WHERE] = None
    script: Annotated[PathName | None, Option("Take the condition from this dealer script.", "FILE")] = None
    script_text: str | None = None
    variables: VariablesOption = None
    auction: Annotated[
        Moves | None,
        Option(
            'The calls that the system must make, from the dealer on, such as "1NT Pass 2C". * is any call.',
            "CALLS",
            on_page=True,
        ),
    ] = None
    system: SystemOption = None
    system_text: str | None = None
    ns_system: NsSystemOption = None
    ew_system: EwSystemOption = None
    seed: Annotated[
        str | int | None, Option("The same seed gives the same result again.", "TEXT", on_page=True)
    ] = None
    max_tries: Annotated[
        int | None,
        Option("Give up after N tries. The default is 100 million, or the script's generate.", "N", least=1),
    ] = None
    on_remark: OnRemark = warnings.warn


class _Counted(Wanted, frozen=True):
    """Apart, since only the count may be given without its name."""

    count: Annotated[
        int | None,
        Option(
            "How many boards. The default is 16, or the lesson's or script's own.",
            "N",
            least=0,
            most=MOST_BOARDS,
        ),
    ] = None


class DealOptions(_Counted, frozen=True, kw_only=True):
    show_seed: Annotated[bool, Option("Record the seed even of a set for real play.", recorded=False)] = False
    scenario: Annotated[
        str | Sequence[str] | None,
        Option("Deal a ready scenario. Give several to mix them.", "NAME", many=True),
    ] = None
    lesson: Annotated[PathName | None, Option("Deal the cases in this TOML file.", "FILE")] = None
    lesson_text: str | None = None
    fresh: Annotated[
        bool, Option("If the lesson is a saved set, deal other boards of its kinds.", recorded=False)
    ] = False
    hand_types: Annotated[
        bool, Option("Deal the script's `HandType_` names in equal numbers, or by their `_Share`.")
    ] = False
    case: Annotated[Mapping[str, int] | None, Option("Deal N boards of this case.", "NAME=N", many=True)] = (
        None
    )
    uncontested: Annotated[
        bool, Option("The side that does not open passes to the end of the auction.", on_page=True)
    ] = False
    bid: Annotated[
        bool, Option("Add the system's whole auction, with each call's meaning.", on_page=True)
    ] = False
    makes: Annotated[
        bool, Option("Only boards whose contract makes, double dummy. It needs the solver.", on_page=True)
    ] = False
    vetted: Annotated[
        bool, Option("Only boards with a clear auction and a contract that suits the cards.", on_page=True)
    ] = False
    lead: Annotated[bool, Option("Add the auction, and the opening lead with its reason.", on_page=True)] = (
        False
    )
    play: Annotated[
        bool,
        Option(
            "Add the auction, the lead and a model line to the last card. It needs the solver.", on_page=True
        ),
    ] = False
    answers: Annotated[
        bool, Option("Add the auction so far, and the next call or lead with its reason.", on_page=True)
    ] = False
    drop: Annotated[
        Iterable[int],
        Option("With the same seed, replace this board.", "BOARD", many=True, least=1, most=MOST_BOARDS),
    ] = ()
    note: Annotated[
        Mapping[int, str] | None,
        Option("Add a comment to this board.", "BOARD=TEXT", many=True, recorded=False),
    ] = None
    dealer: Annotated[str | None, Option("N, E, S, W or cycle.", "SEAT", on_page=True)] = None
    vulnerable: Annotated[str | None, Option("None, NS, EW, All or cycle.", "WHO", on_page=True)] = None
    date: Annotated[
        str | datetime.date | None,
        Option("The day of play, such as 2027-03-09, or today.", "DAY", recorded=False),
    ] = None
    first_board: Annotated[int, FIRST_BOARD] = 1
    rotate: RotateOption = None
    # The command has these from its options for all output and all workers.
    title: str | None = None
    double_dummy: bool = False
    jobs: int | None = 1
    scheduler: str | None = None
