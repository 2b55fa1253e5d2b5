"""Laney's p' chart: is a share steady over time?

With large totals a plain p chart calls every period unusual. Laney (2002, Improved control charts for attributes)
multiplies its limits by how much the z-scores move from one period to the next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.funnel import Sides, binomial_limits, sides

FEWEST_PERIODS = 8
THREE_SIGMA_TAIL = float(special.ndtr(-3))
FEW_CROSSINGS = 0.01  # qicharts2 has 0.05, which would raise a false alarm in many a report of several charts
MEAN_RANGE_OF_TWO = 1.128  # standard normal values


class ControlChart(NamedTuple):
    centre: float
    lower: Floats
    upper: Floats
    widening: float  # Laney's sigma z, but at least 1: chance alone is never a signal
    sides: Sides
    shifts: Sides  # 1 or -1 for the periods of an unusually long run above or below the centre


def laney(successes: Floats, totals: Floats) -> ControlChart:
    """The chart of two or more periods, in order, each with a total above 0.

    The limits that are widened are the binomial's own, which three SDs approach as totals grow.
    """
    shares, centre = successes / totals, float(successes.sum() / totals.sum())
    widening = 1.0
    if 0 < centre < 1:
        scores = (shares - centre) / np.sqrt(centre * (1 - centre) / totals)
        widening = max(float(np.abs(np.diff(scores)).mean()) / MEAN_RANGE_OF_TWO, 1.0)
    by_chance = np.array(binomial_limits(centre, totals, THREE_SIGMA_TAIL))
    lower, upper = np.clip(by_chance + (widening - 1) * (by_chance - centre), 0, 1)
    return ControlChart(centre, lower, upper, widening, sides(shares, lower, upper), _shifts(shares, totals, centre))


def _shifts(shares: Floats, totals: Floats, centre: float) -> Sides:
    """Runs longer than log2(periods) + 3; or the longest, if the centre is crossed too seldom (Anhøj's rules).

    They suppose that either side is as likely. So a period in which it is no surprise that all, or none, met the
    standard neither adds to a run nor breaks it, like one on the centre line.
    """
    is_telling: NDArray[np.bool_] = (shares != centre) & (np.maximum(centre, 1 - centre) ** totals < 0.5)
    signs = np.sign(shares - centre).astype(int)[is_telling]
    shifts = np.zeros(len(shares), dtype=int)
    if len(signs):
        runs = np.cumsum(np.diff(signs, prepend=signs[0]) != 0)
        lengths = np.bincount(runs)[runs]
        crosses_seldom = special.bdtr(runs[-1], len(signs) - 1, 0.5) < FEW_CROSSINGS
        is_long = (lengths > round(np.log2(len(signs))) + 3) | (crosses_seldom & (lengths == lengths.max()))
        shifts[is_telling] = signs * is_long
    return shifts
