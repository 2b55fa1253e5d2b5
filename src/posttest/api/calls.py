"""Between Python and the runner: numbers or arrays in, named results out."""

from collections import namedtuple
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from posttest.formulas import PUBLIC_FORMULAS, Cell, CellError
from posttest.formulas.declaration import TEXT_OUTPUTS, Output
from posttest.formulas.errors import NOT_AVAILABLE, Problem
from posttest.formulas.intervals import INFINITE
from posttest.formulas.runner import Answers, answer

# One value, or one for each row. None, NaN and masked values are empty cells.
Cells: TypeAlias = ArrayLike | Iterable[Any] | None


class InputError(ValueError):
    """An argument is wrong. The message names it, its value and the fix."""


def call(name: str, given: Mapping[str, Any]) -> "Result":
    """The formula of that name, on a value for each of its arguments."""
    formula = PUBLIC_FORMULAS[name]
    cells = [_column(given[each.name]) if each.whole else _cells(given[each.name]) for each in formula.arguments]
    if isinstance(output := cells[formula.output_index], list):
        cells[formula.output_index] = ",".join(map(str, output))
    if all(cell is None for cell in cells):
        raise InputError(f"{name.lower()} was given no values.")
    try:
        answers = answer(formula, cells, from_sheet=False)
    except Problem as problem:
        raise InputError(problem.error.reason) from None
    per_row = [
        cell for each, cell in zip(formula.arguments, cells, strict=True) if formula.has_a_row_each or not each.whole
    ]
    return _result(answers, as_arrays=any(isinstance(cell, list | np.ndarray) for cell in per_row))


def _column(argument: Any) -> Any:
    """An array of plain values stays one, to be read at one go."""
    if hasattr(argument, "__array__"):
        array = np.asanyarray(argument)
        if type(array) is np.ndarray and array.ndim == 1 and (array.dtype == float or array.dtype.kind in "iubU"):
            return array
    return _cells(argument)


def _cells(argument: Any) -> Any:
    """Plain values and lists, with None for each way in which arrays and data frames mark a gap."""
    if argument is None or isinstance(argument, str | int):
        return argument
    if isinstance(argument, float):
        return None if argument != argument else argument
    if isinstance(argument, Result):
        if len(argument) > 1:
            raise InputError(
                'An argument is a result with several outputs: pass one, or ask for output="distribution".'
            )
        return _cells(argument[0])
    if isinstance(argument, Mapping | Set):
        raise InputError("An argument is a dict or a set: pass a list or an array, in the order of the rows.")
    if not hasattr(argument, "__array__"):
        if isinstance(argument, Iterable) and not isinstance(argument, bytes):
            return list(map(_cells, argument))
        return None if repr(argument) in ("<NA>", "NaT") else argument
    array = np.asanyarray(argument)
    if array.dtype.kind == "f" and array.itemsize < 8:
        # Through its digits, so that a float32 0.7 is 0.7 and not 0.69999999.
        array = array.astype(str).astype(float)
    has_gaps = array.dtype == object or (array.dtype.kind == "f" and np.isnan(array).any())
    return _cells(array.tolist()) if has_gaps else array.tolist()


def _result(answers: Answers, *, as_arrays: bool) -> "Result":
    rows, height, width, output = answers
    if not isinstance(output, Output):
        raise InputError(output.reason)
    columns = []
    for at, name in enumerate(output.columns):
        cells = [row[at] for row in rows]
        if "problem" not in output.names and CellError in map(type, cells):
            _raise_first(cells)
        if name in TEXT_OUTPUTS:
            columns.append(["" if type(cell) is CellError else cell for cell in cells])
        else:
            columns.append(
                [(np.inf if cell == INFINITE else np.nan) if isinstance(cell, str) else cell for cell in cells]
            )
    fields = tuple(f"{measure}_{name}" for measure in output.measures for name in output.names) or output.names
    if not as_arrays:
        return _named(fields, [column[0] for column in columns])
    shape = (height, width) if width > 1 else (height,)
    kinds = [object if name in TEXT_OUTPUTS else float for name in output.columns]
    return _named(fields, [np.array(cells, kind).reshape(shape) for cells, kind in zip(columns, kinds, strict=True)])


def _raise_first(cells: Sequence[Cell]) -> None:
    for index, cell in enumerate(cells):
        # The open end of a one-sided interval is NaN, not a mistake.
        if isinstance(cell, CellError) and (cell != NOT_AVAILABLE or cell.inherited):
            raise InputError(f"At index {index}: {cell.reason}" if len(cells) > 1 else cell.reason)


class Result(tuple[Any, ...]):
    """A named tuple with a field for each output: a value, or an array if rows were given."""

    __slots__ = ()
    _fields: tuple[str, ...]

    if TYPE_CHECKING:

        def __getattr__(self, output: str) -> Any: ...

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self._fields, tuple(self))


def _named(fields: tuple[str, ...], values: Iterable[Any]) -> Any:
    return _result_type(fields)(*values)


@lru_cache(maxsize=256)
def _result_type(fields: tuple[str, ...]) -> type:
    return type("Result", (namedtuple("Result", fields, rename=True), Result), {"__slots__": ()})
