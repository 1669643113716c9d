"""The maps that come with Affray. docs/scenes/draw.py writes the files beside this one."""

from importlib.resources import files

import msgspec

from affray.maps.battlemap import BattleMap, Layout

SHIPPED = ("rooftops", "tavern")


def shipped_map(name: str) -> BattleMap:
    folder = files(__name__)
    layout = msgspec.json.decode(folder.joinpath(f"{name}.json").read_bytes(), type=Layout)
    return BattleMap(layout, folder.joinpath(f"{name}.webp").read_bytes())
