"""The Base rate sheet: a form for each group of patients, and beside it what its base rate implies."""

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.layout import GROUP_AREA, GROUP_HEIGHT, WAY_ROWS, Way
from posttest.formulas.patient_form.layout import GroupRow as Row
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import form, pictures
from posttest.workbooks.patient.form import InputForm
from posttest.workbooks.patient.inputs import Inputs
from posttest.workbooks.patient.workings import Workings

FEEDBACK = 4
FIGURES = {
    Row.CASES: ("People who had the condition", form.COUNT),
    Row.TOTAL: ("out of (people in the study)", form.COUNT),
    Row.VALUE: ("Most likely, published or known value", form.FREQUENCY),
    Row.SD: ("How unsure you are, as an SD", form.PERCENTAGE),
    Row.BOUND: ("A bound that it is unlikely to pass", form.FREQUENCY),
    Row.CERTAINTY: ("How sure you are of the bound", form.PERCENTAGE),
    Row.LOWER: ("Lower limit, or the range's lowest", form.FREQUENCY),
    Row.UPPER: ("Upper limit, or the range's highest", form.FREQUENCY),
}


def draw(sheet: Sheet, workings: Workings, values: Inputs) -> None:
    for column, width in enumerate((34, 31, 48, 2, 64)):
        sheet.set_column(column, column, width)
    form.name_the_patient(sheet, workings)
    sheet.put(2, 0, "One group is enough. Give its base rate before you know a result.", styles.HINT)
    form.link(sheet, 2, 2, "Tests", "Next: go to Tests")
    groups = InputForm(sheet, GROUP_AREA, values, workings.part("form.groups", GROUP_AREA.height))
    for number in range(1, layout.GROUPS + 1):
        draw_group(groups, number)
        draw_feedback(sheet, workings, number)
    groups.colour_messages()
    sheet.set_zoom(form.LAPTOP_ZOOM)
    sheet.freeze_panes(GROUP_AREA.top, 0)
    sheet.set_selection(*(GROUP_AREA.top + Row.CASES, GROUP_AREA.left) * 2)
    printed = groups.blocks_in_use(GROUP_HEIGHT) or 2
    form.print_only(sheet, GROUP_AREA, printed * GROUP_HEIGHT, 1, f"up to group {printed}")
    sheet.set_h_pagebreaks([GROUP_AREA.top + at * GROUP_HEIGHT for at in range(2, printed, 2)])


def draw_group(groups: InputForm, number: int) -> None:
    top = (number - 1) * GROUP_HEIGHT
    groups.heading(top, f"Group {number}" + " (optional)" * (number > 1))
    groups.ask(top + Row.NAME, "Name of the group", form.text(layout.LONGEST_NAME))
    groups.ask(top + Row.WAY, "How do you know its base rate?", form.choice(Way), Way.COUNTS)
    for row, (label, field) in FIGURES.items():
        groups.ask(top + row, label, field)
        unused = f"NOT({groups.is_one_of(top + Row.WAY, (way for way in Way if row in WAY_ROWS[way]))})"
        groups.grey_out(range(top + row, top + row + 1), range(1), unused)
        groups.grey_out(range(top + row, top + row + 1), range(-1, 0), unused, form.UNUSED)
    groups.ask(top + Row.SOURCE, "Source or reasons (optional)", form.text(layout.LONGEST_SOURCE), None, styles.WRAP)


def draw_feedback(sheet: Sheet, workings: Workings, number: int) -> None:
    top = GROUP_AREA.top + (number - 1) * GROUP_HEIGHT
    form.heading(sheet, top, "What this base rate says", range(FEEDBACK, FEEDBACK + 1))
    feedback = workings.part(f"form.feedback {number}", 4)
    for line, (row, look) in enumerate(((1, styles.BOLD), (9, {}), (10, {}), (11, {}))):
        sheet.formula(top + row, FEEDBACK, feedback.shown(line), form.LABEL, look)
    inputs = sheet.reference(top, GROUP_AREA.left, GROUP_HEIGHT)
    pictures.base_rate(workings, number, inputs).place(sheet, top + 2, FEEDBACK, (440, 236))
