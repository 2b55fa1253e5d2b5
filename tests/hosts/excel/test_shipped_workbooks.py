"""Our workbooks, as shipped and as released, calculated in the simulated Excel through the add-in's VBA."""

import re
import zipfile
from pathlib import Path

import pytest

from posttest.formulas import FORMULAS
from posttest.hosts.embedded import recalculate
from posttest.hosts.embedded.package import Package
from posttest.hosts.embedded.references import ADDRESS, LAST_ROW, Area, column_index
from posttest.hosts.excel.addin import read_parts
from tests.hosts.embedded.agreement import agree
from tests.hosts.excel.simulation import ErrorValue
from tests.hosts.workbooks import CURRENT, LARGE, WORKBOOKS

pytestmark = pytest.mark.slow

CALL = re.compile(rf"\b(?=(?:{'|'.join(FORMULAS)})\()")
LONGEST_FORMULA_ARRAY = 255
RELEASED = [f"format-1/{name}.xlsx" for name in ("patient-example", "audit-example", "validation-example", "self-test")]
# The simulation would take a minute over the audit example's collection sheet.
OF_TODAY = ["pathway-example.xlsx", "rates.xlsx", "patients.xlsx", "validation-example.xlsx", "self-test.xlsx"]


def opened(excel, path):
    book = excel.open_workbook(path)
    excel.properties[book] = {"posttest kind": "any"}
    book.calculator.rebuild()
    return book


@pytest.mark.parametrize("name", OF_TODAY + RELEASED)
def test_every_cell_is_what_the_embedded_host_gives(excel_2016, tmp_path, name):
    (path := tmp_path / Path(name).name).write_bytes(WORKBOOKS[name]())
    assert not excel_2016.run("Repair.IsOursAndUnbound", opened(excel_2016, path))
    assert excel_2016.windows.calls
    ours = recalculate(path)
    for sheet, layout in ours.layouts.items():
        found = excel_2016.get(f"'{sheet}'!{Area(sheet, 0, 0, layout.height - 1, layout.width - 1).cells}")
        cells = (pair for rows in zip(ours.rows(sheet), found, strict=True) for pair in zip(*rows, strict=True))
        assert [pair for pair in cells if not agree(*pair, ErrorValue)] == [], sheet


@pytest.mark.parametrize(
    "name", ["patient-template.xlsx", "rates.xlsx", "self-test.xlsx", "format-1/audit-example.xlsx"]
)
def test_the_add_in_notices_a_workbook_that_excel_did_not_bind(excel, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "unbound.xlsx", "w") as unbound:
        for part, content in read_parts(WORKBOOKS[name]()).items():
            unbound.writestr(part, CALL.sub("_xludf.", content.decode()))
    assert excel.run("Repair.IsOursAndUnbound", opened(excel, tmp_path / "unbound.xlsx"))


def in_r1c1(formula, first, last_row):
    """As Excel measures it. The array's own last row is written as `last_row`."""

    def part(letter, is_fixed, index, own):
        return f"{letter}{index + 1}" if is_fixed else f"{letter}[{index - own}]" if index != own else letter

    def address(found):
        row = last_row if int(found[4]) - 1 == first.bottom else int(found[4]) - 1
        return part("R", found[3], row, first.top) + part("C", found[1], column_index(found[2]), first.left)

    return "=" + ADDRESS.sub(lambda found: address(found) if found[2] else found[0], formula)


def test_r1c1():
    assert in_r1c1('F(A5:$B$9,"A1",C6)', Area("", 4, 2, 8, 2), 99) == '=F(RC[-2]:R100C2,"A1",R[1]C)'


@pytest.mark.parametrize("name", CURRENT)
def test_repair_can_enter_every_array_formula_that_calls_the_add_in(name):
    """Those of a large workbook are measured as if they ran to the foot of the sheet."""
    arrays = [each for each in Package(CURRENT[name]()).formulas if each.is_array and CALL.search(each.text)]
    texts = [
        in_r1c1(text, area, LAST_ROW if name in LARGE and area.height > 200 else area.bottom)
        for text, area, *_ in arrays
    ]
    assert texts or name not in LARGE
    assert [text for text in texts if len(text) > LONGEST_FORMULA_ARRAY] == []
