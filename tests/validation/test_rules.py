import pytest
from hypothesis import given
from hypothesis import strategies as st

import pbnkit
from tests.games import random_games
from tests.samples import AUCTION, DEAL, MATCH, game, lin


def found(text, **options):
    return list(pbnkit.validate(text.encode(), **options))


def marked(finding):
    return finding.excerpt[slice(*finding.mark)]


@given(st.integers(0, 10**9), st.sampled_from(["pbn", "lin"]), st.sampled_from(["duplicate", "auction1922"]))
def test_legal_games_raise_no_alarm(seed, form, laws):
    assert found("".join(getattr(each, form)() for each in random_games(4, seed)), laws=laws) == []


FAULTS = [
    (
        game(deal=DEAL.replace("QJ4", "AJ4")),
        "duplicate-card",
        "AJ4.QJ3.J98.T765",
        "North and East both hold the ♠A",
    ),
    (game(deal=DEAL.replace("AK32", "AK22")), "duplicate-card", "AK22.K54.Q76.J98", "holds the ♠2 twice"),
    (game(deal=DEAL.replace("AK32", "AK3")), "hand-size", "AK3.K54.Q76.J98", "North has 12"),
    (game("1NT 1S 3NT Pass Pass Pass"), "insufficient-bid", "1S", "East bid 1♠ over 1NT"),
    (game("1NT Pass X Pass 3NT AP"), "illegal-double", "X", "only an opponent's bid"),
    (game("1NT XX 3NT AP"), "illegal-redouble", "XX", "only the side that was doubled"),
    (game(AUCTION + " 4S"), "call-after-end", "4S", "three passes had ended"),
    (game().replace('Auction "N"', 'Auction "E"'), "call-out-of-turn", "E", "North is the dealer"),
    (game(play="C5 CQ C3 C8"), "card-not-held", "CQ", "it is West's card"),
    (game(play="C5 CA C3 C8\nC5 CK C4 C9"), "card-not-held", "C5", "already played to trick 1"),
    (game(play="C5 CA D4 C8"), "revoke", "D4", "West played the ♦4 to trick 1 while holding the ♣Q"),
    (game(play="C3 C8 C5 CA", leader="W"), "lead-out-of-turn", "W", "the lead is East's"),
    (
        lin("pc|C5|pc|CA|pc|C3|pc|C8|pc|SA|"),
        "lead-out-of-turn",
        "SA",
        "North led the ♠A to trick 2, but South won",
    ),
    (game("AP"), "play-without-contract", "C5", "passed out"),
    (game(Contract="4NT", Result=10, Score=430), "contract-mismatch", "4NT", "the auction ends in 3NT"),
    (game(Contract="3S"), "contract-mismatch", "3S", "the auction ends in 3NT"),
    (game(Declarer="S"), "declarer-mismatch", "S", "North first bid no trump"),
    (game(Result=1), "impossible-claim", "1", "had already won 2"),
    (lin("pc|CT|pc|C2|pc|C3|pc|C8|mc|13|"), "impossible-claim", "13", "only 12 left"),
    (game(Result=9, Score="EW -600"), "score-mismatch", "EW -600", "scores 400"),
    (
        game() + '[ScoreTable "Contract;Declarer;Result;Score_NS"]\n3N N 9 400\n4S E 9 100\n',
        "traveller-mismatch",
        "4S E 9 100",
        "50",
    ),
]


