import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.hosts import calc, excel
from posttest.hosts.checks import Check
from posttest.hosts.excel import addin, diagnosis
from posttest.hosts.excel.launch import Launch
from posttest.workbooks.self_test import build_self_test
from tests.support.calc import shared_calc


def doctor(*arguments):
    result = CliRunner().invoke(main, ["doctor", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


def line_of(name, output):
    return next(line for line in output.splitlines() if f"  {name}: " in line)


@pytest.mark.host
def test_a_working_calc_passes():
    status, output = doctor("--calc-profile", shared_calc().profile)
    assert (status, "BROKEN" in output, "gave 0.7 in Calc" in output) == (0, False, True)


def test_one_broken_host_fails_the_command_and_the_other_is_still_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(calc, "checks", lambda profile: iter([Check("Add-in", True, "fine")]))
    status, output = doctor("--excel-dir", tmp_path, "--calc-profile", tmp_path)
    assert status == 1
    assert "BROKEN  Add-in: there is no" in output
    assert "To mend it: Close Excel, and run: posttest install" in output
    assert "ok      Add-in: fine" in output


def test_no_spreadsheet_program_is_a_failure(monkeypatch):
    for host in (calc, excel):
        monkeypatch.setattr(host, "find", lambda: None)
    status, output = doctor()
    assert (status, "Found neither" in output) == (1, True)


def test_a_missing_interpreter_and_dll_are_named(tmp_path, monkeypatch):
    (tmp_path / "xlwings64-1.dll").touch()
    monkeypatch.setattr(diagnosis, "this_python", lambda: Launch(str(tmp_path), str(tmp_path), "1"))
    output = doctor("--excel-dir", tmp_path)[1]
    assert line_of("Python", output) == f"  BROKEN  Python: there is no {tmp_path / 'pythonw.exe'}"
    assert line_of("DLL", output) == f"  BROKEN  DLL: there is no xlwings32-1.dll in {tmp_path}"


def test_a_python_for_arm_is_named_with_the_one_to_ask_for(tmp_path, monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    output = doctor("--excel-dir", tmp_path)[1]
    assert "BROKEN" in line_of("Python", output)
    assert "built for win-arm64" in output
    assert "--python cpython-3.12-windows-x86_64-none" in output


def test_both_pythons_that_applocker_must_allow_are_named(tmp_path, monkeypatch):
    (tmp_path / "pythonw.exe").touch()
    monkeypatch.setattr(diagnosis, "this_python", lambda: Launch(str(tmp_path), str(tmp_path), "1"))
    monkeypatch.setattr("sys.base_prefix", r"C:\uv\python")
    line = line_of("Python", doctor("--excel-dir", tmp_path)[1])
    assert line.endswith(rf"{tmp_path / 'pythonw.exe'}, which starts the Python in C:\uv\python")


def test_a_call_that_fails_is_reported(tmp_path, monkeypatch):
    for name in ("pythonw.exe", "xlwings32-1.dll", "xlwings64-1.dll"):
        (tmp_path / name).touch()
    monkeypatch.setattr(diagnosis, "this_python", lambda: Launch(str(tmp_path), str(tmp_path), "1"))
    assert "BROKEN" in line_of("A real call", doctor("--excel-dir", tmp_path)[1])


@pytest.mark.parametrize(
    ("fault", "said"),
    [(None, "ok"), ("cut short", "damaged"), ("older", "of version 0.0.1"), ("moved", "another Python")],
)
def test_the_addin_must_be_the_one_that_this_python_would_build(tmp_path, monkeypatch, fault, said):
    with monkeypatch.context() as patch:
        if fault == "older":
            patch.setattr(addin, "PROPERTIES", addin.PROPERTIES.replace("{version}", "0.0.1"))
        path = excel.install(tmp_path)
    if fault == "cut short":
        path.write_bytes(path.read_bytes()[:5000])
    if fault == "moved":
        path.write_bytes(addin.build_addin(Launch(r"C:\Old\Scripts", r"C:\Old", "0.37.0")))
    line = line_of("Add-in", doctor("--excel-dir", tmp_path)[1]).replace(str(tmp_path), "")
    assert (said in line, "BROKEN" in line) == (True, fault is not None)


def test_the_self_test_is_written_but_never_over_a_file(tmp_path):
    path = tmp_path / "check.xlsx"
    assert doctor("--self-test", path)[0] == 0
    assert path.read_bytes() == build_self_test()
    path.write_bytes(b"theirs")
    status, output = doctor("--self-test", path)
    assert (status, "already exists" in output, path.read_bytes()) == (1, True, b"theirs")
    assert "check.xlsx" in doctor("--self-test", tmp_path / "check.csv")[1]
