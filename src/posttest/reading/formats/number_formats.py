"""What a cell's format adds to its number's meaning: 00123 is an ID, 100% is no count of 1, and 0.5"%" is not 50%."""

import operator
import re
from dataclasses import dataclass
from functools import lru_cache

from posttest.reading.cells import SeenCell
from posttest.reading.numbers import split_sign
from posttest.reading.units import is_unit

CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
COMPARISONS["<>"] = operator.ne
SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*;')
# Quoted or escaped text; then what is never seen (padding, a colour or a condition); then any other character.
TOKEN = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[.*?\]|(General|.)', re.IGNORECASE)
DIGITS = {"0", "#", "?", "general"}


@dataclass(frozen=True)
class Dress:
    """What stands around a number's digits."""

    before: str = ""
    after: str = ""
    least_digits: int = 1
    is_scaled: bool = False  # shown times 100, as a true percent format does
    word: str = ""  # shown in place of the number

    @classmethod
    def telling(cls, before: str, after: str, least_digits: int, *, is_scaled: bool) -> "Dress":
        """Only what changes the meaning: a sign such as <, a unit such as %, and leading zeros."""
        unit = "%" if is_scaled or before.strip() == "%" else after.strip() if is_unit(after) else ""
        return cls(split_sign(before.strip())[0], unit, 1 if unit else max(least_digits, 1), is_scaled)

    def on(self, number: float) -> SeenCell:
        """The number, or else the text that is seen, with none of the digits lost."""
        if self == PLAIN:
            return number
        digits = f"{number * (100 if self.is_scaled else 1):0{self.least_digits}.15g}"
        if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", digits):
            digits += "0"  # 1.234 could be read as 1234
        return self.word or f"{self.before}{digits}{' ' * self.after[:1].isalpha()}{self.after}"


PLAIN = Dress()


def as_seen(number: float, number_format: str) -> SeenCell:
    return _dress(section_for(number, number_format), number_format).on(number)


def is_telling(number_format: str) -> bool:
    return any(_dress(section, number_format) != PLAIN for section in _sections(number_format))


def is_word_for_a_code(shown: str) -> bool:
    """Whether what a cell shows in place of its number, such as Yes, is what it means."""
    return shown[:1].isalpha() and shown.lower() not in ("nil", "zero", "none")


def section_for(number: float, number_format: str) -> str:
    """The part of the format that shows this number."""
    sections = _sections(number_format)
    if len(sections) == 1:
        return sections[0]
    if not CONDITION.search(number_format):
        return sections[1 if number < 0 else 2 if number == 0 and len(sections) > 2 else 0]
    for section in sections:
        condition = CONDITION.search(section)
        if condition is None or COMPARISONS[condition[1]](number, float(condition[2])):
            return section
    return "General"


@lru_cache(maxsize=1000)
def _sections(number_format: str) -> list[str]:
    return [section[:-1] for section in SECTION.findall(number_format + ";")][:3] or [number_format]


@lru_cache(maxsize=1000)
def _dress(section: str, number_format: str) -> Dress:
    tokens = [(quoted or escaped, bare) for quoted, escaped, bare in TOKEN.findall(section)]
    digits = [index for index, (_, bare) in enumerate(tokens) if bare.lower() in DIGITS]
    texts = ["".join(token) for token in tokens]
    if not digits:
        if is_word_for_a_code(word := "".join(texts).strip()):
            return Dress(word=word)
        # A dash for 0, or "<0.1%", means the number all the same.
        others = (
            other for other in _sections(number_format) if re.search("[0#?]", re.sub(r'".*?"|\[.*?\]', "", other))
        )
        return next((_dress(other, other) for other in others), PLAIN)
    pattern = "".join(texts[digits[0] : digits[-1] + 1])
    before, after = "".join(texts[: digits[0]]), "".join(texts[digits[-1] + 1 :])
    return Dress.telling(before, after, len(pattern) if set(pattern) == {"0"} else 1, is_scaled=("", "%") in tokens)
