// From what was typed to the fields of a command. What does not fit is sent too, so that the
// server says what is wrong with it.

import { spaced } from "affray/text.js";

/**
 * What was typed, as the fields of a command.
 * @param {Field[]} fields
 * @param {Json} values
 * @param {Frame} [frame]
 * @returns {Json}
 */
export function filledIn(fields, values, frame) {
  const pairs = fields.map((field) => [field.name, parsed(field, values[field.name], frame)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {Field} field @param {any} typed @param {Frame} [frame] */
function parsed({ kind, required, worth, fields = [] }, typed, frame) {
  if (typed === undefined || typed === null) return kind === "flag" && required ? false : undefined;
  if (worth) return typed ? worth : undefined;
  if (kind === "group") {
    const inner = filledIn(fields, typed, frame);
    return Object.keys(inner).length ? inner : undefined;
  }
  if (kind === "combatants") return [typed].flat();
  if (kind === "point") return `${typed}` === "," ? undefined : typed.map(numeric);
  if (typeof typed !== "string") return typed;
  if (!typed.trim()) return undefined;
  if (kind === "number" || kind === "amount") return numeric(typed);
  if (kind === "list") return typed.split(/[,;]/).flatMap((item) => item.trim() || []);
  if (kind === "side") return knownSide(typed, frame);
  if (kind === "json") return structured(typed);
  return kind === "text" ? typed.trim() : typed;
}

/** "party" is the side "Party", if the fight has one. @param {string} typed @param {Frame} [frame] */
function knownSide(typed, frame) {
  const plain = (/** @type {string} */ side) => side.trim().replace(/\s+/g, " ").toLowerCase();
  if (frame?.sides.includes(typed)) return typed;
  return frame?.sides.find((side) => plain(side) === plain(typed)) ?? typed.trim();
}

/** Takes a decimal comma and a true minus sign too. @param {string | number} typed */
export function numeric(typed) {
  const text = `${typed}`.trim().replace(",", ".").replace(/[−–]/, "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : typed;
}

/** @param {string} typed */
function structured(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/**
 * For each typed name, the weapon that he had, which may have numbers of its own, or else the name.
 * @param {string[]} typed
 * @param {any[]} had
 */
export function weaponsNamed(typed, had) {
  const plain = (/** @type {any} */ weapon) => spaced(weapon.name ?? weapon).toLowerCase();
  return typed.map((name) => had.find((weapon) => plain(weapon) === plain(name)) ?? name);
}
