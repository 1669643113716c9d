// The top and side views of the fight, with their pointer handling. Keyboards and screen readers
// use the turn order beside them instead.

import { h, redraw } from "affray/dom.js";
import { Camera } from "affray/field/camera.js";
import { Framing } from "affray/field/framing.js";
import { ground } from "affray/field/ground.js";
import { arrange } from "affray/field/mapless.js";
import { ridersIn } from "affray/field/pairs.js";
import { Pinch } from "affray/field/pinch.js";
import { hasHeights, sideView } from "affray/field/side-view.js";
import { swatch } from "affray/field/token.js";
import { topView, layOut } from "affray/field/top-view.js";
import { iconButton } from "affray/icons.js";

/**
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {Terrain | null} terrain
 * @property {Camera} camera
 * @property {number} rem In pixels.
 * @property {Map<string, Spot>} spots
 * @property {number} radius
 * @property {string | null} selected
 * @property {Overlay} overlay
 */

const DRAG_PIXELS = 6;
// So many need the room that the caption would take.
const CROWD = 15;

export class Battlefield {
  #camera = new Camera();
  #framing = new Framing(this.#camera);
  #pinch = new Pinch(this.#camera);
  #sizes = { above: { width: 0, height: 0 }, side: { width: 0, height: 0 } };
  #rem = 16;
  /** @type {{ start: Pointer, last: Spot, dragged: boolean, gesture?: Gesture } | null} */
  #press = null;

  /** @param {Atlas} atlas */
  constructor(atlas) {
    this.atlas = atlas;
  }

