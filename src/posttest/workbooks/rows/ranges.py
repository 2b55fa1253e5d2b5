"""How a sheet calculates whole columns, in array formulas that Excel can enter again and one error cannot spoil.

An expression that is too long for an array formula is taken apart. Each call of ours gets working columns and an
array formula to itself, since a call for each row is what is slow. The rest, mere IFs, becomes a formula in each row.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xlsxwriter.utility import xl_cell_to_rowcol

from posttest.analyses.analysis import WORKING, ResultStep, SheetPart
from posttest.analyses.expressions import (
    CallOutput,
    Expression,
    If,
    Operation,
    Place,
    Rows,
    SheetColumn,
    Term,
    UnlessRowIsEmpty,
    equal,
)
from posttest.reading import ColumnKind

# Of what VBA's FormulaArray takes, which counts in R1C1 notation. Repair formulas could not enter a longer one.
LONGEST_ARRAY_FORMULA = 254
WHOLE_COLUMN = re.compile(r"\$([A-Z]{1,3})\$\d+:\$\1\$\d+")

# The conditions on the way to a part of an expression, each with whether it holds there.
Way = tuple[tuple[Expression, bool], ...]


def is_short(formula: str) -> bool:
    """Whether it would be even with a full sheet of rows, so that a table has the same columns at every size."""

    def in_r1c1(columns: re.Match[str]) -> str:
        _, number = xl_cell_to_rowcol(columns[1] + "1")
        return f"R5C{number + 1}:R1048576C{number + 1}"

    return len(WHOLE_COLUMN.sub(in_r1c1, formula)) <= LONGEST_ARRAY_FORMULA


def suits_an_array(formula: str) -> bool:
    """The embedded host's SUBSTITUTE looks at only the first cell of a range."""
    return is_short(formula) and not WHOLE_COLUMN.search(formula.partition("SUBSTITUTE(")[2])


def without_errors(column: SheetColumn, kind: ColumnKind) -> ResultStep:
    """A copy of an input for the formulas, where one error would spoil a result of all the rows, such as an AUC."""
    # An unusable status is left out. Anything else must not pass for empty, which may have a meaning.
    instead = "" if kind is ColumnKind.STATUS else "#N/A"
    copy = Operation(f'IFERROR(IF({{0}}="","",{{0}}),"{instead}")', lambda values: values, [column])
    return ResultStep([SheetColumn(WORKING + column.heading[:60], "number")], copy, SheetPart.WORKINGS)


@dataclass(frozen=True)
class OneOf(Expression):
    """The working columns of a call with several outputs; in a row's formula, that of the cell's own output."""

    columns: Sequence[SheetColumn]

    def formula(self, place: Place) -> str:
        return self.columns[place.output or 0].formula(place)

    def values(self, rows: Rows) -> Any:
        return self.columns[0].values(rows)  # only a call with one output can be a condition


def shortened(steps: Iterable[ResultStep], fits: Callable[[Term], bool]) -> Iterator[tuple[ResultStep, bool]]:
    """The same steps, with new working steps before those that needed them. Each comes with whether it is new."""
    for step in steps:
        if step.by_row or fits(step.term):
            yield step, False
            continue
        workings: list[ResultStep] = []
        name = WORKING + step.columns[0].heading.lower()
        if isinstance(term := step.term, If) and isinstance(term.then, CallOutput) and term.otherwise == "":
            is_wanted = _flag(((_apart(term.condition, (), name, workings), True),), name, workings)
            step = replace(step, term=If(is_wanted, term.then, ""))
        else:
            step = replace(step, term=_apart(term, (), name, workings), by_row=True)
        yield from ((working, True) for working in workings)
        yield step, False


def _apart(term: Any, way: Way, name: str, workings: list[ResultStep]) -> Any:
    """The term with working columns in place of its calls."""
    match term:
        case UnlessRowIsEmpty():
            return _apart(term.term, way, name, workings)
        case Operation():
            return replace(term, terms=[_apart(each, way, name, workings) for each in term.terms])
        case If():
            condition = _apart(term.condition, way, name, workings)
            then = _apart(term.then, (*way, (condition, True)), name, workings)
            return If(condition, then, _apart(term.otherwise, (*way, (condition, False)), name, workings))
        case CallOutput():
            name = WORKING + term.call.name
            columns = [SheetColumn(f"{name} {' '.join(column).strip()}", "number") for column in term.columns]
            workings.append(
                ResultStep(columns, If(_flag(way, name, workings), term, "") if way else term, SheetPart.WORKINGS)
            )
            return OneOf(columns)
    return term


def _flag(way: Way, name: str, workings: list[ResultStep]) -> Expression:
    """Whether a row comes that way. Elsewhere a call may give an error, which is not to be seen."""
    term: Term = 1.0
    for condition, holds in reversed(way):
        term = If(condition, term, 0.0) if holds else If(condition, 0.0, term)
    column = SheetColumn(f"{name} is wanted", "number")
    workings.append(ResultStep([column], term, SheetPart.WORKINGS, by_row=True))
    return equal(column, 1.0)
