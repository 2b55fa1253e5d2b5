"""A published estimate and interval: how it was rounded, whether it was mistyped, and the beta that it means."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from scipy import special

from posttest.core.cache import Cached
from posttest.core.distributions import LARGEST_COUNT, Beta, Floats
from posttest.core.roots import rising_root
from posttest.core.summaries import by_columns

# Jeffreys' half: what a sample that went all one way leaves on the other side.
_LEAST_SHAPE = 0.5
# As a share of the estimate. Exact and Wilson intervals whose limit rounds to 0 stay above this.
_LEAST_MEDIAN = 0.8
# A figure with more was not rounded.
_MOST_PLACES = 13
_MOST_STEPS, _NUDGE = 60, 1e-5


def rounding(*figures: float, least_places: int = 0) -> float:
    """Half a unit of the last digit typed. A number has lost its trailing zeros, so the longest figure tells."""
    places = max(-int(Decimal(f"{figure:.12g}").as_tuple().exponent) for figure in figures)
    return 0.5 * 10.0 ** -min(max(places, least_places), _MOST_PLACES)


def opened(estimate: float, lower: float, upper: float, rounded_by: float) -> tuple[float, float]:
    """A limit that equals its estimate was rounded to it: it moves outward."""
    return lower - rounded_by * (lower == estimate), upper + rounded_by * (upper == estimate)


@Cached
@by_columns
def betas(estimate: Floats, lower: Floats, upper: Floats, level: Floats, rounded_by: Floats) -> Sequence[Floats]:
    """The shapes a and b of the beta whose limits are the published ones, and whether the figures hide a slip."""
    is_slip = _is_slip(estimate, lower, upper, rounded_by)
    # Mirror the figures towards 0, where they keep their digits. A limit that is open is then the lower one.
    mirrored = np.where((lower == 0) == (upper == 1), estimate > 0.5, upper == 1)
    estimate, lower, upper = np.where(mirrored, 1 - np.array([estimate, upper, lower]), [estimate, lower, upper])
    figures = np.array([estimate, lower, np.where(upper == 1, 1 - rounded_by, upper), (1 - level) / 2, rounded_by])
    shapes = np.empty((2, len(level)))
    for fit, rows in [(_closed, lower > 0), (_open, (lower == 0) & (estimate > 0)), (_one_way, estimate == 0)]:
        if rows.any():
            shapes[:, rows] = fit(*figures[:, rows])
    return *np.where(mirrored, shapes[::-1], shapes), is_slip


def _is_slip(estimate: Floats, lower: Floats, upper: Floats, rounded_by: Floats) -> Floats:
    """An honest estimate lies between its limits' midpoints on the plain and the logit scale, or nearly so."""
    logits = special.logit(np.clip([lower, upper], 1e-300, 1 - 1e-16))
    midpoints = np.sort([(lower + upper) / 2, special.expit(logits.mean(axis=0))], axis=0)
    outside = np.maximum(midpoints[0] - estimate, estimate - midpoints[1])
    # Beside 0 or 1, a tenth of the width would hide a misplaced decimal point, so the odds must roughly agree too.
    odds_outside = np.where(
        estimate < midpoints[0],
        special.logit(midpoints[0]) - special.logit(np.minimum(estimate + 2 * rounded_by, 1)),
        special.logit(np.maximum(estimate - 2 * rounded_by, 1e-300))
        - special.logit(np.minimum(midpoints[1], 1 - 1e-16)),
    )
    is_far = (outside > (upper - lower) / 10 + 2 * rounded_by) | (odds_outside > (logits[1] - logits[0]) / 4)
    return is_far & (lower + 1 - upper > 0) & (estimate > 0) & (estimate < 1)


def _closed(_estimate: Floats, lower: Floats, upper: Floats, tail: Floats, _rounded_by: Floats) -> Floats:
    return _through(np.array([lower, upper]), np.array([tail, 1 - tail]))


