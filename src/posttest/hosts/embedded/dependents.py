"""Which formulas of a workbook depend on which."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from posttest.hosts.embedded.references import Area


def with_dependents(first: Iterable[int], areas: Sequence[Area], references: Sequence[Sequence[str]]) -> dict[int, int]:
    """The formulas `first` and all that read them, however indirectly, each with the one of `first` that it reads.

    A formula is its place in `areas`, which are the cells that each fills, and in `references`, which each reads.
    """
    origins = {formula: formula for formula in first}
    if not origins:
        return origins
    # Those who read one cell, by sheet, column and row; and those who read more, by sheet and column and then rows.
    of_cell: dict[tuple[str, int, int], list[int]] = defaultdict(list)
    of_rows: dict[tuple[str, int], dict[tuple[int, int], list[int]]] = defaultdict(lambda: defaultdict(list))
    for formula, own in enumerate(areas):
        for read in filter(None, (Area.of(reference, own.sheet) for reference in references[formula])):
            for column in range(read.left, read.right + 1):
                if read.height == 1:
                    of_cell[read.sheet.lower(), column, read.top].append(formula)
                else:
                    of_rows[read.sheet.lower(), column][read.top, read.bottom].append(formula)
    waiting = list(origins)
    for formula in waiting:
        sheet, top, left, bottom, right = areas[formula]
        for place in ((sheet.lower(), column) for column in range(left, right + 1)):
            spans = [span for span in of_rows[place] if span[0] <= bottom and top <= span[1]]
            readers = [reader for span in spans for reader in of_rows[place].pop(span)]
            readers += [reader for row in range(top, bottom + 1) for reader in of_cell.pop((*place, row), ())]
            for reader in readers:
                if reader not in origins:
                    origins[reader] = origins[formula]
                    waiting.append(reader)
    return origins
