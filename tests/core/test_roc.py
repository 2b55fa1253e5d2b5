import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from posttest.core.roc import area, area_difference

SCORES = st.lists(st.sampled_from([-2.5, -1.0, -0.0, 0.0, 1.0, 0.3, 0.1 + 0.2, 7.0, 8.0]), min_size=2, max_size=9)


def test_areas_and_differences_agree_with_proc(shared_data):
    people = list(csv.DictReader((shared_data / "pROC_aSAH.csv").read_text().splitlines()))
    poor = np.array([person["outcome"] == "Poor" for person in people])
    scores = {name: np.array([float(person[name]) for person in people]) for name in ("s100b", "ndka", "wfns")}
    for line in csv.DictReader((shared_data / "peers" / "pROC_aSAH_auc.csv").read_text().splitlines()):
        if line["minus"]:
            found = area_difference(scores[line["score"]], scores[line["minus"]], poor, 0.025)
            assert found.p_value == pytest.approx(float(line["p"]))
        else:
            found = area(scores[line["score"]], poor, 0.025, high_is_positive=True)
        expected = [float(line[name]) for name in ("auc", "lower", "upper")]
        assert [found.estimate, found.lower, found.upper] == pytest.approx(expected)


@given(SCORES, SCORES)
def test_the_area_is_the_share_of_pairs_in_order(cases, others):
    wins = (np.sign(np.subtract.outer(cases, others).round(9)) + 1) / 2
    variance = wins.mean(axis=1).var(ddof=1) / len(cases) + wins.mean(axis=0).var(ddof=1) / len(others)
    scores, ill = np.array(cases + others), np.arange(len(cases + others)) < len(cases)
    high, low = (area(scores, ill, 0.025, high_is_positive=side) for side in (True, False))
    assert (high.estimate, high.sd**2, low.estimate) == pytest.approx((wins.mean(), variance, 1 - wins.mean()))
    assert 0 <= high.lower <= high.estimate <= high.upper <= 1
    assert area_difference(scores, 0 * scores, ill, 0.025).estimate == pytest.approx(wins.mean() - 0.5)


def test_groups_that_do_not_overlap_are_not_certain_never_to():
    scores = np.array([-np.inf, 1, 2, 3, 4, 5, 6, np.inf])
    assert area(scores, scores > 3, 0.025, high_is_positive=True) == pytest.approx((1, 0, 0.025**0.25, 1))
    assert area(scores, scores > 3, 0.025, high_is_positive=False) == pytest.approx((0, 0, 0, 1 - 0.025**0.25))


def test_what_has_no_variance_has_no_limits():
    scores = np.arange(6.0)
    assert np.isnan(area(scores, scores == 3, 0.025, high_is_positive=True)[1:]).all()
    assert np.isnan(area_difference(scores, scores * 2, scores % 2 == 0, 0.025)[1:]).all()


@pytest.mark.parametrize("decimals", [0, 3, 15])
def test_many_scores_give_the_same_by_counts_as_by_each_persons_placement(decimals):
    rng = np.random.default_rng(0)
    ill = rng.random(70_000) < 0.3
    scores = (rng.normal(size=len(ill)) + ill).round(decimals)
    estimate, _, lower, upper = area(scores, ill, 0.025, high_is_positive=True)
    above_chance = area_difference(scores, 0 * scores, ill, 0.025)[:3]
    assert np.add(above_chance, 0.5) == pytest.approx([estimate, lower, upper], abs=1e-9)
