"""The add-in's VBA, xlwings' real DLL, its COM server and our core, on Windows Python under Wine."""

import re

import pytest

from tests.hosts.excel.wine import run_windows_python

pytestmark = pytest.mark.host


def run_tests(*which):
    # faulthandler would report each exception that COM raises and handles within itself.
    options = ("-q", "-p", "no:cacheprovider", "-p", "no:faulthandler")
    status, printed = run_windows_python("-m", "pytest", *options, *which)
    assert status == 0, printed
    assert re.search(r"^\d+ passed(, \d+ warnings?)? in ", printed, re.MULTILINE), printed


@pytest.mark.parametrize("file", ["test_bridge.py", "on_windows.py"])
def test_under_wine(file):
    run_tests(f"tests/hosts/excel/{file}")


def test_pooled_studies_under_wine(shared_data):
    run_tests("tests/hosts/excel/test_pooled_studies.py")
