"""The `action` statement of a `dealer` script: what to print, average or count."""

from __future__ import annotations

from msgspec import Struct

from pbnkit.conditions.script.expressions import Expressions
from pbnkit.conditions.script.functions import (
    read_contract,
    read_if_vulnerable,
    read_seat,
    read_side,
    read_vulnerable,
)
from pbnkit.conditions.script.tokens import (
    ACTION_WORDS,
    KEYWORDS,
    LATER_ACTION_WORDS,
    SEAT_WORDS,
    SIDE_WORDS,
    ScriptTokens,
)
from pbnkit.conditions.tree import Node, double_dummy_tricks
from pbnkit.model.calls import Contract
from pbnkit.model.cards import SUITS, Strain
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.solver.library import require_solver

# In a report: a value, a text, some hands, or the par contracts at a vulnerability.
Column = Node | str | tuple[Seat, ...] | Vulnerable

_MOST_CELLS = 1_000_000


class Action(Struct, frozen=True):
    """One action, by its word. The other fields hold whatever that action takes."""

    name: str
    values: tuple[Node, ...] = ()
    label: str | None = None
    ranges: tuple[range, ...] = ()  # of a table: where each row starts, and then each column
    seats: tuple[Seat, ...] = ()  # whose hands are printed, or who declares
    texts: tuple[str, ...] = ()  # of `printes`: before, between and after the values
    columns: tuple[Column, ...] = ()  # of `csvrpt` and `printrpt`
    contract: Contract | None = None  # of `evalcontract`
    vulnerable: bool = False


def action_is_next(tokens: ScriptTokens, expressions: Expressions) -> bool:
    return tokens.next.text in ACTION_WORDS or expressions.later_word(*LATER_ACTION_WORDS)


def read_actions(tokens: ScriptTokens, expressions: Expressions) -> tuple[Action, ...]:
    """The list may be empty, and may end in a comma."""
    actions = []
    while action_is_next(tokens, expressions):
        actions.append(_action(tokens, expressions))
        if not tokens.skip(","):
            if action_is_next(tokens, expressions):
                raise tokens.error("a comma is missing before this action", tokens.next)
            break
    return tuple(actions)


def _action(tokens: ScriptTokens, expressions: Expressions) -> Action:
    word = tokens.take()
    match word.text:
        case "evalcontract":
            return _evalcontract(tokens)
        case "csvrpt" | "printrpt":
            return _report(word.text, tokens, expressions)
        case "printns":
            return Action("printside", seats=SIDE_WORDS["NS"])
        case "printside" | "export":
            tokens.expect("(")
            alone = word.text == "export" and tokens.next.text in SEAT_WORDS
            hands = (read_seat(tokens),) if alone else read_side(tokens)
            tokens.expect(")")
            return Action(word.text, seats=hands)
        case "average":
            return Action(word.text, label=_label(tokens), values=(expressions.value(),))
        case "frequency" | "bktfreq":
            return _frequency(word.text, tokens, expressions)
        case "printes":
            return _printes(tokens, expressions)
        case "print":
            tokens.expect("(")
            seats = {read_seat(tokens)}
            while tokens.skip(","):
                seats.add(read_seat(tokens))
            tokens.expect(")")
            return Action(word.text, seats=tuple(sorted(seats, key=lambda seat: seat.number)))
        case "printoneline" | "printcompact":
            if tokens.skip("("):
                value = expressions.value()
                tokens.expect(")")
                return Action(word.text, (value,))
            following = tokens.next
            starts_value = following.kind in ("word", "number") and following.text not in KEYWORDS
            on_this_line = "\n" not in tokens.text[word.end : following.start]
            if starts_value and on_this_line and tokens.ahead(1).text != "=":
                raise tokens.error(f"put brackets round the value, as in {word.text}(hcp(north))", following)
    return Action(word.text)


def _label(tokens: ScriptTokens) -> str | None:
    return tokens.take().text[1:-1] if tokens.next.kind == "string" else None


