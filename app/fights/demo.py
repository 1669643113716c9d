"""The demo: a short fight on the rooftops, played from demo.jsonl through the real handler."""

from importlib.resources import files
from itertools import count

from affray.events.refusal import Refusal
from affray.events.store import Store
from affray.fights.scripts import Script, ScriptLine, command_lines
from affray.maps.loading import load_map
from affray.maps.shipped import shipped_map
from affray.workers.handler import Handler


def store_demo(store: Store) -> str:
    """Play the demo as a new fight in this store, and return its name."""
    text = files("affray.fights").joinpath("demo.jsonl").read_text(encoding="utf-8")
    opening, *rest = command_lines(text.split("\n"))
    handler = Handler(store)
    name, script = _open_under_a_free_name(handler, opening)
    if error := load_map(handler, name, shipped_map("rooftops")).error:
        raise Refusal(error.code, "The demo could not load its map.", error.message)
    for line in rest:
        if error := script.play(line)[-1].error:
            raise Refusal(error.code, f"The demo stopped at line {line.number}.", error.message)
    return name


def _open_under_a_free_name(handler: Handler, opening: ScriptLine) -> tuple[str, Script]:
    names = (f"demo-{number}" if number > 1 else "demo" for number in count(1))
    while True:
        name = next(name for name in names if not handler.store.length(name))
        script = Script(handler, name)
        error = script.play(opening)[-1].error
        if error is None:
            return name, script
        if error.code != "encounter_exists":  # Else another process has just taken the name.
            raise Refusal(error.code, "The demo could not open.", error.message)
