"""An analysis as lines of CSV, or as a table to read."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from posttest.analyses.analysis import Analysis, Block, Part
from posttest.analyses.expressions import Column
from posttest.analyses.validation.studies import WITH_INTERVAL
from posttest.cli.printing import as_csv_field, print_table, readable
from posttest.reading import Cell, Role, Values, as_text, printable

COULD_RUN = re.compile(r"\n[-=+@\t\r]")
SIGNED_NUMBER = re.compile(r"[-+][0-9.,]+%?")
SHOWN = {"share": "0.0%", "probability": "0.0%", "ratio": "0.00"}


def _added(analysis: Analysis, up_to: Part) -> list[Column]:
    return [column for step in analysis.added(idle=False, up_to=up_to) for column in step.columns]


def write_csv(analysis: Analysis, blocks: Iterable[Block], file: TextIO) -> None:
    """Commas, decimal points and full precision, whatever the input had."""
    added = _added(analysis, Part.DETAILS)
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_field(analysis.heading(column)) for column in (*analysis.own, *added))
    for span, values in blocks:
        own = [
            _input_fields(values[column]) if column in values else _fields(analysis.cells[column][span])
            for column in analysis.own
        ]
        writer.writerows(zip(*own, *(values[column].tolist() for column in added), strict=True))


def _input_fields(values: Values) -> Sequence[Any]:
    if values.dtype == float and not (values % 1).any() and abs(values).max() < 1e15:
        return values.astype("int64").tolist()
    cells = values.tolist()
    return list(map({cell: _field(cell) for cell in set(cells)}.get, cells))


def _fields(cells: Sequence[Cell]) -> Sequence[Cell]:
    is_text = set(map(type, cells)) == {str}
    return cells if is_text and not COULD_RUN.search("\n".join(["", *cells])) else list(map(_field, cells))  # type: ignore[list-item]


def _field(cell: Cell) -> str:
    if isinstance(cell, str) and SIGNED_NUMBER.fullmatch(cell):
        return cell
    return as_csv_field(cell if isinstance(cell, str | float) else as_text(cell))


def _shown(cell: Cell, role: Role | None) -> str:
    return f"{as_text(100 * cell)}%" if role and role.takes_as_share(cell) else printable(as_text(cell))


def print_results(analysis: Analysis, blocks: Iterable[Block]) -> None:
    added = _added(analysis, Part.REMARKS)
    roles = {column: role for role, column in analysis.roles.items()}
    rows: list[tuple[str, ...]] = []
    for span, values in blocks:
        own = [values[column] if column in values else analysis.cells[column][span] for column in analysis.own]
        texts = [
            [_shown(cell, roles.get(column)) for cell in cells] for column, cells in zip(analysis.own, own, strict=True)
        ]
        texts += [[readable(value, SHOWN.get(column.shows, "")) for value in values[column]] for column in added]
        rows += zip(*texts, strict=True)
    headings = [column.heading for column in analysis.own]
    taken = {heading.casefold() for heading in headings}
    for heading in map(analysis.heading, added):
        short = heading.removesuffix(WITH_INTERVAL)
        headings.append(heading if short.casefold() in taken else short)
    columns = zip(headings, *rows, strict=True)
    print_table(zip(*(column for column in columns if any(column[1:])), strict=True))
