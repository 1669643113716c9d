// Dialogs that edit a saved profile or a party's member, and that rest a party.

import { AsyncTask, ask, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn, numeric, weaponsNamed } from "affray/console/values.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { effectText } from "affray/panels/order.js";
import { counted, titled } from "affray/text.js";
import { button, confirmation, form } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */
/** @import { FormErrors } from "affray/widgets.js" */

const NUMBERS = "ws bs s t ag int wp fel a w m fly mag fate insanity".split(" ");
const LISTS = ["weapons", "skills", "talents", "spells", "kinds"];
/** @type {Field[]} */
const LEFT = [
  { name: "wounds", label: "Wounds left", kind: "number", help: "Empty means all." },
  { name: "fortune", label: "Fortune left", kind: "number", help: "Empty means all." },
];

/** What a member of a party brings to the next fight. @param {Json} member */
export function carriedSummary({ profile, carried = {}, riding }) {
  const { wounds, fortune, conditions = [], dents = {} } = carried ?? {};
  return [
    `${wounds ?? profile.w} of ${counted(profile.w, "Wound")}`,
    profile.fate > 0 && `Fate ${profile.fate}, Fortune ${fortune ?? profile.fate}`,
    ...conditions.map(effectText),
    Object.keys(dents).length > 0 && "dented armour",
    riding && `rides ${riding}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A saved profile as it would be typed. It gives back only what was changed. */
class ProfileEditor {
  /** @param {Config} config @param {Json} profile @param {string} name */
  constructor(config, profile, name) {
    const all = config.forms.join.fields.find((field) => field.name === "profile")?.fields ?? [];
    /** @param {string[]} names @returns {Field[]} */
    const named = (names) =>
      names.flatMap((one) => all.filter((f) => f.name === one).map((f) => ({ ...f, help: "" })));
    const { armour } = profile;
    const byName = typeof armour === "string" || Array.isArray(armour);
    const worn = named(["armour"]).map((field) => (byName ? { ...field, kind: "list" } : field));
    this.profile = profile;
    this.parts = [named(["name"]), named(NUMBERS), [...named(LISTS), ...worn]];
    /** @param {any[]} items */
    const typed = (items = []) => items.map((item) => titled(item.name ?? item)).join(", ");
    /** @type {Json} */
    this.opening = {
      name,
      ...Object.fromEntries(NUMBERS.map((one) => [one, `${profile[one] ?? ""}`])),
      ...Object.fromEntries(LISTS.map((one) => [one, typed(profile[one])])),
      armour: byName ? typed([armour].flat()) : { ...armour },
    };
    this.values = structuredClone(this.opening);
  }

  /** @param {FormErrors} errors */
  view(errors) {
    const [name, numbers, lists] = this.parts.map((fields) =>
      fields.map((field) => control(field, this.values, { errors, path: "profile." })),
    );
    return [
      h("div.fields", null, name),
      h("div.fields.tight", null, numbers),
      h("p.about", null, "Separate names with commas, as in “Dodge Blow, Heal”."),
      h("div.fields", null, lists),
    ];
  }

  /** @returns {Promise<Json>} */
  async changes() {
    const changes = mergePatch(this.parts.flat(), this.opening, this.values);
    if (!changes.weapons) return changes;
    const weapons = weaponsNamed(changes.weapons, this.profile.weapons ?? []);
    // A new weapon may have been typed under an everyday name.
    const { profiles } = await ask("dashboard/review", { profiles: [{ weapons }] });
    return { ...changes, ...profiles[0] };
  }
}

/**
 * The fields that differ from how they began, with null for those that were emptied.
 * @param {Field[]} fields @param {Json} opening @param {Json} values @returns {Json}
 */
function mergePatch(fields, opening, values) {
  const given = filledIn(fields, values);
  const changed = fields
    .filter(({ name }) => JSON.stringify(values[name]) !== JSON.stringify(opening[name]))
    .map(({ name, kind, fields = [] }) => [
      name,
      kind === "group" ? mergePatch(fields, opening[name], values[name]) : (given[name] ?? null),
    ]);
  return Object.fromEntries(changed);
}

/**
 * @param {string} name @param {(errors: FormErrors) => Child} fields
 * @param {(write: Writer) => Promise<unknown>} save @param {() => unknown} saved
 */
function openEditor(name, fields, save, saved) {
  const task = new AsyncTask();
  const send = async (/** @type {Writer} */ write) => {
    await save(write);
    await saved();
    closeDialog();
  };
  const footer = () =>
    h("footer.row", null, h("button.primary", null, "Save"), button("Cancel", closeDialog));
  openDialog(`Edit ${name}`, () => form(task, { send }, fields, footer()));
}

/** @param {Config} config @param {string} name @param {Json} profile @param {() => unknown} saved */
export function openProfileDialog(config, name, profile, saved) {
  const editor = new ProfileEditor(config, profile, name);
  const save = async (/** @type {Writer} */ write) =>
    write.patch(withQuery("api/roster/profiles", { name }), await editor.changes());
  openEditor(name, (errors) => editor.view(errors), save, saved);
}

/** @param {Config} config @param {string} party @param {Json} member @param {() => unknown} saved */
export function openMemberDialog(config, party, member, saved) {
  const { who, profile } = member;
  const name = member.name ?? who;
  const editor = new ProfileEditor(config, profile, name);
  const { wounds, fortune, conditions = [], dents = {} } = member.carried ?? {};
  /** @type {[string, string][]} */
  const hurts = conditions.map((/** @type {Effect} */ one, at = 0) => [`${at}`, effectText(one)]);
  if (Object.keys(dents).length) hurts.push(["dents", "dented armour"]);
  const help = "Untick what a surgeon or a smith has put right.";
  const lasting = { name: "hurts", label: "Still has", kind: "choices", choices: hurts, help };
  const opening = { wounds: `${wounds ?? ""}`, fortune: `${fortune ?? ""}` };
  const values = { ...opening, hurts: hurts.map(([key]) => key) };
  /** @param {FormErrors} errors */
  const fields = (errors) => [
    h(
      "div.fields",
      null,
      LEFT.map((field) => control(field, values, { errors, path: "carried." })),
      hurts.length > 0 && control(lasting, values),
    ),
    editor.view(errors),
  ];
  const save = async (/** @type {Writer} */ write) => {
    const carried = mergePatch(LEFT, opening, values);
    carried.conditions = conditions.filter((/** @type {Effect} */ _, at = 0) =>
      values.hurts.includes(`${at}`),
    );
    if (!values.hurts.includes("dents")) carried.dents = null;
    const changes = await editor.changes();
    const patch = { name: changes.name, profile: changes, carried };
    return write.patch(withQuery("api/roster/members", { party, who }), patch);
  };
  openEditor(name, fields, save, saved);
}

/** @param {string} name @param {Json[]} members @param {() => unknown} rested */
export function openRestDialog(name, members, rested) {
  const [task, values] = [new AsyncTask(), { days: "1" }];
  const help = "Wounds heal by themselves, and Fortune comes back. Injuries stay.";
  const days = { name: "days", label: "Days", kind: "number", keyboard: "numeric", help };
  let done = "";
  const send = async (/** @type {Writer} */ write) => {
    const rest = { name, days: numeric(values.days) };
    members = await write.post("api/roster/parties/rest", rest);
    done = `They have rested for ${counted(Number(rest.days), "day")}.`;
    await rested();
  };
  const row = (/** @type {Json} */ one) =>
    h(
      "li",
      null,
      h("div", null, h("b", null, one.name ?? one.who), " ", h("small", null, carriedSummary(one))),
    );
  openDialog(`Rest ${name}`, () =>
    form(
      task,
      { send },
      (errors) => [
        h("ul.shelf", null, members.map(row)),
        !done && control(days, values, { errors }),
      ],
      confirmation(done),
      h("div.row", null, done ? button("Done", closeDialog) : h("button.primary", null, "Rest")),
    ),
  );
}
