import random
import re

import pytest

from pbnkit import Deal, Hand, Record, dumps, odds, read
from pbnkit.api.archives import diff, stats
from pbnkit.batch.fairness import chi_squared_tail, point_odds, shape_odds, shuffle_of, signature
from tests.formats.records import HANDS, record

MATCH = list(read("corpora/match.lin"))


def shuffled_deals(count, seed):
    chance = random.Random(seed)
    packs = (chance.sample(range(52), 52) for _ in range(count))
    return [Deal(*(Hand(sum(1 << card for card in pack[seat::4])) for seat in range(4))) for pack in packs]


@pytest.mark.parametrize("form", ["pbn", "json", "lin"])
def test_another_format_or_order_is_no_difference(form):
    found = diff(MATCH, dumps(MATCH[::-1], form).encode())
    assert not found and found.unchanged == len(MATCH)


def test_each_change_is_told_in_bridge_terms():
    old = record(players={"N": "Ann"}, tags={"Round": "1"}).replace(
        calls="1S P 2S P", cards="H2 H3 H4 H5 C2 C3"
    )
    new = old.replace(
        players={"N": "Bea"},
        calls="1S P 4S",
        cards="H2 H3 H4 H5 C2 C4",
        tricks=0,
        tags=None,
        notes=[{"in": "auction", "index": 2, "text": "weak"}],
        results=[{"ns": "1", "score": 420}],
    )
    assert {change.message for change in diff([old], [new]).changed[0].changes} == {
        "North: Ann → Bea",
        "auction, from call 3: 2S Pass → 4S",
        "play, from trick 2: C2 C3 → C2 C4",
        "tricks: (none) → 0",
        "Round: 1 → (none)",
        "note added: weak (call 3)",
        "traveller line added: ns 1, score 420",
    }


@pytest.mark.parametrize("form", ["pbn", "lin", "rbn"])
def test_what_a_format_only_lays_out_anew_is_no_difference(form):
    movie = "nt|Plan\nthe play|\n%% a remark\nat|first|" + dumps([record()], "lin")
    spaced = record(event="Club\xa0 night", contract="Pass", calls=["Pass"] * 4, score=0)
    for old in (list(read(movie.encode(), format="lin")), [spaced]):
        found = diff(old, dumps(old, form).encode())
        assert not found and found.unchanged == 1


def test_other_words_and_a_room_that_lin_adds_are_changes():
    old = record(comments=[{"text": "Ann beat Bea"}], teams={"home": "A", "visitors": "B"})
    (entry,) = diff([old], dumps([old.replace(comments=[{"text": "Bea beat Ann"}])], "lin").encode()).changed
    assert {"room", "comments"} <= {change.key for change in entry.changes}


def test_a_corrected_card_is_named_and_another_deal_is_not(run, file):
    old = Record(board="1", deal="N:AK32.K54.Q76.J98 QJ4.QJ3.J98.T765 T98.AT98.AK5.AK2 -")
    new = old.replace(deal="N:AK42.K54.Q76.J98 QJ3.QJ3.J98.T765 T98.AT98.AK5.AK2 -")
    out = run("diff", file("a.pbn", dumps([old])), file("b.pbn", dumps([new]))).out
    assert "North's cards: S3 → S4; East's cards: S4 → S3" in out and "1 added, 1 removed" in out
    assert re.search(r"(?s)- Board 1 \(\S*a.pbn:1\).*\+ Board 1 \(\S*b.pbn:1\)", out)
    assert not diff([old], [old.replace(deal=old.deal.turned(1))]).added[0].changes


def test_a_boards_tables_are_paired_by_their_players():
    ann, bea, cat = (record(players={"N": name}, tricks=9) for name in ("Ann", "Bea", "Cat"))
    found = diff([ann, bea, cat, cat], [cat, bea.replace(tricks=8), record(board="2")])
    assert [(each.old, each.new, each.changes[0].key) for each in found.changed] == [(2, 2, "tricks")]
    assert ([each.old for each in found.removed], [each.new for each in found.added]) == ([1, 4], [3])


def test_a_change_to_many_records_is_said_once(run, file):
    old, new = (
        file("a.pbn", dumps(MATCH)),
        file("b.pbn", dumps(each.replace(site="Hall") for each in MATCH[1:])),
    )
    done = run("diff", old, new)
    assert (
        done.status == 1 and done.out.count("site: (none) → Hall") == 1 and "- Board 1, Open room" in done.out
    )
    assert run("diff", old, old).status == 0
    assert [len(run("diff", old, new, "--format", "json").json[key]) for key in ("added", "removed")] == [
        0,
        1,
    ]


def test_stats_count_each_table_and_each_deal_once(run, file):
    lines = [{"contract": "3NT", "tricks": tricks, "ns_names": "Ann & Bea"} for tricks in (8, 9, 10)]
    night = record(event="Pairs", date="2026.01.06", contract="3NT", tricks=9, results=lines)
    turned = record(deal=HANDS, players={"N": "Ann", "S": "Dummy"}, contract="Pass")
    records = [night, turned.replace(deal=turned.deal.turned(1)), Record(board="3", contract="4HX")]
    found = run("stats", file("a.json", dumps(records, "json")), "--format", "json").json
    assert found["contracts"] == {"3NT": 3, "4HX": 1, "Pass": 1}
    assert (found["made"], found["failed"]) == ({"3NT": 2}, {"3NT": 1})
    assert (found["players"], found["dates"]) == ({"Ann": 2, "Bea": 1}, {"2026-01-06": 1})
    assert (found["records"], found["complete"]["deal"], found["complete"]["result"]) == (3, 2, 2)
    assert (found["shuffle"]["deals"], found["shuffle"]["fair"]) == (1, None)
    assert "67%" in run("stats", "a.json").out and "0 records" in run("stats", "-").out


def test_the_odds_are_the_dealers_and_the_tail_is_the_tables():
    assert shape_odds()[1] == pytest.approx(odds(north="shape(any 4432)").probability)
    assert point_odds(13)[10] == pytest.approx(odds(north="10 hcp").probability)
    assert sum(points * chance for points, chance in point_odds(26).items()) == pytest.approx(20)
    for statistic, freedom in ((6.635, 1), (9.210, 2), (15.086, 5), (23.209, 10)):
        assert chi_squared_tail(statistic, freedom) == pytest.approx(0.01, rel=1e-3)


def test_fair_sets_pass_with_even_p_values():
    found = [shuffle_of(map(signature, shuffled_deals(100, seed))) for seed in range(60)]
    values = [value for each in found for value in each.tests.values()]
    assert sum(each.fair for each in found) >= 58 and 0.44 < sum(values) / len(values) < 0.56


def test_a_bias_is_found_and_copies_of_fair_deals_are_none(run, file):
    deals = shuffled_deals(400, 1)
    assert stats([Record(deal=deal) for deal in deals[:100] * 20]).shuffle.fair
    flat = [Record(deal=deal) for deal in deals if max(deal.east.shape) < 6]
    assert "do not look fairly shuffled" in (text := run("stats", file("a.pbn", dumps(flat))).out)
    assert "East's shapes" in " ".join(text.split())


def test_a_pair_is_two_players_however_scoring_would_part_them():
    lines = [{"ns_names": "Ann Lee + Bob Roy", "ew_names": "Cy Fox – Di Poe"}]
    assert sorted(stats([Record(results=lines)]).players) == ["Ann Lee", "Bob Roy", "Cy Fox", "Di Poe"]
