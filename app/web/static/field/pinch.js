// Two fingers on the map zoom it and move it.

import { distance } from "affray/field/overlap.js";

export class Pinch {
  /** Where each finger is, by its pointer's id. @type {Map<number, Spot>} */
  #fingers = new Map();
  #camera;

  /** @param {import("affray/field/camera.js").Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /** True if it is not the only finger. @param {PointerEvent} event @param {Spot} spot */
  down({ pointerId, pointerType, isPrimary }, spot) {
    if (isPrimary) this.#fingers.clear();
    if (pointerType === "touch") this.#fingers.set(pointerId, spot);
    return this.#fingers.size > 1;
  }

  /** @param {PointerEvent} event @param {Spot} now */
  move({ pointerId }, now) {
    const before = this.#fingers.get(pointerId);
    if (!before) return;
    this.#fingers.set(pointerId, now);
    const other = [...this.#fingers.values()].find((spot) => spot !== now);
    if (!other) return;
    // What is midway between the fingers stays midway between them.
    this.#camera.zoom(Math.max(1, distance(now, other)) / Math.max(1, distance(before, other)), {
      x: (before.x + other.x) / 2,
      y: (before.y + other.y) / 2,
    });
    this.#camera.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
  }

  /** @param {PointerEvent} event */
  up({ pointerId }) {
    this.#fingers.delete(pointerId);
  }
}
