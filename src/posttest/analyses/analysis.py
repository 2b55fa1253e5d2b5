"""A user's table with the columns that we add to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from posttest.analyses.expressions import (
    Calls,
    Expression,
    Rows,
    SheetColumn,
    Term,
    UnlessRowIsEmpty,
    first_of,
    is_given,
    values_of,
)
from posttest.reading import (
    EXTRA_CELLS,
    ColumnKind,
    Found,
    InputTable,
    Role,
    Row,
    SeenCell,
    TableKind,
    Values,
    read_values,
)
from posttest.reading.units import unit_in, without_unit

# Small enough for a lively progress bar, and for the core's cache to hold a block from one column to the next.
ROWS_IN_A_BLOCK = 2000
INTERVAL = "estimate", "lower", "upper"
OURS = " (posttest)"

# How the headings start of the working columns that only some workbooks have.
WORKING = "Working: "


class Calculated(dict[SheetColumn, Values]):
    """The columns of a block of rows, and the calls that gave them, so that a later step need not call again."""

    def __init__(self, inputs: Mapping[SheetColumn, Values], size: int, steps: Sequence["ResultStep"]) -> None:
        super().__init__(inputs)
        self._calls, self._size, self._steps = Calls(), size, steps

    def __missing__(self, column: SheetColumn) -> Values:
        """A step that a workbook added later is calculated only if its values are wanted."""
        self.add({each: step for step in self._steps for each in step.columns}[column])
        return self[column]

    def add(self, step: "ResultStep") -> None:
        values = values_of(step.term, Rows(self, self._size, np.arange(self._size), self._calls))
        block = np.asarray(values, dtype=getattr(values, "dtype", object))
        block = np.broadcast_to(block[:, None] if block.ndim == 1 else block, (self._size, len(step.columns)))
        self.update(zip(step.columns, block.T, strict=True))


ResultBlock = tuple[slice, Calculated]
Case = tuple[Expression, Term]


class SheetPart(IntEnum):
    """The parts of a sheet after the user's own columns, from left to right."""

    RESULTS = 0
    REMARKS = 1
    DETAILS = 2
    WORKINGS = 3


@dataclass(frozen=True)
class ResultStep:
    """Adjacent columns that come from one expression."""

    columns: Sequence[SheetColumn]
    term: Term
    part: SheetPart
    is_optional: bool = False  # depends on a setting that may be left empty
    is_idle: bool = False  # that setting is empty, so the columns are left out where nothing is live
    by_row: bool = False  # never written as a range formula


