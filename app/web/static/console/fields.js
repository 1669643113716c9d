// A control for each kind of field. Values stay as typed until they are sent (see values.js).

import { h } from "affray/dom.js";
import { inTurnOrder } from "affray/history.js";
import { spaced, titled } from "affray/text.js";

/**
 * @typedef {object} Context
 * @property {Frame} [frame]
 * @property {Combatant} [subject] The one who acts, or whom a ruling is about.
 * @property {Combatant[]} [subjects] All of them, if it is about several.
 * @property {Combatant} [armed] Whose weapons to choose from, if not the subject's.
 * @property {import("affray/widgets.js").FormErrors} [errors]
 * @property {string} [path] Leads to these fields in the command, as in "profile.".
 * @property {(field: Field) => void} [focused]
 * @property {(field: Field) => void} [changed]
 * @property {string | null} [picking] The point that a click on the map would set.
 */
/** @typedef {{ value: any, set: (value: any) => void, invalid: true | null }} Slot */
/** @typedef {(field: Field, slot: Slot, context: Context) => VNode} Control */

/** @type {Record<string, Control>} */
const CONTROLS = {
  flag(field, { value, set }) {
    const oninput = (/** @type {Json} */ { target }) => set(target.checked);
    const box = h("input", { type: "checkbox", checked: Boolean(value), oninput });
    return h("div.field.whole", null, h("label.check", null, box, field.label), help(field));
  },
  choice: (field, slot) => menu(field, slot, field.choices ?? [], field.groups),
  amount: (field, slot) => menu(field, slot, field.choices ?? []),
  combatant: (field, slot, context) => menu(field, slot, everyone(field, slot, context)),
  weapon(field, slot, { subject, armed = subject }) {
    const names = [...(armed?.weapons ?? []), { name: "unarmed" }].map(({ name }) => name);
    return menu(field, slot, labelled(names, spaced));
  },
  condition(field, slot, { subjects = [] }) {
    const names = subjects.flatMap(({ effects }) => effects.map(({ name }) => name));
    return menu(field, slot, labelled(names, titled));
  },
  skill(field, slot, { subjects = [] }) {
    const trained = labelled(subjects.flatMap(({ sheet }) => sheet?.skills ?? []).sort(), titled);
    const others = field.choices?.filter(([id]) => !trained.some(([known]) => known === id)) ?? [];
    return menu(field, slot, [], { Trained: trained, Untrained: others });
  },
  choices: (field, slot) => checkboxes(field, slot, field.choices ?? []),
  combatants: (field, slot, context) => checkboxes(field, slot, everyone(field, slot, context)),
  point(field, { value, set, invalid }, { focused, picking }) {
    const axes = ["x", "y"].map((axis, index) =>
      h("input", {
        value: `${value?.[index] ?? ""}`,
        oninput: (/** @type {Json} */ { target }) =>
          set((value ?? ["", ""]).with(index, target.value)),
        onfocus: () => focused?.(field),
        "aria-label": `${field.label} ${axis}`,
        "aria-invalid": invalid,
        placeholder: axis,
        autocomplete: "off",
      }),
    );
    const hint = picking === field.name && h("small.hint", null, "Click the map, or type it.");
    return h("div.field", null, field.label, h("div.pair", null, axes), hint);
  },
  group(field, { value, set }, context) {
    const inner = value ?? {};
    const path = `${context.path ?? ""}${field.name}.`;
    const within = { ...context, path, changed: () => set(inner) };
    /** @param {boolean} numbers */
    const controls = (numbers) =>
      field.fields
        ?.filter(({ kind }) => (kind === "number") === numbers)
        .map((one) => control(one, inner, within));
    return h(
      "fieldset.whole.stack",
      null,
      h("legend", null, field.label),
      h("div.fields.tight", null, controls(true)),
      h("div.fields", null, controls(false)),
    );
  },
};

/**
 * A field's control, and after it any refusal that is about it.
 * @param {Field} field @param {Json} values Changed as the user types. @param {Context} context
 */
