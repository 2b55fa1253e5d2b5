"""The client that LibreOffice's Python runs, against stand-in workers that misbehave."""

import sys

import pytest

from posttest.hosts.calc.bridge import client as client_module
from posttest.hosts.calc.bridge.client import Client, WorkerError

STAND_IN = """
import json, os, sys, time
print(flush=True)
for line in sys.stdin:
    name, cells = json.loads(line)
    if name == "HANG":
        time.sleep(600)
    if name == "DIE_MID_REPLY":
        print("[[0.5", end="", flush=True)
        os._exit(1)
    print(json.dumps([[os.getpid(), *(os.environ.get(cell) for cell in cells)]]), flush=True)
"""


@pytest.fixture
def client():
    client = Client([sys.executable, "-c", STAND_IN], patience=2)
    yield client
    client.stop()


def test_one_worker_serves_every_call(client):
    assert client.call("PID", []) == client.call("PID", [])


@pytest.mark.parametrize("fault", ["HANG", "DIE_MID_REPLY"])
@pytest.mark.slow
def test_a_fault_fails_its_own_call_only(client, fault):
    before = client.call("PID", [])
    with pytest.raises(WorkerError):
        client.call(fault, [])
    assert client.call("PID", []) != before


def test_libreoffices_python_settings_do_not_reach_the_worker(client, monkeypatch):
    for name in ("PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "KEPT"):
        monkeypatch.setenv(name, "/nowhere")
    assert client.call("ENV", ["PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "KEPT"])[0][1:] == [None] * 3 + [
        "/nowhere"
    ]


def test_a_worker_that_cannot_start_is_not_tried_for_every_cell(tmp_path, monkeypatch):
    starts = tmp_path / "starts"
    client = Client([sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write('x')", str(starts)])
    now = 1000.0
    monkeypatch.setattr(client_module.time, "monotonic", lambda: now)
    for expected in ("x", "xx"):
        for _ in range(5):
            with pytest.raises(WorkerError):
                client.call("PID", [])
        assert starts.read_text() == expected
        now += client_module.SECONDS_BETWEEN_FAILED_STARTS


def test_a_missing_python_is_a_worker_error(tmp_path):
    with pytest.raises(WorkerError):
        Client([str(tmp_path / "python")]).call("PID", [])
