import subprocess
import sys

import pytest
from click.testing import CliRunner

import posttest
from posttest.cli import main
from tests.hosts.cases import typed
from tests.hosts.dementia import POOLED, pooled_in_python, two_by_two_tables

PAPER = "=PTP_POS(60,80,135,150,10,100)"


def run(*arguments):
    return CliRunner().invoke(main, ["eval", *arguments])


def test_prints_a_readable_result():
    result = run(PAPER)
    assert result.exit_code == 0
    assert list(map(float, result.stdout.splitlines()[-1].split())) == pytest.approx([0.4525, 0.2582, 0.6513], abs=1e-4)


def test_csv_is_bare_and_at_full_precision():
    answer = posttest.ptp_pos(60, 80, 135, 150, 10, 100)
    assert list(map(float, run(PAPER, "--csv").stdout.split(","))) == [answer.estimate, answer.lower, answer.upper]


def test_pooled_studies_give_a_patients_probability(shared_data):
    tables = two_by_two_tables(shared_data)
    columns = (typed([[count] for count in column]) for column in zip(*tables, strict=True))
    assert list(map(float, run(POOLED.format(*columns), "--csv").stdout.split(","))) == pooled_in_python(tables)


def test_an_error_has_its_row_and_reason_and_spares_the_other_rows():
    result = run('=BETA_CI({35;77},50,,,"estimate")', "--csv")
    assert (result.exit_code, result.stdout) == (1, "0.7\n#NUM!\n")
    assert result.stderr.startswith("#NUM! in row 2: ")
    assert "77" in result.stderr


def test_a_broken_formula_gets_advice():
    result = run("=PTP_POS(60;80)")
    assert result.exit_code == 1
    assert "commas between arguments" in result.stderr


@pytest.mark.slow
def test_starts_without_the_slow_imports():
    command = [sys.executable, "-X", "importtime", "-m", "posttest", "eval", PAPER]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " formualizer\n" in imported
    assert not [name for name in ("scipy.stats", "xlwings") if f" {name}\n" in imported]


@pytest.mark.parametrize(
    ("formula", "start"),
    [
        ("=PTP_NEG(60,80,135,150,10,100)", "Probability that the condition is absent estimate lower upper 0.9698"),
        (
            '=ptp_neg(60,80,135,150,10,100,,,"present,sd,upper")',
            "Probability that the condition is present sd upper 0.",
        ),
        ("=BETA_CI({35;10},50)", "estimate lower upper 0.7 "),
        ("=BETA_CI({35,10,20},50)", "0.7 0.2 0.4 "),
        ("=1-BETA_CI(35,50)", "0.3 "),
    ],
)
def test_labels_columns_only_where_it_is_sure_of_them(formula, start):
    assert " ".join(run(formula).stdout.split()).startswith(start)
