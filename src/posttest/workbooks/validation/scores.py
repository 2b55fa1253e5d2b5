"""The sheet of raw scores, and the table of cut-offs.

They are two sheets because the table holds range formulas, and Excel then forbids sorting and deleting rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posttest.analyses.expressions import If, Setting, Term, is_empty, joined, less
from posttest.analyses.settings import Settings
from posttest.analyses.validation.counted import CutOffs
from posttest.analyses.validation.scores import LIMITS_WOULD_BIAS, ONLY_A_LIMIT, SCORE, SCORES_SHEET, Scores
from posttest.workbooks import styles
from posttest.workbooks.book import Book
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import RowSheet
from posttest.workbooks.validation import roc
from posttest.workbooks.validation.counts import ARGUMENTS, CountColumns
from posttest.workbooks.validation.studies import accuracy_caption

TEMPLATE_ROWS = 500
TEMPLATE_CUTOFFS = 300
SPARE_ROWS = 20
ROWS_BELOW_THE_TABLE = 2000  # that are still counted, when the user fills the formulas down
PROBLEM = (
    '=IF(COUNT(Scores)=0,"Enter the scores on the sheet Scores.",'
    'IF(Condition="","On the sheet Start, enter the status that means the condition.",'
    'IF(Direction="","On the sheet Start, choose the direction of a positive score.",'
    f'IF(SUMPRODUCT(--(Score_problems="{ONLY_A_LIMIT}"))>0,"{LIMITS_WOULD_BIAS}",'
    f'SUBSTITUTE(CUTOFF_TABLE({ARGUMENTS},"problem",MIN(Scores)),"condition_label","The condition")))))'
)


class ScoreSheets(NamedTuple):
    scores: Scores
    cutoffs: CutOffs
    are_chosen: bool  # the cut-offs, by the user
    curves: Sequence[roc.MarkedCurve]


def draw_scores(book: Book, sheets: ScoreSheets, settings: Settings, edition: Edition, mark: str) -> None:
    scores, cutoffs, are_chosen, curves = sheets
    rows = RowSheet(
        book, SCORES_SHEET, f"Raw scores{mark}", scores, edition, SPARE_ROWS if len(scores) else TEMPLATE_ROWS
    )
    rows.draw(_rows_used(scores))
    rows.define_names(ROWS_BELOW_THE_TABLE if edition.is_editable else 0)

    # The list of cut-offs is fixed if the user chose them, or if there are very many.
    follows_scores = edition.is_editable and not are_chosen
    spare = SPARE_ROWS if len(scores) else TEMPLATE_CUTOFFS
    table = RowSheet(book, "Cut-offs", f"Cut-offs{mark}", cutoffs, edition, spare * follows_scores)
    shown = every = CountColumns(table.sheet, 0, table.height)
    table.say(1, accuracy_caption(settings, edition))
    fixed = " The list of cut-offs is fixed; the counts follow the scores." * edition.is_live
    table.say(2, _meaning(settings, _too_short(every) if follows_scores else fixed))
    if edition.is_live:
        for column in cutoffs.own:
            table.head(column, looks.NARROWEST, styles.RIGHT)
        stored = "" if edition.is_large else None
        table.sheet.formula(0, len(table.index), PROBLEM, styles.HINT, name="Scores_problem", stored=stored)
        look = styles.TEXT | styles.RULED
        if follows_scores:
            shown.draw_at_every_score(look)
        else:
            table.writer.values(cutoffs.cutoff, styles.INPUT)
            table.writer.array(dict.fromkeys(cutoffs.own[1:], look), shown.formula)
    else:
        table.draw_own_columns({})
    table.draw_steps(as_ranges=True)
    table.finish(can_filter=False)

    sheet = book.sheet(roc.SHEET, f"{roc.SHEET}{mark}")
    if not edition.is_live:
        roc.draw_fixed(sheet, curves)
    elif edition.is_large:
        roc.draw_large(sheet, *curves[0], _meaning(settings, ""))
    else:
        if are_chosen:
            every = roc.workings(sheet, len(curves[0][0].every_cutoff) + spare)
            every.draw_at_every_score(styles.HINT)
        name = scores.roles[SCORE].heading
        roc.draw_live(sheet, name, every, shown if are_chosen else None, _meaning(settings, _too_short(every)))


def _rows_used(scores: Scores) -> Term:
    used = Setting("COUNT(Scores)", int(np.sum(scores.whole(scores.used) != "")))
    typed = Setting("COUNTA(Scores_typed)", int(np.sum(scores.inputs[scores.roles[SCORE]] != "")))
    why = " The others have a problem, or stand below the last row that has formulas."
    count = joined("The cut-offs count ", used, " of these ", typed, " scores.", If(less(used, typed), why, ""))
    return If(less(0, typed), count, "Paste or type each person's score and status.")


def _too_short(counts: CountColumns) -> Term:
    highest = Setting(f"MAX({counts.cutoffs})", "")
    advice = " Higher cut-offs do not fit here: posttest validate makes a longer table."
    return If(less(highest, Setting("MAX(Scores)", "")), advice, "")


def _meaning(settings: Settings, remark: Term) -> Term:
    """What positive means, or else what keeps the table from being filled."""
    direction, condition = settings.cell("direction"), settings.cell("condition")
    meaning = joined("Positive: score ", direction, ' cut-off. Condition: status "', condition, '".', remark)
    problem = Setting("Scores_problem", "")
    return If(is_empty(problem), meaning, problem)
