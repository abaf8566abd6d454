"""A condition for hands that have been moved round the table, or to another seat."""

from msgspec.structs import replace

from pbnkit.conditions.condition import Clause, Condition
from pbnkit.conditions.tree import Node, Op, held, rebuilt, replaced, solved, walk
from pbnkit.model.cards import SUITS
from pbnkit.model.seats import SEATS, Seat
from pbnkit.solver.questions import Turned


class AtSeat:
    """Asks expressions about one hand of this seat's instead. The parts that they share are moved once."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._moved: dict[Node, Node] = {}

    def __call__(self, root: Node) -> Node:
        moved = self._moved
        for node in walk([root], stop=moved.__contains__):
            if node.op is Op.HELD:
                moved[node] = held(self._seat, node.data[2], SUITS[node.data[1]])
            elif node not in moved:
                args = [moved[arg] for arg in node.args]
                moved[node] = node if args == list(node.args) else rebuilt(node, args)
        return moved[root]


def turned(condition: Condition, turns: int) -> Condition:
    """What it asks of each seat is asked of the seat so many places clockwise."""
    if not turns % 4:
        return condition
    moved: dict[Node, Node] = {}
    for node in walk(clause.node for clause in condition.clauses):
        if node.op is Op.HELD:
            seat, suit, measure = node.data
            moved[node] = held(SEATS[seat].after(turns), measure, SUITS[suit])
        elif node.op is Op.SOLVED:
            moved[node] = solved(Turned(node.data, -turns), node.low, node.high)
    return replace(
        condition,
        clauses=tuple(Clause(replaced(clause.node, moved), clause.text) for clause in condition.clauses),
        predealt=tuple(condition.predealt[seat.after(-turns).number] for seat in SEATS),
    )
