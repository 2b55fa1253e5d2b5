"""A column as scores, in the units that the user sees."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Mask, SeenColumn, as_text
from posttest.reading.digits import Digits, Floats, chosen_unit, read_digits
from posttest.reading.labels import YesNo, key_in
from posttest.reading.numbers import tidy
from posttest.reading.roles import ColumnKind
from posttest.reading.table import FileQuestion, InputTable, rows_named
from posttest.reading.units import of_one

INFINITE = {"inf", "infinity", "infinite", "\u221e"}
# What statistics programs and their users put for "not measured".
MISSING_CODES = [-1, -7, -8, -9, 99.9, 999.9, -99.9, -999.9, 97, 98, 997, 998, 9997, 9998]
MISSING_CODES += [sign * int(digit * length) for sign in (1, -1) for digit in "789" for length in range(2, 10)]
# Among more different scores than this, none of them negative, a negative code is out of place however near it lies.
FEW_SCORES = 5
NUMBER_THEN_TEXT = re.compile(r"([-+<>=\u2264\u2265 ]*[\d.,]*\d) ?((?:[^\W\d_]|[*\u00b0\u2020\u2191\u2193]).*)")
# How a laboratory marks a result as high or low. To leave those out would bias every figure.
FLAGS = {"H", "L", "HH", "LL", "*", "**", "\u2020", "\u2191", "\u2193"}


class Measurements(NamedTuple):
    values: Floats  # NaN where there is none; may be infinite
    sides: NDArray[np.int8]  # -1 for "<5" and 1 for ">100", whose values are 5 and 100; otherwise 0
    is_unreadable: Mask  # text that is neither a number nor a word for "missing"


def read_scores(table: InputTable, index: int) -> Measurements:
    digits = score_digits(table, index)
    values, sides, is_unreadable = digits.seen, np.zeros(len(digits.seen), np.int8), np.zeros(len(digits.seen), bool)
    for place, sign in digits.signs.items():
        sides[place] = -1 if sign.startswith("<") else 1
    for place, word in digits.words.items():
        if word.casefold().lstrip("+-") in INFINITE:
            values[place] = -np.inf if word.startswith("-") else np.inf
        else:
            is_unreadable[place] = bool(word)
    return Measurements(values[digits.codes], sides[digits.codes], is_unreadable[digits.codes])


def score_digits(table: InputTable, index: int, beside: Sequence[int] = ()) -> Digits:
    """On one scale, and with no code for "missing" among them."""
    digits = read_digits(table, index, beside, ColumnKind.SCORE)
    if bare := _without_units_or_flags(table.headings[index], digits):
        columns, cells = list(table.columns), table.columns[index]
        columns[index] = SeenColumn([bare.get(at, cell) for at, cell in enumerate(cells.distinct)], cells.codes)
        digits = read_digits(replace(table, columns=columns), index, beside, ColumnKind.SCORE)
        rows = rows_named(table.row_numbers[np.isin(cells.codes, list(bare))])
        table.note(f'In "{table.headings[index]}", the unit or mark after the number was passed over: {rows}.')
    _put_on_one_scale(table, index, digits)
    if not table.choices.has_no_other_codes:
        _ask_about_codes(table, index, digits)
    return digits


def _without_units_or_flags(heading: str, digits: Digits) -> dict[int, str]:
    """ "7" for "7 H"; and for "7 mg/L", if the heading or else every score has that unit."""
    split = {at: found for at, word in digits.words.items() if (found := NUMBER_THEN_TEXT.fullmatch(word))}
    units = {found[2].casefold() for found in split.values() if found[2] not in FLAGS}
    if len(units) > 1 or not np.isnan(digits.seen).all():
        units &= set(re.split(r"[\s,()\[\]]+", tidy(heading).casefold()))
    return {at: found[1] for at, found in split.items() if found[2] in FLAGS or found[2].casefold() in units}


def _put_on_one_scale(table: InputTable, index: int, digits: Digits) -> None:
    """A bare 0.06 among cells such as 5.2% is most often a percentage that has lost its format."""
    has_unit, heading = ~np.isnan(digits.units), table.headings[index]
    if not has_unit.any():
        return
    unit, is_bare = digits.units[has_unit][0], ~has_unit & ~np.isnan(digits.seen)
    for place in np.flatnonzero(has_unit & (digits.units != unit)):
        digits.seen[place] = of_one(digits.seen[place] * unit, digits.units[place])
    small = digits.seen[is_bare & (digits.seen != 0) & (abs(digits.seen) <= 1)]
    if chosen := chosen_unit(table, index):
        digits.seen[is_bare] = [of_one(number * unit, chosen) for number in digits.seen[is_bare]]
    elif len(small):
        raise FileQuestion(
            f'The column "{heading}" has a unit in some cells and none in others, so {as_text(small[0])} could be '
            f'{as_text(small[0])}% or {as_text(small[0] * 100)}%. Add --unit "{heading}=%" or --unit "{heading}=share".'
        )


def _ask_about_codes(table: InputTable, index: int, digits: Digits) -> None:
    is_score = ~np.isnan(digits.seen)
    key = key_in(" ".join([table.headings[index], *table.captions]))
    stated = [float(code) for code, answer in key.items() if answer > YesNo.YES]
    is_code = np.isin(digits.seen, [*MISSING_CODES, *stated])
    is_code[list(digits.signs)] = False
    others = digits.seen[is_score & ~is_code]
    if not len(others) or not is_code.any():
        return
    low, high = others.min(), others.max()

    def is_far(code: float) -> bool:
        if code in stated or (code < 0 <= low and len(set(others[:1000])) > FEW_SCORES):
            return True
        reach = max(high - low, abs(high), abs(low))
        # Among skewed scores, such as a laboratory's, 777 may well be three times the next.
        return max(code - high, low - code) > reach * (1 if "9" in str(code) or code < 0 else 4)

    if codes := sorted(filter(is_far, set(digits.seen[is_code].tolist()))):
        rows = rows_named(table.row_numbers[np.isin(digits.seen, codes)[digits.codes]])
        options = " ".join(f"--missing={as_text(code)}" for code in codes)
        why = f"far from its other scores ({as_text(low)} to {as_text(high)})"
        raise FileQuestion(
            f'"{table.headings[index]}" has {" and ".join(map(as_text, codes))} in {rows}, '
            f"{'which the file names as a code' if set(codes) <= set(stated) else why}. "
            f"If that stands for no score, add {options}. If it is a score, add --missing none."
        )
