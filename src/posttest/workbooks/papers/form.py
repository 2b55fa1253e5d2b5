"""What an input cell takes: validation stops bad typing, and rules also catch what is pasted."""

from dataclasses import dataclass

from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

LARGEST_COUNT = 1_000_000_000

Rule = tuple[str, str]  # A condition that makes the input wrong, with @ for its cell; and the sentence for it.


@dataclass(frozen=True)
class Number:
    prompt: str
    least: float
    most: float
    style: Style
    rules: tuple[Rule, ...]

    def validate(self, sheet: Sheet, row: int, column: int) -> None:
        limits = [sentence for _, sentence in self.rules if " must " in sentence]
        between = {"validate": "decimal", "criteria": "between", "minimum": self.least, "maximum": self.most}
        messages = {"input_message": self.prompt, "error_message": " ".join([*limits, self.prompt])}
        sheet.data_validation(row, column, row, column, between | messages)


def number(prompt: str, least: float, most: float, style: Style, *rules: Rule) -> Number:
    return Number(prompt, least, most, style, (("NOT(ISNUMBER(@))", "This is not a number. " + prompt), *rules))


def count(least: int) -> Number:
    return number(
        "Type a number of people: for 75% of 80, type 60.",
        least,
        LARGEST_COUNT,
        {},
        ("AND(@>0,@<1)", "Type a number of people, not a percentage: for 75% of 80, type 60."),
        (f"@<{least}", f"This number of people must be {least} or more."),
        (f"@>{LARGEST_COUNT}", "This number of people must be a billion or fewer."),
    )


def percentage(prompt: str, least: float = 0, most: float = 1) -> Number:
    outside = (f"OR(@<{least},@>{most})", f"This must be from {100 * least:g}% to {100 * most:g}%. Type the % sign.")
    return number(prompt, least, most, {"num_format": "0.0###%"}, outside)
