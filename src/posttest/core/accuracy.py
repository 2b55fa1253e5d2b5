"""Measures of a test's accuracy that combine sensitivity and specificity."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import special

from posttest.core import observed, sampling
from posttest.core.cache import Cached
from posttest.core.distributions import Distribution, Floats, by_family
from posttest.core.logits import logit_tables
from posttest.core.summaries import Summary, in_rows, limit_scores, median_and_limit_scores

# The sensitivity and the specificity, and after them the base rate where it matters.
Inputs = tuple[Distribution, ...]


@Cached
@in_rows(Summary)
def odds_ratios(tests: Sequence[Inputs], tails: Floats) -> Sequence[Floats]:
    """The diagnostic odds ratio's median, no SD (it can be infinite) and limits."""
    median, lower, upper = np.exp(sampling.quantiles(_logits(tests), median_and_limit_scores(tails))).T
    return median, np.nan * tails, lower, upper


@Cached
@in_rows(Summary)
def youden_indices(tests: Sequence[Inputs], tails: Floats) -> Sequence[Floats]:
    """Mean, SD and limits of sensitivity + specificity - 1."""
    means, variances = _moments(tests)
    limits = np.clip(sampling.quantiles(special.expit(_logits(tests)), limit_scores(tails)) - 1, -1, 1)
    return means.sum(axis=0) - 1, np.sqrt(variances.sum(axis=0)), *limits.T


@Cached
@in_rows(Summary)
def shares_correct(tests: Sequence[Inputs], tails: Floats) -> Sequence[Floats]:
    """Mean, SD and limits of the share of results that are right."""
    (sensitivity, specificity, base), (of_sensitivity, of_specificity, of_base) = _moments(tests)
    variance = (
        (of_base + base**2) * of_sensitivity
        + (of_base + (1 - base) ** 2) * of_specificity
        + of_base * (sensitivity - specificity) ** 2
    )
    limits = np.clip(sampling.blend_quantiles(special.expit(_logits(tests)), limit_scores(tails)), 0, 1)
    return specificity + base * (sensitivity - specificity), np.sqrt(variance), *limits.T


@Cached
@in_rows(Summary)
def observed_ratios(counts: Sequence[tuple[float, ...]], tails: Floats) -> Sequence[Floats]:
    """From how many with the condition had a result and out of how many, then the same for those without."""
    with_result, n_with, without_result, n_without = np.array(counts).T
    estimate, lower, upper = observed.share_ratios(with_result, n_with, without_result, n_without, tails)
    return estimate, np.nan * tails, lower, upper


@Cached
@in_rows(Summary)
def observed_odds_ratios(counts: Sequence[tuple[float, ...]], tails: Floats) -> Sequence[Floats]:
    tp, fn, fp, tn = np.array(counts).T
    estimate, lower, upper = observed.odds_ratios(tp, fn, fp, tn, tails)
    return estimate, np.nan * tails, lower, upper


def _logits(tests: Sequence[Inputs]) -> Floats:
    return logit_tables(list(chain.from_iterable(tests))).reshape(len(tests), len(tests[0]), -1)


def _moments(tests: Sequence[Inputs]) -> tuple[Floats, Floats]:
    """Means and variances, a row for each input."""
    both = by_family(lambda batch: np.array(batch.moments()).T, list(chain.from_iterable(tests)))
    means, sds = both.reshape(len(tests), -1, 2).T
    return means, sds**2
