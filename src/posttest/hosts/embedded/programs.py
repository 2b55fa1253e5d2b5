"""A run of operators, calculated in one call from the engine, and once for each different row of its ranges.

A program is its steps in postfix order: "0 1 =:2" compares the first operand with the second.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import Any

from posttest.hosts.embedded.guards import WRONG_KIND, doubt
from posttest.hosts.embedded.operations import ON_EACH, OVER_RANGES, Operation

Calculation = Callable[[Sequence[Any]], Any]


def run_program(program: str, *operands: Any) -> Any:
    """A single value, row or column is repeated to fit the others, as in a spreadsheet."""
    calculate = _compiled(program)
    grids = [each for each in operands if type(each) is list]
    if not grids:
        return calculate(operands)
    heights, widths = {len(grid) for grid in grids} - {1}, {len(grid[0]) for grid in grids} - {1}
    if len(heights) > 1 or len(widths) > 1:
        doubt("ranges of different sizes")
        return WRONG_KIND
    height, width = max(heights, default=1), max(widths, default=1)
    spread = [_spread(each, height, width) if type(each) is list else repeat(each) for each in operands]
    varying = [cells for cells in spread if type(cells) is list]
    # By its repr, TRUE differs from 1, and an error can be a key.
    keys = zip(*(map(repr, cells) for cells in varying), strict=True)
    known: dict[tuple[str, ...], Any] = {}
    results = [
        known[key] if key in known else known.setdefault(key, calculate(cells))
        for key, cells in zip(keys, zip(*spread, strict=False), strict=True)
    ]
    return [results[start : start + width] for start in range(0, len(results), width)]


def _spread(grid: list[list[Any]], height: int, width: int) -> list[Any]:
    rows = grid if len(grid[0]) == width else [row * width for row in grid]
    return list(chain.from_iterable(rows)) * (height // len(grid))


@lru_cache(maxsize=4096)
def _compiled(program: str) -> Calculation:
    stack: list[Calculation] = []
    for step in program.split():
        name, _, number = step.rpartition(":")
        if name:
            stack[-int(number) :] = [_applied(ON_EACH.get(name) or OVER_RANGES[name], stack[-int(number) :])]
        else:
            stack.append(itemgetter(int(number)))
    return stack[0]


def _applied(operation: Operation, parts: list[Calculation]) -> Calculation:
    return lambda operands: operation(*[part(operands) for part in parts])
