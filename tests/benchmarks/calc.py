"""Every formula through real Calc: from entering it until its cells hold the results."""

import time

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.formulas import PUBLIC_FORMULAS
from tests.benchmarks import inputs
from tests.benchmarks.command_line import cold_start, range_calls, range_measurements, with_constants
from tests.benchmarks.harness import Measurement, papers_method_seconds
from tests.support.calc import Calc, ErrorValue

SINGLE_CELLS = 100


def cells_seconds(calc, formulas):
    """Each formula in a cell of its own, as when one is filled down."""
    with calc.new() as book:
        start = time.perf_counter()
        book.enter("A1", [[formula] for formula in formulas])
        results = book.sheet("Sheet1")
        elapsed = time.perf_counter() - start
    assert not any(isinstance(value, ErrorValue) for (value,) in results)
    return elapsed / len(formulas)


def range_seconds(calc, call):
    with calc.new() as book:
        for index, column in call.columns.items():
            book.set(xl_rowcol_to_cell(0, index), column)
        start = time.perf_counter()
        book.enter_array(call.block, call.formula)
        last = book.get(call.block.rpartition(":")[2])
        elapsed = time.perf_counter() - start
    call.check_last(last)
    return elapsed


def first_result_seconds():
    """In a Calc that is open, but has yet to load Basic, its own Python and our worker."""
    with Calc() as calc:
        return cells_seconds(calc, ["=PTP_POS(60,80,135,150,10,100)"])


def measure():
    rng = np.random.default_rng()
    yield cold_start("Calc", first_result_seconds)
    with Calc() as calc:
        cells_seconds(calc, ["=BETA_CI(1,2)"])
        for name in PUBLIC_FORMULAS:
            for form in inputs.FORMS:
                calls = [inputs.arguments(name, form, 1, rng) for _ in range(SINGLE_CELLS)]
                if calls[0] is None:
                    continue
                label = f"{name}, {form}, 1 row"
                elapsed = cells_seconds(calc, [with_constants(name, cells) for cells in calls])
                yield Measurement(label, elapsed * 1e3, "ms a cell")
                if (name, form) == ("PTP_POS", "counts"):
                    yield Measurement(label, papers_method_seconds() / elapsed, "times the papers' method")
        for label, rows, call in range_calls(rng):
            yield from range_measurements(label, rows, call, range_seconds(calc, call))
