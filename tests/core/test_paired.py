import numpy as np
import pytest
from scipy import optimize, stats

from posttest.core.paired import share_difference


def score_statistic(first, second, total, difference):
    """Pearson's statistic at the most likely cell chances that have this difference, found by search."""
    counts = np.array([first, second, total - first - second])

    def chances(of_second):
        return np.array([of_second + difference, of_second, 1 - 2 * of_second - difference])

    bounds = max(0, -difference), (1 - difference) / 2
    best = optimize.minimize_scalar(lambda x: -counts @ np.log(chances(x)), bounds=bounds, options={"xatol": 1e-12})
    return ((counts - total * chances(best.x)) ** 2 / (total * chances(best.x))).sum()


@pytest.mark.parametrize("counts", [(29, 81, 608), (1, 7, 21), (5, 0, 12), (0, 0, 30), (3, 3, 6)])
def test_the_limits_are_where_the_score_test_rejects(counts):
    found = share_difference(*counts, 0.025)
    assert found.lower < found.estimate == (counts[0] - counts[1]) / counts[2] < found.upper
    for limit in (found.lower, found.upper):
        assert score_statistic(*counts, limit) == pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-4)
    assert found.p_value == pytest.approx(stats.binomtest(counts[0], sum(counts[:2])).pvalue if any(counts[:2]) else 1)


def test_a_difference_in_everyone_reaches_the_end_of_the_scale():
    estimate, lower, upper, _ = share_difference(10, 0, 10, 0.025)
    assert (estimate, lower, upper) == pytest.approx((1, (10 - 3.8415) / (10 + 3.8415), 1), abs=1e-4)
