// Adding combatants: one pane chooses profiles, and the other says how they join.

import { AsyncTask, ask } from "affray/api.js";
import { control, fits } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { Arrivals } from "affray/dialogs/arrivals.js";
import { CreatureSearch } from "affray/dialogs/creatures.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { mountMenu } from "affray/dialogs/mounts.js";
import { named, spotsFor, usualSide } from "affray/dialogs/newcomers.js";
import { Paste } from "affray/dialogs/paste.js";
import { Typed } from "affray/dialogs/sources.js";
import { afterRedraw, h } from "affray/dom.js";
import { FormErrors, button, confirmation, sending } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */
/** @import { Console } from "affray/console/console.js" */
/** @import { Source } from "affray/dialogs/sources.js" */

const FIRST = ["name", "side", "count", "group", "player", "hidden", "neutral"];
const PERSONAL = ["name", "count", "at", "initiative", "riding"];
const SEARCH = "Bestiary and roster";
/** @type {Record<string, Partial<Field>>} */
const WORDING = {
  name: { about: ["who"] },
  group: { label: "A group, with one initiative", help: "" },
  neutral: { label: "A bystander, on nobody’s side", help: "" },
  riding: { label: "Riding one who has joined", help: "" },
};

/** Kept until Done is pressed, so that Esc loses nothing. @type {WeakMap<Console, JoinDialog>} */
const unfinished = new WeakMap();

/** @param {Console} panel */
export function openJoinDialog(panel) {
  const joining = unfinished.get(panel) ?? new JoinDialog(panel);
  unfinished.set(panel, joining);
  openDialog("Add combatants", () => joining.view(), { wide: true });
  return joining.creatures.shown();
}

export class JoinDialog {
  /** The `join` commands that were chosen, so far as their source knows them. @type {Json[]} */
  chosen = [];
  /** What the GM has set. It outlasts a change of profile, but not the adding. @type {Json} */
  #typed = {};
  #batch;
  /** The creature that they ride in on. @type {Json | undefined} */
  #mount;
  /** As they were first sent, until something is changed. @type {Json[] | null} */
  #commands = null;
  /** @type {string[]} */
  #warnings = [];
  #task = new AsyncTask();
  #added = "";
  #tab = SEARCH;

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
    this.#batch = new Arrivals(panel);
    this.creatures = new CreatureSearch(this);
    /** @type {Record<string, Source>} */
    this.sources = {
      [SEARCH]: this.creatures,
      "Paste or file": new Paste(this),
      Form: new Typed(this),
    };
  }

  /** @param {Json[]} joins */
  choose(joins) {
    [this.chosen, this.#batch] = [joins, new Arrivals(this.panel)];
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
      .filter(({ name }) => name !== "group" || (!several && this.#typed.count))
      .filter(({ name }) => name !== "riding" || (!this.#mount && frame.combatants.size))
      .map((field) => ({ ...field, ...WORDING[field.name] }));
  }

  /** What the GM has set, and for the rest what suits the choice. @returns {Json} */
  #values() {
    const [join] = this.#joins();
    const {
      player = this.#joins().some((one) => one.player),
      neutral,
      hidden = false,
    } = this.#typed;
    const side =
      join?.side ??
      (neutral ? "Bystanders" : undefined) ??
      usualSide(this.panel.frame, player, hidden);
    return { name: join?.name ?? join?.profile.name, player, side, ...this.#typed };
  }

  /** A kept party brings its own mounts. */
  #ridesAlready() {
    return this.#joins().some((join) => join.riding);
  }

  /** A new player's character is asked about defence and Fortune. @returns {Json} */
  #habits() {
    const [kept] = this.#joins().filter((join) => join.carried && join.player);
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
    const flags = first.findIndex(({ kind }) => kind === "flag");
    const mount =
      !this.#ridesAlready() &&
      mountMenu(this.creatures.all, this.#mount, (one) => (this.#mount = one));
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
        h("div.fields", null, first.slice(0, flags).map(draw), mount, first.slice(flags).map(draw)),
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
    const mount = this.#ridesAlready() ? undefined : this.#mount;
    try {
      await batch.send(write, commands, mount, (text) => (this.#added = text));
    } finally {
      if (batch.joined === commands.length && batch === this.#batch) this.#finish();
    }
  }

  #finish() {
    const added = this.#added;
    this.sources[this.#tab].added?.();
    this.choose([]);
    [this.#typed, this.#mount, this.#added] = [{}, undefined, added];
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
      // In a kept party, a hero's horse is no player's character.
      const own = join.carried && !("player" in this.#typed) && { player: join.player };
      const command = named({ ...(!join.carried && habits), ...join, at, ...given, ...own }, taken);
      taken.add(command.who);
      return { ...command, type: "join" };
    });
  }
}
