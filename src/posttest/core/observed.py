"""Ratios as journals print them: the observed value, with the log method's confidence limits (Simel et al. 1991).

Each function takes arrays of counts, and gives the estimate and the limits that leave `tails` on each side. A ratio of
0 or infinity has that as one limit, and takes the other from the score method. 0/0 is NaN throughout.
"""

import numpy as np
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.roots import rising_root

Limits = tuple[Floats, Floats, Floats]


@np.errstate(divide="ignore", invalid="ignore")
def share_ratios(
    with_result: Floats, n_with: Floats, without_result: Floats, n_without: Floats, tails: Floats
) -> Limits:
    """The likelihood ratio of any result: its share of those with the condition, over its share of those without."""
    squared = special.ndtri(tails) ** 2
    estimate = with_result * n_without / (without_result * n_with)
    variance = (1 / with_result - 1 / n_with) + (1 / without_result - 1 / n_without)
    lower, upper = _log_limits(estimate, variance, tails)
    upper = np.where(estimate == 0, _koopman_limit(n_with, without_result, n_without, squared), upper)
    lower = np.where(estimate == np.inf, 1 / _koopman_limit(n_without, with_result, n_with, squared), lower)
    # Where everyone has the result, the log method would claim certainty.
    everyone = variance == 0
    return (
        estimate,
        np.where(everyone, n_with / (n_with + squared), lower),
        np.where(everyone, 1 + squared / n_without, upper),
    )


@np.errstate(divide="ignore", invalid="ignore")
def odds_ratios(tp: Floats, fn: Floats, fp: Floats, tn: Floats, tails: Floats) -> Limits:
    tp, fn, fp, tn, tails = np.broadcast_arrays(*map(np.atleast_1d, (tp, fn, fp, tn, tails)))
    estimate = tp * tn / (fn * fp)
    lower, upper = _log_limits(estimate, 1 / tp + 1 / fn + 1 / fp + 1 / tn, tails)
    table = np.array([tp, fn, fp, tn, special.ndtri(tails) ** 2])
    if (zero := estimate == 0).any():
        upper[zero] = _cornfield_limit(*table[:, zero])
    if (infinite := estimate == np.inf).any():
        lower[infinite] = 1 / _cornfield_limit(*table[[1, 0, 3, 2, 4]][:, infinite])
    return estimate, lower, upper


def _log_limits(estimate: Floats, variance: Floats, tails: Floats) -> tuple[Floats, Floats]:
    factor = np.exp(-special.ndtri(tails) * np.sqrt(variance))
    return estimate / factor, estimate * factor


def _koopman_limit(first_total: Floats, count: Floats, total: Floats, squared: Floats) -> Floats:
    """The upper score limit of (0 / first_total) / (count / total), after Koopman (1984).

    It is a quadratic in the Lagrange multiplier that holds the two shares to a ratio.
    """
    half = total * (count + squared) / 2
    multiplier = total * count * squared / (half + np.sqrt(np.maximum(half**2 - total * count**2 * squared, 0)))
    return multiplier / (first_total + multiplier) * (1 + total * (squared - multiplier) / multiplier**2)


def _cornfield_limit(a: Floats, b: Floats, c: Floats, d: Floats, squared: Floats) -> Floats:
    """The upper score limit of ad / bc, which is 0: move people to a and d until Pearson's statistic is `squared`."""

    def excess(moved: Floats, a: Floats, b: Floats, c: Floats, d: Floats, squared: Floats) -> Floats:
        statistic = moved**2 * (1 / (a + moved) + 1 / (b - moved) + 1 / (c - moved) + 1 / (d + moved))
        return (statistic - squared) / (statistic + squared)

    most = np.minimum(b, c)
    moved = rising_root(excess, 1e-12 + 0 * most, np.minimum(squared, most * (1 - 1e-12)), a, b, c, d, squared)
    return (a + moved) * (d + moved) / ((b - moved) * (c - moved))
