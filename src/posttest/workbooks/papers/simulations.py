"""Srinivasan, Westover and Bianchi (2012): Figure 4, and the D-dimer and echocardiography examples."""

from posttest.workbooks import charts, styles
from posttest.workbooks.papers import plots
from posttest.workbooks.papers.lesson import CHANCE, SPREAD, Calculated, Cells, Input, Lesson, Note, interval
from posttest.workbooks.papers.workings import Table

CHART_PIXELS = 300
CURVES = (charts.line(), charts.line(styles.INK, dash="dash"), charts.line(styles.MUTED, dash="round_dot"))
# Sensitivity and specificity, each with its 95% interval; then the ratio and the range that the paper prints.
REAL_TESTS = {
    "D-dimer, for pulmonary embolism": ((0.95, 0.9, 0.98, 0.45, 0.38, 0.52), "0.11", "0.044, 0.22"),
    "Exercise echocardiography": ((0.85, 0.83, 0.87, 0.77, 0.74, 0.8), "0.19", "0.17, 0.22"),
    "The same, were it more sensitive": ((0.97, 0.95, 0.99, 0.77, 0.74, 0.8), "", "0.13, 0.65*"),
}


def normal(mean: Cells, sd: Cells) -> str:
    """A distribution's text, which has a decimal point in every locale."""
    return f'"normal("&SUBSTITUTE({mean},",",".")&", "&SUBSTITUTE({sd},",",".")&")"'


def figure_4(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's Figure 4. Sensitivity and specificity each follow a bell curve, cut off at 0% and 100%. The "
        "likelihood ratio that they give does not: it has a long tail upwards, the more so for the better test and the "
        "larger SD. Panels C and D carry it on to the probability after a positive result.",
        "make the second test's specificity 90%, and watch the ratio's upper limit.",
        '=LR_POS("normal(0.8, 0.04)",,"normal(0.8, 0.04)")',
    )
    lesson.header("Inputs", "", "", "")
    tests = [
        lesson.line(
            f"{label} test: sensitivity, specificity", Input(value, CHANCE), Input(value, CHANCE), name=label + "Test"
        )
        for label, value in (("First", 0.7), ("Second", 0.8))
    ]
    sds = lesson.line("First, second and third SD", *(Input(sd, SPREAD) for sd in (0.02, 0.04, 0.08)))
    lesson.ask("FixedBaseRate", "Probability before the test", 0.2, CHANCE)
    top = lesson.leave_room(2 * CHART_PIXELS)
    for index, (label, test) in enumerate(zip(("First", "Second"), tests, strict=True)):
        lesson.header(
            f"{label} test",
            "Ratio, median",
            "95% lower",
            "95% upper",
            "If positive, mean",
            "95% lower",
            "95% upper",
            lines=2,
        )
        ratio_axis = charts.axis("Likelihood ratio of a positive result", min=0, num_format="General")
        ratios = plots.new_plot(
            lesson, f"{'AB'[index]}: the {label.lower()} test's ratio", ratio_axis, plots.PLAUSIBILITY
        )
        after_axis = charts.axis("Probability after a positive result") | plots.WHOLE_SCALE
        afters = plots.new_plot(
            lesson, f"{'CD'[index]}: after the {label.lower()} test", after_axis, plots.PLAUSIBILITY
        )
        rows = []
        for number, line in enumerate(CURVES):
            curve, key = f"SD {number + 1}", "=" + lesson.sheet.reference(lesson.row + number, 0)
            names = [f"{label}Test{measure}{number + 1}" for measure in ("Sensitivity", "Specificity")]
            for column, name in enumerate(names):
                text = normal(test.part(column), sds.part(number))
                lesson.workings.let(name, f"{label} test, {curve}: a distribution", f'IF({lesson.ready},{text},"")')
            four = f"{names[0]},,{names[1]},"
            ratio = interval(f"LR_POS({four},,,{{}})", styles.RATIO)
            after = interval(f"PTP_POS({four},FixedBaseRate,,,,{{}})", styles.PERCENT)
            rows.append((Calculated(f'"SD "&ROUND(100*{sds.each()[number]},2)&"%"'), *ratio, *after))
            plots.plot(ratios, *ratio_curve(lesson, f"{label} test's ratio, {curve}", four, test), line, name=key)
            plots.plot(
                afters, *plots.post_test_curve(lesson, f"After it, {curve}", four + ",FixedBaseRate,"), line, name=key
            )
        lesson.lines(rows, label + "TestResults")
        for place, chart, what in ((index, ratios, "likelihood ratio"), (index + 2, afters, "post-test probability")):
            plots.show_key(chart)
            plots.place_in_grid(
                lesson, chart, top, place, CHART_PIXELS, f"The {label.lower()} test's {what}: a curve for each SD."
            )


