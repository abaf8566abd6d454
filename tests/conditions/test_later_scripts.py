"""What DealerV2 and BBOalert add to scripts."""

import pytest

import pbnkit
from pbnkit.conditions.script.measures import LTC
from pbnkit.conditions.script.statements import parse_script
from tests.conditions.test_scripts import GIVEN

# North-South take every trick in spades, and East-West every trick in hearts.
SUITS_APIECE = "predeal north SAKQJT98765432 east HAKQJT98765432 south DAKQJT98765432 produce 2 "


def printed(text, **options):
    return "".join(pbnkit.run_script(script_text=text, **options))


@pytest.mark.parametrize(
    ("text", "out"),
    [
        ('action printes(.5, " ", 1.15, " ", 12., " ", -0.07)', "50 115 1200 -7"),
        ("pointcount 4.5 3 action printes(hcp(north, spades))", "453"),
        ("opener west vulnerable both action printes(ltc(north))", "850"),
        ("action printes(score(vul, z4Hx, 11), score(nv, x1Nxx, 6))", "990-200"),
        (
            "par = 3 ltc = 4 deal = 5 export = 6 z3N = 7 action printrpt(par + ltc, deal, z3N), export",
            " 7,5,7\n",
        ),
        ('action csvrpt("it\'s", hcp(north), EW)', " 'it''s',13,e QJ4.QJ3.J98.T765 w 765.762.T432.Q43 \n"),
        ("vulnerable Both action printes(7)", "7"),
        ('title "Left open\r\naction printes("a", "b")', "ab"),
        ('action printes("a\nb", rnd(0))', "a\nb0"),
        ("action export(NS)", "-N SAK32,HK54,DQ76,CJ98  -S ST98,HAT98,DAK5,CAK2 \n"),
    ],
)
def test_output(text, out):
    assert printed(GIVEN + text) == out


def test_printside():
    lines = printed(GIVEN + "action printside(NS)").splitlines()
    assert lines[:2] == ["   1. South              North", "     T 9 8               A K 3 2 "]
    assert printed(GIVEN + "action printns").splitlines() == lines


def test_export_leaves_out_a_void():
    assert printed(SUITS_APIECE + "action export(north)", produce=1) == "-N SAKQJT98765432 \n"


def test_title_heads_the_hands_and_the_closing_lines():
    run = pbnkit.run_script(script_text=GIVEN + 'title "Week 2" action printns, print(east, west)')
    text = "".join(run)
    assert text.split()[:3] == ["[Week", "2]", "1."]
    assert "\fWeek 2\n\nWest hands" in text
    assert run.closing_lines(0).startswith("Week 2\nGenerated")


def test_numbering():
    text = printed("startboard 26 produce 2 action printpbn, print(north)")
    assert '[Board "27"]' in text and '[Dealer "E"]\n[Vulnerable "All"]' in text and "  26.  " in text
    assert printed("produce 300 action printrpt(rnd(0) + 10)").split() == [str(n) for n in range(11, 311)]


def test_seed_zero_is_no_seed():
    assert printed("seed 0 produce 1") != printed("seed 0 produce 1")


def test_predealt_lengths_use_up_no_shuffles():
    text = "predeal spades(west) == 8 hearts(east) == 0 generate 400 action printrpt(spades(west))"
    assert printed(text, produce=1000).split() == ["8"] * 400
    kept = printed(text + " condition hascard(west, AS)", produce=1000, seed=1).split()
    assert 200 < len(kept) < 290  # eight in thirteen


def test_given_cards_replace_the_seats_own():
    text = "predeal north SAKQJ, HA south DA action printes(hascard(north, 2C), hascard(south, AD))"
    assert printed(text, produce=1, predeal={"N": "CAKQJT98765432"}) == "11"


@pytest.mark.parametrize(
    ("hand", "classic", "later"),
    [
        ("S8, HKJ64, DQ9765, CJ54", 690, 790),
        ("SQ2, HQ75, DQJ74, CKT86", 785, 760),
        ("S3, HAQT7532, D2, CT652", 1235, 1370),
        ("SQ83, H974, DK72, C9854", 395, 395),
    ],
)
def test_cccc_is_counted_as_the_scripts_own_program_does(hand, classic, later):
    text = f"predeal north {hand} produce 1 action printes(cccc(north))"
    assert (printed(text + " seed = 1"), printed(text + " seed 1")) == (str(classic), str(later))


