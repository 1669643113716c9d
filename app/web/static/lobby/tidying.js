// Dialogs that retitle, archive or delete a fight, and that download a backup.

import { AsyncTask, fightPath, get, request, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { closeDialog, openDialog, takeFocus } from "affray/dialogs/dialog.js";
import { saveAs } from "affray/dialogs/save.js";
import { h } from "affray/dom.js";
import { tool } from "affray/icons.js";
import { counted } from "affray/text.js";
import { action, button, confirmation, form, progress } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */

const FIGHT = "api/encounters/-";
/** @type {Field} */
const TITLE = { name: "title", label: "Title", kind: "text", help: "Players see it too." };

/** @param {ListedFight} fight @param {() => unknown} changed */
export function openTidyDialog(fight, changed) {
  const { encounter, title, archived } = fight;
  const [task, values] = [new AsyncTask(), { title: title ?? "" }];
  /** @param {Writer} write @param {Json} labels */
  const label = async (write, labels) => {
    await write.patch(withQuery(FIGHT, { encounter }), labels);
    await changed();
    closeDialog();
  };
  const send = (/** @type {Writer} */ write) => label(write, { title: values.title.trim() });
  const archive = () => task.run((write) => label(write, { archived: !archived }));
  openDialog(title ?? encounter, () => [
    form(
      task,
      { send },
      (errors) => control(TITLE, values, { errors }),
      h("div.row", null, h("button.primary", null, "Save the title")),
    ),
    h(
      "div.menu",
      null,
      archived
        ? action("Bring it back", "Lists it with your other fights again.", archive)
        : action("Archive", "Puts it out of the way. Nothing is lost.", archive),
      action("Delete…", "First says what would go.", () => openDeleteDialog(fight, changed)),
    ),
  ]);
}

/** @param {ListedFight} fight @param {() => unknown} changed */
function openDeleteDialog({ encounter, title }, changed) {
  const task = new AsyncTask();
  /** @type {{ fight: ListedFight, text: string[] } | null} */
  let deletion = null;
  let exported = "";
  const look = async () => (deletion = await get(fightPath(encounter, "deletion")));
  const keepCopy = () =>
    task.run(async () => {
      await saveAs(`${encounter}.json`, await request(fightPath(encounter, "export")));
      exported = "The copy is in your downloads.";
    });
  const destroy = () =>
    task.run(async (write) => {
      try {
        await write.remove(withQuery(FIGHT, { encounter, expect_seq: deletion?.fight.seq }));
      } catch (error) {
        // It may have been played on, so that more would go than was said or exported.
        exported = "";
        await look();
        throw error;
      } finally {
        await changed();
      }
      closeDialog();
    });
  openDialog(`Delete “${title ?? encounter}”?`, () => [
    deletion && [
      deletion.text.map((sentence) => h("p", null, sentence)),
      h(
        "div.menu",
        null,
        action("Export it first", "A file that Affray can import again.", keepCopy),
      ),
      confirmation(exported),
    ],
    progress(task),
    h(
      "div.row",
      null,
      deletion && button(`Delete “${encounter}” for good`, destroy, { class: "danger" }),
      button("Leave it", closeDialog, { created: takeFocus }),
    ),
  ]);
  return task.run(look);
}

export function backupTool() {
  return tool("download", "Backup", openBackupDialog);
}

function openBackupDialog() {
  const task = new AsyncTask();
  let [saved, leftOut] = ["", 0];
  const download = () =>
    task.run(async () => {
      const backup = await request("api/backup");
      const name = backup.headers.get("Content-Disposition")?.split('"')[1] ?? "backup.affray";
      await saveAs(name, backup);
      [saved, leftOut] = [
        `${name} is in your downloads.`,
        Number(backup.headers.get("X-Left-Out")),
      ];
    });
  const missing = () => `It leaves out ${counted(leftOut, "fight")} that could not be read.`;
  openDialog("Backup", () => [
    h(
      "p",
      null,
      "One file with every fight, the roster, prepared encounters, maps and your own content. " +
        "It holds every secret, so keep it from your players.",
    ),
    h("p.quiet", null, "To bring it back, run ", h("code", null, "affray restore FILE"), "."),
    leftOut > 0 && h("p.advice", { role: "alert" }, missing()),
    progress(task),
    confirmation(saved),
    h(
      "div.row",
      null,
      button("Download the backup", download, { class: "primary", "aria-busy": task.busy }),
    ),
  ]);
}
