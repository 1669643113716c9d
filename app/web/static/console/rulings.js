// The buttons for the GM's rulings on one combatant.

import { fits } from "affray/console/fields.js";
import { anySpellButton } from "affray/console/spellbook.js";
import { allButWho } from "affray/console/selection.js";
import { openEditDialog } from "affray/dialogs/edit.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { effectText } from "affray/panels/order.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const COMMON_RULINGS = ["set_wounds", "add_condition", "test", "amend", "engage"];

/** @param {Console} panel @param {Combatant} one */
export function rulingControls(panel, one) {
  const { forms, rulings } = panel.config;
  /** @param {string} type */
  const open = (type) =>
    type === "amend"
      ? openEditDialog(panel, one)
      : panel.compose({ ...currentValues(one), type }, { lead: allButWho(forms[type]) });
  const usable = rulings.filter(
    (type) => fits(forms[type], panel.frame) && (type !== "reveal" || one.hidden),
  );
  const others = usable
    .filter((type) => !COMMON_RULINGS.includes(type))
    .map((type) => button(forms[type].label, () => open(type)));
  const endings = one.effects.map((effect) => {
    const onclick = () =>
      panel.compose({ type: "remove_condition", who: one.who, condition: effect.name });
    const props = { type: "button", onclick, "aria-label": `End ${effectText(effect)}` };
    return h("button.tag", props, effectText(effect), icon("close"));
  });
  return h(
    "div.rulings",
    { role: "group", "aria-label": "Rulings" },
    endings.length > 0 && h("div.row", null, endings),
    h(
      "div.row",
      null,
      COMMON_RULINGS.filter((type) => usable.includes(type)).map((type) =>
        button(forms[type].label, () => open(type)),
      ),
    ),
    h(
      "details.fold",
      null,
      h("summary", null, "More rulings"),
      h("div.row", null, others, anySpellButton(panel, one.who)),
    ),
  );
}

/**
 * A form starts from the present values of whichever of these it asks for.
 * @param {Combatant & Json} one
 */
function currentValues({
  who,
  wounds,
  alive,
  at,
  altitude,
  side,
  engaged,
  defence,
  rolls,
  fortune,
}) {
  return { who, wounds, alive, at, altitude, side, others: engaged, defence, rolls, fortune };
}
