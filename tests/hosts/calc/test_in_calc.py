"""The formulas in real Calc."""

import json
import os
import signal
import sys
import threading
import time
import venv
from pathlib import Path

import openpyxl
import pytest

from posttest.hosts import calc
from posttest.hosts.calc import installer, office
from tests.hosts.cases import approx_rows
from tests.support.calc import Calc, ErrorValue, require_calc, shared_calc

pytestmark = pytest.mark.host

CRAWFORD = "=PTP_POS(60,80,135,150,10,100)"


@pytest.fixture
def book():
    with shared_calc().new() as book:
        yield book


def test_crawfords_example(book):
    book.enter_array("A1:C1", CRAWFORD)
    book.enter("A2", [[CRAWFORD, "=PTP_POS(60,80,135,150,ELICIT_BETA(5%,3.9%))"]])
    assert book.get("A1:C1") == [pytest.approx([0.4525, 0.2582, 0.6513], abs=1.5e-4)]
    assert book.get("A2:B2") == [pytest.approx([0.452506, 0.350797], abs=1e-4)]


def test_a_grid_keeps_its_shape(book):
    book.enter_array("A1:C2", '=BETA_CI({1;2},{10,20,40},,,"estimate")')
    assert book.get("A1:C2") == approx_rows([[1 / 10, 1 / 20, 1 / 40], [2 / 10, 2 / 20, 2 / 40]])


def test_a_bad_row_spoils_only_itself_with_a_real_error_value(book):
    book.set("A1", [[35, 50], [60, 50], [None, None], [None, 50], ["é", 50], [" 35 ", "50"]])
    book.enter_array("C1:C6", "=BETA_CI(A1:A6,B1:B6)")
    results = [row[0] for row in book.get("C1:C6")]
    assert results == pytest.approx([0.7, "#NUM!", "", "#VALUE!", "#VALUE!", 0.7])
    assert [isinstance(result, ErrorValue) for result in results] == [False, True, False, True, True, False]


def test_an_error_in_a_range_spoils_only_its_row(book):
    book.enter("A1", [["35"], ["=NA()"], ["=1/0"]])
    book.enter_array("B1:B3", "=BETA_CI(A1:A3,50)")
    book.enter_array("C1:C3", "=BETA_CI(A1:A3*1,50)")
    book.enter("D1", "=ISNA(BETA_CI(A2,50))")
    assert book.get("B1:C3") == approx_rows([[0.7, 0.7], ["#N/A", "#N/A"], ["#DIV/0!", "#DIV/0!"]])
    assert book.get("D1") == 1


LEFT_OUT_OR_TRUE = {
    '=DIAG_TABLE(60,,15,135,,,,"sensitivity")': "#VALUE!",
    '=DIAG_TABLE(61,0,15,135,,,,"sensitivity")': 61.5 / 62,
    '=IF(A1>0,1+beta_ci( ,A1,,,"estimate"),"a;(b")': "#VALUE!",
    '=BETA_CI(A2,A1,,,"estimate")': 0.5 / 51,
    '=BETA_CI(TRUE(),50,,,"estimate")': "#VALUE!",
    '=BETA_CI(1,10,,,"estimate")': 0.1,
    '=BETA_CI(FALSE(),40,,,"estimate")': "#VALUE!",
    '=BETA_CI(A3,50,,,"estimate")': "#VALUE!",
    '=BETA_CI(A4,50,,,"estimate")': "#VALUE!",
    '=BETA_CI(A5,50,,,"estimate")': 0.02,
}


def test_a_count_that_is_left_out_or_true_is_refused_as_typed_and_when_opened_again(book, tmp_path):
    book.enter("A1", [["50"], ["0"], ["=TRUE()"], ["=A1>0"], ["1"]])
    book.enter("B1", [[formula] for formula in LEFT_OUT_OR_TRUE])
    results, expected = f"B1:B{len(LEFT_OUT_OR_TRUE)}", approx_rows([[value] for value in LEFT_OUT_OR_TRUE.values()])
    assert book.get(results) == expected
    for name in ("saved.xlsx", "saved.ods"):
        book.save(tmp_path / name)
        with shared_calc().open(tmp_path / name) as saved:
            assert saved.get(results) == expected


