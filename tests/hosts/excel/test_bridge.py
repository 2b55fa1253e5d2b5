"""Formulas typed in cells, through the add-in's VBA and xlwings. test_wine.py runs these again on the real DLL."""

import pytest

from posttest.formulas import ERRORS, FORMULAS, CellError, run
from tests.hosts import cases
from tests.hosts.cases import approx_rows
from tests.hosts.excel.simulation import ErrorValue

# beta(35, 15) and beta(9, 1): the mean, and the 2.5% and 97.5% points.
OF_35_IN_50 = pytest.approx([0.7, 0.56737, 0.817481], abs=1e-6)
OF_9_IN_10 = pytest.approx([0.9, 0.663733, 0.997191], abs=1e-6)
WITH_AN_OPINION = [0.350797, 0.100912, 0.633144]


@pytest.fixture
def excel(long_running_excel):
    """A new workbook for each test, and one Python for them all."""
    long_running_excel.dialogs.clear()
    book = long_running_excel.new_workbook()
    yield long_running_excel
    book.vba_get("Close", [False])


def is_error(value, text):
    return isinstance(value, ErrorValue) and value == text


def test_a_result_spills(excel):
    assert excel.spilled("=BETA_CI(35,50)") == [OF_35_IN_50]


def test_one_value_and_one_text(excel):
    assert excel.enter("A1", '=BETA_CI(35,50,,,"estimate")') == pytest.approx(0.7)
    assert excel.enter("A2", "=ELICIT_BETA(5%,3.9%)") == "beta(3.02364, 39.4491)"


def test_a_nested_formula(excel):
    assert excel.spilled("=PTP_POS(60,80,135,150,ELICIT_BETA(5%,3.9%))") == [pytest.approx(WITH_AN_OPINION, abs=1e-4)]


def test_a_bad_or_empty_row_spoils_only_its_own_cells(excel):
    excel.set("X1:Y5", [[35, 50], [60, 50], [None, None], [None, 50], [9, 10]])
    excel.enter("X4", "=NA()")
    good, bad, empty, error, last = excel.spilled("=BETA_CI(X1:X5,Y1:Y5)")
    assert (good, empty, last) == (OF_35_IN_50, ["", "", ""], OF_9_IN_10)
    assert all(is_error(cell, "#NUM!") for cell in bad)
    assert all(is_error(cell, "#N/A") for cell in error)


def test_a_row_of_inputs_and_a_column_of_results_keep_their_direction(excel):
    assert excel.spilled('=BETA_CI({35,9},{50,10},,,"estimate")') == [pytest.approx([0.7, 0.9])]
    assert excel.spilled('=BETA_CI({35;9},{50;10},,,"estimate")', "A3") == approx_rows([[0.7], [0.9]])


@pytest.mark.parametrize("error", ERRORS.values())
def test_an_error_in_comes_out_again(excel, error):
    assert is_error(excel.enter("A1", f"=BETA_CI(35,{error})"), error)


def test_true_is_not_a_count(excel):
    assert is_error(excel.enter("A1", "=BETA_CI(TRUE,50)"), "#VALUE!")


@pytest.mark.slow
@pytest.mark.parametrize("name", cases.GOOD_CALLS)
def test_the_argument_cases_of_every_host(excel, name):
    excel.enter(cases.ERROR_CELL, "=1/0")
    for case in (case for case in cases.CASES if case.name == name):
        found, expected = excel.spilled(case.formula()), case.expected()
        assert found == approx_rows(expected), case.id
        assert [[isinstance(cell, ErrorValue) for cell in row] for row in found] == [
            [isinstance(cell, CellError) for cell in row] for row in expected
        ], case.id


def test_whole_columns_are_cut_at_the_last_row_of_any_of_them(excel):
    excel.set("X1:Y3", [[35, 50], [9, 10], [0.25, None]])
    excel.set("Z40", "the used range goes on")
    assert excel.spilled('=BETA_CI(X:X,Y:Y,,,"estimate")') == approx_rows([[0.7], [0.9], [0.25]])


def test_whole_columns_on_two_sheets_stay_equally_long(excel):
    excel.set("X1:X2", [[35], [0.25]])
    excel.workbook.add_sheet("Totals")
    excel.set("Totals!A1", 50)
    assert excel.spilled('=BETA_CI(X:X,Totals!A:A,,,"estimate")') == approx_rows([[0.7], [0.25]])


def test_an_empty_whole_column_gives_empty_cells(excel):
    assert excel.spilled("=BETA_CI(X:X,Y:Y)") == run(FORMULAS["BETA_CI"], [None, None])


def test_a_range_in_several_parts_is_refused(excel):
    excel.set("X1:X3", [[35], [1], [9]])
    assert is_error(excel.enter("A1", "=BETA_CI((X1,X3),50)"), "#VALUE!")
    assert "several parts" in excel.press("PosttestExplain", selected="A1")


def test_a_block_of_the_right_size_is_filled(excel_2016):
    assert excel_2016.enter_array("A1:C2", "=BETA_CI({35;9},{50;10})") == [OF_35_IN_50, OF_9_IN_10]


