// Boxes for dice that were rolled at the table. An empty one is left to the server.

import { h } from "affray/dom.js";
import { titled } from "affray/text.js";

/** @param {Record<string, string>} typed By purpose; changed as the user types. @param {Config} config */
export function diceBoxes(typed, config) {
  return Object.keys(typed).map((purpose) => {
    const input = h("input.die", {
      value: typed[purpose],
      oninput: (/** @type {Json} */ event) => (typed[purpose] = event.target.value),
      placeholder: "optional",
      autocomplete: "off",
    });
    const label = `${titled(purpose)} (d${config.dice[purpose]})`;
    return h("div.field", { key: purpose }, h("label", null, label, input));
  });
}

/**
 * Adds a box for any other purpose.
 * @param {Record<string, string>} typed
 * @param {Config} config
 */
export function anotherDie(typed, config) {
  const options = Object.keys(config.dice)
    .filter((purpose) => !(purpose in typed))
    .map((value) => h("option", { value }, titled(value)));
  const onchange = (/** @type {Json} */ { target }) => target.value && (typed[target.value] = "");
  const label = "Type another die";
  const props = { value: "", onchange, oninput: onchange, "aria-label": label };
  const select = h("select", props, h("option", { value: "" }, "—"), options);
  const help = h("small", null, "Several of one kind go in rolling order: 10 7.");
  return h("div.field.whole", null, h("label", null, label, select), help);
}

/** @param {Record<string, string>} typed @returns {Record<string, string[]>} */
export function typedDice(typed) {
  const pairs = Object.entries(typed).map(([key, text]) => [key, text.match(/[^\s,;+]+/g)]);
  return Object.fromEntries(pairs.filter(([, faces]) => faces));
}
