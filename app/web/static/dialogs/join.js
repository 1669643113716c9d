// Adding combatants: one pane chooses profiles, and the other says how they join.

import { AsyncTask, fightPath, newId, post } from "affray/api.js";
import { control, filledIn, fits } from "affray/console/fields.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { Paste } from "affray/dialogs/paste.js";
import { RosterSource } from "affray/dialogs/roster.js";
import { ReadyMade, Typed } from "affray/dialogs/sources.js";
import { afterRedraw, h } from "affray/dom.js";
import { counted } from "affray/text.js";
import { button, confirmation, refusal } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const FIRST = ["name", "side", "count", "player", "hidden"];
const PERSONAL = ["name", "count", "at", "initiative"];
const YARDS = { sides: 10, fellows: 3 };
const RANK = 5;

/** @param {Console} panel */
export function openJoinDialog(panel) {
  const joining = new JoinDialog(panel);
  openDialog("Add combatants", () => joining.view(), { wide: true });
}

export class JoinDialog {
  /** The `join` commands that were chosen, so far as their source knows them. @type {Json[]} */
  chosen = [];
  /** @type {Json} */
  #values = { side: "Foes" };
  #task = new AsyncTask();
  #added = "";
  #tab = "Ready-made";

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
    /**
     * @type {Record<string, { view: () => Child, shown?: () => unknown, current?: () => Json[] }>}
     */
    this.sources = {
      "Ready-made": new ReadyMade(this),
      "Paste or file": new Paste(this),
      Roster: new RosterSource(this),
      Form: new Typed(this),
    };
  }

  /** @param {Json[]} joins */
  choose(joins) {
    const [{ name, profile, player = false, side }] = joins;
    this.chosen = joins;
    this.#values = {
      name: name ?? profile.name,
      side: side ?? usualSide(this.panel.frame, player),
      player,
    };
    [this.#added, this.#task.failure] = ["", null];
  }

  /** The GM's own choice, which on a phone brings the form into view. @param {Json[]} joins */
  pick(joins) {
    this.choose(joins);
    afterRedraw(() =>
      document.querySelector(".joining form")?.scrollIntoView({ block: "nearest" }),
    );
  }

  view() {
    const tabs = Object.entries(this.sources).map(([name, source]) => {
      const onclick = () => {
        [this.#tab, this.chosen, this.#added, this.#task.failure] = [name, [], "", null];
        this.#values = { side: this.#values.side, player: this.#values.player };
        return source.shown?.();
      };
      return button(name, onclick, { "aria-pressed": name === this.#tab });
    });
    return h(
      "div.joining",
      null,
      h(
        "div.stack",
        null,
        h("div.tabs", { role: "group", "aria-label": "Where from" }, tabs),
        h("div.stack", { key: this.#tab }, this.sources[this.#tab].view()),
      ),
      this.#form(),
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
      .filter(({ name }) => !several || !PERSONAL.includes(name));
  }

  #form() {
    const { length } = this.#joins();
    const habits = this.#habits();
    /** @param {Field} field */
    const draw = (field) =>
      control({ ...field, default: habits[field.name] ?? field.default }, this.#values, {
        frame: this.panel.frame,
        ticked: ({ name }) => name === "player" && this.#sideWithPlayers(),
      });
    const fields = this.#fields();
    const first = FIRST.flatMap((name) => fields.find((field) => field.name === name) ?? []);
    const rest = fields.filter((field) => !first.includes(field));
    return h(
      "form.stack",
      { "aria-label": "How they join", onsubmit: () => this.#task.run(() => this.#join()) },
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
      refusal(this.#task.failure),
      confirmation(this.#added),
      h(
        "div.row",
        null,
        length > 0 &&
          h("button.primary", null, length > 1 ? `Add all ${length}` : "Add to the fight"),
        button("Done", closeDialog),
      ),
    );
  }

  /** Unless the GM has named a side of his own. */
  #sideWithPlayers() {
    const { frame } = this.panel;
    if (this.#values.side === usualSide(frame, false)) this.#values.side = usualSide(frame, true);
  }

  /** A new player's character is asked about defence and Fortune. @returns {Json} */
  #habits() {
    const [kept] = this.#joins().filter((join) => join.carried);
    if (kept) return { defence: kept.defence, fortune: kept.fortune };
    return this.#values.player ? { defence: "ask", fortune: "ask" } : {};
  }

  async #join() {
    const { fight, frame } = this.panel;
    const given = filledIn(this.#fields(), this.#values);
    const [joins, habits] = [this.#joins(), this.#habits()];
    const taken = new Set(frame.combatants.keys());
    this.#added = "";
    for (const [index, join] of joins.entries()) {
      const at = spotFor(frame, given.side, index);
      const command = named({ ...(!join.carried && habits), ...join, at, ...given }, taken);
      await post(fightPath(fight, "commands"), { ...command, type: "join", id: newId() });
      taken.add(command.who);
      this.chosen = joins.slice(index + 1);
      const added = index + (command.count ?? 1);
      this.#added = `Added ${added > 1 ? counted(added, "combatant") : command.name}.`;
    }
  }
}

/** @param {Frame} frame @param {boolean} player */
function usualSide({ combatants }, player) {
  const latest = [...combatants.values()].findLast((one) => one.player === player);
  return latest?.side ?? (player ? "Party" : "Foes");
}

/**
 * One more of a kind that is already there gets a number.
 * @param {Json} join
 * @param {Set<string>} taken
 * @returns {Json}
 */
function named(join, taken) {
  const name = join.name ?? join.profile.name ?? "Stranger";
  const who = join.who ?? name;
  const alone = (join.count ?? 1) === 1;
  const another = taken.has(who) && !join.carried;
  return { ...join, name, who, count: alone && !another ? undefined : (join.count ?? 1) };
}

/**
 * Below the last of his side, or else in a column of its own. The hidden take up no room, or the
 * gap would give them away.
 * @param {Frame} frame
 * @param {string} side
 * @param {number} index
 */
function spotFor({ map, combatants }, side, index) {
  if (map === false) return undefined;
  const seen = [...combatants.values()].filter(({ hidden }) => !hidden);
  const fellows = seen.flatMap((one) => (one.side === side && one.at ? [one.at] : []));
  const [last] = fellows.sort((one, other) => one[1] - other[1]);
  const column = new Set(seen.map((one) => one.side)).size;
  const [x, y] = last ? [last[0], last[1] - YARDS.fellows] : [column * YARDS.sides, 0];
  return [x + Math.floor(index / RANK) * YARDS.fellows, y - (index % RANK) * YARDS.fellows];
}
