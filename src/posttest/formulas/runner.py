"""The one runner: reads cells, lifts a formula over ranges, and turns problems into error values."""

import gc
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from posttest.formulas.blocks import RANGE_TYPES, Block, common_shape, cut_whole_columns, rows_of
from posttest.formulas.declaration import Argument, Cell, Formula, Grid, Output, RowFormula, SheetFormula
from posttest.formulas.errors import NOT_AVAILABLE, VALUE, CellError, Problem

_ROWS_AT_ONCE = 2048
_PLAIN = frozenset({float, int, str, type(None)})


class Answers(NamedTuple):
    """A row of cells for each position of the arguments' common shape, before they are laid out for a sheet."""

    rows: Grid
    height: int
    width: int
    output: Any


def run(formula: Formula, cells: Sequence[Any]) -> Grid:
    """The formula's result as rows of cells. Never raises."""
    try:
        filled = _filled(formula, cells)
        if isinstance(formula, SheetFormula):
            given = zip(formula.names, filled, strict=True)
            return formula.calculate(**{name: cell if isinstance(cell, list) else [[cell]] for name, cell in given})
        if _PLAIN.issuperset(map(type, filled)):
            return list(map(list, _remembered(formula, *filled)))
        return _laid_out(formula, *filled)
    except Problem as problem:
        return [_failed(problem.error, isinstance(formula, RowFormula) and _asked_for(formula, cells))]
    except Exception as fault:
        # The kind of fault only: its message could hold a patient's values.
        return [[CellError(VALUE, f"posttest failed unexpectedly ({type(fault).__name__}). Please report this.")]]


def _laid_out(formula: Any, *cells: Any) -> Grid:
    rows, height, width, output = answer(formula, cells, from_sheet=True)
    if height == width == 1 and formula.arrange and isinstance(output, Output):
        return formula.arrange(rows[0], _asked_for(formula, cells), output)
    if height == width == 1:
        return rows
    longest = max(map(len, rows))
    for row in rows:
        row += [""] * (longest - len(row))
    if width == 1:
        return rows
    if height == 1:
        return [list(column) for column in zip(*rows, strict=True)]
    return [[row[0] for row in rows[start : start + width]] for start in range(0, len(rows), width)]


# A sheet recalculates the same cells again and again. Typed, since TRUE is no count of 1.
_remembered = lru_cache(maxsize=4096, typed=True)(_laid_out)


def answer(formula: RowFormula, cells: Sequence[Any], *, from_sheet: bool) -> Answers:
    """From a value for each argument. Raises a Problem where the whole call is wrong; a bad row holds its errors."""
    if not formula.gather and not any(map(isinstance, cells, repeat(RANGE_TYPES))):
        row = list(map(Argument.parse, formula.arguments, cells))
        return Answers(_answer_rows(formula, formula.names, [row], None), 1, 1, row[formula.output_index])

    blocks = {each.name: _block(each, cell) for each, cell in zip(formula.arguments, cells, strict=True)}
    if from_sheet:
        cut_whole_columns(blocks)
    per_row = {each.name: blocks[each.name] for each in formula.arguments if not each.whole}
    if formula.gather:
        per_row |= _by_name(formula.gather, formula.names)(list(blocks.values()))
    height, width = common_shape(per_row)
    if height > 1 and width > 1:
        _require_one_output(per_row["output"])
    data = _data_groups(formula, per_row)
    rows = rows_of(per_row, height, width)
    answers: Grid = []
    with _collector_paused():
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            answers += _answer_rows(formula, tuple(per_row), batch, data)
    return Answers(answers, height, width, per_row["output"].first())


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Rows make many small objects and no cycles. Searching them for cycles would take a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _filled(formula: Formula, cells: Sequence[Any]) -> list[Any]:
    missing = len(formula.arguments) - len(cells)
    if missing < 0:
        raise Problem(VALUE, f"{formula.name} takes at most {len(formula.arguments)} arguments, not {len(cells)}.")
    return [_unwrapped(cell) if type(cell) is list else cell for cell in cells] + [None] * missing


def _block(argument: Argument, cell: Any) -> Block:
    if argument.whole and isinstance(cell, np.ndarray) and cell.ndim == 1 and cell.size and cell.dtype.kind in "fiubU":
        return Block.of_array(cell, argument.parse)
    block = Block.of(cell, argument.name, argument.parse)
    if argument.kind.check_range:
        argument.kind.check_range(block)
    return block


@cache
def _by_name(functions: Any, names: tuple[str, ...]) -> Callable[[Sequence[Any]], Any]:
    """Calls a function, or two in turn, on the values that it names. Keywords would cost a microsecond a row."""
    first, then = functions if isinstance(functions, tuple) else (functions, None)
    pick = _picker(first, names, skipped=0)
    if then is None:
        return lambda row: first(*pick(row))
    pick_more = _picker(then, names, skipped=1)
    return lambda row: then(first(*pick(row)), *pick_more(row))


