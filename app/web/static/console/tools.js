// The GM's buttons in the top bar.

import { fits } from "affray/console/fields.js";
import { openContentDialog } from "affray/dialogs/content.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { openJoinDialog } from "affray/dialogs/join.js";
import { openOddsDialog } from "affray/dialogs/odds.js";
import { openDownloadDialog, openPartyDialog } from "affray/dialogs/save.js";
import { openShareDialog } from "affray/dialogs/share.js";
import { openUndoDialog } from "affray/dialogs/undo.js";
import { h } from "affray/dom.js";
import { tool } from "affray/icons.js";
import { nameOf } from "affray/text.js";
import { action, button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const OWN_CONTROLS = ["open", "join", "answer", "rewind"];
const KEYS = {
  A: "attack",
  C: "charge",
  M: "move",
  E: "end the turn",
  P: "play a monster’s turn",
  N: "play the monsters",
  U: "undo",
  Esc: "cancel",
};

/** @param {Console} panel */
export function gmTools(panel) {
  return [
    tool("undo", "Undo", () => openUndoDialog(panel), "U"),
    tool("plus", "Add", () => openJoinDialog(panel)),
    tool("screens", "Screens", () => openShareDialog(panel)),
    tool("menu", "More", () => openDialog("More", () => more(panel))),
  ];
}

/** @param {Console} panel */
function more(panel) {
  /** @param {string} type */
  const compose = (type) => () => {
    closeDialog();
    panel.compose({ type });
  };
  const keys = Object.entries(KEYS).map(([key, does]) =>
    h("span", null, h("kbd", null, key), ` ${does}`),
  );
  return [
    h(
      "div.menu",
      null,
      action("Write a note", "In the log, for you alone or for everyone.", compose("note")),
      action("Odds of the fight", "Plays it out from here, many times.", () =>
        openOddsDialog(panel.fight, panel.frame.sides),
      ),
      action("Spells, talents and gear", "Look them up, or add your own.", openContentDialog),
      action("Keep the party", "With their Wounds, criticals and spent Fate.", () =>
        openPartyDialog(panel.fight),
      ),
      action("Download", "The replay, the narration or the totals.", () =>
        openDownloadDialog(panel.fight, true),
      ),
      action(
        "End the fight",
        "Rolls for lasting injuries. It can be undone.",
        compose("end_encounter"),
      ),
    ),
    everyCommand(panel),
    h("p.row.quiet", null, keys),
  ];
}

/** Any form at all, also for an action that is not on offer. @param {Console} panel */
function everyCommand(panel) {
  const { frame, config, selected } = panel;
  const who = selected ?? frame.turn ?? [...frame.combatants.keys()][0];
  if (who === undefined) return null;
  const buttons = Object.entries(config.forms)
    .filter(([type, form]) => !OWN_CONTROLS.includes(type) && fits(form, frame))
    .sort(([, one], [, other]) => one.label.localeCompare(other.label))
    .map(([type, { label, subject }]) =>
      button(label, () => {
        closeDialog();
        panel.compose({ ...(subject && { [subject]: who }), type });
      }),
    );
  const title = `Every command, for ${nameOf(frame, who)}`;
  return h("details.fold", null, h("summary", null, title), h("div.row", null, buttons));
}
