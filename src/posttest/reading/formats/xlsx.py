"""Excel workbooks. openpyxl tells all about a sheet; calamine, five times as fast, reads a large one of bare values."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from python_calamine import CalamineSheet, CalamineWorkbook

from posttest.reading.cells import UNCALCULATED, SeenCell
from posttest.reading.formats import StoredSheet, is_struck_out
from posttest.reading.formats.number_formats import as_seen, is_telling
from posttest.reading.grid import Gatherer, Rectangle, SheetGrid

# Bytes of a sheet's XML. Below this range openpyxl is quick enough, and above it calamine would take a gigabyte.
WORTH_CALAMINE = range(500_000, 350_000_000)
SHORTEST_CELL = len('<c r="A1"><v>1</v></c>')
# Formulas, error values, and hidden rows or columns.
MORE_THAN_VALUES = b"<f>", b"<f ", b":f>", b' t="e"', b' hidden="1"', b' hidden="true"', b' ht="0', b' width="0'
BYTES_AT_A_TIME = 1 << 22
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def sheets(path: Path) -> list[StoredSheet]:
    with warnings.catch_warnings(action="ignore"):  # of parts that openpyxl would not save
        book = XlsxFile(path)
        parts = [(sheet, link) for sheet, link in book.reader.parser.find_sheets() if link.Type.endswith("worksheet")]
    return [
        StoredSheet(sheet.name, sheet.state in ("hidden", "veryHidden"), partial(book.load, sheet.name, link.target))
        for sheet, link in parts
    ]


class XlsxFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.reader = ExcelReader(_as_transitional(path), read_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_workbook()
        self.archive = self.reader.archive

    @cached_property
    def strings(self) -> list[str]:
        self.reader.read_strings()
        return self.reader.shared_strings

    @cached_property
    def styles(self) -> Element:
        """openpyxl's own list refuses exports for a fault in a font or a fill."""
        part = next((name for name in self.archive.namelist() if name.endswith("styles.xml")), None)
        return fromstring(self.archive.read(part) if part else "<none/>")

    @cached_property
    def struck_styles(self) -> set[int]:
        strikes = enumerate(font.find("{*}strike") for font in self.styles.iterfind("{*}fonts/*"))
        fonts = {
            str(font) for font, strike in strikes if strike is not None and strike.get("val") not in ("0", "false")
        }
        return {style for style, each in enumerate(self.styles.iterfind("{*}cellXfs/*")) if each.get("fontId") in fonts}

    @cached_property
    def number_formats(self) -> dict[int, str]:
        """Of each style."""
        own = self.styles.iterfind("{*}numFmts/*")
        known = BUILTIN_FORMATS | {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in own}
        used = (int(style.get("numFmtId", 0)) for style in self.styles.iterfind("{*}cellXfs/*"))
        return dict(enumerate(known.get(number, "General") for number in used))

    @cached_property
    def telling_formats(self) -> dict[int, str]:
        return {
            style: code for style, code in self.number_formats.items() if is_telling(code) and not is_date_format(code)
        }

    def load(self, name: str, part: str) -> SheetGrid:
        with warnings.catch_warnings(action="ignore"):
            return self._load_values(name) if self._is_large_and_bare(part) else self._load_all(part)

    def _is_large_and_bare(self, part: str) -> bool:
        size = self.archive.getinfo(part).file_size
        if size not in WORTH_CALAMINE:
            return False
        signs = *MORE_THAN_VALUES, *(b' s="%d"' % style for style in (*self.telling_formats, *self.struck_styles))
        with self.archive.open(part) as source:
            text = source.read(BYTES_AT_A_TIME)
            # calamine keeps room for every cell up to the last, be that a stray one a million rows down.
            if extent := re.search(rb'dimension ref="([A-Z]+\d+:[A-Z]+\d+)"', text):
                rows, columns = _area(extent[1].decode())
                if len(rows) * len(columns) * SHORTEST_CELL > 2 * size:
                    return False
            while not any(sign in text for sign in signs):
                if not (more := source.read(BYTES_AT_A_TIME)):
                    return True
                text = text[-20:] + more
        return False

    def _load_values(self, name: str) -> SheetGrid:
        cells = Gatherer()
        with CalamineWorkbook.from_path(self.path) as book:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = (list(map(seen_value, row)) if bool in map(type, row) else row for row in sheet.iter_rows())
            cells.add_rows(rows, left=sheet.start[1] if sheet.start else 0)
            merges = merges_in(sheet)
        del sheet, rows
        return replace(cells.grid(), merges=merges)

    def _load_all(self, part: str) -> SheetGrid:
        cells = Gatherer()
        with self.archive.open(part) as source:
            parser = Parser(source, self)
            cells.add_cells(parser.cells())
        # XlsxWriter and its like store 0 for every formula, and ask for the workbook to be calculated on opening.
        asks = re.search(rb'fullCalcOnLoad="(1|true)"', self.archive.read(self.reader.parser.workbook_part_name))
        if asks and not parser.has_results:
            cells.add_cells((row, column, UNCALCULATED) for row, column in parser.zeros)
        hidden = (each for each in parser.column_dimensions.values() if _is_hidden(each, "width"))
        return replace(
            cells.grid(),
            hidden_rows=frozenset(parser.hidden_rows),
            hidden_columns=frozenset(at for each in hidden for at in range(int(each["min"]) - 1, int(each["max"]))),
            merges=[_area(merge.ref) for merge in (parser.merged_cells.mergeCell if parser.merged_cells else ())],
        )


