"""The parts of the docs that are made from the code. `python -m docs.generate` rewrites them.

A part lies between `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import re
from pathlib import Path

from docs.generate import messages, rules, surface

PAGES = sorted(Path(__file__).parents[1].rglob("*.md"))
_PARTS = messages.PARTS | rules.PARTS | surface.PARTS
_PART = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def regenerated(page: str) -> str:
    return _PART.sub(lambda part: f"{part[1]}{_PARTS[part[2]]()}\n{part[3]}", page)
