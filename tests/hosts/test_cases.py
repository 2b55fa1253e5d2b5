"""The table of argument cases against the rules, then through the UDFs, the embedded host and real Calc.

The Excel bridge runs the same table in tests/hosts/excel.
"""

import inspect
import itertools

import pytest
import xlsxwriter

from posttest import udfs
from posttest.formulas import PUBLIC_FORMULAS, CellError
from posttest.hosts.embedded import recalculate
from tests.hosts.cases import CASES, EMPTY_CELL, ERROR, ERROR_CELL, GOOD_CALLS, OMITTED, Case, approx_rows
from tests.support.calc import ErrorValue, shared_calc

BLOCK_HEIGHT = 12
# Optional, but not beside the other half of their pair.
NEEDED_WITH_A_COUNT = {"total", "base_total", "n_without", "base_cases"}


def each_case(check):
    """A test for each formula, of all its cases: one for each case would be thousands."""

    @pytest.mark.parametrize("name", GOOD_CALLS)
    def test(name, request):
        fixtures = [request.getfixturevalue(each) for each in list(inspect.signature(check).parameters)[1:]]
        for case in (case for case in CASES if case.name == name):
            print(case.id)  # The last one printed is the one that failed.
            check(case, *fixtures)

    return test


def errors(rows, kind=CellError):
    return {value for row in rows for value in row if isinstance(value, kind)}


def test_the_table_has_every_argument_of_every_formula():
    assert {name: len(call) for name, call in GOOD_CALLS.items()} == {
        name: len(formula.arguments) for name, formula in PUBLIC_FORMULAS.items()
    }


@each_case
def test_the_rules(case):
    rows = case.expected()
    if case.kind == "good":
        assert not errors(rows)
    elif case.id in ("LR_ELSEWHERE-omitted-ratio", "LR_ELSEWHERE-empty-ratio"):
        assert rows == [[""]]  # Its only data is empty, as in a spare row.
    elif case.kind == "error":
        assert errors(rows) == {ERROR}
    elif case.kind == "text" or not case.argument.optional or case.argument.name in NEEDED_WITH_A_COUNT:
        assert errors(rows) == {"#VALUE!"}
    else:
        assert not errors(rows)
        assert rows != Case(case.name).expected()
    if errors(rows):
        assert not any(isinstance(value, float) for row in rows for value in row)


@each_case
def test_udf(case):
    arguments = list(itertools.takewhile(lambda cell: cell is not OMITTED, case.arguments))
    if len(arguments) + 1 < len(case.arguments):
        arguments = [None if cell is OMITTED else cell for cell in case.arguments]
    assert getattr(udfs, case.name)(*arguments) == approx_rows(case.expected())


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    """Each case as an array formula the size of its result, one block below another."""
    path = tmp_path_factory.mktemp("cases") / "cases.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Cases")
        sheet.write_blank(EMPTY_CELL, None, book.add_format({"bold": True}))
        sheet.write_formula(ERROR_CELL, "=1/0")
        for i, case in enumerate(CASES):
            rows, top = case.expected(), i * BLOCK_HEIGHT
            sheet.write_array_formula(top, 0, top + len(rows) - 1, len(rows[0]) - 1, case.formula())
    return path


@pytest.fixture(scope="module")
def embedded_sheet(workbook):
    return recalculate(workbook).rows("Cases")


@pytest.fixture(scope="module")
def calc_sheet(workbook):
    with shared_calc().open(workbook) as book:
        return book.sheet("Cases")


def block(sheet, case):
    rows, top = case.expected(), CASES.index(case) * BLOCK_HEIGHT
    return [row[: len(rows[0])] for row in sheet[top : top + len(rows)]]


@pytest.mark.slow
@each_case
def test_embedded(case, embedded_sheet):
    rows = block(embedded_sheet, case)
    assert rows == approx_rows(case.expected())
    assert errors(rows) == errors(case.expected())


@pytest.mark.host
@each_case
def test_calc(case, calc_sheet):
    rows = block(calc_sheet, case)
    assert rows == approx_rows(case.expected())
    assert errors(rows, ErrorValue) == errors(case.expected())
