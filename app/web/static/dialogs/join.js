// Adding combatants: one pane chooses profiles, and the other says how they join.

import { ApiError, AsyncTask, ask, fightPath, newId } from "affray/api.js";
import { control, fits } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { named, spotsFor, usualSide } from "affray/dialogs/newcomers.js";
import { Paste } from "affray/dialogs/paste.js";
import { RosterSource } from "affray/dialogs/roster.js";
import { ReadyMade, Typed } from "affray/dialogs/sources.js";
import { afterRedraw, h } from "affray/dom.js";
import { counted } from "affray/text.js";
import { FormErrors, button, confirmation, sending } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */
/** @import { Console } from "affray/console/console.js" */

/**
 * @typedef {object} Source
 * @property {(errors: FormErrors) => Child} view
 * @property {() => unknown} [shown]
 * @property {() => Json[]} [current] Its choice, if it keeps that itself.
 * @property {() => void} [added] That choice has joined.
 * @property {() => Promise<void>} [ready] Brings that choice up to date.
 */

const FIRST = ["name", "side", "count", "player", "hidden"];
const PERSONAL = ["name", "count", "at", "initiative"];

/** Kept until Done is pressed, so that Esc loses nothing. @type {WeakMap<Console, JoinDialog>} */
const unfinished = new WeakMap();

/** @param {Console} panel */
export function openJoinDialog(panel) {
  const joining = unfinished.get(panel) ?? new JoinDialog(panel);
  unfinished.set(panel, joining);
  openDialog("Add combatants", () => joining.view(), { wide: true });
}

