// The form that opens a fight.

import { AsyncTask, fightPath, get, newId, optional } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { h, redraw } from "affray/dom.js";
import { linkTo } from "affray/url.js";
import { form } from "affray/widgets.js";

/** The options that are not folded away. */
const FIRST = ["dice", "morale"];
const KEPT = "kept:";

/** @param {MapSummary[]} maps @returns {Field} */
function battlefieldField(maps) {
  /** @type {[string, string][]} */
  const kept = maps.map(({ name }) => [KEPT + name, `The map “${name}”`]);
  return {
    name: "map",
    label: "Battlefield",
    kind: "choice",
    required: true,
    choices: [["yes", "A map, in yards"], ...kept, ["no", "No map: I say who is engaged"]],
  };
}

export class NewFight {
  #intent = newId();
  /** @type {MapSummary[]} */
  #maps = [];
  /** A fight that has opened, and whose map is yet to be loaded. @type {{ encounter: string } | null} */
  #opened = null;
  #values = { encounter: "", map: "yes", options: { dice: "players" } };
  #opening = new AsyncTask();

  /** @param {Config} config */
  constructor(config) {
    const [name, options] = ["encounter", "options"].map(
      (wanted) =>
        /** @type {Field} */ (config.forms.open.fields.find(({ name }) => name === wanted)),
    );
    this.name = { ...name, help: "Leave it empty, and Affray makes one up." };
    this.options = (options.fields ?? []).filter((field) => field.name !== "map");
    optional(get("api/maps")).then((maps) => {
      this.#maps = maps ?? [];
      redraw();
    });
  }

  view() {
    const values = this.#values;
    /** @param {import("affray/widgets.js").FormErrors} errors */
    const fields = (errors) => {
      /** @param {boolean} first */
      const options = (first) =>
        this.options
          .filter(({ name }) => FIRST.includes(name) === first)
          .map((field) => control(field, values.options, { errors, path: "options." }));
      const basics = [this.name, battlefieldField(this.#maps)].map((field) =>
        control(field, values, { errors }),
      );
      return [
        h("h2", null, "A new fight"),
        h("div.fields.single", null, basics, options(true)),
        h(
          "details.fold",
          null,
          h("summary", null, "Optional rules"),
          h("div.fields.single", null, options(false)),
        ),
      ];
    };
    return form(
      this.#opening,
      { class: "panel padded", "aria-label": "A new fight", send: (write) => this.#open(write) },
      fields,
      h("div.row", null, h("button.primary", null, "Open the fight")),
    );
  }

  /** @param {import("affray/api.js").Writer} write */
  async #open(write) {
    const options = { ...filledIn(this.options, this.#values.options) };
    const { map } = this.#values;
    options.map = map !== "no";
    const name = filledIn([this.name], this.#values);
    const command = { type: "open", ...name, options };
    const opened = this.#opened ?? (await write.command("api/encounters", command, this.#intent));
    this.#opened = opened;
    if (map.startsWith(KEPT)) {
      await write.upload(fightPath(opened.encounter, "map", { kept: map.slice(KEPT.length) }));
    }
    location.hash = linkTo({ fight: opened.encounter });
  }
}
