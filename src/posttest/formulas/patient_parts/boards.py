"""Points for a scatter chart that is used as a drawing board: a row is x, y and, for a label, its text."""

from collections.abc import Iterable, Sequence

from posttest import wording
from posttest.formulas import Cell
from posttest.patient.report import Point

Parts = dict[str, Sequence[Sequence[Cell]]]
Label = tuple[float, float, str]

OFF_THE_BOARD = -9.0
TICKS = [tick / 5 for tick in range(6)]


def to_and_fro(rungs: Iterable[tuple[Point, Point]]) -> list[Point]:
    """One thick stroke that fills an area: Calc cannot put an area in a scatter chart."""
    return [point for at, rung in enumerate(rungs) for point in (rung[::-1] if at % 2 else rung)]


def comb(teeth: Iterable[tuple[Point, Point]]) -> list[Point]:
    """Parallel lines in one stroke, which comes back along each and runs from start to start."""
    return [point for start, end in teeth for point in (start, end, start)]


def tick_texts(start: float, end: float) -> list[str]:
    return [wording.count(round(100 * (start + (end - start) * tick), 9)) + "%" for tick in TICKS]
