"""Targets that are given by name, in place of a column."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posttest.analyses.audit.labels import spelling
from posttest.core.targets import Target
from posttest.formulas.catalog.targets import SIGNS, read_target
from posttest.formulas.errors import Problem
from posttest.reading import Cell, Source, TableError, as_text, listed, numbers

# The sheet of our workbook that counts its collection sheet. Each standard's name there has its target beside it.
COUNTS_SHEET, COUNTS_TITLE = "Counts", "Counts of the collection sheet"
# The name may itself hold a sign, as in "Seen <4h>=95%".
NAME_AND_TARGET = re.compile(rf"(.*?)\s*(?:=|((?:{'|'.join(SIGNS)})))\s*([\d.,]+\s*%?)|()()\s*([\d.,]+\s*%?)")


class Given(NamedTuple):
    name: str  # empty if the target holds for every standard
    target: Target

    @classmethod
    def typed(cls, text: str) -> "Given":
        """From "VTE>=95%", "<5%", "VTE=95%" or "95%"."""
        if parts := NAME_AND_TARGET.fullmatch(text.strip()):
            name, sign, figure, *_, alone = parts.groups("")
            if target := target_in(sign + figure + alone):
                return cls(name.rstrip("=: "), target)
        raise TableError(f'"{text}" is not a target. Give one such as "VTE>=95%" or "<5%", in quotes, with its % sign.')


def target_in(cell: Cell) -> Target | None:
    """None if the cell is empty, or holds something else."""
    try:
        return read_target(cell if isinstance(cell, float) else numbers.tidy(as_text(cell)))
    except Problem:
        return None


def by_spelling(given: Sequence[Given], names: Iterable[str]) -> dict[str, Target]:
    """The targets by their names' `spelling`, once it is sure that each is for something that there is."""
    known = {spelling(name): name for name in names} | {"": ""}
    targets: dict[str, Target] = {}
    for name, target in given:
        if spelling(name) not in known:
            raise TableError(f'--target names "{name}", which is not one of: {listed(known.values())}.')
        if targets.setdefault(spelling(name), target) != target:
            raise TableError(f"--target gives {name or 'every standard'} two targets. Keep one.")
    return targets


def saved_targets(source: Source) -> dict[str, Target]:
    """Those typed into one of our own workbooks, by their standards' `spelling`."""
    cells = source.labelled_cells(COUNTS_SHEET)
    if not any(as_text(name).startswith(COUNTS_TITLE) for name in cells):
        return {}
    typed = {as_text(name): cell for name, cell in cells.items() if cell not in ("", "Target")}
    if "" in typed:
        raise TableError(
            f'A target on the sheet "{COUNTS_SHEET}" has no standard beside it. Open the workbook, check and save it.'
        )
    if bad := [name for name, cell in typed.items() if not target_in(cell)]:
        raise TableError(f'On the sheet "{COUNTS_SHEET}", type the target of {listed(bad)} like >=90% or <5%.')
    return {spelling(name): target for name, cell in typed.items() if (target := target_in(cell))}
