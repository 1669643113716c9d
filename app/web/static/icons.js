import { h } from "affray/dom.js";

const PATHS = {
  mark: "M4 4l13 13M20 4L7 17M14 20l6-6M4 14l6 6M18 18l3 3M6 18l-3 3",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  roundBack: "M18 5l-7 7 7 7M6 5v14",
  roundForward: "M6 5l7 7-7 7M18 5v14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  several: "M4 8V4h4M12 4h1M17 4h3v4M4 12v1M4 17v3h4M11 11l10 4-4 2-2 4z",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  pointer: "M6 3l13 10-6 1-3 6z",
  wall: "M3 6h18v12H3zM3 12h18M9 6v6M15 6v6M12 12v6",
  door: "M4 21h16M7 21V4h10v17M14 12v1",
  fence: "M6 10v9M12 10v9M18 10v9M3 14h18",
  roof: "M2 12l10-8 10 8M5 10v10h14V10",
  pit: "M2 8h5v11h10V8h5",
  stairs: "M3 20h5v-5h4v-5h4V5h5",
  rough: "M3 11l3-5 3 5M14 10l3-4 3 4M8 19l4-5 4 5",
  fog: "M3 8q3-3 6 0t6 0 6 0M3 13q3-3 6 0t6 0 6 0M3 18q3-3 6 0t6 0 6 0",
  close: "M6 6l12 12M18 6L6 18",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3",
  branch: "M7 3v18M7 15c0-5 11-2 11-11M15 6l3-3 3 3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  screens: "M13 16H3V5h16v3M7 20h6M16 11h5v9h-5z",
  menu: "M4 7h16M4 12h16M4 17h16",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 3v18M12 8l5-3M12 13l8-5M12 18l9-5",
  barred: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 17.5l11-11",
  die: "M12 2l9 8v5l-9 7-9-7v-5zM12 2L7 13l5 4 5-4zM3 15l4-2M21 15l-4-2M12 17v5",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}

/** @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export function iconButton(name, label, onclick, props = {}) {
  const named = { type: "button", "aria-label": label, title: label, onclick };
  return h("button.square", { ...named, ...props }, icon(name));
}

/**
 * A button with a picture and its word.
 * @param {Icon} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [key]
 */
export function tool(picture, label, onclick, key) {
  const props = { type: "button", onclick, "aria-keyshortcuts": key };
  return h("button", props, icon(picture), h("span", null, label));
}