class Parser(WorkSheetParser):  # type: ignore[misc]
    """Goes through a sheet once. openpyxl's public readers either hold it all, or do not say what is hidden."""

    def __init__(self, source: Any, book: XlsxFile) -> None:
        dates = {style for style, code in book.number_formats.items() if is_date_format(code)}
        spans = {style for style in dates if is_timedelta_format(book.number_formats[style])}
        super().__init__(source, book.strings, True, book.reader.wb.epoch, dates, spans)
        self.telling_formats, self.struck_styles = book.telling_formats, book.struck_styles
        self.hidden_rows: list[int] = []
        self.zeros: list[tuple[int, int]] = []  # formulas that store 0
        self.has_results = False

    def cells(self) -> Iterator[tuple[int, int, SeenCell]]:
        for row, cells in self.parse():
            filled = [cell for cell in cells if cell["value"] is not None]
            is_struck = self.struck_styles and is_struck_out(
                [each["style_id"] in self.struck_styles for each in filled]
            )
            if _is_hidden(self.row_dimensions.pop(str(row), {}), "ht") or is_struck:
                self.hidden_rows.append(row)
            for cell in filled:
                value = seen_value(cell["value"])
                if isinstance(value, float) and cell["style_id"] in self.telling_formats:
                    value = as_seen(value, self.telling_formats[cell["style_id"]])
                yield row, cell["column"] - 1, value

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            if cell["value"] is None and element.get("t") != "str":
                cell["value"] = UNCALCULATED
            elif element.findtext("{*}v") != "0" or element.get("t") == "b":
                self.has_results = True
            elif not self.has_results:
                self.zeros.append((cell["row"], cell["column"] - 1))
        return cell


def _as_transitional(path: Path) -> BytesIO:
    """The file's content. Strict Open XML has the same cells in other namespaces, which openpyxl does not know."""
    with zipfile.ZipFile(content := BytesIO(path.read_bytes())) as archive:
        links = (name for name in archive.namelist() if name.endswith("workbook.xml.rels"))
        if not any(STRICT_NAMESPACE.search(archive.read(name)) for name in links):
            return content
        with zipfile.ZipFile(usual := BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(
                    name, STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
                )
    return usual


def merges_in(sheet: CalamineSheet) -> list[Rectangle]:
    return [(range(a[0] + 1, b[0] + 2), range(a[1], b[1] + 1)) for a, b in sheet.merged_cell_ranges]


def seen_value(value: Any) -> SeenCell:
    if isinstance(value, str):
        return unescape(value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return float(value) if isinstance(value, int) else value


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    """Or dragged shut, to less than a point's height or a character's width."""
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) < 1


def _area(reference: str) -> Rectangle:
    left, top, right, bottom = range_boundaries(reference)
    return range(top, bottom + 1), range(left - 1, right)
