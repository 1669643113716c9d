// Prepared encounters, to start or to remove.

import { AsyncTask, get, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { iconButton } from "affray/icons.js";
import { kindOf } from "affray/text.js";
import { linkTo } from "affray/url.js";
import { Confirmation, button, form, progress } from "affray/widgets.js";

const EMPTY =
  "Nothing is prepared. Open a fight, place its foes, and press Keep for later before you start it.";

export class PreparedList {
  /** @type {Json[] | null} */
  #prepared = null;
  /** @type {string[]} */
  #parties = [];
  #task = new AsyncTask();
  #deleting = new Confirmation();

  shown() {
    return this.#task.run(() => this.#load());
  }

  async #load() {
    const [prepared, roster] = await Promise.all([get("api/prepared"), get("api/roster")]);
    [this.#prepared, this.#parties] = [prepared, Object.keys(roster.parties)];
  }

  view() {
    const rows = this.#prepared?.map((one) => this.#row(one));
    return [
      progress(this.#task),
      rows && (rows.length ? h("ul.shelf", null, rows) : h("p.quiet", null, EMPTY)),
    ];
  }

  /** @param {Json} prepared */
  #row(prepared) {
    const { name } = prepared;
    const start = () => openStartDialog(prepared, this.#parties);
    const usual = (/** @type {() => void} */ ask) => [
      h("div", null, h("b", null, name), " ", h("small", null, contents(prepared))),
      button("Start", start, { "aria-label": `Start ${name}` }),
      iconButton("close", `Delete ${name}`, ask, { class: "plain" }),
    ];
    const destroy = () =>
      this.#task.run(async (write) => {
        await write.remove(withQuery("api/prepared", { name }));
        await this.#load();
      });
    const question = `Delete the prepared encounter “${name}”? Fights that began from it stay.`;
    const asked = { question, yes: "Delete for good", destroy };
    return h("li", { key: name }, this.#deleting.view(name, usual, asked));
  }
}

/** As in "Goblin × 16 · Troll (hidden) · a map". @param {Json} prepared */
function contents({ combatants, terrain }) {
  const kinds = new Map();
  for (const { name, hidden } of combatants) {
    const kind = kindOf(name) + (hidden ? " (hidden)" : "");
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  const counts = [...kinds].map(([kind, count]) => (count > 1 ? `${kind} × ${count}` : kind));
  return [...counts, ...(terrain ? ["a map"] : [])].join(" · ") || "Nobody";
}

/** @param {Json} prepared @param {string[]} parties */
function openStartDialog(prepared, parties) {
  const task = new AsyncTask();
  const hasItsOwn = prepared.combatants.some((/** @type {Combatant} */ one) => one.player);
  const values = { party: parties.length === 1 && !hasItsOwn ? parties[0] : "" };
  /** @type {Field[]} */
  const fields = [
    {
      name: "party",
      label: "Party",
      kind: "choice",
      choices: parties.map((party) => [party, party]),
      help: "With none, add the players’ characters afterwards.",
    },
    {
      name: "encounter",
      label: "Name of the fight",
      kind: "text",
      help: "Leave it empty, and it is named after the encounter.",
    },
  ];
  /** @param {import("affray/api.js").Writer} write */
  const send = async (write) => {
    const given = { name: prepared.name, ...filledIn(fields, values) };
    location.hash = linkTo({ fight: (await write.post("api/prepared/start", given)).encounter });
  };
  openDialog(`Start ${prepared.name}`, () =>
    form(
      task,
      { send },
      (errors) => [
        h("p.quiet", null, contents(prepared)),
        fields
          .filter(({ name }) => name !== "party" || parties.length)
          .map((field) => control(field, values, { errors })),
      ],
      h("div.row", null, h("button.primary", null, "Open it")),
    ),
  );
}
