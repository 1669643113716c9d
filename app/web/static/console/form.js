// The form for one command, with its target number and its odds.

import { anotherDie, diceBoxes } from "affray/console/dice.js";
import { commandOf, fieldsOf, pickingOf } from "affray/console/draft.js";
import { control } from "affray/console/fields.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { nameOf, signed } from "affray/text.js";
import { button, refusal } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

/** @type {Field[]} */
const MODIFIER = [
  { name: "value", label: "GM’s modifier", kind: "number", help: "Such as -10." },
  { name: "name", label: "Name of the modifier", kind: "text" },
];
/** @type {Field} */
const REASON = { name: "reason", label: "Reason for the ruling", kind: "text" };

/** @param {Console} panel @param {Draft} draft */
export function commandForm(panel, draft) {
  const { frame, config, task } = panel;
  const { values, verdict } = draft;
  const actor = frame.combatants.get(values.actor ?? "");
  const { first, rest } = fieldsOf(draft, panel);
  const focused = (/** @type {Field} */ field) => (draft.picking = field.name);
  const context = { frame, actor, focused, picking: pickingOf(draft, panel) };
  /** @param {Field[]} fields */
  const controls = (fields) => fields.map((field) => control(field, values, context));
  const failure = task.failure ?? verdict?.error;
  const waiver = panel.gm && failure?.can_overrule ? failure.rule : undefined;
  const ruled = panel.gm && actor;
  const more = [
    ruled && MODIFIER.map((field) => control(field, draft.ruling)),
    ruled && !waiver && control(REASON, draft.ruling),
    controls(rest),
    anotherDie(draft.dice, config),
  ];
  const oninput = () => (task.failure = null);
  return h(
    "form.command-form",
    {
      key: draft.id,
      oninput,
      onsubmit: () => panel.send(commandOf(draft, panel)),
      created: (/** @type {HTMLElement} */ form) => focusFirst(form, draft),
    },
    h("header", null, h("h2", null, draft.label), h("p.quiet", null, parties(draft, frame))),
    verdict?.needs
      ? needs(verdict.needs, draft.odds)
      : h("p.about", null, config.forms[draft.type].help),
    refusal(failure),
    h(
      "div.fields",
      null,
      waiver && control(REASON, draft.ruling),
      controls(first),
      diceBoxes(draft.dice, config),
    ),
    (actor || rest.length > 0) &&
      h("details.fold", null, h("summary", null, "More options"), h("div.fields", null, more)),
    h(
      "footer.row",
      null,
      waiver ? overruleButton(panel, draft, waiver) : h("button.primary", null, submitLabel(draft)),
      button("Cancel", () => panel.cancel(), { "aria-keyshortcuts": "Escape" }),
    ),
  );
}

/**
 * It does not submit the form, so that a die and Enter, typed from habit, break no rule.
 * @param {Console} panel @param {Draft} draft @param {string} waiver
 */
function overruleButton(panel, draft, waiver) {
  const allow = () => {
    draft.ruling.allow = [...new Set([...(draft.ruling.allow ?? []), waiver])];
    return panel.send(commandOf(draft, panel));
  };
  return button("Allow it anyway", allow, { class: "primary", key: waiver });
}

/** @param {Draft} draft */
function submitLabel({ verdict, dice, values }) {
  const rolls = verdict?.needs || (values.actor && Object.keys(dice).length);
  return rolls ? [icon("die"), "Roll"] : "Confirm";
}

/**
 * On a touch screen no input is focused, since the keyboard would cover the form.
 * @param {HTMLElement} form
 * @param {Draft} draft
 */
function focusFirst(form, { values, verdict }) {
  const wanted = values.target && verdict?.allowed ? ".die" : ":is(input, select)";
  const box =
    matchMedia("(pointer: fine)").matches && form.querySelector(`:scope > .fields ${wanted}`);
  /** @type {HTMLElement} */ (box || form.querySelector(".primary")).focus({ preventScroll: true });
  if (box instanceof HTMLInputElement) box.select();
  form.scrollIntoView({ block: "nearest" });
}

/** @param {Draft} draft @param {Frame} frame */
function parties({ values: { actor, who, target } }, frame) {
  const names = [actor ?? who, target].filter(Boolean).map((one) => nameOf(frame, one));
  return names.join(" → ");
}

/** @param {NonNullable<Verdict["needs"]>} number @param {Json | null} odds */
function needs({ target, base, modifiers }, odds) {
  const terms = modifiers.map(({ name, value }) => `${name} ${signed(value)}`);
  return h(
    "div.needs",
    { "aria-live": "polite" },
    h("p.number", null, h("small", null, "Needs "), target),
    h("p", null, [`${base.name} ${base.value}`, ...terms].join(", ")),
    h("p.odds", null, odds?.text),
  );
}
