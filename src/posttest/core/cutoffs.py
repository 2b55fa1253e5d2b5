"""The 2x2 table at each cut-off of a score."""

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats

# Scores this close, relative to their size, are equal: 4.1 - 1.1 is 3.
TIE = 1e-12


def _edges(cutoffs: Floats, high_is_positive: bool) -> Floats:
    """A score equal to the cut-off is positive, so the edge lies just to the negative side of it."""
    return cutoffs + (-TIE if high_is_positive else TIE) * np.abs(cutoffs)


def positive_at(scores: Floats, cutoff: Floats, *, high_is_positive: bool) -> NDArray[np.bool_]:
    edge = _edges(cutoff, high_is_positive)
    return scores >= edge if high_is_positive else scores <= edge


class Cohort:
    """The scores of patients with and without the condition, sorted once."""

    def __init__(self, scores: Floats, has_condition: NDArray[np.bool_]) -> None:
        self.order = scores.argsort()
        self.scores = scores[self.order]
        self._cases_before = np.concatenate([[0.0], has_condition[self.order].cumsum()])
        self.n_with = float(self._cases_before[-1])
        self.n_without = len(scores) - self.n_with

    def distinct_scores(self) -> Floats:
        return self.scores[np.diff(self.scores, prepend=-np.inf) > TIE * np.abs(self.scores)]

    def correct(self, cutoffs: Floats, *, high_is_positive: bool) -> tuple[Floats, Floats]:
        """True positives and true negatives."""
        below = self.scores.searchsorted(_edges(cutoffs, high_is_positive), "left" if high_is_positive else "right")
        cases = self._cases_before[below]
        others = below - cases
        return (self.n_with - cases, others) if high_is_positive else (cases, self.n_without - others)
