"""Names the fewest parts of a condition that cannot hold together."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pbnkit.conditions.condition import Clause, Condition
from pbnkit.model.errors import PbnkitError
from pbnkit.model.wording import in_a_list, shortened

_MOST_PROOFS = 40
_MOST_NAMED = 8
_LONGEST_CLAUSE = 100


class Clash(Exception):
    """No deal meets the condition. The text, if any, finishes a sentence about the parts that clash."""


class Impossible(PbnkitError):
    """No deal meets the condition."""


def _sentence(parts: list[str], cause: str) -> str:
    if len(parts) == 1:
        return f"{parts[0]} can never hold"
    if len(parts) > _MOST_NAMED:
        parts[_MOST_NAMED:] = [f"{len(parts) - _MOST_NAMED} more"]
    cause = cause or f"cannot {'both' if len(parts) == 2 else 'all'} hold"
    return f"{in_a_list(parts, 'and')} {cause}"


def explained(condition: Condition, clash: Clash, prove: Callable[[Condition], object]) -> Impossible:
    """Leave out clauses, in ever smaller runs, for as long as `prove` still raises Clash."""
    proofs = 0

    def still_clashes(clauses: Sequence[Clause], predealt: tuple[int, ...]) -> bool:
        nonlocal clash, proofs
        proofs += 1
        try:
            if proofs <= _MOST_PROOFS:
                prove(Condition(tuple(clauses), predealt))
        except Clash as smaller:
            clash = smaller
            return True
        return False

    clauses, predealt = list(condition.clauses), condition.predealt
    if any(predealt) and still_clashes(clauses, Condition().predealt):
        predealt = Condition().predealt
    run = len(clauses)
    while run > 1 or (run and any(predealt) and clauses):
        run = (run + 1) // 2
        for start in reversed(range(0, len(clauses), run)):
            fewer = clauses[:start] + clauses[start + run :]
            if still_clashes(fewer, predealt):
                clauses = fewer
        if run == 1:
            break
    parts = [shortened(" ".join(clause.text.split()), _LONGEST_CLAUSE) for clause in clauses]
    if any(predealt):
        parts.append("the predeal")
    return Impossible(f"no deal fits: {_sentence(parts, str(clash))}")
