"""What goes in: the pathway that a clinic sets up once, and one patient's place in it."""

import math
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum
from operator import itemgetter

from posttest.core.distributions import Distribution
from posttest.core.evidence import Ratio

# A value this many times smaller than a test's lowest bound is more likely a slip than a result.
WRONG_UNIT = 50


class Origin(Enum):
    """Where a test's figures come from, in the Report's words."""

    STUDY = "one study elsewhere"
    REVIEW = "a review's pooled figure"
    OURS = "patients like ours"
    TABLES = "a review's tables, pooled"
    CONFIRMATORY = "a confirmatory test"


class Sides(StrEnum):
    BOTH = "two-sided"
    LOWER = "lower limit only"
    UPPER = "upper limit only"


@dataclass(frozen=True, eq=False)
class Group:
    name: str  # Empty only where it is the pathway's one group.
    base_rate: Distribution
    entered: str  # "12 of 400"
    source: str = ""
    is_opinion: bool = False
    caution: str = ""


@dataclass(frozen=True, eq=False)
class Level:
    """One result that a test can give. Those of a yes/no test are named Positive and Negative."""

    name: str
    ratio: Ratio
    wide_ratio: Ratio  # Allowing for differences between settings; `ratio` itself where there are none to allow for.
    entered: str = ""  # "4 of 200 with, 360 of 800 without"
    direction: float = 0  # The log of the ratio's median: above 0 where the result points to the condition.
    # A raw value picks this level if bounds[0] <= value < bounds[1]. An open end is infinite.
    bounds: tuple[float, float] | None = None
    # How often people with the condition get this result, and people without it.
    shares: tuple[float, float] | None = None
    formula: str = ""  # The call of a public formula that gives `ratio`.


@dataclass(frozen=True)
class Measure:
    """A yes/no test's sensitivity or specificity."""

    name: str
    distribution: Distribution
    entered: str


@dataclass(frozen=True, eq=False)
class DiagnosticTest:
    name: str
    levels: tuple[Level, ...]
    origin: Origin = Origin.STUDY
    source: str = ""
    related: str = ""  # Tests with the same label overlap. Empty for a test related to none.
    measures: tuple[Measure, ...] = ()
    is_doubted: bool = False  # It does worse than chance, and nobody has confirmed its figures.

    @property
    def least_value(self) -> float:
        """A value between 0 and this may be in the wrong unit, as 1.4 mg/L is for 1,400 ng/mL."""
        ends = (end for level in self.levels for end in level.bounds or () if math.isfinite(end) and abs(end) > 1e-300)
        return max(min(ends, default=0), 0) / WRONG_UNIT

    def level_of(self, value: float, sign: str = "") -> Level | None:
        """The level that a raw value falls in. A laboratory's "<500" has one only if no other could hold it."""
        if sign in ("<", ">"):
            value = math.nextafter(value, -math.inf if sign == "<" else math.inf)
        rising = sorted(((each.bounds, each) for each in self.levels if each.bounds), key=itemgetter(0))
        possible = rising if not sign else rising[:1] if sign[0] in "<≤" else rising[-1:]
        return next((level for (low, high), level in possible if low <= value < high), None)


@dataclass(frozen=True, eq=False)
class Pathway:
    condition: str  # As written within a sentence; "the condition" if it was not named.
    groups: tuple[Group, ...]
    tests: tuple[DiagnosticTest, ...]
    stop_below: float | None = None
    treat_above: float | None = None
    overlap: float = 0.5
    credibility: float = 0.95
    sides: Sides = Sides.BOTH

    @property
    def tail(self) -> float:
        """The chance beyond each limit that is given."""
        return (1 - self.credibility) / (2 if self.sides is Sides.BOTH else 1)


@dataclass(frozen=True)
class PatientResult:
    test: DiagnosticTest
    level: Level
    value: str = ""  # The raw value as typed, if that picked the level.

    @property
    def finding(self) -> str:
        """As in "Negative", or "740 (500 to 999)"."""
        return f"{self.value} ({self.level.name})" if self.value else self.level.name

    @property
    def text(self) -> str:
        return f"{self.test.name}: {self.finding}"


@dataclass(frozen=True)
class Case:
    pathway: Pathway
    group: Group
    results: tuple[PatientResult, ...] = ()
    patient_id: str = ""
    clinician: str = ""
    day: date | None = None
    notes: tuple[str, ...] = ()  # Paragraphs.

    @property
    def findings(self) -> list[tuple[str, str]]:
        return [(result.test.name, result.finding) for result in self.results]
