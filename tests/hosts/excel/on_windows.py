"""Tests that need Windows Python. They write to the registry and XLSTART, so only test_wine.py runs them."""

import os
import signal
import threading
import time
import venv
import winreg
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from pyopenvba.interpreter import VBAArray

from posttest.cli import main
from posttest.hosts import excel as host
from posttest.hosts.excel import windows
from posttest.hosts.excel.addin import build_addin
from posttest.hosts.excel.launch import Launch, this_python


def posttest(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    return result.exit_code, result.output


@contextmanager
def registry_value(key, name, kind, value):
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
        winreg.SetValueEx(opened, name, 0, kind, value)
        try:
            yield
        finally:
            winreg.DeleteValue(opened, name)


def test_install_doctor_and_uninstall_as_a_user_runs_them():
    addin = Path(os.environ["APPDATA"], "Microsoft/Excel/XLSTART/posttest.xlam")
    assert host.find() is None
    with registry_value(windows.EXCEL_PROGRAM, "", winreg.REG_SZ, r"C:\Office\EXCEL.EXE"):
        assert posttest("install")[0] == 0
        assert addin.is_file()
        status, said = posttest("doctor")
        assert (status, "gave 0.7" in said) == (0, True), said
        assert posttest("uninstall")[0] == 0
    assert not addin.exists()


def test_doctor_names_defenders_rule(addin):
    with registry_value(windows.DEFENDER_RULES, "D4F940AB-401B-4EFC-AADC-AD5F3C50688A", winreg.REG_SZ, "1"):
        [broken] = [check for check in host.checks(addin.parent) if not check.ok]
    assert "creating child processes" in broken.detail


def test_doctor_names_the_policy_against_the_users_trusted_locations():
    key = r"Software\Policies\Microsoft\office\16.0\common\security\trusted locations"
    with registry_value(key, "allow user locations", winreg.REG_DWORD, 1):
        assert windows.blocking_policies() == []
    with registry_value(key, "allow user locations", winreg.REG_DWORD, 0):
        assert windows.blocking_policies() == ["Allow mix of policy and user locations (disabled)"]


def test_publish_crosses_the_real_bridge_as_far_as_wine_allows(excel, tmp_path):
    """Wine 8 cannot load formualizer, and so no workbook's builder. test_buttons.py has the rest."""
    (theirs := tmp_path / "Zoë 王.pdf").touch()
    excel.chosen_file = str(theirs)
    excel.answer_dialogs(6)  # Yes
    asked, told = excel.press("PosttestPublish").splitlines()
    assert (asked, "must end in .html" in told) == (f"{theirs} already exists. Replace it?", True)
    assert list(windows.templates_folder().iterdir()) == []


def test_an_addin_that_is_held_open_is_neither_replaced_nor_removed(tmp_path):
    addin = tmp_path / "posttest.xlam"
    addin.write_bytes(b"older")
    with addin.open("rb"):
        for command in ("install", "uninstall"):
            status, said = posttest(command, "--excel-dir", tmp_path)
            assert (status, "Close every Excel window" in said) == (1, True), said
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(addin, b"older")]


def test_a_python_killed_in_mid_call_is_replaced_and_the_cell_still_gets_its_answer(excel, tmp_path):
    excel.enter("A1", "=BETA_CI(35,50)")
    first, has_begun = excel.windows.server_process(), tmp_path / "begun"
    hang = f"""if True:
        import functools, pathlib, time, posttest.udfs as udfs
        touch = pathlib.Path({str(has_begun)!r}).touch
        udfs.BETA_CI = functools.wraps(udfs.BETA_CI)(lambda *cells, touch=touch, time=time: (touch(), time.sleep(600)))
    """
    excel.windows.server.vba_get("Exec", [hang])

    def kill_once_begun():
        while not has_begun.exists():
            time.sleep(0.05)
        os.kill(first, signal.SIGTERM)

    threading.Thread(target=kill_once_begun, daemon=True).start()
    assert excel.enter("A2", "=BETA_CI(9,10)") == pytest.approx(0.9)
    assert has_begun.exists()
    assert excel.windows.server_process() != first


def test_a_range_longer_than_65536_rows_crosses_whole(excel):
    rows = 70_000
    counts = VBAArray([(1, rows), (1, 1)], items=[float(1 + row % 49) for row in range(rows)])
    arguments = VBAArray([(0, 4)], items=[counts, 50.0, "", "", "estimate"])
    answer = excel.interpreter.run("CallFormula", ["BETA_CI", arguments])
    assert answer.bounds == [(0, rows - 1), (0, 0)]
    assert answer.items == pytest.approx([count / 50 for count in counts.items])


def test_python_in_a_folder_that_the_ansi_code_page_cannot_spell(start_excel, tmp_path, monkeypatch):
    home = tmp_path / "Łucja O'Neil-Müller 王"
    venv.create(home, system_site_packages=True)
    here = this_python()
    (tmp_path / "posttest.xlam").write_bytes(
        build_addin(Launch(str(home / "Scripts"), here.dll_folder, here.xlwings_version))
    )
    # Excel often works in the folder of the workbook, which must not choose what is imported.
    (tmp_path / "xlwings.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    excel = start_excel(tmp_path / "posttest.xlam")
    assert excel.enter("A1", "=BETA_CI(35,50)") == pytest.approx(0.7)
    assert Path(excel.windows.in_server("__import__('sys').prefix")) == home
    assert Path.cwd() == tmp_path
