"""The bivariate model's likelihood (Chu and Cole 2006), at many values of its parameters at once.

Each study's logit sensitivity and logit specificity are jointly normal, and its counts binomial. A study's own pair
is integrated out around its most likely value: by Laplace's approximation, or by 3 x 3 adaptive Gauss-Hermite nodes.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from posttest.core.distributions import Floats

_MOST_STEPS = 200
# A Newton step this short, in logits, always raises a binomial likelihood.
_SAFE_STEP = 1.5
_NODES = ((-np.sqrt(3), 1 / 6), (0.0, 2 / 3), (np.sqrt(3), 1 / 6))
# Studies times parameter values in one pass: few enough to stay in the processor's cache.
_BLOCK = 6000


class Arms(NamedTuple):
    """Counts shaped (2, studies): people with the condition, then people without. A missing arm is 0 of 0."""

    correct: Floats
    totals: Floats

    def logits(self) -> Floats:
        """Rough observed values, to start searches from."""
        return special.logit((self.correct + 0.5) / (self.totals + 1))


class Normals(NamedTuple):
    """Bivariate normal distributions of (logit sensitivity, logit specificity), each with one entry in every field.

    The pair is (mean_1 + sd_1 * u, mean_2 + shared * u + own * v), for independent standard normals u and v.
    Unlike a correlation, this stays smooth where an SD is 0.
    """

    mean_1: Floats
    mean_2: Floats
    sd_1: Floats
    shared: Floats
    own: Floats


def log_likelihoods(arms: Arms, models: Normals, *, quadrature: bool, tolerance: float) -> Floats:
    """One for each model, up to a constant. `tolerance` is the last Newton step to each study's mode, in logits."""
    size = max(1, _BLOCK // arms.totals.shape[1])
    table = np.array(models)[:, :, None]
    blocks = (Normals(*table[:, start : start + size]) for start in range(0, table.shape[1], size))
    return np.concatenate([_each_study(arms, block, quadrature, tolerance).sum(axis=1) for block in blocks])


def _each_study(arms: Arms, models: Normals, quadrature: bool, tolerance: float) -> Floats:
    correct, totals = arms.correct[:, None], arms.totals[:, None]
    logits, distance = _modes(arms, models, tolerance)
    odds = np.exp(logits)
    chances = odds / (1 + odds)
    information = totals * chances / (1 + odds)
    precision = _precision(information, models)
    binomial = correct * logits - totals * np.log1p(odds)
    laplace = binomial[0] + binomial[1] - (distance + np.log(precision)) / 2
    if not quadrature:
        return laplace

    def beyond_normal(arm: int, shift: Floats) -> Floats:
        """What a parabola at the mode leaves out of that arm's log likelihood."""
        linear = chances[arm] * shift - np.log1p(chances[arm] * np.expm1(shift))
        return totals[arm] * linear + information[arm] * shift**2 / 2

    # The study's pair, given its counts, in the form of `Normals`.
    damping = 1 + information[1] * models.own**2
    scale = np.sqrt(damping / precision)
    sd_1, shared, own = models.sd_1 * scale, models.shared * scale / damping, models.own / np.sqrt(damping)
    correction = np.zeros_like(laplace)
    for u, u_weight in _NODES:
        first, centre = beyond_normal(0, sd_1 * u) if u else 0.0, shared * u
        for v, v_weight in _NODES:
            correction += u_weight * v_weight * (np.exp(first + beyond_normal(1, centre + own * v)) if u or v else 1)
    return laplace + np.log(correction)


def _precision(information: Floats, models: Normals) -> Floats:
    """The determinant of I + covariance x diag(information)."""
    first = information[0] * models.sd_1**2 + 1
    return first + information[1] * (first * models.own**2 + models.shared**2)


def _modes(arms: Arms, models: Normals, tolerance: float) -> tuple[Floats, Floats]:
    """Each study's most likely logits, shaped (2, models, studies), and their squared distance from the means."""
    correct, totals = arms.correct[:, None], arms.totals[:, None]
    means = np.array([models.mean_1, models.mean_2])
    logits = arms.logits()[:, None]
    for number in range(_MOST_STEPS):
        misses = 1 / (1 + np.exp(logits))
        expected = totals - totals * misses
        information = expected * misses
        pull = information * (logits - means) + (correct - expected)
        damping = 1 + information[1] * models.own**2
        u = (models.sd_1 * damping * pull[0] + models.shared * pull[1]) / _precision(information, models)
        second = models.shared * u
        v = models.own * (pull[1] - information[1] * second) / damping
        step = np.array([models.sd_1 * u, second + models.own * v]) + (means - logits)
        lengths = np.abs(step).max(axis=0)
        longest = np.fmax.reduce(lengths, axis=None)
        if number and longest > _SAFE_STEP:
            step *= _SAFE_STEP / np.maximum(lengths, _SAFE_STEP)
        logits = logits + step
        if not longest > tolerance:
            break
    return logits, np.where(lengths > tolerance, np.inf, u**2 + v**2)
