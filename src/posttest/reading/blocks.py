"""Divide a sheet into blocks, each under its own headings, and set aside titles, footnotes and stray cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from posttest.reading.cells import Mask
from posttest.reading.grid import Indexes
from posttest.reading.headings import headings_of, rows_of_headings
from posttest.reading.survey import ANSWER, EMPTY, NUMBER, OTHER, WORD, Survey
from posttest.reading.table import rows_named

FOOTNOTE = re.compile(r"[*\u2020]|\W{3}|(source|notes?|key|n\.?b)\b|page \d", re.IGNORECASE)


@dataclass
class HeadedBlock:
    """Its rows and columns are counted among the grid's."""

    band: range  # the rows of its headings
    rows: Indexes
    names: dict[int, str]  # each of its columns' heading
    title: str = ""
    question: str = ""
    captions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def blocks_in(survey: Survey, rows: range) -> Iterator[HeadedBlock]:
    if not rows:
        return
    bands = [rows_of_headings(survey, survey.likeliest(rows), rows)]
    above = range(rows.start, bands[0].start)
    if _hold_a_table(survey, above):
        yield from blocks_in(survey, above)
        above = range(0)
    question = _ask_about_rows_above(survey, above, bands[0])
    for row in _later_headings(survey, bands[0], rows.stop):
        if row >= bands[-1].stop:
            bands.append(rows_of_headings(survey, row, range(bands[-1].stop + 1, rows.stop)))
    for band, end in zip(bands, [*(band.start for band in bands[1:]), rows.stop], strict=True):
        names, doubts = headings_of(survey, band)
        block = HeadedBlock(band, np.arange(band.stop, end, dtype=np.int32), dict(enumerate(names)), captions=doubts)
        block.question = question
        block.captions += (text for row in above for text in survey.texts(row) if text)
        if band.start and survey.widths[band.start - 1] == 1:
            title = max(survey.texts(band.start - 1))
            block.title = "" if FOOTNOTE.match(title) else title
        for section in _sections(survey, block):
            _take_out_captions(survey, section, is_followed=end < len(survey.widths))
            yield from _side_by_side(survey, section)


def _hold_a_table(survey: Survey, above: range) -> bool:
    """Whether the rows above some headings are another table, and not just a title and details of the export."""
    if not above:
        return False
    row = survey.likeliest(above)
    below = slice(row + 1, min(row + 1 + 3, above.stop))
    has_values = np.isin(survey.sorts[below], (NUMBER, ANSWER)).any(axis=1) & (survey.widths[below] > 1)
    return survey.likeness(row)[-1] > 1 and bool(has_values.any())


def _ask_about_rows_above(survey: Survey, above: range, band: range) -> str:
    """Sorting a table along with its headings leaves some of its rows above them."""
    values, rows = survey.values_under(band[-1]), slice(above.start, above.stop)
    if survey.follows_gap[band.start] or not values.any():
        return ""
    is_like_a_row = (survey.fits(rows, values) == (values != EMPTY).sum()) & (
        survey.widths[rows] >= survey.widths[band[-1]]
    )
    if is_like_a_row.any() and survey.widths[band[-1]] + (values != EMPTY).sum() > 3:
        numbers = survey.grid.rows
        return (
            f"The headings seem to be in row {numbers[band.start]}, but there are values above them, in "
            f"{rows_named(numbers[rows][is_like_a_row])}. Move the headings to the top, "
            f"or to leave those out add --cells {numbers[band.start]}:{numbers[-1]}."
        )
    return ""


def _later_headings(survey: Survey, first: range, end: int) -> Iterator[int]:
    """Rows that repeat the first headings, or that have names where there should be values."""
    grid, body, values = survey.grid, slice(first.stop, end), survey.values_under(first[-1])
    sorts = survey.sorts[body]
    spellings = {grid.pool[code] for code in grid.codes[first[-1]].tolist()} - {""}
    repeats = np.fromiter(map(spellings.__contains__, grid.pool), bool, len(grid.pool))[grid.codes[body]]
    is_repeat = (repeats.sum(axis=1) >= len(spellings)) & (repeats & (sorts == WORD)).any(axis=1)
    has_no_value = ~(sorts == NUMBER).any(axis=1) & (survey.fits(body, values) == 0) & (survey.widths[body] > 1)
    has_name = ((sorts == WORD) & ((values != EMPTY) | repeats)).any(axis=1)
    # A column may say "suppressed" in thousands of rows, so each set of words in place of values is judged once.
    is_known: dict[bytes, bool] = {}
    for at in np.flatnonzero(is_repeat | (has_no_value & (has_name | survey.follows_gap[body]))).tolist():
        row = first.stop + at
        words = grid.codes[row, (values != EMPTY) | repeats[at]].tobytes()
        if words not in is_known:
            is_known[words] = survey.known([text for text in survey.texts(row) if text]) > 1
        if is_repeat[at] or (has_name[at] and is_known[words]) or _starts_afresh(survey, row):
            yield row


