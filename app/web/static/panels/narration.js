// The story so far, newest last. A line with a sum behind it opens to show it.

import { afterRedraw, h } from "affray/dom.js";
import { Folds, runUpTo } from "affray/panels/runs.js";

const MOMENTS_AT_FIRST = 20;

export class Narration {
  #shown = MOMENTS_AT_FIRST;
  #seq = 0;
  #folds = new Folds();
  /** @type {HTMLElement | undefined} */
  #scroller;
  /** Unchanged moments keep their nodes, so a step costs the same however long the fight. */
  #items = /** @type {WeakMap<Moment, VNode>} */ (new WeakMap());

  /**
   * @param {Moment} moment
   * @param {(moment: Moment) => Child} [controls] For each action.
   * @param {() => void} [reachBack] Fetches earlier moments, if not all are here.
   */
  view(moment, controls, reachBack) {
    if (moment.seq !== this.#seq) afterRedraw(() => this.#toEnd());
    this.#seq = moment.seq;
    const draw = (/** @type {Moment} */ one) => {
      const item = this.#items.get(one) ?? momentView(one, controls?.(one));
      this.#items.set(one, item);
      return item;
    };
    const items = [];
    /** @type {Moment | null} */
    let earlier = moment;
    while (earlier && items.length < this.#shown) {
      const run = runUpTo(earlier);
      /** @type {Moment} */
      const first = run[0] ?? earlier;
      const fold = () =>
        this.#folds.view(run, run.at(-1) === moment, draw, line, controls?.(first));
      items.unshift(run.length ? fold() : draw(first));
      earlier = first.previous;
    }
    if (!earlier && items.length < this.#shown) reachBack?.();
    const more = { type: "button", onclick: () => (this.#shown += 100) };
    const created = (/** @type {HTMLElement} */ scroller) => {
      this.#scroller = scroller;
      new ResizeObserver(() => this.#toEnd()).observe(scroller);
    };
    return h(
      "section.narration.panel",
      { "aria-labelledby": "narration-title" },
      h("h2", { id: "narration-title" }, "Narration"),
      h(
        "div.scrolls",
        { role: "log", tabindex: 0, "aria-labelledby": "narration-title", created },
        (earlier || reachBack) && h("button.plain", more, "Show earlier lines"),
        h("div", null, items),
      ),
    );
  }

  #toEnd() {
    this.#scroller?.scrollTo(0, this.#scroller.scrollHeight);
  }
}

/** @param {Moment} moment @param {Child} controls */
function momentView({ seq, lines, goesOn }, controls) {
  return h("div.moment", { key: seq, class: goesOn && "goes-on" }, controls, lines.map(line));
}

/** @param {Line} line */
export function line([tone, text, detail]) {
  if (!detail) return h("p.line", { class: `tone-${tone}` }, text);
  const summary = h("summary.line", { class: `tone-${tone}` }, text);
  return h("details", null, summary, h("p.sum", null, detail));
}
