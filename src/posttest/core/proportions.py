"""The estimate and limits of one probability."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from posttest.core.cache import Cached
from posttest.core.distributions import Beta, Distribution, Floats, by_family
from posttest.core.summaries import Summary, in_rows


@Cached
@in_rows(Summary)
def summaries(distributions: Sequence[Distribution], tails: Floats) -> Floats:
    """For each (distribution, tail): its mean, SD and limits."""
    return by_family(_describe, distributions, tails).T


def _describe(batch: Distribution, tails: Floats) -> Floats:
    return np.array([*batch.moments(), *batch.quantile(np.array([tails, 1 - tails]))]).T


def clopper_pearson_limits(successes: Floats, failures: Floats, tails: Floats | float) -> tuple[Floats, Floats]:
    lower = Beta(np.where(successes > 0, successes, 1), failures + 1).quantile(tails)
    upper = Beta(successes + 1, np.where(failures > 0, failures, 1)).quantile(1 - tails)
    return np.where(successes > 0, lower, 0.0), np.where(failures > 0, upper, 1.0)


def wilson_limits(successes: Floats, failures: Floats, tails: Floats | float) -> tuple[Floats, Floats]:
    total, score = successes + failures, -special.ndtri(tails)
    centre = (successes + score**2 / 2) / (total + score**2)
    reach = score * np.sqrt(successes * failures / total + score**2 / 4) / (total + score**2)
    return np.where(successes > 0, centre - reach, 0.0), np.where(failures > 0, centre + reach, 1.0)


@Cached
@in_rows(Summary)
def clopper_pearson(counts: Sequence[tuple[float, float]], tails: Floats) -> Sequence[Floats]:
    """For each ((successes, total), tail): the observed share, no SD, and the exact confidence limits."""
    successes, total = np.array(counts).T
    return successes / total, np.nan * tails, *clopper_pearson_limits(successes, total - successes, tails)


@Cached
@in_rows(Summary)
def wilson(counts: Sequence[tuple[float, float]], tails: Floats) -> Sequence[Floats]:
    """As `clopper_pearson`, with Wilson's score limits."""
    successes, total = np.array(counts).T
    return successes / total, np.nan * tails, *wilson_limits(successes, total - successes, tails)
