"""Every line of the scoring tables. The figures are the Laws', and are not worked out by pbnkit."""

from itertools import product

import pytest

from tests.laws.tables import findings, json_lines, result, sheet, with_honours

STRAINS = ["C", "D", "H", "S", "NT"]
# Law 77. Each pair is not vulnerable, then vulnerable.
TRICK = {"C": 20, "D": 20, "H": 30, "S": 30, "NT": 30}
TIMES = {"": 1, "X": 2, "XX": 4}
OVERTRICK = {"X": (100, 200), "XX": (200, 400)}
FOR_MAKING = {"": 0, "X": 50, "XX": 100}
SLAM = {6: (500, 750), 7: (1000, 1500)}
UNDERTRICKS = {
    "": ([50] * 13, [100] * 13),
    "X": ([100, 200, 200] + [300] * 10, [200] + [300] * 12),
    "XX": ([200, 400, 400] + [600] * 10, [400] + [600] * 12),
}
# Law 78B: the least and the greatest difference for 0 IMPs, 1 IMP and so on.
IMP_SCALE = """0-10 20-40 50-80 90-120 130-160 170-210 220-260 270-310 320-360 370-420 430-490 500-590 600-740
750-890 900-1090 1100-1290 1300-1490 1500-1740 1750-1990 2000-2240 2250-2490 2500-2990 3000-3490 3500-3990
4000-15200"""


def law_77(level, strain, risk, vulnerable, tricks):
    """The trick score, the premiums other than for game or part score, and the defenders' score."""
    if tricks < level + 6:
        return 0, 0, sum(UNDERTRICKS[risk][vulnerable][: level + 6 - tricks])
    below = (TRICK[strain] * level + (10 if strain == "NT" else 0)) * TIMES[risk]
    overtrick = OVERTRICK[risk][vulnerable] if risk else TRICK[strain]
    slam = SLAM[level][vulnerable] if level in SLAM else 0
    return below, FOR_MAKING[risk] + overtrick * (tricks - level - 6) + slam, 0


def test_every_duplicate_score(run):
    records, due = [], []
    for level, strain, risk, vulnerable, tricks in product(range(1, 8), STRAINS, TIMES, (0, 1), range(14)):
        below, above, penalty = law_77(level, strain, risk, vulnerable, tricks)
        game = (300, 500)[vulnerable] if below >= 100 else 50
        due.append(below + above + game if below else -penalty)
        records.append(result(f"{level}{strain}{risk}", "S", tricks, vulnerable=("EW", "NS")[vulnerable]))
    assert [board["NS"] for board in sheet(run, records)["boards"]] == due


def test_the_score_is_north_souths_and_only_declarers_vulnerability_counts(run):
    records = [
        result("4S", seat, 10, vulnerable=who) for seat in "NESW" for who in ("None", "NS", "EW", "All")
    ]
    scores = [board["NS"] for board in sheet(run, [*records, {"contract": "Pass"}])["boards"]]
    assert scores == [420, 620, 420, 620, -420, -420, -620, -620] * 2 + [0]


@pytest.mark.parametrize(
    ("contract", "tricks", "vulnerable", "score", "severity"),
    [
        ("4SX", 6, "None", -700, "warning"),
        ("7NTXX", 0, "None", -5000, "warning"),
        ("2SXX", 8, "None", 590, "warning"),
        ("2SXX", 9, "All", 1190, "warning"),
        ("4SX", 6, "None", -600, "error"),
        ("4SX", 6, "All", -700, "error"),
        ("2SX", 8, "None", 420, "error"),
    ],
)
def test_the_table_before_1987_explains_only_its_own_scores(contract, tricks, vulnerable, score, severity):
    (finding,) = findings([result(contract, "N", tricks, vulnerable=vulnerable, score=score)])
    assert (finding.code, finding.severity) == ("score-mismatch", severity)


