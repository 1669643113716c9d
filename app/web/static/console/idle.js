// The console when there is no turn to take: before the fight, after it, and while others act.

import { saddling } from "affray/console/aside.js";
import { openJoinDialog } from "affray/dialogs/join.js";
import { openDownloadDialog, openPartyDialog, openPrepareDialog } from "affray/dialogs/save.js";
import { h } from "affray/dom.js";
import { openMapsDialog } from "affray/terrain/maps-dialog.js";
import { nameOf } from "affray/text.js";
import { linkTo } from "affray/url.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

/** @param {Console} panel */
export function idle(panel) {
  const { frame, gm } = panel;
  if (frame.ended) return endedView(panel);
  if (gm) return frame.round ? nobodyActs(panel) : setupView(panel);
  const waiting = frame.turn === null ? "the GM" : nameOf(frame, frame.turn);
  return [h("p.quiet", null, `Waiting for ${waiting}.`), saddling(panel)];
}

/** @param {Console} panel */
function setupView(panel) {
  const { combatants, map } = panel.frame;
  const advice =
    map === false ? "Select one to say whom he is engaged with." : "Drag a token to place it.";
  const start = () => panel.send({ type: "start" });
  return [
    h("h2", null, "Setting up"),
    h(
      "p.about",
      null,
      combatants.size
        ? advice
        : "Bring in both sides: from the bestiary, your roster or your notes.",
    ),
    h(
      "div.row",
      null,
      button("Add combatants", () => openJoinDialog(panel), {
        class: !combatants.size && "primary",
      }),
      map !== false && !panel.frame.terrain && button("Choose a map…", () => openMapsDialog(panel)),
      combatants.size > 0 && button("Start the fight", start, { class: "primary" }),
      combatants.size > 0 &&
        button("Start with a surprise…", () => panel.compose({ type: "start" })),
      combatants.size > 0 && button("Keep for later", () => openPrepareDialog(panel.fight)),
    ),
    saddling(panel),
  ];
}

/** @param {Console} panel */
function nobodyActs(panel) {
  return (
    !panel.busy && h("p.quiet", null, "Nobody can act. Add combatants, undo, or end the fight.")
  );
}

/** @param {Console} panel */
function endedView(panel) {
  return [
    h("h2", null, "Afterwards"),
    h(
      "div.row",
      null,
      h("a.button.primary", { href: linkTo({ fight: panel.fight, at: 0 }) }, "Watch the replay"),
      panel.gm && button("Keep the party", () => openPartyDialog(panel.fight)),
      button("Download", () => openDownloadDialog(panel.fight, panel.gm)),
    ),
  ];
}
