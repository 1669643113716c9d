// The replay of a fight, in the live page and in the exported file.

import { h, memo } from "affray/dom.js";
import { Battlefield } from "affray/field/battlefield.js";
import { icon } from "affray/icons.js";
import { banner } from "affray/panels/banner.js";
import { card } from "affray/panels/card.js";
import { Narration } from "affray/panels/narration.js";
import { order } from "affray/panels/order.js";
import { Chart } from "affray/replay/chart.js";
import { Timeline } from "affray/replay/timeline.js";
import { totalsTable } from "affray/replay/totals.js";
import { hashParams, linkTo } from "affray/url.js";

export class Replay {
  #battlefield;
  #narration = new Narration();
  #wounds = new Chart("Wounds left at the end of each round", "");
  #totals = memo(totalsTable);
  /** @type {string | null} */
  #selected = null;
  /** @type {number | null} */
  #copied = null;

  /**
   * @param {import("affray/history.js").FightHistory} history
   * @param {Machines} machines @param {Atlas} atlas
   */
  constructor(history, machines, atlas) {
    this.#battlefield = new Battlefield(atlas);
    this.timeline = new Timeline(history);
    this.machines = machines;
  }

  /** @param {Summary | null} summary @param {{ tools?: Child, figures?: Child }} extras */
  view(summary, { tools, figures } = {}) {
    const { moment } = this.timeline;
    const { frame } = moment;
    const select = (/** @type {string} */ who) => {
      this.#selected = who === this.#selected ? null : who;
    };
    const shown =
      frame.combatants.get(this.#selected ?? frame.turn ?? "") ?? [...frame.combatants.values()][0];
    return h(
      "main.replay",
      { key: "replay" },
      h(
        "div.stage",
        null,
        banner(frame),
        this.#battlefield.view(moment, this.#selected, select),
        this.timeline.view([this.#link(moment.seq), tools]),
        h(
          "div.combatants",
          null,
          order(frame, this.#selected, select),
          card(shown, frame, this.machines),
        ),
        h("div.sidebar", null, this.#narration.view(moment)),
      ),
      h("div.figures", null, summary && this.#figures(summary, frame), figures),
    );
  }

  /** @param {Summary} summary @param {Frame} frame */
  #figures({ wounds, totals }, { round }) {
    const sides = this.timeline.history.last?.frame.sides ?? [];
    const secret = totals.length > wounds.length;
    return [
      figure(
        "Wounds over the rounds",
        this.#wounds.view(wounds, sides, round),
        secret && h("p.quiet", null, "Enemies’ Wounds are known to the GM alone."),
      ),
      figure("Totals for the whole fight", this.#totals(totals, sides)),
    ];
  }

  /** A real link, since a page on a home network may not use the clipboard. @param {number} seq */
  #link(seq) {
    const href = linkTo({ ...Object.fromEntries(hashParams()), at: seq });
    const onclick = () =>
      navigator.clipboard
        ?.writeText(new URL(href, location.href).href)
        .then(() => (this.#copied = seq))
        .catch(() => {}); // The address bar has the link too.
    const label = this.#copied === seq ? "Link copied" : "Link to this moment";
    return h("a.button", { href, onclick }, icon("link"), h("span", null, label));
  }
}

/** @param {string} title @param {Child[]} content */
export function figure(title, ...content) {
  return h("section.figure.panel", { "aria-label": title }, h("h2", null, title), content);
}
