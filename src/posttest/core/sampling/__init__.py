"""The Monte Carlo machinery, behind one door: sums of independent terms go in, and their summaries come out.

A term is a table of its quantiles at SCORES, so it rises along its row. A sum's result is the same in any company.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import special

from posttest.core.batches import alike_rows, in_order
from posttest.core.distributions import Floats
from posttest.core.sampling import means, montecarlo
from posttest.core.sampling.folding import folded
from posttest.core.sampling.sums import MOST_TERMS, REACH, SCORES, Blends, Sums

__all__ = ["REACH", "SCORES", "Terms", "blend_quantiles", "chances", "folded", "probabilities", "quantiles"]

# For each sum, an array (terms, SCORES). Sums with equally many terms may come as one array.
Terms = Floats | Sequence[Floats]


def quantiles(terms: Terms, scores: Floats) -> Floats:
    """Each sum's quantiles at its row of normal scores."""
    return _by_size(montecarlo.quantiles, terms, scores)


def chances(terms: Terms, thresholds: Floats) -> Floats:
    """A row for each sum: the chances that it is below its threshold, and above it."""
    return _by_size(montecarlo.chances, terms, thresholds)


def probabilities(terms: Terms, scores: Floats) -> Floats:
    """For sums that are log odds, a row each: the probability's mean and SD, and its quantiles at those scores."""
    return _by_size(_probabilities, terms, scores)


def blend_quantiles(tables: Floats, scores: Floats) -> Floats:
    """The quantiles of weight * first + (1 - weight) * second, from tables (rows, 3, SCORES) with the weight last."""
    return montecarlo.quantiles(Blends(tables), scores)


def _probabilities(sums: Sums, scores: Floats) -> Floats:
    found = np.empty((len(scores), 2 + scores.shape[1]))
    special.expit(montecarlo.quantiles(sums, scores), out=found[:, 2:])
    mean, found[:, 1] = means.probability_moments(sums)
    # A known probability is the same number throughout, to its last digit.
    found[:, 0] = np.where(sums.varies, mean, found[:, 2])
    return found


def _by_size(summarise: Callable[[Sums, Floats], Floats], terms: Terms, asked: Floats) -> Floats:
    if isinstance(terms, np.ndarray) and terms.shape[1] <= MOST_TERMS:
        return summarise(Sums(terms), asked)
    few = folded(terms)
    groups = alike_rows(map(len, few))
    parts = [summarise(Sums(np.array([few[row] for row in alike])), asked[alike]) for alike in groups]
    return in_order(parts, groups)
