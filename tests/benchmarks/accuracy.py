"""The largest errors on fresh, hostile inputs, against the oracles."""

import numpy as np

import posttest
from tests.benchmarks.harness import Measurement, papers_method
from tests.reference import exact
from tests.reference.hard_rows import hard_row
from tests.support import hostile


def _rows(what, errors, absolute, in_odds):
    yield Measurement(what, max(each.absolute for each in errors), "", at_most=absolute)
    worst = 100 * max(each.in_odds for each in errors)
    yield Measurement("  below 0.01 or above 0.99", worst, "% of the odds", at_most=in_odds)


def _with_counts(rng, rows):
    summaries, chances = [], []
    for _ in range(rows):
        *six, level, mean, lower, upper = hard_row(rng)
        summaries.append(hostile.Errors.of(posttest.ptp_pos(*six, level), [mean, lower, upper]))
        if lower > 1e-9 and upper < 1 - 1e-9:
            above = posttest.ptp_above([lower, upper], "positive", *six).estimate
            chances.append(hostile.Errors.of(above, [(1 + level) / 2, (1 - level) / 2]))
    yield from _rows(f"PTP_POS, {rows:,} rows of counts", summaries, 1e-4, 0.5)
    yield from _rows("PTP_ABOVE, the same rows", chances, 1e-4, 0.5)


def _with_any_form(rng, errors, name, what, cases):
    summaries, chances = zip(*(errors(rng, size) for size, count in cases.items() for _ in range(count)), strict=True)
    yield from _rows(f"{name}, {len(summaries):,} {what}", summaries, 5e-4, 1)
    yield from _rows(f"{name}_ABOVE, the same", chances, 5e-4, 1)


def measure():
    rng = np.random.default_rng()
    true = exact.positive((60, 20), (135, 15), (10, 90)).summary()
    theirs = max(np.abs(np.subtract(papers_method(rng), true)).max() for _ in range(100))
    ours = np.abs(np.subtract(posttest.ptp_pos(60, 80, 135, 150, 10, 100), true)).max()
    yield Measurement("The paper's example: the papers' method, worst of 100 runs", theirs, "")
    yield Measurement("The paper's example: PTP_POS", ours, "", at_most=1e-4)
    yield from _with_counts(rng, 2000)
    sizes = {1: 150, 2: 150, 3: 100, 6: 50, 12: 30, 24: 20}
    yield from _with_any_form(rng, hostile.series_errors, "PTP_SERIES", "series of 1 to 24 tests", sizes)
    sizes = {1: 300, 2: 100, 5: 80, 24: 20}
    yield from _with_any_form(rng, hostile.ratio_errors, "PTP_LR", "texts of 1 to 24 ratios combined", sizes)
