"""The parts of a patient's Report, as rows of cells for a format 2 workbook.

A workbook lists the parts that it wants, each with the rows that it has room for, and gets them one below the other.
Saved workbooks depend on each part's name, columns and size. Its words may change, and parts may be added.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from posttest.formulas import Cell, Grid
from posttest.formulas.errors import LONGEST_TEXT, VALUE, Problem
from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.case import Reading, read_inputs, tidy
from posttest.formulas.patient_parts import boards, curves, forms, handout, nomogram, page, workings
from posttest.formulas.patient_parts.boards import Parts

# A part is named "topic.part".
WORDS: dict[str, Callable[[Reading], Parts]] = {
    "form": forms.parts,
    "report": page.parts,
    "handout": handout.parts,
    "workings": workings.parts,
}
BOARDS: dict[str, Callable[[Reading], Parts]] = {
    "group": curves.of_group,
    "curves": curves.before_and_after,
    "nomogram": nomogram.parts,
    "rates": curves.by_base_rate,
}
TOPICS = WORDS | BOARDS
MOST_ROWS, MOST_COLUMNS = 1000, 5


def table(wanted: Sequence[Sequence[Any]], columns: Any, *inputs: Sequence[Sequence[Any]]) -> Grid:
    """`inputs` has the rows of each of the layout's areas: none for one left out, and perhaps just one group."""
    if columns not in range(1, MOST_COLUMNS + 1) or not all(map(_is_known, wanted)):
        raise Problem(VALUE, "parts and columns are not those of a patient workbook, or need a newer posttest.")
    groups, *others = inputs
    if len(groups) == layout.GROUP_HEIGHT:
        groups = [*groups, *[[None]] * (layout.GROUP_AREA.height - len(groups))]
    for area, rows in zip(layout.AREAS, (groups, *others), strict=True):
        if rows and not area.fits(rows):
            raise Problem(VALUE, f"{area.name} has lost or gained cells. Start afresh with: posttest new")
    reading = read_inputs(*map(tidy, layout.AREAS, (groups, *others)))
    grid: Grid = []
    for name, height in wanted:
        topic, _, part = name.partition(".")
        grid += _fitted(_parts(topic, reading).get(part, []), int(height), int(columns), topic in BOARDS)
    return grid


def _is_known(row: Sequence[Any]) -> bool:
    return len(row) == 2 and str(row[0]).partition(".")[0] in TOPICS and row[1] in range(1, MOST_ROWS + 1)


@lru_cache(maxsize=2 * len(TOPICS))
def _parts(topic: str, reading: Reading) -> Parts:
    return TOPICS[topic](reading)


def _fitted(rows: Sequence[Sequence[Cell]], height: int, width: int, is_board: bool) -> Grid:
    blank: list[Cell] = [""] * width
    cells = [
        ([cell[:LONGEST_TEXT] if isinstance(cell, str) else cell for cell in row] + blank)[:width] if row else blank
        for row in rows[:height]
    ]
    # A line stays at its last point, and one with no points is off the board. A label with no text would be named.
    spare = [*(cells[-1][:2] if cells else boards.OFF_THE_BOARD), " ", *blank][:width] if is_board else blank
    return cells + [spare] * (height - len(cells))
