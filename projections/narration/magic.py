"""Spells, wards, poisons and draughts."""

from affray.events.content.records import title_of
from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import point, spaced, terms

_MANIFESTATIONS = {"doubles": "Minor", "triples": "Major", "quadruples": "Catastrophic"}


def spell_name(cast: Shown) -> str:
    return str(cast.get("name") or title_of(cast["spell"]))


def mishap(cast: Shown) -> str:
    """What matching dice bring on its caster."""
    return "the Wrath of the Gods" if cast.get("wrath") else "Tzeentch's Curse"


@narrates("spell_cast")
def _spell_cast(event: Shown, scene: Scene) -> Sentence:
    name, spell = scene.name(event["who"]), spell_name(event)
    verb = "uses" if event.get("casting_number") == 0 else "casts"
    text = f"{name} {verb} {spell}." if event["worked"] else f"{name}'s {spell} fizzles out."
    if curse := event.get("curse"):
        text += f" The dice show {curse}: {mishap(event)}!"
        if not event.get("wrath"):
            text += f" It is a {_MANIFESTATIONS[curse]} Chaos Manifestation."
    text += _left_to_the_gm(event)
    detail = ""
    if dice := " + ".join(map(str, event.get("dice", ()))):
        parts = [f"dice {dice}", *terms(event.get("modifiers", ()))]
        parts += [f"{face} not counted" for face in event.get("uncounted", ())]
        detail = f"needs {event['casting_number']}, has {event['total']}: {', '.join(parts)}"
    return Sentence(text, "success" if event["worked"] else "failure", detail)


def _left_to_the_gm(event: Shown) -> str:
    return f" For the GM: {event['gm'].rstrip('.')}." if "gm" in event else ""


@narrates("template_placed")
def _template_placed(event: Shown, scene: Scene) -> Sentence:
    template = event["template"]
    if template["shape"] == "cone":
        return Sentence(f"It spreads in a cone from {scene.name(event['who'])}.", "action")
    across = f"{2 * template['radius']:g} yards across"
    return Sentence(f"It covers a circle {across}.", "action", f"at {point(template['centre'])}")


@narrates("deterred")
def _deterred(event: Shown, scene: Scene) -> Sentence:
    return Sentence(f"{scene.name(event['who'])} may do something else instead.")


@narrates("dose_used")
def _dose_used(event: Shown, scene: Scene) -> Sentence:
    name, dose = scene.name(event["who"]), title_of(event.get("dose", "")) or "something"
    if "weapon" in event:
        text = f"{name} coats the {spaced(event['weapon'])} with {dose}."
    elif "target" in event:
        text = f"{name} gives {scene.name(event['target'])} a dose of {dose}."
    else:
        text = f"{name} takes a dose of {dose}."
    left = f"{event['left']} left" if "left" in event else ""
    return Sentence(text + _left_to_the_gm(event), "action", left)
