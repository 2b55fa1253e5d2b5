"""The self-test workbook: every formula beside answers found without posttest, and one PASS or FAIL."""

from dataclasses import dataclass

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet, build


@dataclass(frozen=True)
class Trial:
    what: str
    formula: str
    expected: tuple[float, ...]
    tolerance: float = 0.0005


RESULTS, COUNTS = '{"positive";"positive"}', "{60;45},{80;50},{135;80},{150;100},10,100"
TWO_TESTS = f'{RESULTS},"independent",{COUNTS}'
PATIENTS = '{1;2;3;4;5},{"well";"ill";"well";"ill";"ill"}'
STUDIES = "{60;45;19},{20;5;2},{15;20;9},{135;80;22}"
PUBLISHED = "LR_FROM_CI(20,13,30)"
# Closed forms; inversion of the characteristic function (PTP_POS, PTP_NEG and PTP_ABOVE on betas); 2^23 Sobol points
# (ratios, series, a known base rate); importance sampling on 2^18 (pooling); or Newcombe's paper (DIFF_CI).
TRIALS = (
    Trial("One probability", "=BETA_CI(35,50)", (0.7, 0.56737, 0.817481)),
    Trial("An opinion", '=ELICIT_BETA(0.05,0.039,"a,b")', (3.02364, 39.4491)),
    Trial("An opinion with a bound", '=ELICIT_BOUND(0.9,0.75,0.8,"a,b")', (9.87533, 1.98615)),
    Trial("A published interval", '=BETA_FROM_CI(0.95,0.9,0.98,0.95,"a,b")', (109.681, 6.10893), 0.005),
    Trial("After a positive result", '=PTP_POS(60,80,135,150,10,100,0.95,"lower")', (0.452506, 0.286734, 1)),
    Trial("After a negative result", '=PTP_NEG(60,80,135,150,10,100,,,"present")', (0.0301523, 0.0126694, 0.0568693)),
    Trial("Above a threshold", '=PTP_ABOVE(0.5,"positive",60,80,135,150,10,100)', (0.322744,)),
    Trial("A range of probabilities", "=PTP_RANGE(0.05,0.15,5,15)", (0.208333, 0.725806)),
    Trial("A range of ratios", '=LR_RANGE("positive",0.9,0.98,0.38,0.52)', (1.45161, 2.04167)),
    Trial("Positive likelihood ratio", "=LR_POS(60,80,135,150)", (7.62815, 4.80722, 13.2058), 0.02),
    Trial("Negative likelihood ratio", "=LR_NEG(60,80,135,150)", (0.275488, 0.179517, 0.390593)),
    Trial("Two tests", f"=INDEX(PTP_SERIES({TWO_TESTS}),2,0)", (0.779536, 0.594287, 0.904676)),
    # The threshold is the lower limit of the trial above.
    Trial("Two tests and a threshold", f"=PTP_SERIES_ABOVE(0.594287,{TWO_TESTS})", (0.975,)),
    Trial("Related tests", f"=INDEX(PTP_SERIES({RESULTS},0.5,{COUNTS}),2,0)", (0.631405, 0.42147, 0.80416)),
    Trial("One level of a test", "=LR_BAND(24,200,232,800)", (0.409778, 0.268575, 0.591594)),
    Trial("A published ratio", f"=PTP_LR({PUBLISHED},10,100)", (0.681321, 0.481407, 0.818109)),
    Trial("A ratio and a threshold", f"=PTP_LR_ABOVE(0.8,{PUBLISHED},10,100)", (0.0507112,)),
    Trial(
        "A ratio from elsewhere", f'=LR_ELSEWHERE({PUBLISHED},"review",,,"estimate,lower")', (19.9719, 3.79457), 0.02
    ),
    Trial("Several ratios", '=LR_COMBINE({9;4;16},0.5,{"blood";"blood";"scan"},,,"estimate")', (288,)),
    Trial("A pooled ratio", f'=LR_POOLED("positive",{STUDIES},"average",,,"estimate,lower")', (4.6237, 2.17415), 0.05),
    Trial(
        "A pooled sensitivity",
        f'=POOL_TABLE({STUDIES},,"sensitivity,estimate,lower,upper")',
        (0.8503, 0.661, 0.94532),
        0.005,
    ),
    Trial("A two-by-two table", '=DIAG_TABLE(35,15,10,90,10,100,0.95,"sensitivity")', (0.7, 0.56737, 0.817481)),
    Trial("A cut-off", f'=INDEX(CUTOFF_TABLE({PATIENTS},"ill",">=","",4),1,2)', (2,)),
    Trial("The area under a curve", f'=ROC_AUC({PATIENTS},"ill",">=",,"estimate")', (5 / 6,)),
    Trial("A difference", "=DIFF_CI(56,70,48,80)", (0.2, 0.0524, 0.3339)),
    Trial("A funnel's centre", "=INDEX(FUNNEL_TABLE({12;30;41;9},{100;240;150;80}),1,1)", (92 / 570,)),
    Trial("A target", '=IF(TARGET_VERDICT(">=90%",0.925,0.982)="met",1,0)', (1,)),
    Trial("One formula in another", "=PTP_POS(60,80,135,150,ELICIT_BETA(0.05,0.039))", (0.350797, 0.100912, 0.633144)),
    Trial("A cell, and an empty cell", "=PTP_POS(60,80,135,150,base_rate,empty_cell)", (0.462091, 0.348167, 0.5947)),
    Trial("A range of cells", '=BETA_CI(successes,totals,,,"lower")', (0.56737, 0.663733, 0.0413334)),
    Trial("Bad input gives #NUM!", '=ERROR.TYPE(BETA_CI(60,50,,,"estimate"))', (6,)),
    Trial("An error is not passed over", '=IF(ISERROR(BETA_CI(35,50,NA(),"lower","estimate")),1,0)', (1,)),
)

