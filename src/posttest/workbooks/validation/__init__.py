"""The validation workbook: 2x2 tables, plotted and pooled, and raw scores with their cut-offs and ROC curve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from posttest.analyses.analysis import our_table
from posttest.analyses.settings import Settings
from posttest.analyses.validation import study_exhibits
from posttest.analyses.validation.counted import CutOffs, labelled
from posttest.analyses.validation.exhibits import Exhibit
from posttest.analyses.validation.people import Plan, read_study
from posttest.analyses.validation.review import POOLED_SHEET, Pooling, Review, review_of
from posttest.analyses.validation.scores import PERSON, SCORE, SCORES, SCORES_SHEET, STATUS, Scores
from posttest.analyses.validation.studies import CELLS, DEFAULTS, STUDIES, STUDY, Studies
from posttest.analyses.validation.study import Study
from posttest.reading import Found
from posttest.workbooks.book import Book
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.start import draw_start
from posttest.workbooks.validation import made_up, roc, summary
from posttest.workbooks.validation.pooled import Pools, draw_pooled
from posttest.workbooks.validation.scores import ScoreSheets, draw_scores
from posttest.workbooks.validation.studies import draw_studies

# The table whose rows are tallied as they are calculated, and what builds the workbook around it.
Filled = tuple[Studies, Callable[[Edition], bytes]]

Tables = TypeVar("Tables", bound=Studies)
# The texts take longer than all the other results together. From a longer table, --cutoff picks the rows wanted.
MOST_ROWS_FOR_A_PATHWAY = 10_000


@dataclass(frozen=True)
class _Contents:
    settings: Settings
    tables: Studies | None = None
    tables_sheet: str = "Studies"
    pools: Pools | None = None
    scores: ScoreSheets | None = None
    curves: Sequence[roc.MarkedCurve] = ()  # where there is no sheet of scores for them to follow
    exhibits: Sequence[Exhibit] = ()
    left_out: Sequence[str] = ()
    mark: str = ""

    def build(self, edition: Edition) -> bytes:
        if self.scores:
            edition = replace(edition, is_large=self.scores.scores.is_large)
        return edition.build("validation", lambda book: self._draw(book, edition))

    def _draw(self, book: Book, edition: Edition) -> None:
        settings, mark = self.settings, self.mark
        fields = ["level", "method", "base_rate", "base_total", *["condition", "direction"] * bool(self.scores)]
        draw_start(book, f"Test validation{mark}", self._steps(edition), settings, fields, edition)
        if self.tables is not None:
            draw_studies(book, self.tables_sheet, self.tables, settings, edition, mark)
        if self.pools:
            draw_pooled(book, self.pools, settings, edition, mark)
        if self.scores:
            draw_scores(book, self.scores, settings, edition, mark)
        if self.curves:
            roc.draw_fixed(book.sheet(roc.SHEET, roc.SHEET), self.curves)
        if self.exhibits or self.left_out:
            summary.draw_summary(book, self.exhibits, self.left_out)

    def _steps(self, edition: Edition) -> dict[str, str]:
        steps = {}
        if self.tables is not None:
            steps[self.tables_sheet] = (
                "A 2x2 table in each row. Results come as text, as numbers, and as ratios to paste into a pathway."
            )
            if not edition.is_large:
                steps["Forest plot"] = "Each row's sensitivity and specificity."
        if self.pools:
            steps[POOLED_SHEET] = "The studies' average, and what to expect in a new setting."
        if self.scores:
            steps[SCORES_SHEET] = "A row for each person: the raw score, and the true status."
            steps["Cut-offs"] = "The test's accuracy at each cut-off. It needs the last two settings below."
        if self.scores or self.curves:
            steps[roc.SHEET] = "Sensitivity against false positives over all cut-offs, with the area under the curve."
        if self.exhibits or self.left_out:
            steps[summary.SHEET] = (
                f"More results{', and who was left out' * bool(self.left_out)}. These are fixed values."
            )
        return steps


def template() -> bytes:
    scores = Scores(our_table(SCORES, [PERSON, SCORE, STATUS]))
    sheets = ScoreSheets(scores, _for_a_pathway(CutOffs([], DEFAULTS)), False, ())
    review = review_of(Studies(our_table(STUDIES, [STUDY, *CELLS]), DEFAULTS), Pooling())
    return _Contents(DEFAULTS, _for_a_pathway(review.studies), pools=Pools(review), scores=sheets).build(Edition())


def example() -> bytes:
    settings, people = made_up.SETTINGS, our_table(SCORES, [PERSON, SCORE, STATUS], made_up.SCORES)
    sheets = _score_sheets(people, read_study(people, Plan(), settings), settings)
    review = review_of(Studies(our_table(STUDIES, [STUDY, *CELLS], made_up.STUDIES), settings), Pooling("bayes"))
    tables = _for_a_pathway(review.studies)
    return _Contents(settings, tables, pools=Pools(review), scores=sheets, mark=" (made-up data)").build(Edition())


def of_tables(review: Review, settings: Settings) -> Filled:
    tables = _for_a_pathway(review.studies)
    return tables, _Contents(settings, tables, pools=Pools(review) if review.method else None).build


def of_people(found: Found, study: Study, settings: Settings) -> Filled:
    """One score, all in numbers, gets sheets that follow it. Otherwise the counts are given, and no person's row."""
    if study.is_one_score and not study.scored[0].scale.stand_ins:
        sheets = _score_sheets(found, study, settings)
        bands = study_exhibits.bands(study, settings, for_a_pathway=True)
        return sheets.cutoffs, _Contents(settings, scores=sheets, exhibits=bands).build
    tables = _for_a_pathway(labelled(study.lines(at_every_cutoff=study.is_one_score), settings))
    exhibits = study_exhibits.beyond_accuracy(study, settings, for_a_pathway=True)
    left_out = [*study.left_out(), *study.table.notes]
    contents = _Contents(settings, tables, "Tests", curves=_curves(study), exhibits=exhibits, left_out=left_out)
    return tables, contents.build


def _score_sheets(found: Found, study: Study, settings: Settings) -> ScoreSheets:
    cutoffs = _for_a_pathway(CutOffs(study.lines(at_every_cutoff=True), settings))
    scores = Scores.as_read(found, study, settings.condition)
    return ScoreSheets(scores, cutoffs, len(study.scored[0].cutoffs) > 0, _curves(study))


def _curves(study: Study) -> list[roc.MarkedCurve]:
    return [(curves[0], study.featured_cutoffs(test)) for test, curves in study.curves.items()]


def _for_a_pathway(tables: Tables) -> Tables:
    if len(tables) <= MOST_ROWS_FOR_A_PATHWAY:
        tables.add_ratio_texts()
    return tables
