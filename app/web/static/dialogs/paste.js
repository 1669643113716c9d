// Stat blocks from a paste or a file, with what was read and what was not, before anyone joins.

import { ApiError, AsyncTask, ask, withQuery } from "affray/api.js";
import { findings, preview } from "affray/dialogs/preview.js";
import { h } from "affray/dom.js";
import { counted } from "affray/text.js";
import { button, confirmation, fileInput, progress, refusal } from "affray/widgets.js";

const MOST_SHOWN = 100;
const MOST_BYTES = 10 * 1024 * 1024;
const TYPING_MILLISECONDS = 400;

/** @typedef {{ entries: Json[], problems: Failure[], skipped: string[] }} Reading */

export class Paste {
  #text = "";
  /** Whether the box has been edited since the reading was made. */
  #edited = false;
  #timer = 0;
  /** @type {Reading | null} */
  #reading = null;
  /** Places in the reading, so that a choice outlasts a correction. @type {number[]} */
  #chosen = [];
  /** The places of those that were last sent to the roster. @type {number[]} */
  #saving = [];
  #saved = "";
  #reader = new AsyncTask();
  #saver = new AsyncTask();

  /** @param {import("affray/dialogs/join.js").JoinDialog} joining */
  constructor(joining) {
    this.joining = joining;
  }

  current() {
    return this.#profiles(this.#chosen).map((profile) => ({ profile }));
  }

  added() {
    this.#chosen = [];
  }

  /** Nothing is added or saved from a reading that is older than the text. */
  async ready() {
    const before = this.#reading?.entries.length;
    await this.#catchUp();
    if (this.#reading?.entries.length === before) return;
    const message = "The text now reads differently. Check what was read, and choose again.";
    throw new ApiError({ code: "text_changed", message });
  }

  view() {
    const box = h("textarea", {
      rows: this.#reading ? 5 : 8,
      value: this.#text,
      spellcheck: "false",
      placeholder:
        "From a PDF, a wiki, a spreadsheet or your notes. English, Polish, French or German.",
      oninput: (/** @type {Json} */ { target, inputType }) =>
        this.#edit(target.value, inputType === "insertFromPaste"),
    });
    const input = fileInput((file) => this.#reader.run(() => this.#readFile(file)));
    return [
      h("label.field", null, "Stat blocks", box),
      h(
        "div.row",
        null,
        button("Read them", () => this.#edit(this.#text, true), {
          class: !this.#reading && "primary",
        }),
        h("label.file", null, "or a file ", input),
      ),
      refusal(this.#reader.failure),
      this.#reading && this.#report(this.#reading),
    ];
  }

  /** @param {string} text @param {boolean} now */
  #edit(text, now) {
    [this.#text, this.#edited, this.#saved, this.#saver.failure] = [text, true, "", null];
    clearTimeout(this.#timer);
    const read = () => this.#reader.run(() => this.#catchUp());
    if (now || this.#reading) this.#timer = setTimeout(read, now ? 0 : TYPING_MILLISECONDS);
  }

  async #catchUp() {
    while (this.#edited) {
      const text = this.#text;
      const reading = await read(new Blob([text]));
      if (text !== this.#text || !this.#edited) continue;
      this.#edited = false;
      this.#show(reading, reading.entries.length === this.#reading?.entries.length);
    }
  }

  /** @param {File} file */
  async #readFile(file) {
    [this.#reading, this.#edited, this.#saved, this.#saver.failure] = [null, false, "", null];
    this.#show(await read(file, file.name), false);
  }

  /** @param {Reading} reading @param {boolean} corrected It has the entries of the one before. */
  #show(reading, corrected) {
    const alone = reading.entries.length === 1 && this.#profiles(this.#chosen).length === 0;
    this.#reading = reading;
    if (corrected) return;
    this.#chosen = alone ? [0] : [];
    this.joining.choose([]);
  }

  /** @param {number[]} places */
  #profiles(places) {
    return places.flatMap((place) => this.#reading?.entries[place]?.profile ?? []);
  }

  /** @param {number[]} places */
  #choose(places) {
    this.#chosen = places;
    this.joining.pick([]);
  }

  /** @param {number[]} places */
  #save(places, replace = false) {
    return this.#saver.run(async (write) => {
      [this.#saving, this.#saved] = [places, ""];
      await this.ready();
      await write.post("api/roster/profiles", { profiles: this.#profiles(places), replace });
      this.#saved = `Saved ${counted(places.length, "profile")} to the roster.`;
    });
  }

  /** Shown by the button that was pressed. The refusal names all that would be replaced. */
  #saveProgress() {
    const { code, field } = this.#saver.failure ?? {};
    const replace = () => this.#save(this.#saving, true);
    return [
      progress(this.#saver),
      code === "name_taken" &&
        field === "name" &&
        h("div.row", null, button("Replace in the roster", replace, { class: "danger" })),
      confirmation(this.#saved),
    ];
  }

  /** @param {Reading} reading */
  #report({ entries, problems, skipped }) {
    const all = [...entries.keys()];
    const single = entries.length > 1 && this.#saving.length === 1 ? this.#saving[0] : null;
    return [
      problems.slice(0, MOST_SHOWN).map(refusal),
      entries.length > 0 &&
        h(
          "div.row",
          null,
          entries.length > 1 && button(`Choose all ${entries.length}`, () => this.#choose(all)),
          button("Save to the roster", () => this.#save(all)),
        ),
      !entries[single ?? -1] && this.#saveProgress(),
      entries
        .slice(0, MOST_SHOWN)
        .map((entry, place) => this.#entry(entry, place, place === single)),
      entries.length > MOST_SHOWN &&
        h(
          "p.quiet",
          null,
          `And ${entries.length - MOST_SHOWN} more. Save them to the roster, and find them there.`,
        ),
      findings("Belongs to no creature", skipped),
    ];
  }

  /** @param {Json} entry @param {number} place @param {boolean} saving */
  #entry(entry, place, saving) {
    const { name } = entry;
    const pressed = this.#chosen.includes(place);
    const props = { "aria-pressed": pressed, "aria-label": `Choose ${name}` };
    return h(
      "article.entry-read",
      { "aria-label": name },
      h(
        "div.row",
        null,
        h("h3", null, name),
        button("Choose", () => this.#choose([place]), props),
        button("Save", () => this.#save([place]), { "aria-label": `Save ${name}` }),
      ),
      saving && this.#saveProgress(),
      preview(entry),
    );
  }
}

/** @param {Blob} data @param {string} [file_name] @returns {Promise<Reading>} */
async function read(data, file_name) {
  if (data.size <= MOST_BYTES) return ask(withQuery("api/statblocks", { file_name }), data);
  const message = "That is over 10 MB. Split it into smaller files.";
  throw new ApiError({ code: "too_large", message });
}
