"""The papers workbook, in the embedded host and in real Calc, against the figures that the papers print."""

import io
import re
import shutil
import zipfile

import numpy as np
import openpyxl
import pytest

from posttest.formulas import CellError
from posttest.hosts.embedded import evaluate, recalculate
from posttest.workbooks import papers
from tests.hosts.cases import approx_rows
from tests.support.calc import Calc, ErrorValue, shared_calc

pytestmark = pytest.mark.slow

LESSONS = [name for name, _, _ in papers.LESSONS]
# A defined name, the columns of it to look at, and its rows as printed. None is not printed.
PRINTED = [
    ("ExampleResults", slice(3), ["0.45 0.26 0.65", "0.97 0.94 0.99"]),
    ("PlainBayes", slice(3, 4), ["0.78", "0.18"]),
    (
        "FirstSensitivityLimits",
        slice(1, 3),
        ["0.400 0.925", "0.567 0.817", "0.607 0.785", "0.635 0.761", "0.659 0.739", "0.671 0.728"],
    ),
    (
        "SecondSensitivityLimits",  # 0.664 is misprinted as 0.719
        slice(1, 3),
        ["0.664 0.997", "0.804 0.966", "0.834 0.950", "0.855 0.938", "0.872 0.925", "0.881 0.918"],
    ),
    ("BaseRateStudies", slice(2, 5), ["0.067 0.041 0.097", "0.067 0.008 0.178"]),
    ("OpinionResults", slice(1), ["0.042", "0.093", None, "3.02", "39.45"]),
    ("StudyResults", slice(1), ["0.0477", "0.0109"]),
    # 0.7549 is printed as 0.76, from the noise of the paper's draws.
    ("Table2Results", slice(2, 4), ["0.60 0.93", "0.66 0.90", "0.70 0.87", "0.74 0.84", "0.7549 0.83"]),
    ("Table2PlugIn", slice(1, 2), ["0.794"]),
    ("CasesPresent", slice(3), ["0.79 0.67 0.88", "0.79 0.49 0.97"]),
    ("CasesAbsent", slice(3), [None, "0.998 0.995 1.000", "0.981 0.962 0.993"]),
    # 0.013 to 0.065 is misprinted as 0.13 to 0.65.
    ("RealTestRanges", slice(3), ["0.11 0.044 0.22", "0.19 0.17 0.22", "0.039 0.013 0.065"]),
    ("Corrections", slice(1, 2), ["0.6637", "0.7549", "0.7923", None, "0.013", "0.065"]),
]


class Embedded:
    """The embedded host, with the methods of a workbook open in Calc."""

    def __init__(self, path):
        self._book = recalculate(path)
        self.sheet = self._book.rows

    def get(self, reference):
        rows = self._book.range(reference)
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows

    def set(self, reference, value):
        self._book.set({reference: value})


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("papers") / "papers.xlsx"
    path.write_bytes(papers.workbook())
    return path


@pytest.fixture(scope="module", params=["embedded", pytest.param("calc", marks=pytest.mark.host)])
def book(request, path):
    if request.param == "embedded":
        yield Embedded(path)
    else:
        with shared_calc().open(path) as book:
            yield book


@pytest.fixture
def change(book):
    """Set a cell until the test ends."""
    before = {}

    def set_cell(reference, value):
        before.setdefault(reference, book.get(reference))
        book.set(reference, value)

    yield set_cell
    for reference, value in before.items():
        book.set(reference, value)


def after(before, ratio):
    odds = np.asarray(before) / (1 - np.asarray(before)) * ratio
    return odds / (1 + odds)


def errors(book, sheet):
    return [value for row in book.sheet(sheet) for value in row if isinstance(value, CellError | ErrorValue)]


@pytest.mark.parametrize(("name", "columns", "printed"), PRINTED, ids=[name for name, _, _ in PRINTED])
def test_printed_figures(book, name, columns, printed):
    for row, texts in zip(book.get(name)[: len(printed)], printed, strict=True):
        if texts:
            pairs = zip(row[columns], texts.split(), strict=True)
            assert " ".join(f"{value:.{len(text) - text.index('.') - 1}f}" for value, text in pairs) == texts


