"""A column as dates."""

import numpy as np
from numpy.typing import NDArray

from posttest.reading.labels import read_labels
from posttest.reading.table import Table


def read_dates(table: Table, index: int) -> NDArray[np.datetime64] | None:
    """Each row's day, or NaT where it has none. None if the column is not one of dates."""
    names, codes = read_labels(table, index)
    try:
        return np.array([name[:10] for name in names], "datetime64[D]")[codes] if "-" in "".join(names) else None
    except ValueError:
        return None
