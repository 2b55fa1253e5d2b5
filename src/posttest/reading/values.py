"""Turn the columns that have a role into what the formulas take."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Mask, SeenCell, as_text
from posttest.reading.digits import Digits, Floats, chosen_unit, read_digits
from posttest.reading.labels import YesNo, code_of, read_answers
from posttest.reading.numbers import MISSING, tidy
from posttest.reading.roles import NUMERIC, ColumnKind, Found, Role, TableKind
from posttest.reading.scores import score_digits
from posttest.reading.shares import unit_of_shares
from posttest.reading.table import FileQuestion, InputTable
from posttest.reading.units import NAMED, of_one, unit_in

# An array of floats where every cell is a number; otherwise of objects: floats, text, and "" for an empty cell.
Values = NDArray[Any]


def read_values(found: Found) -> dict[Role, Values]:
    """The values of each column that has a role, other than a label."""
    table, values = found.table, dict[Role, Values]()
    numeric = [index for role, index in found.indexes.items() if role.kind in NUMERIC]
    for role, index in found.indexes.items():
        match role.kind:
            case ColumnKind.COUNT:
                values[role] = _counts(table, index, numeric)
            case ColumnKind.SHARE | ColumnKind.UNCERTAIN:
                total = found.indexes.get(role.total) if role.total else None
                values[role] = _shares(table, index, numeric, role, total)
            case ColumnKind.SCORE:
                digits = score_digits(table, index, numeric)
                signed = {at: sign + as_text(digits.seen[at]) for at, sign in digits.signs.items()}
                values[role] = _for_rows(digits, digits.seen, signed)
            case ColumnKind.RESULT:
                values[role] = _results(table, index)
            case ColumnKind.STATUS:
                codes = table.calculated(index).each(status_code, object)
                values[role] = _narrowed(np.where(np.isin(codes, table.choices.missing), "", codes))
            case ColumnKind.NAME:
                values[role] = table.calculated(index).each(_word, object)
    return values


def read_column(table: InputTable, index: int, kind: ColumnKind) -> Values:
    """The values of a column that has no role."""
    role = Role("", table.headings[index], kind)
    return read_values(Found(table, TableKind("", (role,), ()), {role: index}))[role]


def status_code(cell: SeenCell) -> float | str:
    """A word, or its number if it is one. A lone minus is not "missing" here."""
    code = code_of(cell)
    return _word(code) if isinstance(code, str) and code != "-" else code


def _word(cell: SeenCell) -> str:
    text = tidy(as_text(cell))
    return "" if text.casefold() in MISSING else text


def _results(table: InputTable, index: int) -> Values:
    answers, results = read_answers(table, index), table.columns[index].each(status_code, object)
    results[answers == YesNo.YES], results[answers == YesNo.NO] = "positive", "negative"
    return _narrowed(results)


def _counts(table: InputTable, index: int, beside: Sequence[int]) -> Values:
    """A rate stays text, which no formula takes for a count: as a number, 100% would pass for 1."""
    digits = read_digits(table, index, beside, ColumnKind.COUNT)
    heading = table.headings[index]
    unit = chosen_unit(table, index) or unit_in(heading)
    if not unit and (size := next((each for each in map(unit_in, table.captions) if each and each < 1), None)):
        spelt = "in thousands" if size == NAMED["thousands"] else "in millions"
        raise FileQuestion(
            f'The file speaks of numbers {spelt} outside the heading "{heading}". If that column is, add '
            f'--unit "{heading}={spelt}". If it holds plain counts, add --unit "{heading}=count".'
        )
    values, units = _scaled(digits, unit or 1.0)
    return _for_rows(digits, values, _spelt(digits, values, units > 1, units > 1))


def _shares(table: InputTable, index: int, beside: Sequence[int], role: Role, total: int | None) -> Values:
    digits, may_hold_counts = read_digits(table, index, beside, role.kind), role.kind is ColumnKind.UNCERTAIN
    is_share = np.ones(len(table), bool)
    if total is not None:  # a number above 1 is then a count, be its total there or not
        is_share = (table.columns[total].each(_word, object) == "") & ~((digits.seen > 1) & np.isnan(digits.units))[
            digits.codes
        ]
    values, units = _scaled(digits, unit_of_shares(table, index, digits, is_share, may_hold_counts=may_hold_counts))
    could_pass_for_count = may_hold_counts & (units > 1) & ((values <= 0) | (values >= 1))
    shares = _for_rows(digits, values, _spelt(digits, values, could_pass_for_count, ~np.isnan(values)))
    # A totals row may add up every column, and 180% is no target.
    if not may_hold_counts and (is_summed := table.is_total & (values[digits.codes] > 1)).any():
        return np.where(is_summed, "", shares.astype(object))
    return shares


def _scaled(digits: Digits, unit: float) -> tuple[Floats, Floats]:
    """The values, and the unit of each: its own, or else that of the column."""
    units, values = np.where(np.isnan(digits.units), unit, digits.units), digits.seen.copy()
    units[np.isnan(values)] = 1
    is_scaled = units != 1
    values[is_scaled] = list(map(of_one, values[is_scaled].tolist(), units[is_scaled].tolist()))
    return values, units


def _spelt(digits: Digits, values: Floats, stays_text: Mask, is_share: Mask) -> dict[int, str]:
    """One spelling for the numbers that stay text, as all do that have a sign before them: ">=90%"."""
    return {
        at: digits.signs.get(at, "") + (f"{as_text(values[at] * 100)}%" if is_share[at] else as_text(values[at]))
        for at in (*digits.signs, *np.flatnonzero(stays_text).tolist())
    }


def _for_rows(digits: Digits, values: Floats, texts: Mapping[int, str]) -> Values:
    if texts := {**digits.words, **texts}:
        values = values.astype(object)
        values[list(texts)] = list(texts.values())
    return values[digits.codes]


def _narrowed(values: Values) -> Values:
    return values.astype(float) if set(map(type, values)) <= {float} else values
