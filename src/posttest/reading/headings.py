"""Headings that span rows and columns, made into one name for each column."""

import re
from collections import Counter

from posttest.reading.survey import ANSWER, EMPTY, NUMBER, OTHER, WORD, Survey
from posttest.reading.table import Joined
from posttest.reading.units import is_unit, unit_in

YEAR = re.compile(r"(19|20)\d\d")
# Under a heading such as "Met", these say only that it is a count.
JUST_A_COUNT = {"n", "no.", "number", "count", "#", "(n)"}
# What to type in the column: "(dd/mm/yy)", "Yes/No".
HINT = re.compile(r"\(.*\)|(y|yes) ?(/|or) ?(n|no)\b.*", re.IGNORECASE)
MOST_ROWS = 3


def rows_of_headings(survey: Survey, row: int, limits: range) -> range:
    """The rows that make up the headings, around one that surely is part of them."""
    top, end = row, row + 1
    while end - top < MOST_ROWS and end in limits and _divides_row_above(survey, end):
        end += 1
    while end - top < MOST_ROWS and top - 1 in limits and _spans_row_below(survey, top - 1, end - 1):
        top -= 1
    return range(top, end)


def _holds_values(survey: Survey, row: int, bottom: int) -> bool:
    sorts = survey.sorts[row]
    is_value = (sorts == NUMBER) | ((sorts == ANSWER) & (survey.values_under(bottom) != NUMBER))
    return any(is_value[at] and not YEAR.fullmatch(text) for at, text in enumerate(survey.texts(row)))


def _divides_row_above(survey: Survey, row: int) -> bool:
    """As Major, Minor and All do under Attended; or a row of units."""
    above, texts, sorts = survey.texts(row - 1), survey.texts(row), survey.sorts[row]
    values = survey.values_under(row)
    parts = [at for at in range(len(texts)) if values[at] and sorts[at] not in (EMPTY, OTHER)]
    if survey.follows_gap[row] or not parts:
        return False
    if NUMBER not in sorts and any(not above[at] and (sorts[at], values[at]) == (WORD, NUMBER) for at in parts):
        return True
    shares_a_heading = any(any(above[:at]) and above[at] in ("", above[at - 1]) for at in parts)
    goes_on = not texts[0] and all((sorts[at], values[at]) == (ANSWER, NUMBER) for at in parts)  # True, then positive
    is_heading = shares_a_heading or goes_on or all(_is_remark(texts[at]) for at in parts)
    return is_heading and not _holds_values(survey, row, row)


def _is_remark(text: str) -> bool:
    return is_unit(text) or text.lower() in JUST_A_COUNT or bool(HINT.fullmatch(text))


def _spans_row_below(survey: Survey, row: int, bottom: int) -> bool:
    """As Attended does over Major, Minor and All; but not a title."""
    texts, below = survey.texts(row), survey.texts(row + 1)
    if survey.follows_gap[row + 1] or not any(texts[1:]) or _holds_values(survey, row, bottom):
        return False
    is_shared = any(below[at] and texts[at] in ("", *texts[at - 1 : at]) for at in range(len(texts)))
    is_needed = len(set(below)) < len(below) or all(map(_is_remark, filter(None, below))) or any(map(unit_in, texts))
    return is_shared or is_needed


def headings_of(survey: Survey, band: range) -> tuple[list[str], list[str]]:
    """Each column's heading, and any unit above that may or may not be meant for some of them.

    A name from the lowest row stands alone unless it needs the one above: to be told from others, or for its unit.
    """
    names, doubts = survey.texts(band[-1]), []
    for row in reversed(band[:-1]):
        uppers, is_sure = _spread(survey, row)
        times = Counter(names)
        has_a_share = {upper for upper, name in zip(uppers, names, strict=True) if is_unit(name)}
        for at, (upper, name) in enumerate(zip(uppers, names, strict=True)):
            if upper in ("", name):
                continue
            is_unclear = times[name] > 1 or YEAR.fullmatch(name) or survey.known([upper]) > survey.known([name])
            if not name:
                names[at] = upper if is_sure[at] else ""
            elif is_unit(name) or (name.lower() in JUST_A_COUNT and (is_unclear or upper in has_a_share)):
                names[at] = f"{upper} ({name.strip('()')})"
            elif HINT.fullmatch(name) and is_sure[at]:
                names[at] = upper
            elif unit_in(upper) and not is_sure[at] and times[name] == 1:
                doubts.append(upper)
            elif unit_in(upper) or (is_unclear and (is_sure[at] or times[name] > 1 or YEAR.fullmatch(name))):
                names[at] = Joined(upper, name)
    return names, doubts


def _spread(survey: Survey, row: int) -> tuple[list[str], list[bool]]:
    """An upper heading reaches over the cells merged with it; or else, less surely, as far as the next one."""
    grid, texts = survey.grid, survey.texts(row)
    places = grid.columns.tolist()
    ends = {columns.start: columns.stop for rows, columns in grid.merges if int(grid.rows[row]) in rows}
    uppers, is_sure, start = [], [], 0
    for at, text in enumerate(texts):
        start = at if text else start
        end = ends.get(places[start])
        is_reached = places[at] < end if end else places[at] - places[start] == at - start
        uppers.append(texts[start] if is_reached else "")
        is_sure.append(bool(text or end))
    return uppers, is_sure
