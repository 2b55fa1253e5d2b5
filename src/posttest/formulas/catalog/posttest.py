"""PTP_POS, PTP_NEG and PTP_LR: the probability after one result. PTP_ABOVE and PTP_LR_ABOVE: against a threshold."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from posttest import wording
from posttest.core import evidence, posterior
from posttest.core.distributions import Distribution
from posttest.core.evidence import Ratio
from posttest.core.posterior import Patient
from posttest.formulas import intervals
from posttest.formulas.declaration import Argument, Cell, Output, Outputs, RowFormula
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import METHOD, RESULT, SHARE, options
from posttest.formulas.probabilities import BASE_RATE, SENSITIVITY, SIX, SPECIFICITY, Stated
from posttest.formulas.ratio_text import RATIO

OUTPUTS = intervals.outputs(intervals.OF_PROBABILITY, has_states=True)
ABOVE_OUTPUTS = Outputs(
    {"estimate": "The chance", "text": intervals.LIMITS["text"]} | intervals.PROBLEM,
    Output(("estimate",)),
    has_states=True,
)
THRESHOLD = Argument("threshold", "The probability to compare with, such as a treatment threshold of 20%.", SHARE)
_AFTER_RATIO = "this evidence"


class Findings(NamedTuple):
    """What is known of a patient, as the core takes it."""

    patient: Patient
    # The state that the core gives the probability of.
    state: str
    in_words: str


# The findings, the state asked about, and the threshold.
Above = tuple[Findings, str, float]


def one_result(positive: bool, sensitivity: Distribution, specificity: Distribution, base: Distribution) -> Findings:
    """Worked out for the state that the result points to, so that positive and negative are one computation."""
    if positive:
        return Findings(
            Patient(base, evidence.of_result(True, sensitivity, specificity)), "present", "a positive result"
        )
    ratio = evidence.of_result(True, specificity, sensitivity)
    return Findings(Patient(base.flipped(), ratio), "absent", "a negative result")


def interval(findings: Findings, state: str, level: float, sides: str) -> Interval:
    patient, computed, in_words = findings
    return Interval(_quantity(state, in_words), patient, level, sides, state != computed)


@lru_cache(maxsize=256)
def _quantity(state: str, results: str) -> Quantity:
    subject = f"Probability that the condition is {state} after {results}"
    if results == _AFTER_RATIO:
        # A ratio may have been widened, and the mean of a very wide distribution drifts towards 50%.
        return Quantity(subject, posterior.medians, moments=posterior.summaries)
    return Quantity(subject, posterior.summaries)


def above_columns(rows: Sequence[Above], output: Output) -> list[Sequence[Cell]]:
    agreeing = [findings.state == state for findings, state, _ in rows]
    questions = [
        (findings.patient, threshold if agrees else 1 - threshold)
        for (findings, _, threshold), agrees in zip(rows, agreeing, strict=True)
    ]
    found = posterior.chances(questions)
    chances = [each.above if agrees else each.below for agrees, each in zip(agreeing, found, strict=True)]
    return [chances if name == "estimate" else list(map(_above_sentence, rows, chances)) for name in output.names]


def _above_sentence(row: Above, chance: float) -> str:
    findings, state, threshold = row
    return (
        f"After {findings.in_words}, the chance is {wording.chance(chance)} that the probability of the condition "
        f"being {state} is above {wording.stated_percent(threshold)}."
    )


def _after_result(
    result: bool,
    true_positives: Stated,
    n_with: float | None,
    true_negatives: Stated,
    n_without: float | None,
    base_cases: Stated,
    base_total: float | None,
    method: str,
) -> Findings:
    return one_result(
        result,
        SENSITIVITY.distribution(true_positives, n_with, method),
        SPECIFICITY.distribution(true_negatives, n_without, method),
        BASE_RATE.distribution(base_cases, base_total, method),
    )


def _after_ratio(ratio: Ratio, base_cases: Stated, base_total: float | None, method: str) -> Findings:
    return Findings(Patient(BASE_RATE.distribution(base_cases, base_total, method), ratio), "present", _AFTER_RATIO)


def as_interval(findings: Findings, level: float, sides: str, output: Output) -> Interval:
    return interval(findings, output.state or findings.state, level, sides)


def as_above(findings: Findings, threshold: float, output: Output) -> Above:
    return findings, output.state or "present", threshold


FORMULAS = [
    RowFormula(
        "PTP_POS",
        "The probability that the condition is PRESENT after a positive result, with its credible interval.",
        "=PTP_POS(60,80,135,150,10,100)",
        (*SIX, *options(OUTPUTS)),
        OUTPUTS,
        (partial(_after_result, True), as_interval),
        intervals.columns,
    ),
    RowFormula(
        "PTP_NEG",
        "The probability that the condition is ABSENT after a negative result, with its credible interval. "
        'For the probability that it is present all the same, add "present" to output.',
        "=PTP_NEG(60,80,135,150,10,100)",
        (*SIX, *options(OUTPUTS)),
        OUTPUTS,
        (partial(_after_result, False), as_interval),
        intervals.columns,
    ),
    RowFormula(
        "PTP_ABOVE",
        "The chance that the probability of the condition is above a threshold, after a positive or negative result.",
        '=PTP_ABOVE(50%,"positive",60,80,135,150,10,100)',
        (THRESHOLD, RESULT, *SIX, ABOVE_OUTPUTS.argument(), METHOD),
        ABOVE_OUTPUTS,
        (_after_result, as_above),
        above_columns,
    ),
    RowFormula(
        "PTP_LR",
        "The probability that the condition is PRESENT after a result with this likelihood ratio: its median and "
        "credible interval.",
        "=PTP_LR(LR_FROM_CI(20,13,30),55,339)",
        (RATIO, *BASE_RATE, *options(OUTPUTS)),
        OUTPUTS,
        (_after_ratio, as_interval),
        intervals.columns,
    ),
    RowFormula(
        "PTP_LR_ABOVE",
        "The chance that the probability of the condition is above a threshold, after a result with this likelihood "
        "ratio.",
        "=PTP_LR_ABOVE(80%,LR_FROM_CI(20,13,30),55,339)",
        (THRESHOLD, RATIO, *BASE_RATE, ABOVE_OUTPUTS.argument(), METHOD),
        ABOVE_OUTPUTS,
        (_after_ratio, as_above),
        above_columns,
    ),
]
