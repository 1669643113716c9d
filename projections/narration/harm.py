"""Falls, damage, critical hits, death and healing."""

from affray.events.content.records import title_of
from affray.projections.lines import Shown
from affray.projections.narration.scene import SILENCE, Scene, Sentence, narrates
from affray.projections.narration.words import counted, spaced, terms

_IMPERSONAL = {"fall": "the fall", "fire": "the flames"}
_DEATHS = {
    "bleeding": "bleeds to death",
    "fall": "is killed by the fall",
    "fire": "burns to death",
    **dict.fromkeys(("banish", "daemonbane"), "is banished"),
}
_HEAVY_BLOW = 6


@narrates("fell")
def _fell(event: Shown, scene: Scene) -> Sentence:
    return Sentence(
        f"{scene.name(event['who'])} falls {counted(event['yards'], 'yard')}.", "damage"
    )


@narrates("damaged")
def _damaged(event: Shown, scene: Scene) -> Sentence:
    name, location = scene.name(event["who"]), event["location"]
    source = _IMPERSONAL.get(event["cause"])
    where = f" to the {spaced(location)}" if location else ""
    if "wounds_lost" not in event:
        blow = "a furious blow" if event.get("fury") else "a hit"
        taken = f"takes the force of {source}" if source else f"takes {blow}{where}"
        health = "is unhurt" if event["health"] == "unhurt" else f"is {event['health']}"
        joint = "but" if event["health"] == "unhurt" else "and"
        return Sentence(f"{name} {taken}, {joint} {health}.", "damage", _sum(event))
    lost, left = event["wounds_lost"], event["wounds"]
    if not lost:
        return Sentence(f"{name} shrugs off {source or f'a hit{where}'}.", "info", _sum(event))
    loss = f"{counted(lost, 'Wound')} ({left or 'none'} left)"
    if source:
        text = f"{name} loses {loss} to {source}."
    elif not location:  # A poison or a spell that takes Wounds with no blow.
        cause = "" if event["cause"] == "unknown" else f" to {title_of(event['cause'])}"
        text = f"{name} loses {loss}{cause}."
    else:
        text = f"{name} {_struck(lost)}{where} and loses {loss}."
    return Sentence(text, "damage", _sum(event))


def _struck(lost: int) -> str:
    if lost >= _HEAVY_BLOW:
        return "reels from a terrible blow"
    return "takes a glancing blow" if lost == 1 else "takes a hit"


def _sum(event: Shown) -> str:
    """Such as "damage 11: d10 7, SB +4; less TB 3, armour 1 = 7"."""
    if "total" not in event:
        return ""
    text = f"damage {event['total']}"
    if dice := event.get("dice"):
        rolled = f"{'d10' if len(dice) == 1 else 'dice'} {' + '.join(map(str, dice))}"
        text += f": {', '.join([rolled, *terms(event.get('bonuses', ()))])}"
    if soak := event.get("soak"):
        against = ", ".join(f"{term['name']} {term['value']}" for term in soak)
        text += f"; less {against} = {event['wounds_lost']}"
    return text


@narrates("critical_hit")
def _critical_hit(event: Shown, scene: Scene) -> Sentence:
    name, location = scene.name(event["who"]), event.get("location")
    text = f"{name} suffers a critical hit{f' to the {spaced(location)}' if location else ''}!"
    if "value" not in event:
        return Sentence(text, "critical")
    table = "Sudden Death" if event["rule"] == "CRT-3" else event["rule"]
    return Sentence(
        text, "critical", f"critical +{event['value']}, effect {event['effect']} ({table})"
    )


@narrates("died")
def _died(event: Shown, scene: Scene) -> Sentence:
    killer = event.get("by")
    slain = f"is slain by {scene.name(killer)}" if killer not in (None, event["who"]) else "is dead"
    return Sentence(f"{scene.name(event['who'])} {_DEATHS.get(event['cause'], slain)}.", "death")


@narrates("wounds_set")
def _wounds_set(event: Shown, scene: Scene) -> Sentence:
    name = scene.name(event["who"])
    if event["cause"] == "fate":
        return SILENCE  # The Fate point has said it.
    back = "is back among the living, and " if event.get("revived") else ""
    if "wounds" not in event and event["cause"] == "heal":
        return Sentence(f"{name} is healed, and is now {event['health']}.", "success")
    if "wounds" not in event:
        return Sentence(f"{name} {back}is {event['health']}.")
    if event["cause"] == "heal":
        regained = counted(event["change"], "Wound")
        return Sentence(f"{name} regains {regained}, and now has {event['wounds']}.", "success")
    text = f"{name} {back}now has {counted(event['wounds'], 'Wound')}."
    return Sentence(text, "info", f"was {event['wounds'] - event['change']}")


@narrates("armour_dented")
def _armour_dented(event: Shown, scene: Scene) -> Sentence:
    text = f"The armour on {scene.name(event['who'])}'s {spaced(event['location'])} is dented."
    return Sentence(text, "condition", f"{counted(event['points'], 'Armour Point')} left")


@narrates("insanity_gained")
def _insanity_gained(event: Shown, scene: Scene) -> Sentence:
    if (change := event.get("change", 1)) == 0:
        return SILENCE  # He had none to be rid of.
    points = "an Insanity Point" if abs(change) == 1 else counted(abs(change), "Insanity Point")
    text = f"{scene.name(event['who'])} {'gains' if change > 0 else 'is rid of'} {points}."
    return Sentence(text, "condition", f"{event['points']} in all")
