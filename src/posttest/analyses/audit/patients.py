"""An audit of patients: a row each, with a test, its result and a base rate."""

from collections.abc import Sequence

from posttest.analyses.analysis import INTERVAL, Analysis, ResultStep, SheetPart
from posttest.analyses.audit.accuracy import (
    ACCURACY_ARGUMENTS,
    ACCURACY_NEEDS,
    ACCURACY_ROLES,
    LISTED,
    TEST,
    TestList,
    accuracy_in_rows,
    accuracy_names,
    caution,
    shares,
)
from posttest.analyses.audit.limits import limit_roles, with_limits
from posttest.analyses.counts import check_has_total
from posttest.analyses.expressions import (
    FormulaCall,
    If,
    SheetColumn,
    Term,
    all_of,
    equal,
    is_empty,
    is_given,
    joined,
    reworded,
    unequal,
)
from posttest.analyses.settings import ACCURACY_FIELDS, BASE_RATE_NAMES, LABELS, Settings
from posttest.reading import ColumnKind, Found, Role, TableError, TableKind, listed

PATIENT = Role("label", "Patient", ColumnKind.LABEL, "patient id,id")
RESULT = Role("result", "Result", ColumnKind.RESULT, "test result", "positive or negative")
BASE_TOTAL = Role(
    "base_total",
    "Out of",
    ColumnKind.COUNT,
    "base n,base out of,base rate total,base rate n,base rate out of,prevalence total,prevalence n",
    "Only for a count of cases: how many people it is out of.",
)
BASE_RATE = Role(
    "base_rate",
    "Base rate",
    ColumnKind.UNCERTAIN,
    "base,base cases,base rate cases,prevalence,prevalence cases,pretest,pretest probability,prior,prior probability,"
    "most likely,base mode",
    "A count of cases, with its total beside it; or a percentage known exactly; or your most likely value, with an SD.",
    BASE_TOTAL,
)
OPINION_SD = Role(
    "sd",
    "Opinion SD",
    ColumnKind.SHARE,
    "base sd,base rate sd,prevalence sd,prior sd,pretest sd,standard deviation",
    "Only for an opinion: its standard deviation, such as 4%.",
)


def patients_layout(settings: Settings, *, has_test_list: bool) -> TableKind:
    """The columns of a table of patients. It needs none for what the settings or a list of tests give."""
    roles = [PATIENT, TEST, RESULT]
    needs: list[tuple[tuple[Role, ...], ...]] = [((RESULT,),)]
    if settings.base_rate == "":
        roles += [BASE_RATE, BASE_TOTAL, OPINION_SD, *limit_roles(BASE_RATE)]
        needs.append(((BASE_RATE,),))
    if settings.sensitivity == "" and has_test_list:
        needs.append(((TEST,),))
    elif settings.sensitivity == "":
        roles += ACCURACY_ROLES
        needs += ACCURACY_NEEDS
    advice = (
        "In place of columns, --tests FILE gives each test's accuracy by name; "
        "--sensitivity, --specificity and --base-rate hold for every row."
    )
    return TableKind("patients", tuple(roles), tuple(needs), advice)


