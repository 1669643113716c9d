// Where a replay stands, and the controls that move it.

import { h, memo, redraw } from "affray/dom.js";
import { indexAt } from "affray/history.js";
import { icon, iconButton } from "affray/icons.js";
import { hashParams, updateHash } from "affray/url.js";

const PLAY_MILLISECONDS = 1400;
const MOST_TICKS = 24;

export class Timeline {
  /** The seq being shown. It outlasts a change in the story. 0 is where round 1 begins. */
  #seq = 0;
  #playing = 0;
  #addressTimer = 0;
  #ticks = memo(ticks);

  /** @param {import("affray/history.js").FightHistory} history */
  constructor(history) {
    this.history = history;
  }

  get moment() {
    return this.history.story[this.#index];
  }

  get #index() {
    const { story } = this.history;
    return this.#seq ? indexAt(story, this.#seq) : roundBegins(story, 1);
  }

  /** Go to the moment that the address names, or else to where round 1 begins. */
  followHash() {
    this.stop();
    this.#seq = Number(hashParams().get("at")) || 0;
  }

  stop() {
    clearInterval(this.#playing);
    clearTimeout(this.#addressTimer);
    this.#playing = 0;
  }

  /** @param {Child} tools Buttons that act on the moment being shown. */
  view(tools) {
    const { story } = this.history;
    const index = this.#index;
    const { round } = story[index].frame;
    const place = `${round ? `Round ${round}` : "Setting up"}, step ${index + 1} of ${story.length}`;
    const slider = {
      type: "range",
      min: 0,
      max: story.length - 1,
      value: `${index}`,
      "aria-label": "Moment",
      "aria-valuetext": place,
      oninput: (/** @type {Json} */ event) => this.#goTo(Number(event.target.value)),
    };
    return h(
      "section.timeline.panel",
      { "aria-label": "Timeline" },
      this.#transport(index, round),
      h("div.track", null, h("input", slider), this.#ticks(story)),
      h("p.place", null, place),
      h("div.row", null, tools),
    );
  }

  /** @param {number} index @param {number} round */
  #transport(index, round) {
    /**
     * @param {import("affray/icons.js").Icon} name
     * @param {string} label
     * @param {string} key
     * @param {() => number} to
     */
    const step = (name, label, key, to) =>
      iconButton(name, label, () => this.#goTo(to()), { "aria-keyshortcuts": key });
    const begins = (/** @type {number} */ number) => roundBegins(this.history.story, number);
    const lastRound = () => begins(begins(round) < index ? round : round - 1);
    const play = { type: "button", "aria-keyshortcuts": "P", onclick: () => this.#playOrPause() };
    return h(
      "div.transport",
      null,
      step("roundBack", "Previous round", "Shift+ArrowLeft", lastRound),
      step("back", "Previous action", "ArrowLeft", () => this.#actionFrom(index, -1)),
      h("button.primary", play, this.#playing ? [icon("pause"), "Pause"] : [icon("play"), "Play"]),
      step("forward", "Next action", "ArrowRight", () => this.#actionFrom(index, 1)),
      step("roundForward", "Next round", "Shift+ArrowRight", () => begins(round + 1)),
    );
  }

  /**
   * The end of the next action either way, past its prompts.
   * @param {number} index
   * @param {number} way
   */
  #actionFrom(index, way) {
    let next = index + way;
    while (this.history.story[next + 1]?.goesOn) next += way;
    return next;
  }

  /** @param {number} index */
  #goTo(index) {
    const { story } = this.history;
    this.#seq = story[Math.min(Math.max(index, 0), story.length - 1)].seq;
    // Browsers limit how often the address may change.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => updateHash({ at: this.#seq }), 200);
  }

  #playOrPause() {
    if (this.#playing) return this.stop();
    const atEnd = () => this.#index === this.history.story.length - 1;
    this.#goTo(atEnd() ? 0 : this.#actionFrom(this.#index, 1));
    this.#playing = setInterval(() => {
      if (atEnd()) this.stop();
      else this.#goTo(this.#actionFrom(this.#index, 1));
      redraw();
    }, PLAY_MILLISECONDS);
  }
}

/** @param {Moment[]} story @param {number} round */
function roundBegins(story, round) {
  const index = story.findIndex(({ frame }) => frame.round >= round);
  return index < 0 ? story.length - 1 : index;
}

/** @param {Moment[]} story */
function ticks(story) {
  const rounds = story[story.length - 1].frame.round;
  const every = Math.ceil(rounds / MOST_TICKS);
  const marks = story.map(({ frame: { round } }, index) => {
    const begins = index > 0 && round > story[index - 1].frame.round && round % every === 0;
    return (
      begins && h("span", { style: { left: `${(100 * index) / (story.length - 1)}%` } }, round)
    );
  });
  return h("div.ticks", { "aria-hidden": true }, marks.filter(Boolean));
}
