"""The Start sheet: one patient, with the answer in sight above; and below, the pathway's settings."""

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.layout import PATIENT_AREA, SETTING_AREA, PatientRow, SettingRow
from posttest.formulas.patient_form.pathway import LONGEST_CONDITION
from posttest.patient.case import Pathway, Sides
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import form
from posttest.workbooks.patient.form import InputForm, link, listed, restyle
from posttest.workbooks.patient.inputs import Inputs
from posttest.workbooks.patient.workings import Workings

NOT_WORKING = "not working"
SILENT = "No answer: the add-in is not working, or an input cell holds an error value. See the foot of the Start sheet."
MESSAGE = 3


def draw(sheet: Sheet, workings: Workings, values: Inputs) -> None:
    for column, width in enumerate((36, 26, 24, 66)):
        sheet.set_column(column, column, width)
    hint = (
        "Set the pathway up once: Base rate, Tests, and the condition and thresholds below. Then fill in each patient."
    )
    sheet.put(1, 0, hint, styles.HINT)
    draw_answer(sheet, workings)
    draw_patient(InputForm(sheet, PATIENT_AREA, values, workings.part("form.patient", PATIENT_AREA.height)), workings)
    draw_settings(InputForm(sheet, SETTING_AREA, values, workings.part("form.settings", SETTING_AREA.height)))
    bottom = SETTING_AREA.top + SETTING_AREA.height - 1
    draw_add_in_status(sheet, bottom + 2)
    sheet.ignore_errors({"number_stored_as_text": "B1:B99"})
    sheet.set_zoom(form.LAPTOP_ZOOM)
    sheet.freeze_panes(PATIENT_AREA.top - 1, 0)
    sheet.set_selection(*(PATIENT_AREA.top, PATIENT_AREA.left) * 2)
    sheet.print_area(PATIENT_AREA.top - 1, 0, bottom, MESSAGE - 1)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 1)


def draw_answer(sheet: Sheet, workings: Workings) -> None:
    answer, band = workings.part("form.answer", 4), {"bg_color": styles.ACCENT_TINT} | styles.INDENT
    looks = styles.RESULT | {"font_size": 16}, styles.TEXT, styles.TEXT | styles.BOLD, styles.PROBLEM | form.SMALL
    for line, look in enumerate(looks):
        sheet.formula(2 + line, 0, answer.shown(line, otherwise=SILENT * (line == 1)), look, band)
        sheet.set_row(2 + line, 16 if line else 26)
        for column in range(1, MESSAGE + 1):
            sheet.put(2 + line, column, None, band)
    sheet.define("Answer", 2, 0, len(looks))
    for column, target in enumerate(("Base rate", "Tests", "Report")):
        link(sheet, 6, column, target, f"Go to {target}")
    sheet.set_row(6, 20)


def draw_patient(patient: InputForm, workings: Workings) -> None:
    sheet, top = patient.sheet, PATIENT_AREA.top
    patient.heading(-1, "This patient")
    patient.ask(PatientRow.ID, "ID", form.text(layout.LONGEST_NAME))
    patient.ask(PatientRow.DATE, "Date", form.DAY)
    patient.ask(PatientRow.CLINICIAN, "Clinician", form.text(layout.LONGEST_NAME))
    patient.ask(PatientRow.GROUP, "Group", listed(workings, "group names", layout.GROUPS))
    for column, title in enumerate(("Test", "Its result, or type its value", "Or use this row for another test")):
        sheet.put(top + PatientRow.FIRST_RESULT - 1, column, title, form.HEADER)
    sheet.set_row(top + PatientRow.FIRST_RESULT - 1, 20)
    workings.part("form.row tests", layout.RESULTS).show(
        sheet, top + PatientRow.FIRST_RESULT, 0, form.LABEL, styles.BOLD
    )
    for number, row in enumerate(layout.RESULT_ROWS, 1):
        patient.row(row, None)
        patient.input(row, 0, listed(workings, f"levels {number}", layout.LEVELS))
    tests = listed(workings, "test names", layout.TESTS)
    patient.input(PatientRow.FIRST_RESULT, 1, tests, height=layout.RESULTS)
    unused = f'$A{top + PatientRow.FIRST_RESULT + 1}=""'
    patient.grey_out(layout.RESULT_ROWS, range(1), unused)
    # With few tests, each has a row of its own.
    more = workings.part("form.has more tests").define("HasMoreTests")
    patient.grey_out(layout.RESULT_ROWS, range(1, 2), f'AND({more}=0,$C{top + PatientRow.FIRST_RESULT + 1}="")')
    patient.colour_messages()


def draw_settings(settings: InputForm) -> None:
    usual = Pathway("", (), ())
    settings.message_column = MESSAGE
    settings.heading(-1, "The pathway: the same for every patient")
    settings.ask(SettingRow.CONDITION, "Condition that you are testing for", form.text(LONGEST_CONDITION))
    settings.ask(SettingRow.STOP, "Stop testing below", form.FREQUENCY)
    settings.ask(SettingRow.TREAT, "Treat above", form.FREQUENCY)
    settings.ask(SettingRow.OVERLAP, "Overlap among related tests", form.NUMBER, usual.overlap)
    settings.ask(SettingRow.CREDIBILITY, "Level of the credible interval", form.PERCENTAGE, usual.credibility)
    settings.ask(SettingRow.SIDES, "Sides", form.choice(Sides), usual.sides)
    settings.colour_messages()


def draw_add_in_status(sheet: Sheet, row: int) -> None:
    sheet.put(row, 0, "The posttest add-in is", styles.TEXT, styles.BOLD)
    # An array formula, because Calc recalculates those on opening even where it trusts the other stored values.
    probe = f'{{=IF(ISNUMBER(PTP_LR(2,0.5,"","","","estimate")),"working","{NOT_WORKING}")}}'
    sheet.formula(row, 1, probe, styles.RESULT, styles.INDENT, name="AddinStatus", stored="not checked")
    restyle(sheet, (row, 1) * 2, f'AddinStatus="{NOT_WORKING}"', {"font_color": styles.ALERT})
    sheet.set_row(row, 21)
    lines = (
        'If it says "not checked", click Enable Editing. If "not working", install the latest posttest, run '
        '"posttest install", open this file again, and click Repair formulas or retype any number.',
        'For the next patient, click Next patient on the ribbon, or run "posttest new jones.xlsx --from" with this '
        "file's name. That carries the pathway, and nothing of this patient.",
    )
    for at, line in enumerate(lines, row + 1):
        sheet.put(at, 0, line, styles.HINT)
