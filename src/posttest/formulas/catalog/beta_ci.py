"""BETA_CI: one probability with its interval."""

from posttest.core import proportions
from posttest.core.distributions import from_counts
from posttest.formulas import intervals
from posttest.formulas.declaration import RowFormula
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import PROPORTION_METHOD, options
from posttest.formulas.probabilities import Pair, Stated
from posttest.wording.intervals import OBSERVED

_PROPORTION = Pair.of("successes", "How many had the outcome.", "total", "Out of how many.", last=True)
_OUTPUTS = intervals.outputs(intervals.OF_DISTRIBUTION)


class Proportion:
    """Prepares the interval of one proportion, by any method."""

    def __init__(self, subject: str) -> None:
        self._credible = Quantity(subject, proportions.summaries)
        self._classical = {
            "exact": Quantity(subject, proportions.clopper_pearson, OBSERVED, "exact confidence"),
            "wilson": Quantity(subject, proportions.wilson, OBSERVED, "Wilson confidence"),
        }

    def of_counts(self, successes: float, total: float, level: float, sides: str, method: str) -> Interval:
        """For counts that are known to be sound."""
        if method in self._classical:
            return Interval(self._classical[method], (successes, total), level, sides)
        return Interval(self._credible, from_counts(successes, total, method), level, sides)

    def of_pair(self, successes: Stated, total: float | None, level: float, sides: str, method: str) -> Interval:
        distribution = _PROPORTION.distribution(successes, total, "crawford" if method in self._classical else method)
        if method in self._classical and total is not None and isinstance(successes, float):
            return self.of_counts(min(successes, total), total, level, sides, method)
        return Interval(self._credible, distribution, level, sides)


FORMULAS = [
    RowFormula(
        "BETA_CI",
        "One probability, such as a sensitivity or a base rate, with its credible interval.",
        "=BETA_CI(35,50)",
        (*_PROPORTION, *options(_OUTPUTS, PROPORTION_METHOD)),
        _OUTPUTS,
        Proportion("Probability").of_pair,
        intervals.columns,
    )
]
