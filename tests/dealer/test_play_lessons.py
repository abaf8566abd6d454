"""The modern lessons on the play. Their boards are judged by the solver and plain conditions, not by seed."""

import html
import re
import tomllib

import pytest

import pbnkit
from pbnkit import Deal, PbnkitError, Position
from pbnkit.model.card_question import card_question
from pbnkit.model.cards import Strain
from pbnkit.systems.system_files import shipped_system
from pbnkit.systems.themes.catalogue import taught
from tests.dealer.answer_claims import untrue_claims

NO_FIT = "ns.spades < 8, ns.hearts < 8, ns.hcp >= 25"
FIT = "ns.spades >= 8 or ns.hearts >= 8, ns.hcp >= 23"
LESSONS = {  # a quick case, who is asked, and what its deals have
    "leads-against-3nt": ("Fourth best", "W", NO_FIT),
    "leads-against-suits": ("Singleton", "W", FIT),
    "signals": ("Encourage with a doubleton", "E", FIT),
    "third-hand": ("Third hand high", "E", NO_FIT),
    "finesses": ("The king of trumps", "S", FIT),
    "hold-up": ("The ace, twice", "S", NO_FIT),
    "ruffing-in-dummy": ("Ace, king and a ruff", "NS", FIT),
    "drawing-trumps": ("Drive out the ace", "NS", FIT),
    "establishing": ("Drive out the ace", "NS", NO_FIT),
    "entries": ("Overtake", "N", NO_FIT),
}
COUNTED = {"hold-up", "ruffing-in-dummy", "drawing-trumps", "establishing"}
HOLD_UP = {"scenario": "hold-up", "case": {"The ace, twice": 1}, "seed": 1}


def most_tricks(position):
    """Declarer's, with best play."""
    best = max(position.solve().values())
    is_declaring = position.turn.side == position.declarer.side
    return position.tricks + (best if is_declaring else 13 - len(position.winners) - best)


def test_every_themed_scenario_is_listed_and_has_sixteen_boards():
    files = {
        each.name: tomllib.loads(each.text) for each in pbnkit.list_scenarios() if "theme =" in each.text
    }
    assert set(files) == set(LESSONS)
    assert {sum(case["count"] for case in file["case"]) for file in files.values()} == {16}


@pytest.mark.solver
@pytest.mark.parametrize("name", LESSONS)
def test_a_board_is_bid_played_out_and_won_by_its_right_cards(name):
    case, seats, topic = LESSONS[name]
    (board,) = pbnkit.deal(scenario=name, case={case: 1}, answers=True, seed=1)
    assert not list(pbnkit.validate([board]))
    assert pbnkit.evaluate(topic, board.deal)
    assert board.declarer == "S" and len(board.cards) == 52
    question, needed = card_question(board), board.contract.tricks_needed
    asked = Position(board.deal, "S").after(*board.calls, *board.cards[: question.index])
    assert asked.turn in seats and (board.tricks >= needed) == (asked.turn in "NS")
    assert {most_tricks(asked.after(card)) >= needed for card in question.right} == {asked.turn in "NS"}
    assert not re.search("North|East|South|West", board.comments[-1].text)
    assert not untrue_claims(board)
    assert bool(re.search("top tricks:|can count", board.comments[-1].text)) == (name in COUNTED)


