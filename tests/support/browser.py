"""A real Chromium, and the explorer served to it."""

import os
import shutil
from pathlib import Path

import pytest

SCREEN = {"width": 1366, "height": 768}
PATIENCE_MS = 60_000
"""The first answers of a cold run wait for numba to compile."""


def launch(playwright):
    """The system's Chromium, or else the one that Playwright installed."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


# Not for the whole session: while Playwright runs, this thread can start no other event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or Path(playwright.chromium.executable_path).exists()
        if not found and not os.environ.get("CI"):
            pytest.skip("there is no Chromium; `playwright install chromium` adds one")
        yield launch(playwright)


@pytest.fixture
def page(browser):
    """A page at a small laptop's size. An uncaught error in it fails the test."""
    errors = []
    with browser.new_context(viewport=SCREEN) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
    assert not errors


@pytest.fixture
def explore(page):
    """Opens a sweep, a tuning or a study in the explorer, and gives the page.

    It skips the final groups, on which a study opens, unless `view` is None.
    """
    servers = []

    def open_in_page(result, view="explore"):
        servers.append(result.view(open_browser=False))
        page.goto(servers[-1].url + (f"&view={view}" if view else ""))
        return page

    yield open_in_page
    page.goto("about:blank")
    for server in servers:
        server.close()
