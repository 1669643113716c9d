// What can be done without having the turn: first aid and mounting outside the fight, and a
// player's own test.

import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { nameOf } from "affray/text.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

/** It is on offer before the start and after the end. */
export class FirstAid {
  /** @type {string | null} */
  #picked = null;

  /** @param {Console} panel */
  view(panel) {
    const { frame } = panel;
    const buttons = panel.buttons.filter((one) => !isSaddling(one));
    if (!buttons.length || (frame.round && !frame.ended)) return null;
    const chance = (/** @type {Button} */ { verdict }) => verdict.needs?.target ?? 0;
    const ablestFirst = buttons.toSorted((one, other) => chance(other) - chance(one));
    const givers = [...new Set(ablestFirst.map(({ command }) => command.actor))];
    const giver = givers.includes(this.#picked) ? this.#picked : givers[0];
    const oninput = (/** @type {Json} */ { target }) => (this.#picked = target.value);
    const options = givers.map((value) => h("option", { value, key: value }, nameOf(frame, value)));
    const menu = h("select", { value: giver, oninput, "aria-label": "Given by" }, options);
    const his = buttons.filter(({ command }) => command.actor === giver);
    return h(
      "div.stack",
      { role: "group", "aria-label": "First aid" },
      h("h3", null, "First aid"),
      givers.length > 1 && h("label.target", null, "Given by", menu),
      h(
        "div.actions",
        null,
        his.map((one) => treatment(panel, one)),
      ),
    );
  }
}

/** @param {Console} panel @param {Button} one */
function treatment(panel, { label, command, lead, verdict }) {
  const onclick = () => panel.busy || panel.compose(command, { label, lead, verdict });
  const patient = nameOf(panel.frame, command.target ?? command.actor);
  return h(
    "button.action",
    { type: "button", onclick, "aria-disabled": panel.busy },
    h("b", null, `${label}: ${patient}`),
    " ",
    verdict.needs && h("small", null, `needs ${verdict.needs.target}`),
  );
}

/** @param {Button} one */
function isSaddling({ command }) {
  return command.type === "mount" || command.type === "dismount";
}

/** Before the start. Selecting a rider or a mount leaves only what concerns him. @param {Console} panel */
export function saddling(panel) {
  const { frame, selected } = panel;
  const all = frame.round ? [] : panel.buttons.filter(isSaddling).map(({ command }) => command);
  const his = all.filter(({ actor, target }) => actor === selected || target === selected);
  const buttons = (his.length ? his : all).map((command) => {
    const deed = command.target ? `mounts ${nameOf(frame, command.target)}` : "dismounts";
    const label = `${nameOf(frame, command.actor)} ${deed}`;
    const props = { key: label, "aria-disabled": panel.busy };
    return button(label, () => panel.busy || panel.send(command), props);
  });
  const summary = h("summary", null, "Mount and dismount");
  return all.length > 0 && h("details.fold", null, summary, h("div.row", null, buttons));
}

/** @param {Console} panel */
export function ownTests(panel) {
  const { frame, caller } = panel;
  const living = caller.seats.filter((who) => frame.combatants.get(who)?.alive);
  const buttons = living.map((who) => {
    const more = { label: "Roll a test", lead: ["skill", "characteristic"] };
    const onclick = () => panel.compose({ type: "test", who }, more);
    const label = living.length > 1 ? `Roll a test for ${nameOf(frame, who)}` : more.label;
    return h("button", { type: "button", key: who, onclick }, icon("die"), label);
  });
  return !frame.prompt && buttons.length > 0 && h("div.row", null, buttons);
}
