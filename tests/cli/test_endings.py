"""A command that is cut short leaves nothing behind, and says why in a sentence."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from posttest.analyses.analysis import Analysis
from posttest.cli import progress
from tests.support.tables import posttest, text_file

STUCK_WHILE_WRITING = """
import sys, time
from posttest.cli import main
from posttest.cli.tables import delivery

def write_csv(analysis, blocks, file):
    print("a patient's row", file=file, flush=True)
    print("writing", flush=True)
    time.sleep(60)

delivery.write_csv = write_csv
main(sys.argv[1:])
"""


@pytest.fixture
def clinics(tmp_path):
    return text_file(tmp_path, "Clinic,Met,Total\nNorth,4,5")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_while_writing_leaves_no_draft(clinics, name):
    number, folder = getattr(signal, name), clinics.parent
    command = [sys.executable, "-c", STUCK_WHILE_WRITING, "audit", clinics, "-o", folder / "out.csv"]
    # The tests themselves may be run with SIGHUP ignored.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        assert process.stdout.readline() == b"writing\n"
        [draft] = folder.glob(".*.part")
        assert draft.stat().st_mode & 0o077 == 0
        process.send_signal(number)
        assert process.wait() == 128 + number
    assert list(folder.iterdir()) == [clinics]


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("options", [[], ["--csv"]])
def test_a_full_disk_on_standard_output(clinics, options):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "posttest", "audit", clinics, *options]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 2)
    assert "The disk is full" in ended.stderr


def test_no_memory(clinics, monkeypatch):
    monkeypatch.setattr(Analysis, "blocks", lambda self: bytes(2**62))
    assert "not enough memory" in posttest("audit", clinics, "-o", clinics.parent / "out.csv", fails=True).stderr
    assert list(clinics.parent.iterdir()) == [clinics]


@pytest.mark.parametrize(
    ("is_terminal", "quiet_seconds", "is_shown"), [(True, 0, True), (True, 9, False), (False, 0, False)]
)
def test_progress_is_for_slow_work_on_a_terminal(capsys, monkeypatch, is_terminal, quiet_seconds, is_shown):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress("Reading [bold].csv", 2) as advance:
        time.sleep(0.05)
        advance(1)
    assert ("Reading [bold].csv" in capsys.readouterr().err) == is_shown
