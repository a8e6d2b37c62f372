from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc.quests import advice, example, model
from dicecalc.quests.quality import held_out_quality
from dicecalc.quests.records import Records
from dicecalc.quests.segments import HingeFinder, candidate_cuts
from tests.quests.reading import as_csv, example_rows, read

CHARACTER = np.array(example.CHARACTER, dtype=float)


@pytest.fixture(scope="module")
def records():
    return read(as_csv(example_rows(example.ADVENTURERS))).records


@pytest.fixture(scope="module")
def fitted(records):
    return model.best_model(records)


@given(
    st.lists(
        st.lists(st.integers(-5, 9), max_size=4).map(lambda more: [0, *more]),
        min_size=1,
        max_size=4,
    ),
    st.integers(0, 8),
)
def test_the_search_equals_trying_everything(gains, points):
    def worth(added):
        return sum(worths[more] for worths, more in zip(gains, added, strict=True))

    every = [each for each in product(*(range(len(g)) for g in gains)) if sum(each) <= points]
    found = advice.best_allocations(gains, points, 4)
    assert set(found) <= set(every)
    assert list(map(worth, found)) == sorted(map(worth, every), reverse=True)[:4]


def test_the_examples_known_best_allocation_is_recovered(fitted):
    every = (each for each in product(range(11), repeat=5) if sum(each) <= 10)
    truly_best = max(
        ((*each, 10 - sum(each)) for each in every),
        key=lambda each: example.bonus(CHARACTER + each),
    )
    plan = advice.plans(fitted, CHARACTER, 10, 20)[0]
    assert plan.added == truly_best == (4, 0, 2, 0, 4, 0)
    assert plan.forecast.low < example.true_chance(CHARACTER + truly_best) < plan.forecast.high


def test_the_quick_ranking_finds_the_cuts_that_fitting_every_pair_does(records, fitted):
    finder = HingeFinder(records.scores)
    models = (
        model.fit(records, finder.at(pair))
        for pair in combinations(candidate_cuts(records.scores), 2)
    )
    assert min(each.aic for each in models if each) == pytest.approx(fitted.aic)


def test_the_cap_holds_and_no_score_is_lowered(fitted):
    for plan in advice.plans(fitted, CHARACTER, 50, 10):
        assert min(plan.added) >= 0
        assert (CHARACTER + plan.added <= np.maximum(CHARACTER, 10)).all()


def test_held_out_quality_tells_a_pattern_from_noise(records):
    real = held_out_quality(records)
    assert real.auc > 0.7
    assert all(abs(group.forecast - group.observed) < 0.1 for group in real.calibration)
    shuffled = np.random.default_rng(1).permutation(records.succeeded)
    assert held_out_quality(Records(records.names, records.scores, shuffled)).skill < 0


def test_abilities_on_different_scales_get_cuts_of_their_own(records, fitted):
    scaled = Records(records.names, records.scores * [1, 1000, 1, 1, 0.01, 1], records.succeeded)
    assert model.best_model(scaled).aic == pytest.approx(fitted.aic, abs=10)