@pytest.mark.solver
@pytest.mark.parametrize(
    ("theme", "suit", "contract", "deal", "right", "spoiler"),
    [
        ("hold up", "S", "3NT", "92.532.QJ865.AK6 J73.K964.AT.9432 A84.AJ87.K742.QJ KQT65.QT.93.T875",
         "S8 S4", "DA D9"),
        ("finesse", "C", "3NT", "Q84.987.Q86.AQJ6 T2.K53.JT954.987 AK63.J62.AK3.432 J975.AQT4.72.KT5",
         "CQ CJ", "CK C7"),
        ("ruff", "C", "4S", "Q43.Q952.A862.73 982.K87.QJ93.JT9 AKJT5.643.K7.AK8 76.AJT.T54.Q6542",
         "CA CK", "CQ C8"),
        ("draw trumps", "D", "4H", "932.AJ54.QJ97.J4 J54.3.T652.QT976 A86.KQT82.AK3.K5 KQT7.976.84.A832",
         "HK HQ HT H8 H2", "HA H3"),
        ("duck", "D", "3NT", "86.976.AK983.842 Q75.84.QT7.QT976 AK3.AQ52.64.AK53 JT942.KJT3.J52.J",
         "D9 D8 D3", "DQ D3"),
        ("unblock", "D", "3NT", "J7.94.QJ9865.942 KQT5.QT5.72.QJ76 A932.AK8.AK3.KT5 864.J7632.T4.A83",
         "DA DK", "SA S4"),
        ("keep entry", "D", "3NT", "JT3.K3.KQT763.J4 KQ87.984.52.T985 A964.A76.J8.AK72 52.QJT52.A94.Q63",
         "H3", "SA S3"),
        ("third hand", "H", "3NT", "K54.J98.AJ6.K864 JT972.QT5.T9.AT5 AQ63.A4.Q84.QJ32 8.K7632.K7532.97",
         "HT", "HK H4"),
        ("read count", "C", "3NT", "543.T75.32.KQJT8 KJ7.J83.QT64.743 AQ96.AK4.AK75.52 T82.Q962.J98.A96",
         "CA", "SK S3"),
        ("count", "D", "3NT", "94.T63.KQJT5.876 QT763.94.73.KQ43 AK.AKQ2.642.A952 J852.J875.A98.JT",
         "D7", "D7 D2"),
        ("suit preference", "D", "4S", "Q83.AT84.QJ974.T 2.Q975.A852.A976 AKJ964.J.KT6.K42 T75.K632.3.QJ853",
         "D2", "CA CK"),
        ("read suit preference", "C", "4H",
         "T52.K87.K4.KJ952 AQ7.53.J973.A873 64.AQJ96.AT6.QT4 KJ983.T42.Q852.6",
         "SK SJ S9 S8 S3", "SA S6"),
        ("read signal", "C", "4H", "T6.QJT.JT52.QT53 KQ82.73.K8743.74 AJ4.AK654.AQ.982 9753.982.96.AKJ6",
         "CK", "SK S4"),
    ],
)  # fmt: skip
def test_a_theme_is_there_until_a_card_that_matters_moves(theme, suit, contract, deal, right, spoiler):
    def teaching(deal):
        return taught(theme, Position(deal, contract=contract, declarer="S"), Strain(suit), shipped_system())

    deal, other = Deal.parse("N:" + deal), dict(zip(spoiler.split(), spoiler.split()[::-1]))
    found = teaching(deal)
    assert set(found.point.right) == set(right.split())
    needed, is_defending = found.end.contract.tricks_needed, found.point.position.turn in "EW"
    assert (found.end.tricks < needed) == is_defending
    if theme not in ("count", "suit preference"):  # a wrong signal costs only when partner heeds it
        assert (most_tricks(found.point.slip) >= needed) == is_defending
    assert teaching(Deal(*(pbnkit.Hand.of(other.get(card, card) for card in hand) for hand in deal))) is None


@pytest.mark.solver
def test_the_question_survives_files_and_turning_and_is_left_out_without_answers(tmp_path):
    (board,) = pbnkit.deal(**HOLD_UP, answers=True, vulnerable="None")
    for name in ("a.pbn", "a.json"):
        pbnkit.write([board], tmp_path / name)
        (read,) = pbnkit.read(tmp_path / name)
        assert (card_question(read), read.cards) == (card_question(board), board.cards)
        assert read.comments[-1].text == board.comments[-1].text
    (turned,) = pbnkit.deal(**HOLD_UP, answers=True, vulnerable="None", dealer="W")
    assert (turned.declarer, turned.cards, turned.comments) == ("W", board.cards, board.comments)
    (plain,) = pbnkit.deal(**HOLD_UP, vulnerable="None")
    assert (plain.deal, plain.calls, plain.cards) == (board.deal, board.calls, board.cards[:1])
    assert not plain.comments and card_question(plain) is None


