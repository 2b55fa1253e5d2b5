import subprocess
import sys
from pathlib import Path

import pytest

from posttest.hosts import excel as host
from posttest.hosts.checks import InstallError
from posttest.hosts.excel import windows


@pytest.fixture
def xlstart(tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "templates_folder", lambda: tmp_path / "templates")
    folder = tmp_path / "Zoë O'Neil" / "XLSTART"
    folder.mkdir(parents=True)
    (folder / "PERSONAL.XLSB").write_bytes(b"theirs")
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_install_can_be_repeated_and_uninstall_leaves_only_the_users_files(xlstart, addin):
    assert host.install(xlstart) == host.install(xlstart) == xlstart / "posttest.xlam"
    assert contents(xlstart) == {"PERSONAL.XLSB": b"theirs", "posttest.xlam": addin.read_bytes()}
    windows.templates_folder().mkdir()
    assert [host.uninstall(xlstart), host.uninstall(xlstart)] == [True, False]
    assert contents(xlstart) == {"PERSONAL.XLSB": b"theirs"}
    assert not windows.templates_folder().exists()


def test_a_file_in_use_is_left_whole_with_a_message(xlstart, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    (xlstart / "posttest.xlam").write_bytes(b"older")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InstallError, match="Close every Excel window"):
        host.install(xlstart)
    assert contents(xlstart) == {"PERSONAL.XLSB": b"theirs", "posttest.xlam": b"older"}
    assert list(xlstart.parent.iterdir()) == [xlstart]


@pytest.mark.slow
def test_an_install_killed_while_writing_leaves_nothing_for_excel_to_open(xlstart, addin):
    (xlstart / "posttest.xlam").write_bytes(b"older")
    die_at_fsync = "import os; os.fsync = lambda file: os._exit(9); from posttest.cli import main; main()"
    killed = subprocess.run([sys.executable, "-c", die_at_fsync, "install", "--excel-dir", xlstart])
    assert killed.returncode == 9
    assert contents(xlstart) == {"PERSONAL.XLSB": b"theirs", "posttest.xlam": b"older"}
    assert host.install(xlstart).read_bytes() == addin.read_bytes()


def test_the_microsoft_stores_python_is_refused(xlstart, monkeypatch):
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
    monkeypatch.setattr(sys, "base_prefix", store)
    with pytest.raises(InstallError, match="Microsoft Store"):
        host.install(xlstart)
    assert contents(xlstart) == {"PERSONAL.XLSB": b"theirs"}
