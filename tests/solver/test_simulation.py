import json

import click
import pytest

import pbnkit
from pbnkit import Hand, PbnkitError, Vulnerable
from pbnkit.cli.render.simulations import simulation_text
from pbnkit.solver.declared import Declared
from pbnkit.solver.simulation import contracts_compared, leads_compared


def compared(contracts, solved, vulnerable="None"):
    declared = [Declared.parse(text, "") for text in contracts.split(",")]
    return contracts_compared(declared, solved, Vulnerable(vulnerable), "1")


def test_contracts_are_scored_against_each_other():
    # 600 against 620, and -100 against 620.
    no_trump, spades = compared("3NTS,4S by South", [[9, 10], [8, 10]], "NS").contracts
    assert (no_trump.makes, no_trump.tricks, no_trump.score) == (0.5, 8.5, 250)
    assert (no_trump.imps, spades.imps, no_trump.matchpoints, spades.matchpoints) == (-6.5, 6.5, 0, 1)
    assert no_trump.intervals["makes"] == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert no_trump.intervals["score"] == pytest.approx((250 - 686, 250 + 686), abs=0.1)


def test_a_sacrifice_is_scored_for_the_first_side():
    assert [row.score for row in compared("4HS,4SXE", [[10, 8]] * 2).contracts] == [420, 300]


@pytest.mark.parametrize(
    ("vulnerable", "scores", "swing"),
    [("None", [420, 300], 10), ("NS", [620, 300], 12), ("EW", [420, 500], 10), ("All", [620, 500], 12)],
)
def test_only_declarers_vulnerability_counts_for_either_side(vulnerable, scores, swing):
    assert [row.score for row in compared("4HS,4SXE", [[10, 8]] * 2, vulnerable).contracts] == scores
    against = Declared.parse("3NTS", "")
    found = leads_compared(against, Hand.parse("A.A.."), [[8, 9]] * 2, Vulnerable(vulnerable), "1")
    assert [(lead.card, lead.sets, lead.imps) for lead in found.leads] == [
        ("SA", 1, swing),
        ("HA", 0, -swing),
    ]
    assert (found.deals, found.seed, found.vulnerable) == (2, "1", vulnerable)
    assert (found.contract, found.declarer) == against


def test_an_interval_stays_within_what_can_be():
    solved = [[13, 0], [0, 13]]
    contracts = compared("7NTXXS,7NTXXN", solved, "All")
    leads = leads_compared(Declared.parse("7NTXXS", ""), Hand.parse("A.A.."), solved, Vulnerable.ALL, "1")
    for row in (*contracts.contracts, *leads.leads):
        limits = [row.intervals[name] for name in ("tricks", "imps", "matchpoints")]
        assert limits == [(0, 13), (-24, 24), (0, 1)]
    assert (contracts.deals, contracts.seed, contracts.vulnerable) == (2, "1", "All")


@pytest.mark.parametrize("text", ["4HXE", " 4hxe ", "4HX by East", "4H X east", "4hx E"])
def test_a_contract_is_typed_in_any_usual_way(text):
    assert str(Declared.parse(text, "--lead")) == "4HXE"


@pytest.mark.parametrize("given", ["Pass N", "NTS", ""])
def test_what_is_no_contract_is_refused_by_its_option(given):
    with pytest.raises(PbnkitError, match=r"--lead.* such as 3NTS"):
        Declared.parse(given, "--lead")


def test_a_lone_contract_is_compared_with_nothing():
    found = compared("3NS", [[9], [8]] * 20)
    assert (found.contracts[0].imps, found.best) == (None, {})
    assert "IMPs" not in simulation_text(found)


def test_the_leaders_are_told_apart_deal_by_deal_and_only_with_enough_deals():
    # No trump scores ten more on every deal, which wins the matchpoints and no IMP.
    solved = [[10, 10], [12, 12]] * 15
    assert compared("4SS,3NTS", solved).best == {"imps": ("4SS", "3NTS"), "matchpoints": ("3NTS",)}
    assert compared("4SS,3NTS", solved[1:]).best["matchpoints"] == ("3NTS", "4SS")
    text = simulation_text(compared("3NTS,3NTN", [[9, 8], [8, 9]] * 15))
    assert "At IMPs, 3NT by S and 3NT by N cannot be told apart." in text


def test_leads_are_ranked_and_only_the_text_groups_touching_cards():
    hand, against = Hand.parse("32.A.JT8."), Declared.parse("3NTS", "")
    found = leads_compared(against, hand, [[9, 9, 9, 8, 8, 10]] * 30, Vulnerable.NONE, "1")
    assert [lead.card for lead in found.leads] == ["DJ", "DT", "S3", "S2", "HA", "D8"]
    best = found.leads[0]
    assert (best.sets, best.tricks, best.imps, best.matchpoints) == (1, 5, 8, 0.9)
    lines = click.unstyle(simulation_text(found)).splitlines()
    assert [line.split()[0] for line in lines if "±" in line][:-1] == ["♦J10", "♠32", "♥A", "♦8"]
    assert "At IMPs, ♦J10 is best." in lines


# The solver is quick where the suits are long.
WILD = {"west": "A.KQJT9876.32.32", "south": "9 spades", "north": "8 diamonds", "seed": 1}
BOARD = b"""[Board "3"] [Dealer "S"] [Vulnerable "NS"] [Declarer "S"] [Contract "4S"]
[Deal "W:A.KQJT9876.32.32 2.32.AKQJT987.54 43.54.54.AKQJT98 KQJT98765.A.6.76"]"""


