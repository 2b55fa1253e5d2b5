"""Betas from what people can state: a mode and an SD, or a mode and a bound."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from posttest.core.cache import Cached
from posttest.core.distributions import LARGEST_COUNT, Floats
from posttest.core.roots import rising_root
from posttest.core.summaries import by_columns

# The flat beta's SD. Every beta with a mode is narrower.
WIDEST_SD = 12**-0.5


@Cached
@by_columns
def from_mode_and_sd(mode: Floats, sd: Floats) -> Sequence[Floats]:
    """The shapes a and b (Crawford 2009, equations 3 and 4).

    In place of the paper's search: n = a + b is the largest root of n³ + (1 - c/v) n² - (1 - 4c)(n - 1)/v,
    with c = mode (1 - mode) and v = sd². Its three roots are real, so the trigonometric formula gives it.
    """
    variance = sd * sd
    third = (mode * (1 - mode) / variance - 1) / 3
    skew = (1 - 2 * mode) ** 2 / variance
    radius = np.sqrt(third * third + skew / 3)
    cosine = np.minimum((third**3 + skew * (third - 1) / 2) / radius**3, 1)
    return _shapes(mode, np.maximum(third + 2 * radius * np.cos(np.arccos(cosine) / 3) - 2, 0))


@Cached
@by_columns
def from_mode_and_bound(mode: Floats, bound: Floats, certainty: Floats) -> Sequence[Floats]:
    """The shapes a and b of the narrowest beta that fits, and the certainty that it reaches: check that."""
    flipped = bound < mode
    near, far = np.where(flipped, 1 - mode, mode), np.where(flipped, 1 - bound, bound)
    wanted = special.ndtri(certainty)
    # Chernoff's bound gives a weight that is surely enough. In its square root the score is nearly straight.
    divergence = special.rel_entr(near, far) + special.rel_entr(1 - near, 1 - far)
    high = np.sqrt(np.minimum(1 - 2 * np.log1p(-certainty) / np.maximum(divergence, 1e-30), LARGEST_COUNT))
    low = np.zeros_like(high)
    # Where the flat beta is already that certain, certainty may dip before it rises: start from the dip.
    dips = far >= certainty
    if dips.any():
        low[dips] = _least_certain(near[dips], far[dips], high[dips])
    weight = rising_root(_excess_score, low, high, near, far, wanted) ** 2
    return *_shapes(mode, weight), special.betainc(*_shapes(near, weight), far)


def _shapes(mode: Floats, weight: Floats) -> tuple[Floats, Floats]:
    return 1 + mode * weight, 1 + (1 - mode) * weight


def _excess_score(root_weight: Floats, mode: Floats, bound: Floats, wanted: Floats | float) -> Floats:
    beyond = special.betainc(*_shapes(mode, root_weight**2)[::-1], 1 - bound)
    return -special.ndtri(np.minimum(np.maximum(beyond, 1e-300), 1 - 1e-16)) - wanted


def _least_certain(mode: Floats, bound: Floats, high: Floats) -> Floats:
    """The root weight at which certainty is lowest, by zooming in on a grid."""
    grid = np.linspace(0, 1, 9)[:, None]
    low, span = np.zeros_like(high), np.log1p(high)
    for _ in range(6):
        places = low + span * grid
        best = places[_excess_score(np.expm1(places), mode, bound, 0).argmin(axis=0), np.arange(len(mode))]
        low, span = np.maximum(best - span / 8, 0), span / 4
    return np.expm1(best)
