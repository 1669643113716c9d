"""Getting into the saddle, by an action or on joining (ACT-5, MNT-1)."""

import re

from affray.core.context import Context
from affray.core.pairs import mount_of, rider_of
from affray.core.rules import conditions, riding
from affray.core.state import Combatant, State
from affray.events.commands import Join
from affray.events.refusal import Refusal, suggest
from affray.events.values import Condition, each_of


def check_is_free(state: State, one: Combatant, field: str) -> None:
    """Nobody rides a rider, and a mount carries one."""
    if mount := mount_of(state, one):
        problem, way_out = f"is already riding {mount.name}", "Dismount first, or choose another"
    elif rider := rider_of(state, one):
        problem, way_out = f"is already carrying {rider.name}", "Part them, or choose another"
    elif one.grapple != "free":
        problem, way_out = "is in a grapple", "End the grapple first"
    elif not one.alive:
        problem, way_out = "is dead", "Choose another"
    elif one.has("prone") or one.has("climbing"):
        problem, way_out = f"is {'prone' if one.has('prone') else 'climbing'}", "Choose another"
    else:
        return
    raise Refusal(
        "cannot_mount", f"{one.name} {problem}.", f"{way_out}.", rule="ACT-5", field=field
    )


def seat(ctx: Context, rider: Combatant, mount: Combatant) -> None:
    riding.bring(ctx, rider, mount)
    conditions.gain(ctx, rider, Condition(name="mounted", source="ACT-5", other=mount.who))


def mounts_for(ctx: Context, command: Join) -> list[Combatant]:
    """One for each newcomer, or none if they come on foot."""
    if command.riding is None:
        return []
    names, wanted = each_of(command.riding), command.count or 1
    if isinstance(command.riding, str) and (wanted > 1 or names[0] not in ctx.state.combatants):
        names = _unridden(ctx.state, names[0], command)[:wanted] or names
    mounts = [_mount_called(ctx.state, name) for name in names]
    if len(mounts) != wanted:
        problem = f"Each rider needs a mount: that is {wanted}, and there are {len(mounts)}."
        raise Refusal(
            "cannot_mount",
            problem,
            "Add the mounts first, or name each.",
            rule="MNT-1",
            field="riding",
        )
    for mount in mounts:
        check_is_free(ctx.state, mount, "riding")
        _check_fits(command, mount)
    return mounts


def _unridden(state: State, kind: str, command: Join) -> tuple[str, ...]:
    """Those who joined under that name with a `count`, and could carry one of these."""
    numbered = re.compile(rf"{re.escape(kind)} \d+")
    return tuple(
        one.who
        for one in (state.combatants.values() if command.count else ())
        if numbered.fullmatch(one.who) and one.alive and not rider_of(state, one)
    )


def _mount_called(state: State, name: str) -> Combatant:
    if mount := state.combatants.get(name):
        return mount
    nearest = suggest(name, [one.who for one in state.combatants.values() if not one.hidden])
    problem = f'There is no "{name}" in this fight to ride.'
    way_out = f"A mount joins before its rider. {nearest}".strip()
    raise Refusal("unknown_combatant", problem, way_out, rule="MNT-1", field="riding")


def _check_fits(command: Join, mount: Combatant) -> None:
    if mount.side != command.side:
        problem, way_out = f"{mount.name} is on another side.", "Put them on one side."
        raise Refusal("unwilling_mount", problem, way_out, rule="ACT-5", field="riding")
    if mount.hidden != command.hidden:
        problem = f"Only one of {mount.name} and the rider would be hidden."
        raise Refusal(
            "cannot_mount", problem, "Hide both, or neither.", rule="MNT-1", field="hidden"
        )
    if command.altitude not in ("ground", mount.altitude):
        problem = f"{mount.name} is not at that altitude, and a rider shares his mount's."
        raise Refusal("cannot_mount", problem, "Leave it out.", rule="MNT-2", field="altitude")
