"""A user's table in memory, and the errors that say what is wrong with one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import UNCALCULATED, Mask, Row, SeenColumn, printable

# A sheet has 1,048,576 rows, and ours start with a title, two lines of notes and the headings.
HEADING_ROW = 3
MOST_ROWS = 1_048_576 - HEADING_ROW - 1
REMARK = re.compile(r"\s*[(\[].*?[)\]]")


class Joined(str):
    """A heading that was made from several rows: "Attended: All"."""

    def __new__(cls, upper: str, lower: str) -> Self:
        return super().__new__(cls, f"{upper}: {lower}")


def parts_of(heading: str) -> list[str]:
    return heading.split(": ") if isinstance(heading, Joined) else []


class TableError(ValueError):
    """The table cannot be used as it is. The message names the cause and the fix."""


class FileQuestion(TableError):
    """The file can be read in two ways. The message gives both, and the option that settles it."""


@dataclass(frozen=True)
class Choices:
    """The user's answers to our questions, each from the option of that name."""

    decimal: str | None = None  # the mark itself
    dates: str | None = None  # dmy, mdy or ymd
    hidden: str | None = None  # use or skip
    counted_rows: tuple[int, ...] = ()  # --count-row: by number, those that are no totals, whatever they look like
    fill_down: bool | None = None
    missing: tuple[float, ...] = ()
    has_no_other_codes: bool = False  # --missing none
    units: Mapping[str, float] = field(default_factory=dict)  # by heading: what its numbers are out of
    cells: tuple[range, range] | None = None  # rows from 1, and columns from 0


@dataclass(frozen=True)
class InputTable:
    headings: list[str]
    columns: list[SeenColumn]
    row_numbers: NDArray[np.int32]  # as a spreadsheet program shows the file
    sheet: str | None = None
    separator: str | None = None  # of a CSV file
    choices: Choices = field(default_factory=Choices)
    totals: frozenset[int] = frozenset()  # the rows, counted from 0, that sum up other rows
    notes: list[str] = field(default_factory=list)  # what was left out or filled in; never a cell's value
    address: str = ""  # such as A3:D20
    captions: Sequence[str] = ()  # titles and footnotes, which may name a unit
    question: str = ""  # about its shape, to be asked only if this is the table that is wanted
    hidden: frozenset[int] = frozenset()  # columns, until the finder takes them out

    def __len__(self) -> int:
        return len(self.row_numbers)

    @classmethod
    def of(cls, headings: Sequence[str], rows: Sequence[Row] = ()) -> "InputTable":
        """A table of our own making, which raises no question."""
        columns = [SeenColumn.of(row[index] for row in rows) for index in range(len(headings))]
        choices = Choices(has_no_other_codes=True, units=dict.fromkeys(headings, 1.0))
        return cls(list(headings), columns, np.arange(2, len(rows) + 2, dtype=np.int32), choices=choices)

    def index(self, name: str) -> int:
        """The column that the user means by that name."""
        found = columns_named(name, self.headings)
        if len(found) > 1:
            raise FileQuestion(
                f'"{name}" could be {listed(self.headings[index] for index in found)}. Name one in full.'
            )
        if not found:
            raise TableError(f'No column is headed "{name}". The columns are: {listed(self.headings)}.')
        return found[0]

    def calculated(self, index: int) -> SeenColumn:
        """A column whose values are about to be used."""
        cells = self.columns[index]
        if UNCALCULATED in cells.distinct:
            raise TableError(
                f'"{self.headings[index]}" has a formula in row {self.row_numbers[cells.index(UNCALCULATED)]} whose '
                "result was never stored. Open the file in your spreadsheet program, recalculate, and save it first."
            )
        return cells

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def where(self, keep: Mask) -> "InputTable":
        """Only those rows."""
        totals = frozenset(int(keep[:row].sum()) for row in self.totals if keep[row])
        columns = [column.where(keep) for column in self.columns]
        return replace(self, columns=columns, row_numbers=self.row_numbers[keep], totals=totals)

    def without_totals(self) -> "InputTable":
        return self.where(~self.is_total) if self.totals else self

    @property
    def is_total(self) -> Mask:
        mask = np.zeros(len(self), dtype=bool)
        mask[list(self.totals)] = True
        return mask


def columns_named(name: str, headings: Sequence[str]) -> list[int]:
    """The columns with exactly that name; or else with it in any case; or else with it as part of their heading."""
    name = printable(name)
    ways: list[Callable[[str], bool]] = [
        lambda heading: heading == name,
        lambda heading: heading.casefold() == name.casefold(),
        lambda heading: name.casefold() in (REMARK.sub("", part).casefold() for part in (heading, *parts_of(heading))),
    ]
    matches = ([index for index, heading in enumerate(headings) if is_it(heading)] for is_it in ways)
    return next(filter(None, matches), [])


def listed(names: Iterable[str], most: int = 40) -> str:
    """Names in quotation marks, for a message."""
    quoted = [f'"{printable(name[:60])}{"..." * (len(name) > 60)}"' for name in names if name]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def rows_named(numbers: Iterable[int], most: int = 8) -> str:
    """For a message: "row 4", "rows 4-9, 12"."""
    ordered = np.unique(np.fromiter(numbers, int))
    starts = np.flatnonzero(np.diff(ordered, prepend=-1) > 1)
    runs = np.split(ordered, starts[1 : most + 1])
    named = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:most]]
    more = f" and {len(runs[most]):,} more" if runs[most:] else ""
    return f"row{'s' * (len(ordered) > 1)} {', '.join(named)}{more}"
