"""One player's turn under a system: the calls on offer, the one for a hand, and what each would show."""

from __future__ import annotations

from functools import lru_cache

from pbnkit.conditions.modern import length
from pbnkit.conditions.tree import FALSE, TRUE, Node
from pbnkit.model.calls import PASS, Call, passes_left
from pbnkit.model.cards import Strain
from pbnkit.model.deal import Hand
from pbnkit.model.seats import Seat
from pbnkit.systems.history import SELF, History, Player, Said
from pbnkit.systems.offers import Offer
from pbnkit.systems.outlines import (
    ANY_HAND,
    EVERY_HAND,
    Held,
    Shown,
    Traits,
    counts_up_to,
    held_of,
    opposites,
    outline,
)
from pbnkit.systems.qualities import CALL_LEVEL, facts_of
from pbnkit.systems.system import Reading, System
from pbnkit.systems.tables import Offers, Place, nowhere, opening_place

_NATURAL_LENGTH = 4
_EARLY = 4  # a turn after so few calls is likely to be met again


class Turn:
    """`places` are where the auction has got to in this player's system, and in the opponents'."""

    __slots__ = (
        "_all",
        "_facts",
        "_is_asked",
        "_is_met_again",
        "_likely",
        "_places",
        "_shown",
        "history",
        "passes_left",
    )

    def __init__(self, history: History, places: tuple[Place, Place]) -> None:
        self.history, self.passes_left = history, passes_left(history.calls)
        self._places = places if self.passes_left else (nowhere(places[0].system), places[1])
        self._facts, self._shown = facts_of(history), history.players[SELF].shown
        self._all: Offers | None = None
        self._likely: Offers | None = None
        self._is_asked, self._is_met_again = False, len(history.calls) <= _EARLY

    @property
    def has_ended(self) -> bool:
        return not self.passes_left

    @property
    def offers(self) -> list[Offer]:
        return self._for_any_hand().whole()

    def _for_any_hand(self) -> Offers:
        if self._all is None:
            self._all = Offers(self._places[0], self._facts, ANY_HAND)
        return self._all

    def _for_hands_shown(self) -> Offers:
        if self._likely is None:
            self._likely = self._all or Offers(self._places[0], self._facts, self._shown)
        return self._likely

    @property
    def system(self) -> System:
        return self._places[0].system

    def offer_for(self, hand: Hand) -> Offer | None:
        """The first rule that holds. With none, the hand passes."""
        return self.offer_to(held_of(hand))

    def offer_to(self, held: Held) -> Offer | None:
        before = self._shown
        is_as_shown = held.counts & before.counts and held.traits & before.traits == before.traits
        if is_as_shown and (self.passes_left > 1 or self._is_asked):
            offers = self._for_hands_shown()
        elif self._all is None and not self._is_asked:  # no other hand's offers are likely to be needed
            offers = Offers(self._places[0], self._facts, held)
        else:
            offers = self._for_any_hand()
        self._is_asked = True
        return offers.first_for(held)

    def condition(self, call: Call, hands: int) -> Node:
        """Exactly when North, holding one of these hands, would make the call."""
        reached, left = [], hands  # each offer, with the hands that may come to it and fit it
        for offer in self._for_any_hand().up_to(call):
            reached.append((offer, offer.may(left)))
            left ^= offer.must(left)
        node, allowed = (TRUE, hands) if call is PASS and left else (FALSE, 0)
        for offer, fitting in reversed(reached):
            if offer.call is call and fitting:
                node, allowed = offer.node | node, allowed | offer.may(hands)
            elif fitting & allowed:  # otherwise the rule takes no hand that `node` allows
                node = ~offer.node & node
        return node

    def makers(self, call: Call, hands: int) -> int:
        """Those of these hands that may make the call."""
        return self._makers(self._for_any_hand().up_to(call), call, hands, ANY_HAND, False)[0]

    def possible_calls(self, hands: int) -> list[Call]:
        """Those that one of these hands may make."""
        return [call for call in self.calls if self.makers(call, hands)]

    @property
    def calls(self) -> list[Call]:
        """Pass, and those that a rule offers."""
        return list(dict.fromkeys([PASS, *(offer.call for offer in self.offers)]))

    def _makers(
        self, offers: list[Offer], call: Call, hands: int, among: Traits, assumed: bool
    ) -> tuple[int, Reading | None]:
        """Those of these hands, all within `among`, that may make the call, and the first rule for it."""
        makers, expected, first = 0, 0, None
        counts, traits, end = among.counts, among.traits, len(offers)
        if call is not PASS:  # the hands that other offers take matter only if they could make this call
            wanted, lacks, end = 0, -1, 0
            for place in range(len(offers)):
                offer = offers[place]
                if offer.call is call and offer.may_counts & counts and not offer.may_lacks & traits:
                    wanted, lacks, end = wanted | offer.may_counts, lacks & offer.may_lacks, place + 1
            counts, traits = counts & wanted, traits | opposites(lacks)
        for offer in offers[:end]:
            if not offer.may_counts & counts or offer.may_lacks & traits:
                continue
            if offer.call is call and (fitting := offer.may(hands)):
                first = first or offer.reading
                makers = makers | fitting if makers else fitting
                if assumed and offer.reading.shows:
                    facts = bytearray(self._facts)
                    facts[CALL_LEVEL.place] = call.level
                    for clause in offer.reading.shows:
                        fitting &= clause.at(facts).may
                expected = expected | fitting if expected else fitting
            if offer.must_counts & counts and not offer.must_lacks & traits and (taken := offer.must(hands)):
                hands ^= taken
                counts &= counts_up_to(hands)
        makers = expected or makers  # a last resort that belies its `shows` does not blur the call
        return (makers | hands if makers else hands) if call is PASS else makers, first

    def _understood(self, call: Call) -> History:
        before = self._shown
        hands, reading = self._makers(self._for_hands_shown().up_to(call), call, before.hands, before, True)
        wider: Shown | None = before
        if not hands and call is not PASS:  # the player has left the system, so believe the later call
            hands, reading = self._makers(self._for_any_hand().up_to(call), call, EVERY_HAND, ANY_HAND, True)
            wider = None
        if not hands and call.strain and call.strain is not Strain.NT:
            hands = before.hands & outline(length(Seat.N, call.strain) >= _NATURAL_LENGTH)[0]
        said = Said(call, reading.rule.marks, reading.marked_suits) if reading else Said(call)
        count = reading.count if reading and call is not PASS else before.count
        if (hands or before.hands) == before.hands and count == before.count:
            return self.history.after(said, before)
        return self.history.after(said, Shown(hands or before.hands, count, wider))

    def after(self, call: Call) -> Turn:
        """The next player's turn. The call must be legal."""
        if self._is_met_again:
            return _after_often(self, call)
        self._is_met_again = True
        return _after(self, call)


@lru_cache(maxsize=64)
def _after(turn: Turn, call: Call) -> Turn:
    history, (ours, theirs) = turn._understood(call), turn._places
    if history.opening is not None:
        labels = history.said[-1].marks.labels
        later = ours.after(call, labels)
        ours, theirs = later, later if theirs is ours else theirs.after(call, labels)
    return Turn(history, (theirs, ours))


# Most late turns are met once. Keeping them would only push the others out of the processor's cache.
_after_often = lru_cache(maxsize=8192)(_after)


@lru_cache(maxsize=64)
def first_turn(
    systems: tuple[System, System], vulnerable: tuple[bool, bool], part_score: bool = False
) -> Turn:
    """The dealer's turn. Each pair is for the dealer's side and then the other."""
    we, they = (Player(Shown(EVERY_HAND, each.count), is_so) for each, is_so in zip(systems, vulnerable))
    places = opening_place(systems[0]), opening_place(systems[1])
    return Turn(History((we, they, we, they), part_score), places)
