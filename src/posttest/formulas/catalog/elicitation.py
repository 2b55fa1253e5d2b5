"""ELICIT_BETA, ELICIT_BOUND and BETA_FROM_CI: a beta from an opinion or a published interval."""

from collections.abc import Callable
from functools import partial

from posttest.core import elicitation, proportions, published
from posttest.core.distributions import LARGEST_COUNT, SMALLEST_SHAPE, Beta
from posttest.formulas import intervals
from posttest.formulas.declaration import Argument, Cell, Kind, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, CellError, Problem
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import INNER_SHARE, LEVEL, SHARE, require_interval, share
from posttest.wording import stated_percent

Statement = tuple[float, ...]
Fit = Callable[[list[Statement]], list[Beta | CellError]]

_OUTPUTS = Outputs(intervals.OF_DISTRIBUTION, Output(("distribution",)))
_FITTED = Quantity("Probability", proportions.summaries)
_MODE = Argument("mode", "The most likely value, such as 5%.", SHARE)
_TOO_NARROW = "that is as sure as a study of over 1,000,000,000 people"


def _columns(fit: Fit, rows: list[tuple[Statement, float]], output: Output) -> list[list[Cell]]:
    """Each row is a statement, and the level for the fitted beta's own limits."""
    fits = zip(fit([statement for statement, _ in rows]), rows, strict=True)
    asked = [beta if isinstance(beta, str) else Interval(_FITTED, beta, level) for beta, (_, level) in fits]
    return intervals.columns_around(asked, output)


def _sd(value: object) -> float:
    sd = share(value)
    if sd >= elicitation.WIDEST_SD:
        raise Problem(
            NUM, "no beta with a most likely value is that wide. Enter an SD of at most 28.86%, below 0.2887."
        )
    if sd < 1e-10:
        raise Problem(NUM, "the SD must be above 0. For a value that is known exactly, use the number itself.")
    return sd


def _fit_sd(statements: list[Statement]) -> list[Beta | CellError]:
    return [
        Beta(a, b) if a + b <= LARGEST_COUNT else CellError(NUM, f"sd is {sd:.6g}: {_TOO_NARROW}. Enter a larger SD.")
        for (_, sd), (a, b) in zip(statements, elicitation.from_mode_and_sd(statements), strict=True)
    ]


def _prepare_bound(mode: float, bound: float, certainty: float) -> tuple[Statement, float]:
    if mode == bound:
        raise Problem(NUM, f"bound is {bound:.6g}, the same as mode: enter a value above or below the most likely one.")
    return (mode, bound, certainty), 0.95


def _check_bound(statement: Statement, fit: tuple[float, ...]) -> Beta | CellError:
    (mode, bound, certainty), (a, b, reached) = statement, fit
    is_met = abs(reached - certainty) <= 1e-6 * min(certainty, 1 - certainty) + 1e-12
    # The flat beta can meet the certainty, but it has no mode.
    if is_met and a + b > 2.0001:
        return Beta(a, b)
    if not is_met and reached < certainty:
        return CellError(NUM, f"bound is {bound:.12g}, too close to mode: {_TOO_NARROW}. Move the bound further away.")
    return CellError(
        NUM,
        f"certainty is {stated_percent(certainty)}, but every beta with mode {stated_percent(mode)} puts more than "
        f"{reached:.2%} {'below' if bound > mode else 'above'} {stated_percent(bound)}: "
        "raise the certainty, or move the bound nearer the mode.",
    )


def _fit_bound(statements: list[Statement]) -> list[Beta | CellError]:
    return list(map(_check_bound, statements, elicitation.from_mode_and_bound(statements)))


def _prepare_interval(estimate: float, lower: float, upper: float, level: float) -> tuple[Statement, float]:
    require_interval(estimate, lower, upper)
    if 0 < min(estimate, 1 - estimate) < 1 / LARGEST_COUNT:
        raise Problem(NUM, f"estimate is {estimate:.12g}: {_TOO_NARROW}. Check it against the source.")
    rounded_by = published.rounding(estimate, lower, upper, least_places=2)
    if 0 < estimate < 1:
        lower, upper = published.opened(estimate, lower, upper, rounded_by)
    if upper - lower < 1e-12:
        raise Problem(
            NUM,
            f"lower and upper are both {stated_percent(lower)}, which hides the study's size: use its counts.",
        )
    return (estimate, lower, upper, level, rounded_by), level


def _check_interval(statement: Statement, fit: tuple[float, ...]) -> Beta | CellError:
    (estimate, lower, upper, *_), (a, b, is_slip) = statement, fit
    if not is_slip and min(a, b) >= SMALLEST_SHAPE and a + b <= LARGEST_COUNT:
        return Beta(a, b)
    limits = f"lower and upper are {stated_percent(lower)} and {stated_percent(upper)}"
    if is_slip:
        return CellError(
            NUM,
            f"{limits}, which no method gives around an estimate of {stated_percent(estimate)}: "
            "check all three for a typing slip, or use the counts.",
        )
    if a + b > LARGEST_COUNT or upper - lower < 1e-4:
        return CellError(NUM, f"{limits}: {_TOO_NARROW}. Check the interval.")
    return CellError(NUM, f"{limits}, which is wider than any study could give: check them, or use the counts.")


def _fit_interval(statements: list[Statement]) -> list[Beta | CellError]:
    return list(map(_check_interval, statements, published.betas(statements)))


FORMULAS = [
    RowFormula(
        "ELICIT_BETA",
        "Your opinion of a probability, from its most likely value and SD, as a distribution for the other formulas.",
        "=ELICIT_BETA(5%,3.9%)",
        (
            _MODE,
            Argument(
                "sd", "How unsure you are, as a standard deviation such as 3.9%.", Kind(_sd, "an SD, such as 3.9%")
            ),
            _OUTPUTS.argument(),
        ),
        _OUTPUTS,
        lambda mode, sd: ((mode, sd), 0.95),
        partial(_columns, _fit_sd),
    ),
    RowFormula(
        "ELICIT_BOUND",
        'Your opinion of a probability, such as "most likely 10%, and 95% sure that it is below 30%", as a '
        "distribution for the other formulas.",
        "=ELICIT_BOUND(10%,30%,95%)",
        (
            _MODE,
            Argument("bound", "A value above or below the most likely one, such as 30%.", INNER_SHARE),
            Argument("certainty", "How sure you are that the truth is on the mode's side of the bound.", INNER_SHARE),
            _OUTPUTS.argument(),
        ),
        _OUTPUTS,
        _prepare_bound,
        partial(_columns, _fit_bound),
    ),
    RowFormula(
        "BETA_FROM_CI",
        'A published figure such as "81% (78 to 84)", as a distribution for the other formulas.',
        "=BETA_FROM_CI(81%,78%,84%)",
        (
            Argument("estimate", "The published estimate, such as 81%.", SHARE),
            Argument("lower", "The lower limit of its two-sided interval.", SHARE),
            Argument("upper", "The upper limit of its two-sided interval.", SHARE),
            LEVEL,
            _OUTPUTS.argument(),
        ),
        _OUTPUTS,
        _prepare_interval,
        partial(_columns, _fit_interval),
    ),
]
