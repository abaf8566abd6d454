"""What a condition such as `opens 1NT` means."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbnkit.conditions.tree import Node
from pbnkit.conditions.turning import AtSeat
from pbnkit.model.calls import Call
from pbnkit.model.seats import Seat

if TYPE_CHECKING:
    from pbnkit.systems.sides import Systems


def opening(seat: Seat, call: Call, system: Systems | None = None) -> Node:
    """Whether this seat's hand opens with the call, as dealer with nobody vulnerable."""
    # Most conditions never ask, so the engine is loaded only now.
    from pbnkit.systems.outlines import EVERY_HAND
    from pbnkit.systems.system_files import shipped_system
    from pbnkit.systems.turns import first_turn

    chosen = system or shipped_system()
    turn = first_turn((chosen.of(seat), chosen.of(seat.after())), (False, False))
    return AtSeat(seat)(turn.condition(call, EVERY_HAND))
