"""The probability of a state, given its base rate and the evidence: its log odds are the sum of their logs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from posttest.core import sampling
from posttest.core.cache import Cached
from posttest.core.distributions import Distribution, Floats
from posttest.core.evidence.ratios import Combined, Ratio, Shares, Widened
from posttest.core.evidence.terms import log_terms, shares_to_terms
from posttest.core.logits import logit_tables
from posttest.core.summaries import Chances, Summary, in_rows, limit_scores, median_and_limit_scores


class Patient(NamedTuple):
    base: Distribution
    ratio: Ratio


@Cached
@in_rows(Summary)
def summaries(patients: Sequence[Patient], tails: Floats) -> Floats:
    """For each (patient, tail): the probability's mean, SD and limits."""
    return sampling.probabilities(_terms(patients), limit_scores(tails)).T


@Cached
@in_rows(Summary)
def medians(patients: Sequence[Patient], tails: Floats) -> Sequence[Floats]:
    """For each (patient, tail): the probability's median, no SD, and its limits."""
    median, lower, upper = special.expit(sampling.quantiles(_terms(patients), median_and_limit_scores(tails))).T
    return median, np.nan * tails, lower, upper


@Cached
@in_rows(Chances)
def chances(patients: Sequence[Patient], thresholds: Floats) -> Floats:
    """For each (patient, threshold): the chances that the probability is below it, and above."""
    return sampling.chances(_terms(patients), special.logit(thresholds)).T


def _terms(patients: Sequence[Patient]) -> sampling.Terms:
    each = [part for base, ratio in patients if type(ratio) is Shares for part in (base, ratio[0], ratio[1])]
    if len(each) == 3 * len(patients):
        # One test a row is most of all our work, and can be tabulated at one go.
        tables = logit_tables(each).reshape(len(patients), 3, -1)
        shares_to_terms(tables[:, 1:])
        return tables
    if any(isinstance(ratio, Combined | Widened) for _, ratio in patients):
        return _folded(patients)
    return _all_terms(patients)


def _all_terms(patients: Sequence[Patient]) -> sampling.Terms:
    bases, ratios = zip(*patients, strict=True)
    before, evidence = logit_tables(bases)[:, None], log_terms(ratios)
    if isinstance(evidence, np.ndarray):
        return np.concatenate([before, evidence], axis=1)
    return [np.concatenate(pair) for pair in zip(before, evidence, strict=True)]


# Folding is the dearest step, and a report asks several things about each patient. This holds about 12 MB.
_folded: Cached[Patient, Floats] = Cached(lambda patients: sampling.folded(_all_terms(patients)), capacity=4000)
