// What the GM or a player can do now, and the command that is being filled in.

import { AsyncTask, fightPath, newId, get, optional, post, withQuery } from "affray/api.js";
import {
  commandOf,
  isComplete,
  newDraft,
  overlayOf,
  toggleCombatant,
} from "affray/console/draft.js";
import { commandForm } from "affray/console/form.js";
import { idle } from "affray/console/idle.js";
import { PromptForms } from "affray/console/prompt.js";
import { statusSummary } from "affray/console/summary.js";
import { turn } from "affray/console/turn.js";
import { afterRedraw, h, redraw } from "affray/dom.js";
import { refusal } from "affray/widgets.js";

const TYPING_MILLISECONDS = 120;

export class Console {
  /** @type {Button[]} */
  buttons = [];
  /** @type {Draft | null} */
  draft = null;
  /** @type {string | null} */
  selected = null;
  /** The target that each actor has picked in this turn. @type {Map<string, string>} */
  targets = new Map();
  task = new AsyncTask();
  /** The seq that the buttons are for, and that of the last command sent from here. */
  #seqs = { buttons: 0, sent: 0 };
  /** @type {string | null} */
  #turn = null;
  #previewed = "";
  #previewTimer = 0;
  #answers = new PromptForms(this);
  #hadFocus = false;

  /**
   * @param {string} fight
   * @param {Caller} caller
   * @param {Config} config
   * @param {import("affray/history.js").FightHistory} history
   */
  constructor(fight, caller, config, history) {
    this.fight = fight;
    this.caller = caller;
    this.config = config;
    this.history = history;
    this.gm = caller.audience === "gm";
  }

  get frame() {
    return /** @type {Moment} */ (this.history.last).frame;
  }

  /** The buttons are behind the fight, or a command is on its way. */
  get busy() {
    const seen = this.history.last?.seq ?? 0;
    return this.task.busy || this.#seqs.buttons < seen || (this.gm && seen < this.#seqs.sent);
  }

  /** @param {string} who */
  plays(who) {
    return this.gm || this.caller.seats.includes(who);
  }

  /** The fight has moved on. */
  async changed() {
    const { turn, combatants, prompt } = this.frame;
    if (this.selected !== null && !combatants.has(this.selected)) this.selected = null;
    if (this.caller.audience === "table") return;
    const newTurn = turn !== this.#turn;
    if (this.draft?.values.actor !== undefined && (newTurn || prompt)) this.draft = null;
    // A refusal outlasts the step that caused it, as when two answer one question at once.
    if (newTurn && !this.draft) this.task.failure = null;
    if (newTurn) this.targets.clear();
    this.#turn = turn;
    const found = await optional(get(withQuery("dashboard/buttons", { encounter: this.fight })));
    if (!found) setTimeout(() => this.busy && this.changed(), 2000);
    if (!found || found.seq < this.#seqs.buttons) return;
    [this.buttons, this.#seqs.buttons] = [found.buttons, found.seq];
    afterRedraw(() => this.#keepFocus());
  }

  /** A click on a combatant, on the map or in the order. @param {string} who */
  select(who) {
    const { draft, frame } = this;
    if (draft && toggleCombatant(draft, this, who)) return;
    const aims =
      draft && this.config.forms[draft.type].fields.some(({ name }) => name === "target");
    if (draft && aims && who !== draft.values.actor) {
      Object.assign(draft.values, { target: who, to: undefined });
    }
    const offered = this.buttons.some(({ command }) => command.target === who);
    if (frame.turn !== null && offered) this.targets.set(frame.turn, who);
    this.selected = who === this.selected && !this.gm ? null : who;
  }

  /**
   * Opens a form.
   * @param {Json} command
   * @param {Partial<Draft>} more
   */
  compose(command, more = {}) {
    this.draft = { ...newDraft(command, this), ...more };
    this.task.failure = null;
  }

  cancel() {
    [this.draft, this.task.failure, this.#hadFocus] = [null, null, true];
    afterRedraw(() => this.#keepFocus());
  }

  /** @param {Json} command */
  send(command) {
    return this.call("commands", { id: newId(), ...command });
  }

  /** @param {string} route @param {Json} body */
  call(route, body) {
    this.#hadFocus = Boolean(document.activeElement?.closest(".console"));
    return this.task.run(async () => {
      const { seq } = await post(fightPath(this.fight, route), body);
      [this.draft, this.selected, this.#seqs.sent] = [null, null, seq];
      afterRedraw(() => this.#keepFocus());
    });
  }

  /** @returns {Overlay} */
  overlay() {
    return this.caller.audience === "table" ? {} : overlayOf(this);
  }

  view() {
    const { draft, frame } = this;
    this.#preview();
    const waiting = frame.prompt && this.#answers.view(frame.prompt);
    const acting = this.buttons.length > 0 && turn(this);
    return h(
      "section.console.panel.scrolls",
      { "aria-label": "Console", "aria-busy": this.busy, tabindex: 0 },
      draft
        ? commandForm(this, draft)
        : [waiting || acting || idle(this), refusal(this.task.failure), statusSummary(this)],
    );
  }

  /** The button that was pressed is often gone, so the keyboard goes on from the likeliest next. */
  #keepFocus() {
    if (!this.#hadFocus || this.busy) return;
    this.#hadFocus = false;
    if (document.activeElement !== document.body) return;
    const next =
      document.querySelector(".console [data-first]") ?? document.querySelector(".console");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** Fetches the verdict and odds for the draft, whenever it or the fight has changed. */
  #preview() {
    const { draft } = this;
    const command =
      draft?.values.actor !== undefined && isComplete(draft, this) && commandOf(draft, this);
    const asked = command ? JSON.stringify(command, omitDiceAndReason) : "";
    const question = asked && asked + this.history.last?.seq;
    if (question === this.#previewed) return;
    // A refusal of what was there before must not be overruled by mistake.
    if (draft?.verdict?.error && this.#previewed.includes(draft.id)) draft.verdict = null;
    this.#previewed = question;
    clearTimeout(this.#previewTimer);
    if (!draft || !question) return;
    draft.odds = null;
    this.#previewTimer = setTimeout(async () => {
      /** @param {string} route */
      const ask = (route) => optional(post(fightPath(this.fight, route), JSON.parse(asked)));
      const verdict = await ask("check");
      if (question !== this.#previewed) return;
      draft.verdict = verdict;
      redraw();
      const odds = verdict?.allowed && verdict.needs ? await ask("odds") : null;
      if (question === this.#previewed) draft.odds = odds;
      redraw();
    }, TYPING_MILLISECONDS);
  }
}

/**
 * Neither changes what is allowed, or the odds before the roll.
 * @param {string} key
 * @param {unknown} value
 */
function omitDiceAndReason(key, value) {
  return key === "dice" || key === "reason" ? undefined : value;
}
