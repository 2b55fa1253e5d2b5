"""Crawford, Garthwaite and Betkowska (2009): the worked example, and Tables 1 and 2."""

from posttest.workbooks import charts, styles
from posttest.workbooks.papers import plots
from posttest.workbooks.papers.lesson import (
    CHANCE,
    COUNT,
    LEVEL,
    SHARE,
    TOTAL,
    Calculated,
    Cells,
    Input,
    Lesson,
    Note,
    interval,
)

EXAMPLE = (
    ("Sensitivity: positive, of those with it", "TruePositives", 60, "WithCondition", 80),
    ("Specificity: negative, of those without", "TrueNegatives", 135, "WithoutCondition", 150),
    ("Base rate: cases, of all studied", "BaseCases", 10, "BaseTotal", 100),
)
TABLE_1 = {
    10: ("0.400, 0.925", "0.719*, 0.997"),
    50: ("0.567, 0.817", "0.804, 0.966"),
    100: ("0.607, 0.785", "0.834, 0.950"),
    200: ("0.635, 0.761", "0.855, 0.938"),
    500: ("0.659, 0.739", "0.872, 0.925"),
    1000: ("0.671, 0.728", "0.881, 0.918"),
}
TABLE_2 = {50: "0.60, 0.93", 100: "0.66, 0.90", 200: "0.70, 0.87", 500: "0.74, 0.84", 1000: "0.76*, 0.83"}
SAMPLE_SIZE = charts.axis("Sample size (log scale)", min=10) | plots.LOG_SCALE
SEE_MISPRINTS = "* See the Misprints sheet."


def example(lesson: Lesson) -> None:
    lesson.introduce(
        "Crawford's worked example. Sensitivity, specificity and the base rate each come from a sample, so none is "
        "known exactly, and neither is the probability that follows from them. The credible interval holds that "
        "probability with the certainty that you choose.",
        "make the base rate 100 of 1000. The estimate hardly moves, but its interval narrows.",
        "=PTP_POS(60,80,135,150,10,100)",
    )
    lesson.header("Settings", "Value")
    lesson.ask("ExampleLevel", "Level of the intervals", 0.95, LEVEL)
    lesson.header("What the studies found", "Count", "Out of", "Estimate", "Lower", "Upper")
    for label, count_name, count, total_name, total in EXAMPLE:
        cells = interval(f"BETA_CI({count_name},{total_name},ExampleLevel,,{{}})")
        row = lesson.line(label, Input(count, COUNT), Input(total, TOTAL), *cells).row
        lesson.sheet.define(count_name, row, 1)
        lesson.sheet.define(total_name, row, 2)
    six = ",".join(f"{row[1]},{row[3]}" for row in EXAMPLE)
    lesson.refuse_problem(f'PTP_POS({six},,,"problem")')

    def answer(formula: str, state: str, sides: str = "") -> list[Calculated]:
        outputs = ("estimate", "lower", "upper")
        return [Calculated(f'{formula}({six},ExampleLevel,{sides},"{output},{state}")') for output in outputs]

    lesson.header(
        "Probability that the condition is",
        "Estimate",
        "Lower",
        "Upper",
        "Printed estimate",
        "Printed interval",
        lines=2,
    )
    rows = [
        ("present, after a positive result", *answer("PTP_POS", "present"), Note("0.45"), Note("0.26, 0.65")),
        ("absent, after a negative result", *answer("PTP_NEG", "absent"), Note("0.97"), Note("0.94, 0.99")),
        ("present, after a negative result", *answer("PTP_NEG", "present"), None, None),
        ("present, after a positive: lower limit only", *answer("PTP_POS", "present", '"lower"'), None, None),
    ]
    lesson.lines(rows, "ExampleResults")
    lesson.row += 1
    for formula in ("PTP_POS", "PTP_NEG"):
        lesson.sheet.formula(
            lesson.row, 0, f'=IF({lesson.ready},{formula}({six},ExampleLevel,,"text"),"")', styles.TEXT
        )
        lesson.row += 1
    lesson.header(
        "Bayes' theorem with no uncertainty", "Sensitivity", "Specificity", "Base rate", "If positive", "Printed"
    )
    plain = Calculated('PTP_POS(B#,,C#,,D#,,,,"estimate")')
    cases = (("A common condition", 0.4, "0.78"), ("The same test, a rare condition", 0.04, "0.18"))
    lesson.lines(
        (
            (label, Input(0.8, CHANCE), Input(0.85, CHANCE), Input(base_rate, CHANCE), plain, Note(printed))
            for label, base_rate, printed in cases
        ),
        "PlainBayes",
    )


