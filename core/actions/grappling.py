"""What the holder and the held can do in a grapple (GRP-5 to GRP-8)."""

from affray.core.actions.attempt import FREE, FULL, Act, attempt
from affray.core.actions.candidates import when
from affray.core.blow import Hit
from affray.core.context import Context
from affray.core.machines import grapple
from affray.core.rules import holds
from affray.core.rules.attack import apply_weapon_effects, blow_with
from affray.core.rules.damage import deal_damage
from affray.core.state import Combatant
from affray.events.commands.actions import (
    Action,
    BreakGrapple,
    GrappleDamage,
    MaintainGrapple,
    ReleaseGrapple,
)

if_holding = when(lambda actor: actor.grapple == "grappling")
if_held = when(lambda actor: actor.grapple == "grappled")


def _attempt(
    ctx: Context, command: Action, trigger: str, cost: int, *counts_as: str
) -> tuple[Act, Combatant]:
    act = attempt(ctx, command, cost, *counts_as, in_grapple=True)
    grapple.check(act.actor, trigger)
    return act, holds.partner_of(ctx, act.actor)


def break_grapple(ctx: Context, command: BreakGrapple) -> None:
    act, holder = _attempt(ctx, command, "struggle", FULL)
    act.declare(holder, test=lambda: ctx.target_number("strength", act.actor, "s"))
    if ctx.opposed("strength", act.actor, holder, "s") == "won":
        holds.change(ctx, act.actor, "break_free")


def maintain_grapple(ctx: Context, command: MaintainGrapple) -> None:
    act, held = _attempt(ctx, command, "maintain", FULL, "hold")
    act.declare(held)


def grapple_damage(ctx: Context, command: GrappleDamage) -> None:
    """Ruling: Fury is confirmed on Weapon Skill, with only his own injuries against it."""
    act, held = _attempt(ctx, command, "hurt", FULL, "attack", "hold")
    holder = act.actor
    act.declare(held, test=lambda: ctx.target_number("strength", holder, "s"))
    if ctx.opposed("strength", holder, held, "s") == "won":
        blow = blow_with(holder, held, None, command.tag)
        apply_weapon_effects(ctx, blow)
        deal_damage(ctx, Hit(blow, confirm_fury=ctx.target_number("fury", holder, "ws")))


def release_grapple(ctx: Context, command: ReleaseGrapple) -> None:
    act, held = _attempt(ctx, command, "release", FREE)
    act.declare(held)
    holds.change(ctx, act.actor, "release")
