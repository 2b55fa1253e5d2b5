"""Real headless LibreOffice Calc, on a private profile with the add-in installed.

    with shared_calc().open(path) as book:  # recalculated, so no stored value survives
        book.set("base_rate", 0.1)          # a defined name, "Sheet!B2", or "B2" on the first sheet
        book.get("Report!B4:D4")            # rows; one cell gives its value
        book.render(folder)                 # a PNG of each printed page

Numbers come back as floats, empty cells as "", and error values as `ErrorValue`, which equals its text ("#NUM!").
`python -m tests.support.calc FILE.xlsx FOLDER [--whole-sheets]` renders a workbook to look at.
"""

import atexit
import functools
import json
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from posttest.hosts import calc as host
from posttest.hosts.calc import office

SECONDS_BEFORE_A_CALL_COUNTS_AS_HUNG = 600


class ErrorValue(str):
    """A real error value, as opposed to text that looks like one."""


def require_calc():
    """A Python that can drive LibreOffice. Skips the test where either is missing."""
    program = office.find_program()
    if program is not None:
        bundled = [
            program.with_name("python"),
            program.with_name("python.exe"),
            program.parents[1] / "Resources/python",
        ]
        for python in filter(Path.is_file, [*bundled, Path("/usr/bin/python3")]):
            if subprocess.run([python, "-c", "import uno"], capture_output=True).returncode == 0:
                return python
    pytest.skip("needs LibreOffice Calc and its Python support (Debian: libreoffice-calc, python3-uno)")


@functools.cache
def shared_calc():
    """One Calc for the whole test run."""
    calc = Calc()
    atexit.register(calc.close)
    return calc


class Calc:
    """A Calc of its own: on `profile` as it is, or on a new profile, with the add-in unless `addin` is false."""

    def __init__(self, profile=None, *, addin=True):
        python = require_calc()
        self._scratch = Path(tempfile.mkdtemp(prefix="posttest-calc-"))
        self.profile = profile or self._scratch / "profile"
        if addin and profile is None:
            host.install(self.profile)
        pipe = f"posttest-{secrets.token_hex(8)}"
        self.process = office.start(self.profile, "--headless", "--norestore", f"--accept=pipe,name={pipe};urp;")
        driver = [python, Path(__file__).with_name("calc_driver.py"), pipe]
        self._driver = subprocess.Popen(driver, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        with suppress(OSError, RuntimeError), self._driver:
            self.ask("quit")
        office.finish(self.process, 10)
        shutil.rmtree(self._scratch, ignore_errors=True)

    def ask(self, *request):
        watchdog = threading.Timer(SECONDS_BEFORE_A_CALL_COUNTS_AS_HUNG, office.finish, [self.process, 0])
        watchdog.daemon = True
        watchdog.start()
        try:
            print(json.dumps(request), file=self._driver.stdin, flush=True)
            line = self._driver.stdout.readline() or '{"failure": "the driver ended"}'
        finally:
            watchdog.cancel()
        reply = json.loads(line, object_hook=lambda item: ErrorValue(item["error"]) if "error" in item else item)
        if "failure" in reply:
            raise RuntimeError(reply["failure"])
        return reply["result"]

    def open(self, path, *, recalculate=True):
        book = Book(self, Path(path).resolve().as_uri())
        if recalculate:
            book.recalculate()
        return book

    def new(self):
        return Book(self, "private:factory/scalc")


class Book:
    """An open workbook. Changing a cell recalculates what depends on it, as it does for a user."""

    def __init__(self, calc, url):
        self._calc = calc
        self._number = calc.ask("open", url)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._ask("close")

    def _ask(self, method, *arguments):
        return self._calc.ask(method, self._number, *arguments)

    def recalculate(self):
        self._ask("recalculate")

    def sheet_names(self):
        return self._ask("sheet_names")

    def sheet(self, name):
        """The rows of a sheet, from A1 to its last used cell."""
        return self._ask("used_cells", name)

    def rows(self, sheet, height, width):
        """So many rows and columns of a sheet, from A1."""
        return self._ask("get", f"'{sheet}'!A1", height, width)

    def get(self, reference):
        rows = self._ask("get", reference)
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows

    def shown(self, reference):
        """A cell's text as the user sees it, number format applied."""
        return self._ask("shown", reference)

    def set(self, reference, value):
        """Put a number, text, None (empty), or rows of them, from `reference`'s corner on."""
        self._ask("set", reference, value if isinstance(value, list) else [[value]])

    def enter(self, reference, formula):
        """Type a formula, or rows of them, spelled as in Excel, from `reference`'s corner on."""
        rows = formula if isinstance(formula, list) else [[formula]]
        self._ask("fill", reference, [[_calc_spelling(formula) for formula in row] for row in rows])

    def enter_array(self, reference, formula):
        """Enter a formula over a block, as Ctrl+Shift+Enter does."""
        self._ask("enter_array", reference, _calc_spelling(formula))

    def save(self, path):
        """Save a copy as .xlsx, .ods or .pdf."""
        filters = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8", ".pdf": "calc_pdf_Export"}
        self._ask("store", Path(path).resolve().as_uri(), filters[Path(path).suffix], False)

    def render(self, folder, *, whole_sheets=False, dpi=90):
        """A PNG of each printed page, or of each whole sheet, in `folder`. Needs poppler-utils."""
        if not shutil.which("pdftoppm"):
            pytest.skip("needs pdftoppm (Debian: poppler-utils)")
        folder = Path(folder).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("page-*.png"):
            old.unlink()
        self._ask("store", (folder / "pages.pdf").as_uri(), "calc_pdf_Export", whole_sheets)
        subprocess.run(["pdftoppm", "-png", "-r", str(dpi), folder / "pages.pdf", folder / "page"], check=True)
        return sorted(folder.glob("page-*.png"))


def _calc_spelling(formula):
    """Calc's interface has ; between arguments and | between the rows of an array constant."""
    return re.sub(r'"[^"]*"|[,;]', lambda found: {",": ";", ";": "|"}.get(found[0], found[0]), formula)


if __name__ == "__main__":
    with Calc() as calc, calc.open(sys.argv[1]) as book:
        print(*book.render(sys.argv[2], whole_sheets="--whole-sheets" in sys.argv), sep="\n")
