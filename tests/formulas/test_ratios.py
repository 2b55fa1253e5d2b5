"""One result's likelihood ratio: its text, and the formulas that make and take it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import posttest
from posttest.udfs import BETA_CI, LR_BAND, LR_ELSEWHERE, LR_FROM_CI, LR_POS, PTP_LR
from tests.support import hostile
from tests.support.cells import EXAMPLE, assert_refused

LIMITS = "estimate,lower,upper"
# As version 0.2.0 wrote LR_ELSEWHERE(LR_FROM_CI(20,13,30),"review"). Users have pasted such texts.
STORED = (
    "LR 20 (95%: 3.8 to 186) widened [AUA/pOc+MVU+Pjs+Tnc+Ypg99Cg+AIo+B2w+DsI+Fnc+HoE+JtQ+L2Y+OAo+QPc+Sg8"
    "+U0c92kI93vI946c96GE97SA98eM99qo9+3U+AAw+AnQ+BN4+B0o+CbY+DCQ+DpM+EQM+lK4+mZM+nnw+o2g+qEQ+rTA+siI+txU"
    "+vAo+wQE+xfk+yvI/Ulk/XEw/ZkU/cEI+Ekgz]"
)
[[PUBLISHED]] = LR_FROM_CI(20, 13, 30)


def test_a_stored_text_keeps_its_meaning():
    assert posttest.lr_combine(STORED, 0.5, output=LIMITS) == pytest.approx((19.9719, 3.79457, 186.44), rel=2e-4)
    assert_refused(LR_ELSEWHERE(STORED, "study"), "#VALUE!", "already allows")


def test_the_text_starts_with_what_a_person_can_read():
    assert PUBLISHED.startswith("LR 20 (95%: 13 to 30) [")
    assert posttest.lr_pos(0.9, None, 0.8, output="distribution").distribution == "4.5"


def test_one_test_through_its_text_is_the_same_test():
    through = posttest.ptp_lr(
        posttest.lr_pos(*EXAMPLE[:4], output="distribution"), *EXAMPLE[4:], output="mean,sd,median,q25,upper"
    )
    assert through == pytest.approx(posttest.ptp_pos(*EXAMPLE, output="mean,sd,median,q25,upper"), abs=2e-5)


def test_the_estimate_is_the_median_so_widening_leaves_it_be():
    measured = posttest.lr_pos(99, 100, 9990, 10000, output="distribution")
    before, after = (
        posttest.ptp_lr(ratio, 0.0001, output="estimate,mean")
        for ratio in (measured, posttest.lr_elsewhere(measured, "study"))
    )
    assert after.estimate == pytest.approx(before.estimate, rel=0.02)
    assert after.mean > 2 * before.mean


@pytest.mark.slow
@pytest.mark.parametrize(("size", "cases"), [(1, 30), (2, 12), (5, 4)])
def test_hostile_ratios_keep_the_promised_error(size, cases):
    for seed in range(cases):
        summary, chances = hostile.ratio_errors(np.random.default_rng([size, seed]), size)
        assert max(summary.absolute, chances.absolute) < 0.0005 / 2
        assert max(summary.in_odds, chances.in_odds) < 0.01


@given(st.floats(-8, 8), st.floats(0.01, 5), st.floats(0.01, 5), st.sampled_from([0.8, 0.95, 0.99]))
def test_a_published_ratio_keeps_its_figures(log, below, above, level):
    figures = np.exp([log, log - below, log + above])
    assert posttest.lr_from_ci(*figures, level, LIMITS) == pytest.approx(figures, rel=1e-9)
    text = posttest.lr_from_ci(*figures, level).distribution
    assert len(text) <= 255
    assert posttest.ptp_lr(text, 0.5, None, level) == pytest.approx(figures / (1 + figures), rel=1e-4)


def test_limits_that_were_rounded_away():
    assert posttest.lr_from_ci(0.02, 0, 0.1, output=LIMITS) == pytest.approx((0.02, 0.004, 0.1))
    assert posttest.lr_from_ci(0.1, 0.1, 0.2, output=LIMITS) == pytest.approx((0.1, 0.05, 0.2))


@given(st.integers(3, len(PUBLISHED) - 2), st.sampled_from(["", "7", "x", "é", " ["]))
def test_damaged_text_is_refused(place, put):
    damaged = PUBLISHED[:place] + put + PUBLISHED[place + 1 :]
    if damaged != PUBLISHED:
        assert_refused(PTP_LR(damaged, 10, 100), "#VALUE!", "ratio is", "Copy the whole cell again")


@pytest.mark.parametrize(
    ("result", "code", "words"),
    [
        (PTP_LR(0, 10, 100), "#NUM!", ["ratio is 0", "above 0"]),
        (PTP_LR(-2, 10, 100), "#NUM!", ["ratio is -2", "above 0"]),
        (PTP_LR("75%", 10, 100), "#VALUE!", ["no percentage"]),
        (PTP_LR(None, 10, 100), "#VALUE!", ["ratio is empty"]),
        (PTP_LR("beta(2, 3)", 10, 100), "#VALUE!", ["likelihood ratio"]),
        (PTP_LR("LR 20 (95%: 13 to 30)", 10, 100), "#VALUE!", ["cut short", "LR_FROM_CI"]),
        (PTP_LR(LR_POS(*EXAMPLE[:4]), 10, 100), "#VALUE!", ["its two limits", '"distribution"']),
        (LR_ELSEWHERE([[7.6, 4.8, 13], [4.5, 3, 7]], "study"), "#VALUE!", ["its two limits"]),
        (BETA_CI(PUBLISHED), "#VALUE!", ["PTP_LR"]),
        (LR_FROM_CI(0, 0, 0.2), "#NUM!", ["estimate is 0", "counts"]),
        (LR_FROM_CI(20, 30, 13), "#NUM!", ["lower is 30", "first"]),
        (LR_FROM_CI(2, 13, 30), "#NUM!", ["estimate is 2", "outside"]),
        (LR_FROM_CI(2, -1, 30), "#NUM!", ["lower is -1"]),
        (LR_FROM_CI(2, 2, 2), "#NUM!", ["use the number"]),
        (LR_ELSEWHERE(5), "#VALUE!", ["source is empty", '"study" or "review"']),
        (LR_BAND(0, 200, 0, 800), "#NUM!", ["too few", "merge"]),
        (LR_BAND(0, 50, 0, 50), "#NUM!", ["too few", "merge"]),
        (LR_BAND(0, 20, 2, 800), "#NUM!", ["with_in_band is 0", "merge"]),
        (LR_BAND(2, 800, 0, 20), "#NUM!", ["without_in_band is 0", "merge"]),
    ],
)
def test_refusals(result, code, words):
    assert_refused(result, code, *words)


def test_what_holds_a_widened_ratio_is_not_widened_again():
    together = posttest.lr_combine([STORED, 3], 0.5).distribution
    assert_refused(LR_ELSEWHERE(together, "review"), "#VALUE!", "already allows")


def test_a_band_of_a_yes_or_no_test_is_its_ratio():
    assert posttest.lr_band(20, 80, 135, 150) == posttest.lr_neg(*EXAMPLE[:4])


def test_extreme_ratios_still_fit_a_cell():
    [[text]] = LR_FROM_CI(1.23e-11, 1.1e-12, 9.87e11, 0.5)
    assert len(text) <= 255
    assert posttest.ptp_lr(text, 0.5).estimate == pytest.approx(1.23e-11, rel=1e-5)
