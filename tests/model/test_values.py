import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbnkit import Call, Card, Contract, Deal, Hand, PbnkitError, Seat, Vulnerable
from pbnkit.batch.steps.rotation import turned, turns_for
from pbnkit.model.calls import BIDS, parse_calls
from pbnkit.model.dates import are_other_days
from pbnkit.model.seats import standard_dealer, standard_vulnerable
from tests.games import CYCLE
from tests.promises import read
from tests.samples import ANNOTATED, MATCH


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (Call, "3n", "3NT"),
        (Call, "Dbl", "X"),
        (Call, "rdbl", "XX"),
        (Call, "1♠", "1S"),
        (Card, "h10", "HT"),
        (Card, "9H", "H9"),
        (Contract, "4hx", "4HX"),
        (Contract, "3N", "3NT"),
        (Seat, "west", "W"),
        (Vulnerable, "Both", "All"),
        (Vulnerable, "N-S ", "NS"),
    ],
)
def test_usual_spellings(kind, text, value):
    assert kind(text) == value


def test_no_trump_is_the_highest_strain():
    assert BIDS[:6] == ("1C", "1D", "1H", "1S", "1NT", "2C")
    assert [bid.rank for bid in BIDS] == list(range(1, 36))


@given(st.integers(0, 2**52 - 1))
def test_any_hand_survives_its_text_and_pickling(bits):
    hand = Hand(bits)
    assert Hand.parse(str(hand)) == hand == pickle.loads(pickle.dumps(hand)) == Hand.of(hand)
    assert sum(hand.shape) == len(hand)


def test_a_hand_is_measured_and_cannot_change():
    hand = Hand.parse("AQ72.AK3.A943.92")
    assert (hand.hcp, hand.shape, "SA" in hand, "SK" in hand) == (17, (4, 3, 4, 2), True, False)
    with pytest.raises(AttributeError):
        hand.bits = 0


def test_the_fourth_hand_is_filled_in_only_from_three_sound_ones():
    suit = "AKQJT98765432"
    hands = [Hand.parse(text) for text in (f"{suit}...", f".{suit}..", f"..{suit}.")]
    assert str(Deal(*hands).completed().west) == f"...{suit}"
    assert Deal(hands[0], hands[0], hands[1]).completed().west is None


def test_the_standard_cycle():
    assert [standard_vulnerable(board) for board in range(17, 33)] == CYCLE
    assert [standard_dealer(board) for board in range(1, 6)] == list("NESWN")


def test_turning_moves_everything_and_four_turns_come_back():
    for record in read(ANNOTATED)[0] + read(MATCH)[0]:
        assert turned(turned(record, 1), 3) == record
    record = read(ANNOTATED)[0][0]
    once = turned(record, 1)
    assert (once.dealer, once.declarer, once.score, once.deal.east) == ("E", "W", -430, record.deal.north)
    assert (once.results[0].ew, once.results[0].score, once.par.score) == ("1", -400, -460)
    assert turns_for(once, "south", 0) == -1


def test_cards_bids_and_contracts_sort_by_rank():
    for ranked in (
        [Card(suit + rank) for suit in "CDHS" for rank in "23456789TJQKA"],
        [Call("Pass"), Call("X"), Call("XX"), *BIDS],
        [*map(Contract, "Pass 3S 3SX 3SXX 3NT 4C".split())],
    ):
        assert sorted(random.Random(1).sample(ranked, len(ranked))) == ranked
    assert "SK" < Card("SA") >= "SA" and Call("1S") <= "1n" and not Card("ST") > "SJ"
    with pytest.raises(TypeError):
        assert Card("S2") < 3


def test_a_margin_and_its_tricks():
    assert (Contract("3NTX").tricks_needed, Contract("Pass").tricks_needed) == (9, 0)
    for contract in map(Contract, BIDS):
        assert [contract.tricks_for(contract.margin(tricks)) for tricks in range(14)] == [*range(14)]
    for contract, margin in [("7S", "+1"), ("1C", "-8"), ("4S", "1"), ("Pass", "=")]:
        with pytest.raises(ValueError):
            Contract(contract).tricks_for(margin)


def test_calls_as_they_are_typed():
    assert parse_calls("1nt - (P), 2♣ dbl") == ("1NT", "Pass", "2C", "X")
    with pytest.raises(PbnkitError, match=r"here: '\*' is not a call"):
        parse_calls("1s *", "here")


@pytest.mark.parametrize(
    "text",
    [
        "aq72.akt983.-.952",
        "AQ72 AK10983 — 952",
        "♠ A Q 7 2\n♥ A K 10 9 8 3\n♦\n♣ 9 5 2",
        "S:27QA, H:AKT983, D:-, C:952",
    ],
)
def test_hands_as_they_are_typed(text):
    assert str(Hand.parse(text)) == "AQ72.AKT983..952"


@pytest.mark.parametrize("text", ["", "AQ72.AK3.A943", "AA...", "Axx...", "♥A ♠K ♦Q ♣J", "A K Q J T"])
def test_what_is_not_a_hand(text):
    with pytest.raises(ValueError):
        Hand.parse(text)


@given(st.lists(st.none() | st.integers(0, 2**52 - 1).map(Hand), min_size=4, max_size=4))
def test_any_deal_survives_its_text(hands):
    deal = Deal(*hands)
    assert Deal.parse(str(deal)) == deal == eval(repr(deal))
    assert Deal.parse("w" + str(deal)[1:]).hands == (*hands[1:], hands[0])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Deal.parse("Q:- - - -"),
        lambda: Deal.parse("N:- - -"),
        lambda: Deal(3),
        lambda: Hand(-1),
        lambda: Hand(2**52),
    ],
)
def test_a_deal_or_hand_that_cannot_be(make):
    with pytest.raises(PbnkitError):
        make()


@pytest.mark.parametrize(
    "date", ["25/3/2027", "3/25/2027", "25 March 2027", "20270325", "Mar 2027", "2027.??.25"]
)
def test_a_day_is_the_same_however_it_is_written(date):
    assert not are_other_days(date, "2027.03.25")
    assert are_other_days(date, "2026.03.25")


def test_dates_that_could_be_either_way_round_still_tell_days_apart():
    assert are_other_days("02/03/2027", "09/03/2027")
    assert not are_other_days("02/03/2027", "2027.03.02")
