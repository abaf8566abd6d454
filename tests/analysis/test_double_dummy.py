import pytest

import pbnkit

pytest.importorskip("endplay")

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
