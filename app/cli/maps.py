"""`affray map` and `affray maps`."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from affray.cli.errors import WrongUsage
from affray.cli.files import read_file, reading_file
from affray.cli.options import (
    JsonOption,
    ReplaceOption,
    StoreOption,
    as_utf8,
    connect,
    naming_the_replace_flag,
)
from affray.cli.output import say, say_json
from affray.cli.tables import say_table
from affray.events.refusal import Refusal
from affray.events.store import Store
from affray.events.terrain import Area, Door, Feature, Wall
from affray.fights.reading import no_such_fight, read_state
from affray.maps import reading
from affray.maps.battlemap import BattleMap
from affray.maps.errors import BadMap
from affray.maps.kept import KeptMaps

maps = typer.Typer(help="Keep maps by name, for later fights.", no_args_is_help=True)
_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json", ".png", ".jpg", ".jpeg", ".webp")
_SCALE_FLAGS = "Give either --square PIXELS or --across SQUARES."


def read_or_load(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="Universal VTT, a picture, or a name from `affray maps list`; "
            "- is standard input.",
        ),
    ],
    encounter: Annotated[
        str | None, typer.Option(metavar="NAME", callback=as_utf8, help="Load it into this fight.")
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add to the fight's terrain, instead of replacing it.")
    ] = False,
    keep: Annotated[
        str | None, typer.Option(metavar="NAME", callback=as_utf8, help="Keep it under this name.")
    ] = None,
    replace: ReplaceOption = False,
    square: Annotated[
        float | None, typer.Option(metavar="PIXELS", help="A picture's scale: one square's side.")
    ] = None,
    across: Annotated[
        float | None, typer.Option(metavar="SQUARES", help="Or: how many squares wide it is.")
    ] = None,
    offset: Annotated[
        tuple[float, float],
        typer.Option(metavar="X Y", help="A square's corner, in pixels from the top left."),
    ] = (0, 0),
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Read a map, and load it into a fight or keep it.

    With neither --encounter nor --keep, it says what the map holds and stores nothing.
    """
    if add and encounter is None:
        raise WrongUsage("--add needs a fight to add to. Name one with --encounter.")
    scale = reading.Scale(square, across, offset)
    file = _read(source, scale) if _is_file(source, scale) else None
    if file and encounter is None and keep is None:
        _report(file.size, file.features, file.image is not None, json)
        return
    with connect(store) as opened, naming_the_replace_flag():
        kept = KeptMaps(opened)
        battlemap = file.encoded() if file else _named(kept, source)
        done: dict[str, Any] = {}
        if keep is not None:
            kept.check_name(keep, battlemap, replace=replace)
        if encounter is not None:
            done |= {"encounter": encounter, "seq": _load(opened, encounter, battlemap, add)}
        if keep is not None:
            done["kept"] = kept.keep(keep, battlemap, replace=replace).name
    layout = battlemap.layout
    _report((file or layout).size, layout.features, bool(layout.picture), json, **done)


def _is_file(source: str, scale: reading.Scale) -> bool:
    """A folder may share its name with a kept map, as the tavern's handouts might."""
    path = Path(source)
    looks_like_one = source == "-" or path.suffix.lower() in _SUFFIXES or scale != reading.NO_SCALE
    return looks_like_one or (path.exists() and not path.is_dir())


def _read(source: str, scale: reading.Scale) -> reading.MapFile:
    try:
        if source == "-":
            return reading.read_map(read_file(source, reading.MAX_FILE_BYTES), scale)
        with reading_file(source):
            return reading.read_map_file(Path(source), scale)
    except BadMap as error:
        why = f"{error.problem} {_SCALE_FLAGS}" if error.code == "needs_scale" else error
        raise WrongUsage(f"Cannot use {source}. {why}") from None


def _named(kept: KeptMaps, source: str) -> BattleMap:
    try:
        return kept.get(as_utf8(source) or source)
    except Refusal as error:
        problem = f"Cannot read {source}: it is neither a file nor a kept map."
        raise WrongUsage(f"{problem} {error.way_out}") from None


def _load(store: Store, encounter: str, battlemap: BattleMap, add: bool) -> int | None:
    from affray.maps.loading import load_map  # It loads the rules.
    from affray.workers.handler import Handler

    if not store.length(encounter):
        raise no_such_fight(store, encounter)
    result = load_map(Handler(store), encounter, battlemap, add=add)
    if result.error:
        raise Refusal(result.error.code, result.error.message)
    return result.seq


def _report(
    size: tuple[float, float], features: tuple[Feature, ...], picture: bool, json: bool, **done: Any
) -> None:
    if json:
        say_json({"size": size, "features": list(map(_spelt_out, features)), **done})
        return
    kinds = [type(feature) for feature in features]
    counts = [_counted(kinds.count(kind), kind.__name__.lower()) for kind in (Wall, Door, Area)]
    say(f"{_yards(size)} yards, with {', '.join(counts)} and {'a' if picture else 'no'} picture.")
    if "seq" in done:
        say(f"Loaded into {done['encounter']}, at seq {done['seq']}.")
    if "kept" in done:
        say(f"Kept as {done['kept']}.")


def _spelt_out(feature: Feature) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(feature)
    return fields | {"open": feature.open} if isinstance(feature, Door) else fields


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def _yards(size: tuple[float, float]) -> str:
    return " by ".join(f"{round(side, 1):g}" for side in size)


@maps.command("list")
def list_maps(json: JsonOption = False, store: StoreOption = None) -> None:
    """List the kept maps, and those that come with Affray."""
    with connect(store) as opened:
        found = KeptMaps(opened).all()
    if json:
        say_json(found)
        return
    rows = [
        (
            each.name,
            _yards(each.size),
            *map(str, (each.walls, each.doors, each.areas)),
            "shipped" if each.shipped else "kept",
        )
        for each in found
    ]
    say_table(("Map", "Yards", "Walls", "Doors", "Areas", "Source"), rows)


@maps.command("keep")
def keep_terrain(
    name: Annotated[str, typer.Argument(metavar="NAME", callback=as_utf8)],
    encounter: Annotated[
        str, typer.Option(metavar="FIGHT", callback=as_utf8, help="The fight to take it from.")
    ],
    replace: ReplaceOption = False,
    store: StoreOption = None,
) -> None:
    """Keep a fight's terrain and picture as they now stand. For a file, see `affray map --keep`."""
    from affray.maps.loading import map_of

    with connect(store) as opened, naming_the_replace_flag():
        battlemap = map_of(opened, read_state(opened, encounter))
        kept = KeptMaps(opened).keep(name, battlemap, replace=replace)
    say(f"Kept as {kept.name}.")


@maps.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")], store: StoreOption = None
) -> None:
    """Remove kept maps. Fights that used them do not change."""
    names = [as_utf8(name) or name for name in names]
    with connect(store) as opened:
        KeptMaps(opened).remove(*names)
    say(*(f"Removed {name}." for name in names))