def test_spare_cells_of_a_block_are_empty_rather_than_repeats(excel_2016):
    assert excel_2016.enter_array("A1:A3", "=BETA_CI(35,50)") == approx_rows([[0.7], [""], [""]])
    assert excel_2016.enter_array("B1:D1", '=BETA_CI(35,50,,,"estimate")') == approx_rows([[0.7, "", ""]])
    first, second = excel_2016.enter_array("A5:D6", '=BETA_CI("beta(35, 15)")')
    assert (first[:3], first[3], second) == (OF_35_IN_50, "", [""] * 4)


def test_a_lone_error_fills_its_block(excel_2016):
    [row] = excel_2016.enter_array("A1:C1", '=BETA_CI(60,50,,,"estimate")')
    assert all(is_error(cell, "#NUM!") for cell in row)


def test_a_call_inside_a_block_formula_is_not_padded(excel_2016):
    nested = excel_2016.enter_array("A1:C2", "=PTP_POS({60;60},80,135,150,ELICIT_BETA(5%,3.9%))")
    assert nested == [pytest.approx(WITH_AN_OPINION, abs=1e-4)] * 2
    assert excel_2016.enter_array("A4:C4", '=BETA_CI(BETA_CI(35,50,,,"distribution"))') == [OF_35_IN_50]
    assert excel_2016.enter_array("A6:B6", '=BETA_CI(35,50,,,"estimate")*SUM(1)*{1,2}') == approx_rows([[0.7, 1.4]])


def test_a_plain_cell_of_excel_2016_shows_the_estimate(excel_2016):
    assert excel_2016.enter("A1", "=BETA_CI(35,50)") == pytest.approx(0.7)


@pytest.mark.parametrize(
    "formula",
    [
        "=BETA_CI($X$1:$X$2,$Y$1:$Y$2)",
        '=BETA_CI(X:X,50,,,"estimate")',
        '=IF(X1="(","",100*ROUND(beta_ci(X1:X2,50,,,"lower"),2))',
        '=BETA_CI(X1:Y1,50,,,"estimate")',
    ],
)
def test_a_plain_cell_of_excel_2016_refuses_ranges_and_says_why(excel_2016, formula):
    excel_2016.set("X1:Y2", [[35, 50], [9, 10]])
    assert is_error(excel_2016.enter("A2", formula), "#VALUE!")
    assert "Ctrl+Shift+Enter" in excel_2016.press("PosttestExplain", selected="A2")


def test_a_plain_cell_may_still_pick_from_a_result_or_have_one_result_from_ranges(excel_2016):
    excel_2016.set("X1:Y2", [[35, 50], [9, 10]])
    assert excel_2016.enter("A1", "=ROUND(INDEX(BETA_CI(X1:X2,Y1:Y2),2,1),2)") == pytest.approx(0.9)
    assert excel_2016.enter("A2", '=LR_COMBINE(X1:X2,"independent",,,,"estimate")') == pytest.approx(315)
    assert excel_2016.enter_array("A3", "=BETA_CI(X1:X2,Y1:Y2)") == pytest.approx(0.7)


def test_excel_365_refuses_ranges_behind_an_at_sign(excel):
    assert is_error(excel.enter("A1", "=@BETA_CI({35;9},50)"), "#VALUE!")


def test_a_macro_can_call_a_formula(excel):
    assert excel.run("BETA_CI", 35.0, 50.0) == [OF_35_IN_50]


def test_a_killed_python_is_started_again_without_a_dialog(excel):
    excel.enter("A1", "=BETA_CI(35,50)")
    excel.windows.kill_server()
    assert excel.spilled("=BETA_CI(9,10)", "A2") == [OF_9_IN_10]
    assert excel.dialogs == []


def reason_of(name, *cells):
    return run(FORMULAS[name], cells)[0][0].reason


def test_explain_gives_the_reason_of_the_selected_row_of_a_spill(excel):
    excel.set("X1:Y3", [[35, 50], [60, 50], [0.75, 80]])
    excel.enter("A1", "=BETA_CI(X1:X3,Y1:Y3)")
    assert excel.press("PosttestExplain", selected="C2") == "BETA_CI: " + reason_of("BETA_CI", 60, 50)
    assert excel.press("PosttestExplain", selected="A3") == "BETA_CI: " + reason_of("BETA_CI", 0.75, 80)
    assert "no error" in excel.press("PosttestExplain", selected="B1")


def test_explain_in_a_block_of_excel_2016(excel_2016):
    excel_2016.enter_array("B2:D3", "=BETA_CI({60;70},50)")
    assert excel_2016.press("PosttestExplain", selected="D3") == "BETA_CI: " + reason_of("BETA_CI", 70, 50)


def test_explain_names_the_inner_formula_first(excel):
    excel.enter("A1", "=PTP_POS(60,80,135,150,ELICIT_BETA(5,3.9))")
    assert excel.press("PosttestExplain", selected="A1").startswith("ELICIT_BETA: " + reason_of("ELICIT_BETA", 5, 3.9))


@pytest.mark.parametrize(
    ("formula", "advice"),
    [("=1/0", "No posttest formula"), ("=PTP_POZ(1)", "Repair formulas"), ("=BETA_CI(35,50)", "needs more cells")],
)
def test_explain_errors_that_are_not_pythons(excel, formula, advice):
    excel.set("B1", "in the way")
    excel.enter("A1", formula)
    assert advice in excel.press("PosttestExplain", selected="A1")
