"""Values for a patient workbook's input cells, by their addresses. Groups, tests and rows count from 1."""

from collections.abc import Sequence

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.layout import (
    AccuracyForm,
    Column,
    GroupRow,
    InputArea,
    PatientRow,
    SettingRow,
    TestRow,
)

Inputs = dict[str, object]

FIRST_FIGURE = {AccuracyForm.COUNTS: Column.WITH, AccuracyForm.LEVELS: Column.WITH}


def address(area: InputArea, row: int, column: int = 0) -> str:
    return f"{quote_sheetname(area.sheet)}!{xl_rowcol_to_cell(area.top + row, area.left + column)}"


def across(area: InputArea, row: int, values: Sequence[object], first: int = 0) -> Inputs:
    return {address(area, row, column): value for column, value in enumerate(values, first) if value is not None}


def settings(**values: object) -> Inputs:
    return {address(layout.SETTING_AREA, SettingRow[name.upper()]): value for name, value in values.items()}


def group(number: int, **values: object) -> Inputs:
    top = (number - 1) * layout.GROUP_HEIGHT
    return {address(layout.GROUP_AREA, top + GroupRow[name.upper()]): value for name, value in values.items()}


def diagnostic_test(
    number: int,
    form: AccuracyForm = AccuracyForm.COUNTS,
    *,
    sensitivity: Sequence[object] = (),
    specificity: Sequence[object] = (),
    levels: Sequence[Sequence[object]] = (),
    cut_off: Sequence[object] = (),
    **values: object,
) -> Inputs:
    """A level is its name, the value that it starts from, and its figures."""
    area, top = layout.TEST_AREA, (number - 1) * layout.TEST_HEIGHT
    first = FIRST_FIGURE.get(form, Column.ESTIMATE)
    inputs = {address(area, top + TestRow[name.upper()]): value for name, value in (values | {"form": form}).items()}
    inputs |= across(area, top + TestRow.SENSITIVITY, sensitivity, first)
    inputs |= across(area, top + TestRow.SPECIFICITY, specificity, first)
    inputs |= across(area, top + TestRow.CUT_OFF, cut_off)
    for row, level in enumerate(levels, top + TestRow.FIRST_LEVEL):
        inputs |= across(area, row, level[:2]) | across(area, row, level[2:], first)
    return inputs


def patient(*results: object, **values: object) -> Inputs:
    """A result for each row, or None."""
    rows = dict(enumerate(results, PatientRow.FIRST_RESULT))
    rows |= {PatientRow[name.upper()]: value for name, value in values.items()}
    return {address(layout.PATIENT_AREA, row): value for row, value in rows.items()}


def table(area: InputArea, rows: Sequence[Sequence[object]]) -> Inputs:
    """From the area's first row on."""
    return {place: value for row, values in enumerate(rows) for place, value in across(area, row, values).items()}


def notes(*paragraphs: str) -> Inputs:
    return table(layout.NOTE_AREA, [[paragraph] for paragraph in paragraphs])
