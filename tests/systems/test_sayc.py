"""Standard American: textbook calls, and small changes to the system."""

import pytest

import pbnkit
from pbnkit import Call

# Model-labelled: a hand, its call, and the auction so far.
CALLS = """\
KQ3.AJ5.KT82.Q93  1NT
AKJ84.5.K92.Q873  1S
AQ73.KJ84.K62.83  1D
AQ73.KJ8.962.K83  1C
KQJ84.5.A9752.83  1S
KJ3.QJ5.Q842.K93  P
AQJ84.K52.962.83  1S  after P P
83.KJ5.AQ842.Q93  P   after P P P
AKQ4.AK5.KQ2.Q93  2C
83.KQJ952.J74.62  2H
3.74.862.KQJT853  3C
AKJT9752.4.83.62  4S
KQ84.A5.J962.873  2C  after 1NT P
J9752.4.8632.973  2H  after 1NT P
84.5.J97632.Q873  2S  after 1NT P
84.52.AQJ632.973  3D  after 1NT P
AQ3.KJ5.KQ82.J93  4NT after 1NT P
KQJ9752.A5.AK2.3  4C  after 1NT P
AQ73.KJ84.K6.A83  2H  after 1NT P 2C P
KQ843.AJ52.62.83  3S  after 1NT P 2C P 2D P
KQ843.A52.Q62.83  3NT after 1NT P 2H P 2S P
KJ965.QT842.A3.5  4H  after 1NT P 2H P 2S P
K84.5.AQJ972.Q54  2S  after 1D P 1S P 2D P 2H P
Q84.AK5.AQJ72.K4  3S  after 1D P 1S P 2NT P 3C P
Q872.K4.8532.Q84  3H  after 1H P 1S P 3C P
AKJ984.3.AQ7.A98  3S  after 1H X P 3C P
72.853.K72.Q8432  3C  after 1H X P 2C P 2H P
AQ84.3.A872.KJ84  X   after 1H X 2H P P
AQJ863.K52.Q3.K4  P   after 1S X 3S P
AJ7.KQ84.K6.A832  4S  after 1NT P 2H P 2S P 3NT P
AQ73.KJ84.K6.A83  4S  after 1NT P 2C P 2H P 3NT P
AJ72.KQ8.K6.A832  4S  after 1NT P 4C P
KQ84.A5.K962.873  3H  after 1NT 2H
KQ843.52.962.Q73  2S  after 1NT 2H
J9752.4.K632.973  3H  after 2NT P
KQ84.A5.J962.873  2C  after 1H 1NT P
K84.Q752.962.Q73  2S  after 1S P
K842.A75.96.K873  3S  after 1S P
K842.AQ5.96.AJ73  2NT after 1S P
K8642.5.Q9632.73  4S  after 1S P
84.K752.Q962.K73  1NT after 1S P
84.K75.AQJ62.K73  2D  after 1S P
AQ973.5.KJ62.K73  3H  after 1S P 2NT P
KJ84.Q752.96.873  1H  after 1C P
KJ8.AQ5.K962.J73  2NT after 1C P
A5.KQ84.AJ962.83  2H  after 1D P 1H P
A5.KQ8.AJ96.8732  1NT after 1D P 1H P
A5.AQ84.AKJ62.83  2H  after 1D P 1S P
A5.K84.AKJ962.Q3  3D  after 1D P 1S P
AQ5.KQ8.AJ96.K32  2NT after 1D P 1H P
A5.AKJ84.83.AKJ2  3C  after 1H P 1S P
AQ973.K5.AJ62.Q3  3D  after 1S P 2S P
K84.752.KQ3.9842  4S  after 1S P 2S P 3D P
AQ973.K5.862.AJ3  2H  after 1D P 1S P 2C P
K84.AQ.AJ962.873  2S  after 1D P 1S P 2C P 2H P
KQJ973.K5.862.Q3  3S  after 1D P 1S P 2C P
KQ84.752.Q96.873  2D  after 1D P 1S P 2C P
84.752.J962.8732  2D  after 2C P
AQJ84.52.K96.873  2S  after 2C P
AKQ4.AK5.KQ2.Q93  2NT after 2C P 2D P
83.KQJ952.K74.62  3D  after 2H P 2NT P
A52.K83.9762.832  3H  after 2H P
AKJ952.8.AQ6.K32  2S  after 2H P
AQJ84.K52.962.83  1S  after 1D
AQ8.KJ5.KQ62.J83  1NT after 1D
KQJ984.52.962.83  2S  after 1D
AQ84.KJ52.6.K873  X   after 1D
AKJ84.AQ2.K6.Q83  X   after 1D
KQ984.AJ752.6.83  2D  after 1D
8.52.KQJ62.AJ873  2NT after 1S
K84.A752.A62.873  2D  after 1D 1S P
K84.Q752.Q62.873  2S  after 1D 1S P
8432.752.962.873  1S  after 1D X P
KQ842.A52.962.J3  2S  after 1D X P
K84.Q52.KJ62.873  1NT after 1D X P
84.752.KQJT9.A73  P   after 1D X P
84.KQ52.K962.873  X   after 1C 1S
KQ84.K52.962.873  X   after 1C 1H
KQ842.K5.962.873  1S  after 1C 1H
8.AQJ84.K962.K73  X   after 1H 2S P P
K842.A75.96.K873  2NT after 1S X
84.AJ75.KQ62.Q73  XX  after 1S X
KJ84.5.Q962.K873  X   after 1H P P
KJ8.AQ5.J962.Q73  1NT after 1H P P
KJ84.5.A962.Q873  X   after 1H P 2H P P
AQ84.5.KJ62.A873  X   after 2H
AQ9732.K5.962.K3  3S  after 1S 2H 2S 3H
AQ973.K52.962.K3  P   after 1S 2H 2S 3H
K842.A75.96.K873  5D  after 1S P 3S P 4NT P
KQ842.A75.9.K873  7S  after 1S P 3S P 5NT P
AQ84.K5.KJ962.83  2S  after 1D 1H X 2H
AQ84.K5.AKJ62.Q3  4S  after 1D 1H X 2H
AQ84.5.AKJ62.K83  3S  after 1D 1H X 2H
K3.QJ9842.96.K83  2H  after 1D 1S X P 2C P
K32.QJ84.A96.Q83  2NT after 1D 1S X P 2C P
832.QJ84.K96.Q83  2D  after 1D 1S X P 2C P
K32.AQ84.A96.Q83  3NT after 1D 1S X P 2C P
KJ84.A5.K962.A73  4S  after 1H X P 2S P
KJ84.5.K962.AJ73  P   after 1H X P 2S P
AKQ4.5.KQ62.AJ73  3S  after 1H X P 1S P
AKJ4.5.KQ62.QJ73  2S  after 1H X P 1S P
KJ84.5.K962.AJ73  2S  after 1H X P 2H P
KJ842.75.962.Q73  2S  after 1H X 2H
KJ84.75.A962.Q73  3S  after 1H X 3H
842.75.J9632.873  2D  after 1H X XX
KJ8.AQ5.KQ2.AJ73  3NT after 3D
AQJ842.A5.96.K73  3S  after 3D
AQ84.KJ52.6.K873  X   after 3D P P
K84.Q752.962.873  2S  after 2H X P
KQ842.75.A62.Q73  4S  after 2H X P
KQ84.75.A62.J973  3S  after 2H X P
K842.75.9632.A73  3S  after 1H 2H P
84.J752.K96.Q873  2NT after 1H 2H P
K842.J75.K96.873  3C  after 1S 2NT P
842.J7.KQ962.A73  4D  after 1S 2NT P
A84.K7.Q9632.873  4S  after 3S P
AK4.AQ7.K963.K73  3NT after 3C P
A4.AK72.AQ63.873  4S  after 3S P
4.KQ72.KJ63.QJ73  P   after 3S P
AQJ97.K72.63.873  1S  after 1H P P
K84.Q72.KJ63.A73  2H  after 1H P P 1S P
K84.Q72.J963.K73  2S  after 1H P P 1S P
AQ4.KQ7.AJ63.873  X   after 1H P P
AQ4.KQ7.AJ63.873  1NT after 1H P P X P 1S P
84.AK72.AQ63.KQ3  X   after 1D 1S P P
KJ93.72.AQ632.K3  P   after 1D 1S P P
AQT93.72.K63.Q73  P   after 1D 1S P P X P
873.72.A63.KQJT2  X   after 1NT P 2C
AQ973.K5.AJ62.K3  2D  after 1S P 1NT P
KQ84.752.AJ6.K73  4S  after 1D P 1S P 2S P
AQ84.K52.J6.Q873  2NT after 1D P 1S P 1NT P
AQ842.KJ52.6.873  2H  after 1D P 1S P 1NT P
AQ842.KJ52.6.A73  3H  after 1D P 1S P 1NT P
AQ84.K52.KJ62.A3  1S  after 1C P 1D P 1H P
K84.52.AQ962.A73  3S  after 1S P 2D P 2H P
AQJ973.K5.K62.A3  3S  after 1S P 2D P
AQ973.K5.KJ62.83  3D  after 1S P 2D P
AQ973.5.KJ6.K873  2S  after 1S P 2D P
KQ3.AJ752.K62.83  3S  after 1H P 2S P
AKJ92.KQ5.A62.Q3  3H  after 1H P 2S P 2NT P
K8.A52.KJ962.Q73  2D  after P P 1S P
KQJ852.A5.872.72  2C  after 1NT
KQ985.AJ985.72.2  2D  after 1NT
5.KQJ85.AJ872.72  2H  after 1NT
KQJ852.A5.872.72  2S  after 1NT 2C P 2D P
K852.5.Q872.J872  2NT after 1NT 2H P
KJ8.Q75.AQ32.K72  4NT after 2H 2NT P
KQ8.AQ5.AK32.Q72  5NT after 1NT P
T62.J53.832.9653  P   after 2C P 2D P 2NT P
AQ7.KJ84.K62.Q83  2C  after 1NT X XX P
KQ85.AJ85.Q2.872  XX  after 1C X P P
85.AKJ85.872.K72  2D  after 1C P 1H P 1S P
KQ5.5.AKJ75.KJ72  3S  after 1D P 1S P 2C P 2H P
K85.AKJ85.7.AQ72  2S  after 1H P 1S P 2C P 2H P
5.AQ85.AKJ72.872  3H  after 1D 1S X 2S
85.AQJ985.K72.72  3D  after 1C 2H P 2NT P
4.KJ8.AT9873.A74  2D  after 1H 1S X
Q2..Q7.AKQ976432  5C  after 1S 2C P P 2D
J97542.K5.AKQ7.2  P   after 1S P 2C P 2D P 3NT P
A76532.AT3.32.T9  P
AK2.AK7643.AQ.42  3S  after 1H P 3H P
AK2.AK7643.AQ2.4  4NT after 1H P 3H P
J6.9743.AQJ42.AK  X   after 2S 3H
QT85.9742.J8432.  3H  after 1H X
82.Q3.KQJT9863.6  2D  after 1C 1H X
KJ8.AQ5.KJ62.J73  1NT after 1H P P
852.4.J9642.8763  P   after 2C P 2D P 2H P 3C P 3H P
852.94.K9642.876  4H  after 2C P 2D P 2H P 2NT P 3H P
8.K65.AKJT62.KJ5  4H  after 1D P 1H P 3D P 3S P
KQ843.6.AJ752.84  4D  after 2NT P 3H P 3S P
AJ7.A83.KQ4.AQ93  6S  after 2NT P 3H P 3S P 4D P
Q72.KQJ.Q4.AKQ93  4S  after 2NT P 3H P 3S P 4D P
84..K9752.QJ8643  5C  after 2NT P
Q83.KJ752.Q4.863  3S  after 1S P 2S P 3C P
Q83.KJ752.863.Q4  4S  after 1S P 2S P 3C P
K4.Q83.A.AQ98532  3C  after 1C 1H X P
AKJ84.5.AQ2.KJ83  P   after 1S 2H P P X P 2S 3H
KQ73.AQ.AK84.KQ5  5NT after 1S P 2NT P 3D P 4NT P 5H P
Q863.Q74.852.863  P   after 1H X P 1NT P P
KQ84.A73.Q92.863  4S  after 1S 2S
KQJ98532.84.73.5  4S  after 1NT P 2D
KQJ9853.84.73.52  3S  after 1NT P 2D
5.842.AJ743.AKJ6  2D  after 1H 1S P
"""
SPLINTERS = """
extends = "sayc"

[[rules]]
after = "1M P"
calls = "double jump x | 4+ M, 0-1 x, 10-14 hcp | Short. | artificial, game forcing, trump = M, @slam-try"
"""


