from contextlib import ExitStack

import pytest

from tests.support.browser import chromium, opened


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page makes a request or logs an error."""
    with ExitStack() as stack:

        def open_page(html, **options):
            path = tmp_path / "page.html"
            path.write_text(html, encoding="utf-8")
            return stack.enter_context(opened(browser, path, **options))

        yield open_page
