"""Where targets come from: a column, an option, a row among the patients, or our own workbook."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from posttest.analyses.audit.labels import STANDARD, headed, spelling
from posttest.core.targets import Target
from posttest.formulas.catalog.targets import SIGNS, read_target
from posttest.formulas.errors import Problem
from posttest.reading import (
    UNCALCULATED,
    ColumnKind,
    Finder,
    InputTable,
    Role,
    SeenCell,
    TableError,
    TableKind,
    UserFile,
    as_text,
    listed,
    numbers,
    read_labels,
    rows_named,
)

TARGET = Role("target", "Target", ColumnKind.SHARE, "goal,benchmark,target rate", "Optional: such as >=90% or <5%.")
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


def target_in(cell: SeenCell) -> Target | None:
    """None if the cell is empty, or holds something else."""
    try:
        return read_target(cell if isinstance(cell, float) else numbers.tidy(as_text(cell)))
    except Problem:
        return None


def in_full(given: Sequence[Given], names: Sequence[str]) -> list[Given]:
    """With "VTE" taken for "VTE assessed", if no other name holds that word."""

    def full(short: str) -> str:
        pattern = re.compile(rf"(?<!\w){re.escape(short)}(?!\w)", re.IGNORECASE)
        meant = list(filter(pattern.search, names))
        return meant[0] if short and len(meant) == 1 and spelling(short) not in map(spelling, names) else short

    return [Given(full(name), target) for name, target in given]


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


def targets_among_answers(table: InputTable) -> tuple[InputTable, dict[str, Target]]:
    """Of a row for each patient: a column that has one target, or a row "Target" at either end, which is taken out."""
    targets: dict[str, Target] = {}
    for index in headed(table, TARGET):
        found = {target_in(name) for name in read_labels(table, index).names if name}
        if len(found) == 1 and (target := found.pop()):
            targets[""] = target
        elif any(found):
            table.note(f'"{table.headings[index]}" was not used, as it has several targets. Give them with --target.')
    rows = np.arange(len(table))
    for row in (*rows[:3], *rows[3:][-6:]):
        label, *cells = (as_text(column[row]) for column in table.columns)
        if TARGET.rank(label, label) is not None:
            typed = {name: cell for name, cell in zip(table.headings[1:], cells, strict=True) if cell}
            where = rows_named([table.row_numbers[row]])
            if bad := [name for name, cell in typed.items() if not target_in(cell)]:
                raise TableError(f"In {where}, type the target of {listed(bad)} like >=90% or <5%.")
            targets |= {spelling(name): target for name, cell in typed.items() if (target := target_in(cell))}
            table.note(f"Taken as the targets, and not as a patient: {where}.")
            return table.where(rows != row), targets
    return table, targets


def has_collection_sheet(source: UserFile) -> bool:
    """Whether it is one of our own workbooks, with a collection sheet and its counts."""
    return any(as_text(name).startswith(COUNTS_TITLE) for name in source.labelled_cells(COUNTS_SHEET))


def saved_targets(source: UserFile) -> dict[str, Target]:
    """Those typed into one of our own workbooks, by their standards' `spelling`."""
    sheet = source.other_sheet(COUNTS_SHEET)
    if not (sheet and has_collection_sheet(source)):
        return {}
    found = sheet.find(Finder([TableKind("targets", (STANDARD, TARGET), (((STANDARD, TARGET),),))]))
    names, cells = (found.table.columns[found.indexes[role]] for role in (STANDARD, TARGET))
    typed = {as_text(name): cell for name, cell in zip(names, cells, strict=True) if cell != ""}
    if "" in typed or UNCALCULATED in typed:
        raise TableError(
            f'A target on the sheet "{COUNTS_SHEET}" has no standard beside it. Open the workbook, check and save it.'
        )
    if bad := [name for name, cell in typed.items() if not target_in(cell)]:
        raise TableError(f'On the sheet "{COUNTS_SHEET}", type the target of {listed(bad)} like >=90% or <5%.')
    return {spelling(name): target for name, cell in typed.items() if (target := target_in(cell))}
