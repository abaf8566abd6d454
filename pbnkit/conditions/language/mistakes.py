"""Ranges and comparisons that can be read, but that nobody means. Each function says what to write."""

from __future__ import annotations

import re
from fractions import Fraction

from pbnkit.conditions.condition import Expression, Kind
from pbnkit.conditions.measures import LENGTH
from pbnkit.conditions.tree import FALSE, Node, Op, terms
from pbnkit.model.wording import shortened

_LONGEST_QUOTED = 40
_SUIT_SIZE = 13
_NO_SUCH_LENGTH = "a suit has from 0 to 13 cards: write a length as in `5+ spades`, or points as in `14 hcp`"
_COUNTS_OF_A_TRUTH: set[object] = {(0, 0), (1, 1), (1, None)}
_BARE_RANGE = re.compile(r"([0-9]{1,9})[-–−]([0-9]{1,9})")


def range_slip(
    least: Fraction, most: Fraction | None, measure: Expression, numbers: str, name: str
) -> str | None:
    """For `0-7 balanced`, whose `numbers` are 0-7. A truth may be counted, as in `1+ stopper(S)`."""
    name = _short(name)
    if measure.kind is Kind.TRUTH and (least, most) not in _COUNTS_OF_A_TRUTH:
        advice = f"write it alone, or name what is counted, as in {numbers} hcp, {name}"
        return f"'{name}' is true or false, so it cannot be {numbers}: {advice}"
    if _counts_truths(measure) and (most or least) > measure.node.high:
        return f"'{name}' is a count from 0 to {measure.node.high}, so it cannot be {numbers}"
    if re.fullmatch(r"\([0-9]+\)", name):
        return "write a shape as in `5431` for any order, or `shape(5431 + 5413)` from spades to clubs"
    if _is_length(measure) and (least > _SUIT_SIZE or (least == most and least.denominator > 1)):
        return _NO_SUCH_LENGTH
    if measure.node.op is not Op.NUMBER and least * measure.scale > measure.node.high:
        return f"'{name}' is never as much as {numbers}"
    return None


def comparison_slip(outcome: Node, sides: list[tuple[Expression, str]]) -> str | None:
    """Each of the two sides comes with its text."""
    (left, left_text), (right, right_text) = sides
    if left.kind is right.kind is Kind.SUIT and _is_fixed(left) and _is_fixed(right):
        return "this compares two suits' ranks: for their lengths, write it as in spades > hearts"
    span = _BARE_RANGE.fullmatch(right_text)
    if span and int(span[1]) < int(span[2]) and not _is_fixed(left):
        return f"here {right_text} is a subtraction: a range is written {right_text} {_short(left_text)}"
    for (side, text), (other, _) in (sides, sides[::-1]):
        if other.kind is not Kind.NUMBER:
            continue
        name = _short(text)
        is_range = side.kind is Kind.TRUTH and text[0].isdigit()
        if is_range and (_is_fixed(outcome) or not _is_fixed(other)):
            return f"'{name}' is already true or false: is a comma or 'and' missing?"
        if _is_fixed(side) or not _is_fixed(other):
            continue
        value = Fraction(other.node.low, other.scale)
        verdict = "always" if outcome.low else "never"
        if side.kind is Kind.TRUTH and _is_fixed(outcome):
            return f"'{name}' is true or false, so this {verdict} holds: write it alone, or after 'not'"
        if _is_length(side) and (outcome is FALSE or _needs_more(outcome)):
            return _NO_SUCH_LENGTH
        if _counts_truths(side) and value > side.node.high:
            return f"'{name}' is a count from 0 to {side.node.high}, so this {verdict} holds"
    return None


def _is_fixed(value: Expression | Node) -> bool:
    node = value if isinstance(value, Node) else value.node
    return node.op is Op.NUMBER


def _is_length(value: Expression) -> bool:
    """Of one suit, in one hand or several."""
    parts, extra = terms(value.node)
    if extra or value.scale != 1 or any(factor != 1 or term.op is not Op.HELD for factor, term in parts):
        return False
    held = {term.data[1:] for _, term in parts}
    return len(held) == 1 and held.pop()[1] is LENGTH


def _needs_more(outcome: Node) -> bool:
    """Whether a side's length must pass 13, which its bounds alone would allow."""
    return outcome.op is Op.WITHIN and outcome.data[0] > _SUIT_SIZE


def _counts_truths(value: Expression) -> bool:
    """As `ns.balanced` does."""
    if value.node.op is not Op.SUM or value.scale != 1:
        return False
    parts, extra = terms(value.node)
    return not extra and all(factor == 1 and term.is_truth for factor, term in parts)


def _short(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_QUOTED)
