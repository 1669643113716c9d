// In the narration, the turns that were played in one run fold into a few lines.

import { h } from "affray/dom.js";

/** A run of no more lines than this is quicker to read than to open. */
const SHORT = 6;

/**
 * The moments of the run that ends with this one, oldest first. Outside a run, there are none.
 * @param {Moment} last
 */
export function runUpTo(last) {
  /** @type {Moment[]} */
  const moments = [];
  /** @type {Moment | null} */
  let moment = last.run ? last : null;
  for (
    ;
    moment && (moment.run || (!moment.lines.length && !moment.undo));
    moment = moment.previous
  ) {
    moments.push(moment);
    if (moment.run?.begins) break;
  }
  return moments.flatMap(({ lines }) => lines).length > SHORT ? moments.reverse() : [];
}

export class Folds {
  /** The seqs at which the open ones begin. @type {Set<number>} */
  #open = new Set();

  /**
   * @param {Moment[]} moments @param {boolean} latest Nothing has happened since.
   * @param {(moment: Moment) => VNode} draw @param {(line: Line) => Child} line @param {Child} controls
   */
  view(moments, latest, draw, line, controls) {
    const [{ seq }, last] = [moments[0], moments[moments.length - 1]];
    const open = this.#open.has(seq);
    const onclick = () => (open ? this.#open.delete(seq) : this.#open.add(seq));
    const all = moments.flatMap(({ lines }) => lines);
    const head = h(
      "button.run-head",
      { type: "button", "aria-expanded": open, onclick },
      h("small", null, title(moments), h("span.tag", null, open ? "fold" : `${all.length} lines`)),
      !open && [" ", h("span.line", null, last.run?.summary.join(" "))],
    );
    return h(
      "div.moment",
      { key: `run ${seq}` },
      !open && controls,
      h("div.run", null, head, open && h("div", null, moments.map(draw))),
      !open && stillNeeded(moments, latest).map(line),
    );
  }
}

/** @param {Moment[]} moments */
function title(moments) {
  const [first, last] = [moments[0].previous ?? moments[0], moments[moments.length - 1]];
  const next = last.lines.some(([tone]) => tone === "round") ? 1 : 0;
  const round = last.frame.round - next;
  return `The monsters’ turns${round > first.frame.round ? `, into round ${round}` : ""}`;
}

/**
 * What stays outside the fold: the action that a player must answer, or else whose turn it is,
 * with what befell him as it opened.
 * @param {Moment[]} moments @param {boolean} latest
 */
function stillNeeded(moments, latest) {
  const last = moments[moments.length - 1];
  const action = moments.slice(
    Math.max(
      0,
      moments.findLastIndex(({ goesOn }) => !goesOn),
    ),
  );
  const told = action.flatMap(({ lines }) => lines);
  const waiting = latest && last.frame.prompt;
  if (waiting) return told.filter((line) => line[0] !== "prompt" || last.lines.includes(line));
  const opens = told.findIndex(([tone]) => tone === "round" || tone === "turn");
  return opens < 0 ? [] : told.slice(opens).filter(([tone]) => tone !== "prompt");
}
