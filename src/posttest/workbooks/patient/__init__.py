"""The patient workbook, format 2: a pathway that is set up once, one patient, and the pages to hand over."""

from functools import partial
from pathlib import Path

from posttest.formulas.patient_form.layout import FORMAT, PATHWAY_AREAS
from posttest.workbooks.book import Book, build
from posttest.workbooks.patient import base_rate, examples, handout, inputs, notes, pictures, report, start, tests
from posttest.workbooks.patient.inputs import Inputs
from posttest.workbooks.patient.workings import Workings

INPUT_TAB = "#F2D16B"
# In the order that they print.
TITLES = {
    "Report": "Post-test probability report",
    "For the patient": None,
    "Charts": "Charts",
    "Start": "How likely is the condition?",
    "Base rate": "Base rate: how likely, before testing?",
    "Tests": "Tests: how accurate are they?",
    "Studies": "A review's studies",
    "Notes": "Notes",
    "Report continued": "Post-test probability report, continued",
    "Workings": "Workings",
}
FORMS = {
    "Start": start.draw,
    "Base rate": base_rate.draw,
    "Tests": tests.draw,
    "Studies": tests.draw_studies,
    "Notes": notes.draw,
}


def template(patient_id: str = "") -> bytes:
    """An empty patient workbook, as an .xlsx file."""
    return filled(inputs.patient(id=patient_id))


def example() -> bytes:
    return filled(examples.PAPER)


def pathway_example() -> bytes:
    return filled(examples.PATHWAY)


def next_patient(source: Path, patient_id: str = "") -> bytes:
    """A workbook with the pathway of another, complete or not, and nothing else of it. Raises ValueError."""
    from posttest.workbooks.patient.stored import read_cells

    areas = zip(PATHWAY_AREAS, read_cells(source, PATHWAY_AREAS), strict=True)
    carried = {place: value for area, cells in areas for place, value in inputs.table(area, cells).items()}
    return filled(carried | inputs.patient(id=patient_id))


def filled(values: Inputs) -> bytes:
    """A patient workbook with values in its input cells."""
    return build("patient", partial(draw, values), format_version=FORMAT)


def draw(values: Inputs, book: Book) -> None:
    sheets = {name: book.sheet(name, title) for name, title in TITLES.items()}
    workings = Workings(sheets["Workings"])
    for name, draw_form in FORMS.items():
        draw_form(sheets[name], workings, values)
        sheets[name].set_tab_color(INPUT_TAB)
    before_and_after = pictures.before_and_after(workings)
    report.draw(sheets["Report"], workings, before_and_after)
    report.draw_more(sheets["Report continued"], workings)
    handout.draw(sheets["For the patient"], workings)
    report.draw_charts(sheets["Charts"], workings, before_and_after)
    workings.finish()
    for sheet in sheets.values():
        sheet.hide_gridlines(2)
        # Charts can still be selected and copied, and rows and columns resized.
        sheet.protect(options={"objects": True, "format_rows": True, "format_columns": True})
    sheets["Start"].activate()
    # Only a hidden sheet is left out when the whole workbook is printed.
    sheets["Workings"].hide()
