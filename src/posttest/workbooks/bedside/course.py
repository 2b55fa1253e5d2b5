"""The rows for each step towards the answer, and for what another test could change."""

from collections.abc import Iterator

from posttest.lookup import Lookup
from posttest.workbooks import styles
from posttest.workbooks.bedside.layout import KIND, WIDTHS, heading, lines_for
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet


def draw(sheet: Sheet, row: int, workings: Workings, lookup: Lookup) -> int:
    """Of all the rows that could be shown, those that apply, with no gaps. Gives the last row."""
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
    heading(sheet, row, "Step by step", "Probability (interval)", "Verdict" * any(lookup.texts["zone"]))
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
