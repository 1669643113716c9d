"""Joining a fight, before it starts or as a latecomer (TRN-1)."""

from itertools import count, islice

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.effects.index import index_of_talents
from affray.core.effects.query import terms
from affray.core.rules import conditions, flight, riding, saddling, turns
from affray.core.rules.footing import check_place, placing
from affray.core.rules.routes import check_has_a_map
from affray.core.rules.sheets import places_of, sheet_of
from affray.core.space.spots import spots_for
from affray.core.state import Combatant, State
from affray.events.commands import Join
from affray.events.outcomes import ArmourDented, Joined
from affray.events.profile import Carried, Sheet
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES, MAX_COMBATANTS, MAX_NAME, DiceHabit, Point


def join(ctx: Context, command: Join) -> None:
    sheet = sheet_of(ctx, command.profile)
    carried = command.carried or Carried()
    names = _names(ctx.state, command)
    mounts = dict(zip(names, saddling.mounts_for(ctx, command), strict=False))
    group = next(iter(names)) if command.group and command.count else None
    placed = replace(command, at=command.at or _usual_spot(ctx.state, command))
    for who, name in names.items():
        joined = _joined(ctx, placed, sheet, carried, who, name, mounts.get(who))
        ctx.emit(replace(joined, group=group))
    newcomers = [ctx.combatant(who) for who in names]
    for newcomer in newcomers:
        if newcomer.who in mounts:
            saddling.seat(ctx, newcomer, mounts[newcomer.who])
        if ALTITUDES.index(command.altitude) > ALTITUDES.index(flight.ceiling(ctx.state, newcomer)):
            raise Refusal(
                "cannot_fly",
                f"{newcomer.name} cannot fly at {command.altitude} altitude.",
                "Give them Flying Movement and the Flier talent, or join on the ground.",
                rule="FLY-1",
                field="altitude",
            )
        for location, lost in carried.dents.items():
            ctx.emit(ArmourDented(newcomer.who, location, max(0, newcomer.armour[location] - lost)))
        for condition in carried.conditions:
            if condition.name != "mounted":  # It is for `riding` to say, which is checked.
                conditions.gain(ctx, newcomer, condition)
        flight.land_if_downed(ctx, newcomer)
    if not command.hidden and not mounts and (command.at is None or command.count):
        _make_room(ctx, newcomers)
    if command.initiative is not None:
        for newcomer in newcomers:
            turns.set_initiative(ctx, newcomer, command.initiative)
    elif ctx.state.round:
        turns.roll_initiative(ctx, newcomers)
    turns.resume(ctx)


def _names(state: State, command: Join) -> dict[str, str]:
    """The `who` and name of each newcomer. Several of a kind take the next free numbers."""
    name = command.name or command.profile.name or command.who
    if len(state.combatants) + (command.count or 1) > MAX_COMBATANTS:
        problem = f"A fight holds at most {MAX_COMBATANTS} combatants."
        raise Refusal("too_many_combatants", problem, "Remove some first.")
    if command.count is None:
        if command.who in state.combatants:
            problem = f'"{command.who}" is already in this fight.'
            raise Refusal(
                "who_taken",
                problem,
                "Use another name, or add several to have them numbered.",
                field="who",
            )
        return {command.who: name}
    who, name = command.who[: MAX_NAME - 8], name[: MAX_NAME - 8]
    known = state.combatants.keys() | state.departed.keys()
    free = (n for n in count(1) if f"{who} {n}" not in known)
    return {f"{who} {n}": f"{name} {n}" for n in islice(free, command.count)}


def _joined(
    ctx: Context,
    command: Join,
    sheet: Sheet,
    carried: Carried,
    who: str,
    name: str,
    mount: Combatant | None,
) -> Joined:
    at = _position(ctx, command, mount)
    check_place(ctx, name, at)
    if isinstance(first_time := ctx.recorded(), Joined):
        return first_time  # An undo or an upgrade since then must not change him.
    return Joined(
        who=who,
        name=name,
        side=command.side,
        sheet=sheet,
        wounds=sheet.w if carried.wounds is None else min(carried.wounds, sheet.w),
        places=places_of(sheet.weapons, sheet.in_hand),
        fortune_points=_fortune(ctx, sheet) if carried.fortune is None else carried.fortune,
        at=at,
        elevation=ctx.space.geometry.elevation(at) if at else 0,
        altitude=mount.altitude if mount else command.altitude,
        defence=command.defence,
        rolls=command.rolls or _usual_dice(ctx, command),
        fortune=command.fortune,
        player=command.player,
        hidden=command.hidden,
        neutral=command.neutral,
        undos=ctx.undos,
    )


def _fortune(ctx: Context, sheet: Sheet) -> int:
    """FAT-1, and Luck."""
    entries = index_of_talents(ctx.state, sheet.talents).by_key.get("fortune", ())
    return max(0, sheet.fate + sum(term.value for term in terms(entries, sheet, sheet.fate)))


def _usual_spot(state: State, command: Join) -> Point | None:
    """On a picture, beside his side or in a room. Elsewhere, newcomers line up from the origin."""
    if not (state.terrain and state.terrain.picture):
        return None
    spots = spots_for(state, command.side, command.count or 1, hidden=command.hidden)
    return spots[0] if spots else None


def _position(ctx: Context, command: Join, mount: Combatant | None) -> Point | None:
    if mount:
        check_has_a_map(ctx, command.at)
        return mount.at
    mapped = ctx.state.mapped
    if mapped is None or (mapped and command.at and command.count is None):
        return command.at
    check_has_a_map(ctx, command.at)
    return ctx.space.free_spot(ctx.state, command.at, hidden=command.hidden)


def _make_room(ctx: Context, newcomers: list[Combatant]) -> None:
    """Someone hidden steps aside, since a gap that was left for him would give him away."""
    taken = {one.at for one in newcomers if one.at}
    for one in ctx.state.combatants.values():
        if one.hidden and one.at in taken:
            step = placing(ctx, one, ctx.space.free_spot(ctx.state, one.at, hidden=True))
            ctx.emit(step)
            riding.move_together(ctx, one, step)


def _usual_dice(ctx: Context, command: Join) -> DiceHabit:
    dice = ctx.options.dice
    return "typed" if dice == "typed" or (dice == "players" and command.player) else "auto"
