import { h } from "affray/dom.js";
import { swatch } from "affray/field/token.js";
import { table } from "affray/widgets.js";

const COLUMNS = {
  attacks: "Attacks",
  hits: "Hits",
  defences: "Blows stopped",
  wounds_dealt: "Wounds dealt",
  wounds_lost: "Wounds lost",
  criticals_dealt: "Criticals dealt",
  kills: "Kills",
};

/** @param {Json[]} totals @param {string[]} sides */
export function totalsTable(totals, sides) {
  const headings = ["Combatant", ...Object.values(COLUMNS)];
  const rows = totals.map((one) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, swatch(sides, one.side), one.name),
      Object.keys(COLUMNS).map((column) => h("td", null, one[column] ?? "?")),
    ),
  );
  return h(
    "div.wide",
    { tabindex: 0, role: "group", "aria-label": "Totals" },
    table(headings, rows),
  );
}