export function control(field, values, context = {}) {
  const { name, kind, about = [] } = field;
  const path = `${context.path ?? ""}${name}`;
  const refused = () => context.errors?.at(path, ...about);
  // A group's own fields have the first claim to a refusal.
  const error = kind === "group" ? null : refused();
  const set = (/** @type {unknown} */ value) => {
    values[name] = value;
    context.changed?.(field);
  };
  /** @type {Slot} */
  const slot = { value: values[name] ?? field.default, set, invalid: error ? true : null };
  const node = (CONTROLS[kind] ?? textBox)(field, slot, context);
  Object.assign(node.props, { key: name, "data-field": path });
  return [node, error ?? refused()];
}

/** @type {Control} */
function textBox(field, { value, set, invalid }, { frame }) {
  const offered =
    field.kind === "side"
      ? (frame?.sides ?? [])
      : (field.choices ?? []).map(([one]) => spaced(one));
  const list = offered.length ? `${field.name}-suggestions` : null;
  const input = h("input", {
    value: `${value ?? ""}`,
    oninput: (/** @type {Json} */ { target }) => set(target.value),
    "aria-required": Boolean(field.required),
    "aria-invalid": invalid,
    inputmode: field.keyboard,
    autocomplete: "off",
    list,
  });
  const options = offered.map((value) => h("option", { value }));
  return h(
    "div.field",
    { class: field.kind !== "number" && "whole" },
    h("label", null, field.label, input),
    list && h("datalist", { id: list }, options),
    help(field),
  );
}

/** @param {string[]} names @param {(name: string) => string} label @returns {[string, string][]} */
function labelled(names, label) {
  return [...new Set(names)].map((name) => [name, label(name)]);
}

/**
 * @param {Field} field @param {Slot} slot @param {[string, string][]} choices
 * @param {Record<string, [string, string][]>} groups More of them, under headings.
 */
function menu(field, { value = "", set, invalid }, choices, groups = {}) {
  const blank = !field.default && !(field.required && value) && h("option", { value: "" }, "—");
  const option = (/** @type {string[]} */ [value, label]) =>
    h("option", { value, key: value }, label);
  const options = [
    choices.map(option),
    Object.entries(groups).map(
      ([label, some]) => some.length > 0 && h("optgroup", { label }, some.map(option)),
    ),
  ];
  const oninput = (/** @type {Json} */ { target }) => set(target.value);
  const props = { value, oninput, "aria-label": field.label, "aria-invalid": invalid };
  const select = h("select", props, blank, options);
  return h("div.field", null, h("label", null, field.label, select), help(field));
}

/** @param {Field} field @param {Slot} slot @param {[string, string][]} choices */
function checkboxes(field, { value: given = [], set }, choices) {
  const chosen = [given].flat();
  const boxes = choices.map(([value, label]) => {
    const oninput = () => set(toggled(chosen, value));
    const box = h("input", { type: "checkbox", value, checked: chosen.includes(value), oninput });
    return h("label.check", { key: value }, box, label);
  });
  return h(
    "fieldset.whole",
    null,
    h("legend", null, field.label),
    h("div.row", null, boxes),
    help(field),
  );
}

/** @param {string[]} chosen @param {string} value */
export function toggled(chosen, value) {
  return chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value];
}

/**
 * @param {Field} field @param {Slot} slot @param {Context} context
 * @returns {[string, string][]}
 */
function everyone({ or_self }, { value }, { frame, subject }) {
  return (frame ? inTurnOrder(frame) : [])
    .filter(({ who }) => or_self || who !== subject?.who || who === value)
    .map(({ who, name }) => [who, name]);
}

/** @param {Field} field */
function help({ help }) {
  return help && h("small", null, help);
}

/**
 * Some things make sense only with a map, or without.
 * @param {Field | Form} part
 * @param {Frame} frame
 */
export function fits({ map }, frame) {
  return typeof map !== "boolean" || map === (frame.map !== false);
}
