"""The parts of a patient's Report, as rows of cells for a format 2 workbook.

A workbook lists the parts that it wants, each with the rows and columns that it has room for. It gets them as one
column, since every cell that crosses to a spreadsheet costs time: a part's first column, its second, the next part's.
Saved workbooks depend on each part's name, columns and size. Its words may change, and parts may be added.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest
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
LARGEST = 500


def table(wanted: Sequence[Sequence[Any]], *inputs: Sequence[Sequence[Any]]) -> Grid:
    """`inputs` has the rows of each of the layout's areas: none for one left out, and perhaps just one group."""
    if not all(map(_is_known, wanted)):
        raise Problem(VALUE, "parts is not a patient workbook's list of parts, or needs a newer posttest.")
    groups, *others = inputs
    if len(groups) == layout.GROUP_HEIGHT:
        groups = [*groups, *[[None]] * (layout.GROUP_AREA.height - len(groups))]
    for area, rows in zip(layout.AREAS, (groups, *others), strict=True):
        if rows and not area.fits(rows):
            raise Problem(VALUE, f"{area.name} has lost or gained cells. Start afresh with: posttest new")
    reading = read_inputs(*map(tidy, layout.AREAS, (groups, *others)))
    cells: list[Cell] = []
    for name, height, width in wanted:
        topic, _, part = name.partition(".")
        cells += _cells(_parts(topic, reading).get(part, []), int(height), int(width), topic in BOARDS)
    return [[cell[:LONGEST_TEXT] if isinstance(cell, str) else cell] for cell in cells]


def _is_known(row: Sequence[Any]) -> bool:
    sizes_fit = len(row) == 3 and all(isinstance(size, int | float) and 1 <= size <= LARGEST for size in row[1:])
    return sizes_fit and str(row[0]).partition(".")[0] in TOPICS


@lru_cache(maxsize=2 * len(TOPICS))
def _parts(topic: str, reading: Reading) -> Parts:
    return TOPICS[topic](reading)


def _cells(rows: Sequence[Sequence[Cell]], height: int, width: int, is_board: bool) -> list[Cell]:
    """Column after column, each cut or padded to that height."""
    columns = list(zip_longest(*rows[:height], fillvalue=""))
    cells: list[Cell] = []
    for at in range(width):
        column = columns[at] if at < len(columns) else ()
        spare: Cell = ""
        if is_board:
            # A line stays at its last point, and one with no points is off the board. A label is never left empty.
            spare = " " if at == 2 else column[-1] if column else boards.OFF_THE_BOARD
        cells += [*column, *[spare] * (height - len(column))]
    return cells
