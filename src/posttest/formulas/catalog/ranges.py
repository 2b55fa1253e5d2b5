"""PTP_RANGE and LR_RANGE: from ranges to a range (Srinivasan, Westover and Bianchi 2012)."""

import math
from collections.abc import Callable, Sequence

from posttest import wording
from posttest.core import ranges
from posttest.formulas import intervals
from posttest.formulas.declaration import Argument, Cell, Kind, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, CellError, Problem
from posttest.formulas.kinds import RESULT, SHARE, number

# The two ends, what they are of, and how to write one.
Range = tuple[Cell, Cell, str, Callable[[float], str]]

_OUTPUTS = Outputs(
    {"lower": "The lower end", "upper": "The upper end", "text": intervals.LIMITS["text"]} | intervals.PROBLEM,
    Output(("lower", "upper")),
)
_STATE_OUTPUTS = Outputs(_OUTPUTS.meanings, _OUTPUTS.default, has_states=True)


def _ratio(value: object) -> float:
    ratio = number(value, "a likelihood ratio")
    if ratio < 0:
        raise Problem(NUM, "a likelihood ratio cannot be negative.")
    return float(ratio)


def _ends(stem: str, what: str, kind: Kind) -> tuple[Argument, Argument]:
    return Argument(f"{stem}_low", f"The lowest {what}.", kind), Argument(f"{stem}_high", f"The highest {what}.", kind)


def _require_order(stem: str, low: float, high: float) -> None:
    if low > high:
        raise Problem(NUM, f"{stem}_low is {low:.12g}, above {stem}_high ({high:.12g}): put the lower value first.")


def _probability_range(pretest_low: float, pretest_high: float, lr_low: float, lr_high: float, output: Output) -> Range:
    _require_order("pretest", pretest_low, pretest_high)
    _require_order("lr", lr_low, lr_high)
    if (pretest_low, lr_low) == (1, 0) or (pretest_high, lr_high) == (1, 0):
        raise Problem(
            NUM, "A pretest probability of 100% and a likelihood ratio of 0 contradict each other: change one."
        )
    lower, upper = ranges.post_test(pretest_low, lr_low), ranges.post_test(pretest_high, lr_high)
    if output.state == "absent":
        lower, upper = 1 - upper, 1 - lower
    return (
        lower,
        upper,
        f"Probability that the condition is {output.state or 'present'} after the result",
        wording.percent,
    )


def _ratio_range(result: bool, sens_low: float, sens_high: float, spec_low: float, spec_high: float) -> Range:
    _require_order("sens", sens_low, sens_high)
    _require_order("spec", spec_low, spec_high)
    cells: list[Cell] = []
    names = ("spec_low", "spec_high") if result else ("spec_high", "spec_low")
    for name, (top, bottom) in zip(
        names, ranges.ratio_ends(result, (sens_low, sens_high), (spec_low, spec_high)), strict=True
    ):
        if bottom and math.isfinite(top / bottom):
            cells.append(top / bottom)
        else:
            edge, mend = ("100%", "below") if result else ("0%", "above")
            cells.append(
                CellError(NUM, f"{name} is {edge}, so that end of the ratio is infinite: enter a value {mend} {edge}.")
            )
    return cells[0], cells[1], f"Likelihood ratio of a {'positive' if result else 'negative'} result", wording.ratio


def _sentence(row: Range) -> Cell:
    lower, upper, subject, write = row
    if isinstance(lower, str):
        return lower
    if isinstance(upper, str):
        return upper
    return f"{subject}: between {write(lower)} and {write(upper)} (the ends of the ranges given)."


def _columns(rows: Sequence[Range], output: Output) -> list[list[Cell]]:
    return [
        [_sentence(row) if name == "text" else row[0] if name == "lower" else row[1] for row in rows]
        for name in output.names
    ]


FORMULAS = [
    RowFormula(
        "PTP_RANGE",
        "The lowest and highest probability that the condition is PRESENT, from a range of pre-test probabilities "
        "and a range of likelihood ratios.",
        "=PTP_RANGE(5%,15%,5,15)",
        (
            *_ends("pretest", "pre-test probability", SHARE),
            *_ends("lr", "likelihood ratio of the result", Kind(_ratio, "a likelihood ratio")),
            _STATE_OUTPUTS.argument(),
        ),
        _STATE_OUTPUTS,
        _probability_range,
        _columns,
    ),
    RowFormula(
        "LR_RANGE",
        "The lowest and highest likelihood ratio of a result, from ranges of sensitivity and specificity.",
        '=LR_RANGE("negative",90%,98%,38%,52%)',
        (RESULT, *_ends("sens", "sensitivity", SHARE), *_ends("spec", "specificity", SHARE), _OUTPUTS.argument()),
        _OUTPUTS,
        _ratio_range,
        _columns,
    ),
]