class Analysis:
    """Each kind of table declares its steps in `__init__`, each after those that it uses."""

    problem: SheetColumn
    caution: SheetColumn | None = None
    # Past this a workbook gets range formulas. Calc takes a few seconds over this many rows of row formulas.
    most_rows_with_row_formulas = 1000

    def __init__(self, found: Found) -> None:
        self.found = found
        self.steps: list[ResultStep] = []
        self.names: dict[str, SheetColumn] = {}  # defined names, by which other sheets reach a column
        self.checks: list[Case] = []
        # Counts "in thousands" are written out in full.
        in_thousands = {
            at
            for role, at in found.indexes.items()
            if role.kind is ColumnKind.COUNT and (unit_in(found.heading(role)) or 1) < 1
        }
        self._own = [
            SheetColumn(without_unit(text) if at in in_thousands else str(text))
            for at, text in enumerate(found.table.headings)
        ]
        self.roles = {role: self._own[index] for role, index in found.indexes.items()}
        self.inputs = {self.roles[role]: values for role, values in read_values(found).items()}
        self.cells: dict[SheetColumn, Sequence[SeenCell]] = dict(zip(self._own, found.table.columns, strict=True))
        if found.table.headings[-1] == EXTRA_CELLS:
            extra = self._own[-1]
            self.inputs[extra] = np.array(self.cells[extra], dtype=object)
            advice = f'Put each value under its heading, and empty "{EXTRA_CELLS}".'
            self.checks.append((is_given(extra), f"This row has more cells than there are headings. {advice}"))

    def __len__(self) -> int:
        return len(self.found.table)

    @property
    def is_large(self) -> bool:
        return len(self) > self.most_rows_with_row_formulas

    def row_name(self, row: int) -> str:
        """Where the user finds that row in their own file."""
        return f"row {self.found.table.row_numbers[row]}"

    def name_of(self, role: Role) -> str:
        """For a message: the user's heading, or ours if they have no such column."""
        return self.roles[role].quoted if role in self.roles else f'"{role.heading}"'

    def add(
        self, column: SheetColumn, term: Term, part: SheetPart = SheetPart.RESULTS, *, by_row: bool = False
    ) -> SheetColumn:
        self.steps.append(ResultStep([column], term, part, by_row=by_row))
        return column

    def add_problem(self, last_check: Term, *, by_row: bool = False) -> None:
        """Add the column that gives the first of `checks` that a row fails."""
        reason = UnlessRowIsEmpty(first_of(*self.checks, otherwise=last_check))
        self.problem = self.add(SheetColumn("Problem", "sentence"), reason, SheetPart.REMARKS, by_row=by_row)

    def added(self, *, idle: bool = True, up_to: SheetPart = SheetPart.WORKINGS) -> list[ResultStep]:
        """The steps in the order of their columns."""
        steps = [step for step in self.steps if step.part <= up_to and (idle or not step.is_idle)]
        return sorted(steps, key=lambda step: step.part)

    @cached_property
    def own(self) -> list[SheetColumn]:
        """The user's columns. Results that we wrote earlier are not theirs: they would stand stale beside the new."""
        unused = {column.heading: column for column in self._own if column not in self.roles.values()}

        def earlier(steps: Sequence[ResultStep]) -> list[SheetColumn | None]:
            headings = (column.heading for step in steps for column in step.columns)
            return [unused.get(heading + OURS, unused.get(heading)) for heading in headings]

        if not all(earlier([step for step in self.added(up_to=SheetPart.DETAILS) if not step.is_optional])):
            return self._own
        optional = earlier([step for step in self.steps if step.is_optional])
        stale = {*earlier([step for step in self.steps if not step.is_optional]), *(optional if all(optional) else ())}
        return [column for column in self._own if column not in stale and not column.heading.startswith(WORKING)]

    def heading(self, column: SheetColumn) -> str:
        is_taken = column not in self.cells and column.heading.casefold() in (
            own.heading.casefold() for own in self.own
        )
        return column.heading + OURS if is_taken else column.heading

    def blocks(self) -> Iterator[ResultBlock]:
        """The values of the inputs and of the added columns, a block of rows at a time."""
        for start in range(0, len(self), ROWS_IN_A_BLOCK):
            span = slice(start, min(start + ROWS_IN_A_BLOCK, len(self)))
            inputs = {column: values[span] for column, values in self.inputs.items()}
            columns = Calculated(inputs, span.stop - start, self.steps)
            for step in self.steps:
                columns.add(step)
            yield span, columns

    def whole(self, column: SheetColumn) -> Values:
        """One column's values for every row."""
        return np.concatenate([np.empty(0), *(columns[column] for _, columns in self.kept_blocks)])

    def part(self, column: SheetColumn, rows: slice) -> list[Any]:
        """One column's values for some rows."""
        blocks = self.kept_blocks[rows.start // ROWS_IN_A_BLOCK : (rows.stop - 1) // ROWS_IN_A_BLOCK + 1]
        parts = (columns[column][max(rows.start - span.start, 0) : rows.stop - span.start] for span, columns in blocks)
        return list(chain.from_iterable(part.tolist() for part in parts))

    @cached_property
    def kept_blocks(self) -> list[ResultBlock]:
        return list(self.blocks())


def our_table(layout: TableKind, roles: Sequence[Role], rows: Sequence[Row] = ()) -> Found:
    """A table under our own headings: an empty template, or the rows given."""
    table = InputTable.of([role.heading for role in roles], rows)
    return Found(table, layout, {role: index for index, role in enumerate(roles)})
