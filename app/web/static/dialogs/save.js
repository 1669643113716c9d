// Dialogs that keep the party or a prepared encounter, and that download the fight as files.

import { AsyncTask, get, optional, request, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { listed } from "affray/text.js";
import { action, button, confirmation, form, refusal } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */
/** @import { FormErrors } from "affray/widgets.js" */

const FILES = {
  html: ["Replay (HTML)", "One file that opens in any browser, with no server."],
  md: ["Narration (Markdown)", "The story, round by round."],
  csv: ["Totals (CSV)", "A row for each combatant, for a spreadsheet."],
};

/**
 * A form that keeps something under a name, and offers to replace what has that name already.
 * @param {string} title
 * @param {{ name: string }} values
 * @param {(errors: FormErrors) => Child} fields
 * @param {(write: Writer, name: string, replace: boolean) => Promise<string>} keep
 *   Returns the confirmation to show.
 */
function openKeepDialog(title, values, fields, keep) {
  const task = new AsyncTask();
  let done = "";
  /** @param {Writer} write */
  const send = async (write, replace = false) => {
    done = "";
    done = await keep(write, values.name.trim(), replace);
  };
  const replace = () => task.run((write) => send(write, true));
  openDialog(title, () =>
    form(
      task,
      { send },
      fields,
      confirmation(done),
      h(
        "div.row",
        null,
        h("button.primary", null, "Keep"),
        task.failure?.code === "name_taken" &&
          button(`Replace “${values.name.trim()}”`, replace, { class: "danger" }),
      ),
    ),
  );
}

/** @param {string} encounter */
export function openPartyDialog(encounter) {
  const values = { name: "Our party" };
  /** @type {{ kept: string[], left_out: string[] }} */
  let party = { kept: [], left_out: [] };
  const look = async () => (party = await get(withQuery("dashboard/party", { encounter })));
  openKeepDialog(
    "Keep the party",
    values,
    (errors) => [
      party.kept.length > 0 &&
        h(
          "p",
          null,
          `This keeps ${listed(party.kept)}, with Wounds, lasting criticals, dents, and spent Fortune and Fate.`,
        ),
      party.left_out.map((sentence) => h("p.advice", null, sentence)),
      control({ name: "name", label: "Name of the party", kind: "text" }, values, { errors }),
    ],
    async (write, name, replace) => {
      await look();
      await write.post("api/roster/parties", { name, encounter, replace });
      return `Kept as “${name}”: ${listed(party.kept)}. In the next fight, they are under Add.`;
    },
  );
  return optional(look());
}

/** @param {string} encounter */
export function openPrepareDialog(encounter) {
  const values = { name: encounter, players: false };
  const help = "Otherwise you choose a party when you start it.";
  /** @type {Field[]} */
  const fields = [
    { name: "name", label: "Name of the encounter", kind: "text" },
    { name: "players", label: "Keep the players’ characters too", kind: "flag", help },
  ];
  openKeepDialog(
    "Keep for later",
    values,
    (errors) => [
      h("p", null, "This keeps the options, the map and the foes, to start as often as you like."),
      fields.map((field) => control(field, values, { errors })),
    ],
    async (write, name, replace) => {
      await write.post("api/prepared", { ...values, name, encounter, replace });
      return `Kept as “${name}”. Start it from the first page, under Prepared.`;
    },
  );
}

/** Hands a file to the browser's downloads. @param {string} name @param {Response} response */
export async function saveAs(name, response) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} fight @param {boolean} gm */
export function openDownloadDialog(fight, gm) {
  const task = new AsyncTask();
  const values = { secrets: false };
  /** @param {string} kind */
  const download = async (kind) => {
    const query = { kind, as: gm && !values.secrets ? "table" : undefined };
    const file = await request(withQuery("dashboard/download", { encounter: fight, ...query }));
    await saveAs(`${fight}${values.secrets ? " (GM)" : ""}.${kind}`, file);
  };
  const files = () =>
    Object.entries(FILES).map(([kind, [label, about]]) =>
      action(label, about, () => task.run(() => download(kind))),
    );
  const help =
    "Without this, a file holds only what the table saw, and is safe to send to players.";
  openDialog("Download", () => [
    h("div.menu", null, files()),
    gm && control({ name: "secrets", label: "Include my secrets", kind: "flag", help }, values),
    refusal(task.failure),
  ]);
}
