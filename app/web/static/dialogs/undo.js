// Undo, which first shows what it will take back.

import { AsyncTask, fightPath, newId, get, post } from "affray/api.js";
import { closeDialog, openDialog, takeFocus } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { line } from "affray/panels/narration.js";
import { button, refusal } from "affray/widgets.js";

const MOST_LINES = 200;

/**
 * @param {import("affray/console/console.js").Console} panel
 * @param {number} [to] The seq to go back to.
 */
export function openUndoDialog({ fight, history }, to) {
  const task = new AsyncTask();
  /** @type {{ seq: number, to: number, text: string, lines: Json[] } | null} */
  let preview = null;
  /** @param {number} [seq] */
  const look = (seq) =>
    task.run(async () => (preview = await get(fightPath(fight, "undo", { to: seq }))));
  const undo = () =>
    task.run(async () => {
      const command = { type: "rewind", id: newId(), to: preview?.to, expect_seq: preview?.seq };
      await post(fightPath(fight, "commands"), command);
      closeDialog();
    });
  const further = () =>
    history.story.findLast(({ seq, goesOn }) => seq <= (preview?.to ?? 0) && !goesOn)?.previous
      ?.seq;

  openDialog("Undo", () => {
    const lines = preview?.lines.filter(isStory).slice(-MOST_LINES) ?? [];
    const list = { tabindex: 0, role: "group", "aria-label": "What will be taken back" };
    return [
      preview && h("p", null, preview.text),
      preview &&
        h(
          "div.undone.scrolls",
          list,
          lines.map(({ tone, text }) => line([tone, text])),
        ),
      refusal(task.failure),
      h(
        "div.row",
        null,
        preview && button("Take it back", undo, { class: "primary", created: takeFocus }),
        further() && button("Go further back", () => look(further())),
        button("Leave it", closeDialog),
      ),
    ];
  });
  return look(to);
}

/** @param {Json} line */
function isStory({ text, tone }) {
  return text && tone !== "prompt";
}
