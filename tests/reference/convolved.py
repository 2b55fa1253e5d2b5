"""A third oracle, for any evidence: sums of independent terms, convolved from scipy's quantiles on a very fine grid.

A term is its quantiles at SCORES. A sum is a list of terms.
"""

import numpy as np
from scipy import special

from tests.reference import sampled

SCORES = np.linspace(-7.5, 7.5, 6001)


def _share(value, total):
    """p and 1 - p at SCORES, each from its own tail."""
    if total is None and not isinstance(value, str):
        return np.full((2, len(SCORES)), [[value], [1 - value]])
    return np.maximum(sampled.frozen(value, total).ppf(special.ndtr(SCORES)), 1e-99), np.maximum(
        sampled.frozen(value, total, flipped=True).ppf(special.ndtr(-SCORES)), 1e-99
    )


def odds(base):
    share, rest = _share(*base)
    return [np.log(share / rest)]


def result(positive, sensitivity, specificity):
    (hit, miss), (reject, alarm) = _share(*sensitivity), _share(*specificity)
    return [np.log(hit), -np.log(alarm)] if positive else [np.log(miss)[::-1], -np.log(reject)[::-1]]


def published(estimate, lower, upper):
    return [
        np.log(estimate) + np.where(SCORES < 0, np.log(estimate / lower), np.log(upper / estimate)) * SCORES / 1.959964
    ]


def elsewhere(terms, source):
    median = Sum(terms).quantile(0.5)
    root = np.sign(median) * np.sqrt(abs(median)) + {"study": 0.4, "review": 0.28}[source] * SCORES
    return [*terms, root * abs(root) - median]


def combined(ratios, overlap, groups=None):
    weights = sampled.weights([Sum(terms, 16).quantile(0.5) for terms in ratios], overlap, groups)
    return [weight * term for weight, terms in zip(weights, ratios, strict=True) for term in terms]


class Sum:
    def __init__(self, terms, log2_bins=19):
        bins, middle = 2**log2_bins, len(SCORES) // 2
        centre = sum(term[middle] for term in terms)
        terms = [term - term[middle] for term in terms if term[-1] > term[0]]
        reaches = np.array([max(-term[0], term[-1]) for term in terms] or [1e-12])
        width = 2.1 * min(reaches.sum(), 2 * np.linalg.norm(reaches)) / bins
        edges = (np.arange(bins + 1) - (bins + 1) / 2) * width
        spectrum = np.ones(bins // 2 + 1, complex)
        for term in terms:
            masses = np.diff(special.ndtr(np.interp(edges, term, SCORES, -40, 40)))
            spectrum *= np.fft.rfft(np.fft.ifftshift(masses))
        self.masses = np.fft.fftshift(np.fft.irfft(spectrum))
        self.edges, self.below = centre + edges, np.maximum.accumulate(np.concatenate([[0], self.masses.cumsum()]))

    def quantile(self, chance):
        return np.interp(chance, self.below, self.edges)

    def summary(self, level=0.95):
        """Of the probability whose log odds this is: the mean and limits."""
        mean = (self.masses * special.expit((self.edges[1:] + self.edges[:-1]) / 2)).sum()
        return mean, *special.expit(self.quantile([(1 - level) / 2, (1 + level) / 2]))
