"""The accuracy of tests from their 2x2 tables: a row per study or test."""

from posttest.analyses.analysis import INTERVAL, Analysis, Part, Step
from posttest.analyses.counts import FN, FP, TN, TP, WITH, WITHOUT, WORSE_THAN_CHANCE, check_counts
from posttest.analyses.expressions import (
    Argument,
    Call,
    Column,
    Expression,
    If,
    all_of,
    equal,
    is_empty,
    is_given,
    less,
    plus,
    times,
)
from posttest.analyses.settings import COHORT, Settings
from posttest.reading import Found, Kind, Layout, Role

STUDY = Role("label", "Study or test", Kind.LABEL, "study,author,study name,first author,reference,name,test,study id")
STUDIES = Layout(
    "2x2 tables",
    (STUDY, *WITH.roles, *WITHOUT.roles),
    (((TP, FN), *WITH.pairs), ((FP, TN), *WITHOUT.pairs)),
    "Each 2x2 table takes one row, not a grid. For raw scores, give --score, --status, --condition and --direction.",
)

# DIAG_TABLE's name for a measure: our heading, and how its numbers are shown.
OF_THE_TEST = {
    "sensitivity": ("Sensitivity", "probability"),
    "specificity": ("Specificity", "probability"),
    "lr_pos": ("LR+", "ratio"),
    "lr_neg": ("LR-", "ratio"),
}
WITH_INTERVAL = " with interval"
MEASURES = OF_THE_TEST | {"ppv": ("PPV", "probability"), "npv": ("NPV", "probability")}


class Studies(Analysis):
    worse_than_chance = WORSE_THAN_CHANCE
    most_rows_with_row_formulas = 200

    def __init__(self, found: Found, settings: Settings) -> None:
        super().__init__(found)
        tp, fn = WITH.column(self, TP), WITH.column(self, FN)
        fp, tn = WITHOUT.column(self, FP), WITHOUT.column(self, TN)
        check_counts(self, WITH, WITHOUT)
        self.texts: dict[str, Column] = {}
        self.intervals: dict[str, list[Column]] = {}
        base_rate = settings.cell("base_rate")
        options = [settings.cell(field) for field in ("base_total", "level", "method")]

        def call(*measures: str) -> Call:
            arguments: list[Argument] = [tp, fn, fp, tn, base_rate, *options[:2], ..., options[2]]
            return Call("DIAG_TABLE", arguments, [*INTERVAL, "short"], measures)

        of_the_test = call(*OF_THE_TEST)
        self.add_problem(of_the_test.problem())
        is_sound = all_of(is_empty(self.problem), is_given(tp))
        self._add_measures(of_the_test, is_sound)
        for measure, with_that_result in (("ppv", plus(tp, fp)), ("npv", plus(tn, fn))):
            # A cohort in which nobody had that result has no such value, as at the lowest cut-off.
            exists = If(equal(base_rate, COHORT), less(0, with_that_result), is_given(base_rate))
            # In a column of its own, to keep each array formula within the 255 characters that Excel's VBA can enter.
            flag = Column(f"{measure.upper()} exists", "number")
            has_it = self.add(flag, If(is_sound, If(exists, 1, 0), 0), Part.WORKINGS)
            self._add_measures(call(measure), less(0, has_it), is_optional=True, is_idle=base_rate.value == "")
        remark = If(less(times(tp, tn), times(fp, fn)), self.worse_than_chance, "")
        self.caution = self.add(Column("Caution", "sentence"), If(is_sound, remark, ""), Part.REMARKS)

    def _add_measures(self, call: Call, when: Expression, **flags: bool) -> None:
        for measure in call.of:
            heading, shows = MEASURES[measure]
            self.intervals[measure] = [Column(heading + suffix, shows) for suffix in ("", " lower", " upper")]
            self.texts[measure] = Column(heading + WITH_INTERVAL, "interval")
        numbers = [column for measure in call.of for column in self.intervals[measure]]
        texts = [self.texts[measure] for measure in call.of]
        self.steps += [
            Step(numbers, If(when, call.giving(*INTERVAL), ""), Part.DETAILS, **flags),
            Step(texts, If(when, call.giving("short"), ""), Part.RESULTS, **flags),
        ]
