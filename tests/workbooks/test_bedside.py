"""The published workbook, in a Calc that has no add-in."""

import io
import math
import re
import subprocess
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from posttest.workbooks.bedside import bedside_workbook
from tests.support.calc import Calc, ErrorValue
from tests.support.published import (
    SHIPPED,
    check_answer,
    check_course,
    looked_up,
    made_up,
    made_up_test,
    reference_outcomes,
    scored,
)

EXAMPLE = SHIPPED / "pathway-example-bedside.xlsx"
PLAIN_FUNCTIONS = {"AND", "IF", "INDEX", "ISNUMBER", "MATCH", "MAX", "MIN", "NOT", "REPT"}


@pytest.fixture(scope="module")
def calc():
    with Calc(addin=False) as calc:
        yield calc


@pytest.fixture
def opened(calc, tmp_path):
    def opened(pathway):
        (tmp_path / "bedside.xlsx").write_bytes(bedside_workbook(looked_up(pathway)))
        return calc.open(tmp_path / "bedside.xlsx")

    return opened


def course(book):
    """The label and the figures of each row under "Step by step" that has figures."""
    rows = book.sheet("Bedside")
    start = next(at for at, row in enumerate(rows) if row[0] == "Step by step")
    return [(row[0].strip(), row[1]) for row in rows[start:] if "%" in row[1]]


def shows_nothing(book):
    cells = [cell for name in ("Bedside", "For the patient") for row in book.sheet(name) for cell in row]
    return not any(isinstance(cell, ErrorValue) or re.search("%|●", str(cell)) for cell in cells)


def test_it_has_only_plain_functions_and_stores_no_answer():
    with zipfile.ZipFile(EXAMPLE) as archive:
        assert not [name for name in archive.namelist() if re.search("vba|external", name, re.IGNORECASE)]
        sheets = "".join(archive.read(name).decode() for name in archive.namelist() if "worksheets/sheet" in name)
    formulas = re.sub(r'"[^"]*"', "", " ".join(re.findall(r"<(?:f|formula)>([^<]*)", sheets)))
    assert set(re.findall(r"([\w.]+)\(", formulas)) == PLAIN_FUNCTIONS
    assert 't="array"' not in sheets
    stored = [cell for row in openpyxl.load_workbook(EXAMPLE, data_only=True)["Bedside"].values for cell in row if cell]
    assert "Group: choose from the list." in stored
    assert not [cell for cell in stored if not isinstance(cell, str) or "%" in cell]


def test_all_of_the_choices_can_be_cleared_at_once():
    book = openpyxl.load_workbook(EXAMPLE)
    sheet = book["Bedside"]
    corners = (next(book.defined_names[name].destinations)[1].replace("$", "") for name in ("Pick_0", "Typed_2"))
    block = {cell.coordinate for row in sheet[":".join(corners)] for cell in row}
    assert sheet.protection.sheet
    assert {cell.coordinate for row in sheet.iter_rows() for cell in row if not cell.protection.locked} == block


@pytest.mark.host
def test_every_outcome_of_the_example_matches_the_reference(calc):
    with calc.open(EXAMPLE) as book:
        assert shows_nothing(book)
        for key, row in reference_outcomes().items():
            book.set("Pick_0", [[name] for name in key])
            check_answer(
                row, **{name: book.get(f"Answer_{name}") for name in ("estimate", "limits", "wider", "sureness")}
            )
            check_course(key, [figures for _, figures in course(book)])
            assert all(name in book.get("Answer_sentence") for name in key if name != "Not done")
            icons = "".join(line for (line,) in book.get("Icon_array")).replace(" ", "")
            assert len(icons) in (100, 1000)
            assert abs(icons.count("●") - len(icons) * row["estimate"]) <= 0.55


