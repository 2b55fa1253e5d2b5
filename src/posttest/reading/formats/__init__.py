"""A module for each format of file. Each gives a sheet's cells as their owner sees them."""

from collections.abc import Callable
from dataclasses import dataclass

from posttest.reading.grid import Grid


@dataclass(frozen=True)
class Sheet:
    name: str
    is_hidden: bool
    load: Callable[[], Grid]
