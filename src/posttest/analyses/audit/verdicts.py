"""TARGET_VERDICT down a table's rows. A long table has few different targets, so each is read only once."""

from functools import lru_cache

import numpy as np

from posttest.analyses.expressions import Operation, SheetColumn
from posttest.core.targets import Target
from posttest.formulas.catalog.targets import read_target
from posttest.formulas.errors import Problem


def is_no_target(target: SheetColumn) -> Operation:
    are_unreadable = np.frompyfunc(lambda cell: _read(cell) is None, 1, 1)
    return Operation('TARGET_VERDICT({},0,1,,"problem")<>""', are_unreadable, [target])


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
