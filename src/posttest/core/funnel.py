"""Funnel limits: how far a unit of a given size may lie from the share of all units before it stands out.

The spread between units is Spiegelhalter's additive one (2005, Handling over-dispersion of performance indicators),
on the arcsine scale. For large units the limits are FunnelPlotR's. Its normal approximation would flag a small unit
for having no event, so the part that is due to chance is the binomial's own.

The limits' level holds for units that are truly alike. Where they are not, winsorising understates the spread, and
1 or 2 ordinary units in 100 pass 99.8% limits.

Winsorising does not stop an outlier from hiding itself, among few units or if it is large enough to pull the centre.
The spread is then the other units', with a t quantile for how little they show of it. If they are alike they get none,
or 20 of 50 would pass beside four units near 45 of 50. The price is that among three to five large units that really
differ, up to 1 in 10 is flagged: it does differ from the rest, but a wide spread cannot be ruled out.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.distributions import Floats

Sides = NDArray[np.int_]  # 1 above the upper limit, -1 below the lower, 0 within

FUNNEL_TAIL = 0.001
WINSORISED = 0.1  # at each end, as in the paper
WINSORISED_TAIL = 0.005  # what FUNNEL_TAIL then comes to, where units really differ
ALIKE = 0.05  # units whose chi-square test gives more than this may differ by chance alone
UNITS_PER_OUTLIER, MOST_OUTLIERS = 6, 3  # that are set aside; one may always be
CLEARLY_NARROWER = 0.85  # of the paper's spread, so that an ordinary large funnel keeps the paper's limits


@dataclass(frozen=True)
class Funnel:
    centre: float  # the share of all units together
    dispersion: float  # the mean squared z-score, winsorised: under about 1 where units differ by chance alone
    spread: float  # the SD of units' true shares that the limits allow for, on the arcsine scale
    others: float | None = None  # the share without the outliers, if they were set aside

    def limits(self, totals: Floats, tail: float = FUNNEL_TAIL) -> tuple[Floats, Floats]:
        """For a unit of each size, with `tail` on each side. They cover both `centre` and `others`."""
        lower, upper = self._limits_about(self.centre, totals, tail)
        if self.others is None:
            return lower, upper
        their_lower, their_upper = self._limits_about(self.others, totals, tail)
        return np.minimum(lower, their_lower), np.maximum(upper, their_upper)

    def _limits_about(self, share: float, totals: Floats, tail: float) -> tuple[Floats, Floats]:
        by_chance = binomial_limits(share, totals, tail)
        if not self.spread:
            return by_chance
        middle = _angle(share)
        below, above = np.hypot(_angle(np.array(by_chance)) - middle, special.ndtri(tail) * self.spread)
        return np.sin(np.maximum(middle - below, 0)) ** 2, np.sin(np.minimum(middle + above, np.pi / 2)) ** 2


def fit_funnel(successes: Floats, totals: Floats) -> Funnel:
    """The funnel of one or more units, each with a total above 0. Two units cannot show a spread, and get none."""
    units, centre, scores = len(totals), float(successes.sum() / totals.sum()), _scores(successes, totals)
    dispersion = float(np.mean(np.clip(scores, *np.quantile(scores, [WINSORISED, 1 - WINSORISED])) ** 2))
    funnel = Funnel(centre, dispersion, _spread(units * dispersion, totals) if units > 2 else 0.0)
    return _without_hidden_outliers(funnel, successes, totals) if funnel.spread else funnel


def _without_hidden_outliers(funnel: Funnel, successes: Floats, totals: Floats) -> Funnel:
    """Take the spread from the other units, if that shows up outliers that had widened the limits and hidden."""
    kept = np.ones(len(totals), bool)

    def are_outside(of: Funnel) -> bool:
        return bool(sides(successes[~kept] / totals[~kept], *of.limits(totals[~kept])).all())

    for _ in range(min(max(len(totals) // UNITS_PER_OUTLIER, 1), MOST_OUTLIERS)):
        # A large unit is close to the centre because it makes the centre.
        distances = _scores(successes[kept], totals[kept]) ** 2 / (totals[kept].sum() - totals[kept])
        kept[np.flatnonzero(kept)[distances.argmax()]] = False
        counts, sizes = successes[kept], totals[kept]
        chi_square, freedom = (_scores(counts, sizes) ** 2).sum(), len(sizes) - 1
        spread = 0.0 if special.chdtrc(freedom, chi_square) > ALIKE else _spread(chi_square, sizes)
        spread *= float(special.stdtrit(freedom, WINSORISED_TAIL) / special.ndtri(FUNNEL_TAIL))
        refitted = replace(funnel, spread=spread, others=float(counts.sum() / sizes.sum()))
        if spread < CLEARLY_NARROWER * funnel.spread and are_outside(refitted) and not are_outside(funnel):
            return refitted
    return funnel


def _spread(chi_square: float, totals: Floats) -> float:
    weights = _weights(totals)
    variance = (chi_square - (len(totals) - 1)) / (weights.sum() - (weights**2).sum() / weights.sum())
    return float(np.sqrt(max(variance, 0)))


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
