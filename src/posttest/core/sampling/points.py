"""Fixed quasi-random points for the standard normal, with their weights."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats
from posttest.core.sampling.sums import MIDDLE, SCORES

# One term needs one line.
ORIGIN: tuple[Floats, Floats] = np.empty((0, 1)), np.ones(1)


@cache
def disc(fibonacci: int, radius: float) -> tuple[Floats, Floats]:
    """Points (2, n) of the Fibonacci lattice of that size which fall in a disc."""
    index = np.arange(fibonacci)
    generator = round(fibonacci * (np.sqrt(5) - 1) / 2)
    points = 2 * radius * ((np.array([index, index * generator]) / fibonacci + 0.5) % 1 - 0.5)
    points = points[:, np.hypot(*points) < radius]
    weights = _weights(points)
    return _standardised(points, weights), weights


@cache
def row(count: int, radius: float) -> tuple[Floats, Floats]:
    """Evenly spaced points (1, n)."""
    points = np.linspace(-radius, radius, count)[None]
    return points, _weights(points)


@cache
def ball(modulus: int, second: int, third: int, radius: float) -> tuple[NDArray[np.intp], Floats]:
    """A three-dimensional lattice of indices (3, n) into tables, so that draws need no interpolation."""
    steps = np.arange(-MIDDLE, MIDDLE + 1)
    firsts = (np.add.outer(second * steps, third * steps) + MIDDLE) % modulus
    parts = []
    for shift in range(0, len(SCORES), modulus):
        j, k = (firsts + shift < len(SCORES)).nonzero()
        parts.append(np.array([firsts[j, k] + shift, j, k]))
    indices = np.concatenate(parts, axis=1)
    inside = np.linalg.norm(SCORES[indices], axis=0) < radius
    return indices.compress(inside, axis=1), _weights(SCORES[indices[:, inside]])


def _weights(points: Floats) -> Floats:
    density = np.exp(-0.5 * (points**2).sum(axis=0))
    return density / density.sum()


def _standardised(points: Floats, weights: Floats) -> Floats:
    """Give the points exactly the normal's mean and covariance, which removes most of a small set's error."""
    centred = points - (points @ weights)[:, None]
    return np.ascontiguousarray(np.linalg.solve(np.linalg.cholesky((centred * weights) @ centred.T), centred))
