"""The sheet of raw scores, and the table of cut-offs.

They are two sheets because the table holds range formulas, and Excel then forbids sorting and deleting rows.
"""

from typing import cast

import numpy as np
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from posttest.analyses.counts import TP
from posttest.analyses.expressions import If, Setting, Term, is_empty, joined, less
from posttest.analyses.settings import Settings
from posttest.analyses.validation.scores import LIMITS_WOULD_BIAS, ONLY_A_LIMIT, SCORE, CutOffs, Scores
from posttest.workbooks import styles
from posttest.workbooks.book import Book
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import FIRST_ROW, RowSheet
from posttest.workbooks.validation.roc import draw_roc
from posttest.workbooks.validation.studies import accuracy_caption

TEMPLATE_ROWS = 500
TEMPLATE_CUTOFFS = 300
SPARE_ROWS = 20
ROWS_BELOW_THE_TABLE = 2000  # that are still counted, when the user fills the formulas down
ARGUMENTS = "Scores,Statuses,Condition,Direction"


def draw_scores(book: Book, cutoffs: CutOffs, settings: Settings, edition: Edition, mark: str) -> None:
    scores = cutoffs.scores
    rows = RowSheet(book, "Scores", f"Raw scores{mark}", scores, edition, SPARE_ROWS if len(scores) else TEMPLATE_ROWS)
    rows.draw(_rows_used(scores))
    rows.define_names(ROWS_BELOW_THE_TABLE if edition.is_editable else 0)

    spare = 0 if cutoffs.are_chosen else SPARE_ROWS if len(scores) else TEMPLATE_CUTOFFS
    table = RowSheet(book, "Cut-offs", f"Cut-offs{mark}", cutoffs, edition, spare)
    table.say(1, accuracy_caption(settings, edition))
    table.say(2, _meaning(table, settings))
    if edition.is_live:
        table.store_results()
        _draw_counts(table, cutoffs)
    else:
        table.draw_own_columns({})
    table.draw_steps(as_ranges=True)
    table.finish(can_filter=False)
    draw_roc(book, f"ROC curve{mark}", table, settings.cell("direction"), _meaning(table, settings))


def _rows_used(scores: Scores) -> Term:
    used = Setting("COUNT(Scores)", int(np.sum(scores.whole(scores.used) != "")))
    typed = Setting("COUNTA(Scores_typed)", int(np.sum(scores.inputs[scores.roles[SCORE]] != "")))
    why = " The others have a problem, or stand below the last row that has formulas."
    count = joined("The cut-offs count ", used, " of these ", typed, " scores.", If(less(used, typed), why, ""))
    return If(less(0, typed), count, "Paste or type each person's score and status.")


def _follows_scores(table: RowSheet) -> bool:
    """Whether the list of cut-offs is live. It is not if the user chose them, or if there are very many."""
    return table.edition.is_editable and not cast(CutOffs, table.analysis).are_chosen


def _meaning(table: RowSheet, settings: Settings) -> Term:
    """What positive means, or else what keeps the table from being filled."""
    direction, condition = settings.cell("direction"), settings.cell("condition")
    terms: list[Term] = ["Positive: score ", direction, ' cut-off. Condition: status "', condition, '".']
    if _follows_scores(table):
        highest = Setting(f"MAX({table.sheet.reference(FIRST_ROW, 0, table.height)})", "")
        too_short = " Higher cut-offs do not fit here: posttest validate makes a longer table."
        terms.append(If(less(highest, Setting("MAX(Scores)", "")), too_short, ""))
    elif table.edition.is_live:
        terms.append(" The list of cut-offs is fixed; the counts follow the scores.")
    problem = Setting("Scores_problem", "")
    return If(is_empty(problem), joined(*terms), problem)


def _draw_counts(table: RowSheet, cutoffs: CutOffs) -> None:
    sheet, look = table.sheet, styles.TEXT | styles.RULED
    for column in cutoffs.own:
        table.head(column, looks.NARROWEST, styles.RIGHT)
    for row in range(FIRST_ROW, FIRST_ROW + table.height):
        above = xl_rowcol_to_cell(row - 1, 0)
        if not _follows_scores(table):
            sheet.put(row, 0, cutoffs.inputs[cutoffs.cutoff][row - FIRST_ROW].item(), styles.INPUT)
        elif row == FIRST_ROW:
            sheet.formula(row, 0, '=IF(COUNT(Scores)=0,"",MIN(Scores))', look)
        else:
            next_score = f'IF({above}=MAX(Scores),"",LARGE(Scores,RANK({above},Scores,0)-1))'
            sheet.formula(row, 0, f'=IF({above}="","",{next_score})', look)
    listed = xl_range(FIRST_ROW, 0, FIRST_ROW + table.height - 1, 0)
    counts = f'CUTOFF_TABLE({ARGUMENTS},"true_positives,n_with,true_negatives,n_without",{listed})'
    problem = (
        '=IF(COUNT(Scores)=0,"Enter the scores on the sheet Scores.",'
        'IF(Condition="","On the sheet Start, enter the status that means the condition.",'
        'IF(Direction="","On the sheet Start, choose the direction of a positive score.",'
        f'IF(SUMPRODUCT(--(Score_problems="{ONLY_A_LIMIT}"))>0,"{LIMITS_WOULD_BIAS}",'
        f'SUBSTITUTE(CUTOFF_TABLE({ARGUMENTS},"problem",MIN(Scores)),"condition_label","The condition")))))'
    )
    stored = "" if table.edition.is_large else None
    sheet.formula(0, len(table.index), problem, styles.HINT, name="Scores_problem", stored=stored)
    sheet.array(FIRST_ROW, table.index[cutoffs.roles[TP]], table.height, 4, f'=IF(Scores_problem="",{counts},"")', look)
