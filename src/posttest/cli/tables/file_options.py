"""The options that say how to read a file. Each answers a question that the reader may ask."""

import codecs
import re

import click
from xlsxwriter.utility import xl_cell_to_rowcol

from posttest.cli.progress import progress
from posttest.reading import Finder, Found, UserFile, numbers
from posttest.reading.units import unit_in

DECIMAL_MARKS = {"point": ".", "comma": ","}


class WatchedFile(UserFile):
    def find(self, finder: Finder) -> Found:
        with progress(f"Reading {self.path.name}"):
            return super().find(finder)


def _encoding(_: click.Context, option: click.Parameter, text: str | None) -> str | None:
    try:
        return text and codecs.lookup(text).name.removesuffix("-sig")
    except LookupError:
        raise click.BadParameter(f'"{text}" is not an encoding. Give one such as cp1250 or cp1251.') from None


def _missing(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> tuple[float | None, ...]:
    codes: list[float | None] = []
    for text in texts:
        if code := numbers.parse(numbers.tidy(text)):
            codes.append(code.seen("."))
        elif text.lower() == "none":
            codes.append(None)
        else:
            raise click.BadParameter(f'"{text}" is not a number such as 999, or the word none.')
    return tuple(codes)


def _units(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, float]:
    units = {}
    for text in texts:
        name, unit = text.rpartition("=")[::2]
        size = 1.0 if unit.strip().lower() in ("share", "count") else unit_in(unit)
        if not name.strip() or not size:
            raise click.BadParameter(f'"{text}" is not like "Target=%", "Prevalence=per 1000" or "Target=share".')
        units[name] = size
    return units


def _cells(_: click.Context, option: click.Parameter, text: str | None) -> tuple[range, range] | None:
    if text is None:
        return None
    corners = re.fullmatch(r"([A-Z]{0,3})(\d{0,7})[:-]([A-Z]{0,3})(\d{0,7})", text.upper().replace("$", "").strip())
    if corners is None:
        raise click.BadParameter(f'"{text}" is not a range such as A4:F20, or rows such as 4:20.')
    left, top, right, bottom = corners.groups()
    first, last = (xl_cell_to_rowcol(letters + "1")[1] for letters in (left or "A", right or "XFD"))
    return range(int(top or 1), int(bottom or 9_999_999) + 1), range(first, last + 1)


FILE_OPTIONS = [
    click.option("--sheet", metavar="NAME", help="The sheet to read, if several hold a table."),
    click.option("--cells", metavar="A4:F20", callback=_cells, help="Read only these cells, headings included."),
    click.option(
        "--hidden",
        type=click.Choice(["use", "skip"], case_sensitive=False),
        help="Whether hidden, filtered or struck-out rows count.",
    ),
    click.option(
        "--count-row",
        "counted_rows",
        metavar="NUMBER",
        type=int,
        multiple=True,
        help="Count this row, although it looks like a total.",
    ),
    click.option(
        "--fill-down", type=bool, metavar="yes|no", help="Whether a group's name holds for empty cells below."
    ),
    click.option(
        "--unit",
        "units",
        metavar="NAME=UNIT",
        multiple=True,
        callback=_units,
        help="The scale of a column's bare numbers: %, per 1000 or share.",
    ),
    click.option(
        "--missing", metavar="999|none", multiple=True, callback=_missing, help="A number that stands for no value."
    ),
    click.option(
        "--decimal",
        type=click.Choice(list(DECIMAL_MARKS), case_sensitive=False),
        callback=lambda _, option, word: DECIMAL_MARKS.get(word),
        help="The file's decimal mark, where 1,200 could be read two ways.",
    ),
    click.option(
        "--dates",
        type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
        help="The order of day, month and year, where 01/02/2024 could be read two ways.",
    ),
    click.option(
        "--encoding", metavar="NAME", callback=_encoding, help="Of a CSV file that is not Unicode or Western European."
    ),
]
