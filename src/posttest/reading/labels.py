"""A column as labels, such as wards, or as answers of yes and no."""

import re
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.reading import numbers
from posttest.reading.cells import Codes, SeenCell, SeenColumn, as_text
from posttest.reading.numbers import MISSING, tidy
from posttest.reading.table import FileQuestion, InputTable


class Labels(NamedTuple):
    names: list[str]  # in order of first appearance, each in its commonest spelling; "" is that of empty cells
    codes: Codes  # for each row, the index of its name


class YesNo(IntEnum):
    NO = 0
    YES = 1
    NOT_APPLICABLE = 2
    MISSING = 3
    OTHER = 4


WORDS = {
    word: answer
    for answer, words in {
        YesNo.MISSING: ",".join([*(MISSING - set("-\u2013\u2014")), "unknown", "not known", "?"]),
        YesNo.YES: "yes,y,true,met,positive,pos,+ve,detected,reactive,compliant,achieved,pass,passed,\u2713,\u2714",
        YesNo.NO: "no,n,false,not met,unmet,negative,neg,-ve,not detected,non-reactive,nonreactive,non-compliant,"
        "non compliant,noncompliant,not compliant,not achieved,fail,failed,\u2717,\u2718",
        YesNo.NOT_APPLICABLE: "n/a,na,n.a.,n.a,n / a,not applicable",
    }.items()
    for word in words.split(",")
}
# A dash or a 0 may as well stand for "no result". So these count only in a column that is written in them.
SIGNS: dict[float | str, YesNo] = {"+": YesNo.YES, "-": YesNo.NO, "\u2013": YesNo.NO}
DIGITS: dict[float | str, YesNo] = {1: YesNo.YES, 0: YesNo.NO}
# Beside this share of other small numbers, nothing says that 1 is yes: it may be 1 for no and 2 for yes.
OTHER_CODES_TOLERATED = 0.05
_WORD = "|".join(re.escape(word) for word in sorted(WORDS, key=len, reverse=True) if word[:1].isalpha())
# One entry in a key to codes: "0 = yes", "99 = not done" or "yes=0".
KEY_ENTRY = re.compile(
    rf"(?<![\w.])(?:(-?\d+) ?= ?({_WORD}|not (?:done|tested|measured))|({_WORD}) ?= ?(-?\d+))(?!\w)", re.IGNORECASE
)


def read_labels(table: InputTable, index: int) -> Labels:
    """Spellings that differ only in letter case or spaces are one label."""
    cells = table.calculated(index)
    first_rows = np.full(len(cells.distinct), len(cells))
    np.minimum.at(first_rows, cells.codes, np.arange(len(cells)))
    counts = np.bincount(cells.codes, minlength=len(cells.distinct)).tolist()
    spellings: dict[str, dict[str, int]] = {}
    keys = [""] * len(counts)
    for place in np.argsort(first_rows).tolist():
        text = tidy(as_text(cells.distinct[place]))
        keys[place] = text.casefold().replace(" ", "")
        times = spellings.setdefault(keys[place], {})
        times[text] = times.get(text, 0) + counts[place]
    codes = {key: code for code, key in enumerate(spellings)}
    names = [_commonest(times) for times in spellings.values()]
    return Labels(names, np.array([codes[key] for key in keys], np.int32)[cells.codes])


def _commonest(times: dict[str, int]) -> str:
    """Among equals, "Ash" reads better than "ash" or "ASH"."""
    return max(times, key=lambda text: (times[text], len(times) > 1 and text.istitle()))


def fill_down(table: InputTable, index: int) -> None:
    """Where a group is named only in its first row, as a pivot table or an unmerged cell leaves it."""
    cells, heading = table.columns[index], table.headings[index]
    is_filled = ~cells.is_empty
    names = len(cells.distinct) - 1
    if table.choices.fill_down is False or is_filled.all() or not is_filled[0]:
        return
    if names < 2 or is_filled.sum() != names or 2 * names > len(cells):
        return
    if not all(
        isinstance(code := code_of(cell), str) and (not code or code.casefold() not in WORDS) for cell in cells.distinct
    ):
        return
    if table.choices.fill_down is None:
        raise FileQuestion(
            f'"{heading}" has each name once, with empty cells below it. Add --fill-down yes if those rows belong to '
            "the name above, or --fill-down no if theirs was not recorded."
        )
    sources = np.maximum.accumulate(np.where(is_filled, np.arange(len(cells)), 0))
    table.columns[index] = SeenColumn.picked(cells.distinct, cells.codes[sources])
    table.note(f'Each empty cell in "{heading}" was given the name above it.')


def read_answers(table: InputTable, index: int) -> NDArray[np.int8]:
    """Each row's `YesNo`, in the one coding that the column has."""
    cells = table.calculated(index)
    codes = [code_of(cell) for cell in cells.distinct]
    codes = [code.casefold() if isinstance(code, str) else code for code in codes]
    times: dict[float | str, int] = dict.fromkeys(codes, 0)
    for code, count in zip(codes, np.bincount(cells.codes, minlength=len(codes)).tolist(), strict=True):
        times[code] += count
    meanings = (
        _coding(times, key_in(table.headings[index])) | WORDS | dict.fromkeys(table.choices.missing, YesNo.MISSING)
    )
    return np.array([meanings.get(code, YesNo.OTHER) for code in codes], np.int8)[cells.codes]


def key_in(text: str) -> dict[float | str, YesNo]:
    """What a heading or a footnote says that codes mean."""
    entries = KEY_ENTRY.findall(text)
    return {float(a or d): WORDS.get((b or c).lower(), YesNo.MISSING) for a, b, c, d in entries}


def _coding(times: dict[float | str, int], key: dict[float | str, YesNo]) -> dict[float | str, YesNo]:
    """What the heading's key says goes before what is usual."""
    stated = {code: answer for code, answer in key.items() if answer <= YesNo.YES}
    if len(stated) == 1 and (code := next(iter(stated))) in DIGITS:  # "1 = yes" leaves 0 for no
        return {1 - float(code): YesNo(1 - stated[code])} | key
    return (stated or _usual_coding({code: count for code, count in times.items() if code not in key})) | key


def _usual_coding(times: dict[float | str, int]) -> dict[float | str, YesNo]:
    """The signs or the digits, if the column is mostly written in them."""
    words = sum(count for code, count in times.items() if WORDS.get(str(code)) in (YesNo.YES, YesNo.NO))
    signs, digits = (sum(times.get(code, 0) for code in coding) for coding in (SIGNS, DIGITS))
    others = sum(count for code, count in times.items() if code in range(2, 8))
    if signs > max(words, digits) and ("+" in times or not words + digits):
        return SIGNS
    is_binary = others <= OTHER_CODES_TOLERATED * digits and (0 in times or not others)
    if digits > max(words, signs * ("+" in times)) and (1 in times or not words) and is_binary:
        return DIGITS
    return {}


def code_of(cell: SeenCell) -> float | str:
    """A cell's tidy text, or its number if it is one, so that 1 and 1.0 are the same code."""
    text = tidy(as_text(cell))
    number = numbers.parse(text)
    return number.value(None) if number and not number.unit else text
