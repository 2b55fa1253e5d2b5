"""The spreadsheet functions that the embedded engine may calculate, and what each argument may be.

These are the forms that our own workbooks use, of every released format: add one when a workbook needs it, and never
remove one. tests/hosts/embedded/test_forms.py tries each on awkward values in real Calc.
"""

from typing import NamedTuple


class Takes(NamedTuple):
    """What an argument may be. If guards.py has a function named `guard`, that sees to it, given `bounds` too."""

    guard: str
    bounds: tuple[float, ...] = ()
    is_single: bool = True

    def is_met_by(self, gives: "Takes", literal: object) -> bool:
        """Whether an argument needs no guard: `gives` is what it always is, and `literal` its value if it is typed."""
        if self.bounds:
            return type(literal) is float and literal.is_integer() and self.bounds[0] <= literal <= self.bounds[1]
        if self is SOME_TEXT:
            return type(literal) is str and literal != ""
        return self in (gives, SINGLE) or (self, gives) in ((CONDITION, TRUTH), (VALUE, NUMBER))


SINGLE = Takes("single")
NUMBER = Takes("number")
STRICTLY_NUMBER = Takes("strictly_number")
TEXT = Takes("text")
SOME_TEXT = Takes("some_text")
TRUTH = Takes("truth")
VALUE = Takes("value")  # A number or a text.
SOUGHT = Takes("sought")
WORD = Takes("word")  # A criterion with no operator, digit or wildcard.
NUMBERS = Takes("numbers", is_single=False)  # Text and empty cells in a range are skipped.
CONDITION = Takes("condition")
ZERO = Takes("typed", (0, 0))
RANGE = Takes("range", is_single=False)
ANYTHING = Takes("anything", is_single=False)
BRANCH = Takes("branch", is_single=False)  # It may become the function's result.


def between(least: float, most: float) -> Takes:
    return Takes("number", (least, most))


def whole(least: int, most: int = 2**20) -> Takes:
    return Takes("whole", (least, most))


class Form(NamedTuple):
    arguments: tuple[Takes, ...]
    gives: Takes = NUMBER
    optional: int = 0  # How many of the last arguments may be left off.
    repeats: bool = False  # The last may be given again and again.

    def takes(self, count: int) -> tuple[Takes, ...] | None:
        """What each of so many arguments may be. None if the form has no such number."""
        spare = count - len(self.arguments)
        if spare < -self.optional or (spare > 0 and not self.repeats):
            return None
        return (self.arguments + self.arguments[-1:] * spare)[:count]


_GROUPS = {
    "IF": Form((CONDITION, BRANCH, BRANCH), BRANCH, optional=1),
    "IFERROR": Form((BRANCH, BRANCH), BRANCH),
    "CHOOSE": Form((whole(1), BRANCH), BRANCH, repeats=True),
    "AND OR": Form((TRUTH,), TRUTH, repeats=True),
    "NOT": Form((TRUTH,), TRUTH),
    "TRUE FALSE": Form((), TRUTH),  # As Calc saves these two.
    "ISBLANK ISERROR ISTEXT": Form((SINGLE,), TRUTH),
    "ISNUMBER": Form((VALUE,), TRUTH),
    "ERROR.TYPE": Form((VALUE,)),
    "NA NOW": Form(()),
    "ABS INT LOG10 SQRT": Form((NUMBER,)),
    "ROUND": Form((NUMBER, whole(-9, 15))),
    "DAY MONTH YEAR": Form((between(61, 2958465),)),  # From March 1900, when the hosts' calendars meet.
    "DATE": Form((whole(1901, 9999), whole(1, 12), whole(1, 31))),
    "BETADIST": Form((between(0, 1), between(1e-9, 1e12), between(1e-9, 1e12))),
    "AVERAGE COUNT MAX MEDIAN MIN SUM": Form((NUMBERS,), repeats=True),
    "COUNTA": Form((ANYTHING,), repeats=True),
    "SUMPRODUCT": Form((NUMBERS,)),
    "LARGE SMALL": Form((NUMBERS, whole(1))),
    "RANK": Form((NUMBER, NUMBERS, ZERO)),
    "COUNTIF": Form((RANGE, WORD)),
    "MATCH": Form((SOUGHT, RANGE, ZERO)),
    "INDEX": Form((ANYTHING, whole(1), whole(1)), ANYTHING, optional=1),
    "CHAR": Form((whole(1, 126),), TEXT),
    "CLEAN LOWER TRIM": Form((TEXT,), TEXT),
    "LEN": Form((TEXT,)),
    "FIND": Form((SOME_TEXT, TEXT)),
    "FIXED": Form((between(-1e9, 1e9), whole(0, 15)), TEXT),
    "LEFT": Form((TEXT, whole(0)), TEXT),
    "REPT": Form((TEXT, whole(0, 100)), TEXT),
    "MID": Form((TEXT, whole(1), whole(0)), TEXT),
    "SUBSTITUTE": Form((TEXT, SOME_TEXT, TEXT, whole(0)), TEXT, optional=1),
}
FORMS = {name: form for names, form in _GROUPS.items() for name in names.split()}
