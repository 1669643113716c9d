// Saved parties and profiles.

import { AsyncTask, get, withQuery } from "affray/api.js";
import { choice, profileSummary } from "affray/dialogs/sources.js";
import { h } from "affray/dom.js";
import { iconButton } from "affray/icons.js";
import { Confirmation, progress, refusal } from "affray/widgets.js";

const MOST_SHOWN = 40;

export class RosterSource {
  /** @type {{ profiles: Json, parties: Json } | null} */
  #roster = null;
  #search = "";
  #deleting = new Confirmation();
  #task = new AsyncTask();

  /** @param {import("affray/dialogs/join.js").JoinDialog} joining */
  constructor(joining) {
    this.joining = joining;
  }

  shown() {
    return this.#task.run(async () => (this.#roster = await get("api/roster")));
  }

  view() {
    if (!this.#roster) return refusal(this.#task.failure);
    const { parties, profiles } = this.#roster;
    if (!Object.keys({ ...parties, ...profiles }).length) {
      return h(
        "p.quiet",
        null,
        "The roster is empty. Save pasted stat blocks to it, or keep a party after a fight.",
      );
    }
    const oninput = (/** @type {Json} */ event) => (this.#search = event.target.value);
    return [
      h(
        "label.field",
        null,
        "Find by name",
        h("input", { type: "search", value: this.#search, oninput }),
      ),
      progress(this.#task),
      this.#section("parties", "Parties", parties, (joins) => [
        joins,
        joins.map(carried).join(", "),
      ]),
      this.#section("profiles", "Profiles", profiles, (profile) => [
        [{ profile }],
        profileSummary(profile),
      ]),
    ];
  }

  /**
   * @param {string} kind
   * @param {string} title
   * @param {Json} saved
   * @param {(value: any) => [Json[], string]} read
   */
  #section(kind, title, saved, read) {
    const wanted = this.#search.trim().toLowerCase();
    const found = Object.entries(saved).filter(([name]) => name.toLowerCase().includes(wanted));
    const rows = found.slice(0, MOST_SHOWN).map(([name, value]) => {
      const [joins, about] = read(value);
      const path = withQuery(`api/roster/${kind}`, { name });
      const row = (/** @type {() => void} */ ask) => [
        choice(this.joining, joins, name, about),
        iconButton("close", `Delete ${name}`, ask, { class: "plain" }),
      ];
      const question = `Delete “${name}” from the roster? This cannot be undone.`;
      const asked = { question, yes: "Delete for good", destroy: () => this.#delete(path) };
      return h("li", { key: name }, this.#deleting.view(path, row, asked));
    });
    const more =
      found.length > rows.length && h("p.quiet", null, `And ${found.length - rows.length} more.`);
    return rows.length > 0 && [h("h3", null, title), h("ul.listing", null, rows), more];
  }

  /** @param {string} path */
  #delete(path) {
    return this.#task.run(async (write) => {
      await write.remove(path);
      this.joining.choose([]);
      this.#roster = await get("api/roster");
    });
  }
}

/** @param {Json} join */
function carried({ who, name = who, profile, carried }) {
  return `${name} (${carried?.wounds ?? profile.w}/${profile.w})`;
}
