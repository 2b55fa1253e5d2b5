"""A module for each format of file. Each gives a sheet's cells as their owner sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from posttest.reading.grid import SheetGrid


@dataclass(frozen=True)
class StoredSheet:
    name: str
    is_hidden: bool
    load: Callable[[], SheetGrid]


def is_struck_out(filled_cells: Sequence[bool]) -> bool:
    """Whether a row is, given which of its cells are. Some people strike out only its name or ID."""
    return any(filled_cells[:1]) or 2 * sum(filled_cells) > len(filled_cells)
