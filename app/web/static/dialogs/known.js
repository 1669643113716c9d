// Every entry of the library, to look through, with how much of each the engine resolves.

import { get, optional, withQuery } from "affray/api.js";
import { h } from "affray/dom.js";
import { spaced, titled } from "affray/text.js";

const MOST_SHOWN = 50;
const KINDS = "spells talents conditions qualities poisons weapons armour creatures".split(" ");
/** @type {Record<string, string>} */
const AUTOMATION = { full: "Automatic", partial: "Partly automatic", gm: "Left to the GM" };

export class KnownEntries {
  #filter = { words: "", kind: "", automation: "" };
  /** The TOML of each listed entry that has been opened. @type {WeakMap<Json, string>} */
  #texts = new WeakMap();

  /** @param {Json} listing */
  view(listing) {
    const found = this.#found(listing);
    const rows = found.slice(0, MOST_SHOWN).map(([kind, entry]) => this.#row(kind, entry));
    const more = found.length > rows.length ? ` The first ${rows.length} are shown.` : "";
    const oninput = (/** @type {Json} */ { target }) => (this.#filter.words = target.value);
    const search = h("input", { type: "search", value: this.#filter.words, oninput });
    return h(
      "section.stack",
      { "aria-label": "What is known" },
      h("h3", null, "What is known"),
      h(
        "div.fields.filters",
        null,
        h("label.field", null, "Find", search),
        this.#menu(
          "kind",
          KINDS.map((kind) => [kind, titled(kind)]),
        ),
        this.#menu("automation", Object.entries(AUTOMATION)),
      ),
      h("p.about", { role: "status" }, `${found.length} found.${more}`),
      h("ul.known", null, rows),
    );
  }

  /** The GM's own come first. @param {Json} listing @returns {[string, Json][]} */
  #found(listing) {
    const { words, kind, automation } = this.#filter;
    const wanted = words.toLowerCase().split(/\s+/);
    /** @param {Json} entry */
    const matches = ({ name, summary, lore, file, automation: level }) => {
      const text = spaced([name, summary, lore, file].join(" ")).toLowerCase();
      return (!automation || level === automation) && wanted.every((w) => text.includes(spaced(w)));
    };
    return (kind ? [kind] : KINDS)
      .flatMap((each) =>
        listing[each].filter(matches).map((/** @type {Json} */ one) => [each, one]),
      )
      .sort(([, one], [, other]) => Number(!one.file) - Number(!other.file));
  }

  /** @param {"kind" | "automation"} name @param {string[][]} choices */
  #menu(name, choices) {
    const oninput = (/** @type {Json} */ { target }) => (this.#filter[name] = target.value);
    const options = [["", "Any"], ...choices].map(([value, text]) => h("option", { value }, text));
    const props = { value: this.#filter[name], oninput, "aria-label": titled(name) };
    return h("label.field", null, titled(name), h("select", props, options));
  }

  /** @param {string} kind @param {Json} entry */
  #row(kind, entry) {
    const { id, name, summary, automation, gm, file, house_rule, lore, casting_number } = entry;
    const ontoggle = async (/** @type {Json} */ { target }) => {
      if (!target.open || this.#texts.has(entry)) return;
      const found = await optional(get(withQuery("api/content/entry", { name: `${kind}.${id}` })));
      if (found) this.#texts.set(entry, found.toml);
    };
    const about = [
      titled(lore ?? kind),
      casting_number && `casting number ${casting_number}`,
      file && `${house_rule ? "house rule in" : "from"} ${file}`,
    ];
    const text = this.#texts.get(entry);
    return h(
      "li",
      { key: `${kind}.${id} ${file}` },
      h(
        "details",
        { ontoggle },
        h(
          "summary",
          null,
          h("span.tag", { class: automation }, AUTOMATION[automation]),
          h("b", null, name),
          " ",
          h("small", null, about.filter(Boolean).join(" · ")),
          h("span.gist", null, summary, gm && h("small", null, ` Left to the GM: ${gm}`)),
        ),
        text && h("pre", null, text),
      ),
    );
  }
}
