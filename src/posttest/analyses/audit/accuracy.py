"""Where a patient's test gets its sensitivity and specificity: its own row, the settings, or a list of tests."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from posttest.analyses.analysis import Analysis, SheetPart
from posttest.analyses.audit.limits import ask_about_other_limits, limit_roles, with_limits
from posttest.analyses.counts import WITH, WITHOUT, WORSE_THAN_CHANCE, Counts, check_counts, check_has_total
from posttest.analyses.expressions import (
    Expression,
    FormulaCall,
    If,
    Operation,
    SheetColumn,
    Term,
    all_of,
    is_empty,
    is_given,
    is_number,
    less,
    over,
    plus,
    reworded,
)
from posttest.reading import ColumnKind, Found, Role, TableKind

TEST = Role("test", "Test", ColumnKind.NAME, "test name,name of test,assay,instrument", "The test's name.")
SENSITIVITY = Role("sensitivity", "Sensitivity", ColumnKind.UNCERTAIN, "sens,se,sn")
SPECIFICITY = Role("specificity", "Specificity", ColumnKind.UNCERTAIN, "spec,sp")
ACCURACY_ROLES = (
    *WITH.roles,
    *WITHOUT.roles,
    SENSITIVITY,
    SPECIFICITY,
    *limit_roles(SENSITIVITY),
    *limit_roles(SPECIFICITY),
)
ACCURACY_NEEDS = ((*WITH.pairs, (SENSITIVITY,)), (*WITHOUT.pairs, (SPECIFICITY,)))
TESTS = TableKind("tests", (TEST, *ACCURACY_ROLES), (((TEST,),), *ACCURACY_NEEDS))

TESTS_SHEET = "Tests"
ACCURACY_ARGUMENTS = "true_positives", "n_with", "true_negatives", "n_without"
LISTED = ("true positives", "with the condition", "true negatives", "without the condition")


def accuracy_in_rows(analysis: Analysis) -> list[SheetColumn | None]:
    """The formulas' first four arguments, from the table's own columns."""
    stated = [share for counts, share in ((WITH, SENSITIVITY), (WITHOUT, SPECIFICITY)) if not counts.given(analysis)]
    ask_about_other_limits(analysis.found, stated)
    return [*_pair(analysis, WITH, SENSITIVITY), *_pair(analysis, WITHOUT, SPECIFICITY)]


def accuracy_names(analysis: Analysis) -> dict[str, str]:
    """What the user calls the arguments that `accuracy_in_rows` gives."""
    sensitivity, specificity = (
        counts.hits if counts.given(analysis) else share
        for counts, share in ((WITH, SENSITIVITY), (WITHOUT, SPECIFICITY))
    )
    roles = sensitivity, WITH.total, specificity, WITHOUT.total
    return dict(zip(ACCURACY_ARGUMENTS, map(analysis.name_of, roles), strict=True))


def _pair(analysis: Analysis, counts: Counts, share: Role) -> tuple[SheetColumn, SheetColumn | None]:
    if not counts.given(analysis):
        if total := analysis.roles.get(counts.total):
            # 85 under "Sensitivity" beside a total of 200 would pass for 85 of 200.
            advice = f'Give the count, in a column headed "{counts.hits.heading}", or leave the total empty.'
            analysis.checks.append((is_given(total), f"{share.heading} is given as a share, with a total. {advice}"))
        used = with_limits(analysis, share)
        check_has_total(analysis, used, None)
        return used, None
    if counts.misses in analysis.roles:
        check_counts(analysis, counts)
    else:  # the pair may be a share with no total
        check_has_total(analysis, analysis.roles[counts.hits], analysis.roles[counts.total])
    return counts.column(analysis, counts.hits), counts.column(analysis, counts.total)


def shares(accuracy: Sequence[Term]) -> Iterator[Expression]:
    """Sensitivity and specificity as they were observed or stated; of a distribution, its mean."""
    for value, total in (accuracy[:2], accuracy[2:]):
        mean = FormulaCall("BETA_CI", [value, total, None, None, ...], ["estimate"]).giving("estimate")
        stated = value if total is None else If(less(value, 1), value, over(value, total))
        yield If(is_number(value), stated, mean)


def caution(sensitivity: Term, specificity: Term) -> If:
    return If(less(plus(sensitivity, specificity), 1), WORSE_THAN_CHANCE, "")


class TestList(Analysis):
    """Each test's accuracy, entered once, for patients' rows to pick by name."""

    caution: SheetColumn

    def __init__(self, found: Found) -> None:
        super().__init__(found)
        name = self.names["Test_names"] = self.roles[TEST]
        self._keys = [text.casefold() for text in self.inputs[name]]
        times = Counter(self._keys)
        is_repeated = np.frompyfunc(lambda text: times[text.casefold()] > 1, 1, 1)
        self.checks += [
            (is_empty(name), "Give this test a name."),
            (Operation("SUMPRODUCT(--(Test_names={}))>1", is_repeated, [name]), "Two tests have this name."),
        ]
        self.accuracy = accuracy_in_rows(self)
        ratio = FormulaCall("LR_POS", [*self.accuracy, None, None, ...], ["estimate"])
        self.add_problem(reworded(ratio.problem(), **accuracy_names(self)), by_row=True)
        is_sound = all_of(is_empty(self.problem), is_given(name))
        headings = "Its sensitivity", "Its specificity"
        columns = [
            self.add(SheetColumn(heading, "share"), If(is_sound, share, ""))
            for heading, share in zip(headings, shares(self.accuracy), strict=True)
        ]
        self.caution = self.add(
            SheetColumn("Caution", "sentence"), If(is_sound, caution(*columns), ""), SheetPart.REMARKS
        )

    def position(self, name: SheetColumn) -> Expression:
        """The number of the test with that name, in any letter case; empty if there is none."""
        positions = {key: float(number) for number, key in reversed(list(enumerate(self._keys, 1))) if key}
        # MATCH would take ~, * and ? in a name for wildcards.
        literal = 'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({0},"~","~~"),"*","~*"),"?","~?")'
        find = np.frompyfunc(lambda text: positions.get(text.casefold(), ""), 1, 1)
        return Operation(f'IF({{0}}="","",IFERROR(MATCH({literal},Test_names,0),""))', find, [name])

    def item(self, column: SheetColumn, name: str, position: SheetColumn) -> Expression:
        """That test's cell in one of the list's columns, which gets `name`. An empty cell stays empty."""
        self.names[name] = column
        values = self.whole(column)
        pick = np.frompyfunc(lambda number: values[int(number) - 1], 1, 1)
        cell = f"INDEX({name},{{0}})"
        return If(is_empty(position), "", Operation(f'IF({cell}="","",{cell})', pick, [position]))
