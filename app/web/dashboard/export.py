"""A replay as one HTML file: the page's own renderer and styles, with the fight inside."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from posixpath import dirname, join, normpath

import msgspec

from affray.events.commit import Commit
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.web.dashboard.steps import standing_steps
from affray.web.dashboard.summary import machines, summary

STATIC = Path(__file__).parent.parent / "static"

_STYLES = ("theme", "controls", "layout", "panels", "narration", "field", "tokens", "replay")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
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
<script type="module">{script}</script>
</body>
</html>
"""


def replay_html(title: str, commits: Sequence[Commit], audience: Audience) -> str:
    """What this audience saw of a fight, in a page that needs no server and no network."""
    fight = {
        "title": title,
        "gm": audience.is_gm,
        "steps": standing_steps(commits, audience),
        "summary": summary(Replay(audience, commits)),
        "machines": machines(),
    }
    style = "".join(_read(f"styles/{name}.css") for name in _STYLES)
    script = _linked("exported.js")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # With no "<" in it, no name can close the script element or open a comment.
    data = msgspec.json.encode(fight).decode().replace("<", "\\u003c")
    return _PAGE.format(policy=policy, title=escape(title), style=style, fight=data, script=script)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _linked(entry: str) -> str:
    """One script from ES modules that use only named imports and exports, and have no cycle."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(match: re.Match[str]) -> str:
            other = normpath(join(dirname(name), match[2]))
            if other not in modules:
                add(other)
            return f'const {match[1]} = modules["{other}"];'

        source = _IMPORT.sub(imported, _read(name))
        names = ", ".join(match[2] for match in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {names} }};\n}})();\n'

    add(entry)
    return "const modules = {};\n" + "".join(modules.values())
