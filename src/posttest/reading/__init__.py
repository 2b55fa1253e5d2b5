"""From a user's file to a table of typed columns, or to a question. Knows no statistics.

`UserFile.find` takes these steps:
1. `formats` gives each sheet as a `grid` of its cells in use, as their owner sees them.
2. `blocks` divides that under its `headings`, by a `survey` of the cells' sorts, and `stacking` makes tables of those.
3. `finder` picks the table, and the column for each of the `roles`; `totals` marks the rows that sum up others.

A column is then read on request, each different cell once: as `labels` or answers, as `dates`, or through its `digits`
as `scores`, `shares` or the other `values` that the formulas take.
"""

from posttest.reading.cells import UNCALCULATED, Row, SeenCell, SeenColumn, as_text, printable
from posttest.reading.dates import read_dates
from posttest.reading.finder import Finder
from posttest.reading.labels import Labels, YesNo, read_answers, read_labels
from posttest.reading.roles import NUMERIC, ColumnKind, Found, Role, TableKind
from posttest.reading.scores import Measurements, read_scores
from posttest.reading.source import UserFile
from posttest.reading.stacking import EXTRA_CELLS
from posttest.reading.table import HEADING_ROW, Choices, FileQuestion, InputTable, TableError, listed, rows_named
from posttest.reading.values import Values, read_column, read_values, status_code

__all__ = [
    "EXTRA_CELLS",
    "HEADING_ROW",
    "NUMERIC",
    "UNCALCULATED",
    "Choices",
    "ColumnKind",
    "FileQuestion",
    "Finder",
    "Found",
    "InputTable",
    "Labels",
    "Measurements",
    "Role",
    "Row",
    "SeenCell",
    "SeenColumn",
    "TableError",
    "TableKind",
    "UserFile",
    "Values",
    "YesNo",
    "as_text",
    "listed",
    "printable",
    "read_answers",
    "read_column",
    "read_dates",
    "read_labels",
    "read_scores",
    "read_values",
    "rows_named",
    "status_code",
]
