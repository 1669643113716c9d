// One search of the roster and the bestiary, for those who are about to join.

import { ApiError, AsyncTask, get, withQuery } from "affray/api.js";
import { choice, profileSummary } from "affray/dialogs/sources.js";
import { h, redraw } from "affray/dom.js";
import { iconButton } from "affray/icons.js";
import { holdsWords } from "affray/text.js";
import { Confirmation, progress, searchBox } from "affray/widgets.js";

/** @typedef {{ name: string, about: string, joins: Json[], path?: string }} Found */

const MOST_SHOWN = 60;

export class CreatureSearch {
  /** Every creature, whatever is being searched for. @type {Json[]} */
  all = [];
  /** @type {{ creatures: Json[], notice: string } | null} */
  #found = null;
  /** @type {Record<string, Json[]>} */
  #parties = {};
  #search = "";
  #deleting = new Confirmation();
  #task = new AsyncTask();

  /** @param {import("affray/dialogs/join.js").JoinDialog} joining */
  constructor(joining) {
    this.joining = joining;
  }

  shown() {
    return this.#task.run(() => this.#load());
  }

  async #load() {
    const [everything, roster] = await Promise.all([get("api/creatures"), get("api/roster")]);
    [this.all, this.#parties] = [everything.creatures, roster.parties];
    if (this.#search) await this.#find(this.#search);
    else this.#found = everything;
  }

  /** @param {string} search */
  async #find(search) {
    this.#search = search;
    try {
      const found = await get(withQuery("api/creatures", { search }));
      if (search === this.#search) [this.#found, this.#task.failure] = [found, null];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#task.failure = error.failure;
    }
    redraw();
  }

  view() {
    const { creatures = [], notice } = this.#found ?? {};
    const from = (/** @type {string} */ source) =>
      creatures.filter((one) => one.source === source).map(creature);
    const parties = Object.entries(this.#parties).filter(([name]) =>
      holdsWords(name, this.#search),
    );
    const nothing = this.#found && !creatures.length && !parties.length;
    return [
      searchBox(
        "Find by name",
        this.#search,
        (words) => this.#find(words),
        "Or by kind, such as undead",
      ),
      progress(this.#task),
      this.#section("Parties", parties.map(party)),
      this.#section("Roster", from("roster")),
      this.#section("Bestiary", from("bestiary"), creatures.some((one) => one.built_in) && notice),
      nothing && h("p.quiet", { role: "status" }, "Neither the roster nor the bestiary has that."),
    ];
  }

  /** @param {string} title @param {Found[]} found @param {Child} [notice] */
  #section(title, found, notice) {
    const rows = found
      .slice(0, MOST_SHOWN)
      .map((one) => h("li", { key: one.name }, this.#row(one)));
    return (
      rows.length > 0 && [
        h("h3", null, title),
        notice && h("small", null, notice),
        h("ul.listing", { class: title === "Bestiary" && "double" }, rows),
        found.length > rows.length && h("p.quiet", null, `And ${found.length - rows.length} more.`),
      ]
    );
  }

  /** @param {Found} found */
  #row({ name, about, joins, path }) {
    const pick = choice(this.joining, joins, name, about);
    if (!path) return pick;
    const usual = (/** @type {() => void} */ ask) => [
      pick,
      iconButton("close", `Delete ${name}`, ask, { class: "plain" }),
    ];
    const destroy = () =>
      this.#task.run(async (write) => {
        await write.remove(path);
        this.joining.choose([]);
        await this.#load();
      });
    const question = `Delete “${name}” from the roster? This cannot be undone.`;
    return this.#deleting.view(path, usual, { question, yes: "Delete for good", destroy });
  }
}

/** @param {Json} found @returns {Found} */
function creature({ source, name, summary, player, profile }) {
  const about = [summary, profileSummary(profile)].filter(Boolean).join("\n");
  const path = source === "roster" ? withQuery("api/roster/profiles", { name }) : undefined;
  return { name, about, joins: [{ profile, player }], path };
}

/** @param {[string, Json[]]} party @returns {Found} */
function party([name, joins]) {
  const wounds = joins.map(
    ({ who, name = who, profile, carried }) =>
      `${name} (${carried?.wounds ?? profile.w}/${profile.w})`,
  );
  return { name, about: wounds.join(", "), joins, path: withQuery("api/roster/parties", { name }) };
}
