"""A choice of calls at one turn, and the contract to which the systems take each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pbnkit.laws.arguments import legal_auction
from pbnkit.model.calls import Call, parse_calls
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.record import Record
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.solver.declared import Declared
from pbnkit.systems.bidder import with_auction
from pbnkit.systems.patterns import plain_calls, read_pattern
from pbnkit.systems.sides import Systems


class NextCalls(Struct, frozen=True):
    before: tuple[Call, ...]
    choices: tuple[Call, ...]
    dealer: Seat
    vulnerable: Vulnerable
    systems: Systems

    @property
    def caller(self) -> Seat:
        return self.dealer.after(len(self.before))

    def contracts(self, deal: Deal) -> list[Declared | None]:
        """One for each choice; None where the deal is passed out."""
        board = Record(dealer=self.dealer, vulnerable=self.vulnerable, deal=deal)
        ends = (
            with_auction(board.replace(calls=(*self.before, call)), self.systems) for call in self.choices
        )
        return [
            Declared(end.contract, end.declarer) if end.contract and end.declarer else None for end in ends
        ]


def read_choices(given: str | Iterable[str]) -> tuple[Call, ...]:
    choices = parse_calls(given if isinstance(given, str) else ",".join(given), Argument("calls"))
    if not choices or len(set(choices)) < len(choices):
        raise PbnkitError(Argument("calls"), ": give each call once, as in Pass,2NT,3NT")
    return choices


def calls_before(auction: str, choices: Sequence[Call]) -> tuple[Call, ...]:
    """Raises PbnkitError unless each choice may come next."""
    before = plain_calls(read_pattern(auction))
    if before is None:
        raise PbnkitError(naming("with {calls}, name every call of {auction}"))
    if legal_auction(before).contract:
        raise PbnkitError(naming("that auction has ended; give {auction} only the calls before the choice"))
    for call in choices:
        try:
            legal_auction((*before, call))
        except PbnkitError as fault:
            raise PbnkitError(Argument("calls"), ": ", fault) from None
    return before


def turn_of_choice(calls: Sequence[Call], first: int, choices: Sequence[Call]) -> int:
    """The player whose turns start at `first` made one of the choices here, and might have made any."""
    for place in reversed(range(first, len(calls), 4)):
        auction = legal_auction(calls[:place])
        if calls[place] in choices and not any(auction.objection(Seat.N.after(place), c) for c in choices):
            return place
    raise PbnkitError(naming("that player never chose among those calls; give {auction} up to the choice"))