@pytest.mark.solver
def test_the_boards_are_the_same_on_any_number_of_cores():
    cases = {"Fourth best": 2, "Partner's suit": 1}
    alone, shared = (
        list(pbnkit.deal(scenario="leads-against-3nt", case=cases, seed=1, jobs=n, answers=True))
        for n in (1, 3)
    )
    assert len(alone) == 3 and alone == shared
    assert [board.cards[0].suit for board in alone if board.tags["HandType"] == "Partner's suit"] == ["S"]


@pytest.mark.solver
@pytest.mark.parametrize("lesson", [HOLD_UP, {"scenario": "book-leads", "count": 1, "seed": 1}])
def test_a_page_offers_the_cards_whether_it_is_dealt_or_converted(lesson, tmp_path):
    (board,) = pbnkit.deal(**lesson, answers=True)
    pbnkit.write([board], tmp_path / "a.pbn")
    assert not pbnkit.deal(**lesson, answers=True).write(tmp_path / "dealt.html").lost
    assert "other tags" not in pbnkit.convert(tmp_path / "a.pbn", tmp_path / "read.html").lost
    for name in ("dealt.html", "read.html"):
        page = (tmp_path / name).read_text(encoding="utf-8")
        assert 'class="picks' in page and f"Topic: {board.tags['HandType']}" in html.unescape(page)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('theme = "finese"\nstart = "1NT"', "did you mean finesse"),
        ('theme = "finesse"', "needs an auction"),
        ('theme = "finesse"\nstart = "1NT"\nask = 1', "finds its own question"),
        ('suit = "north.length(x) == 5"', "suit goes with a theme"),
        ('theme = "finesse"\nstart = "1NT"\nsuit = "north.lenth(x) == 5"', "suit, column"),
    ],
)
def test_a_faulty_theme_is_refused(text, words):
    with pytest.raises(PbnkitError, match=words):
        pbnkit.deal(lesson_text=text)


def taught_in_3nt(theme, suit, hands):
    start = Position(Deal.parse(f"S:{hands}"), "S").after("1NT", "Pass", "3NT", "Pass", "Pass", "Pass")
    return taught(theme, start, suit, shipped_system())


@pytest.mark.solver
def test_no_trick_is_given_up_when_another_suit_runs_and_theirs_is_open():
    hands = "A6.AT2.KQ982.K76 T98742.KQ64.7.J5 Q3.953.AT5.A9843 KJ5.J87.J643.QT2"
    assert taught_in_3nt("establish", Strain("C"), hands) is None


@pytest.mark.solver
def test_a_trump_is_led_when_dummy_has_chosen_declarers_second_suit():
    deal = Deal.parse("N:6.J63.KQJ8.98653 T52.K87.AT42.Q74 KJ943.AQT9.76.K2 AQ87.542.953.AJT")
    start = Position(deal, "S").after("1S", "Pass", "1NT", "Pass", "2H", "Pass", "Pass", "Pass")
    assert taught("lead", start, Strain("H"), shipped_system()).point.right == ["H2"]


@pytest.mark.solver
def test_a_declarer_with_nine_tricks_does_not_finesse_on_a_defenders_lead():
    hands = "AT8.AQT8.KQ.T632 KQJ94.J4.95.J974 73.973.JT876.AKQ 652.K652.A432.85"
    assert taught_in_3nt("hold up", Strain("S"), hands).end.cards[24:26] == ("H2", "HA")


