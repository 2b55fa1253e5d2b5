"""A workbook to learn from: the tables and figures of the two papers behind posttest, with live formulas."""

from posttest.workbooks.book import Book, build
from posttest.workbooks.papers import crawford_figures, crawford_tables, front, nomograms, ranges, simulations
from posttest.workbooks.papers.lesson import Lesson
from posttest.workbooks.papers.workings import Workings

# A sheet's name, the question that it answers, and what draws it.
LESSONS = (
    ("Worked example", "How likely is the condition after a test, and how sure is that?", crawford_tables.example),
    ("Crawford Table 1", "How well does a study pin down a sensitivity?", crawford_tables.table_1),
    ("Crawford Figure 1", "How do I turn my opinion into a base rate?", crawford_figures.figure_1),
    ("Crawford Table 2", "How much do larger studies narrow the answer?", crawford_tables.table_2),
    ("Crawford Figure 2", "Can the same estimate hide different doubts?", crawford_figures.figure_2),
    ("Srinivasan Figure 1", "What does a range do to the nomogram?", nomograms.figure_1),
    ("Srinivasan Figure 2", "When does doubt about a likelihood ratio matter?", ranges.figure_2),
    ("Srinivasan Figure 3", "Why are the best tests' ratios the least certain?", ranges.figure_3),
    ("Two real tests", "How well do D-dimer and echocardiography rule out?", simulations.real_tests),
    ("Srinivasan Figure 4", "What shape does the uncertainty take?", simulations.figure_4),
    ("Srinivasan Figure 5", "What if the base rate and the ratio are both in doubt?", ranges.figure_5),
)


def workbook() -> bytes:
    return build("papers", draw)


def draw(book: Book) -> None:
    start = book.sheet("Start", "Uncertainty in a post-test probability: two papers, live")
    sheets = [book.sheet(name, question) for name, question, _ in LESSONS]
    misprints = book.sheet("Misprints", "Where the papers' printed figures differ from these")
    workings = Workings(book.sheet("Workings", "Workings", landscape=True))
    workings.let("AddinMissing", "The add-in does not answer", 'NOT(ISNUMBER(BETA_CI(1,2,,,"estimate")))')
    workings.end_print_area()  # The rest is mostly the charts' points.
    with Lesson(start, workings) as lesson:
        front.start(lesson, [(name, question) for name, question, _ in LESSONS])
    for sheet, (_, _, draw_lesson) in zip(sheets, LESSONS, strict=True):
        with Lesson(sheet, workings) as lesson:
            draw_lesson(lesson)
    with Lesson(misprints, workings) as lesson:
        front.misprints(lesson)
