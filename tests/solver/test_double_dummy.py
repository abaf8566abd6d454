import json
import random

import pytest

import pbnkit
from pbnkit.batch.steps.double_dummy import with_double_dummy
from pbnkit.batch.steps.plays import with_plays
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.workers import Workers
from pbnkit.model.lost_tricks import lost_tricks
from pbnkit.solver import dds, double_dummy
from pbnkit.solver.double_dummy import card_tricks, par
from pbnkit.systems.system_files import shipped_system

pytestmark = pytest.mark.solver

# Each seat holds one whole suit, so the table is plain to see.
SUITS = '[Dealer "N"]\n[Vulnerable "None"]\n[Deal "N:x... .x.. ..x. ...x"]\n'.replace("x", "AKQJT98765432")


def test_table_and_par_reach_every_output(run):
    (record,) = run("convert", "-", "--double-dummy", "--to", "jsonl", stdin=SUITS).lines
    assert record["double_dummy"]["N"] == {"S": 13, "H": 0, "D": 13, "C": 0, "NT": 0}
    assert record["par"] == {"score": 1510, "contracts": ["NS 7S="]}
    pbn = run("convert", "-", "--double-dummy", stdin=SUITS).out
    assert '[OptimumScore "NS 1510"]' in pbn and "\nE  H 13\n" in pbn
    assert run("convert", "-", "--to", "jsonl", stdin=pbn).lines == [record]
    assert "Par N-S +1510" in run("show", "-", "--double-dummy", stdin=SUITS).out
    assert "Par N-S +1510" in run("convert", "-", "--to", "html", stdin=pbn).out


def test_a_deal_on_which_nothing_makes_is_passed_out():
    found = par({seat: dict.fromkeys(pbnkit.Strain, 6) for seat in pbnkit.Seat}, None, None)
    assert (found.score, found.contracts) == (0, ("Pass",))


def test_a_table_is_a_mapping_that_prints_as_a_grid():
    table = pbnkit.solve(pbnkit.loads(SUITS)[0].deal)
    assert len(table) == len(dict(table)) == 20
    heads, north, *others = repr(table).split("\n")
    assert (heads, north, len(others)) == ("    ♠   ♥   ♦   ♣  NT", "N  13   0  13   0   0", 3)
    assert (table.par().score, table.par("N", "NS").score) == (1510, 2210)
    with pytest.raises(KeyError, match="not a seat and a strain"):
        table["N"]


def test_a_stated_table_is_checked_only_on_request():
    text = (SUITS + '[OptimumResultTable "Declarer;Denomination;Result"]\nN S 12\nE H 13\n').encode()
    assert list(pbnkit.validate(text)) == []
    assert [finding.message for finding in pbnkit.validate(text, select="double-dummy")] == [
        "North makes 13 tricks in spades, not 12"
    ]


def test_tricks_in_conditions_and_scripts(run, file):
    options = ["-n", 2, "--seed", 1, "--double-dummy", "--to", "jsonl", "--jobs", 2]
    script = file("a.dlr", "spades(south) == 8 and tricks(south, spades) == 11")
    for asked in (["--south", "8 spades, dd_tricks(S) == 11"], ["--script", script]):
        assert [record["double_dummy"]["S"]["S"] for record in run("deal", *asked, *options).lines] == [
            11,
            11,
        ]


def test_a_deal_that_is_not_full_is_passed_on_as_it_is(run):
    done = run("convert", "-", "--double-dummy", "--to", "jsonl", stdin='[Deal "N:A... K... Q... J..."]')
    assert (done.status, list(done.lines[0])) == (0, ["deal"])


def played_at_random(seed, contract):
    (board,) = pbnkit.deal(1, seed=seed)
    choose, steps = random.Random(seed).choice, [pbnkit.Position(board.deal, contract=contract, declarer="S")]
    while not steps[-1].over:
        steps.append(steps[-1].after(choose(steps[-1].legal)))
    return board.replace(contract=contract, declarer="S", cards=steps[-1].cards), steps


@pytest.mark.parametrize(("seed", "contract"), [(1, "3NT"), (2, "4H")])
def test_the_tricks_given_away_account_for_the_result(seed, contract):
    record, steps = played_at_random(seed, contract)
    record = record.replace(card_tricks=card_tricks(record))
    assert [tuple(tricks) for tricks in record.card_tricks] == [step.legal for step in steps[:-1]]
    gifts = sum(
        loss.count * (1 if steps[at].turn in "EW" else -1) for at, loss in lost_tricks(record).items()
    )
    assert 13 - max(record.card_tricks[0].values()) + gifts == steps[-1].tricks
    assert {pbnkit.Record.from_dict(record.to_dict())} == {record}


