// What the GM can draw, and the fields of each kind of feature.

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {import("affray/icons.js").Icon} icon
 * @property {Omit<Feature, "points">} feature
 * @property {Field} [field] Asked before drawing.
 * @property {Json} values What that field holds.
 * @property {boolean} [down] Its height is typed as a depth.
 */

/** @param {string} name @param {string} label @param {string} [help] @returns {Field} */
const number = (name, label, help) => ({ name, label, help, kind: "number" });
/** @param {string} name @param {string} label @returns {Field} */
const flag = (name, label) => ({ name, label, kind: "flag" });

const HIDDEN = flag("hidden", "Hidden: players see a wall");

/** @type {Record<Feature["kind"], Field[]>} */
export const FIELDS = {
  wall: [number("height", "Height in yards", "With none, it reaches the ceiling.")],
  door: [flag("open", "Open"), HIDDEN],
  area: [
    number("elevation", "Height in yards", "Below 0, it is a pit."),
    flag("stairs", "Stairs"),
    flag("difficult", "Rough ground"),
    flag("obscuring", "Fog or darkness"),
  ],
};

/** @returns {Tool[]} */
export function newTools() {
  const [height, elevation] = ["height", "elevation"].map((name) =>
    number(name, "Height in yards"),
  );
  const depth = number("elevation", "Depth in yards");
  return [
    { label: "Wall", icon: "wall", feature: { kind: "wall" }, values: {} },
    { label: "Door", icon: "door", feature: { kind: "door" }, field: HIDDEN, values: {} },
    {
      label: "Low wall",
      icon: "fence",
      feature: { kind: "wall" },
      field: height,
      values: { height: "1" },
    },
    {
      label: "Roof",
      icon: "roof",
      feature: { kind: "area" },
      field: elevation,
      values: { elevation: "6" },
    },
    {
      label: "Pit",
      icon: "pit",
      feature: { kind: "area" },
      field: depth,
      values: { elevation: "3" },
      down: true,
    },
    { label: "Stairs", icon: "stairs", feature: { kind: "area", stairs: true }, values: {} },
    { label: "Rough", icon: "rough", feature: { kind: "area", difficult: true }, values: {} },
    { label: "Fog", icon: "fog", feature: { kind: "area", obscuring: true }, values: {} },
  ];
}

/** @type {Record<Feature["kind"] | "select", string>} */
export const ADVICE = {
  select: "Tap something to change it. Drag to move the view.",
  wall: "Drag a line, or tap each corner and press Finish.",
  door: "Drag from one doorpost to the other, in a gap or along a wall.",
  area: "Drag a rectangle, or tap each corner and press Finish.",
};