@pytest.mark.solver
def test_it_solves_the_deals_that_deal_gives(run):
    deals = [board.deal for board in pbnkit.deal(3, **WILD)]
    options = [word for name, value in WILD.items() for word in (f"--{name}", value)]
    found = json.loads(
        run("simulate", "-n", 3, *options, "--lead", "4SS", "--format", "json", "--jobs", 2).out
    )
    solved = [pbnkit.Position(deal, contract="4S", declarer="S").solve() for deal in deals]
    assert {lead["card"]: lead["tricks"] for lead in found["leads"]} == pytest.approx(
        {card: sum(tricks[card] for tricks in solved) / 3 for card in solved[0]}
    )
    rows = pbnkit.simulate(3, contracts="4SS,5DN,4SW", **WILD).contracts
    for row in rows:
        tricks = [pbnkit.solve(deal)[row.declarer, row.contract.strain] for deal in deals]
        assert row.tricks == pytest.approx(sum(tricks) / 3)


@pytest.mark.solver
def test_a_board_gives_the_leaders_hand_the_contract_and_the_vulnerability():
    remarks, others = [], {name: WILD[name] for name in ("south", "north", "seed")}
    found = pbnkit.simulate(2, from_board=BOARD, board=3, **others, on_remark=remarks.append)
    assert found == pbnkit.simulate(2, lead="4SS", vulnerable="NS", **WILD)
    assert remarks == ["that board has no auction, so only your conditions limit the other hands"]


NO_TRUMP = "Pass Pass 1NT Pass 3NT Pass Pass Pass"


@pytest.mark.solver
def test_the_other_hands_are_those_that_the_system_bids_so():
    options = {"west": "Q7.JT842.K63.954", "auction": NO_TRUMP, "seed": 1}
    solved = [
        pbnkit.Position(board.deal, contract="3NT", declarer="S").solve()
        for board in pbnkit.deal(2, **options)
    ]
    with pytest.warns(UserWarning, match="scored with nobody vulnerable"):
        found = pbnkit.simulate(2, lead="3NTS", **options)
    assert {lead.card: 2 * lead.tricks for lead in found.leads} == {
        card: solved[0][card] + solved[1][card] for card in solved[0]
    }


@pytest.mark.solver
def test_a_hand_that_is_given_whole_need_not_fit_its_own_calls():
    remarks, seen = [], []
    pbnkit.simulate(
        2,
        west="Q7.AKJT842.K6.95",
        auction=NO_TRUMP,
        lead="3NTS",
        where=lambda deal: not seen.append(deal),
        seed=1,
        on_remark=remarks.append,
    )
    assert [pbnkit.bid(deal.south, "Pass Pass").call for deal in seen] == ["1NT", "1NT"]
    assert len(remarks) == 1 and remarks[0].startswith("West's Pass (call 4 in sayc) does not fit that hand")


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, "give either `lead`"),
        ({"lead": "3NTS", "contracts": "4SS"}, "give either `lead`"),
        ({"lead": "3NT"}, "not a contract with its declarer"),
        ({"contracts": "4SS,4ss"}, "only once"),
        ({"lead": "3NTS", "west": "9 hearts"}, "West is on lead, so give that whole hand"),
        ({"lead": "3NTS", "auction": "1NT Pass 7C Pass 7D"}, "never calls .* only the calls before that one"),
        ({"lead": "3NTS", "count": 1}, "from 2 to"),
        ({"lead": "3NTS", "seat": "W"}, "go with `from_board`"),
        ({"from_board": BOARD, "board": 4}, "there is no board 4"),
        ({"from_board": BOARD, "west": "9 hearts"}, "leave out `west`"),
        ({"from_board": BOARD, "seat": "E"}, "West is on lead"),
    ],
)
@pytest.mark.solver
def test_what_cannot_be_simulated_is_refused(choices, words):
    with pytest.raises(PbnkitError, match=words):
        pbnkit.simulate(**choices, on_remark=str)


def test_an_answer_is_clear_only_far_beyond_luck():
    fails = [[8, 10]] * 30 + [[9, 10]] * 20
    assert compared("3NTS,4SS", fails).clear
    close = compared("3NTS,4SS", [[8, 10]] * 20 + [[9, 9]] * 9 + [[9, 10], [10, 10]] * 10)
    assert close.best["imps"] == ("4SS",) and not close.clear
    assert not compared("3NTS,4SS", fails[:20]).clear
    assert not compared("3NTS", [[8]] * 50).clear
    assert not compared("4HS,4SS", [[10, 10]] * 50).clear


def test_a_run_of_overtricks_is_not_clear_since_one_disaster_would_undo_it():
    assert not compared("3NTS,4SS", [[9, 10]] * 50).clear


def test_choices_that_always_score_alike_count_as_one():
    assert compared("4HS,4SS,3NTS", [[10, 10, 8]] * 50).clear


@pytest.mark.solver
def test_a_clear_answer_stops_the_job_unless_a_count_is_given(run):
    asked = "simulate", "--south", "AKQJT98765.A.A.2", "--west", "has(CA)", "--contracts", "6SS,7NTS"
    for count, deals in (((), 50), (("-n", "55"), 55)):
        done = run(*asked, *count, "--format", "json", "--jobs", "1")
        assert (done.status, json.loads(done.out)["deals"]) == (0, deals)
