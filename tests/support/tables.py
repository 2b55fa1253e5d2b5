"""Make users' tables, run the commands on them, and read what they write."""

import csv
import functools
import io
from datetime import date

import openpyxl
import pytest
from click.testing import CliRunner
from openpyxl.utils.datetime import to_excel

from posttest.cli import main
from posttest.reading import HEADING_ROW
from tests.support.calc import shared_calc


def workbook(path, **sheets):
    """Save rows of values, or of (value, number format), on the sheets named."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, row in enumerate(rows, 1):
            for c, cell in enumerate(row, 1):
                written = sheet.cell(r, c, cell[0] if isinstance(cell, tuple) else cell)
                if isinstance(cell, tuple):
                    written.number_format = cell[1]
    book.save(path)
    return path


def text_file(folder, text, name="table.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def posttest(*arguments, fails=False):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def results(*arguments):
    """The rows that a command prints with --csv."""
    return records(posttest(*arguments, "--csv").stdout)


def numbers(row, *headings):
    return [float(row[heading]) for heading in headings]


def stored(path):
    """The values that each sheet shows before anything is recalculated."""
    book = openpyxl.load_workbook(path, data_only=True)
    return {sheet.title: [["" if cell is None else cell for cell in row] for row in sheet.values] for sheet in book}


_built = functools.cache(lambda build: build())


def opened_in_calc(build, folder):
    """A copy of a template or an example, saved as book.xlsx."""
    (folder / "book.xlsx").write_bytes(_built(build))
    return shared_calc().open(folder / "book.xlsx")


def sheet_records(rows):
    return [dict(zip(rows[HEADING_ROW], row, strict=True)) for row in rows[HEADING_ROW + 1 :]]


def filled_cells(rows):
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell not in ("", None)}
    return {place: to_excel(cell) if isinstance(cell, date) else cell for place, cell in cells.items()}


def assert_recalculates_to_what_it_stores(path, recalculated):
    """`recalculated(name)` gives a sheet's rows. The first sheet differs, as it reports on the add-in."""
    for name, rows in list(stored(path).items())[1:]:
        assert filled_cells(recalculated(name)) == pytest.approx(filled_cells(rows), abs=1e-9), name


def assert_sheet_holds(rows, expected):
    """Each field of the CSV records is in the sheet, under the same heading."""
    for row, record in zip(sheet_records(rows)[: len(expected)], expected, strict=True):
        for heading, text in record.items():
            if isinstance(row[heading], str):
                assert row[heading] == text.removeprefix("'"), heading
            else:
                assert row[heading] == pytest.approx(float(text), abs=1e-9), heading
