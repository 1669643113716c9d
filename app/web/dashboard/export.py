"""A replay as one HTML file: the page's own renderer and styles, with the fight inside."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import quote

import msgspec

from affray.events.commit import Commit
from affray.maps.pictures import MEDIA_TYPE
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.web.dashboard.steps import standing_steps
from affray.web.dashboard.summary import machines, summary
from affray.web.dashboard.terrains import terrain_edits

STATIC = Path(__file__).parent.parent / "static"

_STYLES = (
    *("theme", "controls", "layout", "panels", "narration", "field", "tokens", "templates"),
    *("terrain", "replay"),
)
_LIVE_ONLY = (
    *("console/", "dialogs/", "replay/what-if.js", "api.js", "fight.js", "lobby"),
    *("main.js", "second-tap.js", "session.js", "stream.js", "stream-slots.js", "terrain/"),
)
_URL_SAFE = " !$&'()*+,/:;=>@[]`{|}"  # Left unescaped, to keep the file small.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Affray</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript>This replay needs JavaScript. It loads nothing from anywhere.</noscript>
<div id="page"></div>
<script type="application/json" id="fight">{fight}</script>
<script type="importmap" nonce="{nonce}">{modules}</script>
<script type="module" nonce="{nonce}">import "affray/exported.js";</script>
</body>
</html>
"""


def replay_html(
    title: str,
    commits: Sequence[Commit],
    audience: Audience,
    pictures: Mapping[str, bytes] | None = None,
) -> str:
    """What this audience saw of a fight, in a page that needs no server and no network."""
    fight = {
        "title": title,
        "gm": audience.is_gm,
        "steps": standing_steps(commits, audience),
        "summary": summary(Replay(audience, commits)),
        "machines": machines(),
        "terrains": terrain_edits(commits, audience),
        "pictures": {hash: _data_url(webp) for hash, webp in (pictures or {}).items()},
    }
    style = "".join(_read(f"styles/{name}.css") for name in _STYLES)
    # With no "<" in it, no name can close the script element or open a comment.
    data = msgspec.json.encode(fight).decode().replace("<", "\\u003c")
    # Imports inherit a nonce, so the policy need not allow data: scripts at large. This one is a
    # hash of all that users wrote, which therefore cannot contain it.
    nonce = sha256(data.encode()).hexdigest()
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    parts = {"title": escape(title), "style": style, "fight": data, "modules": _import_map()}
    return _PAGE.format(policy=policy, nonce=nonce, **parts)


def _data_url(webp: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{b64encode(webp).decode()}"


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _import_map() -> str:
    """Maps each module's name to a data: URL that holds its source, unchanged."""
    names = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))
    imports = {
        f"affray/{name}": f"data:text/javascript;charset=utf-8,{quote(_read(name), _URL_SAFE)}"
        for name in names
        if not name.startswith(_LIVE_ONLY)
    }
    return msgspec.json.encode({"imports": imports}).decode()
