"""A module for each format of file. Each gives a sheet's cells as their owner sees them."""

from collections.abc import Callable
from dataclasses import dataclass

from posttest.reading.grid import SheetGrid


@dataclass(frozen=True)
class StoredSheet:
    name: str
    is_hidden: bool
    load: Callable[[], SheetGrid]
