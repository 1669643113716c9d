"""Changes to the battlefield, doors and climbing."""

from collections import Counter

from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import counted, listed, point


def _counts(features: list[Shown]) -> list[str]:
    kinds = Counter("low wall" if "height" in each else each["kind"] for each in features)
    in_order = ("wall", "low wall", "door", "area")
    return [counted(kinds[kind], kind) for kind in in_order if kinds[kind]]


@narrates("terrain_added")
def _terrain_added(event: Shown, scene: Scene) -> Sentence:
    added = [*(["a picture"] if "picture" in event else []), *_counts(event.get("features", []))]
    return Sentence(f"The GM adds {listed(added)} to the map.", "ruling")


@narrates("terrain_changed")
def _terrain_changed(event: Shown, scene: Scene) -> Sentence:
    first, *others = event["features"]
    if first["kind"] == "door" and not others:
        (x, y), (east, north) = first["points"]
        return Sentence(f"There is a door at {point(((x + east) / 2, (y + north) / 2))}.", "ruling")
    return Sentence(f"The GM changes {listed(_counts(event['features']))}.", "ruling")


@narrates("terrain_removed")
def _terrain_removed(event: Shown, scene: Scene) -> Sentence:
    removed = ["the picture"] if event.get("picture") else []
    if ids := event.get("ids"):
        removed.append(counted(len(ids), "feature"))
    return Sentence(f"The GM removes {listed(removed)} from the map.", "ruling")


@narrates("door_changed")
def _door_changed(event: Shown, scene: Scene) -> Sentence:
    verb, actor = "opens" if event["open"] else "shuts", scene.latest("declared").get("actor")
    return Sentence(
        f"{scene.name(actor)} {verb} it." if actor else f"A door {verb}.", "move", event["door"]
    )


@narrates("elevation_changed")
def _elevation_changed(event: Shown, scene: Scene) -> Sentence:
    name, elevation = scene.name(event["who"]), event["elevation"]
    height = f"{counted(abs(elevation), 'yard')} {'up' if elevation > 0 else 'down'}"
    return Sentence(f"{name} is now {height if elevation else 'at ground level'}.", "move")


@narrates("climbed")
def _climbed(event: Shown, scene: Scene) -> Sentence:
    name, height = scene.name(event["who"]), counted(event["height"], "yard")
    way = "down" if event.get("down") else "up"
    if event["gained"] >= event["height"]:
        return Sentence(f"{name} has climbed {way} all {height}.", "success")
    if not event["gained"]:
        return Sentence(f"{name} still has all {height} to climb {way}.", "move")
    return Sentence(f"{name} has climbed {way} {event['gained']:g} of {height}.", "move")
