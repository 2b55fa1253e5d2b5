"""The numbers in a column as they are seen, before it is known what they stand for."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from posttest.reading import numbers
from posttest.reading.cells import Codes, Repeated, SeenCell, as_text
from posttest.reading.numbers import MISSING, Typed, split_sign, tidy
from posttest.reading.roles import ColumnKind
from posttest.reading.table import FileQuestion, InputTable, columns_named

Floats = NDArray[np.float64]

# The usual number, which has one reading and needs no more care: not 1.200, which could be 1200.
USUAL = re.compile(r"-?(?![1-9][0-9]{0,2}[.,][0-9]{3}$)[0-9]{1,30}([.,][0-9]+)?")


@dataclass(frozen=True)
class Digits:
    """Of each different cell in a column."""

    seen: Floats  # NaN if it is no number
    units: Floats  # what the cell itself says that it is out of; otherwise NaN
    signs: dict[int, str]  # <, <=, > or >=, for those that have one before the number
    words: dict[int, str]  # for those that are no number; "" if the value is missing
    codes: Codes


def read_digits(table: InputTable, index: int, beside: Sequence[int], kind: ColumnKind) -> Digits:
    """The columns `beside` it may show the decimal mark."""
    cells = table.calculated(index)
    once = kind in (ColumnKind.COUNT, ColumnKind.SCORE)  # a merged number stands in its first row only
    seen = np.fromiter(map(_usual, cells.distinct), np.float64, len(cells.distinct))
    units, signs, words, unclear = np.full(len(seen), np.nan), {}, {}, {}
    for place in np.flatnonzero(np.isnan(seen)).tolist():
        cell = cells.distinct[place]
        text = "" if once and isinstance(cell, Repeated) else tidy(as_text(cell))
        sign, rest = split_sign(text)
        if number := numbers.parse(rest):
            seen[place], units[place] = number.seen("."), number.unit or np.nan
            if sign:
                signs[place] = sign
            if number.is_ambiguous and isinstance(cell, str):
                unclear[place] = number
        else:
            words[place] = "" if text.casefold() in MISSING else text
    if unclear:
        mark = _decimal_mark(table, {index, *beside})
        if kind is ColumnKind.COUNT and mark and not table.choices.decimal:
            # A count of 1.182 is too odd to take on the word of another column.
            has_fractions = (np.delete(seen, list(unclear)) % 1 > 0).any()
            mark = mark if has_fractions or all(each.seen(mark) >= 1000 for each in unclear.values()) else None
        if mark is None:
            row = int(np.argmax(np.isin(cells.codes, list(unclear))))
            readings = " or ".join(map(as_text, unclear[cells.codes[row]].readings.values()))
            raise FileQuestion(
                f'Row {table.row_numbers[row]} has {cells[row]} in "{table.headings[index]}", which could be '
                f"{readings}. Say which decimal mark the file uses, with --decimal point or --decimal comma."
            )
        seen[list(unclear)] = [number.seen(mark) for number in unclear.values()]
    for place in np.flatnonzero(np.isin(seen, table.choices.missing)).tolist():
        if place not in signs:
            seen[place], words[place] = np.nan, ""
    return Digits(seen, units, signs, words, cells.codes)


def chosen_unit(table: InputTable, index: int) -> float | None:
    """The unit that the user gave for that column."""
    units = table.choices.units.items()
    return next((unit for name, unit in units if index in columns_named(name, table.headings)), None)


def _usual(cell: SeenCell) -> float:
    if type(cell) is str:
        return float(cell.replace(",", ".")) if USUAL.fullmatch(cell) else math.nan
    return cell if type(cell) in (float, int) else math.nan  # type: ignore[return-value]


def _decimal_mark(table: InputTable, indexes: Iterable[int]) -> str | None:
    if table.choices.decimal:
        return table.choices.decimal
    texts = [cell for index in indexes for cell in table.columns[index].distinct if isinstance(cell, str)]
    if table.separator == "," and "," not in "".join(texts):
        return "."
    typed: Iterable[Typed | None] = (numbers.parse(split_sign(tidy(text))[1]) for text in texts if not text.isdigit())
    marks = {mark for number in typed if number and len(number.readings) == 1 for mark in number.readings}
    if not marks and table.separator == ",":
        return "."
    return marks.pop() if len(marks) == 1 else None
