"""The validation workbook: 2x2 tables with their forest plot, and raw scores with their cut-offs and ROC curve."""

from collections.abc import Sequence

from posttest.analyses.analysis import our_table
from posttest.analyses.counts import FN, FP, TN, TP
from posttest.analyses.settings import Settings
from posttest.analyses.validation.scores import PERSON, SCORE, SCORES, STATUS, CutOffs, Scores
from posttest.analyses.validation.studies import STUDIES, STUDY, Studies
from posttest.reading import Row
from posttest.workbooks.book import Book
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.start import draw_start
from posttest.workbooks.validation import made_up
from posttest.workbooks.validation.scores import draw_scores
from posttest.workbooks.validation.studies import draw_studies


def template() -> bytes:
    return _whole_workbook("", Settings(), (), ())


def example() -> bytes:
    return _whole_workbook(" (made-up data)", made_up.SETTINGS, made_up.STUDIES, made_up.SCORES)


def _whole_workbook(mark: str, settings: Settings, studies: Sequence[Row], scores: Sequence[Row]) -> bytes:
    tables = Studies(our_table(STUDIES, [STUDY, TP, FN, FP, TN], studies), settings)
    cutoffs = CutOffs(Scores(our_table(SCORES, [PERSON, SCORE, STATUS], scores)), settings)
    return _build(tables, cutoffs, settings, Edition(), mark)


def filled(analysis: Studies, settings: Settings, edition: Edition) -> bytes:
    """The sheets for one of the user's tables."""
    if isinstance(analysis, CutOffs):
        return _build(None, analysis, settings, edition)
    return _build(analysis, None, settings, edition)


def _build(
    studies: Studies | None, cutoffs: CutOffs | None, settings: Settings, edition: Edition, mark: str = ""
) -> bytes:
    steps, fields = {}, ["level", "method", "base_rate", "base_total"]
    if studies is not None:
        steps["Studies"] = "A 2x2 table in each row. Results come as text for a manuscript, then as numbers."
        if not edition.is_large:
            steps["Forest plot"] = "Each row's sensitivity and specificity."
    if cutoffs is not None:
        steps["Scores"] = "A row for each person: the raw score, and the true status."
        steps["Cut-offs"] = "The test's accuracy at each cut-off. It needs the last two settings below."
        steps["ROC curve"] = "Sensitivity against false positives, over all cut-offs."
        fields += ["condition", "direction"]

    def draw(book: Book) -> None:
        draw_start(book, f"Test validation{mark}", steps, settings, fields, edition)
        if studies is not None:
            draw_studies(book, studies, settings, edition, mark)
        if cutoffs is not None:
            draw_scores(book, cutoffs, settings, edition, mark)

    return edition.build("validation", draw)
