"""A log ratio as a sum of independent terms, which is what the sampler takes; and so its quantiles."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from posttest.core import sampling
from posttest.core.batches import alike_rows
from posttest.core.cache import Cached
from posttest.core.distributions import Floats
from posttest.core.evidence import overlap, stored
from posttest.core.evidence.overlap import Strength
from posttest.core.evidence.ratios import Combined, Ratio, Shares, SplitNormal, Tabulated, Widened
from posttest.core.logits import logit_tables, to_logs
from posttest.core.sampling import SCORES, Terms
from posttest.core.summaries import Summary, in_rows, median_and_limit_scores

_MIDDLE = len(SCORES) // 2
_BELOW, _ABOVE = np.minimum(SCORES, 0), np.maximum(SCORES, 0)


@Cached
@in_rows(Summary)
def summaries(ratios: Sequence[Ratio], tails: Floats) -> Sequence[Floats]:
    """For each (ratio, tail): its median, no SD (it can be infinite), and its limits."""
    with np.errstate(over="ignore"):
        median, lower, upper = np.exp(log_quantiles(ratios, median_and_limit_scores(tails))).T
    return median, np.nan * tails, lower, upper


def log_quantiles(ratios: Sequence[Ratio], scores: Floats) -> Floats:
    """At the normal scores (ratios, n)."""
    return sampling.quantiles(log_terms(ratios), scores)


def log_terms(ratios: Sequence[Ratio]) -> Terms:
    groups = alike_rows(map(type, ratios))
    if len(groups) == 1:
        return _TERMS[type(ratios[0])](ratios)
    found: dict[int, Floats] = {}
    for alike in groups:
        found.update(zip(alike, log_terms([ratios[row] for row in alike]), strict=True))
    return [found[row] for row in range(len(ratios))]


def shares_to_terms(logits: Floats) -> None:
    """In place, for tables (ratios, 2, SCORES). The divisor's term is reversed, so that it too rises with its score."""
    logs = to_logs(logits)
    logits[:, 0] = logs[:, 0]
    np.negative(logs[:, 1, ::-1], out=logits[:, 1])


def _of_shares(ratios: Sequence[Shares]) -> Terms:
    tables = logit_tables([share for ratio in ratios for share in (ratio.with_condition, ratio.without)])
    tables = tables.reshape(len(ratios), 2, -1)
    shares_to_terms(tables)
    return tables


def _of_split_normals(ratios: Sequence[SplitNormal]) -> Terms:
    median, below, above = np.array([ratio[:3] for ratio in ratios]).T[:, :, None, None]
    return median + below * _BELOW + above * _ABOVE


def _of_tabulated(ratios: Sequence[Tabulated]) -> Terms:
    return stored.tables([ratio.packed for ratio in ratios])[:, None]


def _of_widened(ratios: Sequence[Widened]) -> list[Floats]:
    """Strong ratios vary more than weak ones, and a good test seldom turns useless: hence the signed square root."""
    measured = log_terms([each.ratio for each in ratios])
    median = sampling.quantiles(measured, np.zeros((len(ratios), 1)))
    root = np.sign(median) * np.sqrt(np.abs(median)) + np.array([[each.variation] for each in ratios]) * SCORES
    return [np.concatenate(pair) for pair in zip(measured, (root * np.abs(root) - median)[:, None], strict=True)]


def _of_combined(ratios: Sequence[Combined]) -> list[Floats]:
    # The steps of a series share their results: each is tabulated once.
    results = list(dict.fromkeys(result for ratio in ratios for group in ratio.groups for result in group))
    terms = log_terms(results)
    scores = median_and_limit_scores(np.full(len(results), 0.025))
    strengths = [
        Strength(upper - lower, upper, median) for median, lower, upper in sampling.quantiles(terms, scores).tolist()
    ]
    found = dict(zip(results, zip(terms, strengths, strict=True), strict=True))
    return [_weighted([[found[result] for result in group] for group in each.groups], each.overlap) for each in ratios]


def _weighted(groups: list[list[tuple[Floats, Strength]]], shared: float) -> Floats:
    tables: list[Floats] = []
    weights: list[float] = []
    for group in groups:
        terms, strengths = zip(*group, strict=True)
        tables += terms
        weights += overlap.weights(strengths, shared)
    weighted = np.concatenate(tables) * np.array(weights).repeat(list(map(len, tables)))[:, None]
    # In an order of their own, so that not even the last digit depends on the order of the results.
    return weighted[np.lexsort([weighted[:, 0], weighted[:, _MIDDLE], weighted[:, -1]])]


_TERMS: dict[type, Callable[[Any], Terms]] = {
    Shares: _of_shares,
    SplitNormal: _of_split_normals,
    Tabulated: _of_tabulated,
    # These need the sampler themselves, and stay the same while a base rate is changed.
    Widened: Cached(_of_widened, capacity=256),
    Combined: Cached(_of_combined, capacity=256),
}
