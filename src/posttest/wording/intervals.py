"""An estimate with its interval, as a report's sentence or a manuscript's table gives it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from posttest.wording import numbers
from posttest.wording.numbers import Figures


class Style(NamedTuple):
    """How to write an estimate and its two limits."""

    in_sentence: Callable[[float, float, float], Figures]
    in_table: Callable[[float, float, float], Figures]


def _points(*differences: float, places: int, unit: str) -> Figures:
    estimate, lower, upper = numbers.decimals(*(100 * each for each in differences), places=places)
    return estimate + unit, lower, upper


PROBABILITY = Style(partial(numbers.percents, places=1), numbers.percents)
# An observed share and its confidence limits can be exactly none or all.
OBSERVED = Style(partial(numbers.percents, places=1, observed=True), partial(numbers.percents, observed=True))
RATIO = Style(partial(numbers.ratios, digits=3), numbers.ratios)
INDEX = Style(partial(numbers.decimals, places=3), numbers.decimals)
DIFFERENCE = Style(partial(_points, places=1, unit=" percentage points"), partial(_points, places=0, unit=" points"))


def sentence(subject: str, figures: Figures, level: float, sides: str | None, kind: str) -> str:
    """`kind` is such as "credible". With no `sides`, the estimate is known."""
    estimate, lower, upper = figures
    interval = f"{numbers.stated_percent(level)} {kind} interval"
    limits = {
        None: "no interval: the inputs are taken as exact",
        "two-sided": f"two-sided {interval} {lower} to {upper}",
        "lower": f"one-sided {interval}, lower limit {lower}",
        "upper": f"one-sided {interval}, upper limit {upper}",
    }
    return f"{subject}: {estimate} ({limits[sides]})."


def for_table(figures: Figures, sides: str | None) -> str:
    estimate, lower, upper = figures
    if sides in ("lower", "upper"):
        limit = f"{lower} or more" if sides == "lower" else f"{upper} or less"
        return f"{estimate} ({limit.replace('%', '')})"
    return numbers.short(figures) if sides else estimate
