"""Seeded random fights: legal actions mixed with commands drawn blindly from their types."""

import random
from dataclasses import dataclass, field

import msgspec
from msgspec import inspect

from affray.core.content.library import BUILT_IN
from affray.core.content.weapons import WEAPONS
from affray.core.legal import legal_actions
from affray.core.state import State
from affray.events.catalogue import COMMANDS
from affray.events.commands.actions import Action
from affray.events.commands.parsing import read_command
from affray.events.commit import Commit
from affray.events.content.records import Poison, Spell, Talent
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES, DIE_SIDES
from tests.core.geometry.maps import random_features
from tests.table import decide_next

SWITCHES = (
    *("hit_me_anywhere", "locate_criticals", "sudden_death", "extra_half_action"),
    *("fury_players_only", "leap_minimum_is_loss", "force_down_drags_attacker", "fall_grip_test"),
    "morale",
)
CONDITIONS = (
    *("prone", "stunned", "helpless", "unconscious", "bleeding", "lame", "ablaze", "snared"),
    *("ablaze", "afraid", "terrified", "frenzied", "surprised", "delaying", "flight", "hexed"),
    "luck",
)
TALENTS = sorted(id for id, talent in BUILT_IN.all(Talent).items() if talent.effects)
POISONED = {"do": "harm", "wounds": 1, "tags": ["poison"]}
EFFECTS = (
    [],
    [],
    [{"do": "reroll"}],
    [{"do": "trigger", "on": "attacked", "steps": [{"do": "deter"}]}],
    [
        {"do": "trigger", "on": "turn_start", "steps": [POISONED]},
        {"do": "immune", "to": ["poison"]},
    ],
)
SPELLS, DOSES = BUILT_IN.ids(Spell), BUILT_IN.ids(Poison)
TEMPLATES = [id for id, spell in BUILT_IN.all(Spell).items() if spell.target.template]
PROFILE_CHANGES = ({"s": 55, "w": 3}, {"weapons": ["bow", "dagger"]}, {"talents": [], "fate": 1})
BLIND = {
    tag: inspect.type_info(kind) for tag, kind in COMMANDS.items() if tag not in ("open", "join")
}
SELDOM_OFFERED = (
    *("grapple", "maintain_grapple", "grapple_damage", "force_down", "contest_delay"),
    *("mount", "dismount", "extinguish", "escape", "climb", "use_door", "template"),
)
SELDOM_ACCEPTED = ("reveal", "spend_fate", "add_condition", "set_grapple", "set_grapple", "amend")
NEED_TERRAIN = ("set_door", "change_terrain", "remove_terrain")
WEIGHTS = {"flee": 0.1, "spend_fortune": 0.3, "standard_attack": 3, "charge": 3}
WEIGHTS |= dict.fromkeys(SELDOM_OFFERED, 8)
DECODER = msgspec.json.Decoder(Commit)


@dataclass
class Fight:
    """A log in memory. Every commit goes through JSON, as it would in a store."""

    state: State = field(default_factory=State)
    commits: list[Commit] = field(default_factory=list)
    states: list[State] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)

    def attempt(self, command):
        return decide_next(self.commits, self.state, read_command(command))

    def send(self, command):
        commit, self.state = self.attempt(command)
        self.commits.append(DECODER.decode(msgspec.json.encode(commit)))
        self.states.append(self.state)


