"""DIAG_TABLE: every measure of a 2x2 table, with intervals."""

from collections.abc import Sequence
from typing import NamedTuple

from posttest.core import accuracy
from posttest.core.distributions import Distribution, from_counts
from posttest.formulas import intervals, tables
from posttest.formulas.blocks import Block
from posttest.formulas.catalog import beta_ci, posttest, ratios
from posttest.formulas.declaration import Argument, Cell, Kind, Output, RowFormula
from posttest.formulas.errors import NUM, VALUE, CellError, Problem
from posttest.formulas.intervals import UNDEFINED, Interval, Quantity
from posttest.formulas.kinds import LEVEL, PROPORTION_METHOD
from posttest.formulas.probabilities import BASE_RATE, Stated, read_value
from posttest.formulas.tables import LABELS
from posttest.wording import intervals as words

_AT_A_BASE_RATE = ("ppv", "npv", "accuracy")
_OF_THE_TEST = tuple(name for name in LABELS if name not in _AT_A_BASE_RATE)
_OUTPUTS = intervals.outputs(intervals.LIMITS | intervals.QUARTILES | intervals.SD, measures=LABELS)

_PROPORTIONS = {name: beta_ci.Proportion(LABELS[name]) for name in ("sensitivity", "specificity", *_AT_A_BASE_RATE)}
_ODDS_RATIO = Quantity(LABELS["dor"], accuracy.odds_ratios, words.RATIO)
_YOUDEN = Quantity(LABELS["youden"], accuracy.youden_indices, words.INDEX)
_ACCURACY = Quantity("Accuracy (the share of results that are right)", accuracy.shares_correct)
_OBSERVED = {
    "lr_pos": Quantity(ratios.OF_RESULT[True], accuracy.observed_ratios, words.RATIO, "confidence"),
    "lr_neg": Quantity(ratios.OF_RESULT[False], accuracy.observed_ratios, words.RATIO, "confidence"),
    "dor": Quantity(LABELS["dor"], accuracy.observed_odds_ratios, words.RATIO, "confidence"),
}
_COHORT, _CLASSICAL, _BOTH_SIDES = "cohort", ("exact", "wilson"), "two-sided"
_NO_BASE_RATE = CellError(
    VALUE,
    "base_cases is empty: predictive values and accuracy need a base rate. "
    'Enter one, or "cohort" if the table\'s own patients are a fair sample.',
)


class _Study(NamedTuple):
    tp: float
    fn: float
    fp: float
    tn: float
    sensitivity: Distribution
    specificity: Distribution
    base: Distribution | str | None
    level: float
    method: str


def _base_cases(value: object) -> Stated | str:
    return _COHORT if isinstance(value, str) and value.lower() == _COHORT else read_value(value)


def _is_given(base_cases: object, base_total: object) -> bool:
    """A lookup passes an empty cell as 0, which with no total could be nothing else."""
    return base_cases not in (None, 0) or base_total is not None


def _gather(
    tp: Block, fn: Block, fp: Block, tn: Block, base_cases: Block, base_total: Block, output: Block
) -> dict[str, Block]:
    # With no measure named, give all that the base rate allows.
    has_base = not (base_cases.is_single and base_total.is_single) or _is_given(base_cases.first(), base_total.first())
    blocks = {"output": tables.with_measures(output, tuple(LABELS) if has_base else _OF_THE_TEST)}
    # Beside a repeated count, two empty cells are an empty row, and not a study with one arm.
    if len({block.is_single for block in (tp, fn, fp, tn)}) > 1:
        for argument, block in zip(tables.COUNTS, (tp, fn, fp, tn), strict=True):
            blocks[argument.name] = tables.required(argument, block)
    return blocks


def _prepare(
    tp: float | None,
    fn: float | None,
    fp: float | None,
    tn: float | None,
    base_cases: Stated | str | None,
    base_total: float | None,
    level: float,
    method: str,
) -> _Study:
    if None in (tp, fn, fp, tn) and (half := tables.half_an_arm(tp, fn, fp, tn)):
        raise Problem(VALUE, half)
    if tp is None and fp is None:
        raise Problem(VALUE, "tp, fn, fp and tn are empty: enter the four counts.")
    if tp == fn == 0 or fp == tn == 0:
        cells, group = ("tp and fn", "with") if tp == fn == 0 else ("fp and tn", "without")
        raise Problem(NUM, f"{cells} are both 0. If nobody {group} the condition was tested, leave both empty.")
    if base_cases in (None, _COHORT) and base_total is not None:
        raise Problem(
            VALUE, f"base_total is {base_total:.12g}, but base_cases is no count: enter it, or leave both empty."
        )
    tp, fn, fp, tn = tp or 0.0, fn or 0.0, fp or 0.0, tn or 0.0
    prior = "crawford" if method in _CLASSICAL else method
    base: Distribution | str | None = _COHORT if base_cases == _COHORT else None
    if base_cases is not None and not isinstance(base_cases, str) and _is_given(base_cases, base_total):
        base = BASE_RATE.distribution(base_cases, base_total, prior)
    return _Study(tp, fn, fp, tn, from_counts(tp, tp + fn, prior), from_counts(tn, tn + fp, prior), base, level, method)


