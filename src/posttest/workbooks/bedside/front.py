"""The sheet that a clinician uses: the choices, the answer, the steps, and what another test could change."""

from collections.abc import Iterator

from posttest import palette
from posttest.lookup import Lookup
from posttest.wording.patient import WIDER_NAME, interval_name
from posttest.workbooks import styles
from posttest.workbooks.bedside import gauge
from posttest.workbooks.bedside.sheets import answered, hide_if_stale, lines_for
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

WIDTHS = (31, 46, 19)
KIND = 3  # A hidden column, for conditional formats.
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
    last = _course(sheet, row, workings, lookup)
    hide_if_stale(sheet, workings, top + 1, last, KIND - 1)
    _colour(sheet, top + 1, last)
    sheet.print_area(0, 0, last, KIND - 1)
    if last <= MOST_ROWS_ON_A_PAGE:
        sheet.fit_to_pages(1, 1)
    else:
        sheet.set_h_pagebreaks([row])


def _heading(sheet: Sheet, row: int, *texts: str) -> None:
    sheet.set_row(row, 24)
    for column in range(KIND):
        sheet.put(row, column, texts[column] if column < len(texts) else None, styles.HEADING)


def _questions(sheet: Sheet, row: int, workings: Workings, lookup: Lookup) -> int:
    groups, takes_values = lookup.pathway.groups, any(each.takes_value for each in workings.questions)
    _heading(sheet, row, "Patient", "Choose from the list", "or type the value" * takes_values)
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
    _heading(sheet, row, "Answer")
    row += 1
    sheet.set_row(row, 40)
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


def _course(sheet: Sheet, row: int, workings: Workings, lookup: Lookup) -> int:
    """Of all the rows that could be shown, those that apply, with no gaps."""
    count, first = "0", 0
    for applies, label, figures, verdict, kind in _possible_rows(workings, lookup):
        cells = (f'=IF(AND(Outcome>0,{applies}),{cell},"")' for cell in (label, figures, verdict, kind))
        last = workings.line(*cells, f"={count}+IF(AND(Outcome>0,{applies}),1,0)")
        count, first = f"E{last + 1}", first or last
    workings.sheet.define("Course", first, 0, last - first + 1, 4)
    workings.sheet.define("Course_count", first, 4, last - first + 1)
    tests = lookup.pathway.tests
    labels = [f"{test.name}: {level.name}" for test in tests for level in test.levels]
    lines = lines_for([*labels, *(f"Before testing: {group.name}" for group in lookup.pathway.groups)], WIDTHS[0])
    _heading(sheet, row, "Step by step", "Probability (interval)", "Verdict" * any(lookup.texts["zone"]))
    for position in range(1, 3 + sum(len(test.levels) + 1 for test in tests)):
        row += 1
        sheet.set_row(row, styles.LINE_HEIGHT * lines + 1)
        for column in range(KIND + 1):
            found = f"INDEX(Course,MATCH({position},Course_count,0),{column + 1})"
            formula = f'=IF(MAX(Course_count)<{position},"",{found})'
            sheet.formula(row, column, formula, styles.TEXT, styles.WRAP)
    return row


def _possible_rows(workings: Workings, lookup: Lookup) -> Iterator[tuple[str, str, str, str, str]]:
    """Formulas for whether a row applies, and for its label, figures, verdict and kind."""

    def outcome(number: str) -> tuple[str, str, str]:
        estimate, limits = workings.text("estimate", number), workings.text("widest", number)
        figures = f'{estimate}&IF({limits}="",""," ("&{limits}&")")'
        return figures, workings.text("short", number), workings.text("zone", number)

    group, *tests = workings.questions
    named = f'&": "&INDEX({group.options},{group.choice}+1)' if lookup.pathway.groups[0].name else ""
    yield "TRUE", f'"Before testing"{named}', *outcome(f"1+{workings.terms[0]}")
    for done, test in enumerate(tests, 2):
        label = f'{test.label}&": "&INDEX({test.options},{test.choice}+1)'
        yield f"{test.choice}>0", label, *outcome("+".join(["1", *workings.terms[:done]]))
    any_left = f"MIN({','.join(test.choice for test in tests)})=0"
    yield any_left, '"What another test could change"', '""', '""', '"heading"'
    for position, (test, stride) in enumerate(zip(tests, lookup.strides, strict=True)):
        yield f"{test.choice}=0", test.label, workings.text(f"prospect{position}"), '""', '"test"'
        for level in range(1, len(lookup.pathway.tests[position].levels) + 1):
            yield f"{test.choice}=0", f'"   "&INDEX({test.options},{level + 1})', *outcome(f"Outcome+{level * stride}")


def _colour(sheet: Sheet, first: int, last: int) -> None:
    def where(kind: str, columns: tuple[int, int], look: Style, also: str = "TRUE") -> None:
        rule = {"type": "formula", "criteria": f'=AND($D{first + 1}="{kind}",{also})', "format": sheet.book.style(look)}
        sheet.conditional_format(first, columns[0], last, columns[1], rule)

    where("heading", (0, 2), {"bold": True, "font_color": palette.ACCENT, "bg_color": palette.ACCENT_TINT})
    where("test", (0, 2), styles.BOLD)
    for zone, (colour, tint) in ZONES.items():
        where(zone, (2, 2), {"font_color": colour}, f'$C{first + 1}<>""')
        where(zone, (0, 1), {"font_color": colour, "bg_color": tint}, f'$C{first + 1}=""')
