"""The 33 dementia studies (Mitchell 2009), filled down and as range formulas, in real Calc and by `posttest show`."""

import csv

import pytest
import xlsxwriter
from click.testing import CliRunner
from scipy import optimize, stats

from posttest.cli import main
from tests.hosts.dementia import IN_COLUMNS, pooled_in_python, two_by_two_tables
from tests.reference import exact
from tests.support.calc import ErrorValue, shared_calc

pytestmark = pytest.mark.host

INPUTS = ["tp", "n_with", "tn", "n_without", "mode", "sd"]
INTERVAL = ["estimate", "lower", "upper"]
# A call, up to its output argument, and the outputs that it gives.
CALLS = {
    "BETA_CI({tp},{n_with},,,": INTERVAL,
    "PTP_POS({tp},{n_with},{tn},{n_without},10,100,,,": INTERVAL,
    "PTP_NEG({tp},{n_with},{tn},{n_without},10,100,,,": INTERVAL,
    "ELICIT_BETA({mode},{sd},": ["mean", "lower", "upper"],
}
SHEETS = ["Filled down", "Ranges"]
SD = 0.05


@pytest.fixture
def studies(shared_data):
    """Rows of INPUTS. An expert's best guess at the base rate is taken to be the study's own prevalence."""
    tables = two_by_two_tables(shared_data)
    return [[tp, tp + fn, tn, tn + fp, (tp + fn) / (tp + fn + fp + tn), SD] for tp, fn, fp, tn in tables]


def write_workbook(path, rows):
    def references(address):
        return {name: address.format(letter) for name, letter in zip(INPUTS, "ABCDEF", strict=True)}

    with xlsxwriter.Workbook(path) as book:
        filled, ranges = map(book.add_worksheet, SHEETS)
        for r, row in enumerate(rows):
            filled.write_row(r, 0, row)
            ranges.write_row(r, 0, row)
            cells = references(f"{{0}}{r + 1}")
            formulas = [f'={call.format(**cells)}"{name}")' for call, outputs in CALLS.items() for name in outputs]
            filled.write_row(r, len(INPUTS), formulas)
        columns = references(f"{{0}}1:{{0}}{len(rows)}")
        for i, (call, outputs) in enumerate(CALLS.items()):
            left = len(INPUTS) + 3 * i
            formula = f'={call.format(**columns)}"{",".join(outputs)}")'
            ranges.write_array_formula(0, left, len(rows) - 1, left + 2, formula)


def exact_results(tp, n_with, tn, n_without, mode, sd):
    def elicited(weight):
        return stats.beta(1 + mode * weight, 1 + (1 - mode) * weight)

    shapes = exact.shapes(tp, n_with, tn, n_without, 10, 100)
    sensitivity = stats.beta(*shapes[0])
    opinion = elicited(optimize.brentq(lambda weight: elicited(weight).std() - sd, 0, 1e4))
    return [
        *(sensitivity.mean(), *sensitivity.interval(0.95)),
        *exact.positive(*shapes).summary(),
        *exact.negative(*shapes).summary(),
        *(opinion.mean(), *opinion.interval(0.95)),
    ]


def shown(path, sheet):
    result = CliRunner().invoke(main, ["show", str(path), "--sheet", sheet, "--csv"])
    assert result.exit_code == 0, result.output
    rows = csv.reader(result.stdout.splitlines())
    return [[text if text[:1] in ("", "#") else float(text) for text in row] for row in rows]


def test_calc_agrees_with_the_exact_values_and_show_agrees_with_calc(studies, tmp_path):
    path = tmp_path / "dementia.xlsx"
    without_true_positives = [None, *studies[0][1:]]
    write_workbook(path, [*studies, without_true_positives])
    expected = [pytest.approx(study + exact_results(*study), abs=1e-4) for study in studies]
    with shared_calc().open(path) as book:
        for sheet in SHEETS:
            *rows, last = book.sheet(sheet)
            assert rows == expected
            assert [(value, type(value)) for value in last[6:15]] == [("#VALUE!", ErrorValue)] * 9
            assert shown(path, sheet) == [pytest.approx(row, abs=1e-9) for row in [*rows, last]]


def test_pooled_studies_give_a_patients_probability(shared_data):
    with shared_calc().new() as book:
        book.set("A1", tables := two_by_two_tables(shared_data))
        book.enter_array("F1:H1", IN_COLUMNS)
        assert book.get("F1:H1") == [pooled_in_python(tables)]
