"""The cells in use on one sheet, whatever the file's format. Empty rows and columns take no room."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Codes, Mask, Repeated, Row, SeenCell

Indexes = NDArray[np.int32]
Rectangle = tuple[range, range]  # rows from 1, and columns from 0

# Few enough that the garbage collector never has many lists to visit.
ROWS_AT_A_TIME = 500
# A cell is looked for among this many recent ones. Past that they are IDs or scores, which seldom come again.
MOST_REMEMBERED = 100_000


@dataclass(frozen=True)
class SheetGrid:
    pool: list[SeenCell]  # the first is the empty cell
    codes: Codes  # places in the pool, for each row and column in use
    rows: Indexes  # their numbers, from 1
    columns: Indexes  # their places, from 0
    line_lengths: Indexes | None = None  # of a CSV file: how many cells each line has, empty ones included
    separator: str | None = None
    hidden_rows: frozenset[int] = frozenset()  # or struck out
    hidden_columns: frozenset[int] = frozenset()
    merges: list[Rectangle] = field(default_factory=list)

    def only(self, rows: Mask | slice, columns: slice = slice(None)) -> "SheetGrid":
        """Those rows and columns, less any that are then empty."""
        codes = self.codes[rows][:, columns]
        has_row, has_column = codes.any(axis=1), codes.any(axis=0)
        numbers, places = self.rows[rows][has_row], self.columns[columns][has_column]
        return replace(self, codes=codes[has_row][:, has_column], rows=numbers, columns=places)

    def line_length(self, row: int) -> float:
        return np.inf if self.line_lengths is None else self.line_lengths[self.rows[row] - 1]

    def within(self, area: Rectangle) -> tuple[slice, slice]:
        rows, columns = area
        top, bottom = np.searchsorted(self.rows, (rows.start, rows.stop))
        left, right = np.searchsorted(self.columns, (columns.start, columns.stop))
        return slice(top, bottom), slice(left, right)

    def fill_merges(self) -> list[int]:
        """Let a cell that is merged down several rows hold for each. Returns the rows that were filled in."""
        filled: list[int] = []
        for area in self.merges:
            cells = self.codes[self.within((area[0], area[1][:1]))]
            if len(cells) > 1 and cells.size and cells[0, 0]:
                top = self.pool[cells[0, 0]]
                self.pool.append(Repeated(top) if isinstance(top, float) else top)
                cells[1:] = len(self.pool) - 1
                filled += self.rows[self.within(area)[0]][1:].tolist()
        return filled


class Gatherer:
    """Makes a grid from cells as a file gives them: in whole rows, or one by one."""

    def __init__(self) -> None:
        self._pool: list[SeenCell] = [""]
        self._recent: dict[SeenCell, int] = defaultdict(count(1).__next__, {"": 0})
        self._waiting: list[tuple[int, int, SeenCell]] = []
        self._batches: list[tuple[Indexes, Indexes, Codes]] = []

    def add_rows(self, rows: Iterable[Row], first: int = 1, left: int = 0) -> Indexes:
        """Returns the length of each."""
        rows, all_lengths = iter(rows), [np.zeros(0, np.int32)]
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            lengths = np.fromiter(map(len, batch), np.int32, len(batch))
            numbers = np.repeat(np.arange(first, first + len(batch)), lengths)
            places = np.arange(len(numbers)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
            self._add(numbers, places + left, chain.from_iterable(batch))
            all_lengths.append(lengths)
            first += len(batch)
        return np.concatenate(all_lengths)

    def add_cells(self, cells: Iterable[tuple[int, int, SeenCell]]) -> None:
        """Each comes after its row, from 1, and its column, from 0."""
        for cell in cells:
            self._waiting.append(cell)
            if len(self._waiting) == ROWS_AT_A_TIME:
                self._add_waiting()

    def grid(self) -> SheetGrid:
        self._add_waiting()
        self._forget()
        is_filled = np.array([type(cell) is not str or bool(cell.strip()) for cell in self._pool])
        batches = self._batches = [
            (r[keep], c[keep], codes[keep]) for r, c, codes in self._batches if (keep := is_filled[codes]).any()
        ]
        used_rows, row_places = _renumbered([rows for rows, _, _ in batches])
        used_columns, column_places = _renumbered([columns for _, columns, _ in batches])
        matrix = np.zeros((len(used_rows), len(used_columns)), np.int32, order="F")
        for rows, columns, codes in batches:
            matrix[row_places[rows], column_places[columns]] = codes
        return SheetGrid(self._pool, matrix, used_rows, used_columns)

    def _add(self, rows: NDArray[np.integer], columns: NDArray[np.integer], cells: Iterable[SeenCell]) -> None:
        codes = np.fromiter(map(self._recent.__getitem__, cells), np.int32, len(rows))
        keep = codes > 0
        self._batches.append((rows[keep].astype(np.int32), columns[keep].astype(np.int32), codes[keep]))
        if len(self._recent) > MOST_REMEMBERED:
            self._forget()

    def _add_waiting(self) -> None:
        if self._waiting:
            rows, columns, cells = zip(*self._waiting, strict=True)
            self._add(np.array(rows), np.array(columns), cells)
            self._waiting.clear()

    def _forget(self) -> None:
        self._pool += islice(self._recent, 1, None)
        self._recent = defaultdict(count(len(self._pool)).__next__, {"": 0})


def _renumbered(batches: list[Indexes]) -> tuple[Indexes, Indexes]:
    """The different numbers in order, and for each number, its place among them."""
    is_used = np.zeros(max((numbers.max() for numbers in batches), default=0) + 1, dtype=bool)
    for numbers in batches:
        is_used[numbers] = True
    return np.flatnonzero(is_used).astype(np.int32), np.cumsum(is_used, dtype=np.int32) - 1
