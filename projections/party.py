"""What the players' characters carry from one fight into the next."""

from msgspec.structs import replace

from affray.core.effects.index import status_of
from affray.core.state import Combatant, State
from affray.events.commands import Join
from affray.events.profile import Carried, Profile
from affray.events.values import Condition


def party_of(state: State) -> tuple[Join, ...]:
    """A `join` for each player's character who is alive, whether or not he left the fight.

    The mount that he rode last comes before him, if it is alive and still on his side.
    """
    living = [one for one in _characters(state) if one.alive]
    mounts = _mounts_of(state, living)
    joins = {mount.who: _join(state, mount) for mount in mounts.values()}
    for one in living:
        mount = mounts.get(one.who)
        joins.setdefault(one.who, replace(_join(state, one), riding=mount.who if mount else None))
    return tuple(joins.values())


def _mounts_of(state: State, riders: list[Combatant]) -> dict[str, Combatant]:
    """By rider. Of two who have ridden it, it goes to the one who is on it."""
    mounts: dict[str, Combatant] = {}
    paired: set[str] = set()
    for rider in sorted(riders, key=lambda one: not one.has("mounted")):
        mount = state.find(rider.last_mount or "")
        kept = mount and mount.alive and mount.side == rider.side and mount.left != "removed"
        if mount and kept and paired.isdisjoint((rider.who, mount.who)):
            mounts[rider.who] = mount
            paired |= {rider.who, mount.who}
    return mounts


def left_out(state: State) -> list[str]:
    """A sentence for each player's character whom `party_of` does not keep."""
    return [
        f"{one.name} is dead, but has Fate left. Spend a point, then keep the party again."
        if one.fate
        else f"{one.name} is dead, and is left out."
        for one in _characters(state)
        if not one.alive
    ]


def _characters(state: State) -> list[Combatant]:
    return sorted((one for one in state.everyone() if one.player), key=lambda one: one.number)


def _lasts(state: State, condition: Condition) -> bool:
    status = status_of(state, condition)
    lasts = status.lasts if status else None
    if condition.until in ("treated", "cured") or lasts == "for_good":
        return True
    return condition.source == "ruling" and condition.rounds is None and lasts != "fight"


def _join(state: State, one: Combatant) -> Join:
    own = one.items[: len(one.sheet.weapons)]  # The rest were conjured, or picked up in the fight.
    weapons = tuple(item.weapon for item in own if item.place != "destroyed")
    sound = one.sheet.armour.by_location()
    carried = Carried(
        wounds=one.wounds,
        fortune=one.fortune_points,
        dents={part: sound[part] - left for part, left in one.armour.items() if left < sound[part]},
        conditions=tuple(each for each in one.conditions if _lasts(state, each)),
    )
    return Join(
        who=one.who,
        name=one.name,
        side=one.side,
        profile=replace(Profile(**one.profile_fields()), weapons=weapons),
        player=one.player,
        defence=one.defence,
        fortune=one.fortune,
        carried=carried,
    )
