// The GM's first page: find a fight or open one, and look after what is kept between fights.

import { newId } from "affray/api.js";
import { h } from "affray/dom.js";
import { FightList } from "affray/lobby/fights.js";
import { NewFight } from "affray/lobby/new-fight.js";
import { PreparedList } from "affray/lobby/prepared.js";
import { RosterList } from "affray/lobby/roster.js";
import { backupTool } from "affray/lobby/tidying.js";
import { topBar } from "affray/top-bar.js";
import { button } from "affray/widgets.js";

export class Lobby {
  key = newId();
  #tab = "Fights";
  /** @type {Record<string, { shown: () => unknown, view: () => Child }>} */
  #lists;
  #newFight;

  /** @param {Config} config */
  constructor(config) {
    this.#lists = {
      Fights: new FightList(),
      Prepared: new PreparedList(),
      Roster: new RosterList(config),
    };
    this.#newFight = new NewFight(config);
    this.#lists[this.#tab].shown();
  }

  view() {
    const tabs = Object.entries(this.#lists).map(([name, list]) => {
      const show = () => {
        this.#tab = name;
        return list.shown();
      };
      return button(name, show, { "aria-pressed": name === this.#tab });
    });
    const list = h(
      "section.panel.padded",
      { "aria-label": this.#tab },
      h("div.tabs", { role: "group", "aria-label": "What is listed" }, tabs),
      h("div.shelves", { key: this.#tab }, this.#lists[this.#tab].view()),
    );
    return [
      topBar({ title: "Affray", tools: backupTool() }),
      h("main.lobby", null, list, this.#newFight.view()),
    ];
  }
}