def test_srinivasan_figure_1(book):
    expected = [after([0.05, 0.15], 10), after(0.1, np.array([5, 15])), after([0.05, 0.15], np.array([5, 15]))]
    assert [row[4:6] for row in book.get("NomogramResults")] == approx_rows(expected)


@pytest.mark.parametrize(("panel", "ratio"), {"A": 10, "B": 2, "C": 0.5, "D": 0.1}.items())
def test_srinivasan_figure_2(book, panel, ratio):
    before = [0.01, *np.arange(1, 10) / 10, 0.99]
    expected = [after(before, ratio * share) for share in (1, 0.8, 1.2, 0.5, 1.5, 0.2, 1.8)]
    assert book.get(f"Panel{panel}Estimates") + book.get(f"Panel{panel}Ranges") == approx_rows(expected)


@pytest.mark.parametrize(("end", "share"), {"Estimate": 1, "Lower": 0.9, "Upper": 1.1}.items())
def test_srinivasan_figure_3(book, end, share):
    sensitivity = np.minimum(share * np.array([[0.5], [0.6], [0.7], [0.8], [0.9], [0.95]]), 0.99)
    specificity = np.minimum(share * np.arange(50, 100, 5) / 100, 0.99)
    assert book.get("RatioSurface" + end) == approx_rows(sensitivity / (1 - specificity))


@pytest.mark.parametrize(("name", "accuracy"), {"FirstTestResults": 0.7, "SecondTestResults": 0.8}.items())
def test_srinivasan_figure_4_against_the_papers_simulation(book, name, accuracy):
    rng = np.random.default_rng(4)
    for row, sd in zip(book.get(name), (0.02, 0.04, 0.08), strict=True):
        draws = rng.normal(accuracy, sd, (2, 2_000_000))
        sensitivity, specificity = draws[:, (draws < 1).all(axis=0)]
        ratio = sensitivity / (1 - specificity)
        probability = after(0.2, ratio)
        assert row[:3] == pytest.approx(np.quantile(ratio, [0.5, 0.025, 0.975]), rel=0.01)
        assert row[3:] == pytest.approx([probability.mean(), *np.quantile(probability, [0.025, 0.975])], abs=0.002)


@pytest.mark.parametrize(("end", "share"), {"Estimate": 1, "Lower": 0.8, "Upper": 1.2}.items())
def test_srinivasan_figure_5(book, end, share):
    before = np.minimum(share * np.array([0.01, 0.05, *np.arange(1, 10) / 10]), 0.99)
    ratio = share * np.array([[1], [2], [5], [10], [15], [20]])
    assert book.get("ProbabilitySurface" + end) == approx_rows(after(before, ratio))


def test_each_curve_is_a_density(book):
    rows = book.sheet("Workings")
    tops = [r + 1 for r, row in enumerate(rows) if row[0] == "Its curve"]
    curves = [np.array([(row[1], row[3]) for row in rows[top : top + 101]]) for top in tops]
    areas = [np.trapezoid(curve[:, 1], curve[:, 0]) for curve in curves]
    assert areas[0] == pytest.approx(0.5, abs=0.002)  # between the quartiles
    assert areas[1:] == pytest.approx([0.999] * 17, abs=0.05)  # the longest tail of a ratio is cut short
    assert min(curve[:, 1].min() for curve in curves) >= 0


def test_no_cell_is_an_error_and_the_stored_values_are_the_live_ones(book, path):
    stored = openpyxl.load_workbook(path, data_only=True)
    for sheet in stored:
        assert errors(book, sheet.title) == []
        live = book.sheet(sheet.title)
        numbers = {
            (cell.row - 1, cell.column - 1): cell.value
            for row in sheet
            for cell in row
            if cell.data_type == "n" and cell.value is not None
        }
        assert {(r, c): live[r][c] for r, c in numbers} == pytest.approx(numbers, abs=1e-7)