def call(hand, auction="", **choices):
    return pbnkit.bid(hand, auction, **choices).call


@pytest.mark.parametrize("line", CALLS.splitlines())
def test_a_textbook_call(line):
    hand, made, *auction = line.replace("after", "").split()
    assert call(hand, " ".join(auction)) == Call(made)


def test_a_weak_two_needs_a_better_suit_when_vulnerable():
    hand = "83.KJ9652.Q74.62"
    assert [call(hand, vulnerable=who) for who in ("None", "NS")] == ["2H", "Pass"]


@pytest.mark.parametrize(
    ("convention", "hand", "auction", "instead"),
    [
        ("transfers", "4.J9752.8632.973", "1NT P", "2H"),
        ("stayman", "KQ84.A5.J962.873", "1NT P", "3NT"),
        ("jacoby-2nt", "K842.AQ5.96.AJ73", "1S P", "2C"),
        ("michaels", "KQ984.AJ752.6.83", "1D", "1S"),
        ("weak-twos", "83.KQJ952.J74.62", "", "Pass"),
        ("negative-doubles", "KQ84.K52.962.873", "1C 1H", "1S"),
        ("transfers", "84.5.J97632.Q873", "1NT P", "2D"),
        ("cappelletti", "KQJ852.A5.872.72", "1NT", "2S"),
        ("responsive-doubles", "85.852.KJ72.AJ72", "1H X 2H", "3D"),
        ("escape-redouble", "84.52.862.QJ9873", "1NT X", "3C"),
        ("jordan", "K842.A75.96.K873", "1S X", "XX"),
    ],
)
def test_a_natural_call_stands_in_for_a_convention_that_is_off(convention, hand, auction, instead):
    assert call(hand, auction) != instead
    assert call(hand, auction, system_text=f'extends = "sayc"\noff = ["{convention}"]') == instead


