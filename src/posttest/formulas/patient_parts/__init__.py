"""The parts of a patient's Report, as rows of cells for a format 2 workbook.

A workbook lists the parts that it wants, each with the rows that it has room for, and gets them one below the other.
Saved workbooks depend on each part's name, columns and size. Its words may change, and parts may be added.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from posttest.formulas import Cell
from posttest.formulas.errors import LONGEST_TEXT, VALUE, Problem
from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.case import Reading, read_inputs, tidy
from posttest.formulas.patient_parts import boards, curves, forms, handout, nomogram, page, workings
from posttest.formulas.patient_parts.boards import Parts

TEXT_WIDTH, BOARD_WIDTH = 5, 3


class Topic(NamedTuple):
    parts: Callable[[Reading], Parts]
    width: int


# A part is named "topic.part".
TOPICS = {
    "form": Topic(forms.parts, TEXT_WIDTH),
    "report": Topic(page.parts, TEXT_WIDTH),
    "handout": Topic(handout.words, TEXT_WIDTH),
    "workings": Topic(workings.parts, TEXT_WIDTH),
    "groups": Topic(curves.of_groups, BOARD_WIDTH),
    "curves": Topic(curves.before_and_after, BOARD_WIDTH),
    "nomogram": Topic(nomogram.parts, BOARD_WIDTH),
    "rates": Topic(curves.by_base_rate, BOARD_WIDTH),
    "pictures": Topic(handout.pictures, BOARD_WIDTH),
}


def table(wanted: Sequence[Sequence[Any]], *inputs: Sequence[Sequence[Any]]) -> list[list[Cell]]:
    """`inputs` has the rows of each of the layout's areas; none for an area that is left out."""
    for area, rows in zip(layout.AREAS, inputs, strict=True):
        if rows and not area.fits(rows):
            raise Problem(VALUE, f"{area.name} has lost or gained cells. Start afresh with: posttest new")
    if any(len(row) != 2 or str(row[0]).partition(".")[0] not in TOPICS for row in wanted):
        raise Problem(VALUE, "parts is not a patient workbook's list of parts, or needs a newer posttest.")
    reading = read_inputs(*map(tidy, layout.AREAS, inputs))
    topics = {name: TOPICS[name] for name in (row[0].partition(".")[0] for row in wanted)}
    found = {f"{name}.{part}": rows for name, each in topics.items() for part, rows in each.parts(reading).items()}
    width = max(each.width for each in topics.values())
    return [row for name, height in wanted for row in _fitted(found.get(name, []), int(height), width)]


def _fitted(rows: Sequence[Sequence[Cell]], height: int, width: int) -> list[list[Cell]]:
    cells = [[cell[:LONGEST_TEXT] if isinstance(cell, str) else cell for cell in row] for row in rows[:height]]
    if width == BOARD_WIDTH:
        # A line stays at its last point, and one with no points is off the board.
        spare = [*(cells[-1][:2] if cells else boards.OFF_THE_BOARD), " "]
        return [[*row, " "][:width] for row in cells] + [spare] * (height - len(cells))
    return [row + [""] * (width - len(row)) for row in cells + [[]] * (height - len(cells))]
