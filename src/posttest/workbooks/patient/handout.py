"""The sheet for the patient: plain words, an icon array and a tree."""

from posttest.formulas.patient_parts import handout
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.patient import pictures
from posttest.workbooks.patient.form import name_the_patient, restyle
from posttest.workbooks.patient.workings import Workings
from posttest.workbooks.styles import Style

# Each of the tree's four leaves has two columns, so that a border can run down its middle.
COLUMNS = 8
LINE_PIXELS, ICON_PIXELS = 23, 280
LARGE = styles.TEXT | {"font_size": handout.POINTS}


def draw(sheet: Sheet, workings: Workings) -> None:
    sheet.set_column_pixels(0, COLUMNS - 1, 85)
    sheet.formula(0, 0, workings.part("handout.title").shown(otherwise="No answer: see the Report"), styles.TITLE)
    sheet.set_row(0, styles.TITLE_HEIGHT)
    name_the_patient(sheet, workings)

    def lines(row: int, name: str, height: int, *look: Style) -> int:
        workings.part(f"handout.{name}", height).show(sheet, row, 0, LARGE, *look)
        for each in range(row, row + height):
            sheet.set_row_pixels(each, LINE_PIXELS)
        return row + height

    row = lines(lines(3, "lines", handout.LINES), "caption", 2, styles.BOLD)
    pictures.icon_array(workings).place(sheet, row, 0, (handout.ROOM, ICON_PIXELS))
    sheet.set_row_pixels(row, ICON_PIXELS + 6)
    row = lines(lines(row + 1, "keys", 2) + 1, "closing", handout.CLOSING_LINES)
    row = draw_tree(sheet, workings, lines(row, "tree sentence", 2, styles.BOLD))
    sheet.print_area(0, 0, row - 1, COLUMNS - 1)
    sheet.fit_to_pages(1, 1)


def draw_tree(sheet: Sheet, workings: Workings, top: int) -> int:
    """In cells, since a chart would break its labels where it liked. The patient's own branch is on the left."""
    tree, root = workings.part("handout.tree", 3, 4), f'$A${top + 1}<>""'
    for depth in range(tree.height):
        row, width = top + 3 * depth, COLUMNS >> depth
        sheet.set_row_pixels(row, 28)
        for at, left in enumerate(range(0, COLUMNS, width)):
            is_own = depth > 0 and left < COLUMNS // 2
            look = LARGE | {"align": "center_across"} | (styles.BOLD if is_own else {})
            sheet.formula(row, left, tree.shown(depth, at), look)
            for column in range(left + 1, left + width):
                sheet.put(row, column, None, look)
            if is_own:
                restyle(sheet, (row, left, row, left + width - 1), root, {"bg_color": styles.ACCENT_TINT})
            if width > 2:
                middle, reach = left + width // 2, width // 4
                restyle(sheet, (row + 1, middle) * 2, root, {"left": 1})
                restyle(sheet, (row + 2, middle - reach) * 2, root, {"left": 1, "top": 1})
                restyle(sheet, (row + 2, middle + reach - 1) * 2, root, {"right": 1, "top": 1})
                if reach > 1:
                    restyle(sheet, (row + 2, middle - 1, row + 2, middle), root, {"top": 1})
                sheet.set_row_pixels(row + 1, 14)
                sheet.set_row_pixels(row + 2, 14)
    return row + 1
