// The form for a spell. The server's preview says how it is aimed, its chance and whom it reaches.

import { timeText } from "affray/console/spellbook.js";
import { h } from "affray/dom.js";
import { counted, nameOf, percent, signed, titled } from "affray/text.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const AIM = ["target", "targets", "at"];
const FOR_ONE_SPELL = [...AIM, "choice", "halves", "ingredient", "altitude", "toward", "weapon"];

/**
 * Of all the fields of a cast, those that this spell has a use for.
 * @param {Draft} draft @param {Casting} casting @param {Field[]} all @param {Frame} frame
 */
export function spellFields({ values }, { spell, lores }, all, frame) {
  /** @param {string | false | undefined} name @param {Partial<Field>} changes @returns {Field[]} */
  const field = (name, changes = {}) =>
    all.filter((one) => one.name === name).map((one) => ({ ...one, help: "", ...changes }));
  const which = field(lores && "spell", { kind: "choice", choices: [], groups: lores });
  if (!spell) return { first: which, rest: [] };
  const { choices = [], ingredient = 0, halves, most_halves = 0, targeting } = spell;
  const magic = spell.casting_number ? (frame.combatants.get(values.actor)?.sheet?.mag ?? 0) : 0;
  const aim = aimedBy(spell, frame);
  /** @type {[string, string][]} */
  const options = choices.map((one) => [one, one.length < 3 ? one.toUpperCase() : titled(one)]);
  return {
    first: [
      ...which,
      ...field(aim === "target" && aim),
      ...field(aim === "targets" && aim, {
        label: targetsLabel(spell),
        or_self: spell.friendly || targeting !== "several",
      }),
      ...field(options.length > 0 && "choice", {
        kind: "choice",
        choices: options,
        ...(spell.dispels ? { label: "Spell to dispel", default: choices[0] } : { required: true }),
      }),
    ],
    rest: [
      ...field(magic > 1 && "power", amounts(1, magic, `${magic}`, "Casting dice")),
      ...field(
        most_halves > halves && "halves",
        amounts(halves, most_halves, `${halves}`, "Half actions"),
      ),
      ...field(ingredient > 0 && "ingredient", {
        kind: "flag",
        worth: ingredient,
        label: `Use the ingredient (+${ingredient})`,
      }),
      ...field(spell.dark_magic && "dark_magic", { label: "Use Dark Magic" }),
      ...field(aim === "at" && aim, { label: "Aimed at" }),
      ...field(aim === "at" && spell.template && spell.template !== "cone" && "altitude"),
      ...field(spell.knocks_back && "toward", { label: "Thrown toward" }),
      ...field(spell.on_weapon && "weapon"),
    ],
  };
}

/** The field that aims it, if any does. @param {SpellPreview} spell @param {Frame} frame */
export function aimedBy({ targeting, on_caster }, { map }) {
  if (targeting === "one" || targeting === "touch") return "target";
  if (targeting === "several") return "targets";
  if (!map) return targeting === "template" || targeting === "allies" ? "targets" : undefined;
  return targeting === "point" || (targeting === "template" && !on_caster) ? "at" : undefined;
}

/** @param {SpellPreview} spell */
function targetsLabel({ targeting, most_targets }) {
  if (most_targets) return `Targets, up to ${most_targets}`;
  return targeting === "allies"
    ? "Allies who are near (all, if none is ticked)"
    : "Who is under the template";
}

/** @param {number} least @param {number} most @param {string} usual @param {string} label */
function amounts(least, most, usual, label) {
  const numbers = Array.from({ length: most - least + 1 }, (_, n) => `${least + n}`);
  /** @type {[string, string][]} */
  const choices = numbers.map((number) => [number, number]);
  return { kind: "amount", label, choices, default: usual };
}

/** What suited the last spell may not suit this one. @param {Draft} draft @param {Casting} casting */
export function changeSpell(draft, casting) {
  for (const name of FOR_ONE_SPELL) delete draft.values[name];
  [casting.spell, draft.verdict] = [null, null];
}

/** Whether the casting roll comes now, and not in a later turn. @param {Draft} draft */
export function finishes({ casting, verdict }) {
  return (verdict?.cost ?? Infinity) >= (casting?.spell?.halves ?? 0);
}

/** @param {Console} panel @param {Draft} draft @param {Casting} casting */
export function spellPreview(panel, draft, casting) {
  const { spell } = casting;
  if (!spell) return h("p.about", null, "Any spell can be cast, whether he knows it or not.");
  const { casting_number, dice, modifiers = [], gm, range } = spell;
  const terms = modifiers.map(({ name, value }) => `${name} ${signed(value)}`);
  const { needs } = draft.verdict ?? {};
  const facts = [
    casting_number && `${casting_number} on ${[`${dice}d10`, ...terms].join(", ")}`,
    timeText(spell),
    range && `${range} yd`,
    needs && `then ${needs.base.name} ${needs.target}`,
  ];
  return [
    h(
      "div.needs",
      { "aria-live": "polite" },
      casting_number && h("p.number", null, h("small", null, "Chance "), percent(spell.chance)),
      h("p", null, h("b", null, facts.filter(Boolean).join(" · "))),
      h("p", null, spell.summary),
    ),
    spell.automation !== "full" &&
      h("p.advice", null, h("b", null, "Left to the GM: "), gm || "All that it does."),
    !finishes(draft) &&
      h(
        "p.about",
        null,
        `It takes ${counted(spell.halves, "half action")}, so he goes on with it next turn.`,
      ),
    reached(panel.frame, draft, casting, spell),
  ];
}

/** @param {Frame} frame @param {Draft} draft @param {Casting} casting @param {SpellPreview} spell */
function reached(frame, { values }, { previewed }, spell) {
  if (spell.targeting !== "template" && spell.targeting !== "allies") return null;
  const stale = [...AIM, "altitude"].some(
    (name) => `${values[name] ?? ""}` !== `${previewed[name] ?? ""}`,
  );
  const tags = caughtBy(spell, frame, values.actor).map(({ who, partly, friend }) =>
    h(
      "span.tag",
      { key: who, class: friend && "friend" },
      nameOf(frame, who),
      (friend || partly) &&
        ` (${[friend && "friend", partly && "partly"].filter(Boolean).join(", ")})`,
    ),
  );
  return h(
    "div.caught",
    { role: "status", "aria-label": "Who would be caught", "aria-busy": stale },
    h("p.tags", null, tags.length ? [h("b", null, "Reaches "), tags] : "It would reach nobody."),
    aimedBy(spell, frame) === "at" && h("small.hint", null, "Tap or drag on the map to aim it."),
  );
}

/**
 * Those of the caster's own side are marked, unless the spell is meant for them.
 * @param {SpellPreview} spell @param {Frame} frame @param {string} caster
 */
export function caughtBy({ caught = [], friendly, targeting }, { combatants }, caster) {
  const [side, harmful] = [combatants.get(caster)?.side, !friendly && targeting !== "allies"];
  return caught.map((one) => ({
    ...one,
    friend: harmful && combatants.get(one.who)?.side === side,
  }));
}

/** @param {Console} panel @param {Draft} draft */
export function channelFirst(panel, { values, casting }) {
  const offer = panel.buttons.find(
    ({ command, verdict }) =>
      command.type === "channel" && command.actor === values.actor && verdict.allowed,
  );
  if (!offer || !casting?.spell?.casting_number) return null;
  const { command, lead, verdict } = offer;
  const open = () => panel.compose(command, { lead, verdict });
  return button(`Channel first (needs ${verdict.needs?.target})`, open, { class: "whole" });
}
