"""Two tests on the same people: the difference between the shares that each gets right."""

from typing import NamedTuple

import numpy as np
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.roots import rising_root


class Difference(NamedTuple):
    """The first minus the second, with a two-sided p-value for no difference."""

    estimate: float
    lower: float
    upper: float
    p_value: float


def share_difference(only_first: int, only_second: int, total: int, tail: float) -> Difference:
    """Of `total` people, `only_first` count for the first share alone, and `only_second` for the second alone.

    The limits are Tango's (1998) score limits, and the p-value is that of McNemar's exact test.
    """
    score = -special.ndtri(tail)

    def excess(difference: Floats, more: Floats, fewer: Floats) -> Floats:
        linear = (2 * total - more + fewer) * difference - more - fewer
        root = np.sqrt(np.maximum(linear**2 + 8 * total * fewer * difference * (1 - difference), 0))
        variance = (root - linear) / 2 + total * difference * (1 - difference)
        return total * difference - (more - fewer) - score * np.sqrt(np.maximum(variance, 0))

    # The lower limit is minus the upper limit of the second against the first.
    counts = np.array([only_first, only_second], dtype=float)
    observed = (counts - counts[::-1]) / total
    upper, minus_lower = rising_root(excess, np.minimum(observed + 0.01 / total, 1), np.ones(2), counts, counts[::-1])
    discordant = only_first + only_second
    p_value = min(1.0, 2 * special.bdtr(min(only_first, only_second), discordant, 0.5)) if discordant else 1.0
    return Difference(float(observed[0]), float(-minus_lower), float(upper), float(p_value))
