"""Rules on the cards as dealt, and on what is marked on the board."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from pbnkit.model.cards import STRAINS
from pbnkit.model.deal import FULL_PACK, Hand
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, standard_dealer, standard_vulnerable

_MARKINGS = [(standard_dealer(number), standard_vulnerable(number)) for number in range(16, 32)]


def deal_fault(record: Record) -> Fault | None:
    """A card dealt twice upsets the sizes too, so it is the one fault."""
    deal = record.deal
    if deal is None or (deal.is_full and not record.repeated):
        return None
    hands = {seat: hand for seat, hand in zip(SEATS, deal, strict=True) if hand is not None}
    dealt = Hand.of(card for hand in hands.values() for card in hand)
    missing = Hand(FULL_PACK & ~dealt.bits)
    nobody = f"; nobody holds the {_listed(missing)}" if 0 < len(missing) < 5 else ""
    for seat, cards in record.repeated.items():
        message = f"{seat.word} holds the {_listed(Hand.of(cards))} twice{nobody}"
        return Fault("duplicate-card", message, ("deal", seat.number))
    for first, second in combinations(hands, 2):
        if both := Hand(hands[first].bits & hands[second].bits):
            message = f"{first.word} and {second.word} both hold the {_listed(both)}{nobody}"
            return Fault("duplicate-card", message, ("deal", second.number))
    sizes = {seat: len(hand) for seat, hand in hands.items() if seat not in record.partial or len(hand) > 13}
    usual = 13 if max(sizes.values(), default=13) >= 13 else Counter(sizes.values()).most_common(1)[0][0]
    if odd := [seat for seat, size in sizes.items() if size != usual]:
        counts = " and ".join(f"{seat.word} has {sizes[seat]}" for seat in odd)
        return Fault(
            "hand-size", f"Each hand should have {usual} cards, but {counts}{nobody}", ("deal", odd[0].number)
        )
    return None


def _listed(cards: Hand) -> str:
    names = [card.pretty for card in cards]
    return " ".join(names if len(names) < 6 else [*names[:4], f"and {len(names) - 4} more"])


def marking_faults(record: Record) -> Iterator[Fault]:
    """Rubbers and lessons need not follow the cycle, so these are warnings."""
    if not (number := record.number):
        return
    dealer, vulnerable = _MARKINGS[number % 16]
    if record.dealer and record.dealer is not dealer:
        message = f"The dealer is {record.dealer.word}, but board {number} is marked {dealer.word}"
        yield Fault("dealer-mismatch", message, ("dealer", 0), "warning")
    if record.vulnerable and record.vulnerable is not vulnerable:
        message = f"The vulnerability is {record.vulnerable}, but board {number} is marked {vulnerable}"
        yield Fault("vulnerability-mismatch", message, ("vulnerable", 0), "warning")


def double_dummy_faults(record: Record) -> Iterator[Fault]:
    from pbnkit.analysis.double_dummy import solvable_deal, table

    if not record.double_dummy or not (deal := solvable_deal(record)):
        return
    stated, true = record.double_dummy, table(deal)
    wrong = [
        (seat, s)
        for seat in SEATS
        for s in STRAINS
        if stated.get(seat, {}).get(s) not in (None, true[seat][s])
    ]
    if wrong:
        seat, strain = wrong[0]
        message = (
            f"{seat.word} makes {true[seat][strain]} tricks in {strain.word}, not {stated[seat][strain]}"
        )
        more = f"; {len(wrong)} of the table's figures are wrong" if len(wrong) > 1 else ""
        yield Fault("double-dummy", message + more, ("double_dummy", 0))
