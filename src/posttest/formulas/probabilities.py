"""An uncertain probability as a pair of arguments: counts, a distribution's text, or a known value."""

import math
import re
from typing import NamedTuple

from posttest.core.distributions import (
    LARGEST_COUNT,
    SMALLEST_SHAPE,
    Beta,
    Distribution,
    Known,
    Normal,
    Uniform,
    from_counts,
)
from posttest.formulas.cells import NUMBER, Percent, from_digits, shown
from posttest.formulas.declaration import Argument, Kind
from posttest.formulas.errors import NUM, VALUE, Problem
from posttest.formulas.kinds import Half, count, is_half, more_than_total, number, whole_if_nearly

# The first of a pair: a count or a known value, or else a distribution.
Stated = float | Distribution

_FAMILIES: dict[str, type[Distribution]] = {"beta": Beta, "normal": Normal, "uniform": Uniform}
_DISTRIBUTION = re.compile(rf"(beta|normal|uniform)\s*\(\s*({NUMBER})\s*,\s*({NUMBER})\s*\)")
_EXPECTED = 'a count, a probability such as 10%, or a distribution such as "beta(3, 39)"'
# Next to 1, nothing finer can be told apart.
_FINEST = 1e-15


def describe(distribution: Distribution) -> str:
    """The text that reads back as this distribution, to 6 digits."""
    first, second, family = distribution
    return repr(first) if isinstance(distribution, Known) else f"{family}({first:.6g}, {second:.6g})"


def _distribution(text: str) -> Distribution:
    match = _DISTRIBUTION.fullmatch(text)
    if not match:
        raise Problem(VALUE, 'write two numbers with decimal points and one comma between them: "beta(3.02, 39.4)".')
    family, first, second = _FAMILIES[match[1]], from_digits(match[2]), from_digits(match[3])
    if family is Beta and ("%" in text or min(first, second) < SMALLEST_SHAPE or max(first, second) > LARGEST_COUNT):
        raise Problem(NUM, f"a beta's two shapes are plain numbers from {SMALLEST_SHAPE} to 1,000,000,000.")
    if family is Normal and not (0 <= first <= 1 and _FINEST <= second <= 1):
        raise Problem(NUM, 'the mean must lie in 0 to 1, and the SD above 0 and at most 1: "normal(0.7, 0.04)".')
    if family is Uniform and not (first >= 0 and first + _FINEST <= second <= 1):
        raise Problem(NUM, 'the ends must lie in 0 to 1, the lower one first: "uniform(0.05, 0.15)".')
    return family(float(first), float(second))


def read_value(value: object) -> Stated:
    if isinstance(value, str) and value.lower().startswith(tuple(_FAMILIES)):
        return _distribution(value.lower())
    if isinstance(value, str) and value.startswith("LR "):
        raise Problem(VALUE, "that is a likelihood ratio, not a probability: give it to PTP_LR.")
    if is_half(value):
        return count(value)
    result = whole_if_nearly(number(value, _EXPECTED))
    if result < 0:
        raise Problem(NUM, "it cannot be negative.")
    return result if result <= LARGEST_COUNT else count(result)


def _read_total(value: object) -> float:
    if type(value) is float and 0 < value < 1:
        raise Problem(NUM, "a total is a number of people. After a known probability, leave an empty total.")
    return count(value)


VALUE_KIND = Kind(read_value, _EXPECTED, takes_counts=True)
TOTAL_KIND = Kind(_read_total, "a count", default=None, zero_is_nothing=True, takes_counts=True)


class Pair(NamedTuple):
    value: Argument
    total: Argument

    @classmethod
    def of(cls, value: str, counted: str, total: str, among: str, *, last: bool = False) -> "Pair":
        forms = f'Or, with {total} left empty, a known value (10%) or a distribution such as "beta(3, 39)".'
        return cls(
            Argument(value, f"{counted} {forms}", VALUE_KIND),
            Argument(total, f"{among} Leave empty if {value} is not a count.", TOTAL_KIND, optional=last),
        )

    def distribution(self, value: Stated, total: float | None, method: str) -> Distribution:
        if total is not None:
            if type(value) is float and (1 <= value <= total or value == 0):
                return from_counts(value, total, method)
            if type(value) is Half:
                return from_counts(0.5, total, method)
            if type(value) is float and value >= 1 and math.isclose(value, total, rel_tol=1e-13):
                return from_counts(total, total, method)  # 100% of a fractional total, but for its last binary digit.
        elif isinstance(value, tuple):
            return value
        elif _FINEST <= value < 1 and type(value) is not Half:
            return Known.of(float(value))
        raise self._refusal(value, total)

    def _refusal(self, value: Stated, total: float | None) -> Problem:
        """A guess at what was meant could be silently wrong."""
        name, total_name = self.value.name, self.total.name
        if isinstance(value, tuple):
            return Problem(
                VALUE, f"{name} is a distribution, which takes no total: leave {total_name} ({total:.12g}) empty."
            )
        stated = f"{name} is {shown(value)}"
        if total is None and type(value) is not Half and (type(value) is Percent or 0 < value < 1):
            return Problem(NUM, f"{stated}: a known probability must lie clearly between 0% and 100%. Or enter counts.")
        if total is None:
            hint = f" For a percentage, type {value:.12g}%." if 1 < value < 100 else ""
            if value in (0, 1):
                hint = f" {value:.0%} cannot be known exactly: give the counts that it came from."
            return Problem(VALUE, f"{stated}, a count, but {total_name} is empty or 0: enter the total.{hint}")
        if type(value) is Percent or value < 1:
            implied = f" ({value * total:.6g})" if 1 <= value * total <= total else ""
            return Problem(
                VALUE,
                f"{stated}, a share, but {total_name} is {total:.12g}: enter the count{implied}, "
                f"or leave {total_name} empty for a known value.",
            )
        return Problem(NUM, more_than_total(name, value, total_name, total))


N_WITH = "n_with", "How many people with the condition were tested."
N_WITHOUT = "n_without", "How many people without the condition were tested."
SENSITIVITY = Pair.of("true_positives", "Sensitivity: how many people with the condition tested positive.", *N_WITH)
_SPECIFICITY = "true_negatives", "Specificity: how many people without the condition tested negative.", *N_WITHOUT
SPECIFICITY, LAST_SPECIFICITY = Pair.of(*_SPECIFICITY), Pair.of(*_SPECIFICITY, last=True)
BASE_RATE = Pair.of(
    "base_cases",
    "Base rate: how many people like this patient had the condition.",
    "base_total",
    "How many people were in the base-rate study.",
    last=True,
)
SIX = (*SENSITIVITY, *SPECIFICITY, *BASE_RATE)
