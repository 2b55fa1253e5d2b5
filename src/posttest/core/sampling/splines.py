"""Reading tables between their nodes."""

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats
from posttest.core.sampling.sums import MIDDLE, SCORES

_WIDTH = len(SCORES)


class Splines:
    """A parabola from each node of each table to the next, bent as its neighbours are."""

    def __init__(self, tables: Floats) -> None:
        # End to end, so that every step is one contiguous operation. The seams are never read.
        values = tables.ravel()
        rises = values[1:] - values[:-1]
        self._quadratic = rises[2:] - rises[:-2]
        self._quadratic *= 0.25
        # A table may have a corner at its median, so the two pieces there bend as their own sides do.
        self._quadratic[MIDDLE - 2 :: _WIDTH] = self._quadratic[MIDDLE - 3 :: _WIDTH]
        self._quadratic[MIDDLE - 1 :: _WIDTH] = self._quadratic[MIDDLE::_WIDTH]
        self._linear = rises[1:-1] - self._quadratic
        self._constant = values[1:]

    def at(self, starts: NDArray[np.intp], places: Floats) -> tuple[Floats, Floats]:
        """The value and the rise per node of the tables that start at those indices, held level past the ends.

        Places are counted in nodes from each table's second, and are overwritten.
        """
        np.maximum(places, 0.0, out=places)
        np.minimum(places, _WIDTH - 3.000001, out=places)
        whole = np.floor(places)
        places -= whole
        piece = whole.astype(np.intp)
        piece += starts
        slope = self._quadratic.take(piece)
        slope *= places
        value = self._linear.take(piece)
        value += slope
        slope += value
        value *= places
        value += self._constant.take(piece)
        return value, slope
