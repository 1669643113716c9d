// The battlefield from above.

import { h } from "affray/dom.js";
import { handles, heights, inYards } from "affray/field/ground.js";
import { drawHolds, drawMarks } from "affray/field/marks.js";
import { distance, Labels, spread } from "affray/field/overlap.js";
import { ridersIn } from "affray/field/pairs.js";
import { drawTemplate, templatesOf } from "affray/field/templates.js";
import { lookOf, token } from "affray/field/token.js";
import { shortened } from "affray/text.js";

/** @import { Scene } from "affray/field/battlefield.js" */
/** @import { Camera } from "affray/field/camera.js" */

const LEGEND_REM = 2.2;
const GRID_YARDS = [2, 10, 50, 200, 1000, 10_000, 100_000];

/**
 * Where each token goes, in pixels.
 * @param {Map<string, Point>} places
 * @param {Camera} camera
 * @param {number} rem
 * @param {boolean} amongWalls Tokens then keep closer to where they stand.
 * @param {Combatant[]} riders Each shares his mount's spot.
 */
export function layOut(places, camera, rem, amongWalls, riders) {
  const { width, height } = camera.size;
  const roomEach = Math.sqrt((width * height) / Math.max(1, places.size)) / 5;
  const radius = Math.max(
    (amongWalls ? 0.62 : 0.78) * rem,
    Math.min(camera.scale * 0.66, 1.3 * rem, roomEach),
  );
  const spots = new Map([...places].map(([who, at]) => [who, camera.toScreen(at)]));
  for (const { who } of riders) spots.delete(who);
  const gap = radius * ((amongWalls ? 2.1 : 2.8) + (riders.length ? 0.9 : 0));
  spread([...spots.values()], gap, camera.size, LEGEND_REM * rem);
  for (const { who, riding } of riders)
    spots.set(who, /** @type {Spot} */ (spots.get(`${riding}`)));
  return { spots, radius };
}

/** @param {Scene} scene */
export function topView(scene) {
  const { frame, camera, rem, spots, radius, terrain, overlay } = scene;
  const { doors, editing = false } = overlay;
  const labels = new Labels(camera.size, rem);
  keepCornersClear(labels);
  for (const spot of spots.values()) labels.reserve(spot, radius * 2.3, radius * 2.7);
  /** @param {Place} place */
  const spotOf = ([who, at]) => {
    const stayed = `${frame.combatants.get(who)?.at}` === `${at}`;
    return (at && !stayed ? camera.toScreen(at) : spots.get(who)) ?? { x: -99, y: -99 };
  };
  /** @type {import("affray/field/marks.js").Surface} */
  const surface = {
    spots,
    radius,
    labels,
    ends: ([, , start, end]) => [spotOf(start), spotOf(end)],
    turns: (mark) => (mark[5] ?? []).map((point) => camera.toScreen(point)),
  };
  const marks = drawMarks(frame.marks, surface);
  const layer = (/** @type {Combatant} */ one) => Number(one.alive) + Number(Boolean(one.riding));
  const everyone = [...frame.combatants.values()].sort((a, b) => layer(a) - layer(b));
  return [
    frame.map !== false && grid(camera, rem),
    frame.map && [rings(scene, labels), leaderLines(scene)],
    templatesOf(frame).map((area) => drawTemplate(area, camera)),
    h("g", null, engagements(scene), drawHolds(frame, surface), marks.under),
    terrain && (doors || editing) && inYards(camera, handles(terrain, editing)),
    everyone.map((one) => {
      const spot = /** @type {Spot} */ (spots.get(one.who));
      return token(one, frame, spot, radius, { ...lookOf(one.who, scene), full: true });
    }),
    h("g.captions", null, names(scene, labels), heights(scene, labels), marks.over, pins(scene)),
  ];
}

/** For the legend, the zoom buttons and the scale. @param {Labels} labels */
function keepCornersClear(labels) {
  const { size, rem } = labels;
  labels.reserve({ x: 0, y: 0 }, 2 * size.width, LEGEND_REM * rem * 1.5);
  labels.reserve({ x: size.width, y: 0 }, 28 * rem, 5 * rem);
  labels.reserve({ x: 0, y: size.height }, 16 * rem, 3 * rem);
}

