import pbnkit
from pbnkit.model.record import Result
from tests.promises import read
from tests.samples import DEAL, USEBIO


def test_hands_and_travellers_are_joined():
    (record,), findings = read(USEBIO)
    assert findings == []
    assert (record.event, record.site, record.date, str(record.deal)) == (
        "Monday",
        "Sample club",
        "2026.02.03",
        DEAL,
    )
    assert record.results == (
        Result(
            ns="1", ew="2", ns_names="n1 & s1", contract="3NT", declarer="N", lead="CT", tricks=10, score=430
        ),
        Result(ns="3", ew="4", adjusted="60%/40%"),
    )


def test_a_wrong_score_is_found_at_its_line():
    (finding,) = pbnkit.validate(USEBIO.replace("430", "400").encode())
    assert (finding.code, finding.excerpt[slice(*finding.mark)]) == ("traveller-mismatch", "400")
    assert "430" in USEBIO.split("\n")[finding.line - 1]


def test_entities_are_not_expanded(file):
    secret = file("secret.txt", "private words")
    text = USEBIO.replace(
        'SYSTEM "usebio.dtd"', f'[<!ENTITY x SYSTEM "{secret.as_uri()}"><!ENTITY y "inner words">]'
    )
    (record,), _ = read(text.replace("Monday", "Monday &x; &y;"))
    assert record.event.startswith("Monday") and "words" not in record.event


def test_a_cut_file_gives_its_travellers():
    records, findings = read(USEBIO[: USEBIO.index("<HANDSET>")])
    assert ([len(record.results) for record in records], findings[0].code) == ([2], "syntax")


def test_the_nesting_limit():
    assert [finding.code for finding in read("<USEBIO>" + "<A>" * 101 + "</A>" * 101 + "</USEBIO>")[1]] == [
        "limit"
    ]
