"""Every formula through the UDFs and the Python API, on fresh inputs of every form, beside its baseline."""

import statistics
from functools import partial

import numpy as np

import posttest
from posttest import udfs
from posttest.formulas import PUBLIC_FORMULAS, CellError
from tests.benchmarks import inputs
from tests.benchmarks.baselines import BASELINES, whole_series
from tests.benchmarks.harness import Measurement, papers_method
from tests.benchmarks.harness import processor_seconds as seconds

# Times the baseline, on counts: one new cell, one cached cell, and a row of a range.
TARGETS = {
    "PTP_POS": (60, 1000, 400),
    "PTP_LR": (60, 1000, 400),
    "PTP_SERIES": (20, None, None),
    "DIAG_TABLE": (None, None, 60),
    "LR_POOLED": (1 / 5, None, None),
    "POOL_TABLE": (1 / 5, None, None),
}
SINGLE_CALLS = 60


def _as_arrays(cells):
    return [np.array(cell)[:, 0] if isinstance(cell, list) else cell for cell in cells]


def _checked(rows):
    """Errors are quick to give, and would flatter the figures."""
    assert not any(isinstance(cell, CellError) for row in rows for cell in row)


def _timings(name, form, rng):
    """(what, seconds a row, the ratio to reach) for each size and interface."""
    udf, api = getattr(udfs, name), getattr(posttest, name.lower())
    _checked(udf(*inputs.arguments(name, form, 1, rng)))
    for interface, function, convert in [("UDF", udf, list), ("Python", api, _as_arrays)]:
        new, cached, ranged = (
            TARGETS[name] if name in TARGETS and (interface, form) == ("UDF", "counts") else [None] * 3
        )
        calls = [convert(inputs.arguments(name, form, 1, rng)) for _ in range(SINGLE_CALLS)]
        yield f"{interface}, one new row", statistics.median(seconds(function, *cells) for cells in calls), new
        yield f"{interface}, one cached row", statistics.median(seconds(function, *cells) for cells in calls), cached
        # One form a formula is enough to show that time per row is flat.
        for rows in (3_000, 30_000) if form == "counts" else (1_000,):
            ranges = [inputs.arguments(name, form, rows, rng) for _ in range(3 if ranged else 1)]
            if ranges[0]:
                taken = statistics.median(seconds(function, *convert(cells)) for cells in ranges)
                yield f"{interface}, {rows:,} rows", taken / rows, ranged


def _series(tests, rng):
    def timed():
        columns = inputs.columns("PTP_ABOVE", "counts", tests, rng)
        return seconds(posttest.ptp_series, columns[1], 0.5, *columns[2:6], 10, 100)

    ours = statistics.median(timed() for _ in range(21))
    theirs = statistics.median(seconds(whole_series, tests) for _ in range(3))
    return Measurement(
        f"PTP_SERIES, every step of {tests} tests ({ours * 1e3:.1f} ms)", theirs / ours, "x", at_least=20
    )


def measure():
    rng = np.random.default_rng()
    # Until memory has been used and freed, the baseline pays for page faults, and takes twice as long.
    _checked(udfs.PTP_POS(*inputs.arguments("PTP_POS", "counts", 10_000, rng)))
    whole_series(3)
    for name in PUBLIC_FORMULAS:
        baseline = BASELINES.get(name, partial(papers_method, rng))
        for form in inputs.FORMS:
            if inputs.arguments(name, form, 1, rng) is None:
                continue
            for what, per_row, target in _timings(name, form, rng):
                theirs = statistics.median(seconds(baseline) for _ in range(9))
                yield Measurement(
                    f"{name}, {form}, {what} ({per_row * 1e6:,.0f} µs)", theirs / per_row, "x", at_least=target
                )
    yield from (_series(tests, rng) for tests in (2, 3, 6, 12, 24))
    small, large = (
        seconds(udfs.CUTOFF_TABLE, *inputs.arguments("CUTOFF_TABLE", "counts", n, rng)) for n in (10**5, 10**6)
    )
    yield Measurement("CUTOFF_TABLE, 1,000,000 patients against 100,000", large / small, "x", at_most=13)
