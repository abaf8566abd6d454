from math import comb

import pytest

import pbnkit

HANDS = comb(52, 13)


@pytest.mark.parametrize(
    ("condition", "ways"),
    [
        ("15-17 hcp, balanced", 30_897_212_184),
        ("0 hcp", comb(36, 13)),
        ("13 spades", 1),
        ("has(SA, HA)", comb(50, 11)),
        ("shape(any 4333)", 4 * comb(13, 4) * comb(13, 3) ** 3),
    ],
)
def test_one_hand_is_counted(condition, ways):
    odds = pbnkit.odds(east=condition)
    assert odds.exact and odds.probability == pytest.approx(ways / HANDS, rel=1e-12)


def test_two_hands_give_a_narrow_interval_round_the_truth():
    odds = pbnkit.odds(north="5 spades", east="5 spades")
    truth = comb(13, 5) * comb(39, 8) / HANDS * comb(8, 5) * comb(31, 8) / comb(39, 13)
    assert not odds.exact and odds.high - odds.low < 0.2 * truth
    assert abs(odds.probability - truth) < odds.high - odds.low


def test_predealt_cards_are_given(file):
    assert pbnkit.odds(
        script=file("a.dlr", "predeal south SAK\nhascard(north, QS)")
    ).probability == pytest.approx(13 / 50)


def test_a_measure_is_counted_for_one_hand_and_sampled_for_two():
    own = pbnkit.odds(north="6+ spades, 12+ spades", of="north.spades").of
    assert own.deals is None and own.shares == pytest.approx({12: 507 / 508, 13: 1 / 508})
    fit = pbnkit.odds(north="4 spades", of="ns.spades").of
    assert fit.deals >= 100_000 and fit.mean == pytest.approx(7, abs=0.02)


def test_the_command_prints_a_percentage_and_one_in_so_many(run):
    assert run("odds", "--north", "15-17 hcp, balanced").out == "4.866%, or 1 in 20.6 (exact)\n"
    assert run("odds", "--north", "balanced", "--format", "json").json.keys() == {"probability", "exact"}
    assert "mean 10.00 (exact)" in run("odds", "--of", "north.hcp").out
    assert run("odds", "--north", "38+ hcp").status == 2
