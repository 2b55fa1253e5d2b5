"""Puts the add-in in a folder that Excel loads from, and takes it out."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from posttest.files import write_whole
from posttest.hosts.checks import InstallError
from posttest.hosts.excel import windows
from posttest.hosts.excel.launch import this_python


def install(folder: Path) -> Path:
    """Write the add-in into `folder`, or bring it up to date, and return its path."""
    from posttest.hosts.excel.addin import build_addin  # brings numpy and scipy, which uninstalling can do without

    if problem := windows.why_python_will_not_do():
        raise InstallError(problem)
    path, content = folder / windows.ADDIN_FILE, build_addin(this_python())
    folder.mkdir(parents=True, exist_ok=True)
    # Excel opens every file in XLSTART, and would complain at each start of a draft left by a killed install.
    drafts = folder.parent if folder.name.upper() == "XLSTART" else folder
    with _not_in_use(path):
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content, overwrite=True, drafts=drafts)
    return path


def uninstall(folder: Path) -> bool:
    """Remove the add-in from `folder`. False if it was not there."""
    path = folder / windows.ADDIN_FILE
    was_there = path.exists()
    with _not_in_use(path):
        path.unlink(missing_ok=True)
    shutil.rmtree(windows.templates_folder(), ignore_errors=True)
    return was_there


@contextmanager
def _not_in_use(path: Path) -> Iterator[None]:
    """Windows will not replace or delete a file that Excel has open."""
    try:
        yield
    except PermissionError as error:
        if not path.exists():
            raise
        raise InstallError(
            f"{path} is in use or read-only, and was left as it is. Close every Excel window, then try again."
        ) from error
