"""Read a CSV file or a workbook into tables, wherever their headings stand."""

import csv
import io
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress, islice, zip_longest
from pathlib import Path

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from posttest.reading.formats import apply_telling_formats
from posttest.reading.table import MOST_ROWS, Cell, Row, Table, TableError, as_text, listed, printable

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
SEPARATORS = ",;\t|"
ROWS_SEARCHED_FOR_HEADINGS = 50
# Rows are turned into columns a few at a time, so that the garbage collector never has many lists to visit.
ROWS_AT_A_TIME = 500
# The heading given to cells past a CSV file's last heading, which mean that the row's cells have moved along.
EXTRA_CELLS = "Extra cells"

Recogniser = Callable[[Sequence[str]], int]  # how many of these headings are known column names


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in WORKBOOK_SUFFIXES


def read_tables(path: Path, known: Recogniser, sheet: str | None = None, encoding: str | None = None) -> list[Table]:
    """The table in a CSV file, or the one on each visible sheet of a workbook, or on the sheet named."""
    if not path.stat().st_size:
        raise TableError(f"{path.name} is empty.")
    if not is_workbook(path):
        if sheet is not None:
            raise TableError(f"{path.name} is not a workbook, so it has no sheets. Leave out --sheet.")
        return [_read_csv(path, known, encoding)]
    return [_from_sheet(name, rows, known) for name, rows in read_sheets(path, sheet).items()]


def read_sheets(path: Path, sheet: str | None = None) -> dict[str, list[list[Cell]]]:
    """The name and rows of each visible sheet, or of the one named."""
    with _opened(path) as book:
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        if sheet is None:
            names = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        else:
            names = [each.name for each in sheets if each.name.strip().casefold() == sheet.strip().casefold()]
        if not names:
            found = listed(each.name for each in sheets)
            raise TableError(f'{path.name} has no sheet "{sheet}". Give --sheet one of these: {found}.')
        rows, merges = {}, {}
        gives_merges = path.suffix.lower() != ".ods"
        for name in names:
            loaded = book.get_sheet_by_name(name, load_merged_cells=gives_merges)
            values = loaded.to_python(skip_empty_area=False, preserve_errors=True)
            rows[name] = [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in values]
            merges[name] = loaded.merged_cell_ranges if gives_merges else []
    apply_telling_formats(path, rows)
    for name in names:
        _fill_down(rows[name], merges[name])
    return rows


def _fill_down(rows: list[list[Cell]], merges: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A name or a percentage merged down several rows holds for each. A count or a score would be counted twice."""
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and _has_cells(row) and isinstance(rows[top][left], str):
                row[left] = rows[top][left]


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as book:
        return book.sheet_names


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        with CalamineWorkbook.from_path(path) as book:
            yield book
    except CalamineError as error:
        raise TableError(
            f"{path.name} cannot be read as a workbook ({error}). "
            "Open it in your spreadsheet program and save it again as .xlsx or .csv, with no password."
        ) from error


def _from_sheet(name: str, rows: Sequence[Row], known: Recogniser) -> Table:
    _, start = _find_headings(rows[:ROWS_SEARCHED_FOR_HEADINGS], known)
    headings = _headings(rows[start]) if rows else []
    columns, row_numbers = _gather(islice(rows, start + 1, None), len(headings), start + 2, _has_cells)
    return _without_empty_columns(Table(headings, columns, row_numbers, name))


def _read_csv(path: Path, known: Recogniser, encoding: str | None) -> Table:
    decoded = UnicodeDammit(path.read_bytes(), [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    if (text := decoded.unicode_markup) is None or decoded.contains_replacement_characters:
        raise TableError(
            f"{path.name} is not text in {encoding or 'Unicode or a Western European encoding'}. "
            'Save it again as "CSV UTF-8" or .xlsx, or name its encoding, such as --encoding cp1251.'
        )
    separator = max(SEPARATORS, key=lambda mark: _find_headings(_first_rows(text, mark), known)[0])
    _, start = _find_headings(_first_rows(text, separator), known)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        headings = _headings(next(islice(reader, start, None), []))
        columns, row_numbers = _gather(reader, len(headings), start + 2, _has_text)
    except csv.Error as error:
        raise TableError(
            f"{path.name} has a quotation mark out of place on or before line {reader.line_num:,} ({error}). "
            "Mend that line, or open the file in your spreadsheet program and save it again."
        ) from error
    if extra := columns[len(headings) :]:
        joined = tuple(separator.join(filter(None, map(as_text, cells))) for cells in zip(*extra, strict=True))
        columns[len(headings) :] = [joined]
        headings.append(EXTRA_CELLS if any(joined) else "")
    return _without_empty_columns(Table(headings, columns, row_numbers, separator=separator))


def _first_rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, ROWS_SEARCHED_FOR_HEADINGS))


def _find_headings(rows: Sequence[Row], known: Recogniser) -> tuple[tuple[int, int], int]:
    """How much the likeliest row looks like the headings, and its index: the most known names, then the most words."""

    def likeness(row: Row) -> tuple[int, int]:
        words = [cell for cell in row if isinstance(cell, str) and any(map(str.isalpha, cell))]
        count = known(words)
        return count if count > 1 else 0, len(words)  # one known name may be a label, such as "Total"

    return max(
        ((likeness(row), index) for index, row in enumerate(rows)), key=lambda each: each[0], default=((0, 0), 0)
    )


def _headings(row: Row) -> list[str]:
    return [printable(as_text(cell)) for cell in row]


def _has_text(row: Sequence[str]) -> str:
    return "".join(row).strip()


def _has_cells(row: Row) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in row)


def _gather(
    rows: Iterable[Row], width: int, first_number: int, is_used: Callable[..., object]
) -> tuple[list[tuple[Cell, ...]], Sequence[int]]:
    """The rows that are not empty, as columns of equal length, and their numbers."""
    columns: list[list[Cell]] = [[] for _ in range(width)]
    numbers = array("l")
    rows = iter(rows)
    while chunk := list(islice(rows, ROWS_AT_A_TIME)):
        used = list(map(is_used, chunk))
        kept = list(compress(chunk, used))
        cells = list(zip_longest(*kept, fillvalue=""))
        columns += [[""] * len(numbers) for _ in range(len(cells) - len(columns))]
        for index, column in enumerate(columns):
            column.extend(cells[index] if index < len(cells) else [""] * len(kept))
        numbers.extend(compress(range(first_number, first_number + len(chunk)), used))
        first_number += len(chunk)
        if len(numbers) > MOST_ROWS:
            raise TableError(f"The table has more than the {MOST_ROWS:,} rows that a sheet holds. Split it in two.")
    return list(map(tuple, columns)), numbers


def _without_empty_columns(table: Table) -> Table:
    used = [bool(heading) or _has_cells(column) for heading, column in zip(table.headings, table.columns, strict=True)]
    return replace(table, headings=list(compress(table.headings, used)), columns=list(compress(table.columns, used)))