class Chance:
    """Draws the commands of one fight."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.mapped = seed % 4 != 0
        self.aerial = seed % 3 == 0
        self.built_up = seed % 5 == 2
        self.joined = 0

    def maybe(self, chance):
        return self.random.random() < chance

    def opening(self):
        options = {name: self.maybe(0.2) for name in SWITCHES}
        dice = self.random.choice(["auto", "auto", "players", "typed"])
        yield {
            "type": "open",
            "encounter": "random",
            "options": options | {"dice": dice, "seed": self.seed, "map": self.mapped},
        }
        for _ in range(self.random.randint(2, 5)):
            yield self.join()
        if self.seed % 2:
            yield from self.riders()
        yield {"type": "start"}

    def riders(self):
        """One pair, or a group of them."""
        several = {"count": 2, "group": True} if self.maybe(0.3) else {}
        mount = self.join() | several | {"carried": None}
        same = {field: mount[field] for field in ("side", "hidden", "altitude")}
        return [mount, self.join() | several | same | {"riding": mount["who"]}]

    def join(self):
        pick, between = self.random.choice, self.random.randint
        self.joined += 1
        flies = self.aerial or self.maybe(0.2)
        profile = {name: between(25, 75) for name in ("ws", "bs", "s", "t", "ag", "int", "wp")}
        profile |= {"fel": 30, "a": between(1, 3), "w": between(3, 14), "m": between(2, 6)}
        profile |= {
            "fly": 6 * flies,
            "mag": pick([0, 0, 3]),
            "spells": pick([[], [*self.random.sample(SPELLS, 3), pick(TEMPLATES)]]),
            "doses": dict.fromkeys(self.random.sample(DOSES, pick([0, 0, 1])), 1),
            "fate": pick([0, 0, 2]),
            "skills": self.random.sample(["dodge_blow", "heal", "performer_acrobat"], 2),
            "talents": self.random.sample(TALENTS, 5) + ["flier"] * flies,
            "armour": pick([None, "heavy", ["leather_jack", "mail_coif"], {"body": 1}]),
            "weapons": self.random.sample(sorted(WEAPONS), between(0, 3)),
        }
        return {
            "type": "join",
            "who": f"fighter {self.joined}",
            "side": ["red", "blue"][self.joined % 2],
            "profile": profile,
            "at": self.point() if self.mapped else None,
            "altitude": pick(["low", *ALTITUDES]) if flies and self.joined > 1 else "ground",
            "defence": pick(["best", "ask", "dodge"]),
            "fortune": pick(["keep", "ask"]),
            "player": self.maybe(0.5),
            "hidden": self.maybe(0.2),
            "neutral": self.maybe(0.05),
            "carried": {"dents": {"body": 1}, "conditions": [self.condition()]}
            if self.maybe(0.4)
            else None,
        }

    def condition(self):
        condition = {"name": self.random.choice(CONDITIONS), "source": "ruling", "rounds": 3}
        return condition | {"effects": self.random.choice(EFFECTS)}

    def point(self):
        return [self.random.randint(0, 8), self.random.randint(0, 4)]

    def command(self, state):
        if self.maybe(0.02):
            return self.join()
        if self.built_up and self.maybe(0.05):
            return self.terrain(state, "add_terrain")
        if state.terrain and self.maybe(0.05):
            return self.blind(state, self.random.choice(NEED_TERRAIN))
        if self.maybe(0.04):
            return self.blind(state, self.random.choice(SELDOM_ACCEPTED))
        legal = [] if self.maybe(0.1 if state.pending else 0.4) else legal_actions(state)
        if not legal:
            return self.blind(state, "rewind" if state.ended else self.random.choice(sorted(BLIND)))
        # By kind first, or the many ways to attack would crowd the rest out.
        kinds = sorted({self._kind(offer) for offer in legal})
        someone_waits = any(one.has("delaying") for one in state.combatants.values())
        weights = WEIGHTS | ({"delay": 8} if someone_waits else {})  # A contest takes two.
        [kind] = self.random.choices(kinds, [weights.get(each, 1) for each in kinds])
        chosen = self.random.choice([o.command for o in legal if self._kind(o) == kind])
        if kind in ("grapple", "force_down"):
            won_or_tied = (self.random.choice([5, 95]), 95)
            dice = {"hit": (5,), "agility": (95,), "strength": won_or_tied}
            return msgspec.structs.replace(chosen, dice=dice)
        if kind in ("standard_attack", "charge") and self.maybe(0.5):
            return msgspec.structs.replace(chosen, dice={"hit": (7,), "critical": (95,)})
        if kind == "template":
            return msgspec.structs.replace(chosen, ingredient=30, casting_time=1)
        if kind == "cast" and self.maybe(0.7):
            return msgspec.structs.replace(chosen, ingredient=30)
        if kind in ("move", "run") and self.aerial:
            return msgspec.structs.replace(chosen, altitude=self.random.choice(ALTITUDES))
        return chosen

    def _kind(self, offer):
        if offer.spell and offer.spell.template:
            return "template"
        return "grapple" if getattr(offer.command, "grapple", False) else offer.command.tag

    def terrain(self, state, tag):
        """Only some fights get any, so that the others stay on open ground."""
        known = list(state.terrain.by_id) if state.terrain else ["nothing"]
        features = random_features(self.random, 3, size=9) if self.built_up else []
        if tag == "remove_terrain":
            return {"type": tag, "ids": [self.random.choice(known)]}
        if tag == "change_terrain":
            features = [each | {"id": self.random.choice(known)} for each in features[:1]]
        return {"type": tag, "features": features}

    def blind(self, state, tag):
        if tag.endswith("_terrain"):
            return self.terrain(state, tag)
        command = {"type": tag} | self._fields(BLIND[tag], state)
        if issubclass(COMMANDS[tag], Action) and state.turn and self.maybe(0.9):
            command["actor"] = state.turn
        afflicted = [one for one in state.combatants.values() if one.conditions]
        if tag == "remove_condition" and afflicted and self.maybe(0.5):
            command |= {"who": afflicted[0].who, "condition": afflicted[0].conditions[0].name}
        if tag == "amend":
            command["profile"] = self.random.choice(PROFILE_CHANGES)
        if tag == "spend_fate":
            command["who"] = [*state.combatants] or "nobody"
        return command

    def _fields(self, struct, state):
        return {
            each.name: self._value(each.name, each.type, state)
            for each in struct.fields
            if each.required or (each.name not in ("id", "expect_seq") and self.maybe(0.25))
        }

    def _value(self, name, kind, state):
        pick = self.random.choice
        if name in ("to", "at", "then_to") and not isinstance(_inner(kind), inspect.IntType):
            return self.point()
        if name == "who" and state.combatants and self.maybe(0.2):
            return self.random.choices([*state.combatants], k=3)
        match _inner(kind):
            case inspect.StructType():
                return {"reason": "because", "allow": ["all"]}
            case inspect.DictType():
                purposes = self.random.sample(sorted(DIE_SIDES), 8)
                return {each: [pick([1, 10, DIE_SIDES[each]]), "roll"] for each in purposes}
            case inspect.LiteralType(values=values):
                return pick(values)
            case inspect.BoolType():
                return self.maybe(0.7)
            case inspect.IntType() | inspect.FloatType():
                return self.random.randint(0, 12)
            case inspect.VarTupleType(item_type=item):
                return [self._value(name, item, state)]
        words = {
            "weapon": [
                "unarmed",
                *(i.weapon.name for c in state.combatants.values() for i in c.items),
            ],
            "condition": CONDITIONS,
            "spell": ["magic_dart", "wings_of_heaven", "hex", pick(SPELLS)],
            "dose": DOSES,
            "choice": ["dodge", "parry", "none", "reroll", "keep"],
            "skill": ["perception", "heal", "juggling"],
            "side": ["red", "blue"],
            "door": ["nothing", *(state.terrain.doors if state.terrain else ())],
        }
        return pick(words.get("weapon" if name == "stow" else name, [*state.combatants, "nobody"]))


def _inner(kind):
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        kind = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
    return kind


def play(seed, steps):
    chance, fight = Chance(seed), Fight()
    for command in chance.opening():
        while fight.state.pending:
            fight.send(legal_actions(fight.state)[-1].command)
        fight.send(command)
    for _ in range(steps):
        try:
            fight.send(chance.command(fight.state))
        except Refusal as refusal:
            fight.refusals.append(refusal.with_traceback(None))
    return fight