def test_modern_losers():
    halves = {"": 0, "AKQx": 0, "K": 1, "AQ": 1, "AKJx": 1, "AQJ": 1, "Q": 2, "KQ": 2, "AKT": 2, "AJT9": 3}
    halves |= {"KJT": 3, "KJ9": 4, "QJx": 4, "QJ": 4, "QT9": 5, "Q98x": 5, "JT9": 6}
    assert {cards: LTC.rule(cards) / 50 for cards in halves} == halves


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("(4432)+(4333)", "any 4432 + any 4333"),
        ("5+xx5+", "5xx5 + 5xx6 + 6xx5 + 5xx7 + 6xx6 + 7xx5 + 5008 + 6007 + 7006 + 8005"),
        ("2-xxx - x[0-35]xx", "0xxx + 1xxx + 2xxx - x0xx - x1xx - x2xx - x3xx - x5xx"),
        ("54(31)", "5431 + 5413"),
        ("(54)31", "5431 + 4531"),
        ("5Mxxx", "5xxx + x5xx"),
        ("5M5m(xx)", "x5x5 + 5xx5 + x55x + 5x5x"),
        ("6d4c21", "2164"),
        ("4+s4+h(xx):d>c, h + s == 10 + 4333", "4621 + 4630 + 5521 + 5530 + 6421 + 6430 + 4333"),
        ("(4333):s==4,h==3 or c==4", "4333 + 3334"),
        ("(4441):m<2", "4414 + 4441"),
        ("4M(441):M>s", "1444"),
        ("8s+1d-x4+4333", "8014 + 8104 + 9004 + 4333"),
    ],
)
def test_shape_lists(short, plain):
    script = parse_script(f"a = shape{{west, {short}}} b = shape(west, {plain})")
    assert script.variables["a"] is script.variables["b"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shape{north, 5M(33)}", "four lengths"),
        ("shape{north, 5s4sxx}", "twice"),
        ("shape{north, 5+5+5+x}", "13 cards"),
        ("shape{north, 5(431}", "brackets"),
        ("shape{north, 5xxx:h>}", "after a colon"),
        ("shape{north, 5xxx", "never closed"),
        ("shape{5xxx}", "seat"),
        ("ltc(north) < 1.125", "two decimal places"),
        ("produce 1.5", "whole number"),
        ("\nhcp($1) > 3", "line 2, column 5: the script variable .1"),
        ("action bktfreq(1, 0, 9, 0)", "width"),
        ("seed 1 condition rnd(0) < 3", "only an action"),
        ("predeal spades(north) == 7 condition spades(north) == 3", "no deal fits"),
        ("startboard 0", "from 1"),
        ("setDealerCode(`1`)\nsetDealerCode(`2`)", "second script"),
        ("Script,a\nsetDealerCode(`\nnosuch`)", "line 3, column 1"),
    ],
)
def test_faults(text, words):
    with pytest.raises(pbnkit.PbnkitError, match=words):
        printed(text)


def test_buckets():
    lines = printed(GIVEN + 'action bktfreq "L" (ltc(north), 7.0, 8.5, 1.0)').splitlines()
    rows = [line.split() for line in lines[3:5]]
    assert rows == [["700", "0", "0.00", "0.00"], ["800", "1", "100.00", "100.00"]]


def test_script_variables_leave_swapping_alone(run, file):
    path = file("a.dls", 'shape{$1, $2} and $0($1) == $3 action printes("$1 ", spades($1), $0($1))')
    done = run("script", "-vp1", "-0", "hcp", "-1west", "-2", "7(xxx)", "--var", 3, 12, path)
    assert done.out == "$1 712"
    first, second = run("script", "-vp2", "-2", file("b.dlr", "action printoneline")).out.splitlines()
    assert first.split()[3] == second.split()[7]


def test_script_variables_in_every_job(run, file):
    path, variables = file("a.dls", "spades($0) == $1"), {0: "west", 1: 7}
    dealt = pbnkit.deal(2, script=path, variables=variables, seed=1)
    boards = list(dealt)
    assert [str(board.deal["W"]).index(".") for board in boards] == [7, 7]
    given = ("--script", path, "--variables", "0=west", "--variables", "1=7")
    assert "--variables 0=west --variables 1=7" in run("deal", *given, "-n", 1, "--seed", 1).out
    again = pbnkit.deal(lesson_text=dealt.saved_text(), fresh=True)
    assert [str(board.deal["W"]).index(".") for board in again] == [7, 7]
    assert len(list(pbnkit.select(boards, script=path, variables=variables))) == 2
    assert not list(pbnkit.select(boards, script=path, variables={0: "east", 1: 7}))
    assert "0.88" in run("odds", *given).out
    assert "0=west" in run("deal", "--script", path, "--variables", "west").err
    assert "goes with --script" in run("deal", "--variables", "0=west").err
    with pytest.raises(pbnkit.PbnkitError, match="0 to 9"):
        pbnkit.deal(script=path, variables={"$0": "west"})


def test_report_files_are_the_users_choice(run, file, tmp_path):
    path, report = file("a.dlr", 'produce 1 action csvrpt("a", hcp(north, spades))'), tmp_path / "a.csv"
    for name, lines in ((report, 1), (report, 2), (f"w:{report}", 1)):
        assert run("script", "-v", "-N", "SAKQJ", "-C", name, path).out == ""
        assert report.read_text() == " 'a',10\n" * lines
    assert "script itself" in run("script", "-X", path, path).err


def test_bboalert_wrapper():
    text = 'Script,a\nsetDealerCode(`# note\nhcp(north) > 20\n`, "W", true);\nScript\nButton,A,it\'s "{ %a%'
    script = parse_script(text)
    assert (script.dealer, script.condition.node) == ("W", parse_script("hcp(north) > 20").condition.node)
    assert parse_script("/* setDealerCode(`0`, 'W') */ produce 3").produce == 3
    assert parse_script("setDealerCode(`1`)").dealer == "S"


@pytest.mark.solver
def test_par_is_not_silently_at_another_vulnerability():
    assert "par(NS, ew)" in parse_script("vulnerable EW par(NS) > 0").warnings[0]
    assert not parse_script("vulnerable EW par(NS, ew) > 0").warnings


@pytest.mark.solver
def test_double_dummy():
    report = "action printrpt(dds(north, spades), par(NS), par(EW, both), trix(east), parcontract)"
    line = printed(SUITS_APIECE + report, produce=1, par_vulnerable="ew")
    assert line == " 13,1510,-2210,13,0,13,0,0,'NS 7S='\n"
    results = printed(SUITS_APIECE + "action evalcontract(NS, z2S, nv)").replace(" ", "")
    assert "2SbyNSAverageResult=260.00,Madepct=100.00,Failpct=0.00" in results
    assert "GameImps/board=6.00,MissedSlamImps/board=15.00" in results
