"""Real Chromium, for pages opened from file://.

    with opened(browser, path) as page:  # a Playwright page; leaving the block fails on any request or console error
        assert overflow(page) == 0
        printed(page, "A4")              # the text of each sheet of paper

`python -m tests.support.browser PAGE.html FOLDER` saves pictures of it at 360 and 1280 pixels, and on paper.
"""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def chromium():
    """Skips the test where there is none. Playwright holds the thread's event loop, so close it after use."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs Chromium on PATH (Debian: chromium)")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


@contextmanager
def opened(browser, path, *, width=1280, height=900, **options):
    address = Path(path).resolve().as_uri()
    faults = []
    with browser.new_context(viewport={"width": width, "height": height}, offline=True, **options) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("request", lambda request: request.url == address or faults.append(f"request: {request.url}"))
        page.on("console", lambda message: message.type == "error" and faults.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.goto(address)
        yield page
        page.evaluate("0")  # Lets the last events arrive.
    assert not faults, faults


def overflow(page):
    """The pixels by which the whole page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def printed(page, paper="A4"):
    """The text of each printed sheet."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext (Debian: poppler-utils)")
    text = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(format=paper), capture_output=True, check=True).stdout
    return [" ".join(sheet.split()) for sheet in text.decode().split("\f")[:-1]]


def photograph(page, folder):
    """Save 360.png, 1280.png and A4-1.png, A4-2.png... of the page as it is now."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("A4-*.png"):
        old.unlink()
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        page.screenshot(path=folder / f"{width}.png", full_page=True)
    subprocess.run(["pdftoppm", "-png", "-r", "90", "-", folder / "A4"], input=page.pdf(format="A4"), check=True)
    return sorted(folder.glob("*.png"))


if __name__ == "__main__":
    with chromium() as browser, opened(browser, sys.argv[1]) as page:
        print(*photograph(page, sys.argv[2]), sep="\n")
