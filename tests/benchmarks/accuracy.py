"""The largest errors on fresh random inputs, ordinary and hostile, against the two oracles."""

import numpy as np
from scipy import special

import posttest
from tests.benchmarks.harness import Measurement, papers_method
from tests.reference import exact, sampled
from tests.reference.hard_rows import LEVELS, hostile_counts

# The worst in a search of 1,600 random series: high overlap and results that disagree give it two peaks far apart.
HARDEST_SERIES = (
    [True, True, True, False],
    0.95,
    [(1364, 1666), (53, 75), ("normal(0.5706, 0.035)", None), (256, 261)],
    [(192, 245), ("normal(0.8071, 0.2908)", None), (7, 7), (27, 38)],
    (14, 16),
    0.99,
)


def any_form(rng, low=0.0):
    centre, width = rng.uniform(low, 1), np.exp(rng.uniform(np.log(0.002), np.log(0.4)))
    total = float(np.ceil(np.exp(rng.uniform(np.log(5), np.log(3000)))))
    return [
        (float(rng.binomial(total, centre)), total),
        (centre, None),
        (f"normal({centre:.4f}, {width:.4f})", None),
        (f"uniform({max(0, centre - width):.4f}, {min(1, centre + width):.4f})", None),
    ][rng.integers(4)]


def _odds_errors(found, true):
    """Where a result is below 0.01 or above 0.99, but not so far that the oracle's own error of 3e-9 matters."""
    found, true = np.asarray(found), np.asarray(true)
    edge = np.minimum(true, 1 - true)
    judged = (edge < 0.01) & (edge > 1e-6)
    return 100 * np.abs(np.expm1(special.logit(found[judged]) - special.logit(true[judged])))


def _with_counts(rng, rows):
    found, true, above, wanted = [], [], [], []
    for _ in range(rows):
        six, level = [cell for _ in range(3) for cell in hostile_counts(rng)], rng.choice(LEVELS)
        summary = exact.positive(*exact.shapes(*six)).summary(level)
        true += summary
        found += posttest.ptp_pos(*six, level)
        if summary[1] > 1e-9 and summary[2] < 1 - 1e-9:
            above += posttest.ptp_above(summary[1:], "positive", *six).estimate.tolist()
            wanted += [(1 + level) / 2, (1 - level) / 2]
    for what, ours, theirs in [("PTP_POS", found, true), ("PTP_ABOVE", above, wanted)]:
        yield Measurement(
            f"{what}, {rows} hostile rows of counts", np.abs(np.subtract(ours, theirs)).max(), "", at_most=1e-4
        )
        yield Measurement("  below 0.01 or above 0.99", _odds_errors(ours, theirs).max(), "% of the odds", at_most=0.5)


def _with_any_form(rng, rows):
    errors, ratio_errors = [], []
    for _ in range(rows):
        sensitivity, specificity, base, level = any_form(rng), any_form(rng), any_form(rng), rng.choice(LEVELS)
        true = sampled.summary(sampled.present([True], [sensitivity], [specificity], base, log2_size=23), level)
        errors.append(np.abs(np.subtract(posttest.ptp_pos(*sensitivity, *specificity, *base, level), true)).max())
        hit, reject = sampled.draws([sensitivity, specificity], 23)
        true = np.quantile(hit / (1 - reject), [0.5, (1 - level) / 2, (1 + level) / 2])
        ratio_errors.append(100 * np.abs(np.divide(posttest.lr_pos(*sensitivity, *specificity, level), true) - 1).max())
    yield Measurement(
        f"PTP_POS, {rows} rows of fixed, normal, uniform and counted inputs", max(errors), "", at_most=5e-4
    )
    yield Measurement("LR_POS, the same rows", max(ratio_errors), "% of the ratio", at_most=0.5)


def series_error(positive, overlap, sensitivities, specificities, base, level, log2_size=22):
    true = sampled.summary(sampled.present(positive, sensitivities, specificities, base, overlap, log2_size), level)
    results = ["positive" if each else "negative" for each in positive]
    columns = *zip(*sensitivities, strict=True), *zip(*specificities, strict=True)
    found = posttest.ptp_series(results, overlap or "independent", *columns, *base, level)
    return np.abs(np.array(found)[:, -1] - true).max()


def _random_series(rng, tests):
    positive, overlap = (rng.random(tests) < 0.6).tolist(), rng.choice([0, 0.3, 0.7, 0.95])
    sensitivities, specificities = ([any_form(rng, 0.5) for _ in range(tests)] for _ in range(2))
    # At 99.9% the oracle's own noise in so many dimensions is larger than the target.
    return positive, overlap, sensitivities, specificities, any_form(rng), rng.choice(LEVELS[:-1])


def measure():
    rng = np.random.default_rng()
    true = exact.positive((60, 20), (135, 15), (10, 90)).summary()
    theirs = max(np.abs(np.subtract(papers_method(rng), true)).max() for _ in range(100))
    ours = np.abs(np.subtract(posttest.ptp_pos(60, 80, 135, 150, 10, 100), true)).max()
    yield Measurement("The paper's example: the papers' method, worst of 100 runs", theirs, "")
    yield Measurement("The paper's example: PTP_POS", ours, "", at_most=1e-4)
    yield from _with_counts(rng, 2000)
    yield from _with_any_form(rng, 30)
    for tests, cases in [(2, 10), (3, 10), (4, 10), (12, 4)]:
        worst = max(series_error(*_random_series(rng, tests)) for _ in range(cases))
        yield Measurement(f"PTP_SERIES, {cases} series of {tests} tests", worst, "", at_most=5e-4)
    yield Measurement("PTP_SERIES, the hardest series known", series_error(*HARDEST_SERIES, 24), "", at_most=5e-4)
