"""The names that a condition can use: how one is defined, and how it is applied to its arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property, lru_cache
from inspect import Parameter, signature
from typing import Literal, TypeVar, get_args

from msgspec import Struct

from pbnkit.conditions.condition import Kind
from pbnkit.conditions.tree import Node, any_of, choose, equal
from pbnkit.model.cards import STRAINS, SUITS, Strain
from pbnkit.model.seats import Seat

Suit = Strain  # as a parameter's type: no trump is refused
Method = Literal["long_123", "long_12", "short_531", "short_321", "none"]
METHODS: tuple[Method, ...] = get_args(Method)

Argument = Strain | Node | int | str  # a node is a suit that depends on the cards
_Rule = TypeVar("_Rule", bound=Callable[..., Node])


class Takes(Enum):
    """What a parameter takes, by the name of its type in the rule's signature."""

    SUIT = "Suit"
    STRAIN = "Strain"
    METHOD = "Method"
    NUMBER = "int"


class Slot(Struct, frozen=True):
    """One parameter of a name."""

    name: str
    takes: Takes
    optional: bool
    repeats: bool


class Name(Struct, frozen=True, dict=True):
    """A measure or criterion. Its rule takes a seat, then the arguments written in the condition."""

    rule: Callable[..., Node]
    group: str
    page: str
    meaning: str
    kind: Kind
    scale: int
    of_side: bool = False  # it counts partner's cards too, so a side has it only once

    @property
    def word(self) -> str:
        return self.rule.__name__

    @cached_property
    def slots(self) -> list[Slot]:
        slots = []
        for each in list(signature(self.rule).parameters.values())[1:]:
            repeats = each.kind is Parameter.VAR_POSITIONAL
            takes = Takes(each.annotation.removesuffix(" | None"))
            slots.append(Slot(each.name, takes, repeats or each.default is not Parameter.empty, repeats))
        return slots

    @property
    def usage(self) -> str:
        """As it is written, such as `reply_suit(o, s)`."""
        names = [f"{slot.name}..." if slot.repeats else slot.name for slot in self.slots]
        return f"{self.word}({', '.join(names)})" if names else self.word

    def mentions(self, word: str) -> bool:
        text = f"{self.word} {self.group} {self.meaning}".lower().replace("-", "_").replace(" ", "_")
        return word.lower().replace("honor", "honour").replace("-", "_").replace(" ", "_") in text

    def missing(self, given: int) -> list[Slot]:
        """The parameters after so many that cannot be left out."""
        needed = [slot for slot in self.slots[given:] if not slot.optional]
        return [s for s in needed if self.kind is not Kind.TRUTH or s.takes not in (Takes.SUIT, Takes.STRAIN)]

    def apply(self, seat: Seat, arguments: Sequence[Argument] = ()) -> Node:
        """The name's value for a seat. A criterion whose suit is left out holds if it does for some suit."""
        for index, argument in enumerate(arguments):
            if isinstance(argument, Node):
                before, after = arguments[:index], arguments[index + 1 :]
                takes_no_trump = self.slots[min(index, len(self.slots) - 1)].takes is Takes.STRAIN
                suits = STRAINS[: argument.high + 1] if takes_no_trump else SUITS
                node, *others = (self.apply(seat, [*before, suit, *after]) for suit in suits)
                for suit, other in enumerate(others, 1):
                    node = choose(equal(argument, suit), other, node)
                return node
        if left_out := [slot for slot in self.slots[len(arguments) :] if not slot.optional]:
            choices = STRAINS if left_out[0].takes is Takes.STRAIN else SUITS
            return any_of(self.apply(seat, [*arguments, choice]) for choice in choices)
        return _applied(self.rule, seat, *arguments)


@lru_cache(maxsize=1024, typed=True)
def _applied(rule: Callable[..., Node], seat: Seat, *arguments: Argument) -> Node:
    """A system's rules use the same few names many times, and some take a table to build."""
    return rule(seat, *arguments)


class Group:
    """Names under one heading. Its decorators enter a rule, which stays an ordinary function."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.names: list[Name] = []

    def measure(
        self, page: str, meaning: str, kind: Kind = Kind.NUMBER, scale: int = 1, *, of_side: bool = False
    ) -> Callable[[_Rule], _Rule]:
        def enter(rule: _Rule) -> _Rule:
            self.names.append(Name(rule, self.heading, page, meaning, kind, scale, of_side))
            return rule

        return enter

    def criterion(self, page: str, meaning: str) -> Callable[[_Rule], _Rule]:
        return self.measure(page, meaning, Kind.TRUTH)


class Words:
    """Names that are made from a table, and not each by its own function. One of at `most` 1 is a truth."""

    def __init__(self, heading: str) -> None:
        self._heading = heading
        self.names: dict[str, Name] = {}

    def plain(self, word: str, most: int, rule: Callable[..., Node]) -> None:
        rule.__name__ = word
        self.names[word] = Name(rule, self._heading, "", "", Kind.TRUTH if most == 1 else Kind.NUMBER, 1)

    def of_strain(self, word: str, most: int, node: Callable[[Strain], Node], takes: str) -> None:
        def rule(hand: Seat, s: Strain) -> Node:
            return node(s)

        rule.__annotations__["s"] = takes
        self.plain(word, most, rule)
