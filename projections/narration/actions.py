"""What combatants do: actions, movement, flight, holds, blows and weapons."""

from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import (
    counted,
    listed,
    point,
    spaced,
    weapon_name,
    with_article,
)

# An empty wording leaves it to the events that follow.
_DECLARED = {
    **dict.fromkeys(("standard_attack", "move", "end_turn", "release_grapple"), ""),
    **dict.fromkeys(("stand", "ready", "reload", "spend_fortune", "use_dose", "use_skill"), ""),
    "run": "{actor} puts on a burst of speed.",
    "charge": "{actor} charges at {target}!",
    "force_down": "{actor} swoops on {target}!",
    "leap": "{actor} gathers for a leap.",
    "break_grapple": "{actor} struggles to break free.",
    "maintain_grapple": "{actor} keeps a firm grip.",
    "grapple_damage": "{actor} tightens the hold, trying to do harm.",
    "aim": "{actor} takes aim.",
    "disengage": "{actor} backs carefully out of the melee.",
    "mount": "{actor} mounts {target}.",
    "dismount": "{actor} dismounts.",
    "swift_attack": "{actor} launches a flurry of attacks.",
    "all_out_attack": "{actor} throws caution to the wind.",
    "guarded_attack": "{actor} presses forward, guard held high.",
    "defensive_stance": "{actor} goes on the defensive.",
    "parrying_stance": "{actor} stands ready to parry.",
    "delay": "{actor} waits for an opening.",
    "contest_delay": "{actor} and {target} both try to act first.",
    "feint": "{actor} feints at {target}.",
    "manoeuvre": "{actor} tries to drive {target} back.",
    "jump_down": "{actor} jumps down.",
    "climb": "{actor} climbs.",
    "use_door": "{actor} reaches for a door.",
    "heal": "{actor} tends {target}'s wounds.",
    "channel": "{actor} reaches for the Winds of Magic.",
    "cast": "{actor} works on a spell.",
    "frenzy": "{actor} works up a frenzy.",
    "extinguish": "{actor} beats at the flames.",
    "escape": "{actor} fights to get loose.",
    "check_morale": "{actor} wavers.",
    "flee": "{actor} turns to flee.",
}
_INTENTS = {
    "grapple": "{who} grabs at {target}.",
    "force_down": "{who} tries to force {target} down.",
    "disarm": "{who} tries to disarm {target}.",
    "stun": "{who} strikes to stun {target}.",
    "touch": "{who} reaches out to touch {target}.",
}
_HEIGHTS = {
    "ground": "the ground",
    "hovering": "a hover",
    "low": "low altitude",
    "high": "high altitude",
}
_RELEASES = {
    "break_free": "{who} breaks free of {partner}!",
    "release": "{who} lets go of {partner}.",
    "lapse": "{who}'s hold on {partner} slackens, and is lost.",
}
_WEAPON_CHANGES = {
    "drawn": "{who} readies the {weapon}.",
    "stowed": "{who} puts away the {weapon}.",
    "dropped": "{who} drops the {weapon}.",
    "fired": "",
    "reloading": "{who} is reloading the {weapon}.",
    "reloaded": "{who} reloads the {weapon}.",
    "jammed": "{who}'s {weapon} jams.",
    "destroyed": "{who}'s {weapon} blows apart!",
    "broken": "{who}'s {weapon} snaps.",
    "conjured": "{who} now wields the {weapon}.",
    "vanished": "",
}


@narrates("declared")
def _declared(event: Shown, scene: Scene) -> Sentence:
    action, actor = event["action"], scene.name(event["actor"])
    target = scene.name(event["target"]) if "target" in event else None
    wording = _DECLARED.get(action)
    if action == "heal" and event.get("target") == event["actor"]:
        wording = "{actor} tries to patch up the damage."
    if wording is None:
        return Sentence(f"{actor} takes an action: {spaced(action)}.", "action")
    return Sentence(wording.format(actor=actor, target=target or "someone"), "action")