def _picker(function: Callable[..., Any], names: tuple[str, ...], skipped: int) -> Callable[[Sequence[Any]], Any]:
    parameters = list(inspect.signature(function).parameters.values())[skipped:]
    return itemgetter(*(names.index(each.name) for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD))


def _unwrapped(cell: list[Any]) -> Any:
    """Hosts pass a single cell as a range of one."""
    if len(cell) == 1 and type(cell[0]) is list and len(cell[0]) == 1:
        return cell[0][0]
    return cell


def _asked_for(formula: RowFormula, cells: Sequence[Any]) -> Any:
    index = formula.output_index
    cell = cells[index] if index < len(cells) else None
    return formula.arguments[index].parse(_unwrapped(cell) if type(cell) is list else cell)


def _require_one_output(outputs: Block) -> None:
    for output in map(outputs.parse, outputs.cells):
        if isinstance(output, Output) and len(output.columns) > 1:
            raise Problem(
                VALUE, f'A grid has room for one output only: set output to one name, such as "{output.names[0]}".'
            )


def _data_places(formula: Formula, names: Iterable[str]) -> list[int]:
    options = {argument.name for argument in formula.arguments if argument.kind.is_option}
    return [at for at, name in enumerate(names) if name not in options]


def _data_groups(formula: Formula, per_row: dict[str, Block]) -> list[list[int]] | None:
    """The data that vary down the rows, and those that vary across. Repeated values belong to no row."""
    blocks, data = list(per_row.values()), _data_places(formula, per_row)
    groups = [at for at in data if blocks[at].height > 1], [at for at in data if blocks[at].width > 1]
    return [group for group in groups if group] or None


def _answer_rows(
    formula: RowFormula, names: tuple[str, ...], rows: Sequence[Sequence[Any]], data: list[list[int]] | None
) -> Grid:
    answers: list[Any] = [None] * len(rows)
    batches: dict[Output, dict[int, Any]] = {}
    prepare, output_index = _by_name(formula.prepare, names), names.index("output")
    for at, row in enumerate(rows):
        output = row[output_index]
        if CellError in map(type, row):
            error = first_error(row)
        else:
            try:
                case = prepare(row)
            except Problem as problem:
                error = problem.error
            else:
                if output not in batches:
                    batches[output] = {}
                batches[output][at] = case
                continue
        answers[at] = _failed(error, output)
        if any(is_blank([row[index] for index in group]) for group in data or [_data_places(formula, names)]):
            answers[at] = [""] * len(answers[at])
    for output, cases in batches.items():
        computed = _compute(formula, list(cases.values()), output)
        if len(cases) == len(rows):
            return computed
        for at, cells in zip(cases, computed, strict=True):
            answers[at] = cells
    return answers


def first_error(values: Sequence[Any]) -> CellError:
    """An error that came in through an argument comes out again, ahead of any found here."""
    errors = [value for value in values if type(value) is CellError]
    return next((error for error in errors if error.inherited), errors[0])


def is_blank(values: Sequence[Any]) -> bool:
    return all(value is None or (type(value) is CellError and value.missing) for value in values)


def _failed(error: CellError, output: object) -> list[Cell]:
    if not isinstance(output, Output):
        return [error]
    return [error.reason if name == "problem" else error for name in output.columns]


def _compute(formula: RowFormula, cases: list[Any], output: Output) -> Grid:
    if "problem" not in output.names:
        return list(map(list, zip(*formula.compute(cases, output), strict=True)))
    values = _without_problem(output, formula.outputs.checked_by or formula.outputs.default.names)
    computed, size = formula.compute(cases, values), len(values.names)
    columns: list[Sequence[Cell]] = []
    for start in range(0, len(computed), size):
        part = computed[start : start + size]
        rest = iter(part)
        columns += [_reasons(part) if name == "problem" else next(rest) for name in output.names]
    return list(map(list, zip(*columns, strict=True)))


def _reasons(columns: Sequence[Sequence[Cell]]) -> list[Cell]:
    """For each row, that of its first error. The open end of a one-sided interval is no problem."""
    reasons: list[Cell] = [""] * len(columns[0])
    for column in reversed(columns):
        if CellError in map(type, column):
            for at, cell in enumerate(column):
                if type(cell) is CellError and cell != NOT_AVAILABLE:
                    reasons[at] = cell.reason
    return reasons


@lru_cache(maxsize=256)
def _without_problem(output: Output, otherwise: tuple[str, ...]) -> Output:
    return replace(output, names=tuple(name for name in output.names if name != "problem") or otherwise)
