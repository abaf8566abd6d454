"""What the options of `deal` add to each case: an auction, a test of its contract, or a question."""

from msgspec.structs import replace

from pbnkit.dealer.lessons.lesson import Case
from pbnkit.dealer.options import DealOptions
from pbnkit.dealer.requirements import Requirements
from pbnkit.model.calls import PASS
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.seats import SEATS
from pbnkit.solver.library import require_solver


def with_options(case: Case, options: DealOptions, required: Requirements, is_written: bool) -> Case:
    """`is_written` is for a case of a lesson or scenario. A system is loaded only if an option needs it."""
    gives_contract, plays = case.play and not case.has_theme, options.lead or options.play
    case = replace(case, makes=case.makes or options.makes, vetted=case.vetted or options.vetted)
    if gives_contract and options.bid:
        raise PbnkitError("this lesson gives the contract, so leave out ", Argument("bid"))
    if case.question and (options.bid or required.auction is not None):
        raise PbnkitError(
            Argument("bid" if options.bid else "auction"), " cannot go with the book's auctions"
        )
    if case.makes:
        require_solver()
        if case.question:
            raise PbnkitError(naming("{makes} cannot go with the book's auctions"))
    if case.needs_contract:
        case = replace(case, system=case.system or required.system)
    if case.vetted and (case.question or gives_contract):
        raise PbnkitError(naming("{vetted} cannot go with the book's auctions or a given contract"))
    if case.vetted and case.system and any(case.system.of(seat).is_book for seat in SEATS):
        # In 1922 a game need not be bid, so every strong deal would be left out.
        if options.vetted:
            raise PbnkitError(naming("{vetted} is for a modern system, and does not fit the 1922 book's"))
        case = replace(case, vetted=False)
    if required.auction is not None:
        from pbnkit.systems.auctions import read_start

        start = read_start(case.system or required.system, required.auction)
        case = replace(case, start=start & case.start if case.start else start)
    if options.uncontested:
        case = _uncontested(case)
    if plays:
        from pbnkit.systems.system_files import BOOK, shipped_system

        case = replace(case, player=shipped_system(BOOK) if case.question else case.system or required.system)
    if case.question or case.play:
        return case
    if options.bid or plays:
        case = replace(case, bidder=case.system or required.system)
    return _asking(case, required, is_written) if options.answers else case


def _asking(case: Case, required: Requirements, is_written: bool) -> Case:
    """Unless the lesson says otherwise, the question is the first call that is not given."""
    system = case.system or required.system
    if system.name == "holzman" and not (is_written or case.start or case.bidder):
        from pbnkit.dealer.lessons.answers import BookQuestion

        return replace(case, question=BookQuestion())  # whose answer cites its page
    given = case.calls or (case.start.calls if case.start else ())
    return replace(case, system=system, ask=len(given) if case.ask is None else case.ask)


def _uncontested(case: Case) -> Case:
    if case.start is None:
        raise PbnkitError(naming("{uncontested} goes with {auction}, or a lesson that has a `start`"))
    if len({place % 2 for place, allowed in enumerate(case.start.calls) if PASS not in allowed}) > 1:
        raise PbnkitError(
            f"both sides bid in the auction {case.start}; write the passes, or leave out ",
            Argument("uncontested"),
        )
    return replace(case, uncontested=True)
