"""What the add-in's Declares reach where there is no Windows: xlwings' own server class, with pywin32 mocked."""

import asyncio
import functools
import importlib
import sys
from contextlib import contextmanager
from pathlib import PureWindowsPath
from unittest import mock

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import EMPTY, VBAArray, VBAErrorValue, VBAObject, method

from tests.hosts.excel.simulation import rows_of

PYWIN32 = (
    "pythoncom pywintypes win32api win32con win32event win32gui win32process win32timezone win32com win32com.client "
    "win32com.server win32com.server.dispatcher win32com.server.policy win32com.server.util xlwings._win32patch"
)
UDF_MODULES = ("posttest.udfs", "posttest.ribbon")
FIRST_CELL_ERROR = -0x7FF60000  # COM's code for CVErr(0)
E_FAIL = -0x7FFFBFFB
SERVER_UNAVAILABLE = 462


def _is_swapped(name):
    return name.partition(".")[0] in ("xlwings", *PYWIN32.split()) or name in UDF_MODULES


@contextmanager
def _swapped_in(modules):
    """Other tests must keep this platform's xlwings, whose decorators do nothing."""
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_swapped(name)}
    sys.modules.update(modules)
    try:
        with mock.patch.dict(vars(sys.modules["posttest"])):
            yield
    finally:
        modules.update({name: sys.modules.pop(name) for name in list(sys.modules) if _is_swapped(name)})
        sys.modules.update(ours)


@functools.cache
def _windows_modules():
    # What xlwings imports from elsewhere is loaded first, for the real platform.
    for name in ("concurrent.futures.thread", *UDF_MODULES):
        importlib.import_module(name)
    modules = {name: mock.MagicMock() for name in PYWIN32.split()}
    modules["pywintypes"].TimeType = type("TimeType", (), {})
    modules["win32com"].server.util.unwrap.side_effect = ValueError
    modules["pythoncom"].__file__ = "pythoncom.dll"
    ctypes_on_windows = mock.patch.multiple(
        "ctypes", create=True, **dict.fromkeys(("oledll", "windll", "PyDLL"), mock.DEFAULT)
    )
    # xlwings makes an event loop as it loads, which must be this platform's kind.
    real_loop = mock.patch("asyncio.new_event_loop", return_value=asyncio.new_event_loop())
    with _swapped_in(modules):
        with mock.patch("sys.platform", "win32"), ctypes_on_windows, real_loop:
            importlib.import_module("xlwings.com_server")
        for name in UDF_MODULES:
            importlib.import_module(name)
    return modules


@contextmanager
def windows_xlwings():
    """xlwings as it is on Windows, with our UDFs decorated by it."""
    with _swapped_in(_windows_modules()):
        yield sys.modules["xlwings"]


class Server(VBAObject):
    def __init__(self, windows):
        self.windows = windows
        self.is_alive = True

    @method
    def Module(self, name):
        self._require_alive()
        if self.windows.import_error:
            raise VBARuntimeError(E_FAIL, self.windows.import_error)

    @method
    def CallUDF(self, module, name, arguments):
        if self.windows.dies_in_every_call:
            self.is_alive = False
        self._require_alive()
        if self.windows.call_error:
            raise VBARuntimeError(E_FAIL, self.windows.call_error)
        received = _as_pywin32_receives(arguments)
        self.windows.calls.append((name, received))
        with windows_xlwings() as xlwings:
            return _as_vba_receives(xlwings.com_server.XLPython().CallUDF(module, name, received))

    def _require_alive(self):
        if not self.is_alive:
            raise VBARuntimeError(SERVER_UNAVAILABLE, "The remote server machine does not exist or is unavailable")


class MockedWindows:
    """A method for each function that the VBA declares. The first argument is the Declare's library."""

    def __init__(self):
        self.folder = r"C:\Patients"
        self.loaded = []
        self.starts = []  # (folder, command)
        self.calls = []
        self.server = None
        self.missing = set()
        self.start_error = self.import_error = self.call_error = ""
        self.dies_in_every_call = False

    def kill_server(self):
        self.server.is_alive = False

    def LoadLibraryW(self, library, path):
        if _wide_text(path) in self.missing:
            return 0
        self.loaded.append(_wide_text(path))
        return 1

    def GetCurrentDirectoryW(self, library, capacity, buffer):
        assert len(buffer.get()) >= capacity
        buffer.set(self.folder.ljust(capacity, "\0"))
        return len(self.folder)

    def SetCurrentDirectoryW(self, library, path):
        if _wide_text(path) in self.missing:
            return 0
        self.folder = _wide_text(path)
        return 1

    def XLPyDLLActivateAuto(self, library, reply, command, action):
        assert library in [PureWindowsPath(path).name for path in self.loaded], "Windows would search for it"
        if action == -1:
            self.server = None
            return 0
        if self.server is None or not self.server.is_alive:
            self.starts.append((self.folder, command))
            if self.start_error:
                reply.set(self.start_error)
                return E_FAIL
            self.server = Server(self)
        reply.set(self.server)
        return 0


def _wide_text(variable):
    """As Windows reads it: UTF-16, up to the first zero."""
    return variable.get().encode("utf-16", "surrogatepass").decode("utf-16").partition("\0")[0]


def _as_pywin32_receives(value):
    if isinstance(value, VBAArray):
        rows = tuple(tuple(map(_as_pywin32_receives, row)) for row in rows_of(value))
        return rows[0] if value.dimensions == 1 else rows
    if isinstance(value, VBAErrorValue):
        return FIRST_CELL_ERROR + value.number
    assert value is EMPTY or isinstance(value, (str, int, float)), f"{value!r} is not a plain value"
    return None if value is EMPTY else value


def _as_vba_receives(value):
    if not isinstance(value, list):
        return str(value) if isinstance(value, str) else value
    if not isinstance(value[0], list):
        return VBAArray([(0, len(value) - 1)], items=[_as_vba_receives(item) for item in value])
    items = [_as_vba_receives(item) for column in zip(*value, strict=True) for item in column]
    return VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=items)
