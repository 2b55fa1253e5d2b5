"""A column as scores, in the units that the user sees."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.reading import numbers
from posttest.reading.cells import read_column
from posttest.reading.columns import Kind
from posttest.reading.table import Table

SIDES = {"<": -1, "\u2264": -1, ">": 1, "\u2265": 1}


class Measurements(NamedTuple):
    values: NDArray[np.float64]  # NaN where there is none; may be infinite
    sides: NDArray[np.int8]  # -1 for "<5" and 1 for ">100", whose values are 5 and 100; otherwise 0
    is_unreadable: NDArray[np.bool_]  # text that is neither a number nor a word for "missing"


def read_scores(table: Table, index: int) -> Measurements:
    cells = read_column(table, index, Kind.SCORE)
    values, sides = np.full(len(cells), np.nan), np.zeros(len(cells), np.int8)
    if cells.dtype == float:
        return Measurements(cells, sides, np.isnan(cells))
    for row, cell in enumerate(cells):
        if isinstance(cell, float) or cell.casefold().lstrip("+-") in ("inf", "infinity"):
            values[row] = float(cell)
        elif cell[:1] in SIDES and (number := numbers.parse(cell[1:].lstrip("= "))):
            values[row], sides[row] = number.value(None), SIDES[cell[0]]
    return Measurements(values, sides, np.isnan(values) & (cells != ""))
