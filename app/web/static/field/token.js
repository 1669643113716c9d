// A combatant's token. A side has a shape as well as a colour.

import { h } from "affray/dom.js";
import { beast, partOf } from "affray/field/pairs.js";

// Each fits a circle of radius 10, give or take its corners.
const SHAPES = [
  "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z",
  "M0-12L12 0 0 12-12 0z",
  "M-9-9H9V9H-9z",
  "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0z",
  "M-9.5-9.5h19V2Q9 8 0 12-9 8-9.5 2z",
];
const CHEVRONS = { ground: 0, hovering: 1, low: 2, high: 3 };

/** @param {string[]} sides @param {string} side */
export function sideClass(sides, side) {
  return `side-${sideNumber(sides, side)}`;
}

/** @param {string[]} sides @param {string} side */
function sideNumber(sides, side) {
  return Math.max(0, sides.indexOf(side)) % SHAPES.length;
}

/**
 * The shape and its letters, around the origin.
 * @param {Combatant} one
 * @param {string[]} sides
 */
export function face(one, sides) {
  const size = Math.min(9.4, 22 / [...one.letters].length);
  return h(
    "g.face",
    { class: [sideClass(sides, one.side), !one.alive && "dead", one.hidden && "unseen"] },
    h("path.shape", { d: SHAPES[sideNumber(sides, one.side)] }),
    h("text", { y: 0.5, "font-size": size }, one.letters),
    !one.alive && h("path.slain", { d: "M-10 10L10-10" }),
  );
}

/**
 * A token in running text.
 * @param {Combatant} one
 * @param {string[]} sides
 */
export function badge(one, sides) {
  return h("svg.badge", { viewBox: "-13 -13 26 26", "aria-hidden": true }, face(one, sides));
}

/**
 * A side's bare shape, for a legend.
 * @param {string[]} sides
 * @param {string} side
 */
export function swatch(sides, side) {
  const shape = h("path.shape", { d: SHAPES[sideNumber(sides, side)] });
  const props = { viewBox: "-13 -13 26 26", "aria-hidden": true, class: sideClass(sides, side) };
  return h("svg.swatch.face", props, shape);
}

/** @param {string} who @param {import("affray/field/battlefield.js").Scene} scene */
export function lookOf(who, { selected, overlay }) {
  const chosen = overlay.chosen?.includes(who) ?? false;
  return { selected: who === selected, chosen, target: who === overlay.target };
}

/**
 * @param {Combatant} one @param {Frame} frame @param {Spot} spot @param {number} radius
 * @param {ReturnType<typeof lookOf> & { full: boolean }} look
 */
export function token(one, frame, { x, y }, radius, { selected, chosen, target, full }) {
  const part = partOf(one, frame);
  const saddle = part === "rider" ? " translate(-1px, -5px) scale(0.85)" : "";
  const style = { transform: `translate(${x}px, ${y}px) scale(${radius / 10})${saddle}` };
  // A mount's rings go round the pair.
  const ring = part === "mount" ? { cx: 1, cy: 2, transform: "scale(1.4)" } : {};
  return h(
    "g.token",
    { key: one.who, style, "data-who": one.who, "data-altitude": one.altitude, class: part },
    h("title", null, one.name),
    full && part !== "rider" && one.altitude !== "ground" && shadow(CHEVRONS[one.altitude]),
    one.who === frame.turn && h("circle.acting", { r: 14, ...ring }),
    (chosen || (selected && !target)) &&
      h("circle.selected", { r: 15.5, ...ring, class: chosen && "chosen" }),
    target && h("path.sights", { d: "M-15-8v-7h7M15-8v-7h-7M-15 8v7h7M15 8v7h-7" }),
    part === "mount" ? beast(one, sideClass(frame.sides, one.side)) : face(one, frame.sides),
    full &&
      one.alive && [
        healthBar(one),
        part !== "mount" && chevrons(CHEVRONS[one.altitude]),
        conditions(one),
      ],
  );
}

/** @param {number} level */
function shadow(level) {
  return h("circle.shadow", { cx: 2.5 * level, cy: 3.5 * level, r: 10 });
}

/** @param {number} level */
function chevrons(level) {
  const d = Array.from({ length: level }, (_, n) => `M-15.5 ${-5 - 3.4 * n}l4-3 4 3`).join("");
  return level > 0 && [h("path.chevron-edge", { d }), h("path.chevron", { d })];
}

/** With no numbers to go by, the wounded get a broken bar. @param {Combatant} one */
function healthBar({ wounds, max_wounds, health }) {
  const share = max_wounds ? (wounds ?? 0) / max_wounds : health === "down" ? 0 : 1;
  const vague = !max_wounds && health === "wounded";
  return [
    h("path.health-track", { d: "M-10.5 14h21" }),
    h("path.health", { d: `M-10 14h${20 * share}`, class: [health, vague && "vague"] }),
  ];
}

/** @param {Combatant} one */
function conditions(one) {
  const effects = one.effects.filter(({ name }) => name !== "mounted");
  if (!effects.length) return null;
  const text = effects.length > 1 ? effects.length : [...effects[0].name][0].toUpperCase();
  const disc = h("circle", { r: 4.8 });
  return h("g.afflicted", { transform: "translate(10 -9)" }, disc, h("text", { y: 0.3 }, text));
}
