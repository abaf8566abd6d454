"""The boards and their faults are model-labelled."""

import pytest

import pbnkit
from pbnkit.model.cards import Strain
from pbnkit.model.seats import Seat, Vulnerable
from pbnkit.systems.auctions import read_start
from pbnkit.systems.bidder import with_auction
from pbnkit.systems.system_files import shipped_system
from pbnkit.systems.vetting.objections import objections
from pbnkit.systems.vetting.partnership import Partnership

SPADE_GAME = "KQ965.A5.965.K76 J7.Q8642.Q874.Q5 AT42.KJT9.AK.T84 83.73.JT32.AJ932"
PART_SCORE = "AQ9.KT632.853.A2 843.J95.KQ2.K963 JT5.AQ7.J976.T54 K762.84.AT4.QJ87"
NO_TRUMP = "A4.K973.AT43.Q72 JT63.Q8654.Q9.K3 K75.AT2.K65.AJ54 Q982.J.J872.T986"
SLAM = "K98.AKQT4.AKJ4.6 Q643.93.T763.K84 AJ7.J86.Q98.QJT9 T52.752.52.A7532"
NO_ACES = "KQJ98.KQJ4.AKQ.6 A6.9532.T763.K84 T7432.T8.J98.QJT 5.A76.542.A97532"
CLUBS_OPEN = "AK4.KQ7.AT432.72 JT63.8654.Q9.KQ3 Q75.AT2.KJ65.854 982.J93.87.AJT96"
LONG_CLUBS = "K987652.K6.T83.6 AQ.QT9843.K72.JT J.A7.J94.AK87542 T43.J52.AQ65.Q93"
EIGHT_SPADES = "AKQJ9652.5.96.76 7.Q8642.Q874.KQ5 T4.AKJT9.AK5.T84 83.73.JT32.AJ932"
LIGHT = "Q7542.AQ4.JT86.K A96.KJ3.974.Q643 JT.8752.AQ3.AJ72 K83.T96.K52.T985"
FLAT_SLAM = "KT9.AK93.KQ6.A63 7542.T852.J7.KQJ A8.QJ764.A92.874 QJ63..T8543.T952"
LIMIT_RAISE = "T7.AKQ63.A942.K8 KJ62.972.Q8.QJ72 AQ9.JT54.K53.943 8543.8.JT76.AT65"
NO_REBID = "63.A2.KQ98.K9654 AKT987.J4.T63.AJ Q52.K863.J42.Q32 J4.QT975.A75.T87"
TEN_SPADES = "J3.AQJ87.AQ5.QT4 AKQ84.965.KJ86.K 7.T43.974.AJ8732 T9652.K2.T32.965"
SPADES_OPEN = "763.KT.AT3.AJ764 QT54.Q82.J9742.5 J98.AJ3.K8.KQ832 AK2.97654.Q65.T9"
NINE_ON_TOP = "A7.J3.AK975.AJ75 Q6542.8765.Q.QT6 K3.KT2.J86432.84 JT98.AQ94.T.K932"
SILENT_DUMMY = "KQJ876.Q.T2.Q532 A5.AKT87.A873.98 43.652.KJ6.KJ764 T92.J943.Q954.AT"
THREE_POINTS = "J6.AK.KJ743.KJ54 Q754.QJT.Q2.AQ87 A83.982.A965.932 KT92.76543.T8.T6"
POOR_SUIT = "Q952.T9872.AQ.K6 J7.A5.T9432.Q872 K86.KQJ4.875.AJT AT43.63.KJ6.9543"
NO_CLUB_KING = "AKT4.A9742.K.975 J72.6.T98743.K43 Q.KQJT.AJ2.AQT62 98653.853.Q65.J8"
NINE_HEARTS = "AT5432.J.J762.J5 KQ8.AT4.Q4.AQ642 .Q32.AT9853.K873 J976.K98765.K.T9"
LIGHT_BLACKWOOD = "KJ5.KQ7432.A8.A3 T976.A.943.T7542 AQ83.T986.KJ6.J8 42.J5.QT752.KQ96"


def found(hands, calls, given=99):
    """North deals."""
    board = pbnkit.Record.from_dict(
        {
            "dealer": "N",
            "vulnerable": "None",
            "deal": dict(zip("NESW", hands.split())),
            "calls": calls.split(),
        }
    )
    system = shipped_system()
    board = with_auction(board, system)
    return list(objections(board, system, range(given)))


