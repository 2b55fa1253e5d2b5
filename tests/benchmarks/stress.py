"""A million generated calls, a million distinct rows, and each stated limit under a cap on memory and time."""

import multiprocessing
import random
import resource
import warnings

import numpy as np

import posttest
from posttest.formulas import PUBLIC_FORMULAS, run
from posttest.formulas.blocks import SHEET_ROWS
from tests.benchmarks import inputs
from tests.benchmarks.harness import Measurement, peak_mebibytes, seconds
from tests.support import generated

CALLS = 1_000_000
MEMORY_CAP = 2 * 2**30
# Pooling and combining take milliseconds each, so they get fewer of the calls.
_SHARES = {"LR_POOLED": 0.05, "POOL_TABLE": 0.05, "LR_COMBINE": 0.3}


def _generated_calls():
    warnings.simplefilter("error")
    rng, slowest, failures = random.Random(), 0, 0
    for name in rng.choices(list(PUBLIC_FORMULAS), [_SHARES.get(name, 1) for name in PUBLIC_FORMULAS], k=CALLS):
        try:
            slowest = max(
                slowest, seconds(generated.check, PUBLIC_FORMULAS[name], generated.call(PUBLIC_FORMULAS[name], rng))
            )
        except AssertionError as failure:
            failures += 1
            print(str(failure)[:500])
    return [
        Measurement(f"{CALLS:,} generated calls: faults, NaNs or limits out of order", failures, "", at_most=0),
        Measurement("  the slowest call", slowest, "s", at_most=2),
    ]


def _rows_in_many_calls():
    rng, peaks = np.random.default_rng(), []
    for _ in range(100):
        run(PUBLIC_FORMULAS["PTP_POS"], inputs.arguments("PTP_POS", "counts", 10_000, rng))
        peaks.append(peak_mebibytes())
    return [
        Measurement("Memory after 1,000,000 distinct rows, against 100,000", peaks[-1] / peaks[9], "x", at_most=1.1)
    ]


def _rows_in_one_call(as_cells):
    rng, times = np.random.default_rng(), []
    for rows in (100_000, 1_000_000):
        if as_cells:
            arguments = inputs.arguments("PTP_POS", "counts", rows, rng)
            times.append(seconds(run, PUBLIC_FORMULAS["PTP_POS"], arguments) / rows)
        else:
            arguments = inputs.columns("PTP_POS", "counts", rows, rng)
            times.append(seconds(posttest.ptp_pos, *arguments) / rows)
    how = "as cells" if as_cells else "as arrays"
    return [
        Measurement(f"1,000,000 rows {how}: time a row against 100,000", times[1] / times[0], "x", at_most=1.2),
        Measurement("  the whole process, the caller's inputs included", peak_mebibytes(), "MiB", at_most=1024),
    ]


def _limits():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    rng = np.random.default_rng()
    six = 60, 80, 135, 150, 10, 100
    varied = [[50 + test] for test in range(24)]
    calls = {
        "counts of 1e9": ("PTP_POS", [5e8, 1e9, 1e9, 1e9, 1, 1e9], True),
        "a count above 1e9": ("PTP_POS", [5e8, 1e9 + 1, *six[2:]], False),
        "1,048,576 results": ("BETA_CI", [[[1]] * 1024, [list(range(1, 1025))], None, None, "lower"], True),
        "a grid of a million by 16,384": ("BETA_CI", [[[1]] * SHEET_ROWS, [[10] * 16_384], None, None, "lower"], False),
        "text of 100 million characters": ("BETA_CI", ["1" * 10**8], False),
        "500 studies": ("POOL_TABLE", [[[count] for count in cells] for cells in inputs.review(500, rng)], True),
        "a million studies": ("POOL_TABLE", [[[5]] * SHEET_ROWS] * 4, False),
        "24 tests": ("PTP_SERIES", [[["+"], ["-"]] * 12, 0.7, varied, *six[1:]], True),
        "a million tests": ("PTP_SERIES", [[["+"]] * SHEET_ROWS, 0.7, *six], False),
    }
    measurements = []
    for what, (name, cells, is_allowed) in calls.items():
        results = []
        taken = seconds(lambda: results.append(run(PUBLIC_FORMULAS[name], cells)[-1][int(name == "POOL_TABLE")]))  # noqa: B023
        assert isinstance(results[0], float) == is_allowed, what
        assert is_allowed or "unexpectedly" not in results[0].reason, what
        verb, limit = ("answered", 10) if is_allowed else ("refused", 1)
        measurements.append(Measurement(f"Under a 2 GB cap, {what}: {verb} in", taken, "s", at_most=limit))
    return measurements


def measure():
    jobs = [_limits], [_rows_in_one_call, False], [_rows_in_one_call, True], [_rows_in_many_calls], [_generated_calls]
    for job, *arguments in jobs:
        # A process each, so that peak memory is the job's own.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            yield from pool.apply(job, arguments)
