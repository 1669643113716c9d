// Stat blocks from a paste or a file, with what was read and what was not, before anyone joins.

import { AsyncTask, post, withQuery } from "affray/api.js";
import { h } from "affray/dom.js";
import { characteristics } from "affray/panels/card.js";
import { counted } from "affray/text.js";
import { button, confirmation, refusal } from "affray/widgets.js";

const MOST_SHOWN = 100;
const MOST_BYTES = 10 * 1024 * 1024;

export class Paste {
  #text = "";
  /** @type {{ entries: Json[], problems: Failure[], skipped: string[] } | null} */
  #reading = null;
  #task = new AsyncTask();
  #saved = "";

  /** @param {import("affray/dialogs/join.js").JoinDialog} joining */
  constructor(joining) {
    this.joining = joining;
  }

  view() {
    const box = h("textarea", {
      rows: this.#reading ? 3 : 8,
      value: this.#text,
      spellcheck: "false",
      placeholder:
        "From a PDF, a wiki, a spreadsheet or your notes. English, Polish, French or German.",
      oninput: (/** @type {Json} */ { target, inputType }) => {
        this.#text = target.value;
        return inputType === "insertFromPaste" && this.#read(new Blob([this.#text]));
      },
    });
    const onchange = (/** @type {Json} */ { target: { files } }) =>
      files[0] && this.#read(files[0], files[0].name);
    return [
      h("label.field", null, "Stat blocks", box),
      h(
        "div.row",
        null,
        button("Read them", () => this.#read(new Blob([this.#text])), {
          class: !this.#reading && "primary",
        }),
        h("label.file", null, "or a file ", h("input", { type: "file", onchange })),
      ),
      refusal(this.#task.failure),
      this.#reading && this.#report(this.#reading),
    ];
  }

  /** @param {Blob} data @param {string} [file_name] */
  #read(data, file_name) {
    [this.#reading, this.#saved, this.joining.chosen] = [null, "", []];
    if (data.size > MOST_BYTES) {
      this.#task.failure = {
        code: "too_large",
        message: "That is over 10 MB. Split it into smaller files.",
      };
      return undefined;
    }
    return this.#task.run(async () => {
      this.#reading = await post(withQuery("api/statblocks", { file_name }), data);
      if (this.#reading?.entries.length === 1)
        this.joining.choose([{ profile: this.#reading.entries[0].profile }]);
    });
  }

  /** @param {Json[]} entries */
  #choose(entries) {
    this.joining.pick(entries.map(({ profile }) => ({ profile })));
  }

  /** @param {Json[]} entries */
  #save(entries, replace = false) {
    return this.#task.run(async () => {
      await post("api/roster/profiles", {
        profiles: entries.map(({ profile }) => profile),
        replace,
      });
      this.#saved = `Saved ${counted(entries.length, "profile")} to the roster.`;
    });
  }

  /** @param {{ entries: Json[], problems: Failure[], skipped: string[] }} reading */
  #report({ entries, problems, skipped }) {
    const taken = this.#task.failure?.code === "name_taken";
    return [
      problems.slice(0, MOST_SHOWN).map(refusal),
      entries.length > 0 &&
        h(
          "div.row",
          null,
          entries.length > 1 && button(`Choose all ${entries.length}`, () => this.#choose(entries)),
          button(taken ? "Replace them in the roster" : "Save to the roster", () =>
            this.#save(entries, taken),
          ),
          confirmation(this.#saved),
        ),
      entries.slice(0, MOST_SHOWN).map((entry) => this.#entry(entry)),
      entries.length > MOST_SHOWN &&
        h(
          "p.quiet",
          null,
          `And ${entries.length - MOST_SHOWN} more. Save them to the roster, and find them there.`,
        ),
      findings("Belongs to no creature", skipped.slice(0, 20)),
    ];
  }

  /** @param {Json} entry */
  #entry(entry) {
    const { name, profile, read, derived, not_understood } = entry;
    const pressed = this.joining.chosen.some((join) => join.profile === profile);
    const props = { "aria-pressed": pressed, "aria-label": `Choose ${name}` };
    const lists = read.filter(
      (/** @type {Json} */ { field, text }) => field !== "name" && /\p{L}/u.test(text),
    );
    return h(
      "article.entry-read",
      { "aria-label": name },
      h(
        "div.row",
        null,
        h("h3", null, name),
        button("Choose", () => this.#choose([entry]), props),
      ),
      characteristics(profile),
      findings(
        "Read",
        lists.map((/** @type {Json} */ { label, text }) => `${label}: ${text}`),
      ),
      findings("Derived", derived),
      findings("Not understood, and kept as notes", not_understood, "advice"),
    );
  }
}

/** @param {string} title @param {string[]} items @param {string} [look] */
function findings(title, items, look) {
  const list = h(
    "ul",
    { "aria-label": title },
    items.map((item) => h("li", null, item)),
  );
  return items.length > 0 && h("div.findings", { class: look }, h("b", null, title), list);
}
