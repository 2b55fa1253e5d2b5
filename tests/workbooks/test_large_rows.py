"""Workbooks with too many rows for a formula of ours in each."""

import datetime
import re
import zipfile
from html import unescape

import openpyxl
import pytest
from openpyxl.utils import column_index_from_string, range_boundaries

from posttest.formulas import FORMULAS
from tests.support.calc import ErrorValue, shared_calc
from tests.support.tables import assert_sheet_holds, posttest, results, sheet_records, stored, text_file, workbook

LONG = " (as it was counted by the audit's own staff)"
# The sheet, the command, the headings, and a row with a place for a small number.
LARGE = {
    "proportions": ("Proportions", "audit", f"Met{LONG},Not met,N/A,Total{LONG},Target", "{},5,0,8,>=90%"),
    "patients": ("Patients", "audit", "Result,TP,FN,FP,TN,Base rate,Out of,SD", "pos,6{},20,15,135,10,100,"),
    "listed tests": ("Patients", "audit --tests tests.csv --base-rate 3%", "Result,Test,Age", "neg,Screen,{}"),
    "studies": ("Studies", "validate --base-rate 3%", "TP,np,TN,nn", "6{},80,135,150"),
    "scores": ("Scores", "validate --condition 1 --direction high --base-rate 3%", "Score,Status", "{0},{1}"),
}
ROWS = 2100


def write(folder, case, columns_before=0):
    sheet, command, headings, row = LARGE[case]
    text_file(folder, "Test,TP,FN,FP,TN\nScreen,60,20,15,135", "tests.csv")
    before = "".join(f"Note {number}," for number in range(columns_before)), "," * columns_before
    lines = [before[0] + headings, *(before[1] + row.format(1 + n % 7, n % 2) for n in range(ROWS))]
    command, *options = [folder / word if word == "tests.csv" else word for word in command.split()]
    arguments = [command, text_file(folder, "\n".join(lines)), *options]
    posttest(*arguments, "-o", folder / "out.xlsx")
    return sheet, arguments, folder / "out.xlsx"


def array_formulas_in_r1c1(path):
    with zipfile.ZipFile(path) as archive:
        sheets = "".join(archive.read(name).decode() for name in archive.namelist() if "worksheets/sheet" in name)
    for cells, formula in re.findall(r'<f t="array" ref="([^"]+)">([^<]*)', sheets):
        left, top, _, _ = range_boundaries(cells)

        def in_r1c1(address, left=left, top=top):
            column, row = column_index_from_string(address[2]), int(address[4])
            return (f"R{row}" if address[3] else f"R[{row - top}]") + (
                f"C{column}" if address[1] else f"C[{column - left}]"
            )

        yield "=" + re.sub(r"(\$?)\b([A-Z]{1,3})(\$?)(\d+)\b", in_r1c1, unescape(formula))


@pytest.mark.slow
@pytest.mark.parametrize("columns_before", [0, 110])
@pytest.mark.parametrize("case", LARGE)
def test_repair_can_enter_every_array_formula(tmp_path, case, columns_before):
    formulas = list(array_formulas_in_r1c1(write(tmp_path, case, columns_before)[2]))
    assert len(formulas) > 3
    assert [formula for formula in formulas if len(formula) >= 255] == []
    assert "Repair formulas" in formulas[0]


@pytest.mark.slow
@pytest.mark.parametrize("case", LARGE)
def test_no_formula_of_ours_is_called_row_by_row(tmp_path, case):
    """That would take Calc ten times as long."""
    with zipfile.ZipFile(write(tmp_path, case)[2]) as archive:
        sheets = "".join(archive.read(name).decode() for name in archive.namelist() if "worksheets/sheet" in name)
    assert 0 < len(re.findall(rf"\b(?:{'|'.join(FORMULAS)})\(", sheets)) < ROWS / 2


@pytest.mark.slow
@pytest.mark.parametrize("case", ["proportions", "patients"])
def test_it_stores_the_csv_values_and_is_read_again_without_its_workings(tmp_path, case):
    sheet, arguments, out = write(tmp_path, case)
    expected = results(*arguments)
    assert_sheet_holds(stored(out)[sheet], expected)
    assert results("audit", out) == expected


@pytest.mark.slow
def test_the_users_own_cells_stay_what_they_were(tmp_path):
    own = ["00123", "=1+1", " <r>&</r>", datetime.datetime(2024, 3, 1, 12), 1.5, None]
    rows = [["Met", "Total", "A", "B", "C", "D", "E", "F"], *[[1, 2, *own]] * 1001]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "in.xlsx", Data=rows))
    for cell in book["Data"]["D"]:
        cell.data_type = "s"
    book.save(path)
    posttest("audit", path, "-o", tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx")["Proportions"][1005][2:8]
    assert ([cell.value for cell in cells], cells[1].data_type) == (own, "s")


@pytest.mark.host
@pytest.mark.parametrize(
    ("case", "result"),
    [("patients", "Probability of the condition"), ("studies", "LR+"), ("scores", "Score used")],
)
def test_in_calc_an_error_spoils_only_its_row_and_rows_below_are_not_passed_over(tmp_path, case, result):
    sheet, _, out = write(tmp_path, case)
    before = [row[result] for row in sheet_records(stored(out)[sheet])]
    with shared_calc().open(out) as book:
        assert "are fixed" in book.get(f"{sheet}!A3")
        book.enter(f"{sheet}!B6", "=1/0")
        book.set(f"{sheet}!A{ROWS + 5}", 3)
        book.recalculate()
        after = [row[result] for row in sheet_records(book.sheet(sheet))]
        assert "below row 2,104 is NOT counted" in book.get(f"{sheet}!A3")
        if case == "scores":
            cutoffs = sheet_records(book.sheet("Cut-offs"))
            assert cutoffs[0]["With the condition"] + cutoffs[0]["Without the condition"] == ROWS - 1
    assert after[1] == "" or isinstance(after[1], ErrorValue)
    assert [after[0], *after[2:ROWS]] == pytest.approx([before[0], *before[2:]], abs=1e-9)
