// Drawing on the map: turns presses and drags into features, and shows those not yet stored.

import { filledIn } from "affray/console/values.js";
import { h } from "affray/dom.js";
import { boxOf, inYards, outline } from "affray/field/ground.js";
import { yardsText } from "affray/text.js";

/** @import { Tool } from "affray/terrain/tools.js" */

const MOST_CORNER_HANDLES = 200;
const DOOR_SNAPS_YARDS = 0.6;
const FEWEST_CORNERS = { wall: 2, door: 2, area: 3 };

export class Sketch {
  /** With none, a press selects. @type {Tool | null} */
  tool = null;
  snaps = true;
  /** Those that are already on the map. @type {Feature[]} */
  features = [];
  /** The corners that have been tapped so far. @type {Point[]} */
  corners = [];
  /** What is being dragged out, or moved. @type {Feature | null} */
  #dragged = null;
  /** @type {Point | null} */
  #hovered = null;

  /** @param {{ add: (feature: Feature) => void, change: (feature: Feature) => void }} store */
  constructor(store) {
    this.store = store;
  }

  /** @param {Tool | null} tool */
  take(tool) {
    [this.tool, this.corners] = [tool, []];
  }

  get canFinish() {
    return this.tool !== null && this.corners.length >= FEWEST_CORNERS[this.tool.feature.kind];
  }

  finish() {
    if (this.tool && this.canFinish) this.store.add(made(this.tool, this.corners));
    this.corners = [];
  }

  /** @param {Pointer | null} pointer */
  hover(pointer) {
    this.#hovered = pointer && this.#snapped(pointer.at);
  }

  /** @param {Pointer} start @param {Feature | undefined} selected @returns {Gesture | undefined} */
  gesture(start, selected) {
    if (this.tool) return this.#drawing(this.tool, this.#snapped(start.at));
    return selected && start.feature === selected.id ? this.#moving(selected, start) : undefined;
  }

