import pytest

from posttest.formulas import CellError
from posttest.hosts.embedded import Workbook, recalculate
from tests.hosts.embedded.made_up import workbook
from tests.support.calc import shared_calc

SIX = "60,80,135,150,10,100"
PAPER = pytest.approx([0.4525, 0.2582, 0.6513], abs=1e-4)


def rows(*arguments, **options):
    return recalculate(workbook(*arguments, **options)).rows("My sheet")


def test_an_array_formula_is_cut_repeated_or_padded_to_its_cells():
    call = f"=PTP_POS({SIX})"
    exact, cut, padded, repeated = rows({"A1:C1": call, "A2:B2": call, "A3:D4": call})
    assert exact[:3] == PAPER
    assert cut == [*exact[:2], None, None]
    assert padded == repeated == [*exact[:3], "#N/A"]


def test_a_plain_formula_shows_its_first_value_and_leaves_its_neighbour():
    assert rows({"A1": f"=PTP_POS({SIX})", "B1": "mine"}) == [[pytest.approx(0.4525, abs=1e-4), "mine"]]


@pytest.mark.parametrize("prefix", ["[1]!", "_xludf.", "posttest.xlam!", r"'C:\Users\A B\XLSTART\posttest.xlam'!"])
def test_reads_excels_links_to_the_add_in(prefix):
    formula = f'={prefix}PTP_POS(60,80,135,150,{prefix}ELICIT_BETA(0.05,0.039),,,,"estimate")'
    named = [("Answer", formula)]
    (found,) = rows({"A1": formula, "B1": "=Answer", "C1": f'="{prefix}PTP_POS(,)"'}, named)
    assert found == [*[pytest.approx(0.350797, abs=1e-4)] * 2, f"{prefix}PTP_POS(,)"]


def test_a_plain_formula_over_ranges_does_not_give_the_first_rows_result():
    first, second = rows({"A1": 35, "A2": 9, "B1": "=INDEX(BETA_CI(A1:A2,50),2,1)", "B2": "=BETA_CI($A$1:$A$2,50)"})
    assert (first[1], second[1]) == (pytest.approx(0.18), "#VALUE!")
    assert "Ctrl+Shift+Enter" in second[1].reason


def test_reads_what_excel_365_writes_for_at_and_hash():
    cells = {
        "A1:C1": f"=[1]!PTP_POS({SIX})",
        "A2": f"=_xlfn.SINGLE([1]!PTP_POS({SIX}))",
        "B2": "=MAX(_xlfn.ANCHORARRAY(A1))",
    }
    assert rows(cells)[1][:2] == pytest.approx([0.4525, 0.6513], abs=1e-4)


def test_a_filled_down_formula_stored_once_has_each_rows_value_and_reason():
    cells = {"A1": 35, "A2": 77, "A3": 10, "B1": "=BETA_CI(A1,50)", "B2": "=0", "B3": "=0"}
    edits = {"<f>0</f>": '<f t="shared" si="0"/>', "<f>BETA": '<f t="shared" si="0" ref="B1:B3">BETA'}
    first, second, third = (row[1] for row in rows(cells, edits=edits.items()))
    assert (first, third) == pytest.approx((0.7, 0.2))
    assert second == "#NUM!"
    assert "77" in second.reason


def test_an_empty_cell_is_not_a_zero_and_text_is_not_an_error():
    (found,) = rows({"B1": "=BETA_CI(A1,50)", "C1": '="#N/A"', "D1": "=1/0"})
    assert [isinstance(value, CellError) for value in found] == [False, True, False, True]
    assert "zero" in found[3].reason


def test_setting_an_input_recalculates_and_renews_the_reason():
    book = recalculate(workbook({"A1": 77, "B1": "=BETA_CI(Met,50)"}, [("Met", "='My sheet'!$A$1")]))
    book.set({"Met": 88})
    assert "88" in book.value("'My sheet'!B1").reason
    book.set({"'My sheet'!A1": 35})
    assert book.range("'My sheet'!A1:B1") == [[35, pytest.approx(0.7)]]
    book.set({"Met": None})
    assert book.value("'My sheet'!B1") == "#VALUE!"