@pytest.mark.solver
@pytest.mark.parametrize(
    ("theme", "contract", "suit", "hands"),
    [
        # After the hold-up, the line would finesse into the hand with the long hearts.
        ("hold up", "3NT", "H", "AK4.AT9.K82.JT52 Q3.Q8654.976.973 872.72.AJT5.KQ64 JT965.KJ3.Q43.A8"),
        # The line would return the two from the king and two.
        ("third hand", "3NT", "D", "AQ92.A3.AT7.JT52 KT7.J52.J6543.96 853.K986.98.AKQ4 J64.QT74.KQ2.873"),
        # The suit to ruff is led, and which hand wins it is a question of its own.
        ("ruff", "4H", "S", "A82.AKQJ9.952.95 QJT.862.JT7.JT84 K7.T54.A84.A7632 96543.73.KQ63.KQ"),
    ],
)
def test_a_board_goes_if_its_line_is_not_what_is_taught(theme, contract, suit, hands):
    start = Position(Deal.parse(f"S:{hands}"), contract=contract, declarer="S")
    assert taught(theme, start, Strain(suit), shipped_system()) is None


@pytest.mark.solver
def test_declarer_takes_the_ruff_before_playing_for_an_overtrick():
    deal = Deal.parse("S:AK752.AK5.A43.85 T94.QT87.Q6.KJ43 QJ8.94.T872.AT76 63.J632.KJ95.Q92")
    found = taught("ruff", Position(deal, contract="4S", declarer="S"), Strain("H"), shipped_system())
    assert [card.suit for card in found.end.cards[8:20:4]] == ["H"] * 3


@pytest.mark.solver
def test_declarer_cashes_one_of_dummys_ace_and_king_and_comes_back_to_finesse():
    hands = "863.AK64.J4.AK84 Q74.J52.A82.7632 AKJ5.873.965.QJ5 T92.QT9.KQT73.T9"
    point = taught_in_3nt("finesse", Strain("S"), hands).point
    assert point.right == ["SJ"] and point.position.cards[4:14:2] == ("S3", "SA", "H3", "HA", "S6")


@pytest.mark.solver
def test_a_ruff_is_taught_when_declarer_has_more_losers_than_need_ruffing():
    deal = Deal.parse("S:AJ76.AKJ84.64.A2 Q543.765.QJT.KJ4 T.Q93.A8732.T765 K982.T2.K95.Q983")
    found = taught("ruff", Position(deal, contract="4H", declarer="S"), Strain("S"), shipped_system())
    assert found.why.endswith("will give two more, which is all that you need.")


@pytest.mark.solver
def test_dummy_keeps_its_highest_trump_for_the_ruff():
    deal = Deal.parse("N:AK54.T93.K9.9764 763.74.QJ87.AQT5 8.AKQJ2.A52.J832 QJT92.865.T643.K")
    found = taught("ruff", Position(deal, contract="4H", declarer="S"), Strain("D"), shipped_system())
    assert found.point.position.hands["N"].ranks("H") == "T"


@pytest.mark.solver
def test_a_signal_does_not_show_a_queen_that_is_in_dummy():
    deal = Deal.parse("N:8754.Q76.QT4.QT5 QJ92.J8.82.J9764 AK.AKT52.9765.A2 T63.943.AKJ3.K83")
    found = taught("read signal", Position(deal, contract="4H", declarer="S"), Strain("D"), shipped_system())
    assert "it shows a doubleton" in found.why


@pytest.mark.solver
def test_no_lead_is_taught_whose_suit_is_then_thrown_away():
    deal = Deal.parse("N:642.K82.AK654.J5 J75.AT9.82.KT943 AQ93.63.QJ3.AQ87 KT8.QJ754.T97.62")
    start = Position(deal, "S").after("1NT", "Pass", "3NT", "Pass", "Pass", "Pass")
    assert taught("lead", start, Strain("H"), shipped_system()) is None
