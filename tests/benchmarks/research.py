"""Pooling a review, and the area under the ROC curve of a million scores."""

import time

import numpy as np
from scipy import special

import posttest
from posttest.core import pooling
from tests.benchmarks.harness import Measurement, papers_method

RNG = np.random.default_rng(33)


def times_as_long(job, baseline, repeats=9):
    """The median ratio of processor times, taken in turn."""

    def taken(work):
        start = time.process_time()
        work()
        return time.process_time() - start

    return float(np.median([taken(job) / taken(baseline) for _ in range(repeats)]))


def fresh_review(size):
    """Made up, and as varied as the studies of the Mini-Mental State Examination."""
    totals = np.ceil(RNG.lognormal([4.3, 5.2], 1, (size, 2))).astype(int).T
    logits = RNG.multivariate_normal([1.4, 2.2], [[0.85, -0.6], [-0.6, 1.3]], size).T
    tp, tn = RNG.binomial(totals, special.expit(logits))
    return tp, totals[0] - tp, totals[1] - tn, tn


def whole_table(size, method):
    fit = pooling.pool(*fresh_review(size), method)
    return [fit.interval(name, 0.025, new_setting=scope) for name in pooling.MEASURES for scope in (False, True)]


def measure():
    for size, method, target in ((33, "bayes", 5), (33, "ml", 1), (330, "bayes", 50), (330, "ml", 10)):
        rows = times_as_long(lambda: whole_table(size, method), lambda: papers_method(RNG))  # noqa: B023
        yield Measurement(f"Pooling {size} studies, {method}", rows, "rows of the papers' method", at_most=target)
    ill = RNG.random(1_000_000) < 0.3
    exact = RNG.normal(size=len(ill)) + ill
    for what, scores in {"all different": exact, "to 5 decimals": exact.round(5), "to 2": exact.round(2)}.items():
        sorts = times_as_long(
            lambda: posttest.roc_auc(scores, ill, True, ">="),  # noqa: B023
            lambda: np.sort(scores),  # noqa: B023
        )
        yield Measurement(f"ROC_AUC of 1,000,000 scores, {what}", sorts, "sorts of them", at_most=3)
