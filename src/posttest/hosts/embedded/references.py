"""Addresses in a formula's text."""

import re
from functools import cache
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_575, 16_383
# Quoted text is matched too, so that it can be passed over.
ADDRESS = re.compile(r""""[^"]*"|'[^']*'|\[[^]]*]|(?<![\w.$])(\$?)([A-Za-z]{1,3})(\$?)([0-9]+)(?![\w.(!\[])""")
COLUMNS = re.compile(r""""[^"]*"|'[^']*'|(?<![\w.$])(\$?)([A-Z]{1,3}):(\$?)([A-Z]{1,3})(?![\w.$(!])""")
AREA = re.compile(r"(?:(.+)!)?\$?([A-Za-z]{1,3})?\$?([0-9]+)?(?::\$?([A-Za-z]{1,3})?\$?([0-9]+)?)?")


class Area(NamedTuple):
    """A block of cells. Rows and columns count from 0, and the last are included."""

    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, reference: str, sheet: str = "") -> "Area | None":
        """What `B5`, `'My sheet'!$B$5:D9`, `B:D` or `5:9` stands for. None for a name or anything else."""
        match = AREA.fullmatch(reference)
        if match is None:
            return None
        prefix, left, top, right, bottom = match.groups()
        if not (right or bottom):
            if not (left and top):
                return None
            right, bottom = left, top
        if bool(left) != bool(right) or bool(top) != bool(bottom):
            return None
        rows = sorted((int(top) - 1, int(bottom) - 1)) if top else (0, LAST_ROW)
        columns = sorted((column_index(left), column_index(right))) if left else (0, LAST_COLUMN)
        sheet = (prefix[1:-1].replace("''", "'") if prefix[0] == "'" else prefix) if prefix else sheet
        return cls(sheet, rows[0], columns[0], rows[1], columns[1]) if columns[1] <= LAST_COLUMN else None

    def overlap(self, other: "Area") -> "Area | None":
        corners = *map(max, self[1:3], other[1:3]), *map(min, self[3:], other[3:])
        common = Area(self.sheet, *corners)
        return common if self.sheet == other.sheet and common.height > 0 and common.width > 0 else None

    @property
    def cells(self) -> str:
        return f"{column_letters(self.left)}{self.top + 1}:{column_letters(self.right)}{self.bottom + 1}"

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1


@cache
def column_index(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper()))) - 1


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def moved(formula: str, down: int, across: int) -> str:
    """The formula as it is when copied to another cell."""

    def column(fixed: str, letters: str) -> str:
        return fixed + (letters if fixed else column_letters(column_index(letters) + across))

    def address(found: re.Match[str]) -> str:
        return column(found[1], found[2]) + found[3] + str(int(found[4]) + (0 if found[3] else down))

    def columns(found: re.Match[str]) -> str:
        return f"{column(found[1], found[2])}:{column(found[3], found[4])}"

    formula = ADDRESS.sub(lambda found: address(found) if found[2] else found[0], formula)
    return COLUMNS.sub(lambda found: columns(found) if found[2] else found[0], formula)


def with_ranked_rows(formula: str) -> tuple[str, list[int]]:
    """The formula with 1, 2, 3... for its rows, which is the same all down a filled column; and those rows."""
    rows = sorted({int(row) for *_, row in ADDRESS.findall(formula) if row})
    ranks = {row: str(rank) for rank, row in enumerate(rows, 1)}
    return ADDRESS.sub(lambda m: m[1] + m[2] + m[3] + ranks[int(m[4])] if m[4] else m[0], formula), rows
