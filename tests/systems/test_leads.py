import pytest

import pbnkit
from pbnkit import Strain

NO_TRUMP, HEARTS = "1NT Pass 3NT AP", "1H Pass 4H AP"


def lead(hand, auction, **system):
    (found,) = pbnkit.describe_hand(hand, auction=auction, **system).leads
    return found


@pytest.mark.parametrize(
    ("hand", "auction", "card"),
    [
        ("QJT63.85.973.862", NO_TRUMP, "SQ"),
        ("KJ853.Q7.973.862", NO_TRUMP, "S5"),
        ("AK853.Q7.973.862", NO_TRUMP, "S5"),
        ("AK853.87.K73.862", NO_TRUMP, "SA"),  # with an entry, there is no need to duck a round
        ("AKT53.87.973.862", NO_TRUMP, "SA"),
        ("QJT4.K853.973.86", "1C Pass 1S Pass 2NT Pass 3NT AP", "SQ"),  # through dummy
        ("AKJ53.Q7.973.862", NO_TRUMP, "SA"),
        ("AJT53.Q7.973.862", NO_TRUMP, "SJ"),
        ("K853.QJT7.973.86", NO_TRUMP, "HQ"),
        ("9853.K762.973.86", NO_TRUMP, "S8"),  # four cards are not worth leading from a king
        ("Q853.K762.973.86", NO_TRUMP, "H2"),
        ("K8542.Q76.97.862", "1NT Pass 2D X 2H Pass 3NT AP", "D9"),
        ("A853.76.973.Q862", "1H Pass 3H Pass 6H AP", "SA"),
        ("KJ853.Q7.9732.86", "1S Pass 1NT Pass 3NT AP", "D7"),
        ("86.Q7.KJ853.9732", "1NT Pass 2D Pass 2H Pass 3NT AP", "D5"),  # the transfer shows no diamonds
        ("86.KJ853.Q762.97", "1NT Pass 2D Pass 2H Pass 3NT AP", "D2"),
        ("Q73.K8642.973.86", "1C 1S 1NT Pass 3NT AP", "S3"),
        ("73.KQJT2.973.862", "1C 1S 1NT Pass 3NT AP", "HK"),
        ("KQ974.J65.82.J63", NO_TRUMP, "SK"),
        ("AK85.74.832.KJ65", "1D 1H 1NT AP", "H7"),
        ("T8.82.AQ872.AQT9", "1NT AP", "ST"),  # partner has too little to help in diamonds
        ("J2.QJ86.6542.AT6", NO_TRUMP, "H6"),
        ("KT42.Q975.754.AT", "1C Pass 1H Pass 2NT Pass 3NT AP", "D7"),
        ("KQJ76.852.7.8742", HEARTS, "SK"),
        ("A97.Q32.A6.KJ973", HEARTS, "DA"),
        ("A982.T96.QT543.K", HEARTS, "D4"),
        ("T3.J73.AQ52.K832", "1H Pass 1S Pass 2D Pass 2H AP", "ST"),  # through dummy
        ("AJ843.Q5.J7.J983", HEARTS, "C3"),
        ("KQJ4.852.973.862", HEARTS, "SK"),
        ("KQ54.852.973.862", HEARTS, "SK"),
        ("AK54.852.9.86532", HEARTS, "SA"),
        ("J9743.A52.8.J862", HEARTS, "D8"),
        ("K974.852.A.Q9862", HEARTS, "DA"),
        ("Q974.852.K.Q9862", HEARTS, "C6"),
        ("A9743.85.J73.862", HEARTS, "C2"),
        ("A974.85.K73.Q862", HEARTS, "SA"),
        ("KQJ4.852.J7.Q862", "1H Pass 2H 3C 4H AP", "SK"),
        ("K73.852.J973.862", "1H Pass 2H 2S 4H AP", "S3"),
        ("J97432..8.J86532", HEARTS, "S4"),
        ("A974.52.A83.AJ86", HEARTS, "H2"),
        ("A974.Q2.A83.AJ86", HEARTS, "CA"),
        ("K7.852.J9732.862", "1H Pass 2H 2S 4H AP", "SK"),
        ("A73.852.J9732.86", "1H Pass 2H 2S 4H AP", "SA"),
        ("Q73.852.J9732.86", "1C 2C 2D Pass 5D AP", "S3"),  # the cue bid shows the majors
    ],
)
def test_the_standard_lead(hand, auction, card):
    assert lead(hand, auction).card == card


def test_any_hand_leads_a_card_of_its_own_and_underleads_no_ace():
    for board in pbnkit.deal(100, seed=1):
        for auction in (NO_TRUMP, HEARTS, "1D 1S 2C Pass 5C AP", "2C Pass 2D X 6S AP", "7NT AP"):
            found = pbnkit.lead(board.deal.north, auction)
            assert found.card in board.deal.north and found.rule and found.reason.endswith(".")
            if found.against not in (Strain.NT, found.card.suit) and "A" in board.deal.north.ranks(
                found.card.suit
            ):
                assert found.card[1] in "AK"


def test_only_the_book_and_its_heirs_lead_by_the_book(run):
    hand = "AJ84.753.J72.J98"
    assert lead(hand, HEARTS, system="acol") == lead(hand, HEARTS) and lead(hand, HEARTS).page is None
    by_book = lead(hand, HEARTS, system="holzman")
    assert (by_book.card, by_book.page) == ("S4", "39-42")
    assert lead(hand, HEARTS, system_text='extends = "holzman"') == by_book
    assert "p. 39" not in run("hand", hand, "--auction", HEARTS).out


def test_a_hand_is_bid_in_sayc_unless_a_system_is_named(run):
    words = ("hand", "KJ5.7.AQ964.KJ83", "--auction", "1NT Pass")
    assert run(*words).out == run(*words, "--system", "sayc").out and "book" not in run(*words).out.lower()
    assert run(*words, "--format", "json").json["call"] != "Pass"