def test_both_ends_of_every_step_of_the_imp_scale(run):
    ends = [(int(end), worth) for worth, step in enumerate(IMP_SCALE.split()) for end in step.split("-")]
    travellers = [{"results": [{"score": difference}, {"score": 0}]} for difference, _ in ends]
    boards = sheet(run, travellers, "--compare", "imps")["boards"]
    assert [[line["imps"] for line in board["results"]] for board in boards] == [[n, -n] for _, n in ends]


def points(entry):
    return entry["NS"]["below"], entry["NS"]["above"], entry["EW"]["below"], entry["EW"]["above"]


def divided(strain):
    """Nobody scores for honours at rubber bridge."""
    return with_honours(strain, 1, 1, 1, 1 if strain == "NT" else 2)


@pytest.mark.parametrize("vulnerable", [0, 1])
def test_every_rubber_score(run, vulnerable):
    records, due = [result("3NT", "N", 9, deal=divided("NT"))] * vulnerable, []
    for strain in STRAINS:
        lines = list(product(range(1, 8), TIMES, (0, 5, 6, 7, 8, 11, 12, 13)))
        traveller = [result(f"{level}{strain}{risk}", "N", tricks) for level, risk, tricks in lines]
        records.append({"deal": divided(strain), "results": traveller})
        due += [law_77(level, strain, risk, vulnerable, tricks) for level, risk, tricks in lines]
    boards = sheet(run, records, "--scoring", "rubber")["boards"][vulnerable:]
    scored = [points(line) for board in boards for line in board["results"]]
    assert scored == [(below, above, 0, penalty) for below, above, penalty in due]


# The honours of North, South, East and West; then those hands' worth to each side at rubber and in 1922.
HONOURS = [
    ("H", (2, 1, 1, 1), (0, 0), (16, 0)),
    ("H", (0, 3, 2, 0), (0, 0), (16, 0)),
    ("C", (2, 2, 1, 0), (0, 0), (24, 0)),
    ("D", (1, 3, 0, 1), (0, 0), (28, 0)),
    ("S", (3, 2, 0, 0), (0, 0), (45, 0)),
    ("S", (4, 0, 1, 0), (100, 0), (72, 0)),
    ("D", (1, 4, 0, 0), (100, 0), (63, 0)),
    ("C", (0, 5, 0, 0), (150, 0), (60, 0)),
    ("H", (0, 1, 0, 4), (0, 100), (0, 64)),
    ("S", (0, 0, 5, 0), (0, 150), (0, 90)),
    ("NT", (2, 0, 1, 1), (0, 0), (0, 0)),
    ("NT", (3, 0, 1, 0), (0, 0), (30, 0)),
    ("NT", (0, 1, 2, 1), (0, 0), (0, 30)),
    ("NT", (3, 1, 0, 0), (0, 0), (40, 0)),
    ("NT", (4, 0, 0, 0), (150, 0), (100, 0)),
    ("NT", (0, 0, 0, 4), (0, 150), (0, 100)),
]


@pytest.mark.parametrize(("scoring", "column"), [("rubber", 2), ("auction1922", 3)])
def test_honours_go_to_the_side_dealt_them_whoever_declares_and_made_or_not(run, scoring, column):
    records = [
        {
            "deal": with_honours(strain, *held),
            "results": [result(f"1{strain}", "N", 7), result(f"1{strain}", "E", 6)],
        }
        for strain, held, *_ in HONOURS
    ]
    for board, row in zip(sheet(run, records, "--scoring", scoring)["boards"], HONOURS, strict=True):
        ours, theirs = row[column]
        above = [(line["NS"]["above"], line["EW"]["above"]) for line in board["results"]]
        assert above == [(ours, theirs), (ours + 50, theirs)], row


