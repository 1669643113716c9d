"""Firefox and WebKit through WebDriver, since Playwright drives only its own builds of them."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx

from platforms.programs import from_debian, installed
from tests.servers import free_port
from tests.waiting import eventually

_ROLES = {"button": "button, summary, [role=button]", "field": "input, select, textarea"}
# What a person would take for its name: a label, or the text of it or of a part.
_FIND = """
const [selector, name] = arguments;
const scope = document.querySelector("dialog[open]") ?? document;
const lines = (node) => [node, ...node.querySelectorAll("*")].map((part) => part.innerText ?? "");
const names = (node) => [
  node.getAttribute("aria-label") ?? "",
  ...[node, ...(node.labels ?? [])].flatMap(lines).flatMap((text) => [text, text.split("\\n")[0]]),
];
const usable = (node) => node.checkVisibility() && !node.matches(":disabled");
const busy = document.querySelector("[aria-busy=true]");
return busy ? null : [...scope.querySelectorAll(selector)].find(
  (node) => usable(node) && names(node).some((text) => text.trim() === name),
);
"""


class Window:
    """Worked as a person would: by what things are called, with real clicks and keys."""

    def __init__(self, session, version):
        self._session = session
        self.version = version

    def call(self, path, **body):
        response = self._session.post(path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def script(self, text, *args):
        return self.call("execute/sync", script=text, args=args)

    def go(self, url):
        self.call("url", url="about:blank")  # A new fragment alone would load nothing.
        self.call("url", url=url)

    def find(self, role, name):
        found = self._awaited(lambda: self.script(_FIND, _ROLES[role], name), f"{role} {name}")
        return f"element/{next(iter(found.values()))}"

    def press(self, *names):
        for name in names:
            self._awaited(lambda name=name: self._clicked(name), f"a click on {name}")

    def type(self, label, text):
        field = self.find("field", label)
        self.call(f"{field}/clear")
        self.call(f"{field}/value", text=str(text))

    def value_of(self, label):
        return self._session.get(f"{self.find('field', label)}/property/value").json()["value"]

    @property
    def text(self):
        return self.script("return document.body.innerText")

    def shows(self, text):
        self._awaited(lambda: text in self.text, text)

    def _clicked(self, name):
        """It fails if the page draws the button anew in between."""
        button = self.find("button", name)
        # WebKit's driver would leave it at the top edge, under a dialog's heading.
        script = "arguments[0].scrollIntoView({block: 'center'})"
        element = {"element-6066-11e4-a52e-4f735466cecf": button.rpartition("/")[2]}
        self._session.post("execute/sync", json={"script": script, "args": [element]})
        return self._session.post(f"{button}/click", json={}).is_success

    def _awaited(self, condition, what):
        try:
            return eventually(condition, seconds=30)
        except AssertionError as error:
            error.add_note(f"Waited for {what}, on a page that says:\n{self.text}")
            raise


def firefox():
    browser = from_debian("firefox-esr", "firefox-esr")
    driver = installed("geckodriver", "geckodriver") / "geckodriver"
    return _driven([driver], {"moz:firefoxOptions": {"binary": browser, "args": ["-headless"]}})


def webkit():
    driver = from_debian("WebKitWebDriver", "webkit2gtk-driver")
    screen = [from_debian("xvfb-run", "xvfb", "xauth"), "-a", "-s", "-screen 0 1400x1000x24"]
    return _driven([*screen, driver], {})


@contextmanager
def _driven(command, capabilities):
    port = free_port()

    def is_up():
        with suppress(httpx.TransportError):
            return client.get("status").is_success

    with (
        subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        try:
            eventually(is_up)
            began = client.post("session", json={"capabilities": {"alwaysMatch": capabilities}})
            assert began.is_success, began.text
            session = began.json()["value"]
            client.base_url = address = f"{client.base_url}/session/{session['sessionId']}"
            about = session["capabilities"]
            window = Window(client, f"{about['browserName']} {about['browserVersion']}")
            window.call("window/rect", width=1300, height=900)
            yield window
            client.delete(address)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
