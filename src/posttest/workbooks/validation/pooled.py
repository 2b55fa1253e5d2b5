"""The sheet of pooled figures, which follow the sheet of studies."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from posttest.analyses.analysis import SheetPart
from posttest.analyses.expressions import (
    Expression,
    If,
    Operation,
    Place,
    Rows,
    Setting,
    SheetColumn,
    Term,
    all_of,
    equal,
    is_empty,
    is_given,
    joined,
    unequal,
    values_of,
)
from posttest.analyses.settings import COHORT, Settings
from posttest.analyses.validation.exhibits import COUNT_HEADINGS
from posttest.analyses.validation.review import (
    ALL_LABEL,
    BY_LABEL,
    METHOD_LABEL,
    POOL_METHODS,
    POOLED_SHEET,
    Review,
    StudyGroup,
)
from posttest.analyses.validation.review_exhibits import AFTER_A_RESULT, POOLED_MEASURES, REVMAN
from posttest.analyses.validation.studies import STUDY, TO_POOL, Studies
from posttest.formulas import FORMULAS, run
from posttest.reading import read_labels
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import enter

WIDTHS = (34, 24, 24, 50)
HEADINGS = "Measure", "Average", "In a new setting", "For a pathway (Bayesian fit): paste it there as a value"
METHOD_HELP = "bayes is the safer with few studies. ml is maximum likelihood, as Cochrane reviews use."
NOT_ASKED = "To pool, choose a method above. Every row of Studies must then be a different study of the same test."
RESULTS = {"lr_pos": "positive", "lr_neg": "negative"}
SPREAD = {
    "sd_sensitivity": "SD of logit sensitivity",
    "sd_specificity": "SD of logit specificity",
    "correlation": "Correlation",
}


@dataclass(frozen=True)
class _Range(Expression):
    """A whole column of the sheet of studies, by its defined name."""

    name: str
    studies: Studies

    def formula(self, place: Place) -> str:
        return self.name

    def values(self, rows: Rows) -> Any:
        return self.studies.whole(self.studies.names[self.name])


@dataclass(frozen=True)
class _IsNoTotal(Expression):
    """For a row that the user types later. Any in their file was taken out as it was read."""

    label: SheetColumn

    def formula(self, place: Place) -> str:
        return f'{place.address(self.label)}<>"Total"'

    def values(self, rows: Rows) -> bool:
        return True


class Pools:
    """Gives the sheet of studies four working columns for each group: its own sound rows' counts, and no others."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self.ranges = [self._add_columns(number, group) for number, group in enumerate(review.groups, 1)]

    def _add_columns(self, number: int, group: StudyGroup) -> list[_Range]:
        studies = self.review.studies
        conditions: list[Expression] = [studies.is_sound]
        if STUDY in studies.roles:
            conditions.append(_IsNoTotal(studies.roles[STUDY]))
        for index, label in group.labels.items():
            column, (names, codes) = list(studies.cells)[index], read_labels(studies.found.table, index)
            studies.inputs[column] = np.array(names, dtype=object)[codes]
            conditions.append(equal(Operation("TRIM({})", lambda labels: labels, [column]), label))
        ranges = []
        for heading, count in zip(COUNT_HEADINGS, studies.counts, strict=True):
            column = SheetColumn(f"{TO_POOL}, {heading} of {group.name[:40]}", "number")
            ranges.append(_Range(f"Pool_{number}_{heading}", studies))
            studies.names[ranges[-1].name] = studies.add(column, If(all_of(*conditions), count, ""), SheetPart.WORKINGS)
        return ranges


def _call(name: str, *terms: Term) -> Operation:
    """One of our formulas, where it gives one cell."""
    written = f"{name}({','.join(['{}'] * len(terms))})"
    return Operation(written, lambda *cells: run(FORMULAS[name], list(cells))[0][0], terms)