class Patients(Analysis):
    def __init__(self, found: Found, settings: Settings, tests: TestList | None) -> None:
        super().__init__(found)
        self.tests = tests if settings.sensitivity == "" else None
        result = self.roles[RESULT]
        self.checks += [
            (is_empty(result), "Enter the result: positive or negative."),
            (
                all_of(unequal(result, "positive"), unequal(result, "negative")),
                joined('The result is "', result, '". Enter positive or negative.'),
            ),
        ]
        accuracy, remark = self._accuracy(settings)
        arguments = [*accuracy, *self._base_rate(settings), settings.cell("level"), None]
        after_positive, after_negative = (
            FormulaCall(name, [*arguments, ..., settings.cell("patient_method")], INTERVAL, ["present"])
            for name in ("PTP_POS", "PTP_NEG")
        )
        is_positive = equal(result, "positive")
        problem = If(is_positive, after_positive.problem(), after_negative.problem())
        self.add_problem(reworded(problem, **self._argument_names(settings)))
        is_sound = all_of(is_empty(self.problem), is_given(result))
        headings = "Probability of the condition", "Lower limit", "Upper limit"
        interval = If(is_sound, If(is_positive, after_positive.giving(*INTERVAL), after_negative.giving(*INTERVAL)), "")
        self.steps.append(
            ResultStep([SheetColumn(heading, "probability") for heading in headings], interval, SheetPart.RESULTS)
        )
        by_row = self.tests is not None
        self.caution = self.add(
            SheetColumn("Caution", "sentence"), If(is_sound, remark, ""), SheetPart.REMARKS, by_row=by_row
        )

    def _argument_names(self, settings: Settings) -> dict[str, str]:
        names = dict(BASE_RATE_NAMES)
        if settings.base_rate == "":
            names = {"base_cases": self.name_of(BASE_RATE), "base_total": self.name_of(BASE_TOTAL)}
        if settings.sensitivity != "":
            names.update(zip(ACCURACY_ARGUMENTS, (f"[{LABELS[field]}]" for field in ACCURACY_FIELDS), strict=True))
        elif self.tests is None:  # a list words its own problems
            names |= accuracy_names(self)
        return names

    def _accuracy(self, settings: Settings) -> tuple[Sequence[Term], Term]:
        """The formulas' first four arguments, and what to say of a test that does worse than chance."""
        accuracy: Sequence[Term]
        if self.tests is not None:
            return self._look_up(self.tests)
        if settings.sensitivity == "":
            accuracy = accuracy_in_rows(self)
        else:
            self._require_one_test()
            accuracy = list(map(settings.cell, ACCURACY_FIELDS))
        return accuracy, caution(*shares(accuracy))

    def _require_one_test(self) -> None:
        names = dict.fromkeys(self.inputs[self.roles[TEST]] if TEST in self.roles else ())
        if len({name.casefold() for name in names if name}) > 1:
            raise TableError(
                f'One sensitivity and specificity were given, but "{self.found.heading(TEST)}" names several tests: '
                f"{listed(names, most=8)}. Give each its own accuracy with --tests FILE. "
                "If they are all one test, spell them alike."
            )

    def _look_up(self, tests: TestList) -> tuple[Sequence[Term], Term]:
        name = self.roles[TEST]
        position = self.add(
            SheetColumn("Listed as number", "number"), tests.position(name), SheetPart.WORKINGS, by_row=True
        )

        def from_list(what: str, column: SheetColumn) -> SheetColumn:
            item = tests.item(column, "Test_" + what.replace(" ", "_"), position)
            return self.add(SheetColumn(f"Listed: {what}", "number"), item, SheetPart.WORKINGS, by_row=True)

        accuracy = [column and from_list(what, column) for what, column in zip(LISTED, tests.accuracy, strict=True)]
        problem = from_list("problem", tests.problem)
        self.checks += [
            (is_empty(name), "Enter the test's name."),
            (is_empty(position), joined('"', name, '" is not in the list of tests. Add it, or check its spelling.')),
            (is_given(problem), joined("In the list of tests: ", problem)),
        ]
        return accuracy, tests.item(tests.caution, "Test_caution", position)

    def _base_rate(self, settings: Settings) -> tuple[Term, Term]:
        if settings.base_rate != "":
            return settings.cell("base_rate"), settings.cell("base_total")
        value, total, sd = self.roles[BASE_RATE], self.roles.get(BASE_TOTAL), self.roles.get(OPINION_SD)
        self.checks.append((is_empty(value), "Enter the base rate."))
        check_has_total(self, value, total)
        if (published := with_limits(self, BASE_RATE)) is not value:
            has_limits = is_given(self.roles[limit_roles(BASE_RATE)[0]])
            reason = "The base rate has limits, and also a total or an SD. Give only one of those."
            self.checks += [(all_of(has_limits, is_given(other)), reason) for other in (total, sd) if other]
            value = published
        if sd is None:
            return value, total
        if total:
            reason = "The base rate has both a total and an SD. Give a total for a count, or an SD for an opinion."
            self.checks.append((all_of(is_given(total), is_given(sd)), reason))
        opinion = FormulaCall("ELICIT_BETA", [value, sd, ...], ["distribution"])
        problem = If(is_empty(sd), "", reworded(opinion.problem(), mode=value.quoted, sd=sd.quoted))
        problem_column = self.add(SheetColumn("Problem with the opinion", "number"), problem, SheetPart.WORKINGS)
        self.checks.append((is_given(problem_column), problem_column))
        used = If(
            is_empty(sd),
            If(is_empty(value), "", value),
            If(is_empty(problem_column), opinion.giving("distribution"), ""),
        )
        return self.add(SheetColumn("Base rate used", "interval"), used, SheetPart.WORKINGS), total