# West can cash twelve tricks in no trump, but not after underleading the hearts.
UNDERLED = """[Deal "N:AKQJT9876543.K.. ..AKQJT98765432. 2...AKQJT9876543 .AQJT98765432..2"]
[Declarer "S"]
[Contract "1NT"]
[Play "W"]
H2 HK D2 C3
"""


def test_a_card_that_gives_tricks_away_is_marked_and_turns_with_the_board(run):
    shown = " ".join(run("show", "-", "--double-dummy", stdin=UNDERLED).out.split())
    assert "♥2 −12 ♥K" in shown
    assert "Trick 1: West's ♥2 gave away 12 tricks; ♥A would have kept them." in shown
    solved = run("convert", "-", "--double-dummy", "--to", "jsonl", stdin=UNDERLED)
    assert json.loads(solved.out)["lost_tricks"] == [
        {"index": 0, "card": "H2", "count": 12, "better": ["HA"]}
    ]
    (read,), data = pbnkit.loads(solved.out), json.loads(solved.out)
    assert not read.unknown and pbnkit.Record.from_dict(data) == read
    assert read.to_dict()["lost_tricks"] == data["lost_tricks"]
    turned = run("convert", "-", "--rotate", 1, "--to", "jsonl", stdin=solved.out).out
    assert "North's ♥2 gave away 12" in run("show", "-", stdin=turned).out
    assert run("convert", "-", "--double-dummy", stdin=UNDERLED).err == ""


@pytest.mark.parametrize("third", [None, "SA"])
def test_the_analysis_stops_at_a_card_that_is_unknown_or_illegal(third):
    (record,) = pbnkit.read(UNDERLED.encode())
    assert len(card_tricks(record.replace(cards=["H2", "HK", third, "C3"]))) == 2


def test_a_deal_is_sent_to_be_solved_once_and_each_table_gets_its_own_par(monkeypatch):
    monkeypatch.setattr(double_dummy, "_kept", {})
    (first,) = pbnkit.read(SUITS.encode())
    other = first.replace(deal=first.deal.turned(1))
    records, solved = [first, other, pbnkit.Record(board="3"), first.replace(vulnerable="All")], []

    def spread(work, groups):
        done = [work(group) for group in list(groups)]  # as if all were handed out at once
        solved.extend(record.deal for group in done for record, table in group if table)
        return iter(done)

    found = list(with_double_dummy(records, Tally(), spread))
    assert solved == [first.deal, other.deal]
    assert [each.par and each.par.score for each in found] == [1510, -1510, None, 2210]


def test_a_table_that_a_worker_solved_serves_the_next_file(monkeypatch):
    monkeypatch.setattr(double_dummy, "_kept", {})
    sent = []

    def elsewhere(work, groups):
        sent.extend(asked := [each for group in groups for each in group])
        return [[(record, bytes(20 * is_first)) for record, is_first in asked]]

    for _ in range(2):
        list(with_double_dummy(pbnkit.read(SUITS.encode()), Tally(), elsewhere))
    assert [is_first for _, is_first in sent] == [True, False]


@pytest.mark.parametrize("where", ["north.dd_tricks(S) >= 13", "north.dd_tricks(S) > north.hcp"])
def test_a_condition_asks_once_for_all_of_a_deals_tables(monkeypatch, where):
    records = list(pbnkit.read(SUITS.encode()))
    assert list(pbnkit.select(records, where=where)) == records
    monkeypatch.setattr(dds, "library", None)
    assert list(pbnkit.select(records, where=where)) == records


def test_model_lines_are_the_same_on_two_cores(run):
    boards = SUITS + '[Contract "1S"]\n[Declarer "N"]\n\n[Dealer "E"]\n[Deal "N:A... - - -"]\n\n' + SUITS
    asked = "convert", "-", "--play", "--ew-system", "acol+multi", "--to", "jsonl", "--jobs"
    one, two = (run(*asked, jobs, stdin=boards) for jobs in "12")
    assert (one.out, one.err) == (two.out, two.err)
    assert len(two.lines[0]["cards"]) == 52 and "not played" in two.err


def test_boards_being_played_are_kept_when_the_dealer_runs_short():
    def boards():
        yield from [*pbnkit.read(SUITS.encode())] * 3
        raise pbnkit.PbnkitError("no more")

    played = []
    with pytest.raises(pbnkit.PbnkitError, match="no more"):
        for record in with_plays(boards(), lambda _: shipped_system(), True, Tally(), Workers(2)):
            played.append(len(record.cards))
    assert played == [52] * 3
