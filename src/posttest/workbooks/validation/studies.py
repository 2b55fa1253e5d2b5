"""The sheet of 2x2 tables, and its forest plot."""

from posttest.analyses.expressions import If, Term, equal, first_of, is_empty, is_given, is_number, joined, times
from posttest.analyses.settings import COHORT, Settings
from posttest.analyses.validation.studies import OF_THE_TEST, Studies
from posttest.workbooks.book import Book
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.forest import Forest, Panel
from posttest.workbooks.rows.sheet import RowSheet
from posttest.workbooks.rows.start import intervals_caption

ROWS_BELOW_THE_TABLE = 200  # that are still pooled, when the user fills the formulas down


def draw_studies(book: Book, name: str, studies: Studies, settings: Settings, edition: Edition, mark: str) -> None:
    rows = RowSheet(book, name, f"{name}{mark}", studies, edition, spare=5 if len(studies) else 40)
    rows.draw(accuracy_caption(settings, edition))
    rows.define_names(ROWS_BELOW_THE_TABLE if edition.is_editable else 0)
    if not edition.is_large:
        panels = [
            Panel(OF_THE_TEST[measure][0], studies.intervals[measure], [studies.texts[measure]])
            for measure in ("sensitivity", "specificity")
        ]
        caption = joined(intervals_caption(settings, "method"), " Square: estimate. Line: interval.")
        Forest(book, "Forest plot", f"Forest plot{mark}", rows).draw(caption, panels)


def accuracy_caption(settings: Settings, edition: Edition) -> Term:
    value, total = settings.cell("base_rate"), settings.cell("base_total")
    base_rate = first_of(
        (is_given(total), joined(value, " in ", total)),
        (is_number(value), joined(times(100, value), "%")),
        otherwise=value,
    )
    advice = " For predictive values, enter a base rate on the sheet Start." if edition.is_live else ""
    meaning = joined(
        " PPV is the chance of the condition after a positive result, and NPV of its absence after a negative one."
        " Base rate: ",
        base_rate,
        If(equal(value, COHORT), ".", ". Their intervals are credible ones."),
    )
    method = settings.cell("method")
    scope = " Ratios are observed, with limits by the log method."
    scope_if_needed = first_of((equal(method, "exact"), scope), (equal(method, "wilson"), scope))
    return joined(intervals_caption(settings, "method"), scope_if_needed, If(is_empty(value), advice, meaning))