export class JoinDialog {
  /** The `join` commands that were chosen, so far as their source knows them. @type {Json[]} */
  chosen = [];
  /** What the GM has set. It outlasts a change of profile, but not the adding. @type {Json} */
  #typed = {};
  /** How far the adding of this choice has got, so that a second try goes on from there. */
  #batch = { id: newId(), joined: 0 };
  /** As they were first sent, until something is changed. @type {Json[] | null} */
  #commands = null;
  /** @type {string[]} */
  #warnings = [];
  #task = new AsyncTask();
  #added = "";
  #tab = "Ready-made";

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
    /** @type {Record<string, Source>} */
    this.sources = {
      "Ready-made": new ReadyMade(this),
      "Paste or file": new Paste(this),
      Roster: new RosterSource(this),
      Form: new Typed(this),
    };
  }

  /** @param {Json[]} joins */
  choose(joins) {
    [this.chosen, this.#batch] = [joins, { id: newId(), joined: 0 }];
    this.#changed();
  }

  /** The GM's own choice, which on a phone brings the form into view. @param {Json[]} joins */
  pick(joins) {
    this.choose(joins);
    afterRedraw(() =>
      document.querySelector(".joining form")?.scrollIntoView({ block: "nearest" }),
    );
  }

  #changed() {
    [this.#commands, this.#warnings, this.#added, this.#task.failure] = [null, [], "", null];
  }

  view() {
    const tabs = Object.entries(this.sources).map(([name, source]) => {
      const onclick = () => {
        this.#tab = name;
        this.choose([]);
        return source.shown?.();
      };
      return button(name, onclick, { "aria-pressed": name === this.#tab });
    });
    const errors = new FormErrors(this.#task.failure);
    return h(
      "div.joining",
      { oninput: () => this.#changed() },
      h(
        "div.stack",
        null,
        h("div.tabs", { role: "group", "aria-label": "Where from" }, tabs),
        h("div.stack", { key: this.#tab }, this.sources[this.#tab].view(errors)),
      ),
      this.#form(errors),
    );
  }

  #joins() {
    return this.sources[this.#tab].current?.() ?? this.chosen;
  }

  #fields() {
    const { config, frame } = this.panel;
    const several = this.#joins().length > 1;
    return config.forms.join.fields
      .filter((field) => fits(field, frame))
      .filter(({ name }) => name !== "who" && name !== "profile")
      .filter(({ name }) => !several || !PERSONAL.includes(name))
      .map((field) => (field.name === "name" ? { ...field, about: ["who"] } : field));
  }

  /** What the GM has set, and for the rest what suits the choice. @returns {Json} */
  #values() {
    const [join] = this.#joins();
    const { player = join?.player ?? false, hidden = false } = this.#typed;
    const side = join?.side ?? usualSide(this.panel.frame, player, hidden);
    return { name: join?.name ?? join?.profile.name, player, side, ...this.#typed };
  }

  /** A new player's character is asked about defence and Fortune. @returns {Json} */
  #habits() {
    const [kept] = this.#joins().filter((join) => join.carried);
    if (kept) return { defence: kept.defence, fortune: kept.fortune };
    return this.#values().player ? { defence: "ask", fortune: "ask" } : {};
  }

  /** @param {FormErrors} errors */
  #form(errors) {
    const { length } = this.#joins();
    const [values, habits] = [this.#values(), this.#habits()];
    const changed = (/** @type {Field} */ { name }) => (this.#typed[name] = values[name]);
    const context = { frame: this.panel.frame, errors, changed };
    /** @param {Field} field */
    const draw = (field) =>
      control({ ...field, default: habits[field.name] ?? field.default }, values, context);
    const fields = this.#fields();
    const first = FIRST.flatMap((name) => fields.find((field) => field.name === name) ?? []);
    const rest = fields.filter((field) => !first.includes(field));
    const label = length > 1 ? `Add all ${length}` : "Add to the fight";
    const done = () => {
      unfinished.delete(this.panel);
      closeDialog();
    };
    return h(
      "form.stack",
      {
        "aria-label": "How they join",
        "aria-busy": this.#task.busy,
        onsubmit: () => this.#task.run((write) => this.#join(write)),
      },
      length === 0 && !this.#added && h("p.quiet", null, "Choose a profile first."),
      length > 0 && [
        h("div.fields", null, first.map(draw)),
        h(
          "details.fold",
          null,
          h("summary", null, "Position, initiative and habits"),
          h("div.fields", null, rest.map(draw)),
        ),
      ],
      this.#warnings.map((warning) => h("p.advice", { role: "alert" }, warning)),
      errors.rest(),
      sending(this.#task),
      confirmation(this.#added),
      h(
        "div.row",
        null,
        length > 0 && h("button.primary", null, this.#warnings.length ? "Add anyway" : label),
        button("Done", done),
      ),
    );
  }

  /** @param {Writer} write */
  async #join(write) {
    if (!this.#commands) {
      await this.sources[this.#tab].ready?.();
      const joins = this.#joins();
      const review = await ask("dashboard/review", { profiles: joins.map((one) => one.profile) });
      const reviewed = joins.map((join, at) => ({ ...join, profile: review.profiles[at] }));
      [this.#commands, this.#warnings] = [await this.#commandsFor(reviewed), review.warnings];
      if (this.#warnings.length) return;
    }
    const [commands, batch] = [this.#commands, this.#batch];
    const path = fightPath(this.panel.fight, "commands");
    try {
      for (; batch.joined < commands.length; batch.joined++) {
        await write.command(path, commands[batch.joined], `${batch.id} ${batch.joined}`);
        this.#added = addedText(commands.slice(0, batch.joined + 1));
      }
    } catch (error) {
      if (error instanceof ApiError && error.failure.code === "id_reused") batch.joined++;
      throw error;
    } finally {
      if (batch.joined === commands.length && batch === this.#batch) this.#finish(commands);
    }
  }

  /** @param {Json[]} commands */
  #finish(commands) {
    const added = this.#added && addedText(commands);
    this.sources[this.#tab].added?.();
    this.choose([]);
    [this.#typed, this.#added] = [{}, added];
  }

  /** @param {Json[]} joins */
  async #commandsFor(joins) {
    const { frame } = this.panel;
    const given = filledIn(this.#fields(), this.#values(), frame);
    const habits = this.#habits();
    const taken = new Set(frame.combatants.keys());
    const spots = await spotsFor(this.panel, given, joins.length);
    return joins.map((join, index) => {
      const at = spots[Math.max(0, index - this.#batch.joined)];
      const command = named({ ...(!join.carried && habits), ...join, at, ...given }, taken);
      taken.add(command.who);
      return { ...command, type: "join" };
    });
  }
}

/** @param {Json[]} commands */
function addedText(commands) {
  const [{ name, side, hidden }] = commands;
  const added = commands.reduce((sum, { count = 1 }) => sum + count, 0);
  const whom = added > 1 ? counted(added, "combatant") : name;
  return `Added ${whom} to ${side}${hidden ? ", hidden from the players" : ""}.`;
}
