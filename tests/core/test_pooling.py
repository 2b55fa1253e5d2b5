import csv
from pathlib import Path

import numpy as np
import pytest
from scipy import special

from posttest.core.pooling import MEASURES, PoolingError, pool

SCORES = np.linspace(-6, 6, 49)
# Made up. A row for each study: TP, FN, FP, TN.
ORDINARY = [(60, 20, 15, 135), (19, 0, 9, 22), (33, 14, 4, 96), (80, 9, 41, 150), (12, 11, 6, 40), (45, 3, 2, 70)]
AWKWARD = {
    "two studies": ORDINARY[:2],
    "identical": [(45, 5, 10, 90)] * 6,
    "identical and huge": [(45e6, 5e6, 1e7, 9e7)] * 6,
    "one huge among tiny": [(8e8, 2e8, 1e8, 9e8), (2, 1, 0, 3), (1, 0, 1, 2), (3, 1, 1, 1), (0, 1, 0, 4)],
    "one-armed": [(18, 2, 0, 0), (30, 19, 0, 0), (0, 0, 5, 70), (0, 0, 21, 33)],
    "opposite": [(990, 10, 990, 10), (10, 990, 10, 990), (500, 500, 3, 997)],
}
NO_ERRORS = [(20, 0, 0, 50), (8, 0, 0, 300), (100, 0, 0, 40)]


def pooled(studies, method="bayes"):
    return pool(*np.array(studies, dtype=float).T, method)


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.fixture(scope="module")
def reviews(shared_data):
    found = {}
    for row in rows(shared_data / "reviews.csv"):
        found.setdefault(row["review"], []).append([float(row[name]) for name in ("TP", "FN", "FP", "TN")])
    return found


@pytest.mark.slow
def test_the_posterior_agrees_with_the_reference(reviews):
    lines = rows(Path(__file__).parents[1] / "reference" / "pooled.csv")
    assert len(lines) == 272
    for line in lines:
        new_setting = line["scope"] == "new setting"
        fit = pooled(reviews[line["review"]][: int(line["first_studies"])])
        scale = np.log if line["measure"].startswith("lr") else np.array
        found = scale(fit.interval(line["measure"], 0.025, new_setting=new_setting))
        expected = scale([float(line[name]) for name in ("median", "lower", "upper")])
        assert found == pytest.approx(expected, abs=(0.03 if new_setting else 0.05) * np.ptp(expected)), line


def test_maximum_likelihood_agrees_with_lme4(reviews, shared_data):
    lines = rows(shared_data / "peers" / "lme4_reviews.csv")
    assert len(lines) == 17
    for line in lines:
        fit = pooled(reviews[line["review"]], "ml")
        expected = [float(value) for value in list(line.values())[1:8]]
        assert np.array(fit.parameters)[[0, 1, 5, 6, 2, 3, 4]] == pytest.approx(expected, abs=0.01), line
        assert fit.on_boundary == (line["on_boundary"] == "TRUE")


def test_maximum_likelihood_gives_the_published_figures_for_anti_ccp(reviews):
    fit = pooled(reviews["anti_ccp1"] + reviews["anti_ccp2"], "ml")
    assert fit.interval("sensitivity", 0.025) == pytest.approx((0.6578, 0.5995, 0.7116), abs=6e-5)
    assert fit.interval("specificity", 0.025) == pytest.approx((0.9573, 0.9439, 0.9675), abs=6e-5)
    assert fit.parameters[2:5] == pytest.approx((0.5426, 0.5717, -0.2704), abs=1e-4)


@pytest.mark.parametrize("new_setting", [False, True])
def test_limits_of_maximum_likelihood_agree_with_plain_sampling(new_setting):
    rng = np.random.default_rng(1)
    chances = special.expit(rng.multivariate_normal([1, 2], [[0.6, -0.2], [-0.2, 0.5]], 40)).T
    tp, tn = rng.binomial(200, chances)
    fit = pool(tp, 200 - tp, 200 - tn, tn, "ml")
    *means, first, second, between, first_se, second_se, of_means = fit.parameters
    covariance = np.array([[first_se**2, of_means], [of_means, second_se**2]])
    covariance += new_setting * np.array([[first, between], [between, second]])
    offsets = rng.multivariate_normal([0, 0], covariance, 200_000).T
    offsets *= np.sqrt(38 / rng.chisquare(38, 200_000)) if new_setting else 1
    hit, reject = special.expit(np.array(means)[:, None] + offsets)
    positive, negative = hit / (1 - reject), (1 - hit) / reject
    for measure, draws in zip(MEASURES, (hit, reject, positive, negative, positive / negative), strict=True):
        expected = np.quantile(draws, [0.5, 0.025, 0.975])
        assert fit.interval(measure, 0.025, new_setting=new_setting) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("studies", [*AWKWARD.values(), NO_ERRORS], ids=[*AWKWARD, "no errors"])
