"""How the core's cached functions meet their callers: rows in and out, columns inside."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy import special

from posttest.core.distributions import Floats

Case = TypeVar("Case")
Row = TypeVar("Row", bound=tuple[float, ...])

# Tuned for the time per row: with fewer, numpy's own costs tell, and with more, the processor's cache.
_ROWS_AT_ONCE = 512
Columns = Floats | Sequence[Floats]
_SIDES, _MEDIAN_AND_SIDES = np.array([1.0, -1.0]), np.array([0.0, 1.0, -1.0])


class Summary(NamedTuple):
    """The limits leave a given tail on each side. The SD is NaN where there is none."""

    estimate: float
    sd: float
    lower: float
    upper: float


class Chances(NamedTuple):
    below: float
    above: float


# For each case and tail, its Summary.
Summarise = Callable[[Sequence[tuple[Any, float]]], list[Summary]]


def in_rows(
    row: type[Row],
) -> Callable[[Callable[[Sequence[Case], Floats], Columns]], Callable[[Sequence[tuple[Case, float]]], list[Row]]]:
    """Makes a function of cases and a column of numbers, which gives columns, into one of rows."""

    def decorate(
        compute: Callable[[Sequence[Case], Floats], Columns],
    ) -> Callable[[Sequence[tuple[Case, float]]], list[Row]]:
        @wraps(compute)
        def by_rows(questions: Sequence[tuple[Case, float]]) -> list[Row]:
            rows: list[Row] = []
            for start in range(0, len(questions), _ROWS_AT_ONCE):
                cases, numbers = zip(*questions[start : start + _ROWS_AT_ONCE], strict=True)
                # The named tuple's own constructor is Python, and takes three times as long.
                rows += map(tuple.__new__, repeat(row), np.asarray(compute(cases, np.array(numbers))).T.tolist())
            return rows

        return by_rows

    return decorate


def by_columns(
    compute: Callable[..., Sequence[Floats]],
) -> Callable[[Sequence[tuple[float, ...]]], list[tuple[float, ...]]]:
    """The same for a function of columns of numbers."""

    @wraps(compute)
    def by_rows(rows: Sequence[tuple[float, ...]]) -> list[tuple[float, ...]]:
        columns = compute(*np.array(list(zip(*rows, strict=True))))
        return list(zip(*[column.tolist() for column in columns], strict=True))

    return by_rows


def limit_scores(tails: Floats) -> Floats:
    """The normal scores (rows, 2) of the limits."""
    return special.ndtri(tails)[:, None] * _SIDES


def median_and_limit_scores(tails: Floats) -> Floats:
    return special.ndtri(tails)[:, None] * _MEDIAN_AND_SIDES