def test_calls_that_look_alike_but_for_a_gap_are_refused_until_it_is_filled(book):
    book.enter("A1", [['=BETA_CI(,10,,,"estimate")'], ['=BETA_CI(0,10,,,"estimate")']])
    assert book.get("A1:A2") == [["#VALUE!"]] * 2
    book.enter("A1", '=BETA_CI(0,10,,,"estimate")')
    book.recalculate()
    assert book.get("A1:A2") == approx_rows([[0.5 / 11]] * 2)


def test_the_formulas_of_a_workbook_just_closed_are_forgotten():
    with shared_calc().new() as second:
        second.set("A1", [[35], [9]])
        with shared_calc().new() as closed:
            closed.enter("B1", [[f'=BETA_CI(A{row},50,,,"estimate")'] for row in range(1, 61)])
            closed.get("B1:B60")
        second.enter_array("B1:B2", '=BETA_CI(A1:A2,50,,,"estimate")')
        assert second.get("B1:B2") == approx_rows([[0.7], [0.18]])


def test_true_in_a_range_spoils_only_its_row_and_still_serves_as_a_label(book):
    book.enter("A1", [["1", "=FALSE()"], ["2", "=TRUE()"], ["=TRUE()", "=TRUE()"]])
    book.enter_array("D1:D3", "=BETA_CI(A1:A3,50)")
    assert book.get("D1:D3") == approx_rows([[0.02], [0.04], ["#VALUE!"]])
    forms = [("B1:B2", "TRUE"), ("B1:B2", "B3"), ("A1:A2>1", "TRUE"), ("A1:A2>1", "B3")]
    for row, (statuses, label) in enumerate(forms, 1):
        book.enter_array(f"F{row}", f'=CUTOFF_TABLE(A1:A2,{statuses},{label},">=","true_positives",2)')
    assert book.get("F1:F4") == [[1]] * 4


def test_ranges_entered_with_enter_alone_are_refused_unless_the_result_is_put_to_use(book):
    book.set("A1", [[35, 50], [9, 10]])
    refused = ["=BETA_CI($A$1:$A$2,$B$1:$B$2)", '=IF(A1="","",BETA_CI(A:A,50))', '=BETA_CI(A1:B1,60,,,"estimate")']
    book.enter("D1", [[formula] for formula in [*refused, "=INDEX(BETA_CI(A1:A2,90),2,1)"]])
    *texts, (picked,) = book.get("D1:D4")
    assert (["Ctrl+Shift+Enter" in text for (text,) in texts], picked) == ([True] * 3, pytest.approx(0.1))


def test_whole_columns_are_cut_at_the_last_row_of_any_of_them(book):
    book.set("A1", [[35, 50], [9, 10], [0.25, None]])
    book.enter_array("D1:D3", '=BETA_CI(A:A,B:B,,,"estimate")')
    assert book.get("D1:D3") == approx_rows([[0.7], [0.9], [0.25]])


def test_a_chain_deeper_than_calc_recurses_is_worked_out_from_its_far_end(book):
    step = '=BETA_CI(B{0},,,,"estimate")', "=A{1}+0.001"
    book.enter("A1", [[step[0].format(row), step[1].format(row, row + 1)] for row in range(1, 451)])
    book.set("A451", 0.25)
    assert book.get("A1") == pytest.approx(0.7)


def test_gaps_for_a_whole_optional_pair_mean_not_given(book):
    book.enter("A1", '=DIAG_TABLE(60,20,15,135,,,,"sensitivity")')
    assert book.get("A1") == pytest.approx(0.75)


def test_text_crosses_both_ways(book):
    book.set("A1", 'naïve "½"')
    book.enter("B1", '=BETA_CI(A1,50,,,"problem")')
    assert "naïve" in book.get("B1")


def test_calc_saves_a_formula_under_its_bare_name(book, tmp_path):
    book.enter("A1", CRAWFORD)
    book.save(tmp_path / "saved.xlsx")
    assert openpyxl.load_workbook(tmp_path / "saved.xlsx").active["A1"].value == CRAWFORD


