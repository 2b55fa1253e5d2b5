"""The one scale of a column of shares, decided from its heading and all of its cells."""

import re

import numpy as np

from posttest.reading.cells import Mask, as_text
from posttest.reading.digits import Digits, Floats, chosen_unit
from posttest.reading.table import FileQuestion, InputTable, TableError
from posttest.reading.units import PERCENT, is_unit, unit_in

# Beside nothing above this, a bare 1 is as likely to be 1% as 100%.
HIGHEST_LOW_SHARE = 0.5
# Signs in a heading of a scale that is not among the units: "x 1000", "pro 100.000", "per lakh".
SOME_SCALE = re.compile(
    r"(?<![-\u2013\d.,])10*[,.'\s]?00+(?!\d|\s?%)|10[-^\u207b]|\b(thousand|million|lakh|promille|permil+e?|ppm)\b",
    re.IGNORECASE,
)
NO_SHARE = re.compile(r"\b(odds|logit|(1|one) in(?! \d))\b", re.IGNORECASE)


def unit_of_shares(table: InputTable, index: int, digits: Digits, is_share: Mask, *, may_hold_counts: bool) -> float:
    """What the numbers with no unit of their own are out of. `is_share` marks the rows not known to be counts."""
    if unit := chosen_unit(table, index):
        return unit
    heading, places = table.headings[index], np.unique(digits.codes[is_share & ~table.is_total])
    seen, has_unit = digits.seen[places], ~np.isnan(digits.units[places])
    bare = seen[~has_unit & (seen > 0)]
    small, large = bare[bare <= 1], bare[bare > 1]
    if unit := unit_in(heading):
        if unit == PERCENT and len(small) and not len(large):
            raise _which_scale(heading, "says percent, but has no number above 1", small)
        return unit
    if len(bare) and (found := NO_SHARE.search(heading)):
        raise TableError(
            f'The heading "{heading}" says "{found[0]}", but this column takes shares. Type each as a percentage, '
            f'such as 5%. If they are shares from 0 to 1 already, add --unit "{heading}=share".'
        )
    if len(bare) and SOME_SCALE.search(heading):
        raise FileQuestion(
            f'The heading "{heading}" seems to name a scale. Say which, as in --unit "{heading}=per 1000", '
            f'or add --unit "{heading}=share" for shares from 0 to 1.'
        )
    if (
        len(bare)
        and (unit := _unit_nearby(table))
        and (unit != PERCENT or 0 < small.max(initial=0) <= HIGHEST_LOW_SHARE)
    ):
        spelt = "%" if unit == PERCENT else f"per {unit:.0f}"
        raise FileQuestion(
            f'The file speaks of {spelt} outside the heading "{heading}", so {as_text(bare[0])} there could be on that '
            f'scale or not. Add --unit "{heading}={spelt}", or --unit "{heading}=share" for shares from 0 to 1.'
        )
    if len(small) and len(large):
        raise _which_scale(heading, f"has {as_text(large.max())}, which looks like a percentage", small)
    if len(small) and (has_unit & (seen > 0) & (seen != PERCENT)).any():
        raise _which_scale(heading, "has a unit in some cells and none in others", small)
    if 1 in small and not (small[small < 1] > HIGHEST_LOW_SHARE).any() and not may_hold_counts:
        raise _which_scale(heading, "has no % signs", small)
    if len(large) and not may_hold_counts:
        table.note(f'The numbers in "{heading}" were read as percentages.')
        return PERCENT
    return 1.0


def _unit_nearby(table: InputTable) -> float | None:
    """A unit that is named in a title, a footnote or a column of units."""
    columns = (cells for heading, cells in zip(table.headings, table.columns, strict=True) if "unit" in heading.lower())
    texts = [
        *table.captions,
        *(text for cells in columns for text in map(as_text, cells.distinct[:100]) if is_unit(text)),
    ]
    return next((unit for unit in map(unit_in, texts) if unit and unit > 1), None)


def _which_scale(heading: str, cause: str, small: Floats) -> FileQuestion:
    example = small.max()
    return FileQuestion(
        f'The column "{heading}" {cause}, so {as_text(example)} could be {as_text(example)}% or '
        f'{as_text(example * 100)}%. Add --unit "{heading}=%" or --unit "{heading}=share", '
        "or type a % sign in each cell."
    )
