// The areas that spells cover. Their outlines come from the server.

import { h } from "affray/dom.js";

/** @import { Camera } from "affray/field/camera.js" */

/** @param {Template} area @param {Camera} camera */
export function drawTemplate({ centre, radius, corners = [] }, camera) {
  const { x, y } = camera.toScreen(centre);
  if (radius) return h("circle.template", { cx: x, cy: y, r: radius * camera.scale });
  const outline = corners.map((corner) => camera.toScreen(corner)).map(({ x, y }) => `${x} ${y}`);
  return h("path.template", { d: `M${outline.join("L")}z` });
}

/** Those that were laid in the latest turn. @param {Frame} frame */
export function templatesOf({ marks }) {
  return marks.flatMap((mark) => mark[4] ?? []);
}

/** Points that keep it in view. @param {Template} area @returns {Point[]} */
export function boundsOf({ centre: [x, y], radius, corners = [] }) {
  if (!radius) return corners;
  return [
    [x - radius, y - radius / 2],
    [x + radius, y + radius / 2],
  ];
}