@pytest.mark.parametrize(
    ("hands", "calls"),
    [
        (SPADE_GAME, "1S Pass 2NT Pass 4S Pass Pass Pass"),
        (PART_SCORE, "1H Pass 2H Pass Pass Pass"),
        (NO_TRUMP, "1D Pass 2NT Pass 3NT Pass Pass Pass"),
        (SLAM, "1H Pass 3H Pass 4NT Pass 5D Pass 6H Pass Pass Pass"),
    ],
)
def test_a_well_bid_board_passes(hands, calls):
    assert found(hands, calls) == []


@pytest.mark.parametrize(
    ("hands", "calls", "given", "objection"),
    [
        (SPADE_GAME, "1S Pass 2S Pass Pass Pass", 99, "a game is missed"),
        (SPADE_GAME, "1S Pass 3NT Pass Pass Pass", 99, "wrong strain"),
        (SPADE_GAME, "1S Pass 4H Pass Pass Pass", 99, "wrong strain"),
        (SPADE_GAME, "1S Pass 2S Pass 4S Pass Pass Pass", 1, "misleads partner"),
        (SPADE_GAME, "Pass Pass Pass Pass", 0, "passed out"),
        (CLUBS_OPEN, "1NT Pass 3NT Pass Pass Pass", 99, "wrong strain"),
        (PART_SCORE, "1H Pass 2H Pass 4H Pass Pass Pass", 0, "too high"),
        (SPADE_GAME, "1S 2H Pass Pass Pass", 99, "sell out"),
        (PART_SCORE, "1H Pass 2H 3C X Pass Pass Pass", 1, "goes on too long"),
        (SLAM, "1H Pass 3H Pass 4H Pass Pass Pass", 99, "a slam is missed"),
        (SLAM, "1H Pass 3H Pass 4H Pass 6H Pass Pass Pass", 1, "after partner has stopped"),
        (NO_ACES, "1S Pass 6S Pass Pass Pass", 99, "two top tricks"),
        (LONG_CLUBS, "2S 3H Pass Pass Pass", 99, "a good hand never bids"),
        (LIGHT, "1S Pass 2C Pass 2D Pass 2NT Pass Pass Pass", 99, "borderline"),
        (FLAT_SLAM, "1C Pass 1H Pass 4H Pass 4NT Pass 5H Pass 6H Pass Pass Pass", 99, "too much luck"),
        (SLAM, "1H Pass 3H Pass 6H Pass Pass Pass", 1, "a guess"),
        (LIMIT_RAISE, "1H Pass 3H Pass 4C Pass 4D", 5, "too hopeful"),
        (NO_REBID, "1C 1S X Pass", 4, "last resort"),
        (TEN_SPADES, "1NT 2S 3C Pass Pass Pass", 99, "sell out"),
        (SLAM, "1H Pass 1S Pass 2D Pass 2H Pass 3C Pass 3D Pass 4H Pass Pass Pass", 0, "auction goes on"),
        (SPADES_OPEN, "1C Pass 3C Pass 5C Pass Pass Pass", 1, "off too many top tricks"),
        (NINE_ON_TOP, "1D Pass 3D Pass Pass Pass", 99, "a game is missed"),
        (SILENT_DUMMY, "2S 3H Pass Pass Pass", 99, "a fit is never shown"),
        (THREE_POINTS, "1D X 2D 2H", 3, "very weak hand"),
        (SPADE_GAME, "1S Pass 2S Pass 2NT", 4, "known fit"),
        (POOR_SUIT, "1H Pass 2NT Pass 4H Pass Pass Pass", 99, "borderline"),
        (NO_CLUB_KING, "1H Pass 7H Pass Pass Pass", 99, "too much luck"),
        (NINE_HEARTS, "2S 2NT Pass 3D Pass 3H Pass Pass Pass", 99, "a game is missed"),
        (LIGHT_BLACKWOOD, "1H Pass 3H Pass 4NT", 4, "too hopeful"),
        (EIGHT_SPADES, "4S Pass Pass Pass", 99, "freak"),
    ],
)
def test_each_kind_of_unfit_board_is_objected_to(hands, calls, given, objection):
    assert any(objection in each for each in found(hands, calls, given)), found(hands, calls, given)


def test_a_lessons_own_penalty_double_may_catch_a_bad_contract():
    assert found(PART_SCORE, "1H Pass 2H 4C X Pass Pass Pass") == []