@pytest.mark.parametrize(("text", "code", "mark", "words"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_one_cause_gives_one_error_with_a_mark_under_it(text, code, mark, words):
    (finding,) = found(text)
    assert (finding.code, finding.severity, marked(finding)) == (code, "error", mark)
    assert words in finding.message
    assert text.split("\n")[finding.line - 1][finding.column - 1 :].startswith(mark)


def test_a_result_against_a_full_play():
    played = next(each for each in random_games(9) if len(each.tricks) == 13 and each.won < 13)
    text = played.pbn().replace(f'Result "{played.won}"', f'Result "{played.won + 1}"')
    assert [finding.code for finding in found(text)] == ["result-mismatch"]
    assert found(text.replace('Result "', 'Result "^')) == []


@pytest.mark.parametrize(
    "text",
    [
        game("1NT Pass *", play=None),
        game("1NT ^I 1S 3NT AP"),
        game(play="C5 CA ^R D4 C8", Result=13),
        game(play="C5 CA ^L C3 C8"),
        game(play="- CA C3 C8\n- ST S5 SA"),
        game(deal="N:AK32.K54.Q76.J98 - - -"),
        game(Result=9, Score=100, Scoring="Rubber"),
        '[Deal "N:A... K... Q... .2.."]\n[Contract "H"]\n[Declarer "S"]\n[Play "N"]\nSA SK SQ H2\n',
    ],
)
def test_what_is_unknown_unfinished_or_marked_is_no_fault(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (game(Board=5), "vulnerability-mismatch"),
        (game(Board=8), "dealer-mismatch"),
        (game("7NT X AP", Result=8, Score=-900), "score-mismatch"),
        (game() + "\n" + game(), "duplicate-record"),
        (MATCH.replace("3NN+1", "3NN="), "summary-mismatch"),
    ],
)
def test_warnings(text, code):
    assert [(finding.code, finding.severity) for finding in found(text)] == [(code, "warning")]


def test_a_board_with_other_cards_in_the_other_room():
    other = DEAL.replace("AK32", "AK42").replace("QJ4", "QJ3", 1)
    rooms = game(play=None, Room="Open") + "\n" + game(play=None, Room="Closed", deal=other)
    assert [(finding.code, finding.record) for finding in found(rooms)] == [("room-mismatch", 2)]


def test_select_and_ignore():
    text = game(play="C5 CA D4 C8", Board=8)
    assert [finding.code for finding in found(text, select=["revoke"])] == ["revoke"]
    assert [finding.code for finding in found(text, ignore="revoke")] == ["dealer-mismatch"]
    assert [finding.code for finding in found("\0\1\2", select="revoke")] == ["unknown-format"]
    with pytest.raises(pbnkit.PbnkitError, match="did you mean revoke"):
        found(text, select="revok")


@pytest.mark.parametrize(
    ("text", "severity", "law"),
    [
        (game("1NT 1S 3NT AP"), "warning", "Law 32c"),
        (game("1NT 1S", play=None), "error", "Law 32:"),
        (game("1NT X X AP", Contract="1NTXX"), "warning", "stands as a redouble"),
        (game("1NT XX AP"), "warning", "stands as a double"),
        (game("X 1NT AP", play=None), "error", "Law 37a"),
        (game("1NT Pass X AP"), "error", "opponents score 50"),
        (game(play="C3 C8 C5 CA", leader="W"), "warning", "Law 54g"),
        (lin("pc|C5|pc|CA|pc|C3|pc|C8|pc|SA|pc|S4|pc|S8|pc|S5|"), "warning", "Law 54g"),
        (game(play="C5 CA D4 C8"), "error", "50 points or two tricks"),
        (game(play="C5 DA C3 C8"), "error", "Law 58a"),
        (game(Result=9, Score=400), "error", "gives 70 to North-South"),
    ],
)
def test_the_laws_of_1922(text, severity, law):
    (finding,) = found(text, laws="auction1922")
    assert finding.severity == severity and law in finding.message


@pytest.mark.parametrize("score", ["70", "NS 70 EW 0"])
def test_a_true_1922_score(score):
    assert found(game(Result=9, Score=score), laws="auction1922") == []


def test_a_1922_revoke_with_no_contract_has_no_sure_penalty():
    text = lin("pc|C5|pc|CA|pc|D4|pc|C8|").replace("mb|1N|mb|p|mb|p|mb|p|", "")
    (finding,) = found(text, laws="auction1922")
    assert finding.code == "revoke" and finding.message.endswith("depends on who is declarer")


def test_a_mistyped_lead_with_no_contract_is_not_said_to_be_impossible():
    text = lin("pc|C5|pc|CA|pc|C3|pc|C8|pc|S5|pc|S6|pc|SA|pc|S4|").replace("mb|1N|mb|p|mb|p|mb|p|", "")
    assert (
        found(text)[0].message == "West led the ♠5 to trick 2, but the other cards played put South on lead"
    )


@pytest.mark.parametrize(
    ("heads", "first", "second", "said"),
    [
        ("", "1 2", "1 4", ["Pair 1 plays this board twice as North-South"]),
        ("", "1 2", "3 2", ["Pair 2 plays this board twice as East-West"]),
        ("", "1 2", "2 1", []),
        ("", "- -", "- -", []),
        ("Names_NS;", '"Ann" 1 2', '"Bo" 1 4', []),
        ("Section;", "A 1 2", "B 1 2", []),
    ],
)
def test_a_pair_twice_on_a_traveller(heads, first, second, said):
    table = f'[ScoreTable "{heads}PairId_NS;PairId_EW;Score_NS"]\n{first} 400\n{second} 430\n'
    assert [(finding.message, marked(finding)) for finding in found(game() + table)] == [
        (message, f"{second} 430") for message in said
    ]


def test_a_lessons_boards_keep_their_own_dealer_and_vulnerability():
    boards = list(pbnkit.deal(2, scenario="stayman", vulnerable="All", seed=1))
    assert not list(pbnkit.validate(boards))
    codes = {each.code for each in pbnkit.validate([boards[1].replace(tags={})])}
    assert codes == {"dealer-mismatch", "vulnerability-mismatch"}