def test_every_score_of_1922(run):
    """Laws 9, 10, 16 and 45. East-West have three honours, which are worth two tricks, or two aces."""
    records, due = [], []
    for strain, value in zip(STRAINS, (6, 7, 8, 9, 10)):
        lines = list(product((1, 4, 7), TIMES, range(14)))
        traveller = [result(f"{level}{strain}{risk}", "N", tricks) for level, risk, tricks in lines]
        records.append({"deal": divided(strain), "results": traveller})
        for level, risk, tricks in lines:
            ours = {12: 50, 13: 100}.get(tricks, 0)
            theirs = {1: 50, 0: 100}.get(tricks, 0) + (0 if strain == "NT" else 2 * value)
            over = tricks - level - 6
            if over < 0:
                due.append((0, ours, 0, theirs - over * 50 * TIMES[risk]))
            else:
                due.append(
                    (value * (tricks - 6) * TIMES[risk], ours + FOR_MAKING[risk] * (1 + over), 0, theirs)
                )
    boards = sheet(run, records, "--scoring", "auction1922")["boards"]
    assert [points(line) for board in boards for line in board["results"]] == due


@pytest.mark.parametrize(
    ("typed", "declarers", "defenders", "options", "due"),
    [
        ("3NTX+3", 1, 0, "", (0, 30, 0, 50)),
        ("3NT-2", 1, 0, "", (0, 30, 0, 150)),
        ("3NT=", 3, 0, "--amendment", (0, 30, 0, 200)),
        ("3NT=", 0, 1, "", (30, 80, 0, 0)),
        ("3NT=", 0, 2, "--amendment", (30, 180, 0, 0)),
        ("3NT=", 0, 1, "--revoke-choice tricks", (50, 30, 0, 0)),
        ("3NT-2", 0, 1, "", (30, 30, 0, 0)),
        ("3NT-2", 0, 3, "--amendment", (30, 130, 0, 0)),
        ("3NT-2", 0, 1, "--revoke-choice points", (0, 80, 0, 0)),
        ("3NT-3", 0, 1, "", (0, 80, 0, 0)),
        ("2NT-2", 0, 1, "", (0, 80, 0, 0)),
        ("1NTXX=", 0, 1, "", (120, 130, 0, 0)),
        ("3NTX-1", 0, 1, "", (80, 30, 0, 0)),
        ("3NT+2", 0, 1, "--revoke-choice tricks", (70, 30, 0, 0)),
        ("3NT+3", 0, 1, "--revoke-choice tricks", (70, 80, 0, 0)),
        ("3NT+3", 1, 1, "", (0, 30, 0, 0)),
        ("3NT-2", 3, 1, "", (0, 30, 0, 100)),
        ("3NT=", 1, 3, "", (0, 130, 0, 0)),
    ],
)
def test_revokes_in_1922(run, typed, declarers, defenders, options, due):
    """Law 57. Declarer's side has three aces."""
    revokes = ["--revoke=declarer"] * declarers + ["--revoke=defender"] * defenders
    done = run(
        "score", typed, "--scoring=auction1922", "--honours=2+1", "--format=json", *revokes, *options.split()
    )
    assert points(done.json["boards"][0]) == due


@pytest.mark.parametrize(
    ("scoring", "deals", "games", "finished", "bonus"),
    [
        ("rubber", "N3H", [None], False, (100, 0)),
        ("rubber", "N2H E1C S1NT", [None, None, "NS"], False, (300, 0)),
        ("rubber", "E3H N4H E1C", [None, "NS", None], False, (300, 100)),
        ("rubber", "N3H E4H N1C", [None, "EW", None], False, (100, 300)),
        ("rubber", "N4H E5C", ["NS", "EW"], False, (0, 0)),
        ("rubber", "N4H S3NT", ["NS", "NS"], True, (700, 0)),
        ("rubber", "E4H W3NT", ["EW", "EW"], True, (0, 700)),
        ("rubber", "N4H E4H W4H", ["NS", "EW", "EW"], True, (0, 500)),
        ("rubber", "N4H E4H S4H", ["NS", "EW", "NS"], True, (500, 0)),
        ("auction1922", "N2NT S1S", [None, None], False, (0, 0)),
        ("auction1922", "N3H S1C", [None, "NS"], False, (125, 0)),
        ("auction1922", "N3NT E2NT W1S", ["NS", None, None], False, (125, 0)),
        ("auction1922", "E3NT N2NT S1S", ["EW", None, None], False, (0, 125)),
        ("auction1922", "N3NT E3NT", ["NS", "EW"], False, (125, 125)),
        ("auction1922", "N3NT E3NT E3NT", ["NS", "EW", "EW"], True, (0, 250)),
    ],
)
def test_games_and_the_rubbers_bonus(run, scoring, deals, games, finished, bonus):
    """Each deal is its declarer and contract, just made."""
    records = [result(each[1:], each[0], 6 + int(each[1]), deal=divided(each[2:])) for each in deals.split()]
    scored = sheet(run, records, "--scoring", scoring)
    (rubber,) = scored["rubbers"]
    assert [board.get("game") for board in scored["boards"]] == games
    assert (rubber["finished"], rubber["bonus"]) == (finished, dict(zip(("NS", "EW"), bonus)))
    assert rubber["games"] == {"NS": games.count("NS"), "EW": games.count("EW")}


