"""Arguments as rectangles of cells, and how several line up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.formulas.errors import NUM, VALUE, CellError, Problem

SHEET_ROWS = 1_048_576
RANGE_TYPES = (list, tuple, np.ndarray)


class Block(NamedTuple):
    """One argument's cells, row by row. They are parsed only as they are used, which keeps memory flat."""

    height: int
    width: int
    cells: Sequence[Any]
    parse: Callable[[Any], Any]

    @classmethod
    def of(cls, given: Any, name: str, parse: Callable[[Any], Any]) -> "Block":
        """From a single value, a list of rows, or a flat sequence, which is a column."""
        if isinstance(given, np.ndarray):
            if given.size > SHEET_ROWS:
                raise _too_many(given.size)
            given = given.tolist()
        if not isinstance(given, RANGE_TYPES):
            return cls(1, 1, [given], parse)
        if not len(given) or (isinstance(given[0], RANGE_TYPES) and not len(given[0])):
            raise Problem(VALUE, f"{name} has no cells.")
        if not isinstance(given[0], RANGE_TYPES):
            return cls(len(given), 1, list(given), parse)
        width = len(given[0])
        if len(given) * width > SHEET_ROWS:
            raise _too_many(len(given) * width)
        if not all(map(isinstance, given, repeat(RANGE_TYPES))) or set(map(len, given)) != {width}:
            raise Problem(VALUE, f"{name} is not a rectangle of cells.")
        return cls(len(given), width, list(chain.from_iterable(given)), parse)

    @classmethod
    def of_array(cls, given: NDArray[Any], parse: Callable[[Any], Any]) -> "Block":
        """A whole column from Python, kept as it is for what can read it at one go. NaN is an empty cell."""
        return cls(len(given), 1, given, lambda cell: parse(cell.item() if cell == cell else None))  # type: ignore[arg-type]

    @classmethod
    def parsed(cls, values: Sequence[Any], *, across: bool = False) -> "Block":
        height, width = (1, len(values)) if across else (len(values), 1)
        return cls(height, width, values, lambda value: value)

    @property
    def is_single(self) -> bool:
        return self.height == self.width == 1

    def first(self) -> Any:
        return self.parse(self.cells[0])

    def values(self) -> list[Any]:
        return list(map(self.parse, self.cells))

    def sound_values(self, item: str) -> list[Any]:
        """Raises the first error, saying which `item`, such as "Patient", it belongs to."""
        values = self.values()
        if CellError in map(type, values):
            position, error = next((at, value) for at, value in enumerate(values, 1) if type(value) is CellError)
            raise Problem(error, f"{item} {position}: {error.reason}")
        return values

    def spread(self, height: int, width: int) -> Iterable[Any]:
        """The parsed values, repeated to fill that shape."""
        if self.is_single:
            return repeat(self.first(), height * width)
        values = map(self.parse, self.cells)
        if self.height < height:
            return chain.from_iterable(repeat(list(values), height))
        if self.width < width:
            return chain.from_iterable(repeat(value, width) for value in values)
        return values


def cut_whole_columns(blocks: dict[str, Block]) -> None:
    """End whole columns, such as A:A, together at the last row that any of them uses."""
    whole = {name: block for name, block in blocks.items() if block.height == SHEET_ROWS}
    used = max((_used_rows(block.cells) for block in whole.values()), default=SHEET_ROWS)
    if used < SHEET_ROWS:
        blocks.update({name: block._replace(height=used, cells=block.cells[:used]) for name, block in whole.items()})


def _used_rows(cells: Sequence[Any]) -> int:
    filled = (row for row in range(len(cells), 0, -1) if not _is_empty(cells[row - 1]))
    return next(filled, 1)


def _is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell)


def common_shape(blocks: dict[str, Block]) -> tuple[int, int]:
    """The shape that the blocks fill together."""
    height = _common_size({name: block.height for name, block in blocks.items()}, "rows")
    width = _common_size({name: block.width for name, block in blocks.items()}, "columns")
    if height * width > SHEET_ROWS:
        raise _too_many(height * width)
    return height, width


def side_by_side(item: str, **blocks: Block) -> None:
    """Check that whole arguments have a cell each for every `item`: here a single value is not repeated."""
    for block in blocks.values():
        # Such as a formula that failed in place of its range.
        if block.is_single and type(only := block.first()) is CellError and only.inherited:
            raise Problem(only, only.reason)
    common_shape(blocks)
    if len({(block.height, block.width) for block in blocks.values()}) > 1:
        *others, last = blocks
        raise Problem(
            VALUE, f"{', '.join(others)} and {last} need a cell each for every {item}: make the ranges the same shape."
        )


def _common_size(sizes: dict[str, int], unit: str) -> int:
    ranges = [(name, size) for name, size in sizes.items() if size != 1]
    if not ranges:
        return 1
    first, expected = ranges[0]
    for name, size in ranges:
        if size != expected:
            raise Problem(VALUE, f"{first} has {expected} {unit} but {name} has {size}: make the ranges the same size.")
    return expected


def rows_of(blocks: dict[str, Block], height: int, width: int) -> Iterator[tuple[Any, ...]]:
    return zip(*(block.spread(height, width) for block in blocks.values()), strict=True)


def _too_many(size: int) -> Problem:
    return Problem(NUM, f"That asks for {size:,} results, and one call gives at most {SHEET_ROWS:,}: split the range.")
