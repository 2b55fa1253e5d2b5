"""The inputs of a saved patient workbook. Its stored results are never read."""

import io
import zipfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils.datetime import to_excel

from posttest.formulas import CellError
from posttest.formulas.patient_form import layout, pathway
from posttest.formulas.patient_form.case import Reading, tidy
from posttest.formulas.patient_form.entries import Cells
from posttest.formulas.patient_form.layout import FORMAT, InputArea
from posttest.patient.case import Case, Pathway


def read_pathway(source: Path | bytes) -> Pathway:
    """Whatever its patient's cells hold. Raises ValueError, naming the cell, if the pathway is not complete."""
    read = pathway.read_pathway(*read_cells(source, layout.PATHWAY_AREAS))
    if read.pathway is None:
        raise ValueError(f"The pathway is not complete. {pathway.first_problem(read.entries)}")
    return read.pathway


def read_case(source: Path | bytes) -> Case:
    reading = Reading(*read_cells(source, layout.AREAS))
    if reading.case is None:
        raise ValueError(f"The workbook is not complete. {reading.problem}")
    return reading.case


def read_cells(source: Path | bytes, areas: Sequence[InputArea]) -> list[Cells]:
    content = source if isinstance(source, bytes) else source.read_bytes()
    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        _require_format(book)
        places = [next(book.defined_names[area.name].destinations) for area in areas]
        found = [book[sheet][cells.replace("$", "")] for sheet, cells in places]
    except (zipfile.BadZipFile, KeyError, StopIteration, ElementTree.ParseError) as error:
        raise ValueError(
            "This is not an .xlsx workbook, or it is damaged or has a password. "
            "Open it in Excel or Calc and save it as an Excel Workbook (.xlsx), with no password."
        ) from error
    if any(cell.data_type == "f" for rows in found for row in rows for cell in row):
        # Someone has typed a formula, such as =200-4, into an input.
        from posttest.hosts.calculation import named_rows

        return list(map(_checked, areas, named_rows(content, [area.name for area in areas])))
    values = ([[_value(cell.value) for cell in row] for row in rows] for rows in found)
    return list(map(_checked, areas, values))


def _checked(area: InputArea, rows: Sequence[Sequence[object]]) -> Cells:
    if not area.fits(rows):
        raise ValueError(f"Rows or columns of the {area.sheet} sheet have been added or deleted. Undo that.")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, CellError):
                raise ValueError(f"{area.place(row, column)}: its formula gives no value. Type the value in its place.")
    return tidy(area, rows)


def _value(stored: object) -> object:
    return to_excel(stored) if isinstance(stored, datetime) else stored


def _require_format(book: openpyxl.Workbook) -> None:
    recorded = {each.name: each.value for each in book.custom_doc_props}
    if recorded.get("posttest kind") == "patient" and float(recorded.get("posttest format", FORMAT)) > FORMAT:
        raise ValueError("This workbook was made by a later posttest. Upgrade posttest to use it.")
    if all(area.name in book.defined_names for area in layout.AREAS):
        return
    if "Test1SensCount" in book.defined_names:
        raise ValueError(
            "This patient workbook is of format 1, and this needs format 2. It still calculates and prints as it is. "
            'For format 2, run "posttest new" and enter its base rate and tests there.'
        )
    raise ValueError('This is not a patient workbook. Make one with "posttest new".')
