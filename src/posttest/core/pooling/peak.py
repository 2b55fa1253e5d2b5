"""The peak of a log density that is cheap to evaluate at many points at once, and its curvature there."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from posttest.core.distributions import Floats


class PoolingError(ValueError):
    """These studies cannot be pooled in this way. The message gives the cause and the fix, in a user's words."""


_MOST_STEPS = 100
# Differences are taken this many standard errors apart: far above rounding noise, and near enough for 4 digits.
_GAP = 0.01
# In the units of those standard errors. A flatter direction is one that the data say nothing about.
_LEAST_CURVATURE = 1e-5
_LEAST_GAIN = 1e-7


def peak(log_density: Callable[[Floats], Floats], start: Floats, failure: str) -> tuple[Floats, Floats]:
    """Where it is highest, and the inverse of its curvature. `log_density` takes a column for each point.

    Newton's method on central differences, all in one call a step: a general optimiser takes several times as long.
    """
    axes = np.eye(len(start))
    first, second = np.array(list(combinations(range(len(start)), 2))).T
    ahead = np.hstack([axes, axes[:, first] + axes[:, second]])
    stencil = np.column_stack([0 * start, ahead, -ahead])
    best, height, step, scales = start, -np.inf, 0 * start, np.full(len(start), 0.3)
    for _ in range(_MOST_STEPS):
        values = log_density((best + step)[:, None] + _GAP * scales[:, None] * stencil)
        if not (np.isfinite(values).all() and values[0] > height - _LEAST_GAIN):
            step = step / 3
            continue
        best, height = best + step, values[0]
        forward, backward = (values[1:] - height).reshape(2, -1)
        slope = (forward - backward)[: len(start)] / (2 * _GAP)
        alone, paired = np.split(-(forward + backward) / _GAP**2, [len(start)])
        curvature = np.diag(alone)
        curvature[first, second] = curvature[second, first] = (paired - alone[first] - alone[second]) / 2
        sizes, directions = np.linalg.eigh(curvature)
        # Taking their sizes leads away from a saddle.
        inverse = directions / np.maximum(np.abs(sizes), _LEAST_CURVATURE) @ directions.T
        move = inverse @ slope
        if move @ slope < _LEAST_GAIN and np.abs(alone).max() < 4:
            return best + scales * move * (np.abs(move).max() < _GAP), inverse * np.outer(scales, scales)
        step = scales * move
        step /= max(1, np.abs(step).max())
        scales = np.minimum(scales / np.sqrt(np.abs(alone) + 1e-12), 1)
    raise PoolingError(failure)
