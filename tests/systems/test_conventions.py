"""Each convention's calls, its continuations and its defence."""

import pytest

import pbnkit
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.system_files import shipped_system

ASK = "1S P 3S P 4NT P"
CALLS = {
    "sayc+rkcb": [
        ("K983.875.QJ72.KQ", ASK, "5C"),
        ("Q983.K75.KQ72.82", ASK, "5D"),
        ("K983.A75.QT72.82", ASK, "5H"),
        ("KQ83.A75.J972.82", ASK, "5S"),
        ("AJ752.AKQ.AKJ4.3", f"{ASK} 5D P", "5S"),
        ("AKQ52.AKQ.KQJ4.3", f"{ASK} 5C P", "6S"),
        ("KQJ52.KQJ.AKQJ.3", f"{ASK} 5C P", "5S"),
        ("AJ752.AKQ.AKJ4.3", f"{ASK} 5C P", "5D"),
        ("Q98.875.Q872.AK2", f"{ASK} 5C P 5D P", "6S"),
        ("A983.A75.872.A82", f"{ASK} 5D P 5S P", "6S"),
        ("Q983.K75.KQ72.82", f"{ASK} 5D P 5S P", "Pass"),
        ("Q983.K75.KQ72.82", "1S P 3S P 4NT 5C", "X"),
    ],
    "acol+rkcb-3014": [("K983.875.QJ72.KQ", ASK, "5D"), ("Q983.K75.KQ72.82", ASK, "5C")],
    "acol+splinters": [("KJ83.AQ75.K972.8", "1S P", "4C"), ("KQJ65.62.AT7.A74", "1S P 4H X", "4S")],
    "sayc+drury": [
        ("K83.A752.QJ72.82", "P P 1S P", "2C"),
        ("K83.A752.QJ72.82", "1S P", "not 2C"),
        ("AQJ52.K83.972.43", "P P 1S P 2C P", "2S"),
        ("AQJ52.K83.A72.43", "P P 1S P 2C P", "2D"),
    ],
    "sayc+new-minor-forcing": [
        ("AQ983.K75.Q72.82", "1C P 1S P 1NT P", "2D"),
        ("K72.A83.J94.AQ73", "1C P 1S P 1NT P 2D P", "3S"),
        ("KJ74.KQ432.AQ8.6", "1D P 1H P 1NT P 2C P 3H P", "not Pass"),
    ],
    "acol+checkback": [
        ("AQ983.K75.872.82", "1C P 1S P 1NT P", "2C"),
        ("K7.AT5.KJ72.KJ85", "1D P 1S P 1NT P 2C P", "2D"),
    ],
    "sayc+support-doubles": [
        ("K83.A75.KQJ72.82", "1D P 1S 2C", "X"),
        ("K832.A7.KQJ72.82", "1D P 1S 2C", "2S"),
        ("K83.A75.KQJ72.82", "1D P 1S X", "XX"),
        ("AQ762.K84.A3.972", "1D P 1S 2C X P", "4S"),
    ],
    "sayc+inverted-minors": [
        ("K83.A7.KJ972.Q82", "1D P", "2D"),
        ("83.7.KJ9732.Q982", "1D P", "3D"),
        ("K83.72.Q972.Q982", "1D P", "1NT"),
        ("KQ3.A72.KJ72.982", "1D P 3D P", "Pass"),
    ],
    "sayc+lebensohl": [
        ("83.752.QJ9872.82", "1NT 2S", "2NT"),
        ("83.752.QJ9872.82", "1NT 2S 2NT P 3C P", "3D"),
        ("K83.A52.QJ72.Q82", "1NT 2S 2NT P 3C P", "3NT"),
        ("83.AQ52.KJ72.Q82", "1NT 2S", "3S"),
        ("83.AQ5.KJ72.Q982", "1NT 2S", "3NT"),
        ("72.KJ4.AQ85.AQT3", "1NT 2S 3NT P", "4C"),
    ],
    "two-over-one+bergen": [
        ("K83.Q752.QT72.82", "1H P", "3C"),
        ("K83.Q752.AQ72.82", "1H P", "3D"),
        ("983.Q752.QT72.82", "1H P", "3H"),
        ("K83.Q75.AQ72.982", "1H P", "1NT"),
        ("A72.AKJ83.983.64", "1H P 3C P", "3H"),
    ],
    "sayc+texas": [("83.AKJ752.Q72.82", "1NT P", "4D"), ("AQ7.K83.AQ43.J92", "1NT P 4H P", "4S")],
    "sayc+smolen": [
        ("AQ8742.QJ83.K5.2", "1NT P 2C P 2D P 3H P 3NT P", "4H"),
        ("K6.A74.QJ2.AQT93", "1NT P 2C P 2D P 3H P 3NT P 4H P", "4S"),
        ("AQ874.QJ83.K54.2", "1NT P 2C P 2D P", "3H"),
        ("K62.74.QJ2.AKQT9", "1NT P 2C P 2D P 3H P", "4S"),
    ],
    "sayc+landy": [
        ("AK854.KQT7.963.3", "1NT", "2C"),
        ("AKJ854.K7.963.32", "1NT", "2S"),
        ("653.KJ7.J8543.Q2", "1NT 2C P", "2D"),
    ],
    "acol+strong-twos": [
        ("4.KQ83.AQ72.KJ84", "2S P", "4NT"),
        ("AKQJ983.A7.K72.8", "", "2S"),
        ("KQJ983.75.972.82", "", "Pass"),
        ("72.9853.J84.7652", "2S P", "2NT"),
        ("AQT.AKQJT2.KJ9.2", "2H P 2NT 3C", "3H"),
    ],
    "sayc+benjamin": [
        ("AKQJ983.A7.K72.8", "", "2C"),
        ("AKQ8.A5.AQT9.AT8", "", "2D"),
        ("KQJ983.75.972.82", "", "2S"),
        ("72.9853.J84.7652", "2D P", "2H"),
    ],
    "acol+multi": [
        ("KQJ983.75.972.82", "", "2D"),
        ("KQJ983.75.972.82", "2D P 2H P", "2S"),
        ("AKQ8.A5.AQT9.AT8", "2D P 2H P", "2NT"),
        ("AKQJ983.A7.K72.8", "", "2S"),
        ("KQ84.A.AK52.KJ32", "2D", "X"),
        ("5.AQ62.KJ96.QT52", "2D", "Pass"),
        ("5.AQ62.KJ96.QT52", "2D P 2H P 2S", "X"),
    ],
    "two-over-one": [
        ("K84.73.862.AKQJ4", "1S P 2C P 2NT P", "4S"),
        ("KQ4.73.A62.AKJ84", "1S P 2C P 2NT P", "3S"),
        ("KQ5.A4.K73.AJ842", "1S P 2C P 2S P", "3S"),
        ("5.AQ62.KJ96.J952", "1S P", "1NT"),
        ("AQ952.K83.Q72.J4", "1S P 1NT P", "2D"),
        ("5.AJ62.J984.K952", "1S P 1NT P 2S P", "Pass"),
        ("K85.Q72.K96.QJ52", "1D P", "2NT"),
    ],
}


