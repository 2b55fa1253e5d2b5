"""Excel's checks for `posttest doctor`: each link from the add-in's file to an answer from Python."""

import math
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile

from posttest.hosts.checks import Check
from posttest.hosts.excel import windows
from posttest.hosts.excel.launch import INTERPRETER, Launch, this_python

REINSTALL = "Close Excel, and run: posttest install"
REINSTALL_PACKAGE = "Install posttest again on Windows, as at first. Then close Excel, and run: posttest install"
TRIAL_COUNTS, TRIAL_MEAN = (35, 50), 0.7


def checks(folder: Path) -> Iterator[Check]:
    launch = this_python()
    interpreter, dlls = _interpreter(launch), _dlls(launch)
    yield from (interpreter, dlls, _addin(folder / windows.ADDIN_FILE, launch), _policies())
    if interpreter.ok and dlls.ok:
        yield _real_call(launch)


def _interpreter(launch: Launch) -> Check:
    path = Path(launch.python_folder, INTERPRETER)
    if problem := windows.why_python_will_not_do():
        return Check("Python", False, str(path), problem)
    if not path.is_file():
        return Check("Python", False, f"there is no {path}", REINSTALL_PACKAGE)
    # In a virtual environment, such as uv's, it only starts the real one. AppLocker must allow both.
    second = "" if sys.prefix == sys.base_prefix else f", which starts the Python in {sys.base_prefix}"
    return Check("Python", True, f"{path}{second}")


def _dlls(launch: Launch) -> Check:
    names = [launch.dll_name(32), launch.dll_name(64)]
    if missing := [name for name in names if not Path(launch.dll_folder, name).is_file()]:
        fix = f"{REINSTALL_PACKAGE}. If it goes missing again, look in your antivirus program's quarantine."
        return Check("DLL", False, f"there is no {' or '.join(missing)} in {launch.dll_folder}", fix)
    return Check("DLL", True, f"{' and '.join(names)} in {launch.dll_folder}")


def _addin(path: Path, launch: Launch) -> Check:
    """Building is repeatable, so the file is right only if it is what this Python would build now."""
    from posttest.hosts.excel.addin import PROPERTIES_PART, build_addin, read_parts

    if not path.is_file():
        return Check("Add-in", False, f"there is no {path}", REINSTALL)
    try:
        found = read_parts(path.read_bytes())
    except (OSError, BadZipFile, zlib.error):
        return Check("Add-in", False, f"{path} is damaged or cannot be read", REINSTALL)
    wanted = read_parts(build_addin(launch))
    version, current = (_version(parts.get(PROPERTIES_PART, b"")) for parts in (found, wanted))
    if version != current:
        return Check("Add-in", False, f"{path} is of version {version}, and posttest of version {current}", REINSTALL)
    if found != wanted:
        return Check("Add-in", False, f"{path} was built for another Python or xlwings, or was changed", REINSTALL)
    return Check("Add-in", True, f"{path}, version {version}")


def _version(properties: bytes) -> str:
    match = re.search(rb"<cp:version>([\w.+!-]+)<", properties)
    return match[1].decode() if match else "unknown"


def _policies() -> Check:
    if blocking := windows.blocking_policies():
        fix = "Ask your IT department for an exception for posttest. LibreOffice Calc and the command line need none."
        return Check("Policies", False, "these stop the add-in: " + "; ".join(blocking), fix)
    return Check("Policies", True, "found none of those known to block the add-in")


def _real_call(launch: Launch) -> Check:
    from posttest.hosts.excel.server import running_server

    try:
        with running_server(launch) as server:
            answer = server.CallUDF("posttest.udfs", "BETA_CI", TRIAL_COUNTS)
        is_right = math.isclose(answer[0], TRIAL_MEAN)
    except Exception as error:  # COM, the DLL and a broken Python each fail in ways of their own.
        answer, is_right = error, False
    if is_right:
        return Check("A real call", True, "=BETA_CI(35,50) gave 0.7 through xlwings' DLL and server")
    folders = " and ".join(dict.fromkeys((sys.prefix, sys.base_prefix)))
    fix = f"{REINSTALL_PACKAGE}. If that fails too, ask your IT department to let programs run from {folders}."
    return Check("A real call", False, f"=BETA_CI(35,50) gave: {answer}", fix)
