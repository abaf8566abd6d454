"""Whole results pages of small events, against the copies in `results_pages`.

After a change that is meant, `python -m tests.publish.test_results_pages` rewrites them.
"""

import io
import re
from pathlib import Path

import pytest
from lxml import html

import pbnkit
from pbnkit import Par, Record, Teams
from pbnkit.model.record import Comment, Note
from pbnkit.publish.results.view import as_shown, results_of
from pbnkit.scoring.travellers import scored_columns
from tests.samples import DEAL

PAGES = Path(__file__).parent / "results_pages"
NIGHT = Record(event="Cup", site="Hall", date="2027.03.09", board="1").replace(vulnerable="None")
GAME = Record(event="Final", teams=Teams("Alder", "Birch")).replace(
    vulnerable="None", dealer="N", declarer="N"
)


def lines(*results):
    return [{"ns": str(table), "ew": str(table + 4)} | each for table, each in enumerate(results, 1)]


def made(contract, tricks, **more):
    return {"contract": contract, "declarer": "N", "tricks": tricks} | more


FIRST = NIGHT.replace(
    deal=DEAL,
    players={"N": "Nobody"},
    par=Par(400, ("NS 3NT",)),
    double_dummy={"N": {"NT": 9, "S": 7, "H": 6}},
    results=lines(made("3NT", 8, lead="S2", ns_names="Ann & Bob"), made("3NT", 10), {"adjusted": "A+/A"}),
)
SPLIT = NIGHT.replace(results=lines({"score": 50}, {"adjusted": "NS 90/EW -20"}, {"contract": "4S"}))
MITCHELL = [{"ns": "1", "ew": "1", "score": 50}, {"ns": "2", "score": 0}]
CARRIED = {"HomeCarryOver": "7"}
EVENTS = {
    "matchpoints": ([FIRST], {}),
    "butler": ([SPLIT, SPLIT.replace(tags={"Session": "2"}, date="2027.03.10")], {"compare": "butler"}),
    "cross-imps": (
        [NIGHT.replace(results=[{"score": score} for score in (900, 20, 0)])],
        {"compare": "imps"},
    ),
    "match": (
        [
            GAME.replace(board=1, room="Open", contract="1NT", tricks=7, calls="1NT P P P", tags=CARRIED),
            GAME.replace(
                board=1, room="Closed", contract="3NT", tricks=9, players={"N": "Ann"}, tags=CARRIED
            ),
            *(
                GAME.replace(board=17, room=room, contract="Pass", declarer=None)
                for room in ("Open", "Closed")
            ),
        ],
        {"title": "The final"},
    ),
    "rubbers": (
        [GAME.replace(contract="3NT", tricks=tricks) for tricks in (10, 9, 8)],
        {"scoring": "rubber"},
    ),
    "sections": (
        [
            NIGHT.replace(results=MITCHELL, tags={"Session": session, "Section": section})
            for session, section in ("1A", "2B")
        ],
        {},
    ),
    "auction1922": ([GAME.replace(contract="1H", tricks=8, deal=DEAL)], {"scoring": "auction1922"}),
    "scores": ([GAME.replace(contract="2S", tricks=8, room="Hall", calls="2S P P P"), Record(board="2")], {}),
}


def outline(name):
    """The page's body. The diagrams, which have their own tests, are cut to their players' names."""
    (records, options), page = EVENTS[name], io.StringIO()
    pbnkit.write_results(records, page, to="html", **options)
    whole = html.fromstring(page.getvalue())
    for diagram in whole.find_class("diagram"):
        diagram[:] = diagram.find_class("player")
    text = whole.findtext(".//title") + html.tostring(whole.body, encoding="unicode")
    return re.sub(r"(?<!\n)(?=<tr|<section|<p )", "\n", text)


@pytest.mark.parametrize("name", EVENTS)
def test_the_page_of_an_event(name):
    assert outline(name) == (PAGES / f"{name}.txt").read_text("utf-8")


def test_the_columns_that_a_traveller_gains():
    record = NIGHT.replace(results=lines(made("3NT", 9, score=50), {"score": 0}, {"adjusted": "A"}))
    assert scored_columns(record) == {
        "Score": ["+400 (stated +50)", "0", ""],
        "MP": ["2–0", "0–2", ""],
        "IMPs": ["", "", ""],
    }
    assert scored_columns(record.replace(scoring="IMP"))["IMPs"] == ["+9", "-9", "0"]
    split = [pbnkit.Result(adjusted="NS -100/EW -100"), pbnkit.Result(score=0)]
    assert scored_columns(pbnkit.Record(results=split))["MP"] == ["0", "2"]  # East-West have 0 and 2 too


def test_the_csv_of_a_ranking():
    table = io.StringIO()
    pbnkit.write_results([NIGHT.replace(results=[{"ns": "1", "score": 50}, {"score": 0}])], table, to="csv")
    assert table.getvalue().lstrip("\ufeff").splitlines() == ["rank,boards,pair,percent", "1,1,1,100.0"]


def test_the_page_has_every_match():
    rooms = [{"room": "Open", "score": 50}, {"room": "Closed", "score": 0}]
    records = [GAME.replace(board=1, teams=Teams(home, "Birch"), **each) for home in "AB" for each in rooms]
    shown = results_of(pbnkit.score_sheet(records), records, [], "")
    assert [table.title for table in shown.summaries] == ["Teams", "Matches", "A v Birch", "B v Birch"]


def test_pairs_who_are_ranked_by_imps_play_cross_imps():
    page = io.StringIO()
    pbnkit.write_results([FIRST], page, to="html", compare="imps")
    assert "2027 · Cross-IMPs<" in page.getvalue()


def test_the_page_holds_on_to_no_analysis_or_commentary():
    notes = (Note("auction", 0, text="weak"), Note("play", 0, text="low"))
    kept = GAME.replace(calls="1NT P P P", cards="S2", notes=notes)
    text = (Comment("Well played"),)
    whole = kept.replace(header=text, comments=text, trailer=text)
    assert as_shown(whole.replace(tables={"Extra": ["1"]}, card_tricks=[{"S2": 5}])) == kept


if __name__ == "__main__":
    for name in EVENTS:
        (PAGES / f"{name}.txt").write_text(outline(name), "utf-8")
