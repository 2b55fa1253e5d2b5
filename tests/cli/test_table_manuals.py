"""The examples in the auditors' and researchers' manuals give what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.support.tables import posttest, text_file

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"```text\n(.*?)```\n\n`posttest (\w+) \S+(.*?)` prints:\n\n```text\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["auditors.md", "researchers.md"])
def test_the_command_prints_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    [(table, command, options, printed)] = EXAMPLE.findall((DOCS / page).read_text(encoding="utf-8"))
    assert posttest(command, text_file(tmp_path, table), *shlex.split(options)).stdout == printed


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(DOCS / "researchers.md"), module_relative=False)
    assert (failed, attempted > 0) == (0, True)
