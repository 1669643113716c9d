// Chooses what the camera shows: the whole map where that suits, and otherwise the fight.

import { boxOf, cornersOf } from "affray/field/ground.js";
import { boundsOf, templatesOf } from "affray/field/templates.js";

/** @typedef {Pick<Scene, "frame" | "terrain" | "overlay" | "rem">} Subject */

/** Half the width and height of the sheet that the GM gets to draw on, in yards. */
const SHEET = [18, 13];
const MARGIN_YARDS = 2;

export class Framing {
  #camera;
  /** What stays in view while the GM draws. @type {Box | null} */
  #sheet = null;
  /** The hash of the picture that was last shown. @type {string | undefined} */
  #picture;

  /** @param {import("affray/field/camera.js").Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  reset() {
    this.#camera.release();
    this.#sheet = null;
  }

  /** @param {Subject} subject @param {Point[]} standing @param {Size} size */
  aim(subject, standing, size) {
    const { frame, overlay, rem } = subject;
    if (this.#showMap(subject, standing, size)) return;
    this.#camera.follow([...standing, ...alsoInView(frame, overlay)], size, rem, !frame.map);
  }

  /** Says whether it did. @param {Subject} subject @param {Point[]} standing @param {Size} size */
  #showMap({ frame: { round }, terrain, overlay: { editing }, rem }, standing, size) {
    if (terrain?.picture?.hash !== this.#picture) {
      [this.#picture, this.#sheet] = [terrain?.picture?.hash, null];
      this.#camera.release();
    }
    if (!editing) this.#sheet = null;
    if (!editing && !terrain) return false;
    const corners = terrain ? cornersOf(terrain) : [];
    const room = terrain?.picture ? standing : [...corners, ...standing];
    const shown = [...corners, ...room.flatMap((at) => around(at, [MARGIN_YARDS, MARGIN_YARDS]))];
    if (editing && !terrain?.picture) shown.push(...around(this.#camera.centre, SHEET));
    // A few walls with no picture are no map to be held to.
    if (!editing && !terrain?.picture && round) return false;
    const box = editing ? (this.#sheet ??= boxOf(shown)) : boxOf(shown);
    return this.#camera.showWhole(box, size, rem, editing || !round);
  }
}

/**
 * The trails, and all that a move being planned could reach.
 * @param {Frame} frame
 * @param {Overlay} overlay
 */
function alsoInView(frame, { actor, rings, pins = [], inView = [], onPoint }) {
  const points = frame.marks.flatMap(([, , start, end]) => [start[1], end[1]]);
  points.push(...inView, ...templatesOf(frame).flatMap(boundsOf));
  const [at, reach] = [frame.combatants.get(actor ?? "")?.at, rings?.[0]?.yards];
  if (at && reach && onPoint) {
    points.push([at[0] - reach, at[1] - reach * 0.8], [at[0] + reach, at[1] + reach * 0.8]);
  }
  return [...points, ...pins.map((pin) => pin.at)].filter((point) => point !== null);
}

/** @param {Point} centre @param {number[]} half @returns {Point[]} */
function around([x, y], [across, up]) {
  return [
    [x - across, y - up],
    [x + across, y + up],
  ];
}