def ratio_curve(lesson: Lesson, label: str, four: str, test: Cells) -> tuple[str, str]:
    def above(table: Table) -> None:
        # From a base rate of 50%, the odds after the test are the ratio itself.
        edges = table.cells("edge")
        table.array("chance above", f'IF({lesson.ready},PTP_ABOVE({edges}/(1+{edges}),"positive",{four},0.5),0)')

    lower, upper = plots.far_limits(f"LR_POS({four}")
    tail_cut_short = f"MIN({upper},3*{test.part(0)}/(1-{test.part(1)}))"
    return plots.density(lesson, label, (lower, tail_cut_short), above)


def real_tests(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's two examples. A negative result rules out the more strongly, the lower its likelihood ratio. The "
        "paper varies sensitivity alone across its published interval: D-dimer's ratio then spans five-fold, and "
        "echocardiography's barely moves. An interval just as narrow, but nearer 100%, spans five-fold again. The last "
        "table goes beyond the paper.",
        "type in the published figures of a test that you use.",
        '=LR_RANGE("negative",90%,98%,45%,45%), or =LR_NEG(BETA_FROM_CI(95%,90%,98%),,BETA_FROM_CI(45%,38%,52%))',
    )
    lesson.header("As published, with 95% intervals", "Sensitivity", "from", "to", "Specificity", "from", "to")
    inputs = {
        label: lesson.line(label, *(Input(value, CHANCE) for value in values)).each()
        for label, (values, _, _) in REAL_TESTS.items()
    }
    lesson.header(
        "Ratio if negative: sensitivity varies",
        "Estimate",
        "Lower end",
        "Upper end",
        "Upper / lower",
        "Printed estimate",
        "Printed range",
        lines=2,
    )
    rows = []
    for label, (sens, low, high, spec, *_) in inputs.items():
        estimate = Calculated(f'LR_RANGE("negative",{sens},{sens},{spec},{spec},"lower")')
        ends = interval(f'LR_RANGE("negative",{low},{high},{spec},{spec},{{}})', outputs="lower upper")
        rows.append(
            (label, estimate, *ends, Calculated("D#/C#", {"num_format": "0.0"}), *map(Note, REAL_TESTS[label][1:]))
        )
    lesson.lines(rows, "RealTestRanges")
    lesson.text("* See the Misprints sheet. The paper gives only the range of that row: its 97% is ours.", styles.HINT)

    lesson.header("Ratio if negative: both vary", "Lower end", "Upper end", "Median", "95% lower", "95% upper", lines=2)
    wider = []
    for label, (sens, low, high, spec, spec_low, spec_high) in inputs.items():
        betas = f"BETA_FROM_CI({sens},{low},{high}", f"BETA_FROM_CI({spec},{spec_low},{spec_high}"
        for beta in betas:
            lesson.refuse_problem(beta + ',,"problem")')
        ends = interval(f'LR_RANGE("negative",{low},{high},{spec_low},{spec_high},{{}})', outputs="lower upper")
        wider.append((label, *ends, *interval(f"LR_NEG({betas[0]}),,{betas[1]}),,,,{{}})")))
    lesson.lines(wider, "RealTestIntervals")
    lesson.text(
        "The ends pair the worst with the worst. The credible interval weighs every pair by how plausible it is.",
        styles.HINT,
    )
