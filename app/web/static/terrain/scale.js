// Gives a plain picture its scale: the GM marks one square on it.

import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { h } from "affray/dom.js";

const ENLARGED = 4;
const FEWEST_PIXELS = 4;
/** @type {Field[]} */
const FIELDS = [
  { name: "square", label: "A square, in pixels", kind: "number", keyboard: "decimal" },
  { name: "across", label: "Or squares across", kind: "number", keyboard: "decimal" },
];
/** @type {Field} */
const ENLARGE = { name: "enlarged", label: "Enlarge the middle", kind: "flag" };

/** Null if the browser cannot show this file as a picture. @param {File} file */
export async function pictureIn(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  if (image.naturalWidth) return image;
  URL.revokeObjectURL(image.src);
  return null;
}

export class ScaleMarker {
  /** @type {Json} */
  #values = {};
  /** A corner of the marked square, in the picture's pixels. */
  #corner = { x: 0, y: 0 };
  /** @type {Spot | null} */
  #pressed = null;

  /** @param {File} file @param {HTMLImageElement} image */
  constructor(file, image) {
    this.file = file;
    this.image = image;
  }

  /** For the request that loads it. */
  get query() {
    const { x, y } = this.#corner;
    return { ...filledIn(FIELDS, this.#values), offset_x: x, offset_y: y };
  }

  view() {
    const { src, naturalWidth: width, naturalHeight: height } = this.image;
    const { square, across } = filledIn(FIELDS, this.#values);
    const side = Number(square ?? width / across);
    const zoom = this.#values.enlarged ? ENLARGED : 1;
    const margin = (1 - 1 / zoom) / 2;
    const viewBox = [width * margin, height * margin, width / zoom, height / zoom].join(" ");
    const changed = (/** @type {Field} */ field) => {
      for (const other of FIELDS) if (other !== field) delete this.#values[other.name];
    };
    const marked = side >= FEWEST_PIXELS;
    return [
      h("p", null, "Drag across one square, from corner to corner. A square is 2 yards."),
      h(
        "svg.marking",
        { viewBox, role: "img", "aria-label": "The picture", ...this.#handlers() },
        h("image", { href: src, width, height }),
        marked && h("path", { d: gridLines(this.#corner, side, { width, height }) }),
        marked && h("rect", { ...this.#corner, width: side, height: side }),
      ),
      h(
        "div.row.scale",
        null,
        FIELDS.map((field) => control(field, this.#values, { changed })),
        control(ENLARGE, this.#values),
      ),
    ];
  }

  /** @returns {Record<string, (event: PointerEvent) => unknown>} */
  #handlers() {
    const release = () => (this.#pressed = null);
    return {
      onpointerdown: (event) => {
        this.#pressed = pixelAt(event);
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        const [from, to] = [this.#pressed, pixelAt(event)];
        if (!from) return;
        const side = Math.round((Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / 2);
        this.#corner = {
          x: from.x - (to.x < from.x ? side : 0),
          y: from.y - (to.y < from.y ? side : 0),
        };
        this.#values = { enlarged: this.#values.enlarged, square: `${side}` };
      },
      onpointerup: release,
      onpointercancel: release,
    };
  }
}

/** @param {PointerEvent} event */
function pixelAt({ currentTarget, clientX, clientY }) {
  const toPicture = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  return { x: Math.round(x), y: Math.round(y) };
}

/** @param {Spot} corner @param {number} side @param {Size} size */
function gridLines(corner, side, { width, height }) {
  let d = "";
  for (let x = corner.x % side; x < width; x += side) d += `M${x} 0V${height}`;
  for (let y = corner.y % side; y < height; y += side) d += `M0 ${y}H${width}`;
  return d;
}