/** @param {Camera} camera @param {number} rem */
function grid(camera, rem) {
  const { width, height } = camera.size;
  const yards = GRID_YARDS.find((step) => step * camera.scale >= rem * 0.9) ?? 1e6;
  const [step, origin] = [yards * camera.scale, camera.toScreen([0, 0])];
  /** @param {number} every */
  const lines = (every) => {
    let d = "";
    for (let x = origin.x % every; x < width; x += every)
      d += `M${Math.round(x) + 0.5} 0V${height}`;
    for (let y = origin.y % every; y < height; y += every)
      d += `M0 ${Math.round(y) + 0.5}H${width}`;
    return d;
  };
  return h(
    "g",
    null,
    h("path.grid", { d: lines(step) }),
    h("path.grid.major", { d: lines(step * 5) }),
    h("path.rule", { d: `M${rem} ${height - rem * 1.1}v${rem * 0.3}h${step}v${-rem * 0.3}` }),
    h("text.scale", { x: rem * 1.4 + step, y: height - rem * 0.8 }, `${yards} yards`),
  );
}

/** With no map, a line joins those who are engaged. @param {Scene} scene */
function engagements({ frame, spots }) {
  return [...frame.combatants.values()].map(({ who, engaged }) =>
    engaged.map((other) => {
      const [from, to] = [spots.get(who), spots.get(other)];
      return (
        who < other &&
        from &&
        to &&
        h("path.engaged", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` })
      );
    }),
  );
}

/**
 * Reach and range, around the one who acts.
 * @param {Scene} scene
 * @param {Labels} labels
 */
function rings({ frame, camera, overlay }, labels) {
  const at = frame.combatants.get(overlay.actor ?? "")?.at;
  if (!at) return null;
  const { x, y } = camera.toScreen(at);
  return overlay.rings?.map(({ yards, label }) => {
    const r = yards * camera.scale;
    const rim = Array.from({ length: 48 }, (_, n) => (n * Math.PI) / 24).map((angle) => ({
      x: x + Math.sin(angle) * r,
      y: y - Math.cos(angle) * r,
    }));
    const spot = labels.place(label, rim);
    return h("g.ring", null, h("circle", { cx: x, cy: y, r }), spot && h("text", spot, label));
  });
}

/**
 * A line from each token that a crowd has pushed aside to where he truly stands.
 * @param {Scene} scene
 */
function leaderLines({ frame, camera, spots, radius }) {
  return [...spots].map(([who, spot]) => {
    const { x, y } = camera.toScreen(frame.combatants.get(who)?.at ?? [0, 0]);
    const pushed = Math.hypot(x - spot.x, y - spot.y) > radius;
    return pushed && h("path.tether", { d: `M${spot.x} ${spot.y}L${x} ${y}m-1.5 0h3` });
  });
}

/**
 * As many names as fit, those that matter most first. None goes nearer to another token than to
 * its own, where it would name the wrong one.
 * @param {Scene} scene
 * @param {Labels} labels
 */
function names({ frame, spots, radius, rem, selected, overlay }, labels) {
  const first = [frame.turn, overlay.target, selected];
  /** @param {Combatant} one */
  const rank = (one) => (first.includes(one.who) ? 0 : one.player ? 1 : one.alive ? 2 : 3);
  const mounts = new Set(ridersIn(frame).map(({ riding }) => riding));
  const ranked = [...frame.combatants.values()]
    .filter(({ who }) => !mounts.has(who))
    .sort((one, other) => rank(one) - rank(other));
  const everywhere = [...spots.values()];
  return ranked.slice(0, 40).map(({ who, name, alive, riding }) => {
    const [text, { x, y }] = [shortened(name, 18), /** @type {Spot} */ (spots.get(who))];
    const room = radius * (riding ? 1.4 : 1);
    const [down, across] = [room * 1.6 + rem * 0.55, room * 1.5 + labels.widthOf(text) / 2];
    const tries = [
      { x, y: y + down },
      { x: x - across, y },
      { x: x + across, y },
      { x, y: y - down },
    ];
    /** @param {Spot} place */
    const isHis = (place) =>
      everywhere.every((one) => distance(place, one) >= distance(place, { x, y }));
    const spot = labels.place(text, tries.filter(isHis));
    return spot && h("text.name", { key: who, ...spot, class: !alive && "dead" }, text);
  });
}

/** The points that a command being filled in would go to. @param {Scene} scene */
function pins({ overlay, camera, spots, rem }) {
  let from = spots.get(overlay.actor ?? "");
  return overlay.pins?.map(({ at, label }) => {
    const [start, { x, y }] = [from, (from = camera.toScreen(at))];
    return h(
      "g.pin",
      null,
      start && !overlay.routed && h("path", { d: `M${start.x} ${start.y}L${x} ${y}` }),
      h("circle", { cx: x, cy: y, r: rem * 0.4 }),
      h("text", { x, y: y - rem }, label),
    );
  });
}
