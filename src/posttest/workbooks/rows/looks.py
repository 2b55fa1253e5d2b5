"""How a sheet of rows stores and shows each kind of column."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from posttest.reading import ColumnKind, Role, SeenCell, as_text
from posttest.reading.numbers import of_one
from posttest.workbooks import styles
from posttest.workbooks.styles import Style

# By `SheetColumn.shows`: the style of its cells, and its width.
RESULT_LOOKS: dict[str, tuple[Style, int]] = {
    "number": (styles.RIGHT, 12),
    "share": (styles.PERCENT | styles.RIGHT, 12),
    "probability": ({"num_format": "[<0.01]0.000%;[>0.999]0.000%;0.0%"} | styles.RIGHT, 12),
    "ratio": (styles.RATIO | styles.RIGHT, 10),
    "interval": (styles.INDENT | {"shrink": True}, 23),
    "ratio text": (styles.INDENT, 30),
    "sentence": (styles.PROBLEM | styles.WRAP | styles.INDENT, 38),
}
WORKING_HEADER: Style = {"bg_color": styles.MUTED}
WARNING: Style = {"font_color": styles.PROBLEM["font_color"], "bold": True}
NARROWEST, WIDEST = 11, 40
# Numbers that a cell shows again just as they were typed: not 00123, 1.10 or a 16-digit ID.
SAME_AS_NUMBER = re.compile(r"(?=.{1,11}$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
PERCENTAGE = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?%")
SHARE: Style = {"num_format": "0.0#####%"}
TIMES: dict[type, Style] = {
    date: styles.DATE,
    datetime: {"num_format": "yyyy-mm-dd hh:mm"},
    time: {"num_format": "hh:mm:ss"},
    timedelta: {"num_format": "[h]:mm:ss"},
}


def own_column(cells: Sequence[SeenCell], *, from_text: bool) -> tuple[Sequence[SeenCell], Style]:
    """A column that we only carry along. Its text becomes numbers only if nothing at all is lost."""
    texts = {cell for cell in cells if isinstance(cell, str) and cell}
    if texts and from_text and all(map(SAME_AS_NUMBER.fullmatch, texts)):
        return [float(str(cell)) if cell else "" for cell in cells], {}
    if texts and all(map(PERCENTAGE.fullmatch, texts)) and all(isinstance(cell, str) for cell in cells):
        return [of_one(float(str(cell)[:-1])) if cell else "" for cell in cells], SHARE
    return cells, {}


def cell_style(cell: SeenCell, role: Role | None) -> Style:
    """Text gets the text format, so that editing the cell does not turn 00123 into 123, or =1+1 into 2."""
    if role is None or role.kind in (ColumnKind.LABEL, ColumnKind.NAME):
        is_text = isinstance(cell, str) and (cell or role)
        return styles.AS_TYPED if is_text else TIMES.get(type(cell), {})
    if role.kind is ColumnKind.COUNT:
        return styles.PLAIN
    return SHARE if role.kind is ColumnKind.SHARE or role.takes_as_share(cell) else {}


def width_of(heading: str, cells: Sequence[SeenCell], role: Role | None) -> int:
    """Room for the first cells, and for the heading's longest word beside its filter button."""
    least = 24 if role and role.kind in (ColumnKind.LABEL, ColumnKind.NAME) and not len(cells) else NARROWEST
    lengths = [len(word) + 4 for word in heading.split()] + [len(as_text(cell)) + 3 for cell in cells[:1000]]
    return min(max([least, *lengths]), WIDEST)


def rule_for(role: Role) -> dict[str, Any]:
    """What a cell of that role accepts, and its prompt."""
    rules: dict[ColumnKind, dict[str, Any]] = {
        ColumnKind.COUNT: {"validate": "decimal", "criteria": ">=", "value": 0},
        ColumnKind.SHARE: {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 1},
        ColumnKind.RESULT: {"validate": "list", "source": ["positive", "negative"]},
    }
    return rules.get(role.kind, {"validate": "any"}) | {"input_message": role.prompt, "error_message": role.prompt}


def alignment(style: Style) -> Style:
    """What a heading takes from the style of the cells under it."""
    return {key: style[key] for key in ("align", "indent") if key in style}
