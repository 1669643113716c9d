// What the GM or a player can do now, and the command that is being filled in.

import { AsyncTask, fightPath, get, optional, withQuery } from "affray/api.js";
import { FirstAid, ownTests } from "affray/console/aside.js";
import { fieldsOf, newDraft, overlayOf, setField, toggleCombatant } from "affray/console/draft.js";
import { Forecast } from "affray/console/forecast.js";
import { commandForm } from "affray/console/form.js";
import { idle } from "affray/console/idle.js";
import { PromptForms } from "affray/console/prompt.js";
import { Selection } from "affray/console/selection.js";
import { statusSummary } from "affray/console/summary.js";
import { turn } from "affray/console/turn.js";
import { afterRedraw, h } from "affray/dom.js";
import { FormErrors, sending } from "affray/widgets.js";

export class Console {
  /** @type {Button[]} */
  buttons = [];
  /** @type {Draft | null} */
  draft = null;
  /** @type {string | null} */
  selected = null;
  selection = new Selection(this);
  /** The target that each actor has picked in this turn. @type {Map<string, string>} */
  targets = new Map();
  task = new AsyncTask();
  /** The seq that the buttons are for, and those before and after the last command from here. */
  #seqs = { buttons: 0, before: 0, sent: 0 };
  /** A form that Esc closed, with the command that opened it. @type {[string, Draft] | null} */
  #putAside = null;
  #opened = "";
  /** @type {string | null} */
  #turn = null;
  #forecast = new Forecast();
  #answers = new PromptForms(this);
  #firstAid = new FirstAid();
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
    if (!this.#failureStands(newTurn)) this.task.failure = null;
    this.#putAside = null;
    if (newTurn) this.targets.clear();
    this.#turn = turn;
    const found = await optional(get(withQuery("dashboard/buttons", { encounter: this.fight })));
    if (!found) setTimeout(() => this.busy && this.changed(), 2000);
    if (!found || found.seq < this.#seqs.buttons) return;
    [this.buttons, this.#seqs.buttons] = [found.buttons, found.seq];
    afterRedraw(() => this.#keepFocus());
  }

  /** @param {boolean} newTurn */
  #failureStands(newTurn) {
    const { code } = this.task.failure ?? {};
    if (this.draft) return code === "invalid_command" || code === "unreachable";
    // A refusal outlasts the one step that caused it, as when two answer one question at once.
    return !newTurn && code !== "unreachable" && this.history.last?.seq === this.#seqs.before + 1;
  }

  /**
   * A click on a combatant, on the map or in the order.
   * @param {string} who @param {boolean} [shift] It adds him to the selection.
   */
  select(who, shift) {
    const { draft, frame } = this;
    if (draft && toggleCombatant(draft, this, who)) return;
    if (this.gm && !draft && (shift || this.selection.adding)) return this.selection.toggle(who);
    this.selection.clear();
    const aim =
      draft &&
      Object.values(fieldsOf(draft, this))
        .flat()
        .find(({ name }) => name === "target");
    if (draft && aim && (who !== draft.values.actor || draft.casting?.spell?.friendly)) {
      delete draft.values.to;
      setField(draft, this, "target", who);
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
    this.#opened = JSON.stringify(command);
    const [opened, kept] = this.#putAside ?? [];
    this.draft = (opened === this.#opened && kept) || { ...newDraft(command, this), ...more };
    [this.task.failure, this.#putAside] = [null, null];
  }

  /** With `keep`, the form comes back as it was if it is the next to be opened. */
  cancel({ keep = false } = {}) {
    this.#putAside = keep && this.draft ? [this.#opened, this.draft] : null;
    [this.draft, this.task.failure, this.#hadFocus] = [null, null, true];
    afterRedraw(() => this.#keepFocus());
  }

  /**
   * @param {Json} command
   * @param {string} intent By default, this very command at this point in the fight.
   */
  async send(command, intent = `${this.history.last?.seq} ${JSON.stringify(command)}`) {
    await this.write((write) => write.command(fightPath(this.fight, "commands"), command, intent));
    if (this.task.failure?.code === "id_reused") this.draft = null;
  }

  /**
   * Any write that moves the fight on.
   * @param {(write: import("affray/api.js").Writer) => Promise<{ seq: number }>} work
   */
  write(work) {
    this.#hadFocus = Boolean(document.activeElement?.closest(".console"));
    return this.task.run(async (write) => {
      const { draft } = this;
      this.#seqs.before = this.history.last?.seq ?? 0;
      this.#seqs.sent = (await work(write)).seq;
      if (this.draft === draft) [this.draft, this.selected] = [null, null];
      // Those who have just been tested are often the next to be hurt.
      if (Array.isArray(draft?.values.who)) this.selection.adding = false;
      else this.selection.clear();
      afterRedraw(() => this.#keepFocus());
    });
  }

  /** @returns {Overlay} */
  overlay() {
    if (this.caller.audience === "table") return {};
    return { ...(this.gm && this.selection.overlay()), ...overlayOf(this) };
  }

  view() {
    const { draft, frame } = this;
    this.#forecast.update(this);
    const errors = new FormErrors(this.task.failure);
    const waiting = !draft && frame.prompt && this.#answers.view(frame.prompt, errors);
    const acting = frame.round > 0 && !frame.ended && this.buttons.length > 0 && turn(this);
    const oninput = () => (this.task.failure = null);
    return h(
      "section.console.panel.scrolls",
      { "aria-label": "Console", "aria-busy": this.busy, tabindex: 0, oninput },
      draft
        ? commandForm(this, draft)
        : [
            waiting || acting || [idle(this), this.#firstAid.view(this)],
            errors.rest(),
            ownTests(this),
            statusSummary(this),
          ],
      sending(this.task),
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
}
