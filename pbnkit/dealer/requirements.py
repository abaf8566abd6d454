"""What a user requires of the deals: the conditions and script that `deal` and `odds` both take."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import MAX_TRIES, Condition
from pbnkit.conditions.sources import PathName, SourceText, source_text
from pbnkit.dealer.options import Wanted
from pbnkit.model.calls import moves_text
from pbnkit.model.deal import Hand
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.message import naming
from pbnkit.model.options import refuse_empty_seed
from pbnkit.model.seats import SEAT_WORDS

if TYPE_CHECKING:
    from pbnkit.conditions.script.statements import Script
    from pbnkit.conditions.tree import Node
    from pbnkit.model.calls import Call
    from pbnkit.model.seats import Seat
    from pbnkit.systems.auctions import Start
    from pbnkit.systems.sides import Systems


class Requirements(Struct, frozen=True, dict=True):
    """What is `wanted`, with its files read. The properties fill in what the script says."""

    wanted: Wanted
    script_source: SourceText | None = None
    system_source: SourceText | None = None
    ns_source: SourceText | None = None
    ew_source: SourceText | None = None

    @classmethod
    def of(cls, wanted: Wanted) -> Requirements:
        """Reads the script and the system, and passes on the script's warnings."""
        for seat in SEAT_WORDS:
            require_type(
                getattr(wanted, seat), Hand | str | None, "a seat", "one condition as text, or a Hand"
            )
        if not callable(wanted.where):
            require_type(
                wanted.where, str | None, "where", "one condition as text, with commas between its parts"
            )
        refuse_empty_seed(wanted.seed)
        if wanted.auction is not None:
            wanted = replace(
                wanted, auction=moves_text(wanted.auction)
            )  # an iterator gives its calls only once
        required = cls(
            wanted,
            source_text("script", wanted.script, wanted.script_text),
            _system_source(wanted.system, wanted.system_text),
            _system_source(wanted.ns_system),
            _system_source(wanted.ew_system),
        )
        for warning in required.script.warnings if required.script else ():
            wanted.on_remark(warning)
        return required

    @property
    def auction(self) -> str | None:
        return self.texts.get("auction")

    @property
    def texts(self) -> dict[str, str]:
        """Each condition that was given as text or as a hand, by the name of its option."""
        given = {name: getattr(self.wanted, name) for name in (*SEAT_WORDS, "where", "auction")}
        return {name: str(each) for name, each in given.items() if isinstance(each, str | Hand)}

    @cached_property
    def script(self) -> Script | None:
        if self.script_source is None:
            if self.wanted.variables:
                raise PbnkitError(naming("{variables} goes with {script}"))
            return None
        from pbnkit.conditions.script.statements import Given, parameters_in, parse_script

        given = Given(parameters_in(self.wanted.variables))
        return parse_script(self.script_source.text, self.script_source.name, given)

    @property
    def system_sources(self) -> dict[str, SourceText]:
        """Those that were given, by the name of the option."""
        given = {"system": self.system_source, "ns_system": self.ns_source, "ew_system": self.ew_source}
        return {name: source for name, source in given.items() if source}

    @cached_property
    def system(self) -> Systems:
        from pbnkit.systems.sides import systems_in

        return systems_in(self.system_source, self.ns_source, self.ew_source)

    @property
    def needs_system(self) -> bool:
        """Whether there is an auction, or a condition such as `opens 1NT`."""
        return self.auction is not None or bool(self._typed[1])

    def opening(self, seat: Seat, call: Call) -> Node:
        from pbnkit.systems.openings import opening

        return opening(seat, call, self.system)

    @cached_property
    def start(self) -> Start | None:
        if self.auction is None:
            return None
        from pbnkit.systems.auctions import read_start

        return read_start(self.system, self.auction)

    @cached_property
    def condition(self) -> Condition:
        """All but the auction, whose meaning depends on the board."""
        typed = self._typed[0]
        if self.auction is not None:
            from pbnkit.systems.auctions import doubts_about

            typed &= Condition(doubts=doubts_about(self.auction))
        return typed & self.script.condition if self.script else typed

    @cached_property
    def _typed(self) -> tuple[Condition, list[Call]]:
        """The condition in the texts, and the opening bids that it asks about."""
        openings: list[Call] = []
        if not self.texts:
            return Condition(), openings
        from pbnkit.systems.vocabulary import table_condition

        def opening(seat: Seat, call: Call) -> Node:
            openings.append(call)
            return self.opening(seat, call)

        return table_condition(self.texts, opening=opening), openings

    @property
    def seed(self) -> str | None:
        if self.wanted.seed is not None:
            return str(self.wanted.seed)
        return self.script.seed if self.script else None

    @property
    def max_tries(self) -> int:
        in_script = self.script.generate if self.script else None
        return self.wanted.max_tries or in_script or MAX_TRIES


def _system_source(system: PathName | None, text: str | None = None) -> SourceText | None:
    if system is None and text is None:
        return None
    from pbnkit.systems.system_files import parse_system
    from pbnkit.systems.system_names import system_source

    source = system_source(system, text)
    assert source
    parse_system(source)  # a faulty file is refused even if no call is asked of it
    return source
