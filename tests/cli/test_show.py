import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.workbooks import styles
from posttest.workbooks.book import build
from tests.hosts.embedded.made_up import workbook


def draw(book):
    book.sheet("Cover", "Zoë")
    sheet = book.sheet("Report", "Clinics")
    for row, met in enumerate((35, 77, 10), 1):
        sheet.put(row, 0, met)
        sheet.formula(row, 1, f'=BETA_CI(A{row + 1},50,,,"lower")', styles.PERCENT)
    sheet.set_row(3, options={"hidden": True})


@pytest.fixture
def show(tmp_path):
    path = tmp_path / "clinics.xlsx"
    path.write_bytes(build("trial", draw))
    return lambda *options, charset="utf-8": CliRunner(charset).invoke(main, ["show", str(path), *options])


def test_prints_the_report_as_its_cells_show_it_with_the_reason_for_an_error(show):
    result = show()
    assert (result.exit_code, result.stdout) == (0, "Clinics\n35  56.7%\n77  #NUM!\n")
    assert result.stderr.startswith("#NUM! in B3: ")
    assert "77" in result.stderr


def test_csv_keeps_every_row_and_digit(show):
    rows = [line.split(",") for line in show("--csv").stdout.splitlines()]
    assert [row[0] for row in rows] == ["Clinics", "35", "77", "10"]
    assert float(rows[1][1]) == pytest.approx(0.56737, abs=1e-5)
    assert len(rows[1][1]) > 15


def test_finds_a_sheet_in_any_letter_case_or_lists_them(show):
    assert show("--sheet", "cover").stdout == "Zoë\n"
    assert "The sheets are: Cover, Report." in show("--sheet", "Reprot").stderr


def test_says_what_to_do_with_another_kind_of_file(tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    result = CliRunner().invoke(main, ["show", str(tmp_path / "old.xls")])
    assert result.exit_code == 1
    assert "save it as an Excel Workbook" in result.stderr


def test_a_console_that_lacks_a_letter_still_gets_the_sheet(show):
    assert show("--sheet", "Cover", charset="ascii").stdout == "Zo?\n"
    assert show("--sheet", "Cover", "--csv", charset="ascii").stdout_bytes.decode().split() == ["Zoë"]


def show_cells(folder, cells):
    (folder / "mine.xlsx").write_bytes(workbook(cells))
    return CliRunner().invoke(main, ["show", str(folder / "mine.xlsx")])


@pytest.mark.parametrize("stray", ["XFD3000", "Z1048576"])
def test_a_stray_cell_is_named_at_once(tmp_path, stray):
    result = show_cells(tmp_path, {"A1": "Met", "A2": 41, "B2": "=BETA_CI(A2,50)", stray: "x"})
    assert result.exit_code == 1
    assert f'Cell {stray} of the sheet "My sheet" lies far from the others' in result.stderr


def test_a_cell_that_is_not_calculated_does_not_stop_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr("posttest.hosts.calc.office.find_program", lambda: None)
    result = show_cells(tmp_path, {"A1": '=RIGHT("ab",1)', "B1": "=BETA_CI(35,50)"})
    assert (result.exit_code, result.stdout.split()) == (0, ["not", "calculated", "0.7"])
    assert "not calculated in A1: It uses RIGHT" in result.stderr


def test_a_label_cannot_command_the_terminal(tmp_path):
    result = show_cells(tmp_path, {"A1": "Ward\x1b]0;x\x07 one", "A2": "a\x1b[2J", "B2": "=BETA_CI(A1,50)"})
    assert "Ward" in result.stdout
    assert not {"\x1b", "\x07"} & set(result.output)
