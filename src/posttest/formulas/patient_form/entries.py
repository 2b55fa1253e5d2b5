"""A block of input cells. Each reader gives a cell's value, or else None and a message on what to do."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

from posttest import wording
from posttest.core.distributions import LARGEST_COUNT
from posttest.formulas import ERRORS, FORMULAS, Cell, CellError, run
from posttest.formulas.patient_form.layout import InputArea

Entry = float | str | None
Cells = tuple[tuple[Entry, ...], ...]
Choice = TypeVar("Choice", bound=StrEnum)

# In a percentage cell, a spreadsheet adds a % sign to whatever starts with a digit.
_ONE_IN = re.compile(r"(\d+)\s*(?:in|/|per)\s*(\d{1,3}(?:[,. \xa0\u202f]\d{3})+|\d+)%?", re.IGNORECASE)
_PASTED_TEXT = "This is text, not a number. Type the number afresh, with nothing else in the cell."
_RAREST = 1 / LARGEST_COUNT


class Tone(StrEnum):
    NOTE = "note"
    WARNING = "warning"
    TO_DO = "to do"  # This one and the next stand in the way of an answer.
    WRONG = "wrong"


class Message(NamedTuple):
    text: str
    tone: Tone
    column: int = 0

    @property
    def is_problem(self) -> bool:
        return self.tone in (Tone.TO_DO, Tone.WRONG)


def call(name: str, *arguments: Entry) -> Cell | None:
    """A public formula's first result, or None if it refuses."""
    result = run(FORMULAS[name], arguments)[0][0]
    return None if isinstance(result, CellError) else result


def spelled(name: str, *arguments: Entry) -> str:
    """That call as one would type it."""
    texts = ("" if each is None else f'"{each}"' if isinstance(each, str) else f"{each:.12g}" for each in arguments)
    return f"{name}({','.join(texts)})"


def out_of(count: float, total: float) -> str:
    return f"{wording.count(count)} of {wording.count(total)}"


class Entries:
    def __init__(self, area: InputArea, cells: Cells) -> None:
        self.area, self.cells = area, cells
        self.messages: dict[int, Message] = {}

    @property
    def problem(self) -> str:
        """The first one, with its place; or ""."""
        problems = ((row, each) for row, each in sorted(self.messages.items()) if each.is_problem)
        return next((f"{self.area.place(row, each.column)}: {each.text}" for row, each in problems), "")

    def say(self, row: int, text: str, tone: Tone = Tone.NOTE, column: int = 0) -> None:
        """A row shows one message: the first of the gravest."""
        tones = list(Tone)
        if row not in self.messages or tones.index(tone) > tones.index(self.messages[row].tone):
            self.messages[row] = Message(text, tone, column)

    def refuse(self, row: int, text: str, column: int = 0) -> None:
        self.say(row, text, Tone.WRONG, column)

    def has(self, rows: Iterable[int], columns: Iterable[int] = (0,)) -> bool:
        return any(self.cells[row][column] is not None for row in rows for column in columns)

    def entry(self, row: int, column: int = 0, missing: str = "") -> Entry:
        """An input is optional if there is no sentence for `missing`."""
        value = self.cells[row][column]
        if value is None and missing:
            self.say(row, missing, Tone.TO_DO, column)
        if isinstance(value, str) and value in ERRORS.values():
            self.refuse(row, f"This cell holds the error {value}. Type its value afresh.", column)
            return None
        return value

    def text(self, row: int, longest: int, column: int = 0, missing: str = "") -> str:
        value = self.entry(row, column, missing)
        text = f"{value:.15g}" if isinstance(value, float) else " ".join((value or "").split())
        if len(text) > longest:
            self.say(row, f"The Report has room for {longest} characters of this.", Tone.WARNING, column)
            return text[: longest - 1] + "…"
        return text

    def choice(self, row: int, choices: type[Choice], missing: str = "") -> Choice | None:
        value = self.entry(row, 0, missing)
        chosen = next((each for each in choices if each.casefold() == str(value).casefold()), None)
        if chosen is None and value is not None:
            self.refuse(row, "Choose from the list: click the arrow beside the cell.")
        return chosen

    def number(self, row: int, column: int = 0, missing: str = "") -> float | None:
        value = self.entry(row, column, missing)
        if isinstance(value, str):
            self.refuse(row, _PASTED_TEXT, column)
            return None
        return value

    def count(self, row: int, column: int = 0, missing: str = "", least: int = 0) -> float | None:
        value = self.number(row, column, missing)
        if value is None or value == least or 1 <= value <= LARGEST_COUNT:
            return value
        if 0 < value < 1:
            self.refuse(row, "Type a number of people, not a percentage: for 75% of 80, type 60.", column)
        else:
            self.refuse(row, f"This number of people must be from {least} to a billion.", column)
        return None

    def share(self, row: int, column: int = 0, missing: str = "", *, inner: bool = False) -> float | None:
        """A percentage, or "1 in 10,000". An `inner` one cannot be 0% or 100%."""
        value = self.entry(row, column, missing)
        if isinstance(value, str):
            found = _ONE_IN.fullmatch(value)
            among = found and float(re.sub(r"\D", "", found[2]))
            if not found or not among:
                advice = "Type a percentage, such as 5%, or a frequency, such as 1 in 10,000."
                self.refuse(row, "This is text, not a number. " * value[0].isdigit() + advice, column)
                return None
            value = float(found[1]) / among
        if value is None or _RAREST <= value <= 1 - _RAREST or (value in (0, 1) and not inner):
            return value
        if 0 <= value <= 1:
            self.refuse(row, "This must be above 0% and below 100%: nothing here is certain.", column)
        else:
            self.refuse(row, "This must be from 0% to 100%. Type the % sign.", column)
        return None

    def stated(self, row: int, column: int = 0) -> str:
        """A share that has been read, as it was typed."""
        value = self.cells[row][column]
        return wording.stated_percent(value) if isinstance(value, float) else str(value).removesuffix("%")

    def note_if_tiny(self, row: int) -> None:
        """Typed in a percentage cell, 0.15 is 0.15%, and may have been meant as 15%."""
        value = self.cells[row][0]
        if isinstance(value, float) and 0 < value < 0.01:
            meant = wording.stated_percent(100 * value)
            self.say(row, f"That is {wording.frequency(value)}. If you meant {meant}, type it with its % sign.")

    def read_back(self, row: int, count: float, total: float, measure: str) -> None:
        """Two counts as a percentage, which shows up 75 typed for 75%."""
        share = wording.percent(count / total, observed=True)
        proof = " No study proves that, and the Report allows for it." if count in (0, total) else ""
        self.say(row, f"{out_of(count, total)} is a {measure} of {share}.{proof}")
