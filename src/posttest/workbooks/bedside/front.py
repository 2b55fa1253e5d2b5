"""The sheet that a clinician uses: the choices, the answer, the steps, and what another test could change."""

from posttest import palette
from posttest.lookup import Lookup
from posttest.wording.patient import WIDER_NAME, interval_name
from posttest.workbooks import styles
from posttest.workbooks.bedside import course, gauge
from posttest.workbooks.bedside.layout import KIND, WIDTHS, answered, heading, hide_if_stale, lines_for
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

ESTIMATE: Style = {"bold": True, "font_size": 28, "font_color": palette.ACCENT, "valign": "vcenter"}
FROM_A_LIST = {"validate": "list", "error_message": "Choose from the list."}
A_NUMBER = {
    "validate": "decimal",
    "criteria": ">",
    "value": -1e15,
    "error_message": "Type only a number, with no unit.",
}
NOTHING = {"validate": "length", "criteria": "==", "value": 0, "error_message": "Choose from the list on the left."}
MOST_ROWS_ON_A_PAGE = 34  # With more, one page would need print below 9 points.
ZONES = {
    "stop": (palette.GOOD, palette.GOOD_TINT),
    "between": (palette.ACCENT, palette.ACCENT_TINT),
    "undecided": (palette.CAUTION, palette.CAUTION_TINT),
    "treat": (palette.ALERT, palette.ALERT_TINT),
}


def draw(sheet: Sheet, workings: Workings, lookup: Lookup) -> None:
    for column, width in enumerate(WIDTHS):
        sheet.set_column(column, column, width)
    sheet.set_column(KIND, KIND, None, None, {"hidden": True})
    sheet.put(
        1, 0, "For the next patient, select the boxed cells and press Delete. Close it without saving.", styles.HINT
    )
    row = 2
    if lookup.note:
        sheet.put(row, 1, lookup.note, styles.PROBLEM, styles.BOLD, styles.WRAP)
        sheet.put(row, 0, "Note", styles.PROBLEM, styles.BOLD)
        sheet.set_row(row, styles.LINE_HEIGHT * lines_for([lookup.note], WIDTHS[1]) + 4)
        row += 1
    top = _questions(sheet, row, workings, lookup)
    row = _answer(sheet, top, workings, lookup)
    last = course.draw(sheet, row, workings, lookup)
    hide_if_stale(sheet, workings, top + 1, last, KIND - 1)
    _colour(sheet, top + 1, last)
    sheet.print_area(0, 0, last, KIND - 1)
    if last <= MOST_ROWS_ON_A_PAGE:
        sheet.fit_to_pages(1, 1)
    else:
        sheet.set_h_pagebreaks([row])


def _questions(sheet: Sheet, row: int, workings: Workings, lookup: Lookup) -> int:
    groups, takes_values = lookup.pathway.groups, any(each.takes_value for each in workings.questions)
    heading(sheet, row, "Patient", "Choose from the list", "or type the value" * takes_values)
    sheet.set_selection(row + 1 + (len(groups) == 1), 1, row + 1 + (len(groups) == 1), 1)
    labels = ["Group", *(test.name for test in lookup.pathway.tests)]
    for number, (label, question) in enumerate(zip(labels, workings.questions, strict=True)):
        row += 1
        is_fixed = number == 0 and len(groups) == 1
        sheet.set_row(
            row,
            styles.LINE_HEIGHT * lines_for([label], WIDTHS[0]) + 6,
            None,
            {"hidden": is_fixed and not groups[0].name},
        )
        sheet.put(row, 0, label, styles.TEXT, styles.BOLD, styles.WRAP)
        if is_fixed:
            sheet.put(row, 1, groups[0].name, styles.TEXT, name="Pick_0")
        else:
            # As text, or picking "1-2" would enter a date.
            sheet.put(row, 1, None, styles.INPUT, styles.AS_TYPED, name=f"Pick_{number}")
            sheet.data_validation(row, 1, row, 1, FROM_A_LIST | {"source": f"={question.options}"})
        # Unlocked even where it takes nothing, so that the whole block can be cleared at once.
        look = styles.INPUT if question.takes_value else {"locked": False}
        sheet.put(row, 2, None, look, styles.PLAIN, styles.LEFT, name=f"Typed_{number}")
        sheet.data_validation(row, 2, row, 2, dict(A_NUMBER if question.takes_value else NOTHING))
    return row + 1


def _answer(sheet: Sheet, row: int, workings: Workings, lookup: Lookup) -> int:
    pathway = lookup.pathway
    heading(sheet, row, "Answer")
    row += 1
    sheet.set_row(row, 3 * styles.LINE_HEIGHT + 3)
    sheet.formula(row, 0, '=IF(Outcome=0,Problem,"Probability")', styles.TEXT, styles.BOLD, styles.WRAP, name="Status")
    sheet.conditional_format(
        row,
        0,
        row,
        0,
        {"type": "formula", "criteria": "=Outcome=0", "format": sheet.book.style({"font_color": palette.ALERT})},
    )
    sheet.formula(row, 1, answered(workings.text("estimate")), ESTIMATE, name="Answer_estimate")

    def line(label: str, column: str, *style: Style) -> None:
        """A row as tall as its longest text, if any outcome has one."""
        nonlocal row
        if any(lookup.texts[column]):
            row += 1
            lines = max(lines_for(lookup.texts[column], WIDTHS[1]), lines_for([label], WIDTHS[0]))
            sheet.set_row(row, styles.LINE_HEIGHT * lines + 3)
            sheet.formula(row, 0, f'=IF(B{row + 1}="","","{label}")', styles.TEXT, styles.WRAP, styles.TOP)
            sheet.formula(
                row,
                1,
                answered(workings.text(column)),
                styles.TEXT,
                *style,
                styles.WRAP,
                styles.TOP,
                name=f"Answer_{column}",
            )

    line(interval_name(pathway.credibility, pathway.sides.value), "limits", styles.BOLD)
    line(WIDER_NAME, "wider", styles.BOLD)
    line("Verdict", "headline", styles.BOLD)
    if any(lookup.texts["zone"]):
        sheet.formula(row, KIND, answered(workings.text("zone")))
    line("How sure", "sureness")
    row += 1
    gauge.draw(sheet, row, workings, lookup, width=sum(7 * width + 5 for width in WIDTHS) - 4)
    line("Take care", "cautions", styles.PROBLEM)
    line("For the notes", "sentence")
    return row + 1


def _colour(sheet: Sheet, first: int, last: int) -> None:
    def where(kind: str, columns: tuple[int, int], look: Style, also: str = "TRUE") -> None:
        rule = {"type": "formula", "criteria": f'=AND($D{first + 1}="{kind}",{also})', "format": sheet.book.style(look)}
        sheet.conditional_format(first, columns[0], last, columns[1], rule)

    where("heading", (0, 2), {"bold": True, "font_color": palette.ACCENT, "bg_color": palette.ACCENT_TINT})
    where("test", (0, 2), styles.BOLD)
    for zone, (colour, tint) in ZONES.items():
        where(zone, (2, 2), {"font_color": colour}, f'$C{first + 1}<>""')
        where(zone, (0, 1), {"font_color": colour, "bg_color": tint}, f'$C{first + 1}=""')
