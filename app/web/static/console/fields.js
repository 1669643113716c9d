// A control for each kind of field. Values stay as typed until they are sent, and what does not
// fit is sent too, so that the server says what is wrong with it.

import { h } from "affray/dom.js";
import { inTurnOrder } from "affray/history.js";
import { spaced } from "affray/text.js";

/**
 * @typedef {object} Context
 * @property {Frame} [frame]
 * @property {Combatant} [actor]
 * @property {(field: Field) => void} [focused]
 * @property {(field: Field) => void} [ticked]
 * @property {string | null} [picking] The point that a click on the map would set.
 */
/** @typedef {(field: Field, values: Json, context: Context) => VNode} Control */

/** @type {Record<string, Control>} */
const CONTROLS = {
  flag(field, values, { ticked }) {
    const onchange = (/** @type {Json} */ { target: { checked } }) => {
      values[field.name] = checked;
      if (checked) ticked?.(field);
    };
    const box = h("input", { type: "checkbox", checked: Boolean(values[field.name]), onchange });
    return h("div.field.whole", null, h("label.check", null, box, field.label), help(field));
  },
  choice: (field, values) => menu(field, values, field.choices ?? []),
  combatant: (field, values, context) => menu(field, values, everyone(values, context)),
  weapon(field, values, { actor }) {
    const names = new Set([
      ...(actor?.weapons ?? []).map(({ name }) => name),
      values[field.name] || "unarmed",
    ]);
    return menu(
      field,
      values,
      [...names].map((name) => [name, spaced(name)]),
    );
  },
  choices: (field, values) => checkboxes(field, values, field.choices ?? []),
  combatants: (field, values, context) => checkboxes(field, values, everyone(values, context)),
  point(field, values, { focused, picking }) {
    const axes = ["x", "y"].map((axis, index) => {
      const oninput = (/** @type {Json} */ { target }) =>
        (values[field.name] = (values[field.name] ?? ["", ""]).with(index, target.value));
      const props = { "aria-label": `${field.label} ${axis}`, placeholder: axis, oninput };
      const value = `${values[field.name]?.[index] ?? ""}`;
      return h("input", { ...props, value, autocomplete: "off", onfocus: () => focused?.(field) });
    });
    const hint = picking === field.name && h("small.hint", null, "Click the map, or type it.");
    return h("div.field", null, field.label, h("div.pair", null, axes), hint);
  },
  group(field, values, context) {
    const inner = (values[field.name] ??= {});
    const controls = field.fields?.map((one) => control(one, inner, context));
    return h(
      "fieldset.whole",
      null,
      h("legend", null, field.label),
      h("div.fields.tight", null, controls),
    );
  },
};

/** @param {Field} field @param {Json} values Changed as the user types. @param {Context} context */
export function control(field, values, context = {}) {
  const node = (CONTROLS[field.kind] ?? textBox)(field, values, context);
  node.props.key = field.name;
  return node;
}

/** @type {Control} */
function textBox(field, values, context) {
  const offered = suggestions(field, context);
  const list = offered.length ? `${field.name}-suggestions` : null;
  const input = h("input", {
    value: `${values[field.name] ?? ""}`,
    oninput: (/** @type {Json} */ event) => (values[field.name] = event.target.value),
    "aria-required": Boolean(field.required),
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

/** @param {Field} field @param {Context} context */
function suggestions({ name, choices = [] }, { frame }) {
  if (name === "side") return frame?.sides ?? [];
  return choices.map(([value]) => spaced(value));
}

/** @param {Field} field @param {Json} values @param {[string, string][]} choices */
function menu(field, values, choices) {
  const value = values[field.name] ?? field.default ?? "";
  const blank = !field.default && !(field.required && value) && h("option", { value: "" }, "—");
  const options = choices.map(([value, label]) => h("option", { value, key: value }, label));
  const oninput = (/** @type {Json} */ event) => (values[field.name] = event.target.value);
  const select = h("select", { value, oninput, "aria-label": field.label }, blank, options);
  return h("div.field", null, h("label", null, field.label, select), help(field));
}

/** @param {Field} field @param {Json} values @param {[string, string][]} choices */
function checkboxes(field, values, choices) {
  /** @type {string[]} */
  const chosen = values[field.name] ?? [];
  const boxes = choices.map(([value, label]) => {
    const checked = chosen.includes(value);
    const onchange = () => (values[field.name] = toggled(chosen, value));
    return h(
      "label.check",
      { key: value },
      h("input", { type: "checkbox", checked, onchange }),
      label,
    );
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
 * All but the one whom the command is about.
 * @param {Json} values
 * @param {Context} context
 * @returns {[string, string][]}
 */
function everyone(values, { frame }) {
  const others = frame
    ? inTurnOrder(frame).filter(({ who }) => who !== (values.actor ?? values.who))
    : [];
  return others.map(({ who, name }) => [who, name]);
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

/**
 * What was typed, as the fields of a command.
 * @param {Field[]} fields
 * @param {Json} values
 * @returns {Json}
 */
export function filledIn(fields, values) {
  const pairs = fields.map((field) => [field.name, parsed(field, values[field.name])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {Field} field @param {any} typed */
function parsed({ kind, fields = [] }, typed) {
  if (typed === undefined || typed === null) return undefined;
  if (kind === "group") {
    const inner = filledIn(fields, typed);
    return Object.keys(inner).length ? inner : undefined;
  }
  if (kind === "point") return `${typed}` === "," ? undefined : typed.map(numeric);
  if (typeof typed !== "string") return typed;
  if (!typed.trim()) return undefined;
  if (kind === "number") return numeric(typed);
  if (kind === "list") return typed.split(/[,;]/).flatMap((item) => item.trim() || []);
  if (kind === "json") return structured(typed);
  return kind === "text" ? typed.trim() : typed;
}

/** Takes a decimal comma and a true minus sign too. @param {string | number} typed */
export function numeric(typed) {
  const text = `${typed}`.trim().replace(",", ".").replace(/[−–]/, "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : typed;
}

/** @param {string} typed */
function structured(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}
