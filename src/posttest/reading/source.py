"""A file that the user brings, and the steps from it to one table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path

import numpy as np

from posttest.reading.blocks import blocks_in
from posttest.reading.cells import SeenCell
from posttest.reading.finder import Finder
from posttest.reading.formats import StoredSheet, text
from posttest.reading.grid import SheetGrid
from posttest.reading.labels import fill_down
from posttest.reading.roles import Found
from posttest.reading.stacking import tables_of
from posttest.reading.survey import Survey
from posttest.reading.table import Choices, FileQuestion, InputTable, TableError, columns_named, listed, rows_named
from posttest.reading.totals import with_totals

# The module in `formats` for each kind of workbook, imported only for such a file.
WORKBOOKS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xltx": "xlsx", ".xlsb": "xlsb", ".xls": "xls", ".ods": "ods"}
SAVE_AGAIN = "Open it in your spreadsheet program and save it again as .xlsx or .csv, with no password."


@dataclass(frozen=True)
class UserFile:
    path: Path
    sheet: str | None = None
    encoding: str | None = None
    choices: Choices = field(default_factory=Choices)
    is_main: bool = True  # and not, say, a list of tests, which is read before it
    headings_met: list[str] = field(default_factory=list)  # in any of them

    def find(self, finder: Finder) -> Found:
        """The one table of a kind that the finder looks for."""
        tables: list[InputTable] = []
        hidden_rows = {}
        for name, grid in self._grids(finder):
            hidden_rows[name] = list(grid.hidden_rows)
            tables += self._tables(name, grid, finder)
        found = finder.find(tables)
        table = found.table
        if table.question:
            raise FileQuestion(table.question)
        self.headings_met.extend(table.headings)
        for name in self.choices.units if self.is_main else ():
            if not columns_named(name, self.headings_met):
                raise TableError(f'--unit names "{name}", but the columns are: {listed(table.headings)}.')
        if len(hidden := table.row_numbers[np.isin(table.row_numbers, hidden_rows[table.sheet])]):
            if self.choices.hidden is None:
                raise FileQuestion(
                    f"The table has hidden, filtered or struck-out rows: {rows_named(hidden)}. "
                    "Add --hidden use to count them, or --hidden skip to leave them out."
                )
            table.note(f"Counted, although hidden or struck out: {rows_named(hidden)}.")
        if unknown := [number for number in self.choices.counted_rows if number not in table.row_numbers]:
            raise TableError(f"--count-row names row {unknown[0]}, but the table has {rows_named(table.row_numbers)}.")
        found = with_totals(found)
        for index in (index for name in finder.named for index in columns_named(name, table.headings)):
            fill_down(found.table, index)
        return found

    def other_file(self, path: Path) -> "UserFile":
        choices = replace(self.choices, cells=None, counted_rows=())
        return replace(self, path=path, sheet=None, is_main=False, choices=choices)

    def other_sheet(self, name: str) -> "UserFile | None":
        return replace(self.other_file(self.path), sheet=name) if self._sheets_named(name) else None

    def labelled_cells(self, sheet: str) -> dict[SeenCell, SeenCell]:
        """Each cell in that sheet's column B, by the cell beside it in column A."""
        for grid in map(self._load, self._sheets_named(sheet)):
            codes = np.zeros((len(grid.rows), 2), np.int32)
            codes[:, grid.columns[grid.columns < 2]] = grid.codes[:, grid.columns < 2]
            return {grid.pool[label]: grid.pool[value] for label, value in codes.tolist()}
        return {}

    def _grids(self, finder: Finder) -> Iterator[tuple[str | None, SheetGrid]]:
        """That of a CSV file, or of each visible sheet, or of the sheet named."""
        if self._sheets is None:
            if self.sheet is not None:
                raise TableError(f"{self.path.name} is not a workbook, so it has no sheets. Leave out --sheet.")
            yield None, text.load(self.path, self.encoding, lambda grid: Survey(grid, finder.known).best_likeness())
            return
        visible = [sheet for sheet in self._sheets if not sheet.is_hidden]
        if not (sheets := visible if self.sheet is None else self._sheets_named(self.sheet)):
            names = listed(sheet.name for sheet in self._sheets)
            raise TableError(f'{self.path.name} has no sheet "{self.sheet}". Give --sheet one of these: {names}.')
        yield from ((sheet.name, self._load(sheet)) for sheet in sheets)

    def _tables(self, name: str | None, grid: SheetGrid, finder: Finder) -> Iterator[InputTable]:
        filled, skipped = grid.fill_merges(), np.zeros(0, int)
        if self.choices.cells:
            grid = grid.only(*grid.within(self.choices.cells))
        if self.choices.hidden == "skip":
            is_hidden = np.isin(grid.rows, list(grid.hidden_rows))
            grid, skipped = grid.only(~is_hidden), grid.rows[is_hidden]
        for table in tables_of(grid, list(blocks_in(Survey(grid, finder.known), range(len(grid.rows))))):
            if len(skipped):
                table.note(f"Left out, as hidden or struck out: {rows_named(skipped)}.")
            if len(rows_filled := np.intersect1d(table.row_numbers, filled) if filled else ()):
                table.note(
                    f"A label or share that is merged down several rows holds for each: {rows_named(rows_filled)}."
                )
            yield replace(table, sheet=name, choices=self.choices)

    @cached_property
    def _sheets(self) -> list[StoredSheet] | None:
        """None if the file is not a workbook."""
        suffix = self.path.suffix.lower()
        if not self.path.stat().st_size:
            raise TableError(f"{self.path.name} is empty.")
        if suffix == ".numbers":
            raise TableError(f"A file of Apple's Numbers cannot be read. {SAVE_AGAIN}")
        if suffix not in WORKBOOKS:
            return None
        module = import_module(f"posttest.reading.formats.{WORKBOOKS[suffix]}")
        with self._wording_damage():
            if sheets := module.sheets(self.path):
                return sheets
            raise ValueError("no sheet was found")

    def _sheets_named(self, name: str) -> list[StoredSheet]:
        return [sheet for sheet in self._sheets or () if sheet.name.strip().casefold() == name.strip().casefold()]

    def _load(self, sheet: StoredSheet) -> SheetGrid:
        with self._wording_damage():
            return sheet.load()

    @contextmanager
    def _wording_damage(self) -> Iterator[None]:
        try:
            yield
        except (PermissionError, MemoryError):
            raise
        except Exception as error:  # the libraries raise a dozen kinds for a damaged file
            raise TableError(f"{self.path.name} cannot be read as a workbook ({error}). {SAVE_AGAIN}") from error
