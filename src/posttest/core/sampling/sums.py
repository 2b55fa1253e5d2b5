"""Sums of up to three independent terms, with the measures by which each is given its points."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats

# Tables run over evenly spaced normal scores from -REACH to REACH.
REACH = 8.0
SCORES: Floats = np.linspace(-REACH, REACH, 129)
MIDDLE, STEP = len(SCORES) // 2, float(SCORES[1] - SCORES[0])
MOST_TERMS = 3
# A sum narrower than this is known exactly, up to rounding.
NO_SPREAD = 1e-9
# Only betas with a shape below a half, and very wide ratios, are steeper than this. They get the most points.
STEEPEST_COUNTS = 6.0

# So many values fit the processor's cache.
_VALUES_IN_CACHE = 24_000
_PROBED_SCORES = -2.5, 0, 2.5, -4, 0, 4


def _probes() -> Floats:
    """Columns that take from a table its slope at each probed score, its median, and the jump in slope there."""
    unit = np.eye(len(SCORES))
    nodes = [MIDDLE + round(score / STEP) for score in _PROBED_SCORES]
    slopes = [(unit[node + 1] - unit[node - 1]) / (2 * STEP) for node in nodes]
    return np.array([*slopes, unit[MIDDLE], np.diff(unit, 4, axis=0)[MIDDLE - 2] / (2 * STEP)]).T.copy()


_PROBES = _probes()


class Sums:
    """`terms` is (rows, terms, SCORES). Only a row's own measures decide how many points it gets."""

    def __init__(self, terms: Floats) -> None:
        self.terms = terms
        measures = terms @ _PROBES
        # Each term's slope in its lower tail, its middle and its upper tail; and the same further out.
        self.slopes, self.far_slopes = measures[:, :, :3], measures[:, :, 3:6]
        self.centre: Floats = np.add.reduce(measures[:, :, 6], axis=1)
        self.steepest: Floats = np.maximum.reduce(self.slopes, axis=(1, 2))
        self.varies: NDArray[np.bool_] = self.steepest > NO_SPREAD / (2 * REACH)
        # A lopsided published ratio has a corner at its median. Smooth terms measure a tenth of this at most.
        self.has_corner: NDArray[np.bool_] = np.maximum.reduce(np.abs(measures[:, :, 7]), axis=1) > self.steepest / 50
        self.is_steep: NDArray[np.bool_] = self.steepest > STEEPEST_COUNTS
        self.any_awkward = np.count_nonzero(self.has_corner | self.is_steep) > 0

    @staticmethod
    def combine(values: Floats, rises: Floats) -> tuple[Floats, Floats]:
        """From each term's value and its rise along a line, the whole's."""
        return np.add.reduce(values), np.add.reduce(rises)


class Blends(Sums):
    """weight * first + (1 - weight) * second. It is measured as the sum that it nearly is, close to its centre."""

    def __init__(self, tables: Floats) -> None:
        tables = tables.copy()
        # With the larger first, the blend rises with the weight too.
        swapped = tables[:, 0, MIDDLE] < tables[:, 1, MIDDLE]
        tables[swapped] = tables[swapped][:, [1, 0, 2]]
        tables[swapped, 2] = 1 - tables[swapped, 2, ::-1]
        first, second, weight = tables[:, :, MIDDLE].T
        super().__init__(tables * np.array([weight, 1 - weight, first - second]).T[:, :, None])
        self.terms, self.centre = tables, second + weight * (first - second)

    @staticmethod
    def combine(values: Floats, rises: Floats) -> tuple[Floats, Floats]:
        gap, weight = values[0] - values[1], values[2]
        return values[1] + weight * gap, rises[1] + weight * (rises[0] - rises[1]) + gap * rises[2]


def blocks(chosen: NDArray[np.bool_], values_per_row: int) -> Iterator[NDArray[np.intp]]:
    """The chosen rows, as many at a time as fit the processor's cache."""
    rows = chosen.nonzero()[0]
    size = max(1, _VALUES_IN_CACHE // values_per_row)
    for start in range(0, len(rows), size):
        yield rows[start : start + size]
