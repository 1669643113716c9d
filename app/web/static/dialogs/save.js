// Dialogs that save the party to the roster, and download the fight as files.

import { AsyncTask, post, request, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { button, confirmation, refusal } from "affray/widgets.js";

const FILES = {
  html: ["Replay (HTML)", "One file that opens in any browser, with no server."],
  md: ["Narration (Markdown)", "The story, round by round."],
  csv: ["Totals (CSV)", "A row for each combatant, for a spreadsheet."],
};

/** @param {string} encounter */
export function openPartyDialog(encounter) {
  const task = new AsyncTask();
  const values = { name: "Our party" };
  let kept = "";
  const keep = (replace = false) =>
    task.run(async () => {
      kept = "";
      await post("api/roster/parties", { name: values.name.trim(), encounter, replace });
      kept = `Kept as “${values.name.trim()}”. In the next fight, choose Add, then Roster.`;
    });
  openDialog("Keep the party", () =>
    h(
      "form.stack",
      { onsubmit: () => keep() },
      h(
        "p",
        null,
        "The players’ characters are saved as they stand, with their Wounds, lasting criticals and spent Fate.",
      ),
      control({ name: "name", label: "Name of the party", kind: "text" }, values),
      refusal(task.failure),
      confirmation(kept),
      h(
        "div.row",
        null,
        h("button.primary", null, "Keep"),
        task.failure?.code === "name_taken" && button("Replace the old one", () => keep(true)),
      ),
    ),
  );
}

/** @param {string} fight @param {boolean} gm */
export function openDownloadDialog(fight, gm) {
  const task = new AsyncTask();
  const values = { secrets: false };
  /** @param {string} kind */
  const download = async (kind) => {
    const query = { kind, as: gm && !values.secrets ? "table" : undefined };
    const file = await (
      await request(withQuery("dashboard/download", { encounter: fight, ...query }))
    ).blob();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${fight}${values.secrets ? " (GM)" : ""}.${kind}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  const files = Object.entries(FILES).map(([kind, [label, about]]) => {
    const props = { type: "button", onclick: () => task.run(() => download(kind)) };
    return () => h("button.action", props, h("b", null, label), " ", h("small", null, about));
  });
  const help =
    "Without this, a file holds only what the table saw, and is safe to send to players.";
  openDialog("Download", () => [
    h(
      "div.menu",
      null,
      files.map((file) => file()),
    ),
    gm && control({ name: "secrets", label: "Include my secrets", kind: "flag", help }, values),
    refusal(task.failure),
  ]);
}
