"""`posttest publish` and `report`. `python -m tests.cli.test_publish` remakes the shipped page and its picture."""

import html
import io
import re
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.cli.publish import published
from posttest.formulas.patient_form.layout import Related, Source
from posttest.workbooks import bedside
from posttest.workbooks.patient import examples, filled, inputs
from tests.support.browser import chromium, opened
from tests.support.published import SHIPPED

pytestmark = pytest.mark.slow
EXAMPLE, PAGE = SHIPPED / "pathway-example.xlsx", SHIPPED / "pathway-example.html"


def example_page():
    return published(EXAMPLE, ".html", note=bedside.EXAMPLE_NOTE, day=bedside.EXAMPLE_DAY)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, values):
    Path(name).write_bytes(filled(values))
    return name


def test_the_shipped_page_is_not_stale():
    is_fresh = PAGE.read_text(encoding="utf-8") == example_page().decode()
    assert is_fresh, "Remake it with: python -m tests.cli.test_publish"


def test_nothing_of_the_patient_is_published():
    patient = inputs.patient("7419", "no such result", id="Smith", clinician="Dr Jones", group="High risk")
    saved("smith.xlsx", examples.PULMONARY_EMBOLISM | patient | inputs.notes("Private"))
    options = "--note", bedside.EXAMPLE_NOTE, "--date", bedside.EXAMPLE_DAY
    for name in ("pe.HTML", "bedside.xlsx"):
        assert run("publish", "smith.xlsx", "-o", name, *options).exit_code == 0
    assert Path("pe.HTML").read_bytes() == example_page()
    assert Path("bedside.xlsx").read_bytes() == bedside.example()


def test_too_many_outcomes_are_refused_until_fewer_tests_are_chosen():
    values = examples.PULMONARY_EMBOLISM.copy()
    figures = {"sensitivity": (8, 10), "specificity": (9, 10), "origin": Source.OURS, "related": Related.NONE}
    for number in range(3, 9):
        values |= inputs.diagnostic_test(number, name=f"Sign {number}", **figures)
    refused = run("publish", saved("many.xlsx", values), "-o", "out.html")
    assert refused.exit_code == 1
    assert re.search(r'32,805 outcomes.*--test NAME.*"Sign 8"', refused.output)
    assert run("publish", "many.xlsx", "-o", "out.html", "--test", "ct", "--test", "Sign 4").exit_code == 0
    page = Path("out.html").read_text(encoding="utf-8")
    assert re.findall("<legend>(.*)</legend>", page) == ["Group", "CT", "Sign 4"]
    assert f"Published {date.today()}" in page


@pytest.mark.parametrize("command", ["publish", "report"])
def test_an_incomplete_pathway_is_refused_by_its_cell(command):
    (place,) = missing = inputs.group(2, total=None)
    result = run(command, saved("pe.xlsx", examples.PATHWAY | missing), "-o", "out.html")
    assert result.exit_code == 1
    assert "Base rate" in result.output
    assert place.partition("!")[2] in result.output
    assert [path.name for path in Path().iterdir()] == ["pe.xlsx"]


@pytest.mark.parametrize("command", ["publish", "report"])
@pytest.mark.parametrize(
    ("file", "output", "advice"),
    [
        (EXAMPLE, "out.pdf", "must end in .html"),
        (EXAMPLE, "kept.html", "--overwrite"),
        (EXAMPLE, "missing/out.html", "no folder"),
        (Path(__file__).parents[1] / "released/format-1/patient-example.xlsx", "out.html", "needs format 2"),
        (SHIPPED / "pathway-example-bedside.xlsx", "out.html", "not a patient workbook"),
        ("kept.html", "out.html", "not an .xlsx workbook"),
    ],
)
def test_what_cannot_be_done_is_said_and_nothing_is_lost(command, file, output, advice):
    Path("kept.html").write_text("kept")
    result = run(command, file, "-o", output)
    assert result.exit_code != 0
    assert advice in result.output
    assert [path.read_text() for path in Path().iterdir()] == ["kept"]


def test_the_pathways_own_workbook_is_never_written_over():
    Path("pe.xlsx").write_bytes(EXAMPLE.read_bytes())
    assert "is an input" in run("publish", "pe.xlsx", "-o", "pe.xlsx", "--overwrite").output
    assert Path("pe.xlsx").read_bytes() == EXAMPLE.read_bytes()


def test_a_report_says_what_the_workbook_does_but_never_reads_stored_results():
    (sheet, cell), *_ = (book := openpyxl.load_workbook(EXAMPLE, data_only=True)).defined_names["Letter"].destinations
    letter = book[sheet][cell.replace("$", "")].value
    assert "26.8%" in letter
    with zipfile.ZipFile(EXAMPLE) as source, zipfile.ZipFile(changed := io.BytesIO(), "w") as target:
        for part in source.namelist():
            target.writestr(part, source.read(part).replace(b"26.8%", b"77.7%"))
    Path("smith.xlsx").write_bytes(changed.getvalue())
    assert run("report", "smith.xlsx").exit_code == 0
    page = html.unescape(Path("smith.html").read_text(encoding="utf-8"))
    assert letter in page
    assert "77.7%" not in page


if __name__ == "__main__":
    PAGE.write_bytes(example_page())
    with chromium() as browser, opened(browser, PAGE, width=1200, height=700, device_scale_factor=1.25) as page:
        page.get_by_label("Moderate risk").check()
        page.get_by_role("textbox").fill("740")
        page.get_by_role("textbox").blur()
        bottom = page.locator("#evidence").bounding_box()["y"] - 8
        clip = {"x": 0, "y": 0, "width": 1200, "height": bottom}
        page.screenshot(path=SHIPPED.parent / "docs" / "page.png", full_page=True, clip=clip)
