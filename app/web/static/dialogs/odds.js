// The odds of the whole fight, from playing it out many times.

import { AsyncTask, fightPath, get } from "affray/api.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { sideClass, swatch } from "affray/field/token.js";
import { counted, percent } from "affray/text.js";
import { refusal, table } from "affray/widgets.js";

const RUNS = 300;

/** @param {string} fight @param {string[]} sides @param {number} [at] A seq; by default, now. */
export function openOddsDialog(fight, sides, at) {
  const task = new AsyncTask();
  /** @type {Json | null} */
  let odds = null;
  const closed = openDialog("Odds of the fight", () => [
    task.busy && h("p.quiet", { role: "status" }, `Playing it out ${RUNS} times…`),
    refusal(task.failure),
    odds && report(odds, sides),
  ]);
  return task.run(
    async () => (odds = await get(fightPath(fight, "odds", { at, runs: RUNS }), closed)),
  );
}

/** @param {Json} odds @param {string[]} sides */
function report({ runs, wins, intervals, unfinished, rounds, combatants }, sides) {
  const chances = Object.entries(wins).map(([side, chance]) =>
    h(
      "li",
      { class: sideClass(sides, side) },
      h("span", null, swatch(sides, side), side),
      h(
        "span",
        null,
        h("b", null, percent(chance)),
        h("small", null, ` (${intervals[side].map(percent).join(" to ")})`),
      ),
      h("span.meter", { style: { "--share": chance } }),
    ),
  );
  const risks = Object.values(combatants).map(({ name, side, down, death }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, swatch(sides, side), name),
      h("td", null, percent(down)),
      h("td", null, percent(death)),
    ),
  );
  return [
    h("h3", { id: "chances-title" }, "Chance of winning"),
    h("ul.chances", { "aria-labelledby": "chances-title" }, chances),
    h(
      "p.quiet",
      null,
      `From ${runs} fights in which the bot plays everyone. `,
      rounds && `Their median length was ${counted(rounds.median, "round")}. `,
      unfinished > 0 && `${percent(unfinished)} never ended.`,
    ),
    table(["Combatant", "Down but alive", "Dies"], risks),
  ];
}
