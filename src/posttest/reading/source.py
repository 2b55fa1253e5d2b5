"""A file that the user brings."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from posttest.reading.columns import Finder, Found
from posttest.reading.files import is_workbook, read_sheets, read_tables, sheet_names
from posttest.reading.table import Cell, Choices


@dataclass(frozen=True)
class Source:
    path: Path
    sheet: str | None = None
    encoding: str | None = None
    choices: Choices = field(default_factory=Choices)

    def find(self, finder: Finder) -> Found:
        tables = read_tables(self.path, finder.known, self.sheet, self.encoding)
        return finder.find([replace(table, choices=self.choices) for table in tables])

    def other_file(self, path: Path) -> "Source":
        return replace(self, path=path, sheet=None)

    def other_sheet(self, name: str) -> "Source | None":
        has_it = is_workbook(self.path) and name.casefold() in map(str.casefold, sheet_names(self.path))
        return replace(self, sheet=name) if has_it else None

    def labelled_cells(self, sheet: str) -> dict[Cell, Cell]:
        """Each cell in that sheet's second column, by the cell beside it in the first."""
        if self.other_sheet(sheet) is None:
            return {}
        [rows] = read_sheets(self.path, sheet).values()
        return {row[0]: row[1] for row in rows if len(row) > 1}
