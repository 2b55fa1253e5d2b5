"""The outputs of every formula that gives an estimate with an interval."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from posttest.core import evidence
from posttest.core.distributions import Beta, Distribution
from posttest.core.summaries import Summarise, Summary
from posttest.formulas.declaration import Cell, Output, Outputs
from posttest.formulas.errors import NOT_AVAILABLE, NUM, VALUE, CellError
from posttest.formulas.probabilities import describe
from posttest.formulas.ratio_text import write_ratios
from posttest.wording import intervals as words

PROBLEM = {"problem": "Why the row is an error, in words; empty if it is fine"}
LIMITS = {
    "estimate": "The posterior mean; for a ratio, and for `PTP_LR`, the median",
    "lower": "The lower limit",
    "upper": "The upper limit",
    "text": "A sentence for a report",
    "short": 'The estimate and limits for a manuscript: "81% (78 to 84)"',
} | PROBLEM
QUARTILES = {
    "median": "The value with even chances on either side",
    "q25": "The lower quartile",
    "q75": "The upper quartile",
}
SD, MEAN = {"sd": "The standard deviation"}, {"mean": "The mean"}
DISTRIBUTION = {"distribution": "The distribution as text, to use in another formula"}
SHAPES = {
    "a": "The beta's first shape: the cases that it is worth",
    "b": "The beta's second shape",
    "n": "a + b: the number of patients that it is worth",
}
OF_PROBABILITY = LIMITS | QUARTILES | SD | MEAN
OF_DISTRIBUTION = OF_PROBABILITY | {"mode": "The most likely value"} | SHAPES | DISTRIBUTION
OF_RATIO = LIMITS | QUARTILES | DISTRIBUTION

# What a cell says where there is no number to give, through no fault in the inputs.
INFINITE, UNDEFINED = "infinite", "undefined"
_NO_UPPER_LIMIT = CellError(NOT_AVAILABLE, 'A ratio has no upper limit when sides is "lower".')


@dataclass(frozen=True, eq=False)
class Quantity:
    """What an interval is of, and how to work it out."""

    subject: str
    summarise: Summarise
    style: words.Style = words.PROBABILITY
    kind: str = "credible"
    # Where the mean and SD come from, if the estimate is a median.
    moments: Summarise | None = None


class Interval(NamedTuple):
    """One row, ready to be worked out."""

    quantity: Quantity
    case: Any
    level: float
    sides: str = "two-sided"
    # Whether the probability wanted is 1 less the one that the core summarises.
    complement: bool = False


def ratio_quantity(subject: str) -> Quantity:
    return Quantity(subject, evidence.summaries, words.RATIO)


# Whatever is wrong with a row is found while preparing it. So when only its problem is asked for, nothing is sampled.
_NOTHING = ("nothing",)


def outputs(meanings: Mapping[str, str], default: str = "estimate,lower,upper", **more: Any) -> Outputs:
    return Outputs(meanings, Output(tuple(default.split(","))), checked_by=_NOTHING, **more)


def columns(rows: Sequence[Interval], output: Output) -> list[list[Cell]]:
    """The rows' own summaries are worked out only if an output needs them."""
    if output.names == _NOTHING:
        return [[""] * len(rows)]
    found = [] if LIMITS.keys().isdisjoint(output.names) else _summaries(rows)
    return [_from_limits(name, rows, found) if name in LIMITS else _details(name, rows) for name in output.names]


def columns_around(rows: Sequence[Interval | str], output: Output) -> list[list[Cell]]:
    """The same, where a row may instead be an error or a word, which then fills its cells."""
    good = [row for row in rows if not isinstance(row, str)]
    found = columns(good, output)
    if len(good) == len(rows):
        return found
    return [[row if isinstance(row, str) else next(cells) for row in rows] for cells in map(iter, found)]


def _summaries(rows: Sequence[Interval], tail: float | None = None, *, of_moments: bool = False) -> list[Summary]:
    """At that tail, or at each row's own."""
    questions: dict[Summarise, dict[int, tuple[Any, float]]] = {}
    for at, (quantity, case, level, sides, _) in enumerate(rows):
        summarise = quantity.moments if of_moments and quantity.moments is not None else quantity.summarise
        if summarise not in questions:
            questions[summarise] = {}
        questions[summarise][at] = case, tail or ((1 - level) / 2 if sides == "two-sided" else 1 - level)
    found: list[Any] = [None] * len(rows)
    for summarise, batch in questions.items():
        for at, summary in zip(batch, summarise(list(batch.values())), strict=True):
            found[at] = _complement(*summary) if rows[at].complement else summary
    return found


