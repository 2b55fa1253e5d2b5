"""The hidden sheets: a row for each outcome, and the cells that turn the choices into the number of a row."""

import math
from dataclasses import dataclass

from posttest.lookup import Lookup
from posttest.workbooks.book import Book

Bounds = tuple[float, float]

MARKS = ("at", "lower", "upper", "wide_lower", "wide_upper")
NOT_DONE = "Not done"


@dataclass(frozen=True)
class Question:
    """The group or a test. Each field but `takes_value` names a cell or a range."""

    label: str
    options: str
    choice: str  # From 0.
    problem: str
    takes_value: bool


class Workings:
    """The user fills in `Pick_n` and `Typed_n`, where n is 0 for the group. `Outcome` is 0 until they make sense."""

    def __init__(self, book: Book, lookup: Lookup) -> None:
        self.sheet = book.sheet("Workings", "Workings")
        self._row = 0
        self._columns = _write_outcomes(book, lookup)
        self.sheet.hide()
        self.sheet.set_column(0, 4, 30)
        pathway = lookup.pathway
        groups = [group.name for group in pathway.groups]
        self.questions = [self._ask(0, "Group", groups, [None] * len(groups))]
        for number, test in enumerate(pathway.tests, 1):
            names, bounds = [level.name for level in test.levels], [level.bounds for level in test.levels]
            self.questions.append(self._ask(number, test.name, [NOT_DONE, *names], [None, *bounds], test.least_value))
        self.let(
            "Problem", _first({f'{each.problem}<>""': f'{each.label}&": "&{each.problem}' for each in self.questions})
        )
        strides = [lookup.group_stride, *lookup.strides]
        self.terms = [f"{question.choice}*{stride}" for question, stride in zip(self.questions, strides, strict=True)]
        self.let("Outcome", f'IF(Problem="",1+{"+".join(self.terms)},0)')
        self.entries = '&"|"&'.join(f'Pick_{number}&"|"&Typed_{number}' for number in range(len(self.questions)))
        self.let("Entries_used", self.entries)

    def line(self, *cells: str | float | None) -> int:
        """Write a row, and give its number. A text that starts with = is a formula, so pass no user's text."""
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str) and cell.startswith("="):
                self.sheet.formula(self._row, column, cell)
            else:
                self.sheet.put(self._row, column, cell)
        return self._row

    def let(self, name: str, formula: str) -> str:
        self.sheet.define(name, self.line(name, "=" + formula), 1)
        return name

    def keep(self, name: str, text: str) -> str:
        """Put a user's text in a cell, for formulas to refer to."""
        self.sheet.put(self.line(name), 1, text, name=name)
        return name

    def find(self, column: str, outcome: str = "Outcome") -> str:
        return f"INDEX(Outcomes,{outcome},{self._columns[column]})"

    def text(self, column: str, outcome: str = "Outcome") -> str:
        return self.find(column, outcome) + '&""'

    def _ask(
        self, number: int, label: str, options: list[str], bounds: list[Bounds | None], least: float = 0
    ) -> Question:
        """A row for each option. Column C holds its position if it is picked, and D if its bounds hold the value."""
        pick, typed = f"Pick_{number}", f"Typed_{number}"
        self.keep(f"Label_{number}", label)
        first = self._row + 1
        for position, (option, ends) in enumerate(zip(options, bounds, strict=True), 1):
            # Compared one by one, since MATCH would take a * or ? in a name for a wildcard.
            is_picked = f'=IF({pick}&""=B{self._row + 2}&"",{position},0)'
            is_typed = f"=IF(AND(ISNUMBER({typed}),{_within(typed, *ends)}),{position},0)" if ends else 0
            self.sheet.put(self.line(None, None, is_picked, is_typed), 1, option)
        self.sheet.define(f"Options_{number}", first, 1, len(options))
        picked, placed = (f"MAX({column}{first + 1}:{column}{self._row + 1})" for column in "CD")
        problems = {
            f'AND({picked}=0,{pick}&""<>"")' if number else f"{picked}=0": "choose from the list.",
            f'{typed}&""=""': "",
            f"NOT(ISNUMBER({typed}))": "type only a number, with no unit.",
            f"{placed}=0": "no result covers that value.",
            f"AND({picked}>0,{picked}<>{placed})": "the result and the value disagree. Delete one of them.",
            f"AND({picked}=0,{typed}>0,{typed}<{least:.15G})": "very low. Check its unit, or choose the result.",
        }
        return Question(
            label=f"Label_{number}",
            options=f"Options_{number}",
            choice=self.let(f"Choice_{number}", f"MAX({picked},{placed},1)-1"),
            problem=self.let(f"Problem_{number}", _first({test: f'"{text}"' for test, text in problems.items()})),
            takes_value=any(bounds),
        )


def _first(cases: dict[str, str]) -> str:
    """A formula for the value beside the first test that is true, or else for ""."""
    return "".join(f"IF({test},{value}," for test, value in cases.items()) + '""' + ")" * len(cases)


def _within(value: str, low: float, high: float) -> str:
    """`low <= value < high`. A bound can be a hair above a round number, which a spreadsheet's 15 digits lose."""
    tests = []
    for bound, on_it, just_above in ((low, ">=", ">"), (high, "<", "<=")):
        if math.isfinite(bound):
            written = f"{bound:.15G}"
            tests.append(f"{value}{just_above if bound > float(written) else on_it}{written}")
    return ",".join(tests) or "TRUE"


def _write_outcomes(book: Book, lookup: Lookup) -> dict[str, int]:
    """Gives each column's number, from 1."""
    sheet = book.sheet("Outcomes")
    sheet.hide()
    numbers = zip(
        (*MARKS, "icons_filled", "icons"),
        (*zip(*lookup.places, strict=True), *zip(*lookup.icons, strict=True)),
        strict=True,
    )
    columns = {**lookup.texts, **dict(numbers)}
    # The draft, which is calculated for the stored values, needs only the rows that are read before any choice.
    tests = zip(lookup.pathway.tests, lookup.strides, strict=True)
    at_first = [0, *(level * stride for test, stride in tests for level in range(1, len(test.levels) + 1))]
    rows = at_first if sheet.results is None else range(len(lookup.outcomes))
    for column, (name, cells) in enumerate(columns.items()):
        sheet.put(0, column, name)
        write = sheet.write_string if name in lookup.texts else sheet.write_number
        for row in rows:
            if cells[row] != "":
                write(row + 1, column, cells[row])
    sheet.define("Outcomes", 1, 0, len(lookup.outcomes), len(columns))
    return {name: number for number, name in enumerate(columns, 1)}
