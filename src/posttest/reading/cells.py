"""Turn the cells of the columns that we use into what the formulas take."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posttest.reading import numbers
from posttest.reading.columns import Found, Kind, Layout, Role
from posttest.reading.numbers import MISSING, Typed, tidy
from posttest.reading.table import Cell, Table, TableError, as_text

# An array of floats where every cell is a number; otherwise of objects: floats, text, and "" for an empty cell.
Values = NDArray[Any]

NUMERIC = {Kind.COUNT, Kind.SHARE, Kind.UNCERTAIN, Kind.SCORE}
RESULTS = {
    word: result
    for result, words in {
        "positive": "positive,pos,+,+ve,yes,y,true,detected,reactive",
        "negative": "negative,neg,-,-ve,no,n,false,not detected,non-reactive,nonreactive",
    }.items()
    for word in words.split(",")
}
COULD_BE_THOUSANDS = re.compile(r"\.\d{3}\b")


def read_column(table: Table, index: int, kind: Kind) -> Values:
    """The values of a column that has no role."""
    role = Role("", table.headings[index], kind)
    return read_values(Found(table, Layout("", (role,), ()), {role: index}))[role]


def read_values(found: Found) -> dict[Role, Values]:
    """The values of each column that has a role."""
    columns = {role: found.table.columns[index] for role, index in found.indexes.items()}
    values: dict[Role, Values] = {}
    typed: dict[Role, dict[str, Typed]] = {}
    marks = set()
    for role, cells in columns.items():
        if role.kind is Kind.RESULT:
            values[role] = _results(cells)
        elif role.kind in (Kind.NAME, Kind.STATUS):
            values[role] = _words(cells, role.kind)
        elif role.kind in NUMERIC:
            if (quick := _plain_numbers(found, role, cells)) is not None:
                values[role] = quick
                marks |= {"."} if found.table.separator and (quick % 1).any() else set()
            else:
                texts = (cell for cell in set(cells) if isinstance(cell, str))
                typed[role] = {text: number for text in texts if (number := numbers.parse(tidy(text)))}
                marks |= numbers.decimal_marks(typed[role].values())
    if not marks and found.table.separator == ",":
        marks = {"."}
    mark = found.table.choices.decimal or (marks.pop() if len(marks) == 1 else None)
    return values | {role: _numbers(found, role, typed[role], mark) for role in typed}


def _plain_numbers(found: Found, role: Role, cells: Sequence[Cell]) -> Values | None:
    """The usual column, all numbers that can be read only one way, converted in one step."""
    if _is_in_percent(found, role):
        return None
    if found.table.separator is None:
        if not set(map(type, cells)) <= {float, int}:
            return None
    elif COULD_BE_THOUSANDS.search(" ".join(cells)):  # type: ignore[arg-type]
        return None
    try:
        values = np.fromiter(map(float, cells), np.float64, len(cells))  # type: ignore[arg-type]
    except ValueError:
        return None
    could_be_percent = _holds_only_shares(found, role) and (values > 1).any()
    return values if np.isfinite(values).all() and not could_be_percent else None


def _holds_only_shares(found: Found, role: Role) -> bool:
    return role.kind is Kind.SHARE or (role.total is not None and role.total not in found.indexes)


def _is_in_percent(found: Found, role: Role) -> bool:
    return role.kind in (Kind.SHARE, Kind.UNCERTAIN) and "%" in found.heading(role)


def _numbers(found: Found, role: Role, typed: dict[str, Typed], mark: str | None) -> Values:
    cells, heading = found.table.columns[found.indexes[role]], found.heading(role)
    if mark is None and (unclear := {text for text, number in typed.items() if number.is_ambiguous}):
        row, text = next((row, cell) for row, cell in enumerate(cells) if cell in unclear)
        readings = " or ".join(map(as_text, typed[str(text)].readings.values()))
        raise TableError(
            f'Row {found.table.row_numbers[row]} has {text} in "{heading}", which could be {readings}. '
            "Say which decimal mark the file uses, with --decimal point or --decimal comma."
        )
    in_percent = _is_in_percent(found, role)
    if in_percent or _holds_only_shares(found, role):
        bare = [number.value(mark) for number in typed.values() if not number.is_percent]
        _require_clear_scale(heading, bare + [cell for cell in cells if isinstance(cell, int | float)], in_percent)

    def read(cell: Cell) -> float | str:
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            value, is_percent = float(cell), False
        elif isinstance(cell, str) and cell in typed:
            value, is_percent = typed[cell].value(mark), typed[cell].is_percent
        else:
            return _word(cell)
        if in_percent and not is_percent:
            value, is_percent = numbers.of_one(value), True
        # As a number, 100% would pass for a count of 1.
        could_pass_for_count = role.kind is Kind.COUNT or (role.kind is Kind.UNCERTAIN and not 0 < value < 1)
        return f"{as_text(value * 100)}%" if is_percent and could_pass_for_count else value

    return _each(read, cells)


def _require_clear_scale(heading: str, bare: Sequence[float], in_percent: bool) -> None:
    """Stop where the heading and the numbers typed with no % sign disagree on whether they are percentages."""
    highest, small = max(bare, default=0), max((number for number in bare if number <= 1), default=0)
    if small <= 0 or in_percent == (highest > 1):
        return
    if in_percent:
        cause, fix = "says percent, but has no number above 1", "take it out of the heading"
    else:
        cause, fix = f"has {as_text(highest)}, which looks like a percentage", "add (%) to the heading"
    raise TableError(
        f'The column "{heading}" {cause}, so {as_text(small)} could be {as_text(small)}% or {as_text(small * 100)}%. '
        f"Type a % sign in each cell, or {fix}."
    )


def _word(cell: Cell) -> str:
    text = tidy(as_text(cell))
    return "" if text.casefold() in MISSING else text


def status_code(cell: Cell) -> float | str:
    """A word, or its number if it is one, so that 1 and 1.0 are the same code. A lone minus is not "missing" here."""
    text = tidy(as_text(cell))
    number = numbers.parse(text)
    return number.value(None) if number else text if text == "-" else _word(text)


def _words(cells: Sequence[Cell], kind: Kind) -> Values:
    return _each(status_code if kind is Kind.STATUS else _word, cells)


def _results(cells: Sequence[Cell]) -> Values:
    codes = _each(status_code, cells)
    # Beside a 2, nothing says whether 1 is the positive result.
    is_binary = all(isinstance(code, str) or code in (0, 1) for code in set(codes))

    def result(code: float | str) -> float | str:
        if isinstance(code, str):
            return RESULTS.get(code.casefold(), code)
        return ("positive" if code else "negative") if is_binary else code

    return _each(result, codes)


def _each(read: Callable[[Any], float | str], cells: Iterable[Any]) -> Values:
    """Read each different cell once."""
    results = list(map(lru_cache(maxsize=100_000, typed=True)(read), cells))
    return np.array(results, dtype=float if set(map(type, results)) <= {float} else object)