def _starts_afresh(survey: Survey, row: int) -> bool:
    """Whether, after a gap or a title, different words stand over numbers."""
    if not (survey.follows_gap[row] or survey.widths[row - 1] == 1):
        return False
    names = [text for text in survey.texts(row) if text]
    is_over_numbers = np.isin(survey.sorts[row], (WORD, ANSWER)) & (survey.values_under(row, 1) == NUMBER)
    return len(set(names)) == len(names) and is_over_numbers.sum() >= min(2, len(names) - 1)


def _sections(survey: Survey, block: HeadedBlock) -> list[HeadedBlock]:
    """Numbers may come in runs of rows, each under a title of its own, from the first row on."""
    rows = block.rows
    is_alone, has_numbers = _is_alone(survey, block), (survey.sorts[rows] == NUMBER).sum(axis=1) > 1
    titles = np.flatnonzero(is_alone[:-2] & has_numbers[1:-1] & has_numbers[2:])
    if len(titles) < 2 or titles[0]:
        return [block]
    runs = np.split(rows, titles[1:])
    return [replace(block, rows=run[1:], title=max(survey.texts(run[0]))) for run in runs]


def _is_alone(survey: Survey, block: HeadedBlock) -> Mask:
    """Which rows have nothing but some words at their start."""
    named = [column for column, name in block.names.items() if name]
    start = survey.sorts[block.rows, : named[0] + 1 if len(named) > 1 else 0]
    return (survey.widths[block.rows] == 1) & np.isin(start, (WORD, OTHER)).any(axis=1)


def _take_out_captions(survey: Survey, block: HeadedBlock, *, is_followed: bool) -> None:
    """Words alone at the start of a row, after a gap or before the next headings, are a title or a footnote."""
    rows, is_caption = block.rows, np.zeros(len(block.rows), bool)
    for at in np.flatnonzero(_is_alone(survey, block)).tolist():
        text = max(survey.texts(rows[at]))
        is_next_title = is_followed and at == len(rows) - 1
        if is_next_title or survey.follows_gap[rows[at]] or is_caption[at - 1] or FOOTNOTE.match(text):
            is_caption[at] = True
            block.captions.append(text)
    block.rows = rows[~is_caption]
    if is_caption[: len(rows) - is_followed].any():
        block.notes.append(f"Left out, as a title or a footnote: {rows_named(survey.grid.rows[rows[is_caption]])}.")


def _side_by_side(survey: Survey, block: HeadedBlock) -> Iterator[HeadedBlock]:
    """What stands past an empty column is more of the same table, or another table, or just stray cells."""
    grid, sorts = survey.grid, survey.sorts[block.rows]
    used = np.flatnonzero(sorts.any(axis=0) | np.array(list(map(bool, block.names.values()))))
    parts: list[list[int]] = []
    strays: list[int] = []
    for group in np.split(used, np.flatnonzero(np.diff(grid.columns[used]) > 1) + 1):
        columns, rows = group.tolist(), np.flatnonzero(sorts[:, group].any(axis=1))
        names = {block.names[column] for column in columns} - {""}
        is_sparse = len(rows) <= max(len(block.rows) / 2, 1)
        # A summary beside a long list has its numbers in the top rows.
        is_short = is_sparse and 0 < rows.max(initial=0) < len(block.rows) / 2 and (sorts[:, group] == NUMBER).any()
        if not names and is_sparse and grid.columns[columns[0]] < grid.line_length(block.band[-1]):
            strays += columns
        elif not parts or (len(names) > 1 and (is_short or names <= {block.names[column] for column in parts[0]})):
            parts.append(columns)
        else:
            parts[-1] += columns
    if strays:
        letters = ", ".join(xl_col_to_name(grid.columns[column]) for column in strays[:10])
        where = rows_named(grid.rows[block.rows[sorts[:, strays].any(axis=1)]])
        block.notes.append(f"Left out, as apart from the table: column {letters} in {where}.")
    for columns in parts:
        filled = block.rows[sorts[:, columns].any(axis=1)]
        yield replace(block, rows=filled, names={column: block.names[column] for column in columns})
