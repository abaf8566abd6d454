"""Bidding and leading by a system."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pbnkit.conditions.sources import PathName
from pbnkit.laws.arguments import check_hand, typed_hand
from pbnkit.model.calls import Moves, moves_text, parse_calls
from pbnkit.model.deal import Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument
from pbnkit.model.seats import Seat, typed_seat, typed_vulnerable
from pbnkit.systems.bidder import Advice, system_call
from pbnkit.systems.catalogue import Convention, ShippedSystem, shipped_conventions, shipped_systems
from pbnkit.systems.conventions import playable_ranges
from pbnkit.systems.sides import Systems, named_systems
from pbnkit.systems.system_files import check_rules, chosen_system
from pbnkit.systems.system_names import USUAL_SYSTEM, shipped_source, system_source

if TYPE_CHECKING:
    from pbnkit.systems.bidding_box import BiddingBox
    from pbnkit.systems.description import Description
    from pbnkit.systems.leads import Lead


def bid(
    hand: Hand | str,
    auction: Moves = "",
    system: PathName = "sayc",
    vulnerable: str = "None",
    dealer: str = "N",
    *,
    system_text: str | None = None,
    ns_system: PathName | None = None,
    ew_system: PathName | None = None,
) -> Advice:
    """A system's `call` for the hand whose turn it is, and the `reason`.

    `auction` is the calls so far, from the dealer on. `system` is a shipped system's name or a file.
    `ns_system` or `ew_system` gives one side another.

    >>> str(bid("AQ72.AK3.A943.92").call), str(bid("KJ865.K32.532.J9", "1NT Pass").call)
    ('1NT', '2H')
    """
    return system_call(
        _systems(system, system_text, ns_system, ew_system),
        typed_hand(hand),
        parse_calls(moves_text(auction)),
        typed_seat(dealer, "dealer"),
        typed_vulnerable(vulnerable),
    )


def lead(
    hand: Hand | str,
    auction: Moves,
    system: PathName = "sayc",
    vulnerable: str = "None",
    dealer: str = "N",
    *,
    system_text: str | None = None,
    ns_system: PathName | None = None,
    ew_system: PathName | None = None,
) -> Lead:
    """A system's opening lead as its `card`, and the `reason`.

    `hand` is the opening leader's, and `auction` is all the calls, from the dealer on.

    >>> lead("KJ853.Q7.973.862", "1NT Pass 3NT AP").reason
    'Set up your long suit: fourth best.'
    """
    from pbnkit.systems.leads import lead_after

    hand, calls = typed_hand(hand), parse_calls(moves_text(auction))
    check_hand(hand)
    found = lead_after(
        _systems(system, system_text, ns_system, ew_system),
        hand,
        calls,
        typed_seat(dealer, "dealer"),
        typed_vulnerable(vulnerable),
    )
    if found is None:
        raise PbnkitError("there is no lead until a bid is followed by three passes", argument="auction")
    return found


def _systems(system: PathName, text: str | None, ns: PathName | None, ew: PathName | None) -> Systems:
    """The default is no choice of the caller's, so it may go with a `text`."""
    return named_systems(None if system == USUAL_SYSTEM else system, text, ns, ew)


