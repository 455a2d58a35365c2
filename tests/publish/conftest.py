"""A real browser, for the pages."""

import shutil

import pytest
from support import program


@pytest.fixture(scope="module")
def browser():
    # The headless shell is Chromium without its windows, and takes half the time.
    executable = shutil.which("chromium-headless-shell") or program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Opens a file. Afterwards it checks that the page asked for nothing but itself, and reported no error."""
    pages, files, events = [], [], []

    def open_page(file, beside=None, script="", **device):
        """`beside` is a page in whose browser this one opens as another tab. `script` runs before the page's own."""
        options = {"offline": True, "permissions": ["clipboard-read", "clipboard-write"], **device}
        page = (beside.context if beside else browser.new_context(**options)).new_page()
        if script:
            page.add_init_script(script)
        for kind in ("request", "pageerror", "console"):
            page.on(kind, lambda event: events.append(getattr(event, "url", str(event))))
        page.goto(file.as_uri())
        pages.append(page)
        files.append(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert {event.partition("?")[0] for event in events} - {"about:blank"} == set(files)
