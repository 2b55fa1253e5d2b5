"""From a user's file to a table of typed columns, or to a question. Knows no statistics."""

from posttest.reading.cells import NUMERIC, Values, read_column, read_values, status_code
from posttest.reading.columns import Finder, Found, Kind, Layout, Role
from posttest.reading.dates import read_dates
from posttest.reading.files import EXTRA_CELLS
from posttest.reading.labels import Answer, Labels, read_answers, read_labels
from posttest.reading.scores import Measurements, read_scores
from posttest.reading.source import Source
from posttest.reading.table import (
    HEADING_ROW,
    Cell,
    Choices,
    Question,
    Row,
    Table,
    TableError,
    as_text,
    listed,
    printable,
)

__all__ = [
    "EXTRA_CELLS",
    "HEADING_ROW",
    "NUMERIC",
    "Answer",
    "Cell",
    "Choices",
    "Finder",
    "Found",
    "Kind",
    "Labels",
    "Layout",
    "Measurements",
    "Question",
    "Role",
    "Row",
    "Source",
    "Table",
    "TableError",
    "Values",
    "as_text",
    "listed",
    "printable",
    "read_answers",
    "read_column",
    "read_dates",
    "read_labels",
    "read_scores",
    "read_values",
    "status_code",
]
