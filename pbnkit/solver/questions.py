"""What a condition may ask the solver about a full deal.

A question is any function of a deal that gives a whole number or a truth. It must compare by value,
hash and pickle, as a frozen Struct does. The solver is loaded only when a question is put.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from pbnkit.model.cards import Strain
from pbnkit.model.deal import Deal
from pbnkit.model.record import Par
from pbnkit.model.seats import Seat, Vulnerable

Question = Callable[[Deal], int]

_remembered = lru_cache(maxsize=4096)  # other tables played the same boards


class Tricks(Struct, frozen=True):
    """How many tricks declarer takes."""

    declarer: Seat
    strain: Strain

    @_remembered
    def __call__(self, deal: Deal) -> int:
        from pbnkit.solver import dds

        return dds.solve(deal, [self.declarer], self.strain)[0]


class Makes(Struct, frozen=True):
    """Whether declarer takes at least so many tricks, from 1 to 13."""

    declarer: Seat
    strain: Strain
    tricks: int

    @_remembered
    def __call__(self, deal: Deal) -> bool:
        from pbnkit.solver import dds

        return dds.makes(deal, self.declarer, self.strain, self.tricks)


class ParScore(Struct, frozen=True):
    """North-South's score at par, where North deals."""

    vulnerable: Vulnerable

    def __call__(self, deal: Deal) -> int:
        return self.par(deal).score

    @_remembered
    def par(self, deal: Deal) -> Par:
        from pbnkit.solver import dds
        from pbnkit.solver.sparing_par import Bounds

        found = Bounds(partial(dds.makes, deal)).par(Seat.N, self.vulnerable)
        assert found
        return found


class Turned(Struct, frozen=True):
    """Another question, asked once every hand has moved so many seats clockwise."""

    question: Question
    turns: int

    def __call__(self, deal: Deal) -> int:
        return self.question(deal.turned(self.turns))
