"""An .xlsx file taken apart: its formulas, its names, and what formualizer does not tell about its sheets."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import digits
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from posttest.hosts.embedded.calls import respell
from posttest.hosts.embedded.references import Area, column_index, column_letters, moved

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
WORKBOOK_PART = "xl/workbook.xml"
SPILL_REFERENCE = re.compile(r"_xlfn\.ANCHORARRAY\(((?:'(?:[^']|'')+'!|[^!()]+!)?)([$A-Z0-9]+)\)")
FORMULA_ELEMENT = re.compile(rb"<f [^>]*/>|<f[ >][^<]*</f>")
BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"} | dict.fromkeys(
    ("14", "15", "22"), "yyyy-mm-dd"
)
# The engine keeps every cell from A1 to the last. A sheet may span this many, or so many for each cell in use.
LARGEST_SPARSE_SHEET, CELLS_FOR_EACH_USED = 500_000, 50

Position = tuple[int, int]  # Row and column, from 0.


@dataclass
class Layout:
    """A sheet's extent, and how it shows its cells."""

    height: int = 0
    width: int = 0
    number_formats: dict[Position, str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


class CellFormula(NamedTuple):
    text: str
    area: Area
    is_array: bool
    element: Element


class Package:
    """The stored results of formulas are dropped, since one could pass for a fresh result."""

    def __init__(self, xlsx: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(xlsx)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        paths = {
            relation.get("Id"): posixpath.join("/xl", relation.attrib["Target"])[1:]
            for relation in ElementTree.fromstring(self._parts["xl/_rels/workbook.xml.rels"])
            if relation.attrib["Type"].endswith("/worksheet")
        }
        self._book = ElementTree.fromstring(self._parts[WORKBOOK_PART])
        self._trees = {WORKBOOK_PART: self._book}
        self.layouts: dict[str, Layout] = {}
        self.formulas: list[CellFormula] = []
        formats = number_formats(self._parts.get("xl/styles.xml"))
        for entry in self._book.iter(MAIN + "sheet"):
            if path := paths.get(entry.get(RELATION_ID)):
                self._trees[path] = ElementTree.fromstring(self._parts[path])
                self.layouts[entry.attrib["name"]] = self._read_sheet(entry.attrib["name"], self._trees[path], formats)
        self._write_out_spill_references()

    @property
    def has_usual_settings(self) -> bool:
        """Dates from 1904, and calculating with numbers as they are shown, change results."""
        return not any(
            is_set(element, "date1904") or element.get("fullPrecision") in ("0", "false") for element in self._book
        )

    def names(self, sheet: str) -> dict[str, str]:
        """What each defined name, in lower case, means on that sheet."""
        index = [entry.get("name") for entry in self._book.iter(MAIN + "sheet")].index(sheet)
        return {
            name.attrib["name"].lower(): name.text or ""
            for scope in (None, str(index))
            for name in self._book.iter(MAIN + "definedName")
            if name.get("localSheetId") == scope
        }

    def for_the_engine(self, texts: Iterable[str]) -> bytes:
        """The file with these texts for its formulas, each in its first cell alone."""
        for formula, text in zip(self.formulas, texts, strict=True):
            formula.element.attrib, formula.element.text = {}, text
        return self._zipped()

    def respelled(self) -> bytes:
        """The file with our formulas spelled as Calc needs them."""
        for text, area, is_array, element in self.formulas:
            element.text = respell(text)
            element.attrib = {"t": "array", "ref": area.cells} if is_array else {}
        for name in self._book.iter(MAIN + "definedName"):
            name.text = name.text and respell(name.text)
        return self._zipped()

    def _zipped(self) -> bytes:
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w") as archive:
            for name, content in self._parts.items():
                tree = self._trees.get(name)
                archive.writestr(name, content if tree is None else ElementTree.tostring(tree, encoding="unicode"))
        return written.getvalue()

    def _read_sheet(self, name: str, sheet: Element, formats: dict[str | None, str]) -> Layout:
        layout = Layout()
        for columns in sheet.iter(MAIN + "col"):
            if is_set(columns, "hidden"):
                layout.hidden_columns.update(range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"])))
        for extent in sheet.findall(MAIN + "dimension"):
            sheet.remove(extent)  # It takes in cells that have a format and nothing else.
        array_bottoms: dict[int, int] = {}  # By column.
        shared: dict[str | None, CellFormula] = {}
        row, used, farthest = -1, 0, (0, 0)
        for cells in sheet.iter(MAIN + "row"):
            row, column, kept = int(cells.get("r", row + 2)) - 1, -1, []
            if is_set(cells, "hidden"):
                layout.hidden_rows.add(row)
            for cell in cells:
                column = column_index(cell.attrib["r"].rstrip(digits)) if "r" in cell.attrib else column + 1
                if code := formats.get(cell.get("s")):
                    layout.number_formats[row, column] = code
                used += len(cell) > 0
                if len(cell) == 0 or row <= array_bottoms.get(column, -1):
                    continue
                if "r" not in cell.attrib:
                    cell.set("r", f"{column_letters(column)}{row + 1}")
                kept.append(cell)
                bottom, right = row, column
                if (element := cell.find(MAIN + "f")) is not None:
                    cell[:] = [element]
                    cell.attrib.pop("t", None)
                    self.formulas.append(read_formula(element, Area(name, row, column, row, column), shared))
                    *_, bottom, right = self.formulas[-1].area
                    array_bottoms.update(dict.fromkeys(range(column, right + 1), bottom))
                if bottom >= layout.height or right >= layout.width:
                    farthest = max(farthest, (bottom, right), key=lambda cell: (cell[0] + 1) * (cell[1] + 1))
                    layout.height, layout.width = max(layout.height, bottom + 1), max(layout.width, right + 1)
            cells[:] = kept
        if layout.height * layout.width > max(LARGEST_SPARSE_SHEET, CELLS_FOR_EACH_USED * used):
            raise ValueError(
                f'Cell {column_letters(farthest[1])}{farthest[0] + 1} of the sheet "{name}" lies far from the others, '
                "which makes the sheet too large to calculate. Clear that cell, or move it nearer."
            )
        return layout

    def _write_out_spill_references(self) -> None:
        """Put for each A1# the range that the array in A1 had when it was saved."""
        arrays = {formula.area[:3]: formula.area for formula in self.formulas if formula.is_array}
        for index, formula in enumerate(self.formulas):
            for found in SPILL_REFERENCE.finditer(formula.text) if "ANCHORARRAY" in formula.text else ():
                if anchor := Area.of(found[1] + found[2], formula.area.sheet):
                    text = formula.text.replace(found[0], found[1] + arrays.get(anchor[:3], anchor).cells)
                    self.formulas[index] = formula = formula._replace(text=text)


def values_only(xlsx: bytes) -> bytes:
    """A file that Calc saved, with the stored result of each formula in its place."""
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx)) as old, zipfile.ZipFile(written, "w") as new:
        for name in old.namelist():
            new.writestr(name, FORMULA_ELEMENT.sub(b"", old.read(name)))
    return written.getvalue()


def read_formula(element: Element, cell: Area, shared: dict[str | None, CellFormula]) -> CellFormula:
    """A formula that is filled down may be stored in its first cell only, which `shared` keeps."""
    kind = element.get("t")
    block = Area.of(element.attrib["ref"], cell.sheet) if kind in ("array", "dataTable") else None
    formula = CellFormula(element.text or "", block or cell, block is not None, element)
    if kind != "shared":
        return formula
    first = shared.setdefault(element.get("si"), formula)
    return formula._replace(text=moved(first.text, cell.top - first.area.top, cell.left - first.area.left))


def number_formats(styles: bytes | None) -> dict[str | None, str]:
    """The number format of each style that has one, by the style's index as cells give it."""
    if styles is None:
        return {}
    root = ElementTree.fromstring(styles)
    codes = BUILT_IN_FORMATS | {
        entry.attrib["numFmtId"]: entry.attrib["formatCode"] for entry in root.iterfind(f"{MAIN}numFmts/*")
    }
    used = (codes.get(style.get("numFmtId", "0"), "General") for style in root.iterfind(f"{MAIN}cellXfs/*"))
    return {str(index): code for index, code in enumerate(used) if code != "General"}


def is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")
