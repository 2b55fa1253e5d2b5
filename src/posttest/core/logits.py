"""Each probability's log odds, tabulated against its normal score: what the sampler draws from.

A draw is then a look-up in a table, where inverting a beta's CDF would cost a microsecond.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev
from scipy import special

from posttest.core.distributions import Beta, Distribution, Floats, by_family
from posttest.core.sampling import REACH, SCORES

# All betas with 1/a + 1/b up to this (every posterior from counts) share one fitted surface.
_WIDEST_FITTED = 4.0
# These three keep the surface within a millionth of the log odds' SD, in the body of every such beta.
_DEGREES = np.arange(18.0)
_SCORE_NODES = 44
_CURVES = 24


def logit_tables(distributions: Sequence[Distribution]) -> Floats:
    """For each distribution, a row of its log odds at SCORES."""
    return by_family(_tables, distributions)


def to_logs(logits: Floats) -> Floats:
    """log(p). numpy's logaddexp does the same several times slower."""
    return -np.log1p(np.exp(-logits))


def _tables(batch: Distribution) -> Floats:
    if not isinstance(batch, Beta):
        return _exact(type(batch)(batch[0][:, None], batch[1][:, None]), SCORES)
    variance = 1 / batch.a + 1 / batch.b
    if np.maximum.reduce(variance) <= _WIDEST_FITTED:
        return _fitted(batch, np.sqrt(variance))
    tables = _fitted(batch, np.sqrt(np.minimum(variance, _WIDEST_FITTED)))
    wide = variance > _WIDEST_FITTED
    tables[wide] = _exact(Beta(batch.a[wide, None], batch.b[wide, None]), SCORES)
    return tables


def _exact(batch: Distribution, scores: Floats) -> Floats:
    """Finds p and 1 - p each from its own tail, so that both keep their digits. Scores are symmetric about 0."""
    chance = special.ndtr(scores)
    value, complement = batch.quantile(chance), batch.flipped().quantile(chance)[..., ::-1]
    return np.log(np.maximum(value, 1e-99) / np.maximum(complement, 1e-99))


def _fitted(batch: Beta, spread: Floats) -> Floats:
    """(log odds - log(a/b)) / spread is a smooth function of the score, the spread and a / (a + b)."""
    by_shape, by_score = _surface()
    odds = batch.a / batch.b
    along_spread, along_mean = np.cos(np.arccos([spread - 1, (odds - 1) / (odds + 1)])[..., None, None] * _DEGREES)
    # A product for each row, rather than one for all: the same digits alone as in a range, and no BLAS threads.
    curves = along_mean @ (along_spread @ by_shape).reshape(len(odds), len(_DEGREES), _CURVES)
    tables = (curves @ by_score)[:, 0]
    tables *= spread[:, None]
    tables += np.log(odds)[:, None]
    return tables


@cache
def _surface() -> tuple[Floats, Floats]:
    """Every table is a mix of a few curves: the mix's Chebyshev coefficients over the two shapes, and the curves."""
    size = len(_DEGREES)
    nodes, score_nodes = chebyshev.chebpts1(size), chebyshev.chebpts1(_SCORE_NODES)
    spread, mean = (nodes + 1)[:, None, None], ((nodes[: size // 2] + 1) / 2)[None, :, None]
    a, b = 1 / (spread**2 * (1 - mean)), 1 / (spread**2 * mean)
    half = (_exact(Beta(a, b), score_nodes * REACH) - np.log(a / b)) / spread
    values = np.concatenate([half, -half[:, ::-1, ::-1]], axis=1)
    curves = np.linalg.svd(values.reshape(-1, _SCORE_NODES), full_matrices=False).Vh[:_CURVES]
    fit = np.linalg.inv(chebyshev.chebvander(nodes, size - 1))
    by_shape = np.einsum("is,sjz->ijz", fit, fit @ values @ curves.T).reshape(size, -1)
    score_fit = np.linalg.inv(chebyshev.chebvander(score_nodes, _SCORE_NODES - 1))
    return by_shape, curves @ (chebyshev.chebvander(SCORES / REACH, _SCORE_NODES - 1) @ score_fit).T
