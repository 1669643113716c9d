// The entry point of an exported replay, which holds its fight in the page.

import { h, mount, redraw } from "affray/dom.js";
import { packedAtlas } from "affray/field/packed-atlas.js";
import { FightHistory } from "affray/history.js";
import { Replay } from "affray/replay/replay.js";
import { topBar } from "affray/top-bar.js";

/**
 * @type {{ title: string, gm: boolean, steps: Step[], summary: Summary, machines: Machines,
 *   terrains: TerrainEdit[], pictures: Record<string, string> }}
 */
const fight = JSON.parse(document.getElementById("fight")?.textContent ?? "");
const history = new FightHistory();
for (const step of fight.steps) history.add(step);

const replay = new Replay(history, fight.machines, packedAtlas(fight.terrains, fight.pictures));
replay.timeline.followHash();
addEventListener("hashchange", () => {
  replay.timeline.followHash();
  redraw();
});

const whose = fight.gm ? "The GM’s view, with secrets" : "Replay";
mount(/** @type {Element} */ (document.getElementById("page")), () => [
  topBar({ title: fight.title, tabs: h("p.tag", null, whose) }),
  replay.view(fight.summary),
]);
