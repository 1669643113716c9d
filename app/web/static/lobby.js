// The GM's first page: find a fight, or open one.

import { AsyncTask, fightPath, newId, get, optional } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { h } from "affray/dom.js";
import { counted } from "affray/text.js";
import { topBar } from "affray/top-bar.js";
import { linkTo } from "affray/url.js";
import { button, form, progress } from "affray/widgets.js";

const MOST_LISTED = 50;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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

export class Lobby {
  key = newId();
  /** @type {{ encounter: string, seq: number, time: string }[] | null} */
  #fights = null;
  /** @type {MapSummary[]} */
  #maps = [];
  /** A fight that has opened, and whose map is yet to be loaded. @type {{ encounter: string } | null} */
  #opened = null;
  #search = "";
  #values = { encounter: "", map: "yes", options: { dice: "players" } };
  #listing = new AsyncTask();
  #opening = new AsyncTask();

  /** @param {Config} config */
  constructor(config) {
    const [name, options] = ["encounter", "options"].map(
      (wanted) =>
        /** @type {Field} */ (config.forms.open.fields.find(({ name }) => name === wanted)),
    );
    this.name = { ...name, help: "Leave it empty, and Affray makes one up." };
    this.options = (options.fields ?? []).filter((field) => field.name !== "map");
    this.#listing.run(async () => {
      const maps = optional(get("api/maps"));
      this.#fights = await get("api/encounters");
      this.#fights?.sort((one, other) => other.time.localeCompare(one.time));
      this.#maps = (await maps) ?? [];
    });
  }

  view() {
    return [topBar({ title: "Affray" }), h("main.lobby", null, this.#list(), this.#form())];
  }

  #list() {
    const content = this.#fights && (this.#fights.length ? this.#found(this.#fights) : welcome());
    const demo = () =>
      this.#listing.run(async (write) => enter(await write.post("api/demo"), { at: 0 }));
    const primary = { class: !this.#fights?.length && "primary" };
    return h(
      "section.panel.padded",
      { "aria-label": "Fights" },
      content,
      progress(this.#listing),
      this.#fights && h("div.row", null, button("Watch the demo fight", demo, primary)),
    );
  }

  /** @param {{ encounter: string, seq: number, time: string }[]} fights */
  #found(fights) {
    const wanted = plain(this.#search);
    const found = fights.filter(({ encounter }) => plain(encounter).includes(wanted));
    const oninput = (/** @type {Json} */ event) => (this.#search = event.target.value);
    const rows = found.slice(0, MOST_LISTED).map(({ encounter, seq, time }) => {
      const when = `${WHEN.format(new Date(time))} · ${counted(seq, "command")}`;
      const link = { href: linkTo({ fight: encounter }) };
      const text = [h("b", null, encounter), " ", h("span.quiet", null, when)];
      return h("li", { key: encounter }, h("a", link, text));
    });
    return [
      h("h2", null, "Your fights"),
      h(
        "label.field",
        null,
        "Find by name",
        h("input", { type: "search", value: this.#search, oninput }),
      ),
      rows.length
        ? h("ul.fights", null, rows)
        : h("p.quiet", null, "No fight has that in its name."),
      found.length > rows.length && h("p.quiet", null, `And ${found.length - rows.length} older.`),
    ];
  }

  #form() {
    const values = this.#values;
    /** @param {import("affray/widgets.js").FormErrors} errors */
    const fields = (errors) => {
      /** @param {boolean} first */
      const options = (first) =>
        this.options
          .filter(({ name }) => (name === "dice") === first)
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
    const opened = this.#opened ?? (await write.command("api/encounters", command, this.key));
    this.#opened = opened;
    if (map.startsWith(KEPT)) {
      await write.upload(fightPath(opened.encounter, "map", { kept: map.slice(KEPT.length) }));
    }
    enter(opened);
  }
}

function welcome() {
  return [
    h("h2.large", null, "No blood spilt yet"),
    h(
      "p.lede",
      null,
      "Affray runs the fights of Warhammer Fantasy Roleplay, second edition. It keeps the order, " +
        "does the sums, and remembers every die.",
    ),
    h(
      "p",
      null,
      "The demo is three rounds on the rooftops: a leap, a grapple and a duel in the air.",
    ),
  ];
}

/** @param {{ encounter: string }} answer */
function enter({ encounter }, more = {}) {
  location.hash = linkTo({ fight: encounter, ...more });
}

/** Without case or accents. @param {string} text */
function plain(text) {
  return text.trim().normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