def test_the_estimate_follows_points_fit_and_shortness():
    def tricks(one, other):
        return Partnership(pbnkit.Hand.parse(one), pbnkit.Hand.parse(other)).tricks[Strain.S]

    opener = "AKJ65.A72.865.K4"
    flat = tricks(opener, "Q74.K863.742.Q83")
    assert 7.5 < flat < 9
    assert flat < tricks(opener, "Q743.K86.742.Q83") < tricks(opener, "Q743.K863.7.Q832")
    assert tricks("AKJ65.872.KQJ.54", "Q743.K863.7.Q832") < tricks("AKJ65.QJ2.865.K4", "Q743.K863.7.Q832")


@pytest.mark.parametrize(
    ("one", "other", "losers"),
    [
        ("AKQ65.A72.K65.K4", "JT74.K63.A42.A83", 2),  # each red queen
        ("AKQ65.A72.K65.K4", "JT74.K6.A4.AQJ83", 0),
        ("AKQ65.872.A65.K4", "JT74.A63.4.AQJ83", 0),  # the hearts go on the clubs
        ("AKQ65.872.A65.K4", "JT74.963.4.AQJ83", 3),  # but not before the top three are cashed
        ("AK865.A72.AK5.K4", "JT74.K6.43.A8732", 1),
        ("AK865.A72.AK5.K4", "JT742.K6.43.A873", 0),  # ten trumps
        ("A983.KQ7.AT962.K", "Q642.AJ8.KQ8.A43", 2),  # eight, without the king and jack
    ],
)
def test_a_slams_losers_allow_for_ruffs_and_discards(one, other, losers):
    assert Partnership(pbnkit.Hand.parse(one), pbnkit.Hand.parse(other)).slam_losers(Strain.S) == losers


def test_a_vetted_set_is_the_fit_boards_of_the_plain_one_whatever_is_shown():
    how = {"auction": "1S", "seed": 4, "vulnerable": "None"}
    plain = list(pbnkit.deal(30, bid=True, **how))
    fit = [board.deal for board in plain if not any(objections(board, shipped_system(), {0}))]
    assert 5 <= len(fit) < len(plain)
    for shown in ({}, {"bid": True}, {"answers": True}):
        assert [board.deal for board in pbnkit.deal(5, vetted=True, **how, **shown)] == fit[:5]


def test_conditions_that_allow_no_fit_board_still_get_their_boards():
    with pytest.warns(UserWarning, match="now allows those where a hand is a freak"):
        boards = list(pbnkit.deal(6, north="8 spades", vetted=True, bid=True, seed=1))
    assert [board.deal["N"].length("S") for board in boards] == [8] * 6
    for board in boards:
        assert list(objections(board, shipped_system(), ())) == ["a hand is a freak"]


@pytest.mark.parametrize(
    ("auction", "places"),
    [
        ("1H Pass", {0, 1}),
        ("1H ... 4NT Pass", {0, 4, 5}),
        ("... 3M ... @blackwood ... 6M", {2, 4, 8}),
        ("1H ... Pass ...", {0, 1}),
    ],
)
def test_the_calls_written_after_a_gap_are_given_and_those_in_it_are_not(auction, places):
    deal = pbnkit.Deal.parse(f"N:{SLAM}")
    start = read_start(shipped_system(), auction)
    assert start.places_given(deal, (Seat.N, Vulnerable("None"))) == places


def test_a_call_asked_for_after_a_gap_is_not_objected_to(recwarn):
    boards = pbnkit.deal(2, auction="1C 1S X Pass ... @last-resort", vetted=True, seed=1)
    assert len(list(boards)) == 2
    assert not [each for each in recwarn if "last resort" in str(each.message)]


def test_the_books_auctions_cannot_be_vetted():
    with pytest.raises(pbnkit.PbnkitError, match="cannot go with the book"):
        pbnkit.deal(scenario="book-raises", vetted=True)
    with pytest.raises(pbnkit.PbnkitError, match="is for a modern system"):
        pbnkit.deal(ew_system="holzman", vetted=True)


def test_a_vetted_lesson_keeps_its_strong_deals_for_the_book_which_bids_no_games():
    how = {"where": "ns.hcp >= 27", "system": "holzman", "seed": 1}
    plain, vetted = (pbnkit.deal(2, lesson_text=f"vetted = {word}", **how) for word in ("false", "true"))
    assert [board.deal for board in vetted] == [board.deal for board in plain]
