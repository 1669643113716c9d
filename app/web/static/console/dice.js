// Boxes for dice that were rolled at the table. An empty one is left to the server.

import { h } from "affray/dom.js";
import { titled } from "affray/text.js";

/**
 * @param {string[]} purposes One for each box. A number pad has no space bar, so they may repeat.
 * @param {Record<string, string>} typed By the box's name; changed as the user types.
 * @param {Config} config
 * @param {import("affray/widgets.js").FormErrors} errors
 */
export function diceBoxes(purposes, typed, config, errors) {
  return boxNames(purposes).map((name, index) => {
    const error = errors.at(`dice.${purposes[index]}`);
    const input = h("input.die", {
      value: typed[name] ?? "",
      oninput: (/** @type {Json} */ event) => (typed[name] = event.target.value),
      "aria-invalid": error && true,
      placeholder: "optional",
      inputmode: "numeric",
      autocomplete: "off",
    });
    const label = `${titled(name)} (d${config.dice[purposes[index]]})`;
    return [h("div.field", { key: name }, h("label", null, label, input)), error];
  });
}

/** As in "damage" and "damage 2". @param {string[]} purposes */
function boxNames(purposes) {
  return purposes.map((purpose, index) => {
    const earlier = purposes.slice(0, index).filter((one) => one === purpose).length;
    return earlier ? `${purpose} ${earlier + 1}` : purpose;
  });
}

/** Adds a box for any purpose. @param {string[]} added @param {Config} config */
export function anotherDie(added, config) {
  const options = Object.keys(config.dice).map((value) => h("option", { value }, titled(value)));
  const oninput = (/** @type {Json} */ { target }) => target.value && added.push(target.value);
  const label = "Type another die";
  const props = { value: "", oninput, "aria-label": label };
  const select = h("select", props, h("option", { value: "" }, "—"), options);
  const help = h("small", null, "Several of one kind go in rolling order, in one box or more.");
  return h("div.field.whole", null, h("label", null, label, select), help);
}

/** @param {string[]} purposes @param {Record<string, string>} typed */
export function typedDice(purposes, typed) {
  /** @type {Record<string, string[]>} */
  const dice = {};
  boxNames(purposes).forEach((name, index) => {
    for (const face of faces(typed[name])) (dice[purposes[index]] ??= []).push(face);
  });
  return dice;
}

/** @param {string} text @returns {string[]} */
export function faces(text = "") {
  return text.match(/[^\s,;+]+/g) ?? [];
}
