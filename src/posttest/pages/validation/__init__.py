"""A validation report for a manuscript: tables, figures, who was left out, and a methods paragraph."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from posttest import wording
from posttest.analyses.settings import Settings
from posttest.analyses.validation import review_exhibits, study_exhibits
from posttest.analyses.validation.exhibits import Exhibit, level_of
from posttest.analyses.validation.review import Review
from posttest.analyses.validation.study import Study
from posttest.pages.rendering import render
from posttest.pages.validation import forest, roc
from posttest.pages.validation.figure import CaptionedFigure
from posttest.reading import TableError, as_text
from posttest.wording.validation import methods

MOST_TABLES = 1000


@dataclass(frozen=True)
class Manuscript:
    title: str
    facts: Sequence[tuple[str, str]]
    # In the order in which they are read: the answer first.
    parts: Sequence[Exhibit | CaptionedFigure]
    left_out: Sequence[str]
    notes: Sequence[str]
    topics: Sequence[str]
    settings: Settings

    @property
    def figures(self) -> list[CaptionedFigure]:
        return [part for part in self.parts if isinstance(part, CaptionedFigure)]

    def html(self, file_name: str) -> str:
        level = wording.stated_percent(level_of(self.settings))
        described = methods(self.topics, level, version("posttest"))
        return render("validation/report.html", report=self, file_name=file_name, methods=described)


def of_study(study: Study, settings: Settings, status: str) -> Manuscript:
    """`status` is the heading of the reference standard's column."""
    n_with, known = int(study.has_condition.sum()), int(study.is_known.sum())
    facts = [
        ("People in the file", wording.count(len(study.table))),
        ("Condition", f"{status} = {as_text(settings.condition)}"),
        ("With the condition", f"{n_with:,} ({wording.percent(n_with / known, observed=True)})"),
        ("Without", wording.count(known - n_with)),
    ]
    parts: list[Exhibit | CaptionedFigure] = [
        *study_exhibits.areas(study, settings),
        *study_exhibits.accuracy(study, settings),
        *study_exhibits.indeterminate(study),
        *study_exhibits.bands(study, settings),
        *study_exhibits.comparisons(study, settings),
        *roc.curves(study, settings),
        *forest.of_study(study, settings),
    ]
    names = [test.name for test in study.tests] + [test.name for test in study.scored]
    title = f"Diagnostic accuracy of {', '.join(names)}"
    topics = study_exhibits.topics(study, settings)
    return Manuscript(title, facts, parts, study.left_out(), study.table.notes, topics, settings)


def of_review(review: Review, settings: Settings) -> Manuscript:
    if len(review.studies) > MOST_TABLES:
        raise TableError(f"A report or figure holds at most {MOST_TABLES} tables. Write a .csv or .xlsx file instead.")
    if not any(row.texts for row in review.studies.accuracies()):
        raise TableError(f"No row could be calculated. {review_exhibits.left_out(review)[0]}")
    pooled = review_exhibits.pooled(review, settings)
    parts: list[Exhibit | CaptionedFigure] = [
        *pooled[: len(review.pools)],
        *roc.summaries(review, settings),
        *forest.of_review(review, settings),
        *review_exhibits.accuracy(review, settings),
        *pooled[len(review.pools) :],
    ]
    table = review.studies.found.table
    facts = [("Tables in the file", wording.count(len(table))), ("Subgroups by", ", ".join(review.asked.by))]
    title = "Meta-analysis of diagnostic accuracy" if review.method else "Diagnostic accuracy"
    left_out = [*review_exhibits.left_out(review), *review_exhibits.not_pooled(review)]
    return Manuscript(title, facts, parts, left_out, table.notes, review_exhibits.topics(review, settings), settings)
