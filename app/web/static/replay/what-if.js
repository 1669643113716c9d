// The GM's part of a replay: branch from a moment, compare with the original, chart the chances.

import { AsyncTask, fightPath, get } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { openOddsDialog } from "affray/dialogs/odds.js";
import { h } from "affray/dom.js";
import { swatch } from "affray/field/token.js";
import { tool } from "affray/icons.js";
import { Chart } from "affray/replay/chart.js";
import { figure } from "affray/replay/replay.js";
import { counted, spaced } from "affray/text.js";
import { linkTo } from "affray/url.js";
import { button, form, refusal, table } from "affray/widgets.js";

/** @typedef {{ series: Series[], labels: string[], seqs: number[] }} Chances */

export class WhatIf {
  #chart = new Chart("Each side’s chance of winning, as each round began", "%", 100);
  /** @type {Chances | null} */
  #chances = null;
  #charting = new AsyncTask();
  /** @type {Json | null} */
  #comparison = null;
  #comparing = new AsyncTask();

  /** @param {string} fight */
  constructor(fight) {
    this.fight = fight;
  }

  /** @param {string | null | undefined} original The fight that this one branched from. */
  compareWith(original) {
    if (!original) return;
    this.#comparing.run(async () => {
      this.#comparison = await get(fightPath(this.fight, "comparison", { other: original }));
    });
  }

  /** @param {Moment} moment */
  tools({ seq, frame }) {
    return [
      tool("branch", "Branch", () => this.#offerBranch(seq)),
      tool("die", "Odds", () => openOddsDialog(this.fight, frame.sides, seq)),
    ];
  }

  /** @param {Moment} moment @param {string[]} sides */
  figures({ seq }, sides) {
    const { busy, failure } = this.#charting;
    const label = busy
      ? "Playing it out from each round…"
      : this.#chances
        ? "Work them out again"
        : "Work out the chances";
    return [
      figure(
        "Chances by round",
        this.#chances
          ? this.#plot(this.#chances, sides, seq)
          : h(
              "p.quiet",
              null,
              "Plays the fight out many times from the start of each round, to show where it turned.",
            ),
        refusal(failure),
        h(
          "div.row",
          null,
          button(label, () => this.#charting.run(() => this.#computeOdds()), {
            "aria-disabled": busy,
          }),
        ),
      ),
      this.#comparison && figure("Beside the original", comparison(this.#comparison, sides)),
      this.#comparing.failure && figure("Beside the original", refusal(this.#comparing.failure)),
    ];
  }

  async #computeOdds() {
    /** @type {{ rounds: Json[] }} */
    const { rounds } = await get(fightPath(this.fight, "odds-by-round"));
    const sides = [...new Set(rounds.flatMap(({ wins }) => Object.keys(wins)))];
    this.#chances = {
      series: sides.map((side) => {
        const values = rounds.map(({ wins }) => 100 * (wins[side] ?? 0));
        return { name: side, side, first: 0, values };
      }),
      // Each is the start of its round, but for the last, which is the fight as it stands.
      labels: [...rounds.slice(0, -1).map(({ round }) => `${round}`), "Now"],
      seqs: rounds.map(({ seq }) => seq),
    };
  }

  /** @param {Chances} chances @param {string[]} sides @param {number} seq The moment shown. */
  #plot({ series, labels, seqs }, sides, seq) {
    const reached = seqs.findLastIndex((start) => start <= seq);
    return this.#chart.view(series, sides, Math.max(0, reached), labels);
  }

  /** @param {number} at */
  #offerBranch(at) {
    const task = new AsyncTask();
    const values = { name: `${this.fight}, what if` };
    /** @param {import("affray/api.js").Writer} write */
    const send = async (write) => {
      const { encounter } = await write.post(fightPath(this.fight, "branches"), {
        name: values.name.trim(),
        at,
      });
      location.hash = linkTo({ fight: encounter });
    };
    openDialog("Branch from this moment", () =>
      form(
        task,
        { send },
        (errors) => [
          h(
            "p",
            null,
            "A new fight starts from here, with fresh dice. This one is left as it is, and the branch’s replay compares the two.",
          ),
          control(
            { name: "name", label: "Name of the branch", kind: "text", about: ["encounter"] },
            values,
            { errors },
          ),
        ],
        h("div.row", null, h("button.primary", null, "Make the branch")),
      ),
    );
  }
}

/** @param {Json} compared @param {string[]} sides */
function comparison({ fights }, sides) {
  /** @type {Json[]} */
  const [ours, theirs] = fights;
  const everyone = new Map([
    ...Object.entries(theirs.combatants),
    ...Object.entries(ours.combatants),
  ]);
  const rows = [...everyone].map(([who, { name, side }]) => {
    const [here, there] = [ours, theirs].map(({ combatants }) => outcome(combatants[who]));
    const cells = [h("td", null, here === there ? here : h("b", null, here)), h("td", null, there)];
    return h("tr", null, h("th", { scope: "row" }, swatch(sides, side), name), cells);
  });
  /** @param {Json} fight */
  const when = ({ round, ended }) =>
    h("small", null, ` (${ended ? "ended in " : ""}round ${round})`);
  const original = h("a", { href: linkTo({ fight: theirs.encounter, at: 0 }) }, theirs.encounter);
  return table(["Combatant", ["This branch", when(ours)], [original, when(theirs)]], rows);
}

/** @param {Json | undefined} one */
function outcome(one) {
  if (one && !one.alive) return "dead";
  if (!one?.present) return "not in the fight";
  return [counted(one.wounds, "Wound"), ...one.conditions.map(spaced)].join(", ");
}