@narrates("attacked")
def _attacked(event: Shown, scene: Scene) -> Sentence:
    who, target = scene.name(event["who"]), scene.name(event["target"])
    weapon = event["weapon"]
    armed = "bare-handed" if weapon == "unarmed" else f"with {with_article(weapon)}"
    if scene.latest("spell_cast").get("spell") == weapon and "intent" not in event:
        return Sentence(f"The spell streaks towards {target}.", "action")
    if wording := _INTENTS.get(event.get("intent", "")):
        text = wording.format(who=who, target=target)
    elif event.get("free"):
        text = f"{who} gets a free attack on {target}, {armed}."
    else:
        text = f"{who} {'shoots at' if event.get('ranged') else 'attacks'} {target} {armed}."
    return Sentence(text, "action", "cannot miss" if event.get("automatic") else "")


@narrates("moved")
def _moved(event: Shown, scene: Scene) -> Sentence:
    name, actor = scene.name(event["who"]), scene.latest("declared").get("actor")
    if event.get("carried"):
        return Sentence("", "move")
    if event["at"] is None:
        beside = listed(map(scene.name, event.get("engaged", ())))
        return Sentence(
            f"{name} {f'is engaged with {beside}' if beside else 'stands clear'}.", "move"
        )
    if not event.get("yards"):
        return Sentence(f"{name} is now at {point(event['at'])}.", "move")
    verb = "moves" if actor in (None, event["who"]) else "is shifted"
    return Sentence(
        f"{name} {verb} {counted(event['yards'], 'yard')}.", "move", f"to {point(event['at'])}"
    )


@narrates("leapt")
def _leapt(event: Shown, scene: Scene) -> Sentence:
    name, gap = scene.name(event["who"]), counted(event["gap"], "yard")
    detail = ""
    if "distance" in event:
        reach, height = counted(event["distance"], "yard"), counted(event["height"], "yard")
        detail = f"needs {gap}; the leap is good for {reach} across and {height} up"
    if event["cleared"]:
        return Sentence(f"{name} leaps, and clears {gap}!", "success", detail)
    return Sentence(f"{name} leaps, but comes up short of {gap}.", "failure", detail)


@narrates("altitude_changed")
def _altitude_changed(event: Shown, scene: Scene) -> Sentence:
    name, before, to = scene.name(event["who"]), event["from"], event["to"]
    heights = list(_HEIGHTS)
    if event["trigger"] == "carried":
        text = f"is carried to {_HEIGHTS[to]}"
    elif event["trigger"] == "forced_down":
        text = f"is forced down to {_HEIGHTS[to]}"
    elif event["trigger"] in ("come_down", "entangled"):
        text = "comes down to the ground" if before == "hovering" else "tumbles out of the sky"
    elif heights.index(to) > heights.index(before):
        text = f"{'rises' if before == 'ground' else 'climbs'} to {_HEIGHTS[to]}"
    else:
        text = "lands" if to == "ground" else f"descends to {_HEIGHTS[to]}"
    return Sentence(f"{name} {text}.", "move")


@narrates("grapple_changed")
def _grapple_changed(event: Shown, scene: Scene) -> Sentence:
    if scene.earlier and _is_other_end(scene.earlier[-1], event):
        return Sentence("", "condition")
    who, partner = scene.name(event["who"]), scene.name(event["partner"])
    if event["to"] == "free":
        wording = _RELEASES.get(event["trigger"], "{who} and {partner} come apart.")
    elif event["to"] == "grappled":
        wording = "{who} is held fast by {partner}."
    else:
        wording = "{who} has {partner} in a grapple."
    return Sentence(wording.format(who=who, partner=partner), "condition")


def _is_other_end(previous: Shown, event: Shown) -> bool:
    paired = previous["type"] == event["type"] and previous["who"] == event["partner"]
    return bool(paired and (previous["to"] == "free") == (event["to"] == "free"))


@narrates("weapon_changed")
def _weapon_changed(event: Shown, scene: Scene) -> Sentence:
    wording = _WEAPON_CHANGES[event["cause"]]
    text = wording.format(who=scene.name(event["who"]), weapon=weapon_name(event["weapon"]))
    spent = event.get("progress")
    return Sentence(text, "action", f"{counted(spent, 'half action')} so far" if spent else "")