def table_1(lesson: Lesson) -> None:
    lesson.introduce(
        "Crawford's Table 1. A sensitivity of 70% from 50 patients could well be anything from 57% to 82%. The same "
        "holds for a specificity or a base rate: each is a proportion, and only a larger sample narrows it.",
        "set the second sensitivity to 100%. A small sample with no misses still leaves room for many.",
        "=BETA_CI(35,50)",
    )
    top = lesson.row + 1
    lesson.header("Settings", "Value")
    lesson.ask("Table1Level", "Level of the intervals", 0.95, LEVEL)
    sensitivities = {"FirstSensitivity": 0.7, "SecondSensitivity": 0.9}
    for name, value in sensitivities.items():
        lesson.ask(name, name.replace("Sens", " sens"), value, SHARE)
    tables: list[Cells] = []
    for index, name in enumerate(sensitivities):
        lesson.header(name.replace("Sens", " sens"), "Sample size", "Lower", "Upper", "Printed")
        limits = interval(f"BETA_CI({name}*B#,B#,Table1Level,,{{}})", outputs="lower upper")
        found = Calculated(f'"Positive: "&ROUND({name}*B#,2)&" of "&B#')
        sizes = (
            [Calculated(cell, {}) for cell in tables[0].part(0).each()]
            if tables
            else [Input(n, TOTAL) for n in TABLE_1]
        )
        rows = (
            (found, size, *limits, Note(printed[index])) for size, printed in zip(sizes, TABLE_1.values(), strict=True)
        )
        tables.append(lesson.lines(rows, name + "Limits"))
        lesson.refuse(
            f"AND({name}>0,{name}*MIN({tables[0].part(0)})<1)", "A sample is too small to hold one such patient."
        )
    lesson.text(SEE_MISPRINTS, styles.HINT)

    lesson.header("A base rate from a study", "Cases", "Out of", "Estimate", "Lower", "Upper", "Printed")
    studies = (("A large study", 20, 300, "0.041, 0.097"), ("A tenth of its size", 2, 30, "0.008, 0.178"))
    results = interval("BETA_CI(B#,C#,Table1Level,,{})")
    rows_of_studies = (
        (label, Input(x, COUNT), Input(n, TOTAL), *results, Note(printed)) for label, x, n, printed in studies
    )
    counts = lesson.lines(rows_of_studies, "BaseRateStudies")
    for cases, total in zip(counts.part(0).each(), counts.part(1).each(), strict=True):
        lesson.refuse_problem(f'BETA_CI({cases},{total},,,"problem")')

    y = charts.axis("Sensitivity", grid=True) | plots.WHOLE_SCALE
    chart = plots.new_plot(lesson, "Credible limits close in as the sample grows", SAMPLE_SIZE, y)
    looks = (
        ("First sensitivity", styles.ACCENT, "solid", "circle"),
        ("Second sensitivity", styles.MUTED, "dash", "square"),
    )
    for table, (label, colour, dash, shape) in zip(tables, looks, strict=True):
        for limit in (1, 2):
            line, marker = charts.line(colour, dash=dash), charts.marker(shape, 5, colour)
            plots.plot(chart, table.part(0), table.part(limit), line, marker=marker, name=label)
    plots.show_key(chart, 1, 3)
    plots.place(lesson, chart, top, 6, 400, "Lower and upper limits of the two sensitivities, by sample size.")


def table_2(lesson: Lesson) -> None:
    lesson.introduce(
        "Crawford's Table 2. The three studies find the same proportions every time, and only their size changes. The "
        "interval for the probability after a positive result narrows quickly at first, then slowly: halving it takes "
        "four times the patients.",
        "lower the base rate to 5%, and see how large the studies must be for the same width.",
        "=PTP_POS(45,50,45,50,15,50)",
    )
    top = lesson.row + 1
    lesson.header("Settings", "Value")
    lesson.ask("Table2Level", "Level of the intervals", 0.95, LEVEL)
    shares = {
        "Table2Sensitivity": ("Sensitivity", 0.9),
        "Table2Specificity": ("Specificity", 0.9),
        "Table2BaseRate": ("Base rate", 0.3),
    }
    for name, (label, value) in shares.items():
        lesson.ask(name, label, value, CHANCE)
    lesson.header("Probability if positive", "Each study's size", "Estimate", "Lower", "Upper", "Printed", lines=2)
    results = interval(f"PTP_POS({','.join(f'{name}*B#,B#' for name in shares)},Table2Level,,{{}})")
    width = Calculated('"The interval is "&FIXED(E#-D#,2)&" wide"')
    table = lesson.lines(
        ((width, Input(n, TOTAL), *results, Note(printed)) for n, printed in TABLE_2.items()), "Table2Results"
    )
    lesson.refuse(f"MIN({','.join(shares)})*MIN({table.part(0)})<1", "A study is too small to hold one such patient.")
    plug_in = Calculated(f'PTP_POS({",,".join(shares)},,,,"estimate")')
    lesson.line("With no uncertainty", None, plug_in, None, None, Note("0.794*"), name="Table2PlugIn")
    lesson.text(SEE_MISPRINTS, styles.HINT)

    y = charts.axis("Probability if positive", grid=True) | plots.WHOLE_SCALE
    chart = plots.new_plot(lesson, "Estimate (dot) and credible interval (bar)", SAMPLE_SIZE, y)
    plots.estimates_with_bars(lesson, chart, *map(table.part, range(4)))
    plots.place(lesson, chart, top, 6, 320, "The post-test probability and its interval, by the size of the studies.")
