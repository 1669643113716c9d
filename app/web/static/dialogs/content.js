// The GM's own content files, and all that a fight can draw on.

import { ApiError, AsyncTask, get, withQuery } from "affray/api.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { KnownEntries } from "affray/dialogs/known.js";
import { h } from "affray/dom.js";
import { iconButton } from "affray/icons.js";
import { listed, spaced } from "affray/text.js";
import { Confirmation, button, confirmation, fileInput, refusal, sending } from "affray/widgets.js";

const MOST_BYTES = 1024 * 1024;
const MOST_NAMED = 6;

export function openContentDialog() {
  const content = new ContentDialog();
  openDialog("Spells, talents and gear", () => content.view(), { wide: true });
}

class ContentDialog {
  /** @type {Json | null} */
  #listing = null;
  /** The file that was last chosen. @type {{ name: string, data: Blob } | null} */
  #chosen = null;
  #done = "";
  #known = new KnownEntries();
  #removing = new Confirmation();
  #reading = new AsyncTask();
  #task = new AsyncTask();

  constructor() {
    this.#reading.run(() => this.#list());
  }

  async #list() {
    this.#listing = await get("api/content");
  }

  view() {
    return h(
      "div.library",
      { "aria-busy": this.#task.busy || this.#reading.busy },
      h("section.stack", { "aria-label": "Your files" }, this.#files()),
      this.#listing ? this.#known.view(this.#listing) : refusal(this.#reading.failure),
    );
  }

  #files() {
    const input = fileInput((file) => this.#add(file, false));
    const rows = this.#listing?.files.map((/** @type {Json} */ file) => this.#row(file));
    return [
      h("h3", null, "Your files"),
      h(
        "p.about",
        null,
        "Write spells, talents, conditions, weapons or creatures in a TOML file. " +
          "Open any entry that is known to see how one is written.",
      ),
      h("label.field", null, "Add a file", input),
      this.#failure(),
      sending(this.#task),
      confirmation(this.#done),
      h("ul.listing", null, rows),
    ];
  }

  #failure() {
    const [{ failure }, chosen] = [this.#task, this.#chosen];
    if (!failure || !chosen) return refusal(failure);
    if (failure.code === "bad_content") return mistakes(chosen.name, failure.message);
    if (failure.code !== "name_taken") return refusal(failure);
    const question = `A different “${chosen.name}” is kept already. Replacing it cannot be undone.`;
    return h(
      "div.advice.row",
      { role: "alert" },
      h("p.question-asked", null, question),
      button("Replace it", () => this.#add(new File([chosen.data], chosen.name), true), {
        class: "danger",
      }),
      button("Leave it", () => (this.#task.failure = null)),
    );
  }

  /** @param {File} file @param {boolean} replace */
  #add(file, replace) {
    return this.#task.run(async (write) => {
      [this.#done, this.#chosen] = ["", null];
      const { name } = file;
      const data = await bytesOf(file);
      this.#chosen = { name, data };
      const added = await write.upload(withQuery("api/content/files", { name, replace }), data);
      await this.#list();
      this.#done = `Added ${added.name}.`;
    });
  }

  /** @param {Json} file */
  #row({ name, entries, house_rules }) {
    const replacing = house_rules.length > 0 && ` In place of built-in ones: ${some(house_rules)}.`;
    const row = (/** @type {() => void} */ ask) => [
      h("p", null, h("b", null, name), h("br"), h("small", null, `${some(entries)}.`, replacing)),
      iconButton("close", `Remove ${name}`, ask, { class: "plain" }),
    ];
    const destroy = () =>
      this.#task.run(async (write) => {
        [this.#done, this.#chosen] = ["", null];
        await write.remove(withQuery("api/content/files", { name }));
        await this.#list();
      });
    const question = `Remove “${name}”? Fights that have used it do not change.`;
    const asked = { question, yes: "Remove for good", destroy };
    return h("li", { key: name }, this.#removing.view(name, row, asked));
  }
}

/** A copy, since the file may change on the disk before it is sent again. @param {File} file */
async function bytesOf(file) {
  const bytes = file.size <= MOST_BYTES && (await file.arrayBuffer().catch(() => null));
  if (bytes) return new Blob([bytes]);
  const message =
    bytes === null
      ? `${file.name} could not be read. Choose it again.`
      : `${file.name} is over 1 MB. Split it into smaller files.`;
  throw new ApiError({ code: "bad_file", message });
}

/** @param {string[]} entries Such as "spell.fire_ball". */
function some(entries) {
  const names = entries
    .slice(0, MOST_NAMED)
    .map((one) => spaced(one).replace(/(.*)\.(.*)/, "$2 ($1)"));
  const more = entries.length - names.length;
  return listed(more ? [...names, `${more} more`] : names) || "Empty";
}

/** @param {string} file @param {string} message A line for each: "file, entry, field: problem". */
function mistakes(file, message) {
  const items = message.split("\n").map((line) => {
    const parts = line.startsWith(file) && line.slice(file.length).match(/^(?:, (.*?))?: (.*)/);
    return h("li", null, parts ? [parts[1] && h("code", null, parts[1]), " ", parts[2]] : line);
  });
  return h(
    "div.refusal.mistakes",
    { role: "alert" },
    h("b", null, `Nothing of ${file} was added. Correct it, and choose it again.`),
    h("ul", null, items),
  );
}
