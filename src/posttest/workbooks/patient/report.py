"""The sheets to print: the Report, any more of it, and the charts."""

from posttest.formulas.patient_parts import page
from posttest.formulas.patient_parts.page import COLUMN_PIXELS, PAGE_PIXELS, Look
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import pictures
from posttest.workbooks.patient.canvas import Canvas
from posttest.workbooks.patient.form import SMALL, heading, name_the_patient, restyle_by
from posttest.workbooks.patient.start import SILENT
from posttest.workbooks.patient.workings import Part, Workings
from posttest.workbooks.styles import Style

COLUMNS = range(len(COLUMN_PIXELS))
WIDTH, LOOK_COLUMN = len(page.Line._fields), len(COLUMN_PIXELS)
LINE_PIXELS, CHART_PIXELS = 15, 236
FINE = styles.TEXT | {"font_size": 9}
LOOKS: dict[str, Style] = {
    Look.HEADER.value: {"bold": True, "font_color": "#FFFFFF", "bg_color": styles.ACCENT},
    Look.TITLE.value: {"bold": True, "bg_color": styles.ACCENT_TINT},
    Look.FINE.value: {"font_color": styles.MUTED},
    Look.ALERT.value: {"font_color": styles.ALERT},
}


def draw(sheet: Sheet, workings: Workings, before_and_after: Canvas) -> None:
    set_up(sheet)
    who = workings.part("report.who", 1, 3)
    for column, look in enumerate((styles.SHRINK, styles.SHRINK, {})):
        sheet.formula(1, column, who.shown(0, column), styles.TEXT, SMALL, look)
    heading(sheet, 2, "", COLUMNS, 21)
    sheet.formula(2, 0, workings.part("report.title").shown(otherwise="No answer"), styles.HEADING, name="ReportTitle")

    answer = workings.part("report.answer", 4, 3)
    looks = (
        styles.HINT | {"valign": "bottom"},
        styles.RESULT | {"font_size": 13},
        styles.TEXT | SMALL,
        styles.TEXT | SMALL,
    )
    for line, look in enumerate(looks):
        for column in COLUMNS[:-1]:
            sheet.formula(3 + line, column, answer.shown(line, column), look, SMALL if column == 0 else {})
        sheet.put(3 + line, COLUMNS[-1], None, look)
        sheet.set_row_pixels(3 + line, 26 if line == 1 else 18)
    sheet.define("ReportAnswer", 4, 0, 3, 3)

    remarks, row = workings.part("report.remarks", page.REMARKS, WIDTH), 7
    for line in range(page.REMARKS):
        sheet.formula(row + line, 0, remarks.shown(line, otherwise=SILENT * (line == 0)), styles.TEXT, SMALL)
        sheet.set_row_pixels(row + line, 18 if line else 22)
    sheet.define("ReportRemarks", row, 0, page.REMARKS)
    restyle_by(sheet, (row, 0, row + page.REMARKS - 1, COLUMNS[-1]), remarks.define("RemarkLooks", LOOK_COLUMN), LOOKS)
    row += page.REMARKS

    heading(sheet, row, "In words for a letter, and in a picture", COLUMNS, 18)
    letter = workings.part("report.letter", page.LETTER_PIECES)
    whole = "&".join(letter.cell(piece) for piece in range(letter.height))
    sheet.formula(row + 1, 0, f'=IF(Working,{whole},"")', FINE, styles.WRAP, name="Letter")
    sheet.set_row_pixels(row + 1, CHART_PIXELS + 6)
    before_and_after.place(sheet, row + 1, 1, (PAGE_PIXELS - COLUMN_PIXELS[0] - 4, CHART_PIXELS))

    row = draw_lines(sheet, row + 2, workings.part("report.lines", page.PAGE_LINES, WIDTH), "LineLooks")
    row = draw_lines(sheet, row, workings.part("report.foot", page.FOOT_LINES, WIDTH), "FootLooks", is_table=False)
    sheet.print_area(0, 0, row - 1, COLUMNS[-1])


def draw_more(sheet: Sheet, workings: Workings) -> None:
    set_up(sheet)
    name_the_patient(sheet, workings)
    row = draw_lines(sheet, 2, workings.part("report.more", page.MORE_LINES, WIDTH), "MoreLooks")
    sheet.print_area(0, 0, row - 1, COLUMNS[-1])


def set_up(sheet: Sheet) -> None:
    for column, pixels in enumerate(COLUMN_PIXELS):
        sheet.set_column_pixels(column, column, pixels)
    sheet.set_row(0, 25)
    sheet.set_margins(left=0.45, right=0.45, top=0.4, bottom=0.4)
    sheet.fit_to_pages(1, 1)


def draw_lines(sheet: Sheet, top: int, lines: Part, looks: str, *, is_table: bool = True) -> int:
    for column in COLUMNS if is_table else COLUMNS[:1]:
        lines.show(sheet, top, column, FINE, styles.SHRINK if is_table else {}, column=column)
    for row in range(top, top + lines.height):
        sheet.set_row_pixels(row, LINE_PIXELS)
    restyle_by(sheet, (top, 0, top + lines.height - 1, COLUMNS[-1]), lines.define(looks, LOOK_COLUMN), LOOKS)
    return top + lines.height


def draw_charts(sheet: Sheet, workings: Workings, before_and_after: Canvas) -> None:
    width, captions = 520, workings.part("report.captions", 3)
    sheet.set_column_pixels(0, 0, width)
    sheet.set_column_pixels(1, 1, 166)
    name_the_patient(sheet, workings)
    drawn = (
        ("Before and after testing", before_and_after, 260),
        ("Fagan's nomogram", pictures.fagan(workings), 340),
        ("If the base rate were different", pictures.by_base_rate(workings), 260),
    )
    for at, (title, canvas, height) in enumerate(drawn):
        row = 2 + 2 * at
        heading(sheet, row, title, range(2), 21)
        canvas.place(sheet, row + 1, 0, (width - 4, height))
        sheet.formula(row + 1, 1, captions.shown(at), styles.HINT, styles.WRAP)
        sheet.set_row_pixels(row + 1, height + 6)
    sheet.print_area(0, 0, row + 1, 1)
    sheet.fit_to_pages(1, 1)
