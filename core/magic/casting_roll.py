"""The casting roll: its dice, its modifiers, its mishaps and its chance (MAG-1 to MAG-3)."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from affray.core import effects
from affray.core.context import Context
from affray.core.d100 import total
from affray.core.rules import hands
from affray.core.state import Combatant
from affray.events.commands.tactics import Cast
from affray.events.content.records import Spell
from affray.events.outcomes import Curse, InsanityGained, SpellCast
from affray.events.values import Modifier

_ARMOUR_PENALTIES = {"light": 1, "medium": 3, "heavy": 5}
_CURSES: tuple[Curse | None, ...] = (None, "doubles", "triples", "quadruples")
_ARCANE_LANGUAGE = "speak_arcane_language"


class CastingRoll(NamedTuple):
    dice: int
    modifiers: tuple[Modifier, ...]
    dark: bool
    """One more die is rolled, and the lowest is dropped."""
    hedge: bool
    """One more die is rolled last, for the Curse alone."""

    def chance(self, casting_number: int) -> float:
        return float(self.exact_chance(casting_number))

    def exact_chance(self, casting_number: int) -> Fraction:
        return _chance(self.dice, casting_number - total(self.modifiers), self.dark)

    def split(self, faces: list[int]) -> tuple[list[int], list[int]]:
        """The dice that count, and those that count only for the Curse."""
        dice = faces[: self.dice + self.dark]
        dropped = [dice.pop(dice.index(min(dice)))] if self.dark else []
        return dice, dropped + faces[self.dice + self.dark :]


class _Result(NamedTuple):
    worked: bool
    all_ones: bool
    curse: Curse | None


def _result(faces: list[int], roll: CastingRoll, casting_number: int) -> _Result:
    dice, _ = roll.split(faces)
    all_ones = set(dice) == {1}
    worked = sum(dice) + total(roll.modifiers) >= casting_number and not all_ones
    return _Result(worked, all_ones, _CURSES[min(len(_CURSES), max(map(faces.count, faces))) - 1])


def plan_roll(
    ctx: Context, caster: Combatant, command: Cast, tags: tuple[str, ...], channelled: int
) -> CastingRoll:
    state, sheet = ctx.state, caster.sheet
    burden = _ARMOUR_PENALTIES.get(sheet.armour_weight or "", 0)
    terms = [
        ("channelling", channelled),
        ("ingredient", command.ingredient),
        ("armour", -max(0, effects.modified(state, caster, "casting_penalty", tags, base=burden))),
        ("shield", -hands.raises_a_shield(caster)),
    ]
    # What he has channelled is counted above, and only if it was for this spell.
    held = ("casting", "channelling")
    modifiers = (
        *(Modifier(name, value) for name, value in terms if value),
        *effects.modifiers(state, caster, "casting", tags),
        *(each for each in ctx.ruled(caster, "casting", test=False) if each.name not in held),
    )
    dark = (command.dark_magic or "dark" in tags) and effects.can(state, caster, "dark_magic")
    hedge = effects.can(state, caster, "hedge_magic") and not any(
        skill.startswith(_ARCANE_LANGUAGE) for skill in sheet.skills
    )
    return CastingRoll(command.power or max(1, sheet.mag), modifiers, dark, hedge)


def make_roll(
    ctx: Context, caster: Combatant, id: str, spell: Spell, roll: CastingRoll, *, divine: bool
) -> bool:
    """True if the spell works. A creature's own power always does."""
    dice: list[int] = []
    uncounted: list[int] = []
    worked, all_ones, curse = _Result(worked=True, all_ones=False, curse=None)
    if (number := spell.casting_number) is not None:
        count = roll.dice + roll.dark + roll.hedge
        faces = ctx.roll_pool("casting", caster, count, _result, roll, number)
        dice, uncounted = roll.split(faces)
        worked, all_ones, curse = _result(faces, roll, number)
    left_to_the_gm = worked and spell.automation != "full"
    ctx.emit(
        SpellCast(
            who=caster.who,
            spell=id,
            casting_number=spell.casting_number or 0,
            total=sum(dice) + total(roll.modifiers) if dice else 0,
            worked=worked,
            dice=tuple(dice),
            modifiers=roll.modifiers if dice else (),
            curse=curse,
            wrath=divine and curse is not None,
            uncounted=tuple(uncounted),
            name=spell.name,
            gm=(spell.gm or spell.summary or None) if left_to_the_gm else None,
        )
    )
    if all_ones and not ctx.test("willpower", caster, "wp").passed:
        ctx.emit(InsanityGained(caster.who, caster.insanity + 1))
    return worked


@lru_cache(maxsize=1024)
def _chance(dice: int, needed: int, drop_lowest: bool) -> Fraction:
    needed = max(needed, dice + 1)  # All ones fail, whatever is added.
    if not drop_lowest:
        return Fraction(_ways(dice, 1, needed), 10**dice)
    # By the lowest die: the ways with none below it, less those with none as low.
    ways = sum(
        _ways(dice + 1, lowest, needed + lowest) - _ways(dice + 1, lowest + 1, needed + lowest)
        for lowest in range(1, 11)
    )
    return Fraction(ways, 10 ** (dice + 1))


def _ways(dice: int, lowest: int, needed: int) -> int:
    """How many rolls of these d10s reach `needed` with no face below `lowest`."""
    faces, slack = 11 - lowest, 10 * dice - needed
    if faces == 0 or slack < 0:
        return 0
    # Count how far the dice fall short of all tens, by inclusion and exclusion.
    return sum(
        (-1 if over % 2 else 1) * comb(dice, over) * comb(slack - over * faces + dice, dice)
        for over in range(min(dice, slack // faces) + 1)
    )