# The least difference for 1 IMP, 2 IMPs and so on, on the two earlier scales.
OLD_SCALES = {
    1948: "20 70 140 220 350 500 750 1000 1250 1500 2000 2500 3000 3500 4000",
    1961: """20 50 90 130 170 220 270 320 370 430 500 600 700 800 900 1050 1200 1350 1500 1750 2000 2250 2500
    3000 3500""",
}


@pytest.mark.parametrize("year", OLD_SCALES)
def test_both_ends_of_every_step_of_the_old_imp_scales(run, year):
    steps = list(enumerate(map(int, OLD_SCALES[year].split()), 1))
    ends = [(least, worth) for worth, least in steps] + [(least - 10, worth - 1) for worth, least in steps]
    travellers = [{"results": [{"score": difference}, {"score": 0}]} for difference, _ in ends]
    boards = sheet(run, travellers, "--compare", "imps", "--year", year)["boards"]
    assert [board["results"][0]["imps"] for board in boards] == [worth for _, worth in ends]


@pytest.mark.parametrize(
    ("occasion", "old"),
    [
        ({"date": "1986.12.31"}, True),
        ({"date": "1987.01.01"}, False),
        ({"date": "1926.??.??"}, True),
        ({"date": "1925.??.??"}, False),
        ({"date": "5/3/1975"}, True),
        ({"date": "19750305"}, True),
        ({"date": "5 March 1975"}, True),
        ({"date": "1970-01-01"}, False),
        ({"date": "19700101"}, False),
        ({"date": "1969.12.31"}, False),
        ({"date": "1980.01.01"}, False),
        ({"date": "1980.01.02"}, True),
        ({"date": "1900.01.01", "tags": {"EventDate": "1975.01.01"}}, True),
        ({"date": "2001.01.01", "tags": {"EventDate": "1975.01.01"}}, False),
        ({"event": "1975 Final"}, False),
        ({"event": "1975 Final", "teams": {"home": "A"}}, True),
        ({"event": "1926 Final", "room": "Open"}, True),
        ({"event": "1925 Final", "room": "Open"}, False),
        ({"event": "Final", "room": "Open"}, False),
        ({"scoring": "OldMP", "date": "2020.01.01"}, True),
        ({"scoring": "IMP_1961"}, True),
    ],
    ids=str,
)
def test_which_boards_have_the_table_before_1987(run, occasion, old):
    records = [result("4SX", "E", 6), result("2SXX", "N", 8)]
    boards = sheet(run, [record | occasion | {"vulnerable": "None"} for record in records])["boards"]
    assert [board["NS"] for board in boards] == ([700, 590] if old else [800, 640])


@pytest.mark.parametrize(("stated", "printed"), [({}, "420"), ({"score": 170, "adjusted": True}, "170")])
def test_a_page_gives_the_stated_score_or_else_works_it_out(run, stated, printed):
    record = result("4S", "N", 10, vulnerable="None", board="1", deal=divided("S")) | stated
    page = run("convert", "-", "--to", "html", stdin=json_lines([record])).out.partition("</style>")[2]
    assert [score for score in ("420", "170") if score in page] == [printed]
