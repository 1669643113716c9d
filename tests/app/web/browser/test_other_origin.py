"""An overlay on another site, which `--allow-origin` lets in."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.serving import Server, code
from tests.workers.brawl import ATTACK, opening

OVERLAY = """async ([api, token, attack]) => {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  try {
    const live = await fetch(`${api}/events`, { headers: { ...headers, "Last-Event-ID": "4" } });
    await fetch(`${api}/commands`, { method: "POST", headers, body: JSON.stringify(attack) });
    let heard = "";
    for await (const text of live.body.pipeThrough(new TextDecoderStream())) {
      if ((heard += text).includes("attacked")) break;
    }
    const refused = await (await fetch(`${api}/state`)).json();
    return [heard.match(/id: \\d+/)[0], refused.error.code];
  } catch (error) {
    return error.name;
  }
}"""


@contextmanager
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_only_the_allowed_sites_page_can_follow_and_act_and_it_needs_a_token(browser, tmp_path):
    with (
        site(tmp_path) as allowed,
        site(tmp_path) as other,
        Server(
            "sqlite::memory:", env={"AFFRAY_ALLOW_ORIGIN": f"https://a.example {allowed}/overlay"}
        ) as server,
        browser.new_page() as page,
    ):
        server.gm.play("inn", *opening())
        given = [f"{server.url}/api/encounters/inn", server.invite("inn", "gerda").token, ATTACK]
        page.goto(other)
        assert page.evaluate(OVERLAY, given) == "TypeError"
        assert code(server.gm.get("/api/me", headers={"Origin": other})) == (403, "foreign_origin")
        assert server.gm.read("inn", "state")["seq"] == 4
        page.goto(allowed)
        assert page.evaluate(OVERLAY, given) == ["id: 5", "bad_token"]
