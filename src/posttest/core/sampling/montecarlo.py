"""Quantiles and tail chances of a sum of up to three independent terms, by conditional quasi-Monte Carlo.

The sum rises along any line that points up all the terms' normal scores. Each fixed quasi-random point starts
one such line. Where the sum crosses a value gives the exact chance of lying below it on that line, and the
weighted mean over the lines is the CDF ("line sampling"). Lines aimed across the contours all cross
at nearly the same place, so few are needed, and a hard edge in a term puts no kink in what is averaged.
"""

import itertools
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.sampling import points
from posttest.core.sampling.lines import Lines
from posttest.core.sampling.splines import Splines
from posttest.core.sampling.sums import NO_SPREAD, REACH, STEP, Sums, blocks


class _Tiers(NamedTuple):
    """How many lines to use, and how far out they start, hardest sum first: in a row for two terms, a disc for three.

    They are sized to keep hostile sums of that tilt within the promised error.
    """

    rows: tuple[tuple[int, float], ...]
    discs: tuple[tuple[int, float], ...]


# Skewed terms tilt the contours against the lines, and then more lines are needed.
_TILT_COSINES = np.cos(np.radians([90, 52, 30, 12, 6]))
_FOR_LIMITS = _Tiers(
    rows=((201, 6.7), (81, 5.6), (61, 5.4), (31, 5.4), (21, 5.2), (17, 5.0)),
    discs=((2584, 6.7), (377, 5.6), (233, 5.4), (144, 5.4), (89, 5.2), (55, 5.0)),
)
_FOR_CHANCES = _Tiers(
    rows=((301, 6.7), (161, 6.5), (121, 6.5), (61, 6.0), (41, 5.8), (41, 5.8)),
    discs=((2584, 6.7), (987, 6.5), (610, 6.5), (233, 6.0), (144, 5.8), (89, 5.4)),
)
# A limit's error is a share of the sum's spread, so a sum that is no steeper than this is one tier easier.
_NARROW = 0.5
_TIERS_HARDER_FOR_CORNERS = 3
# A chance beyond this score (1e-12) is taken as none: the tables end soon after.
_FARTHEST_SCORE = 7.0


def quantiles(sums: Sums, scores: Floats) -> Floats:
    """The sums' quantiles at the normal scores (rows, n)."""
    count = scores.shape[1]
    result = sums.centre.repeat(count).reshape(scores.shape)
    directions, tiers = _aim(sums.slopes)
    tiers = np.minimum(tiers + (sums.steepest < _NARROW), len(_TILT_COSINES))
    for rows, lines in _bundles(sums, sums.varies, directions, tiers, _FOR_LIMITS, count):
        result[rows] = lines.values_at(scores.take(rows, axis=0).ravel()).reshape(-1, count)
    return result


def chances(sums: Sums, thresholds: Floats) -> Floats:
    """A row for each sum: the chances that it is below its threshold, and above it."""
    gaps = thresholds - sums.centre
    scores = np.copysign(np.inf, gaps)
    passed = np.add.reduce(np.add.reduce(sums.terms, axis=1) < thresholds[:, None], axis=1)
    guesses = (passed - 0.5) * STEP - REACH
    # Beside a hard edge a tiny shift changes a small chance greatly, so look further out for where the edge begins.
    directions, tiers = _aim(np.minimum(sums.slopes, sums.far_slopes))
    wanted = sums.varies & (np.abs(guesses) < _FARTHEST_SCORE)
    for rows, lines in _bundles(sums, wanted, directions, tiers, _FOR_CHANCES, 1):
        scores[rows] = lines.scores_of(thresholds[rows], guesses[rows])
    scores = np.where(np.abs(scores) < _FARTHEST_SCORE, scores, np.copysign(np.inf, scores))
    # A known value that equals the threshold, up to rounding, is on neither side.
    off_threshold = sums.varies | (np.abs(gaps) > NO_SPREAD)
    return (special.ndtr([scores, -scores]) * off_threshold).T


def _aim(slopes: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The direction between the contours' extreme normals, and the tier for how far they tilt from it."""
    extremes = np.maximum(slopes, 1e-99)
    extremes.sort()
    normals = extremes.reshape(len(slopes), -1).take(_extreme_picks(slopes.shape[1]), axis=1)
    normals /= np.sqrt(np.vecdot(normals, normals))[:, :, None]
    directions = np.add.reduce(normals, axis=1)
    directions /= np.sqrt(np.vecdot(directions, directions))[:, None]
    cosines: Floats = np.minimum.reduce(np.vecdot(normals, directions[:, None]), axis=1)
    return directions, _TILT_COSINES.searchsorted(cosines)


@cache
def _extreme_picks(terms: int) -> NDArray[np.intp]:
    """Each way of picking every term's least or greatest slope, from three sorted ones a term."""
    return np.array(list(itertools.product(*((3 * term, 3 * term + 2) for term in range(terms)))))


def _bundles(
    sums: Sums, wanted: NDArray[np.bool_], directions: Floats, tiers: NDArray[np.intp], sizes: _Tiers, each: int
) -> Iterator[tuple[NDArray[np.intp], Lines]]:
    """Blocks of the wanted rows, with lines for `each` questions about every row."""
    if sums.any_awkward:
        tiers = np.maximum(tiers - sums.has_corner * _TIERS_HARDER_FOR_CORNERS, 0) * ~sums.is_steep
    splines, terms = Splines(sums.terms), sums.terms.shape[1]
    for tier in set(tiers[wanted].tolist()):
        if terms == 1:
            starts, weights = points.ORIGIN
        else:
            starts, weights = points.row(*sizes.rows[tier]) if terms == 2 else points.disc(*sizes.discs[tier])
        for rows in blocks(wanted & (tiers == tier), len(weights) * each * 2):
            questions = rows.repeat(each)
            yield rows, Lines(sums, splines, questions, directions.take(questions, axis=0), starts, weights)
