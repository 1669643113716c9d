// The battlefield from the side: the four altitudes, lined up under the map.

import { h } from "affray/dom.js";
import { drawHolds, drawMarks, stillAt } from "affray/field/marks.js";
import { Labels, spreadAlong } from "affray/field/overlap.js";
import { lookOf, token } from "affray/field/token.js";
import { ALTITUDES } from "affray/text.js";

/** @import { Scene } from "affray/field/battlefield.js" */

const LEVELS = /** @type {Altitude[]} */ (Object.keys(ALTITUDES));
const EARTH = 0.6;
const LABELS_REM = 4.4;

/** @param {Scene} scene @param {Size} size */
export function sideView(scene, size) {
  const { frame, rem } = scene;
  const band = size.height / (LEVELS.length + EARTH);
  /** @param {Altitude} altitude */
  const heightOf = (altitude) => band * (LEVELS.length - 0.5 - LEVELS.indexOf(altitude));
  const radius = Math.min(band * 0.36, rem * 0.9);
  const labels = new Labels(size, rem);
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  const tokens = LEVELS.flatMap((altitude) => {
    const row = lineUpAt(altitude, heightOf(altitude), radius, scene, size);
    labels.reserve({ x: 0, y: heightOf(altitude) }, 2 * LABELS_REM * rem, rem);
    return row.members.map(({ one, spot }) => {
      spots.set(one.who, spot);
      labels.reserve(spot, row.radius * 2.2);
      return token(one, frame, spot, row.radius, { ...lookOf(one.who, scene), full: false });
    });
  });
  /** @type {import("affray/field/marks.js").Surface} */
  const surface = {
    spots,
    radius,
    labels,
    ends: (mark) => ends(mark, scene, spots, heightOf, band),
  };
  const marks = drawMarks(frame.marks.filter(concernsHeight), surface);
  return [
    bands(band, size, rem),
    h("g", null, drawHolds(frame, surface), marks.under),
    tokens,
    h("g.captions", null, marks.over),
  ];
}

/** @param {Mark} mark */
function concernsHeight([kind, , start, end]) {
  const airborne = start[2] !== "ground" || end[2] !== "ground";
  return kind === "leap" || kind === "fall" || (airborne && kind !== "harm" && kind !== "blow");
}

/**
 * Those at one altitude, side by side. Too many for one row shrink, and stand in two.
 * @param {Altitude} altitude @param {number} y @param {number} radius
 * @param {Scene} scene @param {Size} size
 */
function lineUpAt(altitude, y, radius, { frame, spots, rem }, size) {
  const members = [...frame.combatants.values()]
    .filter((one) => one.altitude === altitude)
    .map((one) => ({ one, spot: { x: spots.get(one.who)?.x ?? 0, y } }))
    .sort((a, b) => a.spot.x - b.spot.x);
  const [left, right] = [LABELS_REM * rem + radius, size.width - radius * 1.5];
  const gap = Math.min(radius * 2.5, Math.max(0, right - left) / Math.max(1, members.length - 1));
  const crowded = gap < radius * 2.2;
  const row = members.map(({ spot }) => spot);
  spreadAlong(row, gap, left, right);
  if (crowded) row.forEach((spot, n) => (spot.y += (n % 2 ? 0.8 : -0.8) * radius));
  return { members, radius: crowded ? Math.min(radius * 0.8, gap) : Math.min(radius, gap / 2.3) };
}

/**
 * @param {Mark} mark @param {Scene} scene @param {Map<string, Spot>} spots
 * @param {(altitude: Altitude) => number} heightOf @param {number} band
 * @returns {[Spot, Spot]}
 */
function ends([kind, , start, end], { frame, camera }, spots, heightOf, band) {
  /** @param {Place} place */
  const spotOf = (place) => {
    const [who, at, altitude] = place;
    const now = spots.get(who) ?? { x: -99, y: -99 };
    if (stillAt(frame, place)) return now;
    const moved = at && `${frame.combatants.get(who)?.at}` !== `${at}`;
    return { x: moved ? camera.toScreen(at).x : now.x, y: heightOf(altitude) };
  };
  const [from, to] = [spotOf(start), spotOf(end)];
  // A drop from a ledge, or a leap seen end on, would otherwise have no length to draw.
  if (kind === "fall" && start[2] === end[2]) return [from, { x: to.x, y: to.y + band }];
  const endOn = Math.abs(to.x - from.x) < band;
  if (endOn && (kind === "leap" || (kind === "move" && !start[1]))) {
    return [{ x: to.x - band * 2, y: from.y }, to];
  }
  return [from, to];
}

/** @param {number} band @param {Size} size @param {number} rem */
function bands(band, { width }, rem) {
  const ground = band * LEVELS.length;
  return h(
    "g",
    null,
    LEVELS.map((altitude, level) => {
      const y = ground - band * (level + 1);
      return [
        h("rect.sky", { y, width, height: band, class: altitude }),
        h("text.level", { x: rem * 0.6, y: y + band / 2 }, ALTITUDES[altitude]),
      ];
    }),
    h("rect.earth", { y: ground, width, height: band * EARTH + 1 }),
    h("path.rule", { d: `M0 ${ground}h${width}` }),
  );
}
