import io

import openpyxl
import pytest

from posttest.workbooks import styles
from posttest.workbooks.book import build


def stored(draw):
    return openpyxl.load_workbook(io.BytesIO(build("trial", lambda book: draw(book.sheet("One")))), data_only=True)


def test_stores_what_the_formulas_give():
    def draw(sheet):
        sheet.put(0, 0, 35, name="Met")
        sheet.formula(0, 1, '=BETA_CI(Met,50,,,"upper")')
        sheet.formula(0, 2, '=IF(Met>0,"",1)')
        sheet.formula(0, 3, "=Met>0", stored="not checked")
        sheet.array(1, 0, 2, 4, '=BETA_CI({35;60},50,,,"estimate,lower,upper,problem")')

    cells = stored(draw)["One"]
    first, good, bad = cells.values
    assert first[1] == pytest.approx(0.817481, abs=1e-6)
    assert (cells["C1"].data_type, first[3]) == ("str", "not checked")
    assert good[:3] == pytest.approx((0.7, 0.56737, 0.817481), abs=1e-5)
    assert [cell.data_type for cell in cells[3]] == ["e", "e", "e", "s"]
    assert "60" in bad[3]


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "00123", "http://example.org", "#N/A"])
def test_text_stays_text(text):
    cell = stored(lambda sheet: sheet.put(0, 0, text, styles.INPUT))["One"]["A1"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_records_its_kind_and_format():
    properties = {item.name: item.value for item in stored(lambda sheet: None).custom_doc_props}
    assert properties == {"posttest kind": "trial", "posttest format": 1}


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda sheet: sheet.put(0, 0, 1, name="PPV95"), ValueError),
        (lambda sheet: sheet.data_validation(0, 0, 0, 0, {"validate": "lisst"}), UserWarning),
        (lambda sheet: [sheet.put(0, 0, 1, name=name) for name in ("Met", "MET")], ValueError),
        (lambda sheet: sheet.put(0, 0, "x" * 40_000), ValueError),
        (lambda sheet: sheet.put(2**20, 0, 1), ValueError),
        (lambda sheet: sheet.formula(0, 0, '="' + "x" * 256 + '"'), ValueError),
        (lambda sheet: sheet.formula(0, 0, "=1" + "+1" * 5000), ValueError),
    ],
)
def test_what_would_be_dropped_or_damaged_fails_the_build(mistake, error):
    with pytest.raises(error):
        stored(mistake)
