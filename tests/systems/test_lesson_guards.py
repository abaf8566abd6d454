"""What a play lesson counts, and which cards may come before its question."""

import pytest

import pbnkit
from pbnkit import Deal, Position
from pbnkit.model.cards import SUITS
from pbnkit.systems.system_files import shipped_system
from pbnkit.systems.themes.counting import Combination, count, even, likely, normal
from pbnkit.systems.themes.natural import is_reached_naturally, natural_cards, suits_to_lead
from tests.dealer.answer_claims import Suit


def with_spades(west, north, east, south, contract="3NT"):
    """The other suits are shared out in turn."""
    spades, rest = (north, east, south, west), [suit + rank for rank in "AKQJT98765432" for suit in "HDC"]
    hands = [["S" + rank for rank in holding] for holding in spades]
    for card in rest:
        min(hands, key=len).append(card)
    return Position(Deal(*map(pbnkit.Hand.of, hands)), contract=contract, declarer="S")


def test_a_suit_is_counted_as_brute_force_counts_it():
    for board in pbnkit.deal(25, seed=1, where="ns.spades >= 6"):
        position = Position(board.deal, contract="3NT", declarer="S")
        held, played = Combination(position, SUITS[0]), Suit(position, "spade")
        assert held.top_tricks == played.fewest(may_lose=False)
        for split in (even, normal):
            assert held.tricks(split) == played.fewest(True, split(len(played.theirs)))


def test_a_card_becomes_a_top_trick_once_the_higher_ones_are_played():
    start = with_spades("JT985", "632", "K4", "AQ7")
    assert count(start)["S"] == 1
    assert count(start.after("SJ", "S2", "SK", "SA"))["S"] == 2


def test_long_cards_that_take_many_rounds_are_not_counted_at_a_suit_contract():
    assert likely(with_spades("AQ9", "K8743", "J5", "T62", "4H"))["S"] == 0
    assert likely(with_spades("K98", "Q732", "T65", "AJ4", "4H"))["S"] == 2


@pytest.mark.parametrize(
    ("holdings", "contract", "played", "natural"),
    [
        ("JT985 632 K4 AQ7", "3NT", "J 2 4", "Q"),  # and never the ace
        ("JT985 AQ7 K4 632", "3NT", "J", ""),  # finesse or not
        ("KQJ85 732 A6 T94", "4H", "K 2", ""),  # overtake or not
        ("KQJ85 732 A64 T9", "4H", "K 2", "4 6"),
        ("QT853 J2 974 AK6", "3NT", "5", ""),  # the jack is worth a try
        ("T8543 AKQ6 97 J2", "3NT", "4", "6 Q"),
        ("KT853 72 QJ4 A96", "3NT", "5 2", "J"),
        ("KT853 72 QJ4 A96", "3NT", "5 2 J", ""),  # hold up or not
        ("KT853 72 QJ4 A96", "4H", "5 2 J", "A"),
        ("Q8532 J76 KT4 A9", "3NT", "3 6", ""),  # the ten or the king
        ("J8532 76 AQ4 KT9", "3NT", "3 6", ""),  # the queen or the ace
    ],
)
def test_only_a_card_beyond_dispute_is_natural(holdings, contract, played, natural):
    position = with_spades(*holdings.split(), contract).after(*("S" + rank for rank in played.split()))
    assert natural_cards(position, shipped_system()) == ["S" + rank for rank in natural.split()]


def test_declarer_does_not_lead_low_from_cards_that_could_be_run():
    deal = Deal.parse("N:862.Q3.AQJ6.Q973 Q43.AJT96.87.654 AK.7542.T92.AKJ2 JT975.K8.K543.T8")
    won = Position(deal, contract="3NT", declarer="S").after("SJ", "S2", "S4", "SK")
    assert {card.suit for card in natural_cards(won, shipped_system())} == {"S", "H", "C"}


@pytest.mark.solver
def test_a_natural_card_that_costs_declarer_a_trick_does_not_lead_to_a_question():
    deal = Deal.parse("N:K5.Q84.865.KQJT5 QJ9.T52.942.7432 A73.A963.AKJ3.96 T8642.KJ7.QT7.A8")
    start, system = Position(deal, contract="3NT", declarer="S"), shipped_system()
    assert natural_cards(start.after("S4"), system) == ["S5", "SK"]
    assert is_reached_naturally(start, start.after("S4", "S5"), system)
    assert not is_reached_naturally(start, start.after("S4", "SK"), system)


def test_a_hand_with_two_good_leads_has_two_suits_to_lead():
    deal = Deal.parse("N:K73.Q8.KT863.532 T9.AT2.A92.AT976 AQJ52.KJ6.QJ74.8 864.97543.5.KQJ4")
    assert suits_to_lead(Position(deal, contract="4S", declarer="S"), shipped_system()) == ["D", "C"]
