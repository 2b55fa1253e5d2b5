"""However a command is cut short, it leaves no draft behind, and says why in a sentence."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
NO_MEMORY = "There is not enough memory for this. Close other programs, or split the file."
NO_ROOM = "The disk is full, so the results are incomplete. Free some space, or send them elsewhere."


@contextmanager
def ending_cleanly() -> Iterator[None]:
    # By default these signals end Python with no `finally` run. One that is ignored, as under nohup, stays so.
    is_main = threading.current_thread() is threading.main_thread()
    caught = [number for number in SIGNALS if is_main and signal.getsignal(number) is signal.SIG_DFL]
    for number in caught:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except (MemoryError, OSError) as error:
        _drop_unwritten_output()
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has had enough
            click.ClickException(_reason(error)).show()
        sys.exit(1)
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _reason(error: MemoryError | OSError) -> str:
    if isinstance(error, MemoryError) or error.errno == errno.ENOMEM:
        return NO_MEMORY
    return NO_ROOM if error.errno == errno.ENOSPC else str(error)


def _drop_unwritten_output() -> None:
    """Or Python would try it again as it exits, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
