"""The Tests sheet, with a form for each test; and the Studies sheet, for a review's tables."""

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.layout import (
    STUDY_AREA,
    TEST_AREA,
    TEST_HEIGHT,
    AccuracyForm,
    Column,
    Confirmed,
    CutOff,
    Related,
    Source,
)
from posttest.formulas.patient_form.layout import TestRow as Row
from posttest.formulas.patient_form.pathway import STUDY_COUNTS
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import form
from posttest.workbooks.patient.form import InputForm
from posttest.workbooks.patient.inputs import Inputs
from posttest.workbooks.patient.workings import Workings

COUNTS, LIMITS = range(Column.WITH, Column.ESTIMATE), range(Column.ESTIMATE, len(Column))
MEASURES = {
    Row.SENSITIVITY: ("Sensitivity", "True positives, out of those with the condition"),
    Row.SPECIFICITY: ("Specificity", "True negatives, out of those without it"),
}
STUDIES_A_PAGE = 25


def draw(sheet: Sheet, workings: Workings, values: Inputs) -> None:
    for column, width in enumerate((23, 26, *[8] * 6, 62)):
        sheet.set_column(column, column, width)
    form.name_the_patient(sheet, workings)
    sheet.put(2, 0, f"One test is enough. There is room for {layout.TESTS}, one below the other.", styles.HINT)
    tests = InputForm(sheet, TEST_AREA, values, workings.part("form.tests", TEST_AREA.height))
    form.link(sheet, 2, tests.message_column, "Start", "Next: choose the patient's result on Start")
    for number in range(1, layout.TESTS + 1):
        draw_test(tests, number)
    tests.colour_messages()
    sheet.set_zoom(form.LAPTOP_ZOOM)
    sheet.freeze_panes(TEST_AREA.top, 0)
    sheet.set_selection(*(TEST_AREA.top + Row.NAME, TEST_AREA.left) * 2)
    printed = tests.blocks_in_use(TEST_HEIGHT) or 1
    form.print_only(sheet, TEST_AREA, printed * TEST_HEIGHT, tests.message_column - 1, f"up to test {printed}")
    sheet.set_h_pagebreaks([TEST_AREA.top + at * TEST_HEIGHT for at in range(1, printed)])


