// A group's row in the order, which stands for all its members until it is opened.

import { h } from "affray/dom.js";
import { badge } from "affray/field/token.js";
import { icon } from "affray/icons.js";
import { kindOf } from "affray/text.js";

/** The members of the groups that are open. @type {Set<string>} */
const opened = new Set();

/** @param {Combatant[]} members */
export function isOpen(members) {
  return members.some(({ who }) => opened.has(who));
}

/** @param {Combatant[]} members @param {Frame} frame @param {(all: string[]) => void} [selectAll] */
export function groupRow(members, frame, selectAll) {
  const open = isOpen(members);
  const standing = members.filter(({ alive, health }) => alive && health !== "down");
  const onclick = () => members.forEach(({ who }) => (open ? opened.delete(who) : opened.add(who)));
  const name = `${kindOf(members[0].name)} × ${members.length}`;
  const pips = members.map(({ alive, health }) => h("i", { class: alive ? health : "dead" }));
  const living = members.filter(({ alive }) => alive).map(({ who }) => who);
  const face = { ...(standing[0] ?? members[0]), letters: `${members.length}` };
  const all = {
    type: "button",
    onclick: () => selectAll?.(living),
    "aria-label": `Select all: ${name}`,
  };
  return h(
    "li.group",
    { key: `group of ${members[0].who}`, class: !living.length && "dead" },
    h(
      "button.entry",
      { type: "button", "aria-expanded": open, onclick },
      badge(face, frame.sides),
      h("span.name", null, name),
      h("span.health-text", null, `${standing.length} up`, icon("forward")),
      h("span.pips", null, pips),
    ),
    open && selectAll && living.length > 1 && h("button.plain.select-all", all, "Select all"),
  );
}
