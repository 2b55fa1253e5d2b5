import pytest
from click.testing import CliRunner

from posttest.cli import main, start
from posttest.hosts import calc, excel
from posttest.hosts.calc import installer
from posttest.workbooks import patient
from tests.support.calc import require_calc

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_programs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(calc, "find", lambda: None)
    monkeypatch.setattr(excel, "find", lambda: None)


def run(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_with_no_spreadsheet_program_it_still_prints_the_results(tmp_path):
    printed = run("start")
    report = run("show", "posttest-example.xlsx")
    assert "%" in report
    assert printed.startswith(report)
    assert "Found neither" in printed


def test_it_can_be_repeated_and_never_overwrites(tmp_path):
    (tmp_path / "posttest-example.xlsx").write_bytes(b"the user's changes")
    for _ in range(2):
        assert "posttest-example-2.xlsx" in run("start")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "posttest-example.xlsx": b"the user's changes",
        "posttest-example-2.xlsx": patient.example(),
    }


@pytest.mark.parametrize(
    ("screen", "options", "opens"), [(True, [], True), (True, ["--no-open"], False), (False, [], False)]
)
@pytest.mark.host
def test_it_installs_and_opens_the_example_where_there_is_a_screen(tmp_path, monkeypatch, screen, options, opens):
    require_calc()
    profile, opened = tmp_path / "profile", []
    monkeypatch.setattr(calc, "find", lambda: profile)
    monkeypatch.setattr(calc, "launch", lambda *arguments: opened.append(arguments))
    monkeypatch.setattr(start, "has_screen", lambda: screen)
    run("start", *options)
    assert installer.is_listed(profile)
    assert opened == [(profile, tmp_path / "posttest-example.xlsx")] * opens
