"""Tests of a characteristic or a skill, for the trained and the untrained (GMV-1)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from affray.core import effects
from affray.core.context import Context, Waiting
from affray.core.d100 import TargetNumber, test_name
from affray.core.effects.index import Origin
from affray.core.state import Combatant
from affray.core.tables.skills import BASIC, SKILLS, characteristic_of
from affray.events.commands.verbs import RollTest, UseSkill
from affray.events.outcomes import CalledToTest, Prompted, Question, Unaffected
from affray.events.refusal import INVALID, Refusal, suggest
from affray.events.values import Characteristic, Modifier


class PlannedTest(NamedTuple):
    who: Combatant
    call: CalledToTest
    number: TargetNumber


def skill_test(
    ctx: Context,
    who: Combatant,
    skill: str,
    *modifiers: Modifier,
    characteristic: Characteristic | None = None,
    tags: Sequence[str] = (),
) -> TargetNumber:
    """A basic skill that he lacks is half its characteristic, and an advanced one is refused."""
    tested, trained = characteristic or _characteristic(skill), skill in who.sheet.skills
    if not trained and skill not in BASIC:
        problem = f"{who.name} does not have {test_name(tested, skill)}, an advanced skill."
        if not ctx.allows("GMV-1"):
            raise Refusal(
                "skill_missing",
                problem,
                "Test a characteristic instead.",
                rule="GMV-1",
                can_overrule=isinstance(ctx.command, UseSkill),
                field="skill",
            )
    halved = [] if trained else [Modifier("untrained", -(getattr(who.sheet, tested) // 2))]
    return ctx.skill_number("test", who, tested, skill, *halved, *modifiers, tags=tags)


def _characteristic(skill: str) -> Characteristic:
    if tested := characteristic_of(skill):
        return tested
    nearest = suggest(skill.replace("_", " "), (test_name(c, s) for s, c in SKILLS.items()))
    way_out = f"{nearest} Or name the characteristic that it uses."
    problem = f'The skill "{skill.replace("_", " ")}" is not known.'
    raise Refusal("unknown_skill", problem, way_out, rule="GMV-1", field="skill")


def plan_test(ctx: Context, who: Combatant, command: RollTest | UseSkill) -> PlannedTest:
    skill, tags = command.skill, command.tags
    difficulty = [Modifier("difficulty", command.modifier)] if command.modifier else []
    if skill:
        tested = command.characteristic or _characteristic(skill)
        number = skill_test(ctx, who, skill, *difficulty, characteristic=tested, tags=tags)
    elif command.characteristic:
        tested = command.characteristic
        number = ctx.target_number("test", who, tested, *difficulty, tags=tags)
    else:
        problem, way_out = "Nothing is tested.", "Name a characteristic or a skill."
        raise Refusal(INVALID, problem, way_out, rule="GMV-1", field="characteristic")
    call = CalledToTest(who=who.who, characteristic=tested, skill=skill, tags=tags)
    return PlannedTest(who, call, number)


def roll_tests(ctx: Context, tests: Sequence[PlannedTest]) -> None:
    """Whoever is immune to what it is against rolls nothing."""
    rolling = []
    for test in tests:
        if spared_by := _spared_by(ctx, test.who, test.call.tags):
            ctx.emit(Unaffected(test.who.who, test.call.tags[0], spared_by.label))
        else:
            ctx.emit(test.call)
            rolling.append(test)
    for place, test in enumerate(rolling):
        try:
            ctx.test("test", test.who, test.number)
        except Waiting as waiting:
            if waiting.prompt.question.purpose == "test":
                waiting.prompt = _asking_everyone(ctx, waiting.prompt, rolling[place:])
            raise


def _spared_by(ctx: Context, who: Combatant, tags: Sequence[str]) -> Origin | None:
    if "fear" in tags or "terror" in tags:
        for entry in effects.in_play(ctx.state, who, "can:dauntless"):
            return entry.origin
    return effects.immunity(ctx.state, who, tags)


def _asking_everyone(ctx: Context, prompt: Prompted, left: Sequence[PlannedTest]) -> Prompted:
    """All who type their dice are asked at once, so that no phone waits for another."""
    first, *later = (
        Question(
            key=ctx.prompt_key("test", test.who),
            who=test.who.who,
            purpose="test",
            die=100,
            target=test.number.value,
            label=test_name(test.call.characteristic, test.call.skill),
        )
        for test in left
        if test is left[0]
        or (test.who.rolls == "typed" and f"test:{test.who.who}" not in prompt.kept)
    )
    return replace(prompt, question=first, also=tuple(later))
