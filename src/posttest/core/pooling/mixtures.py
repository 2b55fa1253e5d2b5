"""A pair of logits that is a weighted mixture of bivariate normals, and the quantiles of what follows from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.pooling.likelihood import Normals

# Where the search for quantiles starts, in SDs: wide enough for a t distribution with one degree of freedom.
_FIRST_GRID = np.sinh([-9, -6, -4, -3, -2.2, -1.4, -0.7, 0, 0.7, 1.4, 2.2, 3, 4, 6, 9])
_MOST_PASSES = 12
_SCORE_ERROR = 2e-3
# Few draws lie past this normal score. From there on, quantiles keep the slope that they had over the last unit.
_REACH = 3.25
# One logit of each component is drawn, from a normal this much wider than its own so that the far tails are visited.
_WIDENING = 1.4
_ELLIPSE_DRAWS = 50_000


@dataclass(frozen=True, eq=False)
class Mixture:
    components: Normals
    weights: Floats
    # A standard normal for each component, evenly spread over them.
    draws: Floats

    def ellipse(self, level: float) -> tuple[Floats, Floats, float]:
        """The pair's means and covariance, and the squared distance from the means within which `level` of it lies."""
        mean_1, mean_2, sd_1, shared, own = self.components
        means = np.array([mean_1, mean_2]) @ self.weights
        gaps = np.array([mean_1, mean_2]) - means[:, None]
        within = np.array([[sd_1**2, sd_1 * shared], [sd_1 * shared, shared**2 + own**2]]) @ self.weights
        covariance = (gaps * self.weights) @ gaps.T + within
        u, v = np.random.default_rng(0).standard_normal((2, _ELLIPSE_DRAWS // len(self.weights), len(self.weights)))
        offsets = (gaps[:, None] + [sd_1 * u, shared * u + own * v]).reshape(2, -1)
        distances = (offsets * (np.linalg.inv(covariance) @ offsets)).sum(axis=0)
        weights = np.tile(self.weights, len(u))
        return means, covariance, np.quantile(distances, level, weights=weights, method="inverted_cdf")

    def sums(self, first: float, second: float, scores: Floats) -> Floats:
        """Quantiles, at these normal scores, of `first` x logit sensitivity + `second` x logit specificity."""
        mean_1, mean_2, sd_1, shared, own = self.components
        means, sds = first * mean_1 + second * mean_2, np.hypot(first * sd_1 + second * shared, second * own)
        return _quantiles(lambda values: (values - means) / sds, self.weights, means + sds * self.draws, scores)

    def log_ratios(self, positive: bool, scores: Floats) -> Floats:
        """Quantiles of the log likelihood ratio. Given one logit, its distribution over the other is exact."""
        mean_1, mean_2, sd_1, shared, own = self.components
        sd_2 = np.hypot(shared, own)
        # The logits of this result's chance with the condition and without it.
        means, sds = np.array([mean_1, -mean_2]) * (1 if positive else -1), np.array([sd_1, sd_2])
        correlation = -shared / sd_2
        # The logit that moves the ratio more is the one to treat exactly.
        exact = int(np.argmax((special.expit(-means) * sds) @ self.weights))
        sign = -1 if exact else 1
        draws = _WIDENING * self.draws
        weights = self.weights * np.exp((self.draws**2 - draws**2) / 2)
        other = special.log_expit(means[1 - exact] + sds[1 - exact] * draws)
        mean, sd = means[exact] + sds[exact] * correlation * draws, sds[exact] * own / sd_2

        def component_scores(values: Floats) -> Floats:
            log_chances = np.minimum(other + sign * values, -1e-300)
            return (log_chances - np.log(-np.expm1(log_chances)) - mean) * (sign / sd)

        typical = sign * (special.log_expit(mean + sd * self.draws[::-1]) - other)
        return _quantiles(component_scores, weights / weights.sum(), typical, scores)


def _quantiles(
    component_scores: Callable[[Floats], Floats], weights: Floats, typical: Floats, scores: Floats
) -> Floats:
    """Inverts a mixture's CDF. Each value tried joins one table, so that every search brackets the others."""
    centre = typical @ weights
    spread = np.abs(typical - centre) @ weights

    def mixture_scores(values: Floats) -> Floats:
        # The smaller tail keeps its digits.
        sides = np.where(values > centre, -1.0, 1.0)
        tails = special.ndtr(component_scores(values[:, None]) * sides[:, None]) @ weights
        return sides * special.ndtri(np.clip(tails, 1e-300, 1 - 1e-16))

    tried = centre + spread * _FIRST_GRID
    reached = mixture_scores(tried)
    within = np.clip(scores, -_REACH, _REACH)
    inner = within - np.sign(scores) * (within != scores)
    pending = np.union1d(within, inner)
    for _ in range(_MOST_PASSES):
        values = np.interp(pending, reached, tried)
        found = mixture_scores(values)
        tried, order = np.unique(np.concatenate([tried, values]), return_index=True)
        reached = np.concatenate([reached, found])[order]
        pending = pending[np.abs(found - pending) > _SCORE_ERROR]
        if not len(pending):
            break
    values, inner_values = np.interp([within, inner], reached, tried)
    return values + (values - inner_values) * np.abs(scores - within)
