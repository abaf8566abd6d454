"""A system's opening lead after an auction."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from pbnkit.laws.arguments import legal_auction
from pbnkit.model.calls import Call, Contract
from pbnkit.model.cards import Card, Strain
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.systems.card_play import history_for
from pbnkit.systems.history import GAME_BIDS
from pbnkit.systems.play.methods import player_of
from pbnkit.systems.play.view import View
from pbnkit.systems.sides import Systems
from pbnkit.systems.system import System


class Lead(Struct, frozen=True, kw_only=True):
    """A system's opening lead. `rule` is its place in the system's file."""

    against: Strain
    card: Card
    also: tuple[Card, ...] = ()  # other leads that are as good
    reason: str
    page: str | None = None  # of the book or notes
    rule: str | None = None


def lead_after(
    system: Systems,
    hand: Hand,
    calls: Sequence[Call],
    dealer: Seat = Seat.N,
    vulnerable: Vulnerable = Vulnerable.NONE,
) -> Lead | None:
    """The lead by declarer's left-hand opponent. None unless the calls have ended in a contract."""
    auction = legal_auction(calls)
    if not (auction.contract and auction.contract.strain and auction.declarer):
        return None
    leader = dealer.after(auction.declarer.number + 1)  # the auction was replayed with North as dealer
    return _lead(
        system.of(leader),
        View(hand, auction.contract, partial(history_for, system, calls, dealer, vulnerable, leader)),
    )


def leads_so_far(system: Systems, hand: Hand, calls: Sequence[Call], vulnerable: Vulnerable) -> list[Lead]:
    """For the player who calls next: against the opponents' last bid, or in each strain if nobody has bid."""
    seat = Seat.N.after(len(calls))
    history = partial(history_for, system, calls, Seat.N, vulnerable, seat)
    if any(call.rank for call in calls):
        contracts = [Contract(call) for call in calls[::-2] if call.rank][:1]
    else:
        contracts = [Contract(game) for game in GAME_BIDS.values()]
    return [_lead(system.of(seat), View(hand, contract, history)) for contract in contracts]


def _lead(system: System, view: View) -> Lead:
    advice = player_of(system).advice(view)
    return Lead(
        against=view.trump,
        card=advice.card,
        also=advice.also,
        reason=advice.reason,
        page=advice.page,
        rule=advice.rule,
    )
