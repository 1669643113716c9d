// For a small screen: what has just happened, and how the player's own characters are faring.

import { h } from "affray/dom.js";
import { line } from "affray/panels/narration.js";
import { effectText, healthText } from "affray/panels/order.js";

const MOST_LINES = 3;

/** @param {import("affray/console/console.js").Console} panel */
export function statusSummary({ frame, history, caller }) {
  const own = caller.seats
    .flatMap((who) => frame.combatants.get(who) ?? [])
    .map((one) => {
      const standing = [
        one.alive ? `${healthText(one)} Wounds` : healthText(one),
        ...one.effects.map(effectText),
      ];
      return h("p", null, h("b", null, one.name), `: ${standing.join(" · ")}`);
    });
  const latest = frame.prompt ? [] : (history.last?.lines ?? []).slice(-MOST_LINES);
  return (
    own.length + latest.length > 0 &&
    h(
      "div.status-summary",
      null,
      latest.map(([tone, text]) => line([tone, text])),
      own,
    )
  );
}
