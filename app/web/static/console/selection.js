// Several combatants selected at once, and the commands that the GM can give to them all.

import { fits, toggled } from "affray/console/fields.js";
import { h } from "affray/dom.js";
import { swatch } from "affray/field/token.js";
import { inTurnOrder } from "affray/history.js";
import { icon, iconButton } from "affray/icons.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const USUAL = ["test", "damage", "add_condition", "remove"];

export class Selection {
  /** Every click adds or takes away, as it does with Shift. A finger needs this. */
  adding = false;
  /** @type {string[]} */
  #chosen = [];
  /** The corners of the box that is being dragged. @type {[Spot, Spot] | null} */
  #box = null;

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /** In turn order, without any who have left. */
  get members() {
    const everyone = inTurnOrder(this.panel.frame).map(({ who }) => who);
    return everyone.filter((who) => this.#chosen.includes(who));
  }

  /** @param {string} who */
  toggle(who) {
    this.set(toggled(this.#soFar(), who));
  }

  /** @param {string[]} chosen */
  set(chosen) {
    this.#chosen = chosen;
    this.panel.selected = chosen.length === 1 ? chosen[0] : null;
  }

  clear() {
    [this.#chosen, this.adding] = [[], false];
  }

  /** Shift adds to the one who was selected in the usual way. */
  #soFar() {
    const { selected } = this.panel;
    return this.#chosen.length || selected === null || this.adding ? this.members : [selected];
  }

  /** @returns {Overlay} */
  overlay() {
    const { draft } = this.panel;
    const listed = Array.isArray(draft?.values.who) ? draft.values.who : this.members;
    const onclick = () => (this.adding ? this.clear() : (this.adding = true));
    const pressed = { "aria-pressed": this.adding };
    return {
      chosen: listed,
      tools: iconButton("several", "Select several", onclick, pressed),
      grabs: this.adding,
      gesture: (start) => (!draft && (start.shift || this.adding) ? this.#drag(start) : undefined),
      draw: () => this.#box && h("rect.lasso", rectangle(this.#box)),
    };
  }

  /** @param {Pointer} start @returns {Gesture} */
  #drag(start) {
    return {
      move: ({ spot }) => (this.#box = [start.spot, spot]),
      end: (_, scene) => {
        if (this.#box) this.set([...new Set([...this.#soFar(), ...within(this.#box, scene)])]);
        else if (start.who !== undefined) this.toggle(start.who);
        this.#box = null;
      },
      cancel: () => (this.#box = null),
    };
  }

  /** It takes the place of one combatant's card. */
  view() {
    const { members, panel } = this;
    if (members.length < 2 && !this.adding) return null;
    const { combatants, sides } = panel.frame;
    const faces = members.map((who) => {
      const one = /** @type {Combatant} */ (combatants.get(who));
      const props = { type: "button", key: who, onclick: () => this.toggle(who) };
      const named = { ...props, "aria-label": `Leave out ${one.name}` };
      return h("button.tag", named, swatch(sides, one.side), one.name, icon("close"));
    });
    const escape = { class: "plain", "aria-keyshortcuts": panel.draft ? null : "Escape" };
    return h(
      "section.card.selection.panel.scrolls",
      { "aria-label": "Selection", tabindex: 0 },
      h(
        "header",
        null,
        h("h2", { "aria-live": "polite" }, `${members.length} selected`),
        button("Clear", () => this.clear(), escape),
      ),
      members.length
        ? [this.#commands(), h("div.rulings.row", null, faces)]
        : h("p.about", null, "Tap tokens or rows of the order, or drag a box on the map."),
      h("div.rulings.row", { role: "group", "aria-label": "Select" }, this.#sides()),
    );
  }

  /** Each command whose `who` takes a list. */
  #commands() {
    const { config, frame } = this.panel;
    const forms = Object.entries(config.forms).filter(
      ([, form]) =>
        fits(form, frame) &&
        form.fields.some(({ name, kind }) => name === "who" && kind === "combatants"),
    );
    // Set Wounds starts with Alive ticked if they all are, so that unticking it kills them.
    const alive = this.members.every((who) => frame.combatants.get(who)?.alive) || undefined;
    /** @param {[string, Form]} entry */
    const opener = ([type, form]) => {
      const command = { type, who: this.members, alive };
      const open = () => this.panel.compose(command, { lead: allButWho(form) });
      return button(form.label, open, { class: type === USUAL[0] && "primary" });
    };
    const usual = USUAL.flatMap((wanted) => forms.filter(([type]) => type === wanted));
    const others = forms.filter(([type]) => !USUAL.includes(type));
    return h(
      "div.rulings",
      null,
      h("div.row", null, usual.map(opener)),
      h(
        "details.fold",
        null,
        h("summary", null, "More rulings"),
        h("div.row", null, others.map(opener)),
      ),
    );
  }

  #sides() {
    const living = inTurnOrder(this.panel.frame).filter(({ alive }) => alive);
    return [...new Set(living.map(({ side }) => side))].map((side) => {
      const theirs = living.filter((one) => one.side === side).map(({ who }) => who);
      return button(`All of ${side}`, () => this.set(theirs), { class: "plain", key: side });
    });
  }
}

/** Whom it is for has been said already, so that list is folded away. @param {Form} form */
export function allButWho({ fields }) {
  return fields.map(({ name }) => name).filter((name) => name !== "who");
}

/** @param {[Spot, Spot]} corners */
function rectangle([one, other]) {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  return { x, y, width: Math.abs(one.x - other.x), height: Math.abs(one.y - other.y) };
}

/** The living whose tokens are in the box. @param {[Spot, Spot]} corners @param {Scene} scene */
function within(corners, { frame, spots }) {
  const { x, y, width, height } = rectangle(corners);
  return [...spots]
    .filter(([, at]) => at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height)
    .map(([who]) => who)
    .filter((who) => frame.combatants.get(who)?.alive);
}
