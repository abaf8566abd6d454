"""Rules on the cards as dealt, and on what is marked on the board."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from pbnkit.laws.replay import Replay
from pbnkit.laws.rubber import is_rubber
from pbnkit.model.card_question import CASE_TAG
from pbnkit.model.cards import STRAINS
from pbnkit.model.deal import FULL_PACK, Deal, Hand
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat, standard_dealer, standard_vulnerable
from pbnkit.validation.rule import Flaw, rule

_DEALERS = tuple(map(standard_dealer, range(16, 32)))
_VULNERABILITIES = tuple(map(standard_vulnerable, range(16, 32)))


@rule("duplicate-card", "error", "Law 1", about="odd_deal")
def duplicate_card(replay: Replay) -> Iterator[Flaw]:
    """A card is dealt twice, in two hands or within one.

    Change one of the two to the card that nobody holds.
    """
    deal, repeated = replay.record.deal, replay.record.repeated
    assert deal is not None
    for seat, cards in repeated.items():
        yield Flaw(
            f"{seat.word} holds the {_listed(Hand.of(cards))} twice{_undealt(deal)}", ("deal", seat.number)
        )
    hands = _shown(deal)
    for first, second in combinations(hands, 2):
        if both := Hand(hands[first].bits & hands[second].bits):
            message = f"{first.word} and {second.word} both hold the {_listed(both)}{_undealt(deal)}"
            yield Flaw(message, ("deal", second.number))


@rule("hand-size", "error", "Laws 6, 13 and 14", about="odd_deal")
def hand_size(replay: Replay) -> Iterator[Flaw]:
    """The hands differ in size, or have more than 13 cards.

    Add the card that is missing, or move or remove one that is surplus.
    """
    deal, partial = replay.record.deal, replay.record.partial
    assert deal is not None
    sizes = {seat: len(hand) for seat, hand in _shown(deal).items() if seat not in partial or len(hand) > 13}
    usual = 13 if max(sizes.values(), default=13) >= 13 else Counter(sizes.values()).most_common(1)[0][0]
    if odd := [seat for seat, size in sizes.items() if size != usual]:
        counts = " and ".join(f"{seat.word} has {sizes[seat]}" for seat in odd)
        yield Flaw(
            f"Each hand should have {usual} cards, but {counts}{_undealt(deal)}", ("deal", odd[0].number)
        )


def _shown(deal: Deal) -> dict[Seat, Hand]:
    return {seat: hand for seat, hand in zip(SEATS, deal, strict=True) if hand is not None}


def _undealt(deal: Deal) -> str:
    """A hint, where few enough cards are missing for it to help."""
    dealt = Hand.of(card for hand in _shown(deal).values() for card in hand)
    missing = Hand(FULL_PACK & ~dealt.bits)
    return f"; nobody holds the {_listed(missing)}" if 0 < len(missing) < 5 else ""


def _listed(cards: Hand) -> str:
    names = [card.pretty for card in cards]
    return " ".join(names if len(names) < 6 else [*names[:4], f"and {len(names) - 4} more"])


def _follows_the_cycle(record: Record) -> bool:
    return CASE_TAG not in record.tags and not is_rubber(record)


# Not every rubber or lesson says that it is one, so these two are warnings.
@rule("dealer-mismatch", "warning", "Law 2", under="duplicate")
def dealer_mismatch(replay: Replay) -> Iterator[Flaw]:
    """The dealer is not the one marked on a board of this number.

    Correct the dealer or the board's number.[ If it is meant, give {ignore=dealer-mismatch}.]
    """
    record = replay.record
    if record.dealer and (number := record.number):
        marked = _DEALERS[number % 16]
        if record.dealer is not marked and _follows_the_cycle(record):
            yield Flaw(
                f"The dealer is {record.dealer.word}, but board {number} is marked {marked.word}",
                ("dealer", 0),
            )


@rule("vulnerability-mismatch", "warning", "Law 2", under="duplicate")
def vulnerability_mismatch(replay: Replay) -> Iterator[Flaw]:
    """The vulnerability is not the one marked on a board of this number.

    Correct it or the board's number.[ If it is meant, give {ignore=vulnerability-mismatch}.]
    """
    record = replay.record
    if record.vulnerable and (number := record.number):
        marked = _VULNERABILITIES[number % 16]
        if record.vulnerable is not marked and _follows_the_cycle(record):
            message = f"The vulnerability is {record.vulnerable}, but board {number} is marked {marked}"
            yield Flaw(message, ("vulnerable", 0))


@rule("double-dummy", "error", on_request=True, leaves_score=True)
def double_dummy(replay: Replay) -> Iterator[Flaw]:
    """The stated double-dummy table is not the solver's. It is checked only with {select=double-dummy}.

    {convert(double_dummy)} writes the true table.
    """
    from pbnkit.solver.double_dummy import solvable_deal, table

    stated = replay.record.double_dummy
    if not stated or not (deal := solvable_deal(replay.record)):
        return
    true = table(deal)
    wrong = [
        f"{seat.word} makes {true[seat][strain]} tricks in {strain.word}, not {stated[seat][strain]}"
        for seat in SEATS
        for strain in STRAINS
        if stated.get(seat, {}).get(strain) not in (None, true[seat][strain])
    ]
    if wrong:
        more = f"; {len(wrong)} of the table's figures are wrong" if len(wrong) > 1 else ""
        yield Flaw(wrong[0] + more, ("double_dummy", 0))