@pytest.mark.parametrize(
    ("system", "hand", "auction", "wanted"), [(name, *row) for name, rows in CALLS.items() for row in rows]
)
def test_calls(system, hand, auction, wanted):
    call = pbnkit.bid(hand, auction, system).call
    assert (call == wanted.removeprefix("not ")) != wanted.startswith("not ")


def test_the_ask_is_explained_as_key_cards():
    (board,) = pbnkit.deal(1, scenario="rkcb", bid=True, seed=1)
    (ask,) = (note.text for note in board.notes if board.calls[note.index] == "4NT")
    assert ask.startswith("Key-card") and "aces" not in ask


@pytest.mark.parametrize("name", sorted({name.split("+")[-1] for name in CALLS}))
def test_a_scenario_ends_in_a_playable_contract(name):
    system = shipped_system(next(each for each in CALLS if each.endswith(name)))
    for board in pbnkit.deal(6, scenario=name, system=system.name, bid=True, seed=name):
        turn = turn_after(system, (), board.dealer, board.vulnerable)
        for call in board.calls:
            history = turn.history
            if history.forcing and history.calls[-1] == "Pass" and history.last.bid.level < 5:
                assert call != "Pass", board.deal
            turn = turn.after(call)
        if board.contract.strain != "NT" and board.contract.level > 3:
            hands = board.deal[board.declarer], board.deal[board.declarer.after(2)]
            trumps = [hand.length(board.contract.strain) for hand in hands]
            assert sum(trumps) >= 7 or 6 in trumps, board.deal


def test_the_side_that_faces_a_convention_uses_its_defence():
    sides = {"ns_system": "acol+multi", "ew_system": "sayc"}
    assert pbnkit.bid("KQ84.A.AK52.KJ32", "2D", **sides).call == "X"
    assert "until their major is known" in pbnkit.bid("5.AQ62.KJ96.QT52", "2D", **sides).reason


def test_a_raise_that_is_not_a_support_double_shows_four_trumps():
    assert "four trumps" in pbnkit.bid("K832.A7.KQJ72.82", "1D P 1S 2C", system="sayc+support-doubles").reason


def test_the_landy_lesson_has_a_major_to_play_in():
    boards = pbnkit.deal(scenario="landy", case={"Both majors": 40}, seed=1)
    assert all(max(map(len, str(board.deal["N"]).split(".")[:2])) >= 3 for board in boards)


def test_a_balanced_hand_says_why_it_avoids_no_trump_after_an_inverted_raise():
    advice = pbnkit.bid("KQ72.973.AQ.Q862", "1C P 2C P", system="sayc+inverted-minors")
    assert advice.call == "3C" and "unstopped" in advice.reason