@pytest.mark.host
def test_a_value_picks_its_level_and_anything_unclear_leaves_no_answer(opened):
    with opened(made_up(scored(cuts=(0.1, math.nextafter(44, 45))), made_up_test("Swab"))) as book:
        book.set("Pick_0", "Ward")
        for value, expected in {
            0: "Low",
            0.0999: "Low",
            0.1: "Middle",
            44: "Middle",
            44.001: "High",
        }.items():
            book.set("Typed_1", value)
            assert course(book)[1][0] == f"Score: {expected}"
        for name, value, advice in [
            ("Typed_1", -11, "Score: no result covers"),
            ("Typed_1", "12 mg", "Score: type only a number"),
            ("Pick_1", "Low", "Score: the result and the value disagree"),
            ("Pick_1", "Not done", "Score: the result and the value disagree"),
            ("Pick_2", "Pos", "Swab: choose from the list"),
            ("Pick_2", "Pos*", "Swab: choose from the list"),
            ("Typed_2", 1, "Swab: no result covers"),
            ("Pick_0", None, "Group: choose from the list"),
        ]:
            book.set("Pick_0", [["Ward", None], ["High", 50], [None, None]])
            assert book.get("Answer_estimate")
            book.set(name, value)
            assert book.get("Status").startswith(advice)
            assert shows_nothing(book)


@pytest.mark.host
def test_a_value_that_may_be_in_the_wrong_unit_needs_its_result_chosen(calc):
    with calc.open(EXAMPLE) as book:
        book.set("Pick_0", [["Low risk", None], [None, 1.4]])
        assert "Check its unit" in book.get("Status")
        assert shows_nothing(book)
        book.set("Pick_1", "Below 500")
        assert book.get("Answer_estimate") == "0.14%"


@pytest.mark.host
def test_users_text_stays_text(opened):
    names = ["=1+1", "*", "1-2", "1", "<5", 'a"b']
    test = made_up_test("=A1", levels=len(names))
    test = replace(
        test, levels=tuple(replace(level, name=name) for level, name in zip(test.levels, names, strict=True))
    )
    pathway = made_up(test, groups=["=B2"], condition='="x"', stop_below=None, treat_above=None)
    with opened(pathway) as book:
        for name, outcome in zip(names, looked_up(pathway).outcomes[1:], strict=True):
            book.set("Pick_1", name)
            assert [label for label, _ in course(book)] == ["Before testing: =B2", f"=A1: {name}"]
            assert book.get("Answer_sentence") == outcome.sentence


@pytest.mark.host
def test_with_one_group_the_stored_values_are_what_calc_gives(opened, tmp_path):
    with opened(made_up(scored(), made_up_test("Swab"), groups=[""])) as book:
        assert len(course(book)) == 6
        stored = openpyxl.load_workbook(tmp_path / "bedside.xlsx", data_only=True)
        for name in ("Bedside", "For the patient"):
            assert [cell for row in stored[name].values for cell in row if cell] == [
                cell for row in book.sheet(name) for cell in row if cell
            ]


@pytest.mark.host
def test_an_answer_that_was_not_recalculated_is_hidden(calc, tmp_path):
    """As with manual calculation: the group is changed in the file, and the stored answer is the old group's."""
    lookup = looked_up(made_up(made_up_test("Swab"), groups=["Clinic"]))
    source = zipfile.ZipFile(io.BytesIO(bedside_workbook(lookup)))
    texts = {}
    for name, old, new in [("fresh", b"", b""), ("stale", b"<t>Clinic</t>", b"<t>Ward</t>")]:
        with zipfile.ZipFile(tmp_path / f"{name}.xlsx", "w") as changed:
            for part in source.namelist():
                changed.writestr(part, source.read(part).replace(old, new))
        with calc.open(tmp_path / f"{name}.xlsx", recalculate=False) as book:
            book.save(tmp_path / "printed.pdf")
        texts[name] = subprocess.check_output(["pdftotext", "-l", "2", tmp_path / "printed.pdf", "-"], text=True)
    estimate = lookup.texts["estimate"][0]
    assert estimate in texts["fresh"] and "F9" not in texts["fresh"]
    assert estimate not in texts["stale"] and texts["stale"].count("Out of date: press F9.") == 2
