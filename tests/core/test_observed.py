import csv

import numpy as np
import pytest
from scipy import optimize, special, stats

from posttest.core.observed import odds_ratios, share_ratios

CRITICAL = stats.chi2.ppf(0.95, 1)


def of_one(function, *counts):
    return np.ravel(function(*np.array([*counts, 0.025], dtype=float)[:, None]))


def score_statistic(counts, totals, chances, highest):
    """Pearson's statistic at the most likely pair of shares that `chances` allows, found by search."""
    best = optimize.minimize_scalar(
        lambda x: -stats.binom.logpmf(counts, totals, chances(x)).sum(), bounds=(0, highest), options={"xatol": 1e-12}
    )
    shares = np.array(chances(best.x))
    return ((counts - totals * shares) ** 2 / (totals * shares * (1 - shares))).sum()


@pytest.mark.parametrize("name", ["epiR_dementia.csv", "epiR_aSAH_cutoffs.csv"])
def test_ratios_agree_with_epir_wherever_it_has_limits(shared_data, name):
    for line in csv.DictReader((shared_data / "peers" / name).read_text().splitlines()):
        tp, fn, fp, tn = (float(line[cell]) for cell in ("TP", "FN", "FP", "TN"))
        for measure, (first, second) in {"lr_pos": (tp, fp), "lr_neg": (fn, tn)}.items():
            found = of_one(share_ratios, first, tp + fn, second, fp + tn)
            assert found[0] == pytest.approx(float(line[measure]))
            if first and second:
                assert found[1:] == pytest.approx([float(line[f"{measure}_{end}"]) for end in ("lower", "upper")])


def test_the_odds_ratio_has_woolfs_limits():
    expected = stats.contingency.odds_ratio([[60, 20], [15, 135]], kind="sample")
    assert of_one(odds_ratios, 60, 20, 15, 135) == pytest.approx([expected.statistic, *expected.confidence_interval()])


@pytest.mark.parametrize(("first_total", "count", "total"), [(19, 22, 31), (5, 1, 400), (8, 30, 30), (6, 2, 2)])
def test_a_zero_takes_its_finite_limit_from_the_score_test(first_total, count, total):
    counts, totals = np.array([0, count]), np.array([first_total, total])
    *zeros, ratio = of_one(share_ratios, 0, first_total, count, total)
    assert zeros == [0, 0]
    statistic = score_statistic(counts, totals, lambda x: (ratio * x, x), min(1, 1 / ratio))
    assert statistic == pytest.approx(CRITICAL, rel=1e-4)
    assert of_one(share_ratios, count, total, 0, first_total) == pytest.approx([np.inf, 1 / ratio, np.inf])

    *zeros, odds = of_one(odds_ratios, 0, first_total, count, total - count)
    assert zeros == [0, 0]
    statistic = score_statistic(counts, totals, lambda x: (special.expit(special.logit(x) + np.log(odds)), x), 1)
    assert statistic == pytest.approx(CRITICAL, rel=1e-4)
    assert of_one(odds_ratios, first_total, 0, total - count, count) == pytest.approx([np.inf, 1 / odds, np.inf])


def test_a_result_that_nobody_has_has_no_ratio_and_one_that_all_have_is_not_certain():
    assert np.isnan([of_one(share_ratios, 0, 10, 0, 20), of_one(odds_ratios, 10, 0, 20, 0)]).all()
    assert np.isnan(of_one(share_ratios, 5, 10, 0, 0)).all()
    assert of_one(share_ratios, 10, 10, 20, 20) == pytest.approx([1, 10 / (10 + CRITICAL), 1 + CRITICAL / 20])
