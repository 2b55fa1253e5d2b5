"""The two ways to fit the bivariate model: its posterior, and maximum likelihood."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.pooling.likelihood import Arms, Normals, log_likelihoods
from posttest.core.pooling.mixtures import Mixture
from posttest.core.pooling.peak import PoolingError, peak

# The priors. Each mean, as a probability, is beta(0.5, 0.5), and (1 + correlation) / 2 is beta(2, 3).
_TYPICAL_LOG_SD, _LOG_SD_SPREAD = np.log(0.8), 0.4

# Sizes of Korobov lattices in 6 dimensions, and the multipliers with the least weighted P2 discrepancy.
_MULTIPLIERS = {509: 146, 4093: 946}
_FEW_DRAWS, _DRAWS = _MULTIPLIERS
# The proposal's tails are those of a t distribution: heavier for the means, whose limits are what users read.
_FREEDOM = np.array([[4], [4], [12], [12], [12]])
# Shares of the draws that must count: for a trial of the proposal to be the last, and for the fit to stand.
_GOOD_SHARE, _LEAST_SHARE = 0.4, 0.05
_MOST_TRIALS = 5
# The draws of the means are smoothed by a kernel of this many SDs, and shrunk so that their variance stays.
_KERNEL = 0.25

# Past these, a maximum-likelihood fit is on the boundary, or has run off to infinity.
_LEAST_SD, _GREATEST_CORRELATION, _GREATEST_SIZE = 0.005, 0.999, 15


@dataclass(frozen=True, eq=False)
class Fit:
    means: Floats
    mean_covariance: Floats
    sds: Floats
    # NaN where the studies cannot tell.
    correlation: float
    # None where the limits are Wald's.
    average: Mixture | None
    # None on the boundary.
    new_setting: Mixture | None


def posterior(arms: Arms) -> Fit:
    """Importance sampling from a t distribution at the peak. Parameters: means, log SDs and atanh(correlation)."""
    failure = "The studies differ too much for one pooled figure: check their counts, or pool similar studies only."
    start = np.array([*_rough(arms)[0], _TYPICAL_LOG_SD, _TYPICAL_LOG_SD, -0.2])
    mode, covariance = peak(lambda at: _log_posterior(arms, at, 1e-6), start, failure)
    # A mean is less certain where the SD between studies is greater. Draws are made with that funnel taken out.
    between = np.exp(2 * mode[2:4, None])
    part = np.minimum(between / (arms.totals > 0).sum(axis=1)[:, None] / covariance.diagonal()[:2, None], 1)

    def sample(centre: Floats, covariance: Floats, size: int) -> tuple[Floats, Floats, Floats]:
        offsets, log_proposal, _ = _proposal(size)
        plain = centre[:, None] + np.linalg.cholesky(covariance) @ offsets
        widening = np.sqrt(1 + part * (np.exp(2 * plain[2:4]) / between - 1))
        points = np.vstack([mode[:2, None] + widening * (plain[:2] - mode[:2, None]), plain[2:]])
        log_weights = _log_posterior(arms, points, 0.02) + np.log(widening).sum(axis=0) - log_proposal
        return plain, points, special.softmax(np.where(np.isfinite(log_weights), log_weights, -np.inf))

    centre = mode
    for _ in range(_MOST_TRIALS):
        plain, _, weights = sample(centre, covariance, _FEW_DRAWS)
        centre, covariance = plain @ weights, 0.9 * np.cov(plain, aweights=weights, ddof=0) + 0.1 * covariance
        if _effective_share(weights) > _GOOD_SHARE:
            break
    _, points, weights = sample(centre, covariance, _DRAWS)
    if not _effective_share(weights) > _LEAST_SHARE:
        raise PoolingError(failure)

    counted = weights > 1e-16
    points, weights, draws = points[:, counted], weights[counted], _proposal(_DRAWS)[2][counted]
    means, mean_covariance = points[:2] @ weights, np.cov(points[:2], aweights=weights, ddof=0)
    shrunk = means[:, None] + np.sqrt(1 - _KERNEL**2) * (points[:2] - means[:, None])
    smoothed = _normals(shrunk, mean_covariance, np.full_like(weights, _KERNEL))
    medians = [np.quantile(values, 0.5, weights=weights, method="inverted_cdf") for values in points[2:]]
    average, new_setting = Mixture(smoothed, weights, draws), Mixture(_models(points), weights, draws)
    return Fit(means, mean_covariance, np.exp(medians[:2]), float(np.tanh(medians[2])), average, new_setting)


def maximum_likelihood(arms: Arms) -> Fit:
    """By Laplace's approximation, as lme4's glmer does. The parameters are the fields of `Normals`."""
    for name, correct, totals in zip(("sensitivity", "specificity"), *arms, strict=True):
        if ((correct == 0) | (correct == totals)).all():
            raise PoolingError(
                f'Every study has a {name} of 100% or 0%, so maximum likelihood has no answer: use the method "bayes".'
            )
    failure = 'Maximum likelihood found no fit to these studies: use the method "bayes".'
    means, sds = _rough(arms)
    start = np.array([*means, sds[0], 0.0, sds[1]])
    best, covariance = peak(
        lambda at: log_likelihoods(arms, Normals(*at), quadrature=False, tolerance=1e-6), start, failure
    )
    if np.abs(best).max() > _GREATEST_SIZE:
        raise PoolingError(failure)
    means, (sd_1, shared, own) = best[:2], best[2:]
    sds = np.array([abs(sd_1), np.hypot(shared, own)])
    sds[sds < _LEAST_SD] = 0
    has_pairs = (arms.totals > 0).all(axis=0).any()
    correlation = float(np.sign(sd_1) * shared / sds[1]) if sds.all() and has_pairs else np.nan
    if not abs(correlation) < _GREATEST_CORRELATION:
        return Fit(means, covariance[:2, :2], sds, float(np.sign(correlation)), None, None)

    # A new setting is t distributed, on two degrees of freedom fewer than there are studies (Higgins et al. 2009).
    between = np.outer(sds, sds) * [[1, correlation], [correlation, 1]]
    freedom = max(1, (arms.totals > 0).sum(axis=1).min() - 2)
    shares, draws = _lattice(_FEW_DRAWS)[:2]
    scales = np.sqrt(freedom / special.chdtri(freedom, shares))
    components = _normals(np.outer(means, np.ones_like(scales)), between + covariance[:2, :2], scales)
    new_setting = Mixture(components, np.full_like(scales, 1 / len(scales)), special.ndtri(draws))
    return Fit(means, covariance[:2, :2], sds, correlation, None, new_setting)


def _rough(arms: Arms) -> tuple[Floats, Floats]:
    """Means and SDs to start from."""
    logits, present = arms.logits(), arms.totals > 0
    return logits.mean(axis=1, where=present), np.maximum(0.8 * logits.std(axis=1, where=present), 0.2)


def _models(points: Floats) -> Normals:
    sd_1, sd_2 = np.exp(points[2:4])
    return Normals(points[0], points[1], sd_1, sd_2 * np.tanh(points[4]), sd_2 / np.cosh(points[4]))


def _normals(means: Floats, covariance: Floats, scales: Floats) -> Normals:
    (sd_1, _), (shared, own) = np.linalg.cholesky(covariance)
    return Normals(means[0], means[1], sd_1 * scales, shared * scales, own * scales)


def _log_posterior(arms: Arms, points: Floats, tolerance: float) -> Floats:
    means = (special.log_expit(points[:2]) + special.log_expit(-points[:2])).sum(axis=0) / 2
    sds = -(((points[2:4] - _TYPICAL_LOG_SD) / _LOG_SD_SPREAD) ** 2).sum(axis=0) / 2
    correlation = 2 * special.log_expit(2 * points[4]) + 3 * special.log_expit(-2 * points[4])
    return means + sds + correlation + log_likelihoods(arms, _models(points), quadrature=True, tolerance=tolerance)


def _effective_share(weights: Floats) -> float:
    return float(1 / (weights @ weights) / len(weights))


def _lattice(size: int) -> Floats:
    """Evenly spread points in the unit cube, a row for each dimension. Each is shifted to break the symmetry."""
    steps = np.array([[pow(_MULTIPLIERS[size], power, size)] for power in range(6)])
    shifts = np.round(size * (np.sqrt([[2], [3], [5], [7], [11], [13]]) % 1))
    return ((steps * np.arange(size) + shifts) % size + 0.5) / size


@cache
def _proposal(size: int) -> tuple[Floats, Floats, Floats]:
    """Points of five independent t distributions, the log density there, and a spare standard normal for each."""
    cube = _lattice(size)
    offsets = special.stdtrit(_FREEDOM, cube[:5])
    return offsets, -((_FREEDOM + 1) / 2 * np.log1p(offsets**2 / _FREEDOM)).sum(axis=0), special.ndtri(cube[5])
