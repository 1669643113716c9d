"""The configurations in docs/deployment.md, on a real nginx."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from platforms.programs import installed
from tests.browsing import chromium
from tests.servers import free_port
from tests.serving import Client, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, opening

MANUAL = (Path(__file__).parents[1] / "docs" / "deployment.md").read_text()
AT_THE_ROOT, UNDER_A_PATH = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
AROUND = """
daemon off; master_process off; user root root; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@pytest.fixture(params=[("", AT_THE_ROOT), ("/affray", UNDER_A_PATH)], ids=["root", "path"])
def gm(request, server, tmp_path):
    """The GM, as a page that came through the proxy."""
    (prefix, location), port = request.param, free_port()
    location = location.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    (config := tmp_path / "nginx.conf").write_text(AROUND.format(port=port, location=location))
    command = [installed("nginx", "nginx") / "nginx", "-p", tmp_path, "-c", config, "-e", "stderr"]
    origin = f"http://127.0.0.1:{port}"

    def is_up():
        with suppress(httpx.TransportError):
            return client.get("/readyz").is_success

    with subprocess.Popen(command) as nginx, Client(origin + prefix, server.token) as client:
        try:
            client.headers["Origin"] = origin
            eventually(is_up, seconds=20)
            yield client
        finally:
            nginx.kill()


def test_commands_live_events_odd_names_and_large_uploads_pass(gm):
    fight = "inn / 100%? #1"
    gm.play(fight, *opening())
    stream = gm.follow(fight, after=4)
    assert gm.play(fight, ATTACK)["encounter"] == fight
    assert stream.next()["seq"] == 5
    assert gm.get(route(fight, "state"), params={"at": 2}).json()["seq"] == 2

    upload = gm.post("/api/statblocks", content=b" " * 2_000_000)
    assert upload.headers["content-type"] == "application/json"
    assert upload.status_code != 413
    assert "<html" in gm.get("/").text


def test_the_page_finds_all_that_it_needs(gm):
    gm.play("inn", *opening())
    with chromium() as browser:
        page, failed = browser.new_page(), []
        page.on("response", lambda response: response.ok or failed.append(response.url))
        page.goto(gm.link)
        page.get_by_text("inn").filter(visible=True).first.click()
        page.get_by_role("button", name="End turn").first.click()
        eventually(lambda: gm.read("inn", "state")["state"]["turn"] == "orc", seconds=20)
    assert [url for url in failed if "favicon" not in url] == []
