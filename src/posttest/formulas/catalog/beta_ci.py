"""BETA_CI: one probability with its interval."""

from collections.abc import Callable

from posttest.core import proportions
from posttest.formulas import intervals
from posttest.formulas.declaration import RowFormula
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import PROPORTION_METHOD, options
from posttest.formulas.probabilities import Pair, Stated
from posttest.wording.intervals import OBSERVED

_PROPORTION = Pair.of("successes", "How many had the outcome.", "total", "Out of how many.", last=True)
_OUTPUTS = intervals.outputs(intervals.OF_DISTRIBUTION)


def proportion(subject: str) -> Callable[[Stated, float | None, float, str, str], Interval]:
    """Prepares the interval of one proportion, by any method."""
    credible = Quantity(subject, proportions.summaries)
    classical = {
        "exact": Quantity(subject, proportions.clopper_pearson, OBSERVED, "exact confidence"),
        "wilson": Quantity(subject, proportions.wilson, OBSERVED, "Wilson confidence"),
    }

    def prepare(successes: Stated, total: float | None, level: float, sides: str, method: str) -> Interval:
        distribution = _PROPORTION.distribution(successes, total, "crawford" if method in classical else method)
        if total is not None and method in classical:
            return Interval(classical[method], (successes, total), level, sides)
        return Interval(credible, distribution, level, sides)

    return prepare


FORMULAS = [
    RowFormula(
        "BETA_CI",
        "One probability, such as a sensitivity or a base rate, with its credible interval.",
        "=BETA_CI(35,50)",
        (*_PROPORTION, *options(_OUTPUTS, PROPORTION_METHOD)),
        _OUTPUTS,
        proportion("Probability"),
        intervals.columns,
    )
]