def _interval(study: _Study, measure: str) -> Interval | str:
    tp, fn, fp, tn, sensitivity, specificity, base, level, method = study
    n_with, n_without = tp + fn, fp + tn
    if measure in ("sensitivity", "specificity"):
        correct, total = (tp, n_with) if measure == "sensitivity" else (tn, n_without)
        return _PROPORTIONS[measure].of_counts(correct, total, level, _BOTH_SIDES, method) if total else ""
    if not (n_with and n_without):
        return ""
    if measure in _AT_A_BASE_RATE and base is None:
        return _NO_BASE_RATE
    positive = measure in ("lr_pos", "ppv")
    with_result, without_result = (tp, fp) if positive else (fn, tn)
    # Of a result that nobody had, a prior alone would speak.
    if measure in ("lr_pos", "lr_neg", "ppv", "npv") and not with_result + without_result:
        if base == _COHORT and measure in _AT_A_BASE_RATE:
            return CellError(
                NUM, f"Nobody in the table tested {'positive' if positive else 'negative'}, so it has no {measure}."
            )
        return UNDEFINED
    if measure == "dor" and not (tp + fp and fn + tn):
        return UNDEFINED
    if measure in _OBSERVED and method in _CLASSICAL:
        counts = (tp, fn, fp, tn) if measure == "dor" else (with_result, n_with, without_result, n_without)
        return Interval(_OBSERVED[measure], counts, level)
    if measure in ("lr_pos", "lr_neg"):
        return ratios.of_result(positive, sensitivity, specificity, level, _BOTH_SIDES)
    if measure in ("dor", "youden"):
        return Interval(_ODDS_RATIO if measure == "dor" else _YOUDEN, (sensitivity, specificity), level)
    return _at_base_rate(study, measure)


def _at_base_rate(study: _Study, measure: str) -> Interval:
    tp, fn, fp, tn, sensitivity, specificity, base, level, method = study
    if base is None or isinstance(base, str):
        correct, wrong = {"ppv": (tp, fp), "npv": (tn, fn), "accuracy": (tp + tn, fp + fn)}[measure]
        return _PROPORTIONS[measure].of_counts(correct, correct + wrong, level, _BOTH_SIDES, method)
    if measure == "accuracy":
        return Interval(_ACCURACY, (sensitivity, specificity, base), level)
    findings = posttest.one_result(measure == "ppv", sensitivity, specificity, base)
    return posttest.interval(findings, findings.state, level, _BOTH_SIDES)


def _columns(studies: Sequence[_Study], output: Output) -> list[list[Cell]]:
    rows = [_interval(study, measure) for measure in output.measures for study in studies]
    # All measures at one go, so that those of one kind share a batch.
    found, size = intervals.columns_around(rows, output), len(studies)
    return [column[start : start + size] for start in range(0, len(rows), size) for column in found]


FORMULAS = [
    RowFormula(
        "DIAG_TABLE",
        "A labelled table of a test's sensitivity, specificity, likelihood ratios, odds ratio and Youden's J, with "
        "intervals. With a base rate, also its predictive values and accuracy.",
        "=DIAG_TABLE(60,20,15,135,10,100)",
        (
            *tables.COUNTS,
            Argument(
                "base_cases",
                "The base rate for predictive values: a count, a known value (10%) or a distribution. Or "
                '"cohort" to use the table\'s own share of cases, which is wrong for a case-control study.',
                Kind(_base_cases, "a base rate", default=None, takes_counts=True),
                optional=True,
            ),
            BASE_RATE.total,
            LEVEL,
            _OUTPUTS.argument(),
            PROPORTION_METHOD,
        ),
        _OUTPUTS,
        _prepare,
        _columns,
        gather=_gather,
        arrange=tables.labelled(LABELS),
    )
]
