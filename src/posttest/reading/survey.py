"""A grid seen by the sorts of its cells, which is what tells headings from the rows under them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Mask, SeenCell, as_text, printable
from posttest.reading.grid import SheetGrid
from posttest.reading.labels import WORDS, YesNo

Recogniser = Callable[[Sequence[str]], int]  # how many of these headings are names that we look for
Sorts = NDArray[np.int8]

# The sorts of cell. An answer, such as Yes or Met, can be a value or a heading.
EMPTY, NUMBER, ANSWER, WORD, OTHER = range(5)
SORTS = {word: ANSWER if answer in (YesNo.YES, YesNo.NO) else OTHER for word, answer in WORDS.items()} | {"": EMPTY}
LIKE_A_NUMBER = re.compile(r"[-+<>=\u2264\u2265\u2212\s]*[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*%?\s*")
LIKE_A_WORD = re.compile(r"[^\W\d_]|^\W*[%\u2030]")
ROWS_SAMPLED, ROWS_LOOKED_DOWN = 50, 10


def sort_of(cell: SeenCell) -> int:
    if not isinstance(cell, str):
        return NUMBER if isinstance(cell, float | int) else OTHER
    if LIKE_A_NUMBER.fullmatch(cell):
        return NUMBER
    sort = SORTS.get(cell.strip().lower())
    return sort if sort is not None else WORD if LIKE_A_WORD.search(cell) else OTHER


@dataclass(frozen=True)
class Survey:
    """Rows are counted among those in use."""

    grid: SheetGrid
    known: Recogniser

    @cached_property
    def sorts(self) -> Sorts:
        return np.fromiter(map(sort_of, self.grid.pool), np.int8, len(self.grid.pool))[self.grid.codes]

    @cached_property
    def follows_gap(self) -> Mask:
        return np.diff(self.grid.rows, prepend=-1) > 1

    @cached_property
    def widths(self) -> NDArray[np.intp]:
        """How many cells each row has."""
        return np.count_nonzero(self.sorts, axis=1)

    def texts(self, row: int) -> list[str]:
        return [printable(as_text(self.grid.pool[code])) for code in self.grid.codes[row].tolist()]

    def values_under(self, row: int, depth: int = ROWS_SAMPLED) -> Sorts:
        """For each column, NUMBER or ANSWER if the next rows mostly hold those; otherwise EMPTY."""
        sample = self.sorts[row + 1 : row + 1 + depth]
        numbers, answers, words = ((sample == sort).sum(axis=0) for sort in (NUMBER, ANSWER, WORD))
        sorts = np.where(numbers >= answers, NUMBER, ANSWER)
        return np.where(np.maximum(numbers, answers) >= np.maximum(words, 1), sorts, EMPTY).astype(np.int8)

    def fits(self, rows: slice, values: Sorts) -> NDArray[np.intp]:
        """For each row, how many of those columns of values hold such a value."""
        return ((self.sorts[rows] == values) & (values != EMPTY)).sum(axis=1)

    def likeness(self, row: int) -> tuple[int, int, int]:
        """How much a row looks like headings: by the names that we know, its words just above values, and its words."""
        sorts, texts, values = self.sorts[row], self.texts(row), self.values_under(row)
        follows_answer = (self.sorts[max(row - 1, 0) : row] == ANSWER).any(axis=0)
        heads_counts = (sorts == ANSWER) & (self._next_down(row, NUMBER, ANSWER) == NUMBER) & ~follows_answer
        next_down = self._next_down(row, NUMBER, ANSWER, WORD)
        # "Auditor:" labels the cell beside it.
        named = [at for at in np.flatnonzero((sorts == WORD) | heads_counts).tolist() if not texts[at].endswith(":")]
        names = list(dict.fromkeys(texts[at] for at in named))
        known = self.known(names) if len(names) > 1 else 0
        over_values = len({texts[at] for at in named if values[at] and next_down[at] == values[at]})
        # One alone may be a label, such as "Total", or a remark in place of a value.
        return known * (known > 1), over_values * (over_values > 1), len(names)

    def _next_down(self, row: int, *sorts: int) -> Sorts:
        """For each column, which of those sorts comes first under the row."""
        found = np.zeros_like(self.sorts[row])
        for below in self.sorts[row + 1 : row + 1 + ROWS_LOOKED_DOWN][::-1]:
            found = np.where((below[:, None] == sorts).any(axis=1), below, found)
        return found

    def likeliest(self, rows: range) -> int:
        return max(rows[:ROWS_SAMPLED], key=self.likeness)

    def best_likeness(self) -> tuple[int, ...]:
        return max(map(self.likeness, range(len(self.grid.rows))[:ROWS_SAMPLED]), default=())
