"""Figures on the first D&D.Sci puzzle's records (by H-B-P, public domain), named by QUESTS_CSV."""

import os
from pathlib import Path

import numpy as np
import pytest

from dicecalc.quests import advice, evidence, model
from dicecalc.quests.segments import HingeFinder
from tests.quests.reading import read

pytestmark = pytest.mark.skipif(not os.environ.get("QUESTS_CSV"), reason="QUESTS_CSV names no file")
ORDER = ["str", "dex", "con", "int", "wis", "cha"]


@pytest.fixture(scope="module")
def records():
    found = read(Path(os.environ["QUESTS_CSV"]).read_bytes()).records
    assert sorted(found.names) == sorted(ORDER)
    return found.only([found.names.index(name) for name in ORDER])


def cuts(*values):
    return [np.full(6, float(value)) for value in values]


def rounded(values, places=4):
    return [round(float(value), places) for value in values]


def test_summaries(records):
    assert (records.succeeded.sum(), len(records.succeeded)) == (4827, 7387)
    profiles = evidence.profiles(records, np.array([6, 14, 13, 13, 12, 4]))
    assert all(each.percentiles == [2, 5, 9, 12, 15, 18, 20] for each in profiles)
    assert rounded((100 * each.rank for each in profiles), 2) == [
        6.38,
        65.64,
        56.70,
        58.06,
        48.69,
        1.60,
    ]
    assert rounded(each.correlation for each in profiles) == [
        0.1032,
        -0.1264,
        0.1486,
        0.0774,
        0.1743,
        0.1583,
    ]


def test_rivals(records):
    found = evidence.rivals(records, cuts(9, 14))
    names = "highest", "lowest", "sum", "weighted", "segmented"
    assert rounded(found[name] for name in names) == [0.0190, 0.0596, 0.0847, 0.1417, 0.1576]
    found = evidence.rivals(records.only([0, 2, 3, 4, 5]), cuts(9, 14))
    assert rounded([found["weighted"], found["sorted"]]) == [0.1403, 0.1535]


def test_dexterity_against_the_sum_of_the_others(records):
    r_squared, (slope, _) = evidence.effects(records)[1].against_sum
    assert rounded([r_squared, *slope]) == [0.1356, -0.0048, -0.0074, -0.0021]


def test_intelligence_below_and_above_ten(records):
    effect = evidence.effects(records.only([0, 2, 3, 4, 5]))[2]
    assert rounded(side.slopes[0].value for side in (effect.below, effect.above)) == [
        0.0529,
        0.0160,
    ]
    assert rounded(side.r_squared for side in (effect.below, effect.above)) == [0.1592, 0.1384]


def test_odd_points_count(records):
    even, odd = evidence.even_and_odd_points(records)
    assert rounded([even.value, *odd]) == [0.0192, 0.0148, 0.0062, 0.0234]


def test_the_model_and_its_advice(records):
    best = model.best_model(records)
    assert (best.cuts, round(best.aic)) == ([8, 11], 8231)
    assert round(model.fit(records, HingeFinder(records.scores).at(cuts(9, 14))).aic) == 8300
    character = np.array([6.0, 13, 14, 13, 12, 4])
    plan = advice.plans(best, character, 10, 20)[0]
    assert (character + plan.added).tolist() == [8, 13, 14, 13, 16, 8]
    assert best.forecasts(character[None])[0].chance == pytest.approx(0.256, abs=5e-4)
    assert plan.forecast.chance == pytest.approx(0.837, abs=5e-4)
