"""Several results of one patient: LR_COMBINE, PTP_SERIES and PTP_SERIES_ABOVE."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from posttest import wording
from posttest.core import evidence
from posttest.core.distributions import Distribution
from posttest.core.evidence import Ratio
from posttest.core.posterior import Patient
from posttest.formulas import intervals
from posttest.formulas.blocks import Block, common_shape, rows_of, side_by_side
from posttest.formulas.catalog import posttest, ratios
from posttest.formulas.declaration import Argument, Kind, Output, RowFormula
from posttest.formulas.errors import NUM, VALUE, CellError, Problem
from posttest.formulas.intervals import Interval
from posttest.formulas.kinds import LEVEL, METHOD, RESULT, SIDES, label, number, option, options
from posttest.formulas.probabilities import BASE_RATE, SENSITIVITY, SPECIFICITY, Stated
from posttest.formulas.ratio_text import RATIO_KIND
from posttest.formulas.runner import first_error, is_blank

MOST_RESULTS = 24

_OVERLAPS = '"independent", or a number strictly between 0 and 1 such as 0.5'
_TOO_MANY = f"A patient has at most {MOST_RESULTS} results: leave some out."
_COMBINED = intervals.ratio_quantity("Likelihood ratio of these results together")


def _overlap(value: object) -> float:
    if isinstance(value, str) and value.lower() == "independent":
        return 0.0
    overlap = number(value, _OVERLAPS)
    if not 0 < overlap < 1:
        raise Problem(NUM, f"enter {_OVERLAPS}.")
    return float(overlap)


_OVERLAP = Argument(
    "overlap",
    f"How far related tests pick up the same thing: {_OVERLAPS}. It has no default, because "
    "treating related tests as independent overstates the evidence.",
    option(_overlap, _OVERLAPS),
)
_GROUPS = Argument(
    "groups",
    "A column with a label for each test. Only tests with the same label overlap. Empty labels form one group, so by "
    "default all tests overlap.",
    Kind(label, "a label", default=None, zero_is_nothing=True),
    optional=True,
    whole=True,
)
_RESULTS = replace(
    RESULT, name="results", help='A column with each test\'s result: "positive" or "negative".', whole=True
)
_OF_TESTS = tuple(replace(argument, whole=True) for argument in (*SENSITIVITY, *SPECIFICITY))


class _Results(NamedTuple):
    ratios: list[Ratio]
    groups: list[Hashable]


def _has_labels(groups: Block, results: Block) -> bool:
    """One label for all would do nothing, so it is more likely another argument in the wrong place."""
    if groups.is_single and groups.first() is None:
        return False
    side_by_side("result", results=results, groups=groups)
    return True


def _gather_ratios(ratios: Block, groups: Block) -> dict[str, Block]:
    if min(ratios.height, ratios.width) > 1:
        raise Problem(VALUE, "ratios has several rows and columns: give one column, with a cell for each result.")
    given = ratios.sound_values("Result")
    labels = groups.sound_values("Result") if _has_labels(groups, ratios) else [None] * len(given)
    filled = [at for at, ratio in enumerate(given) if ratio is not None]
    if not filled:
        raise Problem(VALUE, "ratios is empty: enter at least one likelihood ratio.")
    if len(filled) > MOST_RESULTS:
        raise Problem(NUM, _TOO_MANY)
    return {"results": Block.parsed([_Results([given[at] for at in filled], [labels[at] for at in filled])])}


def _combine(results: _Results, overlap: float, level: float, sides: str) -> Interval:
    return Interval(_COMBINED, evidence.combined(results.ratios, overlap, results.groups), level, sides)


class _Test(NamedTuple):
    is_positive: bool
    true_positives: Stated
    n_with: float | None
    true_negatives: Stated
    n_without: float | None
    group: Hashable


def _gather_steps(
    results: Block,
    overlap: Block,
    true_positives: Block,
    n_with: Block,
    true_negatives: Block,
    n_without: Block,
    groups: Block,
    base_cases: Block,
    base_total: Block,
    *,
    last_only: bool,
) -> dict[str, Block]:
    """For each row, the tests up to it."""
    for name, block in {"base_cases": base_cases, "base_total": base_total}.items():
        if not block.is_single:
            raise Problem(VALUE, f"{name} is a range, but a patient has one base rate: give one value.")
    tests = {
        "results": results,
        "true_positives": true_positives,
        "n_with": n_with,
        "true_negatives": true_negatives,
        "n_without": n_without,
    }
    varying = [at for at, block in enumerate(tests.values()) if not block.is_single] or range(len(tests))
    height, width = common_shape(tests)
    if min(height, width) > 1:
        raise Problem(VALUE, "The tests' results and counts must all be columns, or all be rows.")
    _has_labels(groups, Block.parsed([None] * (height * width), across=width > 1))
    if overlap[:2] == (height, width) and len({each for each in overlap.values() if type(each) is float}) > 1:
        raise Problem(
            VALUE, "overlap differs from test to test, but a patient has one: use groups for unrelated tests."
        )

    steps: list[tuple[_Test, ...] | CellError] = []
    so_far: tuple[_Test, ...] | CellError = ()
    counted = 0
    for row in rows_of(tests | {"groups": groups}, height, width):
        if is_blank([row[at] for at in varying]):
            steps.append(_RESULTS.parse(None))
            continue
        counted += 1
        if counted > MOST_RESULTS:
            raise Problem(NUM, _TOO_MANY)
        if isinstance(so_far, tuple) and CellError in map(type, row):
            error = first_error(row)
            so_far = CellError(error, f"Test {counted}: {error.reason}", inherited=error.inherited)
        elif isinstance(so_far, tuple):
            so_far = (*so_far, _Test(*row))
        steps.append(so_far)
    return {"tests": Block.parsed([so_far or steps[0]] if last_only else steps, across=width > 1)}


def _accuracy(position: int, test: _Test, method: str) -> tuple[Distribution, Distribution]:
    try:
        sensitivity = SENSITIVITY.distribution(test.true_positives, test.n_with, method)
        return sensitivity, SPECIFICITY.distribution(test.true_negatives, test.n_without, method)
    except Problem as problem:
        raise Problem(problem.error, f"Test {position}: {problem.error.reason}") from None


def _after_tests(
    tests: tuple[_Test, ...], overlap: float, base_cases: Stated, base_total: float | None, method: str
) -> posttest.Findings:
    read = [(test.is_positive, *_accuracy(position, test, method)) for position, test in enumerate(tests, 1)]
    base = BASE_RATE.distribution(base_cases, base_total, method)
    if len(tests) == 1:
        return posttest.one_result(*read[0], base)
    groups = [test.group for test in tests]
    ratio = evidence.combined([evidence.of_result(*each) for each in read], overlap, groups)
    positives = sum(test.is_positive for test in tests)
    return posttest.Findings(
        Patient(base, ratio), "present", _in_words(len(tests), positives, len(set(groups)), overlap)
    )


def _in_words(tests: int, positives: int, groups: int, overlap: float) -> str:
    counts = [f"{n} {word}" for n, word in [(positives, "positive"), (tests - positives, "negative")] if n]
    relation = "tests taken as independent"
    if overlap and groups < tests:
        relation = f"{'related ' * (groups > 1)}tests overlapping by {wording.stated_percent(round(overlap, 4))}"
    return f"{tests} results ({' and '.join(counts)}; {relation})"


def _as_interval(findings: posttest.Findings, level: float, sides: str, output: Output) -> Interval:
    return posttest.interval(findings, output.state or "present", level, sides)


FORMULAS = [
    RowFormula(
        "LR_COMBINE",
        "One likelihood ratio for several results of one patient, allowing for their overlap, as a distribution for "
        "the other formulas.",
        '=LR_COMBINE({9;4;16},0.5,{"blood";"blood";"scan"},,,"estimate")',
        (
            Argument(
                "ratios",
                f"A column with the likelihood ratio of each of up to {MOST_RESULTS} results. Empty cells are skipped.",
                replace(RATIO_KIND, default=None),
                whole=True,
            ),
            _OVERLAP,
            _GROUPS,
            LEVEL,
            SIDES,
            ratios.TEXT_FIRST.argument(),
        ),
        ratios.TEXT_FIRST,
        _combine,
        intervals.columns,
        gather=_gather_ratios,
    ),
    RowFormula(
        "PTP_SERIES",
        "A row for each of a patient's tests: the probability that the condition is PRESENT after that test and "
        "those above it. The tests' results and counts are columns; the base rate is one value.",
        '=PTP_SERIES({"positive";"positive"},0.5,{60;45},{80;50},{135;80},{150;100},10,100)',
        (_RESULTS, _OVERLAP, *_OF_TESTS, *BASE_RATE, *options(posttest.OUTPUTS), _GROUPS),
        posttest.OUTPUTS,
        (_after_tests, _as_interval),
        intervals.columns,
        gather=partial(_gather_steps, last_only=False),
        has_a_row_each=True,
    ),
    RowFormula(
        "PTP_SERIES_ABOVE",
        "The chance that the probability of the condition is above a threshold, after the last of several tests.",
        '=PTP_SERIES_ABOVE(50%,{"positive";"positive"},0.5,{60;45},{80;50},{135;80},{150;100},10,100)',
        (
            posttest.THRESHOLD,
            _RESULTS,
            _OVERLAP,
            *_OF_TESTS,
            *BASE_RATE,
            posttest.ABOVE_OUTPUTS.argument(),
            METHOD,
            _GROUPS,
        ),
        posttest.ABOVE_OUTPUTS,
        (_after_tests, posttest.as_above),
        posttest.above_columns,
        gather=partial(_gather_steps, last_only=True),
        has_a_row_each=True,
    ),
]
