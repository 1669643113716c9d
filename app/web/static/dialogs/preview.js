// What the importer made of one stat block.

import { h } from "affray/dom.js";
import { characteristics, dosesOf, facts, skillsOf } from "affray/panels/card.js";
import { spaced, titled } from "affray/text.js";

const MOST_FINDINGS = 20;
const MOST_FOLDED = 500;

/** @param {Json} entry */
export function preview({ profile, read, derived, not_understood }) {
  const lists = read.flatMap((/** @type {Json} */ { field, label, text }) =>
    field !== "name" && /\p{L}/u.test(text) ? `${label}: ${text}` : [],
  );
  return [
    characteristics(profile),
    outcome(profile),
    findings("Read", lists),
    findings("Derived", derived),
    findings("Not understood, and kept as notes", not_understood, "advice"),
  ];
}

/** What the rules will use, beside the characteristics. @param {Json} profile */
function outcome({ fate = 0, insanity = 0, weapons = [], armour = [], ...lists }) {
  const points = typeof armour === "object" && !Array.isArray(armour);
  const named = (/** @type {string} */ name) => (lists[name] ?? []).map(titled);
  return facts({
    Fate: [`${fate}`],
    Insanity: [`${insanity}`],
    Weapons: weapons.map((/** @type {Json} */ weapon) => spaced(weapon.name ?? weapon)),
    Armour: points
      ? Object.entries(armour).map((part) => part.join(" "))
      : [armour].flat().map(spaced),
    Skills: skillsOf(lists),
    Talents: named("talents"),
    Spells: named("spells"),
    Kind: named("kinds"),
    Carries: dosesOf(lists),
  });
}

/** @param {string} title @param {string[]} items @param {string} [look] */
export function findings(title, items, look) {
  /** @param {string[]} some @param {string} label */
  const list = (some, label) =>
    h(
      "ul",
      { "aria-label": label },
      some.map((item) => h("li", null, item)),
    );
  const more = items.slice(MOST_FINDINGS);
  return (
    items.length > 0 &&
    h(
      "div.findings",
      { class: look },
      h("b", null, title),
      list(items.slice(0, MOST_FINDINGS), title),
      more.length > 0 &&
        h(
          "details.fold",
          null,
          h("summary", null, `And ${more.length} more`),
          list(more.slice(0, MOST_FOLDED), "More"),
        ),
    )
  );
}
