"""The fold: how each event changes the state. It copies fields, and holds no rule and no die."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from affray.core.geometry.terrain import Terrain, TerrainEvent
from affray.core.state import Combatant, Item, State
from affray.events import outcomes as e
from affray.events.values import Condition

_FOLDS: dict[type, Callable[[State, Any], None]] = {}


def evolve(state: State, *events: e.Event) -> None:
    """Apply events in place. Callers pass a copy of their own (`State.copy`)."""
    fold_of = _FOLDS.get
    for event in events:
        if fold := fold_of(type(event)):
            fold(state, event)


def _folds(*kinds: type[e.Event]) -> Callable[[Callable[[State, Any], None]], None]:
    return lambda fold: _FOLDS.update(dict.fromkeys(kinds, fold))


def _writable(state: State, who: str) -> Combatant:
    """Someone who may have left. Copies of a state share the departed, so he is copied first."""
    if found := state.combatants.get(who):
        return found
    state.departed = {**state.departed, who: state.departed[who].copy()}
    return state.departed[who]


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


@_folds(e.Opened)
def _opened(state: State, event: e.Opened) -> None:
    state.opened = True
    state.options = event.options
    state.mapped = event.options.map


@_folds(e.Defined)
def _defined(state: State, event: e.Defined) -> None:
    state.definitions = state.definitions | dict(event.content.entries())


@_folds(e.EncounterEnded)
def _encounter_ended(state: State, event: e.EncounterEnded) -> None:
    state.ended = True
    state.turn = None


@_folds(e.Joined)
def _joined(state: State, event: e.Joined) -> None:
    sheet = event.sheet
    state.joined += 1
    state.mapped = event.at is not None
    state.order += (event.who,)
    if event.who in state.departed:
        state.departed = {who: one for who, one in state.departed.items() if who != event.who}
    state.combatants[event.who] = Combatant(
        who=event.who,
        name=event.name,
        side=event.side,
        number=state.joined,
        identity=f"{event.undos}.{state.joined}",
        sheet=sheet,
        player=event.player,
        hidden=event.hidden,
        neutral=event.neutral,
        group=event.group,
        defence=event.defence,
        rolls=event.rolls,
        fortune=event.fortune,
        at=event.at,
        elevation=event.elevation,
        altitude=event.altitude,
        wounds=event.wounds,
        fate=sheet.fate,
        fortune_points=event.fortune_points,
        insanity=sheet.insanity,
        armour=sheet.armour.by_location(),
        items=tuple(
            Item(slot, weapon, event.places[slot], weapon.shots)
            for slot, weapon in enumerate(sheet.weapons)
        ),
    )


@_folds(e.Removed)
def _removed(state: State, event: e.Removed) -> None:
    _engage(state, state.combatants[event.who], ())
    gone = state.combatants.pop(event.who)
    gone.left = event.cause
    state.departed = {**state.departed, event.who: gone}
    state.order = _without(state.order, event.who)
    # Nothing that is kept under his name may pass to a namesake.
    state.acted -= {event.who}
    for other in state.combatants.values():
        if other.faced or other.steeled:
            other.faced = _without(other.faced, event.who)
            other.steeled = _without(other.steeled, event.who)
    if state.turn == event.who:
        state.turn = None


@_folds(e.InitiativeSet)
def _initiative_set(state: State, event: e.InitiativeSet) -> None:
    state.combatants[event.who].initiative = event.initiative
    others = _without(state.order, event.who)
    state.order = (*others[: event.place], event.who, *others[event.place :])
    if event.waits:
        state.acted |= {event.who}


@_folds(e.RoundStarted)
def _round_started(state: State, event: e.RoundStarted) -> None:
    state.round = event.round
    state.acted = frozenset()
    for combatant in state.combatants.values():
        combatant.defences_used = combatant.this_round = ()


@_folds(e.TurnStarted)
def _turn_started(state: State, event: e.TurnStarted) -> None:
    state.turn = event.who
    state.acted |= {event.who}
    combatant = state.combatants[event.who]
    combatant.halves = event.halves
    combatant.done = ()


@_folds(e.TurnEnded)
def _turn_ended(state: State, event: e.TurnEnded) -> None:
    state.turn = None
    state.combatants[event.who].halves = 0


@_folds(e.Declared)
def _declared(state: State, event: e.Declared) -> None:
    actor = state.combatants[event.actor]
    actor.halves = event.halves
    actor.done += event.counts_as
    actor.this_round += ((event.actor, event.action),)
    if event.carries:
        state.combatants[event.carries].this_round += ((event.actor, event.action),)


@_folds(e.Rolled)
def _rolled(state: State, event: e.Rolled) -> None:
    _writable(state, event.by).decisions += 1


@_folds(e.Chose)
def _chose(state: State, event: e.Chose) -> None:
    _writable(state, event.who).decisions += 1


@_folds(e.Moved)
def _moved(state: State, event: e.Moved) -> None:
    mover = state.combatants[event.who]
    mover.at, mover.elevation = event.at, event.elevation
    if event.engaged is not None:
        _engage(state, mover, event.engaged)


def _engage(state: State, mover: Combatant, beside: tuple[str, ...]) -> None:
    for who in mover.engaged:
        if who not in beside:
            state.combatants[who].engaged = _without(state.combatants[who].engaged, mover.who)
    for who in beside:
        if who not in mover.engaged:
            state.combatants[who].engaged += (mover.who,)
    mover.engaged = beside


@_folds(e.TerrainAdded, e.TerrainChanged, e.TerrainRemoved, e.DoorChanged)
def _terrain_changed(state: State, event: TerrainEvent) -> None:
    state.mapped = True
    state.terrain = (state.terrain or Terrain()).after(event) or None
    if isinstance(event, e.TerrainAdded):
        state.features_added += len(event.features)


@_folds(e.ElevationChanged)
def _elevation_changed(state: State, event: e.ElevationChanged) -> None:
    state.combatants[event.who].elevation = event.elevation


@_folds(e.Climbed)
def _climbed(state: State, event: e.Climbed) -> None:
    state.combatants[event.who].climb = event


@_folds(e.AltitudeChanged)
def _altitude_changed(state: State, event: e.AltitudeChanged) -> None:
    state.combatants[event.who].altitude = event.to


@_folds(e.GrappleChanged)
def _grapple_changed(state: State, event: e.GrappleChanged) -> None:
    combatant = state.combatants[event.who]
    combatant.grapple = event.to
    combatant.partner = None if event.to == "free" else event.partner
    if event.to == "grappling":
        combatant.done += ("hold",)


@_folds(e.Attacked)
def _attacked(state: State, event: e.Attacked) -> None:
    attacker = state.combatants[event.who]
    if attacker.first_melee_round is None and not event.ranged:
        attacker.first_melee_round = state.round


@_folds(e.Defended)
def _defended(state: State, event: e.Defended) -> None:
    state.combatants[event.who].defences_used += (event.defence,)


@_folds(e.Damaged)
def _damaged(state: State, event: e.Damaged) -> None:
    combatant = state.combatants[event.who]
    if event.fiery or event.cause == "fire":
        combatant.burns += combatant.wounds - event.wounds
    combatant.wounds = event.wounds


@_folds(e.CriticalHit)
def _critical_hit(state: State, event: e.CriticalHit) -> None:
    state.combatants[event.who].criticals += 1


@_folds(e.WoundsSet)
def _wounds_set(state: State, event: e.WoundsSet) -> None:
    combatant = state.combatants[event.who]
    combatant.wounds = event.wounds
    combatant.burns = max(0, min(combatant.burns, combatant.sheet.w - event.wounds))
    combatant.alive |= event.revived


@_folds(e.Died)
def _died(state: State, event: e.Died) -> None:
    state.combatants[event.who].alive = False


@_folds(e.ArmourDented)
def _armour_dented(state: State, event: e.ArmourDented) -> None:
    combatant = state.combatants[event.who]
    combatant.armour = {**combatant.armour, event.location: event.points}


def _others(combatant: Combatant, condition: Condition) -> tuple[Condition, ...]:
    identity = condition.identity
    return tuple([other for other in combatant.conditions if other.identity != identity])


@_folds(e.ConditionGained, e.ConditionTicked)
def _condition_set(state: State, event: e.ConditionGained | e.ConditionTicked) -> None:
    combatant = _writable(state, event.who)
    combatant.conditions = (*_others(combatant, event.condition), event.condition)
    if event.condition.name == "mounted":
        combatant.last_mount = event.condition.other


@_folds(e.ConditionEnded)
def _condition_ended(state: State, event: e.ConditionEnded) -> None:
    combatant = _writable(state, event.who)
    combatant.conditions = _others(combatant, event.condition)


@_folds(e.WeaponChanged)
def _weapon_changed(state: State, event: e.WeaponChanged) -> None:
    owner, slot = state.combatants[event.who], event.slot
    weapon = event.becomes or owner.items[slot].weapon
    item = Item(slot, weapon, event.place, event.shots, event.progress, event.jammed)
    owner.items = (*owner.items[:slot], item, *owner.items[slot + 1 :])


@_folds(e.FortuneSpent)
def _fortune_spent(state: State, event: e.FortuneSpent) -> None:
    combatant = _writable(state, event.who)
    combatant.fortune_points = event.left
    combatant.defences_used = _without(combatant.defences_used, event.on)
    if event.halves is not None:
        combatant.halves = event.halves


@_folds(e.Deterred)
def _deterred(state: State, event: e.Deterred) -> None:
    combatant = state.combatants[event.who]
    combatant.halves, combatant.done = event.halves, event.done


@_folds(e.DoseUsed)
def _dose_used(state: State, event: e.DoseUsed) -> None:
    if event.left is not None:
        user = state.combatants[event.who]
        user.sheet = replace(user.sheet, doses=user.sheet.doses | {event.dose: event.left})


@_folds(e.FortuneSet)
def _fortune_set(state: State, event: e.FortuneSet) -> None:
    state.combatants[event.who].fortune_points = event.left


@_folds(e.FateSpent)
def _fate_spent(state: State, event: e.FateSpent) -> None:
    state.combatants[event.who].fate = event.left


@_folds(e.FearFaced)
def _fear_faced(state: State, event: e.FearFaced) -> None:
    combatant = state.combatants[event.who]
    if event.unsettling:
        combatant.steeled += event.causes
    else:
        combatant.faced += event.causes


@_folds(e.InsanityGained)
def _insanity_gained(state: State, event: e.InsanityGained) -> None:
    state.combatants[event.who].insanity = event.points


@_folds(e.Amended)
def _amended(state: State, event: e.Amended) -> None:
    combatant = state.combatants[event.who]
    combatant.sheet, combatant.armour = event.sheet, event.armour
    combatant.fate, combatant.insanity = event.sheet.fate, event.sheet.insanity
    combatant.items = tuple(Item(slot=n, **asdict(each)) for n, each in enumerate(event.items))


@_folds(e.Renamed)
def _renamed(state: State, event: e.Renamed) -> None:
    state.combatants[event.who].name = event.name


@_folds(e.SideChanged)
def _side_changed(state: State, event: e.SideChanged) -> None:
    combatant = state.combatants[event.who]
    combatant.side, combatant.neutral = event.side, False


@_folds(e.Revealed)
def _revealed(state: State, event: e.Revealed) -> None:
    state.combatants[event.who].hidden = False


@_folds(e.HabitsSet)
def _habits_set(state: State, event: e.HabitsSet) -> None:
    combatant = state.combatants[event.who]
    combatant.defence = event.defence
    combatant.rolls = event.rolls
    combatant.fortune = event.fortune
