"""The counts at each cut-off, as formulas that follow the sheet of scores."""

from typing import NamedTuple

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from posttest.workbooks.book import Sheet
from posttest.workbooks.rows.sheet import FIRST_ROW
from posttest.workbooks.styles import Style

ARGUMENTS = "Scores,Statuses,Condition,Direction"


class CountColumns(NamedTuple):
    """Five columns of a sheet: cut-offs, true positives, n with, true negatives and n without."""

    sheet: Sheet
    left: int
    height: int

    @property
    def cutoffs(self) -> str:
        return self.sheet.reference(FIRST_ROW, self.left, self.height)

    @property
    def formula(self) -> str:
        listed = xl_range(FIRST_ROW, self.left, FIRST_ROW + self.height - 1, self.left)
        table = f'CUTOFF_TABLE({ARGUMENTS},"true_positives,n_with,true_negatives,n_without",{listed})'
        return f'=IF(Scores_problem="",{table},"")'

    def cell(self, row: int, column: int) -> str:
        return self.sheet.reference(FIRST_ROW + row, self.left + column)

    def point(self, row: int, otherwise: object) -> list[str]:
        tp, n_with, tn, n_without = (self.cell(row, column) for column in range(1, 5))
        return [f'=IF({tp}="",{otherwise},{share})' for share in (f"1-{tn}/{n_without}", f"{tp}/{n_with}")]

    def draw_counts(self, look: Style) -> None:
        self.sheet.array(FIRST_ROW, self.left + 1, self.height, 4, self.formula, look)

    def draw_at_every_score(self, look: Style) -> None:
        self.sheet.formula(FIRST_ROW, self.left, '=IF(COUNT(Scores)=0,"",MIN(Scores))', look)
        for row in range(FIRST_ROW + 1, FIRST_ROW + self.height):
            above = xl_rowcol_to_cell(row - 1, self.left)
            next_score = f'IF({above}=MAX(Scores),"",LARGE(Scores,RANK({above},Scores,0)-1))'
            self.sheet.formula(row, self.left, f'=IF({above}="","",{next_score})', look)
        self.draw_counts(look)
