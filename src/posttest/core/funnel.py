"""Funnel limits: how far a unit of a given size may lie from the share of all units before it stands out.

The spread between units is Spiegelhalter's additive one (2005, Handling over-dispersion of performance indicators),
on the arcsine scale. For large units the limits are FunnelPlotR's. Its normal approximation would flag a small unit
for having no event, so the part that is due to chance is the binomial's own.

The limits' level holds for units that are truly alike. Where they are not, winsorising understates the spread, and
about 1 ordinary unit in 100 passes 99.8% limits. Among few units, one outlier and a wide spread cannot be told apart:
a t quantile on the others' spread would not flag 20 of 50 beside four units near 45 of 50. So the outlier is flagged.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.distributions import Floats

Sides = NDArray[np.int_]  # 1 above the upper limit, -1 below the lower, 0 within

FUNNEL_TAIL = 0.001
WINSORISED = 0.1  # at each end, as in the paper
FEW_UNITS = round(1 / WINSORISED)
ALIKE = 0.05  # units whose chi-square test gives more than this may differ by chance alone


@dataclass(frozen=True)
class Funnel:
    centre: float  # the share of all units together
    dispersion: float  # the mean squared z-score, winsorised: under about 1 where units differ by chance alone
    spread: float  # the SD of units' true shares, on the arcsine scale
    others: float | None = None  # the share without a lone outlier, which has pulled the centre away from the rest

    def limits(self, totals: Floats, tail: float = FUNNEL_TAIL) -> tuple[Floats, Floats]:
        """The limits for a unit of each size, with `tail` on each side."""
        by_chance = binomial_limits(self.centre, totals, tail)
        if self.others is not None:
            lower, upper = binomial_limits(self.others, totals, tail)
            return np.minimum(by_chance[0], lower), np.maximum(by_chance[1], upper)
        if not self.spread:
            return by_chance
        middle = _angle(self.centre)
        below, above = np.hypot(_angle(np.array(by_chance)) - middle, special.ndtri(tail) * self.spread)
        return np.sin(np.maximum(middle - below, 0)) ** 2, np.sin(np.minimum(middle + above, np.pi / 2)) ** 2


def fit_funnel(successes: Floats, totals: Floats) -> Funnel:
    """The funnel of one or more units, each with a total above 0. Two units cannot show a spread, and get none."""
    units, centre = len(totals), float(successes.sum() / totals.sum())
    scores, weights = _scores(successes, totals), _weights(totals)
    dispersion = float(np.mean(np.clip(scores, *np.quantile(scores, [WINSORISED, 1 - WINSORISED])) ** 2))
    if units < 3:
        return Funnel(centre, dispersion, 0.0)
    variance = (units * dispersion - (units - 1)) / (weights.sum() - (weights**2).sum() / weights.sum())
    spread = float(np.sqrt(max(variance, 0)))
    if spread and units <= FEW_UNITS:
        # Winsorising so few trims less than one unit, so an outlier would widen the limits enough to hide itself.
        others = np.arange(units) != abs(scores).argmax()
        if special.chdtrc(units - 2, (_scores(successes[others], totals[others]) ** 2).sum()) > ALIKE:
            return Funnel(centre, dispersion, 0.0, float(successes[others].sum() / totals[others].sum()))
    return Funnel(centre, dispersion, spread)


def binomial_limits(share: float, totals: Floats, tail: float) -> tuple[Floats, Floats]:
    """Smooth limits that a count passes just when its exact one-sided p-value is below `tail`."""
    sizes, positions = np.unique(totals, return_inverse=True)
    return _lower_limit(share, sizes, tail)[positions], 1 - _lower_limit(1 - share, sizes, tail)[positions]


def sides(shares: Floats, lower: Floats, upper: Floats) -> Sides:
    return (shares > upper).astype(int) - (shares < lower)


def _weights(totals: Floats) -> Floats:
    return 4 * totals + 2


def _scores(successes: Floats, totals: Floats) -> Floats:
    """Anscombe's 3/8 keeps the variance at or below 1 where counts are small; without it zeros pass for spread."""
    expected = totals * (successes.sum() / totals.sum())
    angles = _angle((np.array([successes, expected]) + 3 / 8) / (totals + 3 / 4))
    return (angles[0] - angles[1]) * np.sqrt(_weights(totals))


def _lower_limit(share: float, totals: Floats, tail: float) -> Floats:
    if share == 1:
        return np.ones_like(totals, dtype=float)
    none_is_unusual = (1 - share) ** totals < tail
    limits = np.zeros(len(totals))
    limits[none_is_unusual] = special.bdtrik(tail, totals[none_is_unusual], share) / totals[none_is_unusual]
    return limits


def _angle(share: Floats | float) -> Floats:
    return np.arcsin(np.sqrt(share))
