"""The workbook behind the Help button of Excel's ribbon: each formula with its arguments and an example."""

import textwrap

from posttest.formulas import PUBLIC_FORMULAS
from posttest.workbooks import styles
from posttest.workbooks.book import Book, build

TEXT_WIDTH = 100
ADVICE = {
    "Several results": "Most formulas give an estimate and its two limits. Excel 365 and 2021 fill the next cells. In "
    "Excel 2016 and 2019, select three cells in a row, type the formula and press Ctrl+Shift+Enter.",
    "Arguments": "Type =PTP_POS( and press the fx button beside the formula bar for help on each argument. Where the "
    "decimal mark is a comma, arguments are parted by semicolons. Those in brackets below are optional.",
    "An error": "Select the cell and press Explain this error, on the posttest tab.",
    "#NAME?": "Press Repair formulas, on the posttest tab.",
    "#N/A everywhere": "Python did not start. Open a Command Prompt and run: posttest doctor",
}


def build_formula_help() -> bytes:
    return build("help", _draw, has_formulas=False)


def _draw(book: Book) -> None:
    sheet = book.sheet("Help", "posttest's formulas")
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, 1, TEXT_WIDTH)
    sections = {"Using them": ADVICE}
    for formula in PUBLIC_FORMULAS.values():
        arguments = {f"[{each.name}]" if each.optional else each.name: each.help for each in formula.arguments}
        sections[formula.name] = {"What it gives": formula.help, "Example": formula.example, **arguments}
    row = 0
    for heading, lines in sections.items():
        row += 2
        sheet.put(row, 0, heading, styles.HEADING)
        sheet.put(row, 1, None, styles.HEADING)
        for label, text in lines.items():
            row += 1
            sheet.set_row(row, styles.LINE_HEIGHT * len(textwrap.wrap(text, TEXT_WIDTH)) + 3)
            sheet.put(row, 0, label, styles.TEXT, styles.TOP, styles.BOLD)
            sheet.put(row, 1, text, styles.TEXT, styles.TOP, styles.WRAP)
    sheet.print_area(0, 0, row, 1)
