"""The mean and SD of a probability whose log odds are a sum, from weighted draws on a fixed lattice."""

import numpy as np

from posttest.core.distributions import Floats
from posttest.core.sampling import points
from posttest.core.sampling.sums import STEEPEST_COUNTS, Sums, blocks

# Steep terms make the probability jump between neighbouring draws, and then it needs more: balls, easiest first.
# They are sized to keep hostile rows of that steepness within the promised error.
_STEEPNESS = np.array([1.2, 3.0, STEEPEST_COUNTS, 14.0, 24.0])
_DRAWS = (
    (902, 307, 244, 5.0),
    (254, 122, 74, 5.6),
    (120, 52, 11, 6.2),
    (66, 26, 18, 7.0),
    (32, 12, 3, 7.9),
    (4, 1, 1, 7.9),
)
_LEAST_TIER_FOR_CORNERS = 4
# In log odds: a probability within 2% of 0 or 1.
_NEAR_AN_EDGE = 4
# Three such factors still have a finite product.
_LARGEST_LOG_FACTOR = 230


def probability_moments(sums: Sums) -> tuple[Floats, Floats]:
    # Average whichever of p and 1 - p is smaller: it keeps its digits.
    side = np.copysign(1.0, sums.centre)
    factors = np.exp(np.minimum(sums.terms * side[:, None, None], _LARGEST_LOG_FACTOR))
    tiers = _STEEPNESS.searchsorted(_steepness(sums))
    if sums.any_awkward:
        tiers = np.maximum(tiers, sums.has_corner * _LEAST_TIER_FOR_CORNERS)
        tiers[sums.is_steep] = len(_STEEPNESS)
    smaller, variance = np.empty((2, len(side)))
    for tier in set(tiers.tolist()):
        indices, weights = points.ball(*_DRAWS[tier])
        for rows in blocks(tiers == tier, len(weights) // 3):
            block = factors.take(rows, axis=0)
            draws = block[:, 0].take(indices[0], axis=1)
            for term in range(1, block.shape[1]):
                draws *= block[:, term].take(indices[term], axis=1)
            draws += 1
            np.reciprocal(draws, out=draws)
            smaller[rows] = mean = _average(draws, weights)
            draws -= mean[:, None]
            variance[rows] = _average(np.square(draws, out=draws), weights)
    return (side > 0) - side * smaller, np.sqrt(variance) * sums.varies


def _average(draws: Floats, weights: Floats) -> Floats:
    # For longer rows, vecdot's BLAS would start threads.
    return np.vecdot(draws, weights) if len(weights) < 10_000 else np.einsum("rd,d->r", draws, weights)


def _steepness(sums: Sums) -> Floats:
    together = 0.85 * sums.steepest + 0.15 * np.add.reduce(np.maximum.reduce(sums.slopes, axis=2), axis=1)
    if np.maximum.reduce(np.abs(sums.centre)) <= _NEAR_AN_EDGE:
        return together
    by_tail = np.maximum.reduce(sums.slopes, axis=1)
    # A mean near 0 or 1 is made by the far tail that leads away from that edge.
    distance = np.abs(sums.centre)
    away = np.where(sums.centre > 0, by_tail[:, 0], by_tail[:, 2]) * np.minimum(
        distance - _NEAR_AN_EDGE, 2 + distance / 5
    )
    return np.maximum(together, away)
