"""The burden of armour, and natural armour (AMR-3; TAL-1 Sturdy, Scales, Daemonic Aura)."""

from affray.core import hooks
from affray.core.blow import Blow
from affray.core.content.armour import scales_of
from affray.core.context import Context
from affray.core.state import Combatant
from affray.events.values import Characteristic, Modifier

_STURDY = hooks.applied("sturdy")
hooks.applied("scales")


@hooks.TEST.always
def _clumsy(ctx: Context, who: Combatant, tested: Characteristic, purpose: str) -> Modifier | None:
    burdened = tested == "ag" and who.sheet.armour_weight in ("medium", "heavy")
    return Modifier("armour", -10) if burdened else None


@hooks.MOVEMENT.always
def _slow(ctx: Context, who: Combatant) -> int | None:
    return -1 if who.sheet.armour_weight == "heavy" and _STURDY not in who.traits else None


@hooks.NATURAL_ARMOUR.always
def _scales(who: Combatant) -> int:
    return scales_of(who.sheet.talents)


@hooks.SOAK.on("daemonic_aura")
def _daemonic_aura(blow: Blow) -> Modifier | None:
    return None if "magical" in blow.weapon.qualities else Modifier("Daemonic Aura", 2)
