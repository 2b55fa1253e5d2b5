"""The area under the ROC curve, and the difference between two on the same people (DeLong et al. 1988).

A person's placement is the share of the other group whose score is lower, with ties as halves. The area is the mean
placement of those with the condition, and its variance follows from the placements' variance in the two groups.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.cutoffs import TIE, Cohort
from posttest.core.distributions import Floats
from posttest.core.paired import Difference
from posttest.core.summaries import Summary

Flags = NDArray[np.bool_]

_TIE_IN_LAST_PLACES = np.uint64(TIE / np.finfo(float).eps)
_LARGEST = 1e300
# Scores in one pass: few enough to stay in the processor's cache.
_BLOCK = 16_384


def area(scores: Floats, has_condition: Flags, tail: float, *, high_is_positive: bool) -> Summary:
    """Both groups need someone in them, and no score is NaN. With only one in a group, the SD and limits are NaN.

    Where the groups do not overlap at all, DeLong's variance is 0. The open limit is then `limit_without_overlap`.
    """
    n_with = int(np.count_nonzero(has_condition))
    n_without = len(scores) - n_with
    pairs, case_squares, other_squares = sum(map(_placement_sums, _counts_below(scores, has_condition)), np.zeros(3))
    estimate = float(pairs / n_with / n_without)
    of_cases = max(case_squares / n_with / n_without**2 - estimate**2, 0) / (n_with - 1 or np.nan)
    of_others = max(other_squares / n_without / n_with**2 - (1 - estimate) ** 2, 0) / (n_without - 1 or np.nan)
    estimate = estimate if high_is_positive else 1 - estimate
    sd = float(np.sqrt(of_cases + of_others))
    reach = 1 - limit_without_overlap(n_with, n_without, tail) if estimate in (0, 1) else -special.ndtri(tail) * sd
    return Summary(estimate, sd, *np.clip([estimate - reach, estimate + reach], 0, 1).tolist())


def limit_without_overlap(n_with: int, n_without: int, tail: float) -> float:
    """The lower limit of an area of 1: the exact one for as many independent pairs as the smaller group has people."""
    return float(tail ** (1 / min(n_with, n_without)))


def area_difference(first: Floats, second: Floats, has_condition: Flags, tail: float) -> Difference:
    """High scores are positive in both: negate a test's scores if its low ones are. Each group needs two people.

    The limits and p-value are NaN where the difference has no variance, as when both tests rank everyone alike.
    """
    gaps = _placements(first, has_condition) - _placements(second, has_condition)
    estimate = gaps[has_condition].mean()
    sd = np.sqrt(sum(group.var(ddof=1) / len(group) for group in (gaps[has_condition], gaps[~has_condition])))
    sd = sd if sd > 1e-12 else np.nan
    lower, upper = np.clip(estimate + special.ndtri([tail, 1 - tail]) * sd, -1, 1).tolist()
    return Difference(float(estimate), lower, upper, float(2 * special.ndtr(-abs(estimate) / sd)))


def _placements(scores: Floats, has_condition: Flags) -> Floats:
    cohort = Cohort(scores, has_condition)
    cases_not_below, others_below = cohort.correct(cohort.scores, high_is_positive=True)
    cases_not_above, others_above = cohort.correct(cohort.scores, high_is_positive=False)
    of_cases = (1 + (others_below - others_above) / cohort.n_without) / 2
    of_others = (1 + (cases_not_above - cases_not_below) / cohort.n_with) / 2
    placements = np.empty(len(scores))
    placements[cohort.order] = np.where(has_condition[cohort.order], of_cases, of_others)
    return placements


def _counts_below(scores: Floats, has_condition: Flags) -> Iterator[tuple[Floats, Floats]]:
    """How many with and without the condition lie below each distinct score, and in all: in blocks that share ends.

    The status travels in each score's last bit, since sorting values is several times faster than sorting indices.
    """
    keys = np.empty(len(scores) + 1)
    bits = keys.view(np.uint64)
    for start in range(0, len(scores), _BLOCK):
        block = slice(start, min(start + _BLOCK, len(scores)))
        scores[block].clip(-_LARGEST, _LARGEST, out=keys[block])
        keys[block] += 0.0  # Turns -0 into 0.
        bits[block] &= ~np.uint64(1)
        bits[block] |= has_condition[block]
    keys[-1] = np.inf
    keys.sort()
    cases_so_far, cases_below, all_below = 0, np.zeros(1), np.zeros(1)
    for start in range(0, len(scores), _BLOCK):
        part = bits[start : start + _BLOCK + 1]
        ends = np.flatnonzero(part[1:] - part[:-1] + _TIE_IN_LAST_PLACES > 2 * _TIE_IN_LAST_PLACES)
        cases = (part[:-1].view(np.int64) & 1).cumsum()
        cases_below = np.concatenate([cases_below[-1:], cases.take(ends) + cases_so_far])
        all_below = np.concatenate([all_below[-1:], ends + (start + 1)])
        cases_so_far += cases[-1]
        yield cases_below, all_below - cases_below


def _placement_sums(below: tuple[Floats, Floats]) -> Floats:
    """In people, not shares: the sum of the placements of those with the condition, and each group's sum of squares."""
    cases, others = below
    of_cases, of_others = others[1:] + others[:-1], cases[1:] + cases[:-1]
    pairs = (cases[1:] - cases[:-1]) * of_cases
    other_squares = np.einsum("i,i,i", others[1:] - others[:-1], of_others, of_others)
    return np.array([pairs.sum() / 2, np.einsum("i,i", pairs, of_cases) / 4, other_squares / 4])