def draw_pooled(book: Book, pools: Pools, settings: Settings, edition: Edition, mark: str) -> None:
    sheet = book.sheet(POOLED_SHEET, f"Pooled accuracy{mark}", landscape=True)
    sheet.hide_gridlines(2)
    for column, width in enumerate(WIDTHS):
        sheet.set_column(column, column, width)
    asked = pools.review.asked
    method = Setting("Pooling_method", asked.method or "")
    intervals = If(equal(method, "ml"), "confidence", "credible")
    caption = joined("By the bivariate model, with ", intervals, " intervals at the level on the sheet Start.")
    enter(sheet, 1, 0, caption, edition, styles.TEXT)
    sheet.put(2, 0, METHOD_LABEL, styles.TEXT)
    sheet.put(2, 1, method.value, styles.INPUT if edition.is_live else styles.TEXT, styles.CENTRE, name=method.name)
    sheet.put(2, 2, METHOD_HELP, styles.HINT, styles.INDENT)
    if edition.is_live:
        prompts = {"input_message": METHOD_HELP, "error_message": METHOD_HELP}
        sheet.data_validation(2, 1, 2, 1, {"validate": "list", "source": list(POOL_METHODS)} | prompts)
    row = 3
    for label, value in ((BY_LABEL, "\n".join(asked.by)), (ALL_LABEL, "yes" * asked.pool_all)):
        if value:
            sheet.put(row, 0, label, styles.TEXT)
            sheet.put(row, 1, value, styles.TEXT, styles.CENTRE)
            row += 1
    starts = []
    for number, (group, counts) in enumerate(zip(pools.review.groups, pools.ranges, strict=True), 1):
        starts.append(row + 1)
        row = _Block(sheet, settings, edition, method, counts).draw(row + 1, group.name, f"Pool_{number}_problem")
    sheet.set_h_pagebreaks(starts[1:])
    sheet.print_area(0, 0, row - 1, len(WIDTHS) - 1)


@dataclass(frozen=True)
class _Block:
    """One group's figures."""

    sheet: Sheet
    settings: Settings
    edition: Edition
    method: Setting
    counts: list[_Range]

    def draw(self, top: int, name: str, problem_name: str) -> int:
        """Returns the next free row."""
        sheet = self.sheet
        for column, heading in enumerate(HEADINGS):
            sheet.put(top, column, None if column else name, styles.HEADING)
            sheet.put(top + 2, column, heading, styles.HEADER, styles.INDENT)
        reason = If(is_empty(self.method), NOT_ASKED, self._table("studies,problem"))
        enter(sheet, top + 1, 0, reason, self.edition, styles.PROBLEM)
        sheet.define(problem_name, top + 1, 0)
        is_sound = is_empty(Setting(problem_name, values_of(reason, Rows.all({}, 1))))
        rows = self._rows()
        for row, (label, *terms) in enumerate(rows, top + 3):
            look = styles.TEXT | styles.RULED | styles.INDENT
            sheet.put(row, 0, label, look)
            digits = {"num_format": "#,##0" if label in ("Studies", "People") else "0.0000"}
            for column in range(1, len(WIDTHS)):
                term = terms[column - 1] if column <= len(terms) else None
                enter(sheet, row, column, term and If(is_sound, term, ""), self.edition, look, digits)
            # Keeps a ratio's long text within its cell.
            sheet.put(row, len(WIDTHS), " ")
        return top + 3 + len(rows)

    def _rows(self) -> list[list[Term]]:
        rows: list[list[Term]] = []
        for measure, heading in POOLED_MEASURES.items():
            texts = [self._table(f"{measure.replace('odds_ratio', 'dor')},{text}") for text in ("short", "new_short")]
            rows.append([heading, *texts, self._ratio(RESULTS[measure]) if measure in RESULTS else None])
        base_rate = [self.settings.cell("base_rate"), self.settings.cell("base_total")]
        for heading, result, state in AFTER_A_RESULT.values():
            value = _call(
                "PTP_LR", self._ratio(result), *base_rate, self.settings.cell("level"), None, f"{state},short"
            )
            is_stated = all_of(is_given(base_rate[0]), unequal(base_rate[0], COHORT))
            rows.append([f"{heading}, by the Bayesian fit", None, If(is_stated, value, "needs a stated base rate")])
        facts = {"studies": "Studies", "patients": "People"} | SPREAD
        rows += [[label, self._table(f"{name},estimate")] for name, label in facts.items()]
        is_ml = equal(self.method, "ml")
        return rows + [
            [f"For RevMan: {label}", If(is_ml, self._table(f"{name},estimate"), "needs the method ml")]
            for name, label in REVMAN.items()
        ]

    def _table(self, output: str) -> Term:
        return _call("POOL_TABLE", *self.counts, self.settings.cell("level"), output, self.method)

    def _ratio(self, result: str) -> Term:
        return _call("LR_POOLED", result, *self.counts, "new setting", None, None, "distribution")
