"""The options of the commands that read a table."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import click

from posttest.analyses.expressions import FormulaCall, Rows, reworded
from posttest.analyses.settings import METHODS, Settings, Value
from posttest.cli.tables.file_options import FILE_OPTIONS, WatchedFile
from posttest.reading import Choices, UserFile, numbers

Command = TypeVar("Command", bound=Callable[..., Any])
Pair = tuple[Value, Value]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def number(text: str) -> float | None:
    """The number that was typed, if it is one."""
    typed = numbers.parse(numbers.tidy(text))
    if typed and typed.is_ambiguous and "," in text:
        raise click.BadParameter(f"The comma in {text} could mean two things. Leave it out, or use a decimal point.")
    return typed.value(".") if typed else None


def require_sound(successes: Value, total: Value, level: Value = "") -> None:
    """Refuse at once what the formulas would refuse on every row."""
    call = FormulaCall("BETA_CI", [successes, total, level, None, ...], ["estimate"])
    first = "The count" if total != "" else "It"
    [problem] = reworded(call.problem(), successes=first).values(Rows.all({}, 1))
    if problem:
        raise click.BadParameter(str(problem))


def probability(_: click.Context, option: click.Parameter, text: str | None) -> Pair | None:
    """10/100, 3% or beta(3, 39), as a formula's pair of arguments."""
    if text is None:
        return None
    value, *totals = re.split(r"/|\b(?:out of|of|in)\b", text)
    count, total = number(value), number(totals[0]) if len(totals) == 1 else None
    if totals and count is not None and total and "%" not in text:
        require_sound(count, total)
        return count, total
    if not totals and count is not None and 0 < count < 1:
        return count, ""
    if not totals and "(" in text:
        require_sound(text, "")
        return text, ""
    raise click.BadParameter(
        f'"{text}" is not a count with its total, such as 10/100, or a percentage between 0% and 100%, such as 3%.'
    )


def _level(_: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if not (level := number(text)):
        raise click.BadParameter(f'"{text}" is not a level. Give one such as 95%.')
    require_sound(1, 2, level)
    return numbers.of_one(level) if level > 1 else level


def _columns(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for text in texts:
        role, name = text.partition("=")[::2]
        key = role.strip().lower().replace("-", "_")
        if not key or not name.strip():
            raise click.BadParameter(f'"{text}" is not a role and a column\'s name, such as tp="True pos".')
        if chosen.setdefault(key, name) != name:
            raise click.BadParameter(f"{key} is given two columns. Keep one.")
    return chosen


@dataclass(frozen=True)
class Request:
    """What `table_options` gathers."""

    path: Path
    output: Path | None
    values: bool
    as_csv: bool
    overwrite: bool
    sheet: str | None
    chosen: dict[str, str]
    level: float | None
    method: str | None
    encoding: str | None
    cells: tuple[range, range] | None
    hidden: str | None
    counted_rows: tuple[int, ...]
    fill_down: bool | None
    units: dict[str, float]
    missing: tuple[float | None, ...]  # None for the word none
    decimal: str | None
    dates: str | None

    @cached_property
    def source(self) -> UserFile:
        choices = Choices(
            decimal=self.decimal,
            dates=self.dates,
            hidden=self.hidden,
            counted_rows=self.counted_rows,
            fill_down=self.fill_down,
            missing=tuple(code for code in self.missing if code is not None),
            has_no_other_codes=None in self.missing,
            units=self.units,
            cells=self.cells,
        )
        return WatchedFile(self.path, self.sheet, self.encoding, choices)

    def settings(self, base_rate: Pair | None, defaults: Settings | None = None, /, **given: Value | None) -> Settings:
        """The file's own settings, if it has any, with those that were given as options in their place."""
        given |= {"level": self.level, "method": self.method, "patient_method": self.method}
        if base_rate:
            given["base_rate"], given["base_total"] = base_rate
        return replace(
            (defaults or Settings()).as_saved_in(self.source),
            **{field: value for field, value in given.items() if value is not None},
        )


def table_options(command: Command) -> Command:
    """The input, how to read it, where the results go, and the kind of interval."""
    options = [
        click.argument("path", metavar="IN", type=FILE),
        click.option(
            "-o",
            "--output",
            metavar="OUT",
            type=click.Path(dir_okay=False, path_type=Path),
            help="Write a report (.html), a workbook (.xlsx) or values (.csv). Without it, print the results.",
        ),
        click.option("--values", is_flag=True, help="Write no formulas, for people without the add-in."),
        click.option("--csv", "as_csv", is_flag=True, help="Print CSV in place of a table."),
        click.option("--overwrite", is_flag=True, help="Replace OUT if it exists. IN is never replaced."),
        click.option(
            "--column",
            "chosen",
            metavar="ROLE=NAME",
            multiple=True,
            callback=_columns,
            help="Say which column is which.",
        ),
        click.option("--level", metavar="95%", callback=_level, help="The level of the intervals. [default: 95%]"),
        click.option("--method", type=click.Choice(METHODS, case_sensitive=False), help="The kind of interval."),
        *FILE_OPTIONS,
    ]
    for option in reversed(options):
        command = option(command)
    return command
