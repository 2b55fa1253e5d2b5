import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import special, stats

import posttest
from posttest.udfs import BETA_FROM_CI, ELICIT_BETA, ELICIT_BOUND
from tests.support.cells import assert_refused, column

shapes = st.floats(0.05, 11).map(lambda power: 2.7**power)


@given(shapes, shapes)
def test_a_beta_is_recovered_from_its_mode_and_sd(a, b):
    assert posttest.elicit_beta((a - 1) / (a + b - 2), stats.beta.std(a, b), "a,b") == pytest.approx((a, b), rel=1e-6)


@given(shapes, shapes, st.sampled_from([0.9, 0.95, 0.99]), st.booleans())
def test_a_beta_is_recovered_from_its_mode_and_bound(a, b, certainty, from_above):
    mode, bound = (a - 1) / (a + b - 2), stats.beta.ppf(certainty if from_above else 1 - certainty, a, b)
    assume((bound > mode) == from_above)
    found = posttest.elicit_bound(mode, bound, certainty, "a,b")
    assert stats.beta.cdf(bound, *found) == pytest.approx(certainty if from_above else 1 - certainty)
    # A nearly flat beta can have a narrower twin, and then the twin is given.
    assert found == pytest.approx((a, b), rel=1e-6) or (sum(found) > a + b and min(a, b) < 3)


@given(shapes, shapes, st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_a_beta_is_recovered_from_its_interval(a, b, level):
    found = posttest.beta_from_ci(stats.beta.median(a, b), *stats.beta.interval(level, a, b), level, "a,b")
    assert found == pytest.approx((a, b), rel=1e-6)


@pytest.mark.parametrize("total", [10, 25, 60, 200, 1000])
@pytest.mark.parametrize("method", ["exact", "wilson"])
def test_true_intervals_rounded_to_whole_percents_are_accepted(total, method):
    published = [values.round(2) for values in posttest.beta_ci(range(0, total + 1, total // 10), total, method=method)]
    wide = published[1] < published[2]
    assert set(posttest.beta_from_ci(*published, output="problem").problem[wide]) == {""}


def test_an_estimate_of_0_or_1_matches_the_open_limit():
    assert posttest.beta_from_ci(1, 0.83, 1, output="b,lower") == pytest.approx((0.5, 0.83))
    assert posttest.beta_from_ci(0, 0, 0.04, output="a,upper") == pytest.approx((0.5, 0.04))


@pytest.mark.slow
def test_honest_rounded_intervals_of_any_method_are_accepted():
    for total in (12, 20, 35, 60, 100, 250, 1000, 20_000):
        counts = np.unique(np.rint(np.concatenate([np.arange(6), np.linspace(0, total, 41), total - np.arange(6)])))
        shares = counts / total
        inner = shares[1:-1]
        reach = np.outer([0, -1.96, 1.96], np.sqrt(inner * (1 - inner) / total))
        wald, logit = np.clip(inner + reach, 0, 1), special.expit(special.logit(inner) + reach / (inner * (1 - inner)))
        exact, wilson = (np.array(posttest.beta_ci(counts, total, method=method)) for method in ("exact", "wilson"))
        for places in (2, 3):
            published = np.concatenate([exact, wilson, wald, logit], axis=1).round(places)
            published = published[:, (published[2] > 0) & (published[1] < 1)]
            problems = posttest.beta_from_ci(*published, output="problem").problem
            assert not published[:, problems != ""].T.tolist()


@pytest.mark.parametrize(
    "figures", [(0.975, 0.819, 0.997), (0.81, 0.78, 0.84), (0.004, 0.001, 0.02), (0.5, 0.03, 0.97)]
)
def test_the_published_limits_are_kept(figures):
    assert posttest.beta_from_ci(*figures, output="lower,upper") == pytest.approx(figures[1:], rel=1e-7)


def test_an_open_limit_still_rounds_to_100_percent():
    assert posttest.beta_from_ci(0.98, 0.89, 1, output="median,lower") == pytest.approx((0.98, 0.89))
    assert posttest.beta_from_ci(0.02, 0, 0.11, output="median,upper") == pytest.approx((0.02, 0.11))
    # With these as medians, the upper limit would round to 99%, or a shape would be below a half.
    assert posttest.beta_from_ci(0.96, 0.88, 1, output="lower,upper") == pytest.approx((0.88, 0.995))
    assert posttest.beta_from_ci(0.99, 0.7, 1, output="lower,b") == pytest.approx((0.7, 0.5))


def test_an_interval_that_was_cut_off_at_100_percent_keeps_its_estimate():
    """27 of 30, by Wald's method. The beta that reaches 99.95% has a median of 96.7%."""
    assert posttest.beta_from_ci(0.9, 0.793, 1, output="median,lower") == pytest.approx((0.9, 0.793))


def test_a_limit_that_equals_the_estimate_moves_outward():
    assert posttest.beta_from_ci(0.999, 0.999, 1, output="lower").lower == pytest.approx(0.9985)
    assert posttest.beta_from_ci(0.98, 0.97, 0.98, output="lower,upper") == pytest.approx((0.97, 0.985))


def test_the_text_nests():
    assert ELICIT_BETA(0.05, 0.039) == [["beta(3.02364, 39.4491)"]]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (ELICIT_BETA(0.5, 0.2887), ["sd is 0.2887", "below 0.2887"]),
        (ELICIT_BETA(0.5, 0), ["above 0"]),
        (ELICIT_BETA(0.5, 1e-7), ["larger SD"]),
        (ELICIT_BOUND(0.1, 0.1, 0.9), ["same as mode"]),
        (ELICIT_BOUND(0.1, 0.1000001, 0.9), ["too close"]),
        (ELICIT_BOUND(0.1, 0.9, 0.8), ["certainty is 80%", "more than 90.00% below 90%"]),
        (ELICIT_BOUND(0.05, 0.95, 0.95), ["raise the certainty"]),
        (BETA_FROM_CI(0.0001, 0.00005, 0.005), ["typing slip"]),
        (BETA_FROM_CI(0.95, 0.85, 1.05), ["if 105%, type 100%"]),
        (ELICIT_BOUND(0.1, 0.3, 1), ["strictly between"]),
        (BETA_FROM_CI(0.81, 0.84, 0.78), ["not below upper"]),
        (BETA_FROM_CI(0.18, 0.78, 0.84), ["outside its interval"]),
        (BETA_FROM_CI(0.81, 0.38, 0.84), ["typing slip"]),
        (BETA_FROM_CI(0.81, 0.087, 0.94), ["typing slip"]),
        (BETA_FROM_CI(0.81, 0.68, 0.84), ["typing slip"]),
        (BETA_FROM_CI(0.81, 0.78, 0.94), ["typing slip"]),
        (BETA_FROM_CI(81, 78, 84), ["type 81%"]),
    ],
)
def test_statements_that_no_beta_meets(result, words):
    assert_refused(result, "#NUM!", *words)


def test_a_refused_fit_keeps_its_place():
    found = ELICIT_BOUND(0.1, column([0.3, 0.9, 0.2]), 0.8, "mode,problem")
    assert [row[0] for row in found] == [pytest.approx(0.1), "#NUM!", pytest.approx(0.1)]
    assert [bool(row[1]) for row in found] == [False, True, False]
