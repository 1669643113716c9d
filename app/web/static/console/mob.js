// The GM's one press for all the monsters, and the offer to end a fight that is decided.

import { AsyncTask, fightPath } from "affray/api.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { button, refusal } from "affray/widgets.js";

export class MobControls {
  /** Apart from the console's, so that a player's answer does not close the GM's form. */
  #resuming = new AsyncTask();
  #resumedAt = 0;

  /** @param {import("affray/console/console.js").Console} panel */
  constructor(panel) {
    this.panel = panel;
    this.path = fightPath(panel.fight, "runs");
  }

  /** Goes on with a run that stopped for a player, now that he has answered. */
  async resume() {
    const { seq, run, frame } = /** @type {Moment} */ (this.panel.history.last);
    if (!run?.answered || !monstersMayPlay(frame) || seq === this.#resumedAt) return;
    if (this.#resuming.busy) return; // It looks again when that has been answered.
    this.#resumedAt = seq;
    await this.#resuming.run((write) => write.command(this.path, { resume: true }, `${seq}`));
    await this.resume();
  }

  view() {
    const { frame, draft, history } = this.panel;
    if (draft || !frame.round || frame.ended) return null;
    const failed = history.last?.seq === this.#resumedAt && refusal(this.#resuming.failure);
    const decided = isDecided(frame);
    const content = decided
      ? !frame.prompt && this.#ending()
      : monstersMayPlay(frame) && this.#play();
    return (
      content &&
      h("section.mob", { "aria-label": decided ? "Outcome" : "Monsters" }, content, failed)
    );
  }

  #play() {
    const { panel } = this;
    const busy = panel.busy || this.#resuming.busy;
    const intent = `run ${panel.history.last?.seq}`;
    const onclick = () => busy || panel.write((write) => write.command(this.path, {}, intent));
    const title = "Plays every monster until a player is needed. One Undo takes it back.\nKey: N";
    const props = {
      type: "button",
      onclick,
      title,
      "aria-keyshortcuts": "N",
      "aria-disabled": busy,
    };
    return h(
      "button.primary",
      props,
      icon("play"),
      "Play the monsters",
      h("kbd", { "aria-hidden": true }, "N"),
    );
  }

  #ending() {
    const { panel } = this;
    const [left] = panel.frame.sides_left ?? [];
    const end = () => panel.busy || panel.send({ type: "end_encounter" });
    return h(
      "div.decided",
      null,
      h(
        "p",
        { role: "status" },
        left ? ["One side is left: ", h("b", null, left), "."] : "No side is left.",
      ),
      button("End it here", end, { class: "primary", "aria-disabled": panel.busy }),
    );
  }
}

/** @param {Frame} frame */
function isDecided({ sides_left }) {
  return sides_left !== undefined && sides_left.length < 2;
}

/** The server decides. This only keeps the page from asking in vain. @param {Frame} frame */
function monstersMayPlay({ prompt, turn, ended, combatants }) {
  const whose = combatants.get(prompt?.who ?? turn ?? "");
  return !ended && whose !== undefined && !whose.player;
}
