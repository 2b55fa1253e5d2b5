"""An uncertain probability: a beta, a truncated normal, a uniform or a known value.

Each is a named tuple, which is frozen and as quick a cache key as Python has. The last field names the family, since
tuples of two classes would otherwise be equal. `by_family` makes a batch into one whose parameters are arrays.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import special

from posttest.core.batches import alike_rows, in_order

Floats = NDArray[np.float64]
# A float, or in a batch an array of them.
Parameter: TypeAlias = Any

# Below this a beta's far quantiles underflow.
SMALLEST_SHAPE = 0.1
LARGEST_COUNT = 1e9


class Beta(NamedTuple):
    a: Parameter
    b: Parameter
    family: str = "beta"

    def flipped(self) -> "Beta":
        """The distribution of 1 - p."""
        return Beta(self.b, self.a)

    def quantile(self, chance: Parameter) -> Floats:
        """The value below which `chance` lies, to full relative precision near 0."""
        # scipy 1.17 can be far out when a shape is exactly 1000: 0.25 for 0.105 as the upper limit of 1000 in 10,104.
        return special.betaincinv(self.a + 1e-9 * (self.a == 1000), self.b + 1e-9 * (self.b == 1000), chance)

    def moments(self) -> tuple[Parameter, Parameter]:
        """The mean and the standard deviation."""
        size = self.a + self.b
        return self.a / size, np.sqrt(self.a * self.b / (size + 1)) / size

    def mode(self) -> float | None:
        """The most likely value, if there is a single one."""
        a, b = self.a - 1, self.b - 1
        if a > 0 and b > 0:
            return a / (a + b)
        return None if a == b or max(a, b) < 0 else float(a > b)


class Normal(NamedTuple):
    """Cut off at 0 and 1."""

    mean: Parameter
    sd: Parameter
    family: str = "normal"

    def flipped(self) -> "Normal":
        return Normal(1 - self.mean, self.sd)

    def quantile(self, chance: Parameter) -> Floats:
        mean, sd = self.mean, self.sd
        edge = -mean / sd
        cut = special.ndtr(edge)
        mass = chance * (special.ndtr((1 - mean) / sd) - cut)
        # Next to the cut, subtracting two scores would leave only rounding error; the density is flat there.
        beside_cut = mass < 1e-7 * cut
        density = np.exp(-0.5 * np.maximum(edge, -30) ** 2) / np.sqrt(2 * np.pi)
        return np.clip(np.where(beside_cut, sd * mass / density, mean + sd * special.ndtri(cut + mass)), 0, 1)

    def moments(self) -> tuple[Parameter, Parameter]:
        edges = np.clip(np.array([-self.mean, 1 - self.mean]) / self.sd, -30, 30)
        heights = np.exp(-0.5 * edges**2) / np.sqrt(2 * np.pi) / (special.ndtr(edges[1]) - special.ndtr(edges[0]))
        shift = heights[0] - heights[1]
        variance = 1 + edges[0] * heights[0] - edges[1] * heights[1] - shift**2
        return self.mean + self.sd * shift, self.sd * np.sqrt(variance)

    def mode(self) -> float | None:
        return self.mean


class Uniform(NamedTuple):
    low: Parameter
    high: Parameter
    family: str = "uniform"

    def flipped(self) -> "Uniform":
        return Uniform(1 - self.high, 1 - self.low)

    def quantile(self, chance: Parameter) -> Floats:
        return self.low + (self.high - self.low) * chance

    def moments(self) -> tuple[Parameter, Parameter]:
        return (self.low + self.high) / 2, (self.high - self.low) / np.sqrt(12)

    def mode(self) -> float | None:
        return None


class Known(NamedTuple):
    """Holds the complement too, so that flipping a tiny value twice loses no digits."""

    value: Parameter
    complement: Parameter
    family: str = "known"

    @classmethod
    def of(cls, value: float) -> "Known":
        return cls(value, 1 - value)

    def flipped(self) -> "Known":
        return Known(self.complement, self.value)

    def quantile(self, chance: Parameter) -> Floats:
        return self.value + 0 * chance

    def moments(self) -> tuple[Parameter, Parameter]:
        return self.value, 0 * self.value

    def mode(self) -> float | None:
        return self.value


Distribution = Beta | Normal | Uniform | Known

# What each method adds to both counts. Crawford (2009) adds Jeffreys' half only where one side has no whole case.
_PRIORS = {"crawford": 0.5, "jeffreys": 0.5, "uniform": 1.0}


def from_counts(successes: float, total: float, method: str = "crawford") -> Beta:
    failures = total - successes
    if successes >= 1 and failures >= 1 and method == "crawford":
        return Beta(successes, failures)
    return Beta(successes + _PRIORS[method], failures + _PRIORS[method])


def by_family(function: Callable[..., Floats], distributions: Sequence[Distribution], *columns: Floats) -> Floats:
    """The rows of function(batch, *columns), called once for each family among the distributions."""
    fields = list(chain.from_iterable(distributions))
    families = fields[2::3]
    if families.count(families[0]) == len(families):
        return function(type(distributions[0])(np.array(fields[::3]), np.array(fields[1::3])), *columns)
    groups = alike_rows(families)
    parts = [
        by_family(function, [distributions[row] for row in alike], *(column[alike] for column in columns))
        for alike in groups
    ]
    return in_order(parts, groups)
