"""The sheets behind the first: the patient's picture, and the evidence."""

import textwrap

from posttest import palette, wording
from posttest.lookup import Lookup
from posttest.patient import credits_of, evidence_of
from posttest.workbooks import styles
from posttest.workbooks.bedside.layout import answered, hide_if_stale, lines_for
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

ICON_ROWS = 20
ICONS: Style = {"font_name": "Courier New", "font_size": 14, "font_color": palette.ACCENT, "shrink": True}
LARGE: Style = {"font_size": 13}
SECTION: Style = {"font_color": palette.ACCENT, "bg_color": palette.ACCENT_TINT, "valign": "vcenter"}
EVIDENCE_WIDTHS = (32, 28, 36)


def draw_handout(sheet: Sheet, workings: Workings) -> None:
    sheet.set_column(0, 0, 92)
    sheet.set_row(1, 40)
    waiting = "Choose the group and the results on the Bedside sheet."
    sheet.formula(1, 0, f'=IF(Outcome=0,"{waiting}",{workings.text("caption")})', styles.TEXT, styles.WRAP, LARGE)
    sheet.formula(
        2,
        0,
        answered(f'"● "&{workings.text("filled")}&"      ○ "&{workings.text("empty")}'),
        styles.TEXT,
        styles.BOLD,
        LARGE,
    )
    sheet.set_row(2, 28)
    workings.let("Icons_filled", f"IF(Outcome=0,0,{workings.find('icons_filled')})")
    workings.let("Icons", f"IF(Outcome=0,0,{workings.find('icons')})")
    workings.let("Icons_across", "IF(Icons=100,20,50)")
    workings.let("Icons_gap", 'IF(Icons=100," ","")')
    for line in range(ICON_ROWS):
        filled = f"MAX(0,MIN(Icons_across,Icons_filled-{line}*Icons_across))"
        icons = f'REPT("●"&Icons_gap,{filled})&REPT("○"&Icons_gap,Icons_across-{filled})'
        sheet.formula(4 + line, 0, f'=IF({line}*Icons_across<Icons,{icons},"")', ICONS)
    sheet.define("Icon_array", 4, 0, ICON_ROWS)
    hide_if_stale(sheet, workings, 1, 3 + ICON_ROWS, 0)
    sheet.print_area(0, 0, 3 + ICON_ROWS, 0)


def draw_evidence(sheet: Sheet, lookup: Lookup) -> None:
    pathway = lookup.pathway
    row = 1

    def line(*cells: str, looks: tuple[Style, ...] = (styles.TEXT, styles.RULED)) -> None:
        nonlocal row
        for column, cell in enumerate(cells):
            sheet.put(row, column, cell, *looks, styles.WRAP)
        lines = max(lines_for([cell], width) for cell, width in zip(cells, EVIDENCE_WIDTHS, strict=True))
        sheet.set_row(row, styles.LINE_HEIGHT * lines + 3)
        row += 1

    for column, width in enumerate(EVIDENCE_WIDTHS):
        sheet.set_column(column, column, width)
    level = wording.stated_percent(pathway.credibility)
    line("Measure", f"Estimate ({level} interval)", "As entered", looks=(styles.HEADER,))
    for item in evidence_of(pathway):
        line(item.title, item.about, f"Source: {item.source}" if item.source else "", looks=(SECTION,))
        for figure in item.figures:
            estimate, lower, upper = figure.texts
            line(figure.label, estimate if lower == upper else f"{estimate} ({lower} to {upper})", figure.entered)
    for paragraph in (f"Published {lookup.day.isoformat()}.", *credits_of(pathway, nomogram=False)):
        for text in textwrap.wrap(paragraph, sum(EVIDENCE_WIDTHS) + 10):
            row += 1
            sheet.put(row, 0, text, styles.HINT)
    sheet.print_area(0, 0, row, len(EVIDENCE_WIDTHS) - 1)
