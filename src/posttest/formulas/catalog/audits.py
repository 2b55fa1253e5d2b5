"""DIFF_CI and FUNNEL_TABLE: comparing shares with each other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from posttest import wording
from posttest.core import differences, funnel
from posttest.core.distributions import Floats
from posttest.core.summaries import Summary, in_rows
from posttest.formulas import intervals
from posttest.formulas.blocks import Block, side_by_side
from posttest.formulas.declaration import Argument, Cell, Kind, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, VALUE, CellError, Problem
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import COUNT, LEVEL, more_than_total, part_count
from posttest.formulas.runner import first_error, is_blank
from posttest.wording import intervals as words

_DIFFERENCE_OUTPUTS = intervals.outputs(intervals.LIMITS)
_FUNNEL_OUTPUTS = Outputs(
    {
        "centre": "The share of all units together",
        "lower": intervals.LIMITS["lower"],
        "upper": intervals.LIMITS["upper"],
        "verdict": '"high", "low" or "within": where the unit lies against its limits',
        "dispersion": "How much the units differ: about 1 or less if by chance alone",
        "text": intervals.LIMITS["text"],
    }
    | intervals.PROBLEM,
    Output(("centre", "lower", "upper")),
)
_VERDICTS = {1: "high", -1: "low", 0: "within"}
_PART_COUNT = Kind(part_count, COUNT.expected, takes_counts=True)


def _problem(names: tuple[str, str], successes: float, total: float) -> CellError | None:
    if not total:
        return CellError(NUM, f"{names[1]} is 0: a share needs at least one person.")
    if successes > total:
        return CellError(NUM, more_than_total(names[0], successes, names[1], total))
    return None


@in_rows(Summary)
def _differences(counts: Sequence[tuple[float, ...]], tails: Floats) -> Sequence[Floats]:
    successes_1, total_1, successes_2, total_2 = np.array(counts).T
    estimate, lower, upper = differences.newcombe(successes_1, total_1, successes_2, total_2, tails)
    return estimate, np.nan * tails, lower, upper


_DIFFERENCE = Quantity("The first share minus the second", _differences, words.DIFFERENCE, "Newcombe confidence")


def _difference(successes_1: float, total_1: float, successes_2: float, total_2: float, level: float) -> Interval:
    error = _problem(("successes_1", "total_1"), successes_1, total_1)
    if error := error or _problem(("successes_2", "total_2"), successes_2, total_2):
        raise Problem(error, error.reason)
    return Interval(_DIFFERENCE, (successes_1, total_1, successes_2, total_2), level)


class _Unit(NamedTuple):
    successes: float
    total: float
    among: funnel.Funnel


def _gather_units(successes: Block, totals: Block) -> dict[str, Block]:
    """Every unit's limits depend on all the others, so one bad row spoils the whole."""
    side_by_side("unit", successes=successes, totals=totals)
    units: dict[int, tuple[float, float]] = {}
    for at, (count, total) in enumerate(zip(successes.values(), totals.values(), strict=True)):
        if is_blank([count, total]) or (total == 0 and (count == 0 or is_blank([count]))):
            continue
        has_error = CellError in (type(count), type(total))
        if error := first_error([count, total]) if has_error else _problem(("successes", "totals"), count, total):
            raise Problem(error, f"Unit {at + 1}: {error.reason}")
        units[at] = count, total
    if len(units) < 2:
        raise Problem(NUM, "A funnel compares units with each other: give at least two that have a total.")
    counts, sizes = np.array(list(units.values())).T
    if counts.max() <= 1 and (counts * 2 % 1).any():
        raise Problem(VALUE, "successes holds shares. Enter the counts of people instead.")
    fitted = funnel.fit_funnel(counts, sizes)
    empty = _UNITS[0].parse(None)
    rows = [_Unit(*units[at], fitted) if at in units else empty for at in range(len(totals.cells))]
    return {"unit": Block.parsed(rows)._replace(height=totals.height, width=totals.width)}


def _funnel_columns(rows: Sequence[tuple[_Unit, float]], output: Output) -> list[Sequence[Cell]]:
    fitted = rows[0][0].among
    successes, totals, levels = np.array([(unit.successes, unit.total, level) for unit, level in rows]).T
    lower, upper = np.empty((2, len(rows)))
    for level in set(levels.tolist()):
        lower[levels == level], upper[levels == level] = fitted.limits(totals[levels == level], (1 - level) / 2)
    verdicts = [_VERDICTS[side] for side in funnel.sides(successes / totals, lower, upper).tolist()]
    found: dict[str, Sequence[Cell]] = {
        "centre": [fitted.centre] * len(rows),
        "lower": lower.tolist(),
        "upper": upper.tolist(),
        "verdict": verdicts,
        "dispersion": [fitted.dispersion] * len(rows),
    }
    if "text" in output.names:
        found["text"] = list(map(_sentence, successes / totals, lower, upper, levels, verdicts))
    return [found[name] for name in output.names]


def _sentence(share: float, lower: float, upper: float, level: float, verdict: str) -> str:
    observed, low, high = words.OBSERVED.in_sentence(share, lower, upper)
    place = {"high": "above", "low": "below"}.get(verdict, verdict)
    return f"{observed} is {place} the {wording.stated_percent(level)} limits for a unit of this size, {low} to {high}."


_UNITS = (
    Argument(
        "successes", "A column with how many had the outcome in each unit, such as a ward.", _PART_COUNT, whole=True
    ),
    Argument(
        "totals",
        "A column with each unit's total. Rows that are empty, or 0 of 0, are skipped.",
        _PART_COUNT,
        whole=True,
    ),
)

FORMULAS = [
    RowFormula(
        "DIFF_CI",
        "The first share minus the second, such as a re-audit's change, with Newcombe's confidence interval.",
        "=DIFF_CI(56,70,48,80)",
        (
            Argument("successes_1", "How many of the first group had the outcome.", COUNT),
            Argument("total_1", "How many are in the first group.", COUNT),
            Argument("successes_2", "How many of the second group had the outcome.", COUNT),
            Argument("total_2", "How many are in the second group.", COUNT),
            LEVEL,
            _DIFFERENCE_OUTPUTS.argument(),
        ),
        _DIFFERENCE_OUTPUTS,
        _difference,
        intervals.columns,
    ),
    RowFormula(
        "FUNNEL_TABLE",
        "A row for each unit: the share of all units, and the limits for a unit of its size, widened where units "
        "differ by more than chance.",
        "=FUNNEL_TABLE({12;30;41;9},{100;240;150;80})",
        (
            *_UNITS,
            replace(
                LEVEL,
                help="The limits' level, from 50% to 99.9%. Default 99.8%.",
                kind=replace(LEVEL.kind, default=0.998),
            ),
            _FUNNEL_OUTPUTS.argument(),
        ),
        _FUNNEL_OUTPUTS,
        lambda unit, level: (unit, level),
        _funnel_columns,
        gather=_gather_units,
        has_a_row_each=True,
    ),
]
