// The battlefield from the side: who is how high, lined up under the map.

import { h } from "affray/dom.js";
import { drawHolds, drawMarks, stillAt } from "affray/field/marks.js";
import { Labels, spreadAlong } from "affray/field/overlap.js";
import { ridersIn } from "affray/field/pairs.js";
import { backdrop } from "affray/field/relief.js";
import { lookOf, token } from "affray/field/token.js";

/** @import { Backdrop } from "affray/field/relief.js" */

const LABELS_REM = 4.4;

/** With everyone on level ground, the side view would tell nothing. @param {Frame} frame */
export function hasHeights({ combatants, marks }) {
  const raised = (/** @type {Combatant} */ one) => one.altitude !== "ground" || one.elevation;
  return [...combatants.values()].some(raised) || marks.some(concernsHeight);
}

/** @param {Scene} scene @param {Size} size */
export function sideView(scene, size) {
  const { frame, rem } = scene;
  const behind = backdrop(scene, size);
  const { radius, heightOf } = behind;
  const labels = new Labels(size, rem);
  labels.reserve({ x: 0, y: size.height / 2 }, 2 * LABELS_REM * rem, size.height);
  /** @type {Map<number, Combatant[]>} */
  const rows = new Map();
  const riders = ridersIn(frame);
  for (const one of frame.combatants.values()) {
    if (riders.includes(one)) continue;
    const y = heightOf(one.altitude, one.elevation ?? 0);
    rows.set(y, [...(rows.get(y) ?? []), one]);
  }
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  const tokens = [...rows].flatMap(([y, members]) => {
    const row = lineUp(members, y, radius, scene, size);
    return row.members.flatMap(({ one: first, spot }) => {
      labels.reserve(spot, row.radius * 2.2);
      const piece = [first, ...riders.filter(({ riding }) => riding === first.who)];
      const size = row.radius * (piece.length > 1 ? 0.78 : 1);
      return piece.map((one) => {
        spots.set(one.who, spot);
        return token(one, frame, spot, size, { ...lookOf(one.who, scene), full: false });
      });
    });
  });
  /** @type {import("affray/field/marks.js").Surface} */
  const surface = { spots, radius, labels, ends: (mark) => ends(mark, scene, spots, behind) };
  const marks = drawMarks(frame.marks.filter(concernsHeight), surface);
  return [
    h("g", null, behind.drawn),
    h("g", null, drawHolds(frame, surface), marks.under),
    tokens,
    h("g.captions", null, marks.over),
  ];
}

/** @param {Mark} mark */
function concernsHeight([kind, , start, end]) {
  const raised = start[2] !== "ground" || end[2] !== "ground" || start[3] !== end[3];
  return kind === "leap" || kind === "fall" || (raised && kind !== "harm" && kind !== "blow");
}

/**
 * Those at one height, side by side. Too many for one row shrink, and stand in two.
 * @param {Combatant[]} level @param {number} y @param {number} radius
 * @param {Scene} scene @param {Size} size
 */
function lineUp(level, y, radius, { spots, rem, terrain }, size) {
  const members = level
    .map((one) => ({ one, spot: { x: spots.get(one.who)?.x ?? 0, y } }))
    .sort((a, b) => a.spot.x - b.spot.x);
  // Among roofs, nobody is pushed off his own to make room for a label.
  const [left, right] = [(terrain ? 0 : LABELS_REM * rem) + radius, size.width - radius * 1.5];
  const gap = Math.min(radius * 2.5, Math.max(0, right - left) / Math.max(1, members.length - 1));
  const crowded = gap < radius * 2.2;
  const row = members.map(({ spot }) => spot);
  spreadAlong(row, gap, left, right);
  if (crowded) row.forEach((spot, n) => (spot.y += (n % 2 ? 0.8 : -0.8) * radius));
  return { members, radius: crowded ? Math.min(radius * 0.8, gap) : Math.min(radius, gap / 2.3) };
}

/**
 * @param {Mark} mark @param {Scene} scene @param {Map<string, Spot>} spots @param {Backdrop} behind
 * @returns {[Spot, Spot]}
 */
function ends([kind, , start, end], { frame, camera }, spots, { heightOf, band }) {
  /** @param {Place} place */
  const spotOf = (place) => {
    const [who, at, altitude, elevation = 0] = place;
    const now = spots.get(who) ?? { x: -99, y: -99 };
    if (stillAt(frame, place)) return now;
    const moved = at && `${frame.combatants.get(who)?.at}` !== `${at}`;
    return { x: moved ? camera.toScreen(at).x : now.x, y: heightOf(altitude, elevation) };
  };
  const [from, to] = [spotOf(start), spotOf(end)];
  // A drop from a ledge, or a leap seen end on, would otherwise have no length to draw.
  if (kind === "fall" && from.y === to.y) return [from, { x: to.x, y: to.y + band }];
  const endOn = Math.abs(to.x - from.x) < band;
  if (endOn && (kind === "leap" || (kind === "move" && !start[1]))) {
    return [{ x: to.x - band * 2, y: from.y }, to];
  }
  return [from, to];
}