def test_awkward_studies_get_rising_quantiles(studies):
    fit = pooled(studies)
    for positive in (True, False):
        average, new = (fit.log_ratios(SCORES, positive=positive, new_setting=scope) for scope in (False, True))
        assert (np.diff([average, new]) > 0).all() and np.isfinite([average, new]).all()
        assert new[16] < average[16] < average[32] < new[32]


@pytest.mark.parametrize("studies", AWKWARD.values(), ids=AWKWARD)
def test_awkward_studies_get_a_maximum_likelihood_fit(studies):
    for measure in MEASURES:
        estimate, lower, upper = pooled(studies, "ml").interval(measure, 0.025)
        assert 0 < lower < estimate < upper < np.inf


def test_identical_studies_are_on_the_boundary_and_pool_as_their_sum():
    fit = pooled(AWKWARD["identical"], "ml")
    assert fit.on_boundary and fit.sd_sensitivity == 0 and np.isnan(fit.correlation)
    assert fit.interval("sensitivity", 0.025).estimate == pytest.approx(0.9, abs=1e-5)
    assert fit.parameters.se_sensitivity == pytest.approx(np.sqrt(1 / 270 + 1 / 30), rel=1e-3)
    assert np.isnan(fit.interval("lr_pos", 0.025, new_setting=True)).all()


def test_order_and_empty_rows_change_nothing():
    assert pooled(ORDINARY) is pooled([*ORDINARY[::-1], (0, 0, 0, 0), (np.nan,) * 4])


def test_a_study_with_one_arm_informs_that_arm():
    before, after = pooled(ORDINARY), pooled([*ORDINARY, (30, 70, np.nan, np.nan)])
    assert (after.studies, after.n_with, after.n_without) == (7, before.n_with + 100, before.n_without)
    assert after.interval("sensitivity", 0.025).estimate < before.interval("sensitivity", 0.025).estimate - 0.04


@pytest.mark.slow
@pytest.mark.parametrize("method", ["bayes", "ml"])
def test_five_hundred_studies_recover_their_model(method):
    rng = np.random.default_rng(2)
    tp, tn = rng.binomial(150, special.expit(rng.multivariate_normal([1, 2], [[1, -0.3], [-0.3, 0.5]], 500)).T)
    assert pool(tp, 150 - tp, 150 - tn, tn, method).parameters[:5] == pytest.approx((1, 2, 1, 0.5, -0.3), abs=0.12)


@pytest.mark.parametrize(
    ("studies", "method", "advice"),
    [
        (ORDINARY[:1], "bayes", "LR_ELSEWHERE"),
        (ORDINARY * 84, "bayes", "at most 500"),
        ([ORDINARY[0], (5, 1, 0, 0)], "bayes", "people without the condition"),
        (NO_ERRORS, "ml", "sensitivity of 100% or 0%"),
    ],
)
def test_what_cannot_be_pooled_says_why(studies, method, advice):
    with pytest.raises(PoolingError, match=advice):
        pooled(studies, method)


@pytest.mark.parametrize("new_setting", [False, True])
def test_a_region_reaches_as_far_as_its_level_says(new_setting):
    """Of a normal pair, the 85.35% ellipse just spans each one's 95% interval."""
    fit = pooled(ORDINARY * 5)
    region = fit.region(1 - np.exp(-(1.96**2) / 2), new_setting=new_setting)
    for measure, values in zip(MEASURES, region, strict=False):
        limits = special.logit(fit.interval(measure, 0.025, new_setting=new_setting)[1:])
        assert special.logit([values.min(), values.max()]) == pytest.approx(limits, abs=0.03 * np.ptp(limits))
