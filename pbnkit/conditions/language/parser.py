"""The parser of pbnkit's own condition language."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, floor, lcm

from msgspec import Struct

from pbnkit.conditions import tree
from pbnkit.conditions.condition import (
    DEEPEST_BRACKETS,
    Clause,
    Condition,
    ConditionError,
    Expression,
    Kind,
    Token,
)
from pbnkit.conditions.language.hints import not_a_truth, unexpected, unknown_name
from pbnkit.conditions.language.mistakes import comparison_slip, range_slip
from pbnkit.conditions.language.notations import PATTERNS
from pbnkit.conditions.language.players import Reader, owner_at
from pbnkit.conditions.language.tokens import OWNERS, PlainForm, Tokens
from pbnkit.conditions.names import METHODS, Argument, Name, Takes
from pbnkit.conditions.outcomes import ADVICE, FACTS, Seating
from pbnkit.conditions.tree import Node, Op
from pbnkit.model.calls import Call
from pbnkit.model.cards import STRAINS, SUITS, Strain
from pbnkit.model.seats import Seat

_COMMA, _OR, _AND, _NOT, _COMPARE, _ADD, _TIMES = range(7)
_LEVELS = {",": _COMMA, "or": _OR, "and": _AND, "+": _ADD, "-": _ADD, "*": _TIMES}
_LEVELS |= dict.fromkeys(tree.COMPARISONS, _COMPARE)
_STRAINS = {spelling.lower(): strain for strain in STRAINS for spelling in (strain, strain.symbol)}
_SUIT_WORDS = {suit.word: suit for suit in SUITS}
_MOST_DIGITS = 18
_LONGEST_IN_WORDS = 5_000  # characters; a longer condition is a program's, and phrases are slow to read

_as_fraction = lru_cache(maxsize=256)(Fraction)

Opening = Callable[[Seat, Call], Node]  # whether the seat's hand opens with the call, in a bidding system


class _Phrase(Struct, frozen=True, gc=False):
    """A stretch of the text, read."""

    value: Expression
    start: int
    end: int
    clauses: tuple[_Phrase, ...] = ()  # its parts, where it joins them by `and` or commas
    is_joined: bool = False  # by `with`, which has no agreed rank against `or`
    is_bracketed: bool = False


class Parser:
    """Reads one text. `seat` owns the measures that name none; `source` says where the text came from.

    With a `seating`, the text is about a record, and may name its outcome and its declarer.
    Parsers of many like texts, with the same names and seat, may share a `known`, to read each bracket
    and each comparison once.
    """

    def __init__(
        self,
        text: str,
        names: Mapping[str, Name],
        seat: Seat | None,
        source: str,
        opening: Opening | None = None,
        seating: Seating | None = None,
        known: dict[str, Expression] | None = None,
    ) -> None:
        self._known = known if known is not None and _is_shallow(text) else None
        self._opening, self._seating = opening, seating
        self._tokens = Tokens(text, source, {**OWNERS, **seating.roles} if seating else OWNERS)
        self._names, self._seat = names, seat
        self.facts: set[str] = set()  # that the text names; the tree may have simplified some away
        self._owners = self._usual_owners = (seat,) if seat else tuple[Seat, ...]()
        self._depth = 0
        self._in_words = False
        self._doubts: list[str] = []

    def expression(self) -> Expression:
        return self._either_way(lambda phrase: phrase).value

    def condition(self) -> Condition:
        whole = self._either_way(self._truth)
        owner = f"{self._seat.word}'s " if self._seat else ""
        text = self._tokens.text
        parts = whole.clauses or (whole,)
        clauses = tuple(Clause(part.value.node, owner + text[part.start : part.end]) for part in parts)
        return Condition(clauses, doubts=tuple(self._doubts))

    def _either_way(self, check: Callable[[_Phrase], object]) -> _Phrase:
        """Players' words are tried only where the plain language fails, so they never change its meaning."""
        try:
            check(whole := self._whole())
        except ConditionError:
            if len(self._tokens.text) > _LONGEST_IN_WORDS:
                raise
            self._tokens = Tokens(self._tokens.text, self._tokens.source, self._tokens.owners)
            self._owners, self._depth, self._in_words = self._usual_owners, 0, True
            self._doubts.clear()
            check(whole := self._whole())
        return whole

    def _whole(self) -> _Phrase:
        tokens = self._tokens
        try:
            phrase = self._phrase(_COMMA)
        except OverflowError as fault:
            raise tokens.error(str(fault), tokens.last) from None
        except RecursionError:
            raise tokens.error("the condition is nested too deeply", tokens.last) from None
        if tokens.next.kind != "end":
            raise tokens.error(unexpected(tokens), tokens.next)
        return phrase

    def _phrase(self, loosest: int) -> _Phrase:
        """Everything up to the first operator that binds more loosely than this."""
        tokens, start, owners = self._tokens, self._tokens.next.start, self._owners
        if self._in_words and loosest <= _COMPARE and (said := self._said()):
            left = said
        elif tokens.next.text == "not" and loosest <= _NOT:
            odd = False
            while tokens.skip("not"):
                odd = not odd
            node = self._truth(self._phrase(_COMPARE))
            left = self._since(start, Expression(~node if odd else node, Kind.TRUTH))
        elif loosest <= _COMPARE:
            left = self._once(is_comparison=True)
        else:
            left = self._operand()
        return self._joined_to(left, loosest, start, owners)

    def _sums_compared(self) -> _Phrase:
        start, owners = self._tokens.next.start, self._owners
        return self._joined_to(self._operand(), _COMPARE, start, owners)

    def _joined_to(self, left: _Phrase, loosest: int, start: int, owners: tuple[Seat, ...]) -> _Phrase:
        tokens = self._tokens
        while (level := _LEVELS.get(tokens.next.text, -1)) >= loosest:
            signs, parts = [], [left]
            while _LEVELS.get(tokens.next.text) == level:
                signs.append(tokens.take().text)
                if level == _COMMA and self._seat:
                    self._owners = owners
                parts.append(self._phrase(level + 1))
            clauses = (
                [c for part in parts for c in part.clauses or (part,)] if level in (_COMMA, _AND) else []
            )
            left = _Phrase(self._combine(level, signs, parts), start, tokens.last.end, tuple(clauses))
        return left

    def _said(self) -> _Phrase | None:
        """Players' words, if they come next. The seat of `north has` owns what follows too."""
        tokens, owners = self._tokens, self._owners
        start = place = tokens.next.start
        if named := owner_at(tokens):
            owners, place, is_dotted = named
            self._owners = self._usual_owners if is_dotted else owners
            if not is_dotted:
                tokens.take_to(place)
        said = Reader(tokens, tokens.after(place).start, self._names, owners).read()
        if said is None:
            return None
        plain = Parser("", self._names, self._seat, "", self._opening, self._seating)
        plain.facts = self.facts
        plain._tokens, plain._owners = PlainForm(said.plain, tokens, start, said.end), owners
        value = plain._whole().value
        tokens.take_to(said.end)
        if value.node is tree.FALSE:
            problem = "the system has no such opening" if "opens" in said.plain else "no hand can have this"
            raise tokens.error_at(problem, start, said.end)
        return _Phrase(value, start, said.end, is_joined=said.is_joined)

    def _combine(self, level: int, signs: list[str], parts: list[_Phrase]) -> Expression:
        if level == _OR and len({part.is_joined for part in parts}) > 1:
            problem = "how far does 'or' reach? Use a comma or brackets, as in `8+ hcp, 4 spades or 4 hearts`"
            raise self._tokens.error_at(problem, parts[0].start, parts[-1].end)
        if level == _OR and not self._depth:
            self._note_reach_of_or(parts)
        if level == _COMPARE:
            return Expression(tree.all_of(map(self._compare, signs, parts, parts[1:])), Kind.TRUTH)
        if level < _NOT:
            join = tree.any_of if level == _OR else tree.all_of
            return Expression(join(map(self._truth, parts)), Kind.TRUTH)
        numbers = [self._number(part) for part in parts]
        if level == _TIMES:
            node, scale = tree.TRUE, 1
            for each in numbers:
                node, scale = node * each.node, tree.number(scale * each.scale).low
            return Expression(node, scale=scale)
        scale = lcm(*(each.scale for each in numbers))
        signed = zip([1, *(1 if sign == "+" else -1 for sign in signs)], numbers, strict=True)
        return Expression(
            tree.weighted((s * scale // each.scale, each.node) for s, each in signed), scale=scale
        )

    def _note_reach_of_or(self, parts: list[_Phrase]) -> None:
        """By `8+ hcp and 4 spades or 4 hearts`, a player nearly always means the points to cover both."""
        texts = [" ".join(self._text(part).split()) for part in parts]
        has_and = [bool(part.clauses) and not part.is_bracketed for part in parts]
        if any(has_and) and not all(part.clauses for part in parts):
            read = " or ".join(f"({text})" if each else text for text, each in zip(texts, has_and))
            self._doubts.append(f"this is read as `{read}`; a comma in place of 'and' covers the whole 'or'")

    def _compare(self, sign: str, left: _Phrase, right: _Phrase) -> Node:
        outcome = self._comparison(sign, left, right)
        if slip := comparison_slip(outcome, [(side.value, self._text(side)) for side in (left, right)]):
            raise self._tokens.error_at(slip, left.start, right.end)
        return outcome

    def _comparison(self, sign: str, left: _Phrase, right: _Phrase) -> Node:
        compare, kinds = tree.COMPARISONS[sign], {left.value.kind, right.value.kind}
        if kinds == {Kind.SUIT}:  # spades are number 0 and rank highest, below no trump
            ranks = [tree.lookup(lambda n: 4 if n == 4 else 3 - n, side.value.node) for side in (left, right)]
            return compare(*ranks)
        if kinds == {Kind.PATTERN} and sign in ("==", "!="):
            return compare(left.value.node, right.value.node)
        first, second = self._number(left), self._number(right)
        if first.scale == second.scale == 1:
            return compare(first.node, second.node)
        return compare(first.node * second.scale, second.node * first.scale)

    def _operand(self) -> _Phrase:
        return self._once(is_comparison=False)

    def _once(self, is_comparison: bool) -> _Phrase:
        """The next comparison or operand, which may be known by its text."""
        tokens, known = self._tokens, self._known
        start, end = tokens.next.start, 0
        if known is not None and not self._in_words and self._owners == self._usual_owners:
            end = tokens.end_of_comparison() if is_comparison else tokens.end_of_operand()
        if end and known and (value := known.get(tokens.text[start:end])):
            tokens.take_to(end)
            return _Phrase(value, start, end)
        phrase = self._sums_compared() if is_comparison else self._new_operand()
        if known is not None and phrase.end == end:
            known[tokens.text[start:end]] = phrase.value
        return phrase

    def _new_operand(self) -> _Phrase:
        tokens, start = self._tokens, self._tokens.next.start
        if tokens.next.text == "-":
            sign = 1
            while tokens.skip("-"):
                sign = -sign
            value = self._number(self._operand())
            return self._since(start, Expression(value.node * sign, scale=value.scale))
        if tokens.next.kind == "number":
            return self._since(start, self._number_or_range())
        if tokens.next.text == "(":
            opening, owners = self._opened(), self._owners
            inner = self._phrase(_COMMA)
            self._close(opening, owners)
            return _Phrase(inner.value, start, tokens.last.end, inner.clauses, is_bracketed=True)
        if not _starts_measure(tokens.next):
            raise tokens.error(unexpected(tokens), tokens.next)
        return self._since(start, self._named())

    def _number_or_range(self) -> Expression:
        """`2.5`, or a whole comparison: `4 spades`, `5+ spades`, `15-17 hcp`."""
        tokens = self._tokens
        before, first = tokens.last, tokens.take()
        least = self._fraction(first)
        most: Fraction | None = least
        sign, following = tokens.next, tokens.after(tokens.next.end)
        tight = following.start == sign.end
        in_sum = _LEVELS.get(before.text, 0) >= _COMPARE
        if sign.text == "+" and sign.start == first.end and _starts_measure(following):
            if not (tight and in_sum and before.end == first.start):  # as in hcp>=8+spades
                most = None
                tokens.take()
        elif (
            (sign.text, sign.start, following.kind) == ("-", first.end, "number")
            and tight
            and _starts_measure(tokens.after(following.end))
        ):
            tokens.take()
            most = self._fraction(tokens.take())
            if most < least:
                raise tokens.error_at("a range runs from the lower number up", first.start, tokens.last.end)
        if not _starts_measure(tokens.next):
            return Expression(tree.number(least.numerator), scale=least.denominator)
        numbers, counted = tokens.text[first.start : tokens.last.end], self._operand()
        measure = self._number(counted)
        if most is None and tight and (in_sum or _LEVELS.get(tokens.next.text, 0) >= _COMPARE):
            problem = f"put a space after '{first.text}+' for 'at least', or on both sides of + for a sum"
            raise tokens.error_at(problem, first.start, tokens.last.end)
        if slip := range_slip(least, most, measure, numbers, self._text(counted)):
            raise tokens.error_at(slip, first.start, tokens.last.end)
        high = None if most is None else floor(most * measure.scale)
        return Expression(tree.within(measure.node, ceil(least * measure.scale), high), Kind.TRUTH)

    def _named(self) -> Expression:
        tokens = self._tokens
        word, owners = tokens.take(), self._owners
        if self._seating and word.text in FACTS:
            self.facts.add(word.text)
            return FACTS[word.text].expression
        if word.text in tokens.owners and tokens.skip("."):
            word, owners = tokens.take(), tokens.owners[word.text]
            if word.kind != "word":
                raise tokens.error("a measure belongs after the dot, as in north.hcp", word)
        elif tokens.next.text != "." and (strain := _STRAINS.get(word.text.rstrip("\ufe0e\ufe0f"))):
            return Expression(tree.number(strain.number), Kind.SUIT)
        if word.text == "declares" and owners and self._seating:
            return Expression(tree.number(self._seating.declarer in owners), Kind.TRUTH)
        if word.text == "opens" and owners and isinstance(tokens, PlainForm):
            return Expression(self._opens(word, owners[0]), Kind.TRUTH)
        name = self._names.get(word.text)
        if name is None and word.text not in PATTERNS:
            raise tokens.error(self._unknown(word), word)
        if not owners:
            problem = f"whose {word.text}? Name a seat or a side, as in north.{word.text}"
            if isinstance(tokens, PlainForm):
                problem = f"whose {word.text}? Name a seat or a side first, as in `north has 5 spades`"
            raise tokens.error(problem, word)
        if name is None:
            test = PATTERNS[word.text](tokens)
            nodes, kind, scale = [test(seat) for seat in owners], Kind.TRUTH, 1
        else:
            arguments = self._arguments(name, word, owners)
            owners = owners[:1] if name.of_side else owners
            try:
                nodes, kind, scale = [name.apply(seat, arguments) for seat in owners], name.kind, name.scale
            except ValueError as fault:
                raise tokens.error_at(str(fault), word.start, tokens.last.end) from None
        if len(nodes) == 1:
            return Expression(nodes[0], kind, scale)
        if kind in (Kind.SUIT, Kind.PATTERN):
            raise tokens.error(f"{word.text} is {kind.value}, so it has no sum over a side", word)
        return Expression(tree.total(nodes), scale=scale)

    def _unknown(self, word: Token) -> str:
        if not self._seating:
            return unknown_name(word, self._tokens, [*self._names, *PATTERNS])
        if word.text in FACTS:
            return f"{word.text} belongs to no seat: write it alone"
        return ADVICE.get(word.text) or unknown_name(word, self._tokens, [*self._names, *PATTERNS, *FACTS])

    def _opens(self, word: Token, seat: Seat) -> Node:
        tokens = self._tokens
        if self._opening is None:
            problem = "no bidding system is in use here: describe the hand, as in `15-17 hcp, balanced`"
            raise tokens.error(problem, word)
        return self._opening(seat, Call(tokens.take().text + tokens.take().text))

    def _arguments(self, name: Name, word: Token, owners: tuple[Seat, ...]) -> list[Argument]:
        tokens, slots = self._tokens, name.slots
        arguments: list[Argument] = []
        if tokens.next.text == "(":
            outer, self._owners = self._owners, owners  # north.hcp(longest_suit) is North's longest suit
            opening = self._opened()
            while tokens.next.text != ")" and (not arguments or tokens.skip(",")):
                if len(arguments) >= (len(SUITS) if slots and slots[-1].repeats else len(slots)):
                    raise tokens.error(f"too many arguments: it is written {name.usage}", tokens.next)
                arguments.append(self._argument(slots[min(len(arguments), len(slots) - 1)].takes))
            self._close(opening, outer)
        if missing := name.missing(len(arguments)):
            problem = f"{name.usage} needs its {missing[0].name}: {_wanted(missing[0].takes)}"
            if name.word == "keycards":
                problem = "keycards need a trump suit, as in `3 keycards for spades`"
            raise tokens.error_at(problem, word.start, tokens.last.end)
        return arguments

    def _argument(self, takes: Takes) -> Argument:
        tokens, first = self._tokens, self._tokens.next
        if takes is Takes.METHOD:
            if first.text in METHODS:
                return tokens.take().text
        elif takes is Takes.NUMBER:
            if first.kind == "number" and (value := self._fraction(tokens.take())).denominator == 1:
                return int(value)
        elif first.text in _SUIT_WORDS:
            return _SUIT_WORDS[tokens.take().text]
        elif first.kind == "word" and (suit := self._operand().value).kind is Kind.SUIT:
            if takes is Takes.SUIT and suit.node is FACTS["strain"].expression.node:
                raise tokens.error("no trump is not a suit: write `trumps` here", first)
            if suit.node.op is not Op.NUMBER:
                return suit.node
            if takes is Takes.STRAIN or STRAINS[suit.node.low] is not Strain.NT:
                return STRAINS[suit.node.low]
        raise tokens.error(f"this must be {_wanted(takes)}", first)

    def _opened(self) -> Token:
        tokens, opening = self._tokens, self._tokens.take()
        self._depth += 1
        if self._depth > DEEPEST_BRACKETS:
            raise tokens.error(f"brackets are nested past the limit of {DEEPEST_BRACKETS} levels", opening)
        return opening

    def _close(self, opening: Token, owners: tuple[Seat, ...]) -> None:
        tokens = self._tokens
        self._depth, self._owners = self._depth - 1, owners
        if tokens.next.kind == "end":
            raise tokens.error("this bracket is never closed", opening)
        if not tokens.skip(")"):
            raise tokens.error(unexpected(tokens), tokens.next)

    def _fraction(self, token: Token) -> Fraction:
        if len(token.text) > _MOST_DIGITS:
            raise self._tokens.error(f"a number has at most {_MOST_DIGITS} digits", token)
        return _as_fraction(token.text)

    def _since(self, start: int, value: Expression) -> _Phrase:
        return _Phrase(value, start, self._tokens.last.end)

    def _text(self, phrase: _Phrase) -> str:
        return self._tokens.text[phrase.start : phrase.end]

    def _truth(self, phrase: _Phrase) -> Node:
        if phrase.value.kind is not Kind.TRUTH:
            raise self._error(not_a_truth(self._text(phrase), phrase.value.kind), phrase)
        return phrase.value.node

    def _number(self, phrase: _Phrase) -> Expression:
        if phrase.value.kind is Kind.SUIT:
            problem = "this is a suit, not a number: its length is written spades, or length(S)"
            raise self._error(problem, phrase)
        if phrase.value.kind is Kind.PATTERN:
            raise self._error("a pattern is not a number: test it as in shape(any 5431)", phrase)
        return phrase.value

    def _error(self, problem: str, phrase: _Phrase) -> ConditionError:
        return self._tokens.error_at(problem, phrase.start, phrase.end)


def _is_shallow(text: str) -> bool:
    """A bracket that is known is not read, so it would not count towards the limit."""
    return max(accumulate([1 - piece.count(")") for piece in text.split("(")])) <= DEEPEST_BRACKETS


def _starts_measure(token: Token) -> bool:
    return token.text == "(" or (token.kind == "word" and token.text not in ("and", "or", "not"))


def _wanted(takes: Takes) -> str:
    return {
        Takes.SUIT: "a suit (S, H, D or C)",
        Takes.STRAIN: "a suit or no trump (S, H, D, C or NT)",
        Takes.METHOD: f"a method ({', '.join(METHODS)})",
        Takes.NUMBER: "a whole number",
    }[takes]
