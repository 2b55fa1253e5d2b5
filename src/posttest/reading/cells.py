"""A cell, and a column of cells that keeps each different one once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

# An empty cell is "". TRUE, an error value and a number whose format gives it a unit are the text that is seen.
SeenCell = str | float | date | time | timedelta
Row = Sequence[SeenCell]
Codes = NDArray[np.int32]
Mask = NDArray[np.bool_]

UNCALCULATED = "(not calculated)"  # a formula whose result was never stored


class Repeated(float):
    """A number in the lower rows of a merged cell. As a label it holds for each; counted, it would count twice."""


@dataclass(frozen=True, eq=False)
class SeenColumn(Sequence[SeenCell]):
    """Whatever is worked out from a cell is worked out for `distinct`, and reaches the rows through `codes`."""

    distinct: list[SeenCell]
    codes: Codes

    @classmethod
    def of(cls, cells: Iterable[SeenCell]) -> "SeenColumn":
        distinct = list(cells)
        return cls(distinct, np.arange(len(distinct), dtype=np.int32))

    @classmethod
    def picked(cls, pool: Sequence[SeenCell], codes: Codes) -> "SeenColumn":
        """Those cells of the pool, keeping none of its others."""
        is_used = np.bincount(codes) > 0
        places = np.cumsum(is_used, dtype=np.int32) - 1
        return cls(list(map(pool.__getitem__, np.flatnonzero(is_used).tolist())), places[codes])

    def where(self, keep: Mask) -> "SeenColumn":
        return SeenColumn.picked(self.distinct, self.codes[keep])

    @property
    def is_empty(self) -> Mask:
        return np.isin(self.codes, [place for place, cell in enumerate(self.distinct) if cell == ""])

    def each(self, read: Callable[[SeenCell], Any], dtype: DTypeLike) -> NDArray[Any]:
        """What `read` makes of each row's cell."""
        return np.fromiter(map(read, self.distinct), dtype, len(self.distinct))[self.codes]

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[SeenCell]:
        return iter(self[:])

    @overload
    def __getitem__(self, rows: int) -> SeenCell: ...
    @overload
    def __getitem__(self, rows: slice) -> list[SeenCell]: ...
    def __getitem__(self, rows: int | slice) -> SeenCell | list[SeenCell]:
        if isinstance(rows, slice):
            return list(map(self.distinct.__getitem__, self.codes[rows].tolist()))
        return self.distinct[self.codes[rows]]


def as_text(cell: SeenCell) -> str:
    """The cell as a person would type it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell)


def printable(text: str) -> str:
    """One line with single spaces, and nothing that would upset a formula or a terminal."""
    return " ".join((text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split())