def test_the_no_trump_range_is_written_as_players_write_it():
    assert call("AQ7.K83.A943.J92", system_text='extends = "sayc"\n[numbers]\nnt = "14-16"') == "1NT"


def test_acol_does_not_inherit_cappelletti():
    assert call("KQJ852.A5.872.72", "1NT", system="acol") == "2S"


def test_a_pass_has_a_note_only_where_it_answers_partner_below_game():
    deal = pbnkit.Deal.parse("N:KQ3.AJ5.KT82.Q93 J98.KT4.AJ3.J876 7652.872.Q97.T52 AT4.Q963.654.AK4")
    record = pbnkit.Record(deal=deal, dealer=pbnkit.Seat.N, vulnerable=pbnkit.Vulnerable.NONE)
    (board,) = pbnkit.add_auctions([record])
    assert board.calls == ("1NT", "Pass", "Pass", "Pass")
    assert [note.index for note in board.notes] == [0, 2]


def test_a_small_file_adds_splinters():
    assert call("K842.AQ52.K963.3", "1S P", system_text=SPLINTERS) == "4C"
    for splinter in ("4C", "4H"):
        assert call("AQ973.K4.J72.K84", f"1S P {splinter} P", system_text=SPLINTERS) == "4S"


def test_the_lesson_on_pre_empts_deals_good_suits():
    for board in pbnkit.deal(40, scenario="pre-empts", seed=1):
        suit = set(max(str(board.deal["N"]).split("."), key=len))
        assert len(suit & set("AKQ")) >= 2 or len(suit & set("AKQJT")) >= 3


def test_the_blackwood_lessons_jump_raise_is_in_responders_suit():
    _, board = pbnkit.deal(2, scenario="blackwood", seed="ploverblackwood", bid=True)
    assert board.tags["HandType"] == "After opener's jump raise"
    assert board.calls[2][1:] == board.calls[4][1:]
