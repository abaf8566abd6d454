import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import html

from tests.games import random_games
from tests.samples import CORPORA

MARKUP = "</script><b>#[x] *y* $z$ & Zoë"
NAMED = json.dumps(random_games(1)[0].json() | {"players": {"N": MARKUP}, "comments": [{"text": MARKUP}]})


def test_a_page_keeps_text_as_text_and_loads_nothing(run):
    page = html.fromstring(run("convert", "-", "--to", "html", stdin=NAMED).out)
    assert page.text_content().count(MARKUP) == 2
    assert page.xpath("//@src | //@href") == ["data:,"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


def opened(browser, name, width=1000):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(Path(name).resolve().as_uri())
    return page


def test_the_play_is_stepped_by_button_and_key(run, browser):
    run("convert", CORPORA / "match.lin", "-o", "a.html")
    cards = run("convert", CORPORA / "match.lin", "--to", "jsonl").lines[0]["cards"]
    page = opened(browser, "a.html")
    board = page.locator("article").first
    board.get_by_label("Next card").click()
    assert board.locator(".felt .card").all_inner_texts() == [
        "♠♥♦♣"["SHDC".index(cards[0][0])] + cards[0][1].replace("T", "10")
    ]
    page.keyboard.press("ArrowRight")
    assert board.locator(".felt .card").count() == 2


def test_a_quiz_hides_the_answer_until_it_is_revealed_and_fits_a_phone(run, browser):
    run("deal", "--scenario", "book-no-trump", "--answers", "-n", 2, "--seed", 1, "-o", "a.html")
    page = opened(browser, "a.html", width=360)
    board = page.locator("article").first
    assert not board.locator(".answer").is_visible()
    assert not board.locator('.hand[data-seat="E"] .ranks').first.is_visible()
    board.get_by_text("Reveal").click()
    assert board.locator(".answer").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def pdf_pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout.decode()
    return [re.sub(r"\s", "", page) for page in text.split("\f")[:-1]]


@pytest.mark.parametrize(
    ("layout", "paper", "pages"), [("record", "a4", 1), ("record", "letter", 1), ("seats", "a4", 4)]
)
def test_eighteen_boards_to_a_page(run, layout, paper, pages):
    pytest.importorskip("typst")
    source = CORPORA / "club-night.pbn"
    assert run("convert", source, "--layout", layout, "--paper", paper, "-o", "a.pdf").status == 0
    printed = pdf_pages("a.pdf")
    assert len(printed) == pages
    for record in run("convert", source, "--to", "jsonl").lines:
        assert "♠" + record["deal"]["N"].split(".")[0].replace("T", "10") in printed[0]


def test_a_handout_keeps_text_as_text_and_has_the_answers(run):
    pytest.importorskip("typst")
    run("convert", "-", "--layout", "handout", "-o", "a.pdf", stdin=NAMED)
    assert MARKUP.replace(" ", "") in pdf_pages("a.pdf")[0]
    run(
        "deal",
        "--scenario",
        "book-raises",
        "--answers",
        "-n",
        2,
        "--seed",
        1,
        "--layout",
        "handout",
        "-o",
        "b.pdf",
    )
    first, *later = pdf_pages("b.pdf")
    assert "WhatshouldSouthcall?" in first and "Holzman" not in first and "Holzman" in later[0]
