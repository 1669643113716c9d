// Fetches the verdict and odds for the open form, whenever it or the fight has changed.

import { ask, fightPath, optional } from "affray/api.js";
import { commandOf, isComplete } from "affray/console/draft.js";
import { takeRunUp, wantsRunUp } from "affray/console/run-up.js";
import { redraw } from "affray/dom.js";

const TYPING_MILLISECONDS = 120;

export class Forecast {
  #question = "";
  #timer = 0;

  /** @param {import("affray/console/console.js").Console} panel */
  update(panel) {
    const { draft } = panel;
    const command =
      draft?.values.actor !== undefined && isComplete(draft, panel) && commandOf(draft, panel);
    const asked = command ? JSON.stringify(command, omitDiceAndReason) : "";
    const question = asked && `${draft?.id} ${panel.history.last?.seq} ${asked}`;
    if (question === this.#question) return;
    // A refusal of what was there before must not be overruled by mistake.
    if (draft?.verdict?.error && this.#question.includes(draft.id)) draft.verdict = null;
    this.#question = question;
    clearTimeout(this.#timer);
    if (!draft || !question) return;
    draft.odds = null;
    this.#timer = setTimeout(async () => {
      /** @param {string} route */
      const about = (route) => optional(ask(fightPath(panel.fight, route), JSON.parse(asked)));
      const verdict = await about("check");
      if (question !== this.#question) return;
      if (wantsRunUp(draft, JSON.parse(asked), verdict)) {
        takeRunUp(draft, verdict);
        redraw(); // Which asks again.
        return;
      }
      draft.verdict = verdict;
      if (draft.casting && verdict?.spell) {
        Object.assign(draft.casting, { spell: verdict.spell, previewed: JSON.parse(asked) });
      }
      redraw();
      const odds = verdict?.allowed && verdict.needs ? await about("odds") : null;
      if (question === this.#question) draft.odds = odds;
      redraw();
    }, TYPING_MILLISECONDS);
  }
}

/**
 * Neither changes what is allowed, or the odds before the roll.
 * @param {string} key
 * @param {unknown} value
 */
function omitDiceAndReason(key, value) {
  return key === "dice" || key === "reason" ? undefined : value;
}
