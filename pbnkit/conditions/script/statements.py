"""Scripts for Hans van Staveren's `dealer`: their statements, and what a whole script asks for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from pbnkit.conditions import tree
from pbnkit.conditions.condition import Clause, Condition, Token
from pbnkit.conditions.measures import LENGTH, Measure, point_count
from pbnkit.conditions.script.actions import Action, action_is_next, read_actions
from pbnkit.conditions.script.expressions import LEVELS, Expressions
from pbnkit.conditions.script.functions import (
    DEAL_NUMBER,
    LATER_FUNCTIONS,
    Meanings,
    read_seat,
    read_vulnerable,
)
from pbnkit.conditions.script.measures import COUNTS
from pbnkit.conditions.script.tokens import (
    LATER_ACTION_WORDS,
    LATER_STATEMENT_WORDS,
    NUMBER_KINDS,
    SEAT_WORDS,
    SUIT_WORDS,
    ScriptTokens,
)
from pbnkit.conditions.tree import Node
from pbnkit.model.cards import RANKS, Card
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.seats import Seat, Vulnerable

_HOLDING = "a holding, suit first and ranks from the top as in SAT4,"
_MOST_WARNINGS = 3
_LATER_WORDS = {*LATER_STATEMENT_WORDS, *LATER_ACTION_WORDS, *LATER_FUNCTIONS}


class Script(Struct):
    """What a script says. None is for what it leaves unsaid."""

    text: str
    source: str
    condition: Condition = field(default_factory=Condition)
    lengths: tuple[Clause, ...] = ()  # those parts of the condition that are predealt
    actions: tuple[Action, ...] = (Action("printall"),)
    variables: dict[str, Node] = field(default_factory=dict)
    produce: int | None = None
    generate: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None
    title: str | None = None
    seed: str | None = None
    first_board: int = 1
    warnings: list[str] = field(default_factory=list)


class Given(Struct, frozen=True):
    """What DealerV2 takes from outside a script."""

    parameters: Mapping[int, str] = {}  # the texts of $0 to $9
    predeal: Mapping[Seat, str] = {}
    par_vulnerable: Vulnerable = Vulnerable.NONE


_NOTHING = Given()


def parameters_in(variables: Mapping[Any, object] | None) -> dict[int, str]:
    """The texts of $0 to $9, as a caller or a saved set gives them."""
    require_type(variables, Mapping | None, "variables", "a dict, such as {0: 'west'}")
    for number in variables or ():
        if str(number) not in tuple("0123456789"):
            raise PbnkitError(f"the script variables are numbered 0 to 9, not {number!r}")
    return {int(number): str(text) for number, text in (variables or {}).items()}


def parse_script(text: str, source: str = "", given: Given = _NOTHING) -> Script:
    """Raises ConditionError with the line and column of the first fault."""
    usual = Meanings(par_vulnerable=given.par_vulnerable)
    parser = _Parser(text, source, given, usual)
    script = parser.read()
    # A new point count, or a word of DealerV2's, holds for the whole script, even for the lines above it.
    return script if parser.meanings == usual else _Parser(text, source, given, parser.meanings).read()


class _Parser:
    def __init__(self, text: str, source: str, given: Given, meanings: Meanings) -> None:
        self._given, self._counts = given, dict(meanings.counts)
        self._tokens = ScriptTokens(text, source, given.parameters)
        self._script = Script(text, source, dealer=self._tokens.wrapper_dealer)
        self._expressions = Expressions(self._tokens, meanings)
        self._clauses: tuple[Clause, ...] = ()
        self._condition_start: Token | None = None
        self._lengths: list[Clause] = []
        self._predealt = [0, 0, 0, 0]
        for seat, holdings in given.predeal.items():
            cards = ScriptTokens(holdings, f"{seat.word}'s cards")
            self._predeal_holdings(cards, seat)
            cards.of_kind("end", "a comma")

    @property
    def meanings(self) -> Meanings:
        """As they turn out, once the script is read."""
        words = self._tokens.words.difference(self._script.variables)
        return Meanings(self._counts, self._given.par_vulnerable, not words.isdisjoint(_LATER_WORDS))

    def read(self) -> Script:
        tokens, script = self._tokens, self._script
        try:
            while tokens.next.kind != "end":
                self._statement()
        except OverflowError as fault:
            raise tokens.error(str(fault), tokens.last) from None
        except RecursionError:
            raise tokens.error("the expression is nested too deeply", tokens.last) from None
        script.condition = Condition((*self._lengths, *self._clauses), tuple(self._predealt))
        script.lengths = tuple(self._lengths)
        script.variables = {name: phrase.node for name, phrase in self._expressions.variables.items()}
        self._check()
        return script

    def _check(self) -> None:
        script, assumed = self._script, self._given.par_vulnerable
        if self._expressions.functions.assumes_vulnerable and script.vulnerable not in (None, assumed):
            script.warnings.append(
                f"{script.source}: as in DealerV2, `vulnerable` has no effect on par; "
                f"name it in the call, as in par(NS, {script.vulnerable.lower()})"
            )
        draws = (node for node in tree.walk([script.condition.node]) if node.op is tree.Op.RANDOM)
        if self._condition_start and any(draw.args[0].low == DEAL_NUMBER for draw in draws):
            problem = "rnd(0) is the number of the deal, which only an action can use"
            raise self._tokens.error(problem, self._condition_start)

    def _statement(self) -> None:
        tokens, script, first = self._tokens, self._script, self._tokens.next
        if tokens.ahead(1).text == "=":
            self._definition()
        elif tokens.skip("generate"):
            count = tokens.integer(signed=False, decimals=False)
            script.generate = script.generate or count or None
        elif tokens.skip("produce"):
            count = tokens.integer(signed=False, decimals=False)
            script.produce = script.produce or count or None
        elif tokens.skip("dealer"):
            script.dealer = read_seat(tokens)
        elif tokens.skip("vulnerable"):
            script.vulnerable = read_vulnerable(tokens)
        elif tokens.skip("predeal"):
            self._predeal()
        elif tokens.skip("pointcount"):
            self._counts["hcp"] = self._weights()
        elif tokens.skip("altcount"):
            key = f"pt{tokens.integer(decimals=False)}"
            if key not in COUNTS:
                raise tokens.error("the counts that altcount can change are numbered 0 to 9", tokens.last)
            self._counts[key] = self._weights()
        elif tokens.skip("action"):
            script.actions = read_actions(tokens, self._expressions)
        elif action_is_next(tokens, self._expressions):
            raise tokens.error(f"{first.text} belongs in the list after the word action", first)
        elif first.kind == "open_title":  # DealerV2 lets the end of the line close it
            script.title = tokens.take().text.partition('"')[2].rstrip()
        elif self._expressions.later_word(*LATER_STATEMENT_WORDS):
            self._later_statement()
        else:
            self._condition()

    def _later_statement(self) -> None:
        tokens = self._tokens
        match tokens.take().text:
            case "title":
                self._script.title = tokens.of_kind("string", "a title in quotes")[1:-1]
            case "seed":
                number = tokens.integer(decimals=False)
                self._script.seed = str(number) if number else None
            case "startboard":
                self._script.first_board = tokens.integer(signed=False, decimals=False)
                if not self._script.first_board:
                    raise tokens.error("boards are numbered from 1", tokens.last)
            case _:
                read_seat(tokens)  # the opener matters only to `opc`

    def _definition(self) -> None:
        tokens, expressions = self._tokens, self._expressions
        name = tokens.take()
        if name.kind in ("card", "holding", "contract", "shape"):
            raise tokens.error(f"{name.text} reads as a {name.kind}, so it cannot be a variable", name)
        if name.kind != "word" or expressions.is_reserved(name.text):
            raise tokens.error(f"{name.text[:40]!r} cannot be the name of a variable", name)
        if name.text in expressions.variables:
            raise tokens.error(f"{name.text} is already defined; write == to compare", name)
        tokens.take()
        expressions.variables[name.text] = expressions.phrase()

    def _condition(self) -> None:
        tokens, first, warnings = self._tokens, self._tokens.next, self._script.warnings
        tokens.skip("condition")
        self._clauses = self._expressions.clauses(self._expressions.phrase())
        if self._condition_start and len(warnings) < _MOST_WARNINGS:
            warnings.append(
                f"{tokens.source}, line {tokens.line(first)}: this condition replaces the one on line "
                f"{tokens.line(self._condition_start)}; join them with 'and' if both must hold"
            )
        self._condition_start = first

    def _weights(self) -> Measure:
        tokens, weights = self._tokens, []
        while tokens.next.kind in NUMBER_KINDS or tokens.next.text == "-":
            weights.append(tree.wrap(tokens.integer()))
            if len(weights) > len(RANKS):
                raise tokens.error("there are only 13 ranks to give points to", tokens.last)
        return point_count(dict(zip(reversed(RANKS), weights)))

    def _predeal(self) -> None:
        tokens = self._tokens
        while True:
            if self._length_is_next():
                self._predeal_length()
            else:
                seat = read_seat(tokens)
                self._predeal_holdings(tokens, seat, replaced=seat in self._given.predeal)
            if tokens.next.text not in SEAT_WORDS and not self._length_is_next():
                return

    def _predeal_holdings(self, tokens: ScriptTokens, seat: Seat, replaced: bool = False) -> None:
        while True:
            holding = tokens.of_kind("holding", _HOLDING)
            if not replaced:
                self._predeal_holding(tokens, seat, holding)
            if not tokens.skip(","):
                return

    def _predeal_holding(self, tokens: ScriptTokens, seat: Seat, holding: str) -> None:
        suit, *ranks = list(holding)
        for card in (Card(suit + rank) for rank in ranks):
            if any(hand & card.bit for hand in self._predealt):
                raise tokens.error(f"the {card.pretty} is predealt twice", tokens.last)
            self._predealt[seat.number] |= card.bit
        if self._predealt[seat.number].bit_count() > 13:
            raise tokens.error(f"{seat.word} is predealt more than 13 cards", tokens.last)

    def _length_is_next(self) -> bool:
        """Whether `spades(north) == 7` follows, and is not the start of a longer condition."""
        suit, _, _, _, sign, number, following = map(self._tokens.ahead, range(7))
        ends = following.text not in LEVELS and following.text != "?"
        return suit.text in SUIT_WORDS and sign.text == "==" and number.kind == "number" and ends

    def _predeal_length(self) -> None:
        tokens = self._tokens
        suit = SUIT_WORDS[tokens.take().text]
        tokens.expect("(")
        seat = read_seat(tokens)
        tokens.expect(")")
        tokens.expect("==")
        length = tokens.integer()
        text = f"predeal {suit.word}({seat.word.lower()}) == {length}"
        self._lengths.append(Clause(tree.equal(tree.held(seat, LENGTH, suit), length), text))