def draw_test(tests: InputForm, number: int) -> None:
    top = (number - 1) * TEST_HEIGHT

    def unless(*forms: AccuracyForm) -> str:
        return f"NOT({tests.is_one_of(top + Row.FORM, forms)})"

    def header(row: int, *titles: str | None) -> None:
        for column, title in enumerate(titles):
            tests.sheet.put(TEST_AREA.top + top + row, column, title, form.HEADER)
        tests.sheet.set_row(TEST_AREA.top + top + row, form.ROW_HEIGHT)

    def grey_row(row: Row, columns: range, condition: str) -> None:
        tests.grey_out(range(top + row, top + row + 1), columns, condition)

    tests.heading(top, f"Test {number}" + " (optional)" * (number > 1))
    tests.ask(top + Row.NAME, "Name, with any unit", form.text(layout.LONGEST_NAME))
    tests.ask(top + Row.FORM, "Its accuracy is given as", form.choice(AccuracyForm), AccuracyForm.COUNTS)

    header(Row.SENSITIVITY - 1, *[None] * 3, "Count", "Out of", "Estimate", "95% lower", "95% upper")
    for row, (label, meaning) in MEASURES.items():
        tests.row(top + row, label)
        tests.sheet.put(TEST_AREA.top + top + row, TEST_AREA.left, meaning, styles.HINT, {"font_size": 9}, styles.WRAP)
    measures = range(top + Row.SENSITIVITY, top + Row.SPECIFICITY + 1)
    for column in (*COUNTS, *LIMITS):
        tests.input(measures[0], column, form.COUNT if column in COUNTS else form.PERCENTAGE, height=len(measures))
    tests.grey_out(measures, COUNTS, unless(AccuracyForm.COUNTS))
    tests.grey_out(measures, LIMITS[:1], unless(AccuracyForm.PUBLISHED, AccuracyForm.KNOWN))
    tests.grey_out(measures, LIMITS[1:], unless(AccuracyForm.PUBLISHED))

    tests.ask(top + Row.ORIGIN, "Its figures come from", form.choice(Source), Source.STUDY)
    is_pooled = tests.is_one_of(top + Row.FORM, [AccuracyForm.TABLES])
    grey_row(Row.ORIGIN, range(1), f"OR({is_pooled},{tests.is_one_of(top + Row.RELATED, [Related.CONFIRMATORY])})")
    tests.ask(top + Row.RELATED, "It is related to", form.choice(Related))
    tests.ask(top + Row.SOURCE, "Source (optional)", form.text(layout.LONGEST_SOURCE))
    tests.ask(top + Row.CUT_OFF, "A value is positive if it is (optional)", form.choice(CutOff))
    tests.input(top + Row.CUT_OFF, Column.FROM, form.NUMBER)
    has_levels = tests.is_one_of(top + Row.FORM, (AccuracyForm.LEVELS, AccuracyForm.RATIOS))
    grey_row(Row.CUT_OFF, range(2), has_levels)
    tests.ask(top + Row.CONFIRMED, "If it does worse than chance: are the figures right?", form.choice(Confirmed))
    # It is asked only of a test that is flagged.
    message = f"${chr(ord('A') + tests.message_column)}${TEST_AREA.top + top + Row.CONFIRMED + 1}"
    grey_row(Row.CONFIRMED, range(1), f'AND({message}="",NOT({tests.is_one_of(top + Row.CONFIRMED, Confirmed)}))')

    titles = "Name of the result", "From value", "People with", "People without", "Ratio", "95% lower", "95% upper"
    header(Row.FIRST_LEVEL - 1, "For levels, or ratios", *titles)
    levels = range(top + Row.FIRST_LEVEL, top + TEST_HEIGHT)
    for level, at in enumerate(levels, 1):
        tests.row(at, f"Level {level}")
    fields = form.text(layout.LONGEST_NAME), form.NUMBER, form.COUNT, form.COUNT, form.RATIO, form.NUMBER, form.NUMBER
    for column, field in enumerate(fields):
        tests.input(levels[0], column, field, height=len(levels))
    tests.grey_out(levels, range(-1, 0), f"NOT({has_levels})", form.UNUSED)
    tests.grey_out(levels, range(2), f"NOT({has_levels})")
    tests.grey_out(levels, COUNTS, unless(AccuracyForm.LEVELS))
    tests.grey_out(levels, LIMITS, unless(AccuracyForm.RATIOS))


def draw_studies(sheet: Sheet, workings: Workings, values: Inputs) -> None:
    for column, width in enumerate((24, 28, *[10] * 4, 62)):
        sheet.set_column(column, column, width)
    form.name_the_patient(sheet, workings)
    hint = f'Only for a test whose accuracy is given as "{AccuracyForm.TABLES}". Name the test in its first row.'
    sheet.put(2, 0, hint, styles.HINT)
    for column, title in enumerate(("Test", "Study (optional)", *map(str.capitalize, STUDY_COUNTS))):
        sheet.put(STUDY_AREA.top - 1, column, title, styles.HEADER)
    sheet.set_row(STUDY_AREA.top - 1, 32)
    studies = InputForm(sheet, STUDY_AREA, values, workings.part("form.studies", STUDY_AREA.height))
    for row in range(STUDY_AREA.height):
        studies.row(row, None)
    tests = form.listed(workings, "test names", layout.TESTS)
    studies.table((tests, form.text(layout.LONGEST_SOURCE), *[form.COUNT] * 4))
    studies.colour_messages()
    sheet.freeze_panes(STUDY_AREA.top, 0)
    sheet.set_selection(*(STUDY_AREA.top, 0) * 2)
    printed = STUDIES_A_PAGE * (studies.blocks_in_use(STUDIES_A_PAGE) or 1)
    form.print_only(sheet, STUDY_AREA, printed, STUDY_AREA.width - 1, f"the first {printed} rows", STUDY_AREA.top)
