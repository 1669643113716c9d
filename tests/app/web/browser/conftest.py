import pytest
from playwright.sync_api import expect

from tests.app.web.browser.screens import PATIENCE_MILLISECONDS, Screen
from tests.browsing import chromium

expect.set_options(timeout=PATIENCE_MILLISECONDS)


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def screen(browser):
    """Opens a link on a device of its own. An error in its console fails the test."""
    screens = []

    def open_link(link, device="laptop", **options):
        screens.append(Screen(browser, link, device, **options))
        return screens[-1]

    yield open_link
    errors = [error for one in screens for error in one.errors]
    for one in screens:
        one.page.context.close()
    assert errors == []
