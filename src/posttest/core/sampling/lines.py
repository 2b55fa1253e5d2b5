"""Newton's method for where parallel lines cross a contour of a sum."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.sampling.splines import Splines
from posttest.core.sampling.sums import MIDDLE, MOST_TERMS, REACH, STEP, Sums

# The longest step allowed shrinks, to end the walk of a line that never crosses, beyond the edge of a bounded term.
_CAPS = [1.5 * 0.88**step for step in range(60)]
# Mean squared steps at which to stop. A chance must be the smoother, as its differences draw a curve.
_CLOSE_FOR_VALUES, _CLOSE_FOR_SCORES = 1e-4, 1e-6
_UNITS = [np.eye(terms) for terms in range(MOST_TERMS + 1)]


class Lines:
    """A bundle of parallel lines for each of several questions. Arrays are (term, question, line).

    Each question stops on its own, so that others do not change its answer.
    """

    def __init__(
        self, sums: Sums, splines: Splines, rows: NDArray[np.intp], directions: Floats, starts: Floats, weights: Floats
    ) -> None:
        self._combine, self._splines, self._weights = sums.combine, splines, weights
        _, terms, nodes = sums.terms.shape
        self._tables = (rows * (terms * nodes) + np.arange(0, terms * nodes, nodes)[:, None])[:, :, None]
        self._strides = directions.T[:, :, None] / STEP
        self._origins = _across(directions) / STEP @ starts
        self._origins += MIDDLE - 1
        self._pending = np.arange(len(rows))

    def values_at(self, scores: Floats) -> Floats:
        """The sum's quantiles. Each step moves the crossings and the value together."""
        result = np.empty(len(scores))
        values, along = self._first_guess(scores)
        for cap in _CAPS:
            height, slope = self._sum_at(along)
            step, slope = _capped_step(values[:, None] - height, slope, cap)
            along += step
            reached, share = self._score(along, scores)
            miss = scores - reached
            shift = miss / np.add.reduce(share / slope, axis=1)
            result[self._pending] = values = values + shift
            follow = np.minimum(np.maximum(shift[:, None] / slope, -cap), cap)
            step += follow
            moving = np.vecdot(share, step * step) + 0.01 * miss * miss > _CLOSE_FOR_VALUES
            if not np.count_nonzero(moving):
                break
            scores, values, along = self._keep(moving, scores, values, along + follow)
        return result

    def scores_of(self, values: Floats, guesses: Floats) -> Floats:
        """The normal scores of the chances that the sum is below those values. Past REACH, only that they are past."""
        result = np.empty(len(values))
        along = guesses.repeat(len(self._weights)).reshape(len(values), -1)
        for cap in _CAPS:
            height, slope = self._sum_at(along)
            step, _ = _capped_step(values[:, None] - height, slope, cap)
            along += step
            if cap == _CAPS[0]:
                continue  # No guess is that good.
            reached, share = self._score(along, np.vecdot(along, self._weights))
            result[self._pending] = reached
            moving = (np.vecdot(share, step * step) > _CLOSE_FOR_SCORES) & (np.abs(reached) < REACH + 1)
            if not np.count_nonzero(moving):
                break
            values, along = self._keep(moving, values, along)
        return result

    def _first_guess(self, scores: Floats) -> tuple[Floats, Floats]:
        """Values and crossings. Were the crossings normal, their score would be mean / sqrt(1 + variance)."""
        height, slope = self._sum_at(scores[:, None])
        values = np.vecdot(height, self._weights)
        step, slope = _capped_step(values[:, None] - height, slope, _CAPS[0])
        mean = np.vecdot(step, self._weights)
        miss = scores * (np.sqrt(1 + np.vecdot(step * step, self._weights) - mean * mean) - 1) - mean
        step += (scores + miss)[:, None]
        return values + miss * np.vecdot(slope, self._weights), step

    def _sum_at(self, along: Floats) -> tuple[Floats, Floats]:
        places = self._strides * along + self._origins
        values, rises = self._splines.at(self._tables, places)
        rises *= self._strides
        return self._combine(values, rises)

    def _score(self, crossings: Floats, side: Floats) -> tuple[Floats, Floats]:
        """The score of the mean chance below the crossings, worked out on its smaller side; and each line's share."""
        mirror = np.copysign(1.0, -side)
        score = mirror * special.ndtri(np.vecdot(special.ndtr(crossings * mirror[:, None]), self._weights))
        return score, np.exp(0.5 * ((score * score)[:, None] - crossings * crossings)) * self._weights

    def _keep(self, moving: NDArray[np.bool_], *state: Floats) -> tuple[Floats, ...]:
        if np.count_nonzero(moving) == len(moving):
            return state
        self._pending, self._tables = self._pending[moving], self._tables[:, moving]
        self._strides, self._origins = self._strides[:, moving], self._origins.compress(moving, axis=1)
        return tuple(array[moving] for array in state)


def _across(directions: Floats) -> Floats:
    """Axes (dimension, direction, axis) for the plane square to each unit direction, by a Householder reflection."""
    units = _UNITS[directions.shape[1]]
    mirror = directions + units[0]
    return units[:, None, 1:] - mirror.T[:, :, None] * (mirror[:, 1:] / mirror[:, :1])


def _capped_step(gap: Floats, slope: Floats, cap: float) -> tuple[Floats, Floats]:
    """Newton's step, and the slope that it amounts to."""
    slope = np.maximum(slope, np.abs(gap) / cap + 1e-99)
    return gap / slope, slope
