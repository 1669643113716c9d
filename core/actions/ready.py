"""Drawing, picking up and stowing weapons (ACT-3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import hands
from affray.core.state import Combatant, Item, State
from affray.events.commands.parsing import keyword
from affray.events.commands.tactics import Ready
from affray.events.content.records import WeaponEntry
from affray.events.refusal import Refusal
from affray.events.values import Place

TO_HAND = ("improvised", "improvised_missile")
"""Ruling: there is always a stool, a bottle or a stone for anyone to pick up."""


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    spare = [item.weapon.name for item in actor.items if item.place in ("stowed", "dropped")]
    for name in dict.fromkeys(spare):
        yield [{"weapon": name}]
    if spare and len(actor.held) == 2:  # A two-handed weapon needs both hands emptied.
        yield [{"stow": actor.held[1].weapon.name}]


def ready(ctx: Context, command: Ready) -> None:
    act = attempt(ctx, command, HALF, "ready")
    actor = act.actor
    stowed = [] if command.stow is None else [_to_stow(actor, command.stow)]
    drawn = None if command.weapon is None else _to_draw(ctx, actor, command, stowed)
    if drawn:
        stowed += [item for item in _in_the_way(actor, drawn) if item not in stowed]
    if len(stowed) > 1:
        problem = f"{actor.name} would have to stow two weapons at once."
        ctx.forbid("ACT-3", "hands_full", problem, "Stow one first, and draw nothing.")
    if not drawn and not stowed:
        raise Refusal(
            "nothing_to_ready", "No weapon is named.", "Name one.", rule="ACT-3", field="weapon"
        )
    act.declare()
    for item in stowed:
        hands.change(ctx, actor, replace(item, place="stowed"), "stowed")
    if drawn:
        found = drawn.slot == len(actor.items)
        hands.change(ctx, actor, drawn, "drawn", becomes=drawn.weapon if found else None)


def _to_stow(actor: Combatant, name: str) -> Item:
    item = hands.owned(actor, name)[0]
    if item not in actor.held:
        problem = f"{actor.name} is not holding the {hands.label(item.weapon)}."
        raise Refusal("weapon_not_in_hand", problem, "Stow something else.", rule="ACT-3")
    return item


def _to_draw(ctx: Context, actor: Combatant, command: Ready, stowed: list[Item]) -> Item:
    """The weapon as it will be held: by default in a sound hand that is free, or else the main."""
    item = (
        _to_hand(ctx, actor, command.weapon or "") or hands.owned(actor, command.weapon or "")[-1]
    )
    if item in stowed or (item in actor.held and command.hand in (None, item.place)):
        problem = f"{actor.name} is already holding the {hands.label(item.weapon)}."
        raise Refusal("already_in_hand", problem, "Name another weapon.", rule="ACT-3")
    places: list[Place] = [command.hand] if command.hand else ["main", "off"]
    ways = [
        replace(item, place=place) for place in (["main"] if item.weapon.two_handed else places)
    ]
    best = min(
        ways,
        key=lambda way: (
            not hands.usable(actor, way),
            any(other not in stowed for other in _in_the_way(actor, way)),
        ),
    )
    hands.check_in_hand(ctx, actor, best)
    return best


def _to_hand(ctx: Context, actor: Combatant, name: str) -> Item | None:
    """An improvised weapon, unless he has one of that kind already."""
    id = keyword(name)
    if id not in TO_HAND or has(actor, id) or not (entry := ctx.define(WeaponEntry, id)):
        return None
    weapon = entry.weapon(id)
    return Item(len(actor.items), weapon, "dropped", weapon.shots)


def has(actor: Combatant, id: str) -> bool:
    return any(keyword(i.weapon.name) == id and i.place != "destroyed" for i in actor.items)


def _in_the_way(actor: Combatant, drawn: Item) -> list[Item]:
    return [
        item
        for item in actor.held
        if item.slot != drawn.slot
        and (item.place == drawn.place or item.weapon.two_handed or drawn.weapon.two_handed)
    ]
