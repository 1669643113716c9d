// The mounts that newcomers ride in on, which join just before them.

import { h } from "affray/dom.js";

/** Only sorts the menu: anything can be ridden. */
const SWIFT = 6;

/**
 * @param {Json[]} creatures @param {Json | undefined} chosen
 * @param {(creature: Json | undefined) => void} choose
 */
export function mountMenu(creatures, chosen, choose) {
  const keyOf = (/** @type {Json} */ { source, id }) => `${source} ${id}`;
  const likely = (/** @type {Json} */ { profile }) =>
    Math.max(profile.m, profile.fly ?? 0) >= SWIFT && (profile.kinds ?? []).includes("animal");
  /** @param {string} label @param {Json[]} some */
  const group = (label, some) =>
    some.length > 0 &&
    h(
      "optgroup",
      { label },
      some.map((one) => h("option", { value: keyOf(one), key: keyOf(one) }, one.name)),
    );
  const oninput = (/** @type {Json} */ { target }) =>
    choose(creatures.find((one) => keyOf(one) === target.value));
  const menu = h(
    "select",
    { value: chosen ? keyOf(chosen) : "", oninput, "aria-label": "Mounted on" },
    h("option", { value: "" }, "Nothing"),
    group("Swift animals", creatures.filter(likely)),
    group(
      "Others",
      creatures.filter((one) => !likely(one)),
    ),
  );
  return h("label.field", null, "Mounted on", menu);
}

/**
 * The `join` of a rider's mount, or of one each for several. A lone rider's is named after him.
 * @param {Json} rider @param {Json} creature @param {Frame} frame
 */
export function mountFor(
  { name: his, side, count, group, hidden, neutral, at, altitude },
  creature,
  frame,
) {
  const name = count ? creature.name : `${his}’s ${creature.name.toLowerCase()}`;
  const numbered = count ?? (frame.combatants.has(name) ? 1 : undefined);
  const alike = { side, group, hidden, neutral, at, altitude };
  return { type: "join", who: name, name, profile: creature.profile, count: numbered, ...alike };
}
