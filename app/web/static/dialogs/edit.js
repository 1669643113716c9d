// Editing a combatant's card. Only what was changed is sent.

import { AsyncTask, ask, fightPath, newId } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn, weaponsNamed } from "affray/console/values.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { dosesOf, skillsOf } from "affray/panels/card.js";
import { spaced, titled } from "affray/text.js";
import { button, form } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const NUMBERS = "ws bs s t ag int wp fel a w sb tb m fly mag fate insanity".split(" ");
const LISTS = ["skills", "talents", "spells", "kinds", "weapons", "doses"];
/** @type {Field} */
const DOSES = { name: "doses", label: "Draughts and poisons", kind: "list" };

/** @param {Console} panel @param {Combatant} one */
export function openEditDialog(panel, one) {
  const { fields } = panel.config.forms.amend;
  const inProfile = [...(fields.find(({ name }) => name === "profile")?.fields ?? []), DOSES];
  /** @param {string[]} names */
  const named = (names) => names.flatMap((name) => inProfile.filter((f) => f.name === name));
  const [numbers, worn] = [named(NUMBERS), named(["armour", "armour_weight"])];
  const words = named(["name", ...LISTS]).map((field) => ({ ...field, help: "" }));
  const opening = valuesOf(one);
  const values = structuredClone(opening);
  const [task, intent] = [new AsyncTask(), newId()];
  /** @param {import("affray/api.js").Writer} write */
  const send = async (write) => {
    const typed = changes([...numbers, ...words, ...worn], opening, values, one.sheet ?? {});
    const review = typed.weapons && (await ask("dashboard/review", { profiles: [typed] }));
    const profile = review ? { ...typed, weapons: review.profiles[0].weapons } : typed;
    const command = { type: "amend", who: one.who, profile };
    if (Object.keys(profile).length) {
      await write.command(fightPath(panel.fight, "commands"), command, intent);
    }
    closeDialog();
  };
  /** @param {import("affray/widgets.js").FormErrors} errors */
  const controls = (errors) => {
    /** @param {Field[]} some */
    const draw = (some) =>
      some.map((field) => control(field, values, { errors, path: "profile." }));
    return [
      h("div.fields", null, draw(words.slice(0, 1))),
      h("div.fields.tight", null, draw(numbers)),
      h(
        "p.about",
        null,
        "Separate names with commas, as in “Dodge Blow +10, Heal” or “healing draught × 2”.",
      ),
      h("div.fields", null, draw(words.slice(1))),
      h("div.fields", null, draw(worn), notes(values, errors)),
    ];
  };
  const footer = () =>
    h("footer.row", null, h("button.primary", null, "Save"), button("Cancel", closeDialog));
  openDialog(
    `Edit ${one.name}`,
    () => form(task, { send, class: "stack editor" }, controls, footer()),
    { wide: true },
  );
}

/** A note may hold commas, so each has a line. @param {Json} values @param {import("affray/widgets.js").FormErrors} errors */
function notes(values, errors) {
  const oninput = (/** @type {Json} */ { target }) => (values.notes = target.value);
  const box = h("textarea", { value: values.notes, oninput, rows: 2 });
  return [h("label.field.whole", null, "Notes, for you alone", box), errors.at("profile.notes")];
}

/** The card, as it would be typed. @param {Combatant} one @returns {Json} */
function valuesOf({ name, fate, insanity, sheet = {} }) {
  /** @type {Json} */
  const now = { ...sheet, fate, insanity };
  const names = (/** @type {string[]} */ ids = []) => ids.map(titled).join(", ");
  const weapons = (sheet.weapons ?? []).map((/** @type {Json} */ weapon) => spaced(weapon.name));
  const points = { head: 0, arms: 0, body: 0, legs: 0, ...sheet.armour };
  return {
    name,
    ...Object.fromEntries(NUMBERS.map((each) => [each, `${now[each] ?? ""}`])),
    skills: skillsOf(sheet).join(", "),
    talents: names(sheet.talents),
    spells: names(sheet.spells),
    kinds: names(sheet.kinds),
    weapons: weapons.join(", "),
    doses: dosesOf(sheet).join(", "),
    armour: Object.fromEntries(Object.entries(points).map(([part, n]) => [part, `${n}`])),
    armour_weight: sheet.armour_weight ?? "",
    notes: (sheet.notes ?? []).join("\n"),
  };
}

/** @param {Field[]} fields @param {Json} opening @param {Json} values @param {Json} sheet */
function changes(fields, opening, values, sheet) {
  const differs = (/** @type {string} */ name) =>
    JSON.stringify(values[name]) !== JSON.stringify(opening[name]);
  const profile = filledIn(
    fields.filter(({ name }) => differs(name)),
    values,
  );
  for (const name of LISTS.filter(differs)) profile[name] ??= [];
  if (differs("notes")) profile.notes = values.notes.match(/\S.*/g) ?? [];
  if (profile.doses) profile.doses = Object.fromEntries(profile.doses.map(withCount));
  // The mastery is typed with the skills.
  if (profile.skills) profile.mastery = {};
  if (profile.weapons) profile.weapons = weaponsNamed(profile.weapons, sheet.weapons ?? []);
  // New points would otherwise have no weight, and a weight is only taken off with new points.
  if (differs("armour") || differs("armour_weight")) {
    const worn = fields.filter(({ name }) => name.startsWith("armour"));
    Object.assign(
      profile,
      { armour: {}, armour_basic: sheet.armour_basic },
      filledIn(worn, values),
    );
  }
  return profile;
}

/** @param {string} typed Such as "black lotus", or "healing draught x2". */
function withCount(typed) {
  const [, name = typed, count = 1] = typed.match(/^(.+?)(?:\s*×|\s+x)?\s*(\d+)$/i) ?? [];
  return [name, Number(count)];
}
