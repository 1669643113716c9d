"""The state machines' diagrams, and the lists of spells and doses."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from affray.core.content.library import BUILT_IN
from affray.core.machines import altitude, grapple
from affray.core.machines.machine import Transition
from affray.events.content.records import Poison, Spell, title_of
from docs.generate.markdown import names, table

_AUTOMATION = {"full": "in full", "partial": "in part", "gm": "left to the GM"}


def _diagram(transitions: Iterable[Transition], initial: str) -> str:
    """Rulings and being carried would join every state to every other, so they are left out."""
    triggers = defaultdict(list)
    for row in transitions:
        if row.trigger not in ("ruling", "carried"):
            triggers[row.source, row.dest, row.guards].append(row.trigger)
    arrows = [
        f"    {source} --> {dest}: {', '.join(each)} [{', '.join(guards)}]".removesuffix(" []")
        for (source, dest, guards), each in triggers.items()
    ]
    return "\n".join(["```mermaid", "stateDiagram-v2", f"    [*] --> {initial}", *arrows, "```"])


def _by_automation(heading: str, groups: dict[str, dict[str, Spell | Poison]]) -> str:
    def row(title: str, records: dict[str, Spell | Poison]) -> Iterable[str]:
        yield title
        for automation in _AUTOMATION:
            yield names(id for id, each in records.items() if each.automation == automation)

    rows = (row(title, groups[title]) for title in sorted(groups))
    return table([heading, *_AUTOMATION.values()], rows)


def _spells() -> str:
    lores = defaultdict(dict)
    for id, spell in BUILT_IN.all(Spell).items():
        lore = "lesser_magic" if str(spell.lore).startswith("lesser") else str(spell.lore)
        lores[title_of(lore)][id] = spell
    return _by_automation("lore", lores)


def _doses() -> str:
    uses = defaultdict(dict)
    for id, dose in BUILT_IN.all(Poison).items():
        uses["Drunk" if dose.use == "drink" else "Put on a weapon"][id] = dose
    return _by_automation("use", uses)


PARTS: dict[str, Callable[[], str]] = {
    "altitude": lambda: _diagram(altitude.TABLE, "ground"),
    "grapple": lambda: _diagram(grapple.TABLE, "free"),
    "spells": _spells,
    "doses": _doses,
}
