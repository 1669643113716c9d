// A command while it is being filled in, and what it shows on the map.

import { newId } from "affray/api.js";
import { typedDice } from "affray/console/dice.js";
import { fits, toggled } from "affray/console/fields.js";
import { aiming } from "affray/console/aiming.js";
import { changeSpell, finishes, spellFields } from "affray/console/casting.js";
import { targetOf } from "affray/console/turn.js";
import { filledIn, numeric } from "affray/console/values.js";

/** @import { Console } from "affray/console/console.js" */

/** @param {Json} command @param {Console} panel @returns {Draft} */
export function newDraft({ type, ...values }, { config }) {
  return {
    id: newId(),
    type,
    label: config.forms[type].label,
    values,
    opening: { ...values },
    lead: null,
    dice: {},
    extraDice: [],
    ruling: {},
    picking: null,
    verdict: null,
    odds: null,
  };
}

/**
 * Those shown first, and those folded away.
 * @param {Draft} draft
 * @param {Console} panel
 */
export function fieldsOf(draft, { config, frame, gm }) {
  const { type, lead, casting } = draft;
  const fields = config.forms[type].fields
    .filter((field) => fits(field, frame))
    .filter(({ name, kind }) => name !== "who" || kind !== "combatant")
    .filter(({ name, gm_only }) => gm || !(gm_only || name === "who"));
  if (casting) return spellFields(draft, casting, fields, frame);
  const first = fields.filter(({ name }) => lead?.includes(name) ?? true);
  // Two lists of the same names would be taken for one another.
  const listed = first.some(({ kind }) => kind === "combatants");
  const rest = fields.filter(
    (field) => !first.includes(field) && !(listed && field.name === "who"),
  );
  return { first, rest };
}

/**
 * The purpose of each box for a die. A tick box such as Grapple may change the usual ones.
 * @param {Draft} draft @param {Console} panel
 */
export function diceOf(draft, { config }) {
  const { type, values, extraDice, casting } = draft;
  if (casting) {
    const { dice = 0, extra_dice = 0 } = casting.spell ?? {};
    const count = finishes(draft) ? dice + extra_dice : 0;
    return [...Array(count).fill("casting"), ...extraDice];
  }
  const { fields, dice } = config.forms[type];
  const ticked = fields.find((field) => field.dice && values[field.name]);
  return [...(ticked?.dice ?? dice), ...extraDice];
}

/** @param {Draft} draft @param {Console} panel @returns {Json} */
export function commandOf(draft, panel) {
  const { type, values } = draft;
  const { first, rest } = fieldsOf(draft, panel);
  const fields = filledIn([...first, ...rest], values, panel.frame);
  const dice = typedDice(diceOf(draft, panel), draft.dice);
  return {
    type,
    actor: values.actor,
    who: values.who,
    spell: values.spell,
    ...fields,
    dice,
    ruling: rulingOf(draft),
  };
}

/**
 * Sets a field, and with it whatever would otherwise be left over from before.
 * @param {Draft} draft @param {Console} panel @param {string} name @param {unknown} value
 */
export function setField(draft, panel, name, value) {
  const { fields } = panel.config.forms[draft.type];
  const excluded = fields.find((field) => field.name === name)?.excludes ?? [];
  draft.values[name] = value;
  if (name === "spell" && draft.casting) changeSpell(draft, draft.casting);
  if (name === "target" && !draft.casting) followOffer(draft, panel);
  if (name === "target" && worksOnTarget(draft)) delete draft.values.weapon;
  if (name === "target" && draft.casting?.spell?.dispels) delete draft.values.choice;
  for (const other of value ? fields : []) {
    if (excluded.includes(other.name) || other.excludes?.includes(name)) {
      delete draft.values[other.name];
    }
  }
  panel.task.failure = null;
}

/** Whether the weapon that it names is the target's, and not the actor's. @param {Draft} draft */
export function worksOnTarget({ type }) {
  return type === "cast" || type === "use_dose";
}

/**
 * An offer brings what suits its target, such as the altitude at which to meet him.
 * @param {Draft} draft @param {Console} panel
 */
function followOffer(draft, { buttons }) {
  const { label, values, opening } = draft;
  const offer = buttons.find(
    ({ command, ...one }) =>
      one.label === label && command.actor === values.actor && command.target === values.target,
  );
  if (!offer) return;
  for (const name in { ...opening, ...offer.command }) {
    if (name !== "type" && opening[name] !== offer.command[name])
      values[name] = offer.command[name];
  }
  [draft.opening, draft.offered] = [offer.command, offer.verdict];
}

