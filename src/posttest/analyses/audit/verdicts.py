"""TARGET_VERDICT down a table's rows. A long table has few different targets, so each is read only once."""

from functools import lru_cache

import numpy as np

from posttest.analyses.expressions import FormulaCall, Operation, SheetColumn, is_given
from posttest.core.targets import Target
from posttest.formulas.catalog.targets import read_target
from posttest.formulas.errors import Problem


def is_no_target(target: SheetColumn) -> Operation:
    # As a call of ours, so that a large sheet makes it once for the column and not in every row.
    return is_given(FormulaCall("TARGET_VERDICT", [target, 0.0, 1.0, None, ...], []).problem())


def verdict_on(target: SheetColumn, *limits_and_observed: SheetColumn) -> Operation:
    return Operation("TARGET_VERDICT({},{},{},{})", np.frompyfunc(_verdict, 4, 1), [target, *limits_and_observed])


def _verdict(cell: object, lower: float, upper: float, observed: float) -> str:
    target = _read(cell)
    return str(target.verdict(observed, lower, upper)) if target else ""


@lru_cache(maxsize=1024, typed=True)
def _read(cell: object) -> Target | None:
    try:
        return read_target(cell)
    except Problem:
        return None
