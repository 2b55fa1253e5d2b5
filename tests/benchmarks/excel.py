"""The Excel bridge under Wine: Windows Python, xlwings' DLL and COM server, and the crossing both ways.

The VBA is left out. Only an interpreter in Python could run it here, whose speed says nothing of Excel's.
"""

import dataclasses
import json
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np

from posttest.formulas import PUBLIC_FORMULAS
from posttest.hosts.excel.launch import this_python
from posttest.hosts.excel.server import running_server
from tests.benchmarks import inputs
from tests.benchmarks.harness import Measurement, papers_method_seconds, seconds

UDFS, EMPTY_UDF = "posttest.udfs", ("tests.benchmarks.empty_udf", "empty")
CELLS, STARTS = 100, 5
USUAL_ROWS, MANY_ROWS = 1_000, 10_000


def measure():
    from tests.hosts.excel.wine import run_windows_python

    status, printed = run_windows_python("-m", __name__)
    if status:
        raise RuntimeError(printed)
    yield from (Measurement(**json.loads(line)) for line in printed.splitlines() if line.startswith("{"))


def measure_on_windows():
    rng, launch = np.random.default_rng(), this_python()
    yield cold_start(launch)
    with running_server(launch) as server:
        server.Exec(f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})")
        for name in PUBLIC_FORMULAS:
            yield one_cell(server, name, rng)
        for form in inputs.FORMS:
            yield a_range(server, "PTP_POS", form, 10_000, rng, at_least=50 if form == "counts" else None)
        for name in PUBLIC_FORMULAS:
            for rows in (USUAL_ROWS, MANY_ROWS):
                if measurement := a_range(server, name, "counts", rows, rng):
                    yield measurement


def cold_start(launch):
    def first_result():
        with running_server(launch) as server:
            server.CallUDF(UDFS, "PTP_POS", (60, 80, 135, 150, 10, 100))

    imports = [sys.executable, "-c", "import numpy, scipy.special, xlwings"]
    ratio = statistics.median(seconds(first_result) / seconds(subprocess.check_call, imports) for _ in range(STARTS))
    return Measurement("Excel bridge: first result after a cold start", ratio, "times the imports", at_most=1.5)


def one_cell(server, name, rng):
    """New inputs each time, so the cache never helps. The two calls alternate, so that noise hits both."""
    ours, empty = [], []
    for _ in range(CELLS):
        cells = inputs.arguments(name, "counts", 1, rng)
        ours.append(seconds(server.CallUDF, UDFS, name, cells))
        empty.append(seconds(server.CallUDF, *EMPTY_UDF, cells))
    ratio = statistics.median(ours) / statistics.median(empty)
    at_most = None if "POOL" in name else 2  # Pooling has a target of its own, in the benchmark research.
    return Measurement(f"Excel bridge: {name}, one new cell", ratio, "times an empty UDF", at_most=at_most)


def a_range(server, name, form, rows, rng, at_least=None):
    cells = inputs.arguments(name, form, rows, rng)
    if cells is None:
        return None
    speed = papers_method_seconds() * rows / seconds(server.CallUDF, UDFS, name, cells)
    return Measurement(f"Excel bridge: {name}, {rows:,} rows, {form}", speed, "times the papers' speed", at_least)


if __name__ == "__main__":
    for measurement in measure_on_windows():
        print(json.dumps(dataclasses.asdict(measurement)), flush=True)
