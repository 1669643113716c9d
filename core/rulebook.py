"""The rule that carries out each command."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from affray.core.actions import (
    aim,
    cast,
    charge,
    climb,
    delay,
    doses,
    end_turn,
    escape,
    extinguish,
    feint,
    force_down,
    fortune,
    frenzy,
    grappling,
    heal,
    jump_down,
    leap,
    leaving_melee,
    manoeuvre,
    morale,
    mount,
    move,
    ready,
    reload,
    stances,
    stand,
    standard_attack,
    swift_attack,
    use_door,
    use_skill,
)
from affray.core.actions.candidates import Offers, always, anywhere, each_foe, each_foe_in_melee
from affray.core.context import Context
from affray.core.rules import join, lifecycle
from affray.core.rulings import (
    amend,
    combatants,
    grant_flight,
    health,
    places,
    recording,
    terrain,
    verbs,
)
from affray.core.rulings.selection import on_each
from affray.events import commands
from affray.events.commands import Command, actions, rulings, tactics
from affray.events.commands import terrain as battlefield
from affray.events.commands.verbs import Amend, Damage, Fall, RollTest, UseSkill

C = TypeVar("C", bound=Command)


class Rule(NamedTuple, Generic[C]):
    kind: type[C]
    run: Callable[[Context, C], None]
    offers: Offers | None = None
    any_time: bool = False
    """It is offered out of turn."""
    after_end: bool = False
    """It works once the fight is over."""


# Actions are offered in this order.
_ACTIONS = (
    Rule(actions.StandardAttack, standard_attack.standard_attack, standard_attack.offers),
    Rule(tactics.Reload, reload.reload, reload.offers),
    Rule(tactics.SwiftAttack, swift_attack.swift_attack, swift_attack.offers),
    Rule(actions.Charge, charge.charge, charge.offers),
    Rule(actions.ForceDown, force_down.force_down, force_down.offers),
    Rule(actions.BreakGrapple, grappling.break_grapple, grappling.if_held),
    Rule(actions.MaintainGrapple, grappling.maintain_grapple, grappling.if_holding),
    Rule(actions.GrappleDamage, grappling.grapple_damage, grappling.if_holding),
    Rule(actions.ReleaseGrapple, grappling.release_grapple, grappling.if_holding),
    Rule(tactics.AllOutAttack, stances.all_out_attack, each_foe_in_melee),
    Rule(tactics.GuardedAttack, stances.guarded_attack, each_foe_in_melee),
    Rule(tactics.DefensiveStance, stances.defensive_stance, always),
    Rule(tactics.ParryingStance, stances.parrying_stance, always),
    Rule(tactics.Feint, feint.feint, each_foe),
    Rule(tactics.Manoeuvre, manoeuvre.manoeuvre, each_foe),
    Rule(tactics.Channel, cast.channel, cast.channel_offers),
    Rule(tactics.Cast, cast.cast, cast.cast_offers),
    Rule(tactics.Aim, aim.aim, always),
    Rule(tactics.Ready, ready.ready, ready.offers),
    Rule(actions.Move, move.move, anywhere),
    Rule(actions.Run, move.run, anywhere),
    Rule(tactics.Disengage, leaving_melee.disengage, anywhere),
    Rule(tactics.Flee, leaving_melee.flee, always),
    Rule(actions.Leap, leap.leap, leap.offers),
    Rule(tactics.JumpDown, jump_down.jump_down, jump_down.offers),
    Rule(battlefield.Climb, climb.climb, climb.offers),
    Rule(battlefield.UseDoor, use_door.use_door, use_door.offers),
    Rule(actions.Stand, stand.stand, stand.offers),
    Rule(tactics.Mount, mount.mount, mount.mount_offers),
    Rule(tactics.Dismount, mount.dismount, mount.dismount_offers),
    Rule(tactics.Heal, heal.heal, heal.offers, after_end=True),
    Rule(tactics.UseDose, doses.use_dose, doses.offers),
    Rule(tactics.Delay, delay.delay, always),
    Rule(tactics.ContestDelay, delay.contest_delay, delay.contest_delay_offers),
    Rule(tactics.Extinguish, extinguish.extinguish, extinguish.offers),
    Rule(tactics.SpendFortune, fortune.spend_fortune, fortune.offers, any_time=True),
    Rule(UseSkill, use_skill.use_skill, use_skill.offers),
    Rule(actions.EndTurn, end_turn.end_turn, always),
    Rule(tactics.Frenzy, frenzy.frenzy, frenzy.offers),
    Rule(tactics.CheckMorale, morale.check_morale),
    Rule(tactics.Escape, escape.escape, escape.offers),
)
_GM_COMMANDS = (
    Rule(commands.Join, join.join),
    Rule(commands.Open, lifecycle.open_encounter),
    Rule(commands.Start, lifecycle.start),
    Rule(commands.Remove, lifecycle.remove),
    Rule(commands.EndEncounter, lifecycle.end_encounter),
    Rule(rulings.SetInitiative, combatants.set_initiative),
    Rule(rulings.SetTurn, combatants.set_turn),
    Rule(rulings.ChangeSide, on_each(combatants.change_side)),
    Rule(rulings.Reveal, on_each(combatants.reveal)),
    Rule(rulings.SetHabits, on_each(combatants.set_habits)),
    Rule(commands.GrantFlight, on_each(grant_flight.grant_flight)),
    Rule(rulings.SetWounds, on_each(health.set_wounds), after_end=True),
    Rule(rulings.SpendFate, on_each(health.spend_fate), after_end=True),
    Rule(rulings.AddCondition, on_each(health.add_condition)),
    Rule(rulings.RemoveCondition, on_each(health.remove_condition), after_end=True),
    Rule(rulings.GiveDose, on_each(doses.give_dose)),
    Rule(rulings.ExposeToFire, on_each(health.expose_to_fire)),
    Rule(rulings.SetPosition, on_each(places.set_position, places.in_formation)),
    Rule(rulings.Engage, on_each(places.engage)),
    Rule(rulings.SetAltitude, on_each(places.set_altitude)),
    Rule(rulings.SetGrapple, on_each(places.set_grapple)),
    Rule(battlefield.AddTerrain, terrain.add_terrain),
    Rule(battlefield.ChangeTerrain, terrain.change_terrain),
    Rule(battlefield.RemoveTerrain, terrain.remove_terrain),
    Rule(battlefield.SetDoor, terrain.set_door),
    Rule(RollTest, verbs.test, after_end=True),
    Rule(Damage, verbs.damage, after_end=True),
    Rule(Fall, verbs.fall, after_end=True),
    Rule(Amend, amend.amend, after_end=True),
    Rule(rulings.Note, recording.note, after_end=True),
)

RULES: dict[type[Command], Rule[Any]] = {rule.kind: rule for rule in (*_ACTIONS, *_GM_COMMANDS)}