  /**
   * @param {Moment} moment @param {string | null} selected
   * @param {Select} select @param {Overlay} overlay
   */
  view(moment, selected, select, overlay = {}) {
    const [{ frame }, terrain] = [moment, this.atlas.at(moment)];
    const scene = this.#sizes.above.width ? this.#scene(frame, terrain, selected, overlay) : null;
    const image = terrain?.picture ? this.atlas.image(terrain.picture.hash) : undefined;
    const level = !hasHeights(frame);
    const above = {
      role: "img",
      "aria-label": frame.map === false ? "Who is engaged with whom" : "The map from above",
      class: [
        overlay.onPoint && "picking",
        overlay.onDrop && "movable",
        overlay.grabs && "grabs",
        overlay.editing && "editing",
      ],
      ...(scene && this.#pointerHandlers(scene, select)),
    };
    const side = {
      role: "img",
      "aria-label": "Altitudes, from the side",
      onclick: (/** @type {MouseEvent} */ event) => {
        const who = tokenUnder(event);
        if (who !== undefined) select(who, event.shiftKey);
      },
    };
    return h(
      "section.battlefield",
      { "aria-label": "Battlefield", class: level && "level" },
      h(
        "div.above",
        { created: this.#measure("above"), class: image && "pictured" },
        scene && ground(scene, image),
        h("svg", above, scene && [topView(scene), overlay.draw?.(scene)]),
        legend(frame),
        h("div.zoom", null, overlay.tools, frame.map && this.#zoomButtons()),
        overlay.note && h("p.finding", { role: "status" }, overlay.note),
        frame.map === false &&
          frame.combatants.size < CROWD &&
          h("p.aside", null, "No map: a line joins those who are engaged."),
      ),
      !level &&
        h(
          "div.side",
          { created: this.#measure("side") },
          h("svg", side, scene && this.#sizes.side.height > 0 && sideView(scene, this.#sizes.side)),
        ),
    );
  }

  /**
   * @param {Frame} frame
   * @param {Terrain | null} terrain
   * @param {string | null} selected
   * @param {Overlay} overlay
   * @returns {Scene}
   */
  #scene(frame, terrain, selected, overlay) {
    const [size, rem, camera] = [this.#sizes.above, this.#rem, this.#camera];
    const places = frame.map
      ? new Map([...frame.combatants].map(([who, { at }]) => [who, /** @type {Point} */ (at)]))
      : arrange(frame, size.width / size.height);
    if (!this.#press)
      this.#framing.aim({ frame, terrain, overlay, rem }, [...places.values()], size);
    const { spots, radius } = layOut(places, camera, rem, terrain !== null, ridersIn(frame));
    const { start, last, dragged, gesture } = this.#press ?? {};
    const who = start?.who;
    if (who !== undefined && last && dragged && overlay.onDrop && !gesture) {
      const from = spots.get(who); // A rider and his mount share it.
      for (const [one, spot] of spots) if (spot === from) spots.set(one, last);
    }
    return { frame, terrain, camera, rem, spots, radius, selected, overlay };
  }

  /** @param {"above" | "side"} picture */
  #measure(picture) {
    return (/** @type {Element} */ element) =>
      new ResizeObserver(([{ contentRect }]) => {
        if (!element.isConnected) return;
        this.#sizes[picture] = { width: contentRect.width, height: contentRect.height };
        this.#rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
        redraw();
      }).observe(element);
  }

  /** @param {Scene} scene @param {Select} select */
  #pointerHandlers(scene, select) {
    const { frame, overlay } = scene;
    const { onPoint, onDrop } = overlay;
    /** @param {PointerEvent} event @returns {Pointer} */
    const pointer = (event) => {
      const spot = pointerAt(event);
      const at = this.#camera.toYards(spot);
      const { feature, corner } = /** @type {SVGElement} */ (event.target).dataset;
      const keys = { shift: event.shiftKey, touch: event.pointerType === "touch" };
      return {
        spot,
        at,
        who: tokenUnder(event),
        feature,
        corner: corner ? Number(corner) : undefined,
        ...keys,
      };
    };
    /** @type {Record<string, (event: PointerEvent & WheelEvent) => void>} */
    const handlers = {
      onpointerdown: (event) => {
        if (event.button) return;
        const start = pointer(event);
        if (frame.map && this.#pinch.down(event, start.spot)) return this.#letGo();
        const gesture = overlay.gesture?.(start);
        this.#press = { start, last: start.spot, dragged: false, gesture };
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        const [press, now] = [this.#press, pointerAt(event)];
        this.#pinch.move(event, now);
        if (!press && event.pointerType !== "touch") overlay.onHover?.(pointer(event));
        if (!press || !(frame.map || press.gesture)) return;
        const [dx, dy] = [now.x - press.last.x, now.y - press.last.y];
        if (!press.dragged && Math.hypot(dx, dy) < DRAG_PIXELS) return;
        if (press.gesture) press.gesture.move(pointer(event));
        else if (press.start.who === undefined || !onDrop) this.#camera.pan(dx, dy);
        Object.assign(press, { last: now, dragged: true });
      },
      onpointerup: (event) => {
        this.#pinch.up(event);
        if (!this.#press) return;
        const { start, dragged, gesture } = this.#press;
        const { who } = start;
        const at = /** @type {Point} */ (this.#camera.toYards(pointerAt(event)).map(Math.round));
        this.#press = null;
        if (gesture) return gesture.end(pointer(event), scene, dragged);
        if (!dragged && overlay.onTap?.(start)) return undefined;
        if (who === undefined) return dragged ? undefined : onPoint?.(at);
        return dragged ? onDrop?.(who, at) : select(who);
      },
      onpointerleave: ({ pointerType }) => pointerType === "touch" || overlay.onHover?.(null),
      // Otherwise the wheel scrolls the page. A pinch on a touchpad comes with the Ctrl key.
      onwheel: (event) => {
        if (!frame.map || !(event.ctrlKey || overlay.editing)) return;
        event.preventDefault();
        this.#camera.zoom(1.15 ** -Math.sign(event.deltaY), pointerAt(event));
      },
      onpointercancel: (event) => {
        this.#pinch.up(event);
        this.#letGo();
      },
    };
    return handlers;
  }

  #letGo() {
    this.#press?.gesture?.cancel?.();
    this.#press = null;
  }

  #zoomButtons() {
    return [
      iconButton("plus", "Zoom in", () => this.#camera.zoom(1.4)),
      iconButton("minus", "Zoom out", () => this.#camera.zoom(1 / 1.4)),
      iconButton("fit", "Fit the fight in view", () => this.#framing.reset()),
    ];
  }
}

/** @param {Frame} frame */
function legend({ sides, combatants }) {
  const present = sides.filter((side) => [...combatants.values()].some((one) => one.side === side));
  const entries = present.map((side) => h("li", null, swatch(sides, side), side));
  return entries.length > 0 && h("ul.legend", { "aria-label": "Sides" }, entries);
}

/** @param {Event} event */
function tokenUnder({ target }) {
  return /** @type {Element} */ (target).closest(".token")?.getAttribute("data-who") ?? undefined;
}

/** @param {PointerEvent} event */
function pointerAt({ currentTarget, clientX, clientY }) {
  const { left, top } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
