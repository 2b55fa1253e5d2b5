"""Crawford, Garthwaite and Betkowska (2009): Figures 1, 2a and 2b."""

from posttest.workbooks import charts, styles
from posttest.workbooks.papers import plots
from posttest.workbooks.papers.lesson import (
    CHANCE,
    COUNT,
    LEVEL,
    SHARE,
    SPREAD,
    TOTAL,
    Calculated,
    Input,
    Lesson,
    Note,
    interval,
)

TWO_DECIMALS = {"num_format": "0.00"}
FINE_PERCENT = {"num_format": "0.00%"}
OPINION = (
    ("Lower quartile", "q25", styles.PERCENT, "4.2%"),
    ("Upper quartile", "q75", styles.PERCENT, "9.3%"),
    ("Mean", "mean", styles.PERCENT, ""),
    ("Beta distribution: a", "a", TWO_DECIMALS, "3.02"),
    ("Beta distribution: b", "b", TWO_DECIMALS, "39.45"),
    ("Worth a study of this many people", "n", {"num_format": "0"}, ""),
)
# Sensitivity, specificity and base rate; then what the paper prints after a positive and after a negative result.
CASES = {
    "A": ((0.71, 0.85, 0.44), ("0.79", "0.67, 0.88"), ("", "")),
    "B": ((0.98, 0.98, 0.07), ("0.79", "0.49, 0.97"), ("0.998", "0.995, 1.000")),
    "B, with a weaker test": ((0.8, 0.8, 0.07), ("", ""), ("0.981", "0.962, 0.993")),
}
CHART_PIXELS = 300


def figure_1(lesson: Lesson) -> None:
    lesson.introduce(
        "Crawford's Figure 1. When no study fits your patient, state the base rate that you think most likely and how "
        "unsure you are. Then look at the shaded half of the curve: you should be as willing to bet that the true rate "
        "is inside it as outside. If inside seems the safer bet, lower the SD; if outside, raise it.",
        "halve the SD, and see how many patients your opinion then claims to be worth.",
        "=PTP_POS(60,80,135,150,ELICIT_BETA(5%,3.9%))",
    )
    top = lesson.row + 1
    lesson.header("Your opinion of the base rate", "Value")
    lesson.ask("OpinionMode", "Most likely value (the mode)", 0.05, SHARE)
    lesson.ask("OpinionSd", "How unsure you are (the SD)", 0.039, SPREAD)
    opinion = "ELICIT_BETA(OpinionMode,OpinionSd{})"
    lesson.refuse_problem(opinion.format(',"problem"'))
    lesson.header("What that implies", "Value", "Printed")
    rows = (
        (label, Calculated(opinion.format(f',"{output}"'), style), Note(printed))
        for label, output, style, printed in OPINION
    )
    lesson.lines(rows, "OpinionResults")

    lesson.header("Or start from a study, then adjust", "Value", "Printed")
    lesson.ask("StudyCases", "Cases", 20, COUNT)
    lesson.ask("StudyTotal", "Out of", 400, TOTAL)
    study = "BETA_CI(StudyCases,StudyTotal,,,{})"
    lesson.refuse_problem(study.format('"problem"'))
    mode, sd = interval(study, FINE_PERCENT, "mode sd")
    lesson.lines((("Its most likely value", mode, Note("4.77%")), ("Its SD", sd, Note("1.09%"))), "StudyResults")

    x = charts.axis("Base rate", min=0, num_format="0.0%")
    chart = plots.new_plot(lesson, "Your opinion, with its middle half shaded", x, plots.PLAUSIBILITY)
    distribution, quartiles = opinion.format("") + ",", (opinion.format(',"q25"'), opinion.format(',"q75"'))
    middle = plots.beta_curve(lesson, "Middle half", distribution, quartiles)
    plots.plot(chart, *middle, charts.NONE, y_error_bars=plots.SHADING)
    plots.plot(chart, *plots.beta_curve(lesson, "Opinion", distribution), plots.OUTLINE)
    plots.place(lesson, chart, top, 4, 340, "The curve of the opinion on the base rate, shaded between its quartiles.")


def figure_2(lesson: Lesson) -> None:
    lesson.introduce(
        "Crawford's Figures 2a and 2b. Both cases come out at 0.79 after a positive result, from studies of the same "
        "size. But case B rests on just 2 false positives and 7 cases, so its answer is far less certain. The usual "
        "single number hides that.",
        "raise case B's sample size until its interval is as narrow as case A's.",
        "=PTP_POS(98,100,98,100,7,100), and "
        '=PTP_ABOVE(0.5,"positive",98,100,98,100,7,100)  for its chance of being over 0.5',
    )
    lesson.header("Settings", "Value")
    lesson.ask("Figure2Level", "Level of the intervals", 0.95, LEVEL)
    lesson.header("What the studies found", "Sensitivity", "Specificity", "Base rate", "Size of each")
    arguments: dict[str, list[str]] = {}
    for case, (shares, _, _) in CASES.items():
        cells = lesson.line(f"Case {case}", *(Input(share, CHANCE) for share in shares), Input(100, TOTAL))
        size = cells.part(3)
        lesson.refuse(
            f"MIN({cells._replace(width=3)})*{size}<1", f"Case {case}: a study is too small to hold one such patient."
        )
        letter = chr(ord("A") + len(arguments))
        names = [f"Case{letter}{part}" for part in ("Sensitivity", "Specificity", "BaseRate", "Size")]
        for column, name in enumerate(names, 1):
            lesson.sheet.define(name, cells.row, column)
        arguments[case] = [f"{name}*{names[3]},{names[3]}" for name in names[:3]]
    top = lesson.leave_room(CHART_PIXELS)

    for formula, title, printed in (
        ("PTP_POS", "Present, after a positive result", 1),
        ("PTP_NEG", "Absent, after a negative result", 2),
    ):
        lesson.header(title, "Estimate", "Lower", "Upper", "Printed estimate", "Printed interval", lines=2)
        calls = {case: f"{formula}({','.join(arguments[case])},Figure2Level,,{{}})" for case in CASES}
        rows = (
            (f"Case {case}", *interval(call), *(Note(str(text)) for text in CASES[case][printed]))
            for case, call in calls.items()
        )
        lesson.lines(rows, "Cases" + title.split(",")[0])

    for index, case in enumerate("AB"):
        x = charts.axis("Probability that the condition is present") | plots.WHOLE_SCALE
        chart = plots.new_plot(lesson, f"Figure 2{case.lower()}: case {case}", x, plots.PLAUSIBILITY)
        after = plots.post_test_curve(lesson, f"Case {case}, after", ",".join(arguments[case]))
        before = plots.beta_curve(lesson, f"Case {case}, before", arguments[case][2])
        plots.plot(chart, *after, plots.OUTLINE, y_error_bars=plots.SHADING, name="After a positive result")
        plots.plot(chart, *before, charts.line(styles.MUTED, dash="dash"), name="Before the test")
        plots.show_key(chart)
        alt_text = f"Curves of the probability in case {case}: before the test, and shaded, after a positive result."
        plots.place_in_grid(lesson, chart, top, index, CHART_PIXELS, alt_text)
