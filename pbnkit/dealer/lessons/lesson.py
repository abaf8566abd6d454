"""Lessons: the kinds of deal that a set is made of, and how many of each."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import Clause, Condition
from pbnkit.conditions.tree import Node, Op, truth
from pbnkit.conditions.turning import turned
from pbnkit.model.calls import Call
from pbnkit.model.errors import PbnkitError
from pbnkit.model.seats import Seat, Vulnerable

if TYPE_CHECKING:
    from pbnkit.conditions.script.statements import Script
    from pbnkit.dealer.lessons.answers import BookQuestion
    from pbnkit.dealer.lessons.plays import PlayQuestion
    from pbnkit.dealer.lessons.themed import ThemeQuestion
    from pbnkit.systems.auctions import Start
    from pbnkit.systems.sides import Systems

_HAND_TYPE, _SHARE = "HandType_", "_Share"


class Case(Struct, frozen=True):
    name: str = ""
    condition: Condition = Condition()
    count: int = 16
    question: BookQuestion | None = None  # the auction that the book must bid with these hands
    start: Start | None = None  # the calls with which a system must begin
    bidder: Systems | None = None  # adds its whole auction to the boards
    player: Systems | None = None  # adds its lead, or its model line
    play: PlayQuestion | ThemeQuestion | None = None
    dealer: Seat | None = None  # the one that its lesson's conditions and calls are written for
    system: Systems | None = None  # the one that its lesson names
    calls: tuple[Call, ...] = ()  # the teacher's own, which no deal need fit
    ask: int | None = None  # the call that a system answers for, counted from 0
    uncontested: bool = False  # the system of `start` must bid for one side only, to the end
    makes: bool = False  # its contract must, double dummy
    vetted: bool = False  # a teacher must have no objection to its bidding
    notes: tuple[str, ...] = ()

    @property
    def words(self) -> str:
        return f"the case {self.name!r}" if self.name else "the condition"

    @property
    def needs_contract(self) -> bool:
        return self.makes or self.vetted

    @property
    def has_theme(self) -> bool:
        return hasattr(self.play, "theme")

    @property
    def theme_suits(self) -> tuple[Node, ...]:
        return getattr(self.play, "suits", ())

    def for_dealer(self, dealer: Seat | None) -> Case:
        """Its bidding and play once the hands are turned to this dealer. The condition is met before that."""
        if not (turns := self.turns_to(dealer)):
            return self
        start, bidder, player, system = self.start, self.bidder, self.player, self.system
        return replace(
            self,
            play=self.play and self.play.turned(turns),
            start=start and start.turned(turns),
            bidder=bidder and bidder.turned(turns),
            player=player and player.turned(turns),
            system=system and system.turned(turns),
        )

    def turns_to(self, dealer: Seat | None) -> int:
        """How far its hands move, so that this seat deals."""
        return (dealer.number - self.dealer.number) % 4 if dealer and self.dealer else 0


class Lesson(Struct, frozen=True):
    cases: tuple[Case, ...] = (Case(),)
    title: str | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None
    text: str = ""  # of its file, so that the output can record it
    date: str | None = None  # of the session that it is dealt for
    paths: tuple[str, ...] = ()  # of the systems that it reads
    dealer_by_case: bool = False  # in a mix of lessons whose dealers differ
    vulnerable_turns: bool = True  # with the hands, being the lesson's own

    @property
    def count(self) -> int:
        return sum(case.count for case in self.cases)

    def meeting(self, condition: Condition, dealer: Seat | None = None) -> Lesson:
        """With this asked of every case as well, once its hands are turned to `dealer`."""
        cases = (
            replace(case, condition=turned(condition, -case.turns_to(dealer)) & case.condition)
            for case in self.cases
        )
        return replace(self, cases=tuple(cases))

    def with_counts(self, counts: Mapping[str, int]) -> Lesson:
        """Only the cases that are named, in these numbers."""
        cases = {case.name.lower(): case for case in self.cases if case.name}
        if len({name.lower() for name in counts}) < len(counts) or min(counts.values()) < 0:
            raise PbnkitError("give each case only once, and no count below 0")
        for name in counts:
            if name.lower() not in cases:
                names = ", ".join(case.name for case in cases.values())
                raise PbnkitError(
                    f"there is no case {name!r}", names and f"; the cases are: {names}", argument="case"
                )
        chosen = tuple(replace(cases[name.lower()], count=count) for name, count in counts.items() if count)
        if not chosen:
            raise PbnkitError("every case has a count of 0")
        return replace(self, cases=chosen)


def mixed(lessons: Mapping[str, Lesson]) -> Lesson:
    """All their cases, each with its lesson's name before its own."""
    cases = tuple(
        replace(case, name=f"{name}: {case.name}" if case.name else name)
        for name, lesson in lessons.items()
        for case in lesson.cases
    )
    dealer, *other_dealers = {lesson.dealer for lesson in lessons.values()}
    vulnerable, *others = {lesson.vulnerable for lesson in lessons.values()}
    return Lesson(
        cases,
        "; ".join(lesson.title or name for name, lesson in lessons.items()),
        None if other_dealers else dealer,
        None if others else vulnerable,
        dealer_by_case=bool(other_dealers),
    )


def hand_types(script: Script) -> tuple[Case, ...]:
    """A case for each `HandType_` name, whose count is its `_Share`, or else 1."""
    cases = []
    for name, node in script.variables.items():
        if name.startswith(_HAND_TYPE) and not name.lower().endswith(_SHARE.lower()):
            shares = [
                held for key, held in script.variables.items() if key.lower() == (name + _SHARE).lower()
            ]
            if shares and (shares[0].op is not Op.NUMBER or shares[0].low < 0):
                raise PbnkitError(f"{script.source}: {name}{_SHARE} must be a plain number")
            count = shares[0].low if shares else 1
            cases.append(Case(name.removeprefix(_HAND_TYPE), Condition((Clause(truth(node), name),)), count))
    if not any(case.count for case in cases):
        raise PbnkitError(
            f"{script.source} names no hand types; define them as in {_HAND_TYPE}Weak = hcp(south) < 6"
        )
    return tuple(cases)


def shared_out(total: int, weights: list[int]) -> list[int]:
    """Whole numbers in these proportions. What is left over goes to the largest remainders."""
    whole = sum(weights)
    counts = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda place: -(total * weights[place] % whole))
    for place in by_remainder[: total - sum(counts)]:
        counts[place] += 1
    return counts
