"""The one table of argument cases that every host runs: each argument of each formula omitted, empty, text, an error.

test_cases.py holds `case.expected()` to the rules for such arguments, and each host must then agree with it.
"""

from dataclasses import dataclass

import pytest

from posttest.formulas import FORMULAS, run

OMITTED = ...
EMPTY = None
TEXT = "banana"
ERROR = "#DIV/0!"
KINDS = {"omitted": OMITTED, "empty": EMPTY, "text": TEXT, "error": ERROR}

# Where a sheet that runs `case.formula()` must have an empty cell and =1/0.
EMPTY_CELL, ERROR_CELL = "Z1", "Z2"

TEST = (60, 80, 135, 150)
BASE = (10, 100)
TWO_TESTS = ([["positive"], ["positive"]], 0.5, [[60], [45]], [[80], [50]], [[135], [80]], [[150], [100]])
UNCERTAIN_RATIO = run(FORMULAS["LR_FROM_CI"], [4, 2, 8])[0][0]
GROUPS = [["blood"], ["scan"]]
STUDIES = ([[60], [45], [19], [30]], [[20], [5], [2], [9]], [[15], [20], [9], [4]], [[135], [80], [22], [70]])
# None of these is a default, so a host that loses or shifts an argument gives another result.
OPTIONS = (0.9, "upper", "upper,median", "jeffreys")

# A good call of each formula, with every argument given. A list is a range, as rows.
GOOD_CALLS = {
    "BETA_CI": (35, 50, *OPTIONS),
    "ELICIT_BETA": (0.05, 0.039, "a,b"),
    "PTP_POS": (*TEST, *BASE, *OPTIONS),
    "PTP_NEG": (*TEST, *BASE, *OPTIONS),
    "PTP_ABOVE": (0.5, "positive", *TEST, *BASE, "estimate,problem", "jeffreys"),
    "PTP_RANGE": (0.05, 0.15, 5, 15, "upper"),
    "LR_RANGE": ("negative", 0.9, 0.98, 0.38, 0.52, "upper"),
    "LR_POS": (*TEST, *OPTIONS),
    "LR_NEG": (*TEST, *OPTIONS),
    "BETA_FROM_CI": (0.81, 0.78, 0.84, 0.9, "a,b"),
    "ELICIT_BOUND": (0.9, 0.75, 0.8, "a,b"),
    "PTP_SERIES": (*TWO_TESTS, *BASE, *OPTIONS, GROUPS),
    "PTP_SERIES_ABOVE": (0.1, *TWO_TESTS, *BASE, "estimate,problem", "jeffreys", GROUPS),
    "PTP_LR": (6, *BASE, *OPTIONS),
    "PTP_LR_ABOVE": (0.5, 6, *BASE, "estimate,problem", "jeffreys"),
    "LR_BAND": (24, 200, 232, 800, *OPTIONS),
    "LR_FROM_CI": (20, 13, 30, 0.9, "upper"),
    "LR_ELSEWHERE": (6, "review", 0.9, "upper", "upper"),
    "LR_COMBINE": ([[9], [UNCERTAIN_RATIO]], 0.5, GROUPS, 0.9, "upper", "upper"),
    "LR_POOLED": ("positive", *STUDIES, "average", 0.9, "upper", "upper"),
    "POOL_TABLE": (*STUDIES, 0.9, "sensitivity,lower", "ml"),
    "ROC_AUC": ([[3], [7], [5], [2], [6]], [["well"], ["ill"], ["ill"], ["well"], ["well"]], "ill", ">=", 0.9, "lower"),
    "DIFF_CI": (56, 70, 48, 80, 0.9, "lower"),
    "FUNNEL_TABLE": ([[12], [30], [41]], [[100], [240], [150]], 0.9, "lower"),
    "TARGET_VERDICT": ("100%", 0.9, 0.999, 1, "verdict,share"),
    "DIAG_TABLE": (60, 20, 15, 135, *BASE, 0.9, "sensitivity,lr_pos,lower", "jeffreys"),
    "CUTOFF_TABLE": ([[1], [2], [3], [4]], [["well"], ["ill"], ["well"], ["ill"]], "ill", ">=", "cutoff", [[2], [4]]),
}


@dataclass(frozen=True)
class Case:
    name: str
    position: int | None = None
    kind: str = "good"

    @property
    def id(self):
        return f"{self.name}-{self.kind}" + ("" if self.position is None else f"-{self.argument.name}")

    @property
    def argument(self):
        return FORMULAS[self.name].arguments[self.position]

    @property
    def arguments(self):
        """As a host passes them: OMITTED, EMPTY, ERROR (standing for the error value), a number, text or rows."""
        return [KINDS[self.kind] if i == self.position else good for i, good in enumerate(GOOD_CALLS[self.name])]

    def formula(self):
        """As typed in a cell."""
        return f"={self.name}({','.join(map(typed, self.arguments)).rstrip(',')})"

    def expected(self):
        """The rows that the formula gives."""
        return run(FORMULAS[self.name], [None if cell is OMITTED else cell for cell in self.arguments])


CASES = [Case(name) for name in GOOD_CALLS] + [
    Case(name, position, kind) for name, call in GOOD_CALLS.items() for position in range(len(call)) for kind in KINDS
]


def approx_rows(rows):
    """Equal to the same rows from any host, numbers within 1e-9."""
    return [pytest.approx(list(row), abs=1e-9) for row in rows]


def typed(cell):
    """An argument as it is typed in a formula."""
    if isinstance(cell, list):
        return "{" + ";".join(",".join(map(typed, row)) for row in cell) + "}"
    if cell in (OMITTED, EMPTY, ERROR):
        return {OMITTED: "", EMPTY: EMPTY_CELL, ERROR: ERROR_CELL}[cell]
    return f'"{cell}"' if isinstance(cell, str) else repr(cell)