@pytest.mark.host
def test_reads_a_workbook_saved_by_calc(tmp_path):
    with shared_calc().new() as book:
        book.set("A1", [[60, 80, 135, 150, 10, 100], [None, 80, 135, 150, 10, 100]])
        book.enter_array("G1:I2", "=PTP_POS(A1:A2,B1:B2,C1:C2,D1:D2,E1:E2,F1:F2)")
        book.enter("J1", '=PTP_POS(A1,B1,C1,D1,E1,F1,,,"upper")')
        book.save(tmp_path / "saved.xlsx")
    saved = recalculate(tmp_path / "saved.xlsx")
    good, bad = saved.rows(saved.sheet_names[0])
    assert good[6:9] == PAPER
    assert good[9] == pytest.approx(good[8])
    assert bad[6:9] == ["#VALUE!"] * 3


@pytest.mark.parametrize("content", [b"", b"tp,fn\n1,2\n", workbook({"A1": 1})[:500]], ids=["empty", "csv", "cut"])
def test_refuses_what_is_not_a_workbook(content):
    with pytest.raises(ValueError, match=r"save it as an Excel Workbook"):
        recalculate(content)


@pytest.mark.slow
def test_a_long_array_feeds_another():
    size = 12_000
    cells = {f"A{row}": row % 50 for row in range(1, size + 1)}
    cells |= {f"B1:C{size}": f'=BETA_CI(A1:A{size},100,,,"a,b")', f"D1:D{size}": f"=B1:B{size}+C1:C{size}"}
    assert rows(cells)[-2] == [49, 49, 51, 100]


def doubted(*arguments, **options):
    book = Workbook(workbook(*arguments, **options), vouched_only=True)
    return {each.area.cells.partition(":")[0] for each in book.doubted()}


def test_a_circle_is_in_doubt():
    assert doubted({"A1:B1": "=B1+{1,1}", "A2": "=B2", "B2": "=A2", "C2": "=IFERROR(B2,0)", "D2": "=1"}) == {
        "A1",
        "A2",
        "B2",
        "C2",
    }


def test_doubt_reaches_all_that_depends_on_a_cell_and_nothing_else():
    cells = {
        "A1:A2": "=RIGHT({1;2},1)",
        "B2": "=IFERROR(A2,0)",
        "C1": "=COUNT(B:B)",
        "D1": "=Named",
        "E1": "=A3+SUM(B3:C9)",
    }
    assert doubted(cells, [("Named", "='My sheet'!$C$1")]) == {"A1", "B2", "C1", "D1"}


@pytest.mark.parametrize(
    "formula", ["=A1:A3", "=A1:A3*2", "=SUM(IF(A1:A3>1,1,0))", "=LEN(Cells)", "=Gone!A1", "=Nameless", "=Relative"]
)
def test_doubts_a_reference_that_a_spreadsheet_may_read_otherwise(formula):
    names = [("Cells", "='My sheet'!$A$1:$A$3"), ("Relative", "='My sheet'!A1")]
    assert doubted({"A1": 1, "A2": 2, "B2": formula, "C2": "=A2"}, names) == {"B2"}


@pytest.mark.parametrize(
    "edit", [("<workbookPr ", '<workbookPr date1904="1" '), ("<calcPr ", '<calcPr fullPrecision="0" ')]
)
def test_doubts_a_workbook_whose_settings_change_results(edit):
    assert doubted({"A1": "=1/3"}, edits=[edit]) == {"A1"}


def test_a_sheets_own_name_comes_before_the_workbooks():
    names = [("Met", "='My sheet'!$A$1"), ("'My sheet'!Met", "='My sheet'!$A$2")]
    assert rows({"A1": 1, "A2": 2, "B1": "=met*10"}, names)[0][1] == 20


def test_whole_columns_stay_equally_long():
    found = rows({"A1": 35, "A2": 0.25, "B1": 50, "C1:C2": '=BETA_CI(A:A,B:B,,,"estimate")'})
    assert [row[2] for row in found] == pytest.approx([0.7, 0.25])


def test_a_formula_stored_once_moves_across_and_keeps_what_is_fixed_or_quoted():
    cells = {"A1": 1, "B1": 2, "A3": '=A1&$A1&"A1"&COUNTA(A$1:A$2)', "B3": "=0"}
    edits = {"<f>0</f>": '<f t="shared" si="0"/>', "<f>A1": '<f t="shared" si="0" ref="A3:B3">A1'}
    assert rows(cells, edits=edits.items())[2] == ["11A11", "21A11"]
