// The form for one command, with its target number and its odds.

import { anotherDie, diceBoxes } from "affray/console/dice.js";
import {
  commandOf,
  diceOf,
  fieldsOf,
  pickingOf,
  setField,
  worksOnTarget,
} from "affray/console/draft.js";
import { control } from "affray/console/fields.js";
import { aimedBy, channelFirst, finishes, spellPreview } from "affray/console/casting.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { nameOf, signed } from "affray/text.js";
import { FormErrors, button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

/** @type {Field[]} */
const MODIFIER = [
  {
    name: "value",
    label: "GM’s modifier",
    kind: "number",
    help: "Such as -10.",
    about: ["ruling.modifiers"],
  },
  { name: "name", label: "Name of the modifier", kind: "text" },
];
/** @type {Field} */
const REASON = { name: "reason", label: "Reason for the ruling", kind: "text" };

/** @param {Console} panel @param {Draft} draft */
export function commandForm(panel, draft) {
  const { frame, config, task } = panel;
  const { values, verdict, casting } = draft;
  const { first, rest } = fieldsOf(draft, panel);
  const failure = task.failure ?? verdict?.error;
  const errors = new FormErrors(failure);
  // Only a refusal of what was sent is worth unfolding the form for.
  const foldedErrors = task.failure || draft.unfolded ? errors : undefined;
  const context = {
    frame,
    subject: frame.combatants.get(values.actor ?? [values.who].flat()[0]),
    subjects: [values.actor ?? values.who].flat().flatMap((who) => frame.combatants.get(who) ?? []),
    armed: worksOnTarget(draft) ? frame.combatants.get(values.target) : undefined,
    picking: pickingOf(draft, panel),
    focused: (/** @type {Field} */ { name }) => (draft.picking = name),
    changed: (/** @type {Field} */ { name }) => setField(draft, panel, name, values[name]),
  };
  /** @param {Field} field */
  const ruling = (field) => control(field, draft.ruling, { errors, path: "ruling." });
  const waiver = panel.gm && failure?.can_overrule ? failure.rule : undefined;
  const ruled = panel.gm && values.actor !== undefined;
  const dice = diceOf(draft, panel);
  const shown = [
    waiver && ruling(REASON),
    first.map((field) => control(field, values, { ...context, errors })),
    diceBoxes(dice, draft.dice, config, errors),
  ];
  const rulings = ruled && [MODIFIER.map(ruling), !waiver && ruling(REASON)];
  const more = [
    !casting && rulings,
    rest.map((field) => control(field, values, { ...context, errors: foldedErrors })),
    casting && [channelFirst(panel, draft), rulings],
    anotherDie(draft.extraDice, config),
  ];
  const ontoggle = (/** @type {Json} */ { target }) => (draft.unfolded = target.open);
  // The Esc key presses this button for the user, and may have been meant for something else.
  const cancel = (/** @type {Event} */ event) => panel.cancel({ keep: !event.isTrusted });
  return h(
    "form.command-form",
    {
      key: draft.id,
      class: [
        casting && "casting",
        casting?.spell && aimedBy(casting.spell, frame) === "at" && "aims",
      ],
      onsubmit: () => panel.send(commandOf(draft, panel), draft.id),
      created: (/** @type {HTMLElement} */ form) => focusFirst(form, draft),
    },
    h("header", null, h("h2", null, draft.label), h("p.quiet", null, parties(draft, frame))),
    casting ? spellPreview(panel, draft, casting) : about(draft, config),
    errors.rest(),
    h("div.fields", null, shown),
    h(
      "details.fold",
      { ontoggle, open: draft.unfolded },
      h("summary", null, casting ? "Power, ingredient and more" : "More options"),
      h("div.fields", null, more),
    ),
    h(
      "footer.row",
      null,
      waiver
        ? overruleButton(panel, draft, waiver)
        : h("button.primary", { "aria-keyshortcuts": "Enter" }, submitLabel(draft, dice)),
      button("Cancel", cancel, { "aria-keyshortcuts": "Escape" }),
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
    return panel.send(commandOf(draft, panel), draft.id);
  };
  return button("Allow it anyway", allow, { class: "primary", key: waiver });
}

/** @param {Draft} draft @param {string[]} dice */
function submitLabel(draft, dice) {
  const { type, verdict, values, casting } = draft;
  if (casting) return finishes(draft) ? [icon("die"), "Cast"] : "Begin casting";
  const rolls = verdict?.needs || ((values.actor || type === "test") && dice.length);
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
  if (form.matches(".aims")) document.querySelector(".battlefield")?.scrollIntoView();
}

/** @param {Draft} draft @param {Frame} frame */
function parties({ values: { actor, who, target } }, frame) {
  const named = (/** @type {string[]} */ some) => some.map((one) => nameOf(frame, one)).join(", ");
  return [named([actor ?? who ?? []].flat()), nameOf(frame, target)].filter(Boolean).join(" → ");
}

/** @param {Draft} draft @param {Config} config */
function about({ type, verdict, odds }, { forms }) {
  return verdict?.needs ? needs(verdict.needs, odds) : h("p.about", null, forms[type].help);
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
