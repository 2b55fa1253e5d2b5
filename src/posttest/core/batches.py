"""Taking a mixed batch apart into rows that are alike, and putting their results back in order."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


def alike_rows(kinds: Iterable[Hashable]) -> list[list[int]]:
    """For each kind that occurs, the rows that have it."""
    rows: dict[Hashable, list[int]] = {}
    for row, kind in enumerate(kinds):
        rows.setdefault(kind, []).append(row)
    return list(rows.values())


def in_order(parts: Sequence[NDArray[np.float64]], groups: Sequence[list[int]]) -> NDArray[np.float64]:
    """From the results of each group of `alike_rows`."""
    return parts[0] if len(parts) == 1 else np.concatenate(parts)[np.argsort(np.concatenate(groups))]
