"""The sheets around the lessons: where to start, and where the papers' printed figures are wrong."""

from collections.abc import Sequence

from posttest.workbooks import styles
from posttest.workbooks.papers.lesson import Calculated, Lesson, Note

PAPERS = (
    "Crawford JR, Garthwaite PH, Betkowska K. Bayes' theorem and diagnostic tests in neuropsychology: interval "
    "estimates for post-test probabilities. The Clinical Neuropsychologist 2009; 23(4): 624-644. "
    "doi:10.1080/13854040802524229",
    "Srinivasan P, Westover MB, Bianchi MT. Propagation of uncertainty in Bayesian diagnostic test interpretation. "
    "Southern Medical Journal 2012; 105(9): 452-459. doi:10.1097/SMJ.0b013e3182621a2c",
)
TERMS = {
    "Sensitivity": "The share of people with the condition whose test is positive.",
    "Specificity": "The share of people without the condition whose test is negative.",
    "Base rate": "The probability of the condition before the test: the pre-test probability, or prevalence.",
    "Likelihood ratio": "What a result multiplies the odds of the condition by. A ratio of 1 changes nothing.",
    "95% credible interval": "A range that holds the true value with a probability of 95%, given the studies.",
}
FOUR_DECIMALS = {"num_format": "0.0000"}
ECHO = 'LR_RANGE("negative",0.95,0.99,0.77,0.77,"{}")'
MISPRINTS = (
    (
        "Crawford Table 1: 9 of 10, lower limit",
        "0.719",
        'BETA_CI(9,10,,,"lower")',
        "The limit is the 2.5% point of beta(9, 1). The printed one is near its 5% point.",
    ),
    (
        "Crawford Table 2: 1000, lower limit",
        "0.76",
        'PTP_POS(900,1000,900,1000,300,1000,,,"lower")',
        "The noise of the paper's random draws crossed a rounding edge.",
    ),
    (
        "Crawford Table 2: 50, estimate",
        "0.794",
        'PTP_POS(45,50,45,50,15,50,,,"estimate")',
        "0.794 is Bayes' theorem with no uncertainty. The mean nears it as the studies grow.",
    ),
    (
        "Crawford Figure 1: the caption's median",
        "0.05",
        'ELICIT_BETA(0.05,0.039,"median")',
        "The 5% is the mode, as the paper's text says.",
    ),
    (
        "Srinivasan, sensitivity 99%: ratio",
        "0.13",
        ECHO.format("lower"),
        "The decimal point slipped: 1% / 77% is 0.013.",
    ),
    (
        "Srinivasan, sensitivity 95%: ratio",
        "0.65",
        ECHO.format("upper"),
        "The same slip. The five-fold range, which is the paper's point, stands.",
    ),
)


def start(lesson: Lesson, contents: Sequence[tuple[str, str]]) -> None:
    lesson.text(
        "Each sheet asks one question, and answers it with a table or figure from one of two papers. Change any cream "
        "cell with a border, and the results and charts follow; Undo brings the paper's value back. Click on a result "
        "to see its formula. A column headed Printed holds the paper's own figure, for the paper's inputs, and does "
        "not change. This workbook is for learning. For a patient, use the command posttest new."
    )
    lesson.header("Sheet", "Question", *[""] * 9)
    for name, question in (*contents, ("Misprints", "Why do a few results differ from the papers'?")):
        lesson.line(None, question, *[None] * 9)
        link = lesson.sheet.book.style(styles.RULED, {"font_color": styles.ACCENT, "underline": 1})
        lesson.sheet.write_url(lesson.row - 1, 0, f"internal:'{name}'!A1", link, name)
    lesson.header("Term", "Meaning", *[""] * 9)
    for term, meaning in TERMS.items():
        lesson.line(term, meaning, *[None] * 9)
    lesson.row += 1
    for paper in PAPERS:
        lesson.text(paper, styles.HINT)


def misprints(lesson: Lesson) -> None:
    lesson.text("The right values are worked out here from the papers' own inputs. None changes a paper's conclusion.")
    lesson.header("Place", "Printed", "Right", "Why", *[""] * 7)
    rows = (
        (place, Note(printed), Calculated(right, FOUR_DECIMALS), why, *[None] * 7)
        for place, printed, right, why in MISPRINTS
    )
    lesson.lines(rows, "Corrections")
