// One combatant in full, as far as the viewer may know him.

import { h } from "affray/dom.js";
import { badge } from "affray/field/token.js";
import { machinesOf } from "affray/panels/machines.js";
import { healthText } from "affray/panels/order.js";
import { counted, spaced, titled } from "affray/text.js";

const CHARACTERISTICS = ["WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "SB", "TB", "M"];
const PLACES = /** @type {Json} */ ({ main: "in hand", off: "off hand" });

/**
 * @param {Combatant | undefined} one
 * @param {Frame} frame
 * @param {Machines} machines
 * @param {Child} [controls]
 */
export function card(one, frame, machines, controls) {
  if (!one) return null;
  const numbers = one.sheet && characteristics(one.sheet);
  const standing = one.alive && one.max_wounds ? `${healthText(one)} Wounds` : healthText(one);
  return h(
    "section.card.panel.scrolls",
    { "aria-label": "Selected combatant", tabindex: 0 },
    h(
      "header",
      null,
      badge(one, frame.sides),
      h("div", null, h("h2", null, one.name), h("p.quiet", null, `${one.side} · ${standing}`)),
    ),
    controls,
    controls && numbers,
    !controls && [machinesOf(one, machines), numbers],
    one.sheet && details(one, one.sheet),
    controls && machinesOf(one, machines),
  );
}

/** @param {Json} numbers A sheet or a profile. */
export function characteristics(numbers) {
  const cells = [...CHARACTERISTICS, "Fly", "Mag"].map((label) => {
    const value = numbers[label.toLowerCase()];
    return value !== undefined && h("div", null, h("dt", null, label), h("dd", null, value));
  });
  return h("dl.numbers", null, cells);
}

/** @param {Combatant} one @param {Json} sheet */
function details(one, sheet) {
  const { weapons = [], armour = {}, initiative, fate, fortune_points, insanity, player } = one;
  /** @type {string[]} */
  const notApplied = sheet.not_applied ?? [];
  /** @type {string[]} */
  const talents = sheet.talents ?? [];
  return facts({
    Initiative: initiative === null ? [] : [`${initiative}`],
    Weapons: weapons.map(weaponText),
    Armour: Object.entries(armour).flatMap(([part, n]) => (n ? `${spaced(part)} ${n}` : [])),
    Fate:
      sheet.fate || fortune_points
        ? [`${fate}, with ${counted(fortune_points ?? 0, "Fortune point")}`]
        : [],
    Insanity: player || insanity ? [counted(insanity ?? 0, "point")] : [],
    Kind: (sheet.kinds ?? []).map(titled),
    Skills: skillsOf(sheet),
    Talents: talents.filter((talent) => !notApplied.includes(talent)).map(titled),
    Spells: (sheet.spells ?? []).map(titled),
    Carries: dosesOf(sheet),
    "Not applied": notApplied.map(titled),
    Notes: sheet.notes ?? [],
  });
}

/** Each with its mastery, as in "Dodge blow +10". @param {Json} sheet @returns {string[]} */
export function skillsOf({ skills = [], mastery = {} }) {
  return skills.map(
    (/** @type {string} */ id) => titled(id) + (mastery[id] ? ` +${mastery[id]}` : ""),
  );
}

/** As in "healing draught × 2". @param {Json} sheet */
export function dosesOf({ doses = {} }) {
  return Object.entries(doses).flatMap(([id, left]) => (left ? `${spaced(id)} × ${left}` : []));
}

/** Terms with their lists, leaving out the empty ones. @param {Record<string, string[]>} lists */
export function facts(lists) {
  const rows = Object.entries(lists).map(
    ([term, items]) => items.length > 0 && [h("dt", null, term), h("dd", null, items.join(", "))],
  );
  return h("dl.facts", null, rows);
}

/** @param {NonNullable<Combatant["weapons"]>[0]} weapon */
function weaponText({ name, place, shots, jammed }) {
  const state = [PLACES[place] ?? place, jammed && "jammed", shots === 0 && "not loaded"];
  return `${spaced(name)} (${state.filter(Boolean).join(", ")})`;
}
