"""Numbers as people type them: decimal commas, thousands marks, units, signs, and words for "missing"."""

import math
import re
import unicodedata
from dataclasses import dataclass

from posttest.reading.cells import printable
from posttest.reading.units import PERCENT, UNIT, of_one, unit_in

__all__ = ["MISSING", "Typed", "of_one", "parse", "split_sign", "tidy"]

MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "missing", "nr", "not reported", "not recorded", "."}
MISSING |= {"-", "--", "\u2013", "\u2014"}
# For each decimal mark, the numbers that can be written with it.
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{other} '\u2019]\d{{3}})+|{in_lakhs}\d*)([{mark}]\d*)?(e[-+]?\d+)?",
        re.I,
    )
    for mark, other, in_lakhs in ((".", ",", r"[1-9]\d?(,\d\d)+,\d{3}|"), (",", ".", ""))
}
DIGITS_THEN_UNIT = re.compile(r"(.*?[\d.,]) ?(%|\u2030|per.*)", re.I)
SIGNS = {">=": ">=", "=>": ">=", "\u2265": ">=", "\u2a7e": ">=", "<=": "<=", "=<": "<=", "\u2264": "<=", "\u2a7d": "<="}
SIGNS |= {">": ">", "<": "<"}


@dataclass(frozen=True)
class Typed:
    """A typed number: what is seen, under each decimal mark that it could have been written with, and its unit."""

    readings: dict[str, float]
    unit: float | None

    @property
    def is_percent(self) -> bool:
        return self.unit == PERCENT

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def seen(self, mark: str | None) -> float:
        return self.readings[mark] if mark in self.readings else next(iter(self.readings.values()))

    def value(self, mark: str | None) -> float:
        """With its unit applied: a percentage gives its share of 1."""
        return of_one(self.seen(mark), self.unit) if self.unit else self.seen(mark)


def tidy(text: str) -> str:
    """Text without odd spaces, and with ordinary digits and signs."""
    # NFKC would make 105 of 10 to the power 5, and 1205 of 120 with a footnote's mark.
    raised = re.sub("(?<=[0-9])(?=[\xb2\xb3\xb9\u2070-\u2079])", "^", text)
    return printable(unicodedata.normalize("NFKC", raised).replace("\u2212", "-"))


def parse(text: str) -> Typed | None:
    """The number in tidy text, if it is one."""
    digits, unit = text, None
    if (found := DIGITS_THEN_UNIT.fullmatch(text)) and UNIT.fullmatch(found[2]):
        digits, unit = found[1], unit_in(found[2])
    readings = {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", digits).replace(",", "."))
        for mark, pattern in NUMBER.items()
        if pattern.fullmatch(digits)
    }
    return Typed(readings, unit) if readings and all(map(math.isfinite, readings.values())) else None


def split_sign(text: str) -> tuple[str, str]:
    """Any <, <=, > or >= before tidy text, in that spelling, and the rest."""
    typed = next((sign for sign in SIGNS if text.startswith(sign)), "")
    return SIGNS.get(typed, ""), text.removeprefix(typed).lstrip()
