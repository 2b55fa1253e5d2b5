"""A second oracle, for what `exact.py` cannot do: plain draws from scipy's distributions at scrambled Sobol points."""

import re

import numpy as np
from scipy import special, stats

from tests.reference import exact

_SCORES = np.linspace(-6.5, 6.5, 8001)


def frozen(value, total, flipped=False):
    """scipy's distribution of that input, or of 1 less it."""
    if total is not None:
        family, first, second = "beta", *exact.posterior(value, total)
    else:
        family, *numbers = re.fullmatch(r"(\w+)\((.*),(.*)\)", value).groups()
        first, second = map(float, numbers)
    if family == "normal":
        mean = 1 - first if flipped else first
        return stats.truncnorm(-mean / second, (1 - mean) / second, mean, second)
    if family == "uniform":
        return stats.uniform(1 - second if flipped else first, second - first)
    # scipy 1.17 inverts a beta wrongly where a shape is exactly 1000.
    return stats.beta(*np.array([second, first] if flipped else [first, second]) + 1e-9)


def draws(pairs, log2_size):
    """A row of draws for each (value, total), as the formulas take them."""
    scores = special.ndtri(stats.qmc.Sobol(len(pairs), seed=1, bits=50).random_base2(log2_size)).T
    rows = []
    for (value, total), score in zip(pairs, scores, strict=True):
        if total is None and not isinstance(value, str):
            rows.append(np.full(len(score), value))
        else:
            table = np.clip(frozen(value, total).ppf(special.ndtr(_SCORES)), 1e-300, 1 - 1e-16)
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


def summary(values, level=0.95):
    return values.mean(), *np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
