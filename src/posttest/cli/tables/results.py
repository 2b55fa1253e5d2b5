"""An analysis as lines of CSV, or as a table to read."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, TextIO

import numpy as np

from posttest.analyses.analysis import Analysis, ResultBlock, ResultStep, SheetPart
from posttest.analyses.expressions import SheetColumn
from posttest.analyses.validation.studies import WITH_INTERVAL
from posttest.cli.printing import are_plain_fields, as_csv_field, print_table, readable
from posttest.reading import ColumnKind, Role, Values, as_text, printable
from posttest.reading.units import unit_in
from posttest.wording import numbers

# By `SheetColumn.shows`: how to write one number, and an estimate with its limits.
ONE: dict[str, Callable[[float], str]] = {
    "share": lambda share: numbers.percent(share, observed=True),
    "probability": lambda share: numbers.percent(share, observed=True),
    "ratio": numbers.ratio,
}
THREE: dict[str, Callable[..., numbers.Figures]] = {
    "probability": lambda *interval: numbers.percents(*interval, places=1, observed=True),
    "ratio": numbers.ratios,
}
_field = lru_cache(maxsize=10_000, typed=True)(as_csv_field)


def write_csv(analysis: Analysis, blocks: Iterable[ResultBlock], file: TextIO) -> None:
    """Commas, decimal points and full precision, whatever the input had."""
    added = [column for step in analysis.added(idle=False, up_to=SheetPart.DETAILS) for column in step.columns]
    # Under "Prevalence per 1,000", or beside ">=90%", a bare 0.0005 would mislead whoever reads it next.
    with_units = {
        column: role
        for role, column in analysis.roles.items()
        if role.kind in (ColumnKind.SHARE, ColumnKind.UNCERTAIN)
        and (unit_in(column.heading) or any(str(cell).endswith("%") for cell in set(analysis.inputs[column].tolist())))
    }
    file.write(",".join(as_csv_field(analysis.heading(column)) for column in (*analysis.own, *added)) + "\n")
    for span, values in blocks:
        fields: list[Iterable[str]] = []
        for column in (*analysis.own, *added):
            if column in with_units:
                fields.append([_field(_shown(cell, with_units[column])) for cell in values[column].tolist()])
            elif column in values:
                fields.append(_fields(values[column], is_input=column in analysis.cells))
            else:
                fields.append(_text_fields([as_text(cell) for cell in analysis.cells[column][span]]))
        file.write("\n".join(map(",".join, zip(*fields, strict=True))) + "\n")


def _fields(values: Values, *, is_input: bool) -> Iterable[str]:
    cells = values.tolist()
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _text_fields(cells)
    return map(repr, cells) if kinds == {float} and not is_input else map(_field, cells)


def _text_fields(texts: list[str]) -> Iterable[str]:
    return texts if are_plain_fields(texts) else map(_field, texts)


def _shown(cell: Any, role: Role | None) -> str:
    return f"{Decimal(as_text(100 * cell)):f}%" if role and role.takes_as_share(cell) else printable(as_text(cell))


def _worded(columns: Sequence[SheetColumn], values: dict[SheetColumn, Values]) -> Iterable[Sequence[str]]:
    """A step's columns. An estimate and its limits are worded together, so that they can be told apart."""
    kinds = {column.shows for column in columns}
    together = THREE.get(kinds.pop()) if len(columns) == 3 and len(kinds) == 1 else None

    def word(row: tuple[Any, ...]) -> Sequence[str]:
        is_number = [isinstance(value, float) and not math.isnan(value) for value in row]
        if together and all(is_number):
            return together(*row)
        return [
            ONE.get(column.shows, readable)(value) if is_it else readable(value)
            for column, value, is_it in zip(columns, row, is_number, strict=True)
        ]

    return zip(*map(word, zip(*(values[column].tolist() for column in columns), strict=True)), strict=True)


def _all_worded(steps: Sequence[ResultStep], values: dict[SheetColumn, Values]) -> list[Sequence[str]]:
    """A share that stands just before an equal estimate is not to be rounded apart from it."""
    columns = [column for step in steps for column in step.columns]
    texts = [column for step in steps for column in _worded(step.columns, values)]
    for at, (column, following) in enumerate(pairwise(columns)):
        if column.shows in ("share", "probability") and following.shows == "probability":
            texts[at] = np.where(values[column] == values[following], texts[at + 1], texts[at]).tolist()
    return texts


def print_results(analysis: Analysis, blocks: Iterable[ResultBlock]) -> None:
    steps = analysis.added(idle=False, up_to=SheetPart.REMARKS)
    roles = {column: role for role, column in analysis.roles.items()}
    rows: list[tuple[str, ...]] = []
    for span, values in blocks:
        own = [values[column] if column in values else analysis.cells[column][span] for column in analysis.own]
        texts: list[Sequence[str]] = [
            [_shown(cell, roles.get(column)) for cell in cells] for column, cells in zip(analysis.own, own, strict=True)
        ]
        texts += _all_worded(steps, values)
        rows += zip(*texts, strict=True)
    headings = [column.heading for column in analysis.own]
    taken = {heading.casefold() for heading in headings}
    for heading in (analysis.heading(column) for step in steps for column in step.columns):
        short = heading.removesuffix(WITH_INTERVAL)
        headings.append(heading if short.casefold() in taken else short)
    columns = zip(headings, *rows, strict=True)
    print_table(zip(*(column for column in columns if any(column[1:])), strict=True))