def _frequency(name: str, tokens: ScriptTokens, expressions: Expressions) -> Action:
    label, cells = _label(tokens), 1
    values: list[Node] = []
    ranges: list[range] = []
    tokens.expect("(")
    while not values or (len(values) == 1 and tokens.skip(",")):
        values.append(expressions.value())
        tokens.expect(",")
        least = tokens.integer()
        tokens.expect(",")
        most, width = tokens.integer(), 1
        if name == "bktfreq":
            tokens.expect(",")
            if (width := tokens.integer()) < 1:
                raise tokens.error("a bucket's width is more than 0", tokens.last)
        ranges.append(range(least, most + 1, width))
        if not ranges[-1]:
            raise tokens.error("a range runs from the lower number up", tokens.last)
        cells *= len(ranges[-1])
        if cells > _MOST_CELLS:
            raise tokens.error(f"a frequency table holds at most {_MOST_CELLS:,} numbers", tokens.last)
    tokens.expect(")")
    return Action(name, tuple(values), label, tuple(ranges))


def _printes(tokens: ScriptTokens, expressions: Expressions) -> Action:
    texts, values = [""], []
    tokens.expect("(")
    while True:
        if tokens.skip("\\n"):
            texts[-1] += "\n"
        elif (text := _label(tokens)) is not None:
            texts[-1] += text
        else:
            values.append(expressions.value())
            texts.append("")
        if not tokens.skip(","):
            tokens.expect(")")
            return Action("printes", tuple(values), texts=tuple(texts))


def _evalcontract(tokens: ScriptTokens) -> Action:
    if not tokens.skip("("):
        raise tokens.error("name the side and contract, as in evalcontract(NS, x4S, nv)", tokens.last)
    require_solver("evalcontract")
    declarer = read_side(tokens)[1]
    tokens.expect(",")
    contract = read_contract(tokens)
    tokens.expect(",")
    vulnerable = read_if_vulnerable(tokens)
    tokens.expect(")")
    assert contract.strain
    tricks = double_dummy_tricks(declarer, contract.strain)
    return Action(
        "evalcontract", (tricks,), None, (range(14),), (declarer,), contract=contract, vulnerable=vulnerable
    )


def _report(name: str, tokens: ScriptTokens, expressions: Expressions) -> Action:
    tokens.expect("(")
    columns = _columns(tokens, expressions)
    while tokens.skip(","):
        columns += _columns(tokens, expressions)
    tokens.expect(")")
    return Action(name, tuple(each for each in columns if isinstance(each, Node)), columns=tuple(columns))


def _columns(tokens: ScriptTokens, expressions: Expressions) -> list[Column]:
    """One item of a report."""
    if tokens.skip("\\n"):
        return ["\n"]
    if (text := _label(tokens)) is not None:
        return [text]
    if seats := _hands(tokens, expressions):
        return [seats]
    if not expressions.later_word("trix", "parcontract"):
        return [expressions.value()]
    require_solver(word := tokens.take().text)
    if word == "trix":
        tokens.expect("(")
        if not (seats := _hands(tokens, expressions)):
            raise tokens.missing("a seat or the word deal")
        tokens.expect(")")
        return [double_dummy_tricks(s, strain) for s in seats for strain in (*SUITS[::-1], Strain.NT)]
    if not tokens.skip("(") or tokens.skip(")"):
        return [expressions.functions.par_vulnerable()]
    vulnerable = read_vulnerable(tokens)
    tokens.expect(")")
    return [vulnerable]


def _hands(tokens: ScriptTokens, expressions: Expressions) -> tuple[Seat, ...]:
    """Those of a seat, a side or the deal, if one of these is next."""
    if expressions.later_word("deal"):
        tokens.take()
        return tuple(SEATS)
    if tokens.next.text in SIDE_WORDS:
        return read_side(tokens)
    return (read_seat(tokens),) if tokens.next.text in SEAT_WORDS else ()
