"""Rows of cell values on a terminal: as a readable table, or as CSV at full precision."""

import io
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby, zip_longest

import click

from posttest.formulas import CellError

Value = float | str | bool | None

GAP = 2
NARROWEST_TEXT = 24
# Rich takes a millisecond a row. A longer table is for a pager or a file, where no cell should wrap anyway.
MOST_ROWS_WRAPPED = 500
MOST_REASONS = 20
NUMBER = re.compile(r"[<>]?-?[\d.,]+(e[-+]\d+)?%?")
LAST_DATE = 2958465  # 31 December 9999
# What could drive a terminal, or turn the text around.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Spreadsheet programs may split a line at any of these, whichever the file uses.
NEEDS_QUOTES = re.compile('[,;\t\n"|]')
WOULD_RUN = re.compile(r"\s*[-=+@].|\t", re.DOTALL)
SIGNED_NUMBER = re.compile(r"[-+][0-9.,]+%?")


def readable(value: Value, number_format: str = "") -> str:
    """A value about as its cell shows it, or to 6 digits. A chance is never rounded to 0% or 100%."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    section = number_format
    if ";" in number_format:
        from posttest.reading.formats.number_formats import section_for  # `eval` need not wait for the reader

        section = section_for(value, number_format)
    section = re.sub(r"\[.*?\]", "", section)
    if re.fullmatch(r'"[^"]+"', section):
        return section[1:-1]
    section = re.sub(r'".*?"|\\.', "", section)
    if re.search("yy|dd", section, re.IGNORECASE) and 0 < value <= LAST_DATE:
        return str(date(1899, 12, 30) + timedelta(days=value))
    digits = re.fullmatch(r"(#,##)?0+(?:\.(0*)(#*))?(%?)", section.strip())
    if digits is None:
        return f"{value:.15g}" if float(value).is_integer() or 0.999999 < value < 1 else f"{value:.6g}"
    grouping, always, optional, sign = digits.groups("")
    shown = f"{value * (100 if sign else 1):.{len(always + optional)}f}"
    decimals = max(len(always), len(shown.partition(".")[2].rstrip("0")))
    step = 10.0**-decimals
    if (sign or decimals) and 0 < value * (100 if sign else 1) < step / 2:
        return f"<{step:.{decimals}f}{sign}"
    if not sign:
        return f"{value:{',' if grouping else ''}.{decimals}f}"
    if 100 - step / 2 <= 100 * value < 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{value:.{0 if value in (0, 1) else decimals}%}"


def harmless(text: str) -> str:
    """The text with no control character but tabs and line breaks."""
    return text if text.isprintable() else CONTROLS.sub(" ", re.sub("\r\n?", "\n", text))


def table_lines(rows: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    """Rows in aligned columns, numbers to the right. Long texts wrap, and are never cut."""
    from rich.table import Column, Table
    from rich.text import Text

    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    are_numbers = [any(map(NUMBER.fullmatch, column)) for column in columns]
    if len(rows) > MOST_ROWS_WRAPPED:
        yield from _unwrapped_lines(columns, are_numbers)
        return

    def cells_before_run_on(row: Sequence[str]) -> int:
        """As on a sheet, a long text in a column of numbers runs on over the empty cells after it."""
        last = max(index for index, text in enumerate(row) if text)
        return last if last < len(row) - 1 and are_numbers[last] and len(row[last]) > NARROWEST_TEXT else len(row)

    rows = list(zip(*columns, strict=True))
    widths = _widths([row[: cells_before_run_on(row)] for row in rows], width)
    for kept, alike in groupby(rows, key=cells_before_run_on):
        rooms = [*widths[:kept], max(NARROWEST_TEXT, width - sum(widths[:kept]) - GAP * kept)][: len(columns)]
        table = Table.grid(*(Column(width=room, overflow="fold") for room in rooms), padding=(0, GAP, 0, 0))
        for row in alike:
            to_right = (at < kept and are_numbers[at] for at in range(len(rooms)))
            table.add_row(*(Text(row[at], justify="right" if right else "left") for at, right in enumerate(to_right)))
        yield from _rendered(table, sum(rooms) + GAP * len(rooms))


def panels(rows: Sequence[Sequence[str]], width: int) -> Iterator[Sequence[Sequence[str]]]:
    """A table that is too wide, as several that fit. Each repeats the first column."""
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    first, *others = _widths(list(zip(*columns, strict=True)), width)
    groups, used = [[columns[0]]], first
    for column, room in zip(columns[1:], others, strict=True):
        if used + GAP + room > width and len(groups[-1]) > 1:
            groups.append([columns[0]])
            used = first
        groups[-1].append(column)
        used += GAP + room
    return (list(zip(*group, strict=True)) for group in groups)


def _widths(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """Long texts give way first, then the first row's headings. Rich itself would go on to cut the numbers."""
    from rich.cells import cell_len

    def longest(texts: Iterable[str]) -> int:
        return max((cell_len(line) for text in texts for line in text.split("\n")), default=0) or 1

    columns = list(zip_longest(*rows, fillvalue=""))
    widths = list(map(longest, columns))
    with_headings_wrapped = [min(longest([*top.split(), *rest]), NARROWEST_TEXT) for top, *rest in columns]
    for least in ([NARROWEST_TEXT] * len(widths), with_headings_wrapped):
        spare = [max(room - each, 0) for room, each in zip(widths, least, strict=True)]
        for _ in range(min(sum(widths) + GAP * (len(widths) - 1) - width, sum(spare))):
            widest = spare.index(max(spare))
            widths[widest] -= 1
            spare[widest] -= 1
    return widths