def _complement(estimate: float, sd: float, lower: float, upper: float) -> Summary:
    return Summary(1 - estimate, sd, 1 - upper, 1 - lower)


def _from_limits(name: str, rows: Sequence[Interval], found: Sequence[Summary]) -> list[Cell]:
    if name == "estimate":
        return _as_cells([summary.estimate for summary in found])
    pairs = zip(rows, found, strict=True)
    if name == "lower":
        return _as_cells([0.0 if row.sides == "upper" else summary.lower for row, summary in pairs])
    if name == "upper":
        return _as_cells([_highest(row) if row.sides == "lower" else summary.upper for row, summary in pairs])
    return [_in_words(row, summary, as_sentence=name == "text") for row, summary in pairs]


def _highest(row: Interval) -> Cell:
    return _NO_UPPER_LIMIT if row.quantity.style is words.RATIO else 1.0


def _as_cells(cells: list[Any]) -> list[Cell]:
    return [
        cell if type(cell) is not float or cell < math.inf else INFINITE if cell > 0 else UNDEFINED for cell in cells
    ]


def _in_words(row: Interval, summary: Summary, *, as_sentence: bool) -> str:
    (estimate, _, lower, upper), quantity = summary, row.quantity
    # At a one-sided 50% both limits are the median, however uncertain the inputs.
    sides = None if lower == upper and (row.sides == "two-sided" or row.level > 0.5) else row.sides
    if as_sentence:
        figures = quantity.style.in_sentence(estimate, lower, upper)
        return words.sentence(quantity.subject, figures, row.level, sides, quantity.kind)
    return words.for_table(quantity.style.in_table(estimate, lower, upper), sides)


def _details(name: str, rows: Sequence[Interval]) -> list[Cell]:
    """The outputs beyond the estimate and limits. All but the mean need a distribution."""
    if name == "mean":
        return [each.estimate for each in _summaries(rows, of_moments=True)]
    credible = [row for row in rows if row.quantity.kind == "credible"]
    cells = iter(_DETAILS[name](credible) if credible else ())
    lacking = CellError(
        VALUE, f'output "{name}" needs a distribution, which "exact" and "wilson" lack: use another method.'
    )
    return [next(cells) if row.quantity.kind == "credible" else lacking for row in rows]


def _sds(rows: Sequence[Interval]) -> list[Cell]:
    lacking = CellError(NUM, "A ratio has no dependable SD: use its limits.")
    return [lacking if math.isnan(each.sd) else each.sd for each in _summaries(rows, of_moments=True)]


def _mode(distribution: Distribution) -> Cell:
    if (mode := distribution.mode()) is None:
        return CellError(NUM, f"{describe(distribution)} has no single most likely value: use the mean.")
    return mode


def _shapes(name: str, rows: Sequence[Interval]) -> list[Cell]:
    return [
        {"a": case.a, "b": case.b, "n": case.a + case.b}[name]
        if isinstance(case := row.case, Beta)
        else CellError(VALUE, f'output "{name}" is for counts or a beta, and this is {describe(case)}.')
        for row in rows
    ]


def _distributions(rows: Sequence[Interval]) -> Sequence[Cell]:
    cases = [row.case for row in rows]
    return write_ratios(cases) if rows[0].quantity.style is words.RATIO else list(map(describe, cases))


_DETAILS: dict[str, Callable[[Sequence[Interval]], Sequence[Cell]]] = {
    "q25": lambda rows: _as_cells([each.lower for each in _summaries(rows, 0.25)]),
    "median": lambda rows: _as_cells([each.lower for each in _summaries(rows, 0.5)]),
    "q75": lambda rows: _as_cells([each.upper for each in _summaries(rows, 0.25)]),
    "sd": _sds,
    "mode": lambda rows: [_mode(row.case) for row in rows],
    "a": lambda rows: _shapes("a", rows),
    "b": lambda rows: _shapes("b", rows),
    "n": lambda rows: _shapes("n", rows),
    "distribution": _distributions,
}
