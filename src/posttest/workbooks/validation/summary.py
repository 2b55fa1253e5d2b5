"""A sheet of tables that are fixed text."""

import textwrap
from collections.abc import Sequence

from posttest.analyses.validation.exhibits import Exhibit
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet

SHEET = "Summary"
FIRST_WIDTH, WIDTH, COLUMNS = 32, 24, 5


def draw_summary(book: Book, exhibits: Sequence[Exhibit], sentences: Sequence[str]) -> None:
    sheet = book.sheet(SHEET, SHEET, landscape=True)
    sheet.hide_gridlines(2)
    width = max([COLUMNS, *(len(exhibit.headings) for exhibit in exhibits)])
    sheet.set_column(0, 0, FIRST_WIDTH)
    sheet.set_column(1, width - 1, WIDTH)
    sheet.put(1, 0, "Fixed values: these do not follow the other sheets. Run posttest validate again.", styles.HINT)
    row = 3
    for exhibit in exhibits:
        sheet.put(row, 0, exhibit.title, styles.TEXT, styles.BOLD)
        sheet.set_row(row + 1, 2.2 * styles.LINE_HEIGHT)
        for number, cells in enumerate([exhibit.headings, *exhibit.rows]):
            for column, text in enumerate(cells):
                is_figure = column >= exhibit.labels and exhibit.headings[column] != "For a pathway"
                look = styles.TEXT | styles.RULED if number else styles.HEADER
                sheet.put(row + 1 + number, column, text, look, styles.RIGHT if is_figure else styles.INDENT)
        row = _paragraph(sheet, row + 2 + len(exhibit.rows), exhibit.note) + 1
    for sentence in sentences:
        row = _paragraph(sheet, row, sentence)
    sheet.print_area(0, 0, row, width - 1)


def _paragraph(sheet: Sheet, row: int, text: str) -> int:
    """A line in each row, since text in a cell wraps only within its own column. Returns the next free row."""
    lines = textwrap.wrap(text, FIRST_WIDTH + (COLUMNS - 1) * WIDTH)
    for offset, line in enumerate(lines):
        sheet.put(row + offset, 0, line, styles.HINT)
    return row + len(lines)
