// Where each height goes in the side view, and the sky, roofs and pits behind the tokens.

import { h } from "affray/dom.js";
import { reliefOf } from "affray/field/ground.js";
import { ALTITUDES, yardsText } from "affray/text.js";

/**
 * @typedef {object} Backdrop
 * @property {number} band The height of one altitude's strip.
 * @property {number} radius A token's.
 * @property {(altitude: Altitude, elevation: number) => number} heightOf A token's centre.
 * @property {Child} drawn
 */

const LEVELS = /** @type {Altitude[]} */ (Object.keys(ALTITUDES));
const EARTH = 0.6;
const MOST_DRAWN = 200;

/** @param {Scene} scene @param {Size} size @returns {Backdrop} */
export function backdrop(scene, size) {
  const relief = scene.terrain ? reliefOf(scene.terrain) : [];
  return relief.length ? skyline(relief, scene, size) : plain(scene, size);
}

/**
 * Four strips, one for each altitude.
 * @param {Scene} scene @param {Size} size @returns {Backdrop}
 */
function plain({ rem }, { width, height }) {
  const band = height / (LEVELS.length + EARTH);
  const ground = band * LEVELS.length;
  return {
    band,
    radius: Math.min(band * 0.36, rem * 0.9),
    heightOf: (altitude) => ground - band * (LEVELS.indexOf(altitude) + 0.5),
    drawn: [strips(LEVELS, band, width, rem), earth(ground, { width, height })],
  };
}

/**
 * Strips for low and high flight, and under them the ground to scale.
 * @param {ReturnType<typeof reliefOf>} relief @param {Scene} scene @param {Size} size
 * @returns {Backdrop}
 */
function skyline(relief, { frame, camera, rem, selected }, size) {
  const band = size.height / 6.4;
  const radius = Math.min(band * 0.44, rem * 0.9);
  const elevations = relief.map(({ elevation }) => elevation);
  const [lowest, highest] = [Math.min(0, ...elevations), Math.max(0, ...elevations)];
  const [top, bottom] = [band * 3, size.height - band * 0.3];
  const perYard = Math.min((bottom - top) / (highest - lowest), band / 2);
  const yOf = (/** @type {number} */ elevation) => bottom - (elevation - lowest) * perYard;
  const places = [...frame.combatants.values()].flatMap(({ at }) => (at ? [at] : []));
  const leading = frame.combatants.get(selected ?? frame.marks[0]?.[2][0] ?? frame.turn ?? "")?.at;
  // It is a cut from west to east through the one who acts. What else is solid has someone on it.
  const blocks = relief.slice(0, MOST_DRAWN).map(({ elevation, west, east, south, north }) => {
    const [x, width] = [camera.toScreen([west, 0]).x, (east - west) * camera.scale];
    const [y, height] = [yOf(Math.max(0, elevation)), Math.abs(elevation) * perYard];
    const near = places.some(
      (at) =>
        at[1] >= south && at[1] <= north && (at === leading || (at[0] >= west && at[0] <= east)),
    );
    const label = { x: x + rem * 1.3, y: y + Math.min(height / 2, rem * 0.8) };
    const drawn = h(
      "g.block",
      { class: [elevation > 0 ? "roof" : "pit", !near && "far"] },
      h("rect", { x, y, width, height }),
      near && width > 2.6 * rem && height > rem * 0.8 && h("text", label, yardsText(elevation)),
    );
    return { near, drawn };
  });
  return {
    band,
    radius,
    heightOf(altitude, elevation) {
      if (altitude === "low" || altitude === "high") return band * (altitude === "low" ? 1.5 : 0.5);
      return yOf(elevation) - radius * (altitude === "ground" ? 1.1 : 2.4);
    },
    drawn: [
      strips(["low", "high"], band, size.width, rem),
      earth(yOf(0), size),
      [false, true].map((near) => blocks.map((one) => one.near === near && one.drawn)),
    ],
  };
}

/**
 * @param {Altitude[]} levels Lowest first.
 * @param {number} band @param {number} width @param {number} rem
 */
function strips(levels, band, width, rem) {
  return levels
    .toReversed()
    .map((altitude, index) => [
      h("rect.sky", { y: band * index, width, height: band, class: altitude }),
      h("text.level", { x: rem * 0.6, y: band * (index + 0.5) }, ALTITUDES[altitude]),
    ]);
}

/** @param {number} y @param {Size} size */
function earth(y, { width, height }) {
  return [
    h("rect.earth", { y, width, height: height - y + 1 }),
    h("path.rule", { d: `M0 ${y}h${width}` }),
  ];
}