def _unwrapped_lines(columns: Sequence[Sequence[str]], are_numbers: Sequence[bool]) -> Iterator[str]:
    line = (" " * GAP).join(
        f"{{:{'>' if right else '<'}{min(max(map(len, column)), 2 * NARROWEST_TEXT)}}}"
        for column, right in zip(columns, are_numbers, strict=True)
    )
    return (line.format(*row).rstrip() for row in zip(*columns, strict=True))


def _rendered(content: object, width: int) -> list[str]:
    from rich.console import Console

    Console(file=(page := io.StringIO()), width=width, color_system=None, legacy_windows=False).print(content)
    return [line.rstrip() for line in page.getvalue().splitlines()]


def print_table(rows: Iterable[Sequence[str]]) -> None:
    """Print texts laid out as on a sheet: a row with only its first cell is a paragraph, and the rest are tables."""
    from rich.text import Text

    width = shutil.get_terminal_size((120, 24)).columns
    lines: list[str] = []
    rows = (row if "".join(row).isprintable() else [harmless(text).replace("\t", " ") for text in row] for row in rows)
    for (is_table, is_used), block in groupby(rows, key=lambda row: (any(row[1:]), any(row))):
        if is_table:
            # A terminal would fold long lines through the numbers; a file or a pager takes them whole.
            table = list(block)
            for number, panel in enumerate(panels(table, width) if sys.stdout.isatty() else [table]):
                lines += [""] * bool(number) + list(table_lines(panel, width))
        elif is_used:
            lines += _rendered(Text("\n".join(row[0] for row in block)), width)
        else:
            lines.append("")
    # A console that lacks a character must not lose the whole table.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo("\n".join(lines).strip("\n").encode(encoding, "replace").decode(encoding))


def as_csv_field(value: Value) -> str:
    """Full precision for a number; text that a spreadsheet would run as a formula is marked as text."""
    if isinstance(value, str):
        text = harmless(value)
        if WOULD_RUN.match(text) and not SIGNED_NUMBER.fullmatch(text):
            text = "'" + text
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
    if value is None or isinstance(value, bool):
        return readable(value)
    return str(value).removesuffix(".0")


def are_plain_fields(texts: Sequence[str]) -> bool:
    """Whether `as_csv_field` would leave all of these as they are; found far more quickly than by asking it."""
    joined = "\xa6".join(["", *texts])
    return joined.isprintable() and not NEEDS_QUOTES.search(joined) and not re.search("\xa6[-=+@ ]", joined)


def print_csv(rows: Iterable[Sequence[Value]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.writelines((",".join(map(as_csv_field, row)) or '""') + "\n" for row in rows)


def print_reasons(rows: Iterable[Sequence[Value]], place: Callable[[int, int], str]) -> bool:
    """Say on standard error why each error is one, with `place(row, column)`. Returns whether there were any."""
    places: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            if isinstance(value, CellError):
                places.setdefault((str(value), value.reason), []).append((r, c))
    for (text, reason), cells in list(places.items())[:MOST_REASONS]:
        where = list(dict.fromkeys(place(*cell) for cell in cells))
        more = f" and {len(where) - 3} more" if len(where) > 3 else ""
        click.echo(harmless(f"{text}{' in ' if where[0] else ''}{', '.join(where[:3])}{more}: {reason}"), err=True)
    if len(places) > MOST_REASONS:
        click.echo(f"There are {len(places) - MOST_REASONS} more reasons, further down.", err=True)
    return bool(places)
