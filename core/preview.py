"""What an action would meet on the map, for a page to draw before the action is sent."""

from typing import TypedDict

from msgspec import Struct

from affray.core.geometry.answers import Kind, Obstacle, Path
from affray.events.values import Point


class Findings(TypedDict, total=False):
    """What a rule has found so far. It notes them with `Context.show`."""

    path: Path
    cost: float
    blocked: Obstacle
    line: tuple[Point, Point]
    cover: Obstacle | bool
    gap: float
    take_off: Point
    run_up: float
    chance: float
    fall: float
    height: float


class Block(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    at: Point
    door: str | None = None


class Preview(Struct, frozen=True, omit_defaults=True):
    """It comes with a refusal too, as far as the rule got."""

    path: tuple[Point, ...] = ()
    yards: float | None = None
    """The length of the path."""
    cost: float | None = None
    """The yards that count against the limit, if difficult ground makes that more."""
    blocked: Block | None = None
    line: tuple[Point, Point] | None = None
    """The line of fire."""
    cover: bool = False
    cover_at: Point | None = None
    """Where the shot passes over the wall that gives cover."""
    gap: float | None = None
    """The yards that a leap must clear, from `take_off`."""
    take_off: Point | None = None
    run_up: float | None = None
    """The longest run-up that the way to the brink allows, whatever the command gives."""
    chance: float | None = None
    """That a leap is cleared, from 0 to 1, with no Fortune."""
    fall: float | None = None
    """The furthest that a short leap or a failed jump can fall, or that a push makes a foe fall."""
    height: float | None = None
    """The yards to climb, or to jump down."""


def preview_of(found: Findings) -> Preview | None:
    if not found:
        return None
    path, blocked, cover = found.get("path"), found.get("blocked"), found.get("cover", False)
    yards = round(path.yards, 2) if path else None
    cost = round(found["cost"], 2) if "cost" in found else None
    return Preview(
        path=path.points if path else (),
        yards=yards,
        cost=None if cost == yards else cost,
        blocked=Block(blocked.kind, blocked.at, blocked.door) if blocked else None,
        line=found.get("line"),
        cover=bool(cover),
        cover_at=cover.at if isinstance(cover, Obstacle) else None,
        gap=found.get("gap"),
        take_off=found.get("take_off"),
        run_up=found.get("run_up"),
        chance=found.get("chance"),
        fall=found.get("fall"),
        height=found.get("height"),
    )
