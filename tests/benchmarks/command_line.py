"""Every formula through the command line, start-up included: `eval` for one row, `show` for a range formula."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from xlsxwriter.utility import xl_range

from posttest.formulas import PUBLIC_FORMULAS, CellError, run
from tests.benchmarks import inputs
from tests.benchmarks.harness import Measurement, papers_method_seconds, seconds
from tests.hosts.cases import OMITTED, typed

STARTS = 7
RESULTS_COLUMN = 12


def posttest(*arguments):
    return subprocess.check_output([sys.executable, "-m", "posttest", *arguments], text=True)


def show_seconds(path, call):
    start = time.perf_counter()
    printed = posttest("show", path, "--csv")
    elapsed = time.perf_counter() - start
    call.check_last(next(csv.reader([printed.splitlines()[len(call.rows) - 1]]))[-1])
    return elapsed


def cold_start(what, first_result_seconds):
    imports = [sys.executable, "-c", "import numpy, scipy.special, xlwings"]
    ratio = np.median([first_result_seconds() / seconds(subprocess.check_call, imports) for _ in range(STARTS)])
    return Measurement(f"{what}: first result after a cold start", ratio, "times the imports", at_most=1.5)


def with_constants(name, cells):
    return f"={name}({','.join(typed(OMITTED if cell is None else cell) for cell in cells).rstrip(',')})"


class RangeCall:
    """A range formula over fresh inputs: its columns from A on, its text, and what it gives with no host around it."""

    def __init__(self, name, cells):
        self.columns = {index: cell for index, cell in enumerate(cells) if isinstance(cell, list)}
        arguments = [
            xl_range(0, index, len(cell) - 1, index) if index in self.columns else "" if cell is None else typed(cell)
            for index, cell in enumerate(cells)
        ]
        self.formula = f"={name}({','.join(arguments).rstrip(',')})"
        start = time.perf_counter()
        self.rows = run(PUBLIC_FORMULAS[name], cells)
        self.bare_seconds = time.perf_counter() - start
        assert not any(isinstance(value, CellError) for row in self.rows for value in row), "errors are quick to give"
        self.block = xl_range(0, RESULTS_COLUMN, len(self.rows) - 1, RESULTS_COLUMN + len(self.rows[0]) - 1)

    def check_last(self, value):
        """A host that gave up early would look quick."""
        expected = self.rows[-1][-1]
        assert type(expected)(value) == pytest.approx(expected)


def range_calls(rng):
    """(label, rows, call): every form at 1,000 rows, and counts at 100,000, which shows that time per row is flat."""
    for name in PUBLIC_FORMULAS:
        for form, rows in [*((form, 1_000) for form in inputs.FORMS), ("counts", 100_000)]:
            if cells := inputs.arguments(name, form, rows, rng):
                yield f"{name}, {form}, {rows:,} rows", rows, RangeCall(name, cells)


def range_measurements(label, rows, call, elapsed):
    yield Measurement(f"{label} (bare formula: {call.bare_seconds:.3g} s)", elapsed, "s")
    if label.startswith("PTP_POS, counts"):
        yield Measurement(label, papers_method_seconds() * rows / elapsed, "times the papers' method")


def measure():
    rng = np.random.default_rng()
    yield cold_start("posttest eval", lambda: seconds(posttest, "eval", "=PTP_POS(60,80,135,150,10,100)"))
    for name in PUBLIC_FORMULAS:
        formula = with_constants(name, inputs.arguments(name, "counts", 1, rng))
        yield Measurement(f"eval, {name}, counts, 1 row", seconds(posttest, "eval", formula), "s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "inputs.xlsx")
        for label, rows, call in range_calls(rng):
            with xlsxwriter.Workbook(path) as book:
                sheet = book.add_worksheet()
                for index, column in call.columns.items():
                    sheet.write_column(0, index, [value for (value,) in column])
                sheet.write_array_formula(call.block, call.formula)
            yield from range_measurements(label, rows, call, show_seconds(path, call))
