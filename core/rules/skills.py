"""The target number of a skill, for the trained and the untrained (GMV-1)."""

from affray.core.context import Context
from affray.core.d100 import TargetNumber
from affray.core.state import Combatant
from affray.core.tables.skills import BASIC, SKILLS, characteristic_of
from affray.events.refusal import Refusal, suggest
from affray.events.values import Characteristic, Modifier


def skill_test(
    ctx: Context,
    who: Combatant,
    skill: str,
    *modifiers: Modifier,
    characteristic: Characteristic | None = None,
) -> TargetNumber:
    """A basic skill that he lacks is half its characteristic, and an advanced one is refused."""
    tested = characteristic or characteristic_of(skill)
    trained, label = skill in who.sheet.skills, skill.replace("_", " ").title()
    if tested is None:
        way_out = f"{suggest(skill, SKILLS)} Or name the characteristic that it uses."
        problem = f'The skill "{label}" is not known.'
        raise Refusal("unknown_skill", problem, way_out, rule="GMV-1", field="skill")
    if not trained and skill not in BASIC:
        problem = f"{who.name} does not have {label}, which is an advanced skill."
        ctx.forbid("GMV-1", "skill_missing", problem, "Test a characteristic.", field="skill")
    halved = [] if trained else [Modifier("untrained", -(getattr(who.sheet, tested) // 2))]
    return ctx.skill_number("test", who, tested, skill, *halved, *modifiers)
