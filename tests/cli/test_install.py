import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.hosts import calc, excel
from posttest.hosts.calc import installer
from posttest.hosts.checks import Check
from tests.support.calc import require_calc


def posttest(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def found(monkeypatch):
    """Set where each program is found, so that no test touches the real ones."""

    def set_found(calc_profile=None, excel_dir=None):
        monkeypatch.setattr(calc, "find", lambda: calc_profile)
        monkeypatch.setattr(excel, "find", lambda: excel_dir)

    return set_found


@pytest.mark.host
def test_every_program_found_is_served_and_both_commands_can_be_repeated(found, tmp_path):
    require_calc()
    found(tmp_path / "profile", tmp_path / "XLSTART")
    files = [tmp_path / "profile" / installer.MODULE, tmp_path / "XLSTART/posttest.xlam"]
    for command, words, there in [
        ("install", "installed in", True),
        ("install", "installed in", True),
        ("uninstall", "removed from", False),
        ("uninstall", "there was no add-in", False),
    ]:
        result = posttest(command)
        assert (result.exit_code, result.stdout.count(words)) == (0, 2), result.output
        assert [file.exists() for file in files] == [there, there]


def test_a_named_folder_is_the_only_one_touched(found, tmp_path):
    found(tmp_path / "profile", tmp_path / "XLSTART")
    assert posttest("install", "--excel-dir", tmp_path / "other").exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["other"]


@pytest.mark.host
def test_a_profile_may_be_named_by_its_user_folder(tmp_path):
    require_calc()
    assert posttest("install", "--calc-profile", tmp_path).exit_code == 0
    assert "removed from" in posttest("uninstall", "--calc-profile", tmp_path / "user").stdout


def test_with_no_program_install_fails_and_says_what_to_do(found):
    found()
    result = posttest("install")
    assert result.exit_code == 1
    assert "libreoffice.org" in result.stderr
    assert posttest("uninstall").exit_code == 0


@pytest.mark.host
def test_one_programs_failure_does_not_stop_the_other(found, tmp_path):
    require_calc()
    (tmp_path / "file").touch()
    found(tmp_path / "profile", tmp_path / "file/XLSTART")
    result = posttest("install")
    assert result.exit_code == 1
    assert result.stderr.startswith("Excel: ")
    assert "LibreOffice Calc: installed" in result.stdout


@pytest.mark.host
def test_an_add_in_that_does_not_work_is_not_called_installed(tmp_path, monkeypatch):
    require_calc()
    monkeypatch.setattr(calc, "real_call", lambda profile: Check("A real call", False, "it failed", "Mend it."))
    result = posttest("install", "--calc-profile", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "but it failed. Mend it." in result.stderr
