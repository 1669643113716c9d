// The terrain from above. It is drawn once, in yards, and the camera only moves and scales that.

import { h, memo } from "affray/dom.js";
import { yardsText } from "affray/text.js";

/** @import { Camera } from "affray/field/camera.js" */
/** @import { Labels } from "affray/field/overlap.js" */

const MOST_LABELS = 60;
const WALLS_A_PATH = 16;
const OPEN_DEGREES = 65;
const TEXTURES = /** @type {const} */ (["stairs", "difficult", "obscuring"]);

/**
 * In yards, with y running down as SVG has it.
 * @param {Pick<Feature, "kind" | "points">} feature
 */
export function outline({ kind, points }) {
  return `M${points.map(([x, y]) => `${x} ${-y}`).join("L")}${kind === "area" ? "z" : ""}`;
}

/** @param {Camera} camera @param {Child[]} children Drawn in yards. */
export function inYards(camera, ...children) {
  const { x, y } = camera.toScreen([0, 0]);
  return h("g.yards", { transform: `translate(${x} ${y}) scale(${camera.scale})` }, children);
}

/** @param {Point[]} points @returns {Box} */
export function boxOf(points) {
  const box = { west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (const [x, y] of points) {
    [box.west, box.east] = [Math.min(box.west, x), Math.max(box.east, x)];
    [box.south, box.north] = [Math.min(box.south, y), Math.max(box.north, y)];
  }
  return box;
}

/** Two opposite corners of the picture, or else of all that is drawn. */
export const cornersOf = memo((/** @type {Terrain} */ { picture, features }) => {
  const [x, y] = picture?.at ?? [0, 0];
  const { west, south, east, north } = picture
    ? { west: x, south: y, east: x + picture.size[0], north: y + picture.size[1] }
    : boxOf(features.flatMap(({ points }) => points));
  return /** @type {Point[]} */ ([
    [west, south],
    [east, north],
  ]);
});

/** The roofs and pits. */
export const reliefOf = memo((/** @type {Terrain} */ { features }) =>
  features.flatMap(({ elevation, points, stairs }) =>
    elevation ? { elevation, stairs, points, ...boxOf(points) } : [],
  ),
);

/**
 * It has a layer of its own, so that a token's move does not paint every wall again.
 * @param {Scene} scene @param {string | undefined} image The picture's address.
 */
export function ground({ terrain, camera }, image) {
  if (!terrain) return null;
  const drawn = inYards(camera, picture(terrain, image), features(terrain));
  return h("div.ground", { "aria-hidden": true }, h("svg", null, textures(), drawn));
}

const picture = memo((/** @type {Terrain} */ terrain, /** @type {string=} */ href) => {
  if (!terrain.picture) return null;
  const [[x, south], [east, north]] = cornersOf(terrain);
  const frame = { x, y: -north, width: east - x, height: north - south };
  return [
    h("rect.sheet", frame),
    href && h("image", { ...frame, href, preserveAspectRatio: "none" }),
  ];
});

const features = memo((/** @type {Terrain} */ { features }) => {
  const walls = batched(features.filter(({ kind, height }) => kind === "wall" && !height));
  const low = batched(features.filter(({ kind, height }) => kind === "wall" && height));
  /** @param {string} selector @param {string[]} paths */
  const layer = (selector, paths) => paths.map((d) => h(selector, { d }));
  return h(
    "g",
    null,
    features.filter(({ kind }) => kind === "area").map(area),
    [layer("path.casing.thin", low), layer("path.low-wall", low)],
    [layer("path.casing", walls), layer("path.wall", walls)],
    features.filter(({ kind }) => kind === "door").map(door),
  );
});

/**
 * A few to a path: the browser skips a path that is out of view, but never a part of one.
 * @param {Feature[]} walls
 */
function batched(walls) {
  return Array.from({ length: Math.ceil(walls.length / WALLS_A_PATH) }, (_, n) =>
    walls
      .slice(n * WALLS_A_PATH, (n + 1) * WALLS_A_PATH)
      .map(outline)
      .join(""),
  );
}

/** @param {Feature} feature */
function area(feature) {
  const [d, { elevation }] = [outline(feature), feature];
  const level = elevation ? (elevation > 0 ? "roof" : "pit") : elevation === 0 && "level";
  const style = { "--depth": `${Math.min(60, 18 + 3 * Math.abs(elevation ?? 0))}%` };
  const kinds = TEXTURES.filter((name) => feature[name]);
  return [
    (level || !kinds.length) && h("path.area", { d, style, class: level }),
    kinds.map((name) => h("path.texture", { d, class: name, fill: `url(#${name})` })),
  ];
}

/** @param {Feature} feature */
function door(feature) {
  const [d, [x, y]] = [outline(feature), feature.points[0]];
  const transform = feature.open ? `rotate(${-OPEN_DEGREES} ${x} ${-y})` : null;
  return h(
    "g.door",
    { class: [feature.open && "open", feature.hidden && "secret"] },
    // The sill covers any wall that the door was drawn over.
    feature.open && [h("path.sill", { d }), h("path.threshold", { d })],
    h("path.frame", { d, transform }),
    h("path.leaf", { d, transform }),
  );
}

const textures = memo(() => {
  /** @param {string} id @param {number} side @param {Child[]} content */
  const tile = (id, side, ...content) =>
    h("pattern", { id, width: side, height: side, patternUnits: "userSpaceOnUse" }, content);
  return h(
    "defs",
    null,
    tile("stairs", 1, h("path", { d: "M0 .75h.5v-.5h.5" })),
    tile("difficult", 1.6, h("path", { d: "M.15 .55l.2-.3.2.3M.95 1.35l.2-.3.2.3" })),
    tile(
      "obscuring",
      2,
      h("rect", { width: 2, height: 2 }),
      h("path", { d: "M.1 .5q.25-.25.5 0t.5 0M.9 1.5q.25-.25.5 0t.5 0" }),
    ),
  );
});

/** Unseen shapes, wide enough for a finger, that tell which feature a press is on. */
export const handles = memo((/** @type {Terrain} */ { features }, /** @type {boolean} */ all) =>
  h(
    "g.handles",
    null,
    (all ? ["area", "wall", "door"] : ["door"]).map((kind) =>
      features
        .filter((one) => one.kind === kind)
        .map((one) => h("path", { d: outline(one), class: `of-${kind}`, "data-feature": one.id })),
    ),
  ),
);

/**
 * The height of each roof and pit that has room for it.
 * @param {Scene} scene @param {Labels} labels
 */
export function heights({ terrain, camera, rem }, labels) {
  const roomy = (terrain ? reliefOf(terrain) : []).filter(
    ({ west, east, stairs }) => !stairs && (east - west) * camera.scale > 1.6 * rem,
  );
  return roomy.slice(0, MOST_LABELS).map(({ elevation, points, ...box }) => {
    const text = `${elevation > 0 ? "▲" : "▼"} ${yardsText(Math.abs(elevation))}`;
    const middle = camera.toScreen([(box.west + box.east) / 2, (box.south + box.north) / 2]);
    /** @param {number} from @param {number} to @param {number} most */
    const towards = (from, to, most) => from + Math.max(-most, Math.min(most, to - from));
    const tries = points
      .slice(-8)
      .reverse()
      .map((point) => {
        const { x, y } = camera.toScreen(point);
        const across = labels.widthOf(text) / 2 + rem * 0.2;
        return { x: towards(x, middle.x, across), y: towards(y, middle.y, rem * 0.8) };
      });
    const spot = labels.place(text, tries);
    return spot && h("text.height", spot, text);
  });
}
