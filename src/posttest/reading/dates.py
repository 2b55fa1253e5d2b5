"""A column as dates, all in one order of day and month."""

import calendar
import re
from datetime import date, datetime, timedelta
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Mask, SeenCell, as_text
from posttest.reading.numbers import MISSING, tidy
from posttest.reading.table import FileQuestion, InputTable

Days = NDArray[np.datetime64]

ORDERS = {"dmy": ("%d %m %Y", "%d %m %y"), "mdy": ("%m %d %Y", "%m %d %y"), "ymd": ("%y %m %d",)}
CLEAR = (
    "%Y %m %d",
    "%d %b %Y",
    "%d %b %y",
    "%b %d %Y",
    "%b %d %y",
    "%Y %b %d",
    "%b %Y",
    "%b %y",
    "%Y %b",
    "%Y %m",
    "%m %Y",
)
TIME_OF_DAY = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
NOT_NEEDED = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bof\b")
MONTHS = {name.lower(): name[:3] for name in calendar.month_name[1:]} | {"sept": "Sep"}
# A workbook's date that has lost its format is a count of days: here from 1954 to 2064.
DAY_ZERO, SERIALS = date(1899, 12, 30), range(20_000, 60_000)


def read_dates(table: InputTable, index: int) -> Days | None:
    """Each row's day, or NaT where it has none. None if the column is not one of dates."""
    cells, heading = table.calculated(index), table.headings[index]
    texts = [TIME_OF_DAY.sub("", as_text(cell)) for cell in cells.distinct]
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    codes = np.array([places[text] for text in texts], np.int32)[cells.codes]
    texts = [tidy(text).lower() for text in places]
    is_given = np.array([text not in MISSING for text in texts], bool)
    if _are_financial_years([text for text in texts if text not in MISSING]):
        return None
    orders = [table.choices.dates] if table.choices.dates else ["dmy", "mdy"]
    readings = [np.array([_day(text, order) for text in texts], "datetime64[D]") for order in orders]
    days = max(readings, key=lambda days: np.count_nonzero(~np.isnat(days)))
    is_unclear = _unclear(readings[0], readings[-1])
    if (~np.isnat(days)).any() or "date" in heading.lower():
        for place in np.flatnonzero(np.isnat(days)):
            days[place] = _counted_day(texts[place])
    if 2 * np.count_nonzero(~np.isnat(days[codes])) <= np.count_nonzero(is_given[codes]):
        return None
    if is_unclear.any():
        row = int(np.argmax(is_unclear[codes]))
        raise FileQuestion(
            f'Row {table.row_numbers[row]} has {cells[row]} in "{heading}", and the other dates do not settle '
            "whether the day or the month comes first. Add --dates dmy for day first, or --dates mdy for month first."
        )
    if not table.choices.dates and _are_half_converted(cells.distinct):
        raise FileQuestion(
            f'In "{heading}", every date past the 12th is text and no other is. So Excel has probably '
            "swapped day and month in the others. Mend them, or if they are right add --dates dmy or --dates mdy."
        )
    return days[codes]


def _are_half_converted(cells: list[SeenCell]) -> bool:
    """What becomes of 03/04/2024 and 25/04/2024 when a program that expects the other order opens them."""
    converted = [cell for cell in cells if isinstance(cell, date)]
    if all(day.day == day.month for day in converted) or any(day.day > 12 for day in converted):
        return False
    texts = [TIME_OF_DAY.sub("", cell) for cell in cells if isinstance(cell, str)]
    orders = [sum(_day(text, order) is not None for order in ("dmy", "mdy")) for text in texts]
    return 1 in orders and 2 not in orders


def _unclear(day_first: Days, month_first: Days) -> Mask:
    """The dates that differ by order, unless others prove one order and none proves the other."""
    only_day_first, only_month_first = (
        ~np.isnat(day_first) & np.isnat(month_first),
        np.isnat(day_first) & ~np.isnat(month_first),
    )
    if only_day_first.any() != only_month_first.any():
        return np.zeros(len(day_first), bool)
    differs = (day_first != month_first) & ~np.isnat(day_first) & ~np.isnat(month_first)
    return differs | only_month_first


@lru_cache(maxsize=10_000)
def _day(text: str, order: str) -> date | None:
    if re.fullmatch(r"(19|20)\d{6}", text):
        text = f"{text[:4]} {text[4:6]} {text[6:]}"
    if re.fullmatch(r"\d*[.,]?\d*|.{30,}", text):  # a number such as 1.2019, or a sentence
        return None
    parts = re.findall(r"\d+|[^\W\d_]+", NOT_NEEDED.sub("", text))
    spaced = " ".join(MONTHS.get(part, part) for part in parts)
    for pattern in (*CLEAR, *ORDERS[order]) if len(parts) in (2, 3) else ():
        try:
            return datetime.strptime(spaced, pattern).date()
        except ValueError:
            continue
    return None


def _counted_day(text: str) -> date | None:
    whole = text.partition(".")[0]
    return DAY_ZERO + timedelta(int(whole)) if whole.isdecimal() and int(whole) in SERIALS else None


def _are_financial_years(texts: list[str]) -> bool:
    """2011/12 is no December."""
    years = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", text) for text in texts]
    return all(year and (int(year[1]) + 1) % 100 == int(year[2]) for year in years)
