"""OpenDocument spreadsheets. Each cell carries the text that it shows, which no quick library passes on."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from posttest.reading.cells import UNCALCULATED, SeenCell
from posttest.reading.formats import StoredSheet, is_struck_out
from posttest.reading.formats.number_formats import Dress, is_word_for_a_code
from posttest.reading.grid import Gatherer, Rectangle, SheetGrid

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
LINE_THROUGH, DEFAULT_STYLE = STYLE + "text-line-through-style", TABLE + "default-cell-style-name"
AROUND_DIGITS = re.compile(r"(\D*?)(-?[.,]?\d(?:[\d.,'\s]*\d)?)(.*)", re.DOTALL)


def sheets(path: Path) -> list[StoredSheet]:
    found, hiding_styles, struck_styles, page = [], set(), set[str](), Page()
    with zipfile.ZipFile(path) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == TABLE + "table-row":
                page.add_row(element, struck_styles)
                element.clear()
            elif element.tag == TABLE + "table-column":
                page.add_column(element)
            elif element.tag == STYLE + "style" and element.find(f"*[@{TABLE}display='false']") is not None:
                hiding_styles.add(element.get(STYLE + "name"))
            elif element.tag == STYLE + "style" and any(each.get(LINE_THROUGH, "none") != "none" for each in element):
                struck_styles.add(element.attrib[STYLE + "name"])
            elif element.tag == TABLE + "table":
                is_hidden = element.get(TABLE + "style-name") in hiding_styles
                found.append(StoredSheet(element.get(TABLE + "name", ""), is_hidden, page.grid))
                page = Page()
    return found


class Page:
    """One sheet, as its rows go by. Like rows and cells are stored once, with a count."""

    def __init__(self) -> None:
        self.cells = Gatherer()
        self.row, self.column = 1, 0
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.column_styles: dict[int, str | None] = {}
        self.merges: list[Rectangle] = []

    def add_column(self, element: Element) -> None:
        columns = _span(self.column, element, "columns-repeated")
        self.hidden_columns.update(columns if _is_hidden(element) else ())
        self.column_styles |= dict.fromkeys(columns, element.get(DEFAULT_STYLE))
        self.column = columns.stop

    def add_row(self, element: Element, struck_styles: set[str]) -> None:
        rows = _span(self.row, element, "rows-repeated")
        if cells := list(self._cells_in(element)):
            self.cells.add_cells((row, column, cell) for row in rows for column, cell, _ in cells)
            is_struck = struck_styles and is_struck_out([style in struck_styles for _, _, style in cells])
            self.hidden_rows.update(rows if _is_hidden(element) or is_struck else ())
        self.row = rows.stop

    def grid(self) -> SheetGrid:
        rows, columns = frozenset(self.hidden_rows), frozenset(self.hidden_columns)
        return replace(self.cells.grid(), hidden_rows=rows, hidden_columns=columns, merges=self.merges)

    def _cells_in(self, row: Element) -> Iterator[tuple[int, SeenCell, str | None]]:
        """Each filled one's column, value and style."""
        columns = range(0)
        for element in row:
            columns = _span(columns.stop, element, "columns-repeated")
            if element.tag == TABLE + "table-cell" and (cell := _seen(element)) != "":
                style = element.get(TABLE + "style-name") or row.get(DEFAULT_STYLE)
                yield from ((column, cell, style or self.column_styles.get(column)) for column in columns)
                area = _span(self.row, element, "rows-spanned"), _span(columns.start, element, "columns-spanned")
                if max(map(len, area)) > 1:
                    self.merges.append(area)


def _span(start: int, element: Element, count: str) -> range:
    return range(start, start + int(element.get(f"{TABLE}number-{count}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(TABLE + "visibility", "visible") != "visible"


def _text(element: Element) -> str:
    is_space = element.tag in (TEXT + "s", TEXT + "tab", TEXT + "line-break")
    return " " if is_space else (element.text or "") + "".join(_text(part) + (part.tail or "") for part in element)


def _seen(element: Element) -> SeenCell:
    shown, kind = "\n".join(map(_text, element.findall(TEXT + "p"))), element.get(OFFICE + "value-type")
    if kind in ("float", "percentage", "currency"):
        parts = AROUND_DIGITS.fullmatch(shown)
        if not parts and is_word_for_a_code(shown):
            return shown
        before, digits, after = parts.groups() if parts else ("", "", "")
        zeros = len(digits) if digits.isdigit() and digits[0] == "0" else 1
        dress = Dress.telling(before, after, zeros, is_scaled=kind == "percentage")
        return dress.on(float(element.attrib[OFFICE + "value"]))
    if kind == "date":
        moment = datetime.fromisoformat(element.attrib[OFFICE + "date-value"])
        return moment.date() if moment.time() == time() else moment
    if kind == "boolean":
        return element.attrib[OFFICE + "boolean-value"].upper()
    if kind is None and not element.findall(TEXT + "p") and element.get(TABLE + "formula"):
        return UNCALCULATED
    return shown or element.get(OFFICE + "string-value", "")
