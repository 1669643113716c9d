"""A real Chromium, for tests, benchmarks and the README's picture."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The first is Chromium with no interface of its own, and so takes less CPU.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Even with no screen, each window would load its address bar's pop-ups, at a second of CPU each.
_ARGS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
]


@contextmanager
def chromium():
    """The one that AFFRAY_CHROMIUM names, or else the one on PATH."""
    program = os.environ.get("AFFRAY_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), "")
    assert program, "Install Chromium, or give its path in AFFRAY_CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_ARGS)
        try:
            yield browser
        finally:
            browser.close()