HEADER_ROW, FIRST_ROW = 5, 6
AFTER_LAST_ROW = FIRST_ROW + len(TRIALS)
WHAT, FORMULA, VERDICT, FOUND, EXPECTED, TOLERANCE = 0, 1, 2, 3, 6, 9
HEADERS = ("Trial", "Formula", "Verdict", "Found 1", "Found 2", "Found 3")
HEADERS_OF_EXPECTED = ("Expected 1", "Expected 2", "Expected 3", "Within")
NOT_CHECKED = "not checked"
NUMBER: styles.Style = {"num_format": "0.0000"}
# NOW() makes this call on each opening, so that results saved on another PC cannot pass.
ADD_IN_ANSWERS = 'IFERROR(ABS(BETA_CI(35+0*NOW(),50,0.95,"two-sided","estimate")-0.7)<0.0005,FALSE)'


def build_self_test() -> bytes:
    return build("self-test", _draw)


def _draw(book: Book) -> None:
    sheet = book.sheet("Self-test", "Does posttest work here?", landscape=True)
    sheet.hide_gridlines(2)
    sheet.set_column(WHAT, WHAT, 26)
    sheet.set_column(FORMULA, FORMULA, 58)
    sheet.set_column(VERDICT, TOLERANCE, 11.5)
    _draw_verdict(sheet)
    for column, header in enumerate((*HEADERS, *HEADERS_OF_EXPECTED)):
        sheet.put(HEADER_ROW, column, header, styles.HEADER, styles.RIGHT if column >= FOUND else styles.LEFT)
    for row, trial in enumerate(TRIALS, FIRST_ROW):
        _draw_trial(sheet, row, trial)
    last_row = _draw_inputs(sheet, AFTER_LAST_ROW + 1)
    sheet.print_area(0, 0, last_row, TOLERANCE)


def _draw_verdict(sheet: Sheet) -> None:
    verdicts = xl_range(FIRST_ROW, VERDICT, AFTER_LAST_ROW - 1, VERDICT)
    overall = f'=IF(AND({ADD_IN_ANSWERS},COUNTIF({verdicts},"ok")={len(TRIALS)}),"PASS","FAIL")'
    sheet.set_row(1, 40)
    sheet.formula(1, WHAT, overall, styles.RESULT, styles.CENTRE, {"font_size": 22}, name="verdict", stored=NOT_CHECKED)
    advice = (
        '=IF(verdict="PASS","Every formula gave the expected answer.",'
        '"Do not use the formulas yet. In Excel, choose Repair formulas on the posttest tab. '
        'If that fails, run posttest doctor in a terminal.")'
    )
    waiting = "Press Enable Editing, or Ctrl+Alt+F9 (in Calc, Ctrl+Shift+F9), to run the test."
    sheet.formula(1, FORMULA, advice, styles.TEXT, styles.BOLD, styles.INDENT, stored=waiting)
    note = "The expected answers were worked out without posttest. The inputs are made up, or from published examples."
    sheet.put(3, WHAT, note, styles.HINT)
    for cells, failed in (("A2", "FAIL"), (verdicts, "wrong")):
        alert = sheet.book.add_format({"font_color": "#FFFFFF", "bg_color": styles.ALERT})
        sheet.conditional_format(cells, {"type": "cell", "criteria": "==", "value": f'"{failed}"', "format": alert})


def _draw_trial(sheet: Sheet, row: int, trial: Trial) -> None:
    look = (styles.TEXT, styles.RULED)
    sheet.set_row(row, styles.LINE_HEIGHT * (1 + len(trial.formula) // 61) + 3)
    for column in range(TOLERANCE):
        sheet.put(row, column, None, *look)
    sheet.put(row, WHAT, trial.what, *look)
    sheet.put(row, FORMULA, trial.formula, *look, styles.HINT, styles.WRAP)
    sheet.array(row, FOUND, 1, len(trial.expected), trial.formula, *look, NUMBER)
    sheet.put(row, TOLERANCE, trial.tolerance, *look, NUMBER)
    is_close = []
    for i, expected in enumerate(trial.expected):
        sheet.put(row, EXPECTED + i, expected, *look, NUMBER)
        found, wanted, within = (xl_rowcol_to_cell(row, column) for column in (FOUND + i, EXPECTED + i, TOLERANCE))
        is_close.append(f"ABS({found}-{wanted})<={within}")
    verdict = f'=IF(IFERROR(AND({",".join(is_close)}),FALSE),"ok","wrong")'
    sheet.formula(row, VERDICT, verdict, *look, styles.BOLD, stored=NOT_CHECKED)


def _draw_inputs(sheet: Sheet, top: int) -> int:
    """The cells that some trials read. Returns their last row."""
    inputs = {"base_rate": (0.1,), "empty_cell": (None,), "successes": (35, 9, 20), "totals": (50, 10, 300)}
    sheet.put(top, WHAT, "Cells that the trials read", styles.TEXT, styles.BOLD)
    for row, (name, values) in enumerate(inputs.items(), top):
        sheet.put(row, FORMULA, name, styles.HINT, styles.RIGHT)
        for column, value in enumerate(values, VERDICT):
            sheet.put(row, column, value, styles.TEXT, styles.RULED)
        sheet.define(name, row, VERDICT, 1, len(values))
    return top + len(inputs) - 1
