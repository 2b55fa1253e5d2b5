"""Pooling studies of one test by the bivariate model that Cochrane reviews use (Reitsma 2005; Chu and Cole 2006)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.pooling import fits
from posttest.core.pooling.likelihood import Arms
from posttest.core.pooling.mixtures import Mixture
from posttest.core.pooling.peak import PoolingError

__all__ = ["MEASURES", "MOST_STUDIES", "Parameters", "Pooled", "PooledInterval", "PoolingError", "pool"]

MOST_STUDIES = 500
MEASURES = ("sensitivity", "specificity", "lr_pos", "lr_neg", "odds_ratio")
# The measures that follow from a weighted sum of the two logits.
_SUMS = {"sensitivity": (1.0, 0.0), "specificity": (0.0, 1.0), "odds_ratio": (1.0, 1.0)}


class PooledInterval(NamedTuple):
    estimate: float
    lower: float
    upper: float


class Parameters(NamedTuple):
    """On the logit scale. RevMan asks for the first five to draw the summary, and for the rest to draw its regions."""

    logit_sensitivity: float
    logit_specificity: float
    variance_sensitivity: float
    variance_specificity: float
    covariance: float
    se_sensitivity: float
    se_specificity: float
    covariance_of_means: float


@dataclass(frozen=True, eq=False)
class Pooled:
    _fit: fits.Fit
    studies: int
    n_with: float
    n_without: float

    @property
    def on_boundary(self) -> bool:
        """Maximum likelihood put an SD at 0 or the correlation at 1 or -1, so it says nothing of a new setting."""
        return self._fit.new_setting is None

    @property
    def sd_sensitivity(self) -> float:
        """Between studies, on the logit scale."""
        return float(self._fit.sds[0])

    @property
    def sd_specificity(self) -> float:
        return float(self._fit.sds[1])

    @property
    def correlation(self) -> float:
        """Of the two logits. NaN where maximum likelihood cannot tell, as when an SD is 0."""
        return self._fit.correlation

    @property
    def parameters(self) -> Parameters:
        fit = self._fit
        covariance = np.nan_to_num(fit.correlation) * fit.sds.prod()
        errors = np.sqrt(fit.mean_covariance.diagonal())
        return Parameters(*map(float, (*fit.means, *fit.sds**2, covariance, *errors, fit.mean_covariance[0, 1])))

    def interval(self, measure: str, tail: float, *, new_setting: bool = False) -> PooledInterval:
        """The median, and the limits that leave `tail` on each side. NaN for a new setting on the boundary."""
        values = self._quantiles(measure, new_setting, special.ndtri([0.5, tail, 1 - tail]))
        with np.errstate(over="ignore"):
            return PooledInterval(*(special.expit(values) if measure in MEASURES[:2] else np.exp(values)).tolist())

    def log_ratios(self, scores: Floats, *, positive: bool, new_setting: bool) -> Floats:
        """Quantiles of a result's log likelihood ratio, at these normal scores."""
        return self._quantiles("lr_pos" if positive else "lr_neg", new_setting, scores)

    def region(self, level: float, *, new_setting: bool) -> Floats | None:
        """Sensitivities and specificities around the ellipse, on the logit scale, that holds that share of pairs."""
        means, covariance, squared_radius = self._fit.means, self._fit.mean_covariance, -2 * np.log1p(-level)
        if (mixture := self._mixture(new_setting)) is not None:
            means, covariance, squared_radius = mixture.ellipse(level)
        elif new_setting:
            return None
        angles = np.linspace(0, 2 * np.pi, 361)
        circle = np.sqrt(squared_radius) * np.array([np.cos(angles), np.sin(angles)])
        return special.expit(means[:, None] + np.linalg.cholesky(covariance) @ circle)

    def _mixture(self, new_setting: bool) -> Mixture | None:
        return self._fit.new_setting if new_setting else self._fit.average

    def _quantiles(self, measure: str, new_setting: bool, scores: Floats) -> Floats:
        """Of the measure's logit if it is a share, or of its log."""
        mixture, means = self._mixture(new_setting), self._fit.means
        if mixture is not None:
            if measure in _SUMS:
                return mixture.sums(*_SUMS[measure], scores)
            return mixture.log_ratios(measure == "lr_pos", scores)
        if new_setting:
            return np.nan * scores
        if measure in _SUMS:
            gradient = np.array(_SUMS[measure])
            estimate = gradient @ means
        else:
            sign = 1 if measure == "lr_pos" else -1
            logits = sign * means * [1, -1]
            estimate, gradient = special.log_expit(logits) @ [1, -1], sign * special.expit(-logits)
        return estimate + np.sqrt(gradient @ self._fit.mean_covariance @ gradient) * scores


def pool(
    tp: ArrayLike, fn: ArrayLike, fp: ArrayLike, tn: ArrayLike, method: Literal["bayes", "ml"] = "bayes"
) -> Pooled:
    """A study is one entry of each. An arm that it lacks is two zeros, or two NaNs; with neither it is skipped."""
    counts = np.nan_to_num(np.array([tp, fn, fp, tn], dtype=float).reshape(4, -1)).T
    return _pooled(tuple(sorted(map(tuple, counts[counts.any(axis=1)].tolist()))), method)


@lru_cache(maxsize=64)
def _pooled(studies: tuple[tuple[float, ...], ...], method: str) -> Pooled:
    if len(studies) < 2:
        raise PoolingError("Pooling needs at least 2 studies. To use one study on other patients, see LR_ELSEWHERE.")
    if len(studies) > MOST_STUDIES:
        raise PoolingError(f"There are {len(studies):,} studies, and at most {MOST_STUDIES} can be pooled.")
    tp, fn, fp, tn = np.array(studies).T
    arms = Arms(np.array([tp, tn]), np.array([tp + fn, fp + tn]))
    for people, totals in zip(("with", "without"), arms.totals, strict=True):
        if np.count_nonzero(totals) < 2:
            raise PoolingError(f"Pooling needs at least 2 studies that have people {people} the condition: add more.")
    # Far-out trial values overflow. They get no weight, and a search steps back from them.
    with np.errstate(all="ignore"):
        fit = fits.maximum_likelihood(arms) if method == "ml" else fits.posterior(arms)
    return Pooled(fit, len(studies), *arms.totals.sum(axis=1).tolist())
