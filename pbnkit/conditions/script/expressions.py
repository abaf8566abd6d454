"""The expressions of `dealer` scripts, read into the same tree as pbnkit's own conditions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pbnkit.conditions import tree
from pbnkit.conditions.condition import DEEPEST_BRACKETS, Clause, ConditionError, Token
from pbnkit.conditions.script.functions import LATER_FUNCTIONS, Functions, Meanings
from pbnkit.conditions.script.tokens import KEYWORDS, NUMBER_KINDS, SEAT_WORDS, ScriptTokens
from pbnkit.conditions.shapes import has_shape
from pbnkit.conditions.tree import CHANCE, Node
from pbnkit.model.wording import nearest, shortened

_OR, _AND = 0, 1
_BY_LEVEL = ("or ||", "and &&", "== !=", "< <= > >=", "+ -", "* / %")
LEVELS = {sign: level for level, signs in enumerate(_BY_LEVEL) for sign in signs.split()}
_OPERATIONS: dict[str, Callable[[Node, Node], Node]] = {
    **tree.COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": tree.quotient,
    "%": tree.remainder,
}
_REFUSED = {
    "opc": "opc is not supported: it needs a program that comes with DealerV2",
    "usereval": "usereval is not supported: it needs DealerV2's evaluation server",
    "Import": "BBOalert's Import is not supported: paste the imported text in its place",
}
_MOST_CLAUSES = 64  # of one variable; more would make a chain of variables quadratic
_LONGEST_CLAUSE = 80
_MOST_REDRAWN = 200_000  # each mention copies a variable's draws, so they can double line by line


class Term(NamedTuple):
    """A stretch of the script, read."""

    node: Node
    start: int
    end: int
    parts: tuple[Term, ...] = ()  # where it joins them by `and`


class Expressions:
    """Reads expressions, and keeps the variables defined so far."""

    def __init__(self, tokens: ScriptTokens, meanings: Meanings) -> None:
        self._tokens = tokens
        self.functions = Functions(tokens, meanings, self.value)
        self.variables: dict[str, Term] = {}
        self._depth = 0
        self._redrawn = 0

    def is_reserved(self, word: str) -> bool:
        return word in KEYWORDS or (word in self.functions.readers and word not in LATER_FUNCTIONS)

    def later_word(self, *words: str) -> bool:
        """Whether one of these words of DealerV2's is next, and not a variable of the same name."""
        word = self._tokens.next.text
        return word in words and word not in self.variables and self._tokens.ahead(1).text != "="

    def value(self) -> Node:
        return self.phrase().node

    def phrase(self) -> Term:
        tokens = self._tokens
        if self._depth > DEEPEST_BRACKETS:
            problem = f"brackets are nested past the limit of {DEEPEST_BRACKETS} levels"
            raise tokens.error(problem, tokens.last)
        self._depth += 1
        start, choices = tokens.next.start, []
        last = self._operations(_OR)
        while tokens.skip("?"):
            choices.append((last.node, self.value()))
            tokens.expect(":")
            last = self._operations(_OR)
        for test, yes in reversed(choices):
            last = self._since(start, tree.choose(test, yes, last.node))
        self._depth -= 1
        return last

    def clauses(self, phrase: Term) -> tuple[Clause, ...]:
        """The parts of a condition, each with its own words."""
        clauses = []
        for part in phrase.parts or (phrase,):
            text = " ".join(self._tokens.text[part.start : part.end].split())
            clauses.append(Clause(tree.truth(part.node), shortened(text, _LONGEST_CLAUSE)))
        return tuple(clauses)

    def _operations(self, loosest: int) -> Term:
        """Everything up to the first operator that binds more loosely than this."""
        tokens, start = self._tokens, self._tokens.next.start
        left = self._term()
        while (level := LEVELS.get(tokens.next.text, -1)) >= loosest:
            if level > _AND:
                sign, right = tokens.take(), self._operations(level + 1).node
                if sign.text in "/%" and right is tree.FALSE:
                    raise tokens.error("this divides by zero", sign)
                left = self._since(start, tree.in_32_bits(_OPERATIONS[sign.text](left.node, right)))
                continue
            joined = [left]
            while tokens.skip(*_BY_LEVEL[level].split()):
                joined.append(self._operations(level + 1))
            join = tree.all_of if level == _AND else tree.any_of
            left = self._since(start, join(each.node for each in joined))
            if level == _AND:
                left = left._replace(parts=tuple(part for each in joined for part in each.parts or (each,)))
        return left

    def _term(self) -> Term:
        tokens, start = self._tokens, self._tokens.next.start
        denials = 0
        while tokens.skip("not", "!"):
            denials += 1
        phrase = self._operand()
        if not denials:
            return phrase
        return self._since(start, tree.negation(phrase.node) if denials % 2 else tree.truth(phrase.node))

    def _operand(self) -> Term:
        tokens, first = self._tokens, self._tokens.next
        if tokens.ahead(first.text == "-").kind in NUMBER_KINDS:
            return self._since(first.start, tree.in_32_bits(tokens.integer()))
        if tokens.skip("("):
            inner = self.phrase()
            tokens.expect(")")
            return inner._replace(start=first.start, end=tokens.last.end)
        if first.text in self.variables:
            return self._mention(tokens.take())
        if first.text == "shape" and tokens.ahead(1).kind == "braces":
            tokens.take()
            return self._since(first.start, self._shape_list(tokens.take()))
        if first.text in self.functions.readers:
            tokens.take()
            tokens.expect("(")
            node = self.functions.readers[first.text]()
            tokens.expect(")")
            return self._since(first.start, node)
        raise self._no_operand(first)

    def _shape_list(self, braces: Token) -> Node:
        from pbnkit.conditions.script.shape_lists import listed_shapes

        seat, _, patterns = braces.text[1:-1].partition(",")
        if seat.strip() not in SEAT_WORDS:
            raise self._tokens.error("the list starts with a seat, as in shape{north, 5M(332)}", braces)
        try:
            return has_shape(SEAT_WORDS[seat.strip()], listed_shapes(patterns, _formula))
        except ConditionError as fault:
            raise self._tokens.error(f"in the limit after a colon, {fault.problem}", braces) from None
        except ValueError as fault:
            raise self._tokens.error(str(fault), braces) from None

    def _mention(self, name: Token) -> Term:
        node, _, _, parts = self.variables[name.text]
        if node.needs & CHANCE:
            self._redrawn += len(tree.walk([node], stop=lambda each: not each.needs & CHANCE))
            if self._redrawn > _MOST_REDRAWN:
                raise self._tokens.error("variables that hold rnd() are mentioned too many times", name)
            return self._since(name.start, tree.redrawn(node))
        return Term(node, name.start, name.end, parts if len(parts) <= _MOST_CLAUSES else ())

    def _no_operand(self, token: Token) -> ConditionError:
        tokens, word = self._tokens, token.text
        if word == "-":
            return tokens.error("a minus sign can lead only a number: write 0 - in its place", token)
        if word == "=":
            return tokens.error("write == to compare; = names a variable", token)
        if word in _REFUSED:
            return tokens.error(_REFUSED[word], token)
        if token.kind != "word" or word in LEVELS or word in KEYWORDS:
            return tokens.missing("a value")
        known = [*self.variables, *self.functions.readers, *KEYWORDS, *LEVELS]
        guess = word.lower() if word.lower() in known else nearest(word, known)
        advice = f"did you mean {guess}?" if guess else "a variable must be defined before it is used"
        return tokens.error(f"unknown word '{word[:40]}'; {advice}", token)

    def _since(self, start: int, node: Node) -> Term:
        return Term(node, start, self._tokens.last.end)


def _formula(text: str, variables: Mapping[str, Node]) -> Node:
    tokens = ScriptTokens(text, "")
    expressions = Expressions(tokens, Meanings())
    expressions.variables = {name: Term(node, 0, 0) for name, node in variables.items()}
    node = expressions.value()
    tokens.of_kind("end", "an operator")
    return node
