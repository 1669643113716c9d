"""Changing the battlefield, which is the GM's, and the actions that only a battlefield allows."""

from typing import Annotated

from msgspec import Meta

from affray.events.commands.actions import Action
from affray.events.commands.base import Command
from affray.events.terrain import MAX_SEGMENTS, Features, Picture
from affray.events.values import Name, Point


class TerrainCommand(Command, frozen=True, kw_only=True):
    """It may be as long as a whole map."""


class AddTerrain(TerrainCommand, frozen=True, kw_only=True, tag="add_terrain"):
    """Add walls, doors and areas, and perhaps a picture: all of them, or none."""

    features: Features = ()
    picture: Picture | None = None
    """It takes the place of any other."""
    clear: bool = False
    """First remove all the terrain that there is, and the picture."""


class ChangeTerrain(TerrainCommand, frozen=True, kw_only=True, tag="change_terrain"):
    """Move or alter features. Each replaces the one with its `id`, and keeps its place in order."""

    features: Features


class RemoveTerrain(TerrainCommand, frozen=True, kw_only=True, tag="remove_terrain"):
    """Take features away."""

    ids: Annotated[tuple[Name, ...], Meta(max_length=MAX_SEGMENTS)] = ()
    picture: bool = False
    """Take the picture away."""


class SetDoor(Command, frozen=True, kw_only=True, tag="set_door"):
    """Open or shut a door, from anywhere and at no cost."""

    door: Name
    open: bool


class UseDoor(Action, frozen=True, kw_only=True, tag="use_door"):
    """Open or shut a door that is under 3 yards away. A half action."""

    door: Name


class Climb(Action, frozen=True, kw_only=True, tag="climb"):
    """Test Scale Sheer Surface, to gain half of Movement up or down. A half action."""

    to: Point
    """Up to 3 yards away, past one wall or step."""
