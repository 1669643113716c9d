// Trails, blows and holds, drawn the same way from above and from the side.

import { h } from "affray/dom.js";

/**
 * @typedef {object} Surface One of the two pictures.
 * @property {Map<string, Spot>} spots Where the tokens are.
 * @property {(mark: Mark) => [Spot, Spot]} ends
 * @property {(mark: Mark) => Spot[]} [turns] The corners that a trail goes round.
 * @property {number} radius
 * @property {import("affray/field/overlap.js").Labels} labels
 */

const BOW = /** @type {Record<string, number>} */ ({ leap: 0.9, blow: 0.7, shot: 0.16 });

/**
 * @param {Mark[]} marks @param {Surface} surface
 * @returns {{ under: Child, over: Child }} What goes beneath the tokens, and what above.
 */
export function drawMarks(marks, surface) {
  const curves = marks.map((mark) => curveOf(mark, surface));
  for (const { start, bend, end } of curves) {
    for (let share = 0; share <= 1; share += 0.125) {
      surface.labels.reserve(along(start, bend, end, share), 4);
    }
  }
  const under = curves.map(
    (curve) =>
      curve.length > surface.radius * 1.2 &&
      h("g.mark", { class: curve.kind }, arrow(curve, surface)),
  );
  const over = curves.map(
    ({ kind, label, start, bend, end }) =>
      label && caption(kind, label, along(start, bend, end, 0.5), surface),
  );
  return { under, over };
}

/** @param {Mark} mark @param {Surface} surface */
function curveOf(mark, { ends, turns, radius }) {
  const [kind, label] = mark;
  const [first, end] = ends(mark);
  // Only the last leg is a curve, and it is straight if there are legs before it.
  const legs = [first, ...(turns?.(mark) ?? [])];
  const start = legs[legs.length - 1];
  const length = Math.max(...legs.map(({ x, y }) => Math.hypot(end.x - x, end.y - y)));
  const bow = Math.min((BOW[kind] ?? 0) * length, 4 * radius + length * 0.05);
  return { kind, label, legs, start, end, length, bend: bent(start, end, bow) };
}

/** @param {Spot} start @param {Spot} bend @param {Spot} end @param {number} share */
function along(start, bend, end, share) {
  return between(between(start, bend, share), between(bend, end, share), share);
}

/** @param {ReturnType<typeof curveOf>} curve @param {Surface} surface */
function arrow({ kind, legs, bend, end }, { radius, spots, labels }) {
  const [start] = legs;
  const straight = legs.map(({ x, y }) => `${x} ${y}`).join("L");
  const onToken = [...spots.values()].includes(end);
  const angle = Math.atan2(end.y - bend.y, end.x - bend.x);
  const short = onToken ? radius * 1.25 : 0;
  const tip = { x: end.x - Math.cos(angle) * short, y: end.y - Math.sin(angle) * short };
  const turn = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  const ghost = kind !== "blow" && kind !== "shot" && ![...spots.values()].includes(start);
  return [
    ghost && h("circle.ghost", { cx: start.x, cy: start.y, r: radius * 0.4 }),
    h("path.trail", { d: `M${straight}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}` }),
    h("path.head", { d: "M2 0l-10-5 2 5-2 5z", transform: `${turn} scale(${labels.rem / 15})` }),
  ];
}

/** @param {string} kind @param {string} label @param {Spot} near @param {Surface} surface */
function caption(kind, label, near, { labels, radius }) {
  const [across, up] = [labels.widthOf(label) / 2, labels.rem * 0.7];
  const offsets = [0, radius * 0.7, radius * 1.4, radius * 2.6].flatMap((clear) => [
    [0, -up - clear],
    [across + clear + 6, 0],
    [-across - clear - 6, 0],
    [0, up + clear],
  ]);
  const tries = offsets.map(([dx, dy]) => ({ x: near.x + dx, y: near.y + dy }));
  const { x, y } = labels.place(label, tries) ?? tries[4];
  return h("text.caption", { x, y, class: kind }, label);
}

/**
 * A grapple is a chain. It arches, or tokens that touch would hide it.
 * @param {Frame} frame
 * @param {Surface} surface
 */
export function drawHolds({ combatants }, { spots, radius, labels }) {
  return [...combatants.values()].map(({ who, grapple, partner }) => {
    const [from, to] = [spots.get(who), spots.get(partner ?? "")];
    if (grapple !== "grappling" || !from || !to) return null;
    const bend = bent(from, to, radius * 4);
    const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
    labels.reserve(along(from, bend, to, 0.5), radius);
    return [h("path.grip", { d }), h("path.chain", { d })];
  });
}

/** @param {Spot} one @param {Spot} other @param {number} share */
function between(one, other, share) {
  return { x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share };
}

/**
 * A control point beside the middle of a line, on its upper side.
 * @param {Spot} start
 * @param {Spot} end
 * @param {number} by
 */
function bent(start, end, by) {
  const angle = Math.atan2(end.y - start.y, end.x - start.x);
  const upward = end.x >= start.x ? by : -by;
  const { x, y } = between(start, end, 0.5);
  return { x: x + Math.sin(angle) * upward, y: y - Math.cos(angle) * upward };
}

/**
 * Whether a combatant is still where a mark has him.
 * @param {Frame} frame
 * @param {Place} place
 */
export function stillAt(frame, [who, at, altitude, elevation = 0]) {
  const one = frame.combatants.get(who);
  return (
    one?.altitude === altitude && (one.elevation ?? 0) === elevation && `${one.at}` === `${at}`
  );
}
