"""What the visible sheets share."""

import textwrap
from collections.abc import Iterable

from posttest.workbooks import styles
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet

WIDTHS = (31, 46, 19)  # Of the first sheet's columns.
KIND = len(WIDTHS)  # A hidden column after those, for conditional formats.
LETTERS_PER_DIGIT = 1.1  # A column's width is in digits, and running text is narrower.


def heading(sheet: Sheet, row: int, *texts: str) -> None:
    sheet.set_row(row, 24)
    for column in range(KIND):
        sheet.put(row, column, texts[column] if column < len(texts) else None, styles.HEADING)


def answered(formula: str) -> str:
    return f'=IF(Outcome=0,"",{formula})'


def lines_for(texts: Iterable[str], width: int) -> int:
    """The lines that the longest needs in a column of that width: rows do not grow with a formula's result."""
    return sum(
        len(textwrap.wrap(paragraph, int(LETTERS_PER_DIGIT * width))) or 1
        for paragraph in max(texts, key=len).split("\n")
    )


def hide_if_stale(sheet: Sheet, workings: Workings, first: int, last: int, right: int) -> None:
    """With calculation set to manual, formulas keep the last patient's answer. Conditional formats still keep up."""
    for bottom, columns, shown in ((first, 0, ';;;"Out of date: press F9."'), (last, right, ";;;")):
        look = sheet.book.style({"num_format": shown})
        rule = {"type": "formula", "criteria": f"={workings.entries}<>Entries_used", "format": look}
        sheet.conditional_format(first, 0, bottom, columns, rule | {"stop_if_true": True})
