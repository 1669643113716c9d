"""The built-in weapons that a profile can name (WPN-1, WPN-2)."""

from affray.core.content.library import BUILT_IN
from affray.events.content.records import WeaponEntry

WEAPONS = {
    id: entry.weapon(id)
    for id, entry in BUILT_IN.all(WeaponEntry).items()
    if "conjured" not in entry.qualities
}
