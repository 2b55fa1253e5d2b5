"""The first sheet: what to do, and the settings that hold for every row."""

from collections.abc import Mapping, Sequence
from typing import Any

from posttest.analyses.expressions import If, Term, is_empty, joined, times
from posttest.analyses.settings import (
    DEFAULT_LEVEL,
    DIRECTIONS,
    LABELS,
    METHODS,
    POSTERIOR_METHODS,
    START_SHEET,
    Settings,
)
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.edition import Edition

WIDTHS = (32, 16, 74)
CRAWFORD = "crawford, jeffreys and uniform give credible intervals, and an estimate that is never quite 0% or 100%."
COUNT_OR_SHARE = "A count, with its total below; or a percentage that is known exactly."
TOTAL = "Only for a count: how many people it is out of."
HELP = {
    "level": "From 50% to 99.9%. Intervals are two-sided.",
    "method": f"{CRAWFORD} exact (Clopper-Pearson) and wilson give confidence intervals around the plain proportion.",
    "patient_method": "How counts become a distribution. crawford is the method of Crawford, Garthwaite and Betkowska.",
    "base_rate": f"How common the condition is where the test will be used. {COUNT_OR_SHARE}",
    "sensitivity": COUNT_OR_SHARE,
    "specificity": COUNT_OR_SHARE,
    "condition": "For raw scores: as it is written in the status column, such as Yes or 1.",
    "direction": "For raw scores: >= if high scores point to the condition, <= if low scores do.",
}
RULES: dict[str, dict[str, Any]] = {
    "level": {"validate": "decimal", "criteria": "between", "minimum": 0.5, "maximum": 0.999},
    "method": {"validate": "list", "source": METHODS},
    "patient_method": {"validate": "list", "source": POSTERIOR_METHODS},
    "direction": {"validate": "list", "source": DIRECTIONS},
}
# An array formula, because Calc recalculates those on opening even where it trusts the other stored values.
ADD_IN_CHECK = (
    '{=IF(ISERROR(BETA_CI(1,2,,,"estimate")),'
    '"Not working, so results cannot be updated. '
    'In Excel, choose Repair formulas on the posttest tab. If that fails, run posttest doctor.","Working.")}'
)


def draw_start(
    book: Book, title: str, steps: Mapping[str, str], settings: Settings, fields: Sequence[str], edition: Edition
) -> None:
    """`steps` says what each sheet is for, and `fields` are the settings that those sheets use."""
    sheet = book.sheet(START_SHEET, title, landscape=True)
    sheet.hide_gridlines(2)
    for column, width in enumerate(WIDTHS):
        sheet.set_column(column, column, width)
    if edition.is_live:
        sheet.put(1, 0, "The posttest add-in", styles.TEXT)
        sheet.formula(1, 1, ADD_IN_CHECK, styles.TEXT, stored="not checked")
    else:
        sheet.put(1, 0, "Values only: nothing in this workbook changes when a cell is edited.", styles.TEXT)
    _heading(sheet, 3, "Sheets")
    for row, (name, step) in enumerate(steps.items(), 4):
        sheet.write_url(row, 0, f"internal:'{name}'!A1", book.style(styles.TEXT, {"underline": 1}), name)
        sheet.put(row, 1, step, styles.TEXT)
        sheet.set_row(row, 1.3 * styles.LINE_HEIGHT)
    top = 5 + len(steps)
    _heading(sheet, top, "Settings")
    for row, field in enumerate(fields, top + 1):
        _setting(sheet, row, settings, field, edition)
    sheet.print_area(0, 0, top + len(fields), len(WIDTHS) - 1)


def _heading(sheet: Sheet, row: int, text: str) -> None:
    for column in range(len(WIDTHS)):
        sheet.put(row, column, None if column else text, styles.HEADING)


def _setting(sheet: Sheet, row: int, settings: Settings, field: str, edition: Edition) -> None:
    setting, help_text = settings.cell(field), HELP.get(field, TOTAL)
    is_share = isinstance(setting.value, float) and 0 < setting.value < 1 and field != "condition"
    look = [styles.INPUT if edition.is_live else styles.TEXT, styles.CENTRE]
    shown = {"num_format": "0.0#####%"} if is_share else {}
    sheet.put(row, 0, LABELS[field], styles.TEXT)
    sheet.put(row, 1, setting.value, *look, shown, name=setting.name)
    sheet.put(row, 2, help_text, styles.HINT, styles.WRAP, styles.INDENT)
    sheet.set_row(row, styles.LINE_HEIGHT * (len(help_text) // WIDTHS[2] + 1.3))
    if edition.is_live:
        prompts = {"input_message": help_text, "error_message": help_text}
        sheet.data_validation(row, 1, row, 1, RULES.get(field, {"validate": "any"}) | prompts)


def intervals_caption(settings: Settings, method: str, default: str = POSTERIOR_METHODS[0]) -> Term:
    """Says which intervals a sheet shows; `method` is the setting that it follows."""
    level, name = settings.cell("level"), settings.cell(method)
    percent = If(is_empty(level), 100 * DEFAULT_LEVEL, times(100, level))
    return joined(percent, "% intervals; method: ", If(is_empty(name), default, name), ".")
