"""Maps kept by name for later fights. They are in the store, where their pictures are."""

import msgspec
from msgspec import Struct

from affray.events.commands.validation_errors import shown
from affray.events.refusal import Refusal, suggest
from affray.events.store import Store
from affray.events.store.versioned import Versioned, decode_versioned
from affray.events.terrain import Area, Door, Picture, Wall
from affray.maps.battlemap import BattleMap, Layout
from affray.maps.pictures import Pictures
from affray.maps.shipped import SHIPPED, shipped_map
from affray.roster.storage import check_name, name_key

FORMAT = 1
TABLE = "maps"


class MapSummary(Struct, frozen=True, kw_only=True):
    """A map that can be loaded by its name."""

    name: str
    shipped: bool
    """It came with Affray, and cannot be removed."""
    size: tuple[float, float]
    """Its width and height, in yards."""
    walls: int
    doors: int
    areas: int
    picture: Picture | None


class _Record(Versioned, frozen=True):
    name: str
    layout: Layout


class KeptMaps:
    """Names are matched whatever their letter case and spacing. A kept map hides a shipped one."""

    def __init__(self, store: Store) -> None:
        self._records = store.records(TABLE)
        self._pictures = Pictures(store)

    def all(self) -> list[MapSummary]:
        kept = {key: _decoded(key, text) for key, text in self._records.all().items()}
        found = {name: _summary(name, shipped_map(name).layout, True) for name in SHIPPED}
        found |= {key: _summary(each.name, each.layout, False) for key, each in kept.items()}
        return [found[key] for key in sorted(found)]

    def get(self, name: str) -> BattleMap:
        key = name_key(name)
        if (text := self._records.get(key)) is not None:
            return self._pictures.add_to(_decoded(name, text).layout)
        if key in SHIPPED:
            return shipped_map(key)
        raise self._unknown(name)

    def check_name(self, name: str, battlemap: BattleMap, *, replace: bool = False) -> None:
        """Refuse as `keep` would. Keeping the same map again is no conflict."""
        check_name(name, "a map")
        if not replace and (text := self._records.get(name_key(name))) is not None:
            _check_same(name, text, battlemap)

    def keep(self, name: str, battlemap: BattleMap, *, replace: bool = False) -> MapSummary:
        self.check_name(name, battlemap, replace=replace)
        if battlemap.webp:
            self._pictures.put(battlemap.webp)
        text = msgspec.json.encode(_Record(FORMAT, name.strip(), battlemap.layout)).decode()
        if replace:
            self._records.put(name_key(name), text)
        else:
            _check_same(name, self._records.setdefault(name_key(name), text), battlemap)
        return _summary(name.strip(), battlemap.layout, False)

    def remove(self, *names: str) -> None:
        """All of them or none. Fights that used them do not change."""
        for name in names:
            if self._records.get(name_key(name)) is not None:
                continue
            if name_key(name) in SHIPPED:
                raise Refusal("shipped_map", f"The map {shown(name)} comes with Affray, and stays.")
            raise self._unknown(name)
        for name in names:
            self._records.delete(name_key(name))

    def _unknown(self, name: str) -> Refusal:
        way_out = suggest(name, [*self._records.all(), *SHIPPED])
        return Refusal("unknown_map", f"There is no map called {shown(name)}.", way_out)


def _check_same(name: str, text: str, battlemap: BattleMap) -> None:
    if _decoded(name, text).layout != battlemap.layout:
        problem = f"Another map is already kept as {shown(name)}."
        raise Refusal("name_taken", problem, "Replace it, or use another name.", field="name")


def _decoded(name: str, text: str) -> _Record:
    return decode_versioned(text, _Record, FORMAT, f"The kept map {shown(name)}")


def _summary(name: str, layout: Layout, shipped: bool) -> MapSummary:
    kinds = [type(feature) for feature in layout.features]
    return MapSummary(
        name=name,
        shipped=shipped,
        size=layout.size,
        walls=kinds.count(Wall),
        doors=kinds.count(Door),
        areas=kinds.count(Area),
        picture=layout.picture,
    )