def describe_hand(
    hand: Hand | str,
    *,
    auction: Moves = "",
    system: PathName | None = None,
    system_text: str | None = None,
    ns_system: PathName | None = None,
    ew_system: PathName | None = None,
    vulnerable: str = "None",
    opponents_part_score: bool = False,
    contract: str | None = None,
    dummy: Hand | str | None = None,
    play: Moves = "",
    eval: Iterable[str] = (),
) -> Description:
    """What `pbnkit hand` says: a hand's measures, and a system's call and opening lead.

    `auction` is the calls so far, from the dealer on. After one that has ended, the hand is on lead.
    North deals, and the `system` is sayc unless one is named. With `dummy` and the `play` so far, the
    hand is that of the defender whose turn it is, or else declarer's, and the system's `card` is added.

    >>> described = describe_hand("AQ72.AK3.A943.92", eval=["losers"])
    >>> described.pattern, str(described.call), described.values
    ('4-4-3-2', '1NT', {'losers': 6})
    """
    from pbnkit.api.conditions import evaluator
    from pbnkit.systems.description import description

    hand = typed_hand(hand)
    check_hand(hand)
    calls, chosen = parse_calls(moves_text(auction)), named_systems(system, system_text, ns_system, ew_system)
    texts = [eval] if isinstance(eval, str) else eval
    values = {text: evaluator(text, Seat.N, Argument("eval"), chosen)(hand) for text in texts}
    who = typed_vulnerable(vulnerable)
    described = description(hand, calls, chosen, who, opponents_part_score, values)
    play = moves_text(play)
    if contract is None and dummy is None and not play:
        return described
    from pbnkit.systems.description import with_card
    from pbnkit.systems.play.typed_position import typed_position

    dummy = None if dummy is None else typed_hand(dummy)
    is_book = all(chosen.of(seat).is_book for seat in Seat)
    position = typed_position(hand, dummy, play, contract, calls, who, is_book)
    return with_card(described, chosen, position)


def bidding_box(
    auction: str = "",
    system: PathName | None = None,
    vulnerable: str = "None",
    dealer: str = "N",
    *,
    system_text: str | None = None,
    ns_system: PathName | None = None,
    ew_system: PathName | None = None,
) -> BiddingBox:
    """The calls so far, and those that the Laws allow next. An illegal auction raises PbnkitError.

    >>> {str(each.call): each.in_system for each in bidding_box("1NT Pass").legal}["2C"]
    True
    """
    from pbnkit.systems.bidding_box import box_after

    first, sides = typed_seat(dealer, "dealer"), typed_vulnerable(vulnerable)
    chosen = named_systems(system, system_text, ns_system, ew_system)
    return box_after(chosen, auction, first, sides)


def list_systems() -> list[ShippedSystem]:
    """The systems that come with pbnkit, each with its `name`, `title` and the `text` of its file.

    `conventions` names those that it has on already, and `no_trump` is its range, as `15-17`.

    >>> "holzman" in [system.name for system in list_systems()]
    True
    """
    return shipped_systems()


def list_conventions() -> list[Convention]:
    """What a system can switch on, as in `sayc+rkcb`: each with its `name`, `title`, `about` and `text`.

    `clashes` names the conventions that it cannot be played with, and `systems` those that can play it.

    >>> {each.name: each.clashes for each in list_conventions()}["splinters"]
    ()
    """
    return shipped_conventions()


def standard_play() -> str:
    """The file of standard leads, signals and play, which a system follows where it has no rule of its own.

    >>> "fourth best" in standard_play()
    True
    """
    from pbnkit.systems.play.methods import standard_source

    return standard_source().text


def no_trump_ranges() -> list[str]:
    """Those that can be set, as in `sayc+1nt=14-16`.

    >>> no_trump_ranges()[:3]
    ['10-11', '10-12', '10-13']
    """
    return playable_ranges()


def check_system(
    system: PathName | None = None, *, system_text: str | None = None, gaps: bool = False
) -> list[str]:
    r"""A warning for each rule that can never be used. A faulty file raises PbnkitError, with its line.

    `gaps` adds hands that no rule describes and forcing calls with no answer, which takes a few seconds.

    >>> check_system(system_text='[[rules]]\nafter = "1S"\ncalls = "1H | 5+ hearts"')
    ['the system, line 3: this rule is never used: its bid is too low after this auction']
    """
    from pbnkit.systems.gaps import gaps_in
    from pbnkit.systems.unreachable import unreachable

    source = system_source(system, system_text) or shipped_source(USUAL_SYSTEM)
    chosen = chosen_system(source)
    check_rules(chosen)
    return [*unreachable(chosen), *(gaps_in(source) if gaps else ())]
