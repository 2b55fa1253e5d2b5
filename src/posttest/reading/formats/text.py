"""CSV files, with any of the usual separators."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from posttest.reading.grid import Gatherer, SheetGrid
from posttest.reading.table import TableError

SEPARATORS = ",;\t|"
SAMPLE_CHARACTERS, SAMPLE_ROWS = 100_000, 100


def load(path: Path, encoding: str | None, likeness: Callable[[SheetGrid], tuple[int, ...]]) -> SheetGrid:
    """The separator is the one under which some row has the most `likeness` to headings."""
    from bs4 import UnicodeDammit

    content = path.read_bytes()
    decoded = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    if (text := decoded.unicode_markup) is None or decoded.contains_replacement_characters:
        raise TableError(
            f"{path.name} is not text in {encoding or 'Unicode or a Western European encoding'}. "
            'Save it again as "CSV UTF-8" or .xlsx, or name its encoding, such as --encoding cp1251.'
        )
    start = text[:SAMPLE_CHARACTERS]
    separator = max(SEPARATORS, key=lambda separator: likeness(_sample(start, separator)))
    # A StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    del content, decoded, text
    reader, cells = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), Gatherer()
    try:
        lengths = cells.add_rows(reader)
    except csv.Error as error:
        raise TableError(
            f"{path.name} has a quotation mark out of place on or before line {reader.line_num:,} ({error}). "
            "Mend that line, or open the file in your spreadsheet program and save it again."
        ) from error
    lines.close()
    return replace(cells.grid(), line_lengths=lengths, separator=separator)


def _sample(text: str, separator: str) -> SheetGrid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    cells = Gatherer()
    cells.add_rows(islice(reader, SAMPLE_ROWS))
    return cells.grid()
