"""The choices that hold for every row. In a workbook, each is a named cell."""

from dataclasses import dataclass, replace

from posttest.analyses.expressions import Setting
from posttest.reading import SeenCell, UserFile, as_text, numbers

Value = str | float
DEFAULT_LEVEL = 0.95


@dataclass(frozen=True)
class Settings:
    level: Value = DEFAULT_LEVEL
    method: Value = "crawford"
    patient_method: Value = "crawford"
    base_rate: Value = ""
    base_total: Value = ""
    sensitivity: Value = ""
    sensitivity_total: Value = ""
    specificity: Value = ""
    specificity_total: Value = ""
    condition: Value = ""
    direction: Value = ""

    def cell(self, field: str) -> Setting:
        return Setting(field.capitalize(), getattr(self, field))

    def as_saved_in(self, source: UserFile) -> "Settings":
        """One of our own workbooks keeps its settings, so that the command gives what the workbook shows."""
        saved = source.labelled_cells(START_SHEET)
        if LABELS["level"] not in saved:
            return self
        return replace(
            self, **{field: _value(saved[label]) for field, label in LABELS.items() if saved.get(label, "") != ""}
        )


def _value(cell: SeenCell) -> Value:
    text = as_text(cell)
    number = numbers.parse(text)
    return number.value(None) if number and (number.is_percent or not isinstance(cell, str)) else text


ACCURACY_FIELDS = "sensitivity", "sensitivity_total", "specificity", "specificity_total"
START_SHEET = "Start"
# What stands beside each cell on a workbook's first sheet.
LABELS = {
    "level": "Level of the intervals",
    "method": "Interval method",
    "patient_method": "Interval method for patients",
    "base_rate": "Base rate",
    "base_total": "Base rate: out of",
    "sensitivity": "Sensitivity",
    "sensitivity_total": "Sensitivity: out of",
    "specificity": "Specificity",
    "specificity_total": "Specificity: out of",
    "condition": "Status that means the condition",
    "direction": "Direction of a positive score",
}
BASE_RATE_NAMES = {"base_cases": f"[{LABELS['base_rate']}]", "base_total": f"[{LABELS['base_total']}]"}
POSTERIOR_METHODS = ["crawford", "jeffreys", "uniform"]
METHODS = [*POSTERIOR_METHODS, "exact", "wilson"]
COHORT = "cohort"  # as a base rate: each table's own
DIRECTIONS = [">=", "<="]
