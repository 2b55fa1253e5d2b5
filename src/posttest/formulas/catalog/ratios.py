"""The likelihood ratio of one result: from counts (LR_POS, LR_NEG, LR_BAND), as published, and for other patients."""

from functools import partial

from posttest.core import evidence, published
from posttest.core.distributions import Distribution
from posttest.core.evidence import Ratio, Shares
from posttest.formulas import intervals
from posttest.formulas.declaration import Argument, Kind, RowFormula
from posttest.formulas.errors import NUM, VALUE, Problem
from posttest.formulas.intervals import Interval, ratio_quantity
from posttest.formulas.kinds import LEVEL, SIDES, choice, options, require_interval
from posttest.formulas.probabilities import LAST_SPECIFICITY, N_WITH, N_WITHOUT, SENSITIVITY, Pair, Stated
from posttest.formulas.ratio_text import RATIO, positive_ratio

OUTPUTS = intervals.outputs(intervals.OF_RATIO)
TEXT_FIRST = intervals.outputs(intervals.OF_RATIO, "distribution")
OF_RESULT = {True: "Likelihood ratio of a positive result", False: "Likelihood ratio of a negative result"}

_OF_RESULT = {positive: ratio_quantity(subject) for positive, subject in OF_RESULT.items()}
_OF_BAND, _PUBLISHED = ratio_quantity("Likelihood ratio of this level"), ratio_quantity("Likelihood ratio")
_ELSEWHERE = ratio_quantity("Likelihood ratio to expect in another setting")
_WITH = Pair.of("with_in_band", "How many people with the condition had a result at this level.", *N_WITH)
_WITHOUT = Pair.of(
    "without_in_band",
    "How many people without the condition had a result at this level.",
    *N_WITHOUT,
    last=True,
)
_PRINTED = Kind(positive_ratio, "a likelihood ratio")


def of_result(
    positive: bool, sensitivity: Distribution, specificity: Distribution, level: float, sides: str
) -> Interval:
    return Interval(_OF_RESULT[positive], evidence.of_result(positive, sensitivity, specificity), level, sides)


def _of_counts(
    positive: bool,
    true_positives: Stated,
    n_with: float | None,
    true_negatives: Stated,
    n_without: float | None,
    level: float,
    sides: str,
    method: str,
) -> Interval:
    sensitivity = SENSITIVITY.distribution(true_positives, n_with, method)
    return of_result(
        positive, sensitivity, LAST_SPECIFICITY.distribution(true_negatives, n_without, method), level, sides
    )


def _of_band(
    with_in_band: Stated,
    n_with: float | None,
    without_in_band: Stated,
    n_without: float | None,
    level: float,
    sides: str,
    method: str,
) -> Interval:
    shares = _WITH.distribution(with_in_band, n_with, method), _WITHOUT.distribution(without_in_band, n_without, method)
    for pair, count, own, other in [(_WITH, with_in_band, *shares), (_WITHOUT, without_in_band, *shares[::-1])]:
        # With two zeros, one of the two passes this.
        if count == 0 and own.moments()[0] >= other.moments()[0]:
            raise Problem(
                NUM,
                f"{pair.value.name} is 0, and there are too few people to tell which way this level points: "
                "merge it with its neighbour.",
            )
    return Interval(_OF_BAND, Shares(*shares), level, sides)


def _of_publication(estimate: float, lower: float, upper: float, level: float) -> Interval:
    require_interval(estimate, lower, upper)
    if lower == upper:
        raise Problem(NUM, f"lower and upper are both {lower:.12g}: for a ratio that is known exactly, use the number.")
    if estimate in (lower, upper):
        lower, upper = published.opened(estimate, lower, upper, published.rounding(estimate, lower, upper))
    return Interval(_PUBLISHED, evidence.published(estimate, lower, upper, level), level)


def _elsewhere(ratio: Ratio, source: str, level: float, sides: str) -> Interval:
    try:
        return Interval(_ELSEWHERE, evidence.elsewhere(ratio, source), level, sides)
    except ValueError as error:
        raise Problem(VALUE, str(error)) from None


FORMULAS = [
    *(
        RowFormula(
            name,
            f"The likelihood ratio of a {meaning}: its median and credible interval.",
            f"={name}(60,80,135,150)",
            (*SENSITIVITY, *LAST_SPECIFICITY, *options(OUTPUTS)),
            OUTPUTS,
            partial(_of_counts, positive),
            intervals.columns,
        )
        for name, positive, meaning in [
            ("LR_POS", True, "positive result, sensitivity / (1 - specificity)"),
            ("LR_NEG", False, "negative result, (1 - sensitivity) / specificity"),
        ]
    ),
    RowFormula(
        "LR_BAND",
        "The likelihood ratio of one level of a test that has several: its median and credible interval.",
        "=LR_BAND(24,200,232,800)",
        (*_WITH, *_WITHOUT, *options(OUTPUTS)),
        OUTPUTS,
        _of_band,
        intervals.columns,
    ),
    RowFormula(
        "LR_FROM_CI",
        'A published likelihood ratio such as "20 (13 to 30)", as a distribution for the other formulas.',
        "=LR_FROM_CI(20,13,30)",
        (
            Argument("estimate", "The published likelihood ratio, such as 20.", _PRINTED),
            Argument(
                "lower",
                "The lower limit of its two-sided interval. It may be printed as 0.",
                Kind(
                    lambda value: 0.0 if value == 0 and value is not False else positive_ratio(value), "the lower limit"
                ),
            ),
            Argument("upper", "The upper limit of its two-sided interval.", _PRINTED),
            LEVEL,
            TEXT_FIRST.argument(),
        ),
        TEXT_FIRST,
        _of_publication,
        intervals.columns,
    ),
    RowFormula(
        "LR_ELSEWHERE",
        "A likelihood ratio that was measured on other patients, widened for use on yours, as a distribution for the "
        "other formulas.",
        '=LR_ELSEWHERE(LR_FROM_CI(20,13,30),"review",,,"estimate,lower,upper")',
        (
            RATIO,
            Argument(
                "source",
                '"study" if the ratio comes from one study, or "review" if it is the pooled figure of a meta-analysis.',
                choice(*evidence.SOURCES, has_default=False),
            ),
            LEVEL,
            SIDES,
            TEXT_FIRST.argument(),
        ),
        TEXT_FIRST,
        _elsewhere,
        intervals.columns,
    ),
]
