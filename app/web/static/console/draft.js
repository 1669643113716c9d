// A command while it is being filled in, and what it shows on the map.

import { newId } from "affray/api.js";
import { typedDice } from "affray/console/dice.js";
import { filledIn, fits, numeric, toggled } from "affray/console/fields.js";
import { targetOf } from "affray/console/turn.js";

/** @import { Console } from "affray/console/console.js" */

/** @param {Json} command @param {Console} panel @returns {Draft} */
export function newDraft({ type, ...values }, { config }) {
  const form = config.forms[type];
  return {
    id: newId(),
    type,
    label: form.label,
    values,
    lead: null,
    dice: Object.fromEntries(form.dice.map((purpose) => [purpose, ""])),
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
export function fieldsOf({ type, lead }, { config, frame, gm }) {
  const fields = config.forms[type].fields
    .filter((field) => fits(field, frame))
    .filter(({ name }) => name !== "who" && (gm || name !== "circumstances"));
  const first = fields.filter(({ name }) => lead?.includes(name) ?? true);
  return { first, rest: fields.filter((field) => !first.includes(field)) };
}

/** @param {Draft} draft @param {Console} panel @returns {Json} */
export function commandOf(draft, panel) {
  const { id, type, values, dice } = draft;
  const { first, rest } = fieldsOf(draft, panel);
  const fields = filledIn([...first, ...rest], values);
  const { actor, who } = values;
  return { type, id, actor, who, ...fields, dice: typedDice(dice), ruling: rulingOf(draft) };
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
  const list = fieldsOf(draft, panel).first.find(({ kind }) => kind === "combatants");
  if (!list || who === (values.actor ?? values.who)) return false;
  values[list.name] = toggled(values[list.name] ?? [], who);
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
  const onPoint = (at) => {
    values[picking ?? ""] = at;
    if (first.some(({ name }) => name === "target")) values.target = undefined;
  };
  const { actor = values.who, target } = values;
  const rings = ringsOf(draft.verdict?.allowed ? draft.verdict : draft.offered);
  return { actor, target, pins, onDrop, rings, onPoint: picking ? onPoint : undefined };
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
