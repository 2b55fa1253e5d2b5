"""A user's table in memory, and the error that says what is wrong with one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time, timedelta
from itertools import compress

import numpy as np
from numpy.typing import NDArray

Cell = str | float | bool | date | time | timedelta
Row = Sequence[Cell]

# A sheet has 1,048,576 rows, and ours start with a title, two lines of notes and the headings.
HEADING_ROW = 3
MOST_ROWS = 1_048_576 - HEADING_ROW - 1


class TableError(ValueError):
    """The table cannot be used as it is. The message names the cause and the fix."""


class Question(TableError):
    """The file can be read in two ways. The message gives both, and the option that settles it."""


@dataclass(frozen=True)
class Choices:
    """The user's answers to our questions."""

    decimal: str | None = None
    dates: str | None = None


@dataclass(frozen=True)
class Table:
    headings: list[str]
    columns: list[tuple[Cell, ...]]  # tuples, which the garbage collector need not search; an empty cell is ""
    row_numbers: Sequence[int]  # as a spreadsheet program shows the file
    sheet: str | None = None
    separator: str | None = None  # of a CSV file
    choices: Choices = field(default_factory=Choices)
    totals: frozenset[int] = frozenset()  # the rows, counted from 0, that add up other rows
    notes: list[str] = field(default_factory=list)  # what was left out or filled in, for the user to be told

    def index(self, name: str) -> int:
        """The column that the user means by that name."""
        name = printable(name)
        exact = [index for index, heading in enumerate(self.headings) if heading == name]
        found = exact or [index for index, heading in enumerate(self.headings) if heading.casefold() == name.casefold()]
        if len(found) != 1:
            cause = "More than one column is" if found else "No column is"
            raise TableError(f'{cause} headed "{name}". The columns are: {listed(self.headings)}.')
        return found[0]

    def where(self, keep: NDArray[np.bool_]) -> "Table":
        """Only those rows."""
        columns = [tuple(compress(column, keep)) for column in self.columns]
        totals = frozenset(int(keep[:row].sum()) for row in self.totals if keep[row])
        return replace(self, columns=columns, row_numbers=list(compress(self.row_numbers, keep)), totals=totals)

    def without_totals(self) -> "Table":
        return self.where(~np.isin(np.arange(len(self)), list(self.totals))) if self.totals else self

    def __len__(self) -> int:
        return len(self.row_numbers)

    @classmethod
    def of(cls, headings: Sequence[str], rows: Sequence[Row] = ()) -> "Table":
        columns = [tuple(row[index] for row in rows) for index in range(len(headings))]
        return cls(list(headings), columns, range(2, len(rows) + 2))


def as_text(cell: Cell) -> str:
    """The cell as a person would type it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell)


def printable(text: str) -> str:
    """One line with single spaces, and nothing that would upset a formula or a terminal."""
    return " ".join((text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split())


def listed(names: Iterable[str], most: int = 40) -> str:
    """Names in quotation marks, for a message."""
    quoted = [f'"{name[:60]}"' for name in names if name]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")