/** @param {Draft} draft */
function rulingOf({ ruling: { allow = [], reason = "", name = "", value = "" } }) {
  const modifiers = value.trim()
    ? [{ name: name.trim() || "GM’s ruling", value: numeric(value) }]
    : [];
  return allow.length || modifiers.length ? { allow, modifiers, reason } : undefined;
}

/**
 * Whether the server could judge it yet.
 * @param {Draft} draft
 * @param {Console} panel
 */
export function isComplete(draft, panel) {
  const { first, rest } = fieldsOf(draft, panel);
  const fields = [...first, ...rest];
  const given = filledIn(fields, draft.values);
  const amounts = fields.filter(({ kind }) => kind === "number" || kind === "point");
  const numbers = [
    ...amounts.flatMap(({ name }) => given[name] ?? []),
    numeric(draft.ruling.value || 0),
  ];
  const goesNowhere =
    first.some(({ name }) => name === "to" || name === "gap") && !Object.keys(given).length;
  return (
    !goesNowhere &&
    numbers.every((number) => typeof number === "number") &&
    fields.every(({ name, required }) => !required || name in given)
  );
}

/**
 * The point that a click on the map sets.
 * @param {Draft} draft
 * @param {Console} panel
 */
export function pickingOf(draft, panel) {
  return draft.picking ?? fieldsOf(draft, panel).first.find(({ kind }) => kind === "point")?.name;
}

/**
 * Ticks or unticks someone, if the form shows a list of combatants that he can be on.
 * @param {Draft} draft @param {Console} panel @param {string} who
 */
export function toggleCombatant(draft, panel, who) {
  const { values } = draft;
  const { first, rest } = fieldsOf(draft, panel);
  const lists = [...first, ...rest.filter(({ name }) => name === "who")];
  const list = lists.find(({ kind }) => kind === "combatants");
  if (!list || (!list.or_self && who === (values.actor ?? values.who))) return false;
  setField(draft, panel, list.name, toggled([values[list.name] ?? []].flat(), who));
  return true;
}

/** @param {Console} panel @returns {Overlay} */
export function overlayOf(panel) {
  const { draft, frame } = panel;
  const onDrop = panel.gm && frame.map ? dropHandler(panel) : undefined;
  if (!draft) return { onDrop, target: frame.prompt ? undefined : targetOf(panel, frame.turn) };
  const { values } = draft;
  const { first, rest } = fieldsOf(draft, panel);
  const points = [...rest, ...first].filter(({ kind }) => kind === "point");
  const given = filledIn(points, values);
  const pins = points
    .filter(({ name }) => given[name]?.every(Number.isFinite))
    .map(({ name, label }) => ({ at: given[name], label }));
  const picking = pickingOf(draft, panel);
  /** @param {Point} at */
  const onPoint = (at) => setField(draft, panel, picking ?? "", at);
  const { actor = [values.who].flat()[0], target } = values;
  const rings = ringsOf(draft.verdict?.allowed ? draft.verdict : draft.offered);
  const aim = (/** @type {Point} */ at) => setField(draft, panel, "at", at);
  const spell = draft.casting && aiming(draft, draft.casting, frame, aim);
  const chosen = values.targets && { chosen: values.targets };
  return {
    actor,
    target,
    pins,
    onDrop,
    rings,
    onPoint: picking ? onPoint : undefined,
    ...chosen,
    ...spell,
  };
}

/** @param {Verdict | null | undefined} verdict */
function ringsOf(verdict) {
  const [short, long] = verdict?.range ?? [];
  return Object.entries({
    reach: verdict?.reach,
    "short range": short,
    "long range": long,
  }).flatMap(([name, yards]) => (yards ? { yards, label: `${name} ${yards} yd` } : []));
}

/**
 * Dragging a token places him before the fight, and proposes a move during it.
 * @param {Console} panel
 */
function dropHandler(panel) {
  return (/** @type {string} */ who, /** @type {Point} */ at) => {
    const move = panel.buttons.find(
      ({ command, verdict }) => command.type === "move" && command.actor === who && verdict.allowed,
    );
    if (!panel.frame.round) panel.send({ type: "set_position", who, at });
    else if (move)
      panel.compose({ ...move.command, to: at }, { lead: move.lead, offered: move.verdict });
    else panel.compose({ type: "set_position", who, at });
  };
}
