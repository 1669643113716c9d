"""Refusing what terrain is in the way of, in words that name the cause (TER-1, TER-11, TER-12)."""

from affray.core.context import Context
from affray.core.geometry.answers import Obstacle
from affray.core.space.mapped import position, yards_in_words
from affray.core.state import Combatant
from affray.events.values import Point

STOP_SHORT = 0.5
"""How many yards before an obstacle a leap or a push ends."""

_NAMES = {
    "wall": "a wall",
    "door": "a closed door",
    "gap": "a wall with too narrow a gap",
    "edge": "the edge of the map",
    "ground": "higher ground",
    "fog": "fog or darkness",
}


def named(obstacle: Obstacle) -> str:
    if obstacle.kind != "step":
        return _NAMES[obstacle.kind]
    return f"a {'rise' if obstacle.rise > 0 else 'drop'} of {yards_in_words(abs(obstacle.rise))}"


def way_past(obstacle: Obstacle, otherwise: str) -> str:
    return "Open the door first." if obstacle.kind == "door" else otherwise


def forbid(ctx: Context, rules: tuple[str, ...], code: str, problem: str, way_out: str) -> None:
    """Refuse under the first rule, unless the GM has waived any of them."""
    if not any(map(ctx.allows, rules)):
        ctx.forbid(rules[0], code, problem, way_out)


def forbid_passing(
    ctx: Context, rules: tuple[str, ...], cannot: str, obstacle: Obstacle, way_out: str
) -> None:
    """`cannot` begins the sentence: "Sven cannot get there"."""
    ctx.show(blocked=obstacle)
    problem = f"{cannot}: {named(obstacle)} is in the way."
    forbid(ctx, rules, "blocked", problem, way_past(obstacle, way_out))


def check_clear_of_walls(ctx: Context, who: Combatant, at: Point, *rules: str) -> None:
    if wall := ctx.space.geometry.wall_at(at):
        ctx.show(blocked=wall)
        problem = f"{who.name} cannot stop there: {named(wall)} is in the way."
        forbid(ctx, ("TER-1", *rules), "on_a_wall", problem, "Choose a point beside it.")


def check_sight(ctx: Context, viewer: Combatant, target: Combatant) -> None:
    """For a shot or a spell."""
    if ctx.previewing and ctx.state.mapped:
        ctx.show(line=(position(viewer), position(target)))
    if obstacle := ctx.space.hidden_by(viewer, target):
        ctx.show(blocked=obstacle)
        problem = f"{viewer.name} cannot see {target.name}: {named(obstacle)} is in the way."
        way_out = way_past(obstacle, "Move to where the line is clear.")
        forbid(ctx, ("TER-11", "TER-10"), "out_of_sight", problem, way_out)


def check_nothing_between(ctx: Context, striker: Combatant, target: Combatant) -> None:
    """For a blow or a touch at someone who is near enough."""
    if obstacle := ctx.space.parted_by(striker, target):
        ctx.show(blocked=obstacle)
        problem = f"{striker.name} cannot reach {target.name}: {named(obstacle)} is in the way."
        way_out = way_past(obstacle, "Find a way to the target first.")
        forbid(ctx, ("TER-12", "TER-10", "ATK-1"), "out_of_reach", problem, way_out)