def test_results_follow_the_inputs(book, change):
    change("BaseCases", 100)
    change("BaseTotal", 1000)
    change("ExampleLevel", 0.9)
    assert book.get("ExampleResults")[0] == pytest.approx(evaluate("=PTP_POS(60,80,135,150,100,1000,0.9)")[0])
    change("SecondSensitivity", 1)
    assert book.get("SecondSensitivityLimits")[0][1:] == pytest.approx(evaluate("=BETA_CI(10,10)")[0][1:])
    change("SpecificityDoubt", 0)
    assert book.get("RatioSurfaceUpper")[0][0] == pytest.approx(0.55 / 0.5)


@pytest.mark.parametrize(
    ("sheet", "cell", "value", "words", "results"),
    [
        ("Worked example", "TruePositives", None, "not a number", "ExampleResults"),
        ("Worked example", "TruePositives", 90, "true_positives", "ExampleResults"),
        ("Crawford Table 1", "FirstSensitivity", None, "not a number", "FirstSensitivityLimits"),
        ("Crawford Table 1", "FirstSensitivity", 0.05, "too small", "FirstSensitivityLimits"),
        ("Crawford Figure 1", "OpinionSd", 3.9, "Type the % sign", "OpinionResults"),
        ("Crawford Table 2", "Table2BaseRate", "many", "not a number", "Table2PlugIn"),
        ("Crawford Figure 2", "Figure2Level", 0.05, "from 50%", "CasesPresent"),
        ("Srinivasan Figure 3", "AccuracyCap", 1, "99.9%", "RatioSurfaceUpper"),
        ("Srinivasan Figure 4", "FixedBaseRate", None, "not a number", "FirstTestResults"),
        ("Srinivasan Figure 5", "RatioDoubt", 1, "99%", "ProbabilitySurfaceLower"),
    ],
)
def test_a_wrong_input_gives_a_sentence_and_no_result(book, change, sheet, cell, value, words, results):
    change(cell, value)
    assert words in book.get(f"'{sheet}'!A2")
    assert book.get(results)[0][-1] == ""
    assert errors(book, sheet) == errors(book, "Workings") == []


@pytest.mark.host
def test_curves_follow_an_input_in_a_workbook_just_opened(path, tmp_path):
    """Calc passes no change on through an array formula that nothing has read since loading."""
    with shared_calc().open(shutil.copy(path, tmp_path), recalculate=False) as book:
        stored = openpyxl.load_workbook(path, data_only=True)["Workings"]
        last_curve = max(cell.row for cell in stored["A"] if cell.value == "Its curve")
        density = f"D{last_curve + 50}"
        book.set("FixedBaseRate", 0.6)
        followed = book.get(f"Workings!{density}")
        book.recalculate()
        assert followed == pytest.approx(book.get(f"Workings!{density}")) != stored[density].value


@pytest.mark.host
def test_without_the_add_in_each_sheet_says_so(path, tmp_path):
    unlocked_copy = shutil.copy(path, tmp_path)
    with Calc(addin=False) as calc, calc.open(unlocked_copy) as book:
        assert all("posttest doctor" in book.get(f"'{sheet}'!A2") for sheet in LESSONS)


def test_the_formulas_that_it_suggests_work(path):
    book = recalculate(path)
    for sheet in LESSONS:
        text = next(row[0] for row in book.rows(sheet) if str(row[0]).startswith("In a workbook of your own"))
        formulas = re.findall(r"=[A-Z_]+\(.*?\)+(?=, or |, and | for |$)", text)
        assert formulas
        assert all(isinstance(value, float) for formula in formulas for value in evaluate(formula)[0])


def test_every_chart_has_alt_text():
    with zipfile.ZipFile(io.BytesIO(papers.workbook())) as file:
        drawings = "".join(file.read(name).decode() for name in file.namelist() if re.search(r"drawing\d+\.xml$", name))
    assert drawings.count("<c:chart ") == drawings.count(" descr=") == 20
