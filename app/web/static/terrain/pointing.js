// Pointing at the map in play. The server says what an action there would meet, and a click on a
// spot or a door starts that action.

import { ask, fightPath, optional } from "affray/api.js";
import { commandOf, pickingOf } from "affray/console/draft.js";
import { wantsRunUp } from "affray/console/run-up.js";
import { redraw } from "affray/dom.js";
import { drawPreview, previewText } from "affray/terrain/preview.js";

/** @import { Console } from "affray/console/console.js" */

const RESTING_MILLISECONDS = 70;
const SECOND_TAP_MILLISECONDS = 450;

export class Pointing {
  /** @type {Pointer | null} */
  #pointer = null;
  /** The question that is wanted, and the answer to the last that was answered. */
  #wanted = "";
  /** @type {Verdict | null} */
  #verdict = null;
  #timer = 0;
  #lastTap = { on: "", time: 0, seq: 0 };

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /** @param {Overlay} base The console's. @param {Terrain} terrain @returns {Overlay} */
  overlay(base, terrain) {
    const { draft } = this.panel;
    const { seq } = this.panel.history.last ?? {};
    // A finger has left the map, so what it pointed at lasts only until something else happens.
    if (this.#pointer?.touch && (draft || seq !== this.#lastTap.seq)) this.#pointer = null;
    const command = this.#pointer && this.#commandAt(this.#pointer);
    this.#check(command);
    const verdict = command ? this.#verdict : draft?.verdict;
    return {
      ...base,
      routed: Boolean(draft?.verdict?.preview?.path),
      doors: !base.onPoint,
      note: verdict && this.#note(verdict, command),
      draw: (scene) => [verdict && drawPreview(verdict, scene), base.draw?.(scene)],
      onHover: (pointer) => (this.#pointer = pointer),
      onTap: (pointer) => (base.onTap?.(pointer) ?? false) || this.#tap(pointer, terrain),
    };
  }

  /**
   * @param {Verdict} verdict
   * @param {Json | null} command Null for a form, which gives its own refusal.
   */
  #note(verdict, command) {
    const { error, preview } = verdict;
    if (!command && !preview) return null;
    if (command && !verdict.allowed) return error?.message.replace(`${error.rule}: `, "");
    const text = command?.door ? "Use the door" : previewText(verdict);
    return this.#pointer?.touch && !command?.target ? `${text} · Tap again to go on` : text;
  }

  /** What pointing there is taken to mean. @param {Pointer} pointer @returns {Json | null} */
  #commandAt({ at, who, feature }) {
    const { panel } = this;
    const { draft, frame, buttons, caller } = panel;
    const to = at.map(Math.round);
    if (draft) {
      const picking = who === undefined && draft.values.actor && pickingOf(draft, panel);
      if (picking !== "to") return null;
      // A move goes to a point instead of to someone, but a push needs both.
      const aim = panel.config.forms[draft.type].fields.find(({ name }) => name === "target");
      const values = { ...draft.values, to, ...(!aim?.required && { target: undefined }) };
      return { ...commandOf({ ...draft, values }, panel), dice: undefined };
    }
    if (feature !== undefined && who === undefined) {
      const actor = caller.seats.find((one) => one === frame.turn) ?? caller.seats[0];
      return panel.gm ? null : { type: "use_door", actor, door: feature };
    }
    const own = frame.prompt ? [] : buttons.filter(({ command }) => command.actor === frame.turn);
    if (who === undefined) {
      const move = own.find(({ command }) => command.type === "move");
      return move ? { type: "move", actor: frame.turn, to } : null;
    }
    const attacks = own.filter(
      ({ command }) => command.type === "standard_attack" && command.target === who,
    );
    const likeliest =
      attacks.find(({ common, verdict }) => common && verdict.allowed) ??
      attacks.find(({ lead }) => lead.includes("range")) ??
      attacks.find(({ common }) => common);
    return likeliest?.command ?? null;
  }

  /** @param {Json | null} command */
  #check(command) {
    const { fight, history } = this.panel;
    const wanted = command ? `${history.last?.seq} ${JSON.stringify(command)}` : "";
    if (wanted === this.#wanted) return;
    [this.#wanted, this.#verdict] = [wanted, null];
    clearTimeout(this.#timer);
    if (!command) return;
    this.#timer = setTimeout(async () => {
      const about = (/** @type {Json} */ asked) => optional(ask(fightPath(fight, "check"), asked));
      let verdict = await about(command);
      if (wantsRunUp(this.panel.draft, command, verdict)) {
        verdict = await about({ ...command, run_up: verdict.preview?.run_up });
      }
      if (wanted === this.#wanted) this.#verdict = verdict;
      redraw();
    }, RESTING_MILLISECONDS);
  }

  /** True if the tap is used up. @param {Pointer} pointer @param {Terrain} terrain */
  #tap(pointer, terrain) {
    const { panel } = this;
    const before = this.#pointer;
    const again = this.#isSecondTap(pointer.feature ?? "");
    this.#pointer = panel.draft ? null : pointer;
    if (panel.draft || pointer.who !== undefined) return false;
    const door = terrain.features.find(({ id }) => id === pointer.feature);
    const command =
      door && panel.gm
        ? { type: "set_door", door: door.id, open: !door.open }
        : this.#commandAt(pointer);
    if (!command || again) return true;
    // A finger cannot hover, so its first tap only shows what would happen.
    const shown =
      before && Math.hypot(before.spot.x - pointer.spot.x, before.spot.y - pointer.spot.y) < 24;
    if (pointer.touch && !shown && command.type !== "set_door") return true;
    const previewed = pointer.touch && !door && before ? this.#commandAt(before) : null;
    this.#pointer = null;
    if (door) panel.send(command);
    else this.#openMove(previewed?.to ?? command.to);
    return true;
  }

  /** A double click would open a door and shut it again. @param {string} door */
  #isSecondTap(door) {
    const [last, time] = [this.#lastTap, performance.now()];
    this.#lastTap = { on: door, time, seq: this.panel.history.last?.seq ?? 0 };
    return door !== "" && last.on === door && time - last.time < SECOND_TAP_MILLISECONDS;
  }

  /** @param {Point} to */
  #openMove(to) {
    const { panel } = this;
    const move = panel.buttons.find(
      ({ command }) => command.type === "move" && command.actor === panel.frame.turn,
    );
    if (move) panel.compose({ ...move.command, to }, { lead: move.lead, offered: move.verdict });
  }
}
