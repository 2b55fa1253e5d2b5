"""A second oracle, for what `exact.py` cannot do: plain draws from scipy's distributions at scrambled Sobol points."""

import re

import numpy as np
from scipy import special, stats

from tests.reference import exact

_SCORES = np.linspace(-6.5, 6.5, 8001)


def _frozen(value, total):
    if total is not None:
        return stats.beta(*exact.posterior(value, total))
    family, first, second = re.fullmatch(r"(\w+)\((.*),(.*)\)", value).groups()
    first, second = float(first), float(second)
    if family == "normal":
        return stats.truncnorm(-first / second, (1 - first) / second, first, second)
    return stats.beta(first, second) if family == "beta" else stats.uniform(first, second - first)


def draws(pairs, log2_size):
    """A row of draws for each (value, total), as the formulas take them."""
    scores = special.ndtri(stats.qmc.Sobol(len(pairs), seed=1, bits=50).random_base2(log2_size)).T
    rows = []
    for (value, total), score in zip(pairs, scores, strict=True):
        if total is None and not isinstance(value, str):
            rows.append(np.full(len(score), value))
        else:
            table = np.clip(_frozen(value, total).ppf(special.ndtr(_SCORES)), 1e-300, 1 - 1e-16)
            rows.append(np.interp(score, _SCORES, table))
    return np.array(rows)


def weights(medians, overlap, groups=None):
    """The overlap rule: in each group, the strongest log ratio each way counts in full."""
    medians, groups = np.array(medians), np.array(groups or [0] * len(medians))
    found = np.full(len(medians), 1.0 - overlap)
    for group in set(groups.tolist()):
        for signed in (medians, -medians):
            strengths = np.where(groups == group, signed, 0)
            if strengths.max() > 0:
                found[strengths.argmax()] = 1
    return found


def log_ratios(positive, sensitivities, specificities):
    """From draws of each test's accuracy."""
    hits, rejects, positive = np.array(sensitivities), np.array(specificities), np.array(positive)[:, None]
    return np.log(np.where(positive, hits / (1 - rejects), (1 - hits) / rejects))


def present(positive, sensitivities, specificities, base, overlap=0.0, groups=None, log2_size=20):
    """Draws of the probability of the condition after those results."""
    prior, *rest = draws([base, *sensitivities, *specificities], log2_size)
    logs = log_ratios(positive, rest[: len(positive)], rest[len(positive) :])
    return special.expit(special.logit(prior) + weights(np.median(logs, axis=1), overlap, groups) @ logs)


def summary(values, level=0.95):
    return values.mean(), *np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
