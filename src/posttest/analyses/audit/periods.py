"""The periods of an audit over time, in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from posttest.analyses.audit.labels import Grouping
from posttest.core.control import FEWEST_PERIODS
from posttest.reading import InputTable, TableError, listed, read_dates, read_labels, rows_named
from posttest.wording.audit import in_a_list

LENGTHS = "week", "month", "quarter", "year"
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?")
# Days after a Monday on which numpy's day 0 falls.
FIRST_WEEKDAY = 3
LONGEST_BY_WEEK = 70  # days
LONGEST_PAUSE = {"week": 4, "month": 1}  # from one period to the next, within one audit
LONG_GAP = {"week": 13, "month": 3}
SHORTEST_BREAK, LONGEST_ROUND = 2, 4  # months, of a re-audit that only its dates show
SMALLEST_ROUND = 0.2  # of the largest
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
# Words that place a round, by how far on it is. With none, as in "Audit" beside "Re-audit", it is at 1.
STAGES = [
    (re.compile(words), stage)
    for words, stage in (
        (r"\b(before|pre|baseline)", 0),
        (r"\b(first|initial|original)", 1),
        (r"\b(second|during)", 2),
        (r"\bthird", 3),
        (r"\b(after|post|re.?audit|repeat|fourth)", 4),
        (r"\b(follow.?up|final)", 5),
    )
]


@dataclass(frozen=True)
class Periods:
    grouping: Grouping  # in order; the last group, whose label is empty, is of the rows with no period
    positions: list[int]  # along the axis of time
    length: str = ""  # if they were cut from dates

    @property
    def are_rounds(self) -> bool:
        """Whether this is a re-audit, judged on its latest round, and not one audit that ran on without a break."""
        runs_on = self.length in LONGEST_PAUSE and np.diff(self.positions).min(initial=99) <= LONGEST_PAUSE[self.length]
        runs_on = runs_on or (self.length == "quarter" and (np.diff(self.positions) == 1).sum() > 1)
        return 1 < len(self.positions) < FEWEST_PERIODS and not runs_on


def read_periods(table: InputTable, index: int, length: str | None) -> Periods:
    heading, days = table.headings[index], read_dates(table, index)
    if days is not None and not np.isnat(days).all():
        periods = _of_dates(heading, days, length)
        if not length and not periods.are_rounds and (rounds := _in_spells(_of_dates(heading, days, "month"))):
            periods, spells = rounds, in_a_list([name for (name,) in rounds.grouping.keys[:-1]], FEWEST_PERIODS)
            table.notes.append(
                f'The dates under "{heading}" are taken as the rounds of a re-audit: {spells}. '
                "To judge them together, add --per month."
            )
        elif not length:
            table.notes.append(f'The dates under "{heading}" are taken by {periods.length}.')
    elif length:
        raise TableError(f'--per is for dates, and "{heading}" holds none that can be read. Leave it out.')
    else:
        names, codes = read_labels(table, index)
        ordered = in_order([name for name in names if name])
        places = {name: place for place, name in enumerate([*ordered, ""])}
        codes = np.array([places[name] for name in names])[codes]
        months = _month_numbers(ordered)
        positions = sorted(months.values()) or list(range(len(ordered)))
        periods = Periods(Grouping((heading,), [(name,) for name in places], codes), positions, "month" * bool(months))
        if not ordered:
            raise TableError(f'The column "{heading}" is empty, so it gives no periods. Check --over.')
        table.notes.append(f"The periods are taken in this order: {in_a_list(ordered, 14)}.")
    gaps = np.diff(periods.positions)
    if not periods.are_rounds and gaps.max(initial=0) > LONG_GAP.get(periods.length, np.inf):
        table.notes.append(
            f"All periods are judged together, though there is a gap after {periods.grouping.keys[gaps.argmax()][0]}. "
            "If this is a re-audit, give --over a column that names the rounds."
        )
    if len(undated := np.flatnonzero(periods.grouping.codes == len(periods.positions))):
        table.notes.append(
            f'In no period, as "{heading}" is empty or cannot be read: {rows_named(table.row_numbers[undated])}.'
        )
    return periods


def _of_dates(heading: str, days: NDArray[np.datetime64], length: str | None) -> Periods:
    is_dated = ~np.isnat(days)
    first = days[is_dated].min()
    offsets = (days[is_dated] - first).astype(np.intp)
    calendar = first + np.arange(offsets.max() + 1).astype("timedelta64[D]")
    occurs = np.bincount(offsets) > 0
    length = length or _fitting_length(calendar[occurs])
    if length == "week":
        numbers = (calendar.astype(np.int64) + FIRST_WEEKDAY) // 7
    else:
        numbers = calendar.astype("datetime64[M]").astype(np.int64) // MONTHS_IN[length]
    positions = np.unique(numbers[occurs])
    codes = np.full(len(days), len(positions))
    codes[is_dated] = np.searchsorted(positions, numbers)[offsets]
    keys = [(_name(position, length),) for position in positions.tolist()]
    return Periods(Grouping((heading,), [*keys, ("",)], codes), positions.tolist(), length)


def _in_spells(months: Periods) -> Periods | None:
    """The months as rounds, if they come in a few short spells with pauses between. A stray date is no round."""
    spells = np.cumsum(np.diff(months.positions, prepend=months.positions[0]) > SHORTEST_BREAK)
    count = int(spells[-1]) + 1
    codes = np.append(spells, count)[months.grouping.codes]
    sizes, positions = np.bincount(codes)[:count], np.array(months.positions)
    ends = [positions[spells == spell][[0, -1]].tolist() for spell in range(count)]
    is_short = all(last - first < LONGEST_ROUND for first, last in ends)
    if not (1 < count < FEWEST_PERIODS and is_short and sizes.min() >= SMALLEST_ROUND * sizes.max()):
        return None
    keys = [(_span(first, last),) for first, last in ends]
    return Periods(Grouping(months.grouping.headings, [*keys, ("",)], codes), list(range(count)), "round")


def _span(first: int, last: int) -> str:
    start = MONTHS[first % 12] if first // 12 == last // 12 else _name(first, "month")
    return f"{start}-" * (first < last) + _name(last, "month")


def _fitting_length(days: NDArray[np.datetime64]) -> str:
    gaps = np.diff(days).astype(int)
    if not len(gaps) or gaps.min() >= 28:
        return "month"
    return "week" if gaps.sum() < LONGEST_BY_WEEK or not (gaps % 7).any() else "month"


def _name(position: int, length: str) -> str:
    if length == "week":
        monday: date = np.datetime64(7 * position - FIRST_WEEKDAY, "D").item()
        return f"Week of {monday.day} {MONTHS[monday.month - 1]} {monday.year}"
    years, month = divmod(position * MONTHS_IN[length], 12)
    # Months, not Q1: hospitals' years often start in April.
    months = {"month": f"{MONTHS[month]} ", "quarter": f"{MONTHS[month]}-{MONTHS[(month + 2) % 12]} ", "year": ""}
    return f"{months[length]}{1970 + years}"


def _month_numbers(names: Sequence[str]) -> dict[str, int]:
    """If all are months with no year. It need not start in January, but after the longest gap, or as the file does."""
    if not (names and all(MONTH.fullmatch(name.casefold()) for name in names)):
        return {}
    months = {name: MONTHS.index(name[:3].title()) for name in names}
    if len(set(months.values())) < len(names):
        raise TableError(f"One month is spelt in two ways among {listed(names)}. Spell it in one.")
    start = max(months.values(), key=lambda month: min((month - other - 1) % 12 for other in months.values()))
    return {name: (month - start) % 12 for name, month in months.items()}


def in_order(names: Sequence[str]) -> list[str]:
    """By the calendar, by words such as "before", or by their numbers; failing those, as the file has them."""
    if months := _month_numbers(names):
        return sorted(names, key=months.__getitem__)
    words = {name: name.casefold() for name in names}
    patterns = {re.sub(r"\d+|\s", "", word) for word in words.values()}
    years = {name: YEAR.findall(name)[:1] for name in names}

    def key(name: str) -> tuple[list[str], int, list[int]]:
        stage = next((stage for pattern, stage in STAGES if pattern.search(words[name])), 1)
        is_numbered = len(patterns) == 1 or stage != 1
        numbers = list(map(int, re.findall(r"\d{1,9}", name))) if is_numbered else []
        return years[name] if all(years.values()) else [], stage, numbers

    return sorted(names, key=key)
