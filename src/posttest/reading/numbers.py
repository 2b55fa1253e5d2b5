"""Numbers as people type them: decimal commas, thousands marks, percent signs, and words for "missing"."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from posttest.reading.table import printable

MISSING = {
    "",
    "na",
    "n/a",
    "n.a.",
    "nan",
    "null",
    "missing",
    "nr",
    "not reported",
    ".",
    "-",
    "--",
    "\u2013",
    "\u2014",
}

# For each decimal mark, the numbers that can be written with it.
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{other} '\u2019]\d{{3}})+|\d*)([{mark}]\d*)?(e[-+]?\d+)?", re.I
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class Typed:
    """A typed number: its value under each decimal mark that it could have been written with."""

    readings: dict[str, float]
    is_percent: bool

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def value(self, mark: str | None) -> float:
        return self.readings[mark] if mark in self.readings else next(iter(self.readings.values()))


def tidy(text: str) -> str:
    """Text without odd spaces, and with ordinary digits and signs."""
    return printable(unicodedata.normalize("NFKC", text).replace("\u2212", "-"))


def parse(text: str) -> Typed | None:
    """The number in tidy text, if it is one. A percentage gives its share of 1."""
    digits = text.removesuffix("%").rstrip()
    is_percent = digits != text
    readings = {}
    for mark, pattern in NUMBER.items():
        if pattern.fullmatch(digits):
            value = float(re.sub(rf"[^\d{mark}eE+-]", "", digits).replace(",", "."))
            readings[mark] = of_one(value) if is_percent else value
    return Typed(readings, is_percent) if readings and all(map(math.isfinite, readings.values())) else None


def of_one(percentage: float) -> float:
    """What a spreadsheet stores for a typed percentage: 0.07 for 7%, where dividing may end in ...001."""
    return float(f"{percentage / 100:.15g}")


def decimal_marks(numbers: Iterable[Typed]) -> set[str]:
    """The decimal marks that these numbers prove to be in use."""
    return {mark for number in numbers if len(number.readings) == 1 for mark in number.readings}