def _open(estimate: Floats, _lower: Floats, upper: Floats, tail: Floats, rounded_by: Floats) -> Floats:
    """Meets the upper limit. The estimate is its median, unless the lower limit would then not round to 0."""
    by_median = _through(np.array([estimate, upper]), np.array([0 * tail + 0.5, 1 - tail]))
    by_rounding = _through(np.array([np.maximum(rounded_by, 1e-9 * upper), upper]), np.array([tail, 1 - tail]))
    # A symmetric interval that ran past 0 is printed cut off. Reaching that limit would flatter the estimate.
    was_cut_off = Beta(*by_rounding).quantile(0.5) < _LEAST_MEDIAN * (estimate - rounded_by)
    a = np.maximum(np.where(was_cut_off, by_median[0], np.fmin(by_median[0], by_rounding[0])), _LEAST_SHAPE)
    return np.array([a, np.maximum(_other_shape(a, upper, tail), _LEAST_SHAPE)])


def _one_way(_estimate: Floats, _lower: Floats, upper: Floats, tail: Floats, _rounded_by: Floats) -> Floats:
    """Jeffreys' distribution of a sample of one or more that went all one way, sized to meet the upper limit."""
    a = np.full_like(upper, _LEAST_SHAPE)
    return np.array([a, np.maximum(_other_shape(a, upper, tail), 1 + _LEAST_SHAPE)])


def _other_shape(a: Floats, upper: Floats, tail: Floats) -> Floats:
    def excess(log_b: Floats, a: Floats, upper: Floats, tail: Floats) -> Floats:
        return np.log(upper / Beta(a, np.exp(log_b)).quantile(1 - tail))

    ends = np.log([_LEAST_SHAPE, 2 * LARGEST_COUNT])[:, None] + 0 * a
    return np.exp(rising_root(excess, *ends, a, upper, tail))


def _through(values: Floats, chances: Floats) -> Floats:
    """The shapes (2, rows) of the betas that have those two quantiles, or NaN where none is found.

    Newton's method on the log odds' centre and log spread, in which the quantiles' scores are nearly straight.
    """
    wanted, logits = special.ndtri(chances), special.logit(values)
    spread = np.maximum((logits[1] - logits[0]) / (wanted[1] - wanted[0]), 1e-7)
    centre = logits[0] - spread * wanted[0]
    # A wide beta is wider than 1/a + 1/b says, which this start allows for.
    shapes = (1 + np.exp([centre, -centre])) / spread**2 + 0.5 / (1 + spread / 3)
    place = np.array([np.log(shapes[0] / shapes[1]), np.log((1 / shapes).sum(axis=0)) / 2])
    found, pending = np.full_like(place, np.nan), np.arange(place.shape[1])
    for _ in range(_MOST_STEPS):
        units = np.array([np.exp(place[1]), np.ones(len(pending))])
        tried = _shapes(place[:, None] + _NUDGE * units[:, None] * np.eye(2, 3, 1)[:, :, None])
        reached = special.ndtri(np.clip(special.betainc(*tried[:, :, None], values), 1e-300, 1 - 1e-16))
        miss, ((p, r), (q, s)) = wanted - reached[0], (reached[1:] - reached[0]) / _NUDGE
        step = np.array([s * miss[0] - q * miss[1], p * miss[1] - r * miss[0]]) / (p * s - q * r + 1e-99)
        size = np.abs(step).max(axis=0)
        place = np.clip(place + units * step / np.maximum(2 * size, 1), [[-60], [-20]], [[60], [3]])
        # Each row stops on its own, so that others do not change it.
        done = size < 1e-5
        found[:, pending[done]] = _shapes(place[:, done])
        if done.all():
            break
        place, pending, values, wanted = place[:, ~done], pending[~done], values[:, ~done], wanted[:, ~done]
    return found


def _shapes(place: Floats) -> Floats:
    centre, log_spread = place
    return (1 + np.exp([centre, -centre])) / np.exp(2 * log_spread)
