"""What comes out: all that we say about a patient, as plain data. Every `str` is ready to show."""

from dataclasses import dataclass
from enum import Enum

from posttest.patient.case import Case, DiagnosticTest, Level

Point = tuple[float, float]


@dataclass(frozen=True)
class StatedInterval:
    """An estimate and its limits. The open end of a one-sided interval is 0 or 1."""

    estimate: float
    lower: float
    upper: float
    texts: tuple[str, str, str]  # The same three: ("45%", "26%", "65%").
    limits: str  # "26% to 65%", "at least 28%", or "" for a value known exactly.


class Zone(Enum):
    STOP = "stop"  # Below the threshold for stopping testing.
    BETWEEN = "between"  # Past no threshold.
    TREAT = "treat"
    UNDECIDED = "undecided"  # Too close to a threshold to call.


@dataclass(frozen=True)
class Verdict:
    zone: Zone
    is_settled: bool  # The whole of the wider interval lies in the zone.
    short: str  # "Probably treat"
    headline: str  # "Probably above the 80% threshold for treatment"
    sureness: str  # "There is a 90% chance that the true probability is above 80%."


@dataclass(frozen=True)
class Answer:
    """The probability that the condition is present."""

    probability: StatedInterval  # The papers' mean and interval.
    wider: (
        StatedInterval | None
    )  # The same estimate, with limits that allow for other settings. None if all are our own.
    # The chances, by the wider evidence, that the probability is below one threshold, and above the other.
    chance_below_stop: float | None
    chance_above_treat: float | None
    verdict: Verdict | None  # None where the pathway has no threshold.

    @property
    def widest(self) -> StatedInterval:
        return self.wider or self.probability


@dataclass(frozen=True)
class Icons:
    """An icon array of `total` people, 100 or 1,000. None is filled where fewer than one would have the condition."""

    total: int
    filled: int
    caption: str
    filled_key: str  # "45 have dementia"
    empty_key: str  # "55 do not"


@dataclass(frozen=True)
class Branch:
    people: int
    label: str  # "test positive": it follows the number.
    text: str  # "5 test positive"
    branches: tuple["Branch", ...] = ()


@dataclass(frozen=True)
class Tree:
    """A crowd, split into those with this result and the rest, and each of those into who has the condition and not."""

    root: Branch
    sentence: str  # "Of 10,000 people like you, about 5 test positive: 1 has it, 4 do not."


@dataclass(frozen=True)
class Handout:
    """The page for the patient."""

    title: str
    paragraphs: tuple[str, ...]
    icons: Icons
    tree: Tree | None  # Only after exactly one result, of a test whose figures say how common that result is.
    closing: str


@dataclass(frozen=True)
class Outcome:
    """What follows from a group and its results. While a doubted test is among them, nothing is put in words."""

    answer: Answer
    cautions: tuple[str, ...]
    sentence: str  # For the notes; or "".
    handout: Handout | None


@dataclass(frozen=True)
class Step:
    label: str  # "Before testing: Low risk", "D-dimer: 740 (500 to 999)"
    answer: Answer


@dataclass(frozen=True)
class Prospect:
    """A test not yet done."""

    test: DiagnosticTest
    answers: tuple[tuple[Level, Answer], ...]
    could_change: bool | None  # None where the pathway has no threshold.
    sentence: str  # "Could change the decision."; or "".


@dataclass(frozen=True)
class ChallengeTable:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Figure:
    """A row of evidence, with its two-sided interval."""

    label: str  # "Sensitivity", "Likelihood ratio: Below 500"
    texts: tuple[str, str, str]
    entered: str


@dataclass(frozen=True)
class Evidence:
    """A group's base rate, or a test's accuracy."""

    title: str
    about: str  # "From one study elsewhere. Related to TOMM."
    source: str
    figures: tuple[Figure, ...]
    # `about` in brief, for narrow columns: "From one study elsewhere" and "Related: set A".
    origin: str = ""
    related: str = ""


@dataclass(frozen=True)
class Report:
    case: Case
    title: str  # "Probability of dementia after a positive result"
    outcome: Outcome
    absent: StatedInterval  # The probability that the condition is absent.
    interval_name: str  # "95% credible interval"
    wider_name: str  # "Allowing for differences between settings"
    steps: tuple[Step, ...]  # The first is before testing, and the last is the answer.
    prospects: tuple[Prospect, ...]
    challenge: ChallengeTable | None  # The answer under other base rates and overlaps. None before any result.
    letter: str  # Empty while a doubted test is among the results.
    evidence: tuple[Evidence, ...]  # The base rate, then each test done.
    other_evidence: tuple[Evidence, ...]  # The tests not yet done.
    credits: tuple[str, ...]  # The version, the methods that were used, and the disclaimer.


@dataclass(frozen=True)
class Curve:
    """How plausible each probability is: points of (probability, height), the tallest 1. A known value is a spike."""

    points: tuple[Point, ...]
    interval: StatedInterval


@dataclass(frozen=True)
class Charts:
    """The three charts, in probabilities and ratios."""

    before: Curve
    after: Curve | None  # None before any result.
    wider: StatedInterval | None
    view: tuple[float, float]  # The stretch of probabilities that shows both curves; a fifth of it is a round number.
    # For the nomogram: all the results' likelihood ratio, with its two-sided limits.
    ratio: tuple[float, float, float]
    base_limits: Point  # Two-sided.
    # Rows of (base rate, estimate, lower, upper), by rising base rate. One of them is `dot`, this patient.
    by_base_rate: tuple[tuple[float, float, float, float], ...]
    dot: Point
    by_base_rate_view: Point  # The highest base rate to show, and the highest probability.
    captions: tuple[str, str, str]  # Of before and after, the nomogram, and the chart by base rate.