def test_too_many_arguments_are_refused(book):
    book.enter("A1", '=ELICIT_BETA(0.05,0.039,"a",1)')
    assert book.get("A1") == "#VALUE!"


@pytest.fixture
def active_environment(tmp_path, monkeypatch):
    """As after `source .venv/bin/activate`."""
    require_calc()
    venv.create(tmp_path / "venv")
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "venv"))
    monkeypatch.setenv("PATH", str(tmp_path / "venv/bin"), prepend=os.pathsep)


@pytest.fixture
def debians_calc():
    if require_calc() != Path("/usr/bin/python3") or not Path("/usr/lib/python3/dist-packages/uno.py").exists():
        pytest.skip("needs a LibreOffice that uses Debian's own Python")


def test_calc_works_when_we_start_it_from_an_active_environment(active_environment):
    with Calc() as program, program.new() as book:
        book.enter("A1", "=BETA_CI(35,50)")
        assert book.get("A1") == pytest.approx(0.7)


def test_calc_does_not_crash_when_the_user_starts_it_from_one(debians_calc, active_environment, monkeypatch):
    monkeypatch.setattr(office, "_environment", os.environ.copy)
    with Calc() as program, program.new() as book:
        book.enter("A1", "=BETA_CI(35,50)")
        result = book.get("A1")
    assert "start it from the menu" in result


def test_calc_does_not_crash_with_another_build_of_python_first_on_path(debians_calc, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").touch(0o755)
    for library in Path("/usr/lib").glob("python3.*/os.py"):
        (tmp_path / "lib" / library.parent.name).mkdir(parents=True)
        (tmp_path / "lib" / library.parent.name / "os.py").touch()
    monkeypatch.setattr(office, "_environment", lambda: os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.defpath}"})
    with Calc() as program, program.new() as book:
        book.enter("A1", "=BETA_CI(35,50)")
        result = book.get("A1")
    assert "start it from the menu" in result


def test_a_bridge_that_cannot_load_is_named_in_the_cell(tmp_path):
    require_calc()
    calc.install(tmp_path)
    (tmp_path / installer.BRIDGE / "service.py").unlink()
    with Calc(tmp_path) as program, program.new() as book:
        book.enter("A1", CRAWFORD)
        assert "posttest doctor" in book.get("A1")
    assert program.process.returncode == 0


# The real worker, which first says who it is, and which dawdles over one formula so that it can be caught at it.
WATCHED_WORKER = """
import os, pathlib, sys, time
from posttest.hosts.calc import worker
folder, run = pathlib.Path(sys.argv[1]), worker.run
(folder / "pid").write_text(str(os.getpid()))
def watched(formula, cells):
    print("a stray print", flush=True)
    if formula.name == "PTP_NEG":
        (folder / "busy").touch()
        time.sleep(60)
    return run(formula, cells)
worker.run = watched
worker.serve()
"""


def test_a_worker_killed_in_mid_call_gives_an_error_and_the_next_call_works(tmp_path):
    require_calc()
    profile = tmp_path / "profile"
    calc.install(profile)
    (profile / installer.WORKER_COMMAND).write_text(json.dumps([sys.executable, "-c", WATCHED_WORKER, str(tmp_path)]))

    def kill_when_busy():
        deadline = time.monotonic() + 60
        while not (tmp_path / "busy").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        os.kill(int((tmp_path / "pid").read_text()), getattr(signal, "SIGKILL", signal.SIGTERM))

    with Calc(profile) as program, program.new() as book:
        killer = threading.Thread(target=kill_when_busy)
        killer.start()
        book.enter("A1", "=PTP_NEG(60,80,135,150,10,100)")
        interrupted = book.get("A1")
        killer.join()
        book.enter("A2", CRAWFORD)
        assert (interrupted, type(interrupted)) == ("#N/A", ErrorValue)
        assert book.get("A2") == pytest.approx(0.452506, abs=1e-4)
    assert program.process.returncode == 0, "Calc hung or crashed at exit"
