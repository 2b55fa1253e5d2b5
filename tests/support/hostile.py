"""Hostile evidence of every form, given to both the product and the convolving oracle."""

from typing import NamedTuple

import numpy as np
from scipy import special

import posttest
from tests.reference import convolved
from tests.reference.hard_rows import LEVELS, hostile_counts

CHANCES = np.array([1e-4, 0.001, 0.025, 0.2, 0.5, 0.8, 0.975, 0.999, 1 - 1e-4])


class Errors(NamedTuple):
    """The largest error, and the largest in the log odds within 0.01 of 0 or 1, as far out as the oracles are good."""

    absolute: float
    in_odds: float

    @classmethod
    def of(cls, found, true):
        found, true = np.asarray(found), np.asarray(true)
        edge = np.minimum(true, 1 - true)
        near = (edge < 0.01) & (edge > 1e-6)
        return cls(
            np.abs(found - true).max(), np.abs(special.logit(found[near]) - special.logit(true[near])).max(initial=0)
        )


def any_form(rng, low=0.0):
    centre, width = rng.uniform(low, 1), np.exp(rng.uniform(np.log(0.002), np.log(0.4)))
    total = float(np.ceil(np.exp(rng.uniform(np.log(5), np.log(3000)))))
    return [
        (float(rng.binomial(total, centre)), total),
        (float(rng.binomial(total, centre)), total),
        hostile_counts(rng),
        (centre, None),
        (f"normal({centre:.4f}, {width:.4f})", None),
        (f"uniform({max(0, centre - width):.4f}, {min(1, centre + width):.4f})", None),
    ][rng.integers(6)]


def any_ratio(rng):
    """A ratio's text, and its terms."""
    if rng.random() < 0.5:
        positive, sensitivity, specificity = rng.random() < 0.5, any_form(rng, 0.5), any_form(rng, 0.5)
        text = (posttest.lr_pos if positive else posttest.lr_neg)(*sensitivity, *specificity, output="distribution")[0]
        terms = convolved.result(positive, sensitivity, specificity)
    else:
        estimate, (below, above) = np.exp(rng.normal(0, 2)), np.exp(rng.uniform(-3, 1) + rng.normal(0, 0.4, 2))
        figures = estimate, estimate / np.exp(below), estimate * np.exp(above)
        text, terms = posttest.lr_from_ci(*figures)[0], convolved.published(*figures)
    if rng.random() < 0.4:
        source = rng.choice(["study", "review"])
        return posttest.lr_elsewhere(text, source)[0], convolved.elsewhere(terms, source)
    return text, terms


def _compared(true, level, summary, above):
    """Errors of the mean and limits, and of the chances of passing thresholds that a cell can tell apart."""
    thresholds = special.expit(true.quantile(CHANCES))
    usable = (thresholds > 1e-9) & (thresholds < 1 - 1e-9) & (np.ptp(true.quantile([0.1, 0.9])) > 1e-6)
    if not usable.any():
        return Errors.of(summary, true.summary(level)), Errors(0, 0)
    return Errors.of(summary, true.summary(level)), Errors.of(above(thresholds[usable]).estimate, 1 - CHANCES[usable])


def _how_related(rng, size):
    return float(rng.choice([0, 0.3, 0.5, 0.95])), rng.choice(["a", "b", "c"][: rng.integers(1, 4)], size).tolist()


def series_errors(rng, size):
    positives, (overlap, groups) = (rng.random(size) < 0.5).tolist(), _how_related(rng, size)
    tests, base, level = (
        [(any_form(rng, 0.5), any_form(rng, 0.5)) for _ in range(size)],
        any_form(rng),
        rng.choice(LEVELS),
    )
    ratios = [convolved.result(positive, *test) for positive, test in zip(positives, tests, strict=True)]
    true = convolved.Sum(convolved.odds(base) + convolved.combined(ratios, overlap, groups))
    columns = zip(*(sensitivity + specificity for sensitivity, specificity in tests), strict=True)
    arguments = ["pos" if each else "neg" for each in positives], overlap or "independent", *columns, *base
    summary = np.array(posttest.ptp_series(*arguments, level, groups=groups))[:, -1]
    return _compared(true, level, summary, lambda at: posttest.ptp_series_above(at, *arguments, groups=groups))


def ratio_errors(rng, size):
    (texts, ratios), (overlap, groups) = (
        zip(*(any_ratio(rng) for _ in range(size)), strict=True),
        _how_related(rng, size),
    )
    base, level = any_form(rng), rng.choice(LEVELS)
    text = posttest.lr_combine(texts, overlap or "independent", groups).distribution if size > 1 else texts[0]
    true = convolved.Sum(convolved.odds(base) + convolved.combined(ratios, overlap, groups))
    summary = posttest.ptp_lr(text, *base, level, output="mean,lower,upper")
    return _compared(true, level, summary, lambda at: posttest.ptp_lr_above(at, text, *base))
