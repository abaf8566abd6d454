"""What makes bidding quick changes no call, and nothing that a call shows."""

import random

import pytest

import pbnkit
from pbnkit.conditions import tree
from pbnkit.conditions.condition import ConditionError
from pbnkit.conditions.language.parser import Parser
from pbnkit.conditions.values import value
from pbnkit.model.calls import PASS
from pbnkit.model.seats import Seat
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.demands import RULE_NAMES, AuctionTest, Terms, demand, read_clauses
from pbnkit.systems.history import RIGHT, SELF
from pbnkit.systems.outlines import Extent, Held, outline
from pbnkit.systems.qualities import facts_of
from pbnkit.systems.system_files import shipped_system

BOARDS = list(pbnkit.deal(60, seed="offers"))
HANDS = [hand for board in BOARDS for hand in board.deal]


def test_a_turn_gives_what_all_its_offers_would():
    for board in BOARDS[:25]:
        turn, seat = turn_after(shipped_system(), (), board.dealer, board.vulnerable), board.dealer
        while not turn.has_ended:
            held, before = Held(board.deal[seat]), turn.history.shown[SELF].hands
            offer = turn.offer_to(held)
            call = offer.call if offer else PASS
            later = turn.after(call)  # before anything has asked for every offer
            first = next((each for each in turn.offers if each.is_met(held)), None)
            assert (offer and offer.reading) is (first and first.reading)
            makers, left = 0, before
            for each in turn.offers:
                makers |= each.may(left) if each.call is call else 0
                left ^= each.must(left)
            makers |= left if call is PASS else 0
            if makers and not any(each.reading.shows for each in turn.offers if each.call is call):
                assert later.history.shown[RIGHT].hands == makers
            turn, seat = later, seat.after()


@pytest.mark.parametrize(
    "text",
    [
        "level >= 4 or (2 <= partner_length(S) <= 3 and 5+ spades)",
        "(level >= 2) + (level > 4) + (my_min == 3) + aces >= 3",
        "hcp + partner_min >= 12 or partner_min < 2",
        " + ".join(f"{who}_length({suit})" for who in ("my", "lho", "rho") for suit in "SHDC")
        + " > hcp + 30",
    ],
)
def test_a_clause_never_remembers_one_turn_for_another(text):
    (clause,), chance = read_clauses(text, ""), random.Random(1)
    size = len(facts_of(turn_after(shipped_system(), (), Seat.N, BOARDS[0].vulnerable).history))
    for hand in HANDS:
        facts = bytearray(chance.choices(range(7), k=size))
        given = {each.node: tree.number(facts[each.place]) for each in clause.qualities}
        assert clause.at(facts).is_met(Held(hand)) == value(tree.replaced(clause.node, given), hand)


@pytest.mark.parametrize(
    "text",
    [
        "8+ spades",
        "hearts <= 1",
        "3 <= 2 * hcp - losers <= 15",
        "aces + clubs - hcp >= -3",
        "points(long_123) < 9",
        "length(longest_suit) - hcp(longest_suit) >= 2",
        "(5+ spades or 12+ hcp) + balanced - 2 * (hearts > clubs) >= 1",
    ],
)
def test_an_outline_has_every_hand_that_fits_and_is_sure_of_no_other(text):
    node = Parser(text, RULE_NAMES, Seat.N, "").condition().node
    may, must = outline(node)
    for hand in HANDS:
        held, fits = Held(hand), bool(value(node, hand))
        assert bool(held.bit & must) <= fits <= bool(held.bit & may)
        assert demand(node).is_met(held) == fits
        assert Extent(held.bit).hcp == (hand.hcp, hand.hcp)


@pytest.mark.parametrize("text", ["length(longest_suit) >= 6", "(5+ spades) + balanced - hearts >= hcp - 12"])
def test_an_outline_is_exact_where_shape_and_points_decide(text):
    may, must = outline(node := Parser(text, RULE_NAMES, Seat.N, "").condition().node)
    assert may == must
    assert [bool(Held(hand).bit & may) for hand in HANDS] == [bool(value(node, hand)) for hand in HANDS]


@pytest.mark.parametrize(
    "text", ["forcing, not doubled", "level <= 1, my_calls >= 1", "level != 1, forcing or doubled", "1 > 2"]
)
def test_clauses_about_the_auction_hold_together_as_they_do_apart(text):
    clauses, chance = read_clauses(text, ""), random.Random(1)
    size = len(facts_of(turn_after(shipped_system(), (), Seat.N, BOARDS[0].vulnerable).history))
    for _ in range(40):
        facts = bytearray(chance.choices((0, 1), k=size))
        assert AuctionTest(*clauses).holds(facts) == all(each.with_facts(facts).low for each in clauses)


def test_known_brackets_still_count_towards_the_limit():
    inner = "(" * 60 + "5+ spades" + ")" * 60
    read_clauses(inner, "here")
    with pytest.raises(ConditionError, match="nested past the limit"):
        read_clauses("(" * 60 + inner + ")" * 60, "here")


def test_a_term_that_uses_itself_is_refused():
    terms = Terms({"odd": "not even", "even": "not odd", "long(x)": "6+ x", "major": "long(S) or long(H)"})
    assert terms.written_out("major", "line 1") == "((6+ S) or (6+ H))"
    with pytest.raises(pbnkit.PbnkitError, match="line 1: a term here is defined by itself"):
        terms.written_out("odd", "line 1")
