"""The collection sheet, with a row for each patient, and the sheet that counts it as it is filled in.

The counting is all by built-in functions, so it goes on where the add-in is not installed. The collection sheet holds
no formula, and is reached only through INDEX, so its rows and columns can be sorted and deleted.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat

from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.analyses.audit.answers import ALL_MET
from posttest.analyses.audit.listings import OTHER
from posttest.analyses.audit.proportions import LABEL, MET, NOT_MET, PROPORTIONS, Proportions
from posttest.analyses.audit.results import NOT_RECORDED
from posttest.analyses.audit.targets import COUNTS_SHEET, COUNTS_TITLE, TARGET
from posttest.analyses.expressions import Term, equal, is_empty
from posttest.analyses.settings import Settings
from posttest.reading import HEADING_ROW, Found, InputTable, Row, SeenCell
from posttest.workbooks import styles
from posttest.workbooks.audit.proportions import (
    TARGET_LOOK,
    TARGET_RULE,
    caption,
    draw_chart,
    fit_to_paper,
    style_shares,
)
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.looks import WORKING_HEADER
from posttest.workbooks.rows.sheet import FIRST_ROW, RowSheet

COLLECTION_SHEET, COUNTS_CHART = "Collection", "Counts chart"
DETAILS = {"Patient": styles.AS_TYPED, "Date": styles.DATE, "Ward": styles.AS_TYPED}
STANDARDS, STANDARDS_SHOWN = 15, 8
ROWS_COUNTED, ROWS_SHOWN, ROWS_WATCHED = 2000, 100, 20_000
# Not "Yes" and "No", under which the command would take this sheet for a table of counts.
HEADINGS = "Standard", "Target", "Answered Yes", "Answered No", "Answered N/A", NOT_RECORDED, OTHER
NAME, GOAL, YES, NO, SKIPPED, EMPTY, ODD = range(len(HEADINGS))
WORDS = {
    YES: ('"Yes"', '"Y"', '"Met"'),
    NO: ('"No"', '"N"', '"Not met"'),
    SKIPPED: ('"N/A"', '"NA"', '"Not applicable"'),
}
# A 0 among words may mean "no result". So these count only in a column that is mostly written in them.
CODES = {YES: ("1", '"1"', "TRUE"), NO: ("0", '"0"', "FALSE"), SKIPPED: ()}


@dataclass(frozen=True)
class Collected:
    """What the sheets hold to begin with."""

    standards: Sequence[str] = ()
    targets: Sequence[SeenCell] = ()  # of "all met", and then of each standard
    patients: Sequence[Row] = ()


class _LiveCounts(Proportions):
    """Its counts are formulas, which are empty until a standard has an answer."""

    def add_problem(self, last_check: Term, *, by_row: bool = False) -> None:
        self.checks[:0] = [(is_empty(self.met), ""), (equal(self.total, 0), "No answer is Yes or No.")]
        super().add_problem(last_check, by_row=by_row)


def draw_collection(book: Book, collected: Collected, settings: Settings, mark: str) -> None:
    _draw_patients(book.sheet(COLLECTION_SHEET, f"Collection sheet{mark}", landscape=True), collected)
    found = Found(InputTable.of(HEADINGS), PROPORTIONS, {LABEL: NAME, TARGET: GOAL, MET: YES, NOT_MET: NO})
    analysis = _LiveCounts(found, settings)
    rows = RowSheet(book, COUNTS_SHEET, COUNTS_TITLE + mark, analysis, Edition(), spare=STANDARDS + 1)
    rows.say(1, caption(settings, analysis))
    for column in analysis.own:
        rows.head(column, 34, styles.RIGHT if rows.index[column] else styles.LEFT)
    _draw_counts(rows.sheet, len(rows.index), collected.targets)
    rows.draw_steps(as_ranges=False)
    rows.finish(can_filter=False)
    style_shares(rows, analysis)
    fit_to_paper(rows, analysis)
    draw_chart(book, COUNTS_CHART, f"Standards{mark}", rows, analysis, settings, spare=0)


def _draw_patients(sheet: Sheet, collected: Collected) -> None:
    sheet.put(1, 0, "Type each standard's name over its heading. Then give each patient a row.", styles.TEXT)
    sheet.put(2, 0, "Answer Yes, No or N/A. Leave a cell empty if it was not recorded.", styles.HINT)
    names = collected.standards or [f"Standard {number}" for number in range(1, STANDARDS_SHOWN + 1)]
    looks = [look | styles.LEFT for look in DETAILS.values()] + [styles.CENTRE] * len(names)
    for column, (heading, look) in enumerate(zip([*DETAILS, *names], looks, strict=True)):
        sheet.put(HEADING_ROW, column, heading, styles.HEADER, styles.TOP, {"align": look["align"]})
        sheet.set_column(column, column, 13, sheet.book.style(look))
        for row in range(max(ROWS_SHOWN, len(collected.patients))):
            cell = collected.patients[row][column] if row < len(collected.patients) else ""
            sheet.put(FIRST_ROW + row, column, cell, styles.INPUT, look)
    last_row, last_column = HEADING_ROW + ROWS_COUNTED, len(DETAILS) + STANDARDS - 1
    prompt = "Yes, No, or N/A if the standard does not apply."
    rule = {"validate": "list", "source": ["Yes", "No", "N/A"], "input_message": prompt, "error_message": prompt}
    sheet.data_validation(FIRST_ROW, len(DETAILS), last_row, last_column, rule | {"error_type": "warning"})
    sheet.set_row(HEADING_ROW, 4.2 * styles.LINE_HEIGHT)
    sheet.freeze_panes(FIRST_ROW, 1)
    sheet.repeat_rows(HEADING_ROW)
    shown = HEADING_ROW + max(ROWS_SHOWN, len(collected.patients)), len(looks) - 1
    sheet.autofilter(HEADING_ROW, 0, *shown)
    sheet.print_area(0, 0, *shown)
    sheet.ignore_errors({"number_stored_as_text": f"A1:A{last_row + 1}"})
    # Twice as wide as is counted, so that columns can be deleted. They start at the heading, which is never deleted.
    sheet.define("Collected", HEADING_ROW, 0, ROWS_COUNTED + 1, 2 * (last_column + 1))
    sheet.define("Answers", HEADING_ROW, len(DETAILS), ROWS_COUNTED + 1, 2 * STANDARDS)
    sheet.define("Collected_or_below", HEADING_ROW, 0, ROWS_WATCHED, 2 * (last_column + 1))


def _equal(cells: str, values: Sequence[str]) -> str:
    return "+".join(f"({cells}={value})" for value in values)


def _is(kind: int, cells: str, is_coded: str) -> str:
    """1 for each cell that holds that answer. In Calc TRUE equals 1, and everywhere an empty cell equals 0."""
    codes = f"+{is_coded}*({_equal(cells, CODES[kind])})" if CODES[kind] else ""
    matches = f"({_equal(cells, WORDS[kind])}{codes}>0)"
    return f'{matches}*({cells}<>"")' if kind == NO else matches


def _draw_counts(sheet: Sheet, free: int, targets: Sequence[SeenCell]) -> None:
    """A row for "all met", and then one for each standard. `free` is the first column past the workings.

    The ranges start at the headings, so that a row inserted at the top is counted. So each count takes off its heading.
    """
    columns = {FIRST_ROW + number: f"INDEX(Answers,0,{number})" for number in range(1, STANDARDS + 1)}
    details = [f"INDEX(Collected,0,{number + 1})" for number in range(len(DETAILS))]
    is_filled = "+".join(f'({cells}<>"")' for cells in (*details, *columns.values()))
    for at, heading in enumerate((f"In {ALL_MET}", "In 1 and 0", "Patients"), free):
        sheet.put(HEADING_ROW, at, heading, styles.HEADER, WORKING_HEADER, styles.TOP, styles.RIGHT)
    sheet.formula(FIRST_ROW, free + 2, f"=SUMPRODUCT(1*({is_filled}>0))-1", styles.HINT, name="Patients_seen")

    def put(row: int, is_used: str, formulas: dict[int, str]) -> None:
        for at, formula in formulas.items():
            sheet.formula(row, at, f'=IF({is_used},{formula},"")', styles.TEXT, styles.RULED, styles.RIGHT)

    def add(row: int, *kinds: int) -> str:
        return "+".join(xl_rowcol_to_cell(row, kind) for kind in kinds)

    for row, target in zip(range(FIRST_ROW, FIRST_ROW + STANDARDS + 1), chain(targets, repeat("")), strict=False):
        sheet.put(row, GOAL, target, styles.INPUT, TARGET_LOOK)
    rule = TARGET_RULE | {"input_message": TARGET.prompt}
    sheet.data_validation(FIRST_ROW, GOAL, FIRST_ROW + STANDARDS, GOAL, rule)
    for number, (row, cells) in enumerate(columns.items(), 1):
        heading = f"INDEX(Answers,1,{number})"
        sheet.formula(row, NAME, f'=IF({heading}="","",{heading})', styles.TEXT, styles.RULED, styles.LEFT, styles.WRAP)
        name = xl_rowcol_to_cell(row, NAME)
        answered = f'(SUMPRODUCT(1*({cells}<>""))-({name}<>""))'
        codes, words = (_equal(cells, (*each[YES], *each[NO])) for each in (CODES, WORDS))
        is_coded = f'=IF(SUMPRODUCT(({codes}>0)*({cells}<>""))>SUMPRODUCT({words}),1,0)'
        sheet.formula(row, free + 1, is_coded, styles.HINT)
        flag = xl_rowcol_to_cell(row, free + 1)
        formulas = {kind: f"SUMPRODUCT(1*{_is(kind, cells, flag)})-{_is(kind, name, flag)}" for kind in WORDS}
        formulas[EMPTY] = f"Patients_seen-{answered}"
        formulas[ODD] = f"Patients_seen-({add(row, YES, NO, SKIPPED, EMPTY)})"
        put(row, f"{answered}>0", formulas)
        sign = f"LEFT(TRIM({xl_rowcol_to_cell(row, GOAL)}),1)"
        is_part = f'IF(OR({add(row, YES)}="",{sign}="<",{sign}="≤"),0,IF({add(row, YES, NO)}>0,1,0))'
        sheet.formula(row, free, f"={is_part}", styles.HINT)

    names, parts, flags = (sheet.reference(FIRST_ROW + 1, at, STANDARDS) for at in (NAME, free, free + 1))

    def patients_with(term: Callable[[str, str], str], how_many: str) -> str:
        """How many have that many of those answers, under the standards that are part of "all met"."""
        each = "+".join(
            f"{xl_rowcol_to_cell(row, free)}*{term(cells, xl_rowcol_to_cell(row, free + 1))}"
            for row, cells in columns.items()
        )
        return f"(SUMPRODUCT(1*({each}{how_many}))-(SUMPRODUCT({parts}*{term(names, flags)}){how_many}))"

    # As in the command: one No fails a patient, and with none, one missing answer leaves it unknown.
    none_amiss = patients_with(lambda *where: f"(1-{_is(YES, *where)}-{_is(SKIPPED, *where)})", "=0")
    formulas = {
        YES: f"{none_amiss}-{add(FIRST_ROW, SKIPPED)}",
        NO: patients_with(partial(_is, NO), ">0"),
        SKIPPED: patients_with(lambda *where: f"(1-{_is(SKIPPED, *where)})", "=0"),
        EMPTY: f"Patients_seen-({add(FIRST_ROW, YES, NO, SKIPPED)})",
    }
    sheet.put(FIRST_ROW, NAME, ALL_MET, styles.TEXT, styles.RULED, styles.BOLD)
    sheet.put(FIRST_ROW, ODD, None, styles.RULED)
    put(FIRST_ROW, f"SUM({parts})>1", formulas)
    sheet.formula(2, 0, "=" + _warning(sheet, list(columns.values())), styles.PROBLEM, styles.BOLD)


def _warning(sheet: Sheet, columns: Sequence[str]) -> str:
    advice = "posttest audit counts them all."
    goals, yes, no = (sheet.reference(FIRST_ROW + 1, at, STANDARDS) for at in (GOAL, YES, NO))
    warnings = {
        f'({xl_rowcol_to_cell(FIRST_ROW, YES)}<>"")*SUMPRODUCT(({goals}="")*({yes}<{no}))>0': f"{ALL_MET} takes Yes "
        "as good. If Yes is bad under a standard, as for falls, give it a target such as <5%.",
        f"SUM({sheet.reference(FIRST_ROW, ODD, STANDARDS + 1)})>0": "Some answers are not Yes, No or N/A, and are not "
        f"counted: see {OTHER}. Pick them again from the list.",
        f"COUNTA(Answers)>{'+'.join(f'COUNTA({cells})' for cells in columns)}": f"Only the first {STANDARDS} standards "
        f"are counted here. {advice}",
        "COUNTA(Collected_or_below)>COUNTA(Collected)": f"The last rows are past what this sheet counts. {advice}",
    }
    formula = '""'
    for condition, warning in warnings.items():
        formula = f'IF({condition},"{warning}",{formula})'
    return formula