  /** @param {Tool} tool @param {Point} from @returns {Gesture} */
  #drawing(tool, from) {
    return {
      move: ({ at }) => {
        const to = (this.#hovered = this.#snapped(at));
        const points = tool.feature.kind === "area" ? rectangle(from, to) : [from, to];
        const flat = new Set(points.map(String)).size < points.length;
        this.#dragged = flat || this.corners.length ? null : made(tool, points);
      },
      end: ({ at }, _, dragged) => {
        if (this.#dragged) this.store.add(this.#dragged);
        else if (!dragged || this.corners.length) this.#corner(tool, this.#snapped(at));
        [this.#dragged, this.#hovered] = [null, null];
      },
      cancel: () => (this.#dragged = null),
    };
  }

  /** A tap on the first or the last corner finishes. @param {Tool} tool @param {Point} at */
  #corner({ feature: { kind } }, at) {
    const [first, last] = [this.corners[0], this.corners.at(-1)].map((one) => `${one}` === `${at}`);
    if (!last && !(first && kind === "area")) this.corners = [...this.corners, at];
    if (this.canFinish && (first || last || kind === "door")) this.finish();
  }

  /**
   * The whole feature, or the corner that was pressed.
   * @param {Feature} feature @param {Pointer} start @returns {Gesture}
   */
  #moving(feature, { at: from, corner }) {
    const held = corner === undefined ? null : `${feature.points[corner]}`;
    return {
      move: ({ at }) => {
        const [east, north] = this.#snapped([at[0] - from[0], at[1] - from[1]]);
        const points = feature.points.map(([x, y]) => {
          if (held) return `${[x, y]}` === held ? this.#snapped(at) : [x, y];
          return [x + east, y + north].map((yards) => Number(yards.toFixed(4)));
        });
        this.#dragged = { ...feature, points: /** @type {Point[]} */ (points) };
      },
      end: () => {
        const moved = this.#dragged;
        if (moved && `${moved.points}` !== `${feature.points}`) this.store.change(moved);
        this.#dragged = null;
      },
      cancel: () => (this.#dragged = null),
    };
  }

  /** To whole yards, which are half squares, and a door's post to a wall. @param {Point} at */
  #snapped(at) {
    const steps = this.snaps ? 1 : 10;
    const near = /** @type {Point} */ (at.map((yards) => Math.round(yards * steps) / steps || 0));
    return (this.tool?.feature.kind === "door" && onAWall(this.features, at, near)) || near;
  }

  /** @param {Scene} scene @param {Feature | undefined} selected @param {Feature[]} unsent */
  draw({ camera, rem }, selected, unsent) {
    const [dragged, next] = [this.#dragged, this.tool && this.#hovered];
    const points = this.corners.concat(next && this.corners.length ? [next] : []);
    const begun = points.length ? [{ kind: /** @type {const} */ ("wall"), points }] : [];
    const shapes = [...unsent, ...begun, ...[dragged ?? selected ?? []].flat()];
    const grips = dragged ? [] : (selected?.points ?? []);
    /** @param {Point} at @param {number} size @param {Json} props */
    const dot = (at, size, props = {}) => {
      const { x, y } = camera.toScreen(at);
      return h("circle", { cx: x, cy: y, r: rem * size, ...props });
    };
    const tip = dragged && next && camera.toScreen(next);
    return h(
      "g.sketch",
      null,
      inYards(
        camera,
        shapes.map((one) => h("path", { d: outline(one), class: `of-${one.kind}` })),
      ),
      [...this.corners, ...(next ? [next] : [])].map((at) => dot(at, 0.25)),
      grips.length <= MOST_CORNER_HANDLES &&
        grips.map((at, index) =>
          dot(at, 0.4, { class: "corner", "data-feature": selected?.id, "data-corner": index }),
        ),
      tip &&
        h("g.captions", null, h("text", { x: tip.x, y: tip.y - rem * 1.6 }, sizeText(dragged))),
    );
  }
}

/** @param {Tool} tool @param {Point[]} points @returns {Feature} */
function made({ feature, field, values, down }, points) {
  const given = filledIn(field ? [field] : [], values);
  if (down && typeof given.elevation === "number") given.elevation = -Math.abs(given.elevation);
  return { ...feature, ...given, points };
}

/**
 * If a wall passes close to `at`, its nearest point to `wanted`.
 * @param {Feature[]} features @param {Point} at @param {Point} wanted
 */
function onAWall(features, at, wanted) {
  let [found, least] = [/** @type {Point | null} */ (null), DOOR_SNAPS_YARDS];
  for (const { points } of features.filter(({ kind }) => kind === "wall")) {
    for (let n = 1; n < points.length; n++) {
      const [x, y] = nearestOn(points[n - 1], points[n], at);
      const yards = Math.hypot(x - at[0], y - at[1]);
      if (yards < least) [found, least] = [nearestOn(points[n - 1], points[n], wanted), yards];
    }
  }
  return found && /** @type {Point} */ (found.map((yards) => Number(yards.toFixed(4))));
}

/** @param {Point} start @param {Point} end @param {Point} to @returns {Point} */
function nearestOn([x, y], end, to) {
  const [dx, dy] = [end[0] - x, end[1] - y];
  const ahead = ((to[0] - x) * dx + (to[1] - y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, ahead));
  return [x + dx * share, y + dy * share];
}

/** @param {Point} one @param {Point} other @returns {Point[]} */
function rectangle(one, other) {
  return [one, [other[0], one[1]], other, [one[0], other[1]]];
}

/** @param {Feature} feature */
function sizeText({ kind, points }) {
  const { west, south, east, north } = boxOf(points);
  const [across, up] = [east - west, north - south];
  return kind === "area"
    ? `${Number(across.toFixed(1))} by ${yardsText(up)}`
    : yardsText(Math.hypot(across, up));
}
