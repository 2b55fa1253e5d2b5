"""The Notes sheet."""

from posttest.formulas.patient_form.layout import LONGEST_NOTE, NOTE_AREA
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import form
from posttest.workbooks.patient.inputs import Inputs
from posttest.workbooks.patient.workings import Workings


def draw(sheet: Sheet, workings: Workings, values: Inputs) -> None:
    sheet.set_column(0, 0, 95)
    form.name_the_patient(sheet, workings)
    hint = "Anything that the Report should carry: a paragraph in each box. Boxes grow as you type."
    sheet.put(2, 0, hint, styles.HINT)
    sheet.formula(3, 0, workings.part("report.notes").shown(), styles.PROBLEM, name="NotesMessage")
    boxes = form.InputForm(sheet, NOTE_AREA, values)
    boxes.table([form.text(LONGEST_NOTE)], styles.WRAP, styles.TOP)
    sheet.set_selection(*(NOTE_AREA.top, 0) * 2)
    sheet.print_area(NOTE_AREA.top, 0, NOTE_AREA.top + NOTE_AREA.height - 1, 0)
