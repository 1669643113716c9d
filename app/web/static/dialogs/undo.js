// Undo, which first shows what it will take back.

import { AsyncTask, fightPath, get } from "affray/api.js";
import { closeDialog, openDialog, takeFocus } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { line } from "affray/panels/narration.js";
import { button, progress } from "affray/widgets.js";

const MOST_LINES = 200;

/**
 * @param {import("affray/console/console.js").Console} panel
 * @param {number} [to] The seq to go back to.
 */
export function openUndoDialog({ fight, history }, to) {
  const task = new AsyncTask();
  /** @type {{ seq: number, to: number, text: string, lines: Json[] } | null} */
  let preview = null;
  /** The fight's seq when the preview was last asked for. */
  let lookedAt = history.last?.seq;
  let overtaken = false;
  /** @param {number} [seq] */
  const look = (seq) =>
    task.run(async () => {
      lookedAt = history.last?.seq;
      preview = await get(fightPath(fight, "undo", { to: seq }));
    });
  const undo = () =>
    task.run(async (write) => {
      const command = { type: "rewind", to: preview?.to, expect_seq: preview?.seq };
      await write.command(fightPath(fight, "commands"), command, JSON.stringify(command));
      closeDialog();
    });
  /** It still goes back to the same moment, and shows all that it would now take back. */
  const catchUp = () => {
    const stale = lookedAt !== history.last?.seq || task.failure?.code === "stale_seq";
    if (task.busy || !stale) return;
    const goal = preview?.to ?? to;
    [overtaken, preview] = [true, null];
    look(goal);
  };
  const further = () =>
    history.story.findLast(
      ({ seq, goesOn, run }) => seq <= (preview?.to ?? 0) && (run ? run.begins : !goesOn),
    )?.previous?.seq;

  openDialog("Undo", () => {
    catchUp();
    const lines = preview?.lines.filter(isStory).slice(-MOST_LINES) ?? [];
    const list = { tabindex: 0, role: "group", "aria-label": "What will be taken back" };
    return [
      overtaken && h("p.advice", null, "The fight has moved on since you opened this."),
      preview && h("p", null, preview.text),
      preview &&
        h(
          "div.undone.scrolls",
          list,
          lines.map(({ tone, text }) => line([tone, text])),
        ),
      progress(task),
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
