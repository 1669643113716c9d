// The roster between fights: parties to rest, and members and profiles to edit.

import { AsyncTask, get, withQuery } from "affray/api.js";
import {
  carriedSummary,
  openMemberDialog,
  openProfileDialog,
  openRestDialog,
} from "affray/dialogs/roster.js";
import { profileSummary } from "affray/dialogs/sources.js";
import { h } from "affray/dom.js";
import { iconButton } from "affray/icons.js";
import { holdsWords } from "affray/text.js";
import { Confirmation, button, progress, searchBox } from "affray/widgets.js";

const MOST_SHOWN = 40;
const EMPTY = "The roster is empty. Keep a party after a fight, or save pasted stat blocks to it.";

export class RosterList {
  /** @type {{ profiles: Json, parties: Record<string, Json[]> } | null} */
  #roster = null;
  #search = "";
  #task = new AsyncTask();
  #deleting = new Confirmation();
  #load = async () => (this.#roster = await get("api/roster"));

  /** @param {Config} config */
  constructor(config) {
    this.config = config;
  }

  shown() {
    return this.#task.run(this.#load);
  }

  view() {
    if (!this.#roster) return progress(this.#task);
    const [parties, profiles] = [this.#roster.parties, this.#roster.profiles].map(Object.entries);
    if (!parties.length && !profiles.length) return h("p.quiet", null, EMPTY);
    /** @param {[string, any][]} all */
    const found = (all) => all.filter(([name]) => holdsWords(name, this.#search));
    const [some, others] = [found(parties), found(profiles)];
    const rows = others.slice(0, MOST_SHOWN).map(([name, profile]) => this.#profile(name, profile));
    const unshown = Math.max(0, some.length - MOST_SHOWN) + others.length - rows.length;
    return [
      searchBox("Find by name", this.#search, (words) => (this.#search = words)),
      progress(this.#task),
      some.slice(0, MOST_SHOWN).map(([name, members]) => this.#party(name, members)),
      rows.length > 0 && h("div", null, h("h3", null, "Profiles"), h("ul.shelf", null, rows)),
      unshown > 0 && h("p.quiet", null, `And ${unshown} more. Search to find them.`),
      !some.length && !others.length && h("p.quiet", null, "Nothing has that in its name."),
    ];
  }

  /** @param {string} name @param {Json[]} members */
  #party(name, members) {
    const rest = () => openRestDialog(name, members, this.#load);
    const path = withQuery("api/roster/parties", { name });
    const head = this.#removable(path, name, "the roster", [
      h("h3", null, name),
      button("Rest", rest, { "aria-label": `Rest ${name}` }),
    ]);
    const rows = members.map((member) => {
      const called = member.name ?? member.who;
      const edit = () => openMemberDialog(this.config, name, member, this.#load);
      const his = withQuery("api/roster/members", { party: name, who: member.who });
      return this.#removable(his, called, `“${name}”`, entry(called, carriedSummary(member), edit));
    });
    return h("ul.shelf.party", { key: name, "aria-label": name }, head, rows);
  }

  /** @param {string} name @param {Json} profile */
  #profile(name, profile) {
    const edit = () => openProfileDialog(this.config, name, profile, this.#load);
    const path = withQuery("api/roster/profiles", { name });
    return this.#removable(path, name, "the roster", entry(name, profileSummary(profile), edit));
  }

  /** @param {string} path @param {string} name @param {string} from @param {Child} content */
  #removable(path, name, from, content) {
    const usual = (/** @type {() => void} */ ask) => [
      content,
      iconButton("close", `Delete ${name}`, ask, { class: "plain" }),
    ];
    const destroy = () =>
      this.#task.run(async (write) => {
        await write.remove(path);
        await this.#load();
      });
    const question = `Delete “${name}” from ${from}? This cannot be undone.`;
    const asked = { question, yes: "Delete for good", destroy };
    return h("li", { key: path }, this.#deleting.view(path, usual, asked));
  }
}

/** @param {string} name @param {string} about @param {() => unknown} edit */
function entry(name, about, edit) {
  return [
    h("div", null, h("b", null, name), " ", h("small", null, about)),
    button("Edit", edit, { "aria-label": `Edit ${name}` }),
  ];
}
